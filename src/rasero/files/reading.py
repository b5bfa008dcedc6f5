"""One reader for question banks, imported replies and code sheets, however they were saved."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from os import SEEK_END, PathLike
from pathlib import Path
from typing import IO, Any, Literal, NamedTuple

from rasero.core.errors import BadInput, clip, some
from rasero.files.frames import Rows, records_in
from rasero.files.grids import (
    DELIMITERS,
    Lines,
    all_lines,
    first_lines,
    is_spreadsheet,
    sheets_in,
    steadiest_delimiter,
)
from rasero.files.jsonl import json_records
from rasero.files.lines import TextLines, rereadable
from rasero.files.parquet import is_parquet, parquet_records
from rasero.files.rows import Row, column_name
from rasero.files.text import MAX_BYTES, source_name, too_big
from rasero.files.writing import unspilled

HEADER_WITHIN = 100
"""Lines that may stand above the header."""
_LONG_TOP = 1_000_000


Kind = Literal["json", "sheet", "delimited"]
"""Parquet counts as `json`, and so do a program's rows: their cells have the same types."""


@dataclass(frozen=True)
class TableFile:
    rows: list[Row]
    kind: Kind
    delimiter: str | None = None


class TableStream(NamedTuple):
    rows: Iterator[Row]
    kind: Kind
    delimiter: str | None = None


@dataclass(frozen=True)
class Columns:
    """The columns that a reader knows. Others keep the header that the user gave them."""

    known: Sequence[str]
    synonyms: Mapping[str, str] = field(default_factory=dict)
    required: Sequence[str] = ()
    numbered: bool = False
    """The file has no header, so its columns are headed "1", "2"… `synonyms` may give them names."""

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
    """Reads a whole file into memory."""
    with rereadable(path) as file:
        _check_size(file, path)
        table = _table_in(file, path, columns)
        return TableFile(list(table.rows), table.kind, table.delimiter)


def rows_from(source: str | PathLike[str] | Rows, columns: Columns) -> list[Row]:
    """Gives the rows of a file, a list of dicts, or a pandas or Polars frame."""
    if isinstance(source, str | PathLike):
        return read_table(Path(source), columns).rows
    return list(_given_rows(source, columns))


@contextmanager
def streamed(source: str | PathLike[str] | Rows, columns: Columns) -> Iterator[TableStream]:
    """Gives the same rows one at a time. JSON Lines and delimited text may then be of any size."""
    if isinstance(source, str | PathLike):
        with rereadable(Path(source)) as file:
            yield _table_in(file, Path(source), columns)
    else:
        yield TableStream(_given_rows(source, columns), "json")


def _given_rows(rows: Rows, columns: Columns) -> Iterator[Row]:
    return _json_rows(((f"row {number}", record) for number, record in enumerate(records_in(rows), start=1)), columns)


def _check_size(file: IO[bytes], path: Path) -> None:
    if file.seek(0, SEEK_END) > MAX_BYTES:
        raise too_big(path)
    file.seek(0)


def _table_in(file: IO[bytes], path: Path, columns: Columns) -> TableStream:
    source, signature = source_name(path), file.read(100)
    if is_spreadsheet(signature):
        _check_size(file, path)
        rows = _sheet_rows(file.read(), source, columns)
        return TableStream((Row(row.place, unspilled(row.cells), row.headers) for row in rows), "sheet")
    if is_parquet(signature):
        _check_size(file, path)
        return TableStream(_json_rows(parquet_records(file.read(), source), columns), "json")
    if signature.startswith(b"version https://git-lfs"):
        raise BadInput(f"{source}: this is a Git LFS pointer, not the data. Run git lfs pull, or download the file.")
    text, suffix = TextLines(file, source), path.suffix.lower()
    if re.match(r"\s*+<(?:!doctype )?html\b", text.start, re.IGNORECASE):
        raise BadInput(f"{source}: this is a web page, not a table. If it saves a file, give that file instead.")
    is_json = re.match(r'\s*+(?:\{\s*+["}]|\[\s*+[{\]]|\Z)', text.start) or suffix in (".json", ".jsonl", ".ndjson")
    if is_json:
        if text.start.lstrip().startswith("["):  # a list is one value, and is held whole
            _check_size(file, path)
        return TableStream(_json_rows(json_records(text, source), columns), "json")
    return _delimited_table(text, suffix, source, columns)


def _delimited_table(text: TextLines, suffix: str, source: str, columns: Columns) -> TableStream:
    place = f"{source}, line"
    if columns.numbered:
        delimiter = "\t" if suffix == ".tsv" and "\t" in text.start else steadiest_delimiter(text.start, source)
        rows = _numbered_rows(all_lines(text, delimiter, source), place, columns)
        return TableStream(iter(rows), "delimited", delimiter)
    headers = {delimiter: _header(first_lines(text.start, delimiter, source), columns) for delimiter in DELIMITERS}
    delimiter = max(headers, key=lambda delimiter: headers[delimiter][0])
    lines = all_lines(text, delimiter, source, above=headers[delimiter][1] - 1)
    return TableStream(_grid_rows(lines, place, columns), "delimited", delimiter)


