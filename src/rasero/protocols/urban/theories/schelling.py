"""Schelling: a mild wish for like neighbours ends in a segregated city."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import cycle
from math import lcm

from rasero.core.draws import Draws
from rasero.core.records import Json
from rasero.core.words import Words, joined
from rasero.document.svg import BLUE, ORANGE
from rasero.protocols.urban import flaws
from rasero.protocols.urban.derivations import derivation
from rasero.protocols.urban.lattice import MOORE, as_grid, neighbours
from rasero.protocols.urban.levels import at, places, sizes
from rasero.protocols.urban.pictures import cells_picture
from rasero.protocols.urban.question import Number, Question, rounded, shown, trace
from rasero.protocols.urban.streams import LISTED
from rasero.protocols.urban.theory import CLOSED, EMERGENT, Theory

EMPTY = "."
MAP = Words(
    "In the map M, A and B are households of two groups, and . is an empty cell.",
    "En el mapa M, A y B son hogares de dos grupos, y . es una celda vacía.",
)
_SHARE = Words(
    "A household's alike share is the number of its neighbours of its own group divided by the number of its "
    "occupied neighbours, or 1 if it has none.",
    "La proporción de semejantes de un hogar es el número de vecinos de su grupo dividido entre el de celdas vecinas "
    "ocupadas, o 1 si no tiene vecinos.",
)
_UNHAPPY = Words("It is unhappy if that share is less than h.", "Está descontento si esa proporción es menor que h.")
_ROUND = Words(
    "In each round, list the unhappy households, and list the empty cells, both row by row from the top and from "
    "left to right. Then the unhappy households move one at a time, without checking again whether they are unhappy. "
    "Each takes one draw and goes to the cell at that position of the list of empty cells, counting from 0; the cell "
    "that it leaves takes that position in the list.",
    "En cada ronda, haz la lista de los hogares descontentos y la de las celdas vacías, ambas fila por fila desde "
    "arriba y de izquierda a derecha. Después, los hogares descontentos se mudan de uno en uno, sin volver a "
    "comprobar si están descontentos. Cada uno saca un número y va a la celda que ocupa esa posición en la lista de "
    "celdas vacías, contando desde 0; la celda que deja pasa a ocupar esa posición en la lista.",
)
_ASK_MEAN = Words(
    "what is the mean alike share of the households, from 0 to 1?",
    "¿cuál es la media de las proporciones de semejantes de los hogares, de 0 a 1?",
)
CLASSIC_DATA: Json = {"L": 50, "nA": 1125, "nB": 1125, "h": Fraction(3, 10), "s": 42, "n": 200}
CLASSIC_RULES = joined(
    [
        Words(
            "Simulate Schelling's model on a grid of L × L cells whose edges wrap; a cell's neighbours are the eight "
            "around it. Let rng = numpy.random.default_rng(s). Fill an array with nA households of one group, then "
            "nB of the other, then empty cells, call rng.shuffle on it, and read it row by row.",
            "Simula el modelo de Schelling en una retícula de L × L celdas cuyos bordes se unen; las vecinas de una "
            "celda son las ocho que la rodean. Sea rng = numpy.random.default_rng(s). Llena un vector con nA hogares "
            "de un grupo, luego nB del otro y luego celdas vacías, aplícale rng.shuffle y léelo fila por fila.",
        ),
        _SHARE,
        _UNHAPPY,
        _ROUND,
        Words(
            "In each round let p = rng.permutation(number of unhappy households): household p[0] of their list moves "
            "first, then p[1], and so on. Each draw is rng.integers(number of empty cells). Stop when nobody is "
            "unhappy, or after n rounds.",
            "En cada ronda, sea p = rng.permutation(número de hogares descontentos): se muda primero el hogar p[0] "
            "de su lista, luego el p[1], y así sucesivamente. Cada número que se saca es rng.integers(número de "
            "celdas vacías). Termina cuando nadie esté descontento, o después de n rondas.",
        ),
    ]
)
_WHOLE = lcm(*range(1, 9))
"""Shares are kept as whole multiples of 1/840, which is exact and quick."""


class Town:
    def __init__(self, cells: Sequence[str], side: int, wrap: bool = False) -> None:
        self.cells = list(cells)
        self.side = side
        self.unhappy_by_round: list[int] = []
        self._around = neighbours(side, wrap)

    def shares(self) -> dict[int, int]:
        cells, found = self.cells, {}
        for i, group in enumerate(cells):
            if group != EMPTY:
                seen = [cells[other] for other in self._around[i]]
                occupied = len(seen) - seen.count(EMPTY)
                found[i] = _WHOLE * seen.count(group) // occupied if occupied else _WHOLE
        return found

    def unhappy(self, threshold: Number) -> list[int]:
        least = -(-threshold * _WHOLE // 1)
        return [i for i, share in self.shares().items() if share < least]

    def play(
        self, threshold: Number, rounds: int, order: Callable[[int], Iterable[int]], draw: Callable[[int], int]
    ) -> None:
        for _ in range(rounds):
            unhappy = self.unhappy(threshold)
            self.unhappy_by_round.append(len(unhappy))
            if not unhappy:
                return
            empty = [i for i, cell in enumerate(self.cells) if cell == EMPTY]
            for turn in order(len(unhappy)):
                home, position = unhappy[turn], draw(len(empty))
                self.cells[empty[position]], self.cells[home] = self.cells[home], EMPTY
                empty[position] = home


@cache
def classic_town() -> Town:
    import numpy as np

    side, first, second, threshold, seed, rounds = CLASSIC_DATA.values()
    rng = np.random.default_rng(seed)
    cells = np.array(["A"] * first + ["B"] * second + [EMPTY] * (side**2 - first - second))
    rng.shuffle(cells)
    town = Town(cells.tolist(), side, wrap=True)
    town.play(threshold, rounds, rng.permutation, lambda size: int(rng.integers(size)))
    return town


def _picture() -> tuple[str, str]:
    town = classic_town()
    colours = {i: BLUE if cell == "A" else ORANGE for i, cell in enumerate(town.cells) if cell != EMPTY}
    caption = "The final grid of Q30. Each household asked only that 30% of its neighbours be like it."
    return caption, cells_picture("Schelling's grid", town.side, colours)


theory = Theory(
    "schelling",
    Words("Schelling", "Schelling"),
    idea="Nobody needs to want segregation for it to appear: each move makes others unhappy in turn.",
    formula="a household moves when alike neighbours / occupied neighbours < h",
    reference="Schelling, T. C. (1971). Dynamic Models of Segregation. Journal of Mathematical Sociology 1(2).",
    picture=_picture,
)


def one_share(alike: int, unlike: int, empty: int) -> Question:
    value = Fraction(alike, alike + unlike)
    cells = Words(
        "Around one household there are n1 neighbours of its group, n2 of the other group, and n3 empty cells.",
        "Alrededor de un hogar hay n1 vecinos de su grupo, n2 del otro grupo y n3 celdas vacías.",
    )
    return Question(
        joined([_SHARE, cells]),
        {"n1": alike, "n2": unlike, "n3": empty},
        Words("What is its alike share, from 0 to 1?", "¿Cuál es su proporción de semejantes, de 0 a 1?"),
        value,
        f"{alike} / ({alike} + {unlike}) = {rounded(value)}",
        3,
        {"unit": "share"},
    )


def empty_cells(cells: int, first: int, second: int) -> Question:
    value = Fraction(cells * (100 - first - second), 100)
    return Question(
        Words(
            "A Schelling grid has N cells. One group fills p % of them and the other q %; the rest are empty.",
            "Una retícula de Schelling tiene N celdas. Un grupo ocupa el p % y el otro el q %; el resto están vacías.",
        ),
        {"N": cells, "p": first, "q": second},
        Words("How many cells are empty?", "¿Cuántas celdas están vacías?"),
        value,
        f"{cells} × (100 − {first} − {second})/100 = {rounded(value)}",
    )


def mean_share(town: Town, places: int) -> Question:
    shares = Counter(town.shares().values())
    terms = [f"{count}×{Fraction(share, _WHOLE)}" for share, count in sorted(shares.items())]
    value = Fraction(sum(share * count for share, count in shares.items()), _WHOLE * shares.total())
    return Question(
        joined([MAP, MOORE, _SHARE]),
        {"M": as_grid(town.cells, town.side)},
        joined([Words("On this map,", "En este mapa,"), _ASK_MEAN]),
        value,
        f"({' + '.join(terms)}) / {shares.total()} = {shown(value, places)}",
        places,
        {"unit": "share"},
    )


def unhappy_cells(town: Town, threshold: Number) -> Question:
    numbers = [i + 1 for i in town.unhappy(threshold)]
    return Question(
        joined([MAP, MOORE, _SHARE, _UNHAPPY]),
        {"M": as_grid(town.cells, town.side), "h": threshold},
        Words(
            "Number all the cells from 1, row by row from the top and from left to right. What do the numbers of the "
            "unhappy households' cells add up to?",
            "Numera todas las celdas desde 1, fila por fila desde arriba y de izquierda a derecha. ¿Cuánto suman los "
            "números de las celdas de los hogares descontentos?",
        ),
        sum(numbers),
        f"{trace(numbers, ' + ')} = {sum(numbers)}",
    )


_UNHAPPY_BY_ROUND = derivation("Unhappy households by round: {}", "Hogares descontentos por ronda: {}")


def final_share(town: Town, setting: Words, data: Json, places: int) -> Question:
    question = mean_share(town, places)
    working = f"{trace(town.unhappy_by_round, ', ')}. {question.derivation}"
    return replace(
        question,
        setting=setting,
        data=data,
        ask=joined([Words("At the end,", "Al final,"), _ASK_MEAN]),
        derivation=_UNHAPPY_BY_ROUND.filled(working),
    )


def drawn_cells(draws: Draws, side: int) -> list[str]:
    empty = draws.integer(max(2, side**2 // 10), max(2, side**2 // 4))
    first = draws.integer(2 * (side**2 - empty) // 5, 3 * (side**2 - empty) // 5)
    return draws.shuffled(EMPTY * empty + "A" * first + "B" * (side**2 - empty - first))


theory.classic("Q28", CLOSED, "abs:0.01@0.714", lambda: one_share(5, 2, 1))
theory.classic("Q29", CLOSED, "exact", lambda: empty_cells(2500, 45, 45))
theory.classic(
    "Q30",
    EMERGENT,
    "abs:0.05@0.75",
    lambda: final_share(classic_town(), CLASSIC_RULES, CLASSIC_DATA, 4),
    flaws.UNDERSTATED,
    flaws.NEEDS_A_COMPUTER,
    flaws.GUESSABLE,
)


_SIDES = 4, 5, 8, 16, 40, 56, 80, 112
_CELLS = sizes("cells", "celdas", *(side**2 for side in _SIDES))
_ROUNDS = sizes("rounds", "rondas", 1, 2, 3, 6, 15, 30, 60, 120)


@theory.family("schelling-share", CLOSED, sizes=_CELLS, spanish="Schelling: vecinos iguales")
def _mean_share(draws: Draws, level: int) -> Question:
    side = at(level, *_SIDES)
    # At level 1 most cells are empty, to keep the work short.
    cells = draws.shuffled("AAABBB" + EMPTY * 10) if level == 1 else drawn_cells(draws, side)
    return mean_share(Town(cells, side), min(places(level), 8))


@theory.family("schelling-unhappy", CLOSED, sizes=_CELLS, spanish="Schelling: descontentos")
def _unhappy_cells(draws: Draws, level: int) -> Question:
    side = at(level, *_SIDES)
    cells = draws.shuffled("AAAABBB" + EMPTY * 9) if level == 1 else drawn_cells(draws, side)
    return unhappy_cells(Town(cells, side), Fraction(draws.integer(6, 12), 20))


@theory.family("schelling-rounds", EMERGENT, version=2, sizes=_ROUNDS, spanish="Schelling: rondas")
def _rounds(draws: Draws, level: int) -> Question | None:
    side, length = at(min(level, 5), (3, 5), (4, 7), (7, 17), (12, 31), (24, 61))
    rounds = _ROUNDS.at(level)
    cells = draws.shuffled("AAABB" + EMPTY * 4) if level == 1 else drawn_cells(draws, side)
    listed = draws.integers(0, cells.count(EMPTY) - 1, length)
    # A tolerant town soon comes to rest, so the long runs have households that are hard to please.
    threshold = Fraction(draws.integer(8, 12) if level <= 5 else draws.integer(16, 17), 20)
    town, drawn = Town(cells, side), cycle(listed)
    town.play(threshold, rounds, range, lambda _: next(drawn))
    in_order = Words(
        "They move in the order in which they were listed. There are n rounds.",
        "Se mudan en el orden en que se anotaron. Hay n rondas.",
    )
    data = {"M": as_grid(cells, side), "h": threshold, "u": listed, "n": rounds}
    setting = joined([MAP, MOORE, _SHARE, _UNHAPPY, LISTED, _ROUND, in_order])
    return final_share(town, setting, data, min(places(level), 8)) if all(town.unhappy_by_round) else None
