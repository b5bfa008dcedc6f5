"""Compare one element of a list or a set, or one option of a choice, by its own kind."""

import re
from functools import lru_cache

from rasero.core.errors import BadInput
from rasero.core.words import Language
from rasero.grading.finding import Found
from rasero.grading.keys import GradedKey
from rasero.grading.kinds.base import KeyKind
from rasero.grading.kinds.expressions import Expression
from rasero.grading.kinds.numbers import Number
from rasero.grading.kinds.spelling import same_text
from rasero.grading.kinds.texts import Text
from rasero.grading.reasons import Unanswered

_VALUES: tuple[KeyKind, ...] = (Number(), Expression())
_UNKNOWN = re.compile(r" *+([^\W\d]\w{0,2}) *+=")


@lru_cache(maxsize=1024)
def _as_key(element: str, tolerance: str, language: Language) -> tuple[KeyKind, GradedKey]:
    key = GradedKey(truth=element, tolerance=tolerance)
    for kind in _VALUES:
        try:
            if kind.fits(key, language):
                return kind, kind.checked(key, language)
        except BadInput:
            break
    return Text(), key


def is_value(element: str, language: Language) -> bool:
    """Says whether an element is a number or an expression."""
    return _as_key(element, "exact", language)[0].name != "text"


def same_element(answer: str, element: str, tolerance: str, language: Language) -> bool:
    """Says whether an answer would pass if the element were the whole key."""
    if answer == element:
        return True
    mine, true = _UNKNOWN.match(answer), _UNKNOWN.match(element)
    if mine and true and mine[1] != true[1]:  # y = 2 is not x = 2
        return False
    kind, key = _as_key(element, tolerance, language)
    if element.isalpha() and same_text(answer, element):
        return True
    try:
        return kind.judge(Found(answer, 0), key, language).outcome == "correct"
    except Unanswered:
        return False
