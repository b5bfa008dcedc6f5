"""The main table of accuracy, and the order of the subjects in every table."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from rasero.analysis.accuracy_types import CountedOutcomes, ScoredSubject, ScoredSubjectT_co, Tally
from rasero.analysis.tally import so_far
from rasero.core.words import Numeric, Voice
from rasero.document import Block, Cell, Table
from rasero.reporting.accuracy.cells import (
    accuracy_cell,
    count_cell,
    intervals_note,
    score_cell,
    scored_count_cell,
    scored_link,
    scores_note,
    unasked_cell,
    unasked_note,
)

Label = Callable[[str], str]
"""How the protocol words a tag, a tag's value or a verdict."""

Subjects = Mapping[str, ScoredSubject]


def ranked(subjects: Mapping[str, ScoredSubjectT_co]) -> dict[str, ScoredSubjectT_co]:
    """Orders the rows of a table: the most accurate first among those that sat the same, and the exploratory last."""

    def place(name: str) -> tuple[bool, int, float]:
        subject = subjects[name]
        return subject["exploratory"], subject["cohort"], -(so_far(subject)["accuracy"] or 0)

    return {name: subjects[name] for name in sorted(subjects, key=place)}


def ranked_in_part(subjects: Subjects, part: str) -> Subjects:
    """Picks those that sat a part, the most accurate in it first, and the exploratory last."""

    def place(name: str) -> tuple[bool, float]:
        return subjects[name]["exploratory"], -(so_far(subjects[name]["parts"][part])["accuracy"] or 0)

    return {name: subjects[name] for name in sorted(subjects, key=place) if subjects[name]["parts"][part]["sat"]}


def parts_sat(subject: ScoredSubject) -> list[str]:
    return [part for part, tally in subject["parts"].items() if tally["sat"]]


def on_part(part: str | None, label: Label, t: Voice) -> str:
    return t(f" on the {label(part).lower()}", f" en las {label(part).lower()}") if part else ""


def subject_cell(name: str, subject: ScoredSubject, t: Voice) -> Cell | str:
    """Names a subject, and says how many of the items it was asked unless that is all."""
    shown, asked, items = t.subject(name, subject["exploratory"]), subject["items_asked"], subject["items_in_study"]
    if asked == items:
        return shown
    return Cell(shown, aside=Numeric(t.out_of(asked, items) + t(" items", " ítems"), items_asked=asked))


def accuracy_note(subjects: Subjects, t: Voice) -> str:
    """Explains a table that has a row and an `accuracy_cell` for each subject."""
    notes = [intervals_note(t)]
    if any(subject["so_far"] for subject in subjects.values()):
        notes.append(unasked_note(t))
    if len({subject["cohort"] for subject in subjects.values()}) > 1:
        notes.append(
            t(
                "The rows are not one ranking: subjects that were asked different items are listed apart.",
                "Las filas no forman una sola clasificación: los sujetos con ítems distintos van por separado.",
            )
        )
    return " ".join(notes)


def main_table(subjects: Subjects, outcomes: CountedOutcomes, title: str, t: Voice) -> Table:
    is_partial = any(subject["so_far"] for subject in subjects.values())
    columns = [
        t("Subject", "Sujeto"),
        t("Accuracy so far", "Acierto hasta ahora") if is_partial else t("Accuracy", "Acierto"),
        t("Correct", "Correctas"),
        t("Wrong", "Erróneas"),
        t("No answer", "Sin respuesta"),
        t("Total", "Total"),
        t("Of those answered", "Entre las respondidas"),
        *([unasked_heading(t)] if is_partial else []),
    ]
    rows: list[list[Cell | str]] = [
        [
            subject_cell(name, subject, t),
            accuracy_cell(name, subject, t),
            count_cell(subject["correct"], subject=name, verdict=outcomes["correct"]),
            count_cell(subject["incorrect"], subject=name, verdict=outcomes["incorrect"]),
            scored_count_cell(so_far(subject)["no_answer"], name, subject, verdict="no_answer"),
            str(so_far(subject)["total"]),
            t.percent(subject["accuracy_answered"]),
            *([unasked_cell(subject, name, subject)] if is_partial else []),
        ]
        for name, subject in ranked(subjects).items()
    ]
    miss = t("A reply with no answer counts as a miss.", "Una respuesta sin valor cuenta como fallo.")
    return Table(title, columns, rows, f"{miss} {accuracy_note(subjects, t)}")


def unasked_heading(t: Voice) -> str:
    return t("Missing or failed", "Faltan o fallaron")


def parts_table(
    subjects: Subjects, parts: Sequence[str], outcomes: CountedOutcomes, label: Label, t: Voice
) -> Iterator[Block]:
    is_partial = any(subject["so_far"] for subject in subjects.values())

    def row(name: str, part: str) -> list[Cell | str]:
        subject = subjects[name]
        tally: Tally = subject["parts"][part]
        misses = [
            count_cell(tally["incorrect"], subject=name, part=part, verdict=outcomes["incorrect"]),
            scored_count_cell(so_far(tally)["no_answer"], name, subject, part=part, verdict="no_answer"),
            *([unasked_cell(tally, name, subject, part=part)] if is_partial else []),
        ]
        return [
            Cell(name, aside=label(part)),
            score_cell(tally, scored_link(name, subject, part=part), t),
            *(misses if tally["total"] else [t.number(None)] * len(misses)),
        ]

    if len(parts) > 1:
        columns = [
            t("Subject", "Sujeto"),
            t("Correct", "Correctas"),
            t("Wrong", "Erróneas"),
            t("No answer", "Sin respuesta"),
            *([unasked_heading(t)] if is_partial else []),
        ]
        rows = [row(name, part) for part in parts for name in {**ranked_in_part(subjects, part), **subjects}]
        notes = [scores_note(t), unasked_note(t)] if is_partial else [scores_note(t)]
        yield Table(t("By part", "Por parte"), columns, rows, " ".join(notes))
