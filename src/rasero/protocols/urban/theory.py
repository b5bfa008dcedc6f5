"""A theory holds its classic items and its families. Each file in `theories/` defines one."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from rasero.core.draws import Draws
from rasero.core.errors import BadInput
from rasero.core.records import Item, Json
from rasero.core.words import Language, Words, joined
from rasero.extension.family import USUAL_LEVELS, Family, Sizes
from rasero.grading.numerals import written
from rasero.protocols.urban.question import Question

CLOSED, EMERGENT = "closed-form", "emergent"

Recipe = Callable[[Draws, int], Question | None]
"""Draws the parameters for a level. None rejects them, and others are drawn."""

_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_MOST_DRAWS = 1000


@dataclass(frozen=True)
class Classic:
    """One of the 45 items of the original study, with the band that it published."""

    name: str
    tags: Json
    tolerance: str
    question: Callable[[], Question]
    flaws: Sequence[Words]

    def item(self, language: Language) -> Item:
        question = self.question()
        key = question.sealed_key(self.tolerance, language)
        key |= {"flaws": joined(self.flaws).say(language)} if self.flaws else {}
        return Item(f"urban/{self.name}", question.prompt().say(language), key, self.tags)


@dataclass(frozen=True)
class QuestionFamily(Family):
    """A family of graded questions. The tolerance is half a unit of the last place asked for."""

    name: str
    recipe: Recipe
    tags: Json = field(default_factory=dict)
    version: int = 1
    levels: range = field(default=USUAL_LEVELS, kw_only=True)
    level_sizes: Sizes | None = field(default=None, kw_only=True)
    spanish: str | None = field(default=None, kw_only=True)
    """What a Spanish report calls it. An English one uses its name."""

    def compose(self, draws: Draws, level: int, language: Language) -> tuple[Words, Json, Json]:
        for _ in range(_MOST_DRAWS):
            if not (question := self.recipe(draws, level)):
                continue
            width = Fraction(0) if question.places is None else Fraction(1, 2 * 10**question.places)
            prompt = question.prompt()
            if not _gives_away(prompt.en, question, width):
                return (prompt, question.sealed_key(f"abs:{written(width)}" if width else "exact", language), self.tags)
        raise BadInput(f"{self.name} drew no usable item at level {level} in {_MOST_DRAWS} tries. Try another level.")


def _gives_away(prompt: str, question: Question, width: Fraction) -> bool:
    """Whether copying a number of the prompt, or answering zero, would pass."""
    if not isinstance(question.value, Fraction | int):
        return False
    size = abs(Fraction(question.value))
    if size > 10**300:
        return written(size) in prompt
    target, slack = float(size), float(width) * 1.001
    return any(abs(float(number) - target) <= slack for number in {"0", *_NUMBER.findall(prompt)})


@dataclass
class Theory:
    name: str
    title: Words
    idea: str
    formula: str
    reference: str
    part: str = "questions"
    picture: Callable[[], tuple[str, str]] | None = None
    """For the gallery: a caption and an SVG."""
    classics: list[Classic] = field(default_factory=list)
    families: list[QuestionFamily] = field(default_factory=list)

    def classic(
        self, name: str, type: str | None, tolerance: str, question: Callable[[], Question], *flaws: Words
    ) -> None:
        self.classics.append(Classic(name, {"part": self.part, **self._tags(type)}, tolerance, question, flaws))

    def family(
        self, name: str, type: str | None, version: int = 1, *, sizes: Sizes | None = None, spanish: str | None = None
    ) -> Callable[[Recipe], Recipe]:
        """Registers a recipe as a family. It has as many levels as `sizes` lists, or else five."""
        levels = sizes.levels if sizes else USUAL_LEVELS

        def register(recipe: Recipe) -> Recipe:
            family = QuestionFamily(
                f"urban/{name}", recipe, self._tags(type), version, levels=levels, level_sizes=sizes, spanish=spanish
            )
            self.families.append(family)
            return recipe

        return register

    def _tags(self, type: str | None) -> Json:
        return {"type": type, "theory": self.name} if type else {"theory": self.name}


@cache
def all_theories() -> list[Theory]:
    package = import_module("rasero.protocols.urban.theories")
    found = [import_module(f"{package.__name__}.{module.name}").theory for module in iter_modules(package.__path__)]
    return sorted(found, key=lambda theory: min(map(_order, theory.classics), default=(True, 1000)))


@cache
def classics() -> dict[str, Classic]:
    return {c.name: c for c in sorted((c for theory in all_theories() for c in theory.classics), key=_order)}


def _order(classic: Classic) -> tuple[bool, int]:
    return classic.tags["part"] != "tasks", int(classic.name[1:])
