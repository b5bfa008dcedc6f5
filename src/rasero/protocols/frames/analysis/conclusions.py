"""Whether the test of a hypothesis counts. One that cannot is inconclusive, whatever it found."""

from collections.abc import Sequence
from typing import NamedTuple

from rasero.analysis.coding_types import AgreementRow
from rasero.analysis.reliability import TENTATIVE
from rasero.protocols.frames.figure_types import Conclusion, Hypothesis, HypothesisTests, Obstacle, WaveStatus

_RESTS_ON: dict[Hypothesis, tuple[str, ...]] = {
    "H1": ("NEG", "ACEP", "RECL"),
    "H2": ("undemanding", "CONV"),
    "H3": ("complaint",),
}


class Decision(NamedTuple):
    verdict: Conclusion
    obstacle: Obstacle | None
    """The first thing that keeps the test from counting."""
    doubtful: list[str]
    """The fields behind the hypothesis on which the coders' alpha is low."""
    blocking: list[str]
    """Those of them that keep the test from counting."""


def decisions(
    status: WaveStatus, tests: HypothesisTests, agreement: Sequence[AgreementRow]
) -> dict[Hypothesis, Decision]:
    primary = (row for row in agreement if row["language"] == status["languages"][0])
    low = {row["field"]: row["status"] for row in primary if row["alpha"] is not None and row["alpha"] < TENTATIVE}
    decided = {}
    for name, fields in _RESTS_ON.items():
        doubtful = [field for field in fields if field in low]
        # A stray code or two must not sink H1 or H2, but H3 rests on those very cases.
        blocking = [field for field in doubtful if low[field] == "revise" or name == "H3"]
        obstacle = _obstacle(status, blocking, tested=name in tests)
        decided[name] = Decision("inconclusive" if obstacle else tests[name]["verdict"], obstacle, doubtful, blocking)
    return decided


def _obstacle(status: WaveStatus, blocking: Sequence[str], *, tested: bool) -> Obstacle | None:
    if not status["confirmatory"]:
        return "not_confirmatory"
    if status["short_of_runs"]:
        return "short_of_runs"
    if not status["fully_coded"]:
        return "not_fully_coded"
    if blocking:
        return "low_agreement"
    return None if tested else "too_few_models"
