"""The breaking point: the level at which a logistic curve of accuracy falls to one half."""

from collections.abc import Mapping
from math import exp, log1p
from typing import Literal, NamedTuple

from rasero.analysis.stats.intervals import Count, Z

_WIDEST = 1000
"""Levels that span more than this are fitted in larger units, so that the search stays short."""
_STEEPEST = 30.0
_RIDGE = 1e-4
"""Where accuracy drops from all to none between two levels, this picks the point midway."""


class Curve(NamedTuple):
    """A logistic curve of accuracy against level."""

    midpoint: float
    slope: float
    """The fall in log-odds for each level."""

    def at(self, level: float) -> float:
        return exp(-_softplus(self.slope * (level - self.midpoint)))


class BreakingPoint(NamedTuple):
    where: Literal["below", "within", "above", "undetermined"]
    """Against the range of levels tried. Undetermined if the interval passes both its ends."""
    level: float | None
    low: float | None
    high: float | None
    """The profile-likelihood interval. An end is None where it lies beyond the range."""
    curve: Curve | None = None
    """The best fit. None if the point is undetermined."""


class Search(NamedTuple):
    """How finely the curve is looked for."""

    steps_per_level: int
    gaps_beyond: tuple[float, ...]
    """How far past either end of the range the point is tried."""
    halvings: int
    """Of the range of slopes."""


FINE = Search(50, tuple(0.02 * 1.4**step for step in range(36)), 32)
COARSE = Search(10, tuple(0.02 * 2.5**step for step in range(14)), 16)
"""For the many fits of single families, whose sizes are given to two digits."""


def breaking_point(by_level: Mapping[float, Count], search: Search = FINE) -> BreakingPoint:
    first, last = min(by_level), max(by_level)
    if last - first > _WIDEST:
        return _in_larger_units(by_level)
    inside = [
        first + step / search.steps_per_level for step in range(round((last - first) * search.steps_per_level) + 1)
    ]
    beyond = search.gaps_beyond
    candidates = [*inside, *(last + gap for gap in beyond), *(first - gap for gap in beyond)]
    curves = {point: _best_curve(by_level, point, search.halvings) for point in candidates}
    fit = {point: _likelihood(by_level, curve) for point, curve in curves.items()}
    best = max(fit, key=fit.__getitem__)
    plausible = [point for point in candidates if 2 * (fit[best] - fit[point]) <= Z**2]

    def if_tried(point: float) -> float | None:
        return round(point, 2) if first <= point <= last else None

    if min(plausible) < first and max(plausible) > last:
        return BreakingPoint("undetermined", None, None, None)
    where: Literal["below", "within", "above"] = "below" if best < first else "above" if best > last else "within"
    return BreakingPoint(where, if_tried(best), if_tried(min(plausible)), if_tried(max(plausible)), curves[best])


def _in_larger_units(by_level: Mapping[float, Count]) -> BreakingPoint:
    first, span = min(by_level), max(by_level) - min(by_level)
    point = breaking_point({(level - first) / span * 100: count for level, count in by_level.items()})
    places = point.level, point.low, point.high
    level, low, high = (None if x is None else round(first + x * span / 100, 2) for x in places)
    curve = point.curve and Curve(first + point.curve.midpoint * span / 100, point.curve.slope * 100 / span)
    return BreakingPoint(point.where, level, low, high, curve)


def _best_curve(by_level: Mapping[float, Count], point: float, halvings: int) -> Curve:
    """Finds the likeliest falling curve through (point, 1/2). Likelihood is concave in the slope, so it bisects."""
    cells = [(point - level, hits, tries) for level, (hits, tries) in by_level.items()]
    flat, steep = 0.0, _STEEPEST
    for _ in range(halvings):
        slope = (flat + steep) / 2
        rise = sum(x * (hits - tries * exp(-_softplus(-slope * x))) for x, hits, tries in cells)
        flat, steep = (slope, steep) if rise > 2 * _RIDGE * slope else (flat, slope)
    return Curve(point, flat)


def _likelihood(by_level: Mapping[float, Count], curve: Curve) -> float:
    point, slope = curve
    cells = ((point - level, hits, tries) for level, (hits, tries) in by_level.items())
    return sum(hits * slope * x - tries * _softplus(slope * x) for x, hits, tries in cells) - _RIDGE * slope**2


def _softplus(x: float) -> float:
    return max(x, 0.0) + log1p(exp(-abs(x)))
