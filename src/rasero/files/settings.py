"""Read TOML into validated models, with errors that a person can act on."""

import tomllib
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from rasero.core.errors import BadInput, clip, suggestion
from rasero.core.records import Json
from rasero.core.words import Language
from rasero.files.text import read_text


class Settings(BaseModel):
    """A table of settings. A mistyped key is an error, never ignored."""

    model_config = ConfigDict(frozen=True, strict=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _only_known_keys(cls, given: Any) -> Any:
        for key in given if isinstance(given, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(f"unknown key {clip(key)!r}. {suggestion(key, cls.model_fields)}")
        return given


class Text(Settings):
    """A plain string stands for both languages."""

    en: str
    es: str

    @model_validator(mode="before")
    @classmethod
    def _from_string(cls, given: Any) -> Any:
        return {"en": given, "es": given} if isinstance(given, str) else given

    def say(self, language: Language) -> str:
        return self.es if language == "es" else self.en


S = TypeVar("S", bound=Settings)


def read_toml(path: Path) -> Json:
    # Word processors curl the quotes, and Windows paths bring backslashes: say so where TOML trips.
    text = read_text(path).replace("\r\n", "\n").replace("\r", "\n")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        hint = "Text goes in straight quotes, decimals take a point, and paths take / or single quotes."
        raise BadInput(f"{path}: not valid TOML: {clip(str(error), 200)}. {hint}") from None


def validated(model: type[S], given: object, source: object, table: str = "") -> S:
    try:
        return model.model_validate(given)
    except ValidationError as failure:
        error = failure.errors()[0]
    place, holder = [table] if table else [], given
    for step in error["loc"]:
        if isinstance(holder, list) and isinstance(step, int):
            place[-1] += f" no. {step + 1}"
            holder = holder[step]
        elif isinstance(holder, dict) and (step in holder or error["type"] == "missing"):
            place.append(str(step))
            holder = holder.get(step)
    if error["type"] == "missing":
        problem = "this key is required. Add it."
    elif error["type"] == "value_error":
        problem = error["msg"].removeprefix("Value error, ")
    else:
        problem = f"{error['msg'].removeprefix('Input ').removeprefix('Value ')}, not {clip(repr(holder))}."
    raise BadInput(": ".join([str(source), *([", ".join(place)] if place else []), problem]))
