"""The second table of verdicts, which rests on people's codes and says so."""

from collections.abc import Iterator

from rasero.analysis.tally import so_far
from rasero.coding.settling import UNSETTLED
from rasero.core.words import Voice
from rasero.document import Cell, Section, Table, replies_link
from rasero.protocols.scheduling.figure_types import SchedulingFigures
from rasero.reporting.accuracy.cells import count_cell, scored_count_cell
from rasero.reporting.accuracy.overview import Label, ranked

ACCEPTED = "proof_accepted"
"""The filter for replies whose proof the checker or people accepted."""


def coded_findings(figures: SchedulingFigures, t: Voice) -> Iterator[Cell]:
    coded = figures["with_coded_proofs"]
    if raised := sum(verdicts["passed_by_codes"] for verdicts in coded.values()):
        text = t(
            f"Partials that count as passes if people's codes for proofs in prose are used: {raised}. "
            "Only the table of verdicts with people's codes counts them so.",
            "Parciales que cuentan como aprobados si se usan los códigos que dieron las personas a las demostraciones "
            f"en prosa: {raised}. Solo los cuenta así la tabla de veredictos con códigos de personas.",
        )
        yield Cell(text, replies_link(verdict="partial", **{ACCEPTED: "true"}))


def coded_section(figures: SchedulingFigures, label: Label, t: Voice) -> Section:
    title = t("Verdicts with people's codes", "Veredictos con códigos de personas")
    names = [name for name in ranked(figures["subjects"]) if name in figures["with_coded_proofs"]]
    columns = [
        t("Subject", "Sujeto"),
        *map(label, ("pass", "partial", "fail", "no_answer")),
        "Total",
        t("Passes owed to people's codes", "Aprobados debidos a códigos de personas"),
        t("Partials awaiting codes", "Parciales pendientes de código"),
    ]
    note = t(
        "This table rests on human judgement. A partial counts here as a pass if two people agreed, or a third ruled, "
        "that its proof in prose is true and sufficient. Every other figure uses the checker's verdicts alone.",
        "Esta tabla descansa en el juicio humano. Un parcial cuenta aquí como aprobado si dos personas coincidieron, o "
        "una tercera arbitró, en que su demostración en prosa es cierta y suficiente. Las demás cifras usan solo los "
        "veredictos del verificador.",
    )
    table = Table(title, columns, [_row(name, figures, t) for name in names], note)
    return Section("coded-verdicts", t("Proofs in prose", "Demostraciones en prosa"), [table] if names else [])


def _row(name: str, figures: SchedulingFigures, t: Voice) -> list[Cell | str]:
    subject, coded = figures["subjects"][name], figures["with_coded_proofs"][name]
    accepted, refused = {ACCEPTED: "true"}, {ACCEPTED: "false"}
    return [
        t.subject(name, subject["exploratory"]),
        count_cell(coded["pass"], subject=name, verdict=["pass", "partial"], **accepted),
        count_cell(coded["partial"], subject=name, verdict="partial", **refused),
        count_cell(coded["fail"], subject=name, verdict="fail"),
        scored_count_cell(so_far(subject)["no_answer"], name, subject, verdict="no_answer"),
        scored_count_cell(so_far(subject)["total"], name, subject),
        count_cell(coded["passed_by_codes"], subject=name, verdict="partial", **accepted),
        count_cell(coded["awaiting_codes"], subject=name, verdict="partial", coding=UNSETTLED),
    ]
