"""Agreement between coders. A unit is the list of values that the coders gave one reply."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rasero.analysis.coding_types import Metric
from rasero.analysis.stats.intervals import Interval

Units = Sequence[Sequence[Any]]

RESAMPLES = 1000


def alpha(units: Units, metric: Metric) -> float | None:
    """Krippendorff's alpha. None where all values are the same, since chance then explains everything."""
    patterns = _patterns(units)
    value = _alphas(list(patterns), np.array([list(patterns.values())]), metric)[0] if patterns else np.nan
    return None if np.isnan(value) else float(value)


def alpha_interval(units: Units, metric: Metric) -> Interval | None:
    """Percentiles over resampled replies."""
    if alpha(units, metric) is None:
        return None
    patterns = _patterns(units)
    # RandomState's streams, unlike Generator's, are promised never to change.
    shares = np.array(list(patterns.values())) / patterns.total()
    weights = np.random.RandomState(0).multinomial(patterns.total(), shares, RESAMPLES)
    low, high = np.nanpercentile(_alphas(list(patterns), weights, metric), [2.5, 97.5])
    return float(low), float(high)


def confusion(pairs: Units, categories: Sequence[Hashable]) -> list[list[int]]:
    counts = Counter(tuple(pair) for pair in pairs)
    return [[counts[a, b] for b in categories] for a in categories]


def weighted_kappa(table: Sequence[Sequence[int]], power: int = 2) -> float | None:
    """Cohen's, over the declared categories, used or not. Power 2 is quadratic and 1 linear."""
    observed, ranks = np.array(table, float), np.arange(len(table))
    weights = np.abs(ranks[:, None] - ranks) ** power
    expected = (np.outer(observed.sum(1), observed.sum(0)) * weights).sum()
    return float(1 - observed.sum() * (observed * weights).sum() / expected) if expected else None


def raw_agreement(units: Units) -> float:
    """The share of pairs of coders that agree, averaged over the replies."""
    shares = [np.mean([a == b for a, b in permutations(unit, 2)]) for unit in units if len(unit) > 1]
    return float(np.mean(shares))


def ac1(units: Units, categories: Sequence[Hashable]) -> float:
    """Gwet's."""
    prevalence = [np.mean([list(unit).count(c) / len(unit) for unit in units if unit]) for c in categories]
    chance = sum(p * (1 - p) for p in prevalence) / (len(categories) - 1)
    return float((raw_agreement(units) - chance) / (1 - chance))


def class_agreement(units: Units, category: Hashable) -> float | None:
    """When one coder gives this value, how often another does too."""
    others = [b == category for unit in units for a, b in permutations(unit, 2) if a == category]
    return sum(others) / len(others) if others else None


def _patterns(units: Units) -> Counter[tuple[Any, ...]]:
    return Counter(tuple(unit) for unit in units if len(unit) > 1)


def _alphas(patterns: Units, weights: NDArray[Any], metric: Metric) -> NDArray[Any]:
    """One alpha for each row of weights, which says how many units show each pattern."""
    values = list(dict.fromkeys(value for pattern in patterns for value in pattern))
    values = sorted(values) if metric == "ordinal" else values
    counts = np.array([[list(pattern).count(value) for value in values] for pattern in patterns], float)
    margins = weights @ counts
    if metric == "ordinal":
        ranks = margins.cumsum(1) - margins / 2
        distance = (ranks[:, :, None] - ranks[:, None, :]) ** 2
    else:
        apart = _masi if metric == "masi" else lambda a, b: float(a != b)
        distance = np.array([[[apart(a, b) for b in values] for a in values]])
    within = np.einsum("pi,bij,pj->bp", counts, distance, counts, optimize=True) / (counts.sum(1) - 1)
    observed = (weights * within).sum(1)
    expected = ((margins[:, None, :] @ distance)[:, 0] * margins).sum(1) / (margins.sum(1) - 1)
    return np.asarray(1 - observed / np.where(expected > 0, expected, np.nan))


def _masi(a: frozenset[str], b: frozenset[str]) -> float:
    if a == b:
        return 0.0
    return 1 - len(a & b) / len(a | b) * (2 / 3 if a <= b or b <= a else 1 / 3)
