"""The grammar of a numeric answer.

    line = {anything "="} term [remark]
    term = {filler} [sign] number {scale} [percent] {unit word | bracket} [link words]

A remark or a bracket is a comment unless it offers another value.
"""

import re
from collections.abc import Sequence

from rasero.grading.hedges import joins_values, offers_another, remark_competes
from rasero.grading.markup import plain
from rasero.grading.numerals import readings
from rasero.grading.reasons import Unanswered
from rasero.grading.tokens import Kind, Line, Token, Value, numbers_in, starts_value, tokens, value_at

_UNIT_LETTER = re.compile(r"[mshgltdxwvj]|[ms]\^?\(?-?[123]\)?|[^\W\d]{2}.*")
"""Anything else stuck to a number is algebra: 3n, 2x^2, 24C12."""
_SHARE_LINKS = ("of", "de", "in", "en", "per", "por_cada")
_ARITHMETIC = (Kind.OPERATOR, Kind.SIGN)


def read_value(text: str, *, bare: bool = False) -> Value:
    if re.fullmatch(r"[0-9]++(?:[.,][0-9]++)?", text) and (values := readings(text)):
        return Value(values, percent=False)  # most answers are this plain, and need no grammar
    line = _unwrapped(tokens(plain(text)))
    if bare:
        _require_nothing_but_a_value(line)
    start, end = _last_term(line)
    value, rest = _term(line[start:end])
    if _is_denied(line[:start], rest, line[end:]):
        raise Unanswered("not_a_value")
    if joins_values(line[:start]) or offers_another(value, [*rest, *line[end:]]):
        raise Unanswered("hedged")
    _require_units_only(rest)
    if remark_competes(value, line[end:], named=any(token.kind is Kind.WORD for token in line[:start])):
        raise Unanswered("hedged")
    return value


def _unwrapped(line: list[Token]) -> list[Token]:
    """(42) and -(3/4) are values, and the ! that ends "it is 42 km!" is punctuation."""
    at = 1 if line and line[0].kind is Kind.SIGN else 0
    if line[at:] and line[at].kind is Kind.BRACKET and not numbers_in(line):
        line = [*line[:at], *line[at].inside, *line[at + 1 :]]
    if len(line) > 2 and line[0].text == line[-1].text == "|" and line[1].attached:
        raise Unanswered("not_a_value")  # an absolute value, left unevaluated
    while line and line[-1].text in ("!", "×"):
        line.pop()
    return line


def _require_nothing_but_a_value(line: Line) -> None:
    parts = {Kind.NUMBER, Kind.SIGN, Kind.PERCENT, Kind.SCALE, Kind.FILLER, Kind.STOP}
    others = [i for i, token in enumerate(line) if token.kind not in parts and token.text not in ("≈", "~")]
    numbers = numbers_in(line)
    one_unit = len(others) == 1 and line[others[0]].kind is Kind.WORD and line[others[0] - 1].kind is not Kind.STOP
    if len(numbers) != 1 or (others and not (one_unit and others[0] > numbers[0])):
        raise Unanswered("no_final_line")


def _last_term(line: Line) -> tuple[int, int]:
    """Where the last term of `a = b ≈ c` starts, and where the remark after it does."""
    start, last_equals = 0, max((i for i, token in enumerate(line) if token.text in ("=", "≈")), default=0)
    for i, token in enumerate(line):
        equates = token.kind is Kind.EQUALS or (token.kind is Kind.VERB and starts_value(line[i + 1 : i + 6]))
        if not starts_value(line[start : min(i, start + 6)]):
            start = i + 1 if equates else start
        elif equates:
            term = line[start:i]
            is_sum = any(part.kind in _ARITHMETIC for part in term[numbers_in(term)[0] :])
            if not is_sum and _ends_in_a_condition(term):
                return start, i - 2
            is_range = token.text == "~" and not is_sum and not any("/" in part.text for part in term)
            start = start if is_range else i + 1
        elif token.text == "," and line[0].kind is Kind.LINK and start and _has_verb(line[i:]):
            start = i + 1  # "For n = 20, the total is 42": so far, only a condition
        elif _opens_remark(line[i : i + 2], in_a_chain=i < last_equals):
            return start, i
    return start, len(line)


