"""Cut a response body into events, be it JSON, server-sent events or JSON Lines."""

import json
import re
from collections.abc import Iterable
from typing import Any

from pydantic_core import from_json

from rasero.core.records import Json

_DECODER = json.JSONDecoder()
_BEFORE_NAME = re.compile(r'\s*[{,]\s*(?=")')
_BEFORE_VALUE = re.compile(r"\s*:\s*")
_AFTER_VALUE = re.compile(r"\s*[,}]")


def events_in(body: str) -> list[Json]:
    """Split a body into its events, as far as the first broken one, of which the whole members are kept.

    Nothing after a broken event is read: it would hide a gap in the text.
    """
    text = body.lstrip()
    if not text.startswith(("{", "[")):
        return _server_sent(text)
    if events := _all_at_once([text]):
        return events
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError):
        lines = [line for line in text.split("\n") if line.strip()]
        return _all_at_once(lines) or _one_by_one(lines) or _one_by_one([text])
    events = whole if isinstance(whole, list) else [whole]
    return events if all(isinstance(event, dict) for event in events) else []


def only_keeps_alive(body: str) -> bool:
    """Whether a body has nothing but what servers send to a call that waits: blank lines, comments and pings."""
    lines = (line.strip() for line in body.splitlines())
    ping = r'event: ?ping|data: ?\{\s*"type":\s*"ping"\s*\}'
    return bool(body) and all(not line or line.startswith(":") or re.fullmatch(ping, line) for line in lines)


def _server_sent(text: str) -> list[Json]:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    lines = [line[5:] for line in text.split("\n") if line.startswith("data:")]
    if lines and lines[-1].strip() == "[DONE]":
        lines.pop()
    if events := _all_at_once(lines):
        return events
    payloads = ("\n".join(re.findall("^data: ?(.*)", block, re.MULTILINE)) for block in text.split("\n\n"))
    return _one_by_one(payload for payload in payloads if payload.strip() not in ("", "[DONE]"))


def _all_at_once(payloads: list[str]) -> list[Json]:
    """Parse unbroken events in one call, which is several times faster. If any is broken, there are none."""
    try:
        events: list[Any] = from_json(f"[{','.join(payloads)}]")
    except (ValueError, TypeError):
        return []
    return events if len(events) == len(payloads) and set(map(type, events)) == {dict} else []


def _one_by_one(payloads: Iterable[str]) -> list[Json]:
    events: list[Json] = []
    for payload in payloads:
        try:
            event = json.loads(payload)
        except (ValueError, RecursionError):
            event = None
        if not isinstance(event, dict):
            members = _whole_members(payload)
            return [*events, members] if members else events
        events.append(event)
    return events


def _whole_members(cut: str) -> Json:
    """Read the members of a cut object that arrived whole: the finish reason often shares an event with the usage."""
    members, at = {}, 0
    try:
        while opening := _BEFORE_NAME.match(cut, at):
            name, at = _DECODER.raw_decode(cut, opening.end())
            if not (colon := _BEFORE_VALUE.match(cut, at)):
                break
            value, at = _DECODER.raw_decode(cut, colon.end())
            if type(value) in (int, float) and not _AFTER_VALUE.match(cut, at):
                break  # it may have lost digits
            members[name] = value
    except (ValueError, RecursionError):
        return members
    return members
