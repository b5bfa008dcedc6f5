"""Space syntax: a street matters by how few turns separate it from all the others."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from rasero.core.draws import Draws
from rasero.core.words import Words, joined
from rasero.protocols.urban import flaws
from rasero.protocols.urban.derivations import derivation
from rasero.protocols.urban.levels import at, places, sizes
from rasero.protocols.urban.question import Question, shown, trace
from rasero.protocols.urban.theory import CLOSED, EMERGENT, Theory

theory = Theory(
    "syntax",
    Words("Space syntax", "Sintaxis espacial"),
    idea="Spaces that are few steps from all the rest draw movement; the layout alone predicts which.",
    formula="MD = Σ depth / (n − 1);  RA = 2(MD − 1)/(n − 2);  integration = 1/RA",
    reference="Hillier, B. and Hanson, J. (1984). The Social Logic of Space.",
)

Link = tuple[int, int]

_GRAPH = Words(
    "A layout has n spaces, numbered from 1. The list L has the pairs that are linked, both ways. The depth from "
    "one space to another is the fewest links between them.",
    "Un trazado tiene n espacios, numerados desde 1. La lista L da los pares que están conectados, en ambos sentidos. "
    "La profundidad de un espacio a otro es el menor número de conexiones entre ellos.",
)
_MEAN = Words(
    "A space's mean depth MD is the sum of its depths to all the others, divided by n − 1.",
    "La profundidad media MD de un espacio es la suma de sus profundidades a todos los demás, dividida entre n − 1.",
)
_INTEGRATION = Words(
    "Its integration is 1/RA, with RA = 2(MD − 1)/(n − 2).", "Su integración es 1/RA, con RA = 2(MD − 1)/(n − 2)."
)


def exits(links: Sequence[Link]) -> dict[int, list[int]]:
    found: dict[int, list[int]] = {}
    for a, b in links:
        found.setdefault(a, []).append(b)
        found.setdefault(b, []).append(a)
    return found


def depths(layout: dict[int, list[int]], start: int) -> dict[int, int]:
    found, queue = {start: 0}, [start]
    for space in queue:
        for other in layout[space]:
            if other not in found:
                found[other] = found[space] + 1
                queue.append(other)
    return found


def total_depths(layout: dict[int, list[int]]) -> dict[int, int]:
    """Sums each space's depths to all the others, in a connected layout whose spaces are numbered from 1.

    All the searches advance together, with what each has reached as the bits of a number: far quicker than one by one.
    """
    reached = {space: 1 << space for space in layout}
    totals = dict.fromkeys(layout, 0)
    while unfinished := [space for space in layout if reached[space].bit_count() < len(layout)]:
        before = dict(reached)
        for space in unfinished:
            totals[space] += len(layout) - before[space].bit_count()
            for other in layout[space]:
                reached[space] |= before[other]
    return totals


def _mean_depth(links: Sequence[Link], space: int) -> tuple[int, Fraction, str]:
    rings = Counter(depths(exits(links), space).values())
    value = Fraction(sum(depth * count for depth, count in rings.items()), rings.total() - 1)
    terms = " + ".join(f"{count}×{depth}" for depth, count in rings.items() if depth)
    return rings.total(), value, f"MD = ({terms}) / {rings.total() - 1}"


def mean_depth(links: list[Link], space: int, places: int) -> Question:
    size, value, working = _mean_depth(links, space)
    return Question(
        joined([_GRAPH, _MEAN]),
        {"n": size, "L": links, "v": space},
        Words("What is the mean depth of space v?", "¿Cuál es la profundidad media del espacio v?"),
        value,
        f"{working} = {shown(value, places)}",
        places,
    )


def integration(links: list[Link], space: int, places: int) -> Question:
    size, depth, working = _mean_depth(links, space)
    value = (size - 2) / (2 * (depth - 1))
    return Question(
        joined([_GRAPH, _MEAN, _INTEGRATION]),
        {"n": size, "L": links, "v": space},
        Words("What is the integration of space v?", "¿Cuál es la integración del espacio v?"),
        value,
        f"{working} = {shown(depth, places)}; 1/RA = {size - 2} / (2(MD − 1)) = {shown(value, places)}",
        places,
    )


def lattice_centre(side: int) -> Question:
    links = [(i, i + 1) for i in range(side**2) if (i + 1) % side] + [(i, i + side) for i in range(side**2 - side)]
    lattice = Words(
        "A layout has n spaces in a square lattice, each linked to those beside it, above it and below it. The depth "
        "from one space to another is the fewest links between them.",
        "Un trazado tiene n espacios en una retícula cuadrada, cada uno conectado con los que tiene a los lados, "
        "arriba y abajo. La profundidad de un espacio a otro es el menor número de conexiones entre ellos.",
    )
    return replace(
        integration(links, side**2 // 2, 2),
        setting=joined([lattice, _MEAN, _INTEGRATION]),
        data={"n": side**2},
        ask=Words("What is the integration of the central space?", "¿Cuál es la integración del espacio central?"),
    )


_LINKS_AND_DEPTHS = derivation(
    "New links: {}. Total depth of each space, halved: {}",
    "Conexiones nuevas: {}. Profundidad total de cada espacio, a la mitad: {}",
)


def new_streets(links: list[Link], rounds: int) -> Question:
    layout, added = exits(links), []
    spaces = sorted(layout)
    for _ in range(rounds):
        remote = max(spaces, key=total_depths(layout).__getitem__)
        farthest = max(spaces, key=depths(layout, remote).__getitem__)
        layout[remote].append(farthest)
        layout[farthest].append(remote)
        added.append((remote, farthest))
    totals = [total for _, total in sorted(total_depths(layout).items())]
    working = f"({trace(totals, ' + ')}) / 2 = {sum(totals) // 2}"
    rule = Words(
        "In each of k rounds, find the space whose depths to all the others add up to most, and link it to the space "
        "that is deepest from it. In either choice, a tie goes to the lowest number.",
        "En cada una de k rondas, busca el espacio cuyas profundidades a todos los demás suman más y conéctalo con el "
        "espacio más profundo desde él. En ambas elecciones, un empate se resuelve a favor del número más bajo.",
    )
    return Question(
        joined([_GRAPH, rule]),
        {"n": len(spaces), "L": links, "k": rounds},
        Words(
            "At the end, what is the sum of the depths, counting each pair of spaces once?",
            "Al final, ¿cuánto suman las profundidades, contando una vez cada par de espacios?",
        ),
        sum(totals) // 2,
        _LINKS_AND_DEPTHS.filled(trace(added, ", "), working),
    )


_PATH = list(pairwise(range(1, 6)))
theory.classic("Q31", CLOSED, "abs:0.01", lambda: mean_depth(_PATH, 3, 2))
theory.classic("Q32", CLOSED, "abs:0.01", lambda: integration(_PATH, 1, 2))
theory.classic("Q33", EMERGENT, "abs:1@7.67", lambda: lattice_centre(5), flaws.NOT_EMERGENT, flaws.WIDE_BAND)

_FEWEST_SPACES = (7, 12, 24, 80, 320, 640, 1280, 2560)
_SPACES = sizes("spaces", "espacios", *(fewest + fewest // 6 for fewest in _FEWEST_SPACES))
"""The middle of the range that a layout's size is drawn from."""
_ROUNDS = sizes("rounds", "rondas", 1, 2, 3, 7, 16, 32, 64, 128)


