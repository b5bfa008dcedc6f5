"""Listed prices. A model's is stored the first time it is planned, so that a report never changes with the list."""

from rasero.core.errors import BadInput
from rasero.core.facts import ListedPrice
from rasero.costs.tokens import listed_price
from rasero.lab.opening import Lab
from rasero.study.config import Subject
from rasero.subjects.providers import provider_named


def known_prices(lab: Lab) -> dict[str, ListedPrice]:
    """By model: the stored prices, and today's for the models that have none stored."""
    prices = dict(lab.store.facts().get("prices", {}))
    for subject in lab.study.subjects:
        if subject.model and not subject.price and subject.model not in prices and (price := _listed(subject, lab)):
            prices[subject.model] = price
    return prices


def record_prices(lab: Lab) -> None:
    if (prices := known_prices(lab)) != lab.store.facts().get("prices", {}):
        lab.store.set_facts({"prices": prices})


def _listed(subject: Subject, lab: Lab) -> ListedPrice | None:
    try:
        table = provider_named(subject.provider, lab.folder).prices
    except BadInput:  # an imported subject's model may be only a label
        return None
    return listed_price(table, subject.model_name) if table else None
