"""Is a schedule valid? Every violation is named."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from rasero.core.errors import clip
from rasero.core.words import Words
from rasero.grading.numerals import written
from rasero.protocols.scheduling.problem import Problem, Run, Schedule


class Violation(NamedTuple):
    tasks: tuple[str, ...]
    text: Words


def violations(problem: Problem, schedule: Schedule, claimed: int | Fraction) -> list[Violation]:
    runs = [run for lane in schedule for run in lane]
    found = [
        *_each_task_once(problem, runs),
        *_times(problem, runs),
        *_order(problem, runs),
        *_workers(problem, schedule),
    ]
    if (end := max((run.end for run in runs), default=0)) != claimed:
        times = written(end), written(claimed)
        found.append(
            _violation((), "it ends at {}, not at the claimed {}", "termina en {}, no en el {} declarado", *times)
        )
    return found


def _each_task_once(problem: Problem, runs: list[Run]) -> Iterator[Violation]:
    counts = Counter(run.task for run in runs)
    for task in problem.tasks:
        if task not in counts:
            yield _violation((task,), "{} is missing", "falta {}", task)
    for task, count in counts.items():
        if task not in problem.tasks:
            yield _violation((task,), "{} is not a task", "{} no es una tarea", clip(task, 30))
        elif count > 1:
            yield _violation((task,), "{} appears {} times", "{} aparece {} veces", task, count)


def _times(problem: Problem, runs: list[Run]) -> Iterator[Violation]:
    for task, start, end in runs:
        if start < 0:
            yield _violation((task,), "{} starts before 0", "{} empieza antes de 0", task)
        if task in problem.tasks and end - start != problem.tasks[task]:
            lasts = written(end - start), problem.tasks[task]
            yield _violation((task,), "{} lasts {}, not {}", "{} dura {}, no {}", task, *lasts)


def _order(problem: Problem, runs: list[Run]) -> Iterator[Violation]:
    starts = {run.task: run.start for run in sorted(runs, key=lambda run: -run.start)}
    ends = {run.task: run.end for run in sorted(runs, key=lambda run: run.end)}
    for before, after in problem.precedences:
        if before in ends and after in starts and starts[after] < ends[before]:
            told = after, written(starts[after]), before, written(ends[before])
            yield _violation(
                (before, after),
                "{} starts at {}, before {} ends at {}",
                "{} empieza en {}, antes de que {} termine en {}",
                *told,
            )


def _workers(problem: Problem, schedule: Schedule) -> Iterator[Violation]:
    if (used := sum(map(bool, schedule))) > problem.workers:
        yield _violation(
            (), "it uses {} workers, and there are {}", "usa {} trabajadores, y hay {}", used, problem.workers
        )
    for worker, lane in enumerate(schedule, start=1):
        latest = None
        for run in sorted(lane, key=lambda run: run.start):
            if latest and run.start < latest.end:
                pair = latest.task, run.task
                yield _violation(
                    pair, "{} and {} overlap on worker {}", "{} y {} se solapan en el trabajador {}", *pair, worker
                )
            latest = run if not latest or run.end > latest.end else latest


def _violation(tasks: tuple[str, ...], en: str, es: str, *values: object) -> Violation:
    return Violation(tasks, Words(en.format(*values), es.format(*values)))
