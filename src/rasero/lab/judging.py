"""Judge every planned reply. This and all that follows are pure functions of the store."""

from collections.abc import Iterable, Mapping, Sequence

from rasero.analysis.results import Results
from rasero.coding.settling import Coding
from rasero.core.errors import BadInput
from rasero.core.records import FINAL, MISSING, UNASKED, Item, Reply, Result, Round, Slot
from rasero.lab.opening import Lab
from rasero.lab.rounds import follow_codebook, shown_round
from rasero.lab.sealing import record_subjects, seal
from rasero.study.config import CONDITIONS, Subject


def judged(lab: Lab) -> Results:
    sealed = lab.store.items()
    items = lab.amended(sealed)
    replies = lab.store.replies()
    attempts = lab.attempts(items, replies)
    parts = {item.id: item.tags.get("part") for item in items}
    sat = {(slot.subject, parts.get(slot.item)) for slot in replies}
    subjects = _subjects(lab, replies)
    rows = []
    for subject in subjects:
        excluded = subject.name in lab.protocol.excluded()
        for item in items:
            if subject.imported and (subject.name, parts[item.id]) not in sat:
                continue
            for attempt in attempts[item.id]:
                reply = replies.get(Slot(subject.name, item.id, attempt), MISSING)
                if not excluded or reply.status not in UNASKED:
                    rows.append(Result(subject.name, item, attempt, reply, lab.protocol.judge(item, reply)))
    store = lab.store
    round = shown_round(lab)
    return Results(
        study=lab.study,
        facts=store.facts(),
        items=items,
        subjects=subjects,
        rows=rows,
        sittings=store.sittings(),
        errata=store.errata(),
        sealed_keys={item.id: item.key for item in sealed},
        failed_tries=store.failed_tries(),
        key_seconds=store.key_seconds(),
        coding=coding_of(lab, round, items, rows) if round else None,
    )


def coding_of(lab: Lab, round: Round, items: Sequence[Item], rows: Iterable[Result]) -> Coding:
    codes = [code for code in lab.store.codes() if code.round == round.id]
    arrived = (row for row in rows if row.reply.status in FINAL and row.subject not in lab.protocol.excluded())
    wanted = [row for row in arrived if lab.protocol.to_code(row)]
    return Coding(round, codes, wanted, lab.protocol.accepts_model_codes(items))


def planned_if_possible(lab: Lab) -> list[str]:
    """For commands that only read. Stored replies stay readable whatever became of the study's files."""
    try:
        seal(lab)
        record_subjects(lab)
    except BadInput as error:
        if not lab.store.has_replies() or lab.store.facts()["protocol"] != lab.study.protocol:
            raise
        return [f"The study is shown as it was sealed. {error}", *follow_codebook(lab)]
    return follow_codebook(lab)


def _subjects(lab: Lab, replies: Mapping[Slot, Reply]) -> list[Subject]:
    """Those in study.toml, then those that left it or were never in it but have replies, then the excluded."""
    stored, collected = lab.store.subjects(), lab.store.subjects_with_collected_replies()
    subjects = {}
    for subject in lab.study.subjects:
        as_asked = {name: stored[subject.name][name] for name in CONDITIONS} if subject.name in collected else {}
        subjects[subject.name] = Subject.model_validate(subject.model_dump() | as_asked)
    present = {slot.subject for slot, reply in replies.items() if reply.imported} | collected
    for name, settings in stored.items():
        if name in present and name not in subjects:
            subjects[name] = Subject.model_validate(settings)
    for name in lab.protocol.excluded():
        subjects.setdefault(name, Subject(name=name, imported=True))
    return list(subjects.values())
