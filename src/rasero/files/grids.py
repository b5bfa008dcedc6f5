"""Delimited text and spreadsheets, as numbered lines of cells."""

import csv
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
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


def delimited_lines(text: Iterable[str], delimiter: str, source: str, strict: bool = True) -> Lines:
    csv.field_size_limit(max(MAX_BYTES, csv.field_size_limit()))
    reader = csv.reader(text, delimiter=delimiter, strict=strict, skipinitialspace=delimiter != "\t")
    line = 1
    try:
        for cells in reader:
            yield line, [unguarded(cell) for cell in cells]
            line = reader.line_num + 1
    except csv.Error:
        raise BadInput(
            f'{source}, line {line}: a quoted cell does not close where it should. Write a " inside quotes as "".'
        ) from None


def first_lines(start: str, delimiter: str, source: str) -> Lines:
    """Reads the start of a file, which may end anywhere."""
    return delimited_lines(io.StringIO(start), delimiter, source, strict=False)


def all_lines(text: Iterable[str], delimiter: str, source: str, above: int = 0) -> Lines:
    """Reads a whole file, in several passes if it is a TSV. The first lines, `above`, need not be well formed."""

    def below() -> Iterator[str]:
        return (line if number > above else "\n" for number, line in enumerate(text, start=1))

    if delimiter == "\t" and _quotes_are_text(below, source):
        numbered = ((number, line.removesuffix("\n")) for number, line in enumerate(below(), start=1))
        return ((number, [unguarded(cell) for cell in line.split("\t")]) for number, line in numbered if line)
    return delimited_lines(below(), delimiter, source)


def _quotes_are_text(text: Callable[[], Iterator[str]], source: str) -> bool:
    """Many a TSV quotes nothing, so its quotes are text if only that gives a row a line."""
    shapes = Counter((line.count("\t"), '"' in line) for line in text() if line != "\n")
    if len({tabs for tabs, _ in shapes}) != 1 or not any(has_quotes for _, has_quotes in shapes):
        return False
    try:
        return sum(bool(cells) for _, cells in delimited_lines(text(), "\t", source)) < shapes.total()
    except BadInput:
        return True


def steadiest_delimiter(text: str, source: str) -> str:
    """Gives the delimiter that cuts most lines into the same number of cells, for a file with no header to go by."""

    def steadiness(delimiter: str) -> float:
        lines = islice(first_lines(text, delimiter, source), 100)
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
