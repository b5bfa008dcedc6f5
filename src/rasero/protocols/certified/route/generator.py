"""Draw towns on a grid with some diagonals, and keep those in which the obvious walks fail."""

from itertools import pairwise, product
from typing import NamedTuple

from rasero.core.draws import Draws
from rasero.core.errors import RaseroError
from rasero.protocols.certified.route.solver import exits_of, reached_from_start, solve
from rasero.protocols.certified.route.town import Street, Town


class Shape(NamedTuple):
    columns: int
    rows: int
    longest: int
    """The longest that a street may be."""
    detour: int
    """How many more streets the shortest route has, at least, than the route with the fewest."""


SHAPES = [
    Shape(3, 2, 9, 0),
    Shape(3, 3, 12, 1),
    Shape(4, 4, 20, 1),
    Shape(6, 4, 30, 2),
    Shape(7, 5, 40, 3),
    Shape(9, 6, 60, 4),
    Shape(10, 8, 80, 5),
    Shape(12, 10, 99, 6),
]
_MAX_DRAWS = 20_000
_LETTERS = "ABCDEFGHJKLMNPQRSTUWXZ"
"""No I or O, which look like digits; no V, which is the value; no Y, which is a word in Spanish."""


def generated(draws: Draws, level: int) -> Town:
    shape = SHAPES[level - 1]
    for _ in range(_MAX_DRAWS):
        town = _drawn(draws, shape)
        route = solve(town).solution
        if not _has_one_shortest_route(town, route) or len(route) - 1 < _fewest_streets(town) + shape.detour:
            continue
        if level == 1 or (_misleads_greed(town, route) and _misleads_greed(town, route[::-1])):
            return town
    raise RaseroError(f"a bug in Rasero: no route problem at level {level} in {_MAX_DRAWS} draws. Report this.")


def _drawn(draws: Draws, shape: Shape) -> Town:
    """Names and order are shuffled, so that neither shows where a place lies."""
    cells = list(product(range(shape.columns), range(shape.rows)))
    pool = list(_LETTERS) if len(cells) <= len(_LETTERS) else [a + b for a, b in product(_LETTERS, "123456789")]
    names = dict(zip(cells, draws.sample(pool, len(cells)), strict=True))
    pairs = []
    for x, y in cells:
        pairs += [((x, y), (x + 1, y)), ((x, y), (x, y + 1))]
        if draws.chance(40):
            pairs.append(((x, y), (x + 1, y + 1)) if draws.chance(50) else ((x + 1, y), (x, y + 1)))
    ends = sorted(sorted((names[a], names[b])) for a, b in pairs if a in names and b in names)
    streets = [Street(a, b, draws.integer(1, shape.longest)) for a, b in ends]
    return Town(streets, names[cells[0]], names[cells[-1]])


def _has_one_shortest_route(town: Town, route: list[str]) -> bool:
    reached, exits = reached_from_start(town), exits_of(town)
    return all(
        sum(reached[before].distance + length == reached[place].distance for length, before in exits[place]) == 1
        for place in route[1:]
    )


def _fewest_streets(town: Town) -> int:
    return solve(Town([street._replace(length=1) for street in town.streets], town.start, town.end)).value


def _misleads_greed(town: Town, route: list[str]) -> bool:
    """Says whether the route passes by a shorter street that is no dead end.

    A walk that always takes the shortest street to a new place then leaves the route, however it breaks ties, and
    even if it backs out of dead ends.
    """
    exits = exits_of(town)
    for walked, (place, following) in enumerate(pairwise(route), start=1):
        taken = next(length for length, neighbour in exits[place] if neighbour == following)
        seen = set(route[:walked])
        ahead = [neighbour for length, neighbour in exits[place] if length < taken]
        while ahead:
            if (here := ahead.pop()) not in seen:
                seen.add(here)
                ahead += [neighbour for _, neighbour in exits[here]]
        if route[-1] in seen:
            return True
    return False
