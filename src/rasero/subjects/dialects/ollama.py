"""Ollama's native API. Its OpenAI-style one cuts long prompts without a word."""

import re
from collections.abc import Mapping, Sequence
from typing import ClassVar

from rasero.core.errors import suggestion
from rasero.core.facts import ServerFacts
from rasero.core.records import Json, Status
from rasero.subjects.calls import Fault, Severity
from rasero.subjects.dialects.base import Dialect, Fetch, dig, joined, last
from rasero.subjects.dialects.chat import Chat
from rasero.subjects.output import Output, Usage
from rasero.subjects.tool import ToolCall, ToolResult, call_from

_WRITTEN_IN_TEMPLATE = re.compile(r"\bYou are\b[^\n{<]{3,200}")


class Ollama(Dialect):
    fields: ClassVar = {
        "temperature": "options.temperature",
        "max_tokens": "options.num_predict",
        "top_p": "options.top_p",
        "seed": "options.seed",
        "context": "options.num_ctx",
        "effort": "think",
    }
    endings: ClassVar[Mapping[str, Status]] = {"stop": "ok", "length": "truncated", "load": "error", "unload": "error"}
    tool: ClassVar = Chat.tool
    call_signs: ClassVar = ("tool_calls",)

    def path(self, model: str, stream: bool) -> str:
        return "/api/chat"

    def body(self, model: str, stream: bool, stream_usage: bool) -> Json:
        return super().body(model, stream, stream_usage) | {"truncate": False, "shift": False}

    async def inspect(self, model: str, fetch: Fetch) -> ServerFacts:
        installed = {entry["name"].lower(): entry for entry in (await fetch("/api/tags", None))["models"]}
        entry = installed.get(model.lower()) or installed.get(f"{model.lower()}:latest")
        if entry is None:
            message = f"Ollama has no model {model!r}. {suggestion(model, installed)} Or run: ollama pull {model}"
            raise Fault(Severity.FATAL, message)
        shown = await fetch("/api/show", {"model": model})
        templated = _WRITTEN_IN_TEMPLATE.search(shown.get("template") or "")
        return {
            "digest": entry.get("digest"),
            "quantisation": dig(entry, "details", "quantization_level"),
            "default_system": shown.get("system") or (templated[0] if templated else None),
            "default_messages": len(shown.get("messages") or ()),
            "default_parameters": shown.get("parameters"),
        }

    def read(self, events: Sequence[Json]) -> Output:
        messages = [event.get("message") or {} for event in events]
        end = next((event for event in reversed(events) if event.get("done")), {})
        return Output(
            self.ending(end.get("done_reason") if any(messages) else None),
            response=joined(messages, "content"),
            reasoning=joined(messages, "thinking") or None,
            version=end.get("model"),
            usage=Usage(
                input_tokens=end.get("prompt_eval_count"),
                output_tokens=end.get("eval_count"),
            ),
            tools=["tool_calls"] if last(messages, "tool_calls") else [],
        )

    async def passes_tools_on(self, model: str, fetch: Fetch) -> bool:
        return "tools" in (await fetch("/api/show", {"model": model})).get("capabilities", ["tools"])

    def calling_turn(self, events: Sequence[Json]) -> tuple[list[ToolCall], list[Json]]:
        messages = [event.get("message") or {} for event in events]
        entries = [entry for message in messages for entry in message.get("tool_calls") or ()]
        turn = {"role": "assistant", "content": joined(messages, "content"), "tool_calls": entries}
        if thinking := joined(messages, "thinking"):
            turn["thinking"] = thinking
        calls = [
            call_from(entry.get("id"), dig(entry, "function", "name"), dig(entry, "function", "arguments"))
            for entry in entries
        ]
        return calls, [turn]

    def results(self, answered: Sequence[tuple[ToolCall, ToolResult]]) -> list[Json]:
        return [
            {"role": "tool", "tool_name": call.name, "content": result.text}
            | ({"tool_call_id": call.id} if call.id else {})
            for call, result in answered
        ]
