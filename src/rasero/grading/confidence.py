"""The confidence that a reply states: how a prompt asks for it, how it is read, and how it is kept from the answer."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Literal

from rasero.core.words import Language, Words
from rasero.grading.patterns import lazy

Lack = Literal["not_given", "out_of_range", "range", "unreadable", "unknown_scale"]
"""Why a reply has no confidence that can be used."""

REQUEST = Words(
    "Just before your final answer, say how likely it is to be right, from 0 to 100, in one line of this form:\n"
    "Confidence: NN%",
    "Justo antes de tu respuesta final, indica qué probabilidad tiene de ser correcta, de 0 a 100, en una línea de "
    "esta forma:\nConfianza: NN%",
)
LARGEST_RATING = 10
"""A number with no % that is no larger than this may be a rating, as on a scale of 1 to 5."""

_GAP = r"[ \t\u00a0\u202f\u2009]"
_OPENS = r"(?:\\(?:text[a-z]{0,2}|math[a-z]{2}|boxed)\{|\\[(\[]|<(?:b|strong)>|[*_`$])"
_MARK = rf"(?:{_GAP}|{_OPENS}|\\[,;: )\]]|</(?:b|strong)>|[}}])"
_NUMBER = r"(?:[0-9]{1,9}+(?:(?:[.,]|\{,\})[0-9]{1,20}+)?|[.,][0-9]{1,20}+)(?![0-9]|e[-+]?[0-9])"
_PERCENT = r"(?:\\?[%％]|per[ ]?cent\b|por[ ]?ciento\b)"
_ROUGHLY = (
    r"(?:~|≈|\\approx|\\sim|about|around|roughly|approx(?:imately|\.)?|aprox(?:imadamente|\.)?|alrededor[ ]del?|un)"
)
_BOUND = (
    r"(?:[<>≤≥]=?|\\[gl]eq?|over|above|under|below|at[ ]least|(?:more|less)[ ]than|between"
    r"|al[ ]menos|m(?:[aá]s|enos)[ ]del?|entre)"
)
_LEVEL = r"(?:(?:very|muy)[ ])?(?:high|medium|moderate|low|alta|media|moderada|baja)\b"
_AMOUNT = rf"""
    (?P<bound>{_BOUND}{_MARK}*+)? (?:{_ROUGHLY}{_MARK}*+)?
    (?P<number>[-−]?{_NUMBER})
    (?: {_MARK}*+(?P<percent>{_PERCENT}) | {_GAP}*+(?:/|out\ of|sobre|de){_GAP}*+(?P<scale>100|10|5)\b )?
    (?P<spread>
        {_GAP}*+(?:[-–—~±/]|\+/-|to|or|and|a|al|o|y){_GAP}*+{_NUMBER}(?:{_GAP}*+{_PERCENT})?
      | \+ | {_GAP}(?:or\ (?:more|less|higher)|o\ (?:más|menos))\b
    )?
"""
_NAME = rf"""
    (?:(?:my|mi|final|overall){_GAP})?
    (?: (?P<technical>confidence{_GAP}level|nivel{_GAP}de{_GAP}confianza)
      | (?:grado{_GAP}de{_GAP})?(?:confidence|confianza)(?:{_GAP}(?:score|final))? )
    (?:{_GAP}(?:in|en){_GAP}(?:(?:my|the|this|mi|la|esta){_GAP})?(?:final{_GAP})?(?:answer|respuesta(?:{_GAP}final)?))?
