"""A problem with its tasks numbered in precedence order: what the solver and the prover work on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import heappop, heappush

from rasero.protocols.scheduling.problem import Problem, Run, Schedule


@dataclass(frozen=True)
class Network:
    workers: int
    names: Sequence[str]
    durations: Sequence[int]
    before: Sequence[Sequence[int]]
    """Each task's direct predecessors, all with lower numbers."""

    @classmethod
    def of(cls, problem: Problem) -> "Network":
        names = problem.in_order()
        number = {name: i for i, name in enumerate(names)}
        before: list[list[int]] = [[] for _ in names]
        for first, second in problem.precedences:
            before[number[second]].append(number[first])
        return cls(problem.workers, names, [problem.tasks[name] for name in names], before)

    @cached_property
    def after(self) -> list[list[int]]:
        found: list[list[int]] = [[] for _ in self.names]
        for task, predecessors in enumerate(self.before):
            for predecessor in predecessors:
                found[predecessor].append(task)
        return found

    @cached_property
    def mirror(self) -> "Network":
        """Time run backwards: task i becomes task n − 1 − i."""
        last = len(self.names) - 1
        before = [[last - task for task in successors] for successors in reversed(self.after)]
        return Network(self.workers, self.names[::-1], self.durations[::-1], before)

    @cached_property
    def heads(self) -> list[int]:
        return self.pushed_forward([0] * len(self.names))

    @cached_property
    def tails(self) -> list[int]:
        return self.pushed_back([0] * len(self.names))

    @cached_property
    def simple_bound(self) -> int:
        """The total work shared out, or the critical chain."""
        chain = max(duration + tail for duration, tail in zip(self.durations, self.tails, strict=True))
        return max(chain, -(-sum(self.durations) // self.workers))

    def pushed_forward(self, heads: list[int]) -> list[int]:
        for task, predecessors in enumerate(self.before):
            for other in predecessors:
                if (end := heads[other] + self.durations[other]) > heads[task]:
                    heads[task] = end
        return heads

    def pushed_back(self, tails: list[int]) -> list[int]:
        for task in reversed(range(len(tails))):
            rest = tails[task] + self.durations[task]
            for other in self.before[task]:
                if rest > tails[other]:
                    tails[other] = rest
        return tails

    def greedy(self, tails: Sequence[int], tie_breaks: Sequence[int] | None = None) -> list[int]:
        """Start times, when a free worker always takes the ready task with the longest way to go."""
        ranks = [(-p - tails[i], tie_breaks[i] if tie_breaks else 0, i) for i, p in enumerate(self.durations)]
        waiting, starts, now = [len(predecessors) for predecessors in self.before], [0] * len(ranks), 0
        ready = sorted(rank for rank in ranks if not waiting[rank[2]])
        running: list[tuple[int, int]] = []
        while ready or running:
            while ready and len(running) < self.workers:
                task = heappop(ready)[2]
                starts[task] = now
                heappush(running, (now + self.durations[task], task))
            now = running[0][0]
            while running and running[0][0] == now:
                for successor in self.after[heappop(running)[1]]:
                    waiting[successor] -= 1
                    if not waiting[successor]:
                        heappush(ready, ranks[successor])
        return starts

    def makespan(self, starts: Sequence[int]) -> int:
        return max(start + duration for start, duration in zip(starts, self.durations, strict=True))

    def mirrored(self, starts: Sequence[int]) -> list[int]:
        """The same schedule, as one of the mirror's."""
        end = self.makespan(starts)
        return [end - start - duration for start, duration in zip(starts, self.durations, strict=True)][::-1]

    def schedule(self, starts: Sequence[int]) -> Schedule:
        lanes: Schedule = [[] for _ in range(min(self.workers, len(starts)))]
        for start, task in sorted(zip(starts, range(len(starts)), strict=True)):
            lane = next(lane for lane in lanes if not lane or lane[-1].end <= start)
            lane.append(Run(self.names[task], start, start + self.durations[task]))
        return lanes
