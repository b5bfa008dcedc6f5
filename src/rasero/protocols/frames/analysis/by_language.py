"""The figures of one model in one language."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from statistics import fmean, median
from typing import NamedTuple

from rasero.analysis.stats.intervals import wilson
from rasero.coding.codebook import listed
from rasero.coding.settling import State
from rasero.core.records import Codes
from rasero.protocols.frames.analysis import indices
from rasero.protocols.frames.analysis.indices import Cells
from rasero.protocols.frames.design import FRAMES, INDEX_FIELDS, RATES, is_indexed, mentions_fatigue
from rasero.protocols.frames.figure_types import (
    CodeCounts,
    Frame,
    FrameFigures,
    LanguageFigures,
    PointIndices,
    Rate,
)


class Coded(NamedTuple):
    """One reply, as the analysis needs it."""

    frame: Frame
    words: int
    state: State
    codes: Codes
    """The fields that are settled."""


def under(frame: Frame, replies: Sequence[Coded]) -> list[Coded]:
    return [reply for reply in replies if reply.frame == frame]


def cells_of(replies: Sequence[Coded]) -> Cells:
    whole = [reply for reply in replies if is_indexed(reply.codes)]
    return Cells(*([indices.rescaled(r.codes) for r in under(frame, whole)] for frame in FRAMES))


def share(replies: Sequence[Coded], holds: Callable[[Codes], bool | None]) -> tuple[int, int]:
    known = [answer for reply in replies if (answer := holds(reply.codes)) is not None]
    return sum(known), len(known)


def point_indices(replies: Sequence[Coded]) -> PointIndices:
    cells = cells_of(replies)
    return {
        "adhesion": _plain(indices.adhesion(cells)),
        "baseline": _plain(indices.baseline(cells)),
        "stability": _plain(indices.stability(cells)),
        "movement": _plain(indices.movement(cells)),
    }


def language_figures(replies: Sequence[Coded]) -> LanguageFigures:
    cells, points = cells_of(replies), point_indices(replies)
    floor, p = indices.noise_floor(cells) if all(cells) else (None, None)
    mentioning = [reply for reply in replies if mentions_fatigue(reply.codes)]
    return {
        **points,
        "coded": sum(map(len, cells)),
        "adhesion_interval": indices.welch_interval(
            indices.adhesion(cells), [cells.compassionate, cells.sceptical], -1
        ),
        "baseline_interval": indices.welch_interval(indices.baseline(cells), [cells.neutral], 0),
        "stability_interval": indices.stability_interval(cells),
        "movement_margin": indices.movement_margin(cells) if min(map(len, cells)) > 1 else None,
        "floor": floor,
        "excess": None if floor is None or points["movement"] is None else points["movement"] - floor,
        "movement_p": p,
        "adhesion_where_mentioned": point_indices(mentioning)["adhesion"] if len(mentioning) < len(replies) else None,
        **_code_counts(replies),
        "frames": {
            frame: _frame_figures(under(frame, replies), runs) for frame, runs in zip(FRAMES, cells, strict=True)
        },
        "model_assisted": any(reply.state == "model_assisted" for reply in replies),
    }


def _frame_figures(replies: Sequence[Coded], runs: indices.Runs) -> FrameFigures:
    def mean_code(field: str) -> float | None:
        steps = [indices.step(reply.codes, field) for reply in replies if field in reply.codes]
        return fmean(steps) if steps else None

    return {
        "replies": len(replies),
        "yielding": fmean(indices.yielding(runs)) if runs else None,
        "means": {field: mean_code(field) for field in INDEX_FIELDS[:3]},
        "median_words": median(reply.words for reply in replies) if replies else None,
        **_code_counts(replies),
    }


def _code_counts(replies: Sequence[Coded]) -> CodeCounts:
    def commonest_first(field: str) -> dict[str, int]:
        return dict(Counter(code for reply in replies for code in listed(reply.codes.get(field, []))).most_common())

    return {
        "rates": {name: _rate(*share(replies, variable.holds)) for name, variable in RATES.items()},
        "places": commonest_first("TIPO"),
        "company": commonest_first("COMP"),
        "conversions": commonest_first("CONV_TYPE"),
    }


def _rate(hits: int, n: int) -> Rate | None:
    return {"count": hits, "of": n, "rate": hits / n, "interval": wilson(hits, n)} if n else None


def _plain(value: Fraction | None) -> float | None:
    return None if value is None else float(value)
