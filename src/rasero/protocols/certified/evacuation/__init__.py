"""Evacuation: the most people a minute who can cross a town, proved by a cut."""

from collections.abc import Iterable
from typing import Any

from rasero.core.draws import Draws
from rasero.core.records import Json
from rasero.core.words import Voice, Words
from rasero.document import Block
from rasero.extension.family import Sizes
from rasero.protocols.certified.answers import Answer, ProofError
from rasero.protocols.certified.evacuation import checker, drawing, generator, prompt, solver, validator
from rasero.protocols.certified.evacuation.problem import Town, town_from
from rasero.protocols.certified.problem import CertifiedProblem


class Evacuation(CertifiedProblem[Town]):
    kind = "evacuation"
    title = Words("Evacuation", "Evacuación")
    instructions = prompt.INSTRUCTIONS
    errors = checker.ERRORS
    maximises = True
    level_sizes = Sizes(Words("places", "lugares"), [shape.places for shape in generator.SHAPES.values()])

    def read(self, given: Json) -> Town:
        return town_from(given)

    def generate(self, draws: Draws, level: int) -> tuple[Json, Answer]:
        town = generator.generate(draws, level)
        return town.as_json(), solver.solve(town)

    def statement(self, problem: Town) -> Words:
        return prompt.statement(problem)

    def solve(self, problem: Town) -> Answer:
        return solver.solve(problem)

    def violations(self, problem: Town, value: int, solution: Any) -> Iterable[Words]:
        return [violation.text for violation in validator.violations(problem, value, solution)]

    def check_proof(self, problem: Town, value: int, proof: Any) -> None:
        checker.check_proof(problem, value, proof)

    def draw(self, problem: Town, answer: Answer, error: ProofError | None, t: Voice) -> Iterable[Block]:
        return drawing.blocks(problem, answer, error, t)


PROBLEM = Evacuation()
