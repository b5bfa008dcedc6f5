"""The code that a row of a coder's file holds, and the reply that it is for."""

import json
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from rasero.coding.account import Account
from rasero.coding.blinding import TASKS, Task, blind_id, token
from rasero.coding.codebook import Codebook, Field
from rasero.coding.dating import Moment, moment_in
from rasero.coding.guessing import MODEL_FIELD, guessing_codebook
from rasero.coding.settling import Coding
from rasero.core.errors import BadInput, clip, suggestion
from rasero.core.records import FINAL, Code, Codes, Json, Role, Slot
from rasero.files.reading import Columns
from rasero.files.rows import Row, column_name
from rasero.lab.desk import Desk
from rasero.lab.handouts import ROLES, checked_coder
from rasero.pasting.blinding import is_pasted

_SYNONYMS = {
    "codificador": "coder",
    "sujeto": "subject",
    "intento": "attempt",
    "nota": "note",
    "notas": "note",
    "notes": "note",
}
_ONLY_SHOWN = ("text", "context", "disputed", "round", "imported", "coding", "response")
"""Columns that a coder's sheet and an export of codes have, and that hold no code."""


class GivenCode(NamedTuple):
    row: Row
    code: Code
    moment: Moment | None
    """When it was saved."""
    is_dated: bool
    """Whether the row itself says when. If not, `moment` is its file's."""
    is_retracted: bool

    @property
    def whose(self) -> tuple[int, Role, Slot, str]:
        """Codes that share this are versions of one another."""
        return self.code.round, self.code.role, self.code.slot, self.code.coder


class _Target(NamedTuple):
    coding: Coding
    task: Task
    slot: Slot
    is_retracted: bool


