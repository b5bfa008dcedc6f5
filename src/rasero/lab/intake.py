"""Store replies that were obtained elsewhere, whether they come in a table, from a pasting page or one at a time."""

import math
import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rasero.core.errors import BadInput, clip, suggestion
from rasero.core.records import FINAL, UNASKED, Item, Reply, Slot
from rasero.core.shelved import amended
from rasero.core.turns import Episode
from rasero.files.settings import validated
from rasero.lab.drafting import unsealed_changes, way_forward
from rasero.lab.given_replies import MEASURES, same_text
from rasero.lab.opening import Lab
from rasero.lab.roster import check_subjects, record_subjects
from rasero.lab.sealing import seal_once
from rasero.lab.subject_names import Confirm, SubjectNames
from rasero.study.config import Subject

COMPARED = ("response", "status", *MEASURES)
"""Two replies are the same if they agree in all of these that both have."""


class Intake:
    """Knows what each place holds, and adds to it. It keeps no long text."""

    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self.items = {item.id: item for item in lab.amended(lab.store.items())}
        self.attempts = lab.attempts(self.items.values(), lab.store.replies())
        self.names = SubjectNames(lab)
        self._try_ids = lab.store.try_ids()
        self._turns = lab.store.turns()
        self._subjects = set(lab.store.subjects())

    def planned_item(self, slot: Slot) -> Item:
        """Gives the slot's item. Raises BadInput if the plan has no such item or attempt."""
        if slot.item not in self.items:
            raise BadInput(f"the item {clip(slot.item)!r} is not in the plan. {suggestion(slot.item, self.items)}")
        if slot.attempt not in (planned := self.attempts[slot.item]):
            raise BadInput(
                f"attempt {slot.attempt} of {slot.item} is outside the plan ({planned[0]} to {planned[-1]}). "
                "Give another attempt, or raise attempts in study.toml."
            )
        return self.items[slot.item]

    def tries_at(self, slot: Slot) -> list[Reply]:
        """Gives the slot's tries. One that ended a reply of several turns has their totals, as in an export."""
        tries = [self.lab.store.try_with_id(id) for id in self._try_ids.get(slot, ())]
        if not (turns := self._turns.get(slot)):
            return tries
        return [
            last if last.status in UNASKED or last.imported else amended(last, Episode(turns, last).totals())
            for last in tries
        ]

    def add(self, slot: Slot, reply: Reply) -> None:
        if slot.subject not in self._subjects:
            self.lab.store.set_subject(validated(Subject, {"name": slot.subject, "imported": True}, "subject"))
            self._subjects.add(slot.subject)
        self._try_ids.setdefault(slot, []).append(self.lab.store.add_try(slot, reply))

    def place_taken(self, slot: Slot, reply: Reply, final: Reply, otherwise: str) -> BadInput:
        """Makes the error for a reply that contradicts a stored one. `otherwise` says what else can be done."""
        problem = (
            f"{slot.subject} already has a different reply to {slot.item}, attempt {slot.attempt}, with another "
            f"{differing(reply, final)[0]}. A reply is never replaced: {otherwise}."
        )
        if not final.imported:
            return BadInput(problem)
        place = [str(self.lab.folder), "--subject", slot.subject, "--item", slot.item, "--attempt", str(slot.attempt)]
        return BadInput(f'{problem} If the stored one is a mistake: rasero retract {shlex.join(place)} --reason "…"')


def seal_for_replies(lab: Lab, refusal: str) -> None:
    """Seals a new study, and refuses one whose files have changed since. `refusal` says what was not done."""
    check_subjects(lab)
    seal_once(lab)
    if changes := unsealed_changes(lab):
        raise BadInput(
            f"{lab.folder}: {refusal}, because the study's files have changed since it was sealed: "
            f"{changes}. A reply could be stored against a prompt that it never saw. {way_forward(lab, changes)}"
        )


@contextmanager
def taking_in(lab: Lab, confirm: Confirm | None) -> Iterator[Intake]:
    """Stores all that the block adds, or nothing. The study's lock must be held."""
    seal_for_replies(lab, "nothing was imported")
    record_subjects(lab)
    intake = Intake(lab)
    with lab.store.transaction():
        yield intake
        unconfirmed = intake.names.questioned(confirm)
    for doubt in unconfirmed:
        print(f"Warning: {doubt} If that was a slip, withdraw its replies with `rasero retract`.", file=sys.stderr)


def final_among(tries: Sequence[Reply]) -> Reply | None:
    return next((reply for reply in tries if reply.status in FINAL), None)


def differing(reply: Reply, other: Reply, fields: Sequence[str] = COMPARED) -> list[str]:
    return [name for name in fields if not _same(getattr(reply, name), getattr(other, name))]


def _same(mine: object, theirs: object) -> bool:
    """Saving a file may change a text's layout, and the last digits of a number."""
    if isinstance(mine, str) and isinstance(theirs, str):
        return same_text(mine, theirs)
    if isinstance(mine, float) and isinstance(theirs, float):
        return math.isclose(mine, theirs, rel_tol=1e-6, abs_tol=1e-6)
    return mine is None or theirs is None or mine == theirs
