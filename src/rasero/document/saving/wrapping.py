"""Breaks text into lines without a font at hand, by widths that err on the wide side."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache

Measure = Callable[[str], float]
"""Gives the width of one character, in ems."""

# Rounded up from Computer Modern.
_WIDTHS = {
    "il.,:;!'[]| \u00a0": 0.28,
    "jf-": 0.34,
    "Irst()": 0.4,
    "cez": 0.45,
    "0123456789ago/*?–": 0.51,
    "bdhknpquvxyJS": 0.56,
    "wABCDEFGHKLNOPQRTUVXYZ_&@+=<>−": 0.79,
    "m%#": 0.84,
}
_LETTERS = {letter: width for letters, width in _WIDTHS.items() for letter in letters} | {" ": 0.34, "\u00a0": 0.34}
_WIDEST = 1.05


@cache
def letter_width(letter: str) -> float:
    return _LETTERS.get(unicodedata.normalize("NFD", letter)[0], _WIDEST)


def width_of(text: str, measure: Measure) -> float:
    return sum(map(measure, text))


def wrapped(text: str, room: float, measure: Measure) -> list[str]:
    """Breaks at spaces. A word wider than `room` breaks after a hyphen or the like, or else anywhere."""
    lines = []
    for paragraph in text.splitlines():
        line, used = "", 0.0
        for piece in _pieces(paragraph, room, measure):
            if line and used + width_of(piece.rstrip(" "), measure) > room + 1e-6:
                lines.append(line.rstrip(" "))
                line, used = "", 0.0
            line, used = line + piece, used + width_of(piece, measure)
        lines.append(line.rstrip(" "))
    return [line for line in lines if line]


def _pieces(text: str, room: float, measure: Measure) -> Iterator[str]:
    def fits(piece: str) -> bool:
        return width_of(piece.rstrip(" "), measure) <= room + 1e-6

    for word in re.findall("[^ ]+ ?", text.replace("\t", " ")):
        for part in [word] if fits(word) else re.split("(?<=[-_/:,])(?=[^ ])", word):
            yield from [part] if fits(part) else part
