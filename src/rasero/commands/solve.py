"""`solve`: optima for users' own problems."""

from rasero.core.records import Json
from rasero.protocols.scheduling import solver
from rasero.protocols.scheduling.files import Source, read_problems
from rasero.protocols.scheduling.network import Network


def solve(problems: Source, *, workers: int | None = None) -> list[Json]:
    """Takes a file or the rows. `optimum` is None where only the bounds could be proven."""
    solved = []
    for id, problem in read_problems(problems, workers):
        network = Network.of(problem)
        solution = solver.solve(network)
        schedule = [[list(run) for run in lane] for lane in network.schedule(solution.starts)]
        bounds = {"lower_bound": solution.lower, "upper_bound": solution.upper}
        solved.append({"id": id, "optimum": solution.optimum, "schedule": schedule, **bounds})
    return solved
