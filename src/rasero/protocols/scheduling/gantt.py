"""Gantt charts on one time scale, with each fault of a schedule named where it happens."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count, groupby
from typing import NamedTuple

from rasero.core.errors import clip
from rasero.core.words import Voice
from rasero.document.names import short_names
from rasero.document.svg import BLUE, GREY, MUTED, NARROWEST, PALE_BLUE, RED, Svg, across, text_width
from rasero.protocols.scheduling.problem import Problem, Run, Schedule, time_in_words
from rasero.protocols.scheduling.validator import Violation

Time = int | Fraction
Span = tuple[float, float]
"""From left to right, as shares of the chart's width."""

_PAGE_WIDTH, _WIDEST = 800, 2400
_LEFT, _RIGHT = 0.02, 0.97
_BAR, _LINE = 24, 15
_PALE_RED = "#fbe3d3"


class Plan(NamedTuple):
    title: str
    schedule: Schedule
    claimed: Time
    violations: Sequence[Violation]


def gantt_chart(label: str, problem: Problem, plans: Sequence[Plan], t: Voice) -> str:
    chart = _Gantt(label, problem, plans, t)
    for plan in plans:
        chart.draw(plan)
    return chart.finish(has_faults=any(plan.violations for plan in plans))


class _Gantt:
    """Draws from the top down. Texts are spaced for the narrowest that the chart can be."""

    def __init__(self, label: str, problem: Problem, plans: Sequence[Plan], t: Voice) -> None:
        self._problem, self._t, self._y = problem, t, 0.0
        runs = [run for plan in plans for lane in plan.schedule for run in lane]
        times = [time for run in runs for time in (run.start, run.end)]
        # A claim that is far off would squeeze the bars, so it is only told in words.
        times += [plan.claimed for plan in plans if 0 <= plan.claimed <= 2 * max(times)]
        self._first, self._last = min(0, *times), max(times)
        self._names = short_names([*problem.tasks, *(run.task for run in runs)], 10)
        unit = (_RIGHT - _LEFT) / float(self._last - self._first)
        needed = max(text_width(self._names[task], 11) / (unit * p) for task, p in problem.tasks.items())
        fixed = None if needed <= NARROWEST else round(min(max(needed, _PAGE_WIDTH), _WIDEST))
        self._svg, self._width = Svg(label, fixed), fixed or NARROWEST

    def draw(self, plan: Plan) -> None:
        self._svg.text(0, self._y + 16, clip(plan.title, 44), font_weight=600)
        self._y += 20
        top = self._y
        for first, last, lane in _lanes(plan.schedule, self._problem.workers):
            faults = [fault for fault in plan.violations if not fault.workers or first in fault.workers]
            self._name_lane(first, last, lane, faults)
            self._bars(lane, faults)
        if missing := [fault for fault in plan.violations if fault.kind == "missing"]:
            self._missing(missing)
        for fault in plan.violations:
            if fault.kind == "claim":
                self._claim(plan.claimed, top, fault)
        self._y += 10

    def finish(self, *, has_faults: bool) -> str:
        svg, t, y = self._svg, self._t, self._y
        ticks = min(10, int(self._width / (text_width(str(int(self._last)), 11) + 16))) or 1
        steps = (size * 10**power for power in count() for size in (1, 2, 5))
        step = next(step for step in steps if self._last - self._first <= ticks * step)
        svg.line(across(_LEFT), y, across(_RIGHT), y, MUTED)
        for tick in range(-(-self._first // step) * step, int(self._last) + 1, step):
            x = across(self._x(tick))
            svg.line(x, y, x, y + 5, MUTED)
            svg.text(x, y + 17, str(tick), text_anchor="middle", fill=MUTED, font_size=11)
        svg.text("50%", y + 33, t("Time", "Tiempo"), text_anchor="middle", fill=MUTED, font_size=12)
        legend = t("A bar is a task, from its start to its end.", "Cada barra es una tarea, de su inicio a su fin.")
        if has_faults:
            legend += t(" Dashes and “!” mark a fault.", " El trazo discontinuo y «!» señalan un fallo.")
        return svg.finish(svg.paragraph(0, y + 38, legend) + 2)

    def _x(self, time: Time) -> float:
        return _LEFT + (_RIGHT - _LEFT) * float((time - self._first) / (self._last - self._first))

    def _around(self, middle: float, text: str) -> Span:
        """Gives the room that a text takes, moved inside the chart if need be."""
        share = text_width(text, 11) / self._width
        left = max(0, min(middle - share / 2, 1 - share))
        return left, left + share

    def _name_lane(self, first: int, last: int, lane: Sequence[Run], faults: Sequence[Violation]) -> None:
        t = self._t
        name = t(f"Worker {first}", f"Trabajador {first}")
        if last > first:
            name = t(f"Workers {first} to {last}", f"Trabajadores {first} a {last}")
        self._y += _LINE
        if extra := next((fault for fault in faults if fault.kind == "extra_worker"), None):
            self._mark(0, self._y, f"{name}: {extra.mark.say(t.language)}", extra)
        else:
            self._svg.text(0, self._y, name + t(": no tasks", ": sin tareas") * (not lane), fill=MUTED, font_size=11)
        self._y += 4

    def _bars(self, lane: Sequence[Run], faults: Sequence[Violation]) -> None:
        """Gives bars that would cover each other a row each, and writes each bar's faults under it."""
        runs = sorted(lane, key=lambda run: min(run.start, run.end))
        spans = [(self._x(min(run.start, run.end)), self._x(max(run.start, run.end))) for run in runs]
        names = [self._around(sum(span) / 2, self._names[run.task]) for run, span in zip(runs, spans, strict=True)]
        is_extra = any(fault.kind == "extra_worker" for fault in faults)
        for row in _rows([(min(*bar, *name), max(*bar, *name)) for bar, name in zip(spans, names, strict=True)]):
            y = self._y + _BAR / 2
            self._svg.line(across(_LEFT), y, across(_RIGHT), y, GREY, stroke_dasharray="1 3")
            told: list[tuple[float, str, Violation]] = []
            for i in row:
                own = [fault for fault in faults if runs[i] in fault.runs]
                self._bar(runs[i], spans[i], is_faulty=is_extra or bool(own))
                told += [(sum(spans[i]) / 2, text, fault) for text, fault in self._told(runs[i], own)]
            self._y += _BAR + 2
            self._marks(told)

    def _told(self, run: Run, faults: Sequence[Violation]) -> Iterator[tuple[str, Violation]]:
        """Words a bar's faults. Of many of one kind, it words the first and counts the others."""
        t = self._t
        for _, group in groupby(faults, lambda fault: fault.kind):
            first, *others = group
            more = t(f", and {len(others)} more", f", y {len(others)} más") * bool(others)
            yield f"{self._names[run.task]} {first.mark.say(t.language)}{more}", first

    def _bar(self, run: Run, span: Span, *, is_faulty: bool) -> None:
        (left, right), y, language = span, self._y, self._t.language
        self._svg.shape(
            "rect",
            hint=f"{clip(run.task)}: {time_in_words(run.start).say(language)}–{time_in_words(run.end).say(language)}",
            x=across(left),
            y=y,
            width=across(max(right - left, 0.002)),
            height=_BAR,
            fill=_PALE_RED if is_faulty else PALE_BLUE,
            stroke=RED if is_faulty else BLUE,
            stroke_width=2 if is_faulty else 1,
            stroke_dasharray="5 2" if is_faulty else "none",
        )
        name = self._names[run.task]
        middle = across(sum(self._around((left + right) / 2, name)) / 2)
        self._svg.text(middle, y + 16, name, text_anchor="middle", font_size=11, pointer_events="none")

    def _missing(self, faults: Sequence[Violation]) -> None:
        """Draws the tasks that no worker has, each as long as it should last."""
        self._y += _LINE
        self._svg.text(0, self._y, self._t("No worker", "Sin trabajador"), fill=MUTED, font_size=11)
        self._y += 4
        runs, start = [], 0
        for task in (fault.tasks[0] for fault in faults):
            duration = self._problem.tasks[task]
            start = start if start + duration <= self._last else 0
            runs.append(Run(task, start, start + duration))
            start += duration
        self._bars(runs, [fault._replace(runs=(run,)) for fault, run in zip(faults, runs, strict=True)])

    def _claim(self, claimed: Time, top: float, fault: Violation) -> None:
        middle = 0.5
        if self._first <= claimed <= self._last:
            middle = self._x(claimed)
            self._svg.line(across(middle), top, across(middle), self._y, RED, stroke_width=2, stroke_dasharray="5 2")
        self._marks([(middle, fault.mark.say(self._t.language), fault)])

    def _marks(self, told: Sequence[tuple[float, str, Violation]]) -> None:
        spans = [self._around(middle, f" {self._exclaimed(text)} ") for middle, text, _ in told]
        for row in _rows(spans):
            self._y += _LINE
            for i in row:
                middle, text, fault = told[i]
                left, right = spans[i]
                x, anchor = (0, "start") if left <= 0 else (1, "end") if right > 0.999 else (middle, "middle")
                self._mark(x, self._y - 3, text, fault, anchor)
        self._y += 4 * bool(told)

    def _mark(self, x: float, y: float, text: str, fault: Violation, anchor: str = "start") -> None:
        style = {"fill": RED, "text_anchor": anchor, "data_fault": fault.kind}
        self._svg.text(across(x), y, self._exclaimed(text), link=None, font_size=11, font_weight=600, **style)

    def _exclaimed(self, text: str) -> str:
        return self._t("", "¡") + clip(text, 46) + "!"


def _lanes(schedule: Schedule, workers: int) -> Iterator[tuple[int, int, Sequence[Run]]]:
    """Gives the first worker, the last and the runs of each lane. Many idle workers in a row share one."""
    lanes = [*schedule, *([] for _ in range(workers - len(schedule)))]
    for is_busy, group in groupby(range(1, len(lanes) + 1), lambda worker: bool(lanes[worker - 1])):
        numbers = list(group)
        if is_busy or len(numbers) <= 3:
            yield from ((worker, worker, lanes[worker - 1]) for worker in numbers)
        else:
            yield numbers[0], numbers[-1], []


def _rows(spans: Sequence[Span]) -> list[list[int]]:
    """Deals spans, by their positions in the list, into rows in which none overlaps another."""
    rows: list[list[int]] = []
    for i in sorted(range(len(spans)), key=spans.__getitem__):
        free = next((row for row in rows if spans[row[-1]][1] <= spans[i][0] + 1e-4), None)
        if free is None:
            rows.append([i])
        else:
            free.append(i)
    return rows
