"""Judge answers made of words: a text, or an ordered list."""

import re
from collections.abc import Sequence

from rasero.answers.finding import Found
from rasero.answers.markup import plain
from rasero.answers.numbers import judge_number
from rasero.answers.numerals import canonical
from rasero.answers.reasons import Unanswered
from rasero.errors import clip
from rasero.records import Verdict
from rasero.words import Words, folded, same

_ALTERNATIVE = re.compile(r"(?:^|[ (])(?:or|o|maybe|perhaps|possibly|quizas?|tal vez) \S")
_REFUSAL = re.compile(r"\b(?:cannot|can't|unable|don't know|unknown|no (?:se|lo se|puedo|es posible))\b")
_COMMENT = re.compile(r"(?<=\S) ?\(([^()]*+)\)[ .]*+$")
_ARTICLE = re.compile(r"^(?:the|el|la|los|las) ")
_ARROWS = r"→|>|—| - "


def judge_text(found: Found, truth: str) -> Verdict:
    text = plain(found.text)
    if not _matches(text, truth):
        if found.bare and len(text.split()) > len(truth.split()) + 1:
            raise Unanswered("no_final_line")
        text = _committed(text, truth)
    right = _matches(text, truth)
    text = clip(text.strip(" .\"'«»“”"), 200)
    note = same(f"«{text}» {'=' if right else '≠'} «{clip(truth, 200)}»")
    return Verdict("correct" if right else "incorrect", note, text)


def judge_list(found: Found, truth: Sequence[str], tolerance: str) -> Verdict:
    text = _committed(plain(found.text), " ".join(truth))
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


def _committed(text: str, truth: str) -> str:
    """The answer without its closing comment, provided that it is one answer."""
    if _REFUSAL.search(folded(text)) and not _REFUSAL.search(folded(truth)):
        raise Unanswered("not_a_value")
    if len(_ALTERNATIVE.findall(folded(text))) > len(_ALTERNATIVE.findall(folded(truth))):
        raise Unanswered("hedged")
    return _COMMENT.sub("", text)


def _split(text: str, separators: str) -> list[str]:
    parts = (part.strip(" []()\"'«»“”").removesuffix(".") for part in re.split(separators, text.rstrip(". ")))
    return [re.sub("^(?:and|y) ", "", part) for part in parts if part]


def _element_matches(mine: str, true: str, tolerance: str) -> bool:
    if (number := canonical(true)) is None:
        return _matches(mine, true)
    try:
        return judge_number(Found(mine, 0), number, tolerance, None).outcome == "correct"
    except Unanswered:
        return False


def _matches(text: str, truth: str) -> bool:
    mine, true = _name(text), _name(plain(truth))
    if not true:
        return text.strip() == truth.strip()
    # An article may be added or left out, but "el cura" is not "la cura".
    return true in (mine, _ARTICLE.sub("", mine)) or mine == _ARTICLE.sub("", true)


def _name(text: str) -> str:
    """Words and the signs that change a meaning, as in C++ or B-, without punctuation."""
    return " ".join(re.findall(r"\w++|[+#^%=/]|(?<!\w)-(?=\w)|(?<=\w)-(?![\w ])", folded(text)))
