"""Alonso: land goes to whoever bids most, and bids fall with distance from the centre."""

from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from rasero.core.draws import Draws
from rasero.core.words import Words
from rasero.protocols.urban import flaws
from rasero.protocols.urban.cases import digits_in_all_cases
from rasero.protocols.urban.derivations import Derivation, derivation
from rasero.protocols.urban.levels import at, measure, places, sizes
from rasero.protocols.urban.pictures import rents_picture
from rasero.protocols.urban.question import Number, Question, shown, trace
from rasero.protocols.urban.theory import CLOSED, EMERGENT, Theory

Bid = tuple[Number, Number]
"""The bid at the centre, and its fall per km."""


class ShareWording(NamedTuple):
    ask: Words
    derivation: Derivation


_LOW_INCOME, _HIGH_INCOME = (500, 20), (300, 5)
_GROUPS = Words(
    "In Alonso's model of land rent, a group with the pair (a, b) bids a − b·d for land d km from the centre. "
    "The list G has a pair for each group.",
    "En el modelo de renta del suelo de Alonso, un grupo con el par (a, b) ofrece a − b·d por el suelo situado a "
    "d km del centro. La lista G tiene un par por grupo.",
)
_PLOTS = ShareWording(
    Words(
        "There is a plot at each of the distances 0, s, 2s… km, up to R km, both ends included. A plot goes to the "
        "first group if no other group bids more for it, even if the first group's bid is negative. What share of the "
        "plots, from 0 to 1, goes to the first group?",
        "Hay una parcela a cada una de las distancias 0, s, 2s… km, hasta R km, incluidos los extremos. El primer "
        "grupo se queda con una parcela si ningún otro ofrece más por ella, aunque la oferta del primero sea "
        "negativa. ¿Con qué proporción de las parcelas, de 0 a 1, se queda el primer grupo?",
    ),
    derivation(
        "Comparing its bid with each of the others, it gets the plots at i·s km for {}",
        "Al comparar su oferta con cada una de las demás, se queda con las parcelas situadas a i·s km con {}",
    ),
)
_POINTS = ShareWording(
    Words(
        "Take the points at 0, s, 2s… km, up to R km, both ends included. The first group wins a point when no "
        "other bids more there, even if the first group's bid is negative. What share of the points, from 0 to "
        "1, does it win?",
        "Toma los puntos situados a 0, s, 2s… km, hasta R km, incluidos los extremos. El primer grupo gana un "
        "punto cuando ningún otro ofrece más en él, aunque la oferta del primero sea negativa. ¿Qué proporción "
        "de los puntos, de 0 a 1, gana?",
    ),
    derivation(
        "Comparing its bid with each of the others, it wins the points i·s for {}",
        "Al comparar su oferta con cada una de las demás, gana los puntos i·s con {}",
    ),
)
"""The wording of Q3, which is fixed like that of every classic item."""

theory = Theory(
    "alonso",
    Words("Alonso", "Alonso"),
    idea="Groups that lose more by living far out bid more for the centre, so the city sorts itself into rings.",
    formula="bid(d) = a − b·d",
    reference="Alonso, W. (1964). Location and Land Use.",
    picture=lambda: (
        "The two bids of Q1. Each group wins where its line is on top.",
        rents_picture("Bid-rent curves", [("low income", *_LOW_INCOME), ("high income", *_HIGH_INCOME)], 30),
    ),
)


def crossing(steep: Bid, flat: Bid, places: int) -> Question:
    lead, closing = steep[0] - flat[0], steep[1] - flat[1]
    distance = Fraction(lead) / closing
    return Question(
        _GROUPS,
        {"G": [steep, flat]},
        Words(
            "At how many km from the centre are the two bids equal?",
            "¿A cuántos km del centro se igualan las dos ofertas?",
        ),
        distance,
        f"d = (a1 − a2) / (b1 − b2) = {trace([lead, closing], ' / ')} = {shown(distance, places)}",
        places,
    )


def crossings(groups: list[Bid], places: int) -> Question:
    distances = [Fraction(steep[0] - flat[0]) / (steep[1] - flat[1]) for steep, flat in pairwise(groups)]
    terms = trace([shown(distance, places) for distance in distances], " + ")
    return Question(
        _GROUPS,
        {"G": groups},
        Words(
            "For each group but the last, find the distance in km at which its bid equals that of the next group in "
            "the list. What do those distances add up to? Round only the sum.",
            "Para cada grupo, salvo el último, halla la distancia en km a la que su oferta iguala la del siguiente "
            "grupo de la lista. ¿Cuánto suman esas distancias? Redondea solo la suma.",
        ),
        sum(distances),
        f"Σ (a1 − a2) / (b1 − b2) = {terms} = {shown(sum(distances), places)}",
        places,
    )


def bid(group: Bid, distance: Number) -> Question:
    value = group[0] - group[1] * distance
    return Question(
        _GROUPS,
        {"G": [group], "d": distance},
        Words("What does this group bid at distance d?", "¿Cuánto ofrece este grupo a la distancia d?"),
        value,
        f"{group[0]} − {group[1]} × {distance} = {value}",
    )


