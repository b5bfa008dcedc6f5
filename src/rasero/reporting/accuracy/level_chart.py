"""Accuracy at each level, with the fitted curve and its breaking point: a panel for each subject."""

from collections.abc import Collection, Iterator

from rasero.analysis.accuracy import whole_levels
from rasero.analysis.accuracy_types import BreakingPointFigures, ScoredSubject
from rasero.analysis.stats.breaking import Curve
from rasero.analysis.tally import so_far
from rasero.core.words import Voice
from rasero.document import Chart
from rasero.document.axes import Axis, percent_axis
from rasero.document.charts.marks import Legend, accuracy_legend, draw_legend
from rasero.document.charts.panels import Panel, draw_panels
from rasero.document.svg import Svg
from rasero.reporting.accuracy.against import caveats
from rasero.reporting.accuracy.cells import scored_link
from rasero.reporting.accuracy.overview import Subjects

_PLOT_HEIGHT = 120
_CURVE_STEPS = 48


def level_chart(subjects: Subjects, t: Voice) -> Iterator[Chart]:
    """Draws the subjects that have a breaking point, if accuracy is broken down by level."""
    points = {name: point for name, s in subjects.items() if (point := s["breaking_point"]) and "level" in s["by"]}
    if not points:
        return
    title = t("Accuracy against level", "Acierto según el nivel")
    levels = sorted({level for point in points.values() for level in point["levels"]})
    svg, axis = Svg(title), Axis(levels, lambda level: f"{level:.0f}", title=t("Level", "Nivel"))
    names = [t.subject(name, subjects[name]["exploratory"]) for name in points]
    panels, bottom = draw_panels(svg, names, axis, percent_axis(t), _PLOT_HEIGHT)
    for panel, (name, point) in zip(panels, points.items(), strict=True):
        _draw_fit(panel, point)
        _draw_levels(panel, name, subjects[name], t)
    bottom = draw_legend(svg, _legend(points.values(), t), bottom)
    yield Chart(title, svg.finish(bottom), " ".join([*_notes(points.values(), t), *caveats(subjects.values(), t)]))


def _draw_fit(panel: Panel, point: BreakingPointFigures) -> None:
    first, last = point["levels"][0], point["levels"][-1]
    if point["level"] is not None:
        low = first if point["low"] is None else point["low"]
        high = last if point["high"] is None else point["high"]
        panel.stroke("range", [(low, 0.5), (high, 0.5)])
        panel.stroke("threshold", [(point["level"], 0), (point["level"], 1)])
    if point["curve"]:
        curve = Curve(**point["curve"])
        along = (first + (last - first) * step / _CURVE_STEPS for step in range(_CURVE_STEPS + 1))
        panel.stroke("line", [(level, curve.at(level)) for level in along])


def _draw_levels(panel: Panel, name: str, subject: ScoredSubject, t: Voice) -> None:
    by_level = {level: so_far(tally) for level, tally in subject["by"]["level"].items()}
    numbers = whole_levels(level for level, counts in by_level.items() if counts["total"]) or {}
    for level, counts in by_level.items():
        if counts["accuracy"] is None or counts["interval"] is None:
            continue
        right, span = t.out_of(counts["correct"], counts["total"]), t.percents(counts["interval"])
        hint = t(f"{name}, level {level}: {right} right ({span})", f"{name}, nivel {level}: {right} correctas ({span})")
        panel.bar(numbers[level], counts["interval"])
        panel.dot(numbers[level], counts["accuracy"], hint, scored_link(name, subject, level=level))


def _legend(points: Collection[BreakingPointFigures], t: Voice) -> Legend:
    legend = dict(accuracy_legend(t))
    if any(point["curve"] for point in points):
        legend["line"] = t("Fitted logistic curve", "Curva logística ajustada")
    if any(point["level"] is not None for point in points):
        legend["threshold"] = t("Breaking point: the curve is at 50%", "Punto de quiebre: curva en el 50\u00a0%")
        legend["range"] = t(
            "Its 95% interval, within the levels tried", "Su intervalo del 95\u00a0%, dentro de los niveles probados"
        )
    return legend


def _notes(points: Collection[BreakingPointFigures], t: Voice) -> Iterator[str]:
    if any(point["where"] in ("below", "above") for point in points):
        yield t(
            "A curve with no breaking point marked crosses 50% beyond the levels tried.",
            "Una curva sin punto de quiebre marcado cruza el 50\u00a0% fuera de los niveles probados.",
        )
    if any(not point["curve"] for point in points):
        yield t(
            "Where there is no curve, the data cannot place one.", "Donde no hay curva, los datos no permiten situarla."
        )
