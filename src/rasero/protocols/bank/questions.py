"""Read the rows of one file into items."""

import re
from dataclasses import replace
from decimal import Decimal
from typing import Any, NamedTuple

from rasero.core.draws import Draws
from rasero.core.errors import BadInput, suggestion
from rasero.core.records import Item, Json
from rasero.core.words import Language
from rasero.files.reading import TableFile
from rasero.files.rows import Row, as_text, column_name
from rasero.grading.grader import FINAL_LINE
from rasero.protocols.bank.choices import Choices, are_shown_in, choices_in, lettered, whole_number
from rasero.protocols.bank.keys import QUANTITY, KeyReader, WrittenKey, is_run_of_numbers, kind_named, spaced
from rasero.protocols.bank.layout import Layout
from rasero.protocols.bank.notation import Notation
from rasero.protocols.bank.options import ROLES, BankOptions, Column, Role
from rasero.protocols.bank.prompts import fields_of, filled, plain_prompt
from rasero.protocols.bank.solutions import key_after, refuse_if_worked

FILE = "file"
"""What `by` and a template call the name of a row's file, if no column is so called."""

_TYPES = {"forma_cerrada": "closed-form", "closed_form": "closed-form", "emergente": "emergent", "emergent": "emergent"}
_RESERVED_TAGS = ("part", "family", "index", "version", "language", "judged_by")
_KEY_ROLES: tuple[Role, ...] = ("answer", "also", "derivation")
_LATEX = re.compile(r"\\[a-z]{2}|^\$.*\$$")
_SHORTENED = re.compile(r"-?\d(?:[.,]\d++)?E\+(?:1[1-9]|[2-9]\d|\d{3})")
_ZERO_FILLED = re.compile(r"-?\d{13}(?!00)\d\d0++")


class Entry(NamedTuple):
    item: Item
    written_tolerance: str | None


def tag_for(column: Column) -> str:
    """Names the tag of a column in `by`, clear of the tags that have a meaning of their own."""
    if isinstance(column, int):
        return f"column {column}"
    return f"item_{column}" if column in _RESERVED_TAGS else column


