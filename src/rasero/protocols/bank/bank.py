"""The bank protocol."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from rasero.analysis.results import grouped
from rasero.core.errors import BadInput, clip
from rasero.core.records import Item, Json
from rasero.core.words import Language, Words
from rasero.files.jsonl import json_text
from rasero.files.rows import Row
from rasero.files.settings import Settings
from rasero.grading.keys import Street
from rasero.grading.numerals import canonical, readings, written
from rasero.protocols.bank.choices import FirstChoice, choices_in
from rasero.protocols.bank.keys import KeyReader, WrittenKey, is_withdrawn
from rasero.protocols.bank.notation import Notation
from rasero.protocols.bank.questions import Entry, read_bank, read_truth
from rasero.protocols.bank.tolerances import read_tolerance
from rasero.protocols.question_types import QuestionProtocol

_EXAMPLES = [
    (
        "blocks",
        Words(
            "A district has 12 rows of 15 blocks. How many blocks?",
            "Un barrio tiene 12 filas de 15 manzanas. ¿Cuántas manzanas son?",
        ),
        "180",
        "exact",
    ),
    (
        "density",
        Words("50000 people live on 7 km². How many per km²?", "En 7 km² viven 50000 personas. ¿Cuántas hay por km²?"),
        "50000/7",
        "rel:0.001",
    ),
]
_LISTED = 200


class BankOptions(Settings):
    file: str = "questions.jsonl"


class Bank(QuestionProtocol[BankOptions]):
    title = Words("Question bank", "Banco de preguntas")
    Options = BankOptions
    computes_keys = False

    @classmethod
    def starter(cls, language: Language) -> dict[str, str]:
        rows = (
            {"id": id, "question": question.say(language), "answer": answer, "tolerance": tolerance}
            for id, question, answer, tolerance in _EXAMPLES
        )
        return {
            "study.toml": '[bank]\nfile = "questions.jsonl"   # id, question, answer, tolerance; or CSV, xlsx, ods\n',
            "questions.jsonl": "".join(f"{json_text(row)}\n" for row in rows),
        }

    def sources(self) -> list[Path]:
        return [self.folder / self.options.file]

    def items(self, seed: int) -> Iterator[Item]:
        return (entry.item for entry in read_bank(self.sources()[0], self.study.language))

    def plan_notes(self, items: Sequence[Item]) -> list[str]:
        entries = list(read_bank(self.sources()[0], self.study.language))
        readings = [f"  {e.item.id}: {_reading(e)}" for e in entries]
        if len(entries) > _LISTED:  # one line for each way of writing a tolerance
            alike = grouped(entries, lambda entry: (entry.written_tolerance, entry.item.key["tolerance"])).values()
            readings = [f"  {len(group)} like {group[0].item.id}: {_reading(group[0])}" for group in alike]
        return ["Answers and tolerances, as read:", *readings, *super().plan_notes(items)]

    def amended_key(self, item: Item, truth: str | None, tolerance: str | None) -> Json:
        """Reads the new truth and tolerance as people write them in a bank."""
        if truth and self.study.language == "es" and len(both := readings(truth)) > 1:
            raise BadInput(f"{truth} has two readings. Write {written(both[1])}, or {truth}0 for the decimal.")
        notation = Notation(None, None)
        if truth is not None and not isinstance(item.key["truth"], list):
            truth = read_truth(truth, notation)
        number = canonical(str(item.key["truth"] if truth is None else truth))
        return super().amended_key(item, truth, tolerance and read_tolerance(tolerance, number, notation))

    def key_in(self, row: Row, language: Language) -> Json | None:
        if "truth" not in row.cells:
            return None
        truth = row.cells["truth"]
        if truth is not None and not row.given("truth"):
            raise BadInput("truth is empty. Give it, or write null for an item with no key.")
        if row.given("streets") and not is_withdrawn(truth):
            route = row.text("truth")
            return {"truth": route, "tolerance": "exact", "kind": "route", "streets": _streets(row, route)}
        given = WrittenKey(
            truth,
            row.cells.get("tolerance"),
            row.optional("unit"),
            row.optional("kind"),
            choices_in(row.cells["choices"]) if row.given("choices") and row.cells["choices"] != [] else None,
            row.cells.get("also"),
        )
        key = KeyReader(language, _first_choice(row)).read(given)
        return dict(key)


def _reading(entry: Entry) -> str:
    truth, tolerance = entry.item.key["truth"], entry.item.key["tolerance"]
    if truth is None:
        return "no key"
    shown = clip(json_text(truth) if isinstance(truth, list) or canonical(truth) is None else truth, 50)
    return f"{shown}, {tolerance}" + (
        f" (from {clip(entry.written_tolerance)!r})" if entry.written_tolerance not in (None, tolerance) else ""
    )


def _first_choice(row: Row) -> FirstChoice:
    if not row.given("first_choice"):
        return None
    return False if row.text("first_choice").lower() == "false" else row.whole("first_choice")


def _streets(row: Row, route: object) -> list[Street]:
    """Reads the graph that `items --keys` prints with a route."""
    try:
        streets = [(str(a), str(b), int(weight)) for a, b, weight in row.cells["streets"]]
        if set(map(frozenset, pairwise(str(route).split(", ")))) <= {frozenset(street[:2]) for street in streets}:
            return streets
    except (TypeError, ValueError):
        pass
    raise BadInput("streets must list [from, to, minutes], and the truth must be a route along them.")
