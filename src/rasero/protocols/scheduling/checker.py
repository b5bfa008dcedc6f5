"""The proof checker, on which every verdict on a proof rests. It shares no code with the prover or the solver.

A proof shows that no schedule ends by T = C − 1. The checker assumes one does, and keeps for each task a head
(it cannot start earlier) and a tail (at least this long passes between its end and T).
"""

from itertools import pairwise
from typing import Any, NamedTuple

from rasero.protocols.scheduling.problem import Problem

MAX_STEPS = 500
MAX_DEPTH = 30
MAX_NUMBER = 10**13
MAX_PACK_WORK = 300_000

Step = dict[str, Any]


class ProofError(Exception):
    """`path` is like `1.early.2`. `stated` and `actual` are the false number and the true one, if any."""

    def __init__(
        self, code: str, path: str = "", field: str = "", stated: object = None, actual: object = None
    ) -> None:
        super().__init__(code)
        self.code, self.path, self.field, self.stated, self.actual = code, path, field, stated, actual


class Windows(NamedTuple):
    head: dict[str, int]
    tail: dict[str, int]


def check_proof(problem: Problem, claimed: object, proof: Any) -> None:
    """Raises the first ProofError in reading order. It never sees the optimum."""
    if not proof:
        raise ProofError("MISSING_PROOF")
    checker = Checker(problem, _number({"makespan": claimed}, "makespan", "") - 1)
    if checker.unrefuted(proof):
        raise ProofError("BOUND_TOO_WEAK", actual=checker.horizon)


