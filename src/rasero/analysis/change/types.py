"""What `rasero compare --json` prints. `first` is always A, and `second` is B."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from rasero.analysis.retractions import RetractionRecord
from rasero.analysis.stats.intervals import Interval
from rasero.core.words import Language


class Side(TypedDict):
    name: str
    """Its path, as it was given."""
    title: str | None
    language: Language
    seal: str
    unpaired_subjects: list[str]
    retractions: list[RetractionRecord]


class ItemCounts(TypedDict):
    paired: int
    translated: int
    """Those of the paired whose keys are texts in two languages, which are taken for translations."""
    only_first: list[str]
    only_second: list[str]
    different_keys: list[str]


class Difference(TypedDict):
    """A setting or a version that is not the same on both sides. None is unset or unknown."""

    name: str
    first: object
    second: object


class Pair(TypedDict):
    """A subject of each side."""

    first: str
    second: str
    total: int
    """The pairs of replies that the figures rest on. Where replies do not pair, those of both sides."""
    differences: list[Difference]


class AccuracyPair(Pair):
    """Its figures are None if no item was really asked of both."""

    accuracy: tuple[float, float] | None
    difference: float | None
    interval: Interval | None
    p: float | None
    p_adjusted: float | None
    detectable: bool
    clusters: int
    """The units of the test: groups of related items, or items where there are under ten groups."""
    too_few_clusters: bool
    missing: tuple[int, int]
    """On each side, the replies to paired items that are missing or failed."""
    gained: list[str]
    lost: list[str]


class ChangeFigures(TypedDict):
    protocol: str
    first: Side
    second: Side
    items: ItemCounts | None
    """None where the figures do not rest on paired items."""
    differences: list[Difference]
    pairs: Sequence[Pair]
