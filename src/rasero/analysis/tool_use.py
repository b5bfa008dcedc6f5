"""What a subject did with the Python tool, and what came of it."""

from collections import Counter
from collections.abc import Callable
from typing import Literal

from typing_extensions import TypedDict

from rasero.analysis.results import Results
from rasero.core.records import ANCHOR, UNASKED, Result, Slot
from rasero.core.turns import stop_of

ToolUse = Literal["unused", "code_failed", "ran_wrong", "right"]
MarkOf = Callable[[str], str]
"""Gives an outcome's mark, which is `right` for those that the protocol counts as right."""


class ToolFigures(TypedDict):
    """What became of the graded replies of a subject that had the Python tool. Each is in one of the four groups."""

    total: int
    """Graded replies that were collected here. Imported ones have no turns to look at."""
    unused: int
    """Replies that never called the tool."""
    unused_right: int
    """Those of them that were right all the same."""
    code_failed: int
    """Replies that were not right, and whose last call raised an error, passed a limit or held no code."""
    ran_wrong: int
    """Replies whose last call ran, and whose answer was wrong or missing."""
    right: int
    """Replies that called the tool and were right."""
    right_without_running: int
    """Those of them in which no call ran to its end."""
    out_of_turns: int
    """Replies, of any group, that were still calling the tool in their last turn."""
    calls: int
    """Calls that were answered."""
    failed_calls: int
    """Those of them that raised an error, passed a limit or held no code."""
    turns: float | None
    """Responses of the model per reply, on average."""
    replayed_differently: int
    """Replies that were resumed, and whose earlier code printed something else when it was run again."""


def tool_uses(results: Results, mark_of: MarkOf) -> dict[Slot, ToolUse]:
    """Puts in its group each graded reply of the subjects that had the tool."""
    rows = (row for subject in results.subjects if subject.tools for row in results.of(subject.name))
    return {row.slot: _use(row, results, mark_of) for row in rows if _counts(row)}


def tool_figures(subject: str, results: Results, mark_of: MarkOf) -> ToolFigures:
    rows = [row for row in results.of(subject) if _counts(row)]
    uses = [(row, _use(row, results, mark_of)) for row in rows]
    groups = Counter(use for _, use in uses)
    outcomes = [outcome for row in rows for outcome in _outcomes(row, results)]
    episodes = [results.episodes[row.slot] for row in rows if row.slot in results.episodes]
    return {
        "total": len(rows),
        "unused": groups["unused"],
        "unused_right": sum(use == "unused" and mark_of(row.verdict.outcome) == "right" for row, use in uses),
        "code_failed": groups["code_failed"],
        "ran_wrong": groups["ran_wrong"],
        "right": groups["right"],
        "right_without_running": sum(use == "right" and "ran" not in _outcomes(row, results) for row, use in uses),
        "out_of_turns": sum(stop_of(row.reply) == "out_of_turns" for row in rows),
        "calls": len(outcomes),
        "failed_calls": sum(outcome != "ran" for outcome in outcomes),
        "turns": sum(len(results.calls_of(row)) for row in rows) / len(rows) if rows else None,
        "replayed_differently": sum(any("different" in turn.replays for turn in e.turns) for e in episodes),
    }


def _counts(row: Result) -> bool:
    was_collected = row.reply.status not in UNASKED and not row.reply.imported
    return was_collected and row.attempt != ANCHOR and row.verdict.outcome != "not_applicable"


def _outcomes(row: Result, results: Results) -> list[str]:
    episode = results.episodes.get(row.slot)
    return [outcome for turn in episode.turns for outcome in turn.outcomes] if episode else []


def _use(row: Result, results: Results, mark_of: MarkOf) -> ToolUse:
    if row.slot not in results.episodes:
        return "unused"
    if mark_of(row.verdict.outcome) == "right":
        return "right"
    return "ran_wrong" if _outcomes(row, results)[-1:] == ["ran"] else "code_failed"
