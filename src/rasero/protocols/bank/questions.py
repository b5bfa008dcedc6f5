"""Read a bank's file into items."""

import re
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from rasero.core.errors import BadInput, clip
from rasero.core.records import Item, Json
from rasero.core.words import Language, folded
from rasero.files.reading import Columns, TableFile, read_table
from rasero.files.rows import Row, as_text, column_name
from rasero.grading.finding import has_label
from rasero.grading.grader import FINAL_LINE, checked_key
from rasero.grading.kinds.numbers import UNITS
from rasero.grading.numerals import canonical, written
from rasero.grading.tokens import SCALES
from rasero.protocols.bank.notation import NUMBER, UNIT, Notation
from rasero.protocols.bank.tolerances import read_tolerance

_COLUMNS = Columns(
    known=["id", "question", "answer", "tolerance", "unit", "type", "theory", "derivation"],
    synonyms={
        "n": "id", "q": "question", "pregunta": "question", "valor_exacto": "answer", "respuesta": "answer",
        "tolerancia": "tolerance", "unidad": "unit", "tipo": "type", "teoria": "theory", "como_computar": "derivation",
    },
    required=["id", "question", "answer"],
)  # fmt: skip
_TYPES = {"forma_cerrada": "closed-form", "closed_form": "closed-form", "emergente": "emergent", "emergent": "emergent"}
_UNITS = {"porcentaje": "percent", "proporcion": "share"} | {unit: unit for unit in UNITS}
_SCALE = "|".join(scale.replace("on", "[oó]n") for scale in SCALES if len(scale) > 1)
_QUANTITY = re.compile(rf"[$€≈~]? ?([-+−]? ?{NUMBER})(?: ({_SCALE})(?: de(?= ))?)? ?(?:%|{UNIT})?", re.IGNORECASE)
_SHORTENED = re.compile(r"-?\d(?:[.,]\d++)?E\+(?:1[1-9]|[2-9]\d|\d{3})")
_ZERO_FILLED = re.compile(r"-?\d{13}(?!00)\d\d0++")


class Entry(NamedTuple):
    item: Item
    written_tolerance: str | None


def read_bank(path: Path, language: Language) -> Iterator[Entry]:
    table, seen = read_table(path, _COLUMNS), dict[str, str]()
    if not table.rows:
        raise BadInput(f"{path}: there are no questions. Add rows with id, question, answer and tolerance.")
    answers, tolerances = _numeric_texts(table)
    whole = Notation.shown_by([*answers, *tolerances], semicolons=table.delimiter == ";")
    # A spreadsheet changes the mark of its numbers and leaves that of its texts, so each column speaks first.
    notations = [Notation.shown_by(column, semicolons=False) or whole for column in (answers, tolerances)]
    for row in table.rows:
        with row.blamed():
            item = Item(row.text("id"), _prompt(row, language), _key(row, table, *notations), _tags(row))
            if seen.setdefault(item.id, row.place) != row.place:
                raise BadInput(f"the id {item.id!r} was already used at {seen[item.id]}. Give each its own.")
            yield Entry(item, row.optional("tolerance"))


def _numeric_texts(table: TableFile) -> tuple[list[str], list[str]]:
    answers, tolerances = (
        [
            _spaced(cell)
            for row in table.rows
            if isinstance(cell := row.cells.get(column), str) and re.search("[.,]", cell)
        ]
        for column in ("answer", "tolerance")
    )
    # A remark may list things with commas.
    return list(filter(_QUANTITY.fullmatch, answers)), [re.split(r"\( ?[^\W\d]|;", text)[0] for text in tolerances]


def _prompt(row: Row, language: Language) -> str:
    question = row.text("question")
    return question if has_label(question) else f"{question}\n\n{FINAL_LINE.say(language)}"


def _tags(row: Row) -> Json:
    tags = {tag: row.text(tag) for tag in ("type", "theory") if row.given(tag)}
    return tags | {"type": _TYPES.get(column_name(tags["type"]), tags["type"])} if "type" in tags else tags


