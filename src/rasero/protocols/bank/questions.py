"""Read a bank's file into items."""

from collections.abc import Iterator
from pathlib import Path

from rasero.answers.finding import has_label
from rasero.answers.grading import FINAL_LINE, checked_key
from rasero.errors import BadInput
from rasero.records import Item
from rasero.tables.reading import Columns, read_table
from rasero.tables.rows import Row, as_text
from rasero.words import Language

_COLUMNS = Columns(["id", "question", "answer", "tolerance", "unit", "type", "theory", "derivation"])


def read_bank(path: Path, language: Language) -> Iterator[Item]:
    seen: dict[str, str] = {}
    for row in read_table(path, _COLUMNS).rows:
        with row.blamed():
            item = _item(row, language)
            if seen.setdefault(item.id, row.place) != row.place:
                raise BadInput(f"the id {item.id!r} was already used at {seen[item.id]}. Give each its own.")
        yield item
    if not seen:
        raise BadInput(f"{path}: there are no questions. Add rows with id, question, answer and tolerance.")


def truth_in(row: Row, column: str) -> str | list[str] | None:
    if isinstance(cell := row.cells.get(column), list):
        return [as_text(element, column) for element in cell]
    return None if row.text(column) == "NO_COMPUTABLE" else row.text(column)


def _item(row: Row, language: Language) -> Item:
    question = row.text("question")
    prompt = question if has_label(question) else f"{question}\n\n{FINAL_LINE.say(language)}"
    key = checked_key(truth_in(row, "answer"), row.optional("tolerance") or "exact", row.optional("unit"))
    tags = {tag: row.text(tag) for tag in ("type", "theory") if row.given(tag)}
    return Item(row.text("id"), prompt, key, tags)
