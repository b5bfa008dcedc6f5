"""Write rows as JSON Lines, CSV or xlsx. Text stays text, and long integers keep every digit."""

import csv
import io
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count, takewhile
from pathlib import Path
from typing import Any, Literal, get_args

from rasero.core.errors import BadInput
from rasero.core.records import Json
from rasero.files.atomic import write_bytes
from rasero.files.jsonl import json_text

Format = Literal["jsonl", "csv", "xlsx"]
Furnish = Callable[[Any], None]

_CELL_LIMIT = 32_767
_PIECE = _CELL_LIMIT // 2  # a sheet counts an emoji as two
_SHEET_ROWS = 1_048_575
_FORMULA = re.compile(r"'*(?:\s*[=@]|[\t\r]|\s*[-+](?![\d.,]+(?:[eE][-+]?\d+)?\Z))")
"""What a spreadsheet would run. A plain negative number is safe."""


def write_table(
    rows: Sequence[Mapping[str, Any]], path: Path, format: Format | None = None, furnish: Furnish | None = None
) -> None:
    """A path of `-` is standard output. `furnish` makes a workbook fit for working in."""
    chosen = format or ("jsonl" if str(path) == "-" else path.suffix.lower().lstrip("."))
    if chosen not in get_args(Format):
        raise BadInput(f"{path}: cannot tell the format. End the name in .jsonl, .csv or .xlsx, or give --format.")
    parts: Iterable[bytes] = (f"{json_text(row)}\n".encode() for row in rows)
    if chosen != "jsonl":
        parts = [_csv(_grid(rows)) if chosen == "csv" else _xlsx(_grid(rows), furnish)]
    if str(path) != "-":
        write_bytes(path, parts)
    elif chosen == "xlsx" and sys.stdout.isatty():
        raise BadInput("an xlsx file cannot go to a terminal. Give --out FILE.")
    else:
        sys.stdout.flush()
        sys.stdout.buffer.writelines(parts)
        sys.stdout.buffer.flush()


def unguarded(cell: str) -> str:
    """Undoes the apostrophe that keeps a CSV cell from being a formula."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def unspilled(cells: Json) -> Json:
    """Joins again the texts that were too long for one cell of a sheet."""
    for name in [name for name in cells if f"{name} (2)" in cells and len(str(cells[name])) == _PIECE]:
        for piece in takewhile(cells.__contains__, (f"{name} ({number})" for number in count(2))):
            cells[name] += str(cells.pop(piece))
    return cells


def _grid(rows: Sequence[Mapping[str, Any]]) -> list[list[Any]]:
    columns = list(dict.fromkeys(name for row in rows for name in row))
    flat = ([json_text(c) if isinstance(c, list | dict) else c for c in map(row.get, columns)] for row in rows)
    return [columns, *flat]


def _csv(grid: list[list[Any]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{c}" if isinstance(c, str) and _FORMULA.match(c) else c for c in row] for row in grid
    )
    return text.getvalue().encode("utf-8")


def _xlsx(grid: list[list[Any]], furnish: Furnish | None) -> bytes:
    from xlsxwriter import Workbook

    if len(grid) > _SHEET_ROWS:
        raise BadInput(f"a sheet holds {_SHEET_ROWS} rows at most. Use --format csv.")
    data = io.BytesIO()
    with Workbook(data, {"in_memory": True}) as book:
        sheet, as_text = (
            book.add_worksheet(),
            book.add_format({"num_format": "@", "valign": "top", "text_wrap": bool(furnish)}),
        )
        for y, row in enumerate(_spilled(grid)):
            for x, cell in enumerate(row):
                if isinstance(cell, str) or (isinstance(cell, int) and abs(cell) >= 10**15):
                    sheet.write_string(y, x, str(cell), as_text)
                elif cell is not None:
                    sheet.write(y, x, cell)
        sheet.freeze_panes(1, 0)
        if furnish:
            furnish(book)
    return data.getvalue()


def _spilled(grid: list[list[Any]]) -> list[list[Any]]:
    """A text too long for one cell goes on in columns named `response (2)`, `response (3)`…"""
    header, *rows = (list(row) for row in grid)
    for x, name in enumerate(grid[0]):
        texts = {y: row[x] for y, row in enumerate(rows) if isinstance(row[x], str)}
        long = {y: text for y, text in texts.items() if len(text.encode("utf-16-le")) > 2 * _CELL_LIMIT}
        for piece in range(1, -(-max(map(len, long.values()), default=0) // _PIECE)):
            header.append(f"{name} ({piece + 1})")
            for y, row in enumerate(rows):
                row.append(long.get(y, "")[piece * _PIECE : (piece + 1) * _PIECE] or None)
        for y, text in long.items():
            rows[y][x] = text[:_PIECE]
    return [header, *rows]
