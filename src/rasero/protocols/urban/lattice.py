"""Square grids, kept as flat lists in row-major order."""

from collections.abc import Sequence
from functools import cache

from rasero.core.words import Words
from rasero.protocols.urban.question import Grid

MOORE = Words(
    "A cell's neighbours are the up to eight cells that touch it by a side or a corner; the edges do not wrap.",
    "Las vecinas de una celda son las que la tocan por un lado o una esquina, ocho como máximo; los bordes no se unen.",
)


@cache
def neighbours(side: int, wrap: bool = False) -> list[list[int]]:
    return [
        [
            r % side * side + c % side
            for r in (row - 1, row, row + 1)
            for c in (column - 1, column, column + 1)
            if (r, c) != (row, column) and (wrap or (0 <= r < side and 0 <= c < side))
        ]
        for row in range(side)
        for column in range(side)
    ]


def as_grid(cells: Sequence[str], side: int) -> Grid:
    return Grid(" ".join(cells[start : start + side]) for start in range(0, len(cells), side))
