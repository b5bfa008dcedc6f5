"""Read a raw response, however it ended. It needs no network, so a stored one can be read again."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from rasero.core.records import Json
from rasero.files.jsonl import json_text
from rasero.subjects.blocks import is_block
from rasero.subjects.dialects.base import Dialect, dig, last
from rasero.subjects.framing import events_in
from rasero.subjects.output import Ending, Output
from rasero.subjects.tool import ToolResult

UNREADABLE = (ValueError, TypeError, LookupError, AttributeError, RecursionError)
"""What reading JSON of an unforeseen shape may raise."""


class Reading(NamedTuple):
    output: Output
    """Its status is "error" if the body holds no whole reply. It has the usage that was reported even so."""
    error: Any = None
    """The error in the body that cut the reply short, as the provider wrote it."""


def read_body(dialect: Dialect, body: str, cap: int | None = None, *, tool_offered: bool = False) -> Reading:
    """Read a body. A reply that reached its finish reason is kept whatever follows, unless a safety block does.

    If the Python tool was offered, calls to functions are expected, and are no sign of search or other tools.
    """
    events = events_in(body)
    place, error = _first_error(events) if '"error"' in body else (len(events), None)
    output = _output(dialect, events[:place], cap)
    unfinished = output.ending.status == "error"
    if is_block(error or (events[0] if unfinished and events else None)):
        return Reading(Output(Ending("refused", "HTTP 200"), usage=_output(dialect, events, cap).usage))
    if error and unfinished:
        return Reading(Output(Ending("error"), usage=_output(dialect, events, cap).usage), error)
    if tool_offered and (output.calls or output.ending.status != "ok"):  # a call that could not be read stays flagged
        output.tools = [sign for sign in output.tools if sign not in dialect.call_signs]
    return Reading(output)


def request_after(dialect: Dialect, request: str, raw: str, results: Sequence[ToolResult]) -> str:
    """Extend a request with the turn that answered it, and with one result for each of its calls, in their order."""
    output = read_body(dialect, raw).output
    if not output.calls or len(output.calls) != len(results):
        raise ValueError(f"the turn has {len(output.calls)} tool calls, and there are {len(results)} results")
    body = json.loads(request)
    body[dialect.history] += [*output.turn, *dialect.results(list(zip(output.calls, results, strict=True)))]
    return json_text(body).encode(errors="backslashreplace").decode()  # half a surrogate pair stays an escape


def _output(dialect: Dialect, events: Sequence[Json], cap: int | None) -> Output:
    try:
        output = dialect.read(events)
        if cap is not None and output.ending.status == "ok" and dialect.hit_cap(events, cap):
            output.ending = Ending("truncated", output.ending.reason)
    except UNREADABLE:
        return Output(Ending("error"), usage=dialect.usage(last(events, "usage")))
    if _may_wait_on_calls(dialect, output):
        with suppress(*UNREADABLE):  # calls of an unforeseen shape must not cost the reply, which keeps its status
            output.calls, output.turn = dialect.calling_turn(events)
    return output


def _may_wait_on_calls(dialect: Dialect, output: Output) -> bool:
    """Tell by content, since many servers end a turn with calls as they end any other."""
    if output.ending.status == "ok":
        return any(sign in dialect.call_signs for sign in output.tools)
    return output.ending.status == "truncated" and output.ending.reason in dialect.call_endings


def _first_error(events: Sequence[Json]) -> tuple[int, Any]:
    for place, event in enumerate(events):
        choices = event.get("choices")
        error = (
            event.get("error")
            or (event if event.get("type") == "error" else None)
            or (dig(choices[0], "error") if choices and isinstance(choices, list) else None)
            or dig(event, "response", "error")
            or dig(event, "x_groq", "error")
        )
        if error:
            return place, error
    return len(events), None
