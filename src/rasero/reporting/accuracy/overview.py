"""The main table and chart of accuracy, and the tables that explain the misses."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Literal

from rasero.analysis.accuracy_types import CountedOutcomes, ScoredSubject, ScoredSubjectT_co, Tally
from rasero.analysis.tally import NEAR
from rasero.core.words import Voice
from rasero.document import Block, Cell, Chart, Table, replies_link
from rasero.document.axes import percent_axis
from rasero.document.charts import Estimate, interval_chart
from rasero.grading.reasons import REASONS

Label = Callable[[str], str]
"""How the protocol words a tag, a tag's value or a verdict."""

Subjects = Mapping[str, ScoredSubject]


def ranked(subjects: Mapping[str, ScoredSubjectT_co]) -> dict[str, ScoredSubjectT_co]:
    """Orders the rows of a table: the most accurate first, and the exploratory last."""
    return dict(sorted(subjects.items(), key=lambda pair: (pair[1]["exploratory"], -(pair[1]["accuracy"] or 0))))


def score_cell(tally: Tally | None, link: str, t: Voice) -> Cell:
    if not tally or not tally["total"]:
        return Cell(t("not sat", "no presentada"))
    return Cell(f"{tally['correct']}/{tally['total']}", link, t.percents(tally["interval"]))


def count_cell(count: int, **wanted: object) -> Cell:
    return Cell(str(count), replies_link(**wanted) if count else None)


def main_table(subjects: Subjects, outcomes: CountedOutcomes, title: str, t: Voice) -> Table:
    columns = [
        t("Subject", "Sujeto"),
        t("Accuracy", "Acierto"),
        t("Correct", "Correctas"),
        t("Wrong", "Erróneas"),
        t("No answer", "Sin respuesta"),
        t("Total", "Total"),
        t("Of those answered", "Entre las respondidas"),
    ]
    rows: list[list[Cell | str]] = [
        [
            t.subject(name, subject["exploratory"]),
            Cell(t.percent(subject["accuracy"]), replies_link(subject=name), t.percents(subject["interval"])),
            count_cell(subject["correct"], subject=name, verdict=outcomes["correct"]),
            count_cell(subject["incorrect"], subject=name, verdict=outcomes["incorrect"]),
            count_cell(subject["no_answer"], subject=name, verdict="no_answer"),
            str(subject["total"]),
            t.percent(subject["accuracy_answered"]),
        ]
        for name, subject in ranked(subjects).items()
    ]
    note = t(
        "A reply with no answer counts as a miss. Intervals are Wilson's at 95%, widened so that repeated "
        "attempts and related items do not count as independent.",
        "Una respuesta sin valor cuenta como fallo. Los intervalos son de Wilson al 95 %, ampliados para que los "
        "intentos repetidos y los ítems afines no cuenten como independientes.",
    )
    return Table(title, columns, rows, note)


def accuracy_chart(subjects: Subjects, t: Voice) -> Iterator[Block]:
    estimates = [
        Estimate(
            name,
            t.out_of(subject["correct"], subject["total"]),
            subject["accuracy"],
            subject["interval"],
            replies_link(subject=name),
        )
        for name, subject in ranked(subjects).items()
        if subject["interval"]
    ]
    if estimates:
        title = t("Accuracy, with 95% intervals", "Acierto, con intervalos del 95 %")
        yield Chart(title, interval_chart(title, estimates, percent_axis(t)))


def parts_table(
    subjects: Subjects, parts: Sequence[str], outcomes: CountedOutcomes, label: Label, t: Voice
) -> Iterator[Block]:
    def misses(tally: Tally, **wanted: object) -> list[Cell | str]:
        return [
            count_cell(tally["incorrect"], **wanted, verdict=outcomes["incorrect"]),
            count_cell(tally["no_answer"], **wanted, verdict="no_answer"),
        ]

    rows: list[list[Cell | str]] = [
        [
            Cell(name, aside=label(part)),
            score_cell(tally := subject["parts"][part], replies_link(subject=name, part=part), t),
            *(misses(tally, subject=name, part=part) if tally["sat"] else ["–", "–"]),
        ]
        for part in parts
        for name, subject in ranked(subjects).items()
    ]
    if len(parts) > 1:
        columns = [
            t("Subject", "Sujeto"),
            t("Correct", "Correctas"),
            t("Wrong", "Erróneas"),
            t("No answer", "Sin respuesta"),
        ]
        yield Table(t("By part", "Por parte"), columns, rows)


def misses_table(subjects: Subjects, label: Label, t: Voice) -> Iterator[Block]:
    def heading(reason: str | None) -> str:
        if reason is None:
            return t("No reason given", "Sin motivo indicado")
        return REASONS[reason].say(t.language).capitalize() if reason in REASONS else label(reason)

    def reason_cell(name: str, reason: str | None) -> Cell:
        count = subjects[name]["reasons"].get(reason, 0)
        if reason is None:  # as it also is in every reply that has an answer
            return count_cell(count, subject=name, verdict="no_answer", reason="null")
        return count_cell(count, subject=name, reason=reason)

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
            Cell(t.subject(name, subject["exploratory"]), replies_link(subject=name)),
            *(str(subject["attempts"][key]) for key in columns),
        ]
        for name, subject in ranked(subjects).items()
        if subject["attempts"]["items"]
    ]
    if rows:
        yield Table(
            t("Do attempts agree?", "¿Coinciden los intentos?"), [t("Subject", "Sujeto"), *columns.values()], rows
        )
