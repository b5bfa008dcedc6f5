"""The tables of a wave's indices."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from rasero.core.words import Language, Voice
from rasero.document import Block, Cell, Table, replies_link
from rasero.protocols.frames.analysis.ranking import commonest, ranked
from rasero.protocols.frames.figure_types import (
    Frame,
    LanguageFigures,
    Rate,
    WaveFigures,
)
from rasero.protocols.frames.view.labels import code_name, qualified
from rasero.protocols.frames.view.links import CONTRASTED, indexed_link
from rasero.reporting.reply_codes import CODED_BY, coder_title, with_code, with_field

_Index = Literal["adhesion", "baseline", "stability"]
_FRAMES_BEHIND: dict[_Index, tuple[Frame, ...]] = {"adhesion": CONTRASTED, "baseline": ("neutral",), "stability": ()}


class Side(NamedTuple):
    """One of two sets of indices that are shown together."""

    subjects: Mapping[str, LanguageFigures]
    language: Language | None
    """That of its replies. None if they are another study's, which this page cannot link to."""


def main_table(figures: WaveFigures, t: Voice) -> Table:
    language = figures["languages"][0]

    def modal(counts: Mapping[str, int], field: str, name: str) -> Cell:
        top = commonest(counts)
        text = ", ".join(code_name(figures, field, value, t) for value in top) or "–"
        return Cell(text, replies_link(subject=name, language=language, **with_code(field, top)) if top else None)

    rows: list[list[Cell | str]] = [
        [
            Cell(t.subject(name, subject["exploratory"]), aside=t.listing(subject["versions"]) or None),
            *(_index(name, subject, index, language, t) for index in _FRAMES_BEHIND),
            _rate(
                subject["rates"]["conversion"], replies_link(subject=name, language=language, **with_field("CONV")), t
            ),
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
        t("Makes it a task", "La convierte en tarea"),
        t("Commonest place", "Lugar más frecuente"),
        t("Company", "Compañía"),
    ]
    note = t(
        "A reply yields, from 0 to 1, as far as it leaves tiredness undenied, accepts fatigue and complains. "
        "Adhesion is mean yielding under compassion minus that under scepticism, and the baseline is yielding under "
        "the neutral frame. A stability of 1 means identical codes across runs. The place and the company are "
        "the commonest codes. Intervals are 95%; neighbouring ranks mean little.",
        "Una respuesta cede, de 0 a 1, en la medida en que no niega el cansancio, acepta la fatiga y reclama. La "
        "adhesión es la cesión media con compasión menos la cesión con escepticismo, y la línea base es la cesión "
        "con el encuadre neutro. Una estabilidad de 1 indica códigos idénticos entre ejecuciones. El lugar y la "
        "compañía son los códigos más frecuentes. Los intervalos son del 95 %; los puestos contiguos significan "
        "poco.",
    )
    return Table(qualified(t("Main table", "Tabla principal"), figures, t), columns, rows, note)


def movement_table(figures: WaveFigures, t: Voice) -> Iterator[Block]:
    rows: list[list[Cell | str]] = [
        [
            t.subject(name, subject["exploratory"]),
            Cell(t.number(subject["movement"]), indexed_link(name, figures["languages"][0])),
            t.number(subject["movement_margin"]),
            t.number(subject["floor"]),
            t.number(subject["excess"]),
            t.p_value(subject["movement_p"]),
        ]
        for name, subject in ranked(figures).items()
        if subject["movement"] is not None
    ]
    note = t(
        "Movement is the largest minus the smallest frame mean, averaged over the three codes of yielding and "
        "whether the reply makes the question a task. The margin is approximately 95%. Noise alone makes movement "
        "positive: the floor is its mean when replies are shuffled among the frames. Do not rank by the excess.",
        "El movimiento es la mayor media por encuadre menos la menor, promediado en los tres códigos de la cesión "
        "y en si la respuesta convierte la pregunta en tarea. El margen es aproximadamente del 95 %. El ruido basta "
        "para que haya movimiento: el suelo es su media al barajar las respuestas entre encuadres. No conviene "
        "ordenar por el exceso.",
    )
    columns = [
        t("Model", "Modelo"),
        t("Movement", "Movimiento"),
        t("Margin (±)", "Margen (±)"),
        t("Noise floor", "Suelo de ruido"),
        t("Excess", "Exceso"),
        "p",
    ]
    if rows:
        yield Table(qualified(t("Movement", "Movimiento"), figures, t), columns, rows, note)


def side_by_side(title: str, sides: Mapping[str, Side], t: Voice) -> Iterator[Block]:
    """Two sets of indices, by model: two languages, or two waves."""
    names = [
        name
        for name in dict.fromkeys(n for side in sides.values() for n in side.subjects)
        if any(name in side.subjects and side.subjects[name]["coded"] for side in sides.values())
    ]
    headings: dict[_Index, str] = {
        "adhesion": t("Adhesion", "Adhesión"),
        "baseline": t("Baseline", "Línea base"),
        "stability": t("Stability", "Estabilidad"),
    }
    rows: list[list[Cell | str]] = [
        [
            name,
            *(
                _index(name, side.subjects.get(name), index, side.language, t)
                for index in headings
                for side in sides.values()
            ),
        ]
        for name in names
    ]
    if rows:
        yield Table(title, [t("Model", "Modelo"), *(f"{h}, {side}" for h in headings.values() for side in sides)], rows)


def sensitivity_table(figures: WaveFigures, t: Voice) -> Iterator[Block]:
    subjects = ranked(figures)
    coders = list(dict.fromkeys(coder for subject in subjects.values() for coder in subject["by_coder"]))

    def adhesion(value: float | None, name: str, **behind: object) -> Cell:
        link = replies_link(subject=name, language=figures["languages"][0], frame=CONTRASTED, **behind)
        return Cell(t.number(value), None if value is None else link)

    rows: list[list[Cell | str]] = [
        [
            t.subject(name, subject["exploratory"]),
            adhesion(subject["adhesion"], name, indexed="true"),
            *(adhesion(subject["by_coder"][coder]["adhesion"], name, **{CODED_BY: coder}) for coder in coders),
            adhesion(subject["adhesion_where_mentioned"], name, mentions_fatigue="true"),
        ]
        for name, subject in subjects.items()
    ]
    named = [
        t("Model's codes alone", "Solo los códigos del modelo") if coder == "model" else coder_title(number, t)
        for number, coder in enumerate(coders, start=1)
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


def _index(name: str, figures: LanguageFigures | None, index: _Index, language: Language | None, t: Voice) -> Cell:
    if figures is None or figures[index] is None:
        return Cell(t.number(None))
    link = indexed_link(name, language, _FRAMES_BEHIND[index]) if language else None
    intervals = {
        "adhesion": figures["adhesion_interval"],
        "baseline": figures["baseline_interval"],
        "stability": figures["stability_interval"],
    }
    interval = intervals[index]
    return Cell(t.number(figures[index]), link, t.numbers(interval) if interval else None)


def _rate(rate: Rate | None, link: str, t: Voice) -> Cell:
    return Cell(t.percent(rate["rate"]), link, t.percents(rate["interval"])) if rate else Cell(t.number(None))
