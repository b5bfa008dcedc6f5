"""The report's account of the coding: its progress, the coders' agreement, and what they found."""

from collections.abc import Iterator, Mapping, Sequence

from rasero.analysis.code_counts import code_counts
from rasero.analysis.coding_types import CodingFigures, GuessFigures
from rasero.coding.guessing import MODEL_FIELD, GuessedTag
from rasero.coding.settling import Coding
from rasero.core.words import Voice, Words
from rasero.document import Block, Cell, Table, replies_link
from rasero.reporting.agreement import agreement_tables, confusion_tables, review_tables
from rasero.reporting.codebook import code_label, variable_title
from rasero.reporting.reply_codes import with_code

STATE_NAMES = {
    "agreed": Words("Agreed", "Con acuerdo"),
    "adjudicated": Words("Adjudicated", "Con arbitraje"),
    "model_assisted": Words("Model-assisted", "Con ayuda de un modelo"),
    "disputed": Words("Disputed", "En disputa"),
    "coded_once": Words("Coded once", "Con un solo codificador"),
    "uncoded": Words("Uncoded", "Sin codificar"),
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
    variables = [row["field"] for row in figures["agreement"]] + [row["field"] for row in figures["review"]]
    titles = {name: variable_title(coding.codebook, name, t) for name in variables}
    yield from reliability_tables(coding, figures, t, titles)
    yield from confusion_tables(coding.codebook, figures, t)


def reliability_tables(
    coding: Coding, figures: CodingFigures, t: Voice, titles: Mapping[str, str] | None = None
) -> Iterator[Table]:
    """Lays out the progress and the checks. Without `titles` they are for a terminal, and fields go by name."""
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
    in_terminal = titles is None
    titles = titles or coding.codebook.variable_titles(t.language)
    yield from agreement_tables(figures["agreement"], coding.codebook, titles, t, compact=in_terminal)
    yield from review_tables(figures["review"], coding.codebook, titles, t)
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


def _counts(coding: Coding, t: Voice) -> Iterator[Table]:
    for field in coding.codebook.coded:
        by_subject = code_counts(coding, field)
        used = [code for code in field.codes if any(code.value in counts for counts in by_subject.values())]
        rows: list[list[Cell | str]] = [
            [
                name,
                *(
                    Cell(str(counts[c.value]), replies_link(subject=name, **with_code(field.name, [c.value])))
                    for c in used
                ),
            ]
            for name, counts in by_subject.items()
        ]
        if rows:
            yield Table(field.title.say(t.language), [t("Subject", "Sujeto"), *(code_label(c, t) for c in used)], rows)
