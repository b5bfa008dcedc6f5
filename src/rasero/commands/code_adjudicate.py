"""`code adjudicate`: the disagreements, for a third person."""

from pathlib import Path

from rasero.core.errors import BadInput
from rasero.lab.desk import at_desk
from rasero.lab.handouts import Medium, checked_coder, write_packet
from rasero.lab.opening import Location


def code_adjudicate(folder: Location, coder: str, out: Location, *, format: Medium = "html") -> Path | None:
    """Locks the codes, and writes a third person's packet of the disagreements. None if there are none."""
    name = checked_coder(coder)
    with at_desk(folder) as desk:
        coding = desk.coding
        desk.require_two_people()
        if coding.has_coder("person", name):
            raise BadInput(f"{name} is one of the coders. Name a third person.")
        desk.lab.store.lock_round(coding.round.id, name)
        rows = [row for row in coding.wanted if coding.disputed(row.slot)]
        return write_packet(desk, name, "adjudicate", coding.codebook, rows, Path(out), format) if rows else None
