"""Levels 6 to 8, which are hard by their structure and not by their size."""

from dataclasses import dataclass

from rasero.core.draws import Draws
from rasero.core.records import Json
from rasero.protocols.scheduling import prover
from rasero.protocols.scheduling.drafts import planted, random_network
from rasero.protocols.scheduling.greedy import greedy_makespans, noisy_greedy
from rasero.protocols.scheduling.network import Network
from rasero.protocols.scheduling.proof_kinds import proof_of_kind
from rasero.protocols.scheduling.shaving import proof_by_cases
from rasero.protocols.scheduling.solver import branch_and_bound, gapless_schedule

NODE_LIMIT = 3_000
"""Counted in nodes, not seconds, and with no CP-SAT, so that every machine keeps the same problems."""
_GREEDY_TRIES = 200

Found = tuple[Network, list[int], Json]
"""A problem, the starts of an optimal schedule, and a proof."""


@dataclass(frozen=True)
class Gapless:
    """The proof is the total work, and the schedule that meets it leaves no worker idle for a moment."""

    tasks: int
    workers: int
    longest: int
    precedence_percent: int
    fewest_nodes: int
    """What our own search must at least need, or a little backtracking would do."""

    def drawn(self, draws: Draws) -> Found | None:
        network, starts = planted(draws, self.tasks, self.workers, (1, self.longest), self.precedence_percent)
        optimum = network.makespan(starts)
        if _luck_finds(draws, network, optimum):
            return None
        # A problem is kept only if `solve` can settle it without the planted schedule.
        if gapless_schedule(network, self.fewest_nodes) or not gapless_schedule(network):
            return None
        step = prover.total_work(prover.root(network, optimum))
        return (network, starts, step) if step else None


@dataclass(frozen=True)
class BeyondGreedy:
    """The proof is one step of the family's kind, and not even noisy greedy finds the schedule."""

    tier: str
    tasks: int
    workers: int
    longest: int

    def drawn(self, draws: Draws) -> Found | None:
        network = random_network(draws, self.tasks, self.workers, (1, self.longest))
        # Rejecting here spares the search: a bottleneck always lifts the solver's first bound.
        if self.tier == "bottleneck" and branch_and_bound(network, 0).lower == network.simple_bound:
            return None
        if not (starts := _optimal_starts_that_greedy_misses(network)):
            return None
        optimum = network.makespan(starts)
        step = proof_of_kind(self.tier, prover.root(network, optimum))
        return (network, starts, step) if step and not _luck_finds(draws, network, optimum) else None


@dataclass(frozen=True)
class ManyCases:
    """Greedy fails, and the shortest proof that we find has many cases."""

    tasks: int
    workers: int
    longest: int
    fewest_cases: int
    most_cases: int

    def drawn(self, draws: Draws) -> Found | None:
        network = random_network(draws, self.tasks, self.workers, (1, self.longest))
        if not (starts := _optimal_starts_that_greedy_misses(network)):
            return None
        case = prover.root(network, network.makespan(starts))
        if not prover.everything_packs(case):
            return None
        cases, step = proof_by_cases(case, self.most_cases) or (0, {})
        return (network, starts, step) if cases >= self.fewest_cases else None


def _optimal_starts_that_greedy_misses(network: Network) -> list[int] | None:
    solution = branch_and_bound(network, NODE_LIMIT)
    return None if solution.optimum is None or solution.optimum in greedy_makespans(network) else solution.starts


def _luck_finds(draws: Draws, network: Network, optimum: int) -> bool:
    return any(noisy_greedy(draws, network) == optimum for _ in range(_GREEDY_TRIES))


UPPER_LEVELS: dict[str, dict[int, Gapless | BeyondGreedy | ManyCases]] = {
    "scheduling/search": {
        6: Gapless(tasks=18, workers=3, longest=30, precedence_percent=25, fewest_nodes=200),
        7: Gapless(tasks=24, workers=3, longest=60, precedence_percent=30, fewest_nodes=1_000),
        8: Gapless(tasks=28, workers=4, longest=99, precedence_percent=40, fewest_nodes=5_000),
    },
    **{
        f"scheduling/{tier}": {
            6: BeyondGreedy(tier, tasks=16, workers=3, longest=30),
            7: BeyondGreedy(tier, tasks=19, workers=3, longest=60),
            8: BeyondGreedy(tier, tasks=22, workers=3, longest=99),
        }
        for tier in ("bottleneck", "fit")
    },
    "scheduling/cases": {
        6: ManyCases(tasks=12, workers=3, longest=15, fewest_cases=3, most_cases=4),
        7: ManyCases(tasks=12, workers=3, longest=20, fewest_cases=4, most_cases=6),
        8: ManyCases(tasks=14, workers=3, longest=30, fewest_cases=5, most_cases=8),
    },
}
