"""A table as CSV: plain numbers, a column each."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from math import isfinite

from rasero.core.words import Numeric, Voice, Words, same
from rasero.document.blocks import Cell, Table
from rasero.files.writing import guarded

_NAMES = {
    "count": Words("count", "recuento"),
    "total": Words("total", "total"),
    "low": Words("low", "inferior"),
    "high": Words("high", "superior"),
    "below": Words("below", "menos de"),
    "above": Words("above", "más de"),
    "clusters": Words("clusters", "grupos"),
    "correct": Words("correct", "aciertos"),
    "items_asked": Words("items asked", "ítems preguntados"),
    "imported": Words("rows imported", "filas importadas"),
    "rare_cases": Words("rare cases", "casos raros"),
    "without_code": Words("with no code that ran", "sin código ejecutado"),
    "text": Words("note", "nota"),
    "value": Words("value", "valor"),
}
_BLANK = ("", "–")
_WHOLE = re.compile("0|[1-9][0-9]*")

Columns = dict[str, list[str]]
"""What one line of a column's cells holds, by the name of each number. Words go under `text`."""


def csv_text(table: Table, t: Voice) -> str:
    """Begins with the byte order mark, without which Excel misreads accents."""
    columns: list[list[str]] = []
    for number, heading in enumerate(table.columns):
        cells = [cell_at(row, number) for row in table.rows]
        columns.extend(_split_column(heading, cells, table.prose or number == 0, t))
    text = io.StringIO()
    csv.writer(text).writerows(zip(*columns, strict=True))
    return "\ufeff" + text.getvalue()


def cell_at(row: Sequence[Cell | str], number: int) -> Cell:
    cell = row[number] if number < len(row) else ""
    return cell if isinstance(cell, Cell) else Cell(cell if isinstance(cell, str) else str(cell))


def is_figure(text: str) -> bool:
    return isinstance(text, Numeric) or text in _BLANK or bool(_WHOLE.fullmatch(text))


def _split_column(heading: str, cells: Sequence[Cell], prose: bool, t: Voice) -> Iterator[list[str]]:
    main = _columns([cell.text for cell in cells], prose) or {"value": [""] * len(cells)}
    aside = _columns(["" if cell.aside is None else cell.aside for cell in cells], prose)
    for name, values in main.items():
        is_whole_cell = name == "value" or list(main) == ["text"]
        yield [guarded(heading if is_whole_cell else f"{heading} ({_worded(name, t)})"), *values]
    for name, values in aside.items():
        worded = _worded(name, t)
        if name in ("value", "text"):
            worded = t("detail", "detalle") + (f", {worded}" if name == "text" and "value" in aside else "")
        elif name in main:
            worded = f"{t('detail', 'detalle')}, {worded}"
        yield [guarded(f"{heading} ({worded})"), *values]


def _worded(name: str, t: Voice) -> str:
    return _NAMES.get(name, same(name.replace("_", " "))).say(t.language)


def _columns(texts: Sequence[str], prose: bool) -> Columns:
    if prose and not all(map(is_figure, texts)):
        return {"text": [guarded(text) for text in texts]}
    held = [_contents(text) for text in texts]
    names = dict.fromkeys(name for contents in held for name in contents)
    return {name: [contents.get(name, "") for contents in held] for name in sorted(names, key=lambda n: n != "value")}


def _contents(text: str) -> dict[str, str]:
    if isinstance(text, Numeric):
        # A lone dash says nothing of which columns its neighbours have.
        return {name: _plain(n) for name, n in text.numbers.items() if n is not None or name != "value"}
    if text in _BLANK:
        return {}
    return {"value": text} if _WHOLE.fullmatch(text) else {"text": guarded(text)}


def _plain(number: float | None) -> str:
    if number is None or not isfinite(number):
        return ""
    return str(int(number)) if isinstance(number, int) else repr(float(number))
