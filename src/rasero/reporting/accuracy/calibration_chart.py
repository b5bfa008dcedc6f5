"""The calibration curve, a panel for each subject."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import ceil, sqrt

from rasero.analysis.confidence_types import CalibrationBand
from rasero.core.errors import clip
from rasero.core.words import Voice
from rasero.document import replies_link
from rasero.document.svg import BLUE, GREY, MUTED, PAPER, Svg, across

_PLOT, _PANEL = 190, 275
"""The heights of the plotted area, and of a whole panel."""
_TICKS = (0, 0.5, 1)


def band_name(low: float, high: float) -> str:
    """Names a band as the filter on replies does."""
    return f"{100 * low:.0f}–{100 * high:.0f}"


def calibration_chart(label: str, curves: Mapping[str, Sequence[CalibrationBand]], t: Voice) -> str:
    """Draws accuracy against confidence, two panels to a row."""
    svg, columns = Svg(label), min(2, len(curves))
    for number, (name, curve) in enumerate(curves.items()):
        row, column = divmod(number, columns)
        _draw_panel(svg, name, curve, column / columns, 1 / columns, row * _PANEL, t)
    return svg.finish(ceil(len(curves) / columns) * _PANEL)


def _draw_panel(
    svg: Svg, name: str, curve: Sequence[CalibrationBand], left: float, width: float, top: float, t: Voice
) -> None:
    def x(confidence: float) -> str:
        return across(left + width * (0.23 + 0.65 * confidence))

    def y(accuracy: float) -> float:
        return top + 36 + _PLOT * (1 - accuracy)

    svg.text(across(left), top + 16, clip(name, 22), font_weight=600)
    for tick in _TICKS:
        svg.line(x(0), y(tick), x(1), y(tick))
        svg.line(x(tick), y(0), x(tick), y(1))
        svg.text(x(-0.03), y(tick) + 4, t.percent(tick), text_anchor="end", fill=MUTED, font_size=11)
        svg.text(x(tick), y(0) + 21, t.percent(tick), text_anchor="middle", fill=MUTED, font_size=11)
    svg.text(x(0.5), y(0) + 37, t("Confidence", "Confianza"), text_anchor="middle", fill=MUTED, font_size=12)
    svg.line(x(0), y(0), x(1), y(1), GREY, stroke_dasharray="5 4")
    for one, other in pairwise(curve):
        svg.line(x(one["confidence"]), y(one["accuracy"]), x(other["confidence"]), y(other["accuracy"]), BLUE)
    largest = max(band["total"] for band in curve)
    for band in curve:
        at, (low, high) = x(band["confidence"]), band["interval"]
        svg.line(at, y(low), at, y(high), BLUE, stroke_width=3, opacity=0.35)
        said, right = t.percent(band["confidence"]), t.out_of(band["correct"], band["total"])
        svg.shape(
            "circle",
            hint=t(f"Confidence {said}: {right} right", f"Confianza {said}: {right} correctas"),
            link=replies_link(subject=name, confidence_band=band_name(band["low"], band["high"])),
            cx=at,
            cy=y(band["accuracy"]),
            r=3 + 5 * sqrt(band["total"] / largest),
            fill=BLUE,
            stroke=PAPER,
        )
