"""One answer, drawn: a grid of sites and districts with the cover and the weights, then the proof step by step."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from rasero.core.errors import clip
from rasero.core.words import Voice
from rasero.document import Block, Cell, Chart, Table
from rasero.document.svg import BLUE, GREY, INK, MUTED, PALE_BLUE, RED, RULE, Svg
from rasero.protocols.certified.answers import Answer, ProofError, is_whole, name_of
from rasero.protocols.certified.stations.checker import MAX_DEPTH, MAX_STEPS
from rasero.protocols.certified.stations.problem import Problem
from rasero.protocols.certified.stations.validator import uncovered

MAX_DRAWN = 80
"""The most sites, and the most districts, in a grid."""
_SHOWN_STEPS = 60
_CELL, _LETTER = 18, 7


class _Step(NamedTuple):
    path: str
    written: Any
    decided: dict[str, str]
    """The sites of the splits around it, each "open" or "closed"."""

    def field(self, name: str) -> Any:
        return self.written.get(name) if isinstance(self.written, dict) else None

    @property
    def rule(self) -> str:
        return _shown(self.field("rule")).lower()

    @property
    def weights(self) -> dict[str, Any]:
        given = self.field("weights") if self.rule == "weights" else None
        return {str(name_of(name)): weight for name, weight in given.items()} if isinstance(given, dict) else {}


def answer_blocks(problem: Problem, answer: Answer, error: ProofError | None, t: Voice) -> Iterator[Block]:
    steps = [] if answer.proof is None else list(islice(_steps(_Step("", answer.proof, {}), 0), MAX_STEPS + 1))
    at_fault = next((step for step in steps if error and step.path == error.path), None)
    if max(len(problem.sites), len(problem.districts)) <= MAX_DRAWN:
        step = at_fault or next((step for step in steps if step.weights), _Step("", None, {}))
        title = t("Sites and the districts that they cover", "Sitios y distritos que cubren")
        yield Chart(title, _Grid(problem, answer, step, error, t).svg(title), _legend(step, t))
    else:
        yield t(
            f"A problem with more than {MAX_DRAWN} sites or districts is not drawn.",
            f"No se dibujan los problemas con más de {MAX_DRAWN} sitios o distritos.",
        )
    if steps:
        yield _proof_table(steps, at_fault, error, t)


def _steps(step: _Step, depth: int) -> Iterator[_Step]:
    """Lists the steps in the order in which they are checked."""
    yield step
    for side in ("open", "closed") if step.rule == "split" and depth <= MAX_DEPTH else ():
        decided = step.decided | {str(name_of(step.field("site"))): side}
        yield from _steps(_Step(f"{step.path}.{side}".lstrip("."), step.field(side), decided), depth + 1)


class _Grid:
    """A row for each site and a column for each district. Nothing is told by colour alone."""

    def __init__(self, problem: Problem, answer: Answer, step: _Step, error: ProofError | None, t: Voice) -> None:
        self._problem, self._step, self._weights, self._t = problem, step, step.weights, t
        listed = answer.solution if isinstance(answer.solution, list) else []
        self._chosen = {site for site in map(name_of, listed) if site in problem.sites and site}
        self._missed = set(uncovered(problem, self._chosen))
        self._code, self._blamed = (error.code, error.names) if error else ("", ())
        longest_weight = max((len(_shown(weight, 6)) for weight in self._weights.values()), default=0)
        self._column = max(_CELL, _LETTER * longest_weight + 4)
        self._left = max(48, 26 + _LETTER * min(16, max(map(len, problem.sites))))
        self._top = 24 + _LETTER * min(16, max(map(len, problem.districts)))
        self._right = self._left + self._column * len(problem.districts)
        self._bottom = self._top + _CELL * len(problem.sites)

    def svg(self, label: str) -> str:
        svg = Svg(label, max(340, self._right + 110))
        for row, site in enumerate(self._problem.sites):
            if site in self._chosen:
                svg.shape("rect", x=0, y=self._top + _CELL * row, width=self._right, height=_CELL - 1, fill=PALE_BLUE)
        for district in self._problem.districts:
            self._district(svg, district)
        for row, site in enumerate(self._problem.sites):
            self._site(svg, site, self._top + _CELL * (row + 0.5))
        if not self._weights:
            return svg.finish(self._bottom + 6)
        self._totals(svg)
        return svg.finish(self._bottom + 44)

    def _x(self, district: str) -> float:
        return self._left + self._column * (self._problem.districts.index(district) + 0.5)

    def _district(self, svg: Svg, district: str) -> None:
        x, missed = self._x(district), district in self._missed
        if missed:
            height = self._bottom - self._top
            svg.shape("rect", x=x - 8, y=self._top, width=16, height=height, fill=RED, fill_opacity=0.15, stroke=RED)
        else:
            svg.line(x, self._top, x, self._bottom, RULE)
        turned = f"rotate(-90 {x + 4} {self._top - 5})"
        _write(svg, x + 4, self._top - 5, clip(district, 16), missed, transform=turned)
        if district in self._weights:
            weight = self._weights[district]
            wrong = not is_whole(weight) or (self._code == "NOT_LEFT" and district in self._blamed)
            _write(svg, x, self._bottom + 15, _shown(weight, 6), wrong, text_anchor="middle")

    def _site(self, svg: Svg, site: str, y: float) -> None:
        chosen, covered = site in self._chosen, self._problem.sites[site]
        svg.text(16, y + 4, clip(site, 16), font_size=12, font_weight=600 if chosen else 400)
        if chosen:
            svg.text(3, y + 4, "✓", font_size=12, fill=BLUE)
        for district in covered:
            wrong = self._code == "REACHABLE" and self._blamed == (site, district)
            fill, hint = RED if wrong else BLUE if chosen else GREY, f"{clip(site)}: {clip(district)}"
            svg.shape("circle", hint=hint, cx=self._x(district), cy=y, r=6 if chosen or wrong else 4, fill=fill)
        if side := self._step.decided.get(site):
            state = self._t("opened", "abierto") if side == "open" else self._t("closed", "cerrado")
            svg.text(self._right + 8, y + 4, state, font_size=12, fill=MUTED)
        elif self._weights:
            load = sum(filter(is_whole, map(self._weights.get, covered)))
            cap = self._step.field("cap")
            over = is_whole(cap) and load > cap
            _write(svg, self._right + 8, y + 4, clip(f"{load} > {cap}" if over else str(load), 13), over)

    def _totals(self, svg: Svg) -> None:
        t, y = self._t, self._bottom + 36
        svg.text(self._right + 8, self._top - 5, t("Covers", "Cubre"), font_size=12, fill=MUTED)
        svg.text(0, self._bottom + 15, t("Weight", "Peso"), font_size=12, fill=MUTED)
        cap = f"{t('Cap', 'Tope')} {_shown(self._step.field('cap'), 10)}"
        _write(svg, 0, y, cap, self._code == "CAP_EXCEEDED")
        total = f"{t('Sum', 'Suma')} {_shown(self._step.field('sum'), 12)}"
        if self._code == "FALSE_SUM":
            total += f" ≠ {sum(self._weights.values())}"
        _write(svg, 24 + _LETTER * len(cap), y, total, self._code == "FALSE_SUM")


def _write(svg: Svg, x: float, y: float, text: str, wrong: bool, **placing: str) -> None:
    fill, weight = (RED, 700) if wrong else (INK, 400)
    svg.text(x, y, text + "!" * wrong, link=None, font_size=12, fill=fill, font_weight=weight, **placing)


def _legend(step: _Step, t: Voice) -> str:
    legend = t(
        "✓ marks the sites of the solution, and ! an uncovered district or a false number.",
        "✓ marca los sitios de la solución, y ! un distrito sin cubrir o un número falso.",
    )
    if step.weights:
        legend += t(
            " On the right is the weight that each free site covers.",
            " A la derecha está el peso que cubre cada sitio libre.",
        )
    if step.path:
        legend += t(f" The step shown is {step.path}.", f" Se muestra el paso {step.path}.")
    return legend


def _proof_table(steps: list[_Step], at_fault: _Step | None, error: ProofError | None, t: Voice) -> Table:
    rows: list[list[Cell | str]] = []
    checked = True
    for step in steps[:_SHOWN_STEPS]:
        true = t("the site is free", "el sitio está libre") if step.rule == "split" else t("true", "cierto")
        outcome = true if checked else t("not checked", "sin comprobar")
        rows.append([step.path or t("start", "inicio"), _described(step), outcome])
        if error and step is at_fault:
            rows[-1][-1] = Cell(f"{error.code}: {error.text.say(t.language)}", alert=True)
            # A weak step is reported only once every number has been found true.
            checked = error.code == "BOUND_TOO_WEAK"
    note = ""
    if len(steps) > _SHOWN_STEPS:
        note = t(f"Only the first {_SHOWN_STEPS} steps are shown.", f"Se muestran los {_SHOWN_STEPS} primeros pasos.")
    columns = [t("Step", "Paso"), t("Statement", "Afirmación"), t("Check", "Comprobación")]
    return Table(t("The proof", "La demostración"), columns, rows, note, prose=True)


def _described(step: _Step) -> str:
    if step.rule == "weights":
        weights = ", ".join(f"{clip(name, 20)}={_shown(weight)}" for name, weight in islice(step.weights.items(), 99))
        return f"weights: {clip(weights, 400)}; cap {_shown(step.field('cap'))}; sum {_shown(step.field('sum'))}"
    subject = {"split": "site", "unreachable": "district"}.get(step.rule)
    return f"{step.rule}: {_shown(step.field(subject))}" if subject else step.rule


def _shown(given: object, length: int = 30) -> str:
    is_small = type(given) is int and abs(given) < 10**20
    return clip(str(given), length) if is_small or isinstance(given, str) else "?"
