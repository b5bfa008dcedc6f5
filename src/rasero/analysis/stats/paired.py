"""Compare two subjects on the same items."""

from collections import Counter
from collections.abc import Sequence
from math import comb, sqrt
from statistics import NormalDist

ALPHA = 0.05
POWER = 0.8
USUAL_DISAGREEMENT = 0.3
"""The share of items on which two subjects are assumed to differ, when planning."""
_EXACT_WORK = 200_000


def sign_flip_p(differences: Sequence[int]) -> float:
    """Two-sided: were the subjects alike, each cluster's difference would as likely have the other sign.

    Exact, and equal to McNemar's exact test where a cluster is one reply. Normal for very large studies.
    """
    sizes = [abs(difference) for difference in differences if difference]
    observed = abs(sum(differences))
    if not observed:
        return 1.0
    if len(sizes) * sum(sizes) > _EXACT_WORK and len(sizes) > 100:
        return min(1.0, 2 * NormalDist().cdf(-(observed - 1) / sqrt(sum(size**2 for size in sizes))))
    ways = Counter({0: 1})
    for size, times in Counter(sizes).items():
        steps = [(size * (2 * up - times), comb(times, up)) for up in range(times + 1)]
        before, ways = ways, Counter()
        for reached, count in before.items():
            for step, choices in steps:
                ways[reached + step] += count * choices
    return sum(count for reached, count in ways.items() if abs(reached) >= observed) / ways.total()


def mcnemar_p(only_first: int, only_second: int) -> float:
    return sign_flip_p([1] * only_first + [-1] * only_second)


def holm(p_values: Sequence[float]) -> list[float]:
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, min(1.0, (len(p_values) - rank) * p_values[index]))
        adjusted[index] = highest
    return adjusted


def detectable_difference(items: int, clusters: int, tests: int) -> float | None:
    """Roughly the smallest gap that is found four times in five, among so many tests. None if no gap would be."""
    alpha = ALPHA / tests
    if 2.0 ** (1 - min(clusters, 999)) > alpha:
        return None
    z = NormalDist().inv_cdf(1 - alpha / 2)
    needed = z + NormalDist().inv_cdf(POWER)
    if clusters < items:  # signs of few clusters carry less than a normal test assumes
        needed *= 1 + z**2 / (5 * clusters)
    gap = max(needed * sqrt(USUAL_DISAGREEMENT / items), needed**2 / items) + 1 / items
    return gap if gap <= 1 else None
