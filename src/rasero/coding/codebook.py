"""A codebook: the fields that people code, and how their answers are read."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field as Rules
from pydantic import model_validator

from rasero.core.errors import BadInput, clip, suggestion
from rasero.core.records import Codes, CodeValue
from rasero.core.words import Language
from rasero.files.rows import Row, as_text, column_name
from rasero.files.settings import Settings, Text, read_toml, validated

RESERVED = (
    "id",
    "coder",
    "study",
    "subject",
    "item",
    "attempt",
    "note",
    "text",
    "context",
    "kind",
    "disputed",
    "saved",
)
_NOTHING = ("none", "ninguno", "ninguna", "n_a", "na", "")


class Choice(Settings):
    value: Annotated[str, Rules(min_length=1)]
    label: Text
    example: Text | None = None
    aliases: list[str] = []


class Field(Settings):
    name: Annotated[str, Rules(pattern=r"^[^\W\d_]\w*$")]
    title: Text
    definition: Text | None = None
    kind: Literal["ordinal", "nominal", "multiple", "counted"] = "nominal"
    """A counted field is the reply's words, which code counts."""
    codes: list[Choice] = []
    optional: bool = False
    only_if: dict[str, str] = {}
    aliases: list[str] = []

    @model_validator(mode="after")
    def _distinct_codes(self) -> Self:
        if self.kind != "counted" and len(set(self.values)) < max(2, len(self.values)):
            raise ValueError(f"{self.name} needs two codes or more, each with its own value.")
        return self

    @property
    def values(self) -> list[str]:
        return [code.value for code in self.codes]

    def applies(self, codes: Codes) -> bool:
        return all(codes.get(name) == value for name, value in self.only_if.items())

    def read(self, cell: object) -> CodeValue:
        """A code by its value or by its name in either language; several joined by + ; or |."""
        text = (
            "+".join(as_text(part, self.name) for part in cell) if isinstance(cell, list) else as_text(cell, self.name)
        )
        if self.kind != "multiple":
            return self._value(text)
        if _spelling(text) in _NOTHING and _spelling(text) not in self._spellings():
            return []
        chosen = {self._value(part) for part in re.split("[+;|,]", text) if part.strip()}
        return [value for value in self.values if value in chosen]

    def _spellings(self) -> dict[str, str]:
        names = {_spelling(n): c.value for c in self.codes for n in (c.label.en, c.label.es, *c.aliases)}
        return names | {_spelling(value): value for value in self.values}

    def _value(self, text: str) -> str:
        if value := text if text in self.values else self._spellings().get(_spelling(text)):
            return value
        raise BadInput(f"{self.name}: {clip(text, 40)!r} is not a code. {suggestion(text, self.values)}")


class Derived(Settings):
    """A yes or no that follows from a field, whose agreement is reported too."""

    name: str
    title: Text | None = None
    field: str
    any_of: list[str]

    def holds(self, codes: Codes) -> bool | None:
        given = codes.get(self.field)
        return None if given is None else any(value in self.any_of for value in listed(given))


class Codebook(Settings):
    version: str
    instructions: Text | None = None
    mask: list[str] = []
    """Names to hide besides those that Rasero knows."""
    fields: Annotated[list[Field], Rules(min_length=1)]
    derived: list[Derived] = []

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        earlier: dict[str, list[str]] = {}
        for field in self.fields:
            if column_name(field.name) in (*RESERVED, *map(column_name, earlier)):
                raise ValueError(f"the field name {field.name} is taken. Choose another.")
            if any(value not in earlier.get(name, ()) for name, value in field.only_if.items()):
                raise ValueError(f"only_if of {field.name} must name an earlier field and one of its codes.")
            earlier[field.name] = field.values
        for derived in self.derived:
            if not set(derived.any_of) <= set(earlier.get(derived.field, ())):
                raise ValueError(f"derived {derived.name!r} must name a field and some of its codes.")
        return self

    @property
    def coded(self) -> list[Field]:
        return [field for field in self.fields if field.kind != "counted"]

    def field(self, name: str) -> Field:
        return next(field for field in self.fields if field.name == name)

    def variable_titles(self, language: Language) -> dict[str, str]:
        """How to word the rows of the agreement table that are not fields."""
        labels = {f"{f.name}: {c.value}": f"{f.name}: {c.label.say(language)}" for f in self.fields for c in f.codes}
        titles = {rule.name: f"{rule.field}: {rule.title.say(language)}" for rule in self.derived if rule.title}
        return labels | titles

    def codes_in(self, row: Row, fields: Sequence[Field] | None = None, known: Codes | None = None) -> Codes:
        """Checks every value. `known` holds the fields, outside `fields`, on which some may depend."""
        codes: Codes = {}
        for field in self.coded if fields is None else fields:
            # An empty cell of a field with several answers says "none of them".
            present = row.given(field.name) or (field.kind == "multiple" and field.name in row.cells)
            value = field.read(row.cells[field.name]) if present else None
            if not field.applies((known or {}) | codes):
                if value and value != field.values[0]:
                    needs = " and ".join(f"{name} is {wanted}" for name, wanted in field.only_if.items())
                    raise BadInput(f"{field.name} applies only if {needs}. Empty it, or change that field.")
            elif value is not None and (row.given(field.name) or not field.optional):
                codes[field.name] = value
            elif not field.optional:
                raise BadInput(f"{field.name} is missing or empty. Give one of: {', '.join(field.values)}.")
        return codes


def listed(value: CodeValue) -> list[str]:
    """Gives a field's codes as a list, whether it takes one or several."""
    return value if isinstance(value, list) else [value]


def read_codebook(path: Path) -> Codebook:
    return validated(Codebook, read_toml(path), path)


def _spelling(text: str) -> str:
    if number := re.fullmatch(r"\s*(-?\d+)(?:[.,]0+)?\s*", text):
        return number[1]
    return column_name(text).replace("ñ", "n")
