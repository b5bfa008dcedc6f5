"""`solve`: optima for users' own problems."""

from typing import Any

from typing_extensions import TypedDict

from rasero.core.progress import tracked
from rasero.core.records import Json
from rasero.files.rows import Row
from rasero.protocols.certified.given import problem_in, solved
from rasero.protocols.certified.kinds import family_of
from rasero.protocols.scheduling import solver
from rasero.protocols.scheduling.files import Source, problem_rows, scheduling_problem_in
from rasero.protocols.scheduling.network import Network
from rasero.protocols.scheduling.problem import Problem, WrittenSchedule, written_schedule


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


class SolvedCertified(TypedDict):
    """The best answer to one certified problem."""

    id: Any
    """The problem's `id` as it was given, or else its number, from 1."""
    optimum: int
    """The best value."""
    solution: Any
    """A solution of that value, in the form that the prompt asks for."""
    proof: Any
    """A checked proof that nothing is better. Null if no short one was found."""


def solve(problems: Source, *, workers: int | None = None) -> list[Solved | SolvedCertified]:
    """Finds the optimum of each problem. Takes a file or the rows.

    A problem with a `kind`, such as `route`, is a certified problem. One with none is a scheduling problem.
    """
    # Every row is read first, so that a mistake in the last is told before any long search.
    read = [(row, _problem(row, workers)) for row in problem_rows(problems, workers)]
    found: list[Solved | SolvedCertified] = []
    for number, (row, problem) in enumerate(tracked(read, "Solving"), start=1):
        id = row.cells.get("id", number)
        with row.blamed():
            found.append(_scheduled(id, problem) if isinstance(problem, Problem) else _certified(id, problem))
    return found


def _problem(row: Row, workers: int | None) -> Problem | Json:
    with row.blamed():
        if (given := problem_in(row)) is not None:
            family_of(given).read(given)
            return given
    return scheduling_problem_in(row, workers)


def _certified(id: Any, given: Json) -> SolvedCertified:
    answer = solved(given)
    return SolvedCertified(id=id, optimum=answer.value, solution=answer.solution, proof=answer.proof)


def _scheduled(id: Any, problem: Problem) -> Solved:
    network = Network.of(problem)
    solution = solver.solve(network)
    schedule = written_schedule(network.schedule(solution.starts))
    return Solved(
        id=id, optimum=solution.optimum, schedule=schedule, lower_bound=solution.lower, upper_bound=solution.upper
    )
