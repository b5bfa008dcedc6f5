"""The report's account of the coding: its progress, the coders' agreement, and what they found."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from rasero.analysis.code_counts import code_counts
from rasero.analysis.coding_types import AgreementRow, CodingFigures, GuessFigures, ReviewRow, VariableRow
from rasero.analysis.results import grouped
from rasero.coding.guessing import MODEL_FIELD, GuessedTag
from rasero.coding.settling import Coding
from rasero.core.words import LANGUAGE_NAMES, Voice, Words
from rasero.document import Block, Cell, Table, replies_link

RowT = TypeVar("RowT", bound=VariableRow)

STATE_NAMES = {
    "agreed": Words("Agreed", "Con acuerdo"),
    "adjudicated": Words("Adjudicated", "Arbitradas"),
    "model_assisted": Words("Model-assisted", "Con ayuda de un modelo"),
    "disputed": Words("Disputed", "En disputa"),
    "coded_once": Words("Coded once", "Con un solo codificador"),
    "uncoded": Words("Uncoded", "Sin codificar"),
}
_STATUS = {
    "passes": Words("passes", "suficiente"),
    "tentative": Words("tentative", "provisional"),
    "revise": Words("revise and recode", "revisar y recodificar"),
    "undefined": Words("undefined", "indefinido"),
    "insufficient": Words("insufficient", "casos insuficientes"),
}


def coding_blocks(coding: Coding, figures: CodingFigures, count_codes: bool, t: Voice) -> Iterator[Block]:
    version, state = (
        figures["codebook_version"],
        t("locked", "bloqueados") if figures["locked"] else t("not locked", "sin bloquear"),
    )
    yield t(
        f"Judged by people, blind, apart from any figure that code decides. Round {figures['round']}, codebook "
        f"{version}; coders: {figures['people']}; codes {state}. Only codes on which two people agree, or which a "
        "third adjudicated, count as human judgement.",
        f"Juzgado por personas, a ciegas y aparte de las cifras que decide el código. Ronda {figures['round']}, libro "
        f"de códigos {version}; codificadores: {figures['people']}; códigos {state}. Solo cuentan como juicio humano "
        "los códigos en que coinciden dos personas o que arbitró una tercera.",
    )
    if figures["models"]:
        used = "" if coding.accepts_models else t(" They enter no figure.", " No entran en ninguna cifra.")
        yield t("Codes made by a model: ", "Códigos hechos por un modelo: ") + f"{t.listing(figures['models'])}.{used}"
    if count_codes:
        yield from _counts(coding, t)
    yield from reliability_tables(coding, figures, t)
    yield from _confusions(coding, figures, t)


def reliability_tables(coding: Coding, figures: CodingFigures, t: Voice) -> Iterator[Table]:
    progress: list[list[Cell | str]] = [
        [STATE_NAMES[state].say(t.language), Cell(str(count), replies_link(coding=state) if count else None)]
        for state, count in figures["states"].items()
        if count or state != "model_assisted"
    ]
    yield Table(
        t("Progress of the coding", "Avance de la codificación"),
        [t("State", "Estado"), t("Replies", "Respuestas")],
        progress,
    )
    titles = coding.codebook.variable_titles(t.language)
    yield from _agreement_tables(figures["agreement"], titles, t)
    yield from _review_tables(figures["review"], titles, t)
    if figures["guesses"]:
        yield _guess_table(figures["guesses"], coding.guessed_tags, t)


def _guess_table(guesses: Mapping[str, GuessFigures], tags: Sequence[GuessedTag], t: Voice) -> Table:
    names = {MODEL_FIELD: t("Model", "Modelo")} | {tag.field: tag.title.say(t.language) for tag in tags}
    rows: list[list[Cell | str]] = [
        [
            names.get(field, field.capitalize()),
            Cell(t.out_of(guess["right"], guess["total"]), aside=t.percents(guess["interval"])),
            t.percent(guess["chance"]),
        ]
        for field, guess in guesses.items()
    ]
    columns = [t("Guess", "Conjetura"), t("Right", "Aciertos"), t("By chance", "Por azar")]
    return Table(t("Check on the blinding", "Prueba del cegamiento"), columns, rows)


def _by_language(title: str, rows: Sequence[RowT], t: Voice) -> Iterator[tuple[str, list[RowT]]]:
    for language, in_language in grouped(rows, lambda row: row["language"] or "").items():
        yield (f"{title} ({LANGUAGE_NAMES[language].say(t.language)})" if language else title), in_language


def _agreement_tables(agreement: Sequence[AgreementRow], titles: Mapping[str, str], t: Voice) -> Iterator[Table]:
    columns = [
        t("Field", "Campo"),
        "n",
        t("Alpha", "Alfa"),
        t("Reading", "Lectura"),
        t("Same code", "Mismo código"),
        t("Alongside", "Además"),
    ]
    note = t(
        "Krippendorff's alpha (ordinal, nominal, or MASI for sets), with a bootstrap 95% interval. From 0.80 it "
        "passes; from 0.667 it is tentative. Under ten replies outside the usual code, it says too little.",
        "Alfa de Krippendorff (ordinal, nominal o MASI para conjuntos), con intervalo del 95 % por remuestreo. Desde "
        "0,80 es suficiente; desde 0,667, provisional. Con menos de diez respuestas fuera del código habitual, dice "
        "muy poco.",
    )
    for title, in_language in _by_language(t("Agreement between coders", "Acuerdo entre codificadores"), agreement, t):
        rows: list[list[Cell | str]] = [
            [
                titles.get(row["field"], row["field"]),
                str(row["replies"]),
                Cell(t.number(row["alpha"]), aside=t.numbers(row["interval"]) if row["interval"] else None),
                Cell(
                    _STATUS[row["status"]].say(t.language),
                    aside=t("rare cases: ", "casos raros: ") + str(row["rare_cases"])
                    if row["status"] == "insufficient"
                    else None,
                    alert=row["status"] == "revise",
                ),
                t.percent(row["agreement"]),
                _alongside(row, t),
            ]
            for row in in_language
        ]
        yield Table(title, columns, rows, note)


def _alongside(row: AgreementRow, t: Voice) -> Cell:
    if "ac1" in row:
        no, yes = map(t.percent, row["class_agreement"])
        detail = t(f"on yes {yes}, on no {no}", f"en el sí {yes}, en el no {no}")
        return Cell(
            f"AC1 {t.number(row['ac1'])}; {t('prevalence', 'prevalencia')} {t.percent(row['prevalence'])}", aside=detail
        )
    return Cell(t("quadratic κ ", "κ cuadrática ") + t.number(row["kappa"]) if "kappa" in row else "")


def _review_tables(review: Sequence[ReviewRow], titles: Mapping[str, str], t: Voice) -> Iterator[Table]:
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
                Cell(t.out_of(row["same"], row["replies"]), aside=t.percents(row["interval"])),
                t.number(row["alpha"]),
                t.p_value(row.get("bias_p")),
            ]
            for row in in_language
        ]
        yield Table(title, columns, rows, note)


def _confusions(coding: Coding, figures: CodingFigures, t: Voice) -> Iterator[Table]:
    ordinal = {field.name: field.values for field in coding.codebook.coded if field.kind == "ordinal"}
    sides: dict[str, Sequence[AgreementRow | ReviewRow]] = {
        t("first coder down, second across", "primer codificador en filas, segundo en columnas"): figures["agreement"],
        t("model down, person across", "modelo en filas, persona en columnas"): figures["review"],
    }
    for layout, compared in sides.items():
        tables = [row for row in compared if row["field"] in ordinal]
        for title, in_language in _by_language(t("Confusion: ", "Confusión: ") + layout, tables, t):
            values = list(dict.fromkeys(value for row in in_language for value in ordinal[row["field"]]))
            rows = [
                [
                    f"{row['field']} = {value}",
                    *(str(dict(zip(ordinal[row["field"]], line, strict=True)).get(v, "")) for v in values),
                ]
                for row in in_language
                for value, line in zip(ordinal[row["field"]], row["confusion"], strict=True)
            ]
            yield Table(title, [t("Code", "Código"), *values], rows)


def _counts(coding: Coding, t: Voice) -> Iterator[Table]:
    for field in coding.codebook.coded:
        by_subject = code_counts(coding, field)
        used = [code for code in field.codes if any(code.value in counts for counts in by_subject.values())]
        rows: list[list[Cell | str]] = [
            [name, *(Cell(str(counts[c.value]), replies_link(subject=name, **{field.name: c.value})) for c in used)]
            for name, counts in by_subject.items()
        ]
        if rows:
            yield Table(
                field.title.say(t.language), [t("Subject", "Sujeto"), *(c.label.say(t.language) for c in used)], rows
            )
