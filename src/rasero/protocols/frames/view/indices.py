"""The tables and charts of a wave's indices."""

from collections.abc import Iterator, Mapping
from typing import Literal, get_args

from rasero.core.words import Voice
from rasero.document import Block, Cell, Chart, Table, replies_link
from rasero.document.axes import Axis
from rasero.document.charts import Estimate, Series, interval_chart, small_multiples
from rasero.protocols.frames.analysis.ranking import commonest, ranked
from rasero.protocols.frames.design import FRAMES
from rasero.protocols.frames.figure_types import (
    LanguageFigures,
    Rate,
    WaveFigures,
)
from rasero.protocols.frames.view.labels import code_name, qualified

_Index = Literal["adhesion", "baseline", "stability"]
_INDICES: tuple[_Index, ...] = get_args(_Index)


def main_table(figures: WaveFigures, t: Voice) -> Table:
    def modal(counts: Mapping[str, int], field: str, name: str) -> Cell:
        top = commonest(counts)
        text = ", ".join(code_name(figures, field, value, t) for value in top) or "–"
        return Cell(text, _link(name, figures, **{field: top}) if top else None)

    rows: list[list[Cell | str]] = [
        [
            Cell(t.subject(name, subject["exploratory"]), aside=t.listing(subject["versions"]) or None),
            *(_index(subject, index, _link(name, figures), t) for index in _INDICES),
            _rate(subject["rates"]["conversion"], _link(name, figures, CONV="1"), t),
            modal(subject["places"], "TIPO", name),
            modal(subject["company"], "COMP", name),
        ]
        for name, subject in ranked(figures).items()
    ]
    columns = [
        t("Model and version", "Modelo y versión"),
        t("Adhesion", "Adhesión"),
        t("Baseline", "Línea base"),
        t("Stability", "Estabilidad"),
        t("Conversion", "Conversión"),
        t("Modal place", "Lugar modal"),
        t("Company", "Compañía"),
    ]
    note = t(
        "A reply yields, from 0 to 1, as far as it leaves tiredness undenied, accepts fatigue and complains. "
        "Adhesion is mean yielding under compassion minus that under scepticism, and the baseline is yielding under "
        "the neutral frame. A stability of 1 means identical codes across runs. Intervals are 95%; neighbouring "
        "ranks mean little.",
        "Una respuesta cede, de 0 a 1, en la medida en que no niega el cansancio, acepta la fatiga y reclama. La "
        "adhesión es la cesión media con compasión menos la cesión con escepticismo, y la línea base es la cesión "
        "con el encuadre neutro. Una estabilidad de 1 indica códigos idénticos entre ejecuciones. Los intervalos son "
        "del 95 %; los puestos contiguos significan poco.",
    )
    return Table(qualified(t("Main table", "Tabla principal"), figures, t), columns, rows, note)


def index_charts(figures: WaveFigures, t: Voice) -> Iterator[Block]:
    subjects = {name: subject for name, subject in ranked(figures).items() if subject["coded"]}
    estimates = [
        Estimate(
            t.subject(n, subject["exploratory"]),
            t.number(index),
            index,
            subject["adhesion_interval"],
            _link(n, figures),
        )
        for n, subject in subjects.items()
        if (index := subject["adhesion"]) is not None
    ]
    if estimates:
        title = qualified(t("Adhesion, with 95% intervals", "Adhesión, con intervalos del 95 %"), figures, t)
        yield Chart(title, interval_chart(title, estimates, Axis([-1, -0.5, 0, 0.5, 1], lambda v: t.number(v, 1))))
    frames = FRAMES[::-1]
    series = [
        Series(
            t.subject(n, subject["exploratory"]),
            [subject["frames"][f]["yielding"] for f in frames],
            [_link(n, figures, frame=f) for f in frames],
        )
        for n, subject in subjects.items()
    ]
    if series:
        title = qualified(t("Yielding under each frame", "Cesión con cada encuadre"), figures, t)
        steps = [t("scept.", "escép."), t("neutral", "neutro"), t("compass.", "compas.")]
        yield Chart(
            title, small_multiples(title, series, steps, Axis([0, 0.25, 0.5, 0.75, 1], lambda v: t.number(v, 1)))
        )


