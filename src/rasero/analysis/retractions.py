"""The imported replies that were withdrawn."""

from typing import NamedTuple, TypedDict

from rasero.core.records import Result


class Withdrawn(NamedTuple):
    """A retracted reply, judged as it would be had it stayed."""

    result: Result
    reason: str
    date: str


class RetractionRecord(TypedDict):
    """An imported reply that was withdrawn. It enters no other figure."""

    subject: str
    """The subject's name."""
    item: str
    """The item's id."""
    attempt: int
    """The attempt's number."""
    outcome: str
    """The verdict that it would have, so that a reader can tell whether only wrong replies were withdrawn."""
    reason: str
    """Why it was withdrawn, in its author's words."""
    date: str
    """When it was withdrawn."""


def retraction_record(withdrawn: Withdrawn) -> RetractionRecord:
    result = withdrawn.result
    return {
        "subject": result.subject,
        "item": result.item.id,
        "attempt": result.attempt,
        "outcome": result.verdict.outcome,
        "reason": withdrawn.reason,
        "date": withdrawn.date,
    }
