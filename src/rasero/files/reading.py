"""One reader for question banks, imported replies and code sheets, however they were saved."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from rasero.core.errors import BadInput, clip, some
from rasero.files.grids import DELIMITERS, Lines, delimited_lines, is_spreadsheet, sheets_in
from rasero.files.jsonl import json_records
from rasero.files.rows import Row, column_name
from rasero.files.text import decoded, read_bytes, source_name
from rasero.files.writing import unspilled

HEADER_WITHIN = 100
"""Lines that may stand above the header."""


@dataclass(frozen=True)
class TableFile:
    rows: list[Row]
    kind: Literal["json", "sheet", "delimited"]
    delimiter: str | None = None


@dataclass(frozen=True)
class Columns:
    """The columns that a reader knows. Others keep the header that the user gave them."""

    known: Sequence[str]
    synonyms: Mapping[str, str] = field(default_factory=dict)
    required: Sequence[str] = ()

    def name_of(self, header: object) -> str:
        return self._names.get(column_name(str(header)).replace("_", "")) or str(header).strip()

    def fit(self, cells: Iterable[Any]) -> tuple[int, int]:
        """How much a line looks like the header: its required columns, then its known ones."""
        names = {self.name_of(cell) for cell in cells if isinstance(cell, str) and len(cell) < 200}
        return len(names.intersection(self.required)), len(names.intersection(self.known))

    def named(self, headers: Iterable[object], place: str) -> list[str]:
        names = [self.name_of(header) for header in headers]
        for name in {name for name in names if name and names.count(name) > 1}:
            raise BadInput(f"{place}: two columns both mean {clip(name)!r}. Rename or remove one.")
        return names

    @cached_property
    def _names(self) -> dict[str, str]:
        spellings = {name: name for name in self.known} | dict(self.synonyms)
        return {column_name(spelling).replace("_", ""): name for spelling, name in spellings.items()}


def read_table(path: Path, columns: Columns) -> TableFile:
    source, data = source_name(path), read_bytes(path)
    if is_spreadsheet(data):
        return TableFile([Row(row.place, unspilled(row.cells)) for row in _sheet_rows(data, source, columns)], "sheet")
    text, suffix = decoded(data, source), path.suffix.lower()
    if re.match(r"\s*+<(?:!doctype )?html\b", text, re.IGNORECASE):
        raise BadInput(f"{source}: this is a web page, not a table. From a coder's page, give the file that it saves.")
    is_json = re.match(r'\s*+(?:\{\s*+["}]|\[\s*+[{\]]|\Z)', text) or suffix in (".json", ".jsonl", ".ndjson")
    if is_json:
        return TableFile(list(_json_rows(json_records(text, source), columns)), "json")
    start = text[:200_000]
    delimiter = max(DELIMITERS, key=lambda d: _header(delimited_lines(start, d, source, strict=False), columns)[0])
    header = _header(delimited_lines(start, delimiter, source, strict=False), columns)[1]
    # What stands above the header need not be well formed.
    blanked = "\n" * (header - 1) + re.split("\r\n?|\n", text, maxsplit=header - 1)[-1] if header > 1 else text
    return TableFile(
        _grid_rows(list(delimited_lines(blanked, delimiter, source)), f"{source}, line", columns),
        "delimited",
        delimiter,
    )


def rows_from(source: str | PathLike[str] | Iterable[Mapping[str, Any]], columns: Columns) -> list[Row]:
    """A file's rows, or rows that a program made."""
    if isinstance(source, str | PathLike):
        return read_table(Path(source), columns).rows
    return list(_json_rows(((f"row {number}", given) for number, given in enumerate(source, start=1)), columns))


def _json_rows(records: Iterable[tuple[str, Mapping[str, Any]]], columns: Columns) -> Iterator[Row]:
    layouts: dict[tuple[str, ...], list[str]] = {}
    for place, record in records:
        if (headers := tuple(record)) not in layouts:
            layouts[headers] = columns.named(headers, place)
        lists = [
            cell
            for cell in record.values()
            if isinstance(cell, list) and cell and all(isinstance(r, dict) for r in cell)
        ]
        if len(lists) == 1 and columns.fit(lists[0][0].keys()) > columns.fit(headers):  # {"questions": [...]}
            yield from _json_rows(((f"{place}, record {n}", r) for n, r in enumerate(lists[0], start=1)), columns)
        else:
            yield Row(place, dict(zip(layouts[headers], record.values(), strict=True)))


def _sheet_rows(data: bytes, source: str, columns: Columns) -> list[Row]:
    sheets = dict(sheets_in(data, source))
    fits = {name: _header(lines, columns)[0] for name, lines in sheets.items()}
    whole = [name for name, (required, known) in fits.items() if required == len(columns.required) and known > 1]
    if len(whole) > 1:
        raise BadInput(f"{source}: the sheets {some(whole)} all hold such a table. Keep one, or join them.")
    name = max(fits, key=fits.__getitem__, default="")
    return _grid_rows(
        sheets.get(name, []), f"{source}, sheet {name}, row" if len(sheets) > 1 else f"{source}, row", columns
    )


def _header(lines: Lines, columns: Columns) -> tuple[tuple[int, int], int]:
    """The best fit among the first lines, and the number of the first line that has it."""
    fits = ((columns.fit(cells), number) for number, cells in islice(lines, HEADER_WITHIN))
    return max(fits, key=lambda pair: pair[0], default=((0, 0), 1))


def _grid_rows(lines: Sequence[tuple[int, list[Any]]], place: str, columns: Columns) -> list[Row]:
    (_, known), first = _header(lines, columns)
    header = next((cells for number, cells in lines if number == first), [])
    names = columns.named(header, f"{place} {first}")
    if (lacking := [name for name in columns.required if name not in names]) or not known:
        found = some(repr(clip(name, 30)) for name in names if name) or "nothing"
        raise BadInput(
            f"{place} {first}: the header has no column {some(lacking or columns.known)}; it has {found}. Add or "
            "rename it."
        )
    rows = []
    for number, cells in lines:
        filled = [(x, cell) for x, cell in enumerate(cells) if not (isinstance(cell, str) and not cell.strip())]
        if number <= first or not filled or cells == header:
            continue
        if stray := [
            cell for x, cell in filled if x >= len(names) or (not names[x] and any(names[:x]) and not any(names[x:]))
        ]:
            raise BadInput(
                f"{place} {number}: {clip(str(stray[0]), 30)!r} is under no column. Quote a cell that holds the "
                "delimiter, as a decimal comma may, or give the column a header."
            )
        rows.append(Row(f"{place} {number}", {name: cell for name, cell in zip(names, cells, strict=False) if name}))
    return rows
