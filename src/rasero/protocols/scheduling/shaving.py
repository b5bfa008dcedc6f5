"""Proofs by many cases. Each case shaves one end off a task's window of starts, until one step refutes the rest."""

from collections.abc import Iterator
from typing import NamedTuple

from rasero.core.records import Json
from rasero.protocols.scheduling.prover import Case, one_step

EXHAUSTIVE_CASES = 3
"""Every proof of this many cases is a series of shaves, and all such series are tried."""
_FOLLOWED = 2
"""Past that, only this many of the most promising series are followed."""


class Shave(NamedTuple):
    """A split with one side refuted by `step`, and the other side, `rest`, still open."""

    task: int
    at: int
    side: str
    step: Json
    rest: Case


def proof_by_cases(case: Case, most: int) -> tuple[int, Json] | None:
    """Finds the proof with the fewest cases that it can, up to `most`. Returns their number and the proof."""
    if step := one_step(case):
        return 1, step
    series: list[list[Shave]] = [[]]
    for cases in range(2, most + 1):
        if cases > EXHAUSTIVE_CASES:
            series = sorted(series, key=lambda shaves: _freedom(shaves[-1].rest))[:_FOLLOWED]
        longer: dict[tuple[int, ...], list[Shave]] = {}
        for shaves in series:
            for shave in _shaves(shaves[-1].rest if shaves else case):
                if (windows := (*shave.rest.heads, *shave.rest.tails)) in longer:
                    continue
                longer[windows] = [*shaves, shave]
                if step := one_step(shave.rest):
                    return cases, _nested(longer[windows], step)
        series = list(longer.values())
    return None


def _shaves(case: Case) -> Iterator[Shave]:
    """For each end of each task's window, the most that one step can shave off it."""
    for task, duration in enumerate(case.network.durations):
        cuts = range(case.heads[task], case.horizon - case.tails[task] - duration)
        for side, deeper_and_deeper in (("early", cuts), ("late", cuts[::-1])):
            if shave := _deepest(case, task, side, deeper_and_deeper):
                yield shave


def _deepest(case: Case, task: int, side: str, cuts: range) -> Shave | None:
    """A deeper cut is harder to refute, so it tries the shallowest and then bisects."""
    shaved, rest = (case.early, case.late) if side == "early" else (case.late, case.early)
    low, high, refutation = 0, len(cuts) - 1, None
    while low <= high:
        middle = (low + high) // 2 if refutation else low
        if step := one_step(shaved(task, cuts[middle])):
            refutation, low = step, middle + 1
        else:
            high = middle - 1
    return Shave(task, cuts[high], side, refutation, rest(task, cuts[high])) if refutation else None


def _freedom(case: Case) -> int:
    """How many ways there are to choose a start in every window."""
    ways = 1
    for head, duration, tail in zip(case.heads, case.network.durations, case.tails, strict=True):
        ways *= case.horizon - head - duration - tail + 1
    return ways


def _nested(shaves: list[Shave], step: Json) -> Json:
    for shave in reversed(shaves):
        sides = {"early": [step], "late": [step]} | {shave.side: [shave.step]}
        step = {"rule": "split", "task": shave.rest.network.names[shave.task], "at": shave.at, **sides}
    return step
