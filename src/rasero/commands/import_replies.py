"""`import`, for a table or the file that a pasting page saved. All or nothing."""

import sys
from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from os import PathLike
from typing import NamedTuple

from rasero.core.errors import BadInput
from rasero.core.progress import tracked
from rasero.core.records import UNASKED, Item, Reply, Slot
from rasero.files.frames import Rows
from rasero.files.reading import Kind, streamed
from rasero.files.rows import Row
from rasero.lab.given_replies import (
    CELL_LIMIT,
    COLUMNS,
    NoteKeeper,
    ends_at_the_cell_limit,
    filled_in,
    has_another_prompt,
    is_exported,
    is_unfilled,
    pasted_reply_in,
    reply_in,
    same_text,
)
from rasero.lab.intake import COMPARED, Intake, differing, final_among, taking_in
from rasero.lab.opening import Location, opened
from rasero.lab.subject_names import Confirm
from rasero.pasting.blinding import PastedItems, is_pasted
from rasero.study.lock import exclusive

_UNFILLED = "Rows with no response, which added nothing"
_EXCLUDED = "Failed calls of excluded subjects, which added nothing"
_RETRACTED = "Rows that repeat a retracted reply, which added nothing (to restore one, import it alone with --item)"
_STILL_FAILED = "Rows stored as failed calls although they have a response (if it is a reply, set status to ok)"
_ANOTHER_PROMPT = "Rows whose prompt is not the sealed one, so their replies may answer other questions"
_PERHAPS_CUT = f"Replies of exactly {CELL_LIMIT:,} characters, which a spreadsheet may have cut"
_RENAMED = "Replies already stored with another product or version, which they keep"
_ONLY_THE_PROMPT = "Replies stored although they only repeat their prompt (`rasero retract` withdraws one)"

_CLASHES_SHOWN = 50
_PASTED = ("response", "status")
"""What tells pasted replies apart. A volunteer may correct the product's name between two saves."""


class Imported(NamedTuple):
    added: int
    skipped: int
    """Rows that were already stored."""


def import_replies(folder: Location, file: Location | Rows, *, confirm: Confirm | None = None) -> Imported:
    """Stores the replies in a table with `subject`, `item`, `attempt` and `response`, or in a pasting page's file.

    `file` is a file, a list of dicts, or a pandas or Polars frame. It may be an export with responses filled in. Rows
    left unfilled, and those that repeat a retracted reply, are neither added nor skipped: standard error says how many
    there were. A new subject whose name is one slip from a known one draws a warning. If `confirm` is given, it is
    called with the question instead, and nothing is stored unless it returns true.
    """
    with opened(folder) as lab, exclusive(lab.folder), streamed(file, COLUMNS) as table:
        first = next(table.rows, None)
        if not first and not isinstance(file, str | PathLike):
            raise BadInput("there are no replies in the rows given. Check how they were made or filtered.")
        if not first:
            raise BadInput(f"{file}: there are no replies in it. Check that it is the right file, and whole.")
        if "coder" in first.cells and "subject" not in first.cells:
            raise BadInput(f"{first.place}: this holds a coder's codes, not replies. Use `rasero code import`.")
        with taking_in(lab, confirm) as intake:
            taker = _RowTaker(intake, table.kind)
            for row in tracked(chain([first], table.rows), "Importing"):
                with row.blamed():
                    taker.take(row)
            taker.raise_clashes()
    for remark, (rows, place) in taker.remarks.items():
        print(f"{remark}: {rows}. The first: {place}.", file=sys.stderr)
    return Imported(taker.added, taker.skipped)


