"""Stations: open the fewest sites that cover every district."""

from collections.abc import Iterable
from typing import Any

from rasero.core.draws import Draws
from rasero.core.errors import BadInput
from rasero.core.records import Json
from rasero.core.words import Voice, Words
from rasero.document import Block
from rasero.extension.family import Sizes
from rasero.protocols.certified.answers import Answer, ProofError
from rasero.protocols.certified.problem import CertifiedProblem
from rasero.protocols.certified.stations import checker, drawing, generator, prompt, validator
from rasero.protocols.certified.stations.errors import ERRORS
from rasero.protocols.certified.stations.problem import Problem, problem_from
from rasero.protocols.certified.stations.prover import prove
from rasero.protocols.certified.stations.solver import smallest_cover


class Stations(CertifiedProblem[Problem]):
    kind = "stations"
    title = Words("Stations", "Estaciones")
    instructions = prompt.INSTRUCTIONS
    errors = ERRORS
    level_sizes = Sizes(Words("sites", "sitios"), [shape.sites for shape in generator.SHAPES.values()])

    def read(self, given: Json) -> Problem:
        return problem_from(given)

    def generate(self, draws: Draws, level: int) -> tuple[Json, Answer]:
        problem, cover, proof = generator.generate(draws, level)
        return problem.as_json(), Answer(len(cover), cover, proof)

    def statement(self, problem: Problem) -> Words:
        return prompt.statement(problem)

    def solve(self, problem: Problem) -> Answer:
        cover = _optimal_cover(problem)
        return Answer(len(cover), cover, prove(problem, len(cover)))

    def optimum(self, problem: Problem) -> int:
        return len(_optimal_cover(problem))

    def violations(self, problem: Problem, value: int, solution: Any) -> Iterable[Words]:
        return validator.violations(problem, value, solution)

    def check_proof(self, problem: Problem, value: int, proof: Any) -> None:
        checker.check_proof(problem, value, proof)

    def draw(self, problem: Problem, answer: Answer, error: ProofError | None, t: Voice) -> Iterable[Block]:
        return drawing.answer_blocks(problem, answer, error, t)


def _optimal_cover(problem: Problem) -> list[str]:
    cover, settled = smallest_cover(problem)
    if not settled and prove(problem, len(cover)) is None:
        raise BadInput(
            f"the search for the fewest sites reached its limit: {len(cover)} are enough, but fewer may be. "
            "Use a smaller problem."
        )
    return cover


PROBLEM = Stations()
