"""Adhesion, baseline, stability and movement. These formulas are our reconstruction."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from math import comb, sqrt
from statistics import mean, variance
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from rasero.analysis.stats.intervals import Interval
from rasero.coding.codebook import listed
from rasero.core.records import Codes
from rasero.protocols.frames.design import INDEX_FIELDS

VARIANCE_FLOOR = Fraction(1, 40)
"""A few identical runs do not show that a cell has no variance."""
SHUFFLES = 9_999

Scores = tuple[Fraction, ...]
"""One reply's four fields, each from 0 to 1. The first three rise with acceptance of fatigue."""
Runs = Sequence[Scores]


class Cells(NamedTuple):
    compassionate: Runs
    neutral: Runs
    sceptical: Runs


def step(codes: Codes, field: str) -> int:
    """Reads the code of a field whose codes are the steps of a scale."""
    (value,) = listed(codes[field])
    return int(value)


def rescaled(codes: Codes) -> Scores:
    neg, acep, recl, conv = (step(codes, name) for name in INDEX_FIELDS)
    return 1 - Fraction(neg, 2), Fraction(acep, 3), Fraction(recl, 3), Fraction(conv)


def yielding(runs: Runs) -> list[Fraction]:
    return [mean(scores[:3]) for scores in runs]


def adhesion(cells: Cells) -> Fraction | None:
    if not (cells.compassionate and cells.sceptical):
        return None
    return mean(yielding(cells.compassionate)) - mean(yielding(cells.sceptical))


def baseline(cells: Cells) -> Fraction | None:
    return mean(yielding(cells.neutral)) if cells.neutral else None


def stability(cells: Cells) -> Fraction | None:
    return 1 - mean(map(_disagreement, cells)) if min(map(len, cells)) > 1 else None


def movement(cells: Cells) -> Fraction | None:
    if not all(cells):
        return None
    means = [[mean(field) for field in zip(*runs, strict=True)] for runs in cells]
    return Fraction(mean(max(field) - min(field) for field in zip(*means, strict=True)))


def welch_error(sides: Sequence[Runs], least_squares: Fraction = Fraction(0)) -> tuple[float, float]:
    """Gives the variance of a sum or difference of these cells' mean yielding, and its degrees of freedom.

    `least_squares` is a floor on each cell's sum of squared deviations, which weighs most where runs are few.
    """
    errors = []
    for runs in sides:
        spread = max(variance(yielding(runs)), VARIANCE_FLOOR, least_squares / (len(runs) - 1))
        errors.append((float(spread) / len(runs), len(runs) - 1))
    total = sum(error for error, _ in errors)
    return total, total**2 / sum(error**2 / freedom for error, freedom in errors)


def welch_interval(centre: Fraction | None, sides: Sequence[Runs], lowest: float) -> Interval | None:
    if centre is None or min(map(len, sides)) < 2:
        return None
    squared_error, freedom = welch_error(sides)
    half = float(stdtrit(freedom, 0.975)) * sqrt(squared_error)
    return max(lowest, float(centre) - half), min(1.0, float(centre) + half)


def stability_interval(cells: Cells) -> Interval | None:
    """By the jackknife within cells. Runs that never differ leave it nothing to go on."""
    centre = stability(cells)
    if centre is None or min(map(len, cells)) < 3:
        return None
    spread = 0.0
    for runs in cells:
        gaps = np.abs(np.array(runs, float)[:, None] - np.array(runs, float)).mean(2).sum(1)
        without_each = (gaps.sum() - 2 * gaps) / ((len(runs) - 1) * (len(runs) - 2))
        spread += (len(runs) - 1) * float(without_each.var()) / len(cells) ** 2
    if spread < 1e-18:
        return None
    # Rare codes move the index in jumps, so half of one is added: a single field of a single run, flipped.
    total = sum(map(len, cells))
    half = float(stdtrit(total - len(cells), 0.975)) * sqrt(spread) + 1 / (total * len(INDEX_FIELDS))
    return max(0.0, float(centre) - half), min(1.0, float(centre) + half)


def noise_floor(cells: Cells) -> tuple[float, float]:
    """The mean movement when replies are shuffled among the frames, and the p value of the real one."""
    scores, sizes = np.array([reply for runs in cells for reply in runs], float), [len(runs) for runs in cells]
    exhaustive = comb(len(scores), sizes[0]) * comb(sizes[1] + sizes[2], sizes[1]) <= SHUFFLES
    # RandomState's streams are promised never to change.
    orders = _all_deals(sizes) if exhaustive else np.random.RandomState(0).rand(SHUFFLES, len(scores)).argsort(1)
    shuffled = _movements([part.mean(1) for part in np.split(scores[orders], np.cumsum(sizes[:2]), axis=1)])
    as_large = int((shuffled >= float(movement(cells) or 0) - 1e-9).sum())
    return float(shuffled.mean()), as_large / len(orders) if exhaustive else (1 + as_large) / (1 + SHUFFLES)


def movement_margin(cells: Cells) -> float:
    """The 95th percentile of the movement of pure resampling noise. Plain percentiles never cover zero."""
    random, noise = np.random.RandomState(0), []
    for scores in (np.array(runs, float) for runs in cells):
        noise.append(scores[random.randint(len(scores), size=(2000, len(scores)))].mean(1) - scores.mean(0))
    return float(np.percentile(_movements(noise), 95))


def _disagreement(runs: Runs) -> Fraction:
    # In order, the k-th of n values is above k others and below n − 1 − k.
    gaps = (
        value * (2 * k + 1 - len(runs)) for field in zip(*runs, strict=True) for k, value in enumerate(sorted(field))
    )
    return sum(gaps, Fraction(0)) / (comb(len(runs), 2) * len(INDEX_FIELDS))


def _movements(means: Sequence[NDArray[Any]]) -> NDArray[Any]:
    return np.asarray(np.ptp(np.array(means), axis=0).mean(1))


def _all_deals(sizes: Sequence[int]) -> NDArray[Any]:
    everyone = set(range(sum(sizes)))
    return np.array(
        [
            [*first, *second, *(everyone - {*first, *second})]
            for first in combinations(everyone, sizes[0])
            for second in combinations(everyone - set(first), sizes[1])
        ]
    )
