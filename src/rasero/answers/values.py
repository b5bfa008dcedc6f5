"""The grammar of a numeric answer.

    line   = head [stop remark]
    head   = {anything "="} term
    term   = {filler} [sign] number {scale} [percent] {unit word | bracket} [link remark]

A remark or a bracket is a comment unless it offers another value.
"""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rasero.answers.markup import plain
from rasero.answers.numerals import readings
from rasero.answers.reasons import Unanswered
from rasero.answers.tokens import SCALES, Kind, Token, tokens

Line = Sequence[Token]

_REACH = 6
"""How many tokens after "or" or "maybe" a number still counts as an alternative."""
_UNIT_LETTERS = "mshgltdx"
"""Any other single letter stuck to a number is algebra: 3n, 2i."""
_PLAIN_WORDS = {Kind.WORD, Kind.FILLER, Kind.LINK, Kind.AND}


class Value(NamedTuple):
    readings: list[Fraction]
    percent: bool


def read_value(text: str, *, bare: bool = False) -> Value:
    if re.fullmatch(r"[0-9]++(?:[.,][0-9]++)?", text) and (values := readings(text)):
        return Value(values, percent=False)  # most answers are this plain, and need no grammar
    line = _unwrapped(tokens(plain(text)))
    if bare:
        _require_nothing_but_a_value(line)
    head, remark = _cut_remark(line)
    start = _last_term(head)
    value, rest = _term(head[start:])
    if any(token.kind in (Kind.NOT, Kind.BOUND) for token in head):
        raise Unanswered("not_a_value")
    if _joins_values(head[:start]) or _offers_another(value, rest):
        raise Unanswered("hedged")
    _require_units_only(value, rest)
    named = any(token.kind is Kind.WORD for token in head[:start])
    if _remark_competes(value, remark, named):
        raise Unanswered("hedged")
    return value


def _unwrapped(line: list[Token]) -> list[Token]:
    """(42) is 42, and the ! that ends "it is 42 km!" is punctuation."""
    if line and line[0].kind is Kind.BRACKET and not _numbers(line):
        line = [*line[0].inside, *line[1:]]
    while line and line[-1].text in ("!", "×"):
        line.pop()
    return line


def _require_nothing_but_a_value(line: Line) -> None:
    words = [t for t in line if t.kind in (Kind.WORD, Kind.LINK, Kind.AND)]
    value_parts = {Kind.NUMBER, Kind.SIGN, Kind.PERCENT, Kind.SCALE, Kind.FILLER, Kind.STOP}
    others = [t for t in line if t.kind not in value_parts and t.text not in ("≈", "~")]
    numbers = _numbers(line)
    if len(numbers) != 1 or len(words) > 2 or others != words or (words and words[0] in line[: numbers[0]]):
        raise Unanswered("no_final_line")


def _cut_remark(line: Line) -> tuple[Line, Line]:
    numbers = _numbers(line)
    for i in range(numbers[0] + 1 if numbers else len(line), len(line)):
        token, following = line[i], line[i + 1 : i + 2]
        dash = token.text == "-" and any(t.kind in _PLAIN_WORDS and len(t.text) > 1 for t in following)
        aside = token.kind is Kind.VERB and not _starts_value(line[i + 1 : i + _REACH])
        if token.kind in (Kind.STOP, Kind.BECAUSE) or dash or aside:
            return line[:i], line[i:]
    return line, []


def _last_term(head: Line) -> int:
    """Where the last term of `a = b ≈ c` starts. "After 40 steps, n = 3" is no chain."""
    start, number_seen = 0, False
    for i, token in enumerate(head):
        if number_seen and token.kind is Kind.LINK and _is_value(head[start:i]):
            break
        number_seen = token.kind is Kind.NUMBER or (number_seen and token.kind is not Kind.LINK)
        is_range = token.text == "~" and i == start + 1 and number_seen and "/" not in head[start].text
        if token.kind in (Kind.EQUALS, Kind.VERB) and not is_range:
            start, number_seen = i + 1, False
    return start


def _is_value(term: Line) -> bool:
    return _starts_value(term[:_REACH]) and term[-1].kind is not Kind.NUMBER


def _starts_value(line: Line) -> bool:
    rest = [t for t in line if t.kind not in (Kind.FILLER, Kind.SIGN, Kind.EQUALS) and t.text != "de"]
    return bool(rest) and rest[0].kind is Kind.NUMBER


