"""Cut a response body into events, be it JSON, server-sent events or JSON Lines."""

import json
import re

from rasero.core.records import Json


def events_in(body: str) -> list[Json]:
    """Split a body into its events. Raises ValueError if it is in no known framing, as when it was cut."""
    text = body.strip()
    if text.startswith(("{", "[")):
        try:
            whole = json.loads(text)
            events = whole if isinstance(whole, list) else [whole]
        except ValueError:
            events = [json.loads(line) for line in text.split("\n") if line.strip()]
    else:
        blocks = re.sub("\r\n?", "\n", text).split("\n\n")
        data = ("\n".join(re.findall("^data: ?(.*)", block, re.MULTILINE)) for block in blocks)
        events = [json.loads(payload) for payload in data if payload.strip() not in ("", "[DONE]")]
    if not events or not all(isinstance(event, dict) for event in events):
        raise ValueError("no events")
    return events
