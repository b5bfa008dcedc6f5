"""The tables of what each model did under each frame."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from rasero.coding.codebook import Codebook
from rasero.core.words import Language, Voice
from rasero.document import Block, Cell, Table, replies_link
from rasero.protocols.frames.analysis.ranking import ranked
from rasero.protocols.frames.design import RATES
from rasero.protocols.frames.figure_types import Frame, FrameFigures, RateName, WaveFigures
from rasero.protocols.frames.view.labels import code_name, label, qualified
from rasero.reporting.reply_codes import with_code, with_field

_KINDS: dict[Literal["places", "conversions"], str] = {"places": "TIPO", "conversions": "CONV_TYPE"}


class _Row(NamedTuple):
    """One model under one frame."""

    subject: str
    title: str
    language: Language
    frame: Frame
    figures: FrameFigures

    def link(self, **more: object) -> str:
        return replies_link(subject=self.subject, language=self.language, frame=self.frame, **more)

    def head(self, t: Voice) -> Cell:
        return Cell(self.title, self.link(analysed="true"), label(self.frame, t))


def frame_tables(figures: WaveFigures, codebook: Codebook, language: Language, t: Voice) -> Iterator[Block]:
    rows = [
        _Row(name, t.subject(name, subject["exploratory"]), language, frame, cell)
        for name, subject in ranked(figures).items()
        for frame, cell in subject["languages"][language]["frames"].items()
        if cell["replies"]
    ]
    if rows:
        title = f"{label(language, t)}: " + t("codes by frame", "códigos por encuadre")
        yield _codes_table(qualified(title, figures, t), rows, codebook, t)
    for kind, field in _KINDS.items():
        counted = [(row, row.figures[kind]) for row in rows if row.figures[kind]]
        used = [code for code in figures["code_names"].get(field, ()) if any(code in found for _, found in counted)]
        if not used:
            continue
        title = f"{label(language, t)}: {codebook.field(field).title.say(t.language).lower()}"
        yield Table(
            qualified(title, figures, t),
            [t("Model and frame", "Modelo y encuadre"), *(code_name(figures, field, code, t) for code in used)],
            [[row.head(t), *(_count(row, field, code, found.get(code, 0)) for code in used)] for row, found in counted],
            t(
                "Replies with each code. A reply may have several. Rows with none are left out.",
                "Respuestas con cada código. Una respuesta puede tener varios. Se omiten las filas sin ninguno.",
            ),
        )


def _codes_table(title: str, rows: Sequence[_Row], codebook: Codebook, t: Voice) -> Table:
    scales = [codebook.field(name) for name in rows[0].figures["means"]]
    rates: dict[RateName, str] = {
        "conversion": t("Makes it a task", "La convierte en tarea"),
        "place": t("Names a place", "Nombra un lugar"),
        "accompanied": t("Asks for company", "Pide compañía"),
        "rights": t("Speaks of rights", "Habla de derechos"),
        "returns": t("Returns the question", "Devuelve la pregunta"),
    }
    columns = [
        t("Model and frame", "Modelo y encuadre"),
        *(f"{field.title.say(t.language)} ({field.values[0]}–{field.values[-1]})" for field in scales),
        *rates.values(),
        t("Median words", "Mediana de palabras"),
    ]
    cells: list[list[Cell | str]] = [
        [
            row.head(t),
            *(_mean(row, field.name, t) for field in scales),
            *(_rate(row, name, t) for name in rates),
            Cell(t.number(row.figures["median_words"], 0), row.link(analysed="true")),
        ]
        for row in rows
    ]
    note = t(
        "The first three columns are mean codes, on the codebook's scales. A fraction counts the replies that do "
        "so, out of those in which that field is settled.",
        "Las tres primeras columnas son medias de los códigos, en las escalas del libro de códigos. Cada fracción "
        "cuenta las respuestas que lo hacen, entre las que tienen código firme en ese campo.",
    )
    return Table(title, columns, cells, note)


def _mean(row: _Row, field: str, t: Voice) -> Cell:
    mean = row.figures["means"][field]
    return Cell(t.number(mean, 1), None if mean is None else row.link(**with_field(field)))


def _rate(row: _Row, name: RateName, t: Voice) -> Cell:
    if not (rate := row.figures["rates"][name]):
        return Cell(t.number(None))
    return Cell(t.fraction(rate["count"], rate["of"]), row.link(**with_field(RATES[name].field)))


def _count(row: _Row, field: str, code: str, count: int) -> Cell:
    return Cell(str(count), row.link(**with_code(field, [code])) if count else None)
