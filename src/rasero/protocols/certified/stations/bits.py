"""What the searches share: sets held as the bits of an integer, and a limit on their work."""

from collections.abc import Iterator

from rasero.protocols.certified.stations.problem import Problem


class OutOfWork(Exception):
    """A search reached its limit."""


class Work:
    """Counts operations, not seconds, so that a search stops at the same point on every machine."""

    def __init__(self, limit: int) -> None:
        self._left = limit

    def spend(self, amount: int) -> None:
        self._left -= amount
        if self._left < 0:
            raise OutOfWork


def members(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def reaches(problem: Problem) -> list[int]:
    """Gives the districts that each site covers, numbered as in `problem.districts`."""
    bit = {district: 1 << number for number, district in enumerate(problem.districts)}
    return [sum(bit[district] for district in covered) for covered in problem.sites.values()]


def union(sets: list[int]) -> int:
    whole = 0
    for bits in sets:
        whole |= bits
    return whole


def holders(sets: list[int]) -> dict[int, int]:
    """Turns sites into districts: for each member of any set, the sets that hold it."""
    found = dict.fromkeys(members(union(sets)), 0)
    for position, bits in enumerate(sets):
        for member in members(bits):
            found[member] |= 1 << position
    return found
