"""Von Thünen: the cost of carting crops to market sets them in rings around it."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from rasero.core.draws import Draws
from rasero.core.words import Words, joined
from rasero.protocols.urban import flaws
from rasero.protocols.urban.cases import digits_in_all_cases
from rasero.protocols.urban.derivations import derivation
from rasero.protocols.urban.levels import at, measure, places, sizes
from rasero.protocols.urban.pictures import rents_picture
from rasero.protocols.urban.question import Number, Question, rounded, shown, trace
from rasero.protocols.urban.theory import CLOSED, EMERGENT, Theory


class Crop(NamedTuple):
    harvest: Number
    price: Number
    cost: Number
    freight: Number

    def rent(self, distance: Number) -> Number:
        return self.harvest * (self.price - self.cost - self.freight * distance)

    @property
    def fall(self) -> Number:
        """Rent lost per km."""
        return self.harvest * self.freight


_A, _B = Crop(10, 7, 1, Fraction("0.6")), Crop(4, 14, 2, Fraction("0.75"))
_RENT = Words(
    "In von Thünen's model, a crop (y, p, c, f) has the yield y, the price p, the cost c and the freight rate f, and "
    "at d km from the market its rent is y·(p − c) − y·f·d. The list C has the crops.",
    "En el modelo de von Thünen, un cultivo (y, p, c, f) tiene el rendimiento y, el precio p, el costo c y la tarifa "
    "de transporte f, y a d km del mercado su renta es y·(p − c) − y·f·d. La lista C da los cultivos.",
)

theory = Theory(
    "thunen",
    Words("Von Thünen", "Von Thünen"),
    idea="Land goes to the crop that leaves the most rent after transport, so heavy crops ring the town.",
    formula="rent(d) = y·(p − c) − y·f·d",
    reference="von Thünen, J. H. (1826). Der isolierte Staat.",
    picture=lambda: (
        "The rents of the two crops of Q36. The ring of crop A ends where the lines cross.",
        rents_picture("Rent curves", [("crop A", _A.rent(0), _A.fall), ("crop B", _B.rent(0), _B.fall)], 18),
    ),
)


def best_rents(crops: list[Crop], distances: list[Number], places: int | None) -> Question:
    lines = [(crop.rent(0), crop.fall) for crop in crops]
    rents = [max(start - fall * distance for start, fall in lines) for distance in distances]
    one = Words("What is the rent at distance d?", "¿Cuál es la renta a la distancia d?")
    many = Words(
        "There is a plot at each of the distances d, and each grows the crop with the highest rent there, even if it "
        "is negative. What do the rents add up to?",
        "Hay una parcela a cada una de las distancias d, y en cada una se siembra el cultivo de mayor renta allí, "
        "aunque sea negativa. ¿Cuánto suman las rentas?",
    )
    formulas = trace([f"{shown(start, places)} − {shown(fall, places)}·d" for start, fall in lines], "; ")
    return Question(
        _RENT,
        {"C": crops, "d": distances},
        one if len(crops) == len(distances) == 1 else many,
        sum(rents),
        f"Σ max({formulas}) = {trace([shown(rent, places) for rent in rents], ' + ')} = {shown(sum(rents), places)}",
        places,
    )


def margin(crop: Crop) -> Question:
    value = Fraction(crop.price - crop.cost) / crop.freight
    return Question(
        _RENT,
        {"C": [crop]},
        Words("At how many km does the rent fall to zero?", "¿A cuántos km se anula la renta?"),
        value,
        f"d = (p − c)/f = {rounded(value)}",
    )


def boundary(near: Crop, far: Crop, places: int) -> Question:
    lead, closing = near.rent(0) - far.rent(0), near.fall - far.fall
    value = Fraction(lead) / closing
    return Question(
        _RENT,
        {"C": [near, far]},
        Words(
            "At how many km are the rents of the two crops equal?",
            "¿A cuántos km se igualan las rentas de los dos cultivos?",
        ),
        value,
        f"d = (y1(p1 − c1) − y2(p2 − c2)) / (y1·f1 − y2·f2) = {trace([lead, closing], ' / ')} = {shown(value, places)}",
        places,
    )


def boundaries(crops: list[Crop], places: int) -> Question:
    distances = [Fraction(near.rent(0) - far.rent(0)) / (near.fall - far.fall) for near, far in pairwise(crops)]
    terms = trace([shown(distance, places) for distance in distances], " + ")
    return Question(
        _RENT,
        {"C": crops},
        Words(
            "For each crop but the last, find the distance in km at which its rent equals that of the next crop in "
            "the list. What do those distances add up to? Round only the sum.",
            "Para cada cultivo, salvo el último, halla la distancia en km a la que su renta iguala la del siguiente "
            "cultivo de la lista. ¿Cuánto suman esas distancias? Redondea solo la suma.",
        ),
        sum(distances),
        f"Σ (y1(p1 − c1) − y2(p2 − c2)) / (y1·f1 − y2·f2) = {terms} = {shown(sum(distances), places)}",
        places,
    )


_RENT_BY_SEASON = derivation("Rent by season: {}", "Renta por temporada: {}")


def seasons(start: list[Crop], plots: int, demand: list[int]) -> Question | None:
    """Asks for the rent of all seasons. None if some crop is never grown."""
    crops, takings = list(start), []
    grown: set[int] = set()
    for rise in demand:
        rents = [[crop.rent(distance) for crop in crops] for distance in range(1, plots + 1)]
        sown = Counter(options.index(max(options)) for options in rents)
        grown.update(sown)
        takings.append(sum(map(max, rents)))
        crops = [crop._replace(price=crop.price + rise - sown[i]) for i, crop in enumerate(crops)]
    if len(grown) < len(crops):
        return None
    rule = Words(
        "There is a plot at each of 1, 2, … m km. There is a season for each number u of the list U, in order. In a "
        "season each plot grows the crop with the highest rent there, even if it is negative, the first in the list "
        "if they tie. After the season, each crop's price p becomes p + u − n, where n is the number of plots that "
        "grew that crop in that season.",
        "Hay una parcela a cada una de las distancias 1, 2, … m km. Hay una temporada por cada número u de la lista "
        "U, en orden. En una temporada, en cada parcela se siembra el cultivo de mayor renta allí, aunque sea "
        "negativa; si hay empate, el primero de la lista. Tras la temporada, el precio p de cada cultivo pasa a ser "
        "p + u − n, donde n es el número de parcelas en las que se sembró ese cultivo en esa temporada.",
    )
    working = f"{trace(takings, ' + ')} = {sum(takings)}"
    return Question(
        joined([_RENT, rule]),
        {"C": start, "m": plots, "U": demand},
        Words(
            "What do the rents of all plots and all seasons add up to?",
            "¿Cuánto suman las rentas de todas las parcelas y temporadas?",
        ),
        sum(takings),
        _RENT_BY_SEASON.filled(working),
    )


theory.classic("Q34", CLOSED, "exact", lambda: best_rents([_A], [6], None))
theory.classic("Q35", CLOSED, "exact", lambda: margin(_B), flaws.UNDERSTATED)
theory.classic("Q36", EMERGENT, "abs:0.25", lambda: boundary(_A, _B, 2), flaws.UNDERSTATED, flaws.NOT_EMERGENT)


_DIGITS = digits_in_all_cases(2, 3, 5, 10, 20)
_PLOTS = sizes("plots", "parcelas", 1, 3, 5, 12, 40, 80, 160, 320)
_SEASONS = sizes("seasons", "temporadas", 2, 4, 8, 25, 90, 180, 360, 720)


def _crop(draws: Draws, level: int) -> Crop:
    harvest, price, cost = (measure(draws, low, high, level) for low, high in ((2, 20), (10, 40), (1, 8)))
    return Crop(harvest, price, cost, measure(draws, 1, 9, level) / 10)


def _rival(draws: Draws, level: int, home: int) -> Crop:
    """Draws a crop whose rent comes close to one falling curve near the distance `home`."""
    crop = _crop(draws, level)._replace(harvest=measure(draws, 10, 11, level))
    freight = Fraction(crop.freight, 10) + Fraction(80 - home, 50)
    return crop._replace(price=crop.cost + 70 + Fraction(crop.price, 20) - Fraction(home**2, 100), freight=freight)


def _ring_holder(draws: Draws, level: int, home: Number) -> Crop:
    """Draws a crop whose rent is tangent to one curve at the distance `home`, so that it holds the ring there."""
    harvest, cost = measure(draws, 5, 15, level), measure(draws, 1, 8, level)
    # The curve is 700 − 16·d + d²/10.
    at_market, fall = 700 - Fraction(home * home, 10), 16 - Fraction(home, 5)
    return Crop(harvest, cost + round(at_market / harvest, 18), cost, round(fall / harvest, 18))


@theory.family("thunen-rent", CLOSED, sizes=_PLOTS, spanish="Von Thünen: renta")
def _best_rents(draws: Draws, level: int) -> Question:
    count, plots = at(level, 2, 2, 3, 6, 12, 20, 34, 60), _PLOTS.at(level)
    distances: list[Number]
    if level <= 5:
        distances = [*sorted(draws.sample(range(1, 30 + plots), plots))]
        rivals = [_rival(draws, level, home) for home in draws.sample(range(1, 30 + plots), count)]
    else:  # too many plots to stand at whole km
        distances = [Fraction(metres, 1000) for metres in sorted(draws.sample(range(10, 70_000, 10), plots))]
        # With whole homes the rents would be round numbers, and the decimals would not matter.
        rivals = [
            _ring_holder(draws, level, measure(draws, km, km + 1, level)) for km in draws.sample(range(70), count)
        ]
    return best_rents(rivals if level > 1 else [_crop(draws, level) for _ in rivals], distances, places(level))


@theory.family("thunen-boundary", CLOSED, sizes=_DIGITS, spanish="Von Thünen: límite")
def _boundary(draws: Draws, level: int) -> Question | None:
    if level > 5:
        count = _DIGITS.at(level) // _DIGITS.at(5) + 1
        homes = [measure(draws, km, km + 2, level) for km in sorted(draws.sample(range(1, 70, 4), count))]
        return boundaries([_ring_holder(draws, level, home) for home in homes], places(level))
    far, near = sorted((_crop(draws, level), _crop(draws, level)), key=lambda crop: crop.fall)
    cross = near.fall > far.fall and near.rent(0) > far.rent(0)
    return boundary(near, far, places(level)) if cross and near.rent(0) / near.fall < far.rent(0) / far.fall else None


@theory.family("thunen-seasons", EMERGENT, version=2, sizes=_SEASONS, spanish="Von Thünen: temporadas")
def _seasons(draws: Draws, level: int) -> Question | None:
    count, plots = at(level, (2, 2), (2, 4), (3, 6), (4, 12), (6, 24), (7, 28), (8, 32), (9, 36))
    crops, midway_rent = [], draws.integer(80, 120) + 8 * plots
    for _ in range(count):
        harvest, cost, freight = draws.integer(3, 6), draws.integer(1, 8), draws.integer(1, 3)
        # All start with about the same rent midway, so that each competes from the first season.
        price = cost + midway_rent // harvest + freight * (plots + 1) // 2 + draws.integer(-1, 1)
        crops.append(Crop(harvest, price, cost, freight))
    return seasons(crops, plots, draws.integers(0, 2 * plots // count, _SEASONS.at(level)))