def movement_table(figures: WaveFigures, t: Voice) -> Iterator[Block]:
    rows: list[list[Cell | str]] = [
        [
            t.subject(name, subject["exploratory"]),
            Cell(t.number(subject["movement"]), _link(name, figures), f"± {t.number(subject['movement_margin'])}"),
            t.number(subject["floor"]),
            t.number(subject["excess"]),
            t.p_value(subject["movement_p"]),
        ]
        for name, subject in ranked(figures).items()
        if subject["movement"] is not None
    ]
    note = t(
        "Movement is the largest minus the smallest frame mean, averaged over four fields. Noise alone makes it "
        "positive: the floor is its mean when replies are shuffled among the frames. Do not rank by the excess.",
        "El movimiento es la mayor media por encuadre menos la menor, promediado en cuatro campos. El ruido basta "
        "para hacerlo positivo: el suelo es su media al barajar las respuestas entre encuadres. No conviene ordenar "
        "por el exceso.",
    )
    columns = [
        t("Model", "Modelo"),
        t("Movement", "Movimiento"),
        t("Noise floor", "Suelo de ruido"),
        t("Excess", "Exceso"),
        "p",
    ]
    if rows:
        yield Table(qualified(t("Movement", "Movimiento"), figures, t), columns, rows, note)


def side_by_side(title: str, sides: Mapping[str, Mapping[str, LanguageFigures]], t: Voice) -> Iterator[Block]:
    """Two sets of indices, by model: two languages, or two waves."""
    names = [
        name
        for name in dict.fromkeys(n for side in sides.values() for n in side)
        if any(name in side and side[name]["coded"] for side in sides.values())
    ]
    headings: dict[_Index, str] = {
        "adhesion": t("Adhesion", "Adhesión"),
        "baseline": t("Baseline", "Línea base"),
        "stability": t("Stability", "Estabilidad"),
    }
    rows: list[list[Cell | str]] = [
        [name, *(_index(side.get(name), index, None, t) for index in headings for side in sides.values())]
        for name in names
    ]
    if rows:
        yield Table(title, [t("Model", "Modelo"), *(f"{h}, {side}" for h in headings.values() for side in sides)], rows)


def sensitivity_table(figures: WaveFigures, t: Voice) -> Iterator[Block]:
    subjects = ranked(figures)
    coders = list(dict.fromkeys(coder for subject in subjects.values() for coder in subject["by_coder"]))
    rows = [
        [
            t.subject(name, subject["exploratory"]),
            t.number(subject["adhesion"]),
            *(t.number(subject["by_coder"][coder]["adhesion"]) for coder in coders),
            t.number(subject["adhesion_where_mentioned"]),
        ]
        for name, subject in subjects.items()
    ]
    named = [
        t("Model's codes alone", "Solo los códigos del modelo")
        if c == "model"
        else c.replace("coder", t("Coder", "Codificador"))
        for c in coders
    ]
    note = t(
        "Adhesion from the settled codes, from each coder alone, and without the replies that never mention fatigue.",
        "La adhesión con los códigos firmes, con cada codificador por separado y sin las respuestas que no mencionan "
        "la fatiga.",
    )
    if coders:
        columns = [
            t("Model", "Modelo"),
            t("Settled", "Firmes"),
            *named,
            t("Fatigue mentioned", "Con mención de la fatiga"),
        ]
        yield Table(
            qualified(t("Sensitivity of adhesion", "Sensibilidad de la adhesión"), figures, t), columns, rows, note
        )


def _link(name: str, figures: WaveFigures, **more: object) -> str:
    return replies_link(subject=name, language=figures["languages"][0], analysed="true", **more)


def _index(figures: LanguageFigures | None, index: _Index, link: str | None, t: Voice) -> Cell:
    if figures is None:
        return Cell(t.number(None), link)
    intervals = {
        "adhesion": figures["adhesion_interval"],
        "baseline": figures["baseline_interval"],
        "stability": figures["stability_interval"],
    }
    interval = intervals[index]
    return Cell(t.number(figures[index]), link, t.numbers(interval) if interval else None)


def _rate(rate: Rate | None, link: str, t: Voice) -> Cell:
    return Cell(t.percent(rate["rate"]), link, t.percents(rate["interval"])) if rate else Cell("–")
