"""What must hold of a study's conditions before any call, and what a plan says of them."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from rasero.core.errors import BadInput, clip, some
from rasero.lab.opening import Lab
from rasero.study.config import Subject
from rasero.subjects.route import Route

_TOOL_LIMITS = ("max_turns", "tool_seconds", "tool_memory", "tool_output")


def refuse_idle_conditions(lab: Lab, routes: Sequence[Route]) -> None:
    """Raise BadInput if two conditions would ask a subject alike: any effect between them would be noise."""
    route_of = {route.subject.name: route for route in routes}
    for subject, names in lab.study.seats(route_of).items():
        heeded = {condition: _what_is_heeded(route_of[name]) for condition, name in names.items()}
        for first, second in combinations(names, 2):
            if heeded[first] == heeded[second]:
                why = _why_alike(route_of[names[first]], route_of[names[second]])
                raise BadInput(
                    f"{lab.folder / 'study.toml'}: condition {second!r} changes nothing for subject {subject!r}, which "
                    f"would be asked just as under {first!r}: {why}. Make the conditions differ in a setting that the "
                    "model heeds, or remove the condition or the subject."
                )


def changes_of_api(lab: Lab, routes: Sequence[Route]) -> Iterator[str]:
    """Warn where a condition also moves a subject to another of its provider's APIs."""
    dialects = {route.subject.name: route.provider.dialect for route in routes}
    for names in lab.study.seats(dialects).values():
        baseline, *others = names.values()
        for name in others:
            if dialects[name] != dialects[baseline]:
                yield (
                    f"{name}: It is asked through the {dialects[name]} API, and {baseline} through "
                    f"{dialects[baseline]}, so its effect includes that change. For one API, set "
                    f'dialect = "{dialects[name]}" in providers.toml.'
                )


def condition_notes(lab: Lab) -> Iterator[str]:
    """Say what becomes of the replies that a subject gave before the conditions were what they are."""
    study, stored = lab.study, lab.store.subjects()
    answered, declared = lab.store.subjects_with_replies(), {subject.name for subject in lab.study.subjects}
    left = [subject for name, subject in stored.items() if name in answered and name not in declared]
    for subject in study.subjects:
        seat = study.seat_of(subject.name)
        if seat and seat.name != subject.name:
            yield (
                f"{subject.name} replied before there were conditions, as it is asked under {seat.condition!r}. "
                f"Those replies count for {seat.name}, which keeps the name {subject.name}."
            )
        elif subject.name not in answered and (twin := _twin_among(left, subject, is_seated=bool(seat))):
            yield (
                f"{subject.name} would be asked just as {twin} was, whose replies stay in the report. If you only "
                "renamed or removed a condition, put it back, or the same calls will be paid for again."
            )
    seated = study.seats(declared)
    for subject in left:
        if subject.name in seated:
            yield (
                f"{subject.name} has earlier replies that count for no condition. They stay in the report under that "
                "name, and enter no contrast. To use them, have a new condition ask as it was asked."
            )


def _twin_among(left: Sequence[Subject], subject: Subject, *, is_seated: bool) -> str | None:
    """Find the same subject, asked alike, under a condition that study.toml no longer has."""
    plain = subject.name.rpartition("/")[0] if is_seated else subject.name
    alike = (other.name for other in left if not other.imported and other.conditions() == subject.conditions())
    return next((name for name in alike if name.rpartition("/")[0] == plain), None)


def _what_is_heeded(route: Route) -> object:
    """The request less what the provider ignores, and the limits of its tool if it has one."""
    subject = route.subject
    heeded = replace(route, subject=subject.model_copy(update=dict.fromkeys(_with_fate(route, "ignored_by_provider"))))
    limits = [getattr(subject, limit) for limit in _TOOL_LIMITS] if subject.tools else []
    return route.base_url, json.loads(heeded.request("")), limits


def _with_fate(route: Route, status: str) -> list[str]:
    return [name for name, fate in route.fates.items() if fate["status"] == status]


def _why_alike(first: Route, second: Route) -> str:
    before, after = first.subject.conditions(), second.subject.conditions()
    if not (varied := [name for name in after if before[name] != after[name]]):
        return "both have the same settings, counting the subject's own and the protocol's defaults"
    ignored, omitted = (
        _with_fate(first, fate) + _with_fate(second, fate) for fate in ("ignored_by_provider", "omitted")
    )
    reasons = []
    for name in varied:
        if name in ignored:
            reasons.append(f"its provider ignores {name}")
        elif name in omitted:
            reasons.append(f"its provider refuses that {name}, so none is sent")
        elif name in _TOOL_LIMITS:
            reasons.append(f'{name} matters only with tools = ["python"]')
        else:
            reasons.append(f"{name} = {clip(repr(after[name]), 40)} sends the same request")
    return some(reasons)
