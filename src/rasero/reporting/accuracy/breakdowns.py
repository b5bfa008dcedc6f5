"""Accuracy by the values of a tag."""

from collections.abc import Iterator

from rasero.analysis.accuracy import Scoring, tag_values
from rasero.analysis.accuracy_types import ScoredFigures
from rasero.analysis.results import Results
from rasero.core.words import Voice
from rasero.document import Block, Cell, Table, replies_link
from rasero.reporting.accuracy.levels import levels_in_order
from rasero.reporting.accuracy.overview import Label, ranked, score_cell
from rasero.reporting.replies import tag_filter

MAX_TAG_VALUES = 60


def breakdown(
    results: Results, figures: ScoredFigures, tag: str, scoring: Scoring, label: Label, t: Voice
) -> Iterator[Block]:
    subjects = ranked(figures["subjects"])
    values = [v for v in tag_values(results.items, tag) if any(v in s["by"][tag] for s in subjects.values())]
    if not 1 < len(values) <= MAX_TAG_VALUES:
        return
    values = levels_in_order(values) if tag == "level" else values
    names = [t.subject(name, subject["exploratory"]) for name, subject in subjects.items()]
    cells = [
        [score_cell(s["by"][tag].get(v), replies_link(subject=name, **{tag_filter(tag): v}), t) for v in values]
        for name, s in subjects.items()
    ]
    title = t("By ", "Por ") + label(tag).lower()
    if len(values) > max(5, len(names)):  # the longer side goes down the page
        turned = zip(map(label, values), zip(*cells, strict=True), strict=True)
        yield Table(title, [label(tag), *names], [[value, *row] for value, row in turned])
        return
    columns = [t("Subject", "Sujeto"), *map(label, values)]
    if scoring.contrast and tag == scoring.contrast.tag and any(subject["gap"] for subject in subjects.values()):
        columns.append(t("Gap", "Brecha"))
        for row, subject in zip(cells, subjects.values(), strict=True):
            gap = subject["gap"]
            row.append(Cell(t.percent(gap["difference"]), aside=t.percents(gap["interval"])) if gap else Cell("–"))
    yield Table(title, columns, [[name, *row] for name, row in zip(names, cells, strict=True)])
