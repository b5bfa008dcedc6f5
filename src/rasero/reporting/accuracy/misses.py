"""The tables that explain the misses."""

from collections.abc import Iterator
from typing import Literal

from rasero.analysis.tally import NEAR
from rasero.core.words import Voice
from rasero.document import Block, Cell, Table
from rasero.grading.reasons import REASONS
from rasero.reporting.accuracy.cells import count_cell, scored_link
from rasero.reporting.accuracy.overview import Label, Subjects, ranked


def misses_table(subjects: Subjects, label: Label, t: Voice) -> Iterator[Block]:
    def heading(reason: str | None) -> str:
        if reason is None:
            return t("No reason given", "Sin motivo indicado")
        return REASONS[reason].say(t.language).capitalize() if reason in REASONS else label(reason)

    def reason_cell(name: str, reason: str | None) -> Cell:
        count = subjects[name]["reasons"].get(reason, 0)
        if reason is None:  # as it also is in every reply that has an answer
            return count_cell(count, subject=name, verdict="no_answer", reason="null")
        return count_cell(count, subject=name, verdict="no_answer", reason=reason)

    found = [reason for subject in subjects.values() for reason in subject["reasons"]]
    reasons = [reason for reason in dict.fromkeys([*REASONS, *found]) if reason in found]
    near = any(subject["near_misses"] for subject in subjects.values())
    if not (reasons or near):
        return
    rows: list[list[Cell | str]] = [
        [
            t.subject(name, subject["exploratory"]),
            *(reason_cell(name, reason) for reason in reasons),
            *([count_cell(subject["near_misses"], subject=name, near="true")] if near else []),
        ]
        for name, subject in ranked(subjects).items()
    ]
    columns = [t("Subject", "Sujeto"), *map(heading, reasons)]
    note = t(
        f"A near miss is a wrong value within {t.percent(NEAR)} of the truth.",
        f"Un fallo cercano es un valor erróneo que dista de la verdad un {t.percent(NEAR)} o menos.",
    )
    columns += [t("Near misses", "Fallos cercanos")] if near else []
    yield Table(t("Kinds of miss", "Clases de fallo"), columns, rows, note if near else "")


def attempts_table(subjects: Subjects, t: Voice) -> Iterator[Block]:
    columns: dict[Literal["items", "always", "sometimes", "never", "same_answer"], str] = {
        "items": t("Items repeated", "Ítems repetidos"),
        "always": t("Always right", "Siempre acierta"),
        "sometimes": t("Sometimes", "A veces"),
        "never": t("Never", "Nunca"),
        "same_answer": t("Same answer every time", "Siempre la misma respuesta"),
    }
    rows: list[list[Cell | str]] = [
        [
            Cell(t.subject(name, subject["exploratory"]), scored_link(name, subject)),
            *(str(subject["attempts"][key]) for key in columns),
        ]
        for name, subject in ranked(subjects).items()
        if subject["attempts"]["items"]
    ]
    if rows:
        yield Table(
            t("Do attempts agree?", "¿Coinciden los intentos?"), [t("Subject", "Sujeto"), *columns.values()], rows
        )