class Questions:
    """One file of a bank. Raises BadInput if the options do not fit its columns."""

    def __init__(self, table: TableFile, name: str, options: BankOptions, language: Language) -> None:
        self.rows = [Row(row.place, row.as_written()) for row in table.rows]
        self._table, self._name, self._options, self._language = table, name, options, language
        self._layout = Layout.of(self.rows, options)
        known = [*self._layout.headers, "choices", "instruction"]
        self._fields = fields_of(options.template or "", self._is_field, known)
        for column in options.by:
            if not self._is_column(column):
                raise BadInput(
                    f"by names {column!r}, which is no column. {suggestion(str(column), self._layout.headers)}"
                )
        named = (self._layout.header_named(column) for column in (*self._fields, *options.by))
        self.unused = self._layout.unused(filter(None, named))
        if doubts := list(self._layout.doubts(self.rows, options, self.unused)):
            raise BadInput(" Also, ".join(doubts))
        if options.template:
            self._check_template()
        self._keys = self._key_reader()

    def entry(self, row: Row, number: int) -> Entry:
        """Reads one row. `number` is its id if the file has none."""
        roles = self._layout.by_role(row)
        id = roles.text("id") if "id" in self._layout.roles else str(number)
        choices = self._choices(row, roles)
        prompt = self._prompt(row, roles, choices.texts if choices else [])
        return Entry(Item(id, prompt, self._key(roles, choices), self._tags(row, roles)), roles.optional("tolerance"))

    def revealing_fields(self) -> list[str]:
        """Lists the template's fields that hold the answer, by its role or by its header."""
        headers = {header for role in _KEY_ROLES for header in self._layout.roles.get(role, [])}
        return [name for name in self._fields if name in _KEY_ROLES or self._layout.header_named(name) in headers]

    def _is_column(self, name: Column) -> bool:
        return name == FILE or name in self._layout.roles or self._layout.header_named(name) is not None

    def _is_field(self, name: str) -> bool:
        if name == "choices" and not self._layout.has_choices:
            raise BadInput("the template has {choices}, but the file has no options. Name them in columns.")
        if len(name) == 1 and name not in self._layout.headers:  # `{a}` is not the column `A`
            return False
        return name in ("choices", "instruction") or self._is_column(name)

    def _check_template(self) -> None:
        if not set(self._fields) - {"choices", "instruction", FILE}:
            raise BadInput("the template names no column, so no question would be sent. Add one, as {question}.")
        shown = {self._layout.header_named(field) for field in self._fields}
        if "question" not in self._fields:
            self.unused += [header for header in self._layout.roles.get("question", []) if header not in shown]

    def _cell(self, name: Column, row: Row, roles: Row) -> str:
        """Gives the text of the column that a template or `by` names."""
        if name in ROLES and name in self._layout.roles:
            return roles.optional(str(name)) or ""
        if header := self._layout.header_named(name):
            return row.optional(header) or ""
        return self._name

    def _prompt(self, row: Row, roles: Row, choices: list[str]) -> str:
        if not self._options.template:
            return plain_prompt(roles.text("question"), choices, self._language)
        values = {"instruction": FINAL_LINE.say(self._language), "choices": lettered(choices)}
        cells = {name: self._cell(name, row, roles) for name in self._fields if name not in values}
        if not any(cells.values()) or cells.get("question") == "":
            raise BadInput("the question is empty. Fill it in.")
        prompt = filled(self._options.template, values | cells)
        shown = {self._layout.header_named(field) for field in cells}
        columns = self._layout.choice_columns
        in_file_order = not self._answer_is_an_option_column()
        by_column = in_file_order and shown.issuperset(columns or self._layout.roles.get("choices", []))
        if choices and "choices" not in self._fields and not by_column and not are_shown_in(prompt, choices):
            raise BadInput("the question has options that the template would not send. Add {choices} to template.")
        return prompt

    def _answer_is_an_option_column(self) -> bool:
        return self._layout.roles["answer"][0] in self._layout.choice_columns

    def _choices(self, row: Row, roles: Row) -> Choices | None:
        cells = [row.cells.get(header) for header in self._layout.choice_columns]
        if any(map(row.given, self._layout.choice_columns)):
            choices = choices_in(cells)
            if self._answer_is_an_option_column():  # or the right option would always have the same letter
                return Choices(Draws("bank options", *choices.texts).shuffled(choices.texts))
            return choices
        is_empty = not roles.given("choices") or roles.cells["choices"] in ([], "[]")
        if is_empty and self._layout.has_choices and re.fullmatch(r"\(?[A-J]\)?", str(roles.cells.get("answer"))):
            raise BadInput("the answer is a letter, but the row has no options. Fill them in.")
        return None if is_empty else choices_in(roles.cells["choices"])

    def _tags(self, row: Row, roles: Row) -> Json:
        tags = {tag_for(column): text for column in self._options.by if (text := self._cell(column, row, roles))}
        tags |= {tag: roles.text(tag) for tag in ("type", "theory") if roles.given(tag)}
        return tags | {"type": _TYPES.get(column_name(tags["type"]), tags["type"])} if "type" in tags else tags

    def _answer(self, roles: Row) -> Any:
        if not roles.given("answer"):
            raise BadInput("answer is missing or empty. Fill it in.")
        cell = roles.cells["answer"]
        if not isinstance(cell, str) or column_name(cell[:30]) == "no_computable":
            return cell
        return key_after(cell, self._options.answer_after) if self._options.answer_after else cell

    def _key(self, roles: Row, choices: Choices | None) -> Json:
        answer, tolerance = self._answer(roles), roles.cells.get("tolerance")
        kind = roles.optional("kind") or self._options.kind
        if choices and self._answer_is_an_option_column():
            answer = chr(ord("A") + choices.texts.index(roles.raw("answer").strip()))
        is_option = choices and isinstance(answer, str) and answer.strip() in choices.texts
        is_text = kind and kind_named(kind) == "text"
        if isinstance(answer, str) and not is_option and not is_text:
            refuse_if_worked(answer, self._options.answer_after)
        if self._table.kind == "sheet" and isinstance(tolerance, Decimal) and 0 < tolerance < 1:
            raise BadInput(
                f"the tolerance {roles.text('tolerance')} is ambiguous, since a sheet stores 1% as 0.01. "
                "Write ±0.01 or ±1%, as text."
            )
        key = self._keys.read(
            WrittenKey(answer, tolerance, roles.optional("unit"), kind, choices, roles.cells.get("also"))
        )
        if not key["tolerance"].startswith("rel") and not is_text and _is_rounded(answer, self._table):
            raise BadInput(
                f"the answer {as_text(answer, 'answer')} looks like a long integer that a spreadsheet has rounded. "
                "Type it whole, as text. If it is right as it stands, write a + before it, as text."
            )
        return {**key, "derivation": roles.text("derivation")} if roles.given("derivation") else dict(key)

    def _key_reader(self) -> KeyReader:
        """Works out what only the whole file shows: its decimal marks, and whether numbers name options."""
        answers, tolerances, has_latex = [], [], False
        numbers_beside_options: list[tuple[str, list[str]]] = []
        for row in self.rows:
            try:
                roles = self._layout.by_role(row)
                answer = self._answer(roles)
                if whole_number(answer) is not None and (choices := self._choices(row, roles)):
                    numbers_beside_options.append((str(whole_number(answer)), choices.texts))
            except BadInput:
                continue  # told when the row is read
            has_latex = has_latex or bool(_LATEX.search(str(roles.cells["answer"])))
            if isinstance(answer, str) and re.search("[.,]", answer) and QUANTITY.fullmatch(spaced(answer)):
                answers.append(spaced(answer))
            if isinstance(tolerance := roles.cells.get("tolerance"), str) and re.search("[.,]", tolerance):
                tolerances.append(re.split(r"\( ?[^\W\d]|;", spaced(tolerance))[0])  # a remark may list things
        commas_make_lists = has_latex and self._language == "en" and self._table.delimiter != ";"
        if commas_make_lists:
            answers = [answer for answer in answers if not is_run_of_numbers(answer)]
        whole = Notation.shown_by([*answers, *tolerances], semicolons=self._table.delimiter == ";")
        # A spreadsheet changes the mark of its numbers and leaves that of its texts, so each column speaks first.
        of_answers, of_tolerances = (
            Notation.shown_by(texts, semicolons=False) or whole for texts in (answers, tolerances)
        )
        reader = KeyReader(self._language, self._options.first_choice, of_answers, of_tolerances, commas_make_lists)
        if reader.first_choice is None and _are_values(numbers_beside_options):
            return replace(reader, first_choice=False)
        return reader


def _are_values(answers: list[tuple[str, list[str]]]) -> bool:
    """Says whether numeric answers can only be values: each is one of its options, and some are no index."""
    return all(answer in texts for answer, texts in answers) and any(
        not 0 <= int(answer) <= len(texts) for answer, texts in answers
    )


def _is_rounded(cell: Any, table: TableFile) -> bool:
    """A spreadsheet keeps 15 digits, and writes a long number to CSV as 3.49626E+23, or fills it with zeros."""
    if isinstance(cell, Decimal):
        return cell.adjusted() >= 15 and 5 < len(cell.as_tuple().digits) <= cell.adjusted()
    text = cell.strip() if isinstance(cell, str) and table.kind == "delimited" else ""
    return bool(_SHORTENED.fullmatch(text) or _ZERO_FILLED.fullmatch(text))
