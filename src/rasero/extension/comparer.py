"""How two studies of one protocol are compared: by accuracy, unless the protocol brings a way of its own."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, Generic, TypeVar, get_args

from rasero.analysis.change.accuracy import accuracy_pairs, answered_by_both
from rasero.analysis.change.pairing import Names, paired_items
from rasero.analysis.change.types import AccuracyPair, ItemCounts, Pair
from rasero.analysis.results import Results
from rasero.core.errors import BadInput, some
from rasero.core.records import Outcome
from rasero.core.words import Voice
from rasero.document import Block, Cell, Table
from rasero.extension.protocol import Protocol
from rasero.extension.scored import Scored
from rasero.reporting.change import accuracy
from rasero.reporting.change.replies import ChangedItems, changed_items

PairT = TypeVar("PairT", bound=Pair)


class Comparer(ABC, Generic[PairT]):
    """The comparison of two studies. Making one raises BadInput if they cannot be compared."""

    pairs: list[PairT]
    items: ItemCounts | None = None

    @abstractmethod
    def summary(self, t: Voice) -> Table:
        """Lays out the main table, which is also printed in the terminal."""

    @abstractmethod
    def findings(self, t: Voice) -> list[Cell]:
        """Gives the sentences that open the page."""

    @abstractmethod
    def blocks(self, t: Voice) -> list[Block]:
        """Lays out the charts and tables of the change."""

    @abstractmethod
    def failures(self) -> list[str]:
        """Says why `--fail-if-worse` fails, if it does. Raises BadInput where no change is for the worse."""

    def changed_items(self, t: Voice) -> list[ChangedItems]:
        return []


class BringsComparer(ABC):
    """A protocol whose studies are not compared by their accuracy."""

    @abstractmethod
    def comparer(self, first: Results, second: Results, subjects: Sequence[Names]) -> Comparer[Any]:
        """Compares the first study, which is this one, with the second."""


def comparer_of(protocol: Protocol[Any], first: Results, second: Results, subjects: Sequence[Names]) -> Comparer[Any]:
    if isinstance(protocol, BringsComparer):
        return protocol.comparer(first, second, subjects)
    return _ByAccuracy(protocol, first, second, subjects)


class _ByAccuracy(Comparer[AccuracyPair]):
    def __init__(self, protocol: Protocol[Any], first: Results, second: Results, subjects: Sequence[Names]) -> None:
        self._protocol, self._sides, self._subjects = protocol, (first, second), subjects
        self._paired, self.items = paired_items(first, second)
        self._right = _right_outcomes(protocol, first, second)
        self.pairs = accuracy_pairs(first, second, subjects, self._paired, self._right)
        if not any(pair["total"] for pair in self.pairs):
            raise BadInput(
                f"none of the {len(self._paired)} items in common has a graded reply on both sides. "
                "Collect or import the replies, and check that the items have keys."
            )

    def summary(self, t: Voice) -> Table:
        return accuracy.main_table(self.pairs, t)

    def findings(self, t: Voice) -> list[Cell]:
        return [finding for pair in self.pairs for finding in accuracy.findings(pair, t)]

    def blocks(self, t: Voice) -> list[Block]:
        return [accuracy.chart(self.pairs, t), self.summary(t)]

    def changed_items(self, t: Voice) -> list[ChangedItems]:
        answered = {names: answered_by_both(*self._sides, names, self._paired) for names in self._subjects}
        return changed_items(answered, self._sides, self._right, self._protocol, t)

    def failures(self) -> list[str]:
        return [f"Fails --fail-if-worse: {failure}" for pair in self.pairs for failure in _failures(pair)]


def _failures(pair: AccuracyPair) -> Iterator[str]:
    t, difference = Voice("en"), pair["difference"]
    for side, name, missing in zip("AB", (pair["first"], pair["second"]), pair["missing"], strict=True):
        if missing:
            yield f"in {side}, {missing} of the replies of {name} are missing or failed."
    if difference is None or (pair["detectable"] and difference < 0):
        yield next(accuracy.findings(pair, t)).text


def _right_outcomes(protocol: Protocol[Any], first: Results, second: Results) -> set[str]:
    outcomes: set[str] = {row.verdict.outcome for side in (first, second) for row in side.rows}
    right = {outcome for outcome in outcomes if protocol.outcome_mark(outcome) == "right"}
    unmarked = sorted(o for o in outcomes - set(get_args(Outcome)) if protocol.outcome_mark(o) == "neither")
    if unmarked and not right and not isinstance(protocol, Scored):
        raise BadInput(
            f"the {first.study.protocol} protocol does not say which of its outcomes ({some(unmarked)}) are right, so "
            'there is no accuracy to compare. Have its outcome_mark give "right" for them, or use report --beside.'
        )
    return right
