"""Makes towns around a planted flow that fills a ragged cut and leaves little room anywhere else."""

from collections import Counter
from itertools import pairwise, product
from string import ascii_uppercase
from typing import NamedTuple

from rasero.core.draws import Draws
from rasero.protocols.certified.evacuation.greedy import PREFERENCES, find_route, greedy_flow
from rasero.protocols.certified.evacuation.problem import Pair, Street, Town
from rasero.protocols.certified.evacuation.solver import solve


class Shape(NamedTuple):
    rows: int
    columns: int
    routes: int
    """How many routes the planted flow is made of."""
    largest_group: int
    """The most people on one of them."""

    @property
    def places(self) -> int:
        return self.rows * self.columns + 2


SHAPES = {
    1: Shape(2, 2, 3, 5),
    2: Shape(3, 3, 5, 6),
    3: Shape(4, 4, 8, 12),
    4: Shape(4, 6, 9, 15),
    5: Shape(5, 7, 11, 18),
    6: Shape(6, 8, 14, 22),
    7: Shape(7, 9, 18, 30),
    8: Shape(8, 11, 24, 40),
}
_ORDERS_TRIED = 8
"""Each greedy method must fail with its ties broken in this many ways."""

_LETTERS = [letter for letter in ascii_uppercase if letter not in "IO"]


def generate(draws: Draws, level: int) -> Town:
    """Draws towns until one is as hard as the level asks."""
    while True:
        town = _planted(draws, SHAPES[level])
        if level == 1 or (_cut_is_inside(town) and (level == 2 or _defeats_greedy(draws, town))):
            return town


def _planted(draws: Draws, shape: Shape) -> Town:
    pool = _LETTERS if shape.places <= len(_LETTERS) else [f"{a}{n}" for a, n in product(_LETTERS, range(1, 10))]
    start, end, *names = draws.sample(pool, shape.places)
    grid = [names[row :: shape.rows] for row in range(shape.rows)]
    pairs = _streets(draws, grid, start, end)
    margin = max(1, shape.columns // 4)
    side = {start, *(place for row in grid for place in row[: draws.integer(margin, shape.columns - margin)])}

    # No planted route comes back into the side, so the flow equals the cut once the streets that leave it are full.
    usable = [(a, b) for a, b in pairs if a in side or b not in side]
    flow: Counter[Pair] = Counter()
    for _ in range(shape.routes):
        route = find_route(dict.fromkeys(draws.shuffled(usable), 1), start, end, PREFERENCES["first found"])
        flow.update(dict.fromkeys(route, draws.integer(1, shape.largest_group)))

    def capacity(a: str, b: str) -> int:
        if not flow[a, b]:
            return draws.integer(1, shape.largest_group)
        return flow[a, b] + (0 if a in side and b not in side else draws.integer(1, 3))

    # Names are drawn at random, so their order tells nothing of the grid or the cut.
    return Town([Street(a, b, capacity(a, b)) for a, b in sorted(pairs)], start, end)


def _streets(draws: Draws, grid: list[list[str]], start: str, end: str) -> list[Pair]:
    """Each row runs from the start to the end. Cross streets and some diagonals join the rows, in either direction."""
    pairs = [pair for row in grid for pair in pairwise([start, *row, end])]
    for upper, lower in pairwise(grid):
        links = list(zip(upper, lower, strict=True))
        for i in range(len(upper) - 1):
            if draws.chance(35):
                links.append(draws.choice([(upper[i], lower[i + 1]), (lower[i], upper[i + 1])]))
        pairs += [draws.choice([(a, b), (b, a)]) for a, b in links]
    return pairs


def _cut_is_inside(town: Town) -> bool:
    """Says whether every least cut has more than a quarter of the places on each side."""
    backwards = Town([Street(b, a, capacity) for a, b, capacity in town.streets], town.end, town.start)
    return all(4 * len(solve(view).proof["side"]) > len(town.places) for view in (town, backwards))


def _defeats_greedy(draws: Draws, town: Town) -> bool:
    optimum = solve(town).value
    for _ in range(_ORDERS_TRIED):
        if any(greedy_flow(town, preference) == optimum for preference in PREFERENCES.values()):
            return False
        town = Town(draws.shuffled(town.streets), town.start, town.end)
    return True
