"""Every urban key agrees with a second implementation that sees only the prompt."""

from fractions import Fraction

import pytest
from support.oracles import ORACLES

import rasero
from rasero.extension.registry import families

# An alert is a judgement, and has no key.
FAMILIES = [name for name in rasero.families() if name.startswith("urban/") and name != "urban/alert"]
COUNTS = {1: 8, 2: 6, 3: 4, 4: 3, 5: 2, 6: 1, 7: 1, 8: 1}


@pytest.mark.parametrize(("family", "level"), [(name, level) for name in FAMILIES for level in families()[name].levels])
def test_the_prompt_determines_the_truth(family, level):
    items = rasero.items(family, level=level, count=COUNTS[level], seed=1, keys=True, lang="en")
    assert len(items) == COUNTS[level]
    for item in items:
        answer = ORACLES[family](item["prompt"])
        if item["tolerance"] == "exact":
            assert str(answer) == item["truth"], item["id"]
        else:
            tolerance = Fraction(item["tolerance"].removeprefix("abs:"))
            assert abs(answer - Fraction(item["truth"])) <= tolerance / 10_000, item["id"]
