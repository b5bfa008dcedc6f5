"""The tables of how far coders agree with each other, and with a model."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from rasero.analysis.coding_types import AgreementRow, CodingFigures, ReviewRow, VariableRow
from rasero.analysis.results import grouped
from rasero.coding.codebook import Codebook
from rasero.core.words import LANGUAGE_NAMES, Numeric, Voice, Words
from rasero.document import Cell, Table, replies_link
from rasero.reporting.codebook import code_label, field_behind, quoted
from rasero.reporting.reply_codes import CODED_TWICE, FIRST_CODE, REVIEWED, SECOND_CODE, code_key

RowT = TypeVar("RowT", bound=VariableRow)

_STATUS = {
    "passes": Words("passes", "suficiente"),
    "tentative": Words("tentative", "provisional"),
    "revise": Words("revise and recode", "revisar y recodificar"),
    "undefined": Words("undefined", "indefinido"),
    "insufficient": Words("insufficient", "casos insuficientes"),
}


def _by_language(title: str, rows: Sequence[RowT], t: Voice) -> Iterator[tuple[str, list[RowT]]]:
    for language, in_language in grouped(rows, lambda row: row["language"] or "").items():
        yield (f"{title} ({LANGUAGE_NAMES[language].say(t.language)})" if language else title), in_language


def agreement_tables(
    agreement: Sequence[AgreementRow], codebook: Codebook, titles: Mapping[str, str], t: Voice, compact: bool
) -> Iterator[Table]:
    """Lays out a table for each language. `compact` puts the lesser statistics in one column, for a terminal."""
    lesser = ["κ", "AC1", t("Yeses", "Síes"), t("Same on yes", "Acuerdo en el sí"), t("Same on no", "Acuerdo en el no")]
    columns = [
        t("Field", "Campo"),
        t("Replies", "Respuestas"),
        t("Alpha", "Alfa"),
        t("Reading", "Lectura"),
        t("Same code", "Mismo código"),
        *([t("Alongside", "Además")] if compact else lesser),
    ]
    note = t(
        "Krippendorff's alpha (ordinal, nominal, or MASI for sets), with a bootstrap 95% interval. From 0.80 it "
        "passes; from 0.667 it is tentative. Under ten replies outside the usual code, it says too little. "
        "Cohen's quadratic κ is for scales, and Gwet's AC1 for fields with two codes, of which the second counts "
        "as yes.",
        "Alfa de Krippendorff (ordinal, nominal o MASI para conjuntos), con intervalo del 95 % por remuestreo. Desde "
        "0,80 es suficiente; desde 0,667, provisional. Con menos de diez respuestas fuera del código habitual, dice "
        "muy poco. La κ cuadrática de Cohen es para escalas, y el AC1 de Gwet, para campos de dos códigos, de los "
        "que el segundo cuenta como sí.",
    )
    for title, in_language in _by_language(t("Agreement between coders", "Acuerdo entre codificadores"), agreement, t):
        rows: list[list[Cell | str]] = [
            [
                titles.get(row["field"], row["field"]),
                Cell(str(row["replies"]), _link(row, CODED_TWICE, codebook)),
                Cell(t.number(row["alpha"]), aside=t.numbers(row["interval"]) if row["interval"] else None),
                Cell(
                    _STATUS[row["status"]].say(t.language),
                    aside=_rare_cases(row, t) if row["status"] == "insufficient" else None,
                    alert=row["status"] == "revise",
                ),
                t.percent(row["agreement"]),
                *([_alongside(row, t)] if compact else _lesser_statistics(row, t)),
            ]
            for row in in_language
        ]
        yield Table(title, columns, rows, note)


def _rare_cases(row: AgreementRow, t: Voice) -> str:
    return Numeric(t("rare cases: ", "casos raros: ") + str(row["rare_cases"]), rare_cases=row["rare_cases"])


def _alongside(row: AgreementRow, t: Voice) -> Cell:
    kappa, ac1, prevalence, yes, no = _lesser_statistics(row, t)
    if "ac1" in row:
        detail = t(f"on yes {yes}, on no {no}", f"en el sí {yes}, en el no {no}")
        return Cell(f"AC1 {ac1}; {t('prevalence', 'prevalencia')} {prevalence}", aside=detail)
    return Cell(t("quadratic κ ", "κ cuadrática ") + kappa if "kappa" in row else "")


def _lesser_statistics(row: AgreementRow, t: Voice) -> list[str]:
    on_no, on_yes = row.get("class_agreement", [None, None])
    shares = [row.get("prevalence"), on_yes, on_no]
    return [t.number(row.get("kappa")), t.number(row.get("ac1")), *map(t.percent, shares)]


def _link(row: VariableRow, facet: str, codebook: Codebook) -> str:
    return replies_link(language=row["language"], **{facet: field_behind(codebook, row["field"]).name})


def review_tables(
    review: Sequence[ReviewRow], codebook: Codebook, titles: Mapping[str, str], t: Voice
) -> Iterator[Table]:
    columns = [
        t("Field", "Campo"),
        t("Same code", "Mismo código"),
        t("Alpha", "Alfa"),
        t("Bias (McNemar p)", "Sesgo (p de McNemar)"),
    ]
    note = t(
        "A model's codes against a person who did not see them. This is not reliability between coders.",
        "Los códigos de un modelo frente a una persona que no los vio. No es fiabilidad entre codificadores.",
    )
    for title, in_language in _by_language(
        t("Review of the model's codes", "Revisión de los códigos del modelo"), review, t
    ):
        rows: list[list[Cell | str]] = [
            [
                titles.get(row["field"], row["field"]),
                Cell(
                    t.out_of(row["same"], row["replies"]), _link(row, REVIEWED, codebook), t.percents(row["interval"])
                ),
                t.number(row["alpha"]),
                t.p_value(row.get("bias_p")),
            ]
            for row in in_language
        ]
        yield Table(title, columns, rows, note)


def confusion_tables(codebook: Codebook, figures: CodingFigures, t: Voice) -> Iterator[Table]:
    people = t("first coder down, second across", "primer codificador en filas, segundo en columnas")
    yield from _confusions(people, figures["agreement"], codebook, t)
    review = t("model down, person across", "modelo en filas, persona en columnas")
    yield from (table.unlinked() for table in _confusions(review, figures["review"], codebook, t))


def _confusions(
    layout: str, compared: Sequence[AgreementRow | ReviewRow], codebook: Codebook, t: Voice
) -> Iterator[Table]:
    """Lays out a table for each scale and language."""
    scales = {field.name: field for field in codebook.coded if field.kind == "ordinal"}
    for name, field in scales.items():
        title = t("Confusion in ", "Confusión en ") + quoted(field.title.say(t.language), t)
        labels = [code_label(code, t) for code in field.codes]
        for titled, (row,) in _by_language(title, [row for row in compared if row["field"] == name], t):
            rows: list[list[Cell | str]] = [
                [label, *(_pair(row, first, second, count) for second, count in zip(field.values, line, strict=True))]
                for label, first, line in zip(labels, field.values, row["confusion"], strict=True)
            ]
            yield Table(titled, [t("Code", "Código"), *labels], rows, f"{layout.capitalize()}.")


def _pair(row: VariableRow, first: str, second: str, count: int) -> Cell:
    codes = {FIRST_CODE: code_key(row["field"], first), SECOND_CODE: code_key(row["field"], second)}
    return Cell(str(count), replies_link(language=row["language"], **codes) if count else None)
