"""The figures of a round of coding, as they stand in the figures' JSON."""

from typing import Literal, NotRequired, TypedDict

from rasero.analysis.stats.intervals import Interval
from rasero.coding.settling import State
from rasero.core.words import Language

Metric = Literal["nominal", "ordinal", "masi"]
"""Ordinal values are ranks, and MASI's are frozensets."""
AgreementStatus = Literal["passes", "tentative", "revise", "insufficient", "undefined"]


class VariableRow(TypedDict):
    """What a row of the agreement or of the review is about."""

    language: Language | None
    """The language of the replies. Null where their items state none."""
    field: str
    """A field of the codebook, one code of a field with several answers (`TIPO: beach`), or a derived yes or no."""
    replies: int
    """The replies that have this field coded at least twice."""


class AgreementRow(VariableRow):
    """How well people agree on one field, in one language."""

    metric: Metric
    """How alpha measures the distance between two codes: `ordinal`, `nominal`, or `masi` for sets of codes."""
    alpha: float | None
    """Krippendorff's alpha. Null if every code is the same."""
    interval: Interval | None
    """A bootstrap 95% interval of alpha."""
    status: AgreementStatus
    """`passes` from an alpha of 0.8, `tentative` from 0.667, and `revise` below that. It is `insufficient` with fewer
    than ten rare cases, and `undefined` with no alpha."""
    rare_cases: int
    """The replies to which some coder gave a code other than the commonest."""
    agreement: float
    """How often two coders gave the same code, from 0 to 1."""
    confusion: NotRequired[list[list[int]]]
    """Replies by the first coder's code (rows) and the second's (columns). Absent for sets of codes."""
    kappa: NotRequired[float | None]
    """Cohen's kappa with quadratic weights. Only for ordinal fields."""
    ac1: NotRequired[float | None]
    """Gwet's AC1. Only for nominal fields with two codes, as are the next two."""
    prevalence: NotRequired[float]
    """The share of all codes that are the second code, which is usually yes."""
    class_agreement: NotRequired[list[float | None]]
    """The agreement on the first code, and on the second. Null for a code that nobody gave."""


class ReviewRow(VariableRow):
    """A model's codes against a person's, on one field. This is not reliability between coders."""

    same: int
    """The replies to which both gave the same code."""
    interval: Interval
    """Wilson's 95% interval of `same` out of `replies`."""
    alpha: float | None
    """Krippendorff's alpha. Null if every code is the same."""
    confusion: NotRequired[list[list[int]]]
    """Replies by the model's code (rows) and the person's (columns). Absent for sets of codes."""
    bias_p: NotRequired[float | None]
    """McNemar's p for the model leaning to one code. Null unless the field has two codes."""


class GuessFigures(TypedDict):
    """How often the coders guessed one thing that was hidden from them."""

    right: int
    """The right guesses."""
    total: int
    """All the guesses."""
    interval: Interval
    """Wilson's 95% interval of `right` out of `total`."""
    chance: float
    """The share that blind guessing would get right."""


class CodingFigures(TypedDict):
    """The progress of a round of coding, and how far its codes can be trusted."""

    round: int
    """The round's number. A revised codebook starts a new round."""
    codebook_version: str
    """The `version` in the round's codebook."""
    locked: bool
    """Whether the codes can no longer change."""
    people: int
    """How many people have coded."""
    models: list[str]
    """The models that have pre-coded."""
    states: dict[State, int]
    """How many replies are in each state, from `agreed` to `uncoded`."""
    agreement: list[AgreementRow]
    """A row for each language and field that two people have coded."""
    review: list[ReviewRow]
    """A row for each language and field that a model and a person have coded."""
    guesses: dict[str, GuessFigures]
    """The check on the blinding: `MODEL`, and any other field that the protocol has the coders guess."""
