"""The grammar of a numeric answer.

    line = {anything "="} term [remark]
    term = {filler} [sign] number {scale} [percent] {unit word | bracket} [link words]

A remark or a bracket is a comment unless it offers another value.
"""

import re
from fractions import Fraction
from functools import lru_cache
from itertools import takewhile

from rasero.core.words import Language
from rasero.grading.factors import is_factor, is_formula
from rasero.grading.hedges import joins_values, offers_another, remark_competes
from rasero.grading.numerals import MAX_DIGITS, readings
from rasero.grading.patterns import lazy
from rasero.grading.reasons import Unanswered
from rasero.grading.spelling import has_formula, spelt_out
from rasero.grading.tokens import Kind, Line, Token, Value, numbers_in, starts_value, tokens, value_at
from rasero.grading.units import PLURAL, unit_at

_PLAIN = lazy(r"(?:\*\* )?(?P<mark>\*\*|\$\$?|)(?P<minus>-?)(?P<numeral>[0-9]++(?:[.,][0-9]++)?)(?P=mark)\.?")
"""A number alone or between marks. The stars before it close a label in bold."""
_PLAIN_FRACTION = lazy(r"(-?)\\[dt]?frac\{([0-9]{1,9})\}\{([1-9][0-9]{0,8})\}")
_PAIR = lazy(r"\d++,(?:\d{1,2}|\d{4,})")
_NAMED = lazy(r'([^\W\d_](?:_\w++)?) *+=[-+ "¤]*+')
_CURRENCY = lazy(r'([¤€£¥]|\b(?:usd|eur|gbp))[-+ "]*+$')
_SHARE_LINKS = ("of", "de", "in", "en", "per", "por_cada")
_LETTERS = tuple("abcde")
_DIGIT_WORDS = lazy(
    "zero|one|two|three|four|five|six|seven|eight|nine|cero|uno|dos|tres|cuatro|cinco|seis|siete|ocho|nueve"
)
_WRONG = (["no"], ["wrong"], ["incorrect"], ["incorrecto"])
_NO_COUNT = ("and", "y", "than", "fewer", "answer", "responder")
"""After a number, these show a second quantity, a difference, or what it would take to answer."""
_ARITHMETIC = (Kind.OPERATOR, Kind.SIGN)
_LONGEST = 2 * MAX_DIGITS
_MOST_SIGNS = 20_000
"""Of the characters that are not part of a numeral."""
_NOT_IN_NUMERALS = str.maketrans("", "", "0123456789., ")
_QUALIFIERS = lazy(
    "over|under|above|below|beyond|past|exceeds|exceed|exceeding|than|until|before|except|without|twice|double|triple"
    "|times|multiple|multiples|t|i|sobre|bajo|encima|debajo|supera|mas|antes|salvo|excepto|sin|doble|veces"
    "|whether|nobody|none|nadie|ningun[oa]?|insufficient|please|something|minimo|maximo|excede|sobrepasa"
)
"""Words that keep a sentence from stating the number after them. The t is that of "don't"."""


@lru_cache(maxsize=64)  # samples of one question often agree
def read_value(text: str, language: Language = "en", *, bare: bool = False, in_maths: bool = False) -> Value:
    """Reads the one number that an answer states. Raises Unanswered if it states none, or several.

    A `bare` answer has no label, and must be nothing but a value. `in_maths`, as in a box, `5!` and `4m` are algebra.
    """
    # Most answers are this plain, and need no grammar.
    if (plain := _PLAIN.fullmatch(text)) and (values := readings(plain["numeral"], language)):
        return Value([-value for value in values] if plain["minus"] else values, percent=False)
    if fraction := _PLAIN_FRACTION.fullmatch(text):
        minus, top, bottom = fraction.groups()
        return Value([Fraction(int(minus + top), int(bottom))], percent=False)
    if len(text) > _LONGEST or len(text.translate(_NOT_IN_NUMERALS)) > _MOST_SIGNS:
        raise Unanswered("not_a_value")
    source = spelt_out(text)
    line = _unwrapped(tokens(source), language, in_maths)
    if bare:
        _require_nothing_but_a_value(line, source)
    start, end = _last_term(line)
    if not start and (not in_maths or text.startswith("\\text{")):
        start = _subject_end(line[:end], source)
    value, rest = _term(line[start:end], language, source)
    if _is_denied(line[:start], rest, line[end:]):
        raise Unanswered("not_a_value")
    if joins_values(line[:start]) or offers_another(value, [*rest, *line[end:]]):
        raise Unanswered("hedged")
    gap = source[len(source) - len(value.tail) : rest[0].start] if rest else ""
    rounded = any(reading.denominator > 1 for reading in value.readings) and "/" not in source[: -len(value.tail)]
    if rest and is_factor(rest, gap, in_maths=in_maths or _is_one_formula(text), rounded=rounded):
        raise Unanswered("not_a_value")
    _require_units_only(rest)
    if remark_competes(value, line[end:], named=any(token.kind is Kind.WORD for token in line[:start])):
        raise Unanswered("hedged")
    return value._replace(exact=_fraction_behind(value, line[:start], language))


