"""Count verdicts. Replies are grouped by item, and items by theory or family, before any interval."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rasero.analysis.results import grouped
from rasero.analysis.stats.intervals import Count, clustered_wilson, wilson
from rasero.core.records import UNASKED, Item, Json, Result

RIGHT = ("correct", "pass")
NEAR = 0.01
"""A wrong value within this share of the truth is a near miss."""


def scored(rows: Iterable[Result]) -> list[Result]:
    return [row for row in rows if row.verdict.outcome != "not_applicable"]


def is_right(row: Result) -> bool:
    return row.verdict.outcome in RIGHT


def is_near(row: Result) -> bool:
    return bool(row.verdict.details.get("relative_error", 1) <= NEAR)


def group_of(item: Item) -> str:
    return str(item.tags.get("family") or item.tags.get("theory") or item.id)


def counts_by_group(rows: Iterable[Result]) -> list[list[Count]]:
    items = grouped(rows, lambda row: row.item.id).values()
    groups = grouped(items, lambda attempts: group_of(attempts[0].item)).values()
    return [[Count(sum(map(is_right, attempts)), len(attempts)) for attempts in group] for group in groups]


def tally(rows: Sequence[Result]) -> Json:
    correct = sum(map(is_right, rows))
    reasons = Counter(row.verdict.reason for row in rows if row.verdict.outcome == "no_answer")
    answered = len(rows) - reasons.total()
    return {
        "correct": correct,
        "total": len(rows),
        "incorrect": answered - correct,
        "no_answer": reasons.total(),
        "reasons": dict(reasons.most_common()),
        "accuracy": correct / len(rows) if rows else None,
        "interval": clustered_wilson(counts_by_group(rows)) if rows else None,
        "wilson": wilson(correct, len(rows)) if rows else None,
        "accuracy_answered": correct / answered if answered else None,
        "near_misses": sum(map(is_near, rows)),
    }


def repeatability(rows: Iterable[Result]) -> Json:
    """Of the items that were asked more than once."""
    asked = grouped((row for row in rows if row.reply.status not in UNASKED), lambda row: row.item.id)
    repeated = [attempts for attempts in asked.values() if len(attempts) > 1]
    always = sum(all(map(is_right, attempts)) for attempts in repeated)
    never = sum(not any(map(is_right, attempts)) for attempts in repeated)
    answers = ({row.verdict.extracted for row in attempts} for attempts in repeated)
    return {
        "items": len(repeated),
        "always": always,
        "sometimes": len(repeated) - always - never,
        "never": never,
        "same_answer": sum(len(given) == 1 and None not in given for given in answers),
    }
