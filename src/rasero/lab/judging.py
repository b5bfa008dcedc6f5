"""Judge every planned reply. This and all that follows are pure functions of the store."""

from collections.abc import Iterable, Sequence
from functools import partial

from rasero.analysis.results import Results
from rasero.analysis.retractions import Withdrawn
from rasero.coding.settling import Coding
from rasero.core.progress import tracked
from rasero.core.records import FINAL, MISSING, UNASKED, Item, Reply, Result, Round, Slot, Verdict
from rasero.core.shelved import amended, whole
from rasero.core.turns import Episode, calls_in, stop_of
from rasero.grading.reasons import verdict_on_call
from rasero.lab.confidence import with_confidence
from rasero.lab.opening import Lab
from rasero.lab.roster import subjects_shown
from rasero.lab.rounds import shown_round


def judged(lab: Lab, *, awaited: bool = False) -> Results:
    """Judges one reply at a time. Long texts stay in the store, so the results serve only while `lab` is open.

    An imported subject has rows only for the parts that it has sat. With `awaited`, one that has sat none has all.
    """
    sealed = lab.store.items()
    items = lab.amended(sealed)
    replies, verdicts = _judged_as_read(lab, items)
    episodes = _episodes(lab, replies)
    for slot, episode in episodes.items():
        if episode.last:
            replies[slot] = amended(episode.last, episode.totals())
    attempts = lab.attempts(items, replies)
    parts = {item.id: item.tags.get("part") for item in items}
    sat = {(slot.subject, parts.get(slot.item)) for slot in replies}
    subjects = subjects_shown(lab, replies)
    started = {subject for subject, _ in sat}
    rows = []
    for subject in subjects:
        excluded = subject.name in lab.protocol.excluded()
        sits_all = not subject.imported or (awaited and subject.name not in started)
        for item in items:
            if not sits_all and (subject.name, parts[item.id]) not in sat:
                continue
            for attempt in attempts[item.id]:
                reply = replies.get(slot := Slot(subject.name, item.id, attempt), MISSING)
                if not excluded or reply.status not in UNASKED:
                    verdict = verdicts.get(slot) or lab.protocol.judge(item, whole(reply))
                    rows.append(Result(subject.name, item, attempt, reply, verdict))
    rows = with_confidence(lab, rows)
    store = lab.store
    round = shown_round(lab)
    return Results(
        study=lab.study,
        facts=lab.facts(),
        items=items,
        subjects=subjects,
        rows=rows,
        sittings=store.sittings(),
        errata=store.errata(),
        sealed_keys={item.id: item.key for item in sealed},
        failed_tries=store.failed_tries(),
        failures=list(store.tries(only_failed=True)),
        first_pricing=lab.first_pricing,
        episodes=episodes,
        withdrawn=_withdrawn(lab, items),
        key_seconds=store.key_seconds(),
        coding=coding_of(lab, round, items, rows) if round else None,
    )


def _judged_as_read(lab: Lab, items: Sequence[Item]) -> tuple[dict[Slot, Reply], dict[Slot, Verdict]]:
    """Gives what `Store.replies` would, and the verdicts of the final ones, in one pass over the texts."""
    by_id = {item.id: item for item in items}
    replies: dict[Slot, Reply] = {}
    verdicts: dict[Slot, Verdict] = {}
    for slot, reply, to_keep in tracked(lab.store.tries_in_hand(), "Judging", lab.store.count_tries()):
        if replies.get(slot, MISSING).status in FINAL:
            continue
        replies[slot] = to_keep
        if reply.status in FINAL and slot.item in by_id:
            verdicts[slot] = _verdict(lab, by_id[slot.item], reply)
    for slot in lab.store.slots_in_mid_reply():
        replies.pop(slot, None)
    return replies, verdicts


def _verdict(lab: Lab, item: Item, reply: Reply) -> Verdict:
    if stop := stop_of(reply):
        return verdict_on_call(stop, reply, partial(lab.protocol.judge, item))
    return lab.protocol.judge(item, reply)


def _withdrawn(lab: Lab, items: Sequence[Item]) -> list[Withdrawn]:
    by_id = {item.id: item for item in items}
    withdrawn = []
    for (subject, id, attempt), reply, reason, date, _ in lab.store.retractions():
        if item := by_id.get(id):  # the item of a failed call may have gone with a replaced seal
            result = Result(subject, item, attempt, reply, _verdict(lab, item, reply))
            withdrawn.append(Withdrawn(result, reason, date))
    return withdrawn


def _episodes(lab: Lab, replies: dict[Slot, Reply]) -> dict[Slot, Episode]:
    """Joins each reply to the turns that led to it. A reply that only made an unanswered call is one too."""
    episodes = {
        slot: Episode([], last) for slot, last in replies.items() if last.status == "truncated" and calls_in(last)
    }
    for slot, turns in lab.store.turns().items():
        last = replies.get(slot, MISSING)
        episodes[slot] = Episode(turns, None if last.status in UNASKED or last.imported else last)
    return episodes


def coding_of(lab: Lab, round: Round, items: Sequence[Item], rows: Iterable[Result]) -> Coding:
    codes = [code for code in lab.store.codes() if code.round == round.id]
    arrived = (row for row in rows if row.reply.status in FINAL and row.subject not in lab.protocol.excluded())
    wanted = [row for row in arrived if lab.protocol.to_code(row)]
    return Coding(round, codes, wanted, lab.protocol.accepts_model_codes(items), lab.protocol.guessed_tags())


def incompleteness(uncollected: int, planned: int) -> list[str]:
    if not uncollected:
        return []
    return [f"The study is incomplete: {uncollected} of {planned} planned replies are missing or failed."]
