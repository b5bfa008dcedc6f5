"""Check that each row has the fields and types of the data dictionary, its place in the order, and no twin."""

from collections.abc import Iterator
from datetime import datetime
from hashlib import blake2b
from typing import get_args

from rasero.bundle.records import WIRE_COLUMNS, dictionary
from rasero.core.errors import clip
from rasero.core.records import STATUSES, Json, Role
from rasero.core.turns import CALLED, CallOutcome, Replay

_TYPES: dict[str, tuple[type, ...]] = {"integer": (int,), "number": (int, float), "string": (str,), "object": (dict,)}
_CHOICES = {
    "status": (*STATUSES, CALLED),
    "outcome": get_args(CallOutcome),
    "replay": get_args(Replay),
    "imported": (0, 1),
    "legacy": (0, 1),
    "role": get_args(Role),
    "attempt": range(1001),
}


def field_differences(file: str, row: Json) -> Iterator[str]:
    fields = dictionary()[file]["fields"]
    yield from (f"{name} is missing" for name in fields if name not in row)
    for name, value in row.items():
        if name not in fields:
            yield f"{clip(name)} is not a field of this file"
        elif value is not None:
            is_typed = is_of(fields[name][0], value, needs_zone=not row.get("imported"))
            if not (is_typed and value in _CHOICES.get(name, [value])):
                yield f"{name} cannot be {clip(repr(value), 40)}"


def is_of(kind: str, value: object, *, needs_zone: bool = True) -> bool:
    """Tells whether a value is of one of the dictionary's types. A date that a user gave may have no time zone."""
    if kind != "datetime":
        return type(value) in _TYPES[kind]
    try:
        return isinstance(value, str) and (datetime.fromisoformat(value).tzinfo is not None or not needs_zone)
    except ValueError:
        return False


class Order:
    """The rows of one file so far. They are only ever appended, so a gap in their numbers is a removed row."""

    def __init__(self, file: str) -> None:
        self._counter = "position" if "position" in dictionary()[file]["fields"] else "id"
        self._may_skip = file == "errata.jsonl"  # those of a replaced seal are kept with that seal
        self._last = 0
        self._lines: dict[bytes, int] = {}

    def differences(self, row: Json, line: int) -> Iterator[str]:
        number, expected = row[self._counter] or 0, self._last + 1
        if number < expected or (number > expected and not self._may_skip):
            yield f"{self._counter} is {number}, where {expected} comes next"
        self._last = number
        if row.get("imported"):  # with no date, a reply that was restored is the twin of the retracted one
            return
        content = [row[name] for name in sorted(row) if name not in (self._counter, *WIRE_COLUMNS)]
        first = self._lines.setdefault(blake2b(ascii(content).encode(), digest_size=16).digest(), line)
        if first != line:
            yield f"it repeats line {first}"
