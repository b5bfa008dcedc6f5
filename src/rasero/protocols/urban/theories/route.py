"""T2: the shortest route between two districts."""

import heapq
from collections.abc import Sequence
from typing import NamedTuple

from rasero.core.draws import Draws
from rasero.core.words import Words
from rasero.grading.keys import Street
from rasero.protocols.urban.derivations import derivation
from rasero.protocols.urban.levels import at, sizes
from rasero.protocols.urban.question import Grid, Question, trace
from rasero.protocols.urban.theory import EMERGENT, Theory

theory = Theory(
    "route",
    Words("Shortest route", "Ruta más corta"),
    idea="Optimisation over a city that has already been turned into discrete data.",
    formula="d(v) = min over the neighbours u of v of d(u) + w(u, v)",
    reference="Yuk Hui: Fragmentar el futuro (2020).",
    part="tasks",
)


_CITY = {
    "Altavista": {"Bellavista": 4, "Cumbres": 7, "Dorado": 12},
    "Bellavista": {"Cumbres": 2, "Dorado": 9},
    "Cumbres": {"Esmeralda": 3, "Farallon": 10},
    "Dorado": {"Esmeralda": 6, "Farallon": 5},
    "Esmeralda": {"Girasol": 8, "Horizonte": 9},
    "Farallon": {"Girasol": 1, "Horizonte": 4},
    "Girasol": {"Horizonte": 2, "Iguazu": 7},
    "Horizonte": {"Jacaranda": 3},
    "Iguazu": {"Jacaranda": 2, "Kennedy": 6},
    "Jacaranda": {"Lagos": 5},
    "Kennedy": {"Lagos": 4, "Miramar": 8},
    "Lagos": {"Nogal": 3, "Tejar": 10},
    "Miramar": {"Nogal": 2, "Olivos": 5},
    "Nogal": {"Palermo": 6, "Sauce": 7},
    "Olivos": {"Palermo": 1, "Roble": 9},
    "Palermo": {"Quinta": 4},
    "Quinta": {"Roble": 3, "Urapan": 8},
    "Roble": {"Sauce": 2, "Veranda": 6},
    "Sauce": {"Tejar": 5, "Ximena": 9},
    "Tejar": {"Urapan": 4, "Yarumal": 7},
    "Urapan": {"Veranda": 2, "Zafiro": 11},
    "Veranda": {"Ximena": 6},
    "Ximena": {"Yarumal": 3},
    "Yarumal": {"Zafiro": 2},
}
_STARTS = ["Al", "Bel", "Cor", "Dor", "Fer", "Gal", "Jar", "Lom", "Mir", "Nov", "Pin", "Ros", "Sol", "Tor", "Val"]
_MIDDLES = ["ab", "ac", "ec", "et", "ib", "iz", "ob", "ot", "ud"]
_ENDS = ["ada", "amar", "ares", "edo", "ejo", "ela", "ena", "eral", "illa", "inca", "ique", "osa", "uca", "umbe"]
_NAMES = [start + end for start in _STARTS for end in _ENDS]
_LONG_NAMES = [start + middle + end for start in _STARTS for middle in _MIDDLES for end in _ENDS]
_DISTRICTS = sizes("districts", "barrios", 6, 12, 25, 70, 200, 400, 800, 1600)


class Reached(NamedTuple):
    minutes: int
    route: list[str]
    ways: int
    """How many routes are that short."""


def shortest_routes(streets: Sequence[Street], start: str) -> dict[str, Reached]:
    """Dijkstra's algorithm."""
    exits: dict[str, list[tuple[str, int]]] = {}
    for a, b, minutes in streets:
        exits.setdefault(a, []).append((b, minutes))
        exits.setdefault(b, []).append((a, minutes))
    best, queue = {start: Reached(0, [start], 1)}, [(0, start)]
    while queue:
        so_far, place = heapq.heappop(queue)
        for other, minutes in exits[place] if so_far == best[place].minutes else ():
            known = best.get(other)
            if not known or so_far + minutes < known.minutes:
                best[other] = Reached(so_far + minutes, [*best[place].route, other], best[place].ways)
                heapq.heappush(queue, (so_far + minutes, other))
            elif so_far + minutes == known.minutes:
                best[other] = known._replace(ways=known.ways + best[place].ways)
    return best


_LEAST_TIMES = derivation(
    "Dijkstra's algorithm, with the least time to each district: {}",
    "Algoritmo de Dijkstra, con el tiempo mínimo hasta cada barrio: {}",
)


def route(streets: Sequence[Street], start: str, end: str) -> Question:
    best = shortest_routes(streets, start)
    steps = trace([f"{place} ({best[place].minutes})" for place in best[end].route])
    return Question(
        Words(
            "Each line of S is a two-way street between two districts, with the minutes it takes.",
            "Cada línea de S es una calle de doble sentido entre dos barrios, con los minutos que lleva recorrerla.",
        ),
        {"S": Grid(f"{a} - {b}: {minutes}" for a, b, minutes in streets)},
        Words(
            f"Which route from {start} to {end} takes the least time? List its districts in order, "
            "with commas between them, both ends included.",
            f"¿Qué ruta de {start} a {end} lleva menos tiempo? Enumera sus barrios en orden, "
            "separados por comas e incluidos los extremos.",
        ),
        ", ".join(best[end].route),
        _LEAST_TIMES.filled(steps),
        key={"streets": [list(street) for street in streets]},
    )


theory.classic(
    "T2",
    EMERGENT,
    "exact",
    lambda: route([(a, b, w) for a, ends in _CITY.items() for b, w in ends.items()], "Altavista", "Zafiro"),
)


@theory.family("shortest-route", EMERGENT, sizes=_DISTRICTS, spanish="Ruta más corta")
def _route(draws: Draws, level: int) -> Question | None:
    names = draws.sample(_NAMES if level <= 5 else _LONG_NAMES, _DISTRICTS.at(level))
    reach = at(min(level, 5), 2, 3, 4, 6, 10)
    # With few speeds to draw from, a large city would nearly always have two best routes.
    slowest = 9 if level <= 5 else 40
    # A long, narrow city, so that the best route has many turns to get wrong.
    pairs = [(i, j) for j in range(1, len(names)) for i in draws.sample(range(max(0, j - reach), j), min(j, 2))]
    streets = sorted(
        (min(names[i], names[j]), max(names[i], names[j]), (j - i) * draws.integer(1, slowest)) for i, j in pairs
    )
    only_one = shortest_routes(streets, names[0])[names[-1]].ways == 1
    return route(streets, names[0], names[-1]) if only_one else None
