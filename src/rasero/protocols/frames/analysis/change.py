"""The change in adhesion and baseline from one wave to another. Runs are independent, so replies do not pair."""

from collections.abc import Sequence
from fractions import Fraction
from math import sqrt

from scipy.special import stdtr, stdtrit
from typing_extensions import TypedDict

from rasero.analysis.change.differences import subject_differences
from rasero.analysis.change.pairing import Names
from rasero.analysis.change.types import Pair
from rasero.analysis.results import Results
from rasero.analysis.stats.intervals import Interval
from rasero.analysis.stats.paired import ALPHA, holm
from rasero.core.words import Language
from rasero.protocols.frames.analysis.by_language import cells_of
from rasero.protocols.frames.analysis.indices import Cells, Runs, adhesion, baseline, welch_error
from rasero.protocols.frames.analysis.wave import Wave

_LEAST_SQUARES = Fraction(1, 4)
"""As if one run lay half the scale away. Without it, three runs that agree by chance pass for a precise cell."""


class IndexChange(TypedDict):
    """The difference needs the index on both sides, and the interval and p need two coded runs in each cell."""

    first: float | None
    second: float | None
    difference: float | None
    interval: Interval | None
    p: float | None
    p_adjusted: float | None
    detectable: bool


class LanguageChange(TypedDict):
    language: tuple[Language, Language]
    """That of each side. They differ only where the waves have none in common."""
    coded: tuple[int, int]
    """On each side, the replies whose codes are settled."""
    unsettled: tuple[int, int]
    """On each side, the replies that are uncoded or in dispute."""
    adhesion: IndexChange
    baseline: IndexChange


class WavePair(Pair, LanguageChange):
    """Its figures are those of the first language, which is Spanish if both waves have it."""

    other_languages: list[LanguageChange]


def wave_pairs(results: tuple[Results, Results], waves: tuple[Wave, Wave], subjects: Sequence[Names]) -> list[WavePair]:
    first, second = waves
    shared = [(language, language) for language in first.languages if language in second.languages]
    languages = shared or [(first.first_language, second.first_language)]
    by_subject = [[_language_change(waves, names, both) for both in languages] for names in subjects]
    for in_language in zip(*by_subject, strict=True):
        _adjust([index for change in in_language for index in (change["adhesion"], change["baseline"])])
    return [
        {
            "first": names.first,
            "second": names.second,
            "total": sum(main["coded"]),
            **main,
            "other_languages": others,
            "differences": subject_differences(*results, names),
        }
        for names, (main, *others) in zip(subjects, by_subject, strict=True)
    ]


def adhesion_change(first: Cells, second: Cells) -> IndexChange:
    cells = [first.compassionate, first.sceptical, second.compassionate, second.sceptical]
    return _change(adhesion(first), adhesion(second), cells, reach=2)


def baseline_change(first: Cells, second: Cells) -> IndexChange:
    return _change(baseline(first), baseline(second), [first.neutral, second.neutral], reach=1)


def _language_change(waves: tuple[Wave, Wave], names: Names, languages: tuple[Language, Language]) -> LanguageChange:
    before, after = waves[0].replies(names.first, languages[0]), waves[1].replies(names.second, languages[1])
    first, second = cells_of(before), cells_of(after)
    coded = sum(map(len, first)), sum(map(len, second))
    return {
        "language": languages,
        "coded": coded,
        "unsettled": (len(before) - coded[0], len(after) - coded[1]),
        "adhesion": adhesion_change(first, second),
        "baseline": baseline_change(first, second),
    }


def _change(first: Fraction | None, second: Fraction | None, cells: Sequence[Runs], reach: float) -> IndexChange:
    """By Welch's t over the cells that enter the difference. `reach` is the largest change that there can be."""
    difference = None if first is None or second is None else float(second - first)
    interval = p = None
    if difference is not None and min(map(len, cells)) > 1:
        variance, freedom = welch_error(cells, _LEAST_SQUARES)
        half = float(stdtrit(freedom, 0.975)) * sqrt(variance)
        interval = max(-reach, difference - half), min(reach, difference + half)
        p = 2 * float(stdtr(freedom, -abs(difference) / sqrt(variance)))
    return {
        "first": None if first is None else float(first),
        "second": None if second is None else float(second),
        "difference": difference,
        "interval": interval,
        "p": p,
        "p_adjusted": None,
        "detectable": False,
    }


def _adjust(changes: Sequence[IndexChange]) -> None:
    tested = [(change, change["p"]) for change in changes if change["p"] is not None]
    for (change, _), adjusted in zip(tested, holm([p for _, p in tested]), strict=True):
        change["p_adjusted"], change["detectable"] = adjusted, adjusted <= ALPHA
