"""`export`: one row per planned reply."""

from contextlib import suppress
from pathlib import Path

from rasero.core.errors import BadInput
from rasero.files.reading import Columns, read_table
from rasero.files.writing import Format, write_table
from rasero.lab.judging import judged
from rasero.lab.opening import Location
from rasero.lab.reading import as_sealed
from rasero.lab.rows import ResultRow, result_rows

_MARKS = ("verdict", "extracted", "exploratory", "prompt")
"""Columns that tell an export from any other file."""


def export(folder: Location, *, out: Location | None = None, format: Format | None = None) -> list[ResultRow]:
    """The rows. With `out` they are also written, in the format that its name or `format` says."""
    if out is not None and not _may_be_replaced(Path(out)):
        raise BadInput(f"{out} already exists, and is not an earlier export. Move it, or choose another --out.")
    with as_sealed(folder) as lab:
        lab.print_warnings()
        rows = result_rows(judged(lab), lab.protocol)
    if out is not None:
        write_table(rows, Path(out), format)
    return rows


def _may_be_replaced(path: Path) -> bool:
    if str(path) == "-" or not path.exists():
        return True
    with suppress(BadInput):
        return path.is_file() and all(set(_MARKS) <= set(row.cells) for row in read_table(path, Columns(_MARKS)).rows)
    return False
