"""llama-server: Chat Completions, and a way to see what its chat template adds."""

import re
from collections.abc import Sequence

from rasero.core.facts import ServerFacts
from rasero.core.records import Json
from rasero.files.jsonl import json_text
from rasero.subjects.dialects.base import Fetch, Turn
from rasero.subjects.dialects.chat import Chat
from rasero.subjects.tool import NAME, ToolCall, as_object

_SCAFFOLDING = re.compile(r"<[^<>]*>|\[/?[A-Z_]+\]|\b(?:system|user|assistant|model|probe)\b", re.IGNORECASE)


class Llama(Chat):
    def path(self, model: str, stream: bool) -> str:
        return "/v1/chat/completions"

    async def inspect(self, model: str, fetch: Fetch) -> ServerFacts:
        rendered = await fetch("/apply-template", self.conversation(None, [Turn("user", "probe")]))
        added = _SCAFFOLDING.sub(" ", rendered["prompt"]).split()
        return {"default_system": " ".join(added) if len(added) > 2 else None}

    async def passes_tools_on(self, model: str, fetch: Fetch) -> bool:
        """A chat template with no place for tools drops them without a word."""
        probe = self.conversation(None, [Turn("user", "probe")])
        plain, offering = [await fetch("/apply-template", probe | more) for more in ({}, {"tools": [self.tool]})]
        return bool(offering["prompt"].count(NAME) > plain["prompt"].count(NAME))

    def calling_turn(self, events: Sequence[Json]) -> tuple[list[ToolCall], list[Json]]:
        """The server parses the arguments of earlier calls for its template, and fails on broken ones."""
        calls, [message] = super().calling_turn(events)
        for call, entry in zip(calls, message["tool_calls"], strict=True):
            parsed = as_object(call.arguments)
            if not parsed or "INVALID_JSON" in parsed:
                entry["function"]["arguments"] = json_text(parsed)
        return calls, [message]
