"""The bank protocol."""

import re
import sys
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path
from typing import cast

from rasero.core.errors import BadInput
from rasero.core.records import Item, Json
from rasero.core.words import Language, Words
from rasero.files.jsonl import json_text
from rasero.files.rows import Row
from rasero.grading.keys import GradedKey, Street
from rasero.grading.kinds import KINDS
from rasero.grading.numerals import readings, written
from rasero.protocols.bank.choices import FirstChoice, choices_in
from rasero.protocols.bank.keys import KeyReader, WrittenKey, is_withdrawn, resembles_a_kind
from rasero.protocols.bank.notes import notes_on
from rasero.protocols.bank.options import BankOptions
from rasero.protocols.bank.questions import tag_for
from rasero.protocols.bank.reading import Contents, files_of, read_bank, sampled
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


class Bank(QuestionProtocol[BankOptions]):
    title = Words("Question bank", "Banco de preguntas")
    Options = BankOptions
    computes_keys = False
    unsealed = frozenset({"marker"})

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
        return files_of(self.folder, self.options.file)

    def items(self, seed: int) -> Iterator[Item]:
        return (entry.item for entry in sampled(self._contents.entries, self.options.limit, seed))

    @cached_property
    def _contents(self) -> Contents:
        return read_bank(self.sources(), self.options, self.study.language)

    def marker(self) -> str | None:
        return self.options.marker

    def breakdown_tags(self) -> Sequence[str]:
        return [*map(tag_for, self.options.by), *self.breakdowns]

    def plan_notes(self, items: Sequence[Item]) -> list[str]:
        try:
            contents = self._contents
        except BadInput:  # an earlier release sealed a file that this one refuses
            contents = None
        return [*notes_on(items, contents, self.study.language), *super().plan_notes(items)]

    def amended_key(self, item: Item, truth: str | None, tolerance: str | None) -> Json:
        """Reads the new truth and tolerance as people write them in a bank."""
        if truth and self.study.language == "es" and len(both := readings(truth)) > 1:
            raise BadInput(f"{truth} has two readings. Write {written(both[1])}, or {truth}0 for the decimal.")
        reader = KeyReader(self.study.language, self.options.first_choice)
        return dict(reader.amended(cast(GradedKey, item.key), truth, tolerance, self.options.kind))

    def coding_context(self, item: Item) -> str:
        return item.prompt

    def key_in(self, row: Row, language: Language) -> Json | None:
        if "truth" not in row.cells or (row.cells["truth"] is None and row.given("problem")):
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
            _kind_in(row),
            choices_in(row.cells["choices"]) if row.given("choices") and row.cells["choices"] != [] else None,
            row.cells.get("also"),
        )
        # A row has no file to show its decimal mark. In English `-2,1` and `9,11,13` are lists, as in a reply.
        is_list = language == "en" and isinstance(truth, str) and bool(re.match(r"[-$]|.*,.*,|.*,-", truth))
        key = KeyReader(language, _first_choice(row), commas_make_lists=is_list).read(given)
        return dict(key)


def _kind_in(row: Row) -> str | None:
    """Gives the row's kind of key. Rows may also use `kind` for a label of their own, which is left out."""
    kind = row.cells.get("kind")
    if not row.given("kind") or (isinstance(kind, str) and resembles_a_kind(kind)):
        return row.optional("kind")
    _warn_of_labels()
    return None


@cache
def _warn_of_labels() -> None:
    print(f"Rows whose kind is none of {', '.join(sorted(KINDS))} get it from their truth.", file=sys.stderr)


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
