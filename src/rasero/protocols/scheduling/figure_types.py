"""The figures of a scheduling study."""

from typing_extensions import TypedDict

from rasero.analysis.accuracy_types import ScoredFigures, ScoredSubject, Tally
from rasero.extension.proofs.figure_types import OptimalSolutions, Passes, ProofChecks


class Checks(ProofChecks):
    """The verdicts on some schedules, and their three checks counted apart."""

    schedule_valid: int
    """Replies with a valid schedule."""


class SchedulingTally(Tally, Checks):
    """The figures of one family or level. `correct` is the same as `pass`."""


class SchedulingSubject(ScoredSubject[SchedulingTally], Checks):
    """All the figures of one subject."""


class CodedVerdicts(Passes):
    """One subject's verdicts, if a proof in prose is valid where people settled that it is."""

    partial: int
    """Partials whose proof neither the checker nor people accepted."""
    fail: int
    """Fails, which no code changes."""
    passed_by_codes: int
    """The passes that are partials to the checker."""
    awaiting_codes: int
    """The partials whose proof in prose has no settled code yet."""


class StudyScheduling(TypedDict):
    """The scheduling figures that belong to no single subject."""

    optimal_schedules: OptimalSolutions
    """How often a right result came without its proof."""
    with_coded_proofs: dict[str, CodedVerdicts]
    """Each subject's verdicts with people's codes. Empty until a person has coded a proof."""


class SchedulingFigures(ScoredFigures[SchedulingSubject], StudyScheduling):
    """All the figures of a scheduling study."""
