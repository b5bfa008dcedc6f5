"""Judge an ordered list."""

import re
from collections.abc import Sequence

from rasero.core.errors import clip
from rasero.core.records import Verdict
from rasero.core.words import Language, Words
from rasero.grading.finding import Found
from rasero.grading.keys import GradedKey
from rasero.grading.kinds.base import KeyKind
from rasero.grading.kinds.numbers import judge_number
from rasero.grading.kinds.texts import committed, matches
from rasero.grading.markup import plain
from rasero.grading.numerals import canonical
from rasero.grading.reasons import Unanswered

_ARROWS = r"→|>|—| - "


class List(KeyKind):
    name = "list"

    def fits(self, key: GradedKey, language: Language) -> bool:
        return isinstance(key["truth"], list)

    def judge(self, found: Found, key: GradedKey, language: Language) -> Verdict:
        return judge_list(found, key["truth"] or [], key["tolerance"])


def judge_list(found: Found, truth: Sequence[str], tolerance: str) -> Verdict:
    text = committed(plain(found.text), " ".join(truth))
    # With "; " or ", " between the elements, a bare comma is a decimal mark.
    comma = ";" if ";" in text else ", " if ", " in text or re.search(_ARROWS, text) else ","
    given = _split(text, f"{comma}|{_ARROWS}")
    if len(given) < len(truth):
        given = _split(text, f"{comma}|{_ARROWS}|,| y | e | and ")
    if found.bare and len(given) != len(truth):
        raise Unanswered("no_final_line")
    extracted = clip(", ".join(given), 2000)
    if len(given) != len(truth):
        note = Words(f"{len(given)} elements, not {len(truth)}", f"{len(given)} elementos, no {len(truth)}")
        return Verdict("incorrect", note, extracted)
    for place, (mine, true) in enumerate(zip(given, truth, strict=True), start=1):
        if not _element_matches(mine, true, tolerance):
            fault = f"{place}: «{clip(mine)}» ≠ «{clip(true)}»"
            return Verdict("incorrect", Words(f"element {fault}", f"elemento {fault}"), extracted)
    note = Words(f"all {len(truth)} elements match", f"coinciden los {len(truth)} elementos")
    return Verdict("correct", note, extracted)


def _split(text: str, separators: str) -> list[str]:
    parts = (part.strip(" []()\"'«»“”").removesuffix(".") for part in re.split(separators, text.rstrip(". ")))
    return [re.sub("^(?:and|y) ", "", part) for part in parts if part]


def _element_matches(mine: str, true: str, tolerance: str) -> bool:
    if (number := canonical(true)) is None:
        return matches(mine, true)
    try:
        return judge_number(Found(mine, 0), number, tolerance, None).outcome == "correct"
    except Unanswered:
        return False
