"""`report`: judge again, and write report.html."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from rasero.analysis.figure_types import Figures
from rasero.analysis.figures import figures_of
from rasero.core.errors import BadInput
from rasero.core.records import Json
from rasero.core.words import Language, Voice, checked_language
from rasero.document import Table
from rasero.document.notebook import LARGEST_PAGE, framed, framed_file
from rasero.document.saving.folder import checked_folder, write_figures
from rasero.files.atomic import write_text
from rasero.lab.gate import check_threshold, shortfalls
from rasero.lab.judging import incompleteness, judged
from rasero.lab.opening import Lab, Location
from rasero.lab.reading import as_sealed
from rasero.reporting.findings import findings_of
from rasero.reporting.page import page_of


@dataclass(frozen=True)
class Report:
    path: Path
    figures: Json = field(repr=False)
    """What `rasero report --json` prints."""
    findings: list[str]
    table: Table = field(repr=False)
    warnings: list[str]
    faults: list[str]
    """What made a run incomplete, failed `fail_under`, or shows a bug of ours. The command then exits 1."""
    _page: bytes | None = field(default=None, repr=False, compare=False)
    """Kept, unless it is too large to display, since the study's next report replaces the file."""

    def _repr_html_(self) -> str:
        if self._page is None:
            return framed_file(self.path, self.findings)
        return framed(self._page.decode(), self.findings, self.path)


def report(
    folder: Location,
    *,
    lang: Language | None = None,
    beside: Sequence[Location] = (),
    fail_under: float | None = None,
    figures: Location | None = None,
) -> Report:
    """Judges the stored replies again and writes the report. `beside` names other studies to show with it.

    With `fail_under`, a share such as 0.8, a subject whose accuracy is lower or whose replies are missing is a fault.
    `figures` is a folder in which to write every chart as SVG and PDF, and every table as CSV and LaTeX.
    """
    figures_folder = checked_folder(figures)
    with as_sealed(folder) as lab:
        check_threshold(fail_under, lab)
        others = [_other_study(other, lab) for other in beside]
        return write_report(lab, lang and checked_language(lang), others, fail_under, figures_folder)


def _other_study(folder: Location, main: Lab) -> tuple[str, Figures]:
    with as_sealed(folder) as lab:
        if lab.study.protocol != main.study.protocol:
            raise BadInput(f"{folder} is a {lab.study.protocol} study. Only one of the same protocol can go beside.")
        main.warnings.extend(f"{folder}: {warning}" for warning in lab.warnings)
        return lab.study.title or lab.folder.resolve().name, figures_of(judged(lab), lab.protocol)


def write_report(
    lab: Lab,
    language: Language | None = None,
    others: Sequence[tuple[str, Figures]] = (),
    fail_under: float | None = None,
    figures_folder: Path | None = None,
) -> Report:
    results = judged(lab)
    figures = figures_of(results, lab.protocol)
    t = Voice(language or results.facts["language"])
    path = lab.followed().folder / "report.html"
    page = page_of(results, figures, lab.protocol, t, others)
    write_text(path, page.html)
    of_figures = write_figures(page.catalogue, figures_folder, "report") if figures_folder else []
    return Report(
        path=path,
        figures=json.loads(json.dumps(figures)),
        findings=[point.text for point in findings_of(figures, lab.protocol, t)],
        table=lab.protocol.summary(figures, t),
        warnings=[*lab.warnings, *incompleteness(figures["uncollected"], len(results.rows)), *of_figures],
        faults=[*figures.get("faults", []), *shortfalls(figures, fail_under, lab)],
        _page=path.read_bytes() if path.stat().st_size <= LARGEST_PAGE else None,
    )
