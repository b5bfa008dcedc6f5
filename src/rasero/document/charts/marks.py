"""The marks that charts share, and the legend that explains them."""

from collections.abc import Mapping
from typing import Literal

from rasero.core.words import Voice
from rasero.document.svg import BLUE, GREY, INK, ORANGE, PAPER, RED, Length, Svg

Stroke = Literal["bar", "line", "faint", "dashed", "origin", "threshold", "range"]

Legend = Mapping[Stroke | Literal["dot", "hollow"], str]
"""What each mark of a chart means."""

_STROKES: dict[Stroke, dict[str, Length]] = {
    "bar": {"stroke": BLUE, "stroke_width": 4, "stroke_linecap": "round", "opacity": 0.45},
    "line": {"stroke": BLUE, "stroke_width": 2, "stroke_linecap": "round"},
    "faint": {"stroke": GREY, "opacity": 0.6},
    "dashed": {"stroke": GREY, "stroke_width": 1.5, "stroke_dasharray": "5 4"},
    "origin": {"stroke": INK, "stroke_width": 1.5},
    "threshold": {"stroke": RED, "stroke_width": 1.5, "stroke_dasharray": "4 2"},
    "range": {"stroke": ORANGE, "stroke_width": 8, "opacity": 0.6},
}


def interval_legend(meaning: str, t: Voice) -> Legend:
    """Explains a dot that stands for `meaning`, with a bar for its interval."""
    return {"dot": meaning, "bar": t("95% interval", "Intervalo del 95\u00a0%")}


def accuracy_legend(t: Voice) -> Legend:
    return interval_legend(t("Share of the replies that were right", "Proporción de respuestas correctas"), t)


def draw_stroke(svg: Svg, kind: Stroke, x1: Length, y1: float, x2: Length, y2: float) -> None:
    svg.shape("line", hint=None, link=None, x1=x1, y1=y1, x2=x2, y2=y2, **_STROKES[kind])


def draw_dot(
    svg: Svg, x: Length, y: float, radius: float, hint: str = "", link: str | None = None, hollow: bool = False
) -> None:
    svg.shape("circle", hint=hint, link=link, cx=x, cy=y, r=radius, fill=PAPER if hollow else BLUE, stroke=BLUE)


def draw_legend(svg: Svg, legend: Legend | None, top: float) -> float:
    """Gives each mark a line, and returns where they end."""
    for kind, meaning in (legend or {}).items():
        middle = top + 8
        match kind:
            case "dot" | "hollow":
                draw_dot(svg, 12, middle, 5, hollow=kind == "hollow")
            case "origin" | "threshold":
                draw_stroke(svg, kind, 12, middle - 8, 12, middle + 8)
            case _:
                draw_stroke(svg, kind, 2, middle, 22, middle)
        top = svg.paragraph(30, top, meaning) + 2
    return top
