"""The page of a comparison: the findings, the change, what else differs, and the changed items."""

import json
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from rasero.analysis.change.types import ChangeFigures, Difference, ItemCounts
from rasero.core.words import Voice, Words
from rasero.document import Block, Bullets, Cell, Section, Table
from rasero.document.html import rendered_page
from rasero.document.saving.catalogue import Catalogue, Page
from rasero.reporting.change.replies import shortened
from rasero.reporting.change.words import pair_name
from rasero.reporting.retractions import retracted_by_subject

if TYPE_CHECKING:
    from rasero.extension.comparer import Comparer

_LONGEST_SETTING = 600
_NAMES = {
    "language": Words("Language", "Idioma"),
    "attempts": Words("Attempts", "Intentos"),
    "errata": Words("Items with errata", "Ítems con erratas"),
    "sealed_by": Words("Rasero's version", "Versión de Rasero"),
    "prompt": Words("Prompt (the first that differs)", "Enunciado (el primero que difiere)"),
    "model": Words("Model", "Modelo"),
    "versions": Words("Model version", "Versión del modelo"),
    "imported": Words("Imported replies", "Respuestas importadas"),
    "digest": Words("Digest of the weights", "Huella de los pesos"),
    "quantisation": Words("Quantisation", "Cuantización"),
    "default_system": Words("The server's system prompt", "Mensaje de sistema del servidor"),
    "default_parameters": Words("The server's parameters", "Parámetros del servidor"),
    "not_applied": Words("Asked for, but not applied", "Pedido, pero no aplicado"),
}
"""Settings of study.toml go by their own names."""


def change_findings(figures: ChangeFigures, comparer: "Comparer[Any]", t: Voice) -> list[Cell]:
    left_out = [*(_item_notes(figures["items"], t) if figures["items"] else ()), *_subject_notes(figures, t)]
    return [*comparer.findings(t), *_retraction_notes(figures, t), *map(Cell, left_out)]


def change_page(figures: ChangeFigures, comparer: "Comparer[Any]", kind: Words, t: Voice) -> Page:
    changed = comparer.changed_items(t)
    sections = [
        Section("findings", t("Findings", "Hallazgos"), [Bullets(change_findings(figures, comparer, t))]),
        Section("change", t("The change", "El cambio"), comparer.blocks(t)),
        Section("differences", t("What differs", "Qué difiere"), list(_difference_blocks(figures, t))),
    ]
    if changed:
        sections.append(Section("changed", t("Changed items", "Ítems que cambiaron")))
    catalogue = Catalogue(sections, t)
    pieces = rendered_page(
        "rasero.reporting",
        "comparison",
        "report.css",
        "comparison.css",
        "blocks.js",
        t=t,
        kind=kind.say(t.language),
        figures=figures,
        sections=sections,
        catalogue=catalogue,
        changed=changed,
    )
    return Page(pieces, catalogue)


def _item_notes(items: ItemCounts, t: Voice) -> Iterator[str]:
    causes = [
        (items["only_first"], t("only in A", "solo en A")),
        (items["only_second"], t("only in B", "solo en B")),
        (items["different_keys"], t("with different keys", "con claves distintas")),
    ]
    paired = items["paired"]
    if left_out := "; ".join(f"{len(ids)} {cause} ({t.listing(ids, 3)})" for ids, cause in causes if ids):
        yield t(
            f"Items that pair: {paired}. Left out: {left_out}.",
            f"Ítems emparejados: {paired}. Quedan fuera: {left_out}.",
        )
    if translated := items["translated"]:
        yield t(
            f"Keys that differ only in their words, and are taken for translations: {translated}.",
            f"Claves que solo difieren en sus palabras, y se toman por traducciones: {translated}.",
        )


def _subject_notes(figures: ChangeFigures, t: Voice) -> Iterator[str]:
    for letter, side in (("A", figures["first"]), ("B", figures["second"])):
        if names := t.listing(side["unpaired_subjects"]):
            yield t(
                f"Subjects of {letter} with no partner, left out: {names}.",
                f"Sujetos de {letter} sin pareja, que quedan fuera: {names}.",
            )


def _retraction_notes(figures: ChangeFigures, t: Voice) -> Iterator[Cell]:
    """Retracting a wrong reply and importing a right one would look like a change in the model."""
    for letter, side in (("A", figures["first"]), ("B", figures["second"])):
        if listed := retracted_by_subject(side["retractions"], t):
            text = t(
                f"Replies of {letter} that were retracted, and count in no figure: {listed}. "
                f"The report of {letter} shows each with its reason.",
                f"Respuestas de {letter} que se retiraron y no cuentan en ninguna cifra: {listed}. "
                f"El informe de {letter} muestra cada una con su motivo.",
            )
            yield Cell(text, alert=True)


def _difference_blocks(figures: ChangeFigures, t: Voice) -> Iterator[Block]:
    listed = [(t("The studies", "Los estudios"), figures["differences"])]
    listed += [(pair_name(pair["first"], pair["second"]), pair["differences"]) for pair in figures["pairs"]]
    tables = [_difference_table(title, differences, t) for title, differences in listed if differences]
    if not tables:
        yield t(
            "Nothing on record differs in the conditions or the model versions.",
            "No consta ninguna diferencia en las condiciones ni en las versiones de los modelos.",
        )
        return
    yield t(
        "Any of these may be behind a change: the comparison cannot tell them apart. A dash is unset or unknown.",
        "Cualquiera de estas diferencias puede explicar un cambio: la comparación no las distingue. Un guion indica "
        "que no se fijó o no se conoce.",
    )
    yield from tables


def _difference_table(title: str, differences: Sequence[Difference], t: Voice) -> Table:
    rows = []
    for difference in differences:
        name = difference["name"]
        heading = _NAMES[name].say(t.language) if name in _NAMES else name
        rows.append([heading, _setting(difference["first"], t), _setting(difference["second"], t)])
    return Table(title, [t("Setting", "Ajuste"), "A", "B"], rows, prose=True)


def _setting(value: object, t: Voice) -> str:
    if value in (None, [], {}):
        return "–"
    if isinstance(value, bool):
        return t("yes", "sí") if value else "no"
    if isinstance(value, float):
        return t.setting(value)
    if isinstance(value, list):
        value = ", ".join(_setting(element, t) for element in value)
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return shortened(text, _LONGEST_SETTING, t)
