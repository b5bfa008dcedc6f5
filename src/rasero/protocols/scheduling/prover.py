"""Find a short proof that nothing ends by a horizon. What it finds is never trusted: the checker checks it."""

from collections.abc import Iterator
from typing import NamedTuple

from rasero.core.records import Json
from rasero.protocols.scheduling.network import Network

_PACKING_NODES = 2_000


class Case(NamedTuple):
    """One branch of a proof: the assumption that all ends by `horizon`, with these heads and tails."""

    network: Network
    horizon: int
    heads: list[int]
    tails: list[int]

    def early(self, task: int, at: int) -> "Case":
        tails = list(self.tails)
        tails[task] = max(tails[task], self.horizon - at - self.network.durations[task])
        return self._replace(tails=self.network.pushed_back(tails))

    def late(self, task: int, at: int) -> "Case":
        heads = list(self.heads)
        heads[task] = max(heads[task], at + 1)
        return self._replace(heads=self.network.pushed_forward(heads))


def root(network: Network, optimum: int) -> Case:
    return Case(network, optimum - 1, network.heads, network.tails)


def one_step(case: Case) -> Json | None:
    """The simplest kind of step that refutes the case."""
    return total_work(case) or chain(case) or work(case) or pack(case) or energy(case)


def total_work(case: Case) -> Json | None:
    total = sum(case.network.durations)
    bound = -(-total // case.network.workers)
    return {"rule": "work", "tasks": "all", "sum": total, "bound": bound} if bound > case.horizon else None


def chain(case: Case) -> Json | None:
    network, _, heads, tails = case
    p = network.durations
    tight = [task for task in range(len(p)) if heads[task] + p[task] + tails[task] > case.horizon]
    if not tight:
        return None
    tasks = tight[:1]
    while following := [t for t in network.after[tasks[-1]] if p[t] + tails[t] == tails[tasks[-1]]]:
        tasks.append(following[0])
    return _step("chain", case, tasks, heads[tasks[0]], sum(p[task] for task in tasks), tails[tasks[-1]])


def work(case: Case) -> Json | None:
    for tasks, total, head, tail in _crowds(case):
        if total > case.network.workers * (case.horizon - head - tail):
            return _step("work", case, tasks, head, -(-total // case.network.workers), tail)
    return None


def pack(case: Case) -> Json | None:
    for tasks, head, room, tail in _tight_crowds(case):
        if cannot_pack(case.network, tasks, room):
            return _step("pack", case, tasks, head, room + 1, tail, load=room + 1)
    return None


def everything_packs(case: Case) -> bool:
    """Whether it is certain that no pack step refutes the case."""
    return all(_packs(case.network, tasks, room) for tasks, _, room, _ in _tight_crowds(case))


def cannot_pack(network: Network, tasks: list[int], room: int) -> bool:
    """False also where the search gives up."""
    return _packs(network, tasks, room) is False


def _packs(network: Network, tasks: list[int], room: int) -> bool | None:
    """Whether the tasks can be dealt out with at most `room` for each worker. None where the search gives up."""
    durations = sorted((network.durations[task] for task in tasks), reverse=True)
    stack = [(0, (0,) * network.workers)]
    seen = set(stack)
    while stack and len(seen) < _PACKING_NODES:
        placed, loads = stack.pop()
        if placed == len(durations):
            return True
        for i in reversed(range(len(loads))):
            state = placed + 1, tuple(sorted((*loads[:i], loads[i] + durations[placed], *loads[i + 1 :])))
            if state[1][-1] <= room and state not in seen:
                seen.add(state)
                stack.append(state)
    return None if stack else False


def energy(case: Case) -> Json | None:
    network, horizon, heads, tails = case
    interval = _overload(case)
    if not interval and (mirrored := _overload(case._replace(heads=tails, tails=heads))):
        interval = horizon - mirrored[1], horizon - mirrored[0]
    if not interval:
        return None
    a, b = interval
    overlaps = (min(p, b - a, heads[i] + p - a, b - horizon + tails[i] + p) for i, p in enumerate(network.durations))
    parts = {name: overlap for name, overlap in zip(network.names, overlaps, strict=True) if overlap > 0}
    return {"rule": "energy", "from": a, "to": b, "parts": sorted(map(list, parts.items())), "sum": sum(parts.values())}


def split(case: Case, cases: int) -> Json | None:
    """A split into two or three cases that one step each refutes."""
    for task, duration in enumerate(case.network.durations):
        # The later the cut, the harder the early side and the easier the late: find the latest cut that works.
        low, high, early = case.heads[task], case.horizon - case.tails[task] - duration - 1, None
        while low <= high:
            middle = (low + high) // 2 if early else low
            if step := one_step(case.early(task, middle)):
                early, low = step, middle + 1
            else:
                high = middle - 1
        if early:
            rest = case.late(task, high)
            if late := one_step(rest) or (split(rest, cases - 1) if cases > 2 else None):
                return {"rule": "split", "task": case.network.names[task], "at": high, "early": [early], "late": [late]}
    return None


def _crowds(case: Case) -> Iterator[tuple[list[int], int, int, int]]:
    """For each head and tail, the tasks that lie wholly between them, with their total duration."""
    by_tail = sorted(range(len(case.tails)), key=lambda task: -case.tails[task])
    for head in sorted(set(case.heads)):
        tasks, total = [task for task in by_tail if case.heads[task] >= head], 0
        for count, task in enumerate(tasks, start=1):
            total += case.network.durations[task]
            if count == len(tasks) or case.tails[tasks[count]] < case.tails[task]:
                yield tasks[:count], total, head, case.tails[task]


def _tight_crowds(case: Case) -> Iterator[tuple[list[int], int, int, int]]:
    """The crowds that may not fit, each with its head, its room and its tail."""
    workers, longest = case.network.workers, max(case.network.durations)
    for tasks, total, head, tail in _crowds(case):
        room = case.horizon - head - tail
        # With more slack than this, dealing each task to the least loaded worker always fits.
        if workers * room - total < (workers - 1) * (longest - 1):
            yield tasks, head, room, tail


def _overload(case: Case) -> tuple[int, int] | None:
    """For a fixed start, each task's least overlap grows with the end as a ramp: sweep over the ramps."""
    network, horizon, heads, tails = case
    windows = [(p, heads[i] + p, horizon - tails[i] - p) for i, p in enumerate(network.durations)]
    for a in sorted({*heads, *(time for _, *times in windows for time in times if 0 <= time < horizon)}):
        bends = []
        for p, earliest_end, latest_start in windows:
            if earliest_end > a:
                rises = max(a, latest_start)
                bends += [(rises, 1), (rises + min(p, earliest_end - a), -1)]
        excess, slope, previous = 0, -network.workers, a
        for time, bend in sorted(bends):
            excess += slope * (time - previous)
            if excess > 0:
                return a, time
            slope, previous = slope + bend, time
    return None


def _step(rule: str, case: Case, tasks: list[int], head: int, span: int, tail: int, **more: int) -> Json:
    names = [case.network.names[task] for task in tasks]
    total = sum(case.network.durations[task] for task in tasks)
    listed = names if rule == "chain" else sorted(names)
    return {
        "rule": rule,
        "tasks": listed,
        "sum": total,
        "head": head,
        "tail": tail,
        **more,
        "bound": head + span + tail,
    }
