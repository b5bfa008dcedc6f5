"""A coder's packet as a workbook: a list of codes in each cell, and a second sheet with what to do and the codebook."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rasero.coding.codebook import Codebook, Field
from rasero.core.words import Language, Voice, Words

if TYPE_CHECKING:
    from xlsxwriter import Workbook

_WIDE = {"text": 90, "context": 50, "disputed": 24, "note": 30}
_LIST_LIMIT = 255
"""Characters that a spreadsheet allows in a cell's list, and in its hint."""
_COLUMNS = {
    "context": Words("What the model was asked.", "Qué se le preguntó al modelo."),
    "text": Words("The model's reply.", "La respuesta del modelo."),
    "disputed": Words(
        "The fields to decide, and what each coder said. Write your reason under note.",
        "Los campos que debes decidir y lo que dijo cada codificador. Escribe tu motivo en note.",
    ),
}
_SAVING = Words(
    "A workbook does not save itself. Save it as you go, leave id and coder as they are, and send it back at the end.",
    "Una hoja de cálculo no se guarda sola. Guárdala a menudo, no cambies id ni coder, y envíala al terminar.",
)
_CHARACTERS_IN_A_LINE = 120
"""Of a line across the codebook's three columns. A merged cell does not find its own height."""
_LINE_HEIGHT = 15


def furnish(
    book: "Workbook", columns: list[str], rows: int, codebook: Codebook, briefing: Sequence[Words], language: Language
) -> None:
    t = Voice(language)
    sheet, fields = book.worksheets()[0], {field.name: field for field in codebook.coded}
    for x, name in enumerate(columns):
        sheet.set_column(x, x, _WIDE.get(name, max(9, len(name) + 3)))
        if name in fields:
            sheet.data_validation(1, x, rows, x, _choices(fields[name], language))
    # The workbook opens on its first cell, whose hint is then in view.
    start = t("First read the sheet “Codebook”.", "Lee primero la hoja «Libro de códigos».")
    sheet.data_validation(0, 0, 0, 0, {"validate": "any", "input_message": start})
    guide = [line.say(language) for line in (*briefing, _SAVING)]
    guide += [
        t("Column ", "Columna ") + f"{name}. {_COLUMNS[name].say(language)}" for name in columns if name in _COLUMNS
    ]
    _add_codebook(book, codebook, guide, t)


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


def _add_codebook(book: "Workbook", codebook: Codebook, guide: Sequence[str], t: Voice) -> None:
    sheet = book.add_worksheet(t("Codebook", "Libro de códigos"))
    plain, bold = (book.add_format({"text_wrap": True, "valign": "top", "bold": strong}) for strong in (False, True))
    for y, paragraph in enumerate(guide):
        height = sum(1 + len(line) // _CHARACTERS_IN_A_LINE for line in paragraph.splitlines())
        sheet.set_row(y, _LINE_HEIGHT * height)
        sheet.merge_range(y, 0, y, 2, "", plain)
        sheet.write_string(y, 0, paragraph, plain)
    lines: list[tuple[list[str], object]] = []
    for field in codebook.coded:
        several = t(" (join several with +)", " (une varios con +)") if field.kind == "multiple" else ""
        definition = field.definition.say(t.language) if field.definition else ""
        lines += [([], plain), ([field.name, field.title.say(t.language) + several, definition], bold)]
        lines += [
            ([code.value, code.label.say(t.language), code.example.say(t.language) if code.example else ""], plain)
            for code in field.codes
        ]
    for y, (cells, style) in enumerate(lines, start=len(guide)):
        for x, cell in enumerate(cells):
            sheet.write_string(y, x, cell, style)
    sheet.set_column(0, 0, 18)
    sheet.set_column(1, 2, 60)
