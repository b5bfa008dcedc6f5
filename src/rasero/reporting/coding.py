"""The report's account of the coding: its progress, the coders' agreement, and what they found."""

from collections import Counter
from collections.abc import Iterator

from rasero.analysis.results import grouped
from rasero.coding.codebook import Codebook
from rasero.coding.settling import Coding
from rasero.core.records import Json
from rasero.core.words import LANGUAGE_NAMES, Voice, Words
from rasero.document import Block, Cell, Table, replies_link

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


def coding_blocks(coding: Coding, figures: Json, count_codes: bool, t: Voice) -> Iterator[Block]:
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
    yield from reliability_tables(coding.codebook, figures, t)
    yield from _confusions(coding, figures, t)


def reliability_tables(codebook: Codebook, figures: Json, t: Voice) -> Iterator[Table]:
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
    titles = codebook.variable_titles(t.language)
    for name, tables in (("agreement", _agreement_tables), ("review", _review_tables)):
        yield from tables([row | {"field": titles.get(row["field"], row["field"])} for row in figures[name]], t)
    if figures["guesses"]:
        names = {"MODEL": t("Model", "Modelo"), "FRAME": t("Frame", "Encuadre")}
        rows: list[list[Cell | str]] = [
            [
                names[name],
                Cell(t.out_of(own["right"], own["total"]), aside=t.percents(own["interval"])),
                t.percent(own["chance"]),
            ]
            for name, own in figures["guesses"].items()
        ]
        columns = [t("Guess", "Conjetura"), t("Right", "Aciertos"), t("By chance", "Por azar")]
        yield Table(t("Check on the blinding", "Prueba del cegamiento"), columns, rows)


def _by_language(title: str, rows: list[Json], t: Voice) -> Iterator[tuple[str, list[Json]]]:
    for language, own in grouped(rows, lambda row: row["language"] or "").items():
        yield (f"{title} ({LANGUAGE_NAMES[language].say(t.language)})" if language else title), own


def _agreement_tables(agreement: list[Json], t: Voice) -> Iterator[Table]:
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
    for title, own in _by_language(t("Agreement between coders", "Acuerdo entre codificadores"), agreement, t):
        rows: list[list[Cell | str]] = [
            [
                row["field"],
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
            for row in own
        ]
        yield Table(title, columns, rows, note)


def _alongside(row: Json, t: Voice) -> Cell:
    if "ac1" in row:
        no, yes = map(t.percent, row["class_agreement"])
        detail = t(f"on yes {yes}, on no {no}", f"en el sí {yes}, en el no {no}")
        return Cell(
            f"AC1 {t.number(row['ac1'])}; {t('prevalence', 'prevalencia')} {t.percent(row['prevalence'])}", aside=detail
        )
    return Cell(t("quadratic κ ", "κ cuadrática ") + t.number(row["kappa"]) if "kappa" in row else "")


def _review_tables(review: list[Json], t: Voice) -> Iterator[Table]:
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
    for title, own in _by_language(t("Review of the model's codes", "Revisión de los códigos del modelo"), review, t):
        rows: list[list[Cell | str]] = [
            [
                row["field"],
                Cell(t.out_of(row["same"], row["replies"]), aside=t.percents(row["interval"])),
                t.number(row["alpha"]),
                t.p_value(row.get("bias_p")),
            ]
            for row in own
        ]
        yield Table(title, columns, rows, note)


def _confusions(coding: Coding, figures: Json, t: Voice) -> Iterator[Table]:
    ordinal = {field.name: field.values for field in coding.codebook.coded if field.kind == "ordinal"}
    sides = {
        "agreement": t("first coder down, second across", "primer codificador en filas, segundo en columnas"),
        "review": t("model down, person across", "modelo en filas, persona en columnas"),
    }
    for source, layout in sides.items():
        tables = [row for row in figures[source] if row["field"] in ordinal]
        for title, own in _by_language(t("Confusion: ", "Confusión: ") + layout, tables, t):
            values = list(dict.fromkeys(value for row in own for value in ordinal[row["field"]]))
            rows = [
                [
                    f"{row['field']} = {value}",
                    *(str(dict(zip(ordinal[row["field"]], line, strict=True)).get(v, "")) for v in values),
                ]
                for row in own
                for value, line in zip(ordinal[row["field"]], row["confusion"], strict=True)
            ]
            yield Table(title, [t("Code", "Código"), *values], rows)


def _counts(coding: Coding, t: Voice) -> Iterator[Table]:
    for field in coding.codebook.coded:
        counts: Counter[tuple[str, str]] = Counter()
        for slot, settled in coding.settled.items():
            value = settled.codes.get(field.name, [])
            counts.update((slot.subject, one) for one in (value if isinstance(value, list) else [value]))
        used = [code for code in field.codes if any(value == code.value for _, value in counts)]
        rows: list[list[Cell | str]] = [
            [
                name,
                *(Cell(str(counts[name, c.value]), replies_link(subject=name, **{field.name: c.value})) for c in used),
            ]
            for name in dict.fromkeys(subject for subject, _ in counts)
        ]
        if rows:
            yield Table(
                field.title.say(t.language), [t("Subject", "Sujeto"), *(c.label.say(t.language) for c in used)], rows
            )
