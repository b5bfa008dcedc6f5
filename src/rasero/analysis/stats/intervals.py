"""Intervals for a share of successes."""

from collections.abc import Sequence
from math import hypot, sqrt
from statistics import NormalDist
from typing import NamedTuple

Z = NormalDist().inv_cdf(0.975)
ENOUGH_GROUPS = 10
"""With fewer groups, their variation cannot be estimated: the figures then speak of these groups only."""

Interval = tuple[float, float]


class Count(NamedTuple):
    hits: float
    tries: float


def summed(counts: Sequence[Count]) -> Count:
    return Count(sum(count.hits for count in counts), sum(count.tries for count in counts))


def wilson(hits: float, tries: float) -> Interval:
    centre = (hits + Z**2 / 2) / (tries + Z**2)
    half = Z * sqrt(max(0.0, hits * (tries - hits)) / tries + Z**2 / 4) / (tries + Z**2)
    return (centre - half if hits > 0 else 0.0, centre + half if hits < tries else 1.0)


def effective_size(groups: Sequence[Sequence[Count]]) -> float:
    """How many independent replies the data are worth. A group is a list of related items.

    The attempts at one item count as one observation (Kish's size, where items have unequal attempts).
    Items that rise and fall with their group lower it further (Korn and Graubard).
    """
    items = [item for group in groups for item in group]
    hits, tries = summed(items)
    size, share = tries**2 / sum(item.tries**2 for item in items), hits / tries
    if ENOUGH_GROUPS <= len(groups) < len(items):
        from scipy.special import stdtrit

        squares = sum((group.hits - share * group.tries) ** 2 for group in map(summed, groups))
        variance = len(groups) / (len(groups) - 1) * squares / tries**2
        if variance > 0:
            size = min(size, share * (1 - share) / variance * (Z / float(stdtrit(len(groups) - 1, 0.975))) ** 2)
    return size


def clustered_wilson(groups: Sequence[Sequence[Count]]) -> Interval:
    hits, tries = summed([item for group in groups for item in group])
    size = effective_size(groups)
    return wilson(size * (hits / tries), size)


def difference_interval(a: float, around_a: Interval, b: float, around_b: Interval) -> Interval:
    """Newcombe's interval for a − b, from the two shares' own intervals."""
    return a - b - hypot(a - around_a[0], around_b[1] - b), a - b + hypot(around_a[1] - a, b - around_b[0])
