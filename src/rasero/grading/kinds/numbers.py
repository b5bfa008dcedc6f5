"""Judge a numeric answer, and show the comparison."""

import re
from fractions import Fraction
from itertools import takewhile

from rasero.core.errors import BadInput, clip
from rasero.core.records import Verdict
from rasero.core.words import Language, Words, joined, same
from rasero.grading.finding import Found
from rasero.grading.keys import GradedKey, truth_text
from rasero.grading.kinds.base import KeyKind
from rasero.grading.numerals import canonical, significant, written
from rasero.grading.tokens import Value
from rasero.grading.tolerance import band
from rasero.grading.values import read_value

UNITS = ("percent", "share")
"""The units that leave `25%` with one reading."""


class Number(KeyKind):
    name = "number"

    def fits(self, key: GradedKey, language: Language) -> bool:
        return isinstance(key["truth"], str) and canonical(key["truth"]) is not None

    def checked(self, key: GradedKey, language: Language) -> GradedKey:
        truth = truth_text(key)
        if (number := canonical(truth)) is None:
            raise BadInput(f"cannot read {clip(truth)!r} as a number.")
        if not band(key["tolerance"], number).holds(number):
            raise BadInput(f"the answer {clip(truth)} is outside its own tolerance {key['tolerance']}. Mend either.")
        return key

    def judge(self, found: Found, key: GradedKey, language: Language) -> Verdict:
        return judge_number(found, canonical(truth_text(key)) or Fraction(0), key["tolerance"], key.get("unit"))


def judge_number(found: Found, truth: Fraction, tolerance: str, unit: str | None) -> Verdict:
    allowed = band(tolerance, truth)
    candidates = _candidates(read_value(found.text, bare=found.bare), unit)
    # Nearest by ratio, so that a miss is reported on the reading the subject most likely meant.
    if len(candidates) > 1:
        value = min(candidates, key=lambda v: (not allowed.holds(v), _distance(v, allowed.centre)))
    else:
        [value] = candidates
    right = allowed.holds(value)
    if allowed.width:
        gap = f"|{_brief(value)} − {_brief(allowed.centre, bracket=True)}|"
        notes = [same(f"{gap} {'≤' if right else '>'} {_brief(allowed.width)}")]
    else:
        notes = [same(f"{_brief(value)} {'=' if right else '≠'} {_brief(allowed.centre)}")]
    details = {}
    if not right and truth:
        error, digits = abs(value / truth - 1), _leading_digits(value, truth)
        details = {"relative_error": float(min(error, Fraction(10**300))), "leading_digits": digits}
        shown = f"{significant(error, 2):g}"
        notes.append(
            Words(
                f"relative error {shown}, leading digits right: {digits}",
                f"error relativo {shown}, primeras cifras correctas: {digits}",
            )
        )
    if len(candidates) > 1:
        forms = " | ".join(map(_brief, candidates))
        notes.append(
            Words(
                f"ambiguous form ({forms}), read as {_brief(value)}",
                f"forma ambigua ({forms}), leída como {_brief(value)}",
            )
        )
    return Verdict("correct" if right else "incorrect", joined(notes, "; "), written(value), details=details)


def _candidates(value: Value, unit: str | None) -> list[Fraction]:
    if not value.percent:
        return value.readings if len(value.readings) == 1 else list(dict.fromkeys(value.readings))
    divisors = {"percent": [1], "share": [100]}.get(unit or "", [1, 100])
    return list(dict.fromkeys(reading / divisor for reading in value.readings for divisor in divisors))


def _distance(value: Fraction, centre: Fraction) -> Fraction:
    size = abs(value) + abs(centre)
    return abs(abs(value) - abs(centre)) / size if centre else size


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


def unit_named(name: str) -> str | None:
    return name if name in UNITS else None


def refuse_malformed(truth: str, language: Language) -> None:
    if canonical(truth) is None and re.fullmatch(r"(?!.*/.*/)[-+−]?[\d.,/]*\d(?:[eE][-+]?\d+)?", truth):
        raise BadInput(
            f"cannot read {clip(truth)!r} as a number. "
            "Write it with a decimal point and no grouping (1234.5), or as a fraction (4/9)."
        )
