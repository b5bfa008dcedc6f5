"""The figures on how sure a subject said it was."""

from typing_extensions import TypedDict

from rasero.analysis.stats.intervals import Interval
from rasero.grading.confidence import Lack


class CalibrationBand(TypedDict):
    """The replies whose confidence lies in one tenth of the scale."""

    low: float
    """The lower end, which is included."""
    high: float
    """The upper end, which is included only if it is 1."""
    total: int
    """Replies in the band."""
    correct: int
    """Those that were right."""
    confidence: float
    """Their mean confidence."""
    accuracy: float
    """`correct` as a share of `total`."""
    interval: Interval
    """Wilson's 95% interval, widened for repeated attempts and related items."""


class ConfidentError(TypedDict):
    """A reply that missed with a confidence of 90% or more."""

    item: str
    """The item's id."""
    attempt: int
    """The attempt's number."""
    confidence: float
    """The confidence, as a share."""
    answer: str | None
    """The answer that was read. Null if there was none."""


class ConfidenceFigures(TypedDict):
    """A subject's confidence against its verdicts. Missing replies and failed calls are left out."""

    stated: int
    """Replies with a confidence that can be used. The scores rest on these alone."""
    missing: int
    """Replies without one."""
    reasons: dict[Lack, int]
    """Why they have none, commonest first."""
    mean: float | None
    """The mean confidence, as a share. Null, as the scores are, if `stated` is 0."""
    accuracy: float | None
    """The share right, among the replies with a confidence."""
    brier: float | None
    """The Brier score: 0 is perfect, and always saying 50% gives 0.25."""
    auroc: float | None
    """The chance that a right reply is surer than a miss, a tie counting half. Null unless there are both."""
    curve: list[CalibrationBand]
    """The calibration curve: the bands that hold any reply, the least sure first."""
    confident: int
    """Replies with a confidence of 90% or more."""
    confident_errors: list[ConfidentError]
    """Those of them that missed, the surest first."""
