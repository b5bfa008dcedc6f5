"""The calls that a run would make, and what would go amiss in them."""

from collections.abc import Sequence

from rasero.analysis.flags import foreseen
from rasero.collect import sandbox
from rasero.collect.sitting import Call
from rasero.core.errors import BadInput, some
from rasero.core.records import ANCHOR, FINAL, MISSING, Item, Slot
from rasero.lab.conditions import changes_of_api, refuse_idle_conditions
from rasero.lab.opening import Lab
from rasero.study.config import Subject
from rasero.subjects.credentials import key_for, refuse_exposed_key
from rasero.subjects.providers import REVISION
from rasero.subjects.route import Route, route_to


def routes_of(lab: Lab) -> list[Route]:
    revisions = table_revisions(lab)
    called = [subject for subject in taking_part(lab) if not subject.imported]
    routes = [route_to(subject, lab.folder, revisions.get(subject.name, REVISION)) for subject in called]
    for route in routes:
        if route.subject.name not in revisions:  # once it has replies its conditions cannot change
            refuse_exposed_key(route, lab.folder)
    refuse_idle_conditions(lab, routes)
    return routes


def table_revisions(lab: Lab) -> dict[str, int]:
    """Find the revision of the table of providers that each subject with replies keeps to."""
    answered = lab.store.subjects_with_collected_replies()
    return {s.subject: s.facts.get("table_revision", 1) for s in lab.store.sittings() if s.subject in answered}


def taking_part(lab: Lab) -> list[Subject]:
    return [subject for subject in lab.study.subjects if subject.name not in lab.protocol.excluded()]


def pending(
    lab: Lab, routes: Sequence[Route], items: Sequence[Item], retry_timeouts: bool = False
) -> list[tuple[Route, list[Call]]]:
    replies = lab.store.replies()
    attempts = lab.attempts(items, replies)
    done = FINAL if retry_timeouts else (*FINAL, "timeout")
    work = []
    for route in routes:
        calls = [
            Call(slot, item.prompt)
            for item in items
            for attempt in attempts[item.id]
            if (attempt != ANCHOR or route.can_anchor)
            and replies.get(slot := Slot(route.subject.name, item.id, attempt), MISSING).status not in done
        ]
        if calls:
            _refuse_another_request(lab, route)
        # Calls that failed before go last, so that they cannot keep the rest waiting. Whole rounds
        # of attempts go first, so that a run cut short has seen every item.
        work.append((route, sorted(calls, key=lambda call: (call.slot in replies, call.slot.attempt))))
    return work


def _refuse_another_request(lab: Lab, route: Route) -> None:
    """The table of providers shapes a request as much as the subject's own settings do."""
    if (earlier := lab.store.answered_request(route.subject.name)) and (fields := route.differences(earlier)):
        raise BadInput(
            f"{lab.folder / 'providers.toml'}: subject {route.subject.name!r} has replies, and its provider's entry "
            f"now changes {some(fields)} in the request. Restore the entry, or add a new subject under another name."
        )


def conflicts(lab: Lab, routes: Sequence[Route], items: Sequence[Item]) -> list[str]:
    anchored = any(ANCHOR in lab.protocol.attempts(item) for item in items)
    found = []
    for route in routes:
        said = [flag.text.en for flag in foreseen(route.subject, route.facts())]
        if anchored and not route.can_anchor:
            said.append("Temperature 0 cannot be had, so its anchors are unavailable and will not be called.")
        if advice := route.advice(anchored=anchored):
            said.append(advice)
        if outdated := route.outdated():
            said.append(
                f"It goes on as it began, under an earlier table of providers. Today's would change its "
                f"{', '.join(outdated)}: for that, add a new subject under another name."
            )
        if route.provider.untried:
            said.append("This provider's entry is untried. Check it with `rasero doctor` before a run.")
        if route.provider.uncapped_reasoning:
            said.append("Its reasoning may not count towards max_tokens, so it may cost more than shown or budgeted.")
        try:
            key_for(route, lab.folder)
        except BadInput as error:
            said.append(str(error))
        if route.subject.tools and (advice := sandbox.missing()):
            said.append(advice)
        found += [f"{route.subject.name}: {text}" for text in said]
    return [*found, *changes_of_api(lab, routes)]


def refuse_without_sandbox(lab: Lab, work: Sequence[tuple[Route, Sequence[Call]]]) -> None:
    """Raises BadInput before any call, so that a baseline is not bought for a condition that cannot follow."""
    needing = [route.subject.name for route, calls in work if calls and route.subject.tools]
    if needing and (advice := sandbox.missing()):
        raise BadInput(f"{lab.folder}: nothing was called, because {some(needing)} cannot run here. {advice}")
