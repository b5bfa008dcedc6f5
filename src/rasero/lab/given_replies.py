"""The reply that a row of a user's table holds. The row may be one that `export` wrote, since filled in."""

import json
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from itertools import count, takewhile
from unicodedata import normalize

from rasero.analysis.confidence import LACK
from rasero.core.errors import BadInput, clip, suggestion
from rasero.core.records import FINAL, STATUSES, UNASKED, Item, Json, Reply, Slot, Status
from rasero.files.jsonl import as_stored
from rasero.files.reading import Columns
from rasero.files.rows import Row
from rasero.lab.opening import Lab
from rasero.lab.rows import USUAL_COLUMNS

CELL_LIMIT = 32_767
"""Excel drops whatever a cell has beyond this many characters."""
MEASURES = ("seconds", "version", "input_tokens", "output_tokens")

_KNOWN = (*Slot._fields, "response", "status", "prompt", *MEASURES)
_SPANISH = {
    "sujeto": "subject",
    "intento": "attempt",
    "respuesta": "response",
    "estado": "status",
    "segundos": "seconds",
}
COLUMNS = Columns(_KNOWN, _SPANISH, required=(*Slot._fields, "response"))

_OF_THE_CALL = (*MEASURES, "reasoning", "finish_reason", "cached_tokens", "reasoning_tokens", "cost", "date", "notes")
_SIGNS_OF_EXPORT = ("verdict", "exploratory", "extracted", "truth", "prompt", "imported")
_LONG = 16_000
"""A text goes on in `response (2)` only after more characters than this."""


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


def is_exported(row: Row) -> bool:
    """Tells whether `export` wrote the row, even if some of its columns have been deleted since."""
    signs = sum(name in row.cells for name in _SIGNS_OF_EXPORT)
    return signs >= 2 and ("verdict" in row.cells or "exploratory" in row.cells)


def is_unfilled(row: Row) -> bool:
    """Tells whether the row only says that a reply is lacking. A user's own row may say more, which is kept."""
    if row.given("response"):
        return False
    if not is_exported(row):
        says_more = any(row.given(name) for name in row.cells if name not in (*Slot._fields, "status", "prompt"))
        return status_in(row) == "missing" and not says_more
    if not row.given("status"):
        return True
    # `ok` may have been typed down the whole column.
    return status_in(row) in UNASKED or (status_in(row) == "ok" and row.cells.get("reason") in UNASKED)


