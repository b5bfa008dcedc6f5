"""The figures of a round of coding: progress, agreement, the review of a model's codes, and the blinding check."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rasero.analysis.coding_types import (
    AgreementRow,
    AgreementStatus,
    CodingFigures,
    GuessFigures,
    Metric,
    ReviewRow,
)
from rasero.analysis.stats import agreement
from rasero.analysis.stats.intervals import wilson
from rasero.analysis.stats.paired import mcnemar_p
from rasero.coding.codebook import Codebook, Derived, Field, listed
from rasero.coding.guessing import MODEL_FIELD, right_answer
from rasero.coding.settling import STATES, Coding
from rasero.core.records import Codes, Slot
from rasero.core.words import Language

PASSES, TENTATIVE, FEWEST_RARE = 0.8, 0.667, 10

Value = int | frozenset[str]
"""A code's position in its field, a yes or no, or the set of codes of a field with several answers."""
Units = list[list[Value]]
"""For each reply, the values that its coders gave."""


class Variable(NamedTuple):
    name: str
    metric: Metric
    categories: Sequence[int]
    value: Callable[[Codes], Value | None]
    """None where the coder did not give it."""


def coding_figures(coding: Coding) -> CodingFigures:
    def people(slot: Slot) -> list[Codes]:
        return coding.given("person", slot)

    def model_and_person(slot: Slot) -> list[Codes]:
        return coding.given("model", slot)[:1] + people(slot)[:1]

    states = Counter(settled.state for settled in coding.settled.values())
    return {
        "round": coding.round.id,
        "codebook_version": coding.codebook.version,
        "locked": bool(coding.round.locked),
        "people": len(coding.coders("person")),
        "models": coding.coders("model"),
        "states": {state: states[state] for state in STATES},
        "agreement": [_agreement(*compared) for compared in _coded_twice(coding, people)],
        "review": [_review(*compared) for compared in _coded_twice(coding, model_and_person)],
        "guesses": _guesses(coding),
    }


def _coded_twice(
    coding: Coding, codes_of: Callable[[Slot], list[Codes]]
) -> Iterator[tuple[Language | None, Variable, Units]]:
    """Gives, for each language and variable, the values of the replies that have two or more."""
    for language in dict.fromkeys(row.item.tags.get("language") for row in coding.wanted):
        given = [codes_of(row.slot) for row in coding.wanted if row.item.tags.get("language") == language]
        for variable in _variables(coding.codebook):
            units = ([value for value in map(variable.value, codes) if value is not None] for codes in given)
            if paired := [unit for unit in units if len(unit) > 1]:
                yield language, variable, paired


def _variables(codebook: Codebook) -> Iterator[Variable]:
    for field in codebook.coded:
        yield _whole_field(field)
        if field.kind == "multiple":
            for value in field.values:
                label = Derived(name=f"{field.name}: {value}", field=field.name, any_of=[value])
                yield Variable(label.name, "nominal", [0, 1], label.holds)
    for derived in codebook.derived:
        yield Variable(derived.name, "nominal", [0, 1], derived.holds)


def _whole_field(field: Field) -> Variable:
    def value(codes: Codes) -> Value | None:
        if field.name not in codes:
            return None
        given = listed(codes[field.name])
        return frozenset(given) if field.kind == "multiple" else field.values.index(given[0])

    if field.kind == "multiple":
        return Variable(field.name, "masi", [], value)
    return Variable(field.name, "ordinal" if field.kind == "ordinal" else "nominal", range(len(field.values)), value)


def _agreement(language: Language | None, variable: Variable, units: Units) -> AgreementRow:
    alpha, counts = agreement.alpha(units, variable.metric), Counter(value for unit in units for value in unit)
    usual = counts.most_common(1)[0][0]
    rare = sum(any(value != usual for value in unit) for unit in units)
    figures: AgreementRow = {
        "language": language,
        "field": variable.name,
        "replies": len(units),
        "metric": variable.metric,
        "alpha": alpha,
        "interval": agreement.alpha_interval(units, variable.metric),
        "status": _status(alpha, rare),
        "rare_cases": rare,
        "agreement": agreement.raw_agreement(units),
    }
    if variable.categories:
        figures["confusion"] = agreement.confusion([unit[:2] for unit in units], variable.categories)
    if variable.metric == "ordinal":
        figures["kappa"] = agreement.weighted_kappa(figures["confusion"])
    elif len(variable.categories) == 2:
        figures["ac1"] = agreement.ac1(units, variable.categories)
        figures["prevalence"] = counts[1] / counts.total()
        figures["class_agreement"] = [agreement.class_agreement(units, value) for value in variable.categories]
    return figures


def _status(alpha: float | None, rare: int) -> AgreementStatus:
    if alpha is None:
        return "undefined"
    if rare < FEWEST_RARE:
        return "insufficient"
    return "passes" if alpha >= PASSES else "tentative" if alpha >= TENTATIVE else "revise"


def _review(language: Language | None, variable: Variable, pairs: Units) -> ReviewRow:
    """A model's codes against a person's. This is not reliability between coders."""
    same = sum(model == person for model, person in pairs)
    figures: ReviewRow = {
        "language": language,
        "field": variable.name,
        "replies": len(pairs),
        "same": same,
        "interval": wilson(same, len(pairs)),
        "alpha": agreement.alpha(pairs, variable.metric),
    }
    if variable.categories:
        table = figures["confusion"] = agreement.confusion(pairs, variable.categories)
        figures["bias_p"] = mcnemar_p(table[0][1], table[1][0]) if len(table) == 2 else None
    return figures


def _guesses(coding: Coding) -> dict[str, GuessFigures]:
    guesses = [(row, codes) for row in coding.wanted for codes in coding.given("guess", row.slot)]
    figures: dict[str, GuessFigures] = {}
    fields = {field for _, codes in guesses for field in codes}
    for field in sorted(fields, key=lambda field: (field != MODEL_FIELD, field)):
        hits = [
            codes[field] == right_answer(field, row, coding.guessed_tags) for row, codes in guesses if field in codes
        ]
        answers = {right_answer(field, row, coding.guessed_tags) for row in coding.wanted}
        figures[field] = {
            "right": sum(hits),
            "total": len(hits),
            "interval": wilson(sum(hits), len(hits)),
            "chance": 1 / len(answers),
        }
    return figures
