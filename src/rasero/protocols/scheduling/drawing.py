"""One case, drawn: the dependency graph, two Gantt charts, and the proof step by step."""

from collections.abc import Collection, Iterator
from typing import Any

from rasero.analysis.results import grouped
from rasero.core.errors import clip
from rasero.core.records import Reply
from rasero.core.words import Voice
from rasero.document import Block, Bullets, Cell, Chart, Table
from rasero.document.svg import BLUE, GREY, INK, MUTED, PALE_BLUE, PAPER, RED, Svg, across
from rasero.grading.numerals import written
from rasero.grading.reasons import Unanswered
from rasero.protocols.scheduling.checker import MAX_DEPTH, ProofError
from rasero.protocols.scheduling.judging import error_note, proof_error
from rasero.protocols.scheduling.keys import SchedulingKey
from rasero.protocols.scheduling.network import Network
from rasero.protocols.scheduling.problem import Problem, Run, Schedule, problem_from
from rasero.protocols.scheduling.reading import Oversized, read_answer
from rasero.protocols.scheduling.validator import violations

MAX_DRAWN_TASKS = 120
_SHOWN_STEPS = 60


def case_blocks(key: SchedulingKey, reply: Reply, t: Voice) -> Iterator[Block]:
    problem, reference = problem_from(key["problem"]), key["reference"]
    best = [[Run(*run) for run in lane] for lane in reference["schedule"]]
    charts = [(t("Optimal schedule", "Plan óptimo") + f": {key['optimum']}", best, set[str]())]
    judged: list[Block] = []
    try:
        answer = read_answer(reply, problem.tasks)
    except (Unanswered, Oversized):
        pass
    else:
        broken = violations(problem, answer.schedule, answer.makespan)
        title = t("The subject's schedule", "Plan del sujeto") + f": {written(answer.makespan)}"
        charts.insert(0, (title, answer.schedule, {task for violation in broken for task in violation.tasks}))
        judged.append(Bullets([Cell(violation.text.say(t.language), alert=True) for violation in broken]))
        judged += _proof_table(
            t("The subject's proof", "Demostración del sujeto"), answer.proof, proof_error(problem, answer), t
        )
    if len(problem.tasks) <= MAX_DRAWN_TASKS:
        title = t("Precedences and durations", "Precedencias y duraciones")
        yield Chart(title, _graph(title, problem))
        title = t("Schedules", "Planes")
        yield Chart(title, _gantt(title, charts))
    yield from judged
    yield from _proof_table(t("A reference proof", "Una demostración de referencia"), reference["proof"], None, t)


def _graph(label: str, problem: Problem) -> str:
    network = Network.of(problem)
    depths: list[int] = []
    for predecessors in network.before:
        depths.append(max((depths[other] + 1 for other in predecessors), default=0))
    columns = grouped(range(len(depths)), depths.__getitem__)
    tallest, width = max(map(len, columns.values())), 26 + 8 * min(8, max(map(len, network.names)))
    places: dict[int, tuple[float, float]] = {}
    for depth, tasks in sorted(columns.items()):
        # Near its predecessors; odd columns sit a little lower, so that long arrows pass between boxes.
        tasks.sort(key=lambda task: sum(places[o][1] for o in network.before[task]) / max(1, len(network.before[task])))
        for row, task in enumerate(tasks):
            places[task] = 2 + depth * (width + 34), 16 + 42 * (row + (tallest - len(tasks)) / 2) + 14 * (depth % 3)
    svg = Svg(label, len(columns) * (width + 34))
    for task, (x, y) in places.items():
        for other in network.before[task]:
            from_x, from_y = places[other][0] + width, places[other][1]
            curve = f"M{from_x} {from_y}C{from_x + 20} {from_y} {x - 22} {y} {x - 1} {y}m-6 -3l6 3l-6 3"
            svg.shape(
                "path", d=curve, fill="none", stroke=MUTED, hint=f"{network.names[other]} → {network.names[task]}"
            )
    for task, (x, y) in places.items():
        svg.shape("rect", x=x, y=y - 12, width=width, height=24, rx=5, fill=PALE_BLUE, stroke=BLUE)
        svg.text(
            x + width / 2,
            y + 4,
            f"{clip(network.names[task], 8)} {network.durations[task]}",
            text_anchor="middle",
            font_size=12,
        )
    return svg.finish(max(y for _, y in places.values()) + 16)


