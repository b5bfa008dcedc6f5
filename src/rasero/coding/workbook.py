"""A coder's packet as a workbook: a list of codes in each cell, and the codebook on a second sheet."""

from typing import TYPE_CHECKING

from rasero.coding.codebook import Codebook, Field
from rasero.core.words import Language, Voice

if TYPE_CHECKING:
    from xlsxwriter import Workbook

_WIDE = {"text": 90, "context": 50, "disputed": 24, "note": 30}
_LIST_LIMIT = 255
"""Characters that a spreadsheet allows in a cell's list, and in its hint."""


def furnish(book: "Workbook", columns: list[str], rows: int, codebook: Codebook, language: Language) -> None:
    sheet, fields = book.worksheets()[0], {field.name: field for field in codebook.coded}
    for x, name in enumerate(columns):
        sheet.set_column(x, x, _WIDE.get(name, max(9, len(name) + 3)))
        if name in fields:
            sheet.data_validation(1, x, rows, x, _choices(fields[name], language))
    _add_codebook(book, codebook, Voice(language))


def _choices(field: Field, language: Language) -> dict[str, object]:
    hint = "\n".join(f"{code.value}: {code.label.say(language)}" for code in field.codes)
    listed = ",".join(field.values)
    fits = len(listed) < _LIST_LIMIT - 2 and not any(mark in value for value in field.values for mark in ',"')
    return {
        **({"validate": "list", "source": field.values} if fits else {"validate": "any"}),
        "input_title": field.title.say(language)[:32],
        "input_message": hint[:_LIST_LIMIT],
        "show_error": False,  # names and several codes are welcome too; `code import` is what checks
    }


def _add_codebook(book: "Workbook", codebook: Codebook, t: Voice) -> None:
    sheet = book.add_worksheet(t("Codebook", "Libro de códigos"))
    plain, bold = (book.add_format({"text_wrap": True, "valign": "top", "bold": strong}) for strong in (False, True))
    lines = [(["", codebook.instructions.say(t.language)], plain)] if codebook.instructions else []
    for field in codebook.coded:
        several = t(" (join several with +)", " (une varios con +)") if field.kind == "multiple" else ""
        definition = field.definition.say(t.language) if field.definition else ""
        lines += [([], plain), ([field.name, field.title.say(t.language) + several, definition], bold)]
        lines += [
            ([code.value, code.label.say(t.language), code.example.say(t.language) if code.example else ""], plain)
            for code in field.codes
        ]
    for y, (cells, style) in enumerate(lines):
        for x, cell in enumerate(cells):
            sheet.write_string(y, x, cell, style)
    sheet.set_column(0, 0, 18)
    sheet.set_column(1, 2, 60)
