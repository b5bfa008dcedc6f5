"""`check`: judge replies with no study."""

import re
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, NotRequired, cast

from typing_extensions import TypedDict

from rasero.core.errors import BadInput, clip
from rasero.core.progress import tracked
from rasero.core.records import CustomOutcome, Item, Json, Outcome, Reply, Verdict
from rasero.core.turns import stop_named
from rasero.core.words import Language, checked_language
from rasero.extension.family import is_judged_by_family
from rasero.extension.graded import Graded
from rasero.extension.registry import judging_family, protocol_and_key
from rasero.files.frames import Rows
from rasero.files.jsonl import as_stored
from rasero.files.reading import Columns, read_table, rows_from
from rasero.files.rows import Row
from rasero.grading.grader import NO_KEY, grade
from rasero.grading.keys import GradedKey
from rasero.grading.reasons import verdict_on_call
from rasero.lab.given_replies import response_in, status_in
from rasero.lab.opening import Location

_KEY_COLUMNS = ["truth", "tolerance", "unit", "kind", "choices", "first_choice", "also", "item", "problem"]
_COLUMNS = Columns(["id", "response", "status", "lang", "marker", *_KEY_COLUMNS], required=["response"])


_DECIMAL_COMMA = re.compile(r"[^\d,]*+\d[\d.]*+,\d++[^,]*+")


class Checked(TypedDict, extra_items=Any):  # type: ignore[call-arg]  # mypy does not know PEP 728 yet
    """The verdict on one row. The verdict's details, such as a schedule's `proof_valid`, follow as more fields."""

    id: Any
    """The row's `id` as it was given, or else its number, from 1."""
    verdict: Outcome | CustomOutcome
    """The outcome, such as `correct` or `no_answer`."""
    extracted: str | None
    """The answer that was read from the reply."""
    note: str
    """The working, in the row's language."""
    reason: str | None
    """Why the reply holds no answer, if it holds none."""
    fault: NotRequired[str]
    """Present if the reply shows a bug in Rasero. The command then exits with 1."""


def check(rows: Location | Rows) -> list[Checked]:
    """Judges replies with no study. Takes a file, a list of rows, or a pandas or Polars frame.

    Each row has a `response`, and `truth` + `tolerance`, or `item`, or `problem`, or all that `items --keys` prints.
    A `truth` is read as a bank reads its answers, and may come with `unit`, `kind`, `choices`, `first_choice` and
    `also`. A row may also have a `marker` and a `lang`.
    """
    if isinstance(rows, str | PathLike):
        table = read_table(Path(rows), _COLUMNS)
        given, keeps_types = table.rows, table.kind == "json"
        if table.delimiter == ";":
            _refuse_decimal_commas(given)
    else:
        given, keeps_types = rows_from(rows, _COLUMNS), True
    checked = []
    for number, row in enumerate(tracked(given, "Judging"), start=1):
        with row.blamed():
            language = checked_language(row.optional("lang") or "en")
            verdict = _verdict(row, language, keeps_types)
        fields: Json = {
            "id": row.cells.get("id", number),
            "verdict": verdict.outcome,
            "extracted": verdict.extracted,
            "note": verdict.note.say(language),
            "reason": verdict.reason,
        }
        checked.append(cast(Checked, fields | verdict.details))
    return checked


def _refuse_decimal_commas(rows: list[Row]) -> None:
    """Semicolons between cells suggest decimal commas, but each row is read alone, where `1,266` is a thousand."""
    for row in rows:
        for column in ("truth", "tolerance"):
            if isinstance(cell := row.cells.get(column), str) and _DECIMAL_COMMA.fullmatch(cell):
                with row.blamed():
                    raise BadInput(
                        f"the {column} {clip(cell)!r} has two readings here. Write a decimal with a point, a large "
                        "number with no grouping, or a list with a space after each comma."
                    )


def _verdict(row: Row, language: Language, keeps_types: bool) -> Verdict:
    reply = Reply(status_in(row), response_in(row))
    judge = partial(_judged, row, language, keeps_types)
    stop = stop_named(row.cells.get("reason")) if reply.status == "truncated" else None  # as `export` writes it
    return verdict_on_call(stop, reply, judge) if stop else judge(reply)


def _judged(row: Row, language: Language, keeps_types: bool, reply: Reply) -> Verdict:
    if not is_judged_by_family(Item("", "", tags=row.cells)):
        protocol, key = protocol_and_key(row, language)
        if not row.given("marker"):
            return protocol.judge(Item("", "", key), reply)
        if not isinstance(protocol, Graded):
            raise BadInput(f"a {protocol.study.protocol} reply has no final line to mark. Leave marker empty.")
        return grade(cast(GradedKey, key), reply, language, row.text("marker"))
    if not keeps_types:
        raise BadInput("its family judges this item, and a table's cells lose the types of its key. Give JSON Lines.")
    # `items --keys` prints the key and the tags as one, so the judge finds both under either name.
    fields = as_stored({name: cell for name, cell in row.cells.items() if name not in ("response", "status")})
    item = Item(row.raw("id"), row.raw("prompt"), fields, fields)
    if "truth" in fields and fields["truth"] is None:
        return Verdict("not_applicable", NO_KEY)
    return judging_family(item).verdict(item, reply)
