"""The fixed points at which formulas with variables are compared."""

import zlib
from collections.abc import Iterator
from fractions import Fraction

from rasero.grading.maths.arithmetic import Point
from rasero.grading.maths.tree import Node

_SMOOTH = ("sin", "cos", "exp", "sinh", "cosh", "tan")
_COUNTING = ("factorial", "double factorial", "binomial")
_MAX_LANDMARKS = 6


def points_for(both: Node) -> Iterator[Point]:
    """Gives one empty point if there is no variable. Where a graph may have corners, looks around them too."""
    names = sorted(both.symbols())
    if not names:
        yield {}
        return
    calls = {node.text for node in both.walk() if node.op == "call" and node.symbols()}
    if calls & set(_COUNTING):
        for turn in range(12):
            yield {name: Fraction(2 + _draw(name, turn) % 23) for name in names}
    for turn in range(8):
        yield {name: _sign(place, turn) * _size(name, turn) for place, name in enumerate(names)}
    if not (calls - set(_SMOOTH) or any(map(_is_root, both.walk()))):
        return
    for turn in range(8, 12):
        yield {name: _size(name, turn) for name in names}
    constants = sorted({Fraction(node.text) for node in both.walk() if node.op == "number"} - {0}, reverse=True)
    landmarks = constants[:_MAX_LANDMARKS]
    largest = max([Fraction(1), *landmarks])
    beyond = [2 * largest**2 + 9, Fraction(1, 1 + 2 * max(9, int(largest)))]
    for turn, size in enumerate([*beyond, *landmarks], start=12):
        for sign in (1, -1):
            yield {name: sign * size * (1 + _size(name, turn) / 64) for name in names}
            for alone in names[:3] if len(names) > 1 and turn == 12 else ():
                yield {name: sign * size if name == alone else _size(name, turn) for name in names}
    if calls & {"floor", "ceil"}:
        for halves in range(-6, 13):
            yield {name: Fraction(halves, 2) + place for place, name in enumerate(names)}


def _is_root(node: Node) -> bool:
    return node.op == "power" and not node.parts[1].text.isdigit() and bool(node.parts[0].symbols())


def _draw(name: str, turn: int) -> int:
    # A checksum alone is linear in its input, which would tie the variables' values together.
    return pow(zlib.crc32(f"{name} {turn}".encode()), 5, 2**61 - 1)


def _sign(place: int, turn: int) -> int:
    """Over eight turns, any two of seven variables take all four pairs of signs."""
    return -1 if (turn & (1, 2, 4, 7, 3, 5, 6)[place % 7]).bit_count() % 2 else 1


def _size(name: str, turn: int) -> Fraction:
    """Below 1 at some turns and up to 4 at others, and never a round number."""
    return Fraction(101 + 2 * (_draw(name, turn) % (450 if turn % 3 == 0 else 2000)), 1018)
