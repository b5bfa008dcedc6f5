"""Anthropic's Messages API."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from rasero.core.records import Json, Status
from rasero.subjects.dialects.base import Dialect, Turn, counts, dig, joined, last, total
from rasero.subjects.output import Output, Usage
from rasero.subjects.tool import DESCRIPTION, NAME, SCHEMA, ToolCall, ToolResult, as_object, call_from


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
    tool: ClassVar = {"name": NAME, "description": DESCRIPTION, "input_schema": SCHEMA}
    call_endings: ClassVar = ("tool_use",)
    call_signs: ClassVar = ("tool_use",)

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

    def calling_turn(self, events: Sequence[Json]) -> tuple[list[ToolCall], list[Json]]:
        blocks = _streamed_blocks(events) if last(events, "message") else events[-1]["content"]
        calls = []
        for block in blocks:
            written = block.pop("partial_json", None)
            if written:
                block["input"] = as_object(written)
            if block["type"] == "tool_use":
                calls.append(call_from(block.get("id"), block.get("name"), written or block.get("input")))
        # A stream may open a text block and leave it empty, which a request must not have.
        content = [block for block in blocks if block["type"] != "text" or block["text"]]
        return calls, [{"role": "assistant", "content": content}]

    def results(self, answered: Sequence[tuple[ToolCall, ToolResult]]) -> list[Json]:
        blocks = [
            {"type": "tool_result", "tool_use_id": call.id, "content": result.text, "is_error": result.failed}
            for call, result in answered
        ]
        return [{"role": "user", "content": blocks}]


def _streamed_blocks(events: Sequence[Json]) -> list[Json]:
    blocks: dict[int, Json] = {}
    for event in events:
        if event.get("type") == "content_block_start":
            blocks[event["index"]] = dict(event["content_block"])
        elif event.get("type") == "content_block_delta":
            block, delta = blocks[event["index"]], event["delta"]
            for name in ("text", "thinking", "signature", "partial_json"):
                if name in delta:
                    block[name] = (block.get(name) or "") + delta[name]
            if "citation" in delta:
                block["citations"] = [*(block.get("citations") or ()), delta["citation"]]
    return list(blocks.values())
