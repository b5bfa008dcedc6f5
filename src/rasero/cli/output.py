"""Printing. Text from models and users never reaches the terminal as markup or control codes."""

import re
import sys
from collections.abc import Iterable
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rasero import Compared, Report
    from rasero.document import Cell, Table


def harmless(text: str) -> str:
    return re.sub("[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", text)


def say(*lines: str) -> None:
    for line in lines:
        print(harmless(line))


def tell(*lines: str) -> None:
    for line in lines:
        print(harmless(line), file=sys.stderr)


def say_json(rows: Iterable[Any]) -> None:
    from rasero.files.jsonl import json_text

    sys.stdout.writelines(f"{json_text(row)}\n" for row in rows)


def say_table(table: "Table", titled: bool = False) -> None:
    """Fits a table to the terminal. In a file or a pipe, each row stays on one line."""
    if sys.stdout.isatty():
        return _draw(table, titled)
    rows = [[_plain(cell) for cell in row] for row in (table.columns, *table.rows)]
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    pads = [str.rjust if number and not table.prose else str.ljust for number in range(len(widths))]
    head, *body = (
        "   ".join(pad(text, width) for text, pad, width in zip(row, pads, widths, strict=False)) for row in rows
    )
    say(*([table.title] if titled else []), "", head, "─" * len(head), *map(str.rstrip, body), "")


def _plain(cell: "Cell | str") -> str:
    text = cell if isinstance(cell, str) else cell.text + (f" ({cell.aside})" if cell.aside else "")
    return text.replace("\n", " ")


def _draw(table: "Table", titled: bool) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    def text(cell: "Cell | str") -> Text:
        if isinstance(cell, str):
            return Text(harmless(cell))
        return Text.assemble(harmless(cell.text), (f" ({harmless(cell.aside)})" if cell.aside else "", "dim"))

    drawn = Table(box=box.SIMPLE_HEAD, pad_edge=False, title=text(table.title) if titled else None)
    for number, column in enumerate(table.columns):
        drawn.add_column(text(column), justify="right" if number and not table.prose else "left", overflow="fold")
    for row in table.rows:
        drawn.add_row(*map(text, row))
    Console().print(drawn)


def say_report(
    report: "Report | Compared", as_json: bool = False, called: str = "Report", figures: Path | None = None
) -> int:
    if as_json:
        say_json([report.figures])
    else:
        say_table(report.table)
        say(*(f"- {finding}" for finding in report.findings))
    tell(*report.warnings, *report.faults)
    if report.path:
        tell(f"{called}: {report.path}")
    if figures:
        tell(f"Charts and tables: {figures}")
    return 1 if report.faults else 0