def _json_rows(records: Iterable[tuple[str, Mapping[str, Any]]], columns: Columns) -> Iterator[Row]:
    layouts: dict[tuple[str, ...], tuple[list[str], dict[str, str]]] = {}
    for place, record in records:
        if (headers := tuple(record)) not in layouts:
            names = columns.named(headers, place)
            layouts[headers] = names, dict(zip(names, headers, strict=True))
        lists = [
            cell
            for cell in record.values()
            if isinstance(cell, list) and cell and all(isinstance(r, dict) for r in cell)
        ]
        if len(lists) == 1 and columns.fit(lists[0][0].keys()) > columns.fit(headers):  # {"questions": [...]}
            yield from _json_rows(((f"{place}, record {n}", r) for n, r in enumerate(lists[0], start=1)), columns)
        else:
            names, written = layouts[headers]
            yield Row(place, dict(zip(names, record.values(), strict=True)), written)


def _sheet_rows(data: bytes, source: str, columns: Columns) -> Iterable[Row]:
    sheets = dict(sheets_in(data, source))
    if columns.numbered:
        filled = [name for name, lines in sheets.items() if any(_filled(cells) for _, cells in lines)]
        if len(filled) > 1:
            raise BadInput(f"{source}: the sheets {some(filled)} all hold cells. Keep one, or join them.")
        return _numbered_rows(sheets[filled[0]] if filled else [], f"{source}, row", columns)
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


def _top(lines: Lines, columns: Columns) -> list[tuple[int, list[Any]]]:
    """Takes the lines to look for the header in. It takes fewer if they are long and a whole header has passed."""
    top, length = [], 0
    for number, cells in islice(lines, HEADER_WITHIN):
        top.append((number, cells))
        length += sum(len(cell) for cell in cells if isinstance(cell, str))
        if length > _LONG_TOP and _header(top, columns)[0] >= (len(columns.required), 2):
            break
    return top


def _filled(cells: list[Any]) -> list[tuple[int, Any]]:
    return [(x, cell) for x, cell in enumerate(cells) if not (isinstance(cell, str) and not cell.strip())]


def _numbered_rows(lines: Lines, place: str, columns: Columns) -> list[Row]:
    lines = [(number, cells) for number, cells in lines if _filled(cells)]
    widths = Counter(len(cells) for _, cells in lines)
    usual = max(widths, key=lambda width: (widths[width], -width), default=0)
    named = [int(header) for header in (*columns.known, *columns.synonyms) if header.isdecimal()]
    width = max([usual, *(number for number in named if number <= max(widths, default=0))])
    headers = [str(number) for number in range(1, width + 1)]
    names = columns.named(headers, place.rpartition(",")[0])
    written, rows = dict(zip(names, headers, strict=True)), []
    for number, cells in lines:
        if _filled(cells[width:]):
            raise BadInput(
                f"{place} {number}: it has {len(cells)} cells, and other lines have {usual}. Quote a cell that holds "
                "the delimiter, as a decimal comma may."
            )
        rows.append(Row(f"{place} {number}", dict(zip(names, cells, strict=False)), written))
    return rows


def _grid_rows(lines: Lines, place: str, columns: Columns) -> Iterator[Row]:
    rest = iter(lines)
    top = _top(rest, columns)
    (_, known), first = _header(top, columns)
    header = next((cells for number, cells in top if number == first), [])
    names = columns.named(header, f"{place} {first}")
    if (lacking := [name for name in columns.required if name not in names]) or not known:
        found = some(repr(clip(name, 30)) for name in names if name) or "nothing"
        raise BadInput(
            f"{place} {first}: the header has no column {some(lacking or columns.known)}; it has {found}. Add or "
            "rename it."
        )
    written = {name: str(cell).strip() for name, cell in zip(names, header, strict=True) if name}
    for number, cells in chain(top, rest):
        filled = _filled(cells)
        if number <= first or not filled or cells == header:
            continue
        if stray := [
            cell for x, cell in filled if x >= len(names) or (not names[x] and any(names[:x]) and not any(names[x:]))
        ]:
            raise BadInput(
                f"{place} {number}: {clip(str(stray[0]), 30)!r} is under no column. Quote a cell that holds the "
                "delimiter, as a decimal comma may, or give the column a header."
            )
        named = {name: cell for name, cell in zip(names, cells, strict=False) if name}
        yield Row(f"{place} {number}", named, written)
