"""A route problem: two-way streets with lengths, a start and an end."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from rasero.core.errors import BadInput, clip, suggestion
from rasero.core.records import Json
from rasero.protocols.certified.problem import check_direction, checked_name

MAX_PLACES = 10_000
"""A route and a label for each place still fit in what is read of a reply."""
MAX_LENGTH = 10**9


class Street(NamedTuple):
    a: str
    b: str
    length: int


@dataclass(frozen=True)
class Town:
    streets: list[Street]
    start: str
    end: str

    @property
    def places(self) -> list[str]:
        return list(dict.fromkeys(place for street in self.streets for place in (street.a, street.b)))

    def as_json(self) -> Json:
        return {"streets": [list(street) for street in self.streets], "from": self.start, "to": self.end}


def town_from(given: Json) -> Town:
    """Reads a problem. Raises BadInput if it is ill formed."""
    listed = given.get("streets")
    if not isinstance(listed, list) or not listed or not given.keys() >= {"from", "to"}:
        raise BadInput(
            'a route problem needs streets, from and to, as in {"kind": "route", "streets": [["A", "B", 3]], '
            '"from": "A", "to": "B"}.'
        )
    check_direction(given, one_way=False)
    town = Town(list(map(_street, listed)), checked_name(given["from"], "place"), checked_name(given["to"], "place"))
    places = town.places
    if len(places) > MAX_PLACES:
        raise BadInput(f"{len(places)} places is past the limit of {MAX_PLACES}. Use a smaller map.")
    for field, place in (("from", town.start), ("to", town.end)):
        if place not in places:
            raise BadInput(f"{field} is {clip(place)!r}, which is on no street. {suggestion(place, places)}")
    return town


def _street(given: object) -> Street:
    if not isinstance(given, list) or len(given) != 3 or not _is_length(given[2]):
        raise BadInput(
            f"{clip(repr(given))} is not a street. Write [place, place, length], with a whole length from 0 to "
            f"{MAX_LENGTH}."
        )
    return Street(checked_name(given[0], "place"), checked_name(given[1], "place"), int(given[2]))


def _is_length(given: Any) -> bool:
    return type(given) in (int, float) and 0 <= given <= MAX_LENGTH and not given % 1
