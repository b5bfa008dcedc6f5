"""How a subject gave its answers: by which rules they were found, and whether as the prompts asked."""

from collections import Counter
from collections.abc import Callable, Sequence

from rasero.analysis.accuracy_types import FormatFigures, SuggestedMarker
from rasero.analysis.tally import Right, asked, count_right
from rasero.core.records import Result
from rasero.grading.finding import RULES
from rasero.grading.finding.formats import apparent_marker

FollowsFormat = Callable[[Result], bool | None]
"""Says whether a reply gave its answer as its prompt asked. None if code cannot tell what was asked."""

_RULE_NAMES = {rule.name for rule in RULES}


def rule_of(row: Result) -> str | None:
    """Names the rule that found a reply's answer. A family's judge may use `rule` for something else."""
    rule = row.verdict.details.get("rule")
    return rule if isinstance(rule, str) and rule in _RULE_NAMES else None


def is_ambiguous(row: Result) -> bool:
    """Says whether a verdict rests on the choice of decimal mark."""
    return row.verdict.details.get("ambiguous") is True


def format_figures(rows: Sequence[Result], right: Right, follows: FollowsFormat) -> FormatFigures:
    """Counts one subject's formats, over its replies that are graded."""
    told = [(row, followed) for row in rows if (followed := follows(row)) is not None]
    following = [row for row, followed in told if followed]
    correct = count_right(following, right)
    return {
        "total": len(told),
        "followed": len(following),
        "correct": correct,
        "accuracy": correct / len(told) if told else None,
        "accuracy_followed": correct / len(following) if following else None,
        "rules": dict(Counter(filter(None, map(rule_of, rows))).most_common()),
        "ambiguous": sum(map(is_ambiguous, rows)),
        "suggested_marker": _suggested_marker(asked(rows)),
    }


def _suggested_marker(rows: Sequence[Result]) -> SuggestedMarker | None:
    unanswered = [row for row in rows if row.verdict.outcome == "no_answer"]
    if 2 * len(unanswered) <= len(rows):
        return None
    unmarked = (row.reply for row in unanswered if row.verdict.reason == "no_final_line")
    for marker, replies in Counter(filter(None, map(apparent_marker, unmarked))).most_common(1):
        if replies > 1 and 2 * replies > len(unanswered):
            return {"marker": marker, "replies": replies}
    return None
