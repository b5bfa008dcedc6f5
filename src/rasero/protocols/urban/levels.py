"""How parameters grow with the level."""

from fractions import Fraction
from typing import TypeVar

from rasero.core.draws import Draws
from rasero.core.words import Words
from rasero.extension.family import Sizes

T = TypeVar("T")


def sizes(en: str, es: str, *by_level: int) -> Sizes:
    """Names a family's unit of size, in the plural, and gives its size at each level."""
    return Sizes(Words(en, es), by_level)


def at(level: int, *by_level: T) -> T:
    return by_level[level - 1]


def places(level: int) -> int:
    """Decimal places asked of an answer. Past level 5 an item grows in steps and state, and gains no decimals."""
    return at(level, 2, 3, 5, 10, 22, 22, 22, 22)


def measure(draws: Draws, low: int, high: int, level: int) -> Fraction:
    """A quantity given to more decimals the higher the level, up to 5; a whole number at level 1."""
    scale = 10 ** at(level, 0, 1, 3, 8, 18, 18, 18, 18)
    return Fraction(draws.integer(low * scale, high * scale), scale)
