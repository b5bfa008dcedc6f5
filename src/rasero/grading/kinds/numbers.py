"""Judge a numeric answer, and show the comparison."""

import re
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from rasero.core.errors import BadInput, clip
from rasero.core.records import Json, Verdict
from rasero.core.words import Language, Words, decimal_commas, joined, same, with_decimals
from rasero.grading.finding import Found
from rasero.grading.keys import GradedKey, truth_text
from rasero.grading.kinds.base import KeyKind
from rasero.grading.numerals import canonical, is_plain_whole_number, quotient, significant, written
from rasero.grading.quantities import Quantity, has_foreign_marks, quantity, unreadable
from rasero.grading.reasons import Unanswered
from rasero.grading.tokens import Value
from rasero.grading.tolerance import Band, band
from rasero.grading.units import differ, shown
from rasero.grading.values import read_value

UNITS = ("percent", "share")
"""The units that leave `25%` with one reading."""
_LARGEST_ERROR = 1e300
_TWO_DIGITS = Context(prec=2)


class _Answer(NamedTuple):
    """All that matters of a found answer, wherever it stood."""

    text: str
    bare: bool
    in_maths: bool


class Number(KeyKind):
    name = "number"

    def fits(self, key: GradedKey, language: Language) -> bool:
        truth = key["truth"]
        return isinstance(truth, str) and bool(quantity(truth, language)) and not has_foreign_marks(truth, language)

    def checked(self, key: GradedKey, language: Language) -> GradedKey:
        """Gives the key with its number in the one spelling that every language reads alike, and its unit apart."""
        truth, sealed = truth_text(key), key.copy()
        number = _quantity_of(truth_text(key), language)
        if not band(key["tolerance"], number.value).holds(number.value):
            raise BadInput(f"the answer {clip(truth)} is outside its own tolerance {key['tolerance']}. Mend either.")
        if canonical(truth) is None:
            sealed["truth"] = f"{number.name} = {written(number.value)}" if number.name else written(number.value)
        if number.unit:
            sealed["unit"] = number.unit
        return sealed

    def judge(self, found: Found, key: GradedKey, language: Language) -> Verdict:
        if found.text == key["truth"] and key["tolerance"] == "exact" and is_plain_whole_number(found.text):
            return Verdict("correct", same(f"{found.text} = {found.text}"), found.text)
        answer = _Answer(found.text, found.bare, "box" in found.rule)
        known = _judged(answer, truth_text(key), key["tolerance"], key.get("unit"), language)
        return Verdict(known.outcome, known.note, known.extracted, details=known.details.copy())


@lru_cache(maxsize=64)
def _quantity_of(truth: str, language: Language) -> Quantity:
    """Reads a key's truth. The attempts at an item come one after another, so the last few are kept."""
    if (plain := canonical(truth)) is not None:
        return Quantity(plain)
    # The seal writes `x = 1.125` with a decimal point in any language.
    is_sealed = canonical(truth.partition(" = ")[2]) is not None
    if (number := quantity(truth, "en" if is_sealed else language)) is None:
        raise unreadable(truth)
    return number


