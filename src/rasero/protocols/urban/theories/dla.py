"""Diffusion-limited aggregation: wanderers stick where they first touch, and a fractal grows."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import cos, isqrt, sin, tau

from rasero.core.draws import Draws
from rasero.core.words import Words
from rasero.document.svg import BLUE, INK, SKY
from rasero.protocols.urban import flaws
from rasero.protocols.urban.cases import digits_in_all_cases, in_several_cases
from rasero.protocols.urban.derivations import derivation
from rasero.protocols.urban.levels import at, measure, places, sizes
from rasero.protocols.urban.pictures import cells_picture
from rasero.protocols.urban.question import Grid, Number, Question, rounded, shown, trace
from rasero.protocols.urban.reals import log10, log_log_fit, power, sqrt
from rasero.protocols.urban.streams import legacy_stream
from rasero.protocols.urban.theory import CLOSED, EMERGENT, Theory

Cell = tuple[int, int]

_MOVES = [(-1, 0), (1, 0), (0, -1), (0, 1)]
_SIDE, _CENTRE, _WALKERS, _SEED = 201, 100, 1500, 3
_MASS = Words(
    "A fractal city has N1 built cells within radius R1 of its centre. The number within radius R grows as R^D.",
    "Una ciudad fractal tiene N1 celdas construidas en un radio R1 alrededor de su centro. El número de celdas en un "
    "radio R crece como R^D.",
)


class Cluster:
    def __init__(self) -> None:
        self.cells: list[Cell] = []
        self.sticky: set[Cell] = set()
        """The free cells beside the cluster."""
        self._taken: set[Cell] = set()
        self.settle((0, 0))

    def settle(self, cell: Cell) -> set[Cell]:
        """Returns the cells around it that are sticky."""
        self.cells.append(cell)
        self._taken.add(cell)
        around = {(cell[0] + dx, cell[1] + dy) for dx, dy in _MOVES} - self._taken
        self.sticky.discard(cell)
        self.sticky |= around
        return around


@cache
def classic_cluster() -> list[Cell]:
    """Five million steps, so the inner loop is one addition and one look-up in a flat table."""
    stream, cluster, reach = legacy_stream(_SEED), Cluster(), 1
    bits, strides = stream.getrandbits, [dx * _SIDE + dy for dx, dy in _MOVES]
    cells = [(x - _CENTRE, y - _CENTRE) for x in range(_SIDE) for y in range(_SIDE)]
    # A walker is looked at only where this passes the squared kill radius: far out, on the rim, or by the cluster.
    always = _SIDE**3
    alarm = [always if max(abs(x), abs(y)) == _CENTRE or (x, y) in cluster.sticky else x * x + y * y for x, y in cells]

    def index(x: int, y: int) -> int:
        return min(_SIDE - 2, max(1, x + _CENTRE)) * _SIDE + min(_SIDE - 2, max(1, y + _CENTRE))

    def launch(radius: int) -> int:
        angle = tau * stream.random()
        return index(int(_CENTRE + radius * cos(angle)) - _CENTRE, int(_CENTRE + radius * sin(angle)) - _CENTRE)

    for _ in range(_WALKERS):
        kill, position = (reach + 45) ** 2, launch(reach + 5)
        while True:
            position += strides[bits(32) & 3]
            if alarm[position] > kill:
                position = index(*cells[position])
                x, y = cells[position]
                if x * x + y * y > kill:
                    position = launch(reach + 5)
                elif (x, y) in cluster.sticky:
                    break
        for cell in cluster.settle((x, y)):
            alarm[index(*cell)] = always
        reach = max(reach, isqrt(x * x + y * y))
    return cluster.cells


def _picture() -> tuple[str, str]:
    shades = (INK, BLUE, SKY)
    cells = classic_cluster()
    colours = {(y + 75) * 151 + x + 75: shades[3 * order // len(cells)] for order, (x, y) in enumerate(cells)}
    return "The cluster of Q18. The first walkers are dark, and the last light.", cells_picture(
        "DLA cluster", 151, colours
    )


theory = Theory(
    "dla",
    Words("Diffusion-limited aggregation", "Agregación limitada por difusión"),
    idea="Newcomers reach the tips of a city before its gaps, so it branches and never fills the plane.",
    formula="N(R) ∝ R^D, with D near 1.7",
    reference="Batty, M. and Longley, P. (1994). Fractal Cities.",
    picture=_picture,
)


def dimension(inner: tuple[int, Number], outer: tuple[int, Number], places: int) -> Question:
    mass, radius = (log10(Fraction(outer[i]) / inner[i], places) for i in (0, 1))
    return Question(
        _MASS,
        {"N1": inner[0], "R1": inner[1], "N2": outer[0], "R2": outer[1]},
        Words(
            "It has N2 cells within radius R2. What is D = log(N2/N1) / log(R2/R1)?",
            "Tiene N2 celdas en un radio R2. ¿Cuánto vale D = log(N2/N1) / log(R2/R1)?",
        ),
        mass / radius,
        f"log10(N2/N1) / log10(R2/R1) = {shown(mass, places)} / {shown(radius, places)} = "
        f"{shown(mass / radius, places)}",
        places,
    )


def mass(inner: tuple[int, Number], radius: Number, exponent: Number, places: int) -> Question:
    factor = power(Fraction(radius) / inner[1], exponent, places)
    return Question(
        _MASS,
        {"N1": inner[0], "R1": inner[1], "D": exponent, "R2": radius},
        Words("How many cells does this law give within radius R2?", "¿Cuántas celdas da esta ley en un radio R2?"),
        inner[0] * factor,
        f"N1 × (R2/R1)^D = {inner[0]} × {shown(factor, places + 3)} = {shown(inner[0] * factor, places)}",
        places,
    )


def classic_dimension() -> Question:
    squared = [x * x + y * y for x, y in classic_cluster()]
    top = min(60, int(sqrt(max(squared), 4) * 3 / 4))
    radii = [5 + Fraction((top - 5) * i, 29) for i in range(30)]
    counts = {radius: sum(map(int(radius**2).__ge__, squared)) for radius in radii}
    kept = {radius: count for radius, count in counts.items() if 5 < count < Fraction(3, 5) * len(squared)}
    fit = log_log_fit(list(kept), list(kept.values()), 4)
    table = trace([f"N({rounded(radius, 2)}) = {count}" for radius, count in kept.items()], ", ")
    return Question(
        Words(
            "Simulate diffusion-limited aggregation on a 201 × 201 grid, numbered from 0, with only (100, 100) "
            "occupied and a reach of 1. Distances are straight lines. Chance comes from numpy.random.RandomState(s). "
            "For each of n walkers, let L = reach + 5. To launch it, take θ = 2π·random_sample(), and set x and y to "
            "the integer parts of 100 + L·cos θ and 100 + L·sin θ. Then it steps by randint(4): 0 lowers x by one, 1 "
            "raises x, 2 lowers y, 3 raises y. Coordinates are always clamped to 1..199, and it may cross occupied "
            "cells. After each step, if it is farther than L + 40 from the centre it is launched again; otherwise, "
            "if its cell is free and shares a side with an occupied one, it settles there, and the reach becomes the "
            "larger of itself and the integer part of that cell's distance to the centre.\n"
            "At the end, let T be the smaller of 60 and the integer part of 0.75 times the greatest distance of an "
            "occupied cell. Take 30 evenly spaced radii R from 5 to T, ends included. N(R) counts the occupied cells "
            "at distance R or less, the centre included. Keep the radii with 5 < N(R) < 0.6·(n + 1).",
            "Simula una agregación limitada por difusión en una retícula de 201 × 201, numerada desde 0, con solo "
            "(100, 100) ocupada y un alcance de 1. Las distancias son en línea recta. El azar viene de "
            "numpy.random.RandomState(s). Para cada uno de n caminantes, sea L = alcance + 5. Para lanzarlo, toma θ "
            "= 2π·random_sample() y haz x e y iguales a las partes enteras de 100 + L·cos θ y 100 + L·sen θ. Luego "
            "avanza según randint(4): 0 resta uno a x, 1 se lo suma, 2 resta uno a y, 3 se lo suma. Las coordenadas "
            "se acotan siempre a 1..199, y puede cruzar celdas ocupadas. Tras cada paso, si dista más de L + 40 del "
            "centro se lanza de nuevo; si no, y si su celda está libre y comparte un lado con una ocupada, se "
            "asienta en ella, y el alcance pasa a ser el mayor entre él mismo y la parte entera de la distancia de "
            "esa celda al centro.\n"
            "Al final, sea T el menor entre 60 y la parte entera de 0.75 por la mayor distancia de una celda "
            "ocupada. Toma 30 radios R equiespaciados de 5 a T, incluidos los extremos. N(R) cuenta las celdas "
            "ocupadas a distancia R o menor, incluido el centro. Conserva los radios con 5 < N(R) < 0.6·(n + 1).",
        ),
        {"s": _SEED, "n": _WALKERS},
        Words(
            "What is the least-squares slope, with an intercept, of log N(R) on log R?",
            "¿Cuál es la pendiente de mínimos cuadrados, con intercepto, de log N(R) frente a log R?",
        ),
        fit.slope,
        f"T = {top}; {table}; u = log10 R, v = log10 N; {fit.working}",
        3,
    )


def walk(cluster: Cluster, start: Cell, moves: str) -> set[Cell]:
    """Moves a walker until it settles. Returns the sticky cells around the one that it builds, if any."""
    x, y = start
    for dx, dy in (_MOVES[int(move)] for move in moves):
        x, y = x + dx, y + dy
        if (x, y) in cluster.sticky:
            return cluster.settle((x, y))
    return set()


_CELLS_BUILT = derivation("Cells built, in order: {}", "Celdas construidas, en orden: {}")


def aggregation(walkers: Sequence[tuple[Cell, str]]) -> Question:
    cluster = Cluster()
    for start, moves in walkers:
        walk(cluster, start, moves)
    total = sum(x * x + y * y for x, y in cluster.cells)
    working = f"{trace(cluster.cells[1:], ', ')}; Σ(x² + y²) = {total}"
    return Question(
        Words(
            "On an unbounded grid only the cell (0, 0) is built. Each line of W is a walker, with its starting cell "
            "(x, y) and its moves, and they go one after another. The move 0 lowers x by one, 1 raises x, 2 lowers y "
            "and 3 raises y. A walker may cross built cells. As soon as a move leaves it on an unbuilt cell that "
            "shares a side with a built one, it builds that cell and stops. If its moves run out first, it builds "
            "nothing. The starting cell does not count: a walker builds nothing before its first move, even if it "
            "starts beside a built cell.",
            "En una retícula ilimitada solo está construida la celda (0, 0). Cada línea de W es un caminante, con su "
            "celda de partida (x, y) y sus movimientos, y salen uno tras otro. El movimiento 0 resta uno a x, el 1 "
            "se lo suma, el 2 resta uno a y, y el 3 se lo suma. Un caminante puede cruzar celdas construidas. En "
            "cuanto un movimiento lo deja en una celda sin construir que comparte un lado con una construida, "
            "construye esa celda y se detiene. Si antes se le acaban los movimientos, no construye nada. La celda de "
            "partida no cuenta: un caminante no construye nada antes de su primer movimiento, aunque empiece junto "
            "a una celda construida.",
        ),
        {"W": Grid(f"{start}: {' '.join(moves)}" for start, moves in walkers)},
        Words(
            "At the end, what is the sum of x² + y² over the built cells?",
            "Al final, ¿cuánto da la suma de x² + y² sobre las celdas construidas?",
        ),
        total,
        _CELLS_BUILT.filled(working),
    )


theory.classic("Q16", CLOSED, "abs:0.01@1.266", lambda: dimension((158, 10), (380, 20), 3))
theory.classic("Q17", CLOSED, "rel:0.01@649.8", lambda: mass((200, 10), 20, Fraction("1.7"), 1))
theory.classic(
    "Q18", EMERGENT, "abs:0.12@1.71", classic_dimension, flaws.UNDERSTATED, flaws.NEEDS_A_COMPUTER, flaws.GUESSABLE
)


_DIGITS = digits_in_all_cases(2, 3, 5, 10, 20)
_WALKER_COUNT = sizes("walkers", "caminantes", 5, 10, 20, 60, 250, 500, 1000, 2000)


@theory.family("dla-dimension", CLOSED, sizes=_DIGITS, spanish="Agregación: dimensión")
@in_several_cases
def _dimension(draws: Draws, level: int) -> Question:
    count, radius = draws.integer(50, 999), measure(draws, 20, 99, level)
    if level == 1:  # powers of two apart, so that the logarithms cancel
        doublings = draws.integer(4, 9)
        return dimension(
            (count, radius), (count << draws.integer(doublings + 1, 2 * doublings - 1), radius * 2**doublings), 2
        )
    wider = measure(draws, 250, 900, level)
    ratio = wider / radius
    return dimension((count, radius), (draws.integer(int(count * ratio), int(count * ratio**2)), wider), places(level))


@theory.family("dla-mass", CLOSED, sizes=_DIGITS, spanish="Agregación: masa")
@in_several_cases
def _mass(draws: Draws, level: int) -> Question:
    inner = draws.integer(50, 999), measure(draws, 20, 99, level)
    if level == 1:  # a square ratio, so that no calculator is needed
        return mass(inner, inner[1] * draws.integer(2, 9) ** 2, Fraction(3, 2), 0)
    return mass(inner, measure(draws, 150, 900, level), measure(draws, 13, 19, level) / 10, places(level) - 2)


@theory.family("dla-walkers", EMERGENT, version=2, sizes=_WALKER_COUNT, spanish="Agregación: caminantes")
def _aggregation(draws: Draws, level: int) -> Question:
    cluster, walkers = Cluster(), []
    targets = sorted(cluster.sticky)
    # Few walkers get far into their moves, so the long lists have fewer, to keep the prompt short.
    move_count = at(level, 3, 6, 10, 16, 24, 16, 16, 16)
    for _ in range(_WALKER_COUNT.at(level)):
        # Each is traced back from a cell by the cluster, so that most walkers do meet it.
        while (target := draws.choice(targets)) not in cluster.sticky:
            pass  # built since it was listed
        x, y = target
        moves = draws.integers(0, 3, move_count)
        for move in moves[: draws.integer(len(moves) // 2, len(moves))]:
            x, y = x - _MOVES[move][0], y - _MOVES[move][1]
        walkers.append(((x, y), "".join(map(str, moves))))
        targets += sorted(walk(cluster, *walkers[-1]))
    return aggregation(walkers)
