"""Our branch and bound beside CP-SAT, in one run: python benchmarks/solver.py

CP-SAT gets one thread, a cumulative model and the work bound. Both times include building the model.
"""

import time
from collections import defaultdict
from itertools import product

from rasero.core.draws import Draws
from rasero.protocols.scheduling.cpsat import solve_with_cpsat
from rasero.protocols.scheduling.network import Network
from rasero.protocols.scheduling.problem import Problem
from rasero.protocols.scheduling.solver import NODE_LIMIT, branch_and_bound

SIZES = (5, 8, 10, 12, 16, 20, 25, 30)
EACH = 3


def problems():
    for size, workers, percent, longest, index in product(SIZES, (2, 3, 4), (10, 20, 35), (9, 30), range(EACH)):
        draws = Draws("benchmark", size, workers, percent, longest, index)
        tasks = {f"t{i}": draws.integer(1, longest) for i in range(size)}
        edges = [(f"t{i}", f"t{j}") for j in range(size) for i in range(j) if draws.chance(percent)]
        yield (workers, percent, longest), Problem(workers, tasks, edges)


def cpsat(problem):
    work = sum(problem.tasks.values())
    return solve_with_cpsat(Network.of(problem), -(-work // problem.workers), work, threads=1)[1]


def ours(problem):
    """At the node limit the product hands over to CP-SAT, so that time is counted as ours."""
    return branch_and_bound(Network.of(problem), NODE_LIMIT).optimum or cpsat(problem)


def timed(work, *arguments):
    started = time.process_time()
    return work(*arguments), time.process_time() - started


def main():
    kinds = defaultdict(list)
    for kind, problem in problems():
        (mine, my_time), (theirs, their_time) = timed(ours, problem), timed(cpsat, problem)
        assert mine == theirs, problem
        kinds[kind].append((my_time, their_time))
    print("workers  edges  durations    ours  CP-SAT  problems lost")
    for (workers, percent, longest), times in sorted(kinds.items()):
        mine, theirs = map(sum, zip(*times, strict=True))
        print(
            f"{workers:7} {percent:5}% {f'1-{longest}':>10} {mine:7.3f} {theirs:7.3f} {sum(a > b for a, b in times):8}"
        )
    times = [pair for pairs in kinds.values() for pair in pairs]
    mine, theirs = map(sum, zip(*times, strict=True))
    median = sorted(b / a for a, b in times)[len(times) // 2]
    print(
        f"{len(times)} problems: ours {mine:.2f} s, CP-SAT {theirs:.2f} s, {theirs / mine:.1f} times faster (median "
        f"{median:.0f})"
    )


if __name__ == "__main__":
    main()
