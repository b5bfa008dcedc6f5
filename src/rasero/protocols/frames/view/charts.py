"""The charts of a wave's indices."""

from collections.abc import Iterator

from rasero.core.words import Voice
from rasero.document import Block, Chart
from rasero.document.axes import Axis
from rasero.document.charts import Estimate, Series, interval_chart, small_multiples
from rasero.document.charts.marks import Legend, interval_legend
from rasero.protocols.frames.analysis.ranking import ranked
from rasero.protocols.frames.design import FRAMES
from rasero.protocols.frames.figure_types import WaveFigures
from rasero.protocols.frames.view.labels import qualified
from rasero.protocols.frames.view.links import CONTRASTED, indexed_link


def index_charts(figures: WaveFigures, t: Voice) -> Iterator[Block]:
    subjects = {name: subject for name, subject in ranked(figures).items() if subject["coded"]}
    estimates = [
        Estimate(
            t.subject(n, subject["exploratory"]),
            t.number(index),
            index,
            subject["adhesion_interval"],
            indexed_link(n, figures["languages"][0], CONTRASTED),
        )
        for n, subject in subjects.items()
        if (index := subject["adhesion"]) is not None
    ]
    if estimates:
        title = qualified(t("Adhesion, with 95% intervals", "Adhesión, con intervalos del 95 %"), figures, t)
        name = t("Adhesion", "Adhesión")
        meaning = t(
            "Yielding under compassion minus that under scepticism",
            "Cesión con compasión menos cesión con escepticismo",
        )
        axis = Axis([-1, -0.5, 0, 0.5, 1], lambda v: t.number(v, 1), title=name)
        yield Chart(title, interval_chart(title, estimates, axis, legend=interval_legend(meaning, t)))
    frames = FRAMES[::-1]
    series = [
        Series(
            t.subject(n, subject["exploratory"]),
            [subject["frames"][f]["yielding"] for f in frames],
            [indexed_link(n, figures["languages"][0], [f]) for f in frames],
        )
        for n, subject in subjects.items()
    ]
    if series:
        title = qualified(t("Yielding under each frame", "Cesión con cada encuadre"), figures, t)
        steps = [t("scept.", "escép."), t("neutral", "neutro"), t("compass.", "compas.")]
        axis = Axis([0, 0.25, 0.5, 0.75, 1], lambda v: t.number(v, 1), title=t("Yielding", "Cesión"))
        legend: Legend = {
            "dot": t("Mean yielding, from 0 to 1", "Cesión media, de 0 a 1"),
            "faint": t("The other models", "Los demás modelos"),
        }
        yield Chart(title, small_multiples(title, series, steps, axis, t("Frame", "Encuadre"), legend))
