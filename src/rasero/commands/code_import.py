"""`code import`: check every value, then store all of a file or none of it."""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from rasero.coding.blinding import TASKS, Task, blind_id, token
from rasero.coding.guessing import MODEL_FIELD, guessing_codebook
from rasero.coding.settling import Coding
from rasero.core.errors import BadInput, clip, suggestion
from rasero.core.records import FINAL, Code, Codes, Role, Slot
from rasero.files.reading import Columns, read_table
from rasero.files.rows import Row, column_name
from rasero.files.text import read_bytes
from rasero.lab.desk import Desk, at_desk
from rasero.lab.handouts import ROLES, checked_coder
from rasero.lab.opening import Location
from rasero.study.seal import digest_of

_SPANISH = {
    "codificador": "coder",
    "sujeto": "subject",
    "intento": "attempt",
    "nota": "note",
    "notas": "note",
    "notes": "note",
}


class ImportedCodes(NamedTuple):
    added: int
    skipped: int
    """Rows that were already stored."""
    round: int


def code_import(folder: Location, file: Location, *, model: bool = False) -> ImportedCodes:
    """Takes a page's file, a sheet, or a table with `coder`, `subject`, `item` and `attempt`.

    `model` declares that a model made these codes, as does `model` in a column named `kind`.
    """
    with at_desk(folder) as desk:
        intake = _Intake(desk, model)
        codes: dict[tuple[str, Role, Slot], tuple[Row, Code]] = {}
        for row in read_table(Path(file), intake.columns()).rows:
            with row.blamed():
                code = intake.code_in(row)
                if code and codes.setdefault((code.coder, code.role, code.slot), (row, code))[1] != code:
                    raise BadInput(f"{code.coder} has already coded this reply differently in this file. Keep one row.")
        if not codes:
            raise BadInput(f"{file}: no row holds any code. Fill in the fields, or check that it is the right file.")
        round = max(code.round for _, code in codes.values())
        digest = _digest(Path(file), codes.values())
        if any(code.file == digest for code in desk.lab.store.codes()):
            return ImportedCodes(0, len(codes), round)
        added = 0
        for row, code in codes.values():
            with row.blamed():
                if intake.is_news(code):
                    desk.lab.store.add_code(code._replace(file=digest))
                    added += 1
        return ImportedCodes(added, len(codes) - added, round)


def _digest(file: Path, codes: Iterable[tuple[Row, Code]]) -> str:
    """Tells the same file from a new save of the same codes, by which a coder goes back to an earlier answer."""
    lines = sorted([c.round, c.coder, c.role, c.slot, repr(c.codes), c.note or "", r.raw("saved")] for r, c in codes)
    is_workbook = file.suffix.lower() in (".xlsx", ".ods")  # which holds the time when it was saved
    return digest_of([lines, hashlib.sha256(read_bytes(file)).hexdigest() if is_workbook else None])