def _term(term: Line) -> tuple[Value, Line]:
    """The value that a term starts with, and what follows it."""
    numbers = _numbers(term)
    if not numbers:
        raise Unanswered("not_a_value")
    before = [t for t in term[: numbers[0]] if t.kind not in (Kind.FILLER, Kind.STOP, Kind.MAYBE)]
    lead = [t.text for t in before if t.text not in ("a", "de", "of", "×")]
    if lead not in ([], ["+"], ["-"], ["minus"], ["menos"], ["negative"]):
        raise Unanswered("hedged" if len(numbers) > 1 and _joins_values(term) else "not_a_value")
    value, end = _value_at(term, numbers[0])
    if not value.readings:
        raise Unanswered("not_a_value")
    sign = 1 if lead in ([], ["+"]) else -1
    return Value([sign * reading for reading in value.readings], value.percent), term[end:]


def _value_at(line: Line, at: int) -> tuple[Value, int]:
    scale, end = 1, at + 1
    while end < min(len(line), at + 3) and line[end].kind is Kind.SCALE:
        scale *= SCALES[line[end].text]
        end += 1
    percent = end < len(line) and line[end].kind is Kind.PERCENT
    return Value([scale * reading for reading in readings(line[at].text)], percent), end + percent


def _require_units_only(value: Value, rest: Line) -> None:
    for i, token in enumerate(rest):
        if token.kind is Kind.LINK and i > 0:
            return
        if token.kind is Kind.NUMBER:
            if _restates(value, rest, i):
                continue
            is_sum = any(t.kind in (Kind.LINK, Kind.WORD) for t in rest[:i]) and i == 1
            raise Unanswered("not_a_value" if is_sum else "hedged")
        stuck = i == 0 and token.attached
        product = stuck and token.kind is Kind.BRACKET and all(t.kind is not Kind.WORD for t in token.inside)
        algebra = stuck and token.kind is Kind.WORD and token.text[1:2] in ("", "^")
        if token.kind is Kind.SIGN and token.text == "-" and token.attached and _numbers(rest[i:]):
            raise Unanswered("hedged")
        if (
            token.kind in (Kind.OPERATOR, Kind.SIGN)
            or (product and _numbers(token.inside))
            or (algebra and token.text[0] not in _UNIT_LETTERS)
        ):
            raise Unanswered("not_a_value")


def _joins_values(line: Line) -> bool:
    """Whether "or" or "and" comes after a value: `x = 14 or x = 15`, `entre 200 y 250`."""
    settled = False
    for i, token in enumerate(line):
        follows_sign = i > 0 and line[i - 1].kind in (Kind.EQUALS, Kind.VERB, Kind.OR)
        if token.kind is Kind.NUMBER and (i == 0 or follows_sign):
            settled = True
        elif settled and token.kind in (Kind.OR, Kind.AND, Kind.MAYBE):
            return True
    return False


def _offers_another(value: Value, line: Line, in_bracket: bool = False) -> bool:
    doubt_at = -_REACH - 1
    for i, token in enumerate(line):
        if token.kind is Kind.BRACKET and _offers_another(value, token.inside, in_bracket=True):
            return True
        if token.kind in (Kind.OR, Kind.MAYBE) and not (in_bracket and token.text in ("±", "entre", "between")):
            doubt_at = i
        elif token.kind is Kind.NUMBER:
            conditional = i == 0 and any(t.kind is Kind.IF for t in line[1:_REACH])
            if (conditional or i - doubt_at <= _REACH) and not _restates(value, line, i):
                return True
    return False


def _remark_competes(value: Value, remark: Line, named: bool) -> bool:
    """`14, 15` and `x = 3, y = 4` give two values; `42, where n = 5` gives one."""
    words = [token for token in remark if token.kind is not Kind.STOP]
    if words and words[0].attached and words[0].kind in (Kind.OPERATOR, Kind.BRACKET):
        raise Unanswered("not_a_value")  # the stop was a decimal mark, as in 0.(3)
    if _offers_another(value, words):
        return True
    if all(_restates(value, words, i) for i in _numbers(words)):
        return False
    if words[0].kind is Kind.BECAUSE or words[0].kind is Kind.LINK:
        return False
    corrects = words[0].text == "no" and _starts_value(words[1:_REACH])
    return named or corrects or _starts_value(words[:_REACH]) or words[0].kind is Kind.AND


def _restates(value: Value, line: Line, at: int) -> bool:
    """Whether a number is the same value again: 0.4 and 40%, or 13.33 and 40/3."""
    other, _ = _value_at(line, at)
    sign = -1 if at > 0 and line[at - 1].text == "-" else 1
    scale = Fraction(100) ** (value.percent - other.percent)
    return any(
        a == b or any(round(x, places) == y != round(x, 1) for x, y in ((a, b), (b, a)) for places in range(2, 7))
        for a in value.readings
        for b in (sign * scale * reading for reading in other.readings)
    )


def _numbers(line: Line) -> list[int]:
    return [i for i, token in enumerate(line) if token.kind is Kind.NUMBER]
