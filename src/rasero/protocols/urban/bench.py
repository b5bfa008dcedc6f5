"""The urban protocol."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from rasero.analysis.results import Results
from rasero.core.errors import BadInput, clip, some
from rasero.core.records import Item, Json
from rasero.core.words import Language, Voice, Words
from rasero.extension.family import Family, Level, levels_of
from rasero.extension.registry import chosen_families, families
from rasero.files.rows import Row
from rasero.files.settings import Settings
from rasero.protocols.question_types import QuestionProtocol
from rasero.protocols.urban import flaws
from rasero.protocols.urban.derivations import in_both_languages
from rasero.protocols.urban.theory import QuestionFamily, all_theories, classics
from rasero.study.config import Attempts, Count

_PARTS = {
    "tasks": Words("Tasks", "Tareas"),
    "questions": Words("Questions", "Preguntas"),
    "fresh": Words("Fresh questions", "Preguntas nuevas"),
}
_DECIDING = ("truth", "tolerance", "unit", "streets")
_STARTER = """\
[urban]
# The 45 classic items, which are public: "tasks" (T1 to T6), "questions" (Q1 to Q39), or both.
parts = ["tasks", "questions"]
# attempts = { tasks = 2, questions = 1, fresh = 1 }

# Fresh items, which no model has seen. `rasero items --list` names the families.
# families = ["urban/*"]
# levels = [1, 2, 3, 4, 5]   # up to 8
# count = 2            # for each family and level
"""


class UrbanOptions(Settings):
    parts: list[Literal["tasks", "questions"]] | None = None
    only: list[str] = []
    families: list[str] = []
    levels: Annotated[list[Level], Field(min_length=1)] = [1, 2, 3, 4, 5]
    count: Count = 2
    attempts: dict[Literal["tasks", "questions", "fresh"], Attempts] = {}

    @model_validator(mode="after")
    def _something_to_ask(self) -> Self:
        if self.parts == [] and not self.families:
            raise ValueError("there are no items. Name some parts or some families.")
        return self


class Urban(QuestionProtocol[UrbanOptions]):
    title = Words("Urban bench", "Banco urbano")
    Options = UrbanOptions
    defaults: ClassVar[Json] = {"temperature": 0.2, "max_tokens": 6144}
    unsealed = frozenset({"attempts"})

    @classmethod
    def starter(cls, language: Language) -> dict[str, str]:
        return {"study.toml": _STARTER}

    def items(self, seed: int) -> Iterator[Item]:
        options, language = self.options, self.study.language
        fresh = chosen_families(options.families, "urban")
        parts = options.parts if options.parts is not None else [] if fresh else ["tasks", "questions"]
        only = [_classic_name(name) for name in options.only]
        for name, classic in classics().items():
            if name in only or (not only and classic.tags["part"] in parts):
                yield classic.item(language)
        for family in fresh:
            for level in self._levels_to_ask(family, fresh):
                for item in family.items(seed, level, options.count, language):
                    if "truth" not in item.key and not family.judges:
                        raise BadInput(f"{family.name} is not a family of graded questions. Use its own protocol.")
                    yield replace(item, tags={"part": "fresh", **item.tags})

    def _levels_to_ask(self, family: Family, chosen: Sequence[Family]) -> list[int]:
        """Leaves out a level that only other families have, so that a short family does not hold the rest back."""
        asked = sorted(set(self.options.levels))
        if not any(level in levels_of(family) for level in asked):
            return asked  # the family then says which levels it has
        offered = {level for other in chosen for level in levels_of(other)}
        return [level for level in asked if level in levels_of(family) or level not in offered]

    def plan_notes(self, items: Sequence[Item]) -> list[str]:
        highest = max(self.options.levels)
        in_use = {item.tags.get("family") for item in items} - {None}
        known = [families()[name] for name in families() if name in in_use] if in_use else []
        short = [f"{f.name} ends at level {levels_of(f)[-1]}" for f in known if highest not in levels_of(f)]
        notes = [f"Not every family has level {highest}: {some(short)}."] if short else []
        return [*notes, *super().plan_notes(items)]

    def attempts(self, item: Item) -> range:
        part = item.tags["part"]
        return range(1, (self.options.attempts.get(part) or self.study.attempts or (2 if part == "tasks" else 1)) + 1)

    def key_in(self, row: Row, language: Language) -> Json | None:
        return _classic_key(_classic_name(row.text("item"))) if row.given("item") else None

    def recomputed(self, item: Item, seed: int) -> Json | None:
        if "family" not in item.tags:
            return {field: _classic_key(_classic_name(item.id)).get(field) for field in _DECIDING}
        family = families().get(item.tags["family"])
        return family.regenerated(item, seed, self.study.language, _DECIDING) if family else None

    def codebook(self) -> Path:
        return Path(__file__).with_name("codebook.toml")

    def coding_context(self, item: Item) -> str:
        return item.prompt

    def label(self, name: str, t: Voice) -> str:
        if name in _labels():
            return _labels()[name].say(t.language)
        if t.language == "es" and (spanish := _spanish_name(name)):
            return spanish
        return super().label(name, t).removeprefix("urban/")

    def shown_key(self, item: Item, t: Voice) -> list[tuple[str, str]]:
        key = dict(item.key)
        if isinstance(sealed := key.get("derivation"), str):
            key["derivation"] = in_both_languages(sealed).say(t.language)
        if isinstance(sealed := key.get("flaws"), str):
            key["flaws"] = flaws.translated(sealed, t.language)
        return super().shown_key(replace(item, key=key), t)

    def limits(self, results: Results, t: Voice) -> list[str]:
        public = t(
            "The classic items are public, so a model may have learnt them. Several have known flaws, shown with "
            "each reply.",
            "Los ítems clásicos son públicos, así que un modelo pudo haberlos aprendido. Varios tienen defectos "
            "conocidos, que se indican junto a cada respuesta.",
        )
        keyless = t(
            "The inverse task (the single alert) has no key: its replies are shown and enter no accuracy.",
            "La tarea inversa (la alerta única) no tiene clave: sus respuestas se muestran y no cuentan en el acierto.",
        )
        return [
            *([public] if any(item.tags["part"] != "fresh" for item in results.items) else []),
            *([keyless] if not all(map(self.is_scored, results.items)) else []),
        ]


@cache
def _labels() -> dict[str, Words]:
    return _PARTS | {theory.name: theory.title for theory in all_theories()}


def _spanish_name(name: str) -> str | None:
    family = families().get(name) if "/" in name else None
    return family.spanish if isinstance(family, QuestionFamily) else None


def _classic_name(given: str) -> str:
    name = given.removeprefix("urban/").upper()
    if name not in classics():
        raise BadInput(
            f"{clip(given)!r} is not a classic item, urban/T1 to urban/T6 or urban/Q1 to urban/Q39. "
            "For any other item, give its truth and tolerance."
        )
    return name


@cache
def _classic_key(name: str) -> Json:
    return classics()[name].item("en").key
