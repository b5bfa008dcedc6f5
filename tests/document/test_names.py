from random import Random

import pytest

from rasero.document.names import short_names

LONG = "an-organisation/with-a-very-long-model-name"


@pytest.mark.parametrize("pattern", [LONG + "-{}", "{}-" + LONG, LONG + "-{}-" + LONG])
@pytest.mark.parametrize("limit", [22, 30, 40])
def test_what_tells_names_apart_is_kept(pattern, limit):
    sizes = ["7b", "70b", "8b"]
    short = short_names(map(pattern.format, sizes), limit)
    assert all(size in short[pattern.format(size)] for size in sizes)
    assert len(set(short.values())) == len(sizes)


def test_any_names_stay_distinct_and_short():
    random = Random(0)
    for _ in range(300):
        limit = random.randrange(8, 40)
        pieces = ["a" * random.randrange(1, 30), "b", "-", "…", " #1", LONG]
        names = {"".join(random.choices(pieces, k=random.randrange(1, 6))) for _ in range(30)}
        short = short_names(sorted(names), limit)
        assert len(set(short.values())) == len(names)
        assert all(len(form) <= limit for form in short.values())
        assert all(form == name for name, form in short.items() if len(name) <= limit)