def _is_one_formula(text: str) -> bool:
    """Says whether maths marks reach the end of an answer, and so hold what follows its number."""
    return has_formula(text) and text.rstrip(" .*").endswith(("$", "\\)", "\\]", "}"))


def _unwrapped(line: list[Token], language: Language, in_maths: bool) -> list[Token]:
    """(42), -(3/4) and the option `(C) 42` are values, and the ! that ends "it is 42 km!" is punctuation."""
    is_lettered = len(line) > 1 and len(line[0].inside) == 1 and line[0].inside[0].text in _LETTERS
    if is_lettered and not line[1].attached and len(numbers_in(line)) == 1:
        line = line[1:]
    at = 1 if line and line[0].kind is Kind.SIGN else 0
    if line[at:] and line[at].kind is Kind.BRACKET and not numbers_in(line):
        if language == "en" and any(_PAIR.fullmatch(token.text) for token in line[at].inside):
            raise Unanswered("not_a_value")  # (3,5) is a point or an interval
        line = [*line[:at], *line[at].inside, *line[at + 1 :]]
    if len(line) > 2 and line[0].text == line[-1].text == "|" and line[1].attached:
        raise Unanswered("not_a_value")  # an absolute value, left unevaluated
    while line and line[-1].text in ("!", "×") and not in_maths:
        line.pop()
    return line


def _fraction_behind(value: Value, before: Line, language: Language) -> Fraction | None:
    """Gives the fraction of `40/3 ≈ 13.33`, if the value is that fraction rounded or cut to its decimals."""
    if len(before) < 2 or before[-1].kind is not Kind.EQUALS or "/" not in before[-2].text or value.percent:
        return None
    negative = len(before) > 2 and before[-3].text == "-"
    lead = before[: -3 if negative else -2]
    if lead and lead[-1].kind not in (Kind.EQUALS, Kind.VERB):
        return None
    for size in readings(before[-2].text, language):
        fraction, decimal = -size if negative else size, value.readings[0]
        places = next((places for places in range(20) if (decimal * 10**places).denominator == 1), 0)
        if places and abs(fraction - decimal) < Fraction(1, 10**places):
            return fraction
    return None


def _require_nothing_but_a_value(line: Line, source: str) -> None:
    if numbers := numbers_in(line):  # a known unit may take several words
        unit_start = line[numbers[0]].end
        unit_end = unit_at(source, unit_start)[1]
        line = [token for token in line if not unit_start <= token.start < unit_end]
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
        elif _opens_remark(line[i : i + 4], in_a_chain=i < last_equals):
            return start, i
    return start, len(line)


def _subject_end(sentence: Line, source: str) -> int:
    """Gives where the quantity starts in "Ana earns $18 a day", or 0 if this is no plain sentence with one quantity."""
    numbers = numbers_in(sentence)
    if len(numbers) != 1:
        return 0
    lead, number = sentence[: numbers[0]], sentence[numbers[0]]
    words = [token for token in lead if token.kind is not Kind.FILLER]
    if len(words) < 2 or words[-1].kind is not Kind.WORD:
        return 0
    is_plain = all(token.kind in (Kind.WORD, Kind.LINK) and not _QUALIFIERS.fullmatch(token.text) for token in words)
    has_unit = value_at(sentence, numbers[0])[0].percent or _unit(source[: number.start], source[number.end :])
    is_working = words[-1].text.endswith(("ing", "ndo"))  # "found by adding 18 eggs"
    counts_things = not is_working and _counts_things(sentence[numbers[0] + 1 :])
    return numbers[0] if is_plain and (has_unit or counts_things) else 0


