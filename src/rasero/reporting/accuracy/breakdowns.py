"""Accuracy by the values of a tag: in each part, and in all parts together."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rasero.analysis.accuracy import Scoring, tag_values
from rasero.analysis.accuracy_types import Gap, PartTally, ScoredFigures, ScoredSubject
from rasero.analysis.results import Results
from rasero.analysis.tally import so_far
from rasero.core.words import Voice
from rasero.document import Block, Cell, Chart, Table
from rasero.document.grids import Share, Side, share_grid
from rasero.reporting.accuracy.cells import score_cell, scored_link, scores_note, unasked_note
from rasero.reporting.accuracy.levels import levels_in_order
from rasero.reporting.accuracy.overview import Label, Subjects, ranked, ranked_in_part
from rasero.reporting.replies import tag_filter

MAX_TAG_VALUES = 300
_MOST_ROWS = 40
_MOST_COLUMNS = 4
"""With more values than this, a picture is easier to read than a table."""


class _Breakdown(NamedTuple):
    """The subjects of one part, or of the whole study, by one tag."""

    tag: str
    part: str | None
    subjects: Subjects
    values: Sequence[str]

    def tallies(self) -> Mapping[str, ScoredSubject | PartTally]:
        return {name: s["parts"][self.part] if self.part else s for name, s in self.subjects.items()}


def breakdown(
    results: Results, figures: ScoredFigures, tag: str, scoring: Scoring, label: Label, t: Voice
) -> Iterator[Block]:
    """Gives each part its own breakdown, if parts share a value of the tag, and then the whole study."""
    values = tag_values(results.items, tag)
    values = levels_in_order(values) if tag == "level" else values
    subjects = figures["subjects"]
    in_parts = [_graded(_Breakdown(tag, part, ranked_in_part(subjects, part), values)) for part in figures["parts"]]
    whole = _graded(_Breakdown(tag, None, ranked(subjects), values))
    is_pooled = sum(len(shown.values) for shown in in_parts) > len(whole.values)
    has_gap = bool(scoring.contrast and tag == scoring.contrast.tag)
    for shown in [*(in_parts if is_pooled else []), whole]:
        if shown.values and len(whole.values) > 1:
            yield from _blocks(shown, is_pooled, has_gap, label, t)


def _graded(shown: _Breakdown) -> _Breakdown:
    """Keeps the values on which some subject is graded."""
    found = {value for tally in shown.tallies().values() for value in tally["by"][shown.tag]}
    return shown._replace(values=[value for value in shown.values if value in found])


def _blocks(shown: _Breakdown, is_pooled: bool, has_gap: bool, label: Label, t: Voice) -> Iterator[Block]:
    by = t("by ", "por ") + label(shown.tag).lower()
    title = f"{label(shown.part)}, {by}" if shown.part else by.capitalize()
    if len(shown.values) > MAX_TAG_VALUES:
        field = f"parts.{shown.part}.by.{shown.tag}" if shown.part else f"by.{shown.tag}"
        yield t(
            f"{title}: there are {len(shown.values)} groups, too many for this page. “rasero report --json” gives "
            f"them all, under each subject's “{field}”.",
            f"{title}: hay {len(shown.values)} grupos, demasiados para esta página. «rasero report --json» los da "
            f"todos, en «{field}» de cada sujeto.",
        )
        return
    notes = [t("All parts together.", "Todas las partes juntas.")] if is_pooled and not shown.part else []
    if any(tally["so_far"] for tally in shown.tallies().values()):
        notes.append(unasked_note(t))
    names = [t.subject(name, subject["exploratory"]) for name, subject in shown.subjects.items()]
    values, cells = [*map(label, shown.values)], _cells(shown, t)
    if len(values) > _MOST_COLUMNS:
        sides = Side(t("Subject", "Sujeto"), names), Side(label(shown.tag), values)
        yield Chart(title, _picture(title, shown, *sides, cells, t), " ".join(notes))
        turned = zip(values, zip(*cells, strict=True), strict=True)
        rows: list[list[Cell | str]] = [[value, *row] for value, row in turned]
        title += t(", with intervals", ", con intervalos")
        yield Table(title, [label(shown.tag), *names], rows, " ".join([scores_note(t), *notes]), folded=True)
        return
    gaps = [tally["gap"] for tally in shown.tallies().values()]
    columns = [t("Subject", "Sujeto"), *values]
    if has_gap and any(gaps):
        columns.append(t("Gap", "Brecha"))
        cells = [[*row, _gap_cell(gap, t)] for row, gap in zip(cells, gaps, strict=True)]
        notes.append(
            t(
                "The gap is the accuracy on the type expected to be easier, less that on the harder, with its 95% "
                "interval, which rests on the clusters of both.",
                "La brecha es el acierto en el tipo que se espera más fácil menos el del más difícil, con su "
                "intervalo del 95 %, que se basa en los grupos de ambos.",
            )
        )
    rows = [[name, *row] for name, row in zip(names, cells, strict=True)]
    yield Table(title, columns, rows, " ".join([scores_note(t), *notes]))


def _cells(shown: _Breakdown, t: Voice) -> list[list[Cell]]:
    def link(name: str, value: str) -> str:
        return scored_link(name, shown.subjects[name], **{"part": shown.part, tag_filter(shown.tag): value})

    return [
        [score_cell(tally["by"][shown.tag].get(value), link(name, value), t) for value in shown.values]
        for name, tally in shown.tallies().items()
    ]


def _picture(title: str, shown: _Breakdown, subjects: Side, values: Side, cells: list[list[Cell]], t: Voice) -> str:
    shares: list[list[Share | None]] = []
    for name, tally, row in zip(subjects.names, shown.tallies().values(), cells, strict=True):
        shares.append([])
        for value, heading, cell in zip(shown.values, values.names, row, strict=True):
            found = tally["by"][shown.tag].get(value)
            accuracy = so_far(found)["accuracy"] if found else None
            hint = f"{name} · {heading}: {cell.text} ({cell.aside})"
            shares[-1].append(None if accuracy is None else Share(accuracy, cell.text, hint, cell.link))
    caption = t(
        "Right replies out of those asked for. An empty cell has no replies.",
        "Respuestas correctas sobre las pedidas. Una celda vacía no tiene respuestas.",
    )
    if len(subjects.names) < len(values.names) <= _MOST_ROWS:  # long names read better beside a row
        return share_grid(title, values, subjects, list(zip(*shares, strict=True)), caption, t)
    return share_grid(title, subjects, values, shares, caption, t)


def _gap_cell(gap: Gap | None, t: Voice) -> Cell:
    if not gap:
        return Cell(t.percent(None))
    return Cell(t.percent(gap["difference"]), aside=t.percents(gap["interval"]))
