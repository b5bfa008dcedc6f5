"""Wardrop's equilibrium, and Braess's paradox: a new road can slow everyone down."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rasero.core.draws import Draws
from rasero.core.words import Words, joined
from rasero.protocols.urban import flaws
from rasero.protocols.urban.cases import digits_in_all_cases, in_several_cases
from rasero.protocols.urban.derivations import derivation
from rasero.protocols.urban.levels import at, measure, places, sizes
from rasero.protocols.urban.question import Number, Question, rounded, shown, trace
from rasero.protocols.urban.theory import CLOSED, EMERGENT, Theory

theory = Theory(
    "braess",
    Words("Braess–Wardrop", "Braess–Wardrop"),
    idea="Drivers choose their own quickest route until none can gain by switching. That is not the best for all.",
    formula="every route in use takes the same time, and no other takes less",
    reference="Wardrop, J. G. (1952). Some Theoretical Aspects of Road Traffic Research. "
    "Proceedings of the Institution of Civil Engineers 1(3).",
)

_NETWORK = Words(
    "V vehicles go from S to E on one-way links. With x vehicles on it, the link S→A takes x/p minutes and the "
    "link B→E takes x/q. The link A→E always takes c minutes, and S→B always takes d.",
    "V vehículos van de S a E por tramos de sentido único. Con x vehículos, el tramo S→A tarda x/p minutos y el "
    "tramo B→E tarda x/q. El tramo A→E tarda siempre c minutos, y S→B tarda siempre d.",
)
_SHORTCUT = Words("A shortcut A→B always takes e minutes.", "Un atajo A→B tarda siempre e minutos.")
_EQUILIBRIUM = Words(
    "Traffic can be split in any fractions. In equilibrium, all the routes in use take the same time, and no "
    "other route takes less.",
    "El tráfico puede repartirse en fracciones cualesquiera. En equilibrio, todas las rutas en uso tardan lo mismo "
    "y ninguna otra tarda menos.",
)
_ROADS = Words(
    "Parallel roads join two districts. A road with the pair (a, b) takes a + b·x minutes when x vehicles use it. "
    "The list R has a pair for each road.",
    "Unas vías paralelas unen dos barrios. Una vía con el par (a, b) tarda a + b·x minutos cuando la usan x "
    "vehículos. La lista R tiene un par por vía.",
)
_SWITCHING = Words(
    "The roads start with the vehicles in the list x. Then, for each number k of the list K in turn, work out "
    "the current times: if the slowest road has v vehicles, v/k of them, rounded down, switch to the quickest "
    "road. Where roads tie, the first in the list is taken.",
    "Las vías empiezan con los vehículos de la lista x. Después, por cada número k de la lista K, en orden, "
    "calcula los tiempos actuales: si la vía más lenta tiene v vehículos, v/k de ellos, redondeando hacia abajo, "
    "pasan a la más rápida. En caso de empate se toma la primera vía de la lista.",
)


class Network(NamedTuple):
    V: Number
    p: Number
    q: Number
    c: Number
    d: Number


def parallel_equilibrium(roads: Sequence[tuple[Number, Number]], vehicles: Number) -> tuple[Fraction, int]:
    """The time, and how many roads are in use. Roads open, quickest first, while they beat the time so far."""
    capacity, head_start, used = Fraction(0), Fraction(0), 0
    for free, slope in sorted(roads):
        if used and free >= (vehicles + head_start) / capacity:
            break
        capacity, head_start, used = (capacity + 1 / Fraction(slope), head_start + Fraction(free) / slope, used + 1)
    return (vehicles + head_start) / capacity, used


def time_without_shortcut(net: Network) -> Fraction:
    return parallel_equilibrium([(net.c, 1 / Fraction(net.p)), (net.d, 1 / Fraction(net.q))], net.V)[0]


def time_with_shortcut(net: Network, shortcut: Number) -> Fraction:
    # S→A fills until reaching B through it takes as long as S→B; B→E likewise against A→E.
    first = min(net.V, max(0, net.p * (net.d - shortcut)))
    second = min(net.V, max(0, net.q * (net.c - shortcut)))
    if first + second <= net.V:  # nobody would be left for the shortcut
        return time_without_shortcut(net)
    return Fraction(first) / net.p + shortcut + Fraction(second) / net.q


def even_split(net: Network) -> Question:
    value = Fraction(net.V) / 2 / net.p + net.c
    return Question(
        _NETWORK,
        net._asdict(),
        Words(
            "Half the vehicles take S→A→E and half take S→B→E. How many minutes does S→A→E take?",
            "La mitad de los vehículos toma S→A→E y la otra mitad S→B→E. ¿Cuántos minutos tarda S→A→E?",
        ),
        value,
        f"(V/2)/p + c = {rounded(value)}",
    )


def all_on_shortcut(net: Network, shortcut: Number) -> Question:
    value = Fraction(net.V) / net.p + shortcut + Fraction(net.V) / net.q
    return Question(
        joined([_NETWORK, _SHORTCUT]),
        net._asdict() | {"e": shortcut},
        Words(
            "Every vehicle takes S→A→B→E. How many minutes does the trip take?",
            "Todos los vehículos toman S→A→B→E. ¿Cuántos minutos dura el viaje?",
        ),
        value,
        f"V/p + e + V/q = {rounded(value)}",
    )


_WITH_AND_WITHOUT = derivation(
    "With the shortcut, S→A carries min(V, p(d − e)) and B→E min(V, q(c − e)), if these exceed V together. "
    "Without it, the two routes are set equal. {}",
    "Con el atajo, S→A lleva min(V, p(d − e)) y B→E min(V, q(c − e)), si juntos superan V. Sin él, se igualan las"
    " dos rutas. {}",
)


def paradox(net: Network, shortcut: Number, places: int) -> Question:
    after, before = time_with_shortcut(net, shortcut), time_without_shortcut(net)
    working = f"{shown(after, places)} − {shown(before, places)} = {shown(after - before, places)}"
    return Question(
        joined([_NETWORK, _SHORTCUT, _EQUILIBRIUM]),
        net._asdict() | {"e": shortcut},
        Words(
            "What is the equilibrium time with the shortcut, minus the equilibrium time without it, in minutes?",
            "¿Cuánto vale el tiempo de equilibrio con el atajo menos el tiempo de equilibrio sin él, en minutos?",
        ),
        after - before,
        _WITH_AND_WITHOUT.filled(working),
        places,
    )


_ROADS_IN_USE = derivation(
    "Roads in use, by least a: {}. Over them, {}", "Vías en uso, por menor a: {}. Sobre ellas, {}"
)


def parallel(roads: list[tuple[Number, Number]], vehicles: int, places: int) -> Question:
    time, used = parallel_equilibrium(roads, vehicles)
    working = f"T = (V + Σ a/b) / Σ 1/b = {shown(time, places)}"
    return Question(
        joined([_ROADS, _EQUILIBRIUM]),
        {"R": roads, "V": vehicles},
        Words(
            "With V vehicles in all, what is the equilibrium time?",
            "Con V vehículos en total, ¿cuál es el tiempo de equilibrio?",
        ),
        time,
        _ROADS_IN_USE.filled(used, working),
        places,
    )


def switch(roads: list[tuple[int, int]], start: list[int], parts: list[int]) -> tuple[list[tuple[int, ...]], list[int]]:
    """Gives the vehicles on each road at the start and after each step, and how many switch in each step."""
    flows, switched = [tuple(start)], []
    for part in parts:
        today = list(flows[-1])
        times = [free + slope * flow for (free, slope), flow in zip(roads, today, strict=True)]
        slowest, quickest = times.index(max(times)), times.index(min(times))
        movers = today[slowest] // part
        today[slowest] -= movers
        today[quickest] += movers
        flows.append(tuple(today))
        switched.append(movers)
    return flows, switched


def switching(roads: list[tuple[int, int]], start: list[int], parts: list[int]) -> Question:
    flows, _ = switch(roads, start, parts)
    total = sum(flow * (free + slope * flow) for (free, slope), flow in zip(roads, flows[-1], strict=True))
    return Question(
        joined([_ROADS, _SWITCHING]),
        {"R": roads, "x": start, "K": parts},
        Words(
            "At the end, what is the sum, over the roads, of each road's vehicles times its minutes?",
            "Al final, ¿cuánto suman los productos de los vehículos de cada vía por su tiempo?",
        ),
        total,
        f"x: {trace(flows)}; Σ x(a + b·x) = {total}",
    )


def all_switches(roads: list[tuple[int, int]], start: list[int], parts: list[int]) -> Question:
    """Asks for a sum over the steps, since after hundreds of them the flows can forget one that was skipped."""
    _, switched = switch(roads, start, parts)
    return Question(
        joined([_ROADS, _SWITCHING]),
        {"R": roads, "x": start, "K": parts},
        Words(
            "Note how many vehicles switch for each number of K. What is the sum of these counts?",
            "Anota cuántos vehículos cambian de vía por cada número de K. ¿Cuánto suman esas cantidades?",
        ),
        sum(switched),
        f"{trace(switched, ' + ')} = {sum(switched)}",
    )


_CLASSIC = Network(V=4000, p=100, q=100, c=45, d=45)
theory.classic("Q10", CLOSED, "exact", lambda: even_split(_CLASSIC))
theory.classic("Q11", CLOSED, "exact", lambda: all_on_shortcut(_CLASSIC, 0))
theory.classic("Q12", EMERGENT, "abs:1", lambda: paradox(_CLASSIC, 0, 0), flaws.UNDERSTATED, flaws.NOT_EMERGENT)

_ROAD_COUNTS = sizes("roads", "vías", 2, 3, 6, 14, 40, 80, 160, 320)
_SWITCHES = sizes("steps", "pasos", 2, 6, 20, 80, 400, 800, 1600, 3200)


@theory.family("braess-shortcut", CLOSED, sizes=digits_in_all_cases(2, 3, 5, 10, 20), spanish="Braess: atajo")
@in_several_cases
def _paradox(draws: Draws, level: int) -> Question:
    p, q = (100 if level == 1 else measure(draws, 60, 140, level) for _ in range(2))
    net = Network(10 * draws.integer(200, 700), p, q, measure(draws, 30, 70, level), measure(draws, 30, 70, level))
    return paradox(net, measure(draws, 0, 8, level), places(level))


@theory.family("wardrop-roads", CLOSED, sizes=_ROAD_COUNTS, spanish="Wardrop: vías")
def _parallel(draws: Draws, level: int) -> Question:
    count = _ROAD_COUNTS.at(level)
    roads: list[tuple[Number, Number]] = [
        (draws.integer(5, 60), measure(draws, 1, 9, min(level, 4)) / 100) for _ in range(count)
    ]
    return parallel(roads, count * draws.integer(200, 900), places(level))


@theory.family("route-switching", EMERGENT, sizes=_SWITCHES, spanish="Cambios de ruta")
def _switching(draws: Draws, level: int) -> Question:
    count, digits = at(level, 2, 3, 4, 6, 10, 12, 14, 16), at(min(level, 5), 2, 3, 4, 5, 8)
    roads = [(draws.integer(5, 40), draws.integer(1, 9)) for _ in range(count)]
    start, parts = [draws.digits(digits) for _ in roads], draws.integers(3, 9, _SWITCHES.at(level))
    return (switching if level <= 5 else all_switches)(roads, start, parts)
