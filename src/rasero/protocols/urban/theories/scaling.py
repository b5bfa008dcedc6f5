"""Bettencourt and West: what a city produces grows as a power of its population."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import isqrt

from rasero.core.draws import Draws
from rasero.core.words import Words, joined
from rasero.protocols.urban import flaws
from rasero.protocols.urban.cases import digits_in_all_cases, in_several_cases
from rasero.protocols.urban.levels import at, measure, places, sizes
from rasero.protocols.urban.question import Number, Question, shown, trace
from rasero.protocols.urban.reals import log_log_fit, power
from rasero.protocols.urban.theory import CLOSED, EMERGENT, Theory

theory = Theory(
    "scaling",
    Words("Bettencourt–West", "Bettencourt–West"),
    idea="A city twice as large produces more than twice as much: wages, patents and crime scale with β near 1.15.",
    formula="Y = Y0·N^β",
    reference="Bettencourt, L. M. A., Lobo, J., Helbing, D., Kühnert, C. and West, G. B. (2007). "
    "Growth, innovation, scaling, and the pace of life in cities. PNAS 104(17).",
)

_BETA = Fraction("1.15")
_LAW = Words(
    "By the law of urban scaling, a city of N people has an output Y = Y0·N^β.",
    "Según la ley de escalamiento urbano, una ciudad de N habitantes tiene una producción Y = Y0·N^β.",
)
_ASK_SLOPE = Words(
    "What is the least-squares slope, with an intercept, of log10 Y on log10 N?",
    "¿Cuál es la pendiente de mínimos cuadrados, con intercepto, de log10 Y frente a log10 N?",
)


def output(base: Number, beta: Number, people: int, places: int) -> Question:
    scaled = power(people, beta, places)
    return Question(
        _LAW,
        {"Y0": base, "β": beta, "N": people},
        Words("What is Y?", "¿Cuánto vale Y?"),
        base * scaled,
        f"Y = Y0 × N^β = {trace([base])} × {shown(scaled, places + 3)} = {shown(base * scaled, places)}",
        places,
    )


def multiplier(beta: Number, factor: int, places: int) -> Question:
    value = power(factor, beta, places)
    return Question(
        _LAW,
        {"β": beta, "f": factor},
        Words(
            "If N is multiplied by f, by what is Y multiplied?",
            "Si N se multiplica por f, ¿por cuánto se multiplica Y?",
        ),
        value,
        f"(f·N)^β / N^β = f^β = {shown(value, places)}",
        places,
    )


def exponent(people: Sequence[Number], outputs: Sequence[Number], places: int) -> Question:
    fit = log_log_fit(people, outputs, places)
    return Question(
        Words(
            "Some cities have the populations N and, in the same order, the outputs Y.",
            "Unas ciudades tienen las poblaciones N y, en el mismo orden, las producciones Y.",
        ),
        {"N": list(people), "Y": list(outputs)},
        _ASK_SLOPE,
        fit.slope,
        f"u = log10 N, v = log10 Y; {fit.working}",
        places,
    )


def noiseless_exponent(smallest: int, largest: int, cities: int, beta: Number) -> Question:
    people = [smallest * power(Fraction(largest, smallest), Fraction(i, cities - 1), 4) for i in range(cities)]
    spacing = Words(
        "Take n cities whose populations are evenly spaced in logarithm from N1 to N2, with no noise in Y.",
        "Toma n ciudades con poblaciones equiespaciadas en logaritmo de N1 a N2, sin ruido en Y.",
    )
    return replace(
        exponent(people, [power(n, beta, 4) for n in people], 4),
        setting=joined([_LAW, spacing]),
        data={"Y0": 1, "β": beta, "n": cities, "N1": smallest, "N2": largest},
    )


def boom_and_bust(start: int, cost: int, ceiling: int, years: int) -> Question:
    people = [start]
    for _ in range(years):
        grown = people[-1] + people[-1] * isqrt(people[-1]) // cost
        people.append(grown // 3 if grown > ceiling else grown)
    return Question(
        Words(
            "A city starts with N0 people. Each year, with N people, its output is Y = N·s, where s is the square "
            "root of N rounded down, and it gains Y/E people, rounded down. If it then has more than C people, a "
            "crisis in that same year leaves it with a third of them, rounded down.",
            "Una ciudad empieza con N0 habitantes. Cada año, con N habitantes, su producción es Y = N·s, donde s es "
            "la raíz cuadrada de N redondeada hacia abajo, y gana Y/E habitantes (redondeando hacia abajo). Si "
            "entonces tiene más de C habitantes, una crisis en ese mismo año la deja con un tercio, redondeado hacia "
            "abajo.",
        ),
        {"N0": start, "E": cost, "C": ceiling, "n": years},
        Words("How many people does it have after n years?", "¿Cuántos habitantes tiene después de n años?"),
        people[-1],
        f"N: {trace(people)}",
    )


theory.classic("Q7", CLOSED, "rel:0.01@7943282", lambda: output(1, _BETA, 10**6, 0))
theory.classic("Q8", CLOSED, "abs:0.01@2.219", lambda: multiplier(_BETA, 2, 4))
theory.classic(
    "Q9",
    EMERGENT,
    "abs:0.02",
    lambda: noiseless_exponent(10**4, 5 * 10**6, 50, _BETA),
    flaws.NOT_EMERGENT,
    flaws.GIVES_THE_ANSWER,
)

_CITIES = sizes("cities", "ciudades", 2, 3, 6, 15, 50, 100, 200, 400)
_YEARS = sizes("years", "años", 2, 6, 20, 80, 500, 1000, 2000, 4000)


@theory.family("scaling-output", CLOSED, sizes=digits_in_all_cases(2, 3, 5, 10, 20), spanish="Escala: producto")
@in_several_cases
def _output(draws: Draws, level: int) -> Question:
    if level == 1:  # a square population, so that no calculator is needed
        return output(Fraction(draws.integer(101, 9999), 100), Fraction(3, 2), (10 * draws.integer(2, 60)) ** 2, 0)
    beta = measure(draws, 8, 13, level) / 10
    return output(measure(draws, 1, 9, level), beta, draws.digits(level + 2), at(level, 0, 0, 2, 6, 16))


@theory.family("scaling-exponent", CLOSED, sizes=_CITIES, spanish="Escala: exponente")
def _exponent(draws: Draws, level: int) -> Question:
    if level == 1:  # powers of two apart, so that the logarithms cancel
        small, low, doublings = draws.digits(3), draws.digits(3), draws.integer(3, 7)
        return exponent([small, small << doublings], [low, low << doublings + draws.choice([-1, 1, 2])], 2)
    people = sorted(draws.sample(range(20, 400 if level <= 5 else 1000), _CITIES.at(level)))
    people = [size**2 * 10 + draws.integer(0, 399) for size in people]
    return exponent(people, [n * isqrt(isqrt(n)) * draws.integer(50, 150) // 100 for n in people], places(level))


@theory.family("scaling-growth", EMERGENT, sizes=_YEARS, spanish="Escala: crecimiento")
def _boom_and_bust(draws: Draws, level: int) -> Question:
    digits = at(min(level, 5), 3, 4, 6, 9, 14)
    start = draws.digits(digits)
    ceiling = start + draws.digits(digits)
    cost = 10 * draws.integer(5, 20) if level == 1 else isqrt(ceiling) * draws.integer(20, 60) // 10
    return boom_and_bust(start, cost, ceiling, _YEARS.at(level))
