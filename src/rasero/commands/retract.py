"""`retract`: withdraw an imported reply, on the record."""

from typing import NamedTuple

from rasero.core.errors import BadInput, clip, some, suggestion
from rasero.core.records import FINAL, Slot
from rasero.lab.item_ids import item_by_prefix
from rasero.lab.opening import Lab, Location
from rasero.lab.reading import as_sealed
from rasero.study.lock import exclusive


class Retracted(NamedTuple):
    """The place of the withdrawn reply, which is free for another."""

    subject: str
    item: str
    attempt: int
    codes: int
    """How many codes it had been given. They stay on record, and count no more."""


def retract(folder: Location, *, subject: str, item: str, reason: str, attempt: int | None = None) -> Retracted:
    """Withdraws an imported reply, so that another can be imported. The report and the bundle still show it.

    `item` may be the start of an id. `attempt` is needed if the subject has several replies to the item.
    """
    if not reason.strip():
        raise BadInput("a retraction needs a reason. Give it with --reason.")
    with as_sealed(folder, write=True) as lab, exclusive(lab.folder), lab.store.transaction():
        lab.print_warnings()
        tries = lab.store.try_ids()
        slot = _slot_of(lab, list(tries), subject, item, attempt)
        replies = {id: lab.store.try_with_id(id) for id in tries[slot]}
        id = next((id for id, reply in replies.items() if reply.status in FINAL), tries[slot][-1])
        if not replies[id].imported:
            raise BadInput(
                f"Rasero collected the reply of {subject} to {slot.item}, so it can never be retracted. "
                "If the item's key is wrong, use `rasero erratum`."
            )
        codes = sum(code.slot == slot for code in lab.store.codes())
        lab.store.add_retraction(id, reason.strip())
        return Retracted(*slot, codes)


def _slot_of(lab: Lab, tried: list[Slot], subject: str, prefix: str, attempt: int | None) -> Slot:
    if subject not in (subjects := lab.store.subjects()):
        raise BadInput(f"{lab.folder} has no subject {clip(subject)!r}. {suggestion(subject, subjects)}")
    item = item_by_prefix(prefix, [sealed.id for sealed in lab.store.items()])
    attempts = sorted(slot.attempt for slot in tried if (slot.subject, slot.item) == (subject, item))
    listed = some(map(str, attempts), 12)
    if not attempts:
        raise BadInput(f"{subject} has no reply to {item}, so there is nothing to retract. Check the item.")
    if attempt is None and len(attempts) > 1:
        raise BadInput(f"{subject} has several replies to {item}. Choose one with --attempt: {listed}.")
    if attempt is not None and attempt not in attempts:
        raise BadInput(f"{subject} has no reply to {item} in attempt {attempt}. Attempts with a reply: {listed}.")
    return Slot(subject, item, attempts[0] if attempt is None else attempt)
