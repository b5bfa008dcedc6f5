"""What a report says of a study that has had more than one seal."""

from collections.abc import Iterator, Sequence

from rasero.analysis.seals import SealRecord
from rasero.core.words import Voice, Words
from rasero.document import Cell, Table, replies_link
from rasero.reporting.keys import key_text

_STATES = {
    "current": Words("In force", "Vigente"),
    "extended": Words("Extended; it still holds", "Ampliado; sigue vigente"),
    "replaced": Words("Replaced before any reply", "Sustituido antes de toda respuesta"),
}


def seal_findings(seals: Sequence[SealRecord], t: Voice) -> Iterator[Cell]:
    for seal in seals:
        if added := seal["added"]:
            share, day = t.out_of(len(added), seal["items"]), seal["date"][:10]
            text = t(
                f"Items added later, on {day}, under a further seal: {share} ({t.listing(added)}).",
                f"Ítems añadidos después, el {day}, con un nuevo sello: {share} ({t.listing(added)}).",
            )
            yield Cell(text, "#method")
    if replaced := sum(seal["state"] == "replaced" for seal in seals):
        text = t(
            f"Earlier seals, replaced before any reply was stored: {replaced}.",
            f"Sellos anteriores, sustituidos antes de guardar respuesta alguna: {replaced}.",
        )
        yield Cell(text, "#method")


def seal_tables(seals: Sequence[SealRecord], t: Voice) -> Iterator[Table]:
    if len(seals) < 2:
        return
    date, seal_heading, item = t("Date", "Fecha"), t("Seal", "Sello"), t("Item", "Ítem")
    history: list[list[Cell | str]] = [
        [_minute(seal["date"]), seal["seal"], str(seal["items"]), _STATES[seal["state"]].say(t.language)]
        for seal in seals
    ]
    yield Table(
        t("Seals", "Sellos"), [date, seal_heading, t("Items", "Ítems"), t("State", "Estado")], history, prose=True
    )
    later: list[list[Cell | str]] = [
        [Cell(added, replies_link(item=added)), _minute(seal["date"])] for seal in seals for added in seal["added"]
    ]
    if later:
        yield Table(t("Items added later", "Ítems añadidos después"), [item, date], later, prose=True)
    errata: list[list[Cell | str]] = [
        [seal["seal"][:12], erratum["item"], key_text(erratum["key"], t), erratum["reason"], erratum["date"][:10]]
        for seal in seals
        for erratum in seal["errata"]
    ]
    if errata:
        columns = [seal_heading, item, t("Mended to", "Corregida a"), t("Reason", "Motivo"), date]
        yield Table(t("Errata of replaced seals", "Erratas de los sellos sustituidos"), columns, errata, prose=True)


def _minute(date: str) -> str:
    return f"{date[:16].replace('T', ' ')} UTC"
