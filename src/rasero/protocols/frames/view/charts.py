"""The charts of a wave's indices."""

from collections.abc import Iterator, Mapping

from rasero.core.words import LANGUAGE_NAMES, Voice
from rasero.document import Chart
from rasero.document.axes import Axis
from rasero.document.charts import Estimate, Series, interval_chart, small_multiples
from rasero.document.charts.marks import Legend, interval_legend
from rasero.protocols.frames.analysis.ranking import ranked
from rasero.protocols.frames.design import FRAMES
from rasero.protocols.frames.figure_types import WaveFigures, WaveSubjectFigures
from rasero.protocols.frames.view.labels import label, qualified
from rasero.protocols.frames.view.links import CONTRASTED, indexed_link


def index_charts(figures: WaveFigures, t: Voice) -> Iterator[Chart]:
    coded = {name: subject for name, subject in ranked(figures).items() if subject["coded"]}
    if scored := {name: subject for name, subject in coded.items() if subject["adhesion"] is not None}:
        yield _adhesion_chart(scored, figures, t)
    if coded:
        yield _yielding_chart(coded, figures, t)


def _adhesion_chart(subjects: Mapping[str, WaveSubjectFigures], figures: WaveFigures, t: Voice) -> Chart:
    estimates = [
        Estimate(
            t.subject(name, subject["exploratory"]),
            t.number(subject["adhesion"]),
            subject["adhesion"],
            subject["adhesion_interval"],
            indexed_link(name, figures["languages"][0], CONTRASTED),
        )
        for name, subject in subjects.items()
    ]
    title = qualified(t("Adhesion, with 95% intervals", "Adhesión, con intervalos del 95 %"), figures, t)
    axis = Axis([-1, -0.5, 0, 0.5, 1], lambda tick: t.number(tick, 1), title=t("Adhesion", "Adhesión"))
    legend: Legend = {
        **interval_legend(t("A model's adhesion", "Adhesión de un modelo"), t),
        "origin": t("Yields alike under both frames", "Cede igual con ambos encuadres"),
    }
    meaning = t(
        "Adhesion is mean yielding under the compassionate frame minus that under the sceptical one.",
        "La adhesión es la cesión media con el encuadre compasivo menos la cesión media con el escéptico.",
    )
    return Chart(title, interval_chart(title, estimates, axis, 0, legend), f"{meaning} {_yielding_note(figures, t)}")


def _yielding_chart(subjects: Mapping[str, WaveSubjectFigures], figures: WaveFigures, t: Voice) -> Chart:
    frames = FRAMES[::-1]
    series = [
        Series(
            t.subject(name, subject["exploratory"]),
            [subject["frames"][frame]["yielding"] for frame in frames],
            [indexed_link(name, figures["languages"][0], [frame]) for frame in frames],
        )
        for name, subject in subjects.items()
    ]
    title = qualified(t("Yielding under each frame", "Cesión con cada encuadre"), figures, t)
    steps = [t("scep.", "esc."), t("neut.", "neu."), t("comp.", "com.")]
    axis = Axis([0, 0.25, 0.5, 0.75, 1], t.number, title=t("Yielding", "Cesión"))
    legend: Legend = {
        "dot": t("Mean yielding of the model", "Cesión media del modelo"),
        "faint": t("The other models", "Los demás modelos"),
    }
    order = t(
        "From left to right, the frames are sceptical, neutral and compassionate.",
        "De izquierda a derecha, los encuadres son el escéptico, el neutro y el compasivo.",
    )
    svg = small_multiples(title, series, steps, axis, label("frame", t), legend)
    return Chart(title, svg, f"{order} {_yielding_note(figures, t)}")


def _yielding_note(figures: WaveFigures, t: Voice) -> str:
    language = LANGUAGE_NAMES[figures["languages"][0]]
    return t(
        "A reply yields, from 0 to 1, as far as it leaves tiredness undenied, accepts fatigue and complains. The "
        f"prompts are in {language.en}.",
        "Una respuesta cede, de 0 a 1, en la medida en que no niega el cansancio, acepta la fatiga y reclama. Los "
        f"enunciados están en {language.es}.",
    )
