"""Is a solution a flow of the claimed value? Every violation is named."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from rasero.core.errors import clip
from rasero.core.words import Words
from rasero.protocols.certified.answers import is_whole, name_of
from rasero.protocols.certified.evacuation.problem import Pair, Town

Flows = dict[Pair, list[int]]
"""The entries of a solution for each pair of places. Only parallel streets allow more than one."""
_PARTS = [("from", "to", "flow"), ("de", "a", "flujo")]


class Violation(NamedTuple):
    at: Pair | str | None
    """The street or the place at fault."""
    text: Words


def violations(town: Town, claimed: int, solution: Any) -> list[Violation]:
    flows, unread = read_flows(solution)
    found = [*unread, *_streets(town, flows)]
    # An entry that cannot be read would unbalance its two places as well, which is no news.
    return found if unread else [*found, *_balances(town, claimed, flows)]


def read_flows(solution: Any) -> tuple[Flows, list[Violation]]:
    """Gives the entries that can be read, and a violation for each of the others."""
    if not isinstance(solution, list):
        en, es = "the solution must be a list of [from, to, flow]", "la solución debe ser una lista de [de, a, flujo]"
        return {}, [_violation(None, en, es)]
    flows: Flows = {}
    unread = []
    for number, entry in enumerate(map(_listed, solution), start=1):
        a, b = map(name_of, entry[:2]) if isinstance(entry, list) and len(entry) == 3 else (None, None)
        if a is None or b is None:
            en, es = "entry {} is not [from, to, flow]", "la entrada {} no tiene la forma [de, a, flujo]"
            unread.append(_violation(None, en, es, number))
        elif not is_whole(entry[2]):
            en = "the flow on {} → {} is negative, too large or not a whole number"
            es = "el flujo de {} → {} es negativo, es demasiado grande o no es un entero"
            unread.append(_violation((a, b), en, es, a, b))
        else:
            flows.setdefault((a, b), []).append(entry[2])
    return flows, unread


def _listed(entry: Any) -> Any:
    """Reads an object that has the prompt's own names for the parts of an entry."""
    for names in _PARTS:
        if isinstance(entry, dict) and entry.keys() == set(names):
            return [entry[name] for name in names]
    return entry


def _streets(town: Town, flows: Flows) -> Iterator[Violation]:
    parallel: dict[Pair, list[int]] = defaultdict(list)
    for a, b, capacity in town.streets:
        parallel[a, b].append(capacity)
    for pair, entries in flows.items():
        if pair not in parallel:
            yield _violation(pair, "there is no street from {} to {}", "no hay ninguna calle de {} a {}", *pair)
        elif len(entries) > len(parallel[pair]):
            yield _violation(pair, "{} → {} appears {} times", "{} → {} aparece {} veces", *pair, len(entries))
        else:
            # One entry stands for all the parallel streets together. Several take one each, the largest the widest.
            capacities = [sum(parallel[pair])] if len(entries) == 1 else sorted(parallel[pair], reverse=True)
            for flow, capacity in zip(sorted(entries, reverse=True), capacities, strict=False):
                if flow > capacity:
                    en, es = "{} → {} carries {}, and its capacity is {}", "{} → {} lleva {}, y su capacidad es {}"
                    yield _violation(pair, en, es, *pair, flow, capacity)


def _balances(town: Town, claimed: int, flows: Flows) -> Iterator[Violation]:
    entering, leaving = Counter[str](), Counter[str]()
    for (a, b), entries in flows.items():
        leaving[a] += sum(entries)
        entering[b] += sum(entries)
    for place in town.places:
        kept = entering[place] - leaving[place]
        if place == town.start and -kept != claimed:
            en = "the net flow out of the start, {}, is {}, not the claimed {}"
            es = "el flujo neto que sale del origen, {}, es {}, y no el {} declarado"
            yield _violation(place, en, es, place, -kept, claimed)
        elif place == town.end and kept != claimed:
            en = "the net flow into the end, {}, is {}, not the claimed {}"
            es = "el flujo neto que llega al destino, {}, es {}, y no el {} declarado"
            yield _violation(place, en, es, place, kept, claimed)
        elif place not in (town.start, town.end) and kept:
            en, es = "at {}, the flow in is {} and the flow out is {}", "en {} entra un flujo de {} y sale uno de {}"
            yield _violation(place, en, es, place, entering[place], leaving[place])


def _violation(at: Pair | str | None, en: str, es: str, *values: str | int) -> Violation:
    shown = [clip(str(value), 30) for value in values]
    return Violation(at, Words(en.format(*shown), es.format(*shown)))
