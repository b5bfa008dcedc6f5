"""The shortest route between two places, proved by a label on each place."""

from collections.abc import Iterable
from typing import Any

from rasero.core.draws import Draws
from rasero.core.records import Json
from rasero.core.words import Voice, Words
from rasero.document import Block
from rasero.extension.family import Sizes
from rasero.protocols.certified.answers import Answer, ProofError
from rasero.protocols.certified.problem import CertifiedProblem
from rasero.protocols.certified.route import checker, drawing, generator, prompt, solver, validator
from rasero.protocols.certified.route.town import Town, town_from


class Route(CertifiedProblem[Town]):
    kind = "route"
    title = Words("Route", "Ruta")
    instructions = prompt.INSTRUCTIONS
    errors = checker.ERRORS
    level_sizes = Sizes(Words("places", "lugares"), [shape.columns * shape.rows for shape in generator.SHAPES])

    def read(self, given: Json) -> Town:
        return town_from(given)

    def generate(self, draws: Draws, level: int) -> tuple[Json, Answer]:
        town = generator.generated(draws, level)
        return town.as_json(), solver.solve(town)

    def statement(self, problem: Town) -> Words:
        return prompt.statement(problem)

    def solve(self, problem: Town) -> Answer:
        return solver.solve(problem)

    def violations(self, problem: Town, value: int, solution: Any) -> Iterable[Words]:
        return validator.violations(problem, value, solution)

    def check_proof(self, problem: Town, value: int, proof: Any) -> None:
        checker.check_proof(problem, value, proof)

    def draw(self, problem: Town, answer: Answer, error: ProofError | None, t: Voice) -> Iterable[Block]:
        return drawing.route_blocks(problem, answer, error, t)


PROBLEM = Route()
