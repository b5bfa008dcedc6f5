"""The three checks of an answer, and the verdict that they make."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rasero.core.records import Outcome
from rasero.core.words import Words


@dataclass(frozen=True)
class Scheme:
    """How one protocol names its three checks, and sorts the faults of proofs."""

    solution_check: str
    """The name of the second check, such as `schedule_valid`."""
    optimal_figure: str
    """The name of the figure that counts optimal solutions, such as `optimal_schedules`."""
    error_codes: Mapping[str, Sequence[str]]
    """The codes of each kind of fault. A code that is not listed is a false statement."""
    checks_title: Words
    verdicts_note: Words
    gap_title: Words
    gap_note: Words
    unproved: Words
    """Names the optimal, valid solutions that have no valid proof."""

    @property
    def dimensions(self) -> tuple[str, str, str]:
        return "optimal", self.solution_check, "proof_valid"

    def kind_of(self, code: str) -> str:
        return next((kind for kind, codes in self.error_codes.items() if code in codes), "false")


def outcome_of(optimal: bool | None, solution_valid: bool, proof_valid: bool) -> Outcome:
    """Gives the verdict. `optimal` is None where the optimum is not known."""
    if not solution_valid or optimal is False:
        return "fail"
    if optimal is None:
        return "not_applicable"
    return "pass" if proof_valid else "partial"
