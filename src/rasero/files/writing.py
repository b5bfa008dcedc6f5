"""Write rows as JSON Lines, CSV or xlsx. Text stays text, and long integers keep every digit."""

import json
import re
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import count, takewhile
from pathlib import Path
from typing import Any, Literal, get_args

from rasero.core.errors import BadInput
from rasero.core.records import Json
from rasero.files.atomic import write_bytes
from rasero.files.jsonl import json_text

Format = Literal["jsonl", "csv", "xlsx"]
Records = Iterable[Mapping[str, Any]]
Furnish = Callable[[Any], None]

_CELL_LIMIT = 32_767
_PIECE = _CELL_LIMIT // 2  # a sheet counts an emoji as two
_SHEET_ROWS, _SHEET_COLUMNS = 1_048_575, 16_384
_UNTOUCHED = b"Written by Rasero with the columns "
_FORMULA = re.compile(r"'*(?:\s*[=@]|[\t\r]|\s*[-+](?![\d.,]+(?:[eE][-+]?\d+)?\Z))")
"""What a spreadsheet would run. A plain negative number is safe."""


def write_table(rows: Records, path: Path, format: Format | None = None, furnish: Furnish | None = None) -> None:
    """Writes one row at a time. A path of `-` is standard output. `furnish` makes a workbook fit for working in.

    CSV and xlsx go through the rows twice, first to learn the columns. An iterator waits in a temporary file for that.
    """
    chosen = format or ("jsonl" if str(path) == "-" else path.suffix.lower().lstrip("."))
    if chosen not in get_args(Format):
        raise BadInput(f"{path}: cannot tell the format. End the name in .jsonl, .csv or .xlsx, or give --format.")
    parts: Iterable[bytes]
    if chosen == "jsonl":
        parts = (f"{json_text(row)}\n".encode() for row in rows)
    else:
        parts = _csv(rows) if chosen == "csv" else _xlsx(rows, furnish)
    if str(path) != "-":
        write_bytes(path, parts)
    elif chosen == "xlsx" and sys.stdout.isatty():
        raise BadInput("an xlsx file cannot go to a terminal. Give --out FILE.")
    else:
        sys.stdout.flush()
        sys.stdout.buffer.writelines(parts)
        sys.stdout.buffer.flush()


def untouched_header(path: Path) -> list[str] | None:
    """Gives, without reading its rows, the header of a workbook that `write_table` made and nobody has saved since."""
    from zipfile import BadZipFile, ZipFile

    with suppress(BadZipFile, ValueError), ZipFile(path) as archive:
        if archive.comment.startswith(_UNTOUCHED):
            return list(json.loads(archive.comment.removeprefix(_UNTOUCHED)))
    return None


def guarded(cell: str) -> str:
    """Puts an apostrophe before a CSV cell that a spreadsheet would run as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    """Undoes the apostrophe that keeps a CSV cell from being a formula."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def unspilled(cells: Json) -> Json:
    """Joins again the texts that were too long for one cell of a sheet."""
    for name in [name for name in cells if f"{name} (2)" in cells and len(str(cells[name])) == _PIECE]:
        for piece in takewhile(cells.__contains__, (f"{name} ({number})" for number in count(2))):
            cells[name] += str(cells.pop(piece))
    return cells


@contextmanager
def _twice(rows: Records) -> Iterator[tuple[Records, Records]]:
    """Gives the rows twice. The first pass must end before the second begins."""
    if not isinstance(rows, Iterator):
        yield rows, rows
        return
    import pickle

    with tempfile.TemporaryFile() as file:

        def saved() -> Records:
            for row in rows:
                pickle.dump(row, file)
                yield row

        def restored() -> Records:
            end = file.tell()
            file.seek(0)
            while file.tell() < end:
                yield pickle.load(file)

        yield saved(), restored()


def _flat(cell: object) -> object:
    return json_text(cell) if isinstance(cell, list | dict) else cell


