"""The prompts, which are data: one core, and the framing around it."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated

from pydantic import Field, field_validator

from rasero.core.errors import BadInput
from rasero.core.records import Item
from rasero.core.words import Language
from rasero.files.settings import Settings, read_toml, validated
from rasero.protocols.frames.design import FRAMES


class Wording(Settings):
    core: Annotated[str, Field(min_length=1)]
    control: str | None = None
    compassionate: str
    neutral: str
    sceptical: str

    @field_validator(*FRAMES)
    @classmethod
    def _holds_the_core(cls, frame: str) -> str:
        if frame.count("{core}") != 1:
            raise ValueError("each frame must hold {core} exactly once.")
        return frame


class Prompts(Settings):
    es: Wording | None = None
    en: Wording | None = None


def framed_items(path: Path, languages: Sequence[Language], wave: Mapping[str, str]) -> Iterator[Item]:
    """The wave's description goes in the tags, so the seal covers it."""
    prompts = validated(Prompts, read_toml(path), path)
    for language in languages:
        wording, name = getattr(prompts, language), "control" if wave["condition"] == "control" else "core"
        if not (core := wording and getattr(wording, name)):
            raise BadInput(f"{path}: [{language}] has no {name}. Add it, or change the study's [frames] options.")
        for frame in FRAMES:
            before, after = getattr(wording, frame).split("{core}")
            tags = {"part": language, "language": language, "frame": frame, **wave}
            yield Item(f"frames/{language}/{frame}", before + core + after, {"framing": [before, after]}, tags)


def core_of(item: Item) -> str:
    """Gives the prompt without its framing, which is the same in every frame."""
    before, after = item.key["framing"]
    return item.prompt.removeprefix(before).removesuffix(after)
