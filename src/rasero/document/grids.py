"""Pictures of rows by columns: the heat map, and the grid of shares. Arrow keys move among their cells."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from rasero.core.words import Voice
from rasero.document.names import short_names
from rasero.document.svg import BLUE, INK, MUTED, NARROWEST, PAPER, RULE, Svg, text_width

_NAME_LENGTH = 34
_PAGE_WIDTH = 860
_SHADES = ("#f1f6fb", "#d0e3f2", "#9cc7e4", "#62a8d3", BLUE)
"""A shade for each fifth of the scale."""


class Side(NamedTuple):
    """The rows of a grid, or its columns."""

    title: str
    names: Sequence[str]


class Tile(NamedTuple):
    fill: str
    sign: str
    hint: str
    """Shown on hover and spoken by screen readers. In a key, it is the tile's meaning."""
    link: str | None = None
    light: bool = False
    """The sign is drawn in white."""


class Share(NamedTuple):
    value: float
    text: str
    """Written in the cell, as in 3/4."""
    hint: str
    """Names the row and the column too, since a screen reader speaks it alone."""
    link: str | None = None


Tiles = Sequence[Sequence[Tile | None]]


def heat_map(label: str, rows: Side, columns: Side, tiles: Tiles, key: Sequence[Tile], caption: str = "") -> str:
    """Draws a small square for each row and column, then the key and the caption."""
    size = 17 if len(columns.names) > 24 else 24
    svg, y = _grid(label, rows, columns, tiles, size, size)
    for tile in key:
        _draw_tile(svg, tile, 0, y, 17, 17)
        y = svg.paragraph(22, y, tile.hint) + 3
    return svg.finish(svg.paragraph(0, y + 2, caption) + 2)


def share_grid(
    label: str, rows: Side, columns: Side, shares: Sequence[Sequence[Share | None]], caption: str, t: Voice
) -> str:
    """Draws each share as a cell that is darker the larger it is. `caption` says what a cell holds."""
    tiles = [[_shaded(share) if share else None for share in row] for row in shares]
    width = max((text_width(share.text, 11) + 14 for row in shares for share in row if share), default=0)
    svg, y = _grid(label, rows, columns, tiles, max(44, width), 24)
    for step, shade in enumerate(_SHADES):
        svg.shape("rect", x=12 + 48 * step, y=y, width=48, height=12, fill=shade)
    for step in range(len(_SHADES) + 1):
        svg.text(12 + 48 * step, y + 26, t.percent(step / len(_SHADES)), text_anchor="middle", fill=MUTED, font_size=11)
    return svg.finish(svg.paragraph(0, y + 34, caption) + 2)


def _shaded(share: Share) -> Tile:
    shade = _SHADES[min(int(share.value * len(_SHADES)), len(_SHADES) - 1)]
    return Tile(shade, share.text, share.hint, share.link, light=shade == BLUE)


def _grid(label: str, rows: Side, columns: Side, tiles: Tiles, width: float, height: float) -> tuple[Svg, float]:
    """Draws the cells and their names, and returns where they end. Columns that do not fit go on in a band below."""
    row_names, column_names = _shortened(rows), _shortened(columns)
    left = max(text_width(name, 12) for name in [*row_names, rows.title]) + 14
    longest = max(text_width(name, 11) for name in column_names)
    # Names lie flat where they fit, in cells that may grow to hold them unless they are squares.
    widest = width if width == height else max(width, (_PAGE_WIDTH - left) / len(column_names))
    upright = longest + 8 > widest
    if not upright:
        width = max(width, longest + 8)
    bands = ceil(len(column_names) / ((_PAGE_WIDTH - left) // width))
    per_band = ceil(len(column_names) / bands)
    svg = Svg(label, max(NARROWEST, left + max(width * per_band, text_width(columns.title, 13)) + 4))
    svg.text(left, 13, columns.title, font_size=12, font_weight=600)
    y = 18.0
    for first in range(0, len(column_names), per_band):
        band = range(first, min(first + per_band, len(column_names)))
        top = y + (longest + 10 if upright else 20)
        svg.text(left - 8, top - 6, rows.title, text_anchor="end", font_size=12, font_weight=600)
        for column in band:
            _draw_heading(svg, column_names[column], left + (column - first + 0.5) * width - 1, top - 6, upright)
        for row, name in enumerate(row_names):
            y = top + row * height
            svg.text(left - 8, y + height / 2 + 3, name, text_anchor="end", font_size=12)
            for column in band:
                _draw_cell(svg, tiles[row][column], (row, column), left + (column - first) * width, y, width, height)
        y += height + 12
    return svg, y


def _shortened(side: Side) -> list[str]:
    short = short_names(side.names, _NAME_LENGTH)
    return [short[name] for name in side.names]


def _draw_heading(svg: Svg, name: str, x: float, y: float, upright: bool) -> None:
    if upright:
        svg.text(x + 4, y, name, transform=f"rotate(-90 {x + 4:.1f} {y:.1f})", font_size=11, fill=MUTED)
    else:
        svg.text(x, y, name, text_anchor="middle", font_size=11, fill=MUTED)


def _draw_cell(
    svg: Svg, tile: Tile | None, place: tuple[int, int], x: float, y: float, width: float, height: float
) -> None:
    if tile is None:
        svg.shape("rect", x=x + 0.5, y=y + 0.5, width=width - 3, height=height - 3, rx=2, fill=PAPER, stroke=RULE)
        return
    with svg.cell(*place, tile.hint, tile.link):
        _draw_tile(svg, tile, x, y, width, height)


def _draw_tile(svg: Svg, tile: Tile, x: float, y: float, width: float, height: float) -> None:
    edge = {"stroke": RULE} if tile.fill == PAPER else {}
    svg.shape("rect", hint=None, link=None, x=x, y=y, width=width - 2, height=height - 2, rx=2, fill=tile.fill, **edge)
    ink = PAPER if tile.light else INK
    svg.text(x + width / 2 - 1, y + height / 2 + 3, tile.sign, text_anchor="middle", font_size=11, fill=ink)
