"""The forecast of a run's cost, and its budget."""

from collections.abc import Sequence

from rasero.collect.budget import Budget, PriceOf
from rasero.collect.sitting import Call
from rasero.core.errors import BadInput
from rasero.core.records import MISSING, Item, Json
from rasero.costs.amounts import Band, as_json, total
from rasero.costs.prices import rate_of
from rasero.costs.tokens import charge, preamble_length, tokens_of
from rasero.lab.opening import Lab
from rasero.lab.prices import version_prices
from rasero.study.config import Costs, Price, Subject
from rasero.subjects.route import Route


def forecast(lab: Lab, subject: Subject, calls: Sequence[Call]) -> Json | None:
    """A band in US dollars. None where there is no price."""
    rate, preamble = rate_of(subject, lab.store.facts().get("prices", {})), preamble_length(subject)
    tokens = (tokens_of(MISSING, preamble + len(call.prompt), subject.max_tokens, lab.study.costs) for call in calls)
    if subject.tools:
        tokens = (_over_all_turns(asked, given, subject, lab.study.costs) for asked, given in tokens)
    return as_json(total(charge(MISSING, asked, given, rate) for asked, given in tokens))


def _over_all_turns(asked: Band, given: Band, subject: Subject, costs: Costs) -> tuple[Band, Band]:
    """Widens one call's tokens to a reply's: from one turn up to all, each of which sends the earlier ones again."""
    turns, added = subject.max_turns, given.high + subject.tool_output / costs.characters_per_token
    most_asked = turns * asked.high + added * turns * (turns - 1) / 2
    return Band(asked.low, most_asked, False), Band(given.low, turns * given.high, False)


def budget_for(lab: Lab, routes: Sequence[Route], items: Sequence[Item], limit: float | None) -> Budget | None:
    """The limit is for the whole study, so what earlier runs spent counts, on failed and abandoned calls too."""
    if (limit := lab.study.costs.budget if limit is None else limit) is None:
        return None
    if not limit >= 0:
        raise BadInput(f"the budget is {limit}. Give an amount in US dollars, such as 5.")
    price_of = _price_finder(lab)
    for route in routes:
        if not (route.is_local or price_of(route.subject, None)):
            raise BadInput(
                f"{lab.folder / 'study.toml'}: subject {route.subject.name!r} has no known price, so the budget cannot "
                "be kept. Add price = { input = …, output = … }, in USD per million tokens."
            )
    budget, subjects = Budget(limit, price_of), lab.store.subjects()
    prompts = {item.id: item.prompt for item in items}
    for slot, reply in lab.store.tries():
        was_no_call = reply.imported or (reply.status == "refused" and "first_stored_as_try" in (reply.notes or {}))
        if not (was_no_call or subjects[slot.subject].tools):  # a failed call's item may since have left the study
            budget.spend(subjects[slot.subject], prompts.get(slot.item, ""), reply)
    longest = dict.fromkeys(subjects, max(prompts.values(), key=len, default=""))
    for name, subject in subjects.items():
        if subject.tools:  # a turn sends far more than the prompt
            for reply, request in lab.store.calls_with_requests(name):
                budget.spend(subject, request, reply)
                longest[name] = max(longest[name], request, key=len)
            longest[name] += " " * ((subject.max_tokens or 0) + subject.tool_output)
    for sitting in lab.store.sittings():
        if abandoned := sitting.facts.get("in_flight"):
            budget.spend_unseen(subjects[sitting.subject], longest[sitting.subject], abandoned)
    return budget


def _price_finder(lab: Lab) -> PriceOf:
    """Looks each version up once, when it first answers."""
    prices = dict(lab.store.facts().get("prices", {}))
    found: dict[tuple[str, str | None], Price | None] = {}

    def price_of(subject: Subject, version: str | None) -> Price | None:
        if (subject.name, version) not in found:
            prices.update(version_prices(lab, subject, [version] if version else [], prices))
            rate = rate_of(subject, prices, version)
            found[subject.name, version] = rate.price if rate else None
        return found[subject.name, version]

    return price_of
