"""Whole weights with a small cap, which a person can add up."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from rasero.protocols.certified.stations.bits import OutOfWork, Work, holders, members
from rasero.protocols.certified.stations.simplex import Relaxed

SMALL_CAP = 12
SMALL_CAPS = range(1, SMALL_CAP + 1)
ALL_CAPS = (*SMALL_CAPS, 15, 20, 30, 50, *(10**power for power in range(2, 10)))
_TRIES = 3_000
"""The work allowed to the search at each small cap."""


class Weights(NamedTuple):
    by_district: dict[int, int]
    cap: int


def whole_weights(reach: list[int], best: Relaxed, needed: int, caps: Sequence[int], work: Work) -> Weights | None:
    """Finds weights that show that `needed` sites are needed, with the first of the caps that it can."""
    sites_of = holders(reach)
    for cap in caps:
        target = cap * (needed - 1) + 1
        if cap * best.total < target:
            continue
        work.spend(_TRIES)
        rounding = _Rounding(reach, sites_of, best, cap, target)
        found = rounding.topped_up()
        if sum(found.values()) < target and cap <= SMALL_CAP:
            with suppress(OutOfWork):
                found = rounding.searched(Work(_TRIES)) or found
        if sum(found.values()) >= target:
            return Weights({district: found[district] for district in sorted(found) if found[district]}, cap)
    return None


def districts_apart(reach: list[int], count: int, work: Work) -> list[int] | None:
    """Finds `count` districts of which no two share a site: a proof with cap 1. None means that there is none."""
    near = dict.fromkeys(holders(reach), 0)
    for covered in reach:
        for district in members(covered):
            near[district] |= covered

    def extended(chosen: list[int], allowed: int) -> list[int] | None:
        if len(chosen) >= count:
            return chosen
        work.spend(allowed.bit_count())
        if len(chosen) + allowed.bit_count() < count:
            return None
        # Some largest choice holds the loneliest district or one of its neighbours.
        loneliest = min(members(allowed), key=lambda district: (near[district] & allowed).bit_count())
        for district in dict.fromkeys([loneliest, *members(near[loneliest] & allowed)]):
            if found := extended([*chosen, district], allowed & ~near[district]):
                return found
            allowed ^= 1 << district
        return None

    return extended([], sum(1 << district for district in near))


class _Rounding:
    """Whole weights near the fractional ones, for one cap."""

    def __init__(self, reach: list[int], sites_of: dict[int, int], best: Relaxed, cap: int, target: int) -> None:
        self._sites = {district: list(members(sites)) for district, sites in sites_of.items()}
        self._ideal: dict[int, Fraction] = {district: weight * cap for district, weight in best.weights.items()}
        self._empty, self._target = [cap] * len(reach), target

    def topped_up(self) -> dict[int, int]:
        """Rounds down, then fills the room that is left, starting with the districts that lost most."""
        weights, room = self._rounded_down()
        for district in sorted(weights, key=lambda district: weights[district] - self._ideal[district]):
            more = min(room[site] for site in self._sites[district])
            weights[district] += more
            self._place(district, more, room)
        return weights

    def searched(self, work: Work) -> dict[int, int] | None:
        """Rounds down, then tries the ways of rounding some districts up."""
        weights, room = self._rounded_down()

        def raised(candidates: list[int], missing: int) -> list[int] | None:
            if missing <= 0:
                return []
            work.spend(len(candidates))
            fitting = [district for district in candidates if all(room[site] for site in self._sites[district])]
            for position in range(len(fitting) - missing + 1):
                self._place(fitting[position], 1, room)
                if (rest := raised(fitting[position + 1 :], missing - 1)) is not None:
                    return [fitting[position], *rest]
                self._place(fitting[position], -1, room)
            return None

        by_loss = sorted(weights, key=lambda district: weights[district] - self._ideal[district])
        chosen = raised(by_loss, self._target - sum(weights.values()))
        return None if chosen is None else weights | {district: weights[district] + 1 for district in chosen}

    def _rounded_down(self) -> tuple[dict[int, int], list[int]]:
        weights, room = {district: int(weight) for district, weight in self._ideal.items()}, list(self._empty)
        for district, weight in weights.items():
            self._place(district, weight, room)
        return weights, room

    def _place(self, district: int, weight: int, room: list[int]) -> None:
        for site in self._sites[district]:
            room[site] -= weight
