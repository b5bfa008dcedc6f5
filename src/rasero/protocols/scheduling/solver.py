"""The exact solver: branch and bound over start times, with deliberate idle time allowed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import cycle, islice
from typing import Any

from rasero.protocols.scheduling.network import Network

NODE_LIMIT = 200_000
_FIRST_NODES = 3_000
_GAPLESS_NODES = 20_000
_NODES_A_TURN = 50

Running = tuple[tuple[int, int], ...]
"""(end, task) of the tasks still running, by end."""


@dataclass
class Solution:
    starts: list[int]
    upper: int
    lower: int

    @property
    def optimum(self) -> int | None:
        return self.upper if self.lower >= self.upper else None

    def offer(self, network: Network, starts: list[int]) -> None:
        if (makespan := network.makespan(starts)) < self.upper:
            self.starts, self.upper = starts, makespan


def solve(network: Network) -> Solution:
    """Past the node limit, CP-SAT takes over if it is installed. Otherwise the bounds stay apart."""
    node_limit = NODE_LIMIT * 40 // max(40, len(network.names))
    solution = branch_and_bound(network, min(node_limit, _FIRST_NODES))
    if solution.optimum is None and solution.lower * network.workers == sum(network.durations):
        # Twice what a generated problem needed, since numbering its tasks in another order breaks ties otherwise.
        solution.offer(network, gapless_schedule(network, min(node_limit, 2 * _GAPLESS_NODES)) or solution.starts)
    if solution.optimum is None:
        solution = branch_and_bound(network, node_limit)
    if solution.optimum is None and find_spec("ortools"):
        from rasero.protocols.scheduling.cpsat import solve_with_cpsat

        starts, lower = solve_with_cpsat(network, solution.lower, solution.upper)
        solution.offer(network, starts or solution.starts)
        solution.lower = max(solution.lower, lower)
    return solution


def branch_and_bound(network: Network, node_limit: int) -> Solution:
    starts, mirror = network.greedy(network.tails), network.mirror
    best = Solution(starts, network.makespan(starts), network.simple_bound)
    if best.optimum is None:
        best.offer(network, mirror.mirrored(mirror.greedy(mirror.tails)))
    if best.optimum is not None:
        return best
    tails, mirror_tails = _strong_tails(network), _strong_tails(mirror)
    best.lower = max(best.lower, _work_bound(network, mirror_tails[::-1], tails))
    _improve(best, network, tails, mirror_tails, node_limit)
    return best


def gapless_schedule(network: Network, node_limit: int = _GAPLESS_NODES) -> list[int] | None:
    """Looks only for a schedule in which nobody is ever idle, which prunes far more than improving step by step."""
    makespan = sum(network.durations) // network.workers
    best = Solution([], makespan + 1, makespan)
    _improve(best, network, _strong_tails(network), _strong_tails(network.mirror), node_limit)
    return best.starts or None


def _improve(best: Solution, network: Network, tails: list[int], mirror_tails: list[int], node_limit: int) -> None:
    """Searches for schedules shorter than `best`, until it is proven optimal or the nodes run out."""
    mirror = network.mirror
    # A problem that is hard from its start is often easy from its end, so the two searches take turns.
    searches = [(network, _search(network, tails, best)), (mirror, _search(mirror, mirror_tails, best))]
    for searched, search in islice(cycle(searches), node_limit // _NODES_A_TURN):
        if best.optimum is not None:
            break
        try:
            if found := next(search):
                best.offer(network, found if searched is network else mirror.mirrored(found))
        except StopIteration:
            best.lower = best.upper


def _strong_tails(network: Network) -> list[int]:
    """After a task, its descendants' work must be shared out as well as its longest chain run."""
    durations, workers = network.durations, network.workers
    tails, descendants = [0] * len(durations), [0] * len(durations)
    by_tail: list[tuple[int, int, int]] = []
    for task in reversed(range(len(durations))):
        tail = below = work = 0
        for successor in network.after[task]:
            below |= descendants[successor] | 1 << successor
            tail = max(tail, durations[successor] + tails[successor])
        for rest, bit, duration in by_tail:
            if below & bit:
                work += duration
                if work > (tail - rest) * workers:
                    tail = rest - (-work // workers)
        tails[task], descendants[task] = tail, below
        by_tail.append((tail, 1 << task, durations[task]))
        by_tail.sort(reverse=True)
    return tails


def _work_bound(network: Network, heads: Sequence[int], tails: Sequence[int]) -> int:
    """The best bound from tasks that all start after some head and end before some tail."""
    by_tail, workers = sorted(zip(tails, heads, network.durations, strict=True), reverse=True), network.workers
    bound = max(map(sum, by_tail))
    for least_head in set(heads):
        work = 0
        for tail, head, duration in by_tail:
            if head >= least_head:
                work += duration
                if work > (bound - least_head - tail) * workers:
                    bound = least_head + tail - (-work // workers)
    return bound


def _search(network: Network, tails: Sequence[int], best: Solution) -> Iterator[list[int] | None]:
    """Places tasks in order of start, depth first. Yields better schedules, or None to give up its turn."""
    durations, workers, everything = network.durations, network.workers, (1 << len(tails)) - 1
    needs = [sum(1 << other for other in predecessors) for predecessors in network.before]
    tasks = sorted(((tails[i], durations[i], i, 1 << i, needs[i]) for i in range(len(tails))), reverse=True)
    seen: dict[int, list[tuple[int, Running]]] = {}
    stack: list[tuple[int, int, Running, Any, list[Any]]] = [(0, 0, (), None, tasks)]
    nodes = 0
    while stack:
        placed, now, running, trail, left = stack.pop()
        nodes += 1
        if not nodes % _NODES_A_TURN:
            yield None
        if placed == everything:
            yield _starts(trail, len(tails))
            continue
        earlier = seen.setdefault(placed, [])
        if _dominated(now, running, earlier):
            continue
        earlier.append((now, running))
        left = [task for task in left if not placed & task[3]]
        choices, first_end, target, work = [], best.upper, best.upper - 1, 0
        for tail, duration, task, _, needed in left:
            # What must be done before this tail begins has to fit, beside what is still running.
            work += duration
            deadline = target - tail
            room = (deadline - now) * workers - work
            start = now
            for end, other in running:
                room -= (end if end < deadline else deadline) - now
                if needed >> other & 1:
                    start = end
            if room < 0 or start + duration > deadline:
                break
            if needed & placed == needed:
                choices.append((start, deadline - duration, task))
                if start + duration < first_end:
                    first_end = start + duration
        else:
            for start, _, task in sorted(choices, reverse=True):
                if start < first_end:  # or another task could be done, whole, while this one waits
                    busy = sorted((*running, (start + durations[task], task)))
                    free = max(start, busy[0][0]) if len(busy) == workers else start
                    still = tuple([run for run in busy if run[0] > free])
                    stack.append((placed | 1 << task, free, still, (task, start, trail), left))


def _dominated(now: int, running: Running, earlier: list[tuple[int, Running]]) -> bool:
    """Whether a state with the same tasks placed was no later in any respect."""
    ends = {task: end for end, task in running}
    for then, busy in earlier:
        if then <= now:
            for end, task in busy:
                if end > ends.get(task, now):
                    break
            else:
                return True
    return False


def _starts(trail: Any, count: int) -> list[int]:
    starts = [0] * count
    while trail:
        task, starts[task], trail = trail
    return starts
