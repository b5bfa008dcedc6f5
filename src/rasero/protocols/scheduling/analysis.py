"""From verdicts on schedules to figures: the result, the schedule and the proof, counted apart."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import cast

from rasero.analysis.accuracy_types import AccuracyAnalysis, SubjectAccuracy
from rasero.analysis.results import Results, by_tag
from rasero.core.records import Result
from rasero.protocols.scheduling.figure_types import (
    Checks,
    OptimalSchedules,
    SchedulingAnalysis,
    SchedulingTally,
    SubjectScheduling,
)
from rasero.protocols.scheduling.judging import ERROR_KINDS, ScheduleDetails


def scheduling_figures(accuracy: AccuracyAnalysis, results: Results) -> SchedulingAnalysis:
    """Adds the three checks to the figures of accuracy."""
    subjects = {name: _subject(subject, results.of(name)) for name, subject in accuracy["subjects"].items()}
    main = [subjects[subject.name] for subject in results.subjects if not subject.exploratory]
    unproved, proved = sum(subject["partial"] for subject in main), sum(subject["pass"] for subject in main)
    faults = [f"{row.subject}, {row.item.id}: {fault}" for row in results.rows if (fault := _details(row).get("fault"))]
    optimal = OptimalSchedules(total=unproved + proved, unproved=unproved)
    return cast(SchedulingAnalysis, {**accuracy, "subjects": subjects, "faults": faults, "optimal_schedules": optimal})


def _subject(accuracy: SubjectAccuracy, rows: Sequence[Result]) -> SubjectScheduling:
    by: dict[str, dict[str, SchedulingTally]] = {}
    for tag, tallies in accuracy["by"].items():
        tagged = by_tag(rows, tag)
        by[tag] = {value: {**tally, **_checks(tagged[value])} for value, tally in tallies.items()}
    return cast(SubjectScheduling, {**accuracy, **_checks(rows), "by": by})


def _checks(rows: Sequence[Result]) -> Checks:
    outcomes = Counter(row.verdict.outcome for row in rows)
    verdicts = list(map(_details, rows))
    gaps = [gap for details in verdicts if (gap := details.get("gap")) is not None]
    errors = Counter(code for details in verdicts if (code := details["proof_error"]))
    return {
        "pass": outcomes["pass"],
        "partial": outcomes["partial"],
        "fail": outcomes["fail"],
        "optimal": sum(bool(details["optimal"]) for details in verdicts),
        "schedule_valid": sum(details["schedule_valid"] for details in verdicts),
        "proof_valid": sum(details["proof_valid"] for details in verdicts),
        "proof_errors": dict(errors),
        "mean_gap": fmean(gaps) if gaps else None,
        "proof_error_kinds": {kind: sum(errors[code] for code in codes) for kind, codes in ERROR_KINDS.items()},
    }


def _details(row: Result) -> ScheduleDetails:
    return cast(ScheduleDetails, row.verdict.details)
