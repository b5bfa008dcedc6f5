"""One answer, drawn: a grid of sites and districts with the cover and the weights, then the proof step by step."""

from collections import Counter
from collections.abc import Iterator

from rasero.core.errors import clip
from rasero.core.words import Voice
from rasero.document import Block, Chart
from rasero.document.names import short_names
from rasero.document.svg import BLUE, GREY, INK, MUTED, NARROWEST, PALE_BLUE, RED, RULE, Svg, text_width
from rasero.protocols.certified.answers import Answer, ProofError, is_whole, name_of
from rasero.protocols.certified.stations.checker import all_faults
from rasero.protocols.certified.stations.problem import Problem
from rasero.protocols.certified.stations.steps import Step, proof_table, shown, steps_of
from rasero.protocols.certified.stations.validator import uncovered

MAX_DRAWN = 80
"""The most sites, and the most districts, in a grid."""
_CELL, _LETTER = 18, 7


def answer_blocks(problem: Problem, answer: Answer, error: ProofError | None, t: Voice) -> Iterator[Block]:
    steps = steps_of(answer.proof)
    at_fault = next((step for step in steps if error and step.path == error.path), None)
    if max(len(problem.sites), len(problem.districts)) <= MAX_DRAWN:
        step = at_fault or next((step for step in steps if step.weights), Step("", None, {}))
        title = t("Sites and the districts that they cover", "Sitios y distritos que cubren")
        yield Chart(title, _Grid(problem, answer, step, error, t).svg(title), _legend(step, t))
    else:
        yield t(
            f"A problem with more than {MAX_DRAWN} sites or districts is not drawn.",
            f"No se dibujan los problemas con más de {MAX_DRAWN} sitios o distritos.",
        )
    if steps:
        yield proof_table(steps, all_faults(problem, answer.value, answer.proof), t)


class _Grid:
    """A row for each site and a column for each district. Nothing is told by colour alone."""

    def __init__(self, problem: Problem, answer: Answer, step: Step, error: ProofError | None, t: Voice) -> None:
        self._problem, self._step, self._weights, self._t = problem, step, step.weights, t
        listed = answer.solution if isinstance(answer.solution, list) else []
        self._chosen = {site for site in map(name_of, listed) if site in problem.sites and site}
        self._repeated = {site for site, times in Counter(map(name_of, listed)).items() if times > 1}
        self._sites, self._districts = short_names(problem.sites, 16), short_names(problem.districts, 16)
        self._missed = set(uncovered(problem, self._chosen))
        self._code, self._blamed = (error.code, error.names) if error else ("", ())
        longest_weight = max((len(shown(weight, 6)) for weight in self._weights.values()), default=0)
        self._column = max(_CELL, _LETTER * longest_weight + 4)
        self._left = max(48, 30 + max(text_width(name, 12) for name in self._sites.values()))
        self._top = 34 + max(text_width(name, 12) for name in self._districts.values())
        self._right = self._left + self._column * len(problem.districts)
        self._bottom = self._top + _CELL * len(problem.sites)

    def svg(self, label: str) -> str:
        svg = Svg(label, max(NARROWEST, self._right + 110 * bool(self._weights or self._step.decided)))
        svg.text(self._left, 12, self._t("District", "Distrito"), font_size=12, fill=MUTED)
        svg.text(0, self._top - 5, self._t("Site", "Sitio"), font_size=12, fill=MUTED)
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
        _write(svg, x + 4, self._top - 5, self._districts[district], missed, transform=turned)
        if district in self._weights:
            weight = self._weights[district]
            wrong = not is_whole(weight) or (self._code == "NOT_LEFT" and district in self._blamed)
            _write(svg, x, self._bottom + 15, shown(weight, 6), wrong, text_anchor="middle")

    def _site(self, svg: Svg, site: str, y: float) -> None:
        chosen, covered = site in self._chosen, self._problem.sites[site]
        is_blamed = site in self._repeated or (self._code in ("NOT_FREE", "REACHABLE") and self._blamed[0] == site)
        _write(svg, 16, y + 4, self._sites[site], is_blamed)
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
        cap = f"{t('Cap', 'Tope')} {shown(self._step.field('cap'), 10)}"
        _write(svg, 0, y, cap, self._code == "CAP_EXCEEDED")
        total = f"{t('Sum', 'Suma')} {shown(self._step.field('sum'), 12)}"
        if self._code == "FALSE_SUM":
            total += f" ≠ {sum(self._weights.values())}"
        _write(svg, 24 + _LETTER * len(cap), y, total, self._code == "FALSE_SUM")


def _write(svg: Svg, x: float, y: float, text: str, wrong: bool, **placing: str) -> None:
    fill, weight = (RED, 700) if wrong else (INK, 400)
    svg.text(x, y, text + "!" * wrong, link=None, font_size=12, fill=fill, font_weight=weight, **placing)


def _legend(step: Step, t: Voice) -> str:
    legend = t(
        "A dot means that the site covers the district. ✓ marks the sites of the solution, and “!” a fault: beside a "
        "district, that it is not covered.",
        "Un punto indica que el sitio cubre el distrito. ✓ marca los sitios de la solución, y «!» un fallo: junto a un "
        "distrito, que queda sin cubrir.",
    )
    if step.weights:
        legend += t(
            " Below is the weight that the proof gives each district. On the right is the weight that each free site "
            "covers, which may not pass the cap.",
            " Debajo está el peso que la demostración da a cada distrito. A la derecha, el peso que cubre cada sitio "
            "libre, que no puede superar el tope.",
        )
    if step.path:
        legend += t(f" The step shown is “{step.name(t)}”.", f" Se muestra el paso «{step.name(t)}».")
    return legend
