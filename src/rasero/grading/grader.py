"""A key and a reply in, a verdict out."""

import re

from rasero.core.errors import BadInput, clip
from rasero.core.records import Reply, Verdict
from rasero.core.words import Language, Words
from rasero.grading.finding import Found, final_answer
from rasero.grading.keys import GradedKey, truth_text
from rasero.grading.kinds import kind_of
from rasero.grading.kinds.numbers import UNITS
from rasero.grading.numerals import canonical
from rasero.grading.reasons import Unanswered
from rasero.grading.tolerance import band

GRADER_VERSION = 1
"""Raised whenever a change to any judge can change a verdict."""

FINAL_LINE = Words(
    "You may reason in writing. End with one line in this form, with nothing after the value:\nFinal answer: <value>",
    "Puedes razonar por escrito. Termina con una línea de esta forma, sin nada después del valor:\n"
    "Respuesta final: <valor>",
)

NO_KEY = Words("This item has no computable answer.", "Este ítem no tiene respuesta computable.")
_PLACEHOLDER = re.compile(
    r"[\s*_`$.…?\"]*+(?:<[^<>\d]*+>|\[(?:valor|value|n[uú]mero|number|answer|respuesta)\]|valor|value)?"
    r"[\s*_`$.…?\"]*+",
    re.IGNORECASE,
)
_LOOKS_NUMERIC = re.compile(r"(?!.*/.*/)[-+−]?[\d.,/\s]*\d(?:[eE][-+]?\d+)?%?")
"""But not a date, which is a text."""


def grade(key: GradedKey, reply: Reply, language: Language = "en", marker: str | None = None) -> Verdict:
    """Judges a reply by comparing its final answer with the key."""
    if key["truth"] is None:
        return Verdict("not_applicable", NO_KEY)
    found = None
    try:
        found = final_answer(reply, marker)
        return _compare(found, key, language)
    except Unanswered as nothing:
        if found and found.bare:
            return Unanswered("no_final_line" if reply.status == "ok" else reply.status).verdict()
        return nothing.verdict(clip(found.text, 120) if found else None)


def _compare(found: Found, key: GradedKey, language: Language) -> Verdict:
    if _PLACEHOLDER.fullmatch(found.text) and truth_text(key).lower() not in found.text.lower():
        raise Unanswered("placeholder")
    return kind_of(key, language).judge(found, key, language)


def checked_key(truth: str | list[str] | None, tolerance: str, unit: str | None = None) -> GradedKey:
    """Builds a key that `grade` can use. Raises BadInput with the reason if there can be none."""
    elements = [] if truth is None else truth if isinstance(truth, list) else [truth]
    if truth == [] or not all(element.strip() for element in elements):
        raise BadInput("the answer is empty. Give a number, a text, a list, or NO_COMPUTABLE.")
    numbers = [canonical(element) for element in elements]
    for element, number in zip(elements, numbers, strict=True):
        if number is None and _LOOKS_NUMERIC.fullmatch(element):
            raise BadInput(
                f"cannot read {clip(element)!r} as a number. "
                "Write it with a decimal point and no grouping (1234.5), or as a fraction (4/9)."
            )
        if number is not None and not band(tolerance, number).holds(number):
            raise BadInput(f"the answer {clip(element)} is outside its own tolerance {tolerance}. Mend either.")
    if elements and tolerance != "exact" and all(number is None for number in numbers):
        raise BadInput(
            f"the answer {clip(elements[0])!r} is not a number, so {clip(tolerance)!r} cannot apply. "
            "Write the number alone, or make the tolerance exact."
        )
    key = GradedKey(truth=truth, tolerance=tolerance)
    if unit is not None and unit in UNITS:
        key["unit"] = unit
    return key
