"""Reilly and Huff: shops pull customers by their size and lose them with distance."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from rasero.core.draws import Draws
from rasero.core.words import Words, joined
from rasero.protocols.urban import flaws
from rasero.protocols.urban.cases import digits_in_all_cases, in_several_cases
from rasero.protocols.urban.derivations import derivation
from rasero.protocols.urban.levels import at, measure, places, sizes
from rasero.protocols.urban.question import Grid, Number, Question, rounded, shown, trace
from rasero.protocols.urban.reals import sqrt
from rasero.protocols.urban.theory import CLOSED, EMERGENT, Theory

theory = Theory(
    "huff",
    Words("Reilly–Huff", "Reilly–Huff"),
    idea="A shop's market has no sharp edge: each customer splits between shops by size and distance.",
    formula="share of shop j = (Aj / dj^β) / Σ (A / d^β)",
    reference="Reilly, W. J. (1931). The Law of Retail Gravitation. "
    "Huff, D. L. (1964). Defining and Estimating a Trading Area. Journal of Marketing 28(3).",
)

_UTILITY = Words(
    "In Huff's model, a shop of attraction A at a distance d has the utility A/d², and a customer's probability of "
    "choosing it is its share of the total utility of all the shops.",
    "En el modelo de Huff, una tienda de atracción A a una distancia d tiene la utilidad A/d², y la probabilidad de "
    "que un cliente la elija es su parte de la utilidad total de todas las tiendas.",
)
_MEAN = Words(
    "Then each shop's attraction becomes the mean of its old attraction and its takings that year, rounded down.",
    "Después, la atracción de cada tienda pasa a ser la media de su atracción anterior y sus ingresos del año, "
    "redondeada hacia abajo.",
)
_WEIGHTED_MEAN = Words(
    "Then each shop's attraction becomes (w·A + T)/(w + 1), rounded down, where A is its old attraction and T its "
    "takings that year.",
    "Después, la atracción de cada tienda pasa a ser (w·A + T)/(w + 1), redondeada hacia abajo, donde A es su "
    "atracción anterior y T son sus ingresos del año.",
)


def utilities(attractions: Sequence[int], distances: Sequence[int]) -> list[int]:
    """All multiplied by one factor that makes them whole, which leaves the shares as they are."""
    factor = lcm(*distances) ** 2
    return [attraction * factor // distance**2 for attraction, distance in zip(attractions, distances, strict=True)]


def break_point(larger: int, smaller: int, distance: Number, places: int) -> Question:
    root = sqrt(Fraction(larger, smaller), places)
    value = distance / (1 + root)
    return Question(
        Words(
            "Towns A and B have the populations PA and PB, and are d km apart. By Reilly's law, their markets meet "
            "at d/(1 + √(PA/PB)) km from B.",
            "Los pueblos A y B tienen las poblaciones PA y PB, y distan d km. Según la ley de Reilly, sus mercados se "
            "encuentran a d/(1 + √(PA/PB)) km de B.",
        ),
        {"PA": larger, "PB": smaller, "d": distance},
        Words("How many km from B is that point?", "¿A cuántos km de B está ese punto?"),
        value,
        f"√(PA/PB) = {shown(root, places)}; d / {shown(1 + root, places)} = {shown(value, places)}",
        places,
    )


def shop_share(attractions: list[int], distances: list[int], shop: int, places: int) -> Question:
    pulls = utilities(attractions, distances)
    value = Fraction(pulls[shop - 1], sum(pulls))
    terms = [f"{attraction}/{distance**2}" for attraction, distance in zip(attractions, distances, strict=True)]
    return Question(
        _UTILITY,
        {"A": attractions, "d": distances, "j": shop},
        Words(
            "The lists give the shops in order, numbered from 1. What is the probability of shop j?",
            "Las listas dan las tiendas en orden, numeradas desde 1. ¿Cuál es la probabilidad de la tienda j?",
        ),
        value,
        f"({terms[shop - 1]}) / ({trace(terms, ' + ')}) = {shown(value, places)}",
        places,
        {"unit": "share"},
    )


_CUSTOMERS_WON = derivation("For each x, the customers with {}", "Para cada x, los clientes con {}")


def catchment(attractions: list[int], shops: list[tuple[int, int]], side: int) -> Question:
    def prefers_second(x: int, y: int) -> bool:
        first, second = ((x - u) ** 2 + (y - v) ** 2 for u, v in shops)
        return attractions[1] * first >= attractions[0] * second

    by_column = [sum(prefers_second(x, y) for y in range(side + 1)) for x in range(side + 1)]
    value = Fraction(sum(by_column), (side + 1) ** 2)
    working = f"A2·d1² ≥ A1·d2²: {trace(by_column, ' + ')} = {sum(by_column)}; / {(side + 1) ** 2} = {rounded(value)}"
    grid = Words(
        "Two shops with the attractions A stand at the points X. There is a customer at every point (x, y) with "
        "integers 0 ≤ x ≤ L and 0 ≤ y ≤ L. Distances are straight lines, and a customer standing on a shop chooses "
        "it.",
        "Dos tiendas con las atracciones A están en los puntos X. Hay un cliente en cada punto (x, y) con enteros 0 "
        "≤ x ≤ L y 0 ≤ y ≤ L. Las distancias son en línea recta, y el cliente que está sobre una tienda la elige.",
    )
    return Question(
        joined([_UTILITY, grid]),
        {"A": attractions, "X": shops, "L": side},
        Words(
            "What share of the customers, from 0 to 1, has a probability of at least one half of choosing the second "
            "shop?",
            "¿Qué proporción de los clientes, de 0 a 1, tiene una probabilidad de al menos un medio de elegir la "
            "segunda tienda?",
        ),
        value,
        _CUSTOMERS_WON.filled(working),
        4,
        {"unit": "share"},
    )


def retail_growth(
    start: list[int], spending: list[int], distances: list[list[int]], years: int, inertia: int
) -> Question:
    """Each year a shop's old attraction weighs `inertia` times as much as its takings."""
    history = [tuple(start)]
    for _ in range(years):
        sales = [0] * len(start)
        for budget, row in zip(spending, distances, strict=True):
            pulls = utilities(history[-1], row)
            all_pulls = sum(pulls)
            sales = [sold + budget * pull // all_pulls for sold, pull in zip(sales, pulls, strict=True)]
        shops = zip(history[-1], sales, strict=True)
        history.append(tuple((inertia * size + sold) // (inertia + 1) for size, sold in shops))
    rule = Words(
        "Shops start with the attractions A. The list S has what each zone spends in a year, and each line of D has "
        "one zone's distances to the shops. Each year, every zone gives every shop its spending times that shop's "
        "probability, rounded down.",
        "Las tiendas empiezan con las atracciones A. La lista S da lo que gasta cada zona en un año, y cada línea de "
        "D da las distancias de una zona a las tiendas. Cada año, cada zona entrega a cada tienda su gasto "
        "multiplicado por la probabilidad de que esa zona la elija, redondeado hacia abajo.",
    )
    update, weight = (_MEAN, {}) if inertia == 1 else (_WEIGHTED_MEAN, {"w": inertia})
    return Question(
        joined([_UTILITY, rule, update]),
        {"A": start, "S": spending, "D": Grid(trace([row]) for row in distances), **weight, "n": years},
        Words("What is the greatest attraction after n years?", "¿Cuál es la mayor atracción después de n años?"),
        max(history[-1]),
        f"A: {trace(history)}",
    )


theory.classic("Q25", CLOSED, "abs:0.05", lambda: break_point(64000, 16000, 30, 2))
theory.classic("Q26", CLOSED, "abs:0.001", lambda: shop_share([1000, 4000], [5, 10], 2, 3))
theory.classic(
    "Q27",
    EMERGENT,
    "abs:0.05@0.78",
    lambda: catchment([1000, 4000], [(5, 10), (15, 10)], 20),
    flaws.NOT_EMERGENT,
    flaws.GUESSABLE,
)

_SHOPS = sizes("shops", "tiendas", 2, 3, 6, 16, 60, 120, 240, 480)
_YEARS = sizes("years", "años", 2, 3, 5, 10, 30, 60, 120, 240)


@theory.family(
    "reilly-break-point", CLOSED, sizes=digits_in_all_cases(3, 4, 6, 11, 21), spanish="Reilly: punto de ruptura"
)
@in_several_cases
def _break_point(draws: Draws, level: int) -> Question:
    if level == 1:  # a square ratio, so that no calculator is needed
        smaller = 10 * draws.digits(3)
        return break_point(smaller * draws.integer(2, 8) ** 2, smaller, draws.integer(10, 199), 2)
    return break_point(draws.digits(level + 3), draws.digits(level + 2), measure(draws, 10, 200, level), places(level))


@theory.family("huff-share", CLOSED, sizes=_SHOPS, spanish="Huff: cuota")
def _shop_share(draws: Draws, level: int) -> Question:
    count, farthest = _SHOPS.at(level), at(min(level, 5), 6, 12, 30, 90, 400)
    distances = draws.integers(max(1, farthest // 5), farthest, count)
    attractions = [draws.digits(min(level, 5) + 2) for _ in distances]
    return shop_share(attractions, distances, draws.integer(1, count), places(level))


@theory.family("huff-growth", EMERGENT, sizes=_YEARS, spanish="Huff: crecimiento")
def _retail_growth(draws: Draws, level: int) -> Question:
    shops, zones = at(level, (2, 1), (2, 2), (3, 4), (5, 7), (8, 14), (8, 15), (9, 15), (9, 16))
    farthest, digits = at(min(level, 5), (2, 2), (5, 3), (9, 4), (9, 6), (15, 9))
    distances = [draws.integers(1, farthest, shops) for _ in range(zones)]
    start, spending = [draws.digits(digits) for _ in range(shops)], [draws.digits(digits) for _ in distances]
    # The market tends to a fixed point. Over more years the shops adapt more slowly, so that it is not reached.
    inertia = at(level, 1, 1, 1, 1, 1, 4, 9, 19)
    return retail_growth(start, spending, distances, _YEARS.at(level), inertia)