def _key(row: Row, table: TableFile, notation: Notation, of_tolerances: Notation) -> Json:
    cell, derivation = (
        row.cells.get("answer"),
        {"derivation": row.text("derivation")} if row.given("derivation") else {},
    )
    if not isinstance(cell, list) and column_name(row.text("answer")) == "no_computable":
        return {**checked_key(None, "exact"), **derivation}
    elements = cell if isinstance(cell, list) else _elements(cell) if isinstance(cell, str) else None
    truth = read_truth(cell, notation) if elements is None else [read_truth(element, notation) for element in elements]
    tolerance = _tolerance(row, table, truth, of_tolerances)
    if not tolerance.startswith("rel") and _is_rounded(cell, table):
        raise BadInput(
            f"the answer {row.text('answer')} looks like a long integer that a spreadsheet has rounded. Type it whole, "
            "as text. If it is right as it stands, write a + before it, as text."
        )
    unit = (
        "percent" if isinstance(cell, str) and cell.rstrip().endswith("%") else _UNITS.get(column_name(row.raw("unit")))
    )
    return {**checked_key(truth, tolerance, unit), **derivation}


def _elements(text: str) -> list[str] | None:
    """A list in a cell: in brackets, or with ; | or → between, or with two commas or more."""
    bracketed = re.fullmatch(r"\s*\[(.*)\]\s*", text, re.DOTALL)
    inside = bracketed[1] if bracketed else text
    marks = next((mark for mark in (";", r"\|", "→|->", r",\s") if re.search(mark, inside)), "," if bracketed else ";")
    parts = [part.strip().strip("\"'") for part in re.split(marks, inside)]
    is_prose = marks == r",\s" and len(parts) == 2 and not all(_QUANTITY.fullmatch(part) for part in parts)
    return parts if bracketed or (len(parts) > 1 and all(parts) and not is_prose) else None


def read_truth(cell: Any, notation: Notation) -> str:
    text = as_text(cell, "answer").strip()
    if not isinstance(cell, str):
        value = canonical(text)
    elif quantity := _QUANTITY.fullmatch(_spaced(text)):
        if (value := notation.value(quantity[1])) is None:
            raise BadInput(
                f"cannot read the answer {clip(text)!r} as a number. Check its digit groups and decimal mark."
            )
        value *= SCALES[folded(quantity[2])] if quantity[2] else 1
    elif re.fullmatch(r"#[¡¿]?[A-Z/0]++[!?]|#N/[AD]|(?i:nan)", text):
        raise BadInput(f"the answer {text} is a spreadsheet's error, not a value. Mend the cell.")
    else:
        return text
    return text if value is None else written(value)


def _tolerance(row: Row, table: TableFile, truth: str | list[str], notation: Notation) -> str:
    if not row.given("tolerance") or row.text("tolerance") == "exact":
        return "exact"
    text, number = row.text("tolerance"), canonical(truth) if isinstance(truth, str) else None
    if isinstance(row.cells["tolerance"], str):
        return read_tolerance(_spaced(text), number, notation)
    if table.kind == "sheet" and isinstance(row.cells["tolerance"], Decimal) and 0 < row.cells["tolerance"] < 1:
        raise BadInput(
            f"the tolerance {text} is ambiguous, since a sheet stores 1% as 0.01. Write ±0.01 or ±1%, as text."
        )
    return read_tolerance(text, number, Notation(None, None))


def _is_rounded(cell: Any, table: TableFile) -> bool:
    """A spreadsheet keeps 15 digits, and writes a long number to CSV as 3.49626E+23, or fills it with zeros."""
    if isinstance(cell, Decimal):
        return cell.adjusted() >= 15 and 5 < len(cell.as_tuple().digits) <= cell.adjusted()
    text = cell.strip() if isinstance(cell, str) and table.kind == "delimited" else ""
    return bool(_SHORTENED.fullmatch(text) or _ZERO_FILLED.fullmatch(text))


def _spaced(text: str) -> str:
    return " ".join(text.split())
