"""Anthropic's Messages API."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from rasero.core.records import Json, Status
from rasero.subjects.dialects.base import Dialect, Turn, counts, dig, joined, last, total
from rasero.subjects.output import Output, Usage


class Messages(Dialect):
    fields: ClassVar = {
        "temperature": "temperature",
        "max_tokens": "max_tokens",
        "top_p": "top_p",
        "effort": "output_config.effort",
    }
    endings: ClassVar[Mapping[str, Status]] = {
        "end_turn": "ok",
        "stop_sequence": "ok",
        "refusal": "refused",
        "server_timeout": "error",
        **dict.fromkeys(["max_tokens", "model_context_window_exceeded", "schema_enforcement_failed"], "truncated"),
        **dict.fromkeys(["tool_use", "pause_turn", "compaction"], "truncated"),
    }

    def path(self, model: str, stream: bool) -> str:
        return "/messages"

    def conversation(self, system: str | None, turns: Sequence[Turn]) -> Json:
        return super().conversation(None, turns) | ({"system": system} if system else {})

    def usage(self, reported: Any) -> Usage:
        usage = counts(reported)
        cached, written = usage.get("cache_read_input_tokens"), usage.get("cache_creation_input_tokens")
        return Usage(
            input_tokens=total(usage.get("input_tokens"), cached, written),
            output_tokens=usage.get("output_tokens"),
            cached_tokens=cached,
            reasoning_tokens=dig(usage, "output_tokens_details", "thinking_tokens"),
            cache_write_tokens=written,
        )

    def read(self, events: Sequence[Json]) -> Output:
        if opening := last(events, "message"):
            pieces = [event.get("content_block") or event.get("delta") or {} for event in events]
            reason = last(events, "delta", "stop_reason")
        else:
            opening = events[-1]
            pieces, reason = opening["content"], opening.get("stop_reason")
        usage = counts(opening.get("usage"))
        usage.pop("output_tokens", None)  # a stream opens with a count that is not the last
        usage |= counts(last(events, "usage"))
        tools = [piece["type"] for piece in pieces if "tool" in piece.get("type", "")]
        tools += ["server_tool_use"] if any(usage.get("server_tool_use", {}).values()) else []
        return Output(
            self.ending(reason),
            response=joined(pieces, "text"),
            reasoning=joined(pieces, "thinking") or None,
            version=opening.get("model"),
            usage=self.usage(usage),
            tools=tools,
        )
