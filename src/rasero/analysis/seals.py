"""The history of a study's seals."""

from typing import Literal, TypedDict

from rasero.core.facts import ErratumRecord, StudyFacts


class SealRecord(TypedDict):
    """One seal that the study has had."""

    seal: str
    """A salted SHA-256 of its items."""
    date: str
    """When it was made."""
    items: int
    """How many items it covers."""
    state: Literal["current", "extended", "replaced"]
    """An extended seal still holds for the first items. A replaced one gave way before any reply."""
    added: list[str]
    """The ids of the items that it added to the seal before it."""
    errata: list[ErratumRecord]
    """For a replaced seal, the errata that it had."""


def seal_history(facts: StudyFacts, item_ids: list[str]) -> list[SealRecord]:
    """Oldest first."""
    history = [
        SealRecord(
            seal=facts["seal"], date=facts["sealed_at"], items=len(item_ids), state="current", added=[], errata=[]
        )
    ]
    for earlier in reversed(facts.get("earlier_seals", [])):
        later = history[0]
        # A seal falls with the one that extended it.
        state = "replaced" if later["state"] == "replaced" else earlier["fate"]
        if state == "extended":
            later["added"] = item_ids[earlier["items"] : later["items"]]
        record = SealRecord(
            seal=earlier["seal"],
            date=earlier["sealed_at"],
            items=earlier["items"],
            state=state,
            added=[],
            errata=earlier["errata"],
        )
        history.insert(0, record)
    return history
