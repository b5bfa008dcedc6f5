"""Judge the answer to a multiple-choice question."""

import re

from rasero.core.errors import BadInput, clip
from rasero.core.records import Verdict
from rasero.core.words import Language, same
from rasero.grading.finding import Found
from rasero.grading.keys import GradedKey, truth_text
from rasero.grading.kinds.base import KeyKind
from rasero.grading.kinds.letters import LETTERS
from rasero.grading.kinds.options import Options
from rasero.grading.kinds.spelling import legible
from rasero.grading.kinds.texts import within_reach
from rasero.grading.patterns import lazy
from rasero.grading.reasons import Unanswered

_ONE_LETTER = lazy(r"(?:\( ?[A-Za-h] ?\)|[A-Za-z]\)|[A-Za-d])(?: ?\.)?")
"""Alone and in lower case, a later letter is likelier a constant or a variable: e, i, n, x."""
_LONGEST_LETTER = 40


class Choice(KeyKind):
    name = "choice"
    gives_way = True

    def fits(self, key: GradedKey, language: Language) -> bool:
        truth = key["truth"]
        if key.get("choices"):
            return True
        if not isinstance(truth, str) or len(truth) > _LONGEST_LETTER or not re.search("[A-Za-z]", truth):
            return False
        return "mathbb" not in truth and bool(_ONE_LETTER.fullmatch(legible(truth)))

    def checked(self, key: GradedKey, language: Language) -> GradedKey:
        count = len(key.get("choices", []))
        if count > len(LETTERS):
            raise BadInput(f"there are {count} choices, and only 26 letters. Give fewer, or ask for the text.")
        letters = sorted(_right_letters(key, language))
        return key | {"truth": letters[0] if len(letters) == 1 else letters}

    def judge(self, found: Found, key: GradedKey, language: Language) -> Verdict:
        right, texts = _right_letters(key, language), key.get("choices", [])
        answer = within_reach(found.text, " ".join(texts))
        named = Options(texts, language, several=len(right) > 1).named_in(answer)
        if len(named) > len(right) == 1:
            raise Unanswered("hedged")
        mine, true = ", ".join(sorted(named)), ", ".join(sorted(right))
        note = same(f"{mine} {'=' if named == right else '≠'} {true}")
        return Verdict("correct" if named == right else "incorrect", note, mine)


def _right_letters(key: GradedKey, language: Language) -> set[str]:
    """Reads a truth that is a letter, several, or the text of an option."""
    options = Options(key.get("choices", []), language, several=True)
    parts = key["truth"] if isinstance(key["truth"], list) else [truth_text(key)]
    return {letter for part in parts for letter in _letters_in(part, options)}


def _letters_in(truth: str, options: Options) -> set[str]:
    if len(truth) == 1 and truth in options.letters:
        return {truth}
    if len(worded := options.worded(truth)) == 1 and len(truth.strip()) > 1:
        return worded
    try:
        return options.named_in(truth)
    except Unanswered as nothing:
        fault = "names more than one of the choices" if nothing.reason == "hedged" else "names none of the choices"
        raise BadInput(
            f"the answer {clip(truth)!r} {fault}. "
            f"Give a letter from A to {options.letters[-1]}, several letters, or the text of one choice."
        ) from None
