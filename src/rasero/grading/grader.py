"""A key and a reply in, a verdict out."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice

from rasero.core.errors import BadInput, clip
from rasero.core.records import Reply, Verdict
from rasero.core.words import Language, Words, same
from rasero.grading.finding import Found, answers_in
from rasero.grading.finding.solutions import answer_in, marks_an_answer
from rasero.grading.keys import GradedKey, KindName, truth_text
from rasero.grading.kinds import KINDS, kind_of
from rasero.grading.kinds.base import KeyKind
from rasero.grading.numerals import is_plain_whole_number
from rasero.grading.patterns import lazy
from rasero.grading.quantities import refuse_doubtful
from rasero.grading.reasons import Unanswered
from rasero.grading.tolerance import band
from rasero.grading.units import unit_named

GRADER_VERSION = 2
"""Raised whenever a change to any judge can change a verdict."""

FINAL_LINE = Words(
    "You may reason in writing. End with one line in this form, with nothing after the value:\nFinal answer: <value>",
    "Puedes razonar por escrito. Termina con una línea de esta forma, sin nada después del valor:\n"
    "Respuesta final: <valor>",
)

NO_KEY = Words("This item has no computable answer.", "Este ítem no tiene respuesta computable.")
_PLACEHOLDER = lazy(
    r"[\s*_`$.…?\"]*+(?:<[^<>\d]*+>|\[(?:valor|value|n[uú]mero|number|answer|respuesta)\]|valor|value)?"
    r"[\s*_`$.…?\"]*+",
    re.IGNORECASE,
)
_MOST_MATCHES = 8
"""How many of a reply's marked answers are tried, for a kind that gives way."""


def grade(key: GradedKey, reply: Reply, language: Language = "en", marker: str | None = None) -> Verdict:
    """Judges a reply by comparing its final answer with the key."""
    if key["truth"] is None:
        return Verdict("not_applicable", NO_KEY)
    kind = kind_of(key, language)
    passed_over: Verdict | None = None
    try:
        for found in islice(answers_in(reply, marker, truth_text(key)), _MOST_MATCHES):
            try:
                verdict = _compare(found, kind, key, language)
            except Unanswered as nothing:
                verdict = _unanswered(nothing, found, reply)
                if kind.gives_way and nothing.reason == "not_a_value":
                    passed_over = passed_over or verdict
                    continue
                return verdict
            verdict.details["rule"] = found.rule
            return verdict
    except Unanswered as nothing:
        return passed_over or nothing.verdict()
    return passed_over or Unanswered("no_final_line").verdict()


def _unanswered(nothing: Unanswered, found: Found, reply: Reply) -> Verdict:
    if found.bare:
        return Unanswered("no_final_line" if reply.status == "ok" else reply.status).verdict()
    return replace(nothing.verdict(clip(found.text, 120)), details={"rule": found.rule})


def _compare(found: Found, kind: KeyKind, key: GradedKey, language: Language) -> Verdict:
    """Judges an answer against the truth and then the other accepted answers. A miss is the truth's."""
    try:
        verdict = _judge(found, kind, key, language)
    except Unanswered:
        if accepted := _accepted_otherwise(found, key, language):
            return accepted
        raise
    if verdict.outcome == "correct":
        return verdict
    return _accepted_otherwise(found, key, language) or verdict


def _judge(found: Found, kind: KeyKind, key: GradedKey, language: Language) -> Verdict:
    truth = truth_text(key)
    try:
        if _PLACEHOLDER.fullmatch(found.text) and truth.lower() not in found.text.lower():
            raise Unanswered("placeholder")
        verdict = kind.judge(found, key, language)
    except Unanswered:
        if not _is_as_written(found, kind, truth):
            raise
    else:
        if verdict.outcome == "correct" or not _is_as_written(found, kind, truth):
            return verdict
    shown = clip(truth, 200)
    return Verdict("correct", same(f"«{shown}» = «{shown}»"), shown)


