"""The bank protocol."""

from collections.abc import Iterator
from pathlib import Path

from rasero.answers.grading import checked_key
from rasero.protocols.bank.questions import read_bank, truth_in
from rasero.protocols.graded import Graded
from rasero.records import Item, Json
from rasero.settings import Settings
from rasero.tables.jsonl import json_text
from rasero.tables.rows import Row
from rasero.words import Language, Words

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
_SHOWN_TOLERANCES = 40


class BankOptions(Settings):
    file: str = "questions.jsonl"


class Bank(Graded[BankOptions]):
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
            "study.toml": '[bank]\nfile = "questions.jsonl"   # id, question, answer, tolerance\n',
            "questions.jsonl": "".join(f"{json_text(row)}\n" for row in rows),
        }

    def sources(self) -> list[Path]:
        return [self.folder / self.options.file]

    def items(self, seed: int) -> Iterator[Item]:
        return read_bank(self.sources()[0], self.study.language)

    def key_in(self, row: Row, language: Language) -> Json | None:
        if "truth" not in row.cells:
            return None
        truth = None if row.cells["truth"] is None else truth_in(row, "truth")
        return checked_key(truth, row.optional("tolerance") or "exact", row.optional("unit"))
