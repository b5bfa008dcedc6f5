"""A scheduling problem: tasks with durations, precedences, and identical workers."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from typing import Any, NamedTuple
from unicodedata import normalize

from typing_extensions import TypedDict

from rasero.core.errors import BadInput, clip, suggestion
from rasero.core.words import Words
from rasero.grading.numerals import written

MAX_TASKS = 1_000
MAX_WORKERS = 1_000
MAX_DURATION = 10**9


class WrittenProblem(TypedDict):
    """A problem as JSON holds it."""

    workers: int
    """How many identical workers there are."""
    tasks: dict[str, int]
    """The duration of each task, by name."""
    precedences: list[list[str]]
    """Pairs of tasks: the first must end before the second starts."""


@dataclass(frozen=True)
class Problem:
    workers: int
    tasks: dict[str, int]
    precedences: list[tuple[str, str]]

    def in_order(self) -> list[str]:
        """Lists every task after its predecessors."""
        sorter: TopologicalSorter[str] = TopologicalSorter(dict.fromkeys(self.tasks, ()))
        for before, after in self.precedences:
            sorter.add(after, before)
        return list(sorter.static_order())

    def as_json(self) -> WrittenProblem:
        return {"workers": self.workers, "tasks": self.tasks, "precedences": [list(p) for p in self.precedences]}


class Run(NamedTuple):
    task: str
    start: int | Fraction
    end: int | Fraction


Schedule = list[list[Run]]
"""A list of runs for each worker."""
WrittenSchedule = list[list[list[Any]]]
"""A schedule as JSON holds it: each run is [task, start, end]."""


def written_schedule(schedule: Schedule) -> WrittenSchedule:
    return [[list(run) for run in lane] for lane in schedule]


def time_in_words(time: int | Fraction) -> Words:
    """Writes a time in full, with each language's decimal mark."""
    text = written(time)
    return Words(text, text.replace(".", ","))


def problem_from(given: Any) -> Problem:
    """Reads a problem. Raises BadInput unless it can be scheduled."""
    if not isinstance(given, dict) or not isinstance(given.get("tasks"), dict) or not given["tasks"]:
        raise BadInput('a problem needs workers and tasks, as in {"workers": 2, "tasks": {"A": 3, "B": 5}}.')
    if len(given["tasks"]) > MAX_TASKS:
        raise BadInput(f"{len(given['tasks'])} tasks is past the limit of {MAX_TASKS}. Use a smaller problem.")
    if not all(name and name == name.strip() for name in given["tasks"]):
        raise BadInput("a task's name is empty, or has spaces around it. Rename it.")
    workers = _positive(given.get("workers"), "workers", MAX_WORKERS)
    tasks = {
        _name(name): _positive(p, f"the duration of {clip(name)}", MAX_DURATION) for name, p in given["tasks"].items()
    }
    for key in () if "precedences" in given else given:
        if re.search("preced|predec|depend|edge|arista", str(key), re.IGNORECASE):
            raise BadInput(f"{clip(key)!r} would be ignored, and the tasks left unordered. Rename it to precedences.")
    pairs = given.get("precedences") or []
    if not isinstance(pairs, list) or not all(isinstance(p, list | tuple) and len(p) == 2 for p in pairs):
        raise BadInput('precedences must be pairs, as in [["A", "B"]] for A before B.')
    precedences = list(dict.fromkeys((_name(before), _name(after)) for before, after in pairs))
    for name in (name for pair in precedences for name in pair if name not in tasks):
        raise BadInput(f"a precedence names the unknown task {clip(name)!r}. {suggestion(name, tasks)}")
    problem = Problem(workers, tasks, precedences)
    try:
        problem.in_order()
    except CycleError as cycle:
        raise BadInput(f"the precedences form a cycle: {clip(' → '.join(cycle.args[1]), 300)}. Remove one.") from None
    return problem


def _name(given: object) -> str:
    return normalize("NFC", str(given))


def _positive(value: Any, what: str, most: int) -> int:
    if (
        isinstance(value, int | float | Decimal)
        and not isinstance(value, bool)
        and 1 <= value <= most
        and not value % 1
    ):
        return int(value)
    shown = "nothing" if value is None else clip(repr(value) if isinstance(value, str) else str(value), 30)
    raise BadInput(f"{what} must be a positive integer, {most} at most, not {shown}.")
