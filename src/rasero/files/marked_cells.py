"""Cells of an xlsx or ods file whose stored value misleads: percentages, errors, and formulas never calculated."""

import io
import posixpath
import re
from collections.abc import Iterator
from decimal import Decimal
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from rasero.files.rows import Unreadable

Marked = dict[tuple[int, int], str | Unreadable]
"""What stands for a cell, by its row and column from 0."""

MAX_MARKED = 2_000_000

_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')
_UNCALCULATED = Unreadable("a formula that was never calculated. Open the file in a spreadsheet and save it again")


def marked_cells(archive: ZipFile) -> dict[str, Marked]:
    """Gives the marked cells of each sheet, by the sheet's name."""
    if "xl/workbook.xml" in archive.namelist():
        formats = _percent_formats(archive)
        return {name: _xlsx_sheet(archive.read(part), formats) for name, part in _xlsx_parts(archive)}
    return _ods_sheets(archive.read("content.xml")) if "content.xml" in archive.namelist() else {}


def column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _percentage(stored: str, decimals: int) -> str | Unreadable:
    """Gives the text that the sheet shows, unless that hides digits."""
    value = Decimal(f"{float(stored):.15g}").scaleb(2).normalize()
    if Decimal(f"{value:.{decimals}f}") != value:
        return Unreadable(
            f"{value:f}%, which its percentage format shows as {value:.{decimals}f}%. Show more decimals, or type the "
            "one that you mean"
        )
    if decimals == 3 and abs(value) >= 1:  # 12.125 could be read as thousands
        decimals = 4
    return f"{value:.{decimals}f}%"


def _error(shown: str) -> Unreadable:
    return Unreadable(f"{shown or '#N/A'}, a spreadsheet's error, not a value. Mend the cell")


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _attributes(element: Element) -> dict[str, str]:
    return {_local(name): value for name, value in element.attrib.items()}


def _xlsx_parts(archive: ZipFile) -> Iterator[tuple[str, str]]:
    """Gives each sheet's name and its file in the archive."""
    targets = {
        link.get("Id"): link.get("Target", "") for link in fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    }
    parts = {name.lower(): name for name in archive.namelist()}
    for sheet in map(_attributes, fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")):
        path = posixpath.normpath(posixpath.join("/xl", targets.get(sheet.get("id"), ""))).lstrip("/").lower()
        if path in parts:
            yield sheet["name"], parts[path]


def _percent_formats(archive: ZipFile) -> dict[str, int]:
    """Gives the decimals that each style of percentage shows, by the style's number."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = fromstring(archive.read("xl/styles.xml"))
    custom = {f.get("numFmtId", ""): f.get("formatCode", "") for f in styles.iterfind("{*}numFmts/{*}numFmt")}
    codes, formats = _BUILT_IN_FORMATS | custom, {}
    for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
        # A % in quotes is a label, and does not multiply by 100.
        code = _LITERAL.sub("", codes.get(style.get("numFmtId", ""), "")).partition(";")[0]
        if "%" in code:
            formats[str(number)] = len(re.findall("[0#?]", code.partition(".")[2]))
    return formats


def _xlsx_sheet(xml: bytes, formats: dict[str, int]) -> Marked:
    marked: Marked = {}
    if not formats and not re.search(rb"""t=["']e["']|[<:]f[ >]""", xml):
        return marked
    y = -1
    for _, row in iterparse(io.BytesIO(xml)):
        if _local(row.tag) != "row":
            continue
        y, x = int(row.get("r", y + 2)) - 1, -1
        for cell in row.iterfind("{*}c"):
            x = column_number(cell.get("r", "").rstrip("0123456789")) - 1 if cell.get("r") else x + 1
            kind, stored = cell.get("t", "n"), cell.findtext("{*}v") or ""
            if kind == "e":
                marked[y, x] = _error(stored)
            elif kind == "n" and stored and (style := cell.get("s", "0")) in formats:
                marked[y, x] = _percentage(stored, formats[style])
            elif kind == "n" and not stored and cell.find("{*}f") is not None:
                marked[y, x] = _UNCALCULATED
        row.clear()
    return marked


def _ods_sheets(xml: bytes) -> dict[str, Marked]:
    sheets: dict[str, Marked] = {}
    if not re.search(rb"""value-type=["'](?:percentage|error)|:formula=""", xml):
        return sheets
    marked: Marked = {}
    y = 0
    for _, element in iterparse(io.BytesIO(xml)):
        if _local(element.tag) == "table":
            sheets[_attributes(element).get("name", "")], marked, y = marked, {}, 0
        elif _local(element.tag) == "table-row":
            height = int(_attributes(element).get("number-rows-repeated", 1))
            for columns, mark in _ods_row(element):
                if len(marked) + height * len(columns) > MAX_MARKED:
                    raise ValueError(f"more than {MAX_MARKED} percentages and errors")
                marked |= {(row, x): mark for row in range(y, y + height) for x in columns}
            y += height
            element.clear()
    return sheets


def _ods_row(row: Element) -> Iterator[tuple[range, str | Unreadable]]:
    x = 0
    for cell in row:
        attributes = _attributes(cell)
        columns = range(x, x + int(attributes.get("number-columns-repeated", 1)))
        x = columns.stop
        # LibreOffice gives the type twice, and only its own attribute says "error".
        kinds = {value for name, value in cell.attrib.items() if _local(name) == "value-type"}
        shown = "".join(text for paragraph in cell.iterfind("{*}p") for text in paragraph.itertext())
        if "error" in kinds or ("formula" in attributes and re.fullmatch(r"#\S+[!?]|#N/[AD]|Err:\d+", shown)):
            yield columns, _error(shown)
        elif "percentage" in kinds and "value" in attributes:
            decimals = re.search(r"[.,](\d+)\s*%", shown)
            yield columns, _percentage(attributes["value"], len(decimals[1]) if decimals else 0)
        elif "formula" in attributes and not kinds and cell.find("{*}p") is None:
            yield columns, _UNCALCULATED
