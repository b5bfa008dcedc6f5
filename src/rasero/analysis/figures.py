"""All the figures of a study: what `report --json` prints and the page shows."""

from collections import Counter
from typing import TYPE_CHECKING, Any, cast

from rasero.analysis.costs import python_costs, subject_costs
from rasero.analysis.figure_types import Figures, Omission, OmissionStatus, SubjectFigures
from rasero.analysis.flags import flags_of
from rasero.analysis.results import Results
from rasero.analysis.retractions import retraction_record
from rasero.analysis.seals import seal_history
from rasero.analysis.tool_use import tool_figures
from rasero.core.records import ANCHOR, FINAL, UNASKED, Json, Result
from rasero.grading.grader import GRADER_VERSION
from rasero.study.config import Subject

if TYPE_CHECKING:
    from rasero.extension.protocol import Protocol


def figures_of(results: Results, protocol: "Protocol[Any]") -> Figures:
    """Joins the protocol's figures to those that every study has."""
    analysed: Json = dict(protocol.analyse(results))
    analysed_subjects = analysed.pop("subjects", {})
    omissions = [_omission(row, results) for row in results.rows if row.reply.status not in FINAL]
    subjects = {}
    for subject in results.subjects:
        particular = analysed_subjects.get(subject.name, {})
        subjects[subject.name] = particular | _common(subject, results, particular.get("correct"))
        if subject.tools:
            subjects[subject.name]["tool_use"] = tool_figures(subject.name, results, protocol.outcome_mark)
    uncollected = sum(omission["status"] in UNASKED for omission in omissions)
    common: Figures = {
        "protocol": results.facts["protocol"],
        "language": results.facts["language"],
        "seal": results.facts["seal"],
        "seals": seal_history(results.facts, [item.id for item in results.items]),
        "grader_version": GRADER_VERSION,
        "items": len(results.items),
        "planned": len(results.rows),
        "uncollected": uncollected,
        "complete": not uncollected,
        "subjects": subjects,
        "python": python_costs(results),
        "coding": results.reliability,
        "errata": [erratum.as_json() for erratum in results.errata],
        "retractions": [retraction_record(withdrawn) for withdrawn in results.withdrawn],
        "omissions": omissions,
    }
    # The protocol's figures follow the subjects, and cannot replace the common ones that come after them.
    entries = list(common.items())
    split = list(common).index("subjects") + 1
    return cast(Figures, dict([*entries[:split], *analysed.items(), *entries[split:]]))


def _omission(row: Result, results: Results) -> Omission:
    subject, item, attempt = row.slot
    status = _omitted_as(row, results)
    return {"subject": subject, "item": item, "attempt": attempt, "status": status, "error": row.reply.error}


def _omitted_as(row: Result, results: Results) -> OmissionStatus:
    if row.attempt == ANCHOR and row.reply.status == "missing" and results.lacks_anchor(row.subject):
        return "unavailable"
    return row.reply.status


def _common(subject: Subject, results: Results, correct: int | None) -> SubjectFigures:
    replies = [row.reply for row in results.of(subject.name)]
    dates = sorted(reply.date for reply in replies if reply.date and reply.status != "error")
    sittings = results.sittings_of(subject.name)
    return {
        "model": subject.model,
        "exploratory": subject.exploratory,
        "size": subject.size,
        "planned": len(replies),
        "replies": sum(reply.status not in UNASKED for reply in replies),
        "imported": sum(reply.imported for reply in replies),
        "statuses": dict(Counter(reply.status for reply in replies)),
        "failed_tries": results.failed_tries[subject.name],
        "versions": list(dict.fromkeys(reply.version for reply in replies if reply.version)),
        "dates": [dates[0], dates[-1]] if dates else None,
        "conditions": sittings[-1].facts["parameters"] if sittings else {},
        "flags": [{"code": flag.code, "en": flag.text.en, "es": flag.text.es} for flag in flags_of(subject, results)],
        "cost": subject_costs(subject, results, correct),
    }
