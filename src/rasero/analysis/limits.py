"""Where a subject breaks in each family, in the family's own unit, and where it has not broken yet."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import floor

from rasero.analysis.accuracy_types import Headroom, SizeLimit
from rasero.analysis.results import by_tag, grouped
from rasero.analysis.stats.breaking import COARSE, BreakingPoint, breaking_point
from rasero.analysis.stats.intervals import Count, effective_size
from rasero.analysis.tally import Right, count_right, counts_by_group
from rasero.core.facts import Scale
from rasero.core.records import Item, Result

ByLevel = Mapping[int, Count]


def effective_count(rows: Sequence[Result], right: Right) -> Count:
    """Counts right replies and all replies, scaled down to what related replies are worth."""
    size = effective_size(counts_by_group(rows, right))
    return Count(size * (count_right(rows, right) / len(rows)), size)


def counts_by_family(rows: Sequence[Result], right: Right, scales: Mapping[str, Scale]) -> dict[str, ByLevel]:
    """Counts the replies at each level of each family whose scale is known."""
    return {
        family: {
            level: effective_count(at_level, right)
            for level, at_level in sorted(grouped(replies, lambda row: int(row.item.tags["level"])).items())
        }
        for family, replies in by_tag(rows, "family").items()
        if family in scales
    }


def size_limits(counts: Mapping[str, ByLevel], scales: Mapping[str, Scale]) -> dict[str, SizeLimit]:
    limits = {family: _size_limit(by_level, scales[family]) for family, by_level in counts.items()}
    return {family: limit for family, limit in limits.items() if limit}


def headroom(counts: Mapping[str, ByLevel], scales: Mapping[str, Scale], items: Sequence[Item]) -> Headroom | None:
    """Finds the families that go past the study's last level, and in which the subject still holds there."""
    last = max((item.tags["level"] for item in items if item.tags.get("family") in scales), default=0) if counts else 0
    families = [name for name, by_level in counts.items() if scales[name]["top"] > last and _holds_at(last, by_level)]
    if not families:
        return None
    return {"level": last, "top": max(scales[name]["top"] for name in families), "families": families}


def _holds_at(level: int, by_level: ByLevel) -> bool:
    """Right in most replies there, unless the lower levels show that to be luck."""
    hits, tries = by_level.get(level, (0, 0))
    return 2 * hits > tries and (len(by_level) == 1 or _fit(tuple(by_level.items())).where in ("above", "undetermined"))


def _size_limit(by_level: ByLevel, scale: Scale) -> SizeLimit | None:
    unit, sizes = scale["unit"], scale["sizes"]
    if unit is None or max(by_level) > len(sizes) or min(sizes) <= 0:
        return None
    tried = [sizes[level - 1] for level in by_level]
    if len(set(tried)) < 2:
        return None
    point = _fit(tuple(by_level.items()))
    # An end of the interval lies between the last step of the search that was inside it and the next.
    margin = 1 / (2 * COARSE.steps_per_level)
    size = None if point.level is None else _size_at(point.level, sizes)
    low = None if point.low is None else _size_at(max(point.low - margin, min(by_level)), sizes)
    high = None if point.high is None else _size_at(min(point.high + margin, max(by_level)), sizes)
    return {"unit": unit, "where": point.where, "size": size, "low": low, "high": high, "sizes": tried}


@lru_cache(maxsize=4096)
def _fit(counts: tuple[tuple[int, Count], ...]) -> BreakingPoint:
    """With few items a level, many families and subjects have the same counts."""
    return breaking_point(dict(counts), COARSE)


def _size_at(level: float, sizes: Sequence[int]) -> int:
    """Sizes multiply from level to level, so one between two levels is found on a log scale."""
    below = floor(level)
    smaller, larger = sizes[below - 1], sizes[min(below, len(sizes) - 1)]
    size = smaller * (larger / smaller) ** (level - below)
    return min(max(round(float(f"{size:.2g}")), smaller), larger)