def ends_at_the_cell_limit(row: Row) -> bool:
    """A sheet counts an emoji as two, and may have counted a line end as two."""
    text = row.raw(_pieces(row, "response")[-1])
    if not CELL_LIMIT // 2 <= len(text) <= CELL_LIMIT:
        return False
    lengths = (len(text), len(text.encode("utf-16-le", "surrogatepass")) // 2)
    return any(CELL_LIMIT in (length, length + text.count("\n")) for length in lengths)


def same_text(given: str, stored: str) -> bool:
    """Saving a file may change line ends and outer spaces, and a sheet cuts a long text."""
    if given == stored:
        return True
    mine, theirs = ("\n".join(text.strip().splitlines()) for text in (given, stored))
    length = len(given.encode("utf-16-le", "surrogatepass")) // 2
    is_full = length <= CELL_LIMIT <= length + given.count("\n") + 1  # 1 for the apostrophe that guards a formula
    return mine == theirs or (is_full and theirs.startswith(mine[:-1]))


def has_another_prompt(row: Row, item: Item) -> bool:
    """Tells whether the row's `prompt` is a text other than the sealed one."""
    if not row.given("prompt") or isinstance(row.cells["prompt"], list | dict):
        return False
    return not same_text(normalize("NFC", _whole_text(row, "prompt")), normalize("NFC", item.prompt))


def reply_in(row: Row) -> Reply:
    """Gives the reply as the row states it, before any of its other columns are kept as notes."""
    response_in(row)
    reply = Reply(
        status_in(row),
        _whole_text(row, "response"),
        version=row.optional("version"),
        seconds=_amount(row, "seconds"),
        input_tokens=_count(row, "input_tokens"),
        output_tokens=_count(row, "output_tokens"),
        imported=True,
    )
    if not is_exported(row):
        return reply
    return replace(
        reply,
        reasoning=_whole_text(row, "reasoning") or None,
        finish_reason=row.optional("finish_reason"),
        cached_tokens=_count(row, "cached_tokens"),
        reasoning_tokens=_count(row, "reasoning_tokens"),
        cost=_amount(row, "cost"),
        date=_date_in(row),
        notes=_exported_notes(row),
    )


def pasted_reply_in(row: Row) -> Reply:
    """Gives the reply in a row that a pasting page saved. The product's name is kept as part of the version."""
    version = " ".join(row.text(name) for name in ("product", "version") if row.given(name))
    notes = {"preamble": row.text("preamble")} if row.given("preamble") else None
    response = response_in(row)
    return Reply(status_in(row), response, version=version or None, date=_date_in(row), imported=True, notes=notes)


def filled_in(row: Row, reply: Reply, earlier: Sequence[Reply]) -> Reply:
    """Gives the reply that was meant, where a response was typed into the row of a missing or failed call."""
    failed = [other for other in earlier if other.status not in FINAL]
    if reply.status not in FINAL:
        if not (row.given("response") and _was_typed_in(row, reply, failed)):
            return reply
        reply = replace(reply, status="ok")
    elif not is_exported(row):
        return reply
    # What the failed call measured says nothing of this reply.
    stale: Json = {
        name: None for name in _OF_THE_CALL for other in failed if _is_copy(getattr(reply, name), getattr(other, name))
    }
    return replace(reply, **stale)


def _was_typed_in(row: Row, reply: Reply, failed: Sequence[Reply]) -> bool:
    """A log may give a failed call's message or partial text as its response, and that is no reply."""
    if reply.status == "missing":
        return True
    alike = [other for other in failed if other.status == reply.status]
    if any(same_text(reply.response, other.response) for other in alike):
        return False
    if not is_exported(row):
        return any(not other.imported for other in alike)
    return bool(alike) or (reply.status == "error" and row.raw("imported").lower() != "true")


def _is_copy(given: object, stored: object) -> bool:
    if isinstance(given, float) and isinstance(stored, float):
        return abs(given - stored) <= 1e-6 * max(stored, 1)
    return given == stored


class NoteKeeper:
    """Keeps a row's other columns as its reply's notes, but for those that `export` works out from the study."""

    def __init__(self, lab: Lab, items: Collection[Item]) -> None:
        self._lab = lab
        self._items = items

    def noted(self, reply: Reply, row: Row, item: Item) -> Reply:
        pieces = {piece for name in ("response", "prompt") for piece in _pieces(row, name)}
        names = [name for name in row.cells if name not in _KNOWN and name not in pieces and row.given(name)]
        if isinstance(row.cells.get("prompt"), list | dict) or has_another_prompt(row, item):
            names.append("prompt")
        if is_exported(row):
            names = [name for name in names if name.partition(" (")[0] not in self._exported_columns]
            if names:  # a verdict's details are named by its protocol
                as_exported = replace(reply, status=status_in(row))
                details = {*self._details(item, reply), *self._details(item, as_exported)}
                names = [name for name in names if name not in details]
        notes = (reply.notes or {}) | {name: row.cells[name] for name in names}
        return replace(reply, notes=notes or None)

    def _details(self, item: Item, reply: Reply) -> Json:
        return self._lab.protocol.judge(item, reply).details

    @cached_property
    def _exported_columns(self) -> set[str]:
        def of_items() -> Iterator[str]:
            for item in self._items:
                yield from self._lab.protocol.exported_key(item)
                for tag in item.tags:
                    yield from (tag, f"item_{tag}")

        codes = (name for code in self._lab.store.codes() for name in code.codes)
        return {*USUAL_COLUMNS, LACK, *of_items(), *codes}


def _pieces(row: Row, column: str) -> list[str]:
    """Gives the columns that a text is spread over: `response`, `response (2)`…"""
    if f"{column} (2)" not in row.cells or len(str(row.cells.get(column))) < _LONG:
        return [column]
    return [column, *takewhile(row.given, (f"{column} ({number})" for number in count(2)))]


def _whole_text(row: Row, column: str) -> str:
    return "".join(map(row.raw, _pieces(row, column)))


def _amount(row: Row, column: str) -> float | None:
    return row.amount(column) if _is_measured(row, column) else None


def _count(row: Row, column: str) -> int | None:
    return row.whole(column) if _is_measured(row, column) else None


def _is_measured(row: Row, column: str) -> bool:
    """R and numpy write a missing number as NA or nan."""
    return row.given(column) and row.text(column).lower() not in ("na", "n/a", "nan", "null", "none", "<na>")


def _date_in(row: Row) -> str | None:
    if not _is_given(row, "date"):
        return None
    text = str(row.cells["date"]).strip()
    try:
        return datetime.fromisoformat(text).isoformat(timespec="milliseconds")
    except ValueError:
        raise BadInput(f"date must be written as in 2026-01-31T09:30, not {clip(text)!r}.") from None


def _exported_notes(row: Row) -> Json | None:
    if not _is_given(row, "notes"):
        return None
    notes = row.cells["notes"]
    if isinstance(notes, str):
        with suppress(ValueError, RecursionError):
            notes = json.loads(_whole_text(row, "notes"))
    return as_stored(notes if isinstance(notes, dict) else {"notes": row.cells["notes"]})


def _is_given(row: Row, column: str) -> bool:
    return row.given(column) and row.cells[column] != "NA"
