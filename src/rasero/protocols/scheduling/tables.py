"""The tables of a scheduling study."""

from collections.abc import Iterator, Mapping
from typing import Final

from rasero.core.words import Voice
from rasero.document import Block, Cell, Table, replies_link
from rasero.protocols.scheduling.figure_types import SchedulingSubject, SchedulingTally
from rasero.protocols.scheduling.judging import ERROR_KINDS
from rasero.reporting.accuracy.overview import Label, count_cell, ranked

OUTCOMES: Final = ("pass", "partial", "fail", "no_answer")
DIMENSIONS: Final = ("optimal", "schedule_valid", "proof_valid")


def verdict_table(subjects: Mapping[str, SchedulingSubject], label: Label, t: Voice) -> Table:
    rows: list[list[Cell | str]] = [
        [
            t.subject(name, subject["exploratory"]),
            Cell(t.percent(subject["accuracy"]), replies_link(subject=name), t.percents(subject["interval"])),
            *(count_cell(subject[outcome], subject=name, verdict=outcome) for outcome in OUTCOMES),
            str(subject["total"]),
        ]
        for name, subject in ranked(subjects).items()
    ]
    note = t(
        "A pass has an optimal result, a valid schedule and a valid proof. A partial has the first two. "
        "Intervals are Wilson's at 95%, counting each problem once.",
        "Un aprobado tiene resultado óptimo, plan válido y demostración válida. Un parcial tiene los dos primeros. "
        "Los intervalos son de Wilson al 95 % y cuentan cada problema una vez.",
    )
    columns = [t("Subject", "Sujeto"), t("Pass rate", "Tasa de aprobados"), *map(label, OUTCOMES), "Total"]
    return Table(t("Verdicts", "Veredictos"), columns, rows, note)


def dimension_tables(subjects: Mapping[str, SchedulingSubject], label: Label, t: Voice) -> Iterator[Block]:
    def cells(tally: SchedulingTally, **wanted: object) -> list[Cell | str]:
        held = (
            Cell(f"{tally[name]}/{tally['total']}", replies_link(**wanted, **{name: "true"})) for name in DIMENSIONS
        )
        return [*held, t.number(None if tally["mean_gap"] is None else 100 * tally["mean_gap"], 1)]

    subjects, who = ranked(subjects), t("Subject", "Sujeto")
    columns = [*map(label, DIMENSIONS), t("Gap (%)", "Exceso (%)")]
    note = t(
        "The gap is how far the valid schedules end past the optimum, on average.",
        "El exceso es cuánto superan el óptimo, de media, los planes válidos.",
    )
    if not subjects:
        return
    rows = [
        [t.subject(name, subject["exploratory"]), *cells(subject, subject=name)] for name, subject in subjects.items()
    ]
    yield Table(t("Result, schedule and proof", "Resultado, plan y demostración"), [who, *columns], rows, note)
    yield from _error_table(subjects, label, t)
    for tag in ("family", "level"):
        rows = [
            [
                Cell(label(value), aside=t.subject(name, subject["exploratory"])),
                *cells(tally, subject=name, **{tag: value}),
            ]
            for name, subject in subjects.items()
            for value, tally in subject["by"][tag].items()
        ]
        if len(rows) > len(subjects):
            yield Table(
                t("The three checks, by ", "Las tres comprobaciones, por ") + label(tag).lower(),
                [label(tag), *columns],
                rows,
            )


def _error_table(subjects: Mapping[str, SchedulingSubject], label: Label, t: Voice) -> Iterator[Block]:
    def cell(name: str, kind: str) -> Cell:
        return count_cell(subjects[name]["proof_error_kinds"][kind], subject=name, proof_error=ERROR_KINDS[kind])

    if any(subject["proof_errors"] for subject in subjects.values()):
        rows: list[list[Cell | str]] = [
            [t.subject(name, subject["exploratory"]), *(cell(name, kind) for kind in ERROR_KINDS)]
            for name, subject in subjects.items()
        ]
        note = t(
            "Errors of format say nothing about the reasoning.",
            "Los errores de formato no dicen nada del razonamiento.",
        )
        yield Table(
            t("Why proofs failed", "Por qué fallaron las demostraciones"),
            [t("Subject", "Sujeto"), *(label(f"{kind}_proof") for kind in ERROR_KINDS)],
            rows,
            note,
        )
