"""OpenAI's Responses API, which Perplexity and Sakana speak too."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from rasero.core.records import Json, Status
from rasero.subjects.dialects.base import Dialect, Turn, counts, dig, last, total
from rasero.subjects.output import Output, Usage
from rasero.subjects.tool import DESCRIPTION, NAME, SCHEMA, ToolCall, ToolResult, call_from


class Responses(Dialect):
    fields: ClassVar = {
        "temperature": "temperature",
        "max_tokens": "max_output_tokens",
        "top_p": "top_p",
        "effort": "reasoning.effort",
    }
    endings: ClassVar[Mapping[str, Status]] = {
        "completed": "ok",
        "content_filter": "refused",
        **dict.fromkeys(["incomplete", "max_output_tokens", "max_messages"], "truncated"),
        **dict.fromkeys(["steered", "reasoning_deadline_exceeded"], "truncated"),
        **dict.fromkeys(["failed", "cancelled", "queued", "in_progress"], "error"),
    }
    # Strict by default, which the other formats are not.
    tool: ClassVar = {
        "type": "function",
        "name": NAME,
        "description": DESCRIPTION,
        "parameters": SCHEMA,
        "strict": False,
    }
    history: ClassVar = "input"
    call_signs: ClassVar = ("function_call",)

    def path(self, model: str, stream: bool) -> str:
        return "/responses"

    def body(self, model: str, stream: bool, stream_usage: bool) -> Json:
        return super().body(model, stream, stream_usage) | {"store": False}

    def conversation(self, system: str | None, turns: Sequence[Turn]) -> Json:
        messages = [{"type": "message", "role": role, "content": text} for role, text in turns]
        return {"input": messages} | ({"instructions": system} if system else {})

    def hit_cap(self, events: Sequence[Json], cap: int) -> bool:
        """Ollama and llama-server say "completed" at the cap, and Perplexity has no other status to say."""
        usage = counts(last(events, "response", "usage") or events[-1].get("usage"))
        return bool(usage.get("output_tokens", 0) >= cap)

    def usage(self, reported: Any) -> Usage:
        usage = counts(reported)
        asked, given = usage.get("input_tokens_details") or {}, usage.get("output_tokens_details") or {}
        return Usage(
            input_tokens=total(usage.get("input_tokens"), asked.get("orchestration_input_tokens")),
            output_tokens=total(usage.get("output_tokens"), given.get("orchestration_output_tokens")),
            cached_tokens=asked.get("cached_tokens"),
            reasoning_tokens=given.get("reasoning_tokens"),
            cost=dig(usage, "cost", "total_cost") or usage.get("cost"),
            cache_write_tokens=asked.get("cache_write_tokens"),
        )

    def read(self, events: Sequence[Json]) -> Output:
        # A stream's last event repeats the whole response; one that was cut ends on an earlier status.
        response = last(events, "response") or events[-1]
        reason = dig(response, "incomplete_details", "reason") or response.get("status")
        output = response.get("output") or [e["item"] for e in events if e.get("type") == "response.output_item.done"]
        parts = [part for item in output if item["type"] == "message" for part in item["content"]]
        is_said = parts or any(item["type"] == "function_call" for item in output)
        if is_said and events[-1].get("type") == "response.completed" and "response" not in events[-1]:
            reason = "completed"  # the last event broke while it repeated the text
        elif reason == "in_progress":
            reason = None
        elif not output and "output" not in response and reason != "failed" and not last(events, "response"):
            reason = None  # a whole body broke between its status and its text
        ending = self.ending(reason)
        thoughts = [
            p
            for item in output
            if item["type"] == "reasoning"
            for p in item.get("content") or item.get("summary") or ()
        ]
        usage = counts(response.get("usage"))
        tools = [item["type"] for item in output if item["type"] not in ("message", "reasoning")]
        tools += ["annotations"] if last(parts, "annotations") else []
        tools += ["tool_calls_details"] if usage.get("tool_calls_details") else []
        return Output(
            ending._replace(status="refused") if last(parts, "refusal") else ending,
            response="".join(part.get("text") or part.get("refusal") or "" for part in parts),
            reasoning="\n\n".join(thought["text"] for thought in thoughts) or None,
            version=response.get("model"),
            usage=self.usage(usage),
            tools=tools,
        )

    def calling_turn(self, events: Sequence[Json]) -> tuple[list[ToolCall], list[Json]]:
        streamed = [event["item"] for event in events if event.get("type") == "response.output_item.done"]
        repeated = (last(events, "response") or events[-1]).get("output") or []
        # The streamed items have the whole `encrypted_content`, but some servers do not stream every item.
        items = streamed if len(streamed) >= len(repeated) else repeated
        calls = [
            call_from(item.get("call_id"), item.get("name"), item.get("arguments"))
            for item in items
            if item["type"] == "function_call"
        ]
        return calls, items

    def results(self, answered: Sequence[tuple[ToolCall, ToolResult]]) -> list[Json]:
        return [
            {"type": "function_call_output", "call_id": call.id, "output": result.text} for call, result in answered
        ]
