"""Work out which of a file's columns holds what."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from string import ascii_lowercase
from typing import Any

from rasero.core.errors import BadInput, clip, some, suggestion
from rasero.files.reading import Columns
from rasero.files.rows import Row, column_name
from rasero.grading.patterns import lazy
from rasero.protocols.bank.choices import is_letter, whole_number
from rasero.protocols.bank.keys import resembles_a_kind
from rasero.protocols.bank.options import ROLES, BankOptions, Column, Role

_NAMES: dict[Role, list[str]] = {
    "id": ["id", "n"],
    "question": ["question", "q", "pregunta"],
    "answer": ["answer", "valorexacto", "respuesta"],
    "choices": ["choices", "options", "opciones"],
    "kind": ["kind"],
    "also": ["also", "tambien"],
    "tolerance": ["tolerance", "tolerancia"],
    "unit": ["unit", "unidad"],
    "type": ["type", "tipo"],
    "theory": ["theory", "teoria"],
    "derivation": ["derivation", "comocomputar"],
}
_FALLBACKS: dict[Role, list[str]] = {
    "question": ["problem", "problema", "enunciado", "input", "prompt"],
    "answer": [
        "target", "correct", "answerkey", "correctanswer", "finalanswer", "respuestacorrecta", "correcta",
        "solution", "solucion",
    ],
    "choices": ["answerchoices", "alternatives", "alternativas", "endings"],
}  # fmt: skip
"""The first of these that a file has is used, where it has none of the names above."""
_OPTION_WORDS = ("option", "choice", "opcion", "alternativa", "ending", "answer", "respuesta", "opt", "op", "sol")
_HINTS_OF_OPTIONS = lazy(r"distractor|incorrect|wronganswer|(?:option|choice|opcion)e?s?(?:[a-j]|\d+)$")


def plain_name(header: object) -> str:
    return column_name(str(header)).replace("_", "")


@dataclass(frozen=True)
class BankColumns(Columns):
    """Finds a bank's header: the line that names a question and an answer, under any of their names."""

    wanted: Sequence[frozenset[str]] = ()
    familiar: frozenset[str] = frozenset()

    @classmethod
    def of(cls, options: BankOptions) -> "BankColumns":
        if not options.has_header:
            return cls([str(column) for column in options.named_columns], numbered=True)
        names = {role: frozenset(_spellings(role, options)) for role in ROLES}
        in_template = map(plain_name, re.findall(r"\{([^{}]+)\}", options.template or ""))
        wanted = [names["answer"]] if options.template else [names["question"], names["answer"]]
        return cls(["question", "answer"], wanted=wanted, familiar=frozenset(in_template).union(*names.values()))

    def fit(self, cells: Iterable[Any]) -> tuple[int, int]:
        names = {plain_name(cell) for cell in cells if isinstance(cell, str) and len(cell) < 200}
        return -sum(names.isdisjoint(spellings) for spellings in self.wanted), len(names & self.familiar)


@dataclass(frozen=True)
class Layout:
    """The headers of one file, and those that play each role."""

    headers: list[str]
    roles: dict[Role, list[str]]
    choice_columns: list[str]
    """The headers, where each option has a column of its own."""

    @classmethod
    def of(cls, rows: Sequence[Row], options: BankOptions) -> "Layout":
        headers = list(dict.fromkeys(header for row in rows for header in row.cells))
        roles: dict[Role, list[str]] = {}
        choice_columns: list[str] = []
        for role, given in options.columns.items():
            if isinstance(given, list) and len(given) > 1:
                choice_columns = [_header_for(column, headers, role) for column in given]
            elif given is not False:
                roles[role] = [_header_for(given[0] if isinstance(given, list) else given, headers, role)]
        taken = {*choice_columns, *(header for named in roles.values() for header in named)}
        free = [header for header in headers if header not in taken]
        for role in ROLES:
            if role not in options.columns and (found := _usual(role, free)):
                roles[role] = found
        if "kind" not in options.columns and not _holds_kinds(rows, roles.get("kind", [])):
            roles.pop("kind", None)
        if "choices" not in options.columns and "choices" not in roles:
            choice_columns = _lettered_columns(free, rows, roles.get("answer", []))
        return cls(headers, roles, choice_columns)

    @property
    def has_choices(self) -> bool:
        return bool(self.choice_columns) or "choices" in self.roles

    def header_named(self, name: Column) -> str | None:
        return _matching(name, self.headers)

    def by_role(self, row: Row) -> Row:
        """Gives the row with its cells under the names of their roles."""
        cells: dict[str, Any] = {}
        for role, headers in self.roles.items():
            present = [header for header in headers if header in row.cells]
            if len(present) > 1:
                raise BadInput(f"two columns both mean {role!r}. Rename one, or choose it in columns.")
            if present:
                cells[role] = row.cells[present[0]]
        return Row(row.place, cells)

    def unused(self, also_used: Iterable[str]) -> list[str]:
        used = {*also_used, *self.choice_columns, *(header for named in self.roles.values() for header in named)}
        return [header for header in self.headers if header not in used]

    def doubts(self, rows: Sequence[Row], options: BankOptions, unused: Sequence[str]) -> Iterator[str]:
        """Words what must be settled before the file can be read."""
        unfilled = [role for role in ROLES if role not in self.roles and role not in options.columns]
        for role in unfilled:
            slips = [header for header in unused if role != "id" and _is_slip(plain_name(header), role)]
            if slips and not (role == "choices" and self.has_choices):
                ignore = "" if role in ("question", "answer") else f", or {role} = false to leave it out"
                yield (
                    f"the column {slips[0]!r} is one slip away from {role}. "
                    f'Rename it, or set columns = {{ {role} = "{slips[0]}" }}{ignore}.'
                )
            elif role == "answer" or (role == "question" and not options.template):
                found = some((repr(clip(header, 30)) for header in self.headers), 12)
                yield f'there is no column {role}; there are {found}. Set columns = {{ {role} = "…" }} to name it.'
        if "choices" in unfilled and not self.has_choices and (likely := self._likely_options(rows, unused)):
            yield (
                f"options seem to be in {some(map(repr, likely))}, and would not be sent. Set columns = {{ choices = "
                "[…] } to all the columns that hold them, or choices = false if they are not options."
            )

    def _likely_options(self, rows: Sequence[Row], unused: Sequence[str]) -> list[str]:
        if named := [header for header in unused if _HINTS_OF_OPTIONS.search(plain_name(header))]:
            return named
        answers = [row.cells.get(header) for row in rows for header in self.roles.get("answer", [])]
        are_letters = all(map(is_letter, answers))
        if are_letters and len(nameless := [header for header in unused if header.isdecimal()]) > 1:
            return nameless
        return [
            header
            for header in unused
            if all(_could_offer(row.cells.get(header), answer) for row, answer in zip(rows, answers, strict=False))
            and answers
        ]


