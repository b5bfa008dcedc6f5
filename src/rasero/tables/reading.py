"""One reader for question banks, imported replies and code sheets."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from rasero.errors import BadInput
from rasero.tables.jsonl import json_records
from rasero.tables.rows import Row, column_name
from rasero.tables.text import decoded, read_bytes, source_name


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    semicolons: bool = False
    """Semicolons between cells are the sign of a file with decimal commas."""


@dataclass(frozen=True)
class Columns:
    """The columns that a reader knows. Others keep the header that the user gave them."""

    known: Iterable[str]
    synonyms: Mapping[str, str] = field(default_factory=dict)
    required: Iterable[str] = ()

    def names(self) -> dict[str, str]:
        return {column_name(name): name for name in self.known} | dict(self.synonyms)


def read_table(path: Path, columns: Columns) -> Table:
    source, names = source_name(path), columns.names()
    text = decoded(read_bytes(path), source)
    return Table([_row(place, record.items(), names) for place, record in json_records(text, source)])


def rows_from(source: str | PathLike[str] | Iterable[Mapping[str, Any]], columns: Columns) -> list[Row]:
    """A file's rows, or rows that a program made."""
    if isinstance(source, str | PathLike):
        return read_table(Path(source), columns).rows
    names = columns.names()
    return [_row(f"row {number}", given.items(), names) for number, given in enumerate(source, start=1)]


def _row(place: str, cells: Iterable[tuple[str, Any]], names: Mapping[str, str]) -> Row:
    named: dict[str, Any] = {}
    for header, cell in cells:
        name = names.get(column_name(header), header)
        if name in named:
            raise BadInput(f"{place}: two columns both mean {name!r}. Rename or remove one.")
        named[name] = cell
    return Row(place, named)
