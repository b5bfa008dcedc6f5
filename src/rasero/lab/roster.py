"""The subjects on record. A subject's conditions cannot change once it has a collected reply."""

from collections.abc import Mapping

from rasero.core.errors import BadInput, clip, some
from rasero.core.records import Reply, Slot
from rasero.lab.opening import Lab
from rasero.lab.prices import record_prices
from rasero.study.config import Subject


def check_subjects(lab: Lab) -> None:
    """Raises BadInput for a subject that the protocol forbids, or that is no longer what was asked."""
    stored, collected = lab.store.subjects(), lab.store.subjects_with_collected_replies()
    for subject in lab.study.subjects:
        place = f"{lab.folder / 'study.toml'}: subject {subject.name!r}"
        try:
            lab.protocol.check_subject(subject)
        except BadInput as error:
            raise BadInput(f"{place}: {error}") from None
        if subject.name in collected and (changes := _changed_conditions(stored[subject.name], subject)):
            kind = "subject or condition" if lab.study.conditions else "subject"
            raise BadInput(
                f"{place} has replies, so it cannot change {some(changes)}. "
                f"Undo the change, or add a new {kind} under another name."
            )


def unrecorded_subjects(lab: Lab) -> list[Subject]:
    stored = {name: subject.model_dump() for name, subject in lab.store.subjects().items()}
    return [subject for subject in lab.study.subjects if stored.get(subject.name) != subject.model_dump()]


def record_subjects(lab: Lab) -> None:
    """Call `check_subjects` first, with the study's lock held."""
    for subject in unrecorded_subjects(lab):
        lab.store.set_subject(subject)
    record_prices(lab)


def subjects_shown(lab: Lab, replies: Mapping[Slot, Reply]) -> list[Subject]:
    """Those in study.toml, then those that left it or were never in it but have replies, then the excluded."""
    stored, collected = lab.store.subjects(), lab.store.subjects_with_collected_replies()
    subjects = {}
    for subject in lab.study.subjects:
        as_asked = stored[subject.name].conditions() if subject.name in collected else {}
        subjects[subject.name] = Subject.model_validate(subject.model_dump() | as_asked)
    present = {slot.subject for slot, reply in replies.items() if reply.imported} | collected
    for name, subject in stored.items():
        if name in present:
            subjects.setdefault(name, subject)
    for name in lab.protocol.excluded():
        subjects.setdefault(name, Subject(name=name, imported=True))
    return list(subjects.values())


def _changed_conditions(before: Subject, after: Subject) -> list[str]:
    was, now = before.conditions(), after.conditions()
    return [
        f"{name} from {clip(repr(was[name]), 40)} to {clip(repr(now[name]), 40)}"
        for name in now
        if was[name] != now[name]
    ]
