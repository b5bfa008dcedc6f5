"""What every `code` command starts from: the judged study, the round, and the means to blind a reply."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from rasero.answers.finding import without_reasoning
from rasero.coding.codebook import read_codebook
from rasero.coding.masking import Mask
from rasero.coding.settling import Coding
from rasero.errors import BadInput
from rasero.pipeline.judging import coding_of, judged, planned_if_possible
from rasero.pipeline.lab import Lab, Location, opened
from rasero.records import Result, Round
from rasero.results import Results


@dataclass(frozen=True)
class Desk:
    lab: Lab
    results: Results
    coding: Coding

    @cached_property
    def _mask(self) -> Mask:
        names = [name for subject in self.results.subjects for name in (subject.name, subject.model_name)]
        names += [row.reply.version for row in self.results.rows if row.reply.version]
        return Mask([*names, *(name.rpartition("/")[2] for name in names), *self.coding.codebook.mask])

    def masked(self, row: Result) -> str:
        language = row.item.tags.get("language") or self.results.facts["language"]
        return self._mask.apply(without_reasoning(row.reply.response).strip(), language)

    def coding_in(self, round: Round) -> Coding:
        return coding_of(self.lab, round, self.results.items, self.results.rows)


@contextmanager
def at_desk(folder: Location) -> Iterator[Desk]:
    """One transaction: a command that fails leaves nothing behind, not even a new round."""
    with opened(folder) as lab:
        planned_if_possible(lab)
        own = lab.folder / "codebook.toml"
        if not (path := own if own.exists() else lab.protocol.codebook()):
            raise BadInput(f"{own}: no such file, and this protocol has no codebook of its own. Write one.")
        read = read_codebook(path)
        lab.protocol.check_codebook(read)
        codebook, results = read.model_dump(exclude_defaults=True), judged(lab)
        with lab.store.transaction():
            rounds = lab.store.rounds()
            round = rounds[-1] if rounds and rounds[-1].codebook == codebook else lab.store.begin_round(codebook)
            yield Desk(lab, results, coding_of(lab, round, results.items, results.rows))
