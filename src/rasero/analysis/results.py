"""A judged study: all that the analysis and the report may know."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from rasero.analysis.coding_types import CodingFigures
from rasero.analysis.retractions import Withdrawn
from rasero.coding.settling import Coding
from rasero.core.facts import StudyFacts
from rasero.core.records import Erratum, Item, Json, Reply, Result, Sitting, Slot
from rasero.core.turns import Episode
from rasero.study.config import Study, Subject

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")


@dataclass(frozen=True)
class Results:
    study: Study
    facts: StudyFacts
    items: list[Item]
    """With their errata applied."""
    subjects: list[Subject]
    rows: list[Result]
    """One for each planned reply, whether or not it has arrived."""
    sittings: list[Sitting]
    errata: list[Erratum]
    sealed_keys: dict[str, Json]
    """Before any erratum."""
    failed_tries: Counter[str]
    """By subject."""
    key_seconds: dict[str, float]
    """By item, the time that its key took to compute."""
    coding: Coding | None = None
    """The round that the figures rest on, if coding has begun."""
    failures: list[tuple[Slot, Reply]] = field(default_factory=list)
    """The tries that `failed_tries` counts."""
    first_pricing: bool = False
    """Whether to price replies as release 0.1.0 did: any reported cost stands, or else the model asked sets it."""
    episodes: dict[Slot, Episode] = field(default_factory=dict)
    """The turns of each reply that called a tool. Its row has their totals, and the text of the last."""
    withdrawn: list[Withdrawn] = field(default_factory=list)
    """The retracted replies, which are not among the rows."""

    def calls_of(self, row: Result) -> list[Reply]:
        """Gives each call to the model that went into a reply, with its own tokens and time."""
        episode = self.episodes.get(row.slot) if self.episodes else None
        return episode.calls() if episode and episode.last else [row.reply]

    def of(self, subject: str) -> list[Result]:
        """Gives one subject's rows."""
        return self._by_subject.get(subject, [])

    def sittings_of(self, subject: str) -> list[Sitting]:
        return [sitting for sitting in self.sittings if sitting.subject == subject]

    def lacks_anchor(self, subject: str) -> bool:
        """Whether its latest sitting could not have temperature 0."""
        return any(not sitting.facts["can_anchor"] for sitting in self.sittings_of(subject)[-1:])

    @cached_property
    def reliability(self) -> CodingFigures | None:
        """The figures of the coding."""
        if not self.coding:
            return None
        from rasero.analysis.reliability import coding_figures  # brings NumPy

        return coding_figures(self.coding)

    @cached_property
    def graded_items(self) -> int:
        """How many items some subject is graded on."""
        return len({row.item.id for row in self.rows if row.verdict.outcome != "not_applicable"})

    @cached_property
    def _by_subject(self) -> dict[str, list[Result]]:
        return grouped(self.rows, lambda row: row.subject)


def grouped(things: Iterable[T], by: Callable[[T], K | None]) -> dict[K, list[T]]:
    """In order of first appearance. Things for which `by` gives None are left out."""
    groups: dict[K, list[T]] = defaultdict(list)
    for thing in things:
        if (name := by(thing)) is not None:
            groups[name].append(thing)
    return dict(groups)


def by_tag(rows: Iterable[Result], tag: str) -> dict[str, list[Result]]:
    return grouped(rows, lambda row: str(row.item.tags[tag]) if tag in row.item.tags else None)
