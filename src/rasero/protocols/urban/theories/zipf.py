"""Zipf: a city's size is inversely proportional to its rank."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import cycle

from rasero.core.draws import Draws
from rasero.core.words import Words, joined
from rasero.protocols.urban import flaws
from rasero.protocols.urban.levels import at, measure, places, sizes
from rasero.protocols.urban.question import Number, Question, shown, trace
from rasero.protocols.urban.reals import log10, log_log_fit, power
from rasero.protocols.urban.streams import LISTED
from rasero.protocols.urban.theory import CLOSED, EMERGENT, Theory

theory = Theory(
    "zipf",
    Words("Zipf", "Zipf"),
    idea="The second city is half the first and the tenth a tenth. Growth in proportion to size gives such a law.",
    formula="P(r) = P1 / r^q",
    reference="Zipf, G. K. (1949). Human Behavior and the Principle of Least Effort.",
)

_LAW = Words(
    "By the rank-size rule, the city of rank r has the population P = P1/r^q.",
    "Según la regla rango-tamaño, la ciudad de rango r tiene la población P = P1/r^q.",
)


def size_at_rank(largest: int, exponent: Number, rank: int, places: int | None) -> Question:
    divisor = power(rank, exponent, places or 0)
    return Question(
        _LAW,
        {"P1": largest, "q": exponent, "r": rank},
        Words("What is P?", "¿Cuánto vale P?"),
        largest / divisor,
        f"P1 / r^q = {largest} / {shown(divisor, (places or 0) + 6)} = {shown(largest / divisor, places)}",
        places,
    )


def total_of_ranks(largest: int, exponent: Number, ranks: list[int], places: int) -> Question:
    populations = [largest / power(rank, exponent, places) for rank in ranks]
    total = sum(populations)
    return Question(
        _LAW,
        {"P1": largest, "q": exponent, "r": ranks},
        Words(
            "What is the sum of P over the ranks listed in r? Round only the sum.",
            "¿Cuánto suman los valores de P para los rangos de la lista r? Redondea solo la suma.",
        ),
        total,
        f"Σ P1 / r^q = {trace([shown(size, places) for size in populations], ' + ')} = {shown(total, places)}",
        places,
    )


def exponent(largest: int, rank: int, size: int, places: int) -> Question:
    value = log10(Fraction(largest, size), places) / log10(rank, places)
    return Question(
        _LAW,
        {"P1": largest, "r": rank, "P": size},
        Words("What is q?", "¿Cuánto vale q?"),
        value,
        f"q = log(P1/P) / log r = {shown(value, places)}",
        places,
    )


def slope(ranks: list[int], populations: Sequence[Number], places: int) -> Question:
    fit = log_log_fit(ranks, populations, places)
    return Question(
        Words(
            "The cities of the ranks r have, in the same order, the populations P.",
            "Las ciudades de los rangos r tienen, en el mismo orden, las poblaciones P.",
        ),
        {"r": ranks, "P": list(populations)},
        Words(
            "What is the least-squares slope, with an intercept, of log10 P on log10 r?",
            "¿Cuál es la pendiente de mínimos cuadrados, con intercepto, de log10 P frente a log10 r?",
        ),
        fit.slope,
        f"u = log10 r, v = log10 P; {fit.working}",
        places,
    )


def exact_law_slope(largest: int, cities: int) -> Question:
    ranks = list(range(1, cities + 1))
    return replace(
        slope(ranks, [Fraction(largest, rank) for rank in ranks], 3),
        setting=joined([_LAW, Words("Take the ranks from 1 to n.", "Toma los rangos de 1 a n.")]),
        data={"P1": largest, "q": 1, "n": cities},
    )


def proportional_growth(start: list[int], rates: list[int], years: int) -> Question:
    drawn, history = cycle(rates), [tuple(start)]
    for _ in range(years):
        history.append(tuple(sorted((size * (100 + next(drawn)) // 100 for size in history[-1]), reverse=True)))
    rule = Words(
        "Some cities have the populations P. Each year they take turns, from the largest to the smallest as they "
        "stand at the start of the year; of two that are equal, the one that comes first in P goes first. In its "
        "turn, a city takes one draw and its population changes by that percentage, and is then rounded down.",
        "Unas ciudades tienen las poblaciones P. Cada año se turnan, de la mayor a la menor según estén al comienzo "
        "del año; si dos empatan, va primero la que aparece antes en P. En su turno, cada ciudad saca un número y "
        "su población cambia en ese porcentaje; el resultado se redondea hacia abajo.",
    )
    return Question(
        joined([LISTED, rule]),
        {"P": start, "u": rates, "n": years},
        Words(
            "How many people does the largest city have after n years?",
            "¿Cuántos habitantes tiene la ciudad más grande después de n años?",
        ),
        history[-1][0],
        f"P: {trace(history)}",
    )


theory.classic("Q37", CLOSED, "exact", lambda: size_at_rank(10**6, 1, 4, None))
theory.classic("Q38", CLOSED, "abs:0.01", lambda: exponent(10**6, 5, 200000, 2))
theory.classic(
    "Q39", EMERGENT, "abs:0.001", lambda: exact_law_slope(10**6, 100), flaws.NOT_EMERGENT, flaws.GIVES_THE_ANSWER
)


_DIGITS = sizes("digits", "cifras", 6, 7, 10, 15, 28, 56, 112, 224)
"""The digits of P1 and the decimals asked for, times the cities to work out."""
_CITIES = sizes("cities", "ciudades", 2, 3, 7, 18, 60, 120, 240, 480)
_TURNS = sizes("steps", "pasos", 4, 12, 40, 200, 1400, 2800, 5600, 11200)
"""Cities times years."""


@theory.family("zipf-rank", CLOSED, sizes=_DIGITS, spanish="Zipf: rango")
def _size_at_rank(draws: Draws, level: int) -> Question:
    power_of_rank = 1 if level == 1 else measure(draws, 7, 13, level) / 10
    largest, decimals = draws.digits(at(min(level, 5), 6, 6, 7, 7, 8)), places(level) - 2
    if level <= 5:
        return size_at_rank(largest, power_of_rank, draws.integer(3, 12 * level), decimals)
    ranks = draws.sample(range(3, 12 * level), _DIGITS.at(level) // _DIGITS.at(5))
    return total_of_ranks(largest, power_of_rank, sorted(ranks), decimals)


@theory.family("zipf-slope", CLOSED, sizes=_CITIES, spanish="Zipf: pendiente")
def _slope(draws: Draws, level: int) -> Question:
    if level == 1:  # powers of two apart, so that the logarithms cancel
        doublings, smallest = draws.integer(3, 7), draws.integer(1000, 99999)
        return slope([1, 2**doublings], [smallest << doublings + draws.choice([-2, -1, 1, 2]), smallest], 2)
    ranks, largest = list(range(1, _CITIES.at(level) + 1)), draws.digits(7)
    return slope(
        ranks, sorted((largest * draws.integer(600, 1400) // (1000 * r) for r in ranks), reverse=True), places(level)
    )


@theory.family("zipf-growth", EMERGENT, version=2, sizes=_TURNS, spanish="Zipf: crecimiento")
def _proportional_growth(draws: Draws, level: int) -> Question:
    cities, length = at(level, (2, 5), (3, 7), (5, 17), (8, 37), (14, 97), (20, 131), (28, 163), (40, 199))
    rates = [10 * rate for rate in draws.integers(-3, 4, length)] if level == 1 else draws.integers(-18, 20, length)
    start = sorted((draws.digits(min(level, 5) + 2) for _ in range(cities)), reverse=True)
    return proportional_growth(start, rates, _TURNS.at(level) // cities)
