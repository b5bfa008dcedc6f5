"""Is a schedule valid? Every violation is named."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, NamedTuple

from rasero.analysis.results import grouped
from rasero.core.errors import clip
from rasero.core.words import Words, same
from rasero.protocols.scheduling.problem import Problem, Run, Schedule, time_in_words

Kind = Literal[
    "missing", "unknown", "repeated", "negative", "duration", "precedence", "extra_worker", "overlap", "claim"
]

# For each kind, its sentence, and the words that follow a task's or a worker's name in a chart.
_WORDING: dict[Kind, tuple[Words, Words]] = {
    "missing": (Words("{0} is missing", "falta {0}"), Words("is missing", "falta")),
    "unknown": (Words("{0} is not a task", "{0} no es una tarea"), Words("is not a task", "no es una tarea")),
    "repeated": (
        Words("{0} appears {1} times", "{0} aparece {1} veces"),
        Words("appears {1} times", "aparece {1} veces"),
    ),
    "negative": (
        Words("{0} starts before 0", "{0} empieza antes de 0"),
        Words("starts before 0", "empieza antes de 0"),
    ),
    "duration": (
        Words("{0} lasts {1}, not {2}", "{0} dura {1}, no {2}"),
        Words("lasts {1}, not {2}", "dura {1}, no {2}"),
    ),
    "precedence": (
        Words("{0} starts at {1}, before {2} ends at {3}", "{0} empieza en {1}, antes de que {2} termine en {3}"),
        Words("does not wait for {2}", "no espera a {2}"),
    ),
    "extra_worker": (
        Words("it uses {0} workers, and there are {1}", "usa {0} trabajadores, y hay {1}"),
        Words("extra, the limit is {1}", "sobra, el límite es {1}"),
    ),
    "overlap": (
        Words("{0} and {1} overlap on worker {2}", "{0} y {1} se solapan en el trabajador {2}"),
        Words("overlaps {0}", "se solapa con {0}"),
    ),
    "claim": (
        Words("it ends at {0}, not at the claimed {1}", "termina en {0}, no en el {1} declarado"),
        Words("Claims {1}, but ends at {0}", "Declara {1}, pero termina en {0}"),
    ),
}


class Violation(NamedTuple):
    kind: Kind
    text: Words
    mark: Words
    """The same in a few words, for a chart."""
    tasks: tuple[str, ...] = ()
    """The missing task, or the two of a broken precedence."""
    runs: tuple[Run, ...] = ()
    """The runs to blame."""
    workers: tuple[int, ...] = ()
    """The workers to blame, from 1."""


def violations(problem: Problem, schedule: Schedule, claimed: int | Fraction) -> list[Violation]:
    runs = [run for lane in schedule for run in lane]
    found = [
        *_each_task_once(problem, runs),
        *_times(problem, runs),
        *_order(problem, runs),
        *_workers(problem, schedule),
    ]
    if (end := max((run.end for run in runs), default=0)) != claimed:
        found.append(_violation("claim", end, claimed))
    return found


def _each_task_once(problem: Problem, runs: list[Run]) -> Iterator[Violation]:
    by_task = grouped(runs, lambda run: run.task)
    for task in problem.tasks:
        if task not in by_task:
            yield _violation("missing", task)._replace(tasks=(task,))
    for task, own in by_task.items():
        if task not in problem.tasks:
            yield _violation("unknown", clip(task, 30))._replace(runs=tuple(own))
        elif len(own) > 1:
            yield _violation("repeated", task, len(own))._replace(runs=tuple(own))


def _times(problem: Problem, runs: list[Run]) -> Iterator[Violation]:
    for run in runs:
        task, start, end = run
        if start < 0:
            yield _violation("negative", task)._replace(runs=(run,))
        if task in problem.tasks and end - start != problem.tasks[task]:
            yield _violation("duration", task, end - start, problem.tasks[task])._replace(runs=(run,))


def _order(problem: Problem, runs: list[Run]) -> Iterator[Violation]:
    earliest = {run.task: run for run in sorted(runs, key=lambda run: -run.start)}
    ends = {run.task: run.end for run in sorted(runs, key=lambda run: run.end)}
    for before, after in problem.precedences:
        if before in ends and after in earliest and earliest[after].start < ends[before]:
            violation = _violation("precedence", after, earliest[after].start, before, ends[before])
            yield violation._replace(tasks=(before, after), runs=(earliest[after],))


def _workers(problem: Problem, schedule: Schedule) -> Iterator[Violation]:
    used = tuple(worker for worker, lane in enumerate(schedule, start=1) if lane)
    if len(used) > problem.workers:
        yield _violation("extra_worker", len(used), problem.workers)._replace(workers=used[problem.workers :])
    for worker, lane in enumerate(schedule, start=1):
        latest = None
        for run in sorted(lane, key=lambda run: run.start):
            if latest and run.start < latest.end:
                yield _violation("overlap", latest.task, run.task, worker)._replace(runs=(run,), workers=(worker,))
            latest = run if not latest or run.end > latest.end else latest


def _violation(kind: Kind, *facts: str | int | Fraction) -> Violation:
    en, es = zip(*(same(fact) if isinstance(fact, str) else time_in_words(fact) for fact in facts), strict=True)
    text, mark = (Words(words.en.format(*en), words.es.format(*es)) for words in _WORDING[kind])
    return Violation(kind, text, mark)
