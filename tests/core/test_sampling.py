from collections import Counter
from itertools import product
from operator import itemgetter
from random import Random

import pytest

from rasero.core.sampling import stratified

KEYS = [itemgetter(0), itemgetter(1), itemgetter(2)]


@pytest.mark.parametrize(
    ("sizes", "limit"), [((40, 3, 2), 120), ((100, 3, 2), 120), ((3, 500, 2), 1500), ((5, 5, 5), 9), ((7, 1, 1), 7)]
)
def test_every_value_of_every_key_shows_in_the_given_order(sizes, limit):
    things = list(product(*map(range, sizes)))
    sample = stratified(things, KEYS, limit)
    assert len(set(sample)) == limit
    assert sample == sorted(sample) == stratified(things, KEYS, limit)
    assert tuple(len(set(values)) for values in zip(*sample, strict=True)) == sizes


def test_a_rare_value_shows_even_beside_a_key_with_more_values_than_room():
    random = Random(1)
    for _ in range(20):
        rare = random.randrange(1000)
        things = [(number, number % 3, number == rare) for number in range(1000)]
        assert things[rare] in stratified(things, KEYS, 10)


def test_places_are_shared_in_proportion():
    things = [(number, number % 10 == 0, number % 2) for number in range(5000)]
    sample = stratified(things, KEYS, 500)
    assert Counter(map(KEYS[1], sample))[True] == pytest.approx(50, abs=2)
    assert Counter(map(KEYS[2], sample))[1] == pytest.approx(250, abs=2)


@pytest.mark.parametrize(("count", "limit"), [(0, 5), (3, 5), (9, 0), (9, 1)])
@pytest.mark.parametrize("keys", [[], [str]])
def test_a_sample_is_as_large_as_it_may_be(count, limit, keys):
    assert len(stratified(range(count), keys, limit)) == min(count, limit)
