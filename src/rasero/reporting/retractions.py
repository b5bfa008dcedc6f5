"""What a report says of the imported replies that were withdrawn."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from rasero.analysis.retractions import RetractionRecord, Withdrawn
from rasero.core.errors import clip
from rasero.core.words import Voice
from rasero.document import Cell, Table

_SHOWN = 400


def retracted_by_subject(retractions: Sequence[RetractionRecord], t: Voice) -> str:
    """Lists whose replies were retracted and how many, as in "chat (2)". Empty if none was."""
    counts = Counter(retraction["subject"] for retraction in retractions)
    return t.listing(f"{name} ({count})" for name, count in counts.items())


def retraction_findings(retractions: Sequence[RetractionRecord], t: Voice) -> Iterator[Cell]:
    if listed := retracted_by_subject(retractions, t):
        text = t(
            f"Imported replies that were retracted, and count in no figure: {listed}.",
            f"Respuestas importadas que se retiraron y no cuentan en ninguna cifra: {listed}.",
        )
        yield Cell(text, "#method", alert=True)


def retraction_tables(withdrawn: Sequence[Withdrawn], label: Callable[[str, Voice], str], t: Voice) -> Iterator[Table]:
    if not withdrawn:
        return
    rows: list[list[Cell | str]] = [
        [
            result.subject,
            f"{result.item.id} #{result.attempt}",
            clip(result.reply.response.strip(), _SHOWN),
            "–" if result.verdict.outcome == "not_applicable" else label(result.verdict.outcome, t),
            Cell(reason, aside=date[:10]),
        ]
        for result, reason, date in withdrawn
    ]
    columns = [
        t("Subject", "Sujeto"),
        t("Item and attempt", "Ítem e intento"),
        t("Reply", "Respuesta"),
        t("Its verdict", "Su veredicto"),
        t("Reason", "Motivo"),
    ]
    note = t(
        f"A reply is shown up to {_SHOWN} characters. The study and its bundle keep it whole.",
        f"De cada respuesta se muestran hasta {_SHOWN} caracteres. "
        "El estudio y sus datos publicados la guardan entera.",
    )
    yield Table(t("Retracted replies", "Respuestas retiradas"), columns, rows, note, prose=True)