def _has_verb(line: Line) -> bool:
    return any(token.kind in (Kind.VERB, Kind.EQUALS) for token in line[:12])


def _ends_in_a_condition(term: Line) -> bool:
    """`42 for n` and `42 km considerando v`, before an equals sign."""
    if len(term) < 3 or not term[-1].text[:1].isalpha():
        return False
    return term[-2].kind in (Kind.LINK, Kind.IF) or (term[-2].kind is Kind.WORD and len(term[-1].text) == 1)


def _opens_remark(pair: Line, in_a_chain: bool) -> bool:
    if pair[0].text == "-":
        is_prose = len(pair) > 1 and pair[1].kind in (Kind.WORD, Kind.FILLER, Kind.LINK) and pair[1].text[1:2].isalpha()
        return is_prose and not in_a_chain
    if pair[0].text in ("…", "|"):  # 1 + 2 + … + 9 = 45, and 0.5 × |a − b| = 0.4
        return not in_a_chain
    return pair[0].kind in (Kind.STOP, Kind.BECAUSE, Kind.VERB)


def _term(term: Line) -> tuple[Value, Line]:
    """The value that a term starts with, and what follows it."""
    numbers = numbers_in(term)
    if not numbers:
        raise Unanswered("not_a_value")
    before = [t for t in term[: numbers[0]] if t.kind not in (Kind.FILLER, Kind.STOP, Kind.MAYBE)]
    lead = [t.text for t in before if t.text not in ("a", "de", "of", "×")]
    if lead not in ([], ["+"], ["-"], ["minus"], ["menos"], ["negative"]):
        raise Unanswered("hedged" if len(numbers) > 1 and joins_values(term) else "not_a_value")
    value, end = value_at(term, numbers[0])
    if not value.readings:
        raise Unanswered("not_a_value")
    sign = 1 if lead in ([], ["+"]) else -1
    return Value([sign * reading for reading in value.readings], value.percent), term[end:]


def _is_denied(before: Line, rest: Line, remark: Line) -> bool:
    """`not 42`, `42 or more`, `42 is only a lower bound`; but not `42 cells with no road`."""
    about_it = remark[:6] if remark and remark[0].kind is Kind.VERB else []
    denials = [t for t in (*before, *about_it) if t.kind in (Kind.NOT, Kind.BOUND)]
    # A bracket or an operator stuck to a stop shows that the stop was a decimal mark, as in 0.(3).
    recurring = len(remark) > 1 and remark[1].attached and remark[1].kind in (Kind.OPERATOR, Kind.BRACKET)
    return bool(denials) or recurring or any(token.kind is Kind.BOUND for token in rest[:3])


def _require_units_only(rest: Line) -> None:
    for i, token in enumerate(rest):
        following = rest[i + 1 : i + 3]
        if token.kind is Kind.LINK:
            # "3 de 42" and "1 chance in 4" are shares; "42 cells in 5 steps" is not.
            is_share = token.text in _SHARE_LINKS and starts_value(following[:1]) and (i == 0 or len(following) < 2)
            if not is_share:
                return
        if token.kind is Kind.OR:  # and what follows restates the value, or it would have been a hedge
            return
        if token.kind is Kind.NUMBER or (token.text == "-" and token.attached and starts_value(following)):
            is_range = token.kind is Kind.SIGN or i == 0 or rest[i - 1].kind in (Kind.AND, Kind.EQUALS)
            raise Unanswered("hedged" if is_range else "not_a_value")
        is_algebra = i == 0 and token.attached and token.kind is Kind.WORD and not _UNIT_LETTER.fullmatch(token.text)
        if token.kind in _ARITHMETIC or is_algebra or (token.attached and _is_formula(token.inside)):
            raise Unanswered("not_a_value")


def _is_formula(inside: Sequence[Token]) -> bool:
    """The bracket of `2(n-1)` or `3 sin(30)`, as against that of `42(approx. 26 miles)`."""
    return any(char.isdigit() for token in inside for char in token.text) and not any(
        t.kind is not Kind.NUMBER and t.text[1:2].isalpha() for t in inside
    )
