"""Numerals as exact rationals, and back. No float is involved."""

import re
from decimal import MAX_EMAX, MAX_PREC, Context, Decimal
from fractions import Fraction
from functools import cache

from rasero.core.words import Language
from rasero.grading.patterns import lazy

MAX_DIGITS = 100_000
MAX_EXPONENT = 1_000
MAX_FRACTION_DIGITS = 10_000
"""For a reply's decimal or fraction, since reducing one takes quadratic time."""
_SHORT = 4_000
"""Python converts between digits and integers in quadratic time, so longer ones are converted by halves."""
_UNROUNDED = Context(prec=MAX_PREC, Emax=MAX_EMAX)

_DIGITS = r"(?:\d++|(?<![\w.,])[.,]\d++)(?:[.,]\d++| \d{3}(?!\d)|(?<= \d{3}) \d{1,2}(?!\d))*+"
_POWER = r"10 *+\^ *+(?:\( *+[-+]? *+\d++ *+\)|[-+]?\d++)(?![.,]\d)"
NUMERAL = rf"{_POWER}|{_DIGITS}(?: *+[eE] *+[-+]?\d++| *+[×xX·] *+{_POWER}| *+/ *+-?{_DIGITS})?"
"""Whatever looks like one number. `readings` decides whether it is well formed."""

_SCIENTIFIC = lazy(r"(?:([^eE]+)[eE]|(?:([^×xX·]+)[×xX·] *)?10 *\^)([-+ ()\d]+)")
_GROUPED = lazy(r"([1-9]\d{0,2}([., ])\d{3}(?:\2\d{3})*+)(?:(?!\2)[.,](\d++))?")
_DECIMAL = lazy(r"(\d*+)[.,](\d++|(?:\d{3} )++\d{1,3})")
_CANONICAL = lazy(r"([-+]?(?:\d++\.?\d*+|\.\d++))(?:[eE]([-+]?\d{1,4})|/(\d++))?", re.ASCII)


def readings(numeral: str, language: Language | None = None) -> list[Fraction]:
    """Gives every value that a numeral may mean: none if ill formed, and two for `1.266` unless it is English.

    The whole part of a mixed number ends in an underscore: `5_3/4`.
    """
    if numeral.isdecimal():
        return [Fraction(_integer(numeral))] if len(numeral) <= MAX_DIGITS else []
    if len(numeral) > 2 * MAX_DIGITS or sum(map(str.isdigit, numeral)) > MAX_DIGITS:
        return []
    if len(numeral) > MAX_FRACTION_DIGITS and not _is_grouped_integer(numeral):
        return []
    if "_" in numeral:
        whole, _, part = numeral.partition("_")
        return [_exact(whole) + fraction for fraction in readings(part, language)] if whole.isdecimal() else []
    if "/" in numeral:
        top, bottom = (_whole(part.strip(" -"), language) for part in numeral.split("/"))
        return [top / bottom * (-1 if "-" in numeral else 1)] if top is not None and bottom else []
    if scientific := _SCIENTIFIC.fullmatch(numeral):
        exponent = Decimal(re.sub("[ ()]", "", scientific[3]))
        mantissa = readings((scientific[1] or scientific[2] or "1").strip(), language)[:1]
        return [m * Fraction(10) ** int(exponent) for m in mantissa if abs(exponent) <= MAX_EXPONENT]
    values = []
    if decimal := _DECIMAL.fullmatch(numeral):
        values.append(_exact(f"0{decimal[1]}.{decimal[2].replace(' ', '')}"))
    if grouped := _GROUPED.fullmatch(numeral):
        values.append(_exact(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"))
    if language == "en" and len(values) > 1:
        return values[:1] if "." in numeral else values[1:]
    return values


def _is_grouped_integer(numeral: str) -> bool:
    grouped = _GROUPED.fullmatch(numeral)
    return bool(grouped and not grouped[3])


def is_plain_whole_number(text: object) -> bool:
    """Says whether a text is a few digits with no leading zero, which every language reads and writes alike."""
    return isinstance(text, str) and text.isascii() and text.isdigit() and text[0] != "0" and len(text) <= 30


def canonical(text: str) -> Fraction | None:
    """A number as keys write it: a decimal point and no grouping, or a fraction. One reading."""
    if text.isascii() and text.isdecimal() and len(text) <= MAX_DIGITS:
        return Fraction(_integer(text))
    match = _CANONICAL.fullmatch(text.strip().replace("−", "-"))
    if not match or len(text) > MAX_DIGITS or abs(int(match[2] or 0)) > MAX_EXPONENT:
        return None
    if not (match[2] or match[3]):
        return _exact(match[1])
    bottom = _exact(match[3] or "1")
    return _exact(match[1]) * Fraction(10) ** int(match[2] or 0) / bottom if bottom else None


def written(value: Fraction | int) -> str:
    """The inverse of `canonical`: a decimal where one ends, otherwise a fraction."""
    if value.denominator == 1:
        whole = value.numerator
        return str(whole) if whole.bit_length() <= _SHORT else f"{_decimal(whole):f}"
    top, bottom = _decimal(value.numerator), _decimal(value.denominator)
    places = value.denominator.bit_length()
    if pow(10, places, value.denominator):
        return f"{top:f}/{bottom:f}"
    return f"{Context(prec=top.adjusted() + places + 1).divide(top, bottom):f}"


def significant(value: Fraction, digits: int) -> Decimal:
    return quotient(value.numerator, value.denominator, digits)


def quotient(top: int, bottom: int, digits: int) -> Decimal:
    """Divides to so many significant digits, without reducing a fraction first."""
    return _context(digits).divide(_decimal(top), _decimal(bottom))


@cache
def _context(digits: int) -> Context:
    return Context(prec=digits)


def _whole(numeral: str, language: Language | None) -> Fraction | None:
    values = readings(numeral, language)
    return values[-1] if values and values[-1].denominator == 1 else None


def _exact(digits: str) -> Fraction:
    whole = digits.removesuffix(".0")
    return Fraction(_integer(whole) if whole.isdecimal() else Decimal(digits))


def _integer(digits: str) -> int:
    if len(digits) <= _SHORT:
        return int(digits)
    half = len(digits) // 2
    shift: int = 10**half
    return _integer(digits[:-half]) * shift + _integer(digits[-half:])


def _decimal(number: int) -> Decimal:
    if number.bit_length() <= _SHORT:
        return Decimal(number)
    half = number.bit_length() // 2
    high, low = number >> half, number & ((1 << half) - 1)
    return _UNROUNDED.fma(_decimal(high), _UNROUNDED.power(2, half), _decimal(low))
