"""The prover: weights where they are enough, and otherwise a split. It uses no floating point."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

from rasero.protocols.certified.stations.bits import OutOfWork, Work, members, reaches, union
from rasero.protocols.certified.stations.problem import Problem
from rasero.protocols.certified.stations.simplex import Relaxed, relaxed
from rasero.protocols.certified.stations.weights import ALL_CAPS, Weights, districts_apart, whole_weights

WORK = 60_000_000
MOST_SPLITS = 240
_MOST_DEPTH = 28
_CANDIDATES = 6
"""How many sites are tried for each split."""
_APART_WORK = 20_000

Step = dict[str, Any]


class _NoProof(Exception):
    """A smaller cover exists, or the proof would be too long."""


class _Case(NamedTuple):
    left: int
    free: tuple[int, ...]
    needed: int
    """How many more sites must be shown to be needed."""


def prove(problem: Problem, value: int, most_splits: int = MOST_SPLITS, caps: Sequence[int] = ALL_CAPS) -> Step | None:
    """Proves that no cover has fewer than `value` sites. None if that is false, or past the limits."""
    reach = reaches(problem)
    with suppress(_NoProof, OutOfWork):
        return _Prover(problem, most_splits, caps).step(_Case(union(reach), tuple(range(len(reach))), value), 0)
    return None


def steps_of(proof: Step) -> Iterator[Step]:
    """Lists the steps of one of the prover's proofs."""
    yield proof
    if proof["rule"] == "split":
        yield from steps_of(proof["open"])
        yield from steps_of(proof["closed"])


class _Prover:
    def __init__(self, problem: Problem, most_splits: int, caps: Sequence[int]) -> None:
        self._sites, self._districts, self._reach = list(problem.sites), problem.districts, reaches(problem)
        self._splits_left, self._caps, self._work = most_splits, caps, Work(WORK)
        self._known: dict[_Case, Relaxed] = {}

    def step(self, case: _Case, depth: int) -> Step:
        reach = self._within(case)
        for district in members(case.left & ~union(reach)):
            return {"rule": "unreachable", "district": self._districts[district]}
        if weights := self._weights(case):
            named = {self._districts[district]: weight for district, weight in weights.by_district.items()}
            return {"rule": "weights", "weights": named, "cap": weights.cap, "sum": sum(named.values())}
        self._splits_left -= 1
        if self._splits_left < 0 or depth >= _MOST_DEPTH:
            raise _NoProof
        site = self._best_split(case)
        opened, closed = (self.step(side, depth + 1) for side in self._sides(case, site))
        return {"rule": "split", "site": self._sites[site], "open": opened, "closed": closed}

    def _weights(self, case: _Case) -> Weights | None:
        reach = self._within(case)
        with suppress(OutOfWork):
            if (apart := districts_apart(reach, case.needed, Work(_APART_WORK))) is not None:
                return Weights(dict.fromkeys(sorted(apart), 1), 1)
        self._work.spend(_APART_WORK)
        return whole_weights(reach, self._relaxed(case), case.needed, self._caps, self._work)

    def _best_split(self, case: _Case) -> int:
        """Of the sites nearest to half open, picks the one whose two cases come closest to being settled."""
        shares = dict(zip(case.free, self._relaxed(case).shares, strict=True))
        undecided = [site for site, share in shares.items() if 0 < share < 1]
        if not undecided:
            raise _NoProof
        undecided.sort(key=lambda site: abs(2 * shares[site] - 1))

        def promise(site: int) -> tuple[Fraction, Fraction]:
            margins = [self._margin(side) for side in self._sides(case, site)]
            return sum((min(margin, Fraction(1, 10)) for margin in margins), Fraction()), min(margins)

        return max(undecided[:_CANDIDATES], key=promise)

    def _margin(self, case: _Case) -> Fraction:
        """Weights settle a case if this is above 0, and the larger it is, the smaller their cap can be."""
        if case.left & ~union(self._within(case)):
            return Fraction(1)
        return self._relaxed(case).total - (case.needed - 1)

    def _sides(self, case: _Case, site: int) -> tuple[_Case, _Case]:
        others = tuple(other for other in case.free if other != site)
        return _Case(case.left & ~self._reach[site], others, case.needed - 1), case._replace(free=others)

    def _relaxed(self, case: _Case) -> Relaxed:
        if case not in self._known:
            self._known[case] = relaxed(self._within(case), self._work)
        return self._known[case]

    def _within(self, case: _Case) -> list[int]:
        """What each free site covers of the districts that are left."""
        return [self._reach[site] & case.left for site in case.free]
