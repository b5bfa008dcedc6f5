"""The figures of a round of coding: progress, agreement, the review of a model's codes, and the blinding check."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from rasero.analysis.stats import agreement
from rasero.analysis.stats.intervals import wilson
from rasero.analysis.stats.paired import mcnemar_p
from rasero.coding.codebook import Codebook, Derived
from rasero.coding.settling import STATES, Coding
from rasero.core.records import Json, Result

PASSES, TENTATIVE, FEWEST_RARE = 0.8, 0.667, 10


class Variable(NamedTuple):
    name: str
    metric: agreement.Metric
    categories: Sequence[Any]
    value: Callable[[Json], Any]
    """None where the coder did not give it."""


def coding_figures(coding: Coding) -> Json:
    states = Counter(settled.state for settled in coding.settled.values())
    languages = list(dict.fromkeys(row.item.tags.get("language") for row in coding.wanted))
    in_language = {lang: [r for r in coding.wanted if r.item.tags.get("language") == lang] for lang in languages}
    variables = list(_variables(coding.codebook))

    def table(
        describe: Callable[[Variable, list[list[Any]]], Json], coded: Callable[[Result], list[Json]]
    ) -> list[Json]:
        rows = []
        for language, replies in in_language.items():
            given = [coded(row) for row in replies]
            for variable in variables:
                units = ([v for v in map(variable.value, codes) if v is not None] for codes in given)
                if paired := [unit for unit in units if len(unit) > 1]:
                    rows.append({"language": language, "field": variable.name, **describe(variable, paired)})
        return rows

    return {
        "round": coding.round.id,
        "codebook_version": coding.codebook.version,
        "locked": bool(coding.round.locked),
        "people": len(coding.coders("person")),
        "models": coding.coders("model"),
        "states": {state: states[state] for state in STATES},
        "agreement": table(_agreement, lambda row: coding.given("person", row.slot)),
        "review": table(
            _review, lambda row: coding.given("model", row.slot)[:1] + coding.given("person", row.slot)[:1]
        ),
        "guesses": _guesses(coding),
    }


def _variables(codebook: Codebook) -> Iterator[Variable]:
    def reader(name: str, convert: Callable[[Any], Any]) -> Callable[[Json], Any]:
        return lambda codes: convert(codes[name]) if name in codes else None

    for field in codebook.coded:
        if field.kind == "multiple":
            yield Variable(field.name, "masi", [], reader(field.name, frozenset))
            for value in field.values:
                label = Derived(name=f"{field.name}: {value}", field=field.name, any_of=[value])
                yield Variable(label.name, "nominal", [0, 1], label.holds)
        else:
            metric: agreement.Metric = "ordinal" if field.kind == "ordinal" else "nominal"
            yield Variable(field.name, metric, range(len(field.values)), reader(field.name, field.values.index))
    for derived in codebook.derived:
        yield Variable(derived.name, "nominal", [0, 1], derived.holds)


def _agreement(variable: Variable, units: list[list[Any]]) -> Json:
    alpha, counts = agreement.alpha(units, variable.metric), Counter(value for unit in units for value in unit)
    usual = counts.most_common(1)[0][0]
    rare = sum(any(value != usual for value in unit) for unit in units)
    figures: Json = {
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


def _status(alpha: float | None, rare: int) -> str:
    if alpha is None:
        return "undefined"
    if rare < FEWEST_RARE:
        return "insufficient"
    return "passes" if alpha >= PASSES else "tentative" if alpha >= TENTATIVE else "revise"


def _review(variable: Variable, pairs: list[list[Any]]) -> Json:
    """A model's codes against a person's. This is not reliability between coders."""
    same = sum(model == person for model, person in pairs)
    figures: Json = {"replies": len(pairs), "same": same, "interval": wilson(same, len(pairs))}
    figures["alpha"] = agreement.alpha(pairs, variable.metric)
    if variable.categories:
        table = figures["confusion"] = agreement.confusion(pairs, variable.categories)
        figures["bias_p"] = mcnemar_p(table[0][1], table[1][0]) if len(table) == 2 else None
    return figures


def _guesses(coding: Coding) -> Json:
    truths = [(row, {"MODEL": row.subject, "FRAME": row.item.tags.get("frame")}) for row in coding.wanted]
    figures = {}
    for name in ("MODEL", "FRAME"):
        hits = [g[name] == truth[name] for row, truth in truths for g in coding.given("guess", row.slot) if name in g]
        if hits:
            chance = 1 / len({truth[name] for _, truth in truths})
            figures[name] = {
                "right": sum(hits),
                "total": len(hits),
                "interval": wilson(sum(hits), len(hits)),
                "chance": chance,
            }
    return figures
