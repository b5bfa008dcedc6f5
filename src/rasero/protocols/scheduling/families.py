"""The five families: draw, solve, prove, then keep or reject."""

from dataclasses import dataclass

from rasero.core.draws import Draws
from rasero.core.errors import BadInput
from rasero.core.records import Json
from rasero.core.words import Language, Words
from rasero.extension.family import Family
from rasero.protocols.scheduling import prover
from rasero.protocols.scheduling.drafts import as_problem, padded, random_network
from rasero.protocols.scheduling.keys import key_of
from rasero.protocols.scheduling.network import Network
from rasero.protocols.scheduling.prompt import prompt_for
from rasero.protocols.scheduling.solver import branch_and_bound

SIZES = {1: 8, 2: 12, 3: 16, 4: 24, 5: 40}
MAX_DRAWS = 30_000
_NODE_LIMIT = 3_000
"""Counted in nodes, not seconds, and with no CP-SAT, so that every machine keeps the same problems."""
_LARGEST_CORE = 16
_PADDINGS_A_CORE = 10

Found = tuple[Network, list[int], Json]


@dataclass(frozen=True)
class Tier(Family):
    name: str
    workers: int = 2
    durations: tuple[int, int] = (1, 9)

    def compose(self, draws: Draws, level: int, language: Language) -> tuple[Words, Json, Json]:
        size = SIZES[level]
        # Large problems of the two hardest tiers are too rare to draw, so they grow around a small one.
        grown = size > _LARGEST_CORE and self.name in ("scheduling/fit", "scheduling/cases")
        for _ in range(MAX_DRAWS):
            found = self._kept(random_network(draws, 12 if grown else size, self.workers, self.durations))
            if found and grown:
                found = self._grown(draws, found, size)
            if found:
                problem = as_problem(found[0])
                return prompt_for(problem), dict(key_of(problem, *found)), {}
        raise BadInput(
            f"{self.name} found no problem in {MAX_DRAWS} draws with {size} tasks, {self.workers} workers and "
            f"durations {self.durations[0]} to {self.durations[1]}. Use fewer workers, a higher level or other "
            "durations."
        )

    def _grown(self, draws: Draws, core: Found, size: int) -> Found | None:
        tries = (self._kept(padded(draws, core[0], core[1], size, self.durations)) for _ in range(_PADDINGS_A_CORE))
        return next(filter(None, tries), None)

    def _kept(self, network: Network) -> Found | None:
        starts = network.greedy(network.tails)
        is_easy = network.makespan(starts) == network.simple_bound
        if is_easy != (self.name == "scheduling/warm-up"):
            return None
        solution = branch_and_bound(network, _NODE_LIMIT)
        if solution.optimum is None or solution.optimum <= max(network.durations):
            return None
        if any((makespan == solution.optimum) != is_easy for makespan in _greedy_makespans(network)):
            return None
        step = self._proof(prover.root(network, solution.optimum))
        return (network, solution.starts, step) if step else None

    def _proof(self, case: prover.Case) -> Json | None:
        """A proof of this tier's kind, if there is none of a simpler kind."""
        tier, network = self.name.partition("/")[2], case.network
        simple = prover.total_work(case) or prover.chain(case)
        if tier in ("warm-up", "search") or simple:
            return simple if tier in ("warm-up", "search") else None
        work = prover.work(case)
        if tier == "bottleneck" or work:
            return work if tier == "bottleneck" else None
        fit = prover.pack(case) or prover.energy(case)
        if tier == "fit":
            return None if prover.cannot_pack(network, list(range(len(network.names))), case.horizon) else fit
        return None if fit else prover.split(case, 2) or (prover.split(case, 3) if len(network.names) <= 12 else None)


def _greedy_makespans(network: Network) -> list[int]:
    """Critical-path greedy, under each of the tie rules that a person might use."""
    by_name = [sorted(network.names).index(name) for name in network.names]
    rules = [by_name, list(network.durations)]
    rules += [[-value for value in rule] for rule in rules]
    return [network.makespan(network.greedy(network.tails, rule)) for rule in rules]


FAMILIES = [Tier(f"scheduling/{tier}") for tier in ("warm-up", "search", "bottleneck", "fit", "cases")]
