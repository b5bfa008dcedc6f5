"""A protocol's fourth role: from verdicts and codes to figures."""

from abc import ABC, abstractmethod
from typing import ClassVar, Generic

from typing_extensions import TypeVar

from rasero.analysis.results import Results
from rasero.core.records import Json

FiguresT = TypeVar("FiguresT", default=Json)
"""The type of a protocol's figures: a TypedDict of its own, or else a plain dict."""


class AnalysisRole(ABC, Generic[FiguresT]):
    """Computes the figures. It words nothing: that is for the view."""

    analyses_codes: ClassVar[bool] = False
    """False has the report count the codes by subject, apart from the protocol's figures."""

    @abstractmethod
    def analyse(self, results: Results) -> FiguresT:
        """Computes the figures, as a dict that JSON can hold. Those of one subject go under `subjects.NAME`."""
