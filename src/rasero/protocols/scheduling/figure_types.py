"""The figures of a scheduling study."""

from typing_extensions import TypedDict

from rasero.analysis.accuracy_types import AccuracyAnalysis, ScoredFigures, ScoredSubject, SubjectAccuracy, Tally

# `pass` is a keyword, so a class body cannot name it.
Passes = TypedDict("Passes", {"pass": int})
Passes.__doc__ = "`pass` counts the replies with an optimal result, a valid schedule and a valid proof."


class Checks(Passes):
    """The verdicts on some replies, and their three checks counted apart."""

    partial: int
    """Replies with an optimal result and a valid schedule, but no valid proof."""
    fail: int
    """Replies whose result is not optimal, or whose schedule is not valid."""
    optimal: int
    """Replies that state the optimum."""
    schedule_valid: int
    """Replies with a valid schedule."""
    proof_valid: int
    """Replies with a valid proof."""
    proof_errors: dict[str, int]
    """How many proofs failed with each code."""
    mean_gap: float | None
    """How far the valid schedules end past the optimum, on average, as a share of it."""
    proof_error_kinds: dict[str, int]
    """How many proofs failed with each kind of code."""


class SchedulingTally(Tally, Checks):
    """The figures of one family or level. `correct` is the same as `pass`."""


class SubjectScheduling(SubjectAccuracy[SchedulingTally], Checks):
    """What the protocol's analysis gives for one subject."""


class SchedulingSubject(ScoredSubject[SchedulingTally], Checks):
    """All the figures of one subject."""


class OptimalSchedules(TypedDict):
    """The optimal, valid schedules of the subjects that are not exploratory."""

    total: int
    """How many there are."""
    unproved: int
    """Those that came with no valid proof."""


class StudyScheduling(TypedDict):
    """The scheduling figures that belong to no single subject."""

    optimal_schedules: OptimalSchedules
    """How often a right result came without its proof."""


class SchedulingAnalysis(AccuracyAnalysis[SubjectScheduling], StudyScheduling):
    """What the protocol's `analyse` gives, before the common figures join it."""

    faults: list[str]
    """Verdicts that show a bug in Rasero or in a key."""


class SchedulingFigures(ScoredFigures[SchedulingSubject], StudyScheduling):
    """All the figures of a scheduling study."""
