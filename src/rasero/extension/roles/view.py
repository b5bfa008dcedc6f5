"""A protocol's fifth role: how its figures, keys and replies are shown."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any, Generic, Literal, NamedTuple

from typing_extensions import TypeVar

from rasero.analysis.results import Results
from rasero.core.records import Codes, Item, Json, Result
from rasero.core.words import Voice, Words
from rasero.document import Block, Cell, Section, Table

FiguresT = TypeVar("FiguresT", default=Any)
"""The type of what the view is given: the protocol's figures, joined to the `Figures` that every study has."""

Mark = Literal["right", "partial", "wrong", "neither"]
_MARKS: dict[str, Mark] = {
    "correct": "right",
    "pass": "right",
    "partial": "partial",
    "incorrect": "wrong",
    "fail": "wrong",
}

_EXPORTED_BY_DEFAULT = ("truth", "tolerance", "optimum")
"""Plug-ins written for release 0.1.0 count on these columns."""


class SubjectNote(NamedTuple):
    """A remark on one subject, shown beside its conditions and written to a bundle."""

    text: Words
    """The remark, in both languages."""
    alert: bool
    """True draws the reader's eye to it."""


class ViewRole(ABC, Generic[FiguresT]):
    """Words the figures and lays them out. It computes none. `t` picks the report's language."""

    @abstractmethod
    def summary(self, figures: FiguresT, t: Voice) -> Table:
        """Lays out the main table, which is also printed in the terminal."""

    def findings(self, figures: FiguresT, t: Voice) -> list[Cell | str]:
        """Gives the sentences that open the report."""
        return []

    def sections(self, results: Results, figures: FiguresT, t: Voice) -> list[Section]:
        """Lays out the body of the report."""
        return [Section("results", t("Results", "Resultados"), [self.summary(figures, t)])]

    def beside(self, figures: FiguresT, other: FiguresT, name: str, t: Voice) -> list[Block]:
        """Sets another study of this protocol beside this one."""
        return [replace(self.summary(other, t), title=name).unlinked()]

    def limits(self, results: Results, t: Voice) -> list[str]:
        """Lists what a reader should not conclude from the study."""
        return []

    def subject_note(self, figures: FiguresT, subject_name: str) -> SubjectNote | None:
        """Gives a remark on a subject, such as why it is left out of the figures."""
        return None

    def label(self, name: str, t: Voice) -> str:
        """Words a tag, a tag's value or a verdict."""
        return name

    def outcome_mark(self, outcome: str) -> Mark:
        """Picks the sign and colour of an outcome in the list of replies."""
        return _MARKS.get(outcome, "neither")

    def shown_key(self, item: Item, t: Voice) -> list[tuple[str, str]]:
        """Lists the key as the report shows it beside a reply: a heading and a text for each part."""
        return [(name, str(value)) for name, value in item.key.items()]

    def exported_key(self, item: Item) -> Json:
        """Picks the fields of the key that become columns in `export` and in a bundle's results."""
        return {name: value for name, value in item.key.items() if name in _EXPORTED_BY_DEFAULT}

    def facets(self, result: Result) -> Json:
        """Gives what else, besides its item's tags, a link may filter a reply by."""
        return {}

    def code_facets(self, codes: Codes) -> Json:
        """Gives what else a link may filter a reply by, from the codes that people settled for it."""
        return {}

    def illustrate(self, result: Result, t: Voice) -> list[Block]:
        """Draws charts or tables to show with one reply."""
        return []
