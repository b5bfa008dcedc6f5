"""`export`: one row per planned reply, or per code."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal, get_args, overload

from rasero.analysis.results import Results
from rasero.coding.settling import UNSETTLED
from rasero.core.errors import BadInput
from rasero.core.progress import tracked
from rasero.core.records import UNASKED, Role, Slot
from rasero.files.reading import Columns, streamed
from rasero.files.writing import Format, untouched_header, write_table
from rasero.lab.judging import incompleteness, judged
from rasero.lab.opening import Lab, Location
from rasero.lab.reading import as_sealed
from rasero.lab.rows import CodeRow, ResultRow, code_rows, result_rows

_MARKS = ("verdict", "extracted", "exploratory", "prompt")
"""Columns that tell an export from any other file."""
_CODE_MARKS = ("round", "coder", "kind", "coding", "imported")
"""The same, for an export of codes."""


@overload
def export(
    folder: Location, *, out: Location | None = None, format: Format | None = None, codes: Literal[False] = False
) -> list[ResultRow]: ...
@overload
def export(
    folder: Location, *, out: Location | None = None, format: Format | None = None, codes: Literal[True]
) -> list[CodeRow]: ...
def export(
    folder: Location, *, out: Location | None = None, format: Format | None = None, codes: bool = False
) -> Sequence[ResultRow | CodeRow]:
    """Gives a row for each planned reply. With `out` they are also written, as its name or `format` says.

    With `codes` there is instead a row for each coder of each reply, and for each ruling. These rows are not blind.
    """
    with _ready_to_export(folder, Path("-" if out is None else out)) as (lab, results):
        rows = list(_rows(lab, results, codes))
        for warning in _warnings_on_codes(lab, results) if codes else ():
            print(warning, file=sys.stderr)
    if out is not None:
        write_table(rows, Path(out), format)
    return rows


def write_export(folder: Location, out: Path, format: Format | None = None, codes: bool = False) -> list[str]:
    """Writes the rows one at a time, and gives the warnings."""
    with _ready_to_export(folder, out) as (lab, results):
        write_table(_rows(lab, results, codes), out, format)
        warnings = list(_warnings_on_codes(lab, results)) if codes else []
    return warnings + incompleteness(sum(row.reply.status in UNASKED for row in results.rows), len(results.rows))


def _rows(lab: Lab, results: Results, codes: bool) -> Iterable[ResultRow | CodeRow]:
    if not codes:
        return result_rows(results, lab.protocol)
    if not results.coding or not any(map(results.coding.coders, get_args(Role))):
        raise BadInput(f"{lab.folder}: there are no codes yet. Bring some with `rasero code import`, or drop --codes.")
    return code_rows(results, results.coding)


def _warnings_on_codes(lab: Lab, results: Results) -> Iterator[str]:
    if not (coding := results.coding):
        return
    unblinding = "These rows name the models, and show who gave each code."
    if not coding.round.locked:
        yield f"Round {coding.round.id} is still open. {unblinding} Keep them from the coders until it is locked."
    elif any(settled.state in UNSETTLED for settled in coding.settled.values()):
        yield f"Some replies are not settled yet. {unblinding} Keep them from the coders and the adjudicator."
    if any(code.round != coding.round.id for code in lab.store.codes()):
        yield f"These are the codes of round {coding.round.id}, on which the figures rest. `publish` has every round."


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
    if _is_export(untouched_header(path) or ()):
        return set()
    slots = set()
    columns = Columns((*_MARKS, *_CODE_MARKS, *Slot._fields, "status", "response"))
    with suppress(BadInput), streamed(path, columns) as table:
        for row in tracked(table.rows, "Checking the earlier export"):
            if not _is_export(row.cells):
                raise not_an_export
            if "missing" in (row.cells.get("status"), row.cells.get("reason")) and row.given("response"):
                slots.add(Slot(row.text("subject"), row.text("item"), row.whole("attempt")))
        return slots
    raise not_an_export


def _is_export(columns: Iterable[str]) -> bool:
    names = set(columns)
    return names.issuperset(_MARKS) or names.issuperset(_CODE_MARKS)
