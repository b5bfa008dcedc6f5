"""The `[bank]` table of study.toml."""

from typing import Annotated, Any, Literal, get_args

from pydantic import Field, field_validator

from rasero.core.errors import clip, suggestion
from rasero.files.settings import Settings

Role = Literal[
    "id", "question", "answer", "choices", "kind", "also", "tolerance", "unit", "type", "theory", "derivation"
]
"""What a column is for."""
ROLES: tuple[Role, ...] = get_args(Role)

Column = str | int
"""A header, or a place from 1 in a file that has no header."""
_Text = Annotated[str, Field(pattern=r"\S")]


class BankOptions(Settings):
    file: str = "questions.jsonl"
    columns: dict[Role, Column | list[Column] | Literal[False]] = Field(default={})
    """`false` says that the file has no such column, whatever its headers suggest."""
    answer_after: _Text | None = None
    first_choice: int | Literal[False] | None = None
    template: _Text | None = None
    marker: _Text | None = None
    limit: int | None = Field(default=None, ge=1)
    by: list[Column] = Field(default=[])
    kind: Literal["number", "expression", "choice", "list", "set", "text"] | None = None

    @property
    def named_columns(self) -> list[Column]:
        lists = (given if isinstance(given, list) else [given] for given in self.columns.values())
        return [column for listed in lists for column in listed if column is not False]

    @property
    def has_header(self) -> bool:
        return not any(isinstance(column, int) for column in self.named_columns)

    @field_validator("columns", mode="before")
    @classmethod
    def _check_columns(cls, given: Any) -> Any:
        types = set()
        for role, columns in given.items() if isinstance(given, dict) else ():
            if role not in ROLES:
                raise ValueError(f"unknown key {clip(role)!r}. {suggestion(role, ROLES)}")
            if columns is False and role not in ("question", "answer"):
                continue
            for column in columns if columns and isinstance(columns, list) and role == "choices" else [columns]:
                if not ((type(column) is int and column >= 1) or (isinstance(column, str) and column.strip())):
                    raise ValueError(f"{role} takes a header, or a number from 1 if the file has no header.")
                types.add(type(column))
        if len(types) > 1:
            raise ValueError("give every column by its header, or every column by its number if there is no header.")
        return given

    @field_validator("by", mode="before")
    @classmethod
    def _listed(cls, given: Any) -> Any:
        return [given] if isinstance(given, str | int) else given

    @field_validator("answer_after", "template", mode="before")
    @classmethod
    def _check_backslashes(cls, given: Any) -> Any:
        if isinstance(given, str) and ("\b" in given or "\f" in given):
            raise ValueError(r"TOML took \b or \f for an escape. Write it in single quotes, as in '\boxed'.")
        return given
