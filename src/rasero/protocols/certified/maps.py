"""A street map as SVG, with numbers on its streets and places. Every mark differs in shape as well as in colour."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from rasero.core.errors import clip
from rasero.core.words import Voice
from rasero.document.svg import BLUE, INK, MUTED, PALE_BLUE, PAPER, RED, Svg
from rasero.protocols.certified.layout import layout

MAX_DRAWN_PLACES = 120
MAX_DRAWN_STREETS = 400

Mark = Literal["plain", "chosen", "faulty"]
"""A chosen street is thick, and a chosen place is a square. A faulty one is dashed, and its text ends in "!"."""

_RADIUS = 15
_BOW = 24
_MADE_UP = 20
_COLOURS: dict[Mark, str] = {"plain": MUTED, "chosen": BLUE, "faulty": RED}


class Road(NamedTuple):
    """A street as it is drawn."""

    a: str
    b: str
    text: str
    mark: Mark = "plain"
    boxed: bool = False
    """Sets the text in a dark box: a second way to single out streets, such as those of a cut."""
    exists: bool = True
    """False for one that an answer made up, which has no say in where places go."""


class Spot(NamedTuple):
    """A place as it is drawn. The text goes under its name."""

    text: str = ""
    mark: Mark = "plain"
    square: bool = False
    """Looks chosen whatever its mark, so that a place can be both chosen and faulty."""


class _Curve(NamedTuple):
    """A quadratic Bézier curve. Points are x + yj."""

    start: complex
    control: complex
    end: complex

    def at(self, share: float) -> complex:
        return (1 - share) ** 2 * self.start + 2 * share * (1 - share) * self.control + share**2 * self.end


class _Box(NamedTuple):
    centre: complex
    width: float
    height: float

    def overlap(self, other: "_Box") -> float:
        apart = self.centre - other.centre
        across = (self.width + other.width) / 2 - abs(apart.real)
        down = (self.height + other.height) / 2 - abs(apart.imag)
        return across * down if across > 0 and down > 0 else 0


def fits_a_map(places: int, streets: int) -> bool:
    """Says whether a map of that size can be read, and drawn quickly."""
    return places <= MAX_DRAWN_PLACES and streets <= MAX_DRAWN_STREETS


def made_up_roads(pairs: Iterable[tuple[str, str]], places: Collection[str], t: Voice) -> list[Road]:
    """Marks the first few of the streets that an answer uses and the town lacks, if both ends are on the map."""
    drawable = [(a, b) for a, b in dict.fromkeys(pairs) if a in places and b in places]
    return [Road(a, b, t("no street", "¡no hay calle"), "faulty", exists=False) for a, b in drawable[:_MADE_UP]]


def street_map(
    label: str,
    roads: Sequence[Road],
    start: str,
    end: str,
    *,
    spots: Mapping[str, Spot] | None = None,
    one_way: bool = False,
) -> str:
    """Draws the streets. The start is on the left and the end on the right, each with a double outline.

    Where things go depends only on the streets' ends and their order, so maps of one problem can be compared.
    Spots that are not on the map are left out.
    """
    names = list(dict.fromkeys([start, end, *(name for road in roads for name in (road.a, road.b))]))
    shown = {name: (spots or {}).get(name, Spot()) for name in names}
    points = layout(names, [(road.a, road.b) for road in roads if road.exists], start, end)
    curves = _curves(roads, points)
    extent = [*points.values(), *(curve.at(0.5) for curve in curves)]
    margin = complex(60, 36)
    shift = margin - complex(min(point.real for point in extent), min(point.imag for point in extent))
    size = margin + shift + complex(max(point.real for point in extent), max(point.imag for point in extent))
    curves = [_Curve(*(point + shift for point in curve)) for curve in curves]
    boxes = {name: _place_box(name, shown[name], point + shift) for name, point in points.items()}

    svg = Svg(label, round(size.real))
    # Numbers keep clear of the places, of the arrowheads and of each other.
    taken = [_Box(box.centre, box.width + 8, box.height + 8) for box in boxes.values()]
    for road, curve in zip(roads, curves, strict=True):
        _draw_road(svg, road, curve, "→" if one_way else "–")
        if one_way:
            rim = 8 * (road.b in (start, end))
            target = boxes[road.b]
            taken.append(
                _draw_arrowhead(svg, road, curve, _Box(target.centre, target.width + rim, target.height + rim))
            )
    for name, box in boxes.items():
        _draw_place(svg, name, shown[name], box, name in (start, end))
    for road, curve in zip(roads, curves, strict=True):
        text = _marked(road.text, road.mark, 15)
        options = [_Box(curve.at(percent / 100), 6.5 * len(text) + 6, 15) for percent in (50, 42, 58, 34, 66, 26, 74)]
        taken.append(min(options, key=lambda option: sum(map(option.overlap, taken))))
        _draw_number(svg, road, text, taken[-1])
    return svg.finish(round(size.imag))


def _curves(roads: Sequence[Road], points: Mapping[str, complex]) -> list[_Curve]:
    """Bows the streets that join the same two places, and those that would run over a third."""
    totals = Counter(frozenset(road[:2]) for road in roads)
    drawn: Counter[frozenset[str]] = Counter()
    curves = []
    for road in roads:
        a, b, pair = points[road.a], points[road.b], frozenset(road[:2])
        if road.a == road.b:
            curves.append(_Curve(a - 12, a - (80 + 2 * _BOW * drawn[pair]) * 1j, a + 12))
        else:
            sideways = (b - a) / abs(b - a) * (1j if road.a < road.b else -1j)
            bow = _BOW * (drawn[pair] - (totals[pair] - 1) / 2)
            detours = (0, _BOW, -_BOW, 2 * _BOW, -2 * _BOW) if totals[pair] == 1 else (0,)
            options = [_Curve(a, (a + b) / 2 + 2 * (bow + detour) * sideways, b) for detour in detours]
            near = [point for name, point in points.items() if name not in pair and abs(point - a) < abs(b - a)]
            curves.append(min(options, key=lambda option: _runs_over(option, near)))
        drawn[pair] += 1
    return curves


def _runs_over(curve: _Curve, places: list[complex]) -> int:
    along = [curve.at(step / 16) for step in range(1, 16)] if places else []
    return sum(abs(point - place) < _RADIUS + 9 for point in along for place in places)


def _place_box(name: str, spot: Spot, centre: complex) -> _Box:
    height = 2 * _RADIUS + 6 * bool(spot.text)
    letters = max(len(_marked(name, spot.mark, 12)), len(clip(spot.text, 12)))
    return _Box(centre, max(height, 7.5 * letters + 10), height)


def _draw_road(svg: Svg, road: Road, curve: _Curve, joint: str) -> None:
    svg.shape(
        "path",
        hint=f"{clip(road.a)} {joint} {clip(road.b)}: {clip(road.text)}",
        d=f"M{_xy(curve.start)}Q{_xy(curve.control)} {_xy(curve.end)}",
        fill="none",
        stroke=_COLOURS[road.mark],
        stroke_width=1 if road.mark == "plain" else 3,
        stroke_dasharray="6 4" if road.mark == "faulty" else "none",
    )


def _draw_arrowhead(svg: Svg, road: Road, curve: _Curve, target: _Box) -> _Box:
    """Draws it where the street meets the place, and returns the room that it takes."""
    outside = (step / 100 for step in range(99, 49, -1) if not target.overlap(_Box(curve.at(step / 100), 2, 2)))
    share = next(outside, 0.5)
    tip, back = curve.at(share), curve.at(share - 0.05) - curve.at(share)
    back *= (9 if road.mark == "plain" else 11) / abs(back)
    corners = tip, tip + back * (1 + 0.45j), tip + back * (1 - 0.45j)
    svg.shape("polygon", points=" ".join(map(_xy, corners)), fill=_COLOURS[road.mark])
    return _Box(tip + back / 2, 13, 13)


def _draw_place(svg: Svg, name: str, spot: Spot, box: _Box, is_terminal: bool) -> None:
    is_chosen = spot.square or spot.mark == "chosen"
    for rim in (4, 0) if is_terminal else (0,):
        width, height = box.width + 2 * rim, box.height + 2 * rim
        svg.shape(
            "rect",
            hint=f"{clip(name)}: {clip(spot.text)}" if spot.text else clip(name),
            x=box.centre.real - width / 2,
            y=box.centre.imag - height / 2,
            width=width,
            height=height,
            rx=2 if is_chosen else height / 2,
            fill=PALE_BLUE if is_chosen else PAPER,
            stroke=_COLOURS[spot.mark],
            stroke_width=2.5 if spot.mark == "faulty" else 1.5,
            stroke_dasharray="4 2" if spot.mark == "faulty" else "none",
        )
    ink = RED if spot.mark == "faulty" else INK
    _write(svg, box.centre - 7j * bool(spot.text), _marked(name, spot.mark, 12), ink, 12, 600)
    if spot.text:
        _write(svg, box.centre + 7j, clip(spot.text, 12), ink, 11, 400)


def _draw_number(svg: Svg, road: Road, text: str, box: _Box) -> None:
    ink = RED if road.mark == "faulty" else INK
    corner = box.centre - complex(box.width, box.height) / 2
    fill = ink if road.boxed else PAPER
    svg.shape("rect", x=corner.real, y=corner.imag, width=box.width, height=box.height, rx=3, fill=fill)
    _write(svg, box.centre, text, PAPER if road.boxed else ink, 11, 400 if road.mark == "plain" else 600)


def _write(svg: Svg, centre: complex, text: str, ink: str, size: int, weight: int) -> None:
    x, y = centre.real, centre.imag + 4
    svg.text(x, y, text, text_anchor="middle", fill=ink, font_size=size, font_weight=weight, pointer_events="none")


def _marked(text: str, mark: Mark, length: int) -> str:
    return clip(text, length) + "!" * (mark == "faulty")


def _xy(point: complex) -> str:
    return f"{point.real:.1f},{point.imag:.1f}"
