"""Prices, the forecast of a run's cost, and its budget."""

from collections.abc import Sequence

from rasero.collect.budget import Budget
from rasero.collect.sitting import Call
from rasero.core.errors import BadInput
from rasero.core.records import MISSING, Item, Json
from rasero.costs.amounts import as_json, total
from rasero.costs.tokens import charge, preamble_length, price_of, tokens_of
from rasero.lab.opening import Lab
from rasero.study.config import Subject
from rasero.subjects.route import Route


def forecast(lab: Lab, subject: Subject, calls: Sequence[Call]) -> Json | None:
    """A band in US dollars. None where there is no price."""
    price, preamble = price_of(subject, lab.store.facts()), preamble_length(subject)
    tokens = (tokens_of(MISSING, preamble + len(call.prompt), subject.max_tokens, lab.study.costs) for call in calls)
    return as_json(total(charge(MISSING, asked, given, price) for asked, given in tokens))


def budget_for(lab: Lab, routes: Sequence[Route], items: Sequence[Item], limit: float | None) -> Budget | None:
    """The limit is for the whole study, so what earlier runs spent counts."""
    if (limit := lab.study.costs.budget if limit is None else limit) is None:
        return None
    if not limit >= 0:
        raise BadInput(f"the budget is {limit}. Give an amount in US dollars, such as 5.")
    facts = lab.store.facts()
    for route in routes:
        if not (route.is_local or price_of(route.subject, facts)):
            raise BadInput(
                f"{lab.folder / 'study.toml'}: subject {route.subject.name!r} has no known price, so the budget cannot "
                "be kept. Add price = { input = …, output = … }, in USD per million tokens."
            )
    subjects = lab.store.subjects()
    budget = Budget(limit, {name: price for name, subject in subjects.items() if (price := price_of(subject, facts))})
    prompts = {item.id: item.prompt for item in items}
    for slot, reply in lab.store.tries():
        if reply.status != "error" and not reply.imported:
            budget.spend(subjects[slot.subject], prompts[slot.item], reply)
    return budget
