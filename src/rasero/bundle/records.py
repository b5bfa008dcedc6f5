"""The store as JSON Lines, and back."""

import json
from collections.abc import Mapping
from pathlib import Path

from rasero.core.errors import BadInput, RaseroError
from rasero.core.records import Json
from rasero.files.writing import write_table
from rasero.study.store import Store

FILES = {
    "items": "items.jsonl",
    "errata": "errata.jsonl",
    "subjects": "subjects.jsonl",
    "sittings": "sittings.jsonl",
    "tries": "replies.jsonl",
    "rounds": "codebooks.jsonl",
    "codes": "codes.jsonl",
}
_JSON_COLUMNS = {"key", "tags", "settings", "facts", "notes", "codebook", "codes"}


def dumped(store: Store) -> dict[str, list[Json]]:
    def opened(row: Json) -> Json:
        return {name: json.loads(cell) if name in _JSON_COLUMNS and cell else cell for name, cell in row.items()}

    return {table: [opened(row) for row in store.rows(table)] for table in FILES}


def write_records(tables: Mapping[str, list[Json]], folder: Path) -> None:
    for table, name in FILES.items():
        write_table(tables[table], folder / name)


def restored(folder: Path, facts: Json) -> Store:
    """A temporary store. The bundle is only read."""
    store = Store.temporary(folder)
    store.set_facts(facts)
    for table, name in FILES.items():
        columns = store.columns(table)
        for number, row in enumerate(read_lines(folder / name), start=1):
            cells = {
                c: json.dumps(row[c]) if c in _JSON_COLUMNS and row[c] is not None else row[c]
                for c in columns
                if c in row
            }
            try:
                store.append(table, cells)
            except (RaseroError, OverflowError):
                raise BadInput(f"{name}, line {number}: not a valid record, or a second one for its place.") from None
    return store


def read_lines(path: Path) -> list[Json]:
    rows = []
    for number, line in enumerate(path.read_bytes().splitlines(), start=1):
        try:
            rows.append(dict(json.loads(line)))
        except (ValueError, TypeError, RecursionError):
            raise BadInput(f"{path.name}, line {number}: not a JSON object.") from None
    return rows
