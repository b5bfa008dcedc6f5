"""`code lock`: freeze the coders' codes."""

from rasero.lab.desk import at_desk
from rasero.lab.opening import Location


def code_lock(folder: Location) -> None:
    """From now on, no code of this round can change."""
    with at_desk(folder) as desk:
        if not (desk.coding.accepts_models and desk.coding.coders("model") and desk.coding.coders("person")):
            desk.require_two_people()
        desk.lab.store.lock_round(desk.coding.round.id, None)
