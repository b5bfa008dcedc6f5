"""The figures that every study has, whatever its protocol: the common part of `rasero report --json`."""

from collections.abc import Mapping
from typing import Generic, Literal, NotRequired

from typing_extensions import ReadOnly, TypedDict, TypeVar

from rasero.analysis.coding_types import CodingFigures
from rasero.analysis.cost_types import PythonCosts, SubjectCosts
from rasero.analysis.retractions import RetractionRecord
from rasero.analysis.seals import SealRecord
from rasero.analysis.tool_use import ToolFigures
from rasero.core.facts import ErratumRecord, Fate
from rasero.core.records import Status
from rasero.core.words import Language

OmissionStatus = Status | Literal["unavailable"]


class FlagFigures(TypedDict):
    """A warning that what happened departs from what the method says."""

    code: str
    """The kind of warning, such as `truncated` or `version_changed`."""
    en: str
    """The warning in English."""
    es: str
    """The warning in Spanish."""


class Omission(TypedDict):
    """A planned reply that did not arrive."""

    subject: str
    """The subject's name."""
    item: str
    """The item's id."""
    attempt: int
    """The attempt's number. The anchor is 0."""
    status: OmissionStatus
    """`missing`, `error` or `timeout`; or `unavailable`, for an anchor that the provider cannot give."""
    error: str | None
    """What went wrong in the last try."""


class SubjectFigures(TypedDict):
    """What every protocol reports of one subject."""

    model: str | None
    """The model, as study.toml names it."""
    exploratory: bool
    """Whether the subject is shown apart, and left out of comparisons."""
    size: float | None
    """Billions of parameters, if declared."""
    planned: int
    """Replies planned for the subject."""
    replies: int
    """Planned replies that it was really asked for: all but the missing ones and the failed calls."""
    imported: int
    """Replies that were imported rather than collected."""
    statuses: dict[Status, int]
    """How many planned replies have each status."""
    failed_tries: int
    """Tries that failed, even if a later one succeeded."""
    versions: list[str]
    """The model versions that the provider returned."""
    dates: list[str] | None
    """The times of the first and the last reply, in ISO 8601."""
    conditions: dict[str, Fate]
    """Each condition as it was asked and sent in the latest sitting."""
    flags: list[FlagFigures]
    """Warnings on its conditions."""
    cost: SubjectCosts
    """Its tokens, energy and money."""
    tool_use: NotRequired[ToolFigures]
    """What it did with the Python tool, if it had it."""


SubjectT_co = TypeVar("SubjectT_co", bound=SubjectFigures, default=SubjectFigures, covariant=True)


class Figures(TypedDict, Generic[SubjectT_co]):
    """What every protocol reports of a study.

    A protocol adds its figures by extending both types, as in `class MyFigures(Figures[MySubjectFigures])`.
    """

    protocol: str
    """The protocol's name."""
    language: Language
    """The language of the prompts."""
    seal: str
    """The salted SHA-256 of the items and their keys."""
    seals: list[SealRecord]
    """Every seal that the study has had, oldest first."""
    grader_version: int
    """The version of the rules that read an answer."""
    items: int
    """Items in the study."""
    planned: int
    """Replies planned, for all subjects."""
    uncollected: int
    """Planned replies that are missing, or whose call failed."""
    complete: bool
    """Whether no planned reply is uncollected."""
    subjects: ReadOnly[Mapping[str, SubjectT_co]]
    """The figures of each subject, by name."""
    faults: NotRequired[list[str]]
    """Verdicts that show a bug in Rasero or in a key. With any, `report` exits 1."""
    python: PythonCosts | None
    """What computing the keys cost. Null if no graded key was computed here."""
    coding: CodingFigures | None
    """What people coded, and how well they agreed. Null until coding begins."""
    errata: list[ErratumRecord]
    """The keys mended after sealing, oldest first."""
    retractions: list[RetractionRecord]
    """The imported replies that were withdrawn, oldest first."""
    omissions: list[Omission]
    """The planned replies that did not arrive."""