class Checker:
    def __init__(self, problem: Problem, horizon: int) -> None:
        self.horizon = horizon
        self.refutes: dict[str, bool] = {}
        """For the report: the path of each step or case found true so far, and whether it rules out the horizon."""
        self._p, self._m, self._pack_work = problem.tasks, problem.workers, 0
        self._edges = _in_order(problem)
        self._follows: dict[str, set[str]] = {task: set() for task in problem.tasks}
        for before, after in reversed(self._edges):
            self._follows[before] |= {after} | self._follows[after]

    def unrefuted(self, proof: Any) -> list[Windows]:
        """The branches in which a schedule ending by the horizon could still be. None left is a proof."""
        if _size(proof, 0) > MAX_STEPS:
            raise ProofError("MALFORMED", field="limits")
        return self._steps(proof, self._pushed(dict.fromkeys(self._p, 0), dict.fromkeys(self._p, 0)), "")

    def _pushed(self, head: dict[str, int], tail: dict[str, int]) -> Windows:
        for before, after in self._edges:
            head[after] = max(head[after], head[before] + self._p[before])
        for before, after in reversed(self._edges):
            tail[before] = max(tail[before], tail[after] + self._p[after])
        return Windows(head, tail)

    def _steps(self, steps: Any, windows: Windows, path: str) -> list[Windows]:
        """Every step must be right, and one that refutes is enough."""
        if not isinstance(steps, list):
            raise ProofError("MALFORMED", path.rstrip("."), "steps")
        left = []
        for number, step in enumerate(steps, start=1):
            left.append(self._step(step, windows, f"{path}{number}"))
            self.refutes[f"{path}{number}"] = not left[-1]
        self.refutes[path.rstrip(".")] = [] in left
        return min(left, key=len, default=[windows])

    def _step(self, step: Any, windows: Windows, path: str) -> list[Windows]:
        if not isinstance(step, dict) or not isinstance(step.get("rule"), str):
            raise ProofError("MALFORMED", path, "rule")
        rule = step["rule"].lower()
        if rule == "split":
            return self._split(step, windows, path)
        if rule == "energy":
            return [] if self._overloaded(step, windows, path) else [windows]
        if rule in ("chain", "work", "pack"):
            return [] if self._bound(rule, step, windows, path) > self.horizon else [windows]
        raise ProofError("UNKNOWN_RULE", path, "rule", step["rule"])

    def _bound(self, rule: str, step: Step, windows: Windows, path: str) -> int:
        tasks = self._tasks(list(self._p) if step.get("tasks") == "all" else step.get("tasks"), path)
        if rule == "chain":
            for before, after in pairwise(tasks):
                if after not in self._follows[before]:
                    raise ProofError("NOT_A_CHAIN", path, "tasks", f"{before} → {after}")
        total = _exactly(step, sum(self._p[task] for task in tasks), path)
        first, last = (tasks[:1], tasks[-1:]) if rule == "chain" else (tasks, tasks)
        head = _at_most({"head": 0} | step, "head", min(windows.head[t] for t in first), "HEAD_NOT_JUSTIFIED", path)
        tail = _at_most({"tail": 0} | step, "tail", min(windows.tail[t] for t in last), "TAIL_NOT_JUSTIFIED", path)
        span = total if rule == "chain" else -(-total // self._m) if rule == "work" else _number(step, "load", path)
        if rule == "pack" and (load := self._load_within([self._p[task] for task in tasks], span - 1, path)):
            raise ProofError("PACKING_EXISTS", path, "load", span, load)
        return _at_most(step, "bound", head + span + tail, "BAD_ARITHMETIC", path)

    def _load_within(self, durations: list[int], most: int, path: str) -> int | None:
        """The least load of the busiest worker, if some deal keeps it within `most`."""
        loads = (0,) * min(self._m, len(durations))
        deals = {loads} if sum(durations) <= self._m * most else set()
        for duration in sorted(durations, reverse=True):
            loads = tuple(sorted((loads[0] + duration, *loads[1:])))
        if loads[-1] == -(-sum(durations) // self._m):  # dealing greedily is even, so no search is needed
            return loads[-1] if loads[-1] <= most else None
        for duration in sorted(durations, reverse=True):
            self._pack_work += len(deals) * min(self._m, len(durations))
            if self._pack_work > MAX_PACK_WORK:
                raise ProofError("MALFORMED", path, "limits")
            deals = {
                tuple(sorted((*loads[:i], load + duration, *loads[i + 1 :])))
                for loads in deals
                for i, load in enumerate(loads)
                if load + duration <= most and (i == 0 or load != loads[i - 1])
            }
        return min((loads[-1] for loads in deals), default=None)

    def _overloaded(self, step: Step, windows: Windows, path: str) -> bool:
        a, b, parts = _number(step, "from", path), _number(step, "to", path), step.get("parts")
        if a >= b:
            raise ProofError("MALFORMED", path, "to", b)
        if not isinstance(parts, list) or not all(isinstance(part, list) and len(part) == 2 for part in parts):
            raise ProofError("MALFORMED", path, "parts")
        total = 0
        for task, (_, part) in zip(self._tasks([name for name, _ in parts], path), parts, strict=True):
            p, latest_start = self._p[task], self.horizon - windows.tail[task] - self._p[task]
            least = max(0, min(p, b - a, windows.head[task] + p - a, b - latest_start))
            total += _at_most({task: part}, task, least, "PART_NOT_JUSTIFIED", path)
        return _exactly(step, total, path) > self._m * (b - a)

    def _split(self, step: Step, windows: Windows, path: str) -> list[Windows]:
        [task], at, (head, tail) = self._tasks([step.get("task")], path), _number(step, "at", path), windows
        early = self._pushed(dict(head), tail | {task: max(tail[task], self.horizon - at - self._p[task])})
        late = self._pushed(head | {task: max(head[task], at + 1)}, dict(tail))
        return self._steps(step.get("early"), early, f"{path}.early.") + self._steps(
            step.get("late"), late, f"{path}.late."
        )

    def _tasks(self, names: Any, path: str) -> list[str]:
        if not isinstance(names, list) or not names or not all(type(name) in (str, int) for name in names):
            raise ProofError("MALFORMED", path, "tasks")
        seen: dict[str, None] = {}
        for name in map(str, names):
            if name not in self._p or name in seen:
                raise ProofError("DUPLICATE_TASK" if name in seen else "UNKNOWN_TASK", path, "tasks", name)
            seen[name] = None
        return list(seen)


def _in_order(problem: Problem) -> list[tuple[str, str]]:
    """The precedences, so that one pass carries heads forward and one pass back carries tails."""
    position = {task: i for i, task in enumerate(problem.in_order())}
    return sorted(problem.precedences, key=lambda edge: position[edge[0]])


def _size(steps: Any, depth: int) -> int:
    if depth > MAX_DEPTH:
        return MAX_STEPS + 1
    listed = steps if isinstance(steps, list) else []
    branches = (step.get(side) for step in listed if isinstance(step, dict) for side in ("early", "late"))
    return len(listed) + sum(_size(branch, depth + 1) for branch in branches if branch)


def _number(step: Step, field: str, path: str) -> int:
    value = step.get(field)
    if type(value) is not int or not 0 <= value <= MAX_NUMBER:
        raise ProofError("MALFORMED", path, field)
    return value


def _exactly(step: Step, actual: int, path: str) -> int:
    if (stated := _number(step, "sum", path)) != actual:
        raise ProofError("FALSE_SUM", path, "sum", stated, actual)
    return actual


def _at_most(step: Step, field: str, known: int, code: str, path: str) -> int:
    if (stated := _number(step, field, path)) > known:
        raise ProofError(code, path, field, stated, known)
    return stated
