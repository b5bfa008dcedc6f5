"""`check`: judge replies with no study."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from rasero.commands.import_replies import response_in, status_in
from rasero.core.errors import BadInput
from rasero.core.records import Item, Json, Reply
from rasero.core.words import checked_language
from rasero.extension.registry import default_protocol, protocol_names
from rasero.files.reading import Columns, rows_from
from rasero.files.rows import Row
from rasero.lab.opening import Location

_COLUMNS = Columns(
    ["id", "response", "status", "lang", "truth", "tolerance", "unit", "item", "problem"], required=["response"]
)
_protocol = cache(default_protocol)


def check(rows: Location | Iterable[Mapping[str, Any]]) -> list[Json]:
    """Each row has a `response`, and `truth` + `tolerance`, `item` or `problem`. Takes a file or the rows."""
    verdicts = []
    for number, row in enumerate(rows_from(rows, _COLUMNS), start=1):
        with row.blamed():
            verdicts.append({"id": row.cells.get("id", number)} | _checked(row))
    return verdicts


def _checked(row: Row) -> Json:
    language = checked_language(row.optional("lang") or "en")
    reply = Reply(status_in(row), response_in(row))
    for protocol in map(_protocol, protocol_names()):
        if (key := protocol.key_in(row, language)) is not None:
            verdict = protocol.judge(Item("", "", key), reply)
            return {
                "verdict": verdict.outcome,
                "extracted": verdict.extracted,
                "note": verdict.note.say(language),
                "reason": verdict.reason,
                **verdict.details,
            }
    raise BadInput("nothing to judge against. Give truth and tolerance, an item such as urban/Q21, or a problem.")
