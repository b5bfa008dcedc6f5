"""What every `code` command starts from: the judged study, the round, and the means to blind a reply."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from rasero.analysis.results import Results
from rasero.coding.blinding import Task, blind_id
from rasero.coding.masking import Mask, product_names
from rasero.coding.settling import Coding
from rasero.core.errors import BadInput
from rasero.core.records import Result, Round, Slot
from rasero.grading.finding import without_reasoning
from rasero.lab.judging import coding_of, judged
from rasero.lab.opening import Lab, Location
from rasero.lab.reading import as_sealed
from rasero.lab.rounds import current_codebook, record_round, round_of


@dataclass(frozen=True)
class Desk:
    lab: Lab
    results: Results
    coding: Coding

    @cached_property
    def mask(self) -> Mask:
        names = [name for subject in self.results.subjects for name in (subject.name, subject.model_name)]
        versions = dict.fromkeys(row.reply.version for row in self.results.rows if row.reply.version)
        names += [*versions, *product_names(versions)]
        listed = [*self.lab.study.mask, *self.coding.codebook.mask]
        return Mask([*names, *(name.rpartition("/")[2] for name in names)], listed)

    def masked(self, row: Result) -> str:
        language = row.item.tags.get("language") or self.results.facts["language"]
        return self.mask.apply(without_reasoning(row.reply.response).strip(), language)

    @cached_property
    def retracted(self) -> Counter[Slot]:
        return self.lab.store.retraction_counts()

    def blind_id(self, coder: str, task: Task, slot: Slot) -> str:
        return blind_id(self.results.facts["salt"], self.coding.round.id, coder, task, slot, self.retracted[slot])

    def replies_to_code(self) -> Sequence[Result]:
        if not self.coding.wanted:
            raise BadInput(
                f"{self.lab.folder}: no reply needs coding. People code what code cannot judge, such as Three Frames "
                "replies, questions with no key, and proofs in prose. Collect or import some first."
            )
        return self.coding.wanted

    def require_two_people(self) -> None:
        if len(people := self.coding.coders("person")) < 2:
            why = " It began when codebook.toml changed." if self.coding.round.id > 1 else ""
            raise BadInput(
                f"{self.lab.folder}: this needs the codes of two people, and round {self.coding.round.id} has "
                f"{f'only those of {people[0]}' if people else 'none'}.{why} Import them first."
            )

    def coding_in(self, round: Round) -> Coding:
        return coding_of(self.lab, round, self.results.items, self.results.rows)


@contextmanager
def at_desk(folder: Location) -> Iterator[Desk]:
    """One transaction: a command that fails leaves nothing behind, not even a new round."""
    with as_sealed(folder, write=True) as lab:
        lab.print_warnings()
        codebook, results = current_codebook(lab), judged(lab)
        with lab.store.transaction():
            round = round_of(lab, codebook) or lab.store.begin_round(codebook)
            if round.codebook != codebook:
                round = lab.store.set_mask(round, codebook.get("mask", []))
            yield Desk(lab, results, coding_of(lab, round, results.items, results.rows))
            record_round(lab)
