"""Delimited text and spreadsheets, as numbered lines of cells."""

import csv
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import islice
from typing import Any
from xml.etree.ElementTree import ParseError

from rasero.core.errors import BadInput, clip
from rasero.files.marked_cells import Marked, column_number, marked_cells
from rasero.files.rows import Rounded
from rasero.files.text import MAX_BYTES
from rasero.files.writing import unguarded

MAX_CELLS = 20_000_000
DELIMITERS = ",;\t|"

Lines = Iterable[tuple[int, list[Any]]]

_DAMAGE = (zipfile.BadZipFile, zlib.error, ParseError, OSError, RuntimeError, LookupError, ValueError, ArithmeticError)
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,9})"[^<>]*+(?<!/)>')


def is_spreadsheet(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def delimited_lines(text: str, delimiter: str, source: str, strict: bool = True) -> Lines:
    """Every kind of line end becomes \\n, inside cells too."""
    csv.field_size_limit(max(MAX_BYTES, csv.field_size_limit()))
    reader = csv.reader(
        io.StringIO(text, newline=None), delimiter=delimiter, strict=strict, skipinitialspace=delimiter != "\t"
    )
    line = 1
    try:
        for cells in reader:
            yield line, [unguarded(cell) for cell in cells]
            line = reader.line_num + 1
    except csv.Error:
        raise BadInput(
            f'{source}, line {line}: a quoted cell does not close where it should. Write a " inside quotes as "".'
        ) from None


def all_lines(text: str, delimiter: str, source: str) -> list[tuple[int, list[Any]]]:
    """Reads a whole file. Many a TSV quotes nothing, so its quotes are text if only that gives a row a line."""
    if delimiter != "\t" or '"' not in text:
        return list(delimited_lines(text, delimiter, source))
    numbered = enumerate(re.split("\r\n?|\n", text), start=1)
    unquoted = [(number, [unguarded(cell) for cell in line.split("\t")]) for number, line in numbered if line]
    is_even = len({len(cells) for _, cells in unquoted}) == 1
    try:
        quoted = list(delimited_lines(text, delimiter, source))
    except BadInput:
        if is_even:
            return unquoted
        raise
    return unquoted if is_even and sum(bool(cells) for _, cells in quoted) < len(unquoted) else quoted


def steadiest_delimiter(text: str, source: str) -> str:
    """Gives the delimiter that cuts most lines into the same number of cells, for a file with no header to go by."""

    def steadiness(delimiter: str) -> float:
        lines = islice(delimited_lines(text, delimiter, source, strict=False), 100)
        widths = Counter(len(cells) for _, cells in lines if cells)
        return max((count / widths.total() for width, count in widths.items() if width > 1), default=0)

    return max("\t;,|", key=steadiness)  # in a tie, commas are likelier than tabs or semicolons to be text


def sheets_in(data: bytes, source: str) -> Iterator[tuple[str, list[tuple[int, list[Any]]]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        marked: dict[str, Marked] = {}
        if data.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                _check_size(archive, source)
                marked = marked_cells(archive)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in book.sheet_names:
            rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            grid = [[_cell(cell) for cell in row] for row in rows]
            _mark(grid, marked.get(name, {}))
            yield name, list(enumerate(grid, start=1))
    except (CalamineError, *_DAMAGE) as error:
        raise BadInput(
            f"{source}: cannot open it as a spreadsheet ({clip(str(error))}). Save it again as xlsx or ods, with no "
            "password."
        ) from None


def _mark(grid: list[list[Any]], marked: Marked) -> None:
    for (y, x), mark in marked.items():
        grid.extend([] for _ in range(y + 1 - len(grid)))
        grid[y].extend([""] * (x + 1 - len(grid[y])))
        grid[y][x] = mark


def _cell(cell: Any) -> Any:
    if isinstance(cell, bool) or not isinstance(cell, int | float):
        return cell.replace("\r\n", "\n").replace("\r", "\n") if isinstance(cell, str) else cell
    if not abs(cell) < 10**15:
        return Rounded(cell)
    # A sheet shows 15 digits: 0.1 + 0.2 is 0.3 to the person who typed it.
    return int(cell) if cell == int(cell) else Decimal(f"{cell:.15g}")


def _check_size(archive: zipfile.ZipFile, source: str) -> None:
    """A few kilobytes can unpack to gigabytes, or name one far cell that makes the reader allocate them."""
    if sum(part.file_size for part in archive.infolist()) > MAX_BYTES:
        raise BadInput(f"{source}: it unpacks to more than the limit of {MAX_BYTES // 10**6} MB. Split it.")
    for name in archive.namelist():
        cells = _FILLED_CELL.findall(archive.read(name)) if "worksheets/" in name else []
        rows = max((int(row) for _, row in cells), default=0)
        columns = max((column_number(letters.decode()) for letters in {letters for letters, _ in cells}), default=0)
        if rows * columns > MAX_CELLS:
            raise BadInput(f"{source}: a sheet spans more than the limit of {MAX_CELLS} cells. Clear the far ones.")
