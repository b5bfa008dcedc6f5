"""The source's cases, and plain oracles for small problems."""

import json

import rasero
from rasero.protocols.scheduling.problem import Problem


def problem(tasks, edges, workers=2):
    durations = {task[0]: int(task[1:]) for task in tasks.split()}
    return {"workers": workers, "tasks": durations, "precedences": [list(edge) for edge in edges.split()]}


def lanes(*workers):
    return [[[run[0], *map(int, run[1:].split("-"))] for run in worker.split()] for worker in workers]


CASE_3 = problem("A5 B3 C3 D2 E5 F1 G4 H1 I5 J3", "AE BC DE DG DJ EF FH FI")
CASE_4 = problem("A4 B1 C2 D6 E4 F2 G6 H5 I1 J3", "AB AC AD BE EF DG DH FH FI GI CJ DJ")
BEST_4 = lanes("A0-4 D4-10 G10-16 J16-19", "B4-5 E5-9 F9-11 C11-13 H13-18 I18-19")
PROOF_4 = [{"rule": "work", "tasks": list("BCDEFGHIJ"), "sum": 30, "head": 4, "bound": 19}]


def answer(makespan=19, schedule=BEST_4, proof=PROOF_4):
    return json.dumps({"makespan": makespan, "schedule": schedule, "proof": proof})


def checked(response, given=CASE_4, **more):
    [verdict] = rasero.check([{"problem": given, "response": response, **more}])
    return verdict


def small_problem(draws, most_tasks=6, longest=4):
    names = "ABCDEFGHI"[: draws.integer(2, most_tasks)]
    percent = draws.choice([15, 30, 50])
    edges = [(a, b) for j, b in enumerate(names) for a in names[:j] if draws.chance(percent)]
    return Problem(draws.integer(1, 3), {name: draws.integer(1, longest) for name in names}, edges)


def all_schedules(given, horizon, starts=None):
    """Every assignment of integer starts that ends by the horizon. Tasks must be listed in precedence order."""
    starts = starts or {}
    if len(starts) == len(given.tasks):
        yield starts
        return
    task, p = list(given.tasks)[len(starts)], given.tasks
    ready = max((starts[a] + p[a] for a, b in given.precedences if b == task), default=0)
    for start in range(ready, horizon - p[task] + 1):
        busy = (sum(s <= time < s + p[other] for other, s in starts.items()) for time in range(start, start + p[task]))
        if max(busy) < given.workers:
            yield from all_schedules(given, horizon, starts | {task: start})
