"""Whether two replies to one item gave the same value, however each wrote it."""

from rasero.core.errors import BadInput
from rasero.core.records import Verdict
from rasero.core.words import Language
from rasero.grading.finding import Found
from rasero.grading.keys import GradedKey
from rasero.grading.kinds import kind_of
from rasero.grading.kinds.base import KeyKind
from rasero.grading.reasons import Unanswered

_ONE_SPELLING = ("number", "choice", "route")
"""The kinds whose verdicts write equal answers alike."""


def same_answer(key: GradedKey, one: Verdict, other: Verdict, language: Language) -> bool:
    """Compares two answers exactly, as the key's kind would. The key's tolerance joins no different values."""
    if one.outcome != other.outcome or one.extracted is None or other.extracted is None:
        return False
    if one.extracted == other.extracted:
        return True
    kind = kind_of(key, language)
    if one.outcome == "correct" and key["tolerance"] == "exact" and kind.name != "route":
        return True
    if kind.name in _ONE_SPELLING:
        return False
    first, second = one.extracted, other.extracted
    return _passes_for(first, second, kind, language) or _passes_for(second, first, kind, language)


def _passes_for(answer: str, truth: str, kind: KeyKind, language: Language) -> bool:
    key = GradedKey(truth=truth, tolerance="exact", kind=kind.name)
    try:
        return kind.judge(Found(answer, len(answer)), key, language).outcome == "correct"
    except (Unanswered, BadInput):
        return False
