"""Anthropic's Messages API."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from rasero.core.records import Json, Status
from rasero.subjects.dialects.base import Dialect, Turn, counts, dig, last, total
from rasero.subjects.output import Output, Usage


class Messages(Dialect):
    fields: ClassVar = {
        "temperature": "temperature",
        "max_tokens": "max_tokens",
        "top_p": "top_p",
        "effort": "output_config.effort",
    }
    endings: ClassVar[Mapping[str, Status]] = {"end_turn": "ok", "stop_sequence": "ok", "refusal": "refused"}

    def path(self, model: str, stream: bool) -> str:
        return "/messages"

    def conversation(self, system: str | None, turns: Sequence[Turn]) -> Json:
        return super().conversation(None, turns) | ({"system": system} if system else {})

    def read(self, events: Sequence[Json]) -> Output:
        if opening := last(events, "message"):
            pieces = [event.get("content_block") or event.get("delta") or {} for event in events]
            ended = any(event.get("type") == "message_stop" for event in events)
            reason = last(events, "delta", "stop_reason") if ended else None
        else:
            opening = events[-1]
            pieces, reason = opening["content"], opening.get("stop_reason")
        usage = counts(opening.get("usage")) | counts(last(events, "usage"))
        tools = [piece["type"] for piece in pieces if "tool" in piece.get("type", "")]
        tools += ["server_tool_use"] if any(usage.get("server_tool_use", {}).values()) else []
        cached = usage.get("cache_read_input_tokens")
        return Output(
            self.ending(reason),
            response="".join(piece.get("text") or "" for piece in pieces),
            reasoning="".join(piece.get("thinking") or "" for piece in pieces) or None,
            version=opening.get("model"),
            usage=Usage(
                input_tokens=total(usage.get("input_tokens"), cached, usage.get("cache_creation_input_tokens")),
                output_tokens=usage.get("output_tokens"),
                cached_tokens=cached,
                reasoning_tokens=dig(usage, "output_tokens_details", "thinking_tokens"),
            ),
            tools=tools,
        )
