"""Read mathematics in plain, Unicode or LaTeX spelling, and compare it. No text is ever run as code."""

import threading

from rasero.grading.maths.equality import Comparison, Leeway
from rasero.grading.maths.reading import Formula

_ONE_AT_A_TIME = threading.Lock()
"""mpmath keeps its precision and its constants in state that threads would share."""


def equal(key: Formula, answer: Formula, leeway: Leeway | None = None) -> bool:
    """Says whether an answer is equal to a key. Raises CannotTell or Hedged."""
    if key.units and answer.units and key.units != answer.units:
        return False
    with _ONE_AT_A_TIME:
        return Comparison(leeway).answers(key.tree, answer.tree)
