"""The scheduling protocol."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Annotated, Self, cast

from pydantic import Field, model_validator

from rasero.analysis.accuracy_types import AccuracyAnalysis
from rasero.analysis.results import Results
from rasero.core.errors import BadInput
from rasero.core.records import Codes, Item, Json, Reply, Result, Verdict
from rasero.core.words import Language, Voice, Words
from rasero.document import Block, Cell, Section
from rasero.extension.family import Family, Level, levels_of
from rasero.extension.proofs.errors import ErrorWords
from rasero.extension.proofs.protocol import Proved
from rasero.extension.registry import chosen_families, families
from rasero.files.rows import Row
from rasero.files.settings import Settings
from rasero.protocols.scheduling import prover
from rasero.protocols.scheduling.drawing import case_blocks
from rasero.protocols.scheduling.errors import ERRORS
from rasero.protocols.scheduling.families import FAMILIES, Tier
from rasero.protocols.scheduling.figure_types import SchedulingFigures
from rasero.protocols.scheduling.files import read_problems
from rasero.protocols.scheduling.judging import SCHEME, judge_schedule
from rasero.protocols.scheduling.keys import SchedulingKey, key_of, proven_optimum
from rasero.protocols.scheduling.network import Network
from rasero.protocols.scheduling.problem import MAX_DURATION, Problem, problem_from
from rasero.protocols.scheduling.prompt import WORDING, prompt_for, statement
from rasero.protocols.scheduling.prose_proofs import coded_verdicts, is_accepted
from rasero.protocols.scheduling.prose_table import ACCEPTED, coded_findings, coded_section
from rasero.protocols.scheduling.solver import solve
from rasero.study.config import Count

_LABELS = {
    "schedule_valid": Words("Valid schedule", "Plan válido"),
    ACCEPTED: Words(
        "Proof accepted by the checker or by people", "Demostración aceptada por el verificador o por personas"
    ),
    "scheduling/warm-up": Words("Warm-up", "Calentamiento"),
    "scheduling/search": Words("Search", "Búsqueda"),
    "scheduling/bottleneck": Words("Bottleneck", "Cuello de botella"),
    "scheduling/fit": Words("Fit", "Encaje"),
    "scheduling/cases": Words("Cases", "Casos"),
}
_STARTER = """\
[scheduling]
# With no options: five cases of growing size, one from each family.
# families = ["warm-up", "search", "bottleneck", "fit", "cases"]
# levels = [1, 2, 3]         # 8, 12, 16, 24 and 40 tasks at levels 1 to 5; 6 to 8 are harder by structure
# count = 4                  # for each family and level
# workers = 2
# durations = [1, 9]
# files = ["problems.jsonl", "rand0000.stg"]   # your own problems
"""
_LARGEST_TO_SPLIT, _LARGEST_TO_PROVE = 60, 300


class SchedulingOptions(Settings):
    families: list[str] = []
    levels: list[Level] = []
    count: Count = 1
    workers: Annotated[int, Field(ge=2, le=64)] = 2
    durations: Annotated[list[Annotated[int, Field(ge=1, le=MAX_DURATION)]], Field(min_length=2, max_length=2)] = [1, 9]
    files: list[str] = []

    @model_validator(mode="after")
    def _shortest_first(self) -> Self:
        if self.durations[0] > self.durations[1]:
            raise ValueError("durations is [shortest, longest]. Swap them.")
        return self


class Scheduling(Proved[SchedulingOptions, SchedulingFigures]):
    title = Words("Scheduling battery", "Batería de planificación")
    Options = SchedulingOptions
    scheme = SCHEME

    @classmethod
    def starter(cls, language: Language) -> dict[str, str]:
        return {"study.toml": _STARTER}

    def sources(self) -> list[Path]:
        return [self.folder / name for name in self.options.files]

    def items(self, seed: int) -> Iterator[Item]:
        options = self.options
        for path in self.sources():
            for id, problem in read_problems(path, options.workers):
                key = _proven_key(f"{path}: {id}", problem)
                yield Item(str(id), prompt_for(problem).say(self.study.language), dict(key))
        if options.files and not (options.families or options.levels):
            return
        chosen = chosen_families(options.families, "scheduling") or FAMILIES
        for position, family in enumerate(chosen):
            levels = sorted(set(options.levels)) or [position + 1]
            # A family that ends early does not hold the others back. Alone, it says which levels it has.
            for level in [level for level in levels if level in levels_of(family) or len(chosen) == 1]:
                yield from self._tier(family).items(seed, level, options.count, self.study.language)

    def earlier_prompts(self, item: Item) -> list[str]:
        if "family" in item.tags:
            return []
        problem = problem_from(item.key["problem"])
        return [prompt_for(problem, wording).say(self.study.language) for wording in range(1, WORDING)]

    def recomputed(self, item: Item, seed: int) -> Json | None:
        if "family" in item.tags:
            tier = self._tier(families()[item.tags["family"]])
            return tier.regenerated(item, seed, self.study.language, ("problem", "optimum"))
        optimum = solve(Network.of(problem_from(item.key["problem"]))).optimum
        return {"optimum": optimum} if optimum else None

    def _tier(self, family: Family) -> Tier:
        if not isinstance(family, Tier):
            raise BadInput(f"{family.name} is not a scheduling family. Use its own protocol.")
        shortest, longest = self.options.durations
        return replace(family, workers=self.options.workers, durations=(shortest, longest))

    def sample(self, seed: int, level: int | None, count: int | None) -> Iterable[Item]:
        offered = [family for family in FAMILIES if level in family.levels] or FAMILIES
        for number in range(count or len(offered)):
            index, position = divmod(number, len(offered))
            yield offered[position].item(seed, position + 1 if level is None else level, index, self.study.language)

    def plan_notes(self, items: Sequence[Item]) -> list[str]:
        highest = max(self.options.levels, default=1)
        chosen = chosen_families(self.options.families, "scheduling") or FAMILIES
        short = [family for family in chosen if highest not in levels_of(family)]
        notes = [f"{f.name} ends at level {levels_of(f)[-1]}, and is left out of the higher ones." for f in short]
        return [*notes, *super().plan_notes(items)]

    def key_in(self, row: Row, language: Language) -> Json | None:
        if not row.given("problem"):
            return None
        problem = problem_from(row.cells["problem"])
        if optimum := proven_optimum(problem, row.cells.get("reference")):
            return {"problem": problem.as_json(), "optimum": optimum}
        return dict(_solved(json.dumps(problem.as_json())))

    def judge(self, item: Item, reply: Reply) -> Verdict:
        return judge_schedule(cast(SchedulingKey, item.key), reply)

    def codebook(self) -> Path:
        return Path(__file__).with_name("codebook.toml")

    def to_code(self, result: Result) -> bool:
        return result.verdict.details.get("proof_error") == "MISSING_PROOF"

    def coding_context(self, item: Item) -> str:
        return statement(problem_from(item.key["problem"])).say(self.study.language)

    def analyse(self, results: Results) -> AccuracyAnalysis:
        return cast(AccuracyAnalysis, {**super().analyse(results), "with_coded_proofs": coded_verdicts(results)})

    def facets(self, result: Result) -> Json:
        return super().facets(result) | {ACCEPTED: result.verdict.details["proof_valid"]}

    def code_facets(self, codes: Codes) -> Json:
        return {ACCEPTED: is_accepted(codes)}

    def findings(self, figures: SchedulingFigures, t: Voice) -> list[Cell | str]:
        return [*super().findings(figures, t), *coded_findings(figures, t)]

    def sections(self, results: Results, figures: SchedulingFigures, t: Voice) -> list[Section]:
        first, *rest = super().sections(results, figures, t)
        return [first, coded_section(figures, partial(self.label, t=t), t), *rest]

    def label(self, name: str, t: Voice) -> str:
        return _LABELS[name].say(t.language) if name in _LABELS else super().label(name, t)

    def errors(self, items: Iterable[Item] | None = None) -> Mapping[str, ErrorWords]:
        return ERRORS

    def limits(self, results: Results, t: Voice) -> list[str]:
        return [
            t(
                "A proof counts only if it is written in the battery's five rules; a sound argument in prose is a "
                "partial.",
                "Una demostración solo cuenta si está escrita con las cinco reglas de la batería; un argumento "
                "correcto en prosa es un parcial.",
            )
        ]

    def illustrate(self, result: Result, t: Voice) -> list[Block]:
        return list(case_blocks(cast(SchedulingKey, result.item.key), result.reply, t))


def _proven_key(place: str, problem: Problem) -> SchedulingKey:
    network = Network.of(problem)
    solution = solve(network)
    if solution.optimum is None:
        raise BadInput(
            f"{place}: the optimum is between {solution.lower} and {solution.upper}, and could not be proven. "
            'Install the extra "cpsat", or leave the problem out.'
        )
    case, size = prover.root(network, solution.optimum), len(problem.tasks)
    step = prover.one_step(case) if size <= _LARGEST_TO_PROVE else prover.total_work(case) or prover.chain(case)
    step = step or (prover.split(case, 3 if size <= 16 else 2) if size <= _LARGEST_TO_SPLIT else None)
    return key_of(problem, network, solution.starts, step)


@lru_cache(maxsize=256)
def _solved(problem: str) -> SchedulingKey:
    given = json.loads(problem)
    solution = solve(Network.of(problem_from(given)))
    return {"problem": given, "optimum": solution.optimum, "bounds": [solution.lower, solution.upper]}
