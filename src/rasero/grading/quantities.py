"""A key that is a number in any dress, read with the grammar of replies: `\\$18.90`, `x = 12`, `3.5 years`."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rasero.core.errors import BadInput, clip
from rasero.core.words import Language
from rasero.grading.numerals import canonical
from rasero.grading.patterns import lazy
from rasero.grading.reasons import Unanswered
from rasero.grading.tokens import Value
from rasero.grading.units import PLURAL, unit_at
from rasero.grading.values import read_value


class Quantity(NamedTuple):
    value: Fraction
    unit: str | None = None
    name: str | None = None
    """The x of `x = 12`."""


_LONGEST = 2_000
_HEAD = lazy(r'(?:[^\W\d_](?:_\w++)? *+=)?[ "]*+[-+]? *+(?:(?:us)?[¤€£¥]|usd|eur)?[ "]*+[-+]?[ "]*+')
_COUNTED = lazy(rf"(?:(?:square|sq\.?|cubic) ++)?(?:{PLURAL})(?: *+\^ *+\(?[23]\)?| (?:old|de edad))?|old")
_ORDINAL = lazy("st|nd|rd|th")
_NOT_ONLY_A_NUMBER = lazy(
    r"mod"  # markup drops the modulus that follows a reply's value
    r"|\d0'?s\b"  # the 1990s
    r"|\d {1,3}M\b"  # molar, or millions
    r"|\d ++[A-ZÁÉÍÓÚ][a-záéíóúñ]{3}"  # a name: 3 Musketeers
    r"|\d *+(?:plus|minus|menos|m[aá]s|times|onwards|upwards|downwards|backwards|forwards|antes|despu[eé]s)$"
)
_DIGITS_AND_MARKS = lazy(r"[-+−]?[\d.]*\d(?:[eE][-+]?\d++|/0++)?%?")
_DOTTED_GROUPS = lazy(r"\d\.\d++\.\d")
_ONE_COMMA = lazy(r"[-+−]?(?:0,\d++|\d++,(?!\d{3}$)\d++|\d{4,}+,\d++)")


@lru_cache(maxsize=1024)
def quantity(truth: str, language: Language) -> Quantity | None:
    """Reads a key that is one number and nothing more than its name and unit. None if it is anything else."""
    if (number := canonical(truth)) is not None:
        return Quantity(number)
    value = _value(truth, language)
    if value is None or len(value.readings) != 1:
        return None
    return Quantity(value.readings[0], "percent" if value.percent else value.unit, value.name)


def has_foreign_marks(truth: str, language: Language) -> bool:
    """Says whether an English key is a number only by Spanish marks: `1,5` may be a pair, `10.100.100.200` a host."""
    return language == "en" and bool(_ONE_COMMA.fullmatch(truth.strip()) or _DOTTED_GROUPS.search(truth))


def refuse_doubtful(truth: str, language: Language) -> None:
    """Raises BadInput for a key with no declared kind that looks like a number, and has not one sure reading."""
    truth = truth.strip()
    if canonical(truth) is not None:
        return
    if language == "en" and _ONE_COMMA.fullmatch(truth) and truth[0] not in "-−":
        raise BadInput(
            f"cannot read {clip(truth)!r} as a number, since it may be a list. "
            f"Write {clip(truth.replace(',', '.'))} or {clip(truth.replace(',', ', '))}, or set its kind."
        )
    is_unread = quantity(truth, language) is None or has_foreign_marks(truth, language)
    value = _value(truth, language)
    if (is_unread and _DIGITS_AND_MARKS.fullmatch(truth)) or (value and len(value.readings) > 1):
        raise unreadable(truth)


def unreadable(truth: str) -> BadInput:
    return BadInput(
        f"cannot read {clip(truth)!r} as a number. "
        "Write it with a decimal point and no grouping (1234.5), or as a fraction (4/9), or set its kind."
    )


def _value(truth: str, language: Language) -> Value | None:
    if len(truth) > _LONGEST or not any(map(str.isdigit, truth)) or _NOT_ONLY_A_NUMBER.search(truth):
        return None
    try:
        value = read_value(truth, language, in_maths=True)
    except Unanswered:
        return None
    tail = value.tail[unit_at(value.tail)[1] :].strip(' ".')
    is_whole = not tail or _COUNTED.fullmatch(tail) or _ORDINAL.fullmatch(tail)
    return value if is_whole and _HEAD.fullmatch(value.head) else None
