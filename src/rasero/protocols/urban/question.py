"""A question is a function of its parameters. The classic items and the fresh ones call the same function."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from rasero.core.records import Json
from rasero.core.words import Language, Words, joined, same
from rasero.grading.grader import FINAL_LINE
from rasero.grading.numerals import written

Number = Fraction | int
_SPARE_PLACES = 6


class Grid(tuple[str, ...]):
    """A map in a prompt, a string per row."""


@dataclass(frozen=True)
class Question:
    setting: Words
    """What the prompt says before the data."""
    data: Json
    """Printed a line each, `name = value`, the same in both languages."""
    ask: Words
    """The question, which follows the data."""
    value: Number | str | None
    """The right answer, or None if it cannot be computed."""
    derivation: Words | str
    """How the value was reached. The report shows it."""
    places: int | None = None
    """The decimal places asked for. None asks for the exact value."""
    key: Json = field(default_factory=dict)
    """More fields for the key: the grader's `unit` or `streets`, or what the family's own judge needs."""

    def prompt(self) -> Words:
        data = "\n".join(f"{name} ={_datum(value)}" for name, value in self.data.items())
        parts = [self.setting, *([same(data)] if data else []), joined([self.ask, *self._precision()]), FINAL_LINE]
        return joined(parts, "\n\n")

    def sealed_key(self, tolerance: str, language: Language) -> Json:
        truth = self.value
        if isinstance(truth, Fraction | int):
            truth = rounded(truth, max(10, (self.places or 0) + _SPARE_PLACES))
        derivation = self.derivation if isinstance(self.derivation, str) else self.derivation.say(language)
        return {"truth": truth, "tolerance": tolerance, "derivation": derivation, **self.key}

    def _precision(self) -> list[Words]:
        if not isinstance(self.value, Fraction | int):
            return []
        if self.places is None:
            return [Words("Give the exact value.", "Da el valor exacto.")]
        if self.places == 0:
            return [Words("Round to the nearest integer.", "Redondea al entero más cercano.")]
        if self.places == 1:
            return [Words("Round to one decimal place.", "Redondea a un decimal.")]
        return [Words(f"Round to {self.places} decimal places.", f"Redondea a {self.places} decimales.")]


def rounded(value: Number, places: int = 6) -> str:
    return written(round(Fraction(value), places))


def shown(value: Number, places: int | None) -> str:
    """An intermediate value of a derivation, with digits to spare."""
    return rounded(value, (places or 0) + 3)


def trace(states: Sequence[object], between: str = " → ") -> str:
    """The steps of a derivation; of many, the first and the last."""
    texts = [_listed(state) for state in states]
    return between.join(texts if len(texts) <= 45 else [*texts[:30], "…", *texts[-5:]])


def _datum(value: object) -> str:
    return "".join(f"\n{row}" for row in value) if isinstance(value, Grid) else f" {_listed(value)}"


def _listed(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_listed, value))
    if isinstance(value, tuple):
        return f"({', '.join(map(_listed, value))})"
    return written(value) if isinstance(value, Fraction) else str(value)
