"""Is this a route of the claimed length? Every violation is named."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from rasero.core.errors import clip
from rasero.core.words import Words
from rasero.protocols.certified.answers import name_of
from rasero.protocols.certified.route.town import Town


def places_in(solution: Any) -> list[str]:
    """Reads a route. Empty unless it is a list of names."""
    names = [name_of(place) for place in solution] if isinstance(solution, list) else []
    return [] if None in names else list(map(str, names))


def violations(town: Town, value: int, solution: Any) -> Iterator[Words]:
    if not (route := places_in(solution)):
        yield Words("the route is not a list of places", "la ruta no es una lista de lugares")
        return
    first, last = clip(route[0], 30), clip(route[-1], 30)
    if route[0] != town.start:
        yield Words(f"it starts at {first}, not at {town.start}", f"empieza en {first}, no en {town.start}")
    if route[-1] != town.end:
        yield Words(f"it ends at {last}, not at {town.end}", f"termina en {last}, no en {town.end}")
    lengths = shortest_streets(town)
    gaps = [(clip(a, 30), clip(b, 30)) for a, b in pairwise(route) if (a, b) not in lengths]
    for a, b in gaps:
        yield Words(f"no street joins {a} and {b}", f"ninguna calle une {a} con {b}")
    if not gaps and (total := sum(lengths[step] for step in pairwise(route))) != value:
        yield Words(f"its length is {total}, not the claimed {value}", f"mide {total}, no el {value} declarado")


def shortest_streets(town: Town) -> dict[tuple[str, str], int]:
    """Gives the length of each step that a route can take: of two streets between the same places, the shorter."""
    longest_first = sorted(town.streets, key=lambda street: -street.length)
    return {step: length for a, b, length in longest_first for step in ((a, b), (b, a))}
