"""An evacuation problem: one-way streets with capacities, a start and an end."""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from rasero.core.errors import BadInput, clip, suggestion
from rasero.core.records import Json
from rasero.protocols.certified.problem import check_direction, checked_name

MAX_STREETS = 5_000
MAX_CAPACITY = 10**9

Pair = tuple[str, str]
"""Where a street begins and where it leads."""

_FORM = '{"kind": "evacuation", "streets": [["A", "B", 4], ["B", "C", 3]], "from": "A", "to": "C"}'


class Street(NamedTuple):
    a: str
    b: str
    capacity: int


@dataclass(frozen=True)
class Town:
    """Streets may be parallel (A→B twice), opposite (A→B and B→A) or loops (A→A). Each is a street of its own."""

    streets: list[Street]
    start: str
    end: str

    @cached_property
    def places(self) -> list[str]:
        return list(dict.fromkeys(place for a, b, _ in self.streets for place in (a, b)))

    def capacities(self) -> Counter[Pair]:
        """Adds up the capacity from each place to each other."""
        totals: Counter[Pair] = Counter()
        for a, b, capacity in self.streets:
            totals[a, b] += capacity
        return totals

    def as_json(self) -> Json:
        return {"streets": [list(street) for street in self.streets], "from": self.start, "to": self.end}


def town_from(given: Json) -> Town:
    """Reads a problem. Raises BadInput, with the cause and the fix."""
    listed = given.get("streets")
    if not isinstance(listed, list | tuple) or not listed or "from" not in given or "to" not in given:
        raise BadInput(f'an evacuation needs a list of "streets", a "from" and a "to", as in {_FORM}.')
    check_direction(given, one_way=True)
    if len(listed) > MAX_STREETS:
        raise BadInput(f"{len(listed)} streets is past the limit of {MAX_STREETS}. Use a smaller problem.")
    streets = [_street(street, number) for number, street in enumerate(listed, start=1)]
    town = Town(streets, checked_name(given["from"], "place"), checked_name(given["to"], "place"))
    if town.start == town.end:
        raise BadInput(f'"from" and "to" are both {clip(town.start)!r}. Give two different places.')
    for field, place in (("from", town.start), ("to", town.end)):
        if place not in town.places:
            raise BadInput(f'"{field}" is {clip(place)!r}, which is on no street. {suggestion(place, town.places)}')
    return town


def _street(given: object, number: int) -> Street:
    if not isinstance(given, list | tuple) or len(given) != 3:
        raise BadInput(f'street {number} must be [from, to, capacity], as in ["A", "B", 4].')
    a, b, capacity = checked_name(given[0], "place"), checked_name(given[1], "place"), given[2]
    is_number = type(capacity) in (int, float) or (isinstance(capacity, Decimal) and capacity.is_finite())
    if not is_number or not 0 <= capacity <= MAX_CAPACITY or capacity % 1:
        raise BadInput(
            f"the capacity of street {number}, {clip(a, 30)} → {clip(b, 30)}, "
            f"must be a whole number from 0 to {MAX_CAPACITY}."
        )
    return Street(a, b, int(capacity))