def _counts_things(after: Line) -> bool:
    """Says whether a plural noun follows a number, with at most one word between: `18 red apples`."""
    if any(token.text in _NO_COUNT for token in after):
        return False
    words = takewhile(lambda token: token.kind is Kind.WORD and len(token.text) > 2, after[:2])
    return any(re.fullmatch(PLURAL, word.text) for word in words)


def _has_verb(line: Line) -> bool:
    return any(token.kind in (Kind.VERB, Kind.EQUALS) for token in line[:12])


def _ends_in_a_condition(term: Line) -> bool:
    """`42 for n` and `42 km considerando v`, before an equals sign."""
    if len(term) < 3 or not term[-1].text[:1].isalpha():
        return False
    return term[-2].kind in (Kind.LINK, Kind.IF) or (term[-2].kind is Kind.WORD and len(term[-1].text) == 1)


def _opens_remark(ahead: Line, in_a_chain: bool) -> bool:
    if ahead[0].text == "-":  # a dash opens three words or more; "300 - rent" is a subtraction
        is_prose = len(ahead) > 3 and ahead[3].kind is not Kind.STOP
        is_prose = is_prose and ahead[1].kind in (Kind.WORD, Kind.FILLER, Kind.LINK) and ahead[1].text[1:2].isalpha()
        return is_prose and not in_a_chain
    if ahead[0].text in ("…", "|"):  # 1 + 2 + … + 9 = 45, and 0.5 × |a − b| = 0.4
        return not in_a_chain
    return ahead[0].kind in (Kind.STOP, Kind.BECAUSE, Kind.VERB)


def _term(term: Line, language: Language, source: str) -> tuple[Value, Line]:
    """Gives the value that a term starts with, and what follows it."""
    numbers = numbers_in(term)
    if not numbers:
        raise Unanswered("not_a_value")
    before = [t for t in term[: numbers[0]] if t.kind not in (Kind.FILLER, Kind.STOP, Kind.MAYBE)]
    lead = [t.text for t in before if t.text not in ("a", "de", "of", "×")]
    if lead not in ([], ["+"], ["-"], ["minus"], ["menos"], ["negative"]):
        raise Unanswered("hedged" if len(numbers) > 1 and joins_values(term) else "not_a_value")
    value, end = value_at(term, numbers[0], language)
    if not value.readings:
        raise Unanswered("not_a_value")
    head, tail = source[: term[numbers[0]].start], source[term[end - 1].end :]
    name = _NAMED.fullmatch(head)
    signed = value.readings if lead in ([], ["+"]) else [-reading for reading in value.readings]
    return Value(signed, value.percent, _unit(head, tail), name[1] if name else None, None, head, tail), term[end:]


def _unit(head: str, tail: str) -> str | None:
    """Gives the known unit after a number, or else the currency before it."""
    currency = _CURRENCY.search(head[-12:])
    return unit_at(tail.lstrip(' "('))[0] or (unit_at(currency[1])[0] if currency else None)


def _is_denied(before: Line, rest: Line, remark: Line) -> bool:
    """`not 42`, `42 or more`, `42 is only a lower bound`; but not `42 cells with no road`."""
    about_it = remark[:6] if remark and remark[0].kind is Kind.VERB else []
    denials = [t for t in (*before, *about_it) if t.kind in (Kind.NOT, Kind.BOUND)]
    # A bracket or an operator stuck to a stop shows that the stop was a decimal mark, as in 0.(3).
    recurring = len(remark) > 1 and remark[1].attached and remark[1].kind in (Kind.OPERATOR, Kind.BRACKET)
    is_marked_wrong = len(rest) == 1 and [token.text for token in rest[0].inside or rest] in _WRONG
    return bool(denials) or recurring or is_marked_wrong or any(token.kind is Kind.BOUND for token in rest[:3])


def _goes_on(rest: Line) -> bool:
    """Says whether words go on with the number: `18 point five`, `18 con 50`, `18 times x`."""
    if len(rest) != 2:
        return False
    joint, last = rest
    if joint.text in ("point", "punto", "coma", "con"):
        return last.kind is Kind.NUMBER or bool(_DIGIT_WORDS.fullmatch(last.text))
    return joint.text in ("times", "veces") and len(last.text) == 1


def _require_units_only(rest: Line) -> None:
    if _goes_on(rest):
        raise Unanswered("not_a_value")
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
        is_call = i > 0 and token.attached and any(inner.kind is Kind.NUMBER for inner in token.inside)  # 3 f(30)
        if token.kind in _ARITHMETIC or (is_call and is_formula(token, as_product=True)):
            raise Unanswered("not_a_value")
