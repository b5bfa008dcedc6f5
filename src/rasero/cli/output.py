"""Printing. Text from models and users never reaches the terminal as markup or control codes."""

import re
import sys
from collections.abc import Iterable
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
    Console(width=None if sys.stdout.isatty() else 200).print(drawn)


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
