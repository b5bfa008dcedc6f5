"""`plan`: seal the study, and say what a run would do. It calls nothing."""

from dataclasses import dataclass

from rasero.core.records import Json
from rasero.lab.money import forecast
from rasero.lab.opening import Location, opened
from rasero.lab.pending import conflicts, pending, routes_of, taking_part
from rasero.lab.sealing import record_subjects, seal


@dataclass(frozen=True)
class Plan:
    seal: str
    items: int
    slots: int
    """Replies planned, over all subjects."""
    pending: dict[str, int]
    """Calls that `run` would make, by subject."""
    cost: dict[str, Json | None]
    """For those calls: `low` and `high` in US dollars, or None where there is no price."""
    conflicts: list[str]
    notes: list[str]


def plan(folder: Location) -> Plan:
    """Seals items and keys, and shows the calls pending, their cost and any conflict."""
    with opened(folder) as lab:
        routes = routes_of(lab)
        before = lab.store.facts().get("seal")
        items = seal(lab)
        record_subjects(lab)
        work = pending(lab, routes, items)
        sealed = lab.store.facts()["seal"]
        notes = [f"The items changed, so this seal replaces {before}."] if before not in (None, sealed) else []
        per_subject = sum(map(len, lab.attempts(items, lab.store.replies()).values()))
        return Plan(
            seal=sealed,
            items=len(items),
            slots=per_subject * len(taking_part(lab)),
            pending={route.subject.name: len(calls) for route, calls in work},
            cost={route.subject.name: forecast(lab, route.subject, calls) for route, calls in work},
            conflicts=conflicts(lab, routes, items),
            notes=notes + lab.protocol.plan_notes(items),
        )
