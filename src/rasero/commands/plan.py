"""`plan`: seal the study, and say what a run would do. It calls nothing."""

from dataclasses import dataclass

from rasero.core.records import Json
from rasero.lab.conditions import condition_notes
from rasero.lab.money import forecast
from rasero.lab.opening import Lab, Location, opened
from rasero.lab.pending import conflicts, pending, routes_of, taking_part
from rasero.lab.roster import check_subjects, record_subjects, unrecorded_subjects
from rasero.lab.sealing import is_up_to_date, seal_changes
from rasero.study.lock import exclusive


@dataclass(frozen=True)
class Plan:
    """What a study holds, and what `run` would do."""

    seal: str
    """The salted SHA-256 of the items and their keys."""
    items: int
    """Items in the study."""
    slots: int
    """Replies planned, over all subjects."""
    pending: dict[str, int]
    """Calls that `run` would make, by subject."""
    cost: dict[str, Json | None]
    """For those calls: `low` and `high` in US dollars, or None where there is no price."""
    conflicts: list[str]
    """Problems that a run would meet, such as a missing API key or a setting that a provider refuses."""
    notes: list[str]
    """What else to know, such as that a seal was replaced, or how the keys were read."""


def plan(folder: Location, *, extend: bool = False) -> Plan:
    """Seals items and keys, and shows the calls pending, their cost and any conflict.

    With `extend`, items may be added to a study that has replies. They get a second seal.
    """
    with opened(folder) as lab:
        routes = routes_of(lab)
        notes = _record(lab, extend)
        items = lab.store.items()
        work = pending(lab, routes, items)
        per_subject = sum(map(len, lab.attempts(items, lab.store.replies()).values()))
        return Plan(
            seal=lab.store.facts()["seal"],
            items=len(items),
            slots=per_subject * len(taking_part(lab)),
            pending={route.subject.name: len(calls) for route, calls in work},
            cost={route.subject.name: forecast(lab, route.subject, calls) for route, calls in work},
            conflicts=conflicts(lab, routes, items),
            notes=[*notes, *condition_notes(lab), *lab.protocol.plan_notes(lab.amended(items))],
        )


def _record(lab: Lab, extend: bool) -> list[str]:
    """Takes the lock only to store something, so that `plan` can show what a run in progress has left."""
    check_subjects(lab)
    if is_up_to_date(lab) and not unrecorded_subjects(lab):
        return []
    with exclusive(lab.folder):
        notes = seal_changes(lab, extend=extend)
        record_subjects(lab)
    return notes