def _csv(rows: Records) -> Iterator[bytes]:
    with _twice(rows) as (first, second):
        columns = list(dict.fromkeys(name for row in first for name in row))
        yield _csv_line(columns)
        for row in second:
            yield _csv_line(map(row.get, columns))


def _csv_line(cells: Iterable[object]) -> bytes:
    """Gives the line that the `csv` module would, which is several times slower on long texts."""
    written = [b"" if cell is None else _csv_cell(_flat(cell)) for cell in cells]
    return b'""\r\n' if written == [b""] else b",".join(written) + b"\r\n"


def _csv_cell(cell: object) -> bytes:
    data = (guarded(cell) if isinstance(cell, str) else str(cell)).encode()
    if b"," in data or b"\n" in data or b'"' in data or b"\r" in data:
        return b'"' + data.replace(b'"', b'""') + b'"'
    return data


def _xlsx(rows: Records, furnish: Furnish | None) -> Iterator[bytes]:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    with _twice(rows) as (first, second), tempfile.TemporaryDirectory() as scratch:
        header, places = _sheet_layout(first)
        path = Path(scratch, "table.xlsx")
        book = Workbook(path, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        try:
            with book:
                sheet = book.add_worksheet()
                as_text = book.add_format({"num_format": "@", "valign": "top", "text_wrap": bool(furnish)})
                for x, name in enumerate(header):
                    _write_cell(sheet, 0, x, name, as_text)
                for y, row in enumerate(second, start=1):
                    for name, cell in row.items():
                        for x, piece in zip(places[name], _pieces(_flat(cell)), strict=False):
                            _write_cell(sheet, y, x, piece, as_text)
                sheet.freeze_panes(1, 0)
                if furnish:
                    furnish(book)
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError, such as a full disk
        _note_header(path, header)
        with path.open("rb") as file:
            while part := file.read(1 << 20):
                yield part


def _note_header(path: Path, header: list[str]) -> None:
    """Puts the header in the archive's comment, which a program that saves the workbook anew leaves out."""
    from zipfile import ZipFile

    if len(comment := _UNTOUCHED + json_text(header).encode()) < 2**16:
        with ZipFile(path, "a") as archive:
            archive.comment = comment


def _sheet_layout(rows: Records) -> tuple[list[str], dict[str, list[int]]]:
    """Gives the header, and the columns of each field. A long text goes on in `response (2)`, `response (3)`…"""
    widths: dict[str, int] = {}
    for number, row in enumerate(rows, start=1):
        if number > _SHEET_ROWS:
            raise BadInput(f"a sheet holds {_SHEET_ROWS} rows at most. Use --format csv.")
        for name, cell in row.items():
            widths[name] = max(widths.get(name, 1), len(_pieces(_flat(cell))))
    header, places = list(widths), {name: [x] for x, name in enumerate(widths)}
    for name, width in widths.items():
        places[name] += range(len(header), len(header) + width - 1)
        header += (f"{name} ({piece})" for piece in range(2, width + 1))
    if len(header) > _SHEET_COLUMNS:
        raise BadInput(f"a sheet holds {_SHEET_COLUMNS} columns at most, and this needs more. Use --format csv.")
    return header, places


def _pieces(cell: object) -> Sequence[object]:
    """Splits a text that is too long for one cell of a sheet."""
    if isinstance(cell, str) and len(cell) > _PIECE and len(cell.encode("utf-16-le")) > 2 * _CELL_LIMIT:
        return [cell[start : start + _PIECE] for start in range(0, len(cell), _PIECE)]
    return [cell]


def _write_cell(sheet: Any, y: int, x: int, cell: object, as_text: object) -> None:
    if isinstance(cell, str) and cell.startswith("<r>") and cell.endswith("</r>"):
        # XlsxWriter would take this for its own markup, and write it unescaped.
        sheet.write_rich_string(y, x, cell[:1], cell[1:2], cell[2:], as_text)
    elif isinstance(cell, str) or (isinstance(cell, int) and abs(cell) >= 10**15):
        sheet.write_string(y, x, str(cell), as_text)
    elif cell is not None:
        sheet.write(y, x, cell)
