"""Drawings for the gallery."""

from collections.abc import Mapping, Sequence

from rasero.document.svg import BLUE, GREEN, MUTED, ORANGE, PAPER, Svg
from rasero.protocols.urban.question import Number

_SIZE = 400


def cells_picture(label: str, side: int, colours: Mapping[int, str]) -> str:
    """`colours` gives the fill of each painted cell, by row-major index."""
    svg = Svg(label, _SIZE)
    svg.shape("rect", width=_SIZE, height=_SIZE, fill=PAPER, stroke=MUTED)
    for colour in dict.fromkeys(colours.values()):
        squares = "".join(f"M{i % side} {i // side}h1v1h-1z" for i in sorted(colours) if colours[i] == colour)
        svg.shape("path", d=squares, fill=colour, transform=f"scale({_SIZE / side:.4f})", shape_rendering="crispEdges")
    return svg.finish(_SIZE)


def rents_picture(label: str, lines: Sequence[tuple[str, Number, Number]], reach: int) -> str:
    """Each line is a name, the rent at the centre, and its fall per km."""
    svg, left, bottom, width, height = Svg(label, 480), 50, 250, 410, 220
    top = max(start for _, start, _ in lines)
    svg.shape("rect", width=480, height=295, fill=PAPER)
    svg.line(left, bottom, left + width, bottom, MUTED)
    svg.line(left, bottom, left, bottom - height, MUTED)
    for km in range(0, reach + 1, reach // 6):
        svg.text(left + width * km / reach, bottom + 18, str(km), text_anchor="middle", fill=MUTED)
    svg.text(left + width / 2, bottom + 38, "km from the centre", text_anchor="middle", fill=MUTED)
    for number, (name, start, fall) in enumerate(lines):
        colour, dashes = (BLUE, ORANGE, GREEN)[number], "8 4" if number else "none"
        end = min(reach, start / fall)
        y, end_y = (bottom - height * float((start - fall * km) / top) for km in (0, end))
        svg.line(left, y, left + width * float(end) / reach, end_y, colour, stroke_width=3, stroke_dasharray=dashes)
        svg.text(left - 6, y + 4, str(start), text_anchor="end", fill=MUTED)
        svg.line(300, 30 + 20 * number, 330, 30 + 20 * number, colour, stroke_width=3, stroke_dasharray=dashes)
        svg.text(338, 34 + 20 * number, name)
    return svg.finish(295)