def _gantt(label: str, charts: list[tuple[str, Schedule, set[str]]]) -> str:
    """One above the other, on one time scale."""
    times = [time for _, schedule, _ in charts for lane in schedule for run in lane for time in run[1:]]
    first, last = min(0, *times), max(times)
    svg, y = Svg(label, 7 * len(times) if len(times) > 80 else None), 0

    def x(time: Any) -> float:
        return 0.01 + 0.96 * float((time - first) / (last - first))

    for title, schedule, marked in charts:
        svg.text(0, y + 16, title, font_weight=600)
        y += 24
        for lane in [lane for lane in schedule if lane][:30]:
            svg.line(across(x(0)), y + 13, across(x(last)), y + 13, GREY, stroke_dasharray="2 3")
            for run in lane:
                _bar(svg, run, x(min(run.start, run.end)), x(max(run.start, run.end)), y, marked)
            y += 30
        y += 6
    step = next(
        size * 10**power for power in range(20) for size in (1, 2, 5) if (last - first) <= 10 * size * 10**power
    )
    for tick in range(0, int(last) + 1, step):
        svg.line(across(x(tick)), y - 6, across(x(tick)), y, MUTED)
        svg.text(across(x(tick)), y + 13, str(tick), text_anchor="middle", fill=MUTED, font_size=11)
    return svg.finish(y + 18)


def _bar(svg: Svg, run: Run, left: float, right: float, y: float, marked: Collection[str]) -> None:
    wrong, hint = run.task in marked, f"{clip(run.task, 30)} {written(run.start)}–{written(run.end)}"
    fill, stroke = (RED, INK) if wrong else (PALE_BLUE, BLUE)
    svg.shape(
        "rect",
        hint=hint,
        x=across(left),
        y=y,
        width=across(right - left),
        height=26,
        fill=fill,
        stroke=stroke,
        fill_opacity=0.85,
    )
    name = clip(run.task, 8) + "!" * wrong
    svg.text(
        across((left + right) / 2),
        y + 17,
        name,
        text_anchor="middle",
        font_size=11,
        fill=PAPER if wrong else INK,
        pointer_events="none",
    )


def _proof_table(title: str, proof: Any, error: ProofError | None, t: Voice) -> list[Block]:
    rows: list[list[Cell | str]] = []
    # The checker stops at its first error, and at once if the proof is past its limits.
    checked = not (error and error.code == "MALFORMED" and not error.path)
    for (path, step), _ in zip(_steps(proof, ""), range(_SHOWN_STEPS), strict=False):
        outcome = Cell(t("true", "cierto") if checked else t("not checked", "sin comprobar"))
        if error and error.path == path:
            outcome, checked = Cell(error_note(error).say(t.language), alert=True), False
        rows.append([path, _described(step), outcome])
    note = error_note(error).say(t.language) if error and not error.path else ""
    columns = [t("Step", "Paso"), t("Statement", "Afirmación"), t("Check", "Comprobación")]
    return [Table(title, columns, rows, note, prose=True)] if rows else []


def _steps(steps: Any, path: str) -> Iterator[tuple[str, Any]]:
    for number, step in enumerate(steps if isinstance(steps, list) else [], start=1):
        yield f"{path}{number}", step
        for side in ("early", "late") if isinstance(step, dict) and path.count(".") < 2 * MAX_DEPTH else ():
            yield from _steps(step.get(side), f"{path}{number}.{side}.")


def _described(step: Any) -> str:
    def flat(value: Any, depth: int = 0) -> str:
        if isinstance(value, list) and depth < 2:
            return (" " if depth else ", ").join(flat(part, depth + 1) for part in value[:MAX_DRAWN_TASKS])
        return str(value) if isinstance(value, str | int) else "?"

    if not isinstance(step, dict):
        return clip(flat(step), 400)
    fields = (f"{name} {flat(value)}" for name, value in step.items() if name not in ("rule", "early", "late"))
    return clip(f"{flat(step.get('rule'))}: {'; '.join(fields)}", 400)
