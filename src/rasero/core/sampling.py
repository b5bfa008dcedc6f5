"""Samples for what does not fit a page. A fixed stride would miss whatever repeats in step with it."""

from collections.abc import Callable, Hashable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")

_Stratum = tuple[int, ...]
"""For each key, the number of a thing's value among that key's values."""


def stratified(things: Sequence[T], strata_keys: Sequence[Callable[[T], Hashable]], limit: int) -> list[T]:
    """Picks `limit` things, the same each time, and keeps their order.

    Every value of every key shows, as far as there is room. The other places are shared in proportion.
    """
    if len(things) <= limit:
        return list(things)
    numbered = sorted((_numbered(things, key) for key in strata_keys), key=max)
    strata = [tuple(values[place] for values in numbered) for place in range(len(things))]
    coverable = sum(max(values) < limit for values in numbered)
    places = list(range(len(things)))
    Random(0).shuffle(places)
    chosen = set(_covering(places, strata, coverable)[:limit])
    rest = sorted((place for place in places if place not in chosen), key=strata.__getitem__)
    room = limit - len(chosen)
    chosen.update(rest[(2 * step + 1) * len(rest) // (2 * room)] for step in range(room))
    return [things[place] for place in sorted(chosen)]


def _numbered(things: Sequence[T], key: Callable[[T], Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(key(thing), len(numbers)) for thing in things]


def _covering(places: Sequence[int], strata: Sequence[_Stratum], keys: int) -> list[int]:
    """Finds few places that hold every value of the first `keys` keys. Those that add most values come first."""
    candidates = {strata[place][:keys]: place for place in places}
    seen: set[tuple[int, int]] = set()
    found = []
    for wanted in range(keys, 0, -1):
        for stratum, place in candidates.items():
            if len(new := set(enumerate(stratum)) - seen) >= wanted:
                seen |= new
                found.append(place)
    return found
