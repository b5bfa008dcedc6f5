"""The calibration curve, a panel for each subject."""

from collections.abc import Mapping, Sequence
from math import sqrt

from rasero.analysis.confidence_types import CalibrationBand
from rasero.core.words import Voice
from rasero.document import replies_link
from rasero.document.axes import Axis, percent_axis
from rasero.document.charts.marks import draw_legend, interval_legend
from rasero.document.charts.panels import Panel, draw_panels
from rasero.document.svg import Svg

_PLOT_HEIGHT = 190


def band_name(low: float, high: float) -> str:
    """Names a band as the filter on replies does."""
    return f"{100 * low:.0f}–{100 * high:.0f}"


def calibration_chart(label: str, curves: Mapping[str, Sequence[CalibrationBand]], t: Voice) -> str:
    """Draws accuracy against confidence."""
    svg, confidence = Svg(label), Axis((0, 0.5, 1), t.percent, title=t("Confidence", "Confianza"))
    panels, bottom = draw_panels(svg, list(curves), confidence, percent_axis(t), _PLOT_HEIGHT)
    for panel, (name, curve) in zip(panels, curves.items(), strict=True):
        _draw_curve(panel, name, curve, t)
    dots = t(
        "Replies in one tenth of the scale; larger dots hold more",
        "Respuestas de una décima de la escala; los puntos más grandes reúnen más",
    )
    legend = dict(interval_legend(dots, t))
    legend["dashed"] = t("Confidence equals accuracy", "La confianza iguala al acierto")
    return svg.finish(draw_legend(svg, legend, bottom))


def _draw_curve(panel: Panel, name: str, curve: Sequence[CalibrationBand], t: Voice) -> None:
    panel.stroke("dashed", [(0, 0), (1, 1)])
    panel.stroke("line", [(band["confidence"], band["accuracy"]) for band in curve])
    largest = max(band["total"] for band in curve)
    for band in curve:
        said, right = t.percent(band["confidence"]), t.out_of(band["correct"], band["total"])
        hint = t(f"Confidence {said}: {right} right", f"Confianza {said}: {right} correctas")
        link = replies_link(subject=name, confidence_band=band_name(band["low"], band["high"]))
        panel.bar(band["confidence"], band["interval"])
        panel.dot(band["confidence"], band["accuracy"], hint, link, radius=3 + 5 * sqrt(band["total"] / largest))
