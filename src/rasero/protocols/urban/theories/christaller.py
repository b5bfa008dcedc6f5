"""Christaller: central places nest in a hierarchy of hexagonal markets."""

from rasero.core.draws import Draws
from rasero.core.words import Words
from rasero.protocols.urban import flaws
from rasero.protocols.urban.levels import at, measure, places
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


def population(k: int, sizes: list[int]) -> Question:
    terms = list(zip(places_by_tier(k, len(sizes)), sizes, strict=True))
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
        {"k": k, "P": sizes},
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


def closures(positions: list[int], people: list[int], rounds: int) -> Question:
    def markets() -> dict[int, int]:
        customers = dict.fromkeys(shops, 0)
        for position, size in zip(positions, people, strict=True):
            customers[min(shops, key=lambda shop: abs(shop - position))] += size
        return customers

    shops, closed = list(positions), []
    for _ in range(rounds):
        customers = markets()
        closed.append(min(shops, key=customers.__getitem__))
        shops.remove(closed[-1])
    left = list(markets().values())
    return Question(
        Words(
            "Towns stand along a road at the kilometres x, with the populations P. Each starts with a market. All "
            "the people of a town go to the nearest open market, the one at the lower kilometre if two are as near. "
            "In each round the market with the fewest customers closes, the one at the lowest kilometre if they tie, "
            "and then every town chooses again.",
            "A lo largo de una carretera hay pueblos en los kilómetros x, con las poblaciones P. Cada uno empieza con "
            "un mercado. Toda la gente de un pueblo va al mercado abierto más cercano; si hay dos a igual distancia, "
            "al del kilómetro menor. En cada ronda cierra el mercado con menos clientes, el del kilómetro menor si "
            "hay empate, y después todos los pueblos vuelven a elegir.",
        ),
        {"x": positions, "P": people, "n": rounds},
        Words(
            "After n rounds, how many more customers does the largest open market have than the smallest?",
            "Después de n rondas, ¿cuántos clientes más tiene el mayor mercado abierto que el menor?",
        ),
        max(left) - min(left),
        Words(
            f"Markets close at km {trace(closed)}. Customers of the rest: {trace([left])}; {max(left)} − {min(left)}",
            f"Cierran los mercados de los km {trace(closed)}. Clientes del resto: {trace([left])}; {max(left)} − "
            f"{min(left)}",
        ),
    )


theory.classic("Q13", CLOSED, "exact", lambda: bottom_tier(3, 4), flaws.GIVES_THE_ANSWER)
theory.classic("Q14", CLOSED, "abs:0.1@259.81", lambda: market_area(10, 3, 1, 2))
theory.classic("Q15", CLOSED, "abs:5@7014.81", lambda: market_area(10, 3, 4, 2))


@theory.family("christaller-population", CLOSED)
def _population(draws: Draws, level: int) -> Question:
    sizes = [draws.digits(at(level, 3, 4, 5, 7, 10)) for _ in range(at(level, 3, 5, 9, 18, 45))]
    return population(draws.choice([3, 4, 7]), sorted(sizes, reverse=True))


@theory.family("christaller-area", CLOSED)
def _market_area(draws: Draws, level: int) -> Question:
    radius = measure(draws, 1000, 9999, level) / 1000
    return market_area(radius, draws.choice([3, 4, 7]), draws.integer(2, level + 2), places(level) - 2)


@theory.family("christaller-closures", EMERGENT)
def _closures(draws: Draws, level: int) -> Question:
    towns, left = at(level, (4, 2), (7, 2), (15, 3), (40, 5), (130, 9))
    positions = sorted(draws.sample(range(1, 8 * towns), towns))
    return closures(positions, [draws.digits(level + 1) for _ in positions], towns - left)
