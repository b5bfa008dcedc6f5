"""Christaller: central places nest in a hierarchy of hexagonal markets."""

from bisect import bisect

from rasero.core.draws import Draws
from rasero.core.words import Words
from rasero.protocols.urban import flaws
from rasero.protocols.urban.cases import digits_in_all_cases, in_several_cases
from rasero.protocols.urban.derivations import derivation
from rasero.protocols.urban.levels import at, measure, places, sizes
from rasero.protocols.urban.question import Number, Question, shown, trace
from rasero.protocols.urban.reals import sqrt
from rasero.protocols.urban.theory import CLOSED, EMERGENT, Theory

theory = Theory(
    "christaller",
    Words("Christaller", "Christaller"),
    idea="Rare services need large markets, so a few large towns stand among many small ones, in a regular pattern.",
    formula="area at level n = (3√3/2)·r²·k^(n−1)",
    reference="Christaller, W. (1933). Die zentralen Orte in Süddeutschland.",
)

_CLOSURES = Words(
    "Towns stand along a road at the kilometres x, with the populations P. Each starts with a market. All "
    "the people of a town go to the nearest open market, the one at the lower kilometre if two are as near. "
    "In each round the market with the fewest customers closes, the one at the lowest kilometre if they tie, "
    "and then every town chooses again.",
    "A lo largo de una carretera hay pueblos en los kilómetros x, con las poblaciones P. Cada uno empieza con "
    "un mercado. Toda la gente de un pueblo va al mercado abierto más cercano; si hay dos a igual distancia, "
    "al del kilómetro menor. En cada ronda cierra el mercado con menos clientes, el del kilómetro menor si "
    "hay empate, y después todos los pueblos vuelven a elegir.",
)


def places_by_tier(k: int, tiers: int) -> list[int]:
    """Each tier has k times the markets of the one above; the places above already serve some of them."""
    return [1, *(k**tier - k ** (tier - 1) for tier in range(1, tiers))]


def bottom_tier(k: int, tiers: int) -> Question:
    counts = places_by_tier(k, tiers)
    return Question(
        Words(
            "In a Christaller hierarchy with ratio k, the list C has the number of central places in each tier, from "
            "the top down.",
            "En una jerarquía de Christaller de razón k, la lista C da el número de lugares centrales de cada rango, "
            "de arriba abajo.",
        ),
        {"k": k, "C": counts},
        Words("How many places are in the bottom tier?", "¿Cuántos lugares hay en el rango más bajo?"),
        counts[-1],
        f"(k − 1)·k^{tiers - 2} = {counts[-1]}",
    )


def population(k: int, people: list[int]) -> Question:
    terms = list(zip(places_by_tier(k, len(people)), people, strict=True))
    total = sum(count * size for count, size in terms)
    return Question(
        Words(
            "A Christaller hierarchy with ratio k has one place in its top tier and k − 1 in the next. Each tier "
            "after that has k times as many places as the one before. The list P has the population of one place "
            "of each tier, from the top down.",
            "Una jerarquía de Christaller de razón k tiene un lugar en el rango superior y k − 1 en el siguiente. "
            "Cada rango posterior tiene k veces los lugares del anterior. La lista P da la población de un lugar de "
            "cada rango, de arriba abajo.",
        ),
        {"k": k, "P": people},
        Words(
            "What is the population of all the places together?", "¿Cuál es la población de todos los lugares juntos?"
        ),
        total,
        f"{trace([f'{count}×{size}' for count, size in terms], ' + ')} = {total}",
    )


def market_area(radius: Number, k: int, level: int, places: int) -> Question:
    smallest = 3 * sqrt(3, places) / 2 * radius**2
    value = smallest * k ** (level - 1)
    return Question(
        Words(
            "In Christaller's theory, a market of level 1 is a regular hexagon of radius r km, whose area is "
            "(3√3/2)·r². Each level has k times the area of the one before.",
            "En la teoría de Christaller, un mercado de nivel 1 es un hexágono regular de r km de radio, cuya área "
            "es (3√3/2)·r². Cada nivel tiene k veces el área del anterior.",
        ),
        {"r": radius, "k": k, "n": level},
        Words("What is the area of a market of level n, in km²?", "¿Cuál es el área de un mercado de nivel n, en km²?"),
        value,
        f"(3√3/2)·r²·k^(n−1) = {shown(smallest, places + 2)} × {k ** (level - 1)} = {shown(value, places)}",
        places,
    )