def _is_as_written(found: Found, kind: KeyKind, truth: str) -> bool:
    """Says whether an answer is the key itself, bare or in maths marks. A route answers to its graph alone."""
    text, truth = found.text.strip(), truth.strip()
    forms = (truth, f"${truth}$", f"\\({truth}\\)", f"**{truth}**")
    return kind.name != "route" and (text in forms or text.removesuffix(".") in forms)


def _accepted_otherwise(found: Found, key: GradedKey, language: Language) -> Verdict | None:
    for answer in key.get("also", ()):
        try:
            other = _alternative(key, answer, language)
            verdict = _judge(found, kind_of(other, language), other, language)
        except (Unanswered, BadInput):
            continue
        if verdict.outcome == "correct":
            return verdict
    return None


def _alternative(key: GradedKey, answer: str, language: Language) -> GradedKey:
    """Builds the key of another accepted answer.

    It has a kind of its own, since `four` may stand beside `4`, unless the key's kind is one that must be declared.
    """
    other = GradedKey(truth=answer, tolerance="exact")
    if "choices" in key:
        other["choices"] = key["choices"]
    undeclared = key.copy()
    if (kind := undeclared.pop("kind", None)) and kind != kind_of(undeclared, language).name:
        other["kind"] = kind
    other["kind"] = kind_of(other, language).name
    if other["kind"] not in ("text", "choice"):
        other["tolerance"] = key["tolerance"].partition("@")[0]  # the centre is the truth's
    other = KINDS[other["kind"]].checked(other, language)
    if "unit" in key:
        other.setdefault("unit", key["unit"])
    return other


def checked_key(
    truth: str | list[str] | None,
    tolerance: str = "exact",
    unit: str | None = None,
    *,
    kind: str | None = None,
    choices: Sequence[str] | None = None,
    also: Sequence[str] | None = None,
    language: Language = "en",
) -> GradedKey:
    """Builds a key that `grade` can use, with its kind. Raises BadInput with the reason if there can be none."""
    if tolerance == "exact" and not (unit or kind or choices or also) and is_plain_whole_number(truth):
        return GradedKey(truth=truth, tolerance=tolerance, kind="number")  # most keys, and they need no grammar
    is_text = (kind or "").strip().lower() == "text"
    if isinstance(truth, str) and not is_text and truth not in (choices or ()) and marks_an_answer(truth):
        truth = answer_in(truth, language)
    key = GradedKey(truth=truth, tolerance=tolerance)
    if choices:
        key["choices"] = list(choices)
    if truth is None:
        return key
    elements = truth if isinstance(truth, list) else [truth]
    if not elements or not all(element.strip() for element in elements):
        raise BadInput("the answer is empty. Give a number, a text, a list, or NO_COMPUTABLE.")
    if unit and (known := unit_named(unit)):
        key["unit"] = known
    if not kind and not choices and isinstance(truth, str):
        refuse_doubtful(truth, language)
    key["kind"] = _kind_named(kind) if kind else kind_of(key, language).name
    _check_tolerance(key)
    key = KINDS[key["kind"]].checked(key, language)
    if others := [answer.strip() for answer in also or () if answer.strip()]:
        for answer in others:
            _alternative(key, answer, language)
        key["also"] = others
    return key


def _kind_named(given: str) -> KindName:
    for name in KINDS:
        if name == given.strip().lower():
            return name
    raise BadInput(f"unknown kind {clip(given)!r}. Write one of: {', '.join(sorted(KINDS))}.")


def _check_tolerance(key: GradedKey) -> None:
    if key["tolerance"] == "exact":
        return
    band(key["tolerance"], Fraction(0))
    in_words = key["kind"] in ("list", "set") and not any(char.isdigit() for char in truth_text(key))
    if in_words or key["kind"] in ("text", "choice"):
        raise BadInput(
            f"the answer {clip(truth_text(key))!r} is not a number, so {clip(key['tolerance'])!r} cannot apply. "
            "Write the number alone, or make the tolerance exact."
        )
