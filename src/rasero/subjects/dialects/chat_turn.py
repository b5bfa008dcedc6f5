"""Put together the message of a Chat Completions turn that calls tools, as it must be sent back."""

from collections.abc import Sequence
from typing import Any

from rasero.core.records import Json
from rasero.subjects.tool import call_from

_TEXTS = ("content", "refusal", "reasoning", "reasoning_content")
_OF_THE_RESPONSE = ("annotations", "index", "token_id", "channel")
"""These describe a response or a piece of it, and a request has no place for them."""


def assistant_message(pieces: Sequence[Json]) -> Json:
    """Join a stream's deltas, or take one whole message. Unknown fields stay, since any may be a signature."""
    message: Json = {"role": "assistant", "content": None}
    calls: list[Json] = []
    for piece in pieces:
        for name, value in piece.items():
            if value is None or name in _OF_THE_RESPONSE:
                continue
            if name == "tool_calls":
                _add_calls(calls, value)
            elif name == "reasoning_details" and len(pieces) > 1:
                _add_details(message.setdefault(name, []), value)
            elif name in _TEXTS:
                message[name] = _extended(message.get(name), value)
            elif value:
                message[name] = value
    return message | {"tool_calls": [_finished(call, number) for number, call in enumerate(calls)]}


def _add_calls(calls: list[Json], fragments: Sequence[Json]) -> None:
    earlier = list(calls)
    for fragment in fragments:
        # With no index, two entries of one list are two calls.
        call = _continued_by(fragment, earlier if fragment.get("index") is None else calls)
        if call is None:
            call = {"function": {}}
            calls.append(call)
        call |= {name: value for name, value in fragment.items() if name != "function" and value not in (None, "")}
        written, more = call["function"], fragment.get("function") or {}
        name, arguments = more.get("name") or "", call_from(None, None, more.get("arguments")).arguments
        if name != written.get("name"):  # some servers repeat the name with each fragment
            written["name"] = written.get("name", "") + name
        written["arguments"] = written.get("arguments", "") + arguments


def _continued_by(fragment: Json, calls: Sequence[Json]) -> Json | None:
    """Find the call that a fragment belongs to. Some servers give every call the index 0, or none."""
    index, id = fragment.get("index"), fragment.get("id")
    call = next((call for call in reversed(calls) if index in (None, call.get("index"))), None)
    if call is None:
        return None
    names_a_function = bool((fragment.get("function") or {}).get("name"))
    is_another = id != call.get("id", id) if id else index is None
    return None if names_a_function and is_another else call


def _finished(call: Json, number: int) -> Json:
    """Give a call the id and type that some servers leave out, and that its result needs."""
    return {"id": f"call_{number}", "type": "function"} | {name: call[name] for name in call if name != "index"}


def _add_details(details: list[Json], fragments: Sequence[Json]) -> None:
    """Join OpenRouter's reasoning, whose signature arrives after the text that it signs."""
    for fragment in fragments:
        field = {"reasoning.text": "text", "reasoning.summary": "summary"}.get(fragment.get("type", ""))
        previous = details[-1] if details else {}
        same_block = all(previous.get(name) == fragment.get(name) for name in ("type", "index"))
        if field and same_block and not previous.get("signature"):
            text = (previous.get(field) or "") + (fragment.get(field) or "")
            previous |= {name: value for name, value in fragment.items() if value} | {field: text}
        else:
            details.append(dict(fragment))


def _extended(content: Any, more: Any) -> Any:
    if not content or not more:
        return content or more
    if isinstance(content, str) and isinstance(more, str):
        return content + more
    chunks = _as_chunks(content)
    for chunk in _as_chunks(more):
        kind = chunk.get("type")
        if kind in ("text", "thinking") and kind == chunks[-1].get("type"):
            chunks[-1] = chunks[-1] | chunk | {kind: _extended(chunks[-1][kind], chunk[kind])}
        else:
            chunks.append(chunk)
    return chunks


def _as_chunks(content: Any) -> list[Json]:
    """Mistral sends its reasoning as chunks, and then its text as strings."""
    return [{"type": "text", "text": content}] if isinstance(content, str) else list(content)
