"""The base of protocols that score replies."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import comb
from typing import Any, ClassVar, cast

from typing_extensions import TypeVar

from rasero.analysis.accuracy import Contrast, Scoring, accuracy_figures
from rasero.analysis.accuracy_types import AccuracyAnalysis, ScoredFigures
from rasero.analysis.comparisons import cluster_count
from rasero.analysis.results import Results, grouped
from rasero.analysis.stats.paired import USUAL_DISAGREEMENT, detectable_difference
from rasero.analysis.tally import is_near, right_outcomes
from rasero.core.records import Item, Json, Result
from rasero.core.words import Voice, Words
from rasero.document import Block, Cell, Section, Table
from rasero.extension.protocol import OptionsT, Protocol
from rasero.extension.roles.view import Mark
from rasero.reporting.accuracy import confidence, formats, limits, misses, overview, repeats
from rasero.reporting.accuracy.breakdowns import breakdown
from rasero.reporting.accuracy.comparisons import comparison_tables
from rasero.reporting.accuracy.findings import accuracy_findings
from rasero.reporting.accuracy.item_map import item_map
from rasero.reporting.accuracy.levels import level_blocks, size_chart
from rasero.reporting.accuracy.ranking_charts import ranking_charts

_LABELS = {
    "part": Words("Part", "Parte"),
    "type": Words("Type", "Tipo"),
    "theory": Words("Theory", "Teoría"),
    "family": Words("Family", "Familia"),
    "level": Words("Level", "Nivel"),
    "near": Words("Near miss", "Fallo cercano"),
    "found_by": Words("Found by", "Hallada por"),
    "followed": Words("Followed the format", "Siguió el formato"),
    "ambiguous": Words("Rests on the decimal mark", "Depende del separador decimal"),
    "correct": Words("Correct", "Correcta"),
    "incorrect": Words("Wrong", "Errónea"),
    "no_answer": Words("No answer", "Sin respuesta"),
    "not_applicable": Words("Not graded", "No se califica"),
    **confidence.FACET_LABELS,
}


ScoredFiguresT = TypeVar("ScoredFiguresT", bound=ScoredFigures, default=Any)


class Scored(Protocol[OptionsT, ScoredFiguresT]):
    """A protocol whose replies are right or wrong. It brings the analysis and the report of accuracy."""

    right: ClassVar[str] = "correct"
    """The outcome that counts as right, as `correct` always does. Other answers count as wrong."""
    breakdowns: ClassVar[Sequence[str]] = ("type", "theory", "family", "level")
    """The tags by which accuracy is broken down."""
    item_contrast: ClassVar[Contrast | None] = None
    """Two types of item whose gap in accuracy is reported."""

    def breakdown_tags(self) -> Sequence[str]:
        """Lists the tags by which this study's figures are broken down. Override it if they depend on the options."""
        return self.breakdowns

    @property
    def _scoring(self) -> Scoring:
        tags = list(dict.fromkeys(self.breakdown_tags()))
        return Scoring(right_outcomes(self.right), tags, self.item_contrast)

    def is_scored(self, item: Item) -> bool:
        """Says whether an item has a key by which a reply is right or wrong."""
        return True

    def analyse(self, results: Results) -> AccuracyAnalysis:
        return accuracy_figures(results, self._scoring)

    def plan_notes(self, items: Sequence[Item]) -> list[str]:
        keyed = [item for item in items if self.is_scored(item)]
        tests, scope = self._planned_tests()
        clusters = cluster_count(keyed)
        gap = detectable_difference(len(keyed), clusters, tests) if keyed else None
        if gap is None:
            return [f"The study is too small to detect any difference {scope}. Add items."]
        return [
            f"{scope.capitalize()}, the study can detect a difference in accuracy of about {100 * gap:.2g} "
            f"points (80% power, if a pair disagrees on {USUAL_DISAGREEMENT:.0%} of the items)."
            + (
                f" A gap that lies in only a few of its {clusters} groups of related items will not show."
                * (clusters < len(keyed))
            )
        ]

    def _planned_tests(self) -> tuple[int, str]:
        """Counts the tests that share the correction, and names them: the contrasts, or else all pairs of subjects."""
        main = [subject.name for subject in self.study.subjects if not subject.exploratory]
        if len(self.study.conditions) > 1:
            contrasts = max(1, len(self.study.seats(main))) * (len(self.study.conditions) - 1)
            return contrasts, f"in {contrasts} planned contrast{'s' * (contrasts > 1)}"
        if len(main) <= 2:
            return 1, "between two subjects"
        return comb(len(main), 2), f"among {len(main)} subjects"

    def label(self, name: str, t: Voice) -> str:
        return _LABELS[name].say(t.language) if name in _LABELS else name

    def contrast_finding(self, subjects: str, t: Voice) -> str:
        """Says that these subjects found the harder items of `item_contrast` to be harder."""
        return t(
            f"The two types of item differed as expected for {subjects}.",
            f"Los dos tipos de ítem difirieron como se esperaba para {subjects}.",
        )

    def outcome_mark(self, outcome: str) -> Mark:
        if outcome in self._scoring.right:
            return "right"
        if outcome in ("no_answer", "not_applicable"):
            return "neither"
        return "partial" if outcome == "partial" else "wrong"

    def facets(self, result: Result) -> Json:
        near = {"near": True} if is_near(result) else {}
        return near | confidence.confidence_facets(result, right_outcomes(self.right))

    def summary(self, figures: ScoredFiguresT, t: Voice) -> Table:
        return overview.main_table(figures["subjects"], figures["outcomes"], t("Accuracy", "Acierto"), t)

    def findings(self, figures: ScoredFiguresT, t: Voice) -> list[Cell | str]:
        on_accuracy = accuracy_findings(figures, partial(self.label, t=t), partial(self.contrast_finding, t=t), t)
        return [
            *on_accuracy,
            *confidence.confidence_findings(figures["subjects"], t),
            *formats.format_findings(figures["subjects"], t),
        ]

    def sections(self, results: Results, figures: ScoredFiguresT, t: Voice) -> list[Section]:
        label, subjects = partial(self.label, t=t), figures["subjects"]
        main = {name: subject for name, subject in subjects.items() if not subject["exploratory"]}
        apart = {name: subject for name, subject in subjects.items() if subject["exploratory"]}
        breakdowns = [
            block
            for tag in self._scoring.breakdowns
            for block in breakdown(results, figures, tag, self._scoring, label, t)
        ]
        breakdowns += size_chart(figures, t)
        levels = [*level_blocks(results, figures, t), *limits.limit_table(subjects, label, t)]
        on_misses = [
            *misses.misses_table(subjects, label, t),
            *formats.rules_table(subjects, t),
            *misses.attempts_table(subjects, t),
            *repeats.repeat_tables(subjects, t),
        ]
        return [
            Section("accuracy", t("Accuracy", "Acierto"), list(self._overview(figures, main, t))),
            Section(
                "exploratory",
                t("Exploratory subjects", "Sujetos exploratorios"),
                list(self._overview(figures, apart, t)),
            ),
            Section("comparisons", t("Comparisons", "Comparaciones"), list(comparison_tables(figures, label, t))),
            Section("confidence", t("Confidence", "Confianza"), list(confidence.confidence_blocks(subjects, t))),
            Section("misses", t("Misses and attempts", "Fallos e intentos"), on_misses),
            Section("levels", t("Levels", "Niveles"), levels),
            Section("breakdowns", t("Breakdowns", "Desgloses"), breakdowns),
            Section("items", t("Items", "Ítems"), list(item_map(results, figures, self.outcome_mark, label, t))),
        ]

    def _overview(self, figures: ScoredFiguresT, subjects: overview.Subjects, t: Voice) -> Iterator[Block]:
        label = partial(self.label, t=t)
        yield from ranking_charts(figures, subjects, label, t)
        by_parts = grouped(overview.ranked(subjects), lambda name: tuple(overview.parts_sat(subjects[name])))
        for parts, names in by_parts.items():
            table = self.summary(cast(ScoredFiguresT, {**figures, "subjects": {n: subjects[n] for n in names}}), t)
            if 0 < len(parts) < len(figures["parts"]):
                sat = t.listing(map(label, parts)).lower()
                table = replace(table, title=table.title + t(f": only the {sat}", f": solo las {sat}"))
            yield table
        yield from formats.format_table(subjects, t)
        if subjects:
            yield from overview.parts_table(subjects, figures["parts"], figures["outcomes"], label, t)