class _RowTaker:
    """Stores one row after another, and keeps none of their texts."""

    def __init__(self, intake: Intake, kind: Kind) -> None:
        self.added = 0
        self.skipped = 0
        self.remarks: dict[str, tuple[int, str]] = {}
        """What the user should know: of how many rows, and where the first is."""
        self._clashes: list[str] = []
        """The rows whose place holds another reply. The first says what can be done."""
        self._intake = intake
        self._kind = kind
        self._excluded = intake.lab.protocol.excluded()
        self._notes = NoteKeeper(intake.lab, intake.items.values())
        self._retracted: dict[Slot, list[Reply]] = {}
        for retraction in intake.lab.store.retractions():
            self._retracted.setdefault(retraction.slot, []).append(retraction.reply)

    def take(self, row: Row) -> None:
        pasted = is_pasted(row)
        subject = self._intake.names.on_record(row.text("subject"))
        slot = Slot(subject, self._pasted_items.id_in(row) if pasted else row.text("item"), row.whole("attempt"))
        item = self._intake.planned_item(slot)
        if is_unfilled(row) or (pasted and not row.given("response")):
            self._remark(_UNFILLED, row)
            return
        self._check_prompt(row, item)
        if pasted:
            self._take_pasted(row, slot, item)
        else:
            self._take_tabled(row, slot, item)

    def raise_clashes(self) -> None:
        """Names them together, since a later save may have changed many replies."""
        if not self._clashes:
            return
        first, *others = self._clashes
        lines = [first]
        if others:
            lines += [f"Other rows that differ from a stored reply: {len(others)}.", *others[:_CLASHES_SHOWN]]
        if len(others) > _CLASHES_SHOWN:
            lines.append("Settle these to see the rest.")
        raise BadInput("\n".join(lines))

    def _take_tabled(self, row: Row, slot: Slot, item: Item) -> None:
        earlier = self._intake.tries_at(slot)
        reply = filled_in(row, reply_in(row), earlier)
        if not self._is_new(row, slot, reply, earlier, COMPARED):
            return
        if reply.status in UNASKED and slot.subject in self._excluded:
            self._remark(_EXCLUDED, row)
            return
        self._check_whole(row, reply)
        if reply.status == "error" and row.given("response"):
            self._remark(_STILL_FAILED, row)
        self._add(slot, self._notes.noted(reply, row, item))

    def _take_pasted(self, row: Row, slot: Slot, item: Item) -> None:
        reply, earlier = pasted_reply_in(row), self._intake.tries_at(slot)
        if self._is_new(row, slot, reply, earlier, _PASTED):
            if same_text(reply.response, item.prompt):
                self._remark(_ONLY_THE_PROMPT, row)
            self._add(slot, reply)
        elif any(other.version != reply.version for other in earlier if not differing(reply, other, _PASTED)):
            self._remark(_RENAMED, row)

    def _is_new(self, row: Row, slot: Slot, reply: Reply, earlier: Sequence[Reply], fields: Sequence[str]) -> bool:
        """Counts a reply that is on record already, and notes one whose place has another."""
        if any(not differing(reply, other, fields) for other in earlier):
            self.skipped += 1
            return False
        if any(not differing(reply, other, fields) for other in self._retracted.get(slot, ())):
            self._remark(_RETRACTED, row)
            return False
        if final := final_among(earlier):
            self._note_clash(row, slot, reply, final)
            return False
        return True

    def _note_clash(self, row: Row, slot: Slot, reply: Reply, final: Reply) -> None:
        if self._clashes:
            self._clashes.append(f"  {row.place}: {slot.subject}, {slot.item}, attempt {slot.attempt}")
        else:
            otherwise = "remove the row, or give it another attempt or subject"
            self._clashes.append(f"{row.place}: {self._intake.place_taken(slot, reply, final, otherwise)}")

    @cached_property
    def _pasted_items(self) -> PastedItems:
        return PastedItems(self._intake.lab.facts(), self._intake.items)

    def _check_prompt(self, row: Row, item: Item) -> None:
        """Rasero's files hold the sealed prompt. In a user's own, the column may hold a chat template, or a label."""
        if not has_another_prompt(row, item):
            return
        if is_exported(row) or is_pasted(row):
            raise BadInput(
                f"its prompt is not the one sealed for {item.id}, so the reply may answer another question. Check the "
                "item and the study."
            )
        self._remark(_ANOTHER_PROMPT, row)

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
        self._intake.add(slot, reply)
        self.added += 1

    def _remark(self, remark: str, row: Row) -> None:
        rows, first = self.remarks.get(remark, (0, row.place))
        self.remarks[remark] = rows + 1, first
