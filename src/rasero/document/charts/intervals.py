"""Estimates with their intervals, a row for each."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rasero.document.axes import Axis
from rasero.document.charts.marks import Legend, draw_dot, draw_legend, draw_stroke
from rasero.document.names import short_names
from rasero.document.svg import GREY, MUTED, NARROWEST, Svg, text_width

_NAME_LENGTH = 40


class Estimate(NamedTuple):
    name: str
    text: str
    value: float | None
    interval: tuple[float, float] | None
    link: str | None = None
    hollow: bool = False


def interval_chart(
    label: str, estimates: Sequence[Estimate], axis: Axis, origin: float | None = None, legend: Legend | None = None
) -> str:
    """Draws each estimate as a dot on a bar, under its name. `origin` is a value to mark in every row."""
    svg = Svg(label)
    bottom = _draw_rows(svg, estimates, 0, axis, origin, weight=600)
    return svg.finish(draw_legend(svg, legend, bottom))


def grouped_intervals(
    label: str, groups: Mapping[str, Sequence[Estimate]], axis: Axis, origin: float, legend: Legend
) -> str:
    """Draws an interval chart for each group, under its name, all on one scale."""
    svg, y, names = Svg(label), 0.0, short_names(groups, _NAME_LENGTH)
    for name, estimates in groups.items():
        svg.text(0, y + 18, names[name], font_weight=600)
        y = _draw_rows(svg, estimates, y + 22, axis, origin, weight=400)
    return svg.finish(draw_legend(svg, legend, y))


def _draw_rows(svg: Svg, rows: Sequence[Estimate], y: float, axis: Axis, origin: float | None, weight: int) -> float:
    """Draws the rows and their axis, and returns where they end."""
    names = short_names((row.name for row in rows), _NAME_LENGTH)
    # On a phone, a long name would run into the figure beside it.
    is_crowded = any(text_width(f"{names[row.name]}   {row.text}", 13) > NARROWEST for row in rows)
    for row in rows:
        svg.text(0, y + 16, names[row.name], link=row.link, font_weight=weight)
        y += 30 if is_crowded else 16
        svg.text("100%", y, row.text, text_anchor="end", fill=MUTED)
        _draw_estimate(svg, row, y + 15, axis, origin)
        y += 35 if is_crowded else 27
    return axis.draw_below(svg, y + 12)


def _draw_estimate(svg: Svg, row: Estimate, y: float, axis: Axis, origin: float | None) -> None:
    svg.line(axis.x(axis.ticks[0]), y, axis.x(axis.ticks[-1]), y)
    for tick in axis.ticks:
        svg.line(axis.x(tick), y - 5, axis.x(tick), y + 5, GREY)
    if origin is not None:
        draw_stroke(svg, "origin", axis.x(origin), y - 10, axis.x(origin), y + 10)
    if row.interval:
        low, high = map(axis.x, row.interval)
        draw_stroke(svg, "bar", low, y, high, y)
    if row.value is not None:
        draw_dot(svg, axis.x(row.value), y, 6, f"{row.name}: {row.text}", row.link, row.hollow)
