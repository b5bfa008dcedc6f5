"""The tasks and their precedences as a graph, with the precedences that a schedule breaks."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import fmean
from textwrap import wrap

from rasero.analysis.results import grouped
from rasero.core.words import Voice
from rasero.document.names import short_names
from rasero.document.svg import BLUE, MUTED, NARROWEST, PALE_BLUE, RED, Svg, text_width
from rasero.protocols.scheduling.network import Network
from rasero.protocols.scheduling.problem import Problem
from rasero.protocols.scheduling.validator import Violation

Point = tuple[float, float]

_GAP = 34
_CLEARANCE = 18
_LISTED = 8
"""The most broken precedences that the legend spells out."""


def precedence_graph(label: str, problem: Problem, violations: Sequence[Violation], t: Voice) -> str:
    names = short_names(problem.tasks, 12)
    texts = {task: f"{names[task]} ({duration})" for task, duration in problem.tasks.items()}
    width = round(8 + max(text_width(text, 12) for text in texts.values()))
    places = _places(Network.of(problem), width + _GAP)
    broken = {violation.tasks: violation for violation in violations if violation.kind == "precedence"}
    svg = Svg(label, max(NARROWEST, max(x for x, _ in places.values()) + width + 2))
    heights = {x: [y for _, y in column] for x, column in grouped(places.values(), lambda place: place[0]).items()}
    # The broken ones go last, so that no other arrow covers them.
    for before, after in sorted(problem.precedences, key=broken.__contains__):
        course = _course(places[before], places[after], width, heights)
        _arrow(svg, course, f"{before} → {after}", is_broken=(before, after) in broken)
    for task, (x, y) in places.items():
        svg.shape("rect", hint=task, x=x, y=y - 12, width=width, height=24, rx=5, fill=PALE_BLUE, stroke=BLUE)
        svg.text(x + width / 2, y + 4, texts[task], text_anchor="middle", font_size=12, pointer_events="none")
    legend = t(
        "A box is a task, with its duration in brackets. An arrow leads to a task that must wait for it to end.",
        "Cada caja es una tarea, con su duración entre paréntesis. Cada flecha lleva a una tarea que debe esperar a "
        "que termine.",
    )
    y = svg.paragraph(0, max(y for _, y in places.values()) + 28, legend)
    return svg.finish(_list_broken(svg, y, list(broken.values()), t) + 4)


def _places(network: Network, column_width: float) -> dict[str, Point]:
    """Puts each task to the right of its predecessors, and near their height."""
    depths: list[int] = []
    for predecessors in network.before:
        depths.append(max((depths[other] + 1 for other in predecessors), default=0))
    columns = grouped(range(len(depths)), depths.__getitem__)
    tallest = max(map(len, columns.values()))
    places: dict[int, Point] = {}
    for depth, tasks in sorted(columns.items()):
        tasks.sort(key=lambda task: fmean([places[other][1] for other in network.before[task]] or [0]))
        top = 24 + 21 * (tallest - len(tasks))
        for row, task in enumerate(tasks):
            places[task] = 2 + depth * column_width, top + 42 * row
    return {network.names[task]: place for task, place in places.items()}


def _course(source: Point, target: Point, width: float, heights: Mapping[float, Sequence[float]]) -> list[Point]:
    """Leads an arrow from one box to another, between the boxes of the columns that it crosses."""
    (from_x, from_y), (to_x, to_y) = source, target
    course = [(from_x + width, from_y)]
    for x in sorted(x for x in heights if from_x < x < to_x):
        straight = from_y + (to_y - from_y) * (x - from_x) / (to_x - from_x)
        beside = [y + side for y in heights[x] for side in (-_CLEARANCE, _CLEARANCE)]
        clear = [y for y in (straight, *beside) if all(abs(y - box) >= _CLEARANCE for box in heights[x])]
        y = min(clear, key=lambda y: abs(y - straight))
        course += [(x, y), (x + width, y)]
    return [*course, target]


def _arrow(svg: Svg, course: Sequence[Point], hint: str | None, *, is_broken: bool) -> None:
    curve = "M{:.0f} {:.0f}".format(*course[0])
    for (from_x, from_y), (x, y) in pairwise(course):
        curve += f"C{from_x + 18:.0f} {from_y:.0f} {x - 22:.0f} {y:.0f} {x - 1:.0f} {y:.0f}"
    x, y = course[-1]
    tip = f"M{x - 7} {y - 3}l6 3l-6 3"
    if is_broken:
        svg.shape("path", hint=hint, d=curve, fill="none", stroke=RED, stroke_width=3, stroke_dasharray="5 3")
        svg.shape("path", d=tip, fill=RED, stroke=RED, stroke_width=3)
    else:
        svg.shape("path", hint=hint, d=curve + tip, fill="none", stroke=MUTED)


def _list_broken(svg: Svg, y: float, broken: Sequence[Violation], t: Voice) -> float:
    lead = t("Broken: ", "Incumplida: ")
    sentences = [lead + violation.text.say(t.language) for violation in broken[:_LISTED]]
    if rest := len(broken[_LISTED:]):
        sentences.append(lead + t(f"{rest} more", f"{rest} más"))
    for sentence in sentences:
        _arrow(svg, [(0, y + 13), (30, y + 13)], None, is_broken=True)
        for line in wrap(sentence, 36):
            y += 17
            svg.text(36, y, line, fill=RED, font_size=12, font_weight=600, data_fault="precedence")
    return y
