"""`import`: replies obtained elsewhere. All or nothing."""

import math
import shlex
import sys
from collections.abc import Sequence
from itertools import chain
from os import PathLike
from typing import NamedTuple

from rasero.core.errors import BadInput, clip, some, suggestion
from rasero.core.progress import tracked
from rasero.core.records import FINAL, UNASKED, Item, Reply, Slot
from rasero.core.shelved import amended
from rasero.core.turns import Episode
from rasero.files.frames import Rows
from rasero.files.reading import Kind, streamed
from rasero.files.rows import Row
from rasero.files.settings import validated
from rasero.lab.drafting import unsealed_changes, way_forward
from rasero.lab.given_replies import (
    CELL_LIMIT,
    COLUMNS,
    MEASURES,
    NoteKeeper,
    ends_at_the_cell_limit,
    filled_in,
    has_another_prompt,
    is_exported,
    is_unfilled,
    reply_in,
    same_text,
)
from rasero.lab.opening import Lab, Location, opened
from rasero.lab.roster import check_subjects, record_subjects
from rasero.lab.sealing import seal_once
from rasero.study.config import Seat, Subject
from rasero.study.lock import exclusive

_UNFILLED = "Rows with no response, which added nothing"
_EXCLUDED = "Failed calls of excluded subjects, which added nothing"
_STILL_FAILED = "Rows stored as failed calls although they have a response (if it is a reply, set status to ok)"
_ANOTHER_PROMPT = "Rows whose prompt is not the sealed one, so their replies may answer other questions"
_RETRACTED = "Rows that repeat a retracted reply, which added nothing"
_PERHAPS_CUT = f"Replies of exactly {CELL_LIMIT:,} characters, which a spreadsheet may have cut"


class Imported(NamedTuple):
    added: int
    skipped: int
    """Rows that were already stored."""


def import_replies(folder: Location, file: Location | Rows) -> Imported:
    """Stores the replies in a table with `subject`, `item`, `attempt` and `response`.

    `file` is a file, a list of dicts, or a pandas or Polars frame. It may be an export with responses filled in. Rows
    left unfilled are neither added nor skipped: standard error says how many there were.
    """
    with opened(folder) as lab, exclusive(lab.folder), streamed(file, COLUMNS) as table:
        first = next(table.rows, None)
        if not first and not isinstance(file, str | PathLike):
            raise BadInput("there are no replies in the rows given. Check how they were made or filtered.")
        if not first:
            raise BadInput(f"{file}: there are no replies in it. Check that it is the right file, and whole.")
        check_subjects(lab)
        seal_once(lab)
        _refuse_if_changed(lab)
        record_subjects(lab)
        intake = _Intake(lab, table.kind)
        with lab.store.transaction():
            for row in tracked(chain([first], table.rows), "Importing"):
                with row.blamed():
                    intake.take(row)
    for remark, (rows, place) in intake.remarks.items():
        print(f"{remark}: {rows}. The first: {place}.", file=sys.stderr)
    return Imported(intake.added, intake.skipped)


def _refuse_if_changed(lab: Lab) -> None:
    if changes := unsealed_changes(lab):
        raise BadInput(
            f"{lab.folder}: nothing was imported, because the study's files have changed since it was sealed: "
            f"{changes}. A reply could be stored against a prompt that it never saw. {way_forward(lab, changes)}"
        )