def _layout(draws: Draws, smallest: int, loops: int) -> list[Link]:
    """A straggling tree with some loops, under shuffled numbers."""
    size = draws.integer(smallest, smallest + smallest // 3)
    names = draws.shuffled(range(1, size + 1))
    pairs = {(draws.integer(max(0, j - 3), j - 1), j) for j in range(1, size)}
    pairs |= {(i, j) for i, j in (sorted(draws.integers(0, size - 1, 2)) for _ in range(loops)) if i != j}
    return sorted((min(names[i], names[j]), max(names[i], names[j])) for i, j in pairs)


def _space_in_layout(draws: Draws, level: int) -> tuple[list[Link], int]:
    links = _layout(draws, at(level, *_FEWEST_SPACES), at(level, 1, 2, 4, 12, 50, 100, 200, 400))
    layout = exits(links)
    # A space linked to all the others has no finite integration.
    return links, draws.choice([space for space in sorted(layout) if len(layout[space]) < len(layout) - 1])


@theory.family("syntax-depth", CLOSED, sizes=_SPACES, spanish="Sintaxis: profundidad")
def _depth(draws: Draws, level: int) -> Question:
    return mean_depth(*_space_in_layout(draws, level), min(places(level), 8))


@theory.family("syntax-integration", CLOSED, sizes=_SPACES, spanish="Sintaxis: integración")
def _integration(draws: Draws, level: int) -> Question:
    return integration(*_space_in_layout(draws, level), min(places(level), 8))


@theory.family("syntax-new-streets", EMERGENT, sizes=_ROUNDS, spanish="Sintaxis: calles nuevas")
def _new_streets(draws: Draws, level: int) -> Question:
    return new_streets(_layout(draws, at(level, 6, 9, 13, 24, 50, 64, 80, 100), 1), _ROUNDS.at(level))
