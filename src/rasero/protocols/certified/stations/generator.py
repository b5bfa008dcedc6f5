"""Problems on which greedy covering fails, and whose proof is of the level's kind.

Random problems seldom need a large cap or a split. So a draft is hardened: a site gains a district at a time, which
weakens every proof by weights, as long as no smaller cover appears and greedy covering still fails.
"""

from functools import cache
from string import ascii_uppercase
from typing import NamedTuple

from rasero.core.draws import Draws
from rasero.protocols.certified.stations.bits import Work, members, union
from rasero.protocols.certified.stations.problem import Problem
from rasero.protocols.certified.stations.prover import WORK, Step, prove, steps_of
from rasero.protocols.certified.stations.simplex import Relaxed, relaxed
from rasero.protocols.certified.stations.solver import has_cover, smallest_cover
from rasero.protocols.certified.stations.weights import SMALL_CAP, SMALL_CAPS


class Shape(NamedTuple):
    sites: int
    districts: int
    reach: tuple[int, int]
    """The fewest and the most districts that a site of the draft covers."""
    caps: range
    """The largest cap in the reference proof."""
    splits: range


_NONE = range(1)
SHAPES = {
    1: Shape(6, 9, (2, 4), range(1, 2), _NONE),
    2: Shape(10, 14, (3, 5), range(1, 2), _NONE),
    3: Shape(13, 18, (3, 6), range(2, 3), _NONE),
    4: Shape(17, 22, (3, 6), range(3, 5), _NONE),
    5: Shape(22, 26, (3, 6), range(5, SMALL_CAP + 1), _NONE),
    6: Shape(26, 30, (3, 6), SMALL_CAPS, range(1, 2)),
    7: Shape(30, 34, (3, 6), SMALL_CAPS, range(2, 5)),
    8: Shape(34, 38, (3, 6), SMALL_CAPS, range(5, 10)),
}
_SITE_NAMES = [*ascii_uppercase, *(f"A{letter}" for letter in ascii_uppercase)]
_TRIES = 60
"""How many additions in a row may be turned down before a draft is given up."""
_ADDITIONS_A_SPLIT = 4
"""Proving is the slow part, so it waits this many additions for each split that is missing."""


class Generated(NamedTuple):
    problem: Problem
    cover: list[str]
    proof: Step


def generate(draws: Draws, level: int) -> Generated:
    shape = SHAPES[level]
    while True:
        reach = _draft(draws, shape)
        if _has_useless_site(reach):
            continue
        cover, settled = smallest_cover(_named(reach))
        if not settled or (level > 1 and _greedy_covers(reach, len(cover))):
            continue
        if found := _hardened(draws, reach, len(cover), shape):
            problem, proof = found
            return Generated(problem, cover, proof)


def splits_in(proof: Step) -> int:
    return sum(step["rule"] == "split" for step in steps_of(proof))


def largest_cap(proof: Step) -> int:
    return max(int(step.get("cap", 1)) for step in steps_of(proof))


def _draft(draws: Draws, shape: Shape) -> list[int]:
    """Deals the districts out evenly, so that none singles out a site."""
    deck: list[int] = []
    reach = []
    for size in draws.integers(*shape.reach, shape.sites):
        if len(deck) < size:
            deck += draws.shuffled(range(shape.districts))
        hand = list(dict.fromkeys(deck))[:size]
        for district in hand:
            deck.remove(district)
        reach.append(sum(1 << district for district in hand))
    return draws.shuffled(reach)


def _hardened(draws: Draws, draft: list[int], optimum: int, shape: Shape) -> tuple[Problem, Step] | None:
    """Adds districts to sites until the proof fits the shape. None if it overshoots, or nothing can be added."""
    reach: list[int] | None = draft
    pause = 0
    while reach:
        best = relaxed(reach, Work(WORK))
        needs_split, pause = best.total <= optimum - 1, pause - 1
        if needs_split and 0 in shape.splits:
            return None
        if pause <= 0 and (needs_split or 0 in shape.splits):
            problem = _named(reach)
            proof = prove(problem, optimum, shape.splits[-1], range(1, shape.caps.stop))
            if proof is None:
                return None
            if splits_in(proof) in shape.splits and largest_cap(proof) in shape.caps:
                counting_is_enough = shape.districts > (optimum - 1) * max(map(int.bit_count, reach))
                return None if counting_is_enough and shape.caps[-1] > 1 else (problem, proof)
            pause = _ADDITIONS_A_SPLIT * (shape.splits[0] - splits_in(proof))
        reach = _widened(draws, reach, best, optimum, shape)
    return None


def _widened(draws: Draws, reach: list[int], best: Relaxed, optimum: int, shape: Shape) -> list[int] | None:
    """Gives a site one more district, so that the best weights no longer fit in it."""
    loads = [sum(best.weights[district] for district in members(covered)) for covered in reach]
    additions = [
        (site, district)
        for site, covered in enumerate(reach)
        if covered.bit_count() <= shape.reach[1] and loads[site] == 1
        for district, weight in best.weights.items()
        if weight and not covered >> district & 1
    ]
    for site, district in draws.sample(additions, min(_TRIES, len(additions))):
        wider = [*reach[:site], reach[site] | 1 << district, *reach[site + 1 :]]
        if _has_useless_site(wider) or _greedy_covers(wider, optimum):
            continue
        # A smaller cover would have to use the site that grew.
        if not has_cover([covered & ~wider[site] for covered in wider], optimum - 2):
            return wider
    return None


def _has_useless_site(reach: list[int]) -> bool:
    """Says whether some site covers only what another does."""
    return any(sum(not covered & ~other for other in reach) > 1 for covered in reach)


def _greedy_covers(reach: list[int], most_sites: int) -> bool:
    """Says whether always opening a site that adds the most districts can do it, however ties are broken."""

    @cache
    def covers(left: int, sites: int) -> bool:
        gains = [(covered & left).bit_count() for covered in reach]
        most = max(gains)
        if not left or most * sites < left.bit_count():
            return not left
        return any(covers(left & ~reach[site], sites - 1) for site, gain in enumerate(gains) if gain == most)

    return covers(union(reach), most_sites)


def _named(reach: list[int]) -> Problem:
    districts = [[f"d{district + 1}" for district in members(covered)] for covered in reach]
    return Problem(dict(zip(_SITE_NAMES, districts, strict=False)))
