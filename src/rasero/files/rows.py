"""A row of a user's file, which knows where it came from."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import Any
from unicodedata import normalize

from rasero.core.errors import BadInput, clip
from rasero.core.records import Json
from rasero.core.words import folded


@lru_cache(maxsize=1024)
def column_name(header: str) -> str:
    """`Valor exacto`, `VALOR_EXACTO` and `valor-exacto` are one column."""
    return "_".join(re.findall(r"[^\W_]+", folded(header)))


class Rounded(float):
    """A number with more digits than a spreadsheet or a float keeps."""


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A spreadsheet's cell that is an error to use, and harmless in a column that nobody reads."""

    problem: str

    def __str__(self) -> str:
        return self.problem


@dataclass(frozen=True, slots=True)
class Row:
    place: str
    """The file and line, for an error message."""
    cells: Json
    headers: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)
    """For each name in `cells`, its header as the file writes it."""

    def as_written(self) -> Json:
        """Gives the cells by their headers as the file writes them."""
        return {self.headers.get(name, name): cell for name, cell in self.cells.items()}

    def given(self, column: str) -> bool:
        """Says whether the cell holds more than spaces."""
        cell = self.cells.get(column)
        return cell is not None and not (isinstance(cell, str) and not cell.strip())

    def raw(self, column: str) -> str:
        """The cell as it was written, spaces and all."""
        return as_text(self.cells.get(column), column)

    def text(self, column: str) -> str:
        """Gives the cell, trimmed. Raises BadInput if it is empty."""
        if not self.given(column):
            raise BadInput(f"{column} is missing or empty. Fill it in.")
        return normalize("NFC", self.raw(column).strip())

    def optional(self, column: str) -> str | None:
        return self.text(column) if self.given(column) else None

    def whole(self, column: str) -> int:
        """Reads a whole number from 0 up, or raises BadInput."""
        text = self.text(column)
        if re.fullmatch(r"\d{1,3}(?:[., ]\d{3}){1,4}", " ".join(text.split())):  # a count has no decimals
            return int(re.sub(r"\D", "", text))
        if (number := _number(text)) is None or number % 1:
            raise BadInput(f"{column} must be a whole number from 0 up, not {clip(text)!r}.")
        return int(number)

    def amount(self, column: str) -> float:
        """Reads a number from 0 up, with either decimal mark, or raises BadInput."""
        if (number := _number(self.text(column))) is None:
            raise BadInput(f"{column} must be a number from 0 up, not {clip(self.text(column))!r}.")
        return number

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Bad input found inside is told with this row's place."""
        try:
            yield
        except BadInput as error:
            raise BadInput(f"{self.place}: {error}") from None


def _number(text: str) -> float | None:
    """The last point or comma is the decimal mark."""
    match = re.fullmatch(r"(\d++|\d{1,3}(?:[.,\s]\d{3})+?)(?:[.,](\d*+))?([eE][-+]?\d{1,2})?", text)
    if not match:
        return None
    whole = re.sub(r"\D", "", match[1])
    number = float(f"{whole}.{match[2] or 0}{match[3] or ''}")  # `float` reads the digits of every script
    return number if number < 2**53 else None


def as_text(cell: Any, column: str) -> str:
    if isinstance(cell, str):
        return cell
    if cell is None:
        return ""
    if isinstance(cell, Rounded):
        raise BadInput(
            f"{column} holds {cell:.15g}, which a spreadsheet or a column of floats may have rounded to 15 digits. "
            "Store it as text and type the number again."
        )
    if isinstance(cell, Unreadable):
        raise BadInput(f"{column} holds {cell.problem}.")
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, float):
        return as_text(Decimal(repr(cell)), column)
    if isinstance(cell, int | Decimal):
        return f"{cell:f}" if isinstance(cell, Decimal) and abs(cell.adjusted()) < 30 else str(cell)
    if isinstance(cell, list | tuple | dict):
        raise BadInput(f"{column} must be a text or a number, not a list or an object.")
    if not isinstance(cell, date | time | timedelta):
        raise BadInput(f"{column} must be a text or a number, not {type(cell).__name__}.")
    raise BadInput(f"the spreadsheet turned {column} into a date or time. Format the cell as text and retype it.")
