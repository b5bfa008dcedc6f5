"""Read mathematics in plain, Unicode or LaTeX spelling, and compare it. No text is ever run as code."""

import threading

from rasero.core.words import Language
from rasero.grading.maths.equality import Comparison, Hedged, Leeway
from rasero.grading.maths.reading import Formula, read_key
from rasero.grading.maths.tree import CannotTell

_ONE_AT_A_TIME = threading.Lock()
"""mpmath keeps its precision and its constants in state that threads would share."""


def is_readable(text: str, language: Language = "en") -> bool:
    """Says whether a text is a formula and nothing else, but for a known unit."""
    formula = read_key(text, language)
    return formula is not None and not formula.words


def same_value(a: str, b: str, language: Language = "en") -> bool | None:
    """Says whether two texts are equal as mathematics. None if either is not a formula, or it cannot be told."""
    first, second = read_key(a, language), read_key(b, language)
    if first is None or second is None or first.words != second.words:
        return None
    try:
        return equal(first, second)
    except Hedged:
        return False
    except CannotTell:
        return None


def equal(key: Formula, answer: Formula, leeway: Leeway | None = None) -> bool:
    """Says whether an answer is equal to a key. Raises CannotTell or Hedged."""
    if key.units and answer.units and key.units != answer.units:
        return False
    with _ONE_AT_A_TIME:
        return Comparison(leeway).answers(key.tree, answer.tree)
