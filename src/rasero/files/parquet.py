"""Parquet files, as the records that the same table gives in JSON Lines."""

import io
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from rasero.core.errors import BadInput, clip
from rasero.files.frames import Column, column, records_of
from rasero.files.text import MAX_BYTES

_PANDAS_INDEX = "__index_level_"


def is_parquet(data: bytes) -> bool:
    return data.startswith(b"PAR1\x15")


def parquet_records(data: bytes, source: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Gives each row with its place. Nested lists and structs come as lists and dicts."""
    try:
        records = records_of(_columns(data))
    except BadInput as error:
        raise BadInput(f"{source}: {error}") from None
    for number, record in enumerate(records, start=1):
        yield f"{source}, row {number}", {header: _exact(cell) for header, cell in record.items()}


def _columns(data: bytes) -> list[Column]:
    try:
        from arro3.core import DataType, Table
        from arro3.io import read_parquet
    except ImportError:
        raise BadInput('reading Parquet needs an extra. Run: pip install "rasero[parquet]"') from None
    try:
        reader = read_parquet(io.BytesIO(data))
        schema, batches, size = reader.schema, [], 0
        for batch in reader:
            if (size := size + batch.nbytes) > MAX_BYTES:
                raise BadInput(f"it unpacks to more than the limit of {MAX_BYTES // 10**6} MB. Split it.")
            batches.append(batch)
        table = Table.from_batches(batches, schema=schema)
        return [
            column(name, cells.to_pylist(), cells.type == DataType.float32())
            for name, cells in zip(table.column_names, table.columns, strict=True)
            if not name.startswith(_PANDAS_INDEX)
        ]
    except (BadInput, KeyboardInterrupt):
        raise
    except BaseException as error:  # the reader raises bare exceptions, and its panics are not even those
        raise BadInput(f"cannot open it as Parquet ({clip(str(error))}). Download or save it again.") from None


def _exact(cell: Any) -> Any:
    if isinstance(cell, list):
        return [_exact(part) for part in cell]
    if isinstance(cell, dict):
        return {name: _exact(part) for name, part in cell.items()}
    return Decimal(repr(cell)) if type(cell) is float else cell