class _Intake:
    def __init__(self, desk: Desk, by_model: bool) -> None:
        self._desk = desk
        self._by_model = by_model
        self._salt = desk.results.facts["salt"]
        self._rounds = {round.id: desk.coding_in(round) for round in desk.lab.store.rounds()}
        self._replied = dict.fromkeys(row.slot for row in desk.results.rows if row.reply.status in FINAL)
        self._guessing = guessing_codebook(desk.coding.wanted, desk.coding.guessed_tags)
        self._ids: dict[str, dict[str, tuple[Coding, Task, Slot]]] = {}
        # One person must not count as two for writing their name in another case.
        self._spellings = {code.coder.casefold(): code.coder for code in desk.lab.store.codes()}

    def columns(self) -> Columns:
        fields = [field for coding in self._rounds.values() for field in coding.codebook.fields]
        aliases = {column_name(alias): field.name for field in fields for alias in field.aliases}
        known = [
            "id",
            "coder",
            "study",
            "kind",
            "note",
            "saved",
            *Slot._fields,
            MODEL_FIELD,
            *(tag.field for tag in self._desk.coding.guessed_tags),
            *(f.name for f in fields),
        ]
        return Columns(known, _SPANISH | aliases, required=["coder"])

    def code_in(self, row: Row) -> Code | None:
        """None for a row that is still blank."""
        if row.given("study") and row.text("study") != token(self._salt, "study"):
            raise BadInput("study: this file comes from another study. Import it there.")
        by_model = self._by_model or (row.optional("kind") or "").lower() in ("model", "modelo")
        name = row.text("coder") if by_model else checked_coder(row.text("coder"))
        coder = self._spellings.setdefault(name.casefold(), name)
        coding, task, slot = self._by_slot(row, coder) if row.given("item") else self._by_id(row, coder)
        codebook = self._guessing if task == "guess" and self._guessing else coding.codebook
        if not any(row.given(field.name) for field in codebook.coded):
            return None
        codes = self._ruling(row, coding, slot) if task == "adjudicate" else codebook.codes_in(row)
        role = "model" if by_model and task == "code" else ROLES[task]
        if by_model and task != "code":
            raise BadInput("only a person may adjudicate or guess. Leave out --model.")
        return Code(coding.round.id, coder, role, slot, codes, row.optional("note"), "")

    def is_news(self, code: Code) -> bool:
        coding = self._rounds[code.round]
        other: Role = "model" if code.role == "person" else "person"
        if code.role in ("person", "model") and code.coder in coding.coders(other):
            raise BadInput(f"coder: {code.coder} is on record as a {other}. Use another name.")
        earlier = coding.latest(code.role, code.slot).get(code.coder)
        if earlier and (earlier.codes, earlier.note) == (code.codes, code.note):
            return False
        if coding.round.locked and code.role in ("person", "model"):
            fix = "To code again, revise the codebook, which starts a new round."
            if earlier:
                changed = [
                    name for name in earlier.codes | code.codes if earlier.codes.get(name) != code.codes.get(name)
                ]
                raise BadInput(
                    f"{', '.join(changed) or 'note'}: the codes are locked, and this row changes them. {fix}"
                )
            if code.coder not in coding.coders(code.role) or len(coding.given(code.role, code.slot)) > 1:
                raise BadInput(f"coder: the codes are locked, so {code.coder} cannot add to them. {fix}")
        return True

    def _by_slot(self, row: Row, coder: str) -> tuple[Coding, Task, Slot]:
        slot, coding = Slot(row.text("subject"), row.text("item"), row.whole("attempt")), self._desk.coding
        if slot not in self._replied:
            for field, given in zip(("subject", "item"), slot, strict=False):
                if given not in (known := {getattr(other, field): None for other in self._replied}):
                    raise BadInput(f"{field}: {clip(str(given))!r} has no reply here. {suggestion(str(given), known)}")
            raise BadInput(
                f"attempt: {slot.subject} has no reply to {slot.item}, attempt {slot.attempt}. Mend the row."
            )
        adjudicates = coder.casefold() == (coding.round.adjudicator or "").casefold()
        return coding, "adjudicate" if adjudicates else "code", slot

    def _by_id(self, row: Row, coder: str) -> tuple[Coding, Task, Slot]:
        if coder not in self._ids:
            self._ids[coder] = {
                blind_id(self._salt, c.round.id, coder, task, slot): (c, task, slot) for c, task, slot in self._all()
            }
        if not row.given("id"):
            raise BadInput("the row names no reply. Give its id, or its subject, item and attempt.")
        if not (found := self._ids[coder].get(row.text("id"))):
            raise BadInput(
                f"id: {clip(row.text('id'))!r} was not given to {coder} by this study. Check the file's origin."
            )
        return found

    def _all(self) -> Iterator[tuple[Coding, Task, Slot]]:
        """Every reply, since one may have been handed out before its subject was excluded."""
        return ((coding, task, slot) for coding in self._rounds.values() for task in TASKS for slot in self._replied)

    def _ruling(self, row: Row, coding: Coding, slot: Slot) -> Codes:
        if not (fields := coding.disputed(slot)):
            raise BadInput("the coders agree on this reply, so there is nothing to adjudicate. Remove the row.")
        if not row.given("note"):
            raise BadInput("note: a ruling needs its reason. Fill it in.")
        return coding.codebook.codes_in(row, fields, coding.agreed(slot))
