"""Accuracy against the level of the items, and against the size of the model."""

from collections.abc import Iterator, Sequence

from rasero.analysis.accuracy import tag_values, whole_levels
from rasero.analysis.accuracy_types import BreakingPointFigures, ScoredFigures, ScoredSubject
from rasero.analysis.results import Results
from rasero.analysis.tally import so_far
from rasero.core.words import Numeric, Voice
from rasero.document import Block, Cell, Chart, Table
from rasero.document.axes import log_axis, percent_axis
from rasero.document.charts import scatter
from rasero.document.charts.marks import Legend
from rasero.reporting.accuracy.against import accuracy_point, caveats
from rasero.reporting.accuracy.cells import clusters_text
from rasero.reporting.accuracy.findings import breaking_text, main_subjects
from rasero.reporting.accuracy.level_chart import level_chart
from rasero.reporting.accuracy.overview import ranked


def levels_in_order(levels: Sequence[str]) -> list[str]:
    """Sorts levels that are numbers. Any others stay in the order of the items."""
    try:
        return sorted(levels, key=float)
    except ValueError:
        return list(levels)


def level_blocks(results: Results, figures: ScoredFigures, t: Voice) -> Iterator[Block]:
    levels = tag_values(results.items, "level")
    if len(levels) > 1 and not whole_levels(levels):
        yield t(
            "Not every level is a whole number. A breaking point is fitted only to levels that all are.",
            "No todos los niveles son números enteros. El punto de quiebre solo se calcula cuando todos lo son.",
        )
    subjects = {name: subject for name, subject in ranked(figures["subjects"]).items() if subject["breaking_point"]}
    if not subjects:
        return
    yield from level_chart(subjects, t)
    yield Table(
        t("Breaking points", "Puntos de quiebre"),
        [t("Subject", "Sujeto"), t("Level at 50%", "Nivel al 50 %")],
        [
            [t.subject(name, subject["exploratory"]), _point_cell(point, subject, t)]
            for name, subject in subjects.items()
            if (point := subject["breaking_point"])
        ],
        t(
            "Where a logistic curve fitted to the levels crosses 50%, with its 95% profile-likelihood interval. "
            "The clusters are those of all the levels, added up.",
            "Donde una curva logística ajustada a los niveles cruza el 50 %, con su intervalo del 95 % por "
            "verosimilitud perfilada. Los grupos son la suma de los de cada nivel.",
        ),
    )


def _point_cell(point: BreakingPointFigures, subject: ScoredSubject, t: Voice) -> Cell:
    numbers = {"value": point["level"], "low": point["low"], "high": point["high"]}
    if point["where"] in ("below", "above"):
        numbers[point["where"]] = point["levels"][0 if point["where"] == "below" else -1]
    clusters = sum(so_far(tally)["clusters"] for tally in subject["by"].get("level", {}).values())
    aside = Numeric(clusters_text(clusters, t), clusters=clusters) if clusters else None
    return Cell(Numeric(breaking_text(point, t), **numbers), aside=aside)


def size_chart(figures: ScoredFigures, t: Voice) -> Iterator[Block]:
    subjects = main_subjects(figures)
    sized = {name: size for name, subject in subjects.items() if (size := subject["size"])}
    points = [point for name, size in sized.items() if (point := accuracy_point(name, subjects[name], size))]
    if len(points) < 2:
        return
    title = t("Accuracy against model size", "Acierto según el tamaño del modelo")
    axis = log_axis((point.x for point in points), t("Billions of parameters", "Miles de millones de parámetros"), t)
    legend: Legend = {"bar": t("95% interval of accuracy", "Intervalo del 95\u00a0% del acierto")}
    notes = list(caveats((subjects[point.name] for point in points), t))
    if unsized := t.listing(name for name in subjects if name not in sized):
        notes.append(
            t(f"Not drawn, for want of a size: {unsized}.", f"Quedan fuera, por no constar su tamaño: {unsized}.")
        )
    yield Chart(title, scatter(title, points, axis, percent_axis(t), legend), " ".join(notes))
