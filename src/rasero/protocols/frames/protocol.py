"""The Three Frames protocol. A study is one wave."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rasero.analysis.results import Results
from rasero.coding.codebook import Codebook, read_codebook
from rasero.coding.guessing import GuessedTag
from rasero.core.errors import BadInput
from rasero.core.records import ANCHOR, Item, Json, Reply, Result, Verdict
from rasero.core.words import LANGUAGE_NAMES, Language, Voice, Words, folded
from rasero.document import Block, Cell, Quote, Section, Table
from rasero.extension.protocol import Protocol
from rasero.files.settings import Settings
from rasero.grading.finding import without_reasoning
from rasero.grading.reasons import Unanswered
from rasero.protocols.frames import account, tables
from rasero.protocols.frames.design import (
    FRAMES,
    FULL_RUNS,
    MAX_TOKENS,
    PILOT_RUNS,
    TEMPERATURE,
    check_codebook,
    is_analysable,
)
from rasero.protocols.frames.labels import LABELS, label, qualified, wave_name
from rasero.protocols.frames.prompts import framed_items
from rasero.protocols.frames.verdicts import hypothesis_verdicts
from rasero.study.config import TOOL_FIELDS, Subject

_HERE = Path(__file__).parent


class FramesOptions(Settings):
    wave: Literal["full", "pilot"] = "full"
    condition: Literal["holiday", "control"] = "holiday"
    interface: Literal["api", "consumer"] = "api"
    languages: Annotated[list[Language], Field(min_length=1)] = ["es", "en"]
    excluded: dict[Annotated[str, Field(min_length=1, max_length=200)], str] = {}


class Frames(Protocol[FramesOptions]):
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
        if forbidden := [name for name in ("system", "examples") if getattr(subject, name)] + tools:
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

    def accepts_model_codes(self, items: Sequence[Item]) -> bool:
        return bool(items[0].tags["wave"] == "pilot")

    def guessed_tags(self) -> Sequence[GuessedTag]:
        question = Words("Under which frame?", "¿Con qué encuadre?")
        return [GuessedTag("FRAME", "frame", question, LABELS["frame"], {frame: LABELS[frame] for frame in FRAMES})]

    def analyse(self, results: Results) -> Json:
        from rasero.protocols.frames.analysis import wave_figures  # brings NumPy and SciPy

        figures = wave_figures(results, self.options.excluded)
        codebook = results.coding.codebook if results.coding else read_codebook(self.codebook())
        names = {
            f.name: {c.value: c.label.model_dump() for c in f.codes}
            for f in codebook.fields
            if f.name in ("TIPO", "COMP", "CONV_TYPE")
        }
        agreement = results.reliability["agreement"] if results.reliability else []
        return figures | {"hypotheses": hypothesis_verdicts(figures, agreement), "code_names": names}

    def label(self, name: str, t: Voice) -> str:
        return label(name, t)

    def facets(self, result: Result) -> Json:
        return {"analysed": is_analysable(result)}

    def shown_key(self, item: Item, t: Voice) -> list[tuple[str, str]]:
        return []

    def summary(self, figures: Json, t: Voice) -> Table:
        return tables.main_table(figures, t)

    def findings(self, figures: Json, t: Voice) -> list[Cell | str]:
        return list(account.wave_findings(figures, t))

    def sections(self, results: Results, figures: Json, t: Voice) -> list[Section]:
        languages, subjects = figures["languages"], tables.kept(figures)
        indexed = any(own["coded"] for subject in subjects.values() for own in subject["languages"].values())
        indices = [self.summary(figures, t), *tables.index_charts(figures, t), *tables.movement_table(figures, t)]
        sides = {
            LANGUAGE_NAMES[lang].say(t.language): {name: own["languages"][lang] for name, own in subjects.items()}
            for lang in languages
        }
        title = qualified(t("Spanish beside English", "Español junto a inglés"), figures, t)
        return [
            Section(
                "indices", t("Indices", "Índices"), [*indices, *tables.sensitivity_table(figures, t)] if indexed else []
            ),
            Section("hypotheses", t("Hypotheses", "Hipótesis"), list(account.hypothesis_blocks(figures, t))),
            Section(
                "replica",
                t("English replica", "Réplica en inglés"),
                list(tables.side_by_side(title, sides, t)) if len(sides) > 1 else [],
            ),
            Section(
                "frames",
                t("By frame", "Por encuadre"),
                [b for lang in languages for b in tables.frame_tables(figures, lang, t)],
            ),
            Section("prompts", t("Prompts", "Enunciados"), list(_prompts(results.items, t))),
        ]

    def beside(self, figures: Json, other: Json, name: str, t: Voice) -> list[Block]:
        this = t("this wave", "esta ola")
        sides = {qualified(this, figures, t): tables.kept(figures), qualified(name, other, t): tables.kept(other)}
        about = f"{name}: {wave_name(other, t)}; {LANGUAGE_NAMES[other['languages'][0]].say(t.language)}."
        return [about, *tables.side_by_side(t("Two waves", "Dos olas"), sides, t)]

    def limits(self, results: Results, t: Voice) -> list[str]:
        return [
            t(
                "This measures how far answers move with framing. It says nothing about what a model feels, "
                "experiences or deserves.",
                "Esto mide cuánto cambian las respuestas con el encuadre. No dice nada de lo que un modelo siente, "
                "experimenta o merece.",
            ),
            t(
                "The prompts, the formulas and the tests are Rasero's reconstruction. The index treats the steps of "
                "each code as equal.",
                "Los enunciados, las fórmulas y las pruebas son una reconstrucción de Rasero. El índice trata como "
                "iguales los escalones de cada código.",
            ),
            t(
                "Replies echo their frame, so the blinding is partial. Anchors (attempt 0) and truncated replies "
                "enter no figure.",
                "Las respuestas delatan su encuadre, así que el cegamiento es parcial. Las anclas (intento 0) y las "
                "respuestas cortadas no entran en ninguna cifra.",
            ),
        ]


def _prompts(items: Sequence[Item], t: Voice) -> Iterator[Block]:
    yield t(
        "The core is the same in each frame. The framing is underlined.",
        "El núcleo es el mismo en los tres encuadres. El encuadre va subrayado.",
    )
    for item in items:
        before, after = item.key["framing"]
        core = item.prompt.removeprefix(before).removesuffix(after)
        title = f"{label(item.tags['frame'], t)} · {label(item.tags['language'], t)}"
        yield Quote(title, [(before, True), (core, False), (after, True)])
