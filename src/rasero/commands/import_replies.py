"""`import`: replies obtained elsewhere. All or nothing."""

import math
from collections.abc import Sequence
from os import PathLike
from typing import NamedTuple

from rasero.core.errors import BadInput, clip, suggestion
from rasero.core.records import FINAL, STATUSES, Reply, Slot, Status
from rasero.files.frames import Rows
from rasero.files.reading import Columns, rows_from
from rasero.files.rows import Row
from rasero.files.settings import validated
from rasero.lab.drafting import unsealed_changes, way_forward
from rasero.lab.opening import Lab, Location, opened
from rasero.lab.roster import check_subjects, record_subjects
from rasero.lab.sealing import seal_once
from rasero.study.config import Subject
from rasero.study.lock import exclusive

_OPTIONAL = ("seconds", "version", "input_tokens", "output_tokens")
_KNOWN = (*Slot._fields, "response", "status", *_OPTIONAL)
_SPANISH = {
    "sujeto": "subject",
    "intento": "attempt",
    "respuesta": "response",
    "estado": "status",
    "segundos": "seconds",
}


class Imported(NamedTuple):
    added: int
    skipped: int
    """Rows that were already stored."""


def import_replies(folder: Location, file: Location | Rows) -> Imported:
    """Stores the replies in a table with `subject`, `item`, `attempt` and `response`.

    `file` is a file, a list of dicts, or a pandas or Polars frame.
    """
    with opened(folder) as lab, exclusive(lab.folder):
        rows = rows_from(file, Columns(_KNOWN, _SPANISH, required=(*Slot._fields, "response")))
        if not rows and not isinstance(file, str | PathLike):
            raise BadInput("there are no replies in the rows given. Check how they were made or filtered.")
        if not rows:
            raise BadInput(f"{file}: there are no replies in it. Check that it is the right file, and whole.")
        check_subjects(lab)
        seal_once(lab)
        _refuse_if_changed(lab)
        record_subjects(lab)
        attempts = lab.attempts(lab.store.items(), lab.store.replies())
        tried = _tries_by_slot(lab)
        subjects, added = set(lab.store.subjects()), 0
        with lab.store.transaction():
            for row in rows:
                with row.blamed():
                    slot, reply = slot_in(row, attempts), _reply_in(row)
                    if not _is_new(slot, reply, tried.setdefault(slot, [])):
                        continue
                    if slot.subject not in subjects:
                        subject = validated(Subject, {"name": slot.subject, "imported": True}, "subject")
                        lab.store.set_subject(subject)
                        subjects.add(subject.name)
                lab.store.add_try(slot, reply)
                tried[slot].append(reply)
                added += 1
        return Imported(added, len(rows) - added)


def _refuse_if_changed(lab: Lab) -> None:
    if changes := unsealed_changes(lab):
        raise BadInput(
            f"{lab.folder}: nothing was imported, because the study's files have changed since it was sealed: "
            f"{changes}. A reply could be stored against a prompt that it never saw. {way_forward(lab, changes)}"
        )


def _tries_by_slot(lab: Lab) -> dict[Slot, list[Reply]]:
    tries: dict[Slot, list[Reply]] = {}
    for slot, reply in lab.store.tries():
        tries.setdefault(slot, []).append(reply)
    return tries


def slot_in(row: Row, attempts: dict[str, range]) -> Slot:
    slot = Slot(row.text("subject"), row.text("item"), row.whole("attempt"))
    if slot.item not in attempts:
        raise BadInput(f"the item {clip(slot.item)!r} is not in the plan. {suggestion(slot.item, attempts)}")
    if slot.attempt not in (planned := attempts[slot.item]):
        raise BadInput(
            f"attempt {slot.attempt} of {slot.item} is outside the plan ({planned[0]} to {planned[-1]}). "
            "Mend the row, or raise attempts in study.toml."
        )
    return slot


def status_in(row: Row) -> Status:
    given = (row.optional("status") or "ok").lower()
    for status in STATUSES:
        if status == given:
            return status
    raise BadInput(f"unknown status {clip(given)!r}. {suggestion(given, STATUSES)}")


def response_in(row: Row) -> str:
    if "response" not in row.cells and status_in(row) in FINAL:
        raise BadInput("response is missing. Add it, even if it is empty.")
    return row.raw("response")


def _reply_in(row: Row) -> Reply:
    return Reply(
        status_in(row),
        response_in(row),
        version=row.optional("version"),
        seconds=row.amount("seconds") if _is_measured(row, "seconds") else None,
        input_tokens=row.whole("input_tokens") if _is_measured(row, "input_tokens") else None,
        output_tokens=row.whole("output_tokens") if _is_measured(row, "output_tokens") else None,
        imported=True,
        notes={name: cell for name, cell in row.cells.items() if name not in _KNOWN and row.given(name)} or None,
    )


def _is_measured(row: Row, column: str) -> bool:
    """R and numpy write a missing number as NA or nan."""
    return row.given(column) and row.text(column).lower() not in ("na", "n/a", "nan", "null", "none", "<na>")


def _is_new(slot: Slot, reply: Reply, earlier: Sequence[Reply]) -> bool:
    if not all(_differing(reply, other) for other in earlier):
        return False
    if final := next((other for other in earlier if other.status in FINAL), None):
        raise BadInput(
            f"{slot.subject} already has a different reply to {slot.item}, attempt {slot.attempt}, with another "
            f"{_differing(reply, final)[0]}. A reply is never replaced: remove the row, or give it another attempt "
            "or subject."
        )
    return True


def _differing(reply: Reply, other: Reply) -> list[str]:
    return [n for n in ("response", "status", *_OPTIONAL) if not _same(getattr(reply, n), getattr(other, n))]


def _same(mine: object, theirs: object) -> bool:
    """Saving a file may change line ends, and the last digits of a number."""
    if isinstance(mine, str) and isinstance(theirs, str):
        return mine.splitlines() == theirs.splitlines()
    if isinstance(mine, float) and isinstance(theirs, float):
        return math.isclose(mine, theirs, rel_tol=1e-6, abs_tol=1e-6)
    return mine is None or theirs is None or mine == theirs