def close_markets(positions: list[int], people: list[int], rounds: int) -> tuple[list[int], dict[int, int]]:
    """Gives the markets that close, in turn, and the customers of each of the rest. The positions are ascending."""
    population_at = dict(zip(positions, people, strict=True))
    customers, towns_served = dict(population_at), {town: [town] for town in positions}
    markets, closed = list(positions), []
    for _ in range(rounds):
        closing = min(markets, key=customers.__getitem__)
        markets.remove(closing)
        closed.append(closing)
        del customers[closing]
        # Only its towns choose differently, and they go to the next open market on one side or the other.
        gap = bisect(markets, closing)
        beside = markets[max(0, gap - 1) : gap + 1]
        for town in towns_served.pop(closing):
            _, nearest = min((abs(market - town), market) for market in beside)
            towns_served[nearest].append(town)
            customers[nearest] += population_at[town]
    return closed, customers


_CLOSURES_AND_CUSTOMERS = derivation(
    "Markets close at km {}. Customers of the rest: {}; {} − {}",
    "Cierran los mercados de los km {}. Clientes del resto: {}; {} − {}",
)


def closures(positions: list[int], people: list[int], rounds: int) -> Question:
    closed, customers = close_markets(positions, people, rounds)
    left = list(customers.values())
    return Question(
        _CLOSURES,
        {"x": positions, "P": people, "n": rounds},
        Words(
            "After n rounds, how many more customers does the largest open market have than the smallest?",
            "Después de n rondas, ¿cuántos clientes más tiene el mayor mercado abierto que el menor?",
        ),
        max(left) - min(left),
        _CLOSURES_AND_CUSTOMERS.filled(trace(closed), trace([left]), max(left), min(left)),
    )


_CLOSURES_AND_REST = derivation(
    "Markets close at km {}. For the rest, {}", "Cierran los mercados de los km {}. Para el resto, {}"
)


def closures_of_all_markets(positions: list[int], people: list[int], rounds: int) -> Question:
    """Asks for a sum over every open market, since on a long road most rounds touch neither extreme."""
    closed, customers = close_markets(positions, people, rounds)
    total = sum(market * count for market, count in customers.items())
    working = f"{trace([f'{market}×{count}' for market, count in customers.items()], ' + ')} = {total}"
    return Question(
        _CLOSURES,
        {"x": positions, "P": people, "n": rounds},
        Words(
            "After n rounds, multiply each open market's kilometre by its customers. What is the sum of these "
            "products?",
            "Después de n rondas, multiplica el kilómetro de cada mercado abierto por sus clientes. ¿Cuánto suman "
            "esos productos?",
        ),
        total,
        _CLOSURES_AND_REST.filled(trace(closed), working),
    )


theory.classic("Q13", CLOSED, "exact", lambda: bottom_tier(3, 4), flaws.GIVES_THE_ANSWER)
theory.classic("Q14", CLOSED, "abs:0.1@259.81", lambda: market_area(10, 3, 1, 2))
theory.classic("Q15", CLOSED, "abs:5@7014.81", lambda: market_area(10, 3, 4, 2))

_TIERS = sizes("tiers", "rangos", 3, 5, 9, 18, 45, 90, 180, 360)
_ROUNDS = sizes("rounds", "rondas", 2, 5, 12, 35, 121, 240, 480, 960)


@theory.family("christaller-population", CLOSED, sizes=_TIERS, spanish="Christaller: población")
def _population(draws: Draws, level: int) -> Question:
    people = [draws.digits(at(min(level, 5), 3, 4, 5, 7, 10)) for _ in range(_TIERS.at(level))]
    return population(draws.choice([3, 4, 7]), sorted(people, reverse=True))


@theory.family(
    "christaller-area", CLOSED, sizes=digits_in_all_cases(4, 5, 7, 12, 22), spanish="Christaller: área de mercado"
)
@in_several_cases
def _market_area(draws: Draws, level: int) -> Question:
    radius = measure(draws, 1000, 9999, level) / 1000
    return market_area(radius, draws.choice([3, 4, 7]), draws.integer(2, level + 2), places(level) - 2)


@theory.family("christaller-closures", EMERGENT, sizes=_ROUNDS, spanish="Christaller: cierres")
def _closures(draws: Draws, level: int) -> Question:
    rounds = _ROUNDS.at(level)
    towns = rounds + at(level, 2, 2, 3, 5, 9, 20, 40, 80)
    positions = sorted(draws.sample(range(1, 8 * towns), towns))
    people = [draws.digits(min(level, 5) + 1) for _ in positions]
    return (closures if level <= 5 else closures_of_all_markets)(positions, people, rounds)
