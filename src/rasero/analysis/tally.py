"""Count verdicts. Replies are grouped by item, and items by theory or family, before any interval."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import Literal

from rasero.analysis.accuracy_types import Counts, Repeatability, Tally
from rasero.analysis.results import grouped
from rasero.analysis.stats.intervals import ENOUGH_GROUPS, Count, clustered_wilson, wilson
from rasero.core.records import UNASKED, Item, Result

NEAR = 0.01
"""A wrong value within this share of the truth is a near miss."""

Right = Collection[str]
"""The outcomes that count as right."""

ItemResult = Literal["always", "sometimes", "wrong", "no_answer"]
"""How one subject did over its attempts at one item."""


def right_outcomes(declared: str) -> Right:
    """Lists the outcomes that count as right, given the one that a protocol declares.

    `correct` always does, since the grader gives it. `pass` does unless the protocol declares a word of its own.
    """
    return {"correct", "pass" if declared == "correct" else declared}


def scored(rows: Iterable[Result]) -> list[Result]:
    return [row for row in rows if row.verdict.outcome != "not_applicable"]


def asked(rows: Iterable[Result]) -> list[Result]:
    """Leaves out missing replies and failed calls, which say nothing of a model."""
    return [row for row in rows if row.reply.status not in UNASKED]


def count_right(rows: Iterable[Result], right: Right) -> int:
    return sum(row.verdict.outcome in right for row in rows)


def is_near(row: Result) -> bool:
    return bool(row.verdict.details.get("relative_error", 1) <= NEAR)


def group_of(item: Item) -> str:
    return str(item.tags.get("family") or item.tags.get("theory") or item.id)


def counts_by_group(rows: Iterable[Result], right: Right) -> list[list[Count]]:
    items = grouped(rows, lambda row: row.item.id).values()
    groups = grouped(items, lambda attempts: group_of(attempts[0].item)).values()
    return [[Count(count_right(attempts, right), len(attempts)) for attempts in group] for group in groups]


def tally(rows: Sequence[Result], right: Right) -> Tally:
    arrived = asked(rows)
    unasked = len(rows) - len(arrived)
    return {**counts(rows, right), "unasked": unasked, "so_far": counts(arrived, right) if unasked else None}


def so_far(tally: Tally) -> Counts:
    """Gives the counts that speak of the model: those without missing replies and failed calls."""
    return tally["so_far"] or tally


def counts(rows: Sequence[Result], right: Right) -> Counts:
    correct, groups = count_right(rows, right), counts_by_group(rows, right)
    reasons = Counter(row.verdict.reason for row in rows if row.verdict.outcome == "no_answer")
    answered = len(rows) - reasons.total()
    return {
        "correct": correct,
        "total": len(rows),
        "incorrect": answered - correct,
        "no_answer": reasons.total(),
        "reasons": dict(reasons.most_common()),
        "accuracy": correct / len(rows) if rows else None,
        "interval": clustered_wilson(groups) if rows else None,
        "clusters": len(groups) if len(groups) >= ENOUGH_GROUPS else sum(map(len, groups)),
        "wilson": wilson(correct, len(rows)) if rows else None,
        "accuracy_answered": correct / answered if answered else None,
        "near_misses": sum(map(is_near, rows)),
    }


def item_result(attempts: Sequence[Result], right: Right) -> ItemResult:
    if hits := count_right(attempts, right):
        return "always" if hits == len(attempts) else "sometimes"
    return "wrong" if any(row.verdict.outcome != "no_answer" for row in attempts) else "no_answer"


def repeatability(rows: Iterable[Result], right: Right) -> Repeatability:
    """Counts how the attempts agree, on the items that were asked more than once."""
    by_item = grouped(asked(rows), lambda row: row.item.id)
    repeated = [attempts for attempts in by_item.values() if len(attempts) > 1]
    results = Counter(item_result(attempts, right) for attempts in repeated)
    answers = ({row.verdict.extracted for row in attempts} for attempts in repeated)
    return {
        "items": len(repeated),
        "always": results["always"],
        "sometimes": results["sometimes"],
        "never": results["wrong"] + results["no_answer"],
        "same_answer": sum(len(given) == 1 and None not in given for given in answers),
    }
