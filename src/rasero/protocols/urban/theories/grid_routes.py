"""T3: how many routes cross a street grid."""

from itertools import pairwise
from math import comb, prod

from rasero.core.draws import Draws
from rasero.core.words import Words
from rasero.protocols.urban.levels import at, sizes
from rasero.protocols.urban.question import Question
from rasero.protocols.urban.theory import CLOSED, Theory

theory = Theory(
    "grid-routes",
    Words("Routes on a grid", "Rutas en una retícula"),
    idea="Counting without listing: a route is a choice of which of its moves go east.",
    formula="C(e + n, e) routes for e blocks east and n blocks north",
    reference="Henri Bergson.",
    part="tasks",
)


def grid_routes(corners: list[tuple[int, int]]) -> Question:
    legs = [(x2 - x1, y2 - y1) for (x1, y1), (x2, y2) in pairwise(corners)]
    count = prod(comb(east + north, east) for east, north in legs)
    return Question(
        Words(
            "A street grid has a corner at every point (x, y) with integer coordinates. A move goes one block "
            "east (x + 1) or one block north (y + 1). A route starts at the first corner of the list C, ends at "
            "the last, and passes through any that lie between them in the list.",
            "Una retícula de calles tiene una esquina en cada punto (x, y) de coordenadas enteras. Un movimiento "
            "avanza una manzana al este (x + 1) o al norte (y + 1). Una ruta sale de la primera esquina de la lista "
            "C, termina en la última y pasa por las intermedias de la lista, si las hay.",
        ),
        {"C": corners},
        Words("How many different routes are there?", "¿Cuántas rutas distintas hay?"),
        count,
        f"{' × '.join(f'C({east + north}, {east})' for east, north in legs)} = {count}",
    )


theory.classic("T3", CLOSED, "exact", lambda: grid_routes([(0, 0), (12, 12)]))


_BLOCKS = sizes("blocks", "manzanas", 10, 20, 51, 148, 540, 1080, 2160, 4320)
"""The mean length of a route."""


@theory.family("grid-routes", CLOSED, sizes=_BLOCKS, spanish="Rutas en una retícula")
def _grid_routes(draws: Draws, level: int) -> Question:
    low, high = at(min(level, 5), (1, 4), (3, 7), (5, 12), (12, 25), (30, 60))
    corners = [(draws.integer(0, 90), draws.integer(0, 90))]
    for _ in range(_BLOCKS.at(level) // (low + high)):
        corners.append((corners[-1][0] + draws.integer(low, high), corners[-1][1] + draws.integer(low, high)))
    return grid_routes(corners)
