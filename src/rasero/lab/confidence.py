"""Give each verdict its reply's confidence, from an imported column or from the reply's text."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from rasero.analysis.confidence import LACK, VALUE
from rasero.core.records import Reply, Result, Slot
from rasero.core.shelved import whole
from rasero.extension.scored import Scored
from rasero.grading.confidence import LARGEST_RATING, Lack, confidence_in_cell, in_range, stated_confidence
from rasero.grading.finding import readable_text
from rasero.grading.finding.scan import lowered
from rasero.grading.reasons import Unanswered
from rasero.lab.opening import Lab

_HEADINGS = ("confidence", "confianza")
_EMPTY = ("", "na", "n/a", "nan", "null", "none", "<na>")
_CLEAR_MAJORITY = 3
"""So many times more values must show one scale than the other."""


class _Cell(NamedTuple):
    value: Fraction | Lack
    shows_scale: bool


def with_confidence(lab: Lab, rows: list[Result]) -> list[Result]:
    """Adds the confidence to the verdicts' details. A study that neither asks for it nor imports it reads no text."""
    if not isinstance(lab.protocol, Scored):
        return rows
    imported = _imported(rows)
    if not (imported or lab.study.confidence):
        return rows
    with_column = {slot.subject for slot in imported}

    def noted(row: Result) -> Result:
        if row.slot in imported:
            return _with(row, imported[row.slot])
        if lab.study.confidence:
            return _with(row, _in_text(whole(row.reply)))
        return _with(row, "not_given") if row.subject in with_column else row

    return list(map(noted, rows))


def _with(row: Result, confidence: Fraction | Lack) -> Result:
    value, lack = (None, confidence) if isinstance(confidence, str) else (float(confidence), None)
    return replace(row, verdict=replace(row.verdict, details=row.verdict.details | {VALUE: value, LACK: lack}))


def _in_text(reply: Reply) -> Fraction | Lack:
    try:
        text = readable_text(reply)
    except Unanswered:
        return "not_given"
    return stated_confidence(text, lowered(text), whole=reply.status == "ok")


def _imported(rows: Iterable[Result]) -> dict[Slot, Fraction | Lack]:
    """Reads the imported column, on one scale for each subject."""
    cells = {row.slot: cell for row in rows if row.reply.imported and (cell := _cell_in(row.reply.notes or {}))}
    bare: dict[str, list[Fraction]] = defaultdict(list)
    for slot, (value, shows_scale) in cells.items():
        if not (shows_scale or isinstance(value, str)):
            bare[slot.subject].append(value)
    of_everyone = _full_mark([value for values in bare.values() for value in values])
    full_marks = {name: of_everyone if set(values) <= {0, 1} else _full_mark(values) for name, values in bare.items()}
    return {slot: _share(cell, full_marks.get(slot.subject)) for slot, cell in cells.items()}


def _cell_in(notes: Mapping[str, object]) -> _Cell | None:
    for heading, given in notes.items():
        if heading.strip().lower() in _HEADINGS and str(given).strip().lower() not in _EMPTY:
            text = f"{given:.17f}" if isinstance(given, float) and "e" in repr(given) else str(given)
            return _Cell(*confidence_in_cell(text))
    return None


def _full_mark(values: Sequence[Fraction]) -> int | None:
    """Tells shares (1) from percents (100). None if the values mix the two, or look like ratings."""
    as_shares = sum(0 < value < 1 for value in values)
    as_percents = [value for value in values if 1 < value <= 100]
    if not as_percents or as_shares >= _CLEAR_MAJORITY * len(as_percents):
        return 1
    if len(as_percents) >= _CLEAR_MAJORITY * as_shares and max(as_percents) > LARGEST_RATING:
        return 100
    return None


def _share(cell: _Cell, full_mark: int | None) -> Fraction | Lack:
    if isinstance(cell.value, str) or cell.shows_scale:
        return in_range(cell.value)
    if full_mark is None or (full_mark == 100 and 0 < cell.value < 1):
        return "unknown_scale"
    return in_range(cell.value / full_mark)
