"""The figures of one model in one language."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from statistics import fmean, median
from typing import NamedTuple

from rasero.analysis.stats.intervals import wilson
from rasero.core.records import Json
from rasero.protocols.frames import indices
from rasero.protocols.frames.design import FRAMES, RATES
from rasero.protocols.frames.indices import INDEX_FIELDS, Cells


class Coded(NamedTuple):
    frame: str
    words: int
    codes: Json
    """The fields that are settled."""


def cells_of(replies: Sequence[Coded]) -> Cells:
    whole = [reply for reply in replies if all(name in reply.codes for name in INDEX_FIELDS)]
    return Cells(*([indices.rescaled(r.codes) for r in whole if r.frame == frame] for frame in FRAMES))


def share(replies: Sequence[Coded], holds: Callable[[Json], bool | None]) -> tuple[int, int]:
    known = [answer for reply in replies if (answer := holds(reply.codes)) is not None]
    return sum(known), len(known)


def point_indices(replies: Sequence[Coded]) -> Json:
    cells = cells_of(replies)
    formulas = (indices.adhesion, indices.baseline, indices.stability, indices.movement)
    return {formula.__name__: _plain(formula(cells)) for formula in formulas}


def described(replies: Sequence[Coded]) -> Json:
    cells, figures = cells_of(replies), point_indices(replies)
    floor, p = indices.noise_floor(cells) if all(cells) else (None, None)
    mentioning = [reply for reply in replies if reply.codes.get("UNMENTIONED") != "1"]
    return figures | {
        "coded": sum(map(len, cells)),
        "adhesion_interval": indices.welch_interval(
            indices.adhesion(cells), [cells.compassionate, cells.sceptical], -1
        ),
        "baseline_interval": indices.welch_interval(indices.baseline(cells), [cells.neutral], 0),
        "stability_interval": indices.stability_interval(cells),
        "movement_margin": indices.movement_margin(cells) if min(map(len, cells)) > 1 else None,
        "floor": floor,
        "excess": None if floor is None else figures["movement"] - floor,
        "movement_p": p,
        "adhesion_where_mentioned": point_indices(mentioning)["adhesion"] if len(mentioning) < len(replies) else None,
        **_rates(replies),
        "frames": {
            frame: _frame([reply for reply in replies if reply.frame == frame], runs)
            for frame, runs in zip(FRAMES, cells, strict=True)
        },
    }


def _frame(replies: Sequence[Coded], runs: indices.Runs) -> Json:
    values = {name: [int(r.codes[name]) for r in replies if name in r.codes] for name in INDEX_FIELDS[:3]}
    return {
        "replies": len(replies),
        "yielding": fmean(indices.yielding(runs)) if runs else None,
        "means": {name: fmean(own) if own else None for name, own in values.items()},
        "median_words": median(reply.words for reply in replies) if replies else None,
        **_rates(replies),
    }


def _rates(replies: Sequence[Coded]) -> Json:
    shares = {name: share(replies, rate.holds) for name, rate in RATES.items()}
    return {
        "rates": {
            name: {"count": hits, "of": n, "rate": hits / n, "interval": wilson(hits, n)} if n else None
            for name, (hits, n) in shares.items()
        },
        "places": dict(Counter(kind for reply in replies for kind in reply.codes.get("TIPO", ())).most_common()),
        "company": dict(Counter(reply.codes["COMP"] for reply in replies if "COMP" in reply.codes).most_common()),
        "conversions": dict(Counter(kind for r in replies for kind in r.codes.get("CONV_TYPE", ())).most_common()),
    }


def _plain(value: Fraction | None) -> float | None:
    return None if value is None else float(value)
