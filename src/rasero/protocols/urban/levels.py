"""How parameters grow with the level."""

from fractions import Fraction
from typing import TypeVar

from rasero.core.draws import Draws

T = TypeVar("T")


def at(level: int, *by_level: T) -> T:
    return by_level[level - 1]


def places(level: int) -> int:
    """Decimal places asked of an answer."""
    return at(level, 2, 3, 5, 10, 22)


def measure(draws: Draws, low: int, high: int, level: int) -> Fraction:
    """A quantity given to more decimals the higher the level; a whole number at level 1."""
    scale = 10 ** at(level, 0, 1, 3, 8, 18)
    return Fraction(draws.integer(low * scale, high * scale), scale)
