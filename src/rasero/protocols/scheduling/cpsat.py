"""The hand-over to OR-Tools' CP-SAT (extra `cpsat`), for what branch and bound leaves open."""

from math import ceil

from ortools.sat.python import cp_model

from rasero.protocols.scheduling.network import Network

SECONDS = 120


def solve_with_cpsat(network: Network, lower: int, upper: int, threads: int = 8) -> tuple[list[int] | None, int]:
    """The best start times found, if any, and a proven lower bound."""
    model, durations = cp_model.CpModel(), network.durations
    makespan = model.new_int_var(lower, upper, "")
    starts = [model.new_int_var(0, upper - duration, "") for duration in durations]
    for task, start in enumerate(starts):
        model.add(start + durations[task] <= makespan)
        for other in network.before[task]:
            model.add(starts[other] + durations[other] <= start)
    runs = [model.new_fixed_size_interval_var(start, p, "") for start, p in zip(starts, durations, strict=True)]
    model.add_cumulative(runs, [1] * len(runs), network.workers)
    model.minimize(makespan)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = threads
    solver.parameters.max_time_in_seconds = SECONDS
    if solver.solve(model) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return None, lower
    return [solver.value(start) for start in starts], ceil(solver.best_objective_bound - 1e-6)
