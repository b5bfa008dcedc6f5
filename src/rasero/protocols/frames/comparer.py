"""One wave against another: holiday against control, API against consumer, one wave against the next."""

from collections.abc import Iterator, Mapping, Sequence
from typing import cast

from rasero.analysis.change.pairing import Names
from rasero.analysis.results import Results
from rasero.coding.codebook import Codebook
from rasero.core.errors import BadInput, some
from rasero.core.words import Voice
from rasero.document import Block, Cell, Table
from rasero.extension.comparer import Comparer
from rasero.protocols.frames.analysis.change import WavePair, wave_pairs
from rasero.protocols.frames.analysis.wave import Wave
from rasero.protocols.frames.view import change


class WaveComparer(Comparer[WavePair]):
    def __init__(self, first: Results, second: Results, subjects: Sequence[Names]) -> None:
        if differences := list(_codebook_differences(_codebook(first, "first"), _codebook(second, "second"))):
            raise BadInput(
                f"the waves were coded with different codebooks: they differ in {some(differences)}. The indices are "
                "means of the codes, so a change in the codebook could pass for a change in a model. Code both waves "
                "with one codebook, or use report --beside to see them side by side."
            )
        waves = _wave(first), _wave(second)
        self._statuses = waves[0].status(), waves[1].status()
        self.pairs = wave_pairs((first, second), waves, subjects)
        changes = [each for pair in self.pairs for each in (pair, *pair["other_languages"])]
        if all(each[index]["difference"] is None for each in changes for index in change.INDICES):
            raise BadInput("no model has settled codes in both waves. Finish the coding: see `rasero code agree`.")

    def summary(self, t: Voice) -> Table:
        return change.tables(self.pairs, self._statuses, t)[0]

    def findings(self, t: Voice) -> list[Cell]:
        return list(change.findings(self.pairs, self._statuses, t))

    def blocks(self, t: Voice) -> list[Block]:
        return [*change.charts(self.pairs, self._statuses, t), *change.tables(self.pairs, self._statuses, t)]

    def failures(self) -> list[str]:
        raise BadInput("in Three Frames a change is neither better nor worse. Remove --fail-if-worse.")


def _wave(results: Results) -> Wave:
    return Wave(results, cast(Mapping[str, str], results.study.options.get("excluded", {})))


def _codebook(results: Results, side: str) -> Codebook:
    if not results.coding:
        raise BadInput(f"the {side} wave is not coded, so it has no indices yet. Start with `rasero code export`.")
    return results.coding.codebook


def _codebook_differences(first: Codebook, second: Codebook) -> Iterator[str]:
    """The names to mask change no code, and the next wave may well have new models to hide."""
    if first.version != second.version:
        yield f"version ({first.version} and {second.version})"
    if first.instructions != second.instructions:
        yield "instructions"
    before, after = _parts(first), _parts(second)
    yield from (name for name in before | after if before.get(name) != after.get(name))


def _parts(codebook: Codebook) -> dict[str, object]:
    fields: dict[str, object] = {field.name: field for field in codebook.fields}
    return fields | {derived.name: derived for derived in codebook.derived}
