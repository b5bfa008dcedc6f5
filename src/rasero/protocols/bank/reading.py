"""Read all of a bank's files, and tell of every bad row at once."""

import glob
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from rasero.analysis.results import grouped
from rasero.core.draws import Draws
from rasero.core.errors import BadInput, some
from rasero.core.words import Language
from rasero.files.reading import read_table
from rasero.protocols.bank.layout import BankColumns
from rasero.protocols.bank.options import BankOptions
from rasero.protocols.bank.questions import Entry, Questions

_PLACES_SHOWN = 50
"""Of rows that have the very same fault."""


class Contents(NamedTuple):
    entries: list[Entry]
    unused_columns: list[str]
    revealing_fields: list[str]
    """Those of the template that put the answer in the prompt."""


class _Fault(NamedTuple):
    place: str
    problem: str


class _Placed(NamedTuple):
    entry: Entry
    path: Path
    place: str


def files_of(folder: Path, pattern: str) -> list[Path]:
    """Gives the file of that name, or else those that match it as a glob, in order of name."""
    if not any(mark in pattern for mark in "*?[") or (folder / pattern).is_file():
        return [folder / pattern]
    names = glob.glob(pattern, root_dir=folder, recursive=True)  # noqa: PTH207  # Path.glob takes no absolute pattern
    paths = [folder / name for name in sorted(names, key=lambda name: Path(name).parts)]
    if not (files := [path for path in paths if path.is_file() and not path.name.startswith("~$")]):
        raise BadInput(f"{folder}: no file matches {pattern!r}. Mend file under [bank].")
    return files


def read_bank(paths: Sequence[Path], options: BankOptions, language: Language) -> Contents:
    read: list[_Placed] = []
    faults: list[_Fault] = []
    unused: list[str] = []
    revealing: list[str] = []
    for path in paths:
        questions = _questions_in(path, options, language)
        unused += questions.unused
        revealing += questions.revealing_fields()
        for row in questions.rows:
            try:
                read.append(_Placed(questions.entry(row, len(read) + len(faults) + 1), path, row.place))
            except BadInput as error:
                faults.append(_Fault(row.place, str(error)))
    read = _with_ids_apart(read)
    seen: dict[str, _Placed] = {}
    for placed in read:
        id = placed.entry.item.id
        if (first := seen.setdefault(id, placed)) is not placed:
            faults.append(_Fault(placed.place, f"the id {id!r} was already used at {first.place}. Give each its own."))
    if faults:
        raise BadInput(_listed(faults))
    return Contents([placed.entry for placed in read], list(dict.fromkeys(unused)), list(dict.fromkeys(revealing)))


def sampled(entries: Sequence[Entry], limit: int | None, seed: int) -> Sequence[Entry]:
    """Draws a sample, in the file's order. Each row has a fixed rank, so a larger sample holds every smaller one."""
    if limit is None or limit >= len(entries):
        return entries
    ranked = sorted((entry.item.id for entry in entries), key=lambda id: Draws("bank", seed, id).integer(0, 2**64))
    chosen = set(ranked[:limit])
    return [entry for entry in entries if entry.item.id in chosen]


def _questions_in(path: Path, options: BankOptions, language: Language) -> Questions:
    try:
        table = read_table(path, BankColumns.of(options))
    except BadInput as error:
        if "the header has no column" not in str(error) and "both mean" not in str(error):
            raise
        raise BadInput(
            f'{error} Or name the columns, as in columns = {{ question = "text", answer = "key" }}, '
            "by numbers from 1 if there is no header."
        ) from None
    if not table.rows:
        raise BadInput(f"{path}: there are no questions. Add rows with a question and an answer.")
    try:
        return Questions(table, path.stem, options, language)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def _with_ids_apart(read: list[_Placed]) -> list[_Placed]:
    """Puts each file's name before its ids, if two files share one."""
    ids = {placed.entry.item.id for placed in read}
    if len({(placed.path, placed.entry.item.id) for placed in read}) == len(ids):
        return read
    paths = {placed.path for placed in read}
    stems_differ = len({path.stem for path in paths}) == len(paths)
    renamed = []
    for entry, path, place in read:
        name = path.stem if stems_differ else f"{path.parent.name}/{path.stem}"
        item = replace(entry.item, id=f"{name}/{entry.item.id}")
        renamed.append(_Placed(entry._replace(item=item), path, place))
    return renamed


def _listed(faults: Sequence[_Fault]) -> str:
    """Gives a line to each problem, with the places that have it."""
    lines = []
    for problem, alike in grouped(faults, lambda fault: fault.problem).items():
        file = alike[0].place.rpartition(", ")[0]
        others = some((fault.place.removeprefix(f"{file}, ") for fault in alike[1:]), _PLACES_SHOWN)
        lines.append(f"{alike[0].place}: {problem}" + (f" The same at {others}." if others else ""))
    return "\n".join(lines if len(faults) == 1 else [f"{len(faults)} rows cannot be read:", *lines])
