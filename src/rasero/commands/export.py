"""`export`: one row per planned reply."""

from contextlib import suppress
from pathlib import Path

from rasero.core.errors import BadInput
from rasero.core.records import UNASKED
from rasero.files.reading import Columns, read_table
from rasero.files.writing import Format, write_table
from rasero.lab.judging import incompleteness, judged
from rasero.lab.opening import Location
from rasero.lab.reading import as_sealed
from rasero.lab.rows import ResultRow, result_rows

_MARKS = ("verdict", "extracted", "exploratory", "prompt")
"""Columns that tell an export from any other file."""


def export(folder: Location, *, out: Location | None = None, format: Format | None = None) -> list[ResultRow]:
    """The rows. With `out` they are also written, in the format that its name or `format` says."""
    if out is not None:
        _refuse_to_overwrite(Path(out))
    with as_sealed(folder) as lab:
        lab.print_warnings()
        rows = list(result_rows(judged(lab, awaited=True), lab.protocol))
    if out is not None:
        write_table(rows, Path(out), format)
    return rows


def write_export(folder: Location, out: Path, format: Format | None = None) -> list[str]:
    """Writes the rows one at a time, and gives a warning if the study is incomplete."""
    _refuse_to_overwrite(out)
    with as_sealed(folder) as lab:
        lab.print_warnings()
        results = judged(lab, awaited=True)
        write_table(result_rows(results, lab.protocol), out, format)
    return incompleteness(sum(row.reply.status in UNASKED for row in results.rows), len(results.rows))


def _refuse_to_overwrite(out: Path) -> None:
    if not _may_be_replaced(out):
        raise BadInput(f"{out} already exists, and is not an earlier export. Move it, or choose another --out.")


def _may_be_replaced(path: Path) -> bool:
    if str(path) == "-" or not path.exists():
        return True
    with suppress(BadInput):
        return path.is_file() and all(set(_MARKS) <= set(row.cells) for row in read_table(path, Columns(_MARKS)).rows)
    return False
