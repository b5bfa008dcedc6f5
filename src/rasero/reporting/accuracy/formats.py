"""The table and the findings on how subjects gave their answers."""

from collections.abc import Iterator

from rasero.analysis.accuracy_types import FormatFigures
from rasero.analysis.tally import so_far
from rasero.core.words import Voice
from rasero.document import Block, Cell, Table, replies_link
from rasero.files.jsonl import json_text
from rasero.grading.finding import RULES
from rasero.reporting.accuracy.cells import count_cell, scored_link
from rasero.reporting.accuracy.overview import Subjects, ranked

_MOST_SUGGESTIONS = 3


def format_table(subjects: Subjects, t: Voice) -> Iterator[Block]:
    """Sets each subject's accuracy beside what it would be if only the format asked for counted."""
    formats = _formats(subjects)
    rows: list[list[Cell | str]] = [
        [
            t.subject(name, subjects[name]["exploratory"]),
            Cell(
                t.fraction(counts["followed"], counts["total"]),
                scored_link(name, subjects[name], followed=["true", "false"]),
            ),
            Cell(t.percent(counts["accuracy"]), aside=t.out_of(counts["correct"], counts["total"])),
            t.percent(counts["accuracy_followed"]),
            t.percent(so_far(subjects[name])["accuracy"]),
        ]
        for name, counts in formats.items()
        if counts["total"]
    ]
    columns = [
        t("Subject", "Sujeto"),
        t("Followed the format", "Siguieron el formato"),
        t("Accuracy if only those count", "Acierto si solo cuentan esas"),
        t("Among those", "Entre esas"),
        t("Accuracy in any format", "Acierto con cualquier formato"),
    ]
    note = t(
        "A reply followed the format if it gave a readable answer in the way that its prompt asked. "
        "When only those count, every other reply is a miss.",
        "Una respuesta sigue el formato si da un valor legible del modo que pedía el enunciado. "
        "Cuando solo cuentan esas, todas las demás son fallos.",
    )
    if rows:
        yield Table(t("The format asked for", "El formato pedido"), columns, rows, note)


def rules_table(subjects: Subjects, t: Voice) -> Iterator[Block]:
    """Counts the answers that each rule found, unless one rule found them all."""
    formats = _formats(subjects)
    used = [rule for rule in RULES if any(rule.name in counts["rules"] for counts in formats.values())]
    rows: list[list[Cell | str]] = [
        [
            t.subject(name, subjects[name]["exploratory"]),
            *(count_cell(counts["rules"].get(rule.name, 0), subject=name, found_by=rule.name) for rule in used),
        ]
        for name, counts in formats.items()
    ]
    if len(used) > 1:
        columns = [t("Subject", "Sujeto"), *(rule.title.say(t.language) for rule in used)]
        yield Table(t("Where the answers were found", "Dónde se hallaron las respuestas"), columns, rows)


def format_findings(subjects: Subjects, t: Voice) -> Iterator[Cell]:
    """Suggests a marker, and counts the verdicts that rest on the choice of decimal mark."""
    formats = _formats(subjects)
    suggestions = [(name, counts["suggested_marker"]) for name, counts in formats.items() if counts["suggested_marker"]]
    for name, suggested in suggestions[:_MOST_SUGGESTIONS]:
        marker, replies = suggested["marker"], suggested["replies"]
        option = f"marker = {json_text(marker)}"
        text = t(
            f"Most replies of {name} have no answer, but {replies} end in “{marker}” and a value. "
            f"A bank reads them with {option} in [bank].",
            f"La mayoría de las respuestas de {name} no tienen un valor legible, pero {replies} terminan en "
            f"«{marker}» y un valor. Un banco las lee con {option} en [bank].",
        )
        yield Cell(text, scored_link(name, subjects[name], verdict="no_answer"))
    if ambiguous := sum(counts["ambiguous"] for counts in formats.values()):
        text = t(
            f"Verdicts that rest on the choice of decimal mark: {ambiguous}. In Spanish, a number such as 1.500 "
            "has two readings, and either is accepted.",
            f"Veredictos que dependen de la elección del separador decimal: {ambiguous}. Un número como 1.500 "
            "tiene dos lecturas, y se acepta cualquiera de ellas.",
        )
        yield Cell(text, replies_link(ambiguous="true"))


def _formats(subjects: Subjects) -> dict[str, FormatFigures]:
    found = {name: subject["format_so_far"] or subject["format"] for name, subject in ranked(subjects).items()}
    return {name: counts for name, counts in found.items() if counts}
