"""The base of protocols that score replies."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import ClassVar

from rasero.analysis.accuracy import accuracy_figures, cluster_count
from rasero.analysis.results import Results
from rasero.analysis.stats.paired import USUAL_DISAGREEMENT, detectable_difference
from rasero.analysis.tally import is_near
from rasero.core.records import Item, Json, Result
from rasero.core.words import Voice, Words
from rasero.document import Block, Cell, Section, Table
from rasero.extension.protocol import OptionsT, Protocol
from rasero.reporting.accuracy import details, overview
from rasero.reporting.accuracy.findings import accuracy_findings

_LABELS = {
    "part": Words("Part", "Parte"),
    "type": Words("Type", "Tipo"),
    "theory": Words("Theory", "Teoría"),
    "family": Words("Family", "Familia"),
    "level": Words("Level", "Nivel"),
    "closed-form": Words("Closed-form", "Forma cerrada"),
    "emergent": Words("Emergent", "Emergente"),
    "near": Words("Near miss", "Fallo cercano"),
    "correct": Words("Correct", "Correcta"),
    "incorrect": Words("Wrong", "Errónea"),
    "no_answer": Words("No answer", "Sin respuesta"),
    "not_applicable": Words("Not graded", "No se califica"),
}


class Scored(Protocol[OptionsT]):
    right: ClassVar[str] = "correct"
    breakdowns: ClassVar[Sequence[str]] = ("type", "theory", "family", "level")

    def is_scored(self, item: Item) -> bool:
        return True

    def analyse(self, results: Results) -> Json:
        return accuracy_figures(results, self.breakdowns)

    def plan_notes(self, items: Sequence[Item]) -> list[str]:
        keyed = [item for item in items if self.is_scored(item)]
        subjects = max(2, sum(not subject.exploratory for subject in self.study.subjects))
        clusters = cluster_count(keyed)
        gap = detectable_difference(len(keyed), clusters, subjects) if keyed else None
        if gap is None:
            return [f"The study is too small to detect any difference among {subjects} subjects. Add items."]
        return [
            f"Among {subjects} subjects, the study can detect a difference in accuracy of about {100 * gap:.2g} "
            f"points (80% power, if a pair disagrees on {USUAL_DISAGREEMENT:.0%} of the items)."
            + (
                f" A gap that lies in only a few of its {clusters} groups of related items will not show."
                * (clusters < len(keyed))
            )
        ]

    def label(self, name: str, t: Voice) -> str:
        return _LABELS[name].say(t.language) if name in _LABELS else name

    def facets(self, result: Result) -> Json:
        return {"near": True} if is_near(result) else {}

    def summary(self, figures: Json, t: Voice) -> Table:
        return overview.main_table(figures["subjects"], self.right, t("Accuracy", "Acierto"), t)

    def findings(self, figures: Json, t: Voice) -> list[Cell | str]:
        return list(accuracy_findings(figures, partial(self.label, t=t), t))

    def sections(self, results: Results, figures: Json, t: Voice) -> list[Section]:
        label, subjects = partial(self.label, t=t), figures["subjects"]
        main = {name: own for name, own in subjects.items() if not own["exploratory"]}
        apart = {name: own for name, own in subjects.items() if own["exploratory"]}
        breakdowns = [block for tag in self.breakdowns for block in details.breakdown(results, figures, tag, label, t)]
        breakdowns += details.size_chart(figures, t)
        misses = [*overview.misses_table(subjects, t), *overview.attempts_table(subjects, t)]
        return [
            Section("accuracy", t("Accuracy", "Acierto"), list(self._overview(figures, main, t))),
            Section(
                "exploratory",
                t("Exploratory subjects", "Sujetos exploratorios"),
                list(self._overview(figures, apart, t)),
            ),
            Section(
                "comparisons", t("Comparisons", "Comparaciones"), list(details.comparison_tables(figures, label, t))
            ),
            Section("misses", t("Misses and attempts", "Fallos e intentos"), misses),
            Section("levels", t("Levels", "Niveles"), list(details.level_blocks(figures, t))),
            Section("breakdowns", t("Breakdowns", "Desgloses"), breakdowns),
            Section("items", t("Items", "Ítems"), list(details.item_map(results, figures, t))),
        ]

    def _overview(self, figures: Json, subjects: Json, t: Voice) -> Iterator[Block]:
        if subjects:
            yield from overview.accuracy_chart(subjects, t)
            yield self.summary(figures | {"subjects": subjects}, t)
            yield from overview.parts_table(subjects, figures["parts"], partial(self.label, t=t), t)
