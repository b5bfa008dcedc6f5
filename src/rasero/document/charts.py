"""The kinds of chart. Colour is never the only sign: marks are labelled, or differ in shape."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from rasero.core.errors import clip
from rasero.document.axes import Axis
from rasero.document.svg import BLUE, GREY, INK, MUTED, PAPER, RULE, Svg, across

_NAME_LENGTH = 30
_PAGE_WIDTH = 860


class Estimate(NamedTuple):
    name: str
    text: str
    value: float | None
    interval: tuple[float, float] | None
    link: str | None = None
    hollow: bool = False


def interval_chart(label: str, estimates: Sequence[Estimate], axis: Axis, origin: float | None = None) -> str:
    """A row per estimate: a dot with whiskers, under its name. `origin` is a value to mark in every row."""
    svg, y = Svg(label), 0
    for row in estimates:
        svg.text(0, y + 16, clip(row.name, _NAME_LENGTH), link=row.link, font_weight=600)
        y = _draw_estimate(svg, row, y, axis, origin)
    axis.draw_below(svg, y + 12)
    return svg.finish(y + 20)


def grouped_intervals(label: str, groups: Mapping[str, Sequence[Estimate]], axis: Axis, origin: float) -> str:
    """An interval chart for each group, under its name, all on one scale."""
    svg, y = Svg(label), 0
    for name, estimates in groups.items():
        svg.text(0, y + 18, clip(name, 2 * _NAME_LENGTH), font_weight=600)
        y += 22
        for row in estimates:
            svg.text(0, y + 16, clip(row.name, _NAME_LENGTH), link=row.link)
            y = _draw_estimate(svg, row, y, axis, origin)
        axis.draw_below(svg, y + 12)
        y += 24
    return svg.finish(y)


def _draw_estimate(svg: Svg, row: Estimate, top: int, axis: Axis, origin: float | None) -> int:
    """Draws all of a row but its name, and returns where the next one starts."""
    svg.text("100%", top + 16, row.text, text_anchor="end", fill=MUTED)
    y = top + 31
    svg.line(axis.x(axis.ticks[0]), y, axis.x(axis.ticks[-1]), y)
    for tick in axis.ticks:
        svg.line(axis.x(tick), y - 5, axis.x(tick), y + 5, GREY)
    if origin is not None:
        svg.line(axis.x(origin), y - 10, axis.x(origin), y + 10, INK, stroke_width=1.5)
    if row.interval:
        low, high = map(axis.x, row.interval)
        svg.line(low, y, high, y, BLUE, stroke_width=4, stroke_linecap="round", opacity=0.55)
    if row.value is not None:
        x, fill = axis.x(row.value), PAPER if row.hollow else BLUE
        svg.shape("circle", hint=row.text, link=row.link, cx=x, cy=y, r=6, fill=fill, stroke=BLUE)
    return y + 12


class Series(NamedTuple):
    name: str
    values: Sequence[float | None]
    links: Sequence[str | None]


def small_multiples(label: str, series: Sequence[Series], steps: Sequence[str], axis: Axis) -> str:
    """A panel per series, two to a row, with the other series faint behind it."""
    svg, columns, height, plot = Svg(label), min(2, len(series)), 168, 100
    for number, featured in enumerate(series):
        left, top = number % columns / columns, number // columns * height + 34
        xs = [across(left + (0.22 + 0.7 * (i + 0.3) / (len(steps) - 0.4)) / columns) for i in range(len(steps))]
        svg.text(across(left), top - 18, clip(featured.name, 22), font_weight=600)
        for tick in axis.ticks[::2]:
            y = top + plot * (1 - axis.share(tick))
            svg.line(across(left + 0.22 / columns), y, across(left + 0.94 / columns), y)
            svg.text(
                across(left + 0.21 / columns), y + 4, axis.label(tick), text_anchor="end", fill=MUTED, font_size=11
            )
        for x, step in zip(xs, steps, strict=True):
            svg.text(x, top + plot + 19, step, text_anchor="middle", fill=MUTED, font_size=11)
        for other in (*(s for s in series if s is not featured and len(series) <= 12), featured):
            points = [(i, top + plot * (1 - axis.share(v))) for i, v in enumerate(other.values) if v is not None]
            for (i, y), (j, next_y) in pairwise(points):
                svg.line(
                    xs[i],
                    y,
                    xs[j],
                    next_y,
                    BLUE if other is featured else RULE,
                    stroke_width=2.5 if other is featured else 1,
                )
        for i, y in points:
            hint = f"{featured.name}, {steps[i]}: {axis.label(featured.values[i] or 0)}"
            svg.shape("circle", hint=hint, link=featured.links[i], cx=xs[i], cy=y, r=4.5, fill=BLUE)
    return svg.finish(-(-len(series) // columns) * height)


class Point(NamedTuple):
    name: str
    x: float
    y: float
    x_band: tuple[float, float] | None = None
    link: str | None = None


def scatter(label: str, points: Sequence[Point], x_axis: Axis, y_axis: Axis, x_title: str) -> str:
    """Points are numbered and listed below, so that names never collide."""
    svg, top, plot, left = Svg(label), 16, 220, 0.14
    for tick in y_axis.ticks:
        y = top + plot * (1 - y_axis.share(tick))
        svg.line(across(left), y, x_axis.x(x_axis.ticks[-1], left), y)
        svg.text(0, y + 4, y_axis.label(tick), fill=MUTED, font_size=12)
    x_axis.draw_below(svg, top + plot + 26, left)
    svg.text(across(0.55), top + plot + 45, x_title, text_anchor="middle", fill=MUTED, font_size=12)
    legend = top + plot + 72
    for number, point in enumerate(points):
        x, y = x_axis.x(point.x, left), top + plot * (1 - y_axis.share(point.y))
        if point.x_band:
            low, high = (x_axis.x(end, left) for end in point.x_band)
            svg.line(low, y, high, y, BLUE, stroke_width=4, opacity=0.45)
        svg.shape("circle", hint=point.name, link=point.link, cx=x, cy=y, r=10, fill=BLUE, stroke=PAPER)
        svg.text(x, y + 4, str(number + 1), text_anchor="middle", fill=PAPER, font_size=11, pointer_events="none")
        svg.text(
            across(number % 2 / 2), legend + number // 2 * 19, f"{number + 1}  {clip(point.name, 21)}", link=point.link
        )
    return svg.finish(legend + (len(points) - 1) // 2 * 19 + 8)


class Tile(NamedTuple):
    fill: str
    sign: str
    hint: str
    link: str | None = None
    light: bool = False
    """The sign is drawn in white."""


def heat_map(
    label: str, rows: Sequence[str], columns: Sequence[str], tiles: Sequence[Sequence[Tile | None]], key: Sequence[Tile]
) -> str:
    """Columns that would not fit the page go on in a band below."""
    size = 17 if len(columns) > 24 else 24
    rows, columns = ([clip(name, _NAME_LENGTH) for name in names] for names in (rows, columns))
    left, heading = 8.2 * max(map(len, rows)) + 10, 6.2 * max(map(len, columns)) + 12
    across_page = ceil(len(columns) / ceil(len(columns) * size / (_PAGE_WIDTH - left)))
    svg, y = Svg(label, max(330, left + size * across_page + 4)), 0.0
    for first in range(0, len(columns), across_page):
        band, top = slice(first, first + across_page), y + heading
        for i, name in enumerate(columns[band]):
            x = left + (i + 0.5) * size + 4
            svg.text(x, top - 6, name, transform=f"rotate(-90 {x:.1f} {top - 6:.1f})", font_size=11, fill=MUTED)
        for j, name in enumerate(rows):
            svg.text(left - 8, top + (j + 0.5) * size + 4, name, text_anchor="end", font_size=12)
            for i, tile in enumerate(tiles[j][band]):
                if tile:
                    _draw_tile(svg, tile, left + i * size, top + j * size, size)
        y = top + size * len(rows) + 14
    for number, tile in enumerate(key):
        x, line = number % 2 * 165, y + number // 2 * 21
        _draw_tile(svg, tile, x, line, 17)
        svg.text(x + 22, line + 12, tile.hint, font_size=12, fill=MUTED)
    return svg.finish(y + (len(key) + 1) // 2 * 21)


def _draw_tile(svg: Svg, tile: Tile, x: float, y: float, size: float) -> None:
    svg.shape("rect", hint=tile.hint, link=tile.link, x=x, y=y, width=size - 2, height=size - 2, rx=2, fill=tile.fill)
    fill = PAPER if tile.light else INK
    middle = size / 2 - 1
    svg.text(
        x + middle, y + middle + 4, tile.sign, text_anchor="middle", font_size=11, fill=fill, pointer_events="none"
    )
