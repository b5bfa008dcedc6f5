"""How one subject did at one item, over its attempts."""

from collections.abc import Callable, Sequence
from typing import Literal

from rasero.analysis.tally import asked
from rasero.core.records import Result

ItemGrade = Literal["right", "sometimes", "partial", "wrong", "neither", "no_answer", "unasked"]


def item_grade(attempts: Sequence[Result], mark_of: Callable[[str], str]) -> ItemGrade:
    """Gives the best that the attempts reached. Those that are pending or failed say nothing of a model."""
    outcomes = {row.verdict.outcome for row in asked(attempts)}
    marks = {mark_of(outcome) for outcome in outcomes}
    if not outcomes:
        return "unasked"
    if "right" in marks:
        return "right" if len(marks) == 1 else "sometimes"
    if "partial" in marks:
        return "partial"
    if "wrong" in marks:
        return "wrong"
    return "no_answer" if outcomes == {"no_answer"} else "neither"
