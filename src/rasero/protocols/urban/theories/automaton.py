"""A cellular automaton of urban growth: land is built on when its neighbours are."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import cycle
from math import prod

from rasero.core.draws import Draws
from rasero.core.words import Words, joined
from rasero.document.svg import BLUE, INK, SKY
from rasero.protocols.urban import flaws
from rasero.protocols.urban.derivations import derivation
from rasero.protocols.urban.lattice import MOORE, as_grid, neighbours
from rasero.protocols.urban.levels import at, measure, places, sizes
from rasero.protocols.urban.pictures import cells_picture
from rasero.protocols.urban.question import Number, Question, shown, trace
from rasero.protocols.urban.streams import LISTED, legacy_stream
from rasero.protocols.urban.theory import CLOSED, EMERGENT, Theory

_RULE = Words(
    "In a cellular automaton of urban growth, a rural cell with k urban neighbours turns urban in one step with "
    "probability b + g·k/8 if k is at least 1, and with probability 0 if k is 0. An urban cell stays urban.",
    "En un autómata celular de crecimiento urbano, una celda rural con k vecinas urbanas se urbaniza en un paso "
    "con probabilidad b + g·k/8 si k es al menos 1, y con probabilidad 0 si k es 0. Una celda urbana sigue siéndolo.",
)
_MAP = Words(
    "In the map M, # is an urban cell and . a rural one.", "En el mapa M, # es una celda urbana y . una rural."
)
_BASE, _SIDE, _STEPS, _SEED = Fraction(1, 1000), 100, 50, 7


def chance(base: Number, diffusion: Number, k: int) -> Fraction:
    return base + diffusion * Fraction(k, 8) if k else Fraction(0)


def frontier(urban: set[int], around: Sequence[Sequence[int]]) -> list[tuple[int, int]]:
    """The rural cells that have urban neighbours, in row-major order, each with how many."""
    return sorted(Counter(other for cell in urban for other in around[cell] if other not in urban).items())


@cache
def classic_city() -> list[set[int]]:
    """The urban cells at the start and after each step."""
    stream, around = legacy_stream(_SEED), neighbours(_SIDE, wrap=True)
    history = [{row * _SIDE + column for row in range(49, 52) for column in range(49, 52)}]
    for _ in range(_STEPS):
        drawn = [stream.random() for _ in range(_SIDE**2)]
        history.append(
            history[-1] | {cell for cell, k in frontier(history[-1], around) if drawn[cell] < chance(_BASE, 1, k)}
        )
    return history


def _picture() -> tuple[str, str]:
    ages = ((_STEPS, SKY), (30, BLUE), (15, INK))
    colours = {cell: colour for step, colour in ages for cell in classic_city()[step]}
    return "The city of Q6 after 15 steps (dark), 30 and 50 (light).", cells_picture("Urban growth", _SIDE, colours)


theory = Theory(
    "automaton",
    Words("Cellular automaton", "Autómata celular"),
    idea="A city's outline comes from a local rule applied again and again, with no plan.",
    formula="P(a rural cell turns urban) = b + g·k/8, for k ≥ 1 urban neighbours",
    reference="Batty, M. (2013). The New Science of Cities.",
    picture=_picture,
)


def probability(base: Number, diffusion: Number, ks: list[int], places: int) -> Question:
    stays = [1 - chance(base, diffusion, k) for k in ks]
    value = 1 - prod(stays)
    return Question(
        _RULE,
        {"b": base, "g": diffusion, "k": ks},
        Words(
            "A rural cell goes through one independent step for each value of k listed. What is the probability "
            "that it ends up urban?",
            "Se simula un paso independiente por cada valor de k indicado, partiendo de una celda rural. ¿Cuál es la "
            "probabilidad de que termine urbanizada?",
        ),
        value,
        f"1 − Π(1 − P) = 1 − {trace(stays, ' × ')} = {shown(value, places)}",
        places,
        {"unit": "share"},
    )


_FRONTIER_CELLS = derivation(
    "{} rural cells have urban neighbours, {} in all: {}", "{} celdas rurales tienen vecinas urbanas, {} en total: {}"
)


def expected_growth(cells: Sequence[str], side: int, base: Number, diffusion: Number, places: int) -> Question:
    ks = [k for _, k in frontier(_urban(cells), neighbours(side))]
    value = base * len(ks) + diffusion * Fraction(sum(ks), 8)
    working = f"b × {len(ks)} + g × {sum(ks)}/8 = {shown(value, places)}"
    return Question(
        joined([_RULE, MOORE, _MAP]),
        {"b": base, "g": diffusion, "M": as_grid(cells, side)},
        Words(
            "What is the expected number of cells that turn urban in the next step?",
            "¿Cuál es el número esperado de celdas que se urbanizan en el próximo paso?",
        ),
        value,
        _FRONTIER_CELLS.filled(len(ks), sum(ks), working),
        places,
    )


_CELLS_BY_STEP = derivation("Urban cells after each step: {}", "Celdas urbanas tras cada paso: {}")


def growth(cells: Sequence[str], side: int, listed: list[int], steps: int) -> Question | None:
    """Asks for the city after some steps. None if it has nearly filled the map, or did not grow in the last step."""
    drawn, history, around = cycle(listed), [_urban(cells)], neighbours(side)
    edge = Counter(dict(frontier(history[0], around)))
    for _ in range(steps):
        built = {cell for cell, k in sorted(edge.items()) if next(drawn) < k}
        history.append(history[-1] | built)
        for cell in built:
            del edge[cell]
            edge.update(other for other in around[cell] if other not in history[-1])
    if len(history[-1]) > 0.85 * len(cells) or history[-1] == history[-2]:
        return None
    sums = trace([f"{len(urban)} (Σ {sum(urban) + len(urban)})" for urban in history])
    rule = Words(
        "In each step, go through the rural cells that have at least one urban neighbour, row by row from the top "
        "and from left to right. Each takes one draw from u, and turns urban if the draw is less than its number of "
        "urban neighbours. Neighbours are counted on the map as it stood before the step. An urban cell stays urban.",
        "En cada paso, recorre las celdas rurales que tienen al menos una vecina urbana, fila por fila desde arriba "
        "y de izquierda a derecha. Cada una saca un número de u y se urbaniza si este es menor que su cantidad de "
        "vecinas urbanas. Las vecinas se cuentan en el mapa tal como estaba antes del paso. Una celda urbana sigue "
        "siéndolo.",
    )
    return Question(
        joined([_MAP, MOORE, LISTED, rule]),
        {"M": as_grid(cells, side), "u": listed, "n": steps},
        Words(
            "Number all the cells from 1, row by row from the top and from left to right. After n steps, what do the "
            "numbers of the urban cells add up to?",
            "Numera todas las celdas desde 1, fila por fila desde arriba y de izquierda a derecha. Después de n "
            "pasos, ¿cuánto suman los números de las celdas urbanas?",
        ),
        sum(history[-1]) + len(history[-1]),
        _CELLS_BY_STEP.filled(sums),
    )


def classic_growth() -> Question:
    counts = [len(urban) for urban in classic_city()]
    procedure = Words(
        "The grid has L × L cells, with rows and columns numbered from 0. Rows 49 to 51 of columns 49 to 51 start "
        "urban. A cell's neighbours are the eight around it, and the edges wrap. Chance comes from "
        "numpy.random.RandomState(s): each step takes one uniform draw in [0, 1) for every cell, urban or not, row "
        "by row. A rural cell turns urban if its draw is less than its probability, with k counted on the grid as "
        "it stood before the step.",
        "La retícula tiene L × L celdas, con filas y columnas numeradas desde 0. Empiezan urbanas las filas 49 a 51 "
        "de las columnas 49 a 51. Las vecinas de una celda son las ocho que la rodean, y los bordes se unen. El azar "
        "viene de numpy.random.RandomState(s): cada paso saca un número uniforme en [0, 1) por cada celda, urbana o "
        "no, fila por fila. Una celda rural se urbaniza si su número es menor que su probabilidad, con k contado en "
        "la retícula tal como estaba antes del paso.",
    )
    return Question(
        joined([_RULE, procedure]),
        {"L": _SIDE, "b": _BASE, "g": 1, "s": _SEED, "n": _STEPS},
        Words("How many cells are urban after n steps?", "¿Cuántas celdas son urbanas después de n pasos?"),
        counts[-1],
        _CELLS_BY_STEP.filled(trace(counts)),
    )


def _urban(cells: Sequence[str]) -> set[int]:
    return {i for i, cell in enumerate(cells) if cell == "#"}


def _drawn_map(draws: Draws, side: int, count: int) -> list[str]:
    urban = set(draws.sample(range(side**2), count))
    return ["#" if i in urban else "." for i in range(side**2)]


theory.classic("Q4", CLOSED, "abs:0.001", lambda: probability(_BASE, 1, [6], 3), flaws.WIDE_BAND)
theory.classic("Q5", CLOSED, "exact", lambda: probability(_BASE, 1, [0], 3))
theory.classic("Q6", EMERGENT, "exact", classic_growth, flaws.UNDERSTATED, flaws.NEEDS_A_COMPUTER)


_CHANCES = sizes("steps", "pasos", 1, 2, 5, 12, 40, 80, 160, 320)
_MAP_SIDES = 3, 5, 9, 18, 45, 64, 90, 128
_CELLS = sizes("cells", "celdas", *(side**2 for side in _MAP_SIDES))
_GROWTH_STEPS = sizes("steps", "pasos", 2, 3, 5, 10, 22, 44, 88, 176)


@theory.family("automaton-probability", CLOSED, sizes=_CHANCES, spanish="Autómata: probabilidad")
def _probability(draws: Draws, level: int) -> Question:
    # The more steps, the smaller each chance, so that the answer stays far from 1.
    steps, scale = _CHANCES.at(level), at(level, 1, 1, 2, 5, 20, 40, 80, 160)
    base, diffusion = (Fraction(draws.integer(1, 999), 10_000 * scale), Fraction(draws.integer(100, 899), 1000 * scale))
    return probability(base, diffusion, draws.integers(1 if level == 1 else 0, 8, steps), places(level) + 1)


@theory.family("automaton-frontier", CLOSED, sizes=_CELLS, spanish="Autómata: frontera")
def _expected_growth(draws: Draws, level: int) -> Question:
    side = at(level, *_MAP_SIDES)
    cells = _drawn_map(draws, side, draws.integer(1 + side**2 // 10, side**2 // 3))
    base, diffusion = Fraction(draws.integer(1, 99), 1000), measure(draws, 10, 89, level) / 100
    return expected_growth(cells, side, base, diffusion, places(level))


@theory.family("automaton-growth", EMERGENT, version=2, sizes=_GROWTH_STEPS, spanish="Autómata: crecimiento")
def _growth(draws: Draws, level: int) -> Question | None:
    side, seeds = at(level, (3, 1), (5, 2), (9, 3), (16, 4), (36, 6), (44, 6), (54, 6), (66, 6))
    # Larger draws slow the growth, so that a long run does not fill the map.
    largest = at(level, 7, 7, 7, 7, 7, 13, 23, 39)
    listed = draws.integers(0, largest, at(level, 9, 17, 31, 53, 97, 193, 389, 769))
    return growth(_drawn_map(draws, side, seeds), side, listed, _GROWTH_STEPS.at(level))
