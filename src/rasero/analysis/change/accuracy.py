"""The change in accuracy from one study to another, on the items that pair."""

from collections.abc import Sequence
from typing import NamedTuple

from rasero.analysis.change.differences import subject_differences
from rasero.analysis.change.pairing import Names
from rasero.analysis.change.types import AccuracyPair
from rasero.analysis.comparisons import too_few_clusters
from rasero.analysis.results import Results, grouped
from rasero.analysis.stats.difference import PairedCount, paired_difference
from rasero.analysis.stats.intervals import Count
from rasero.analysis.stats.paired import ALPHA, holm
from rasero.analysis.tally import Right, asked, count_right, group_of, scored
from rasero.core.records import Item, Result


class Answered(NamedTuple):
    """One item, with each side's graded replies to it."""

    item: Item
    first: list[Result]
    second: list[Result]

    def counts(self, right: Right) -> PairedCount:
        return PairedCount(*(Count(count_right(rows, right), len(rows)) for rows in (self.first, self.second)))

    def direction(self, right: Right) -> float:
        """Above zero if the second side was right more often, and below if less."""
        before, after = self.counts(right)
        return after.hits * before.tries - before.hits * after.tries


def answered_by_both(first: Results, second: Results, names: Names, items: Sequence[Item]) -> list[Answered]:
    """Leaves out what was never really asked: a failed call is not a model's miss."""
    before, after = _graded(first, names.first), _graded(second, names.second)
    return [Answered(item, before[item.id], after[item.id]) for item in items if item.id in before and item.id in after]


def accuracy_pairs(
    first: Results, second: Results, subjects: Sequence[Names], items: Sequence[Item], right: Right
) -> list[AccuracyPair]:
    pairs = [_pair(first, second, names, items, right, len(subjects)) for names in subjects]
    tested = [(pair, pair["p"]) for pair in pairs if pair["p"] is not None]
    for (pair, _), adjusted in zip(tested, holm([p for _, p in tested]), strict=True):
        pair["p_adjusted"], pair["detectable"] = adjusted, adjusted <= ALPHA
    return pairs


def _pair(
    first: Results, second: Results, names: Names, items: Sequence[Item], right: Right, tests: int
) -> AccuracyPair:
    answered = answered_by_both(first, second, names, items)
    groups = grouped(answered, lambda both: group_of(both.item)).values()
    counts = [[both.counts(right) for both in group] for group in groups]
    test = paired_difference(counts) if answered else None
    ours, theirs = first.of(names.first), second.of(names.second)
    ids = {item.id for item in items}
    return {
        "first": names.first,
        "second": names.second,
        "total": test.total if test else 0,
        "accuracy": _accuracies([item for group in counts for item in group]) if test else None,
        "difference": test.difference if test else None,
        "interval": test.interval if test else None,
        "p": test.p if test else None,
        "p_adjusted": None,
        "detectable": False,
        "clusters": test.clusters if test else 0,
        "too_few_clusters": too_few_clusters(test.clusters if test else 0, tests),
        "missing": (_missing(ours, theirs, ids), _missing(theirs, ours, ids)),
        "gained": [both.item.id for both in answered if both.direction(right) > 0],
        "lost": [both.item.id for both in answered if both.direction(right) < 0],
        "differences": subject_differences(first, second, names),
    }


def _graded(results: Results, subject: str) -> dict[str, list[Result]]:
    return grouped(asked(scored(results.of(subject))), lambda row: row.item.id)


def _accuracies(items: Sequence[PairedCount]) -> tuple[float, float]:
    """Weighs each item by its pairs of replies, as the difference does."""
    weights = [min(before.tries, after.tries) for before, after in items]
    before, after = (
        sum(weight * count.hits / count.tries for weight, count in zip(weights, side, strict=True)) / sum(weights)
        for side in zip(*items, strict=True)
    )
    return before, after


def _missing(rows: Sequence[Result], other_side: Sequence[Result], ids: set[str]) -> int:
    """An imported subject has no rows for a part that it did not sit, so the other side's stand for them."""
    planned = [row for row in scored(rows) if row.item.id in ids]
    not_sat = ids - {row.item.id for row in rows}
    return len(planned) - len(asked(planned)) + sum(row.item.id in not_sat for row in scored(other_side))
