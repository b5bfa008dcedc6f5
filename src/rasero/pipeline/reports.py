"""`report`: judge again, and write report.html."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from rasero.document import Table
from rasero.pipeline.judging import judged, planned_if_possible
from rasero.pipeline.lab import Lab, Location, opened
from rasero.records import Json
from rasero.reporting.figures import figures_of
from rasero.reporting.findings import findings_of
from rasero.reporting.page import page_of
from rasero.tables.files import write_text
from rasero.words import Language, Voice, checked_language


@dataclass(frozen=True)
class Report:
    path: Path
    figures: Json = field(repr=False)
    """What `rasero report --json` prints."""
    findings: list[str]
    table: Table = field(repr=False)
    warnings: list[str]
    faults: list[str]
    """What made a run incomplete, or shows a bug of ours. The command then exits 1."""


def report(folder: Location, *, lang: Language | None = None) -> Report:
    """Judges the stored replies again and writes the report, by default in the study's language."""
    with opened(folder) as lab:
        return write_report(lab, lang and checked_language(lang), planned_if_possible(lab))


def write_report(lab: Lab, language: Language | None = None, warnings: list[str] | None = None) -> Report:
    results = judged(lab)
    figures = figures_of(results, lab.protocol)
    t = Voice(language or results.facts["language"])
    path = lab.folder / "report.html"
    write_text(path, page_of(results, figures, lab.protocol, t))
    return Report(
        path=path,
        figures=json.loads(json.dumps(figures)),
        findings=[point.text for point in findings_of(figures, lab.protocol, t)],
        table=lab.protocol.summary(figures, t),
        warnings=[*(warnings or []), *incompleteness(figures["uncollected"], len(results.rows))],
        faults=figures.get("faults", []),
    )


def incompleteness(uncollected: int, planned: int) -> list[str]:
    if not uncollected:
        return []
    return [f"The study is incomplete: {uncollected} of {planned} planned replies are missing or failed."]