def _could_offer(cell: Any, answer: Any) -> bool:
    """Says whether a cell looks like options of which the answer names one."""
    if isinstance(cell, str):
        return is_letter(answer) and bool(re.match(r"""(?is)\s*(?:\(?a ?[).:].*\Wb ?[).:]|\[["'].*\]\s*$)""", cell))
    if isinstance(cell, dict):
        return is_letter(answer) and len(cell) > 1 and (answer in cell or isinstance(cell.get("text"), list))
    if not isinstance(cell, list) or len(cell) < 2:
        return False
    return is_letter(answer) or whole_number(answer) in range(len(cell) + 1) or answer in cell


def _spellings(role: Role, options: BankOptions) -> list[str]:
    if role not in options.columns:
        return [*_NAMES[role], *_FALLBACKS.get(role, [])]
    given = options.columns[role]
    return [] if given is False else list(map(plain_name, given if isinstance(given, list) else [given]))


def _matching(name: Column, headers: Sequence[str]) -> str | None:
    if str(name) in headers:
        return str(name)
    return next((header for header in headers if plain_name(header) == plain_name(name) != ""), None)


def _header_for(column: Column, headers: Sequence[str], role: Role) -> str:
    if (header := _matching(column, headers)) is None:
        raise BadInput(
            f"columns gives {column!r} for {role}, but there is no such column. {suggestion(str(column), headers)}"
        )
    return header


def _usual(role: Role, headers: Sequence[str]) -> list[str]:
    if named := [header for header in headers if plain_name(header) in _NAMES[role]]:
        return named
    return [header for name in _FALLBACKS.get(role, []) for header in headers if plain_name(header) == name][:1]


def _holds_kinds(rows: Sequence[Row], headers: Sequence[str]) -> bool:
    """Says whether a `kind` column is about keys, rather than a grouping of the user's such as `algebra`."""
    values = {row.text(header) for row in rows for header in headers if row.given(header)}
    return not values or any(map(resembles_a_kind, values))


def _lettered_columns(headers: Sequence[str], rows: Sequence[Row], answer_headers: Sequence[str]) -> list[str]:
    """Finds a run of columns such as `A`, `B`, `C` or `option_1`, `option_2`."""
    by_name = {plain_name(header): header for header in headers}
    for word in (*_OPTION_WORDS, ""):
        for suffixes in (ascii_lowercase, range(26), range(1, 27)) if word else (ascii_lowercase,):
            names = takewhile(by_name.__contains__, (f"{word}{suffix}" for suffix in suffixes))
            run = [by_name[name] for name in names]
            if len(run) > 1 and (word in _OPTION_WORDS[:4] or _answers_point_at(run, rows, answer_headers)):
                return run
    return []


def _answers_point_at(run: Sequence[str], rows: Sequence[Row], answer_headers: Sequence[str]) -> bool:
    """Tells options from other columns with such names, as the `a` and `b` of a sum."""

    def points(answer: Any, row: Row) -> bool:
        if is_letter(answer) or (isinstance(answer, str) and re.fullmatch(r"[A-J](?:[,; ]*[A-J])+", answer)):
            return True
        cells = [row.cells.get(header) for header in run]
        are_numbers = all(whole_number(cell) is not None for cell in cells)
        return (len(run) > 2 or not are_numbers) and (answer in cells or whole_number(answer) in range(len(run) + 1))

    pointing = sum(points(row.cells.get(header), row) for row in rows for header in answer_headers)
    return pointing > len(rows) / 2


def _is_slip(name: str, role: Role) -> bool:
    # A short word with another initial is another word, as `ind` and `find` are beside `kind`.
    spellings = [spelling for spelling in _NAMES[role] if len(spelling) > 4 or spelling[0] == name[:1] != spelling]
    return name not in spellings and any(
        _within_one_edit(name, spelling) or (3 <= len(name) <= 5 and spelling.startswith(name) and role != "theory")
        for spelling in spellings
    )


def _within_one_edit(typed: str, name: str) -> bool:
    """A letter added, lost or changed, or two swapped."""
    same = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(typed, name, strict=False))))
    mine, its = typed[same:], name[same:]
    swapped = mine[:2] == its[:2][::-1] and mine[2:] == its[2:]
    return mine[1:] == its[1:] or mine[1:] == its or mine == its[1:] or swapped
