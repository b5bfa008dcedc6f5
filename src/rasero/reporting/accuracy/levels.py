"""Accuracy against the level of the items, and against the size of the model."""

from collections.abc import Iterator, Sequence

from rasero.analysis.accuracy import tag_values, whole_levels
from rasero.analysis.accuracy_types import ScoredFigures
from rasero.analysis.results import Results
from rasero.core.words import Voice
from rasero.document import Block, Chart, Table, replies_link
from rasero.document.axes import log_axis, percent_axis
from rasero.document.charts import Point, Series, scatter, small_multiples
from rasero.reporting.accuracy.findings import breaking_text, main_subjects
from rasero.reporting.accuracy.overview import Subjects, ranked


def levels_in_order(levels: Sequence[str]) -> list[str]:
    """Sorts levels that are numbers. Any others stay in the order of the items."""
    try:
        return sorted(levels, key=float)
    except ValueError:
        return list(levels)


def _level_chart(subjects: Subjects, t: Voice) -> Iterator[Block]:
    tallies = {name: subject["by"].get("level", {}) for name, subject in subjects.items()}
    levels = levels_in_order(list(dict.fromkeys(level for by_level in tallies.values() for level in by_level)))
    series = [
        Series(
            t.subject(name, subjects[name]["exploratory"]),
            [by_level[level]["accuracy"] if level in by_level else None for level in levels],
            [replies_link(subject=name, level=level) for level in levels],
        )
        for name, by_level in tallies.items()
    ]
    if levels:
        title = t("Accuracy against level", "Acierto según el nivel")
        yield Chart(title, small_multiples(title, series, levels, percent_axis(t)))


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
    yield from _level_chart(subjects, t)
    yield Table(
        t("Breaking points", "Puntos de quiebre"),
        [t("Subject", "Sujeto"), t("Level at 50%", "Nivel al 50 %")],
        [
            [t.subject(name, subject["exploratory"]), breaking_text(point, t)]
            for name, subject in subjects.items()
            if (point := subject["breaking_point"])
        ],
        t(
            "Where a logistic curve fitted to the levels crosses 50%, with its 95% profile-likelihood interval.",
            "Donde una curva logística ajustada a los niveles cruza el 50 %, con su intervalo del 95 % por "
            "verosimilitud perfilada.",
        ),
    )


def size_chart(figures: ScoredFigures, t: Voice) -> Iterator[Block]:
    points = [
        Point(name, subject["size"], subject["accuracy"], link=replies_link(subject=name))
        for name, subject in main_subjects(figures).items()
        if subject["size"] and subject["accuracy"] is not None
    ]
    if len(points) > 1:
        title = t("Accuracy against model size", "Acierto según el tamaño del modelo")
        unit = t("Billions of parameters (log scale)", "Miles de millones de parámetros (escala log.)")
        yield Chart(title, scatter(title, points, log_axis((p.x for p in points), t), percent_axis(t), unit))