@lru_cache(maxsize=64)
def _judged(answer: _Answer, written_truth: str, tolerance: str, unit: str | None, language: Language) -> Verdict:
    """Compares an answer with a number, and with its unit and its name where both sides give them.

    The attempts at an item often agree, so the last few verdicts are kept.
    """
    number = _quantity_of(written_truth, language)
    truth, unit, name = number.value, number.unit or unit, number.name
    allowed = band(tolerance, truth)
    text = _without_name(answer.text, name) if answer.bare and name else answer.text
    stated = read_value(text, language, bare=answer.bare, in_maths=answer.in_maths)
    candidates = _candidates(stated, unit)
    if stated.exact is not None and allowed.holds(stated.exact) and not any(map(allowed.holds, candidates)):
        candidates = [stated.exact]
    # Nearest by ratio, so that a miss is reported on the reading the subject most likely meant.
    if len(candidates) > 1:
        value = min(candidates, key=lambda v: (not allowed.holds(v), _distance(v, allowed.centre)))
    else:
        [value] = candidates
    right = allowed.holds(value)
    if unit and (mismatch := _other_unit(stated, unit)):
        if not right:  # 4000 m may be right for 4 km, or may be the question repeated
            raise Unanswered("not_a_value", mismatch)
        return Verdict("incorrect", mismatch, written(value))
    if name and stated.name and name != stated.name:
        note = Words(f"gives {stated.name}, not {name}", f"da {stated.name}, no {name}")
        return Verdict("incorrect", note, written(value))
    notes = [_comparison(value, allowed, right)]
    details: Json = {}
    if not right and truth:
        error, digits = _relative_error(value, truth), _leading_digits(value, truth)
        details = {"relative_error": min(float(error), _LARGEST_ERROR), "leading_digits": digits}
        size = f"{_TWO_DIGITS.plus(error):g}"
        notes.append(
            Words(
                f"relative error {size}, leading digits right: {digits}",
                f"error relativo {decimal_commas(size)}; primeras cifras correctas: {digits}",
            )
        )
    if len(candidates) > 1:
        forms = " | ".join(map(_brief, candidates))
        notes.append(
            Words(
                f"ambiguous form ({forms}), read as {_brief(value)}",
                decimal_commas(f"forma ambigua ({forms}), leída como {_brief(value)}"),
            )
        )
        if _rests_on_the_marks(stated, unit, allowed):
            details["ambiguous"] = True
    note = notes[0] if len(notes) == 1 else joined(notes, "; ")
    return Verdict("correct" if right else "incorrect", note, written(value), details=details)


def _without_name(text: str, name: str) -> str:
    """Drops a leading `x =`. A bare reply may name nothing, but for the key's own unknown."""
    return re.sub(rf"^(\$++|\\\( ?|\*\*|){re.escape(name)} ?= ?", r"\1", text)


def _comparison(value: Fraction, allowed: Band, right: bool) -> Words:
    if allowed.width:
        gap = f"|{_brief(value)} − {_brief(allowed.centre, bracket=True)}|"
        return with_decimals(f"{gap} {'≤' if right else '>'} {_brief(allowed.width)}")
    given = _brief(value)
    return with_decimals(f"{given} = {given}" if right else f"{given} ≠ {_brief(allowed.centre)}")


def _other_unit(stated: Value, unit: str) -> Words | None:
    """Says how an answer's unit differs from the key's, if it does."""
    given = "percent" if stated.percent else stated.unit
    if not given or unit == "share" or not differ(given, unit):
        return None
    return Words(
        f"in {shown(given)}, and the key is in {shown(unit)}; units are not converted",
        f"en {shown(given)}, y la clave está en {shown(unit)}; las unidades no se convierten",
    )


def _rests_on_the_marks(stated: Value, unit: str | None, allowed: Band) -> bool:
    """Says whether one reading of a numeral such as `1.500` passes and the other does not."""
    each = (_candidates(Value([reading], stated.percent), unit) for reading in stated.readings)
    return len({any(map(allowed.holds, candidates)) for candidates in each}) > 1


def _candidates(value: Value, unit: str | None) -> list[Fraction]:
    if not value.percent:
        return value.readings if len(value.readings) == 1 else list(dict.fromkeys(value.readings))
    divisors = {"percent": [1], "share": [100]}.get(unit or "", [1, 100])
    return list(dict.fromkeys(reading / divisor for reading in value.readings for divisor in divisors))


def _distance(value: Fraction, centre: Fraction) -> Fraction:
    size = abs(value) + abs(centre)
    return abs(abs(value) - abs(centre)) / size if centre else size


def _relative_error(value: Fraction, truth: Fraction) -> Decimal:
    scaled_truth = truth.numerator * value.denominator
    return quotient(abs(value.numerator * truth.denominator - scaled_truth), abs(scaled_truth), 40)


def _leading_digits(value: Fraction, truth: Fraction) -> int:
    mine, true = significant(value, 200), significant(truth, 200)
    if (mine.is_signed(), mine.adjusted()) != (true.is_signed(), true.adjusted()):
        return 0
    pairs = zip(mine.as_tuple().digits, true.as_tuple().digits, strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def _brief(value: Fraction, bracket: bool = False) -> str:
    text = written(value)
    if len(text) > 70:
        text = f"{text[:30]}…{text[-30:]}"
    return f"({text})" if bracket and value < 0 else text
