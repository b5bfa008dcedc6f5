"""The five families: draw, solve, prove, then keep or reject."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rasero.core.draws import Draws
from rasero.core.errors import BadInput
from rasero.core.records import Item, Json
from rasero.core.words import Language, Words
from rasero.extension.family import LEVELS, USUAL_LEVELS, Family
from rasero.protocols.scheduling import prover
from rasero.protocols.scheduling.drafts import as_problem, padded, random_network
from rasero.protocols.scheduling.greedy import greedy_makespans
from rasero.protocols.scheduling.keys import key_of
from rasero.protocols.scheduling.network import Network
from rasero.protocols.scheduling.prompt import WORDING, prompt_for
from rasero.protocols.scheduling.proof_kinds import proof_of_kind
from rasero.protocols.scheduling.solver import branch_and_bound
from rasero.protocols.scheduling.upper_levels import NODE_LIMIT, UPPER_LEVELS, Found

SIZES = {1: 8, 2: 12, 3: 16, 4: 24, 5: 40}
MAX_DRAWS = 30_000
_LARGEST_CORE = 16
_PADDINGS_A_CORE = 10


@dataclass(frozen=True)
class Tier(Family):
    name: str
    workers: int = 2
    durations: tuple[int, int] = (1, 9)
    levels: range = USUAL_LEVELS
    version: int = WORDING

    def _item_draws(self, seed: int, level: int, index: int) -> Draws:
        # The versions differ only in their wording, so all draw the problems of the first.
        return Draws(self.name, 1, seed, level, index)

    def regenerated(self, item: Item, seed: int, language: Language, fields: Sequence[str]) -> Json | None:
        """Makes the item again in the wording that it was sealed with, so that earlier versions are checked too."""
        if item.tags["version"] in range(1, self.version):
            return replace(self, version=item.tags["version"]).regenerated(item, seed, language, fields)
        return super().regenerated(item, seed, language, fields)

    def compose(self, draws: Draws, level: int, language: Language) -> tuple[Words, Json, Json]:
        found = self._sized(draws, level) if level in SIZES else self._structured(draws, level)
        problem = as_problem(found[0])
        return prompt_for(problem, self.version), dict(key_of(problem, *found)), {}

    def _structured(self, draws: Draws, level: int) -> Found:
        if (self.workers, self.durations) != (Tier.workers, Tier.durations):
            raise BadInput(
                f"level {level} of {self.name} sets its own workers and durations. Remove those options, or keep to "
                "levels 1 to 5."
            )
        recipe = UPPER_LEVELS[self.name][level]
        while not (found := recipe.drawn(draws)):
            pass
        return found

    def _sized(self, draws: Draws, level: int) -> Found:
        size = SIZES[level]
        # Large problems of the two hardest tiers are too rare to draw, so they grow around a small one.
        grown = size > _LARGEST_CORE and self.name in ("scheduling/fit", "scheduling/cases")
        for _ in range(MAX_DRAWS):
            found = self._kept(random_network(draws, 12 if grown else size, self.workers, self.durations))
            if found and grown:
                found = self._grown(draws, found, size)
            if found:
                return found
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
        solution = branch_and_bound(network, NODE_LIMIT)
        if solution.optimum is None or solution.optimum <= max(network.durations):
            return None
        if any((makespan == solution.optimum) != is_easy for makespan in greedy_makespans(network)):
            return None
        step = proof_of_kind(self.name.partition("/")[2], prover.root(network, solution.optimum))
        return (network, solution.starts, step) if step else None


_NAMES = [f"scheduling/{tier}" for tier in ("warm-up", "search", "bottleneck", "fit", "cases")]
FAMILIES = [Tier(name, levels=LEVELS if name in UPPER_LEVELS else USUAL_LEVELS) for name in _NAMES]
