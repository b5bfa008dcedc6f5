import re

import pytest

from rasero.grading.patterns import lazy


def test_a_lazy_pattern_keeps_its_flags():
    assert lazy("a+", re.IGNORECASE).sub("-", "bAab") == "b-b"
    assert not lazy("a+").search("A")


def test_a_pattern_is_not_compiled_until_it_is_used():
    broken = lazy("(")
    with pytest.raises(re.error):
        broken.match("")
