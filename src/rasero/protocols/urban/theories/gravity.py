"""The gravity model: places exchange more the larger and the nearer they are."""

from fractions import Fraction
from itertools import combinations
from math import comb

from rasero.core.draws import Draws
from rasero.core.words import Words, joined
from rasero.protocols.urban import flaws
from rasero.protocols.urban.cases import digits_in_all_cases, in_several_cases
from rasero.protocols.urban.levels import at, measure, sizes
from rasero.protocols.urban.question import Number, Question, shown, trace
from rasero.protocols.urban.reals import power
from rasero.protocols.urban.theory import CLOSED, EMERGENT, Theory

theory = Theory(
    "gravity",
    Words("Gravity model", "Modelo gravitacional"),
    idea="Trips, trade and migration between two cities grow with both populations and fade with distance.",
    formula="flow = G·P1·P2 / d^c",
    reference="Zipf, G. K. (1949). Human Behavior and the Principle of Least Effort.",
)

_LAW = Words(
    "In the gravity model, the flow between two cities with populations P1 and P2, at a distance d, is G·P1·P2/d^c.",
    "En el modelo gravitacional, el flujo entre dos ciudades de poblaciones P1 y P2, a una distancia d, es "
    "G·P1·P2/d^c.",
)


def flow(first: int, second: int, distance: Number, exponent: Number, places: int | None) -> Question:
    friction = power(distance, exponent, places or 0)
    value = first * second / friction
    return Question(
        _LAW,
        {"G": 1, "P1": first, "P2": second, "d": distance, "c": exponent},
        Words("What is the flow?", "¿Cuál es el flujo?"),
        value,
        f"P1·P2 / d^c = {first * second} / {shown(friction, (places or 0) + 6)} = {shown(value, places)}",
        places,
    )


def total_flow(people: list[int], points: list[tuple[int, int]], places: int) -> Question:
    terms = [
        (p * q, (x - u) ** 2 + (y - v) ** 2)
        for (p, (x, y)), (q, (u, v)) in combinations(zip(people, points, strict=True), 2)
    ]
    value = sum(Fraction(*term) for term in terms)
    cities = Words(
        "Some cities have the populations P and stand at the points X. Distances are straight lines.",
        "Unas ciudades tienen las poblaciones P y están en los puntos X. Las distancias son en línea recta.",
    )
    return Question(
        joined([_LAW, cities]),
        {"G": 1, "c": 2, "P": people, "X": points},
        Words(
            "What is the total flow, counting each pair of cities once?",
            "¿Cuál es el flujo total, contando una vez cada par de ciudades?",
        ),
        value,
        f"{trace([f'{mass}/{squared}' for mass, squared in terms], ' + ')} = {shown(value, places)}",
        places,
    )


def migration(people: list[int], positions: list[int], scale: int, years: int) -> Question:
    history = [tuple(people)]
    for _ in range(years):
        before, after = history[-1], list(history[-1])
        for i, j in combinations(range(len(people)), 2):
            movers = before[i] * before[j] // (scale * (positions[i] - positions[j]) ** 2)
            source, target = (i, j) if before[i] < before[j] else (j, i)
            after[source] -= movers
            after[target] += movers
        history.append(tuple(after))
    return Question(
        Words(
            "Cities stand along a road at the kilometres x, with the populations P. Each year, for each pair of "
            "cities d km apart, P1·P2/(K·d²) people, rounded down, move from the smaller to the larger; if they are "
            "equal, to the earlier in the list. All of a year's moves are worked out from the populations at its "
            "start.",
            "A lo largo de una carretera hay ciudades en los kilómetros x, con las poblaciones P. Cada año, por cada "
            "par de ciudades separadas d km, se mudan P1·P2/(K·d²) personas (redondeando hacia abajo) de la menor a la "
            "mayor; si son iguales, a la que va antes en la lista. Todas las mudanzas de un año se calculan con las "
            "poblaciones de su comienzo.",
        ),
        {"x": positions, "P": people, "K": scale, "n": years},
        Words(
            "How many people does the largest city have after n years?",
            "¿Cuántos habitantes tiene la ciudad más grande después de n años?",
        ),
        max(history[-1]),
        f"P: {trace(history)}",
    )


theory.classic("Q22", CLOSED, "exact", lambda: flow(10000, 5000, 50, 2, None))
theory.classic("Q23", CLOSED, "exact", lambda: flow(10000, 20000, 40, 2, None))
theory.classic(
    "Q24",
    EMERGENT,
    "rel:0.01@220555.56",
    lambda: total_flow([10000, 5000, 20000], [(0, 0), (30, 0), (0, 40)], 2),
    flaws.UNDERSTATED,
    flaws.NOT_EMERGENT,
)

_CITIES = (3, 4, 6, 12, 30, 42, 60, 85)
_PAIRS = sizes("pairs of cities", "pares de ciudades", *(comb(count, 2) for count in _CITIES))
_YEARS = sizes("years", "años", 2, 3, 8, 20, 80, 160, 320, 640)


@theory.family("gravity-flow", CLOSED, sizes=digits_in_all_cases(2, 4, 6, 11, 21), spanish="Gravedad: flujo")
@in_several_cases
def _flow(draws: Draws, level: int) -> Question:
    if level == 1:
        return flow(100 * draws.digits(3), 100 * draws.digits(3), 10 * draws.integer(2, 9), 2, 0)
    exponent = 2 if level == 2 else measure(draws, 12, 25, level - 1) / 10
    return flow(draws.digits(5), draws.digits(5), measure(draws, 20, 300, level), exponent, at(level, 0, 2, 2, 7, 18))


@theory.family("gravity-total", CLOSED, sizes=_PAIRS, spanish="Gravedad: flujo total")
def _total_flow(draws: Draws, level: int) -> Question | None:
    count, precision = at(level, *_CITIES), min(level, 5)
    span = at(precision, 6, 20, 60, 200, 900)
    points = [(draws.integer(0, span), draws.integer(0, span)) for _ in range(count)]
    people = [10 * draws.integer(1, 20) if level == 1 else draws.digits(precision + 1) for _ in points]
    return total_flow(people, points, at(precision, 0, 1, 2, 4, 10)) if len(set(points)) == count else None


@theory.family("gravity-migration", EMERGENT, sizes=_YEARS, spanish="Gravedad: migración")
def _migration(draws: Draws, level: int) -> Question:
    count, years, digits = at(level, 2, 3, 4, 7, 12, 13, 14, 15), _YEARS.at(level), min(level, 5) + 2
    positions = [draws.integer(0, 20)]
    for _ in range(count - 1):
        positions.append(positions[-1] + draws.integer(1, 3))
    # K is at least twice the whole population, so no city can lose more people than it has.
    # It grows with the years, so that people are still moving in the last one.
    scale = 10**digits * 2 * max(count, years // 2) if level > 1 else 2000
    return migration([draws.digits(digits) for _ in positions], positions, scale, years)
