"""`solve`: optima for users' own problems."""

from typing import Any

from typing_extensions import TypedDict

from rasero.core.progress import tracked
from rasero.protocols.scheduling import solver
from rasero.protocols.scheduling.files import Source, read_problems
from rasero.protocols.scheduling.network import Network
from rasero.protocols.scheduling.problem import WrittenSchedule, written_schedule


class Solved(TypedDict):
    """The best schedule found for one problem."""

    id: Any
    """The problem's `id` as it was given, or else its number, from 1."""
    optimum: int | None
    """The shortest makespan. Null where only the bounds could be proven."""
    schedule: WrittenSchedule
    """For each worker, its runs as [task, start, end]."""
    lower_bound: int
    """No schedule is shorter than this."""
    upper_bound: int
    """The makespan of `schedule`."""


def solve(problems: Source, *, workers: int | None = None) -> list[Solved]:
    """Finds the shortest schedule for each problem. Takes a file or the rows."""
    solved = []
    for id, problem in tracked(read_problems(problems, workers), "Solving"):
        network = Network.of(problem)
        solution = solver.solve(network)
        schedule = written_schedule(network.schedule(solution.starts))
        solved.append(
            Solved(
                id=id,
                optimum=solution.optimum,
                schedule=schedule,
                lower_bound=solution.lower,
                upper_bound=solution.upper,
            )
        )
    return solved
