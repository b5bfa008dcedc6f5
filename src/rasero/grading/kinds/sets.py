"""Judge elements in any order. One that the key has twice must be given twice."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache

from rasero.core.errors import clip
from rasero.core.words import Language, Words
from rasero.grading.keys import GradedKey
from rasero.grading.kinds.elements import same_element
from rasero.grading.kinds.lists import List

_PLUS_MINUS = re.compile(r"±|\\pm(?![a-zA-Z])")


class Set(List):
    name = "set"
    brackets = ("[", "{", "\\{")  # round ones make a pair or an interval

    def fits(self, key: GradedKey, language: Language) -> bool:
        return False

    def spelt_out(self, elements: list[str]) -> list[str]:
        return [signed for element in elements for signed in _with_each_sign(element)]

    def fault(self, given: Sequence[str], truth: Sequence[str], tolerance: str, language: Language) -> Words | None:
        if tolerance == "exact":  # then an element written as in the key can have no better partner
            mine, true = Counter(given), Counter(truth)
            given, truth = list((mine - true).elements()), list((true - mine).elements())
        spare = _unpaired(len(given), cache(lambda i, j: same_element(given[i], truth[j], tolerance, language)))
        if spare is None:
            return None
        shown = f"«{clip(given[spare])}»"
        return Words(f"{shown} matches no element left in the key", f"{shown} no coincide con ningún elemento restante")


def _with_each_sign(element: str) -> list[str]:
    if len(_PLUS_MINUS.findall(element)) != 1:
        return [element]
    return [_PLUS_MINUS.sub(sign, element) for sign in "+-"]


def _unpaired(count: int, matches: Callable[[int, int], bool]) -> int | None:
    """Pairs answers with elements one to one, and gives an answer that is left over.

    Under a tolerance an answer may suit two elements, so an earlier pair may have to be undone.
    """
    partners: dict[int, int] = {}

    def pair(answer: int, tried: set[int]) -> bool:
        for element in sorted(range(count), key=partners.__contains__):
            if element not in tried and matches(answer, element):
                tried.add(element)
                if element not in partners or pair(partners[element], tried):
                    partners[element] = answer
                    return True
        return False

    return next((answer for answer in range(count) if not pair(answer, set())), None)