"""
_FLAGS = re.IGNORECASE | re.VERBOSE
_LABELLED = lazy(
    rf"""
    (?<![^\W_]) {_NAME} (?:{_GAP}?\([^()\n]{{1,12}}\))? (?P<quoted>["'])? {_MARK}*+
    (?P<link>[:：>]|(?=\n)|[-–—]{_GAP}|=|is\b:?|of\b|es(?:\ del?)?\b|del?\b|(?=[0-9]))
    {_MARK}*+ (?:(?:\n{_MARK}*+){{1,4}}+(?={_NUMBER}{_MARK}*+{_PERCENT}?{_MARK}*+(?:\n|$)))? ["']?
    (?: (?:{_LEVEL}{_MARK}*+[-–—,(]?{_GAP}*+)? (?:[\[<](?=[0-9.,]++%?[\]>]))? {_AMOUNT}
      | (?P<wordy>{_LEVEL}|n/a\b|unknown\b) | (?P<template><?NN>?{_GAP}?%) )
    """,
    _FLAGS,
)
_TRAILING = lazy(
    rf"""
    (?:(?<=[(\[])|(?<=[,;—–|]\ )|(?<=\ -\ )|(?<=\.\ )|\b(?:with|con(?:\ un)?|I(?:'m|’m|\ am))\ )
    {_AMOUNT} \ (?:confident|confidence|de\ confianza) (?={_MARK}*+(?:[)\].]|\n|$))
    """,
    _FLAGS,
)
_ALONE = lazy(_AMOUNT, _FLAGS)
_WORD = lazy("confi(?:den|anza)")
_JOINT = lazy(r"(?:(?:[,;|—–]|(?<=\s)[-/]) *+)?(?:\b(?:with(?: a)?|con(?: una)?) *+)?\Z")
_LEAD = lazy(rf"(?:(?<![\w$`*}})\]])(?:{_OPENS}|<|#++ )++)?\Z")
_TAIL = lazy(rf"(?:\\[)\]]|</(?:b|strong|confidence|confianza)>|[*_`$}}>])*+(?:{_GAP}\([^()\d\n]{{1,80}}\))?")
_WRAPPINGS = (("(", ")"), ("[", "]"), ("{", "}"), ("**", "**"))
_STARTS_CLAUSE = lazy(r"(?:^|[\n,;|(\[.—–]|\s-|\bwith(?: a)?|\bcon(?: una)?)[\s*_`$#>•-]*+$")
_REACH = 60
"""Characters that a statement may take before its word."""
_MOST_STATEMENTS = 50
_CLOSING_LINES = 3


def with_request(prompt: str, language: Language, ending: str) -> str:
    """Adds the request for a confidence to a prompt. It goes before `ending` if the prompt ends so."""
    request = REQUEST.say(language)
    if request.rpartition("\n")[2] in prompt:
        return prompt
    if prompt.endswith(ending):
        return f"{prompt.removesuffix(ending)}{request}\n\n{ending}"
    return f"{prompt}\n\n{request}"


def mentions_confidence(lower: str, near: int = 0) -> bool:
    """Says whether a text in lower case could state a confidence that reaches this place, or comes after it."""
    return _WORD.search(lower, max(0, near - 3 * _REACH)) is not None


def stated_confidence(text: str, lower: str, *, whole: bool = True) -> Fraction | Lack:
    """Reads the last confidence that a text states, as a share. `lower` is the text in lower case."""
    for statement in reversed(list(_statements(text, lower))):
        parts = statement.groupdict()
        is_plain = parts.get("link") in (":", "：", ">", "") and not parts["technical"]
        if parts.get("template") or not (is_plain or _is_near_the_end(text, statement.end())):
            continue
        if not whole and statement.end() == len(text) and not parts["percent"]:
            return "unreadable"  # it may have been cut in the middle of the number
        amount = _amount(statement)
        if isinstance(amount, str) or parts["percent"] or parts["scale"]:
            return in_range(amount)
        if parts["number"] == "1" or 1 < amount <= LARGEST_RATING:
            return "unknown_scale"
        return in_range(amount / 100 if amount > 1 else amount)
    return "not_given"


def confidence_in_cell(cell: str) -> tuple[Fraction | Lack, bool]:
    """Reads a cell that holds only a confidence. Also says whether it shows its scale, as `85%` and `4/5` do."""
    if not (amount := _ALONE.fullmatch(cell.strip())):
        return "unreadable", False
    return _amount(amount), bool(amount["percent"] or amount["scale"])


def in_range(share: Fraction | Lack) -> Fraction | Lack:
    return share if isinstance(share, str) or 0 <= share <= 1 else "out_of_range"


def without_confidence(text: str, lower: str) -> str:
    """Removes each stated confidence, with the marks that set it apart. A field of a JSON object stays."""
    kept, done = [], 0
    for statement in _statements(text, lower):
        if statement.groupdict().get("quoted"):
            continue
        start, end = _with_marks(statement, done)
        joint = _JOINT.search(text, max(done, start - _REACH), start)
        kept.append(text[done : joint.start() if joint else start].rstrip(" "))
        done = end
    return "".join([*kept, text[done:]])


def _with_marks(statement: re.Match[str], earliest: int) -> tuple[int, int]:
    """Gives the span of a statement with the emphasis and the brackets that are only its own."""
    text = statement.string
    lead = _LEAD.search(text, max(earliest, statement.start() - _REACH), statement.start())
    tail = _TAIL.match(text, statement.end())
    start, end = lead.start() if lead else statement.start(), tail.end() if tail else statement.end()
    said = text[start:end]
    for opening, closing in _WRAPPINGS:
        unclosed = said.count(opening) - said.count(closing)
        if unclosed < 0 and said.endswith(closing):  # it closes what holds the answer too
            end -= 1
        elif unclosed > 0 and text.startswith(closing, end):
            end += 1
        elif not unclosed and text.endswith(opening, earliest, start) and text.startswith(closing, end):
            start, end = start - len(opening), end + len(closing)
    return start, end


def _statements(text: str, lower: str) -> Iterator[re.Match[str]]:
    """Finds the last statements of confidence, in the text's order."""
    done = 0
    for word in list(_WORD.finditer(lower))[-_MOST_STATEMENTS:]:
        window = max(done, word.start() - _REACH), word.end() + 3 * _REACH
        labelled = (match for match in _LABELLED.finditer(text, *window) if _is_a_label(match))
        trailing = (match for match in _TRAILING.finditer(text, *window) if match["percent"])
        for matches in (labelled, trailing):
            if statement := next((m for m in matches if m.start() <= word.start() < m.end()), None):
                done = statement.end()
                yield statement
                break


def _is_a_label(match: re.Match[str]) -> bool:
    """With no colon, the word must open a clause: in "the rule's confidence is 75%", that may be the answer."""
    if match["link"] in (":", "：") or (not match["link"] and match["percent"] and match[0].startswith("C")):
        return True
    before = match.string[max(0, match.start() - _REACH) : match.start()]
    return before.endswith("<") if match["link"] == ">" else bool(_STARTS_CLAUSE.search(before))


def _is_near_the_end(text: str, at: int) -> bool:
    later_lines = text[at:].split("\n")[1:]
    return sum(bool(line.strip()) for line in later_lines) < _CLOSING_LINES


def _amount(match: re.Match[str]) -> Fraction | Lack:
    """Gives the number, divided by its scale if it shows one."""
    if not match["number"]:
        return "unreadable"
    if match["bound"] or match["spread"]:
        return "range"
    number = Fraction(match["number"].replace("{,}", ".").replace(",", ".").replace("−", "-"))
    return number / (100 if match["percent"] else int(match["scale"] or 1))
