"""Random problems, before anyone knows whether they are worth keeping."""

from collections.abc import Sequence
from itertools import accumulate, chain, pairwise, product
from string import ascii_uppercase

from rasero.core.draws import Draws
from rasero.protocols.scheduling.network import Network
from rasero.protocols.scheduling.problem import Problem

# T is the horizon in the prompt, so no task takes that letter.
_LETTERS = ascii_uppercase.replace("T", "")
_NAMES = [*_LETTERS, *map("".join, product(_LETTERS, repeat=2))]


def random_network(draws: Draws, size: int, workers: int, durations: tuple[int, int]) -> Network:
    """Edges thin out with size and workers, or one chain would decide every problem."""
    percent = max(3, min(35, 560 // size) * 2 // workers)
    before = [[other for other in range(task) if draws.chance(percent)] for task in range(size)]
    return _named(draws, workers, draws.integers(*durations, size), before)


def padded(draws: Draws, core: Network, starts: Sequence[int], size: int, durations: tuple[int, int]) -> Network:
    """The core between two busy stretches, each as long as its own chain, so the core's proof still holds."""
    extra = size - len(core.names)
    opening = _stretch(draws, draws.integer(extra // 3, extra - extra // 3), core.workers, durations)
    closing = _stretch(draws, extra - len(opening), core.workers, durations)
    lead = max(end for _, end, _ in opening)
    resume = lead + core.makespan(starts)
    runs = [
        *opening,
        *((lead + head, lead + head, False) for head in core.heads),
        *((resume + start, resume + end, on_chain) for start, end, on_chain in closing),
    ]
    inside = range(len(opening), len(opening) + len(core.names))
    spine = [i for i, (_, _, on_chain) in enumerate(runs) if on_chain]
    edges = {(inside[other], inside[task]) for task, predecessors in enumerate(core.before) for other in predecessors}
    edges |= set(pairwise(spine))
    edges |= {(i, j) if i < j else (j, i) for i in spine for j in inside}
    # Other edges only agree with the planted schedule, so they leave the optimum where it is.
    for i, j in product(range(size), repeat=2):
        if i < j and not (i in inside and j in inside) and (i in inside or j in inside or runs[i][1] <= runs[j][0]):
            edges |= {(i, j)} if draws.chance(30 if runs[j][0] - runs[i][1] < 2 * durations[1] else 60) else set()
    lengths = [
        *(end - start for start, end, _ in opening),
        *core.durations,
        *(end - start for start, end, _ in closing),
    ]
    return _named(draws, core.workers, lengths, [[i for i in range(j) if (i, j) in edges] for j in range(size)])


def planted(
    draws: Draws, size: int, workers: int, durations: tuple[int, int], percent: int
) -> tuple[Network, list[int]]:
    """Cuts a timeline on which nobody is ever idle into tasks. Returns them and their starts, which are optimal.

    A task that ends before another starts precedes it by a chance of `percent`, whoever runs them, so the precedences
    do not mark out the workers.
    """
    each = size // workers
    lanes = [draws.integers(*durations, each)]
    while len(lanes) < workers:
        # Drawing again until the last task is in range leaves it distributed like the others.
        lane = draws.integers(*durations, each - 1)
        if durations[0] <= (missing := sum(lanes[0]) - sum(lane)) <= durations[1]:
            lanes.append([*lane, missing])
    runs = sorted(run for lane in lanes for run in pairwise(accumulate(lane, initial=0)))
    before = [[i for i, (_, end) in enumerate(runs) if end <= start and draws.chance(percent)] for start, _ in runs]
    return _named(draws, workers, [end - start for start, end in runs], before), [start for start, _ in runs]


def as_problem(network: Network) -> Problem:
    """In order of name, without the precedences that others imply."""
    ancestors: list[set[int]] = []
    precedences = []
    for task, predecessors in enumerate(network.before):
        implied = set(chain.from_iterable(ancestors[other] for other in predecessors))
        precedences += [(network.names[other], network.names[task]) for other in predecessors if other not in implied]
        ancestors.append(implied | set(predecessors))
    tasks = sorted(zip(network.names, network.durations, strict=True), key=lambda task: _NAMES.index(task[0]))
    return Problem(network.workers, dict(tasks), sorted(precedences, key=lambda pair: [*map(_NAMES.index, pair)]))


def _stretch(draws: Draws, size: int, workers: int, durations: tuple[int, int]) -> list[tuple[int, int, bool]]:
    """(start, end, on the chain) by start. The first worker runs a chain, and the others fit beside it."""
    free, runs = [0] * workers, []
    for duration in draws.integers(*durations, size):
        fitting = [worker for worker in range(1, workers) if free[worker] + duration <= free[0]]
        worker = fitting[0] if fitting else 0
        runs.append((free[worker], free[worker] + duration, worker == 0))
        free[worker] += duration
    return sorted(runs)


def _named(draws: Draws, workers: int, durations: Sequence[int], before: Sequence[Sequence[int]]) -> Network:
    """Names are shuffled, so that their order tells nothing."""
    return Network(workers, draws.shuffled(_NAMES[: len(durations)]), durations, before)
