"""The best fractional weights, by the simplex method in integers. No proof by weights can show more than their sum."""

from fractions import Fraction
from typing import NamedTuple

from rasero.protocols.certified.stations.bits import Work, members, union

_STALLS = 20
"""After this many pivots with no gain, Bland's rule takes over, which cannot cycle."""


class Relaxed(NamedTuple):
    total: Fraction
    weights: dict[int, Fraction]
    """By district. No site covers more than 1."""
    shares: list[Fraction]
    """By site: how much of it is open in the least cover that may open fractions of sites."""


def relaxed(reach: list[int], work: Work) -> Relaxed:
    """Maximises the total weight of the districts, with at most 1 in each site."""
    districts = list(members(union(reach)))
    # A row for each site and a last one for the total. The true entries are these over `scale`.
    table = [[covered >> district & 1 for district in districts] + [1] for covered in reach]
    table.append([-1] * len(districts) + [0])
    # Variables are numbered: first the districts' weights, then the room that each site has to spare.
    in_column = list(range(len(districts)))
    in_row = list(range(len(districts), len(districts) + len(reach)))
    scale, stalls = 1, 0
    while gainful := [column for column, cost in enumerate(table[-1][:-1]) if cost < 0]:
        work.spend(len(table) * len(districts) * (1 + scale.bit_length() // 64))
        column = min(gainful, key=(in_column if stalls > _STALLS else table[-1]).__getitem__)
        row = _tightest(table, column, in_row)
        stalls = 0 if table[row][-1] else stalls + 1
        scale = _pivot(table, row, column, scale)
        in_row[row], in_column[column] = in_column[column], in_row[row]
    values = {variable: table[row][-1] for row, variable in enumerate(in_row)}
    prices = dict(zip(in_column, table[-1], strict=False))
    return Relaxed(
        Fraction(table[-1][-1], scale),
        {district: Fraction(values.get(variable, 0), scale) for variable, district in enumerate(districts)},
        [Fraction(prices.get(len(districts) + site, 0), scale) for site in range(len(reach))],
    )


def _tightest(table: list[list[int]], column: int, in_row: list[int]) -> int:
    """Finds the row that first stops the column's variable from growing."""
    best, *others = sorted((row for row in range(len(in_row)) if table[row][column] > 0), key=in_row.__getitem__)
    for row in others:
        if table[row][-1] * table[best][column] < table[best][-1] * table[row][column]:
            best = row
    return best


def _pivot(table: list[list[int]], row: int, column: int, scale: int) -> int:
    """Swaps a row's variable with a column's, and returns the new scale. Every division is exact."""
    leading, pivot = table[row], table[row][column]
    for other, entries in enumerate(table):
        factor = entries[column]
        if other != row and (factor or pivot != scale):
            table[other] = [(a * pivot - factor * b) // scale for a, b in zip(entries, leading, strict=True)]
            table[other][column] = -factor
    leading[column] = scale
    return pivot