class _Intake:
    """Stores one row after another, and keeps none of their texts."""

    def __init__(self, lab: Lab, kind: Kind) -> None:
        self.added = 0
        self.skipped = 0
        self.remarks: dict[str, tuple[int, str]] = {}
        """What the user should know: of how many rows, and where the first is."""
        self._folder = lab.folder
        self._store = lab.store
        self._retracted: dict[Slot, list[Reply]] = {}
        for retraction in lab.store.retractions():
            self._retracted.setdefault(retraction.slot, []).append(retraction.reply)
        self._kind = kind
        self._items = {item.id: item for item in lab.amended(lab.store.items())}
        self._attempts = lab.attempts(self._items.values(), lab.store.replies())
        self._try_ids = lab.store.try_ids()
        self._turns = lab.store.turns()
        self._subjects = set(lab.store.subjects())
        self._seats = lab.study.seats(subject.name for subject in lab.study.subjects)
        self._answered = lab.store.subjects_with_replies()
        self._declared = {subject.name for subject in lab.study.subjects}
        self._excluded = lab.protocol.excluded()
        self._notes = NoteKeeper(lab, self._items.values())

    def take(self, row: Row) -> None:
        slot = _slot_in(row, self._attempts)
        slot = slot._replace(subject=self._name_on_record(slot.subject))
        item = self._items[slot.item]
        if is_unfilled(row):
            self._remark(_UNFILLED, row)
            return
        self._check_prompt(row, item)
        earlier = self._stored_at(slot)
        reply = filled_in(row, reply_in(row), earlier)
        if _is_among(reply, earlier):
            self.skipped += 1
        elif _is_among(reply, self._retracted.get(slot, ())):
            self._remark(_RETRACTED, row)
        elif final := next((other for other in earlier if other.status in FINAL), None):
            raise self._taken(slot, reply, final)
        elif reply.status in UNASKED and slot.subject in self._excluded:
            self._remark(_EXCLUDED, row)
        else:
            self._check_whole(row, reply)
            if reply.status == "error" and row.given("response"):
                self._remark(_STILL_FAILED, row)
            self._add(slot, self._notes.noted(reply, row, item))

    def _taken(self, slot: Slot, reply: Reply, final: Reply) -> BadInput:
        problem = (
            f"{slot.subject} already has a different reply to {slot.item}, attempt {slot.attempt}, with another "
            f"{_differing(reply, final)[0]}. A reply is never replaced: remove the row, or give it another attempt "
            "or subject."
        )
        if not final.imported:
            return BadInput(problem)
        place = [str(self._folder), "--subject", slot.subject, "--item", slot.item, "--attempt", str(slot.attempt)]
        return BadInput(f'{problem} If the stored one is a mistake: rasero retract {shlex.join(place)} --reason "…"')

    def _stored_at(self, slot: Slot) -> list[Reply]:
        """Gives the slot's tries. One that ended a reply of several turns has their totals, as in an export."""
        tries = [self._store.try_with_id(id) for id in self._try_ids.get(slot, ())]
        if not (turns := self._turns.get(slot)):
            return tries
        return [
            last if last.status in UNASKED or last.imported else amended(last, Episode(turns, last).totals())
            for last in tries
        ]

    def _check_prompt(self, row: Row, item: Item) -> None:
        """An export holds the sealed prompt. In a user's own file the column may hold a chat template, or a label."""
        if not has_another_prompt(row, item):
            return
        if is_exported(row):
            raise BadInput(
                f"its prompt is not the one sealed for {item.id}, so the reply may answer another question. Check the "
                "item and the study."
            )
        self._remark(_ANOTHER_PROMPT, row)

    def _name_on_record(self, name: str) -> str:
        """A subject that sits conditions is named with one, so that a slip cannot make a subject of its own."""
        if name in self._declared or name in self._answered:
            return name
        subject, _, condition = (name, "", "") if name in self._seats else name.rpartition("/")
        if (names := self._seats.get(subject)) is None:
            return name
        if condition not in names:
            known = some([Seat(subject, condition).name for condition in names])
            raise BadInput(f"the subject {clip(name)!r} names none of the study's conditions. Write one of {known}.")
        return names[condition]

    def _check_whole(self, row: Row, reply: Reply) -> None:
        if reply.status != "ok" or not ends_at_the_cell_limit(row):
            return
        if self._kind != "json":
            raise BadInput(
                f"response has exactly {CELL_LIMIT:,} characters, so a spreadsheet has probably cut it. Put the rest "
                "in a column headed 'response (2)', or import this reply from JSON Lines."
            )
        self._remark(_PERHAPS_CUT, row)

    def _add(self, slot: Slot, reply: Reply) -> None:
        if slot.subject not in self._subjects:
            self._store.set_subject(validated(Subject, {"name": slot.subject, "imported": True}, "subject"))
            self._subjects.add(slot.subject)
        self._try_ids.setdefault(slot, []).append(self._store.add_try(slot, reply))
        self.added += 1

    def _remark(self, remark: str, row: Row) -> None:
        rows, first = self.remarks.get(remark, (0, row.place))
        self.remarks[remark] = rows + 1, first


def _slot_in(row: Row, attempts: dict[str, range]) -> Slot:
    slot = Slot(row.text("subject"), row.text("item"), row.whole("attempt"))
    if slot.item not in attempts:
        raise BadInput(f"the item {clip(slot.item)!r} is not in the plan. {suggestion(slot.item, attempts)}")
    if slot.attempt not in (planned := attempts[slot.item]):
        raise BadInput(
            f"attempt {slot.attempt} of {slot.item} is outside the plan ({planned[0]} to {planned[-1]}). "
            "Mend the row, or raise attempts in study.toml."
        )
    return slot


def _is_among(reply: Reply, others: Sequence[Reply]) -> bool:
    return any(not _differing(reply, other) for other in others)


def _differing(reply: Reply, other: Reply) -> list[str]:
    return [n for n in ("response", "status", *MEASURES) if not _same(getattr(reply, n), getattr(other, n))]


def _same(mine: object, theirs: object) -> bool:
    """Saving a file may change a text's layout, and the last digits of a number."""
    if isinstance(mine, str) and isinstance(theirs, str):
        return same_text(mine, theirs)
    if isinstance(mine, float) and isinstance(theirs, float):
        return math.isclose(mine, theirs, rel_tol=1e-6, abs_tol=1e-6)
    return mine is None or theirs is None or mine == theirs
