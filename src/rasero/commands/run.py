"""`run`: plan, collect, judge, report."""

import sys
from dataclasses import replace

from rasero.collect.earlier_blocks import without_blocked
from rasero.collect.runner import collect
from rasero.commands.report import Report, write_report
from rasero.core.errors import BadInput
from rasero.core.progress import progress_shown
from rasero.core.records import MISSING, UNASKED
from rasero.lab.conditions import condition_notes
from rasero.lab.gate import check_threshold
from rasero.lab.money import budget_for
from rasero.lab.opening import Lab, Location, opened
from rasero.lab.pending import conflicts, pending, refuse_without_sandbox, routes_of
from rasero.lab.prices import record_version_prices
from rasero.lab.reading import sealed_view
from rasero.lab.roster import check_subjects, record_subjects
from rasero.lab.sealing import seal_changes
from rasero.study.lock import exclusive
from rasero.subjects.route import Route


def run(
    folder: Location,
    *,
    retry_timeouts: bool = False,
    budget: float | None = None,
    progress: bool = True,
    fail_under: float | None = None,
) -> Report:
    """Collects what is missing and writes the report. Running it again resumes.

    `budget` is in US dollars, for the whole study, and overrides the one in study.toml. With `fail_under`, a share
    such as 0.8, a subject whose accuracy is lower or whose replies are missing is a fault.
    """
    with progress_shown(progress), opened(folder) as lab, exclusive(lab.folder):
        check_threshold(fail_under, lab)
        routes = routes_of(lab)
        check_subjects(lab)
        if not lab.study.subjects and not lab.store.has_replies():
            raise BadInput(f"{lab.folder / 'study.toml'}: there are no subjects. Add a [[subjects]] table.")
        notes = [*seal_changes(lab), *condition_notes(lab)]
        record_subjects(lab)
        faults = _collect(lab, routes, notes, retry_timeouts, budget, progress)
        report = write_report(sealed_view(lab), fail_under=fail_under)
        unsaid = [] if progress else notes
        return replace(report, warnings=unsaid + report.warnings, faults=faults + report.faults)


def _collect(
    lab: Lab, routes: list[Route], notes: list[str], retry_timeouts: bool, limit: float | None, progress: bool
) -> list[str]:
    items = lab.store.items()
    if progress:
        print(f"Seal: {lab.store.facts()['seal']}", *notes, *conflicts(lab, routes, items), sep="\n", file=sys.stderr)
    unanswered = pending(lab, routes, items, retry_timeouts)
    refuse_without_sandbox(lab, unanswered)
    work = [
        (route, left) for route, calls in unanswered if calls and (left := without_blocked(route, calls, lab.store))
    ]
    stops = collect(work, lab.folder, lab.store, budget_for(lab, routes, items, limit), progress) if work else {}
    record_version_prices(lab, [route.subject for route, _ in work])
    if not stops and not lab.store.failed_tries():
        return []
    replies = lab.store.replies()
    faults = []
    for route, calls in work:
        name, tried = route.subject.name, (replies.get(call.slot, MISSING) for call in calls)
        if unasked := [reply for reply in tried if reply.status in UNASKED]:
            errors = [f"The last error: {reply.error}" for reply in unasked if reply.error]
            cause = stops.get(name) or (errors[-1] if errors else "")
            faults.append(f"{name}: {len(unasked)} of {len(calls)} calls failed or were not made. {cause}")
    return faults
