"""The Python tool as a model sees it: what it is offered, what it asks for, and what it gets back."""

import json
from typing import Any, NamedTuple

from rasero.core.records import Json
from rasero.files.jsonl import json_text

# These are part of every stored request that offers the tool, so a released wording is never edited.
NAME = "python"
DESCRIPTION = (
    "Run Python code and get back what it prints, or the error. Standard library only; no files and no network. "
    "Variables last from one call to the next."
)
SCHEMA: Json = {
    "type": "object",
    "properties": {"code": {"type": "string", "description": "The program. Use print() to see a result."}},
    "required": ["code"],
}


class ToolCall(NamedTuple):
    id: str
    """Empty in the formats that give none."""
    name: str
    arguments: str
    """As the model wrote them, which need not be valid JSON."""


class ToolResult(NamedTuple):
    text: str
    failed: bool = False


def call_from(id: Any, name: Any, arguments: Any) -> ToolCall:
    """Make a call from whatever a server sent. Some send the arguments as text, and some as an object."""
    if not isinstance(arguments, str):
        arguments = "" if arguments is None else json_text(arguments)
    return ToolCall(str(id or ""), str(name or ""), arguments)


def as_object(arguments: str) -> Json:
    """Parse arguments for a server that takes back only an object. Broken ones are wrapped in one, whole."""
    try:
        parsed = json.loads(arguments or "{}", parse_constant=int)  # `int` refuses NaN and Infinity, as JSON does
    except (ValueError, RecursionError):
        parsed = None
    return parsed if isinstance(parsed, dict) else {"INVALID_JSON": arguments}
