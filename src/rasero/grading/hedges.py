"""Whether an answer line offers more than one value."""

from fractions import Fraction

from rasero.grading.tokens import Kind, Line, Value, numbers_in, starts_value, value_at

_SMALL_WORDS = (Kind.FILLER, Kind.VERB, Kind.STOP, Kind.EQUALS, Kind.SIGN)
_MOST_BITS_ROUNDED = 1_000
_PRONOUNS = ("it", "i", "que", "ser")


def joins_values(line: Line) -> bool:
    """Before the last term: `x = 14 or x = 15`, `entre 200 y 250`, `x = 41 / x = 42`."""
    names = [
        line[i - 1].text for i, token in enumerate(line) if i and token.text == "=" and line[i - 1].kind is Kind.WORD
    ]
    settled = False
    for i, token in enumerate(line):
        if token.kind is Kind.NUMBER and (i == 0 or line[i - 1].kind in (Kind.EQUALS, Kind.VERB, Kind.OR)):
            settled = True
        elif token.kind in (Kind.OPERATOR, Kind.SIGN):  # in 2 × A, the A is no Spanish preposition
            settled = False
        elif settled and token.kind in (Kind.OR, Kind.AND, Kind.MAYBE):
            return True
    return len(set(names)) < len(names)


def offers_another(value: Value, after: Line, in_bracket: bool = False) -> bool:
    """After the value: another number with a word of doubt, choice or condition beside it."""
    if any(token.kind is Kind.BRACKET and offers_another(value, token.inside, True) for token in after):
        return True
    numbers = numbers_in(after)
    others = [at for at in numbers if not _restates(value, after, at)]
    words = [token for token in after if token.kind is not Kind.STOP]
    opening = words[0] if words else None
    if opening and opening.kind is Kind.OR and not (in_bracket and opening.text in ("±", "entre", "between")):
        return not numbers or numbers[0] in others
    if in_bracket and others and [token.text for token in after[:2]] == ["no", ","]:
        return True  # "5 (no, 6)" takes the value back
    if opening and opening.kind is Kind.IF and others and others[-1] == len(after) - 1:
        return after[-2].kind in (Kind.STOP, Kind.MAYBE, Kind.IF)  # "(if inclusive, 43)"
    return any(_is_offered(after, at, others) for at in others if not (in_bracket and at == 1 and after[0].text == "±"))


def remark_competes(value: Value, remark: Line, named: bool) -> bool:
    """`14, 15` and `x = 3, y = 4` give two values; `42, where n = 5` gives one."""
    words = [token for token in remark if token.kind is not Kind.STOP]
    if all(_restates(value, words, at) for at in numbers_in(words)):
        return False
    if words[0].kind in (Kind.BECAUSE, Kind.LINK, Kind.IF):
        return False
    corrects = words[0].text == "no" and starts_value(words[1:6])
    return named or corrects or starts_value(words[:3]) or words[0].kind is Kind.AND


def _is_offered(line: Line, at: int, others: list[int]) -> bool:
    before = [t for t in line[max(0, at - 6) : at] if t.kind not in _SMALL_WORDS and t.text not in _PRONOUNS]
    after = [t for t in line[at + 1 : at + 4] if t.kind not in _SMALL_WORDS]
    if not before:
        return any(token.kind in (Kind.IF, Kind.MAYBE) for token in after[:2])
    marker = before[-1]
    if marker.kind is Kind.OR:  # "(cells with 2 or 3 neighbours)" is a choice between other things
        return at - 2 not in others and marker.text not in ("entre", "between")
    return marker.kind is Kind.MAYBE or (marker.text in ("y", "and") and at == numbers_in(line)[0])


def _restates(value: Value, line: Line, at: int) -> bool:
    """Whether a number is the same value again: 0.4 and 40%, or 13.33 and 40/3."""
    other, _ = value_at(line, at)
    sign = -1 if at > 0 and line[at - 1].text == "-" else 1
    scale = sign * Fraction(100) ** (value.percent - other.percent)
    pairs = [(mine, scale * theirs) for mine in value.readings for theirs in other.readings]
    return any(a == b or _rounds_to(a, b) or _rounds_to(b, a) for a, b in pairs)


def _rounds_to(exact: Fraction, short: Fraction) -> bool:
    if max(abs(exact.numerator), exact.denominator).bit_length() > _MOST_BITS_ROUNDED:
        return False
    return short.denominator > 1 and any(round(exact, places) == short != round(exact, 1) for places in range(2, 7))
