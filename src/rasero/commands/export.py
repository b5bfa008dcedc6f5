"""`export`: one row per planned reply."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rasero.analysis.results import Results
from rasero.core.errors import BadInput
from rasero.core.progress import tracked
from rasero.core.records import UNASKED, Slot
from rasero.files.reading import Columns, streamed
from rasero.files.writing import Format, untouched_header, write_table
from rasero.lab.judging import incompleteness, judged
from rasero.lab.opening import Lab, Location
from rasero.lab.reading import as_sealed
from rasero.lab.rows import ResultRow, result_rows

_MARKS = ("verdict", "extracted", "exploratory", "prompt")
"""Columns that tell an export from any other file."""


def export(folder: Location, *, out: Location | None = None, format: Format | None = None) -> list[ResultRow]:
    """The rows. With `out` they are also written, in the format that its name or `format` says."""
    with _ready_to_export(folder, Path("-" if out is None else out)) as (lab, results):
        rows = list(result_rows(results, lab.protocol))
    if out is not None:
        write_table(rows, Path(out), format)
    return rows


def write_export(folder: Location, out: Path, format: Format | None = None) -> list[str]:
    """Writes the rows one at a time, and gives a warning if the study is incomplete."""
    with _ready_to_export(folder, out) as (lab, results):
        write_table(result_rows(results, lab.protocol), out, format)
    return incompleteness(sum(row.reply.status in UNASKED for row in results.rows), len(results.rows))


@contextmanager
def _ready_to_export(folder: Location, out: Path) -> Iterator[tuple[Lab, Results]]:
    """Judges the study, unless writing `out` would destroy someone's work."""
    filled_in = _filled_in(out) if str(out) != "-" and out.exists() else set()
    with as_sealed(folder) as lab:
        lab.print_warnings()
        results = judged(lab, awaited=True)
        if filled_in - {row.slot for row in results.rows if row.reply.status not in UNASKED}:
            raise BadInput(
                f"{out} has responses filled in that the study lacks. Import it first, or choose another --out."
            )
        yield lab, results


def _filled_in(path: Path) -> set[Slot]:
    """Gives the slots of an earlier export that were missing and have a response. Refuses any other file."""
    not_an_export = BadInput(f"{path} already exists, and is not an earlier export. Move it, or choose another --out.")
    if not path.is_file():
        raise not_an_export
    if set(_MARKS) <= set(untouched_header(path) or ()):
        return set()
    slots = set()
    with suppress(BadInput), streamed(path, Columns((*_MARKS, *Slot._fields, "status", "response"))) as table:
        for row in tracked(table.rows, "Checking the earlier export"):
            if not set(_MARKS) <= set(row.cells):
                raise not_an_export
            if "missing" in (row.cells.get("status"), row.cells.get("reason")) and row.given("response"):
                slots.add(Slot(row.text("subject"), row.text("item"), row.whole("attempt")))
        return slots
    raise not_an_export
