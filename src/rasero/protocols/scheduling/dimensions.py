"""The three dimensions tallied apart, and their tables."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean

from rasero.core.records import Json, Result
from rasero.core.words import Voice
from rasero.document import Block, Cell, Table, replies_link
from rasero.protocols.scheduling.judging import ERROR_KINDS
from rasero.reporting.accuracy.overview import Label, count_cell, ranked

OUTCOMES = ("pass", "partial", "fail", "no_answer")
DIMENSIONS = ("optimal", "schedule_valid", "proof_valid")


def dimension_tally(rows: Sequence[Result]) -> Json:
    details = [row.verdict.details for row in rows]
    gaps = [own["gap"] for own in details if own.get("gap") is not None]
    return {
        **{outcome: sum(row.verdict.outcome == outcome for row in rows) for outcome in OUTCOMES},
        **{name: sum(bool(own[name]) for own in details) for name in DIMENSIONS},
        "proof_errors": dict(Counter(own["proof_error"] for own in details if own["proof_error"])),
        "mean_gap": fmean(gaps) if gaps else None,
    }


def verdict_table(subjects: Json, label: Label, t: Voice) -> Table:
    rows: list[list[Cell | str]] = [
        [
            t.subject(name, own["exploratory"]),
            Cell(t.percent(own["accuracy"]), replies_link(subject=name), t.percents(own["interval"])),
            *(count_cell(own[outcome], subject=name, verdict=outcome) for outcome in OUTCOMES),
            str(own["total"]),
        ]
        for name, own in ranked(subjects).items()
    ]
    note = t(
        "A pass has an optimal result, a valid schedule and a valid proof. A partial has the first two. "
        "Intervals are Wilson's at 95%, counting each problem once.",
        "Un aprobado tiene resultado óptimo, plan válido y demostración válida. Un parcial tiene los dos primeros. "
        "Los intervalos son de Wilson al 95 % y cuentan cada problema una vez.",
    )
    columns = [t("Subject", "Sujeto"), t("Pass rate", "Tasa de aprobados"), *map(label, OUTCOMES), "Total"]
    return Table(t("Verdicts", "Veredictos"), columns, rows, note)


def dimension_tables(subjects: Json, label: Label, t: Voice) -> Iterator[Block]:
    def cells(own: Json, **wanted: object) -> list[Cell | str]:
        held = (Cell(f"{own[name]}/{own['total']}", replies_link(**wanted, **{name: "true"})) for name in DIMENSIONS)
        return [*held, t.number(None if own["mean_gap"] is None else 100 * own["mean_gap"], 1)]

    subjects, who = ranked(subjects), t("Subject", "Sujeto")
    columns = [*map(label, DIMENSIONS), t("Gap (%)", "Exceso (%)")]
    note = t(
        "The gap is how far the valid schedules end past the optimum, on average.",
        "El exceso es cuánto superan el óptimo, de media, los planes válidos.",
    )
    if not subjects:
        return
    rows = [[t.subject(name, own["exploratory"]), *cells(own, subject=name)] for name, own in subjects.items()]
    yield Table(t("Result, schedule and proof", "Resultado, plan y demostración"), [who, *columns], rows, note)
    yield from _error_table(subjects, label, t)
    for tag in ("family", "level"):
        rows = [
            [Cell(label(value), aside=t.subject(name, own["exploratory"])), *cells(tally, subject=name, **{tag: value})]
            for name, own in subjects.items()
            for value, tally in own["by"][tag].items()
        ]
        if len(rows) > len(subjects):
            yield Table(
                t("The three checks, by ", "Las tres comprobaciones, por ") + label(tag).lower(),
                [label(tag), *columns],
                rows,
            )


def _error_table(subjects: Json, label: Label, t: Voice) -> Iterator[Block]:
    def cell(name: str, codes: Sequence[str]) -> Cell:
        return count_cell(
            sum(subjects[name]["proof_errors"].get(code, 0) for code in codes), subject=name, proof_error=codes
        )

    if any(own["proof_errors"] for own in subjects.values()):
        rows: list[list[Cell | str]] = [
            [t.subject(name, own["exploratory"]), *(cell(name, codes) for codes in ERROR_KINDS.values())]
            for name, own in subjects.items()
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
