"""The tables of verdicts, of the three checks, and of why proofs failed."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, Final

from rasero.analysis.tally import so_far
from rasero.core.words import Voice
from rasero.document import Block, Cell, Table
from rasero.extension.proofs.checks import Scheme
from rasero.extension.proofs.errors import ErrorWords, unexplained
from rasero.reporting.accuracy.cells import accuracy_cell, count_cell, scored_count_cell, unasked_cell
from rasero.reporting.accuracy.overview import Label, accuracy_note, ranked, subject_cell, unasked_heading

_ANSWERED: Final = ("pass", "partial", "fail")
OUTCOMES: Final = (*_ANSWERED, "no_answer")

Subjects = Mapping[str, Any]
"""The figures of each subject, whose names depend on the scheme."""


def verdict_table(subjects: Subjects, scheme: Scheme, label: Label, t: Voice) -> Table:
    is_partial = any(subject["so_far"] for subject in subjects.values())
    rows: list[list[Cell | str]] = [
        [
            subject_cell(name, subject, t),
            accuracy_cell(name, subject, t),
            *(count_cell(subject[outcome], subject=name, verdict=outcome) for outcome in _ANSWERED),
            scored_count_cell(so_far(subject)["no_answer"], name, subject, verdict="no_answer"),
            scored_count_cell(so_far(subject)["total"], name, subject),
            *([unasked_cell(subject, name, subject)] if is_partial else []),
        ]
        for name, subject in ranked(subjects).items()
    ]
    columns = [
        t("Subject", "Sujeto"),
        t("Pass rate", "Tasa de aprobados") + (t(" so far", " hasta ahora") if is_partial else ""),
        *map(label, OUTCOMES),
        "Total",
        *([unasked_heading(t)] if is_partial else []),
    ]
    note = f"{scheme.verdicts_note.say(t.language)} {accuracy_note(subjects, t)}"
    return Table(t("Verdicts", "Veredictos"), columns, rows, note)


def dimension_tables(subjects: Subjects, scheme: Scheme, label: Label, t: Voice) -> Iterator[Block]:
    def cells(tally: Any, name: str, **wanted: object) -> list[Cell | str]:
        held = (count_cell(tally[check], subject=name, **wanted, **{check: "true"}) for check in scheme.dimensions)
        gap = t.number(None if tally["mean_gap"] is None else 100 * tally["mean_gap"], 1)
        return [scored_count_cell(so_far(tally)["total"], name, subjects[name], **wanted), *held, gap]

    subjects, who = ranked(subjects), t("Subject", "Sujeto")
    columns = [t("Replies", "Respuestas"), *map(label, scheme.dimensions), scheme.gap_title.say(t.language)]
    if not subjects:
        return
    rows = [[t.subject(name, subject["exploratory"]), *cells(subject, name)] for name, subject in subjects.items()]
    yield Table(scheme.checks_title.say(t.language), [who, *columns], rows, scheme.gap_note.say(t.language))
    yield from _error_table(subjects, scheme, label, t)
    for tag in ("family", "level"):
        rows = [
            [
                label(value),
                t.subject(name, subject["exploratory"]),
                *cells(tally, name, **{tag: value}),
            ]
            for name, subject in subjects.items()
            for value, tally in subject["by"][tag].items()
        ]
        if len(rows) > len(subjects):
            yield Table(
                t("The three checks, by ", "Las tres comprobaciones, por ") + label(tag).lower(),
                [label(tag), who, *columns],
                rows,
            )


def error_glossary(
    subjects: Subjects, errors: Mapping[str, ErrorWords], scheme: Scheme, label: Label, t: Voice
) -> Iterator[Block]:
    """Explains every code, the most frequent first, if any proof failed."""
    counts = sum((Counter(subject["proof_errors"]) for subject in subjects.values()), Counter[str]())
    if not counts:
        return
    rows: list[list[Cell | str]] = []
    for code in dict.fromkeys([*dict(counts.most_common()), *errors]):
        words = errors.get(code) or unexplained(code)
        rows.append(
            [
                Cell(words.name.say(t.language), aside=code),
                label(f"{scheme.kind_of(code)}_proof"),
                words.meaning.say(t.language),
                count_cell(counts[code], proof_error=code),
            ]
        )
    columns = ["Error", t("Kind", "Clase"), t("Meaning", "Significado"), t("Replies", "Respuestas")]
    note = t(
        "Only a proof's first error counts. Under each name is its code in the exported data.",
        "Solo cuenta el primer error de cada demostración. Bajo cada nombre está su código en los datos exportados.",
    )
    yield Table(t("What each error means", "Qué significa cada error"), columns, rows, note, prose=True)


def _error_table(subjects: Subjects, scheme: Scheme, label: Label, t: Voice) -> Iterator[Block]:
    def cell(name: str, kind: str) -> Cell:
        subject = subjects[name]
        codes = [code for code in subject["proof_errors"] if scheme.kind_of(code) == kind]
        return count_cell(subject["proof_error_kinds"][kind], subject=name, proof_error=codes)

    if any(subject["proof_errors"] for subject in subjects.values()):
        rows: list[list[Cell | str]] = [
            [t.subject(name, subject["exploratory"]), *(cell(name, kind) for kind in scheme.error_codes)]
            for name, subject in subjects.items()
        ]
        note = t(
            "Errors of format say nothing about the reasoning.",
            "Los errores de formato no dicen nada del razonamiento.",
        )
        yield Table(
            t("Why proofs failed", "Por qué fallaron las demostraciones"),
            [t("Subject", "Sujeto"), *(label(f"{kind}_proof") for kind in scheme.error_codes)],
            rows,
            note,
        )
