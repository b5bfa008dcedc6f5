"""The store as JSON Lines, and back, one row at a time."""

import json
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from rasero.core.errors import BadInput, RaseroError, clip
from rasero.core.progress import tracked
from rasero.core.records import Json
from rasero.files.settings import read_toml
from rasero.files.writing import write_table
from rasero.study.store import Store

FILES = {
    "items": "items.jsonl",
    "errata": "errata.jsonl",
    "subjects": "subjects.jsonl",
    "sittings": "sittings.jsonl",
    "tool_results": "tool-results.jsonl",
    "retractions": "retractions.jsonl",
    "tries": "replies.jsonl",
    "rounds": "codebooks.jsonl",
    "codes": "codes.jsonl",
}
ONLY_WITH_ROWS = (FILES["tool_results"], FILES["retractions"])
"""Files that a bundle lacks if they would be empty."""
_JSON_COLUMNS = {"key", "tags", "settings", "facts", "notes", "codebook", "codes"}
WIRE_COLUMNS = ("request", "raw")
"""By far the largest, and no figure rests on them."""


@cache
def dictionary() -> Json:
    """Gives, for each file, what it holds, and the type and meaning of each field."""
    return read_toml(Path(__file__).with_name("dictionary.toml"))


def stored_rows(store: Store, table: str) -> Iterator[Json]:
    """Gives a table's rows as a bundle has them."""
    fields = dictionary()[FILES[table]]["fields"]
    for row in store.rows(table):
        yield {name: json.loads(row[name]) if name in _JSON_COLUMNS and row[name] else row[name] for name in fields}


def write_records(table: str, rows: Iterable[Json], folder: Path, copy: Store) -> None:
    """Writes a table's file, and puts the same rows in `copy`, from which the results are then derived."""

    def copied() -> Iterator[Json]:
        for row in tracked(rows, f"Writing {FILES[table]}"):
            restore(copy, table, row)
            yield row

    with copy.transaction():
        write_table(copied(), folder / FILES[table])
    if FILES[table] in ONLY_WITH_ROWS and not any(copy.rows(table)):
        (folder / FILES[table]).unlink()


def restore(store: Store, table: str, row: Json) -> None:
    """Puts a bundle's row in a store, less its request and raw response."""
    cells = {
        name: json.dumps(cell) if name in _JSON_COLUMNS and cell is not None else cell
        for name, cell in row.items()
        if name not in WIRE_COLUMNS
    }
    try:
        store.append(table, cells)
    except (RaseroError, OverflowError):
        raise BadInput("not a valid record, or a second one for its place") from None


def read_lines(path: Path) -> Iterator[Json]:
    with path.open("rb") as file:
        for number, line in enumerate(file, start=1):
            yield parsed(line, f"{path.name}, line {number}")


def parsed(text: bytes | str, place: str) -> Json:
    """Reads a JSON object. A field given twice is refused, since readers differ on which of the two counts."""

    def once_each(pairs: list[tuple[str, Any]]) -> Json:
        fields: Json = {}
        for name, value in pairs:
            if name in fields:
                raise BadInput(f"{place}: the field {clip(name)!r} appears twice.")
            fields[name] = value
        return fields

    try:
        value = json.loads(text, object_pairs_hook=once_each)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise BadInput(f"{place}: not a JSON object.")
    return value
