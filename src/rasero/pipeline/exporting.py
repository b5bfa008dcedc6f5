"""`export`: one row per planned reply."""

from contextlib import suppress
from dataclasses import fields
from pathlib import Path

from rasero.analysis.results import Results
from rasero.core.errors import BadInput
from rasero.core.records import Json, Reply, Result
from rasero.core.words import Language
from rasero.files.reading import Columns, read_table
from rasero.files.writing import Format, write_table
from rasero.pipeline.judging import judged, planned_if_possible
from rasero.pipeline.lab import Location, opened

_REPLY_FIELDS = [field.name for field in fields(Reply)][2:]
_MARKS = ("verdict", "extracted", "exploratory", "prompt")
"""Columns that tell an export from any other file."""


def export(folder: Location, *, out: Location | None = None, format: Format | None = None) -> list[Json]:
    """The rows. With `out` they are also written, in the format that its name or `format` says."""
    if out is not None and not _may_be_replaced(Path(out)):
        raise BadInput(f"{out} already exists, and is not an earlier export. Move it, or choose another --out.")
    with opened(folder) as lab:
        planned_if_possible(lab)
        rows = result_rows(judged(lab))
    if out is not None:
        write_table(rows, Path(out), format)
    return rows


def _may_be_replaced(path: Path) -> bool:
    if str(path) == "-" or not path.exists():
        return True
    with suppress(BadInput):
        return path.is_file() and all(set(_MARKS) <= set(row.cells) for row in read_table(path, Columns(_MARKS)).rows)
    return False


def result_rows(results: Results) -> list[Json]:
    exploratory = {subject.name for subject in results.subjects if subject.exploratory}
    rows = [_row(result, results.facts["language"], result.subject in exploratory) for result in results.rows]
    for result, row in zip(results.rows, rows, strict=True):
        if results.coding and (settled := results.coding.settled.get(result.slot)):
            row |= {"coding": settled.state, **settled.codes}
    return rows


def _row(result: Result, language: Language, exploratory: bool) -> Json:
    reply, verdict, item = result.reply, result.verdict, result.item
    return {
        **result.slot._asdict(),
        "status": reply.status,
        "response": reply.response,
        "verdict": verdict.outcome,
        "reason": verdict.reason,
        "extracted": verdict.extracted,
        "note": verdict.note.say(language),
        **verdict.details,
        **{name: value for name, value in item.key.items() if name in ("truth", "tolerance", "optimum")},
        **{name: value for name, value in item.tags.items() if name not in ("index", "version")},
        "exploratory": exploratory,
        **{name: getattr(reply, name) for name in _REPLY_FIELDS},
        "prompt": item.prompt,
    }