def share(groups: list[Bid], spacing: Number, reach: int, places: int, wording: ShareWording) -> Question:
    last = reach // spacing
    (start, fall), low, high = groups[0], 0, last
    for other_start, other_fall in groups[1:]:
        if fall > other_fall:
            high = min(high, (start - other_start) // ((fall - other_fall) * spacing))
        elif fall < other_fall:
            low = max(low, -((start - other_start) // ((other_fall - fall) * spacing)))
        elif start < other_start:
            high = -1
    won = max(0, high - low + 1)
    working = f"i = {low} … {high}; {won}/{last + 1} = {shown(Fraction(won, last + 1), places)}"
    return Question(
        _GROUPS,
        {"G": groups, "s": spacing, "R": reach},
        wording.ask,
        Fraction(won, last + 1),
        wording.derivation.filled(working),
        places,
        {"unit": "share"},
    )


_RENT_BY_HOUSEHOLD = derivation("Total rent after each household: {}", "Renta total tras cada hogar: {}")


def auction(households: list[tuple[int, int]], distances: list[int], opening: list[int]) -> Question:
    rents, totals = list(opening), [sum(opening)]
    for start, fall in households:
        surplus = [start - fall * distance - rent for distance, rent in zip(distances, rents, strict=True)]
        rents[surplus.index(max(surplus))] += max(0, max(surplus)) // 2
        totals.append(sum(rents))
    return Question(
        Words(
            "Some zones lie at the distances d from the centre, and their rents start as in the list r. Households "
            "arrive one at a time, in the order of the list H. A household (a, b) has in each zone a surplus of "
            "a − b·distance − current rent. It picks the zone with the greatest surplus, the first in the list if "
            "they tie. If that surplus is positive, the zone's rent rises by half of it, rounded down.",
            "Unas zonas están a las distancias d del centro y sus rentas empiezan como en la lista r. Los hogares "
            "llegan de uno en uno, en el orden de la lista H. Un hogar (a, b) tiene en cada zona un excedente de a − "
            "b·distancia − renta actual. Elige la zona de mayor excedente, la primera de la lista si hay empate. Si "
            "ese excedente es positivo, la renta de la zona sube en la mitad de ese excedente, redondeada hacia "
            "abajo.",
        ),
        {"d": distances, "r": opening, "H": households},
        Words(
            "What do the rents add up to after the last household?",
            "¿Cuánto suman las rentas después del último hogar?",
        ),
        totals[-1],
        _RENT_BY_HOUSEHOLD.filled(trace(totals)),
    )


theory.classic("Q1", CLOSED, "abs:0.01@13.33", lambda: crossing(_LOW_INCOME, _HIGH_INCOME, 2))
theory.classic("Q2", CLOSED, "exact", lambda: bid(_HIGH_INCOME, 20))
theory.classic(
    "Q3",
    EMERGENT,
    "abs:0.02@0.44",
    lambda: share([_LOW_INCOME, _HIGH_INCOME], Fraction(1, 10), 30, 4, _POINTS),
    flaws.NOT_EMERGENT,
)


_DIGITS = digits_in_all_cases(3, 4, 6, 11, 21)
_GROUP_COUNT = sizes("groups", "grupos", 2, 3, 5, 12, 40, 80, 160, 320)
_HOUSEHOLDS = sizes("households", "hogares", 3, 8, 20, 70, 300, 600, 1200, 2400)


@theory.family("alonso-crossing", CLOSED, sizes=_DIGITS, spanish="Alonso: cruce de ofertas")
def _crossing(draws: Draws, level: int) -> Question:
    if level <= 5:
        steep = measure(draws, 520, 900, level), measure(draws, 20, 32, level)
        return crossing(steep, (measure(draws, 300, 500, level), measure(draws, 2, 9, level)), places(level))
    # Each group starts lower than the one before and falls more slowly, so their bids cross.
    groups: list[Bid] = [
        (measure(draws, 860 - 70 * i, 910 - 70 * i, level), measure(draws, 34 - 4 * i, 36 - 4 * i, level))
        for i in range(_DIGITS.at(level) // _DIGITS.at(5) + 1)
    ]
    return crossings(groups, places(level))


@theory.family("alonso-share", CLOSED, version=2, sizes=_GROUP_COUNT, spanish="Alonso: parte del suelo")
def _share(draws: Draws, level: int) -> Question | None:
    # Each group bids near the top at a distance of its own, and the first one must win a ring.
    count = _GROUP_COUNT.at(level)
    homes = draws.sample(range(2, 60), count) if level <= 5 else draws.integers(2, 59, count)
    groups: list[Bid] = [
        (measure(draws, 3990, 4030, level) - home**2, measure(draws, 124, 125, level) - 2 * home) for home in homes
    ]
    spacing = Fraction(1, 10 ** at(min(level, 5), 0, 1, 2, 6, 16))
    reach = draws.integer(50, 70)
    # Among many groups few win any land, so the list starts from the top bidder at some distance.
    distance = draws.integer(0, reach)
    top = max(groups, key=lambda group: group[0] - group[1] * distance)
    groups.remove(top)
    question = share([top, *groups], spacing, reach, places(level), _PLOTS)
    return question if question.value != 1 else None


@theory.family("alonso-auction", EMERGENT, sizes=_HOUSEHOLDS, spanish="Alonso: subasta")
def _auction(draws: Draws, level: int) -> Question:
    # Each bid halves what a rent keeps of its past. With too few zones, the early households would not matter.
    zones = at(level, 2, 3, 5, 8, 14, 28, 56, 112)
    households = [(draws.integer(200, 400) + 12 * turn, draws.integer(2, 15)) for turn in range(_HOUSEHOLDS.at(level))]
    distances = sorted(draws.sample(range(1, max(20, zones * 10 // 7) + 1), zones))
    return auction(households, distances, draws.integers(10, 90, zones))
