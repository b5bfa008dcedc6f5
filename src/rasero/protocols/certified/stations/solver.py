"""The exact solver: branch and bound on the district that the fewest sites cover."""

from collections.abc import Iterator
from typing import NamedTuple

from rasero.protocols.certified.stations.bits import OutOfWork, Work, holders, members, reaches, union
from rasero.protocols.certified.stations.problem import Problem

WORK = 10_000_000


class Cover(NamedTuple):
    sites: list[str]
    """The best cover found."""
    settled: bool
    """Whether the search ended, so that no cover is smaller."""


def smallest_cover(problem: Problem, limit: int = WORK) -> Cover:
    names, work = list(problem.sites), Work(limit)
    opened, settled = [], True
    for reach in _parts(_reduced(reaches(problem))):
        greedy = _greedy(reach)
        search = _Search(reach, len(greedy), work)
        try:
            search.run()
        except OutOfWork:
            settled = False
        opened += search.best or greedy
    return Cover([names[site] for site in sorted(opened)], settled)


def has_cover(reach: list[int], most_sites: int) -> bool:
    """Says whether so many of these sites can cover all that they do together. Raises OutOfWork."""
    search = _Search(reach, most_sites + 1, Work(WORK))
    search.run()
    return search.best is not None


def _reduced(reach: list[int]) -> list[int]:
    """Empties each site that another outdoes, and drops each district that is covered whenever another is."""
    while True:
        useful = list(reach)
        for site, covered in enumerate(reach):
            if covered and any(not covered & ~other for rival, other in enumerate(useful) if rival != site):
                useful[site] = 0
        sites_of = holders(useful)
        for district, sites in list(sites_of.items()):
            if any(not others & ~sites for rival, others in sites_of.items() if rival != district):
                del sites_of[district]
        kept = sum(1 << district for district in sites_of)
        smaller = [covered & kept for covered in useful]
        if smaller == reach:
            return reach
        reach = smaller


def _parts(reach: list[int]) -> Iterator[list[int]]:
    """Splits a problem into parts that share no site. In each, the other parts' sites cover nothing."""
    left = union(reach)
    while left:
        part = left & -left
        while (grown := union([covered for covered in reach if covered & part])) != part:
            part = grown
        yield [covered & part for covered in reach]
        left ^= part


class _Search:
    def __init__(self, reach: list[int], to_beat: int, work: Work) -> None:
        self._reach, self._sites_of, self._work = reach, holders(reach), work
        self._to_beat = to_beat
        self.best: list[int] | None = None

    def run(self) -> None:
        self._extend([], union(self._reach), union(list(self._sites_of.values())))

    def _extend(self, opened: list[int], left: int, free: int) -> None:
        """Looks for a better cover that adds only free sites to those opened."""
        if not left:
            if len(opened) < self._to_beat:
                self.best, self._to_beat = opened, len(opened)
            return
        self._work.spend(left.bit_count() + free.bit_count())
        options = sorted((self._sites_of[district] & free for district in members(left)), key=int.bit_count)
        if not options[0] or len(opened) + _apart(options) >= self._to_beat:
            return
        gains = {site: (self._reach[site] & left).bit_count() for site in members(free)}
        largest = sorted(gains.values(), reverse=True)[: self._to_beat - len(opened) - 1]
        if sum(largest) < left.bit_count():
            return
        tried: list[int] = []
        for site in sorted(members(options[0]), key=lambda site: -gains[site]):
            free ^= 1 << site
            gained = self._reach[site] & left
            # A site that adds only part of what an earlier one added cannot do better than it did.
            if all(gained & ~earlier for earlier in tried):
                tried.append(gained)
                self._extend([*opened, site], left ^ gained, free)


def _apart(options: list[int]) -> int:
    """Counts districts of which no two share a site. Each needs its own."""
    count = taken = 0
    for sites in options:
        if not sites & taken:
            count, taken = count + 1, taken | sites
    return count


def _greedy(reach: list[int]) -> list[int]:
    opened, left = [], union(reach)
    while left:
        gains = [(covered & left).bit_count() for covered in reach]
        opened.append(gains.index(max(gains)))
        left &= ~reach[opened[-1]]
    return opened
