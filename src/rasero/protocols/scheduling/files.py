"""Users' own problems: JSON Lines, or Kasahara's Standard Task Graph format."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from rasero.core.errors import BadInput
from rasero.core.records import Json
from rasero.files.reading import Columns, rows_from
from rasero.files.rows import Row
from rasero.files.text import read_text
from rasero.protocols.scheduling.problem import Problem, problem_from

Source = str | PathLike[str] | Iterable[Mapping[str, Any]]
_COLUMNS = Columns(["id", "workers", "tasks", "precedences", "problem"])


def read_problems(source: Source, workers: int | None) -> list[tuple[Any, Problem]]:
    """Reads each problem with its id. `workers` serves the problems that give none, as no .stg file does."""
    rows = enumerate(problem_rows(source, workers), start=1)
    return [(row.cells.get("id", number), scheduling_problem_in(row, workers)) for number, row in rows]


def problem_rows(source: Source, workers: int | None) -> list[Row]:
    if isinstance(source, str | PathLike) and Path(source).suffix.lower() == ".stg":
        if workers is None:
            raise BadInput(f"{source}: an .stg file does not say how many workers there are. Give --workers.")
        return [Row(str(source), {"id": Path(source).stem, **_stg(Path(source))})]
    return rows_from(source, _COLUMNS)


def scheduling_problem_in(row: Row, workers: int | None) -> Problem:
    with row.blamed():
        given = row.cells.get("problem", row.cells)
        return problem_from({"workers": workers} | given if isinstance(given, dict) else given)


def _stg(path: Path) -> Json:
    """A count, then a line per task: number, duration, count of predecessors, predecessors."""
    lines = [(n, line.partition("#")[0].split()) for n, line in enumerate(read_text(path).splitlines(), start=1)]
    lines = [(n, cells) for n, cells in lines if cells]
    durations, before = {}, {}
    for position, (number, cells) in enumerate(lines):
        numeric = all(cell.isascii() and cell.isdigit() and len(cell) < 15 for cell in cells)
        if not numeric or len(cells) != (3 + int(cells[2]) if position and len(cells) > 2 else 3 if position else 1):
            wanted = "task, duration, count of predecessors, predecessors" if position else "the number of tasks"
            raise BadInput(f"{path}, line {number}: expected whole numbers: {wanted}.")
        if position:
            task, duration, _, *before[int(cells[0])] = map(int, cells)
            durations[task] = duration
    count = int(lines[0][1][0]) if lines else 0
    if len(lines) != count + 3 or sorted(durations) != list(range(count + 2)):
        raise BadInput(f"{path}: expected a line for each task from 0 to {count + 1}. Is the file whole?")
    dummies = {task for task in (0, count + 1) if not durations[task]}
    return {
        "tasks": {f"T{task}": duration for task, duration in durations.items() if task not in dummies},
        "precedences": [[f"T{a}", f"T{b}"] for b in before for a in before[b] if not {a, b} & dummies],
    }
