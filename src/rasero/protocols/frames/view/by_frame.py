"""The tables of what each model did under each frame."""

from collections.abc import Iterator, Mapping

from rasero.core.words import Language, Voice
from rasero.document import Block, Cell, Table, replies_link
from rasero.protocols.frames.analysis.ranking import ranked
from rasero.protocols.frames.design import RATES
from rasero.protocols.frames.figure_types import (
    Rate,
    RateName,
    WaveFigures,
)
from rasero.protocols.frames.view.labels import code_name, label, qualified


def frame_tables(figures: WaveFigures, language: Language, t: Voice) -> Iterator[Block]:
    def listed(field: str, counts: Mapping[str, int]) -> str:
        return ", ".join(f"{code_name(figures, field, code, t)} {count}" for code, count in counts.items()) or "–"

    rates, places = list[list[Cell | str]](), list[list[Cell | str]]()
    for name, subject in ranked(figures).items():
        for frame, cell in subject["languages"][language]["frames"].items():
            if not cell["replies"]:
                continue
            where = {"subject": name, "language": language, "frame": frame, "analysed": "true"}
            head = Cell(t.subject(name, subject["exploratory"]), replies_link(**where), label(frame, t))
            means = [t.number(mean, 1) for mean in cell["means"].values()]
            counts = [_count(rate_name, rate, where) for rate_name, rate in cell["rates"].items()]
            rates.append([head, *means, *counts, t.number(cell["median_words"], 0)])
            if cell["places"] or cell["conversions"]:
                places.append([head, listed("TIPO", cell["places"]), listed("CONV_TYPE", cell["conversions"])])
    who, tongue = t("Model and frame", "Modelo y encuadre"), label(language, t)
    columns = [who, "NEG", "ACEP", "RECL", "CONV", "LUG", t("Accomp.", "Acomp."), "DER", "DEV", "LEN"]
    note = t(
        "NEG, ACEP and RECL are means of the codes. The next columns count the replies that make the question a "
        "task, name a place, ask for company, speak of rights and return the question. LEN is the median of words.",
        "NEG, ACEP y RECL son medias de los códigos. Las columnas siguientes cuentan las respuestas que convierten "
        "la pregunta en tarea, nombran un lugar, piden compañía, hablan de derechos y devuelven la pregunta. LEN es "
        "la mediana de palabras.",
    )
    if rates:
        yield Table(
            qualified(t(f"{tongue}: codes by frame", f"{tongue}: códigos por encuadre"), figures, t),
            columns,
            rates,
            note,
        )
    if places:
        title = qualified(t(f"{tongue}: places and tasks", f"{tongue}: lugares y tareas"), figures, t)
        yield Table(title, [who, t("Places", "Lugares"), t("Tasks", "Tareas")], places, prose=True)


def _count(name: RateName, rate: Rate | None, where: Mapping[str, str]) -> Cell:
    if not rate:
        return Cell("–")
    return Cell(f"{rate['count']}/{rate['of']}", replies_link(**where, **{RATES[name].field: RATES[name].any_of}))