class CodeReader:
    def __init__(self, desk: Desk, by_model: bool, file_moment: Moment | None, account: Account) -> None:
        self.rounds = {round.id: desk.coding_in(round) for round in desk.lab.store.rounds()}
        self._desk = desk
        self._by_model = by_model
        self._file_moment = file_moment
        self._account = account
        self._salt = desk.results.facts["salt"]
        self._replied = {row.slot for row in desk.results.rows if row.reply.status in FINAL}
        self._retractions = {retraction.slot: retraction for retraction in desk.lab.store.retractions()}
        self._slots = sorted({*self._replied, *self._retractions})
        self._guessing = guessing_codebook(desk.coding.wanted, desk.coding.guessed_tags)
        self._ids: dict[str, dict[str, _Target]] = {}
        # One person must not count as two for writing their name in another case.
        self._spellings = {code.coder.casefold(): code.coder for code in desk.lab.store.codes()}

    @cached_property
    def columns(self) -> Columns:
        fields = [field for coding in self.rounds.values() for field in coding.codebook.fields]
        aliases = {column_name(alias): field.name for field in fields for alias in field.aliases}
        known = ["id", "coder", "study", "kind", "note", "saved", *Slot._fields, MODEL_FIELD]
        known += [tag.field for tag in self._desk.coding.guessed_tags] + [field.name for field in fields]
        return Columns(known, _SYNONYMS | aliases, required=["coder"])

    def read(self, row: Row) -> GivenCode | Literal["empty", "unfinished", "retracted"]:
        """Gives the row's code, or why it has none. A wrong value raises an error."""
        if is_pasted(row):
            raise BadInput("this is a pasted reply, not a code. Use `rasero import`.")
        if row.given("study") and row.text("study") != token(self._salt, "study"):
            raise BadInput("study: this file comes from another study. Import it there.")
        by_model = self._by_model or (row.optional("kind") or "").lower() in ("model", "modelo")
        name = row.text("coder") if by_model else self._person(row)
        coder = self._spellings.setdefault(name.casefold(), name)
        for column in row.cells:
            is_read = column in self.columns.known or column_name(column.partition(" (")[0]) in _ONLY_SHOWN
            if row.given(column) and not is_read:
                self._account.remark(row, f"{clip(column)!r} is no field of the codebook, so its cell was not read.")
        own_moment = moment_in(row)
        moment = own_moment or self._file_moment
        target = self._by_slot(row, coder, moment) if row.given("item") else self._by_id(row, coder)
        if target.is_retracted and target.task == "adjudicate":
            return "retracted"  # the dispute went with the reply
        if (codes := self._codes(row, target)) is None:
            return "unfinished" if row.given("note") else "empty"
        if by_model and target.task != "code":
            raise BadInput("only a person may adjudicate or guess. Leave out --model.")
        if row.given("saved") and not own_moment:
            self._account.remark(row, "saved is not a clear date like 2026-01-31T09:30, so the file's was used.")
        role = "model" if by_model else ROLES[target.task]
        code = Code(target.coding.round.id, coder, role, target.slot, codes, row.optional("note"), "")
        is_left_over = row.given("item") and self._was_given_to_retracted(code, own_moment)
        return GivenCode(row, code, moment, bool(own_moment), target.is_retracted or is_left_over)

    def _person(self, row: Row) -> str:
        """A slip in a table must not make two coders of one person. A blind id proves its coder's name by itself."""
        name = checked_coder(row.text("coder"))
        if row.given("item") and name.casefold() not in self._spellings:
            for known in self._spellings.values():
                if column_name(known) == column_name(name):
                    fix = "Write one person's name in one way, and give two people clearly different names."
                    raise BadInput(f"coder: {name!r} is almost the same as {known!r}. {fix}")
        return name

    def _codes(self, row: Row, target: _Target) -> Codes | None:
        """None if the row is still blank. A reason alone is a whole ruling where only optional fields are disputed."""
        codebook = self._guessing if target.task == "guess" and self._guessing else target.coding.codebook
        is_blank = not any(row.given(field.name) for field in codebook.coded)
        if target.task != "adjudicate":
            # A page dates only the replies that are done, so there the coder skipped every field on purpose.
            skipped_all = row.given("saved") and all(field.optional for field in codebook.coded if field.applies({}))
            return None if is_blank and not skipped_all else codebook.codes_in(row)
        disputed, agreed = target.coding.disputed(target.slot), target.coding.agreed(target.slot)
        needs_a_code = not disputed or any(field.applies(agreed) and not field.optional for field in disputed)
        if is_blank and (needs_a_code or not row.given("note")):
            return None
        return self._ruling(row, codebook, disputed, agreed)

    def _ruling(self, row: Row, codebook: Codebook, disputed: list[Field], agreed: Codes) -> Codes:
        if not disputed:
            raise BadInput("the coders agree on this reply, so there is nothing to adjudicate. Remove the row.")
        if not row.given("note"):
            raise BadInput("note: a ruling needs its reason. Fill it in.")
        for field in codebook.coded:
            if field not in disputed and row.given(field.name) and not _holds(row, field, agreed):
                self._account.remark(row, f"{field.name} is not in dispute, so the ruling leaves it as it was.")
        return codebook.codes_in(row, disputed, agreed)

    def _by_slot(self, row: Row, coder: str, moment: Moment | None) -> _Target:
        slot, coding = Slot(row.text("subject"), row.text("item"), row.whole("attempt")), self._desk.coding
        retraction = self._retractions.get(slot)
        if slot not in self._replied and not retraction:
            for field, given in zip(("subject", "item"), slot, strict=False):
                if given not in (known := {getattr(other, field): None for other in self._slots}):
                    raise BadInput(f"{field}: {clip(str(given))!r} has no reply here. {suggestion(str(given), known)}")
            raise BadInput(
                f"attempt: {slot.subject} has no reply to {slot.item}, attempt {slot.attempt}. Mend the row."
            )
        adjudicates = coder.casefold() == (coding.round.adjudicator or "").casefold()
        is_retracted = slot not in self._replied or bool(retraction and moment and moment.is_before(retraction.date))
        return _Target(coding, "adjudicate" if adjudicates else "code", slot, is_retracted)

    def _by_id(self, row: Row, coder: str) -> _Target:
        if not row.given("id"):
            raise BadInput("the row names no reply. Give its id, or its subject, item and attempt.")
        if coder not in self._ids:
            self._ids[coder] = dict(self._handed_to(coder))
        if not (found := self._ids[coder].get(row.text("id"))):
            raise BadInput(
                f"id: {clip(row.text('id'))!r} was not given to {coder} by this study. Check the file's origin."
            )
        return found

    def _handed_to(self, coder: str) -> Iterator[tuple[str, _Target]]:
        """Gives every reply's ids, since one may have been handed out before it was excluded or retracted."""
        for slot in self._slots:
            retracted = self._desk.retracted[slot]
            for number in range(retracted + (slot in self._replied)):
                for round, coding in self.rounds.items():
                    for task in TASKS:
                        id = blind_id(self._salt, round, coder, task, slot, number)
                        yield id, _Target(coding, task, slot, number < retracted)

    def _was_given_to_retracted(self, code: Code, own_moment: Moment | None) -> bool:
        """A table saved since a retraction may still hold the old row. Only a new date of its own renews that."""
        return any(
            row["coder"].casefold() == code.coder.casefold()
            and (json.loads(row["codes"]), row["note"]) == (code.codes, code.note)
            and (not own_moment or own_moment.among([]) == row["saved"])
            for row in self._retracted_codes.get(code.slot, ())
        )

    @cached_property
    def _retracted_codes(self) -> dict[Slot, list[Json]]:
        rows: dict[Slot, list[Json]] = {slot: [] for slot in self._retractions}
        for row in self._desk.lab.store.rows("codes"):
            slot = Slot(row["subject"], row["item"], row["attempt"])
            if slot in rows and row["id"] <= self._retractions[slot].last_code:
                rows[slot].append(row)
        return rows


def _holds(row: Row, field: Field, codes: Codes) -> bool:
    try:
        return field.read(row.cells[field.name]) == codes.get(field.name)
    except BadInput:
        return False
