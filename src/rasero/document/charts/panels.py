"""Small plots on common scales, two to a row."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from textwrap import wrap
from typing import NamedTuple

from rasero.document.axes import Axis
from rasero.document.charts.marks import Legend, Stroke, draw_dot, draw_legend, draw_stroke
from rasero.document.names import short_names
from rasero.document.svg import MUTED, NARROWEST, Svg, across, text_width

# Shares of the chart's width: for the title of the upright axis, and on either side of a panel's scale.
_GUTTER, _BEFORE, _AFTER = 0.04, 0.125, 0.07
_NAME_LENGTH, _LINE_LENGTH = 36, 19
_MOST_BEHIND = 12


class Panel(NamedTuple):
    """A plot that is drawn on in the units of its axes."""

    svg: Svg
    x_axis: Axis
    y_axis: Axis
    left: float
    width: float
    """Where the scale starts and how far it reaches, as shares of the chart's width."""
    top: float
    height: float

    def stroke(self, kind: Stroke, points: Iterable[tuple[float, float]]) -> None:
        for (x1, y1), (x2, y2) in pairwise(points):
            draw_stroke(self.svg, kind, self._x(x1), self._y(y1), self._x(x2), self._y(y2))

    def bar(self, x: float, interval: tuple[float, float]) -> None:
        self.stroke("bar", [(x, end) for end in interval])

    def dot(self, x: float, y: float, hint: str, link: str | None, radius: float = 4) -> None:
        draw_dot(self.svg, self._x(x), self._y(y), radius, hint, link)

    def draw_axes(self) -> None:
        svg, bottom = self.svg, self.top + self.height
        for tick in self.y_axis.ticks[::2]:
            y, label = self._y(tick), self.y_axis.label(tick)
            svg.line(across(self.left - 0.015), y, across(self.left + self.width + 0.015), y)
            svg.text(across(self.left - 0.02), y + 4, label, text_anchor="end", fill=MUTED, font_size=11)
        for tick in self._ticks_with_room():
            x, label = self._x(tick), self.x_axis.label(tick)
            svg.line(x, bottom, x, bottom + 7)
            svg.text(x, bottom + 20, label, text_anchor="middle", fill=MUTED, font_size=11)
        svg.text(across(self.left + self.width / 2), bottom + 37, self.x_axis.title, text_anchor="middle", font_size=12)

    def _ticks_with_room(self) -> list[float]:
        """Leaves out a number that would touch the one before it on a phone. Words cannot be guessed, so they stay."""
        kept, free = [], -float(NARROWEST)
        for tick in self.x_axis.ticks:
            label = self.x_axis.label(tick)
            at, half = NARROWEST * self.width * self.x_axis.share(tick), text_width(label, 11) / 2
            if at - half >= free or not label.isdigit():
                kept.append(tick)
                free = at + half + 3
        return kept

    def _x(self, value: float) -> str:
        return across(self.left + self.width * self.x_axis.share(value))

    def _y(self, value: float) -> float:
        return self.top + self.height * (1 - self.y_axis.share(value))


def draw_panels(svg: Svg, names: Sequence[str], x_axis: Axis, y_axis: Axis, height: float) -> tuple[list[Panel], float]:
    """Draws an empty panel for each name. Returns them, and where they end."""
    columns, short = min(2, len(names)), short_names(names, _NAME_LENGTH)
    headings = [wrap(short[name], _LINE_LENGTH if columns > 1 else _NAME_LENGTH) for name in names]
    above = 15 * max(map(len, headings)) + 18
    width, step, panels = (1 - _GUTTER) / columns, above + height + 50, []
    for number, heading in enumerate(headings):
        row, column = divmod(number, columns)
        left = _GUTTER + column * width
        panel = Panel(svg, x_axis, y_axis, left + _BEFORE, width - _BEFORE - _AFTER, row * step + above, height)
        for line, text in enumerate(heading, start=1):
            svg.text(across(left + width / 2), row * step + 15 * line, text, text_anchor="middle", font_weight=600)
        if column == 0:
            y_axis.draw_upright_title(svg, panel.top + height / 2)
        panel.draw_axes()
        panels.append(panel)
    return panels, panels[-1].top + height + 50


class Series(NamedTuple):
    name: str
    values: Sequence[float | None]
    links: Sequence[str | None]


def small_multiples(
    label: str,
    series: Sequence[Series],
    steps: Sequence[str],
    axis: Axis,
    steps_title: str = "",
    legend: Legend | None = None,
) -> str:
    """Draws a panel for each series, with the others faint behind it if they are few."""
    svg, x_axis = Svg(label), Axis(range(len(steps)), lambda step: steps[int(step)], title=steps_title)
    panels, bottom = draw_panels(svg, [each.name for each in series], x_axis, axis, 100)
    behind = series if 1 < len(series) <= _MOST_BEHIND else ()
    for panel, featured in zip(panels, series, strict=True):
        for other in behind:
            panel.stroke("faint", _points(other))
        panel.stroke("line", _points(featured))
        for step, value in _points(featured):
            panel.dot(step, value, f"{featured.name}, {steps[step]}: {axis.label(value)}", featured.links[step])
    drawn = {kind: meaning for kind, meaning in (legend or {}).items() if behind or kind != "faint"}
    return svg.finish(draw_legend(svg, drawn, bottom))


def _points(series: Series) -> list[tuple[int, float]]:
    return [(step, value) for step, value in enumerate(series.values) if value is not None]
