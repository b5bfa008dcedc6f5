"""The base of protocols whose answers come with a proof."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import ClassVar, cast

from rasero.analysis.accuracy_types import AccuracyAnalysis
from rasero.analysis.results import Results
from rasero.core.errors import some
from rasero.core.records import Item, Json, Result
from rasero.core.words import Voice, Words
from rasero.document import Cell, Section, Table, replies_link
from rasero.extension.proofs.checks import Scheme
from rasero.extension.proofs.errors import ErrorWords
from rasero.extension.proofs.tables import dimension_tables, error_glossary, verdict_table
from rasero.extension.proofs.tallies import with_checks
from rasero.extension.protocol import OptionsT
from rasero.extension.scored import Scored, ScoredFiguresT

_LABELS = {
    "pass": Words("Pass", "Aprobado"),
    "partial": Words("Partial", "Parcial"),
    "fail": Words("Fail", "Fallo"),
    "optimal": Words("Optimal result", "Resultado óptimo"),
    "proof_valid": Words("Valid proof", "Demostración válida"),
    "proof_error": Words("Proof error", "Error de la demostración"),
    "false_proof": Words("False statement", "Afirmación falsa"),
    "not_established_proof": Words("Not established", "No justificada"),
    "not_enough_proof": Words("True, but not enough", "Cierta, pero insuficiente"),
    "format_proof": Words("Format", "Formato"),
}


class Proved(Scored[OptionsT, ScoredFiguresT]):
    """Counts and reports three checks apart. Its keys have an `optimum` and a `reference` answer with a `proof`."""

    scheme: ClassVar[Scheme]
    defaults: ClassVar[Json] = {"temperature": 0.2, "max_tokens": 16000}
    right = "pass"
    breakdowns = ("family", "level")

    @abstractmethod
    def errors(self, items: Iterable[Item] | None = None) -> Mapping[str, ErrorWords]:
        """Names and explains each code of `proof_error` that these items can give, or that any can."""

    def plan_notes(self, items: Sequence[Item]) -> list[str]:
        unproved = [item.id for item in items if not item.key["reference"]["proof"]]
        warning = f"No short proof was found for {some(unproved)}: there, a partial may be the best within reach."
        return [*([warning] if unproved else []), *super().plan_notes(items)]

    def analyse(self, results: Results) -> AccuracyAnalysis:
        return cast(AccuracyAnalysis, with_checks(super().analyse(results), results, self.scheme))

    def label(self, name: str, t: Voice) -> str:
        if name not in _LABELS and (error := self.errors().get(name)):
            return error.name.say(t.language)
        return _LABELS[name].say(t.language) if name in _LABELS else super().label(name, t)

    def facets(self, result: Result) -> Json:
        checks = {name: result.verdict.details[name] for name in (*self.scheme.dimensions, "proof_error")}
        return super().facets(result) | checks

    def summary(self, figures: ScoredFiguresT, t: Voice) -> Table:
        return verdict_table(figures["subjects"], self.scheme, partial(self.label, t=t), t)

    def findings(self, figures: ScoredFiguresT, t: Voice) -> list[Cell | str]:
        optimal = cast(Json, figures)[self.scheme.optimal_figure]
        text = f"{self.scheme.unproved.say(t.language)}: {t.out_of(optimal['unproved'], optimal['total'])}."
        main = [name for name, subject in figures["subjects"].items() if not subject["exploratory"]]
        link = replies_link(verdict="partial", subject=main if len(main) < len(figures["subjects"]) else None)
        unproved = [Cell(text, link)] if optimal["unproved"] else []
        return [*super().findings(figures, t), *unproved]

    def sections(self, results: Results, figures: ScoredFiguresT, t: Voice) -> list[Section]:
        first, *rest = super().sections(results, figures, t)
        subjects, label = figures["subjects"], partial(self.label, t=t)
        errors = self.errors(row.item for row in results.rows)
        tables = [
            *dimension_tables(subjects, self.scheme, label, t),
            *error_glossary(subjects, errors, self.scheme, label, t),
        ]
        return [first, Section("dimensions", t("The three checks", "Las tres comprobaciones"), tables), *rest]

    def shown_key(self, item: Item, t: Voice) -> list[tuple[str, str]]:
        return [(t("Optimum", "Óptimo"), str(item.key["optimum"]))]

    def exported_key(self, item: Item) -> Json:
        return {"optimum": item.key["optimum"]}
