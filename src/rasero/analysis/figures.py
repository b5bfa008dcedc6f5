"""All the figures of a study: what `report --json` prints and the page shows."""

from collections import Counter
from typing import TYPE_CHECKING, Any

from rasero.analysis.costs import python_costs, subject_costs
from rasero.analysis.flags import flags_of
from rasero.analysis.results import Results
from rasero.core.records import ANCHOR, FINAL, UNASKED, Json, Result
from rasero.grading.grader import GRADER_VERSION
from rasero.study.config import Subject

if TYPE_CHECKING:
    from rasero.extension.protocol import Protocol


def figures_of(results: Results, protocol: "Protocol[Any]") -> Json:
    own = protocol.analyse(results)
    analysed = own.pop("subjects", {})
    omissions = [
        row.slot._asdict() | {"status": _omitted_as(row, results), "error": row.reply.error}
        for row in results.rows
        if row.reply.status not in FINAL
    ]
    subjects = {s.name: analysed.get(s.name, {}) | _common(s, results) for s in results.subjects}
    for subject in results.subjects:
        subjects[subject.name]["cost"] = subject_costs(subject, results, subjects[subject.name].get("correct"))
    uncollected = sum(omission["status"] in UNASKED for omission in omissions)
    return {
        "protocol": results.facts["protocol"],
        "language": results.facts["language"],
        "seal": results.facts["seal"],
        "grader_version": GRADER_VERSION,
        "items": len(results.items),
        "planned": len(results.rows),
        "uncollected": uncollected,
        "complete": not uncollected,
        "subjects": subjects,
        **own,
        "python": python_costs(results),
        "coding": results.reliability,
        "errata": [erratum._asdict() for erratum in results.errata],
        "omissions": omissions,
    }


def _omitted_as(row: Result, results: Results) -> str:
    if row.attempt == ANCHOR and row.reply.status == "missing" and results.lacks_anchor(row.subject):
        return "unavailable"
    return row.reply.status


def _common(subject: Subject, results: Results) -> Json:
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
        "flags": [{"code": flag.code, **flag.text._asdict()} for flag in flags_of(subject, results)],
    }
