"""The scatter plot."""

from collections.abc import Sequence
from typing import NamedTuple

from rasero.document.axes import Axis
from rasero.document.charts.marks import Legend, draw_legend, draw_stroke
from rasero.document.names import short_names
from rasero.document.svg import BLUE, MUTED, PAPER, Length, Svg, across

_TOP, _HEIGHT = 16, 220
_LEFT = 0.18
_NAME_LENGTH = 40


class Point(NamedTuple):
    name: str
    x: float
    y: float
    x_band: tuple[float, float] | None = None
    y_band: tuple[float, float] | None = None
    link: str | None = None


def scatter(label: str, points: Sequence[Point], x_axis: Axis, y_axis: Axis, legend: Legend) -> str:
    """Numbers the points and lists them below, so that names never collide."""

    def x(value: float) -> str:
        return x_axis.x(value, _LEFT)

    def y(value: float) -> float:
        return _TOP + _HEIGHT * (1 - y_axis.share(value))

    svg = Svg(label)
    for tick in y_axis.ticks:
        svg.line(x(x_axis.ticks[0]), y(tick), x(x_axis.ticks[-1]), y(tick))
        svg.text(across(_LEFT - 0.03), y(tick) + 4, y_axis.label(tick), text_anchor="end", fill=MUTED, font_size=11)
    for tick in x_axis.ticks:
        svg.line(x(tick), _TOP, x(tick), _TOP + _HEIGHT)
    y_axis.draw_upright_title(svg, _TOP + _HEIGHT / 2)
    below = x_axis.draw_below(svg, _TOP + _HEIGHT + 26, _LEFT)
    for point in points:
        if point.x_band:
            draw_stroke(svg, "bar", x(point.x_band[0]), y(point.y), x(point.x_band[1]), y(point.y))
        if point.y_band:
            draw_stroke(svg, "bar", x(point.x), y(point.y_band[0]), x(point.x), y(point.y_band[1]))
    names = short_names((point.name for point in points), _NAME_LENGTH)
    for number, point in enumerate(points, start=1):
        _draw_numbered(svg, number, point, x(point.x), y(point.y))
        if covering := sum(_is_covered(point, later, x_axis, y_axis) for later in points[number:]):
            svg.text(x(point.x), y(point.y) + 4, str(number), dx=-18 * covering, text_anchor="middle", font_size=11)
        _draw_numbered(svg, number, point, 12, below + 10)
        svg.text(30, below + 14, names[point.name], link=point.link)
        below += 21
    return svg.finish(draw_legend(svg, legend, below + 3))


def _is_covered(point: Point, other: Point, x_axis: Axis, y_axis: Axis) -> bool:
    """Tells whether another point may hide this one's number, which is then written beside it."""
    apart = abs(x_axis.share(point.x) - x_axis.share(other.x)), abs(y_axis.share(point.y) - y_axis.share(other.y))
    return max(apart) < 0.05


def _draw_numbered(svg: Svg, number: int, point: Point, x: Length, y: float) -> None:
    svg.shape("circle", hint=point.name, link=point.link, cx=x, cy=y, r=10, fill=BLUE, stroke=PAPER)
    svg.text(x, y + 4, str(number), text_anchor="middle", fill=PAPER, font_size=11, pointer_events="none")
