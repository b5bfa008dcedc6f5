"""The names under which replies are imported. A slip in one would split a subject's replies in two."""

import re
from collections.abc import Callable
from unicodedata import normalize

from rasero.core.errors import BadInput, clip, some
from rasero.core.words import folded
from rasero.lab.opening import Lab
from rasero.study.config import Seat

Confirm = Callable[[str], bool]
"""Is given a question, and says whether to go on."""

_SHORT = 3
"""Names with fewer letters, such as A and B, are always one letter apart."""
_LABEL = re.compile(r"\d+|(?<=[ _-])[A-Za-z]$")
"""A number, or a last letter that stands alone."""


class SubjectNames:
    """Turns a name as typed into the name on record, and remembers the new ones that look like slips."""

    def __init__(self, lab: Lab) -> None:
        declared = [subject.name for subject in lab.study.subjects]
        self._seats = lab.study.seats(declared)
        self._known = {*declared, *lab.store.subjects_with_replies()}
        # A name whose replies were all retracted may have been a slip itself.
        self._in_use = sorted({*declared, *self._seats, *(slot.subject for slot in lab.store.try_ids())})
        self._new: list[str] = []
        self._doubts: list[str] = []

    def on_record(self, typed: str) -> str:
        name = normalize("NFC", typed.strip())
        if not name:
            raise BadInput("the subject has no name. Give one with --subject.")
        if name not in self._known:
            name = self._with_its_condition(name)
            self._notice(name)
        return name

    def questioned(self, confirm: Confirm | None) -> list[str]:
        """Puts each doubt to `confirm`, and raises BadInput at a no. With nobody to ask, gives the doubts."""
        if confirm is None:
            return self._doubts
        for doubt in self._doubts:
            if not confirm(f"{doubt} Is it really another subject?"):
                raise BadInput(f"{doubt} Nothing was done. Mend the name, and try again.")
        return []

    def _with_its_condition(self, name: str) -> str:
        """A subject that sits conditions is named with one, so that a slip cannot make a subject of its own."""
        subject, _, condition = (name, "", "") if name in self._seats else name.rpartition("/")
        if (names := self._seats.get(subject)) is None:
            return name
        if condition not in names:
            known = some([Seat(subject, condition).name for condition in names])
            raise BadInput(f"the subject {clip(name)!r} names none of the study's conditions. Write one of {known}.")
        return names[condition]

    def _notice(self, name: str) -> None:
        if name in self._in_use or name in self._new:
            return
        # One table often brings a series, such as model-1 to model-40, or model-a and model-b.
        beside = [other for other in self._new if _LABEL.split(name) != _LABEL.split(other)]
        if close := [repr(other) for other in (*self._in_use, *beside) if is_one_slip_from(name, other)]:
            self._doubts.append(f"The subject {clip(name)!r} is new, and its name is very close to {some(close, 3)}.")
        self._new.append(name)


def is_one_slip_from(name: str, other: str) -> bool:
    """Tells whether a character was added, lost, changed, or swapped with the next. Case and signs don't count."""
    first, second = (re.sub(r"[\W_]", "", folded(text)) for text in (name, other))
    if max(len(first), len(second)) < _SHORT:
        return bool(first) and first == second
    while first and first[0] == second[:1]:
        first, second = first[1:], second[1:]
    changed = first[1:] == second[1:]
    added_or_lost = first[1:] == second or first == second[1:]
    swapped = first[:2] == second[:2][::-1] and first[2:] == second[2:]
    return changed or added_or_lost or swapped
