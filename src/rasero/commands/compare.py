"""`compare`: what changed from one study or bundle to another. Nothing in either is changed."""

import json
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from rasero.analysis.change.differences import study_differences
from rasero.analysis.change.pairing import by_condition, paired_subjects
from rasero.analysis.change.types import ChangeFigures, Side
from rasero.analysis.results import Results
from rasero.analysis.retractions import retraction_record
from rasero.bundle.opening import is_bundle, opened_bundle
from rasero.core.errors import BadInput
from rasero.core.records import Json
from rasero.core.words import Language, Voice, checked_language
from rasero.document import Table
from rasero.document.notebook import framed
from rasero.document.saving.folder import checked_folder, write_figures
from rasero.extension.comparer import comparer_of
from rasero.files.atomic import write_text
from rasero.lab.judging import judged
from rasero.lab.opening import Lab, Location, opened
from rasero.lab.reading import sealed_view
from rasero.reporting.change.page import change_findings, change_page


@dataclass(frozen=True)
class Compared:
    path: Path | None
    """Where the page was written, if it was."""
    figures: Json = field(repr=False)
    """What `rasero compare --json` prints."""
    findings: list[str]
    table: Table = field(repr=False)
    page: str = field(repr=False)
    """The page's HTML."""
    warnings: list[str]
    faults: list[str]
    """What failed `fail_if_worse`. The command then exits 1."""

    def _repr_html_(self) -> str:
        return framed(self.page, self.findings, self.path)


def compare(
    first: Location,
    second: Location,
    *,
    pair: Mapping[str, str] | None = None,
    out: Location | None = None,
    lang: Language | None = None,
    fail_if_worse: bool = False,
    figures: Location | None = None,
) -> Compared:
    """Gives the change from the first study or bundle to the second. Nothing in either is changed.

    `pair` maps subjects of the first to subjects of the second; the rest pair by name. `out` is a file for the page,
    whose language is the first study's unless `lang` is given. With `fail_if_worse`, a detectable drop in accuracy or
    a missing reply is a fault. `figures` is a folder for the charts and tables, as in `report`.
    """
    path = None if out is None else Path(out)
    if path and path.is_dir():
        raise BadInput(f"{path} is a folder. Give --out a file, such as {path / 'comparison.html'}")
    figures_folder = checked_folder(figures)
    for target, fix in ((path, "--out a file"), (figures_folder, "--figures a folder")):
        if target and (side := side_holding(target, first, second)):
            raise BadInput(f"{target} is in {side}, which a comparison never changes. Give {fix} elsewhere.")
    language = lang and checked_language(lang)
    with _only_read(Path(first)) as a, _only_read(Path(second)) as b:
        if a.study.protocol != b.study.protocol:
            raise BadInput(
                f"the protocol of {first} is {a.study.protocol}, and that of {second} is {b.study.protocol}. "
                "Only studies of the same protocol can be compared."
            )
        before, after = _judged_in_full(a), _judged_in_full(b)
        asked = by_condition(pair or {}, before, after)
        subjects = paired_subjects(_names(before, first), _names(after, second), asked)
        comparer = comparer_of(a.protocol, before, after, subjects)
        faults = comparer.failures() if fail_if_worse else []
        change: ChangeFigures = {
            "protocol": a.study.protocol,
            "first": _side(before, first, {names.first for names in subjects}),
            "second": _side(after, second, {names.second for names in subjects}),
            "items": comparer.items,
            "differences": study_differences(before, after),
            "pairs": comparer.pairs,
        }
        t = Voice(language or before.facts["language"])
        page = change_page(change, comparer, a.protocol.title, t)
        html = "".join(page.html)
        if path:
            write_text(path, html)
        warnings = list(dict.fromkeys(f"{lab.folder}: {warning}" for lab in (a, b) for warning in lab.warnings))
        if figures_folder:
            warnings += write_figures(page.catalogue, figures_folder, "compare")
        return Compared(
            path=path,
            figures=json.loads(json.dumps(change)),
            findings=[finding.text for finding in change_findings(change, comparer, t)],
            table=comparer.summary(t),
            page=html,
            warnings=warnings,
            faults=faults,
        )


def side_holding(path: Path, *sides: Location) -> Location | None:
    """Finds the study or bundle in whose folder a file would be."""
    return next((side for side in sides if path.resolve().is_relative_to(Path(side).resolve())), None)


@contextmanager
def _only_read(folder: Path) -> Iterator[Lab]:
    if is_bundle(folder):
        with opened_bundle(folder) as lab:
            yield lab
        return
    if not (folder / "study.toml").is_file():
        raise BadInput(f"{folder} is neither a study nor a bundle. Give a folder that holds study.toml or study.json.")
    with opened(folder, write=False) as lab:
        if not lab.store.is_sealed():
            raise BadInput(f"{folder} has no replies to compare. First: rasero run {folder}")
        yield sealed_view(lab)


def _judged_in_full(lab: Lab) -> Results:
    """Fills in the protocol's default options, so that one written out does not differ from one left unsaid."""
    options = lab.protocol.options.model_dump(mode="json")
    return replace(judged(lab), study=lab.study.model_copy(update={"options": options}))


def _names(results: Results, folder: Location) -> list[str]:
    if not results.subjects:
        raise BadInput(f"{folder} has no subjects to compare. Add some to it, or import their replies.")
    return [subject.name for subject in results.subjects]


def _side(results: Results, folder: Location, paired: Collection[str]) -> Side:
    return {
        "name": str(folder),
        "title": results.study.title,
        "language": results.facts["language"],
        "seal": results.facts["seal"],
        "unpaired_subjects": [subject.name for subject in results.subjects if subject.name not in paired],
        "retractions": [retraction_record(withdrawn) for withdrawn in results.withdrawn],
    }
