"""Rows that a program made: lists of dicts, and pandas or Polars frames. Neither library is imported."""

import math
import struct
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, Protocol

from rasero.core.errors import BadInput, clip
from rasero.files.rows import Rounded

_EXACT_BELOW = 2**53
"""A float holds every whole number below this."""


class Frame(Protocol):
    """A pandas or Polars data frame."""

    @property
    def columns(self) -> Any: ...

    @property
    def dtypes(self) -> Any: ...


Rows = Iterable[Mapping[str, Any]] | Frame
Column = tuple[str, list[Any]]


def records_in(rows: Any) -> Iterator[Mapping[str, Any]]:
    """Gives each row as plain Python values, with None for every kind of missing cell."""
    if hasattr(type(rows), "collect_schema") and hasattr(type(rows), "collect"):  # a lazy Polars frame
        rows = rows.collect()
    if hasattr(type(rows), "itertuples"):
        return records_of(_pandas_columns(rows))
    if hasattr(type(rows), "get_columns"):
        return records_of([column(s.name, s.to_list(), str(s.dtype) == "Float32") for s in rows.get_columns()])
    if isinstance(rows, Mapping | bytes) or not isinstance(rows, Iterable):
        raise BadInput(f"expected a file, a list of dicts or a data frame, not a {type(rows).__name__}.")
    return (_record(row, number) for number, row in enumerate(rows, start=1))


def column(header: object, cells: Iterable[Any], single_precision: bool = False) -> Column:
    """Gives a typed column's plain cells. A gap turns whole numbers into floats, so they are turned back."""
    values = [_plain(cell) for cell in cells]
    if single_precision:
        values = [None if value is None else _shortest_single(value) for value in values]
    if all(value is None or (isinstance(value, float) and value.is_integer()) for value in values):
        values = [value if value is None or abs(value) >= _EXACT_BELOW else int(value) for value in values]
    return str(header), [Rounded(value) if _lost_digits(value) else value for value in values]


def records_of(columns: Sequence[Column]) -> Iterator[dict[str, Any]]:
    headers = [header for header, _ in columns]
    for header in headers:
        if headers.count(header) > 1:
            raise BadInput(f"two columns are named {clip(header)!r}. Rename or remove one.")
    return (dict(zip(headers, cells, strict=True)) for cells in zip(*(cells for _, cells in columns), strict=True))


def _pandas_columns(frame: Any) -> list[Column]:
    """A named index counts as a column."""
    levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    index = [column(name, frame.index.get_level_values(name).array) for name in levels]
    return index + [column(name, series.array) for name, series in frame.items()]


def _record(row: Any, number: int) -> dict[str, Any]:
    if not hasattr(row, "items"):
        raise BadInput(f"row {number}: expected a dict of columns and cells, not {clip(repr(row), 40)}.")
    try:
        return {str(header): _plain(cell) for header, cell in row.items()}
    except RecursionError:
        raise BadInput(f"row {number}: it is nested too deeply. Flatten it.") from None


def _plain(cell: Any) -> Any:
    kind = type(cell)
    if cell is None or kind is str or kind is int:
        return cell
    if kind.__name__ in ("NAType", "NaTType"):
        return None
    if kind.__module__ == "numpy":
        if cell.ndim:
            return [_plain(part) for part in cell]
        # By way of its text, so that a float32's 0.1 does not become 0.10000000149.
        return _plain(float(str(cell)) if cell.dtype.kind == "f" else cell.item())
    if isinstance(cell, float):
        return None if math.isnan(cell) else cell
    if isinstance(cell, list):
        return [_plain(part) for part in cell]
    if isinstance(cell, dict):
        return {name: _plain(part) for name, part in cell.items()}
    return cell


def _shortest_single(value: float) -> float:
    """Gives the shortest decimal that is stored as the same 32 bits."""
    for digits in range(1, 10):
        short = float(f"{value:.{digits}g}")
        if abs(short) < 3.4e38 and struct.pack("f", short) == struct.pack("f", value):
            return short
    return value


def _lost_digits(value: Any) -> bool:
    """6.02e23 was typed so; 3.496259694881025e23 was a longer integer."""
    if not isinstance(value, float) or abs(value) < _EXACT_BELOW:
        return False
    return len(Decimal(repr(value)).normalize().as_tuple().digits) >= 15
