"""Seat each subject in each condition."""

from collections.abc import Container

from rasero.core.errors import BadInput
from rasero.core.records import Json
from rasero.files.settings import validated
from rasero.study.config import Condition, Seat, Study, Subject
from rasero.study.store import Store


def seated(study: Study, source: object) -> Study:
    """Give the study one subject for each subject and condition, such as `mine/python`."""
    if not study.conditions:
        return study
    conditions = {condition.name: condition for condition in study.conditions}
    subjects: dict[str, Subject] = {}
    for subject in study.subjects:
        base, _, ending = subject.name.rpartition("/")
        if not base or ending not in conditions:
            seats = [_under(subject, condition, source) for condition in study.conditions]
        elif subject.imported:
            seats = [_under(subject.model_copy(update={"name": base}), conditions[ending], source)]
        else:
            raise BadInput(
                f"{source}: subject {subject.name!r} ends in the name of a condition. Name it {base!r}, once: "
                "it will sit every condition."
            )
        for seat in seats:
            if seat.name in subjects:
                raise BadInput(f"{source}: two subjects would be named {seat.name!r}. Remove or rename one.")
            subjects[seat.name] = seat
    return study.model_copy(update={"subjects": list(subjects.values())})


def with_earlier_names(study: Study, declared: Study, store: Store, excluded: Container[str]) -> Study:
    """Give its plain name back to a subject that replied before there were conditions, so that its replies count.

    It goes to the first condition that asks as the subject was asked. An excluded subject sits no condition.
    """
    stored, answered = store.subjects(), store.subjects_with_replies()
    subjects = {subject.name: subject for subject in study.subjects}
    for plain in declared.subjects:
        names = [Seat(plain.name, condition.name).name for condition in study.conditions]
        if names[0] not in subjects:
            continue
        if plain.name in excluded:
            subjects[names[0]] = plain
            for name in names[1:]:
                del subjects[name]
        elif plain.name in answered:
            as_asked = stored[plain.name].conditions()
            same = (name for name in names if name not in answered and subjects[name].conditions() == as_asked)
            if kept := next(same, None):
                subjects[kept] = subjects[kept].model_copy(update={"name": plain.name})
    return study.model_copy(update={"subjects": list(subjects.values())})


def unmet_settings(study: Study, condition: Condition) -> list[str]:
    """List the settings of a condition that some subject under it does not have."""
    wanted = condition.model_dump(mode="json", exclude={"name"})
    had = [subject.model_dump(mode="json") for subject in _sitting(study, condition)]
    return [name for name, value in wanted.items() if any(_merged(s, {name: value}) != s for s in had)]


def as_asked(study: Study, condition: Condition) -> Condition:
    """Undo an edit made after the replies: a setting takes the value that its subjects share, or else is left out."""
    settings = condition.changes()
    for name in unmet_settings(study, condition):
        first, *others = (getattr(subject, name) for subject in _sitting(study, condition))
        if all(other == first for other in others):
            settings[name] = first
        else:
            del settings[name]
    return Condition(name=condition.name, **settings)


def _sitting(study: Study, condition: Condition) -> list[Subject]:
    return [s for s in study.subjects if (seat := study.seat_of(s.name)) and seat.condition == condition.name]


def _under(subject: Subject, condition: Condition, source: object) -> Subject:
    name = Seat(subject.name, condition.name).name
    settings = dict(subject) | condition.changes() | {"name": name, "extra": _merged(subject.extra, condition.extra)}
    return validated(Subject, settings, f"{source}: subject {name!r}")


def _merged(table: Json, changes: Json) -> Json:
    merged = dict(table)
    for name, value in changes.items():
        both_are_tables = isinstance(value, dict) and isinstance(table.get(name), dict)
        merged[name] = _merged(table[name], value) if both_are_tables else value
    return merged
