"""Cuts a table into parts that each fit a page of LaTeX's `article`, at 10, 11 or 12 points.

Widths are in ems of the table's type, and heights in its lines.
"""

import unicodedata
from collections.abc import Sequence
from itertools import zip_longest
from math import ceil
from typing import NamedTuple

from rasero.core.words import Numeric
from rasero.document.blocks import Table
from rasero.document.saving.csv_table import cell_at, is_figure
from rasero.document.saving.latex_text import printed_width
from rasero.document.saving.wrapping import width_of, wrapped

PAGE_WIDTH, PAGE_HEIGHT = 38.5, 42
COLUMN_GAP, ROW_GAP = 1.0, 0.25
_WIDEST_COLUMN = (PAGE_WIDTH - COLUMN_GAP) / 2
_WIDEST_UNBROKEN = 9.0
_USUAL_LINES = 5

Row = list[tuple[str, ...]]
"""The lines of one row, each with a text for every column."""


class Part(NamedTuple):
    alignment: str
    heading: Row
    rows: list[Row]


class _Column(NamedTuple):
    heading: str
    cells: list[str]
    has_figures: bool
    least: float
    """The width below which it would be hard to read."""
    whole: float
    """The width at which no cell wraps."""
    most: float
    """The width at which the heading does not wrap either."""


def parts_of(table: Table, taken: float) -> list[Part]:
    """`taken` is the height of the caption and the note."""
    columns = [_column(table, number) for number in range(len(table.columns))]
    return [part for group in _groups(columns) for part in _pages(group, PAGE_HEIGHT - taken)]


def lines_of(text: str, room: float) -> list[str]:
    return wrapped(unicodedata.normalize("NFC", text), room, printed_width)


def _column(table: Table, number: int) -> _Column:
    cells = [cell_at(row, number) for row in table.rows]
    heading = table.columns[number]
    texts = [_tied(cell.text) + (f"\n({_tied(cell.aside)})" if cell.aside else "") for cell in cells]
    lines = [line for text in texts for line in text.splitlines()]
    has_figures = number > 0 and not table.prose and all(is_figure(c.text) or c.text[0].isdigit() for c in cells)
    words = " ".join([heading, *lines]).split(" ")
    whole = max(map(_width, lines), default=0)
    most = max(1, _width(heading), whole)
    least = max(min(max(map(_width, words)), _WIDEST_UNBROKEN), most / _USUAL_LINES)
    # Sentences grow downwards rather than push their neighbours into another part.
    widest = _WIDEST_UNBROKEN if table.prose and len(table.columns) > 2 else _WIDEST_COLUMN
    return _Column(heading, texts, has_figures, min(least, widest), whole, most)


def _tied(text: str) -> str:
    """Keeps a short figure, such as an interval, on one line."""
    if not isinstance(text, Numeric):
        return text
    pieces = text.split("; ")
    return "; ".join(p.replace(" ", "\u00a0") if _width(p) < _WIDEST_UNBROKEN - 1 else p for p in pieces)


def _width(text: str) -> float:
    return width_of(text, printed_width)


def _spare(columns: Sequence[_Column]) -> float:
    return PAGE_WIDTH - sum(column.least for column in columns) - COLUMN_GAP * (len(columns) - 1)


def _groups(columns: list[_Column]) -> list[list[_Column]]:
    """Shares the columns among as few groups as fit, evenly if it can. Each repeats the columns that name a row."""
    naming = 1
    if len(columns) > 2 and not columns[1].has_figures and len(set(columns[0].cells)) < len(columns[0].cells):
        naming = 2 if all(_spare([*columns[:2], column]) >= 0 for column in columns[2:]) else 1
    names, rest = columns[:naming], columns[naming:]
    groups = [list(names)]
    for column in rest:
        if len(groups[-1]) > naming and _spare([*groups[-1], column]) < 0:
            groups.append(list(names))
        groups[-1].append(column)
    if len(groups) == 1:
        return groups
    size = ceil(len(rest) / len(groups))
    even = [names + rest[first : first + size] for first in range(0, len(rest), size)]
    return even if all(_spare(group) >= 0 for group in even) else groups


def _widths(columns: Sequence[_Column]) -> list[float]:
    """Spends the spare room on keeping cells whole, the cheapest column first, and shares out what is left."""
    spare, widths = _spare(columns), [column.least for column in columns]
    for cost, number in sorted((column.whole - column.least, number) for number, column in enumerate(columns)):
        if 0 < cost <= min(spare, _WIDEST_UNBROKEN):
            widths[number] += cost
            spare -= cost
    lacks = [column.most - width for column, width in zip(columns, widths, strict=True)]
    share = min(1, spare / sum(lacks)) if sum(lacks) else 0
    return [width + share * lack for width, lack in zip(widths, lacks, strict=True)]


def _pages(columns: Sequence[_Column], height: float) -> list[Part]:
    widths = _widths(columns)

    def row_of(texts: Sequence[str]) -> Row:
        cells = [lines_of(text, width) or [""] for text, width in zip(texts, widths, strict=True)]
        return list(zip_longest(*cells, fillvalue=""))

    alignment = "".join("r" if column.has_figures else "l" for column in columns)
    heading = row_of([column.heading for column in columns])
    room = max(2, int(height - len(heading)))
    whole = map(row_of, zip(*(column.cells for column in columns), strict=True))
    # Only a row taller than a page is cut.
    rows = [row[first : first + room] for row in whole for first in range(0, len(row), room)]
    pages = _filled(rows, room)
    # The least room that takes no more pages leaves no last part with a row or two.
    while len(pages) > 1 and room > 1 and len(evener := _filled(rows, room - 1)) == len(pages):
        pages, room = evener, room - 1
    return [Part(alignment, heading, page) for page in pages]


def _filled(rows: Sequence[Row], room: int) -> list[list[Row]]:
    pages: list[list[Row]] = [[]]
    used = 0.0
    for row in rows:
        if used and used + len(row) > room:
            pages.append([])
            used = 0.0
        pages[-1].append(row)
        used += len(row) + ROW_GAP
    return pages
