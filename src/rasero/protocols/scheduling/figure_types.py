"""The figures of a scheduling study."""

from typing_extensions import TypedDict

from rasero.analysis.accuracy_types import ScoredFigures, ScoredSubject, Tally
from rasero.extension.proofs.figure_types import OptimalSolutions, ProofChecks


class Checks(ProofChecks):
    """The verdicts on some schedules, and their three checks counted apart."""

    schedule_valid: int
    """Replies with a valid schedule."""


class SchedulingTally(Tally, Checks):
    """The figures of one family or level. `correct` is the same as `pass`."""


class SchedulingSubject(ScoredSubject[SchedulingTally], Checks):
    """All the figures of one subject."""


class StudyScheduling(TypedDict):
    """The scheduling figures that belong to no single subject."""

    optimal_schedules: OptimalSolutions
    """How often a right result came without its proof."""


class SchedulingFigures(ScoredFigures[SchedulingSubject], StudyScheduling):
    """All the figures of a scheduling study."""
