"""Duncan's index of dissimilarity: the share of one group that would have to move for an even mix."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from math import prod

from rasero.core.draws import Draws
from rasero.core.words import Words, joined
from rasero.protocols.urban import flaws
from rasero.protocols.urban.derivations import derivation
from rasero.protocols.urban.lattice import as_grid
from rasero.protocols.urban.levels import at, places, sizes
from rasero.protocols.urban.question import Question, shown, trace
from rasero.protocols.urban.theories import schelling
from rasero.protocols.urban.theory import CLOSED, EMERGENT, Theory

theory = Theory(
    "duncan",
    Words("Duncan", "Duncan"),
    idea="Segregation as a number: 0 when two groups spread alike over the tracts, and 1 when they share none.",
    formula="D = ½ Σ |a/A − b/B|",
    reference="Duncan, O. D. and Duncan, B. (1955). A Methodological Analysis of Segregation Indexes. "
    "American Sociological Review 20(2).",
)

_INDEX = Words(
    "Duncan's index is half the sum, over the tracts, of |a/A − b/B|, where a and b are the tract's members of "
    "each group, and A and B the groups' totals.",
    "El índice de Duncan es la mitad de la suma, sobre los sectores, de |a/A − b/B|, donde a y b son los miembros "
    "de cada grupo en el sector, y A y B los totales de los grupos.",
)
_LISTS = Words(
    "The lists a and b give the members of two groups, tract by tract.",
    "Las listas a y b dan los miembros de dos grupos, sector por sector.",
)
_BLOCKS = Words(
    "The tracts are the aligned blocks of t × t cells into which the grid divides.",
    "Los sectores son los bloques alineados de t × t celdas en que se divide la retícula.",
)


def dissimilarity(first: list[int], second: list[int], places: int) -> Question:
    totals = sum(first), sum(second)
    gaps = sum(abs(a * totals[1] - b * totals[0]) for a, b in zip(first, second, strict=True))
    value = Fraction(gaps, 2 * prod(totals))
    return Question(
        joined([_LISTS, _INDEX]),
        {"a": first, "b": second},
        Words("What is the index, from 0 to 1?", "¿Cuánto vale el índice, de 0 a 1?"),
        value,
        f"A = {totals[0]}, B = {totals[1]}; D = Σ|a·B − b·A| / (2·A·B) = {gaps} / {2 * prod(totals)} = "
        f"{shown(value, places)}",
        places,
        {"unit": "share"},
    )


def in_blocks(cells: Sequence[str], side: int, block: int, places: int) -> Question:
    counts = {group: [0] * (side // block) ** 2 for group in "AB."}
    for i, cell in enumerate(cells):
        counts[cell][i // side // block * (side // block) + i % side // block] += 1
    question = dissimilarity(counts["A"], counts["B"], places)
    return replace(
        question,
        setting=joined([schelling.MAP, _BLOCKS, _INDEX]),
        data={"M": as_grid(cells, side), "t": block},
        derivation=f"a = {trace([counts['A']])}; b = {trace([counts['B']])}; {question.derivation}",
    )


def after_schelling() -> Question:
    town = schelling.classic_town()
    return replace(
        in_blocks(town.cells, town.side, 10, 4),
        setting=joined([schelling.CLASSIC_RULES, _BLOCKS, _INDEX]),
        data=schelling.CLASSIC_DATA | {"t": 10},
        ask=Words(
            "What is the index of the final grid, from 0 to 1?",
            "¿Cuánto vale el índice de la retícula final, de 0 a 1?",
        ),
    )


def _move_half(group: list[int], tract: int) -> None:
    movers = group[tract] // 2
    group[tract] -= movers
    group[(tract + 1) % len(group)] += movers


_TRACTS_LEFT = derivation("Tracts that people leave, in turn: {}", "Sectores de los que sale gente, en orden: {}")


def after_moves(first: list[int], second: list[int], rounds: int, places: int) -> Question:
    a, b, left = list(first), list(second), []
    for _ in range(rounds):
        for group, other in ((a, b), (b, a)):
            shares = [Fraction(mine, mine + theirs) for mine, theirs in zip(group, other, strict=True)]
            tract = shares.index(max(shares))
            _move_half(group, tract)
            left.append(tract + 1)
    question = dissimilarity(a, b, places)
    working = f"{trace(left, ', ')}; a = {trace([a])}; b = {trace([b])}; {question.derivation}"
    rule = Words(
        "A housing plan runs for n rounds. In each, find the tract where group a makes up the largest share of that "
        "tract's people, the earliest in the list if they tie. Half of group a's members there, rounded down, move "
        "to the next tract (after the last comes the first). Then, with the new numbers, find the tract where group "
        "b makes up the largest share. Half of group b's members in that tract, rounded down, move to the next tract.",
        "Un plan de vivienda dura n rondas. En cada una, busca el sector en el que el grupo a representa la mayor "
        "proporción de los habitantes del sector; si hay empate, el que va antes en la lista. La mitad de los "
        "miembros del grupo a que viven allí, redondeada hacia abajo, se muda al sector siguiente (tras el último "
        "viene el primero). Después, con las nuevas cifras, busca el sector en el que el grupo b representa la mayor "
        "proporción. La mitad de los miembros del grupo b que viven en él, redondeada hacia abajo, se muda al sector "
        "siguiente.",
    )
    return replace(
        question,
        setting=joined([_LISTS, rule, _INDEX]),
        data={"a": first, "b": second, "n": rounds},
        ask=Words("What is the index at the end, from 0 to 1?", "¿Cuánto vale el índice al final, de 0 a 1?"),
        derivation=_TRACTS_LEFT.filled(working),
    )


_INDEX_BY_ROUND = derivation(
    "Σ|a·B − b·A| after each round, over 2·A·B: {}", "Σ|a·B − b·A| tras cada ronda, entre 2·A·B: {}"
)


def over_the_rounds(first: list[int], second: list[int], rounds: int, places: int) -> Question:
    """Runs a plan that keeps the whole city moving, and asks for a sum to which every round adds.

    Over hundreds of rounds, the rule of `after_moves` often empties a few tracts and then moves a handful of people.
    """
    a, b, totals = list(first), list(second), (sum(first), sum(second))

    def gaps() -> list[int]:
        return [mine * totals[1] - theirs * totals[0] for mine, theirs in zip(a, b, strict=True)]

    sums_of_gaps = []
    for _ in range(rounds):
        for group, extreme in ((a, max), (b, min)):
            current = gaps()
            _move_half(group, current.index(extreme(current)))
        sums_of_gaps.append(sum(map(abs, gaps())))
    value = Fraction(sum(sums_of_gaps), 2 * prod(totals))
    working = f"({trace(sums_of_gaps, ' + ')}) / {2 * prod(totals)} = {shown(value, places)}"
    rule = Words(
        "A housing plan runs for n rounds. In each, find the tract with the greatest a/A − b/B. Half of group a's "
        "members in that tract, rounded down, move to the next tract (after the last comes the first). Then, with "
        "the new numbers, find the tract with the greatest b/B − a/A. Half of group b's members in that tract, "
        "rounded down, move to the next tract. A tie goes to the earliest tract in the list.",
        "Un plan de vivienda dura n rondas. En cada una, busca el sector con mayor a/A − b/B. La mitad de los "
        "miembros del grupo a que viven en él, redondeada hacia abajo, se muda al sector siguiente (tras el último "
        "viene el primero). Después, con las nuevas cifras, busca el sector con mayor b/B − a/A. La mitad de los "
        "miembros del grupo b que viven en él, redondeada hacia abajo, se muda al sector siguiente. Si hay empate, "
        "se toma el sector que va antes en la lista.",
    )
    return Question(
        joined([_LISTS, _INDEX, rule]),
        {"a": first, "b": second, "n": rounds},
        Words(
            "Work out the index at the end of each round, unrounded. What is the sum of these n indices?",
            "Calcula el índice al final de cada ronda, sin redondearlo. ¿Cuánto suman esos n índices?",
        ),
        value,
        _INDEX_BY_ROUND.filled(working),
        places,
    )


theory.classic("Q19", CLOSED, "abs:0.001", lambda: dissimilarity([40, 30, 20, 10], [10, 20, 30, 40], 3))
theory.classic("Q20", CLOSED, "abs:0.001", lambda: dissimilarity([50, 30, 20], [20, 30, 50], 3))
theory.classic("Q21", EMERGENT, "abs:0.05@0.246", after_schelling, flaws.UNDERSTATED, flaws.NEEDS_A_COMPUTER)

_TRACTS = sizes("tracts", "sectores", 4, 6, 14, 50, 200, 400, 800, 1600)
_SIDES = (4, 6, 12, 20, 48, 66, 96, 132)
_CELLS = sizes("cells", "celdas", *(side**2 for side in _SIDES))
_ROUNDS = sizes("rounds", "rondas", 1, 3, 10, 35, 200, 400, 800, 1600)


def _groups(draws: Draws, tracts: int, level: int) -> tuple[list[int], list[int]]:
    if level == 1:  # totals of 100, so that the shares can be read off
        cuts = [[0, *sorted(draws.sample(range(1, 100), tracts - 1)), 100] for _ in range(2)]
        first, second = ([high - low for low, high in pairwise(marks)] for marks in cuts)
        return first, second
    digits = min(level, 5)
    return [draws.digits(digits) for _ in range(tracts)], [draws.digits(digits) for _ in range(tracts)]


@theory.family("duncan-index", CLOSED, sizes=_TRACTS, spanish="Duncan: índice de disimilitud")
def _dissimilarity(draws: Draws, level: int) -> Question:
    return dissimilarity(*_groups(draws, _TRACTS.at(level), level), places(level))


@theory.family("duncan-blocks", CLOSED, sizes=_CELLS, spanish="Duncan: manzanas")
def _in_blocks(draws: Draws, level: int) -> Question:
    side, block = at(level, *_SIDES), at(min(level, 5), 2, 3, 3, 4, 6)
    return in_blocks(schelling.drawn_cells(draws, side), side, block, min(places(level), 8))


@theory.family("duncan-moves", EMERGENT, version=2, sizes=_ROUNDS, spanish="Duncan: mudanzas")
def _after_moves(draws: Draws, level: int) -> Question:
    tracts, rounds = at(level, 3, 4, 6, 10, 20, 24, 28, 32), _ROUNDS.at(level)
    plan = after_moves if level <= 5 else over_the_rounds
    return plan(*_groups(draws, tracts, level), rounds, min(places(level), 8))
