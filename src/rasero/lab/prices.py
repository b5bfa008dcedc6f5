"""Listed prices. Each is stored on first use, so that a report never changes with the list."""

from collections.abc import Container, Iterable

from rasero.core.errors import BadInput
from rasero.core.facts import ListedPrice
from rasero.costs.prices import listed_price, version_price
from rasero.lab.opening import Lab
from rasero.study.config import Subject
from rasero.subjects.providers import provider_named


def known_prices(lab: Lab) -> dict[str, ListedPrice]:
    """By model: the stored prices, and today's for the models that have none stored."""
    prices = dict(lab.store.facts().get("prices", {}))
    for subject in lab.study.subjects:
        table = subject.model not in prices and _table_of(subject, lab)
        if subject.model and table and (price := listed_price(table, subject.model_name)):
            prices[subject.model] = price
    return prices


def record_prices(lab: Lab) -> None:
    if (prices := known_prices(lab)) != lab.store.facts().get("prices", {}):
        lab.store.set_facts({"prices": prices})


def record_version_prices(lab: Lab, subjects: Iterable[Subject]) -> None:
    """Stores the price of each version that has answered for these subjects."""
    for subject in subjects:
        prices = lab.store.facts().get("prices", {})
        if added := version_prices(lab, subject, lab.store.versions_of(subject.name), prices):
            lab.store.set_facts({"prices": prices | added})


def version_prices(
    lab: Lab, subject: Subject, versions: Iterable[str], known: Container[str]
) -> dict[str, ListedPrice]:
    """Gives today's prices of the versions that are not yet known, each as `provider:version`."""
    prices = {}
    for version in versions:
        model = f"{subject.provider}:{version}"
        table = model not in known and _table_of(subject, lab)
        if table and (price := version_price(table, subject.model_name, version)):
            prices[model] = price
    return prices


def _table_of(subject: Subject, lab: Lab) -> str | None:
    """Names the price list of a subject that declares no price."""
    if subject.price or not subject.model:
        return None
    try:
        return provider_named(subject.provider, lab.folder).prices
    except BadInput:  # an imported subject's model may be only a label
        return None
