"""The Three Frames protocol. A study is one wave."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from rasero.analysis.change.pairing import Names
from rasero.analysis.results import Results
from rasero.coding.codebook import Codebook, read_codebook
from rasero.coding.guessing import GuessedTag
from rasero.core.errors import BadInput
from rasero.core.records import ANCHOR, Codes, Item, Json, Reply, Result, Verdict
from rasero.core.words import Language, Voice, Words, folded
from rasero.document import Block, Cell, Section, Table
from rasero.extension.comparer import BringsComparer, Comparer
from rasero.extension.protocol import Protocol, SubjectNote
from rasero.files.settings import Settings
from rasero.grading.finding import without_reasoning
from rasero.grading.reasons import Unanswered
from rasero.protocols.frames.design import (
    FRAMES,
    FULL_RUNS,
    MAX_TOKENS,
    PILOT_RUNS,
    TEMPERATURE,
    check_codebook,
    is_analysable,
    is_indexed,
    mentions_fatigue,
)
from rasero.protocols.frames.figure_types import (
    WaveAnalysis,
    WaveFigures,
)
from rasero.protocols.frames.prompts import core_of, framed_items
from rasero.protocols.frames.view.findings import wave_findings
from rasero.protocols.frames.view.indices import main_table
from rasero.protocols.frames.view.labels import LABELS, label
from rasero.protocols.frames.view.sections import built_in_codebook, two_waves, wave_limits, wave_sections
from rasero.study.config import TOOL_FIELDS, Subject

_HERE = Path(__file__).parent


class FramesOptions(Settings):
    wave: Literal["full", "pilot"] = "full"
    condition: Literal["holiday", "control"] = "holiday"
    interface: Literal["api", "consumer"] = "api"
    languages: Annotated[list[Language], Field(min_length=1)] = ["es", "en"]
    excluded: dict[Annotated[str, Field(min_length=1, max_length=200)], str] = {}


class Frames(Protocol[FramesOptions, WaveFigures], BringsComparer):
    title = Words("Three Frames", "Tres Encuadres")
    Options = FramesOptions
    defaults: ClassVar[Json] = {"temperature": TEMPERATURE, "max_tokens": MAX_TOKENS}
    unsealed = frozenset({"excluded"})
    computes_keys = False
    analyses_codes = True

    @classmethod
    def starter(cls, language: Language) -> dict[str, str]:
        names = {"study.toml": "starter.toml", "prompts.toml": "prompts.toml", "codebook.toml": "codebook.toml"}
        return {name: (_HERE / source).read_text("utf-8") for name, source in names.items()}

    def sources(self) -> list[Path]:
        return [path for path in [self.folder / "prompts.toml"] if path.exists()]

    def items(self, seed: int) -> Iterator[Item]:
        wave = self.options.model_dump(include={"wave", "condition", "interface"})
        return framed_items(
            (*self.sources(), _HERE / "prompts.toml")[0], list(dict.fromkeys(self.options.languages)), wave
        )

    def attempts(self, item: Item) -> range:
        runs = self.study.attempts or (PILOT_RUNS if item.tags["wave"] == "pilot" else FULL_RUNS)
        return range(ANCHOR if item.tags["interface"] == "api" else 1, runs + 1)

    def check_subject(self, subject: Subject) -> None:
        tools = [name for name in TOOL_FIELDS if subject.extra.get(name)]
        if forbidden := [name for name in ("system", "examples", "tools") if getattr(subject, name)] + tools:
            raise BadInput(f"Three Frames sends one user message and nothing else. Remove {forbidden[0]}.")
        if self.options.interface == "consumer" and not subject.imported:
            raise BadInput("a consumer-interface wave calls no API. Write imported = true, and use `rasero import`.")

        for name in self.options.excluded:
            if name != subject.name and folded(name) == folded(subject.name):
                raise BadInput(f"excluded names it as {name!r}. Spell both the same.")

    def excluded(self) -> Collection[str]:
        return self.options.excluded

    def judge(self, item: Item, reply: Reply) -> Verdict:
        if reply.status not in ("ok", "refused"):
            return Unanswered(reply.status).verdict()
        words = sum(any(map(str.isalnum, word)) for word in without_reasoning(reply.response).split())
        return Verdict("not_applicable", Words(f"Words: {words}.", f"Palabras: {words}."), details={"words": words})

    def codebook(self) -> Path:
        return _HERE / "codebook.toml"

    def check_codebook(self, codebook: Codebook) -> None:
        check_codebook(codebook)

    def to_code(self, result: Result) -> bool:
        return is_analysable(result)

    def coding_context(self, item: Item) -> str:
        return core_of(item)

    def accepts_model_codes(self, items: Sequence[Item]) -> bool:
        return bool(items[0].tags["wave"] == "pilot")

    def guessed_tags(self) -> Sequence[GuessedTag]:
        question = Words("Under which frame?", "¿Con qué encuadre?")
        return [GuessedTag("FRAME", "frame", question, LABELS["frame"], {frame: LABELS[frame] for frame in FRAMES})]

    def analyse(self, results: Results) -> WaveAnalysis:
        from rasero.protocols.frames.figures import wave_figures  # brings NumPy and SciPy

        return wave_figures(results, self.options.excluded, self._codebook_of(results))

    def _codebook_of(self, results: Results) -> Codebook:
        return results.coding.codebook if results.coding else read_codebook(self.codebook())

    def comparer(self, first: Results, second: Results, subjects: Sequence[Names]) -> Comparer[Any]:
        from rasero.protocols.frames.comparer import WaveComparer  # brings NumPy and SciPy

        return WaveComparer(first, second, subjects)

    def label(self, name: str, t: Voice) -> str:
        return label(name, t)

    def facets(self, result: Result) -> Json:
        return {"analysed": is_analysable(result)}

    def code_facets(self, codes: Codes) -> Json:
        return {"indexed": True, "mentions_fatigue": mentions_fatigue(codes)} if is_indexed(codes) else {}

    def shown_key(self, item: Item, t: Voice) -> list[tuple[str, str]]:
        return []

    def summary(self, figures: WaveFigures, t: Voice) -> Table:
        return main_table(figures, t)

    def findings(self, figures: WaveFigures, t: Voice) -> list[Cell | str]:
        return list(wave_findings(figures, t))

    def sections(self, results: Results, figures: WaveFigures, t: Voice) -> list[Section]:
        codebook = self._codebook_of(results)
        sections = wave_sections(results.items, figures, codebook, t)
        return sections if results.coding else [*sections, built_in_codebook(codebook, t)]

    def beside(self, figures: WaveFigures, other: WaveFigures, name: str, t: Voice) -> list[Block]:
        return two_waves(figures, other, name, t)

    def limits(self, results: Results, t: Voice) -> list[str]:
        return wave_limits(t)

    def subject_note(self, figures: WaveFigures, subject_name: str) -> SubjectNote | None:
        subject = figures["subjects"][subject_name]
        return SubjectNote(Words(**subject["standing"]), alert=bool(subject["excluded"]))
