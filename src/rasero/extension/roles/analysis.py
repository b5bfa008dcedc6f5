"""A protocol's fourth role: from verdicts and codes to figures."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar

from rasero.analysis.results import Results


class AnalysisRole(ABC):
    """Computes the figures. It words nothing: that is for the view."""

    analyses_codes: ClassVar[bool] = False
    """False has the report count the codes by subject, apart from the protocol's figures."""

    @abstractmethod
    def analyse(self, results: Results) -> Mapping[str, object]:
        """Computes the figures, as a dict that JSON can hold. Those of one subject go under `subjects.NAME`."""
