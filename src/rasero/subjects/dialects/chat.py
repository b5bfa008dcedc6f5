"""OpenAI's Chat Completions, which most providers and local servers speak."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from rasero.core.records import Json, Status
from rasero.subjects.dialects.base import Dialect, counts, dig, first_of, joined, last, total
from rasero.subjects.dialects.chat_turn import assistant_message
from rasero.subjects.output import Ending, Output, Usage
from rasero.subjects.tool import DESCRIPTION, NAME, SCHEMA, ToolCall, ToolResult, call_from

_TOOL_FIELDS = ("annotations", "tool_calls", "executed_tools", "function_call")


class Chat(Dialect):
    fields: ClassVar = {
        "temperature": "temperature",
        "max_tokens": "max_tokens",
        "top_p": "top_p",
        "seed": "seed",
        "effort": "reasoning_effort",
    }
    endings: ClassVar[Mapping[str, Status]] = {
        "stop": "ok",
        "eos": "ok",
        "content_filter": "refused",
        **dict.fromkeys(["length", "model_length", "tool_calls", "function_call"], "truncated"),
        "error": "error",
        "aborted": "error",
        "abort": "error",
        "insufficient_system_resource": "error",
    }
    tool: ClassVar = {"type": "function", "function": {"name": NAME, "description": DESCRIPTION, "parameters": SCHEMA}}
    call_endings: ClassVar = ("tool_calls", "function_call")
    call_signs: ClassVar = ("tool_calls",)

    def path(self, model: str, stream: bool) -> str:
        return "/chat/completions"

    def body(self, model: str, stream: bool, stream_usage: bool) -> Json:
        usage = {"stream_options": {"include_usage": True}} if stream and stream_usage else {}
        return super().body(model, stream, stream_usage) | usage

    def usage(self, reported: Any) -> Usage:
        return _usage(counts(reported))

    def read(self, events: Sequence[Json]) -> Output:
        choices = first_of(events, "choices")
        deltas = [delta for choice in choices if (delta := choice.get("delta"))]
        wholes = [whole for choice in choices if (whole := choice.get("message"))]
        messages = deltas if last(deltas, "content") else deltas + wholes  # a stream may repeat itself whole
        reason = last(choices, "finish_reason")
        if not reason and len(events) == 1 and wholes and not (deltas or "chunk" in str(events[0].get("object"))):
            # Some servers give no reason in a whole body, which cannot have ended early.
            ending = Ending("ok")
        else:
            ending = self.ending(reason)
        # A stream has thousands of events, so they are searched only for the fields that some of them have.
        in_events, in_messages = set().union(*events), set().union(*deltas, *wholes)
        refusal = joined(messages, "refusal") if "refusal" in in_messages else ""
        usage = counts(last(events, "usage") or last(events, "x_groq", "usage"))
        tools = [name for name in _TOOL_FIELDS if name in in_messages and last(deltas + wholes, name)]
        tools += [name for name in ("citations", "search_results") if name in in_events and last(events, name)]
        tools += ["num_sources_used"] if usage.get("num_sources_used") else []
        try:
            text, thinks = joined(messages, "content"), not in_messages.isdisjoint(("reasoning", "reasoning_content"))
        except TypeError:  # some content is a list of chunks
            text, thinks = "".join(_text(message.get("content")) for message in messages), True
        return Output(
            ending._replace(status="refused") if refusal else ending,
            response=text + refusal,
            reasoning=("".join(map(_reasoning, messages)) or None) if thinks else None,
            version=last(events, "model"),
            usage=_usage(usage),
            tools=tools,
            fingerprint=last(events, "system_fingerprint") if "system_fingerprint" in in_events else None,
            host=last(events, "provider") if "provider" in in_events else None,
            native_finish_reason=last(choices, "native_finish_reason"),
        )

    def calling_turn(self, events: Sequence[Json]) -> tuple[list[ToolCall], list[Json]]:
        choices = first_of(events, "choices")
        deltas = [delta for choice in choices if (delta := choice.get("delta"))]
        whole = last(choices, "message")
        message = assistant_message(deltas if last(deltas, "tool_calls") else [whole])
        return [call_from(call["id"], **call["function"]) for call in message["tool_calls"]], [message]

    def results(self, answered: Sequence[tuple[ToolCall, ToolResult]]) -> list[Json]:
        return [{"role": "tool", "tool_call_id": call.id, "content": result.text} for call, result in answered]


def _text(content: Any) -> str:
    """Mistral sends a list of chunks where the others send a string."""
    if isinstance(content, list):
        return "".join(chunk["text"] for chunk in content if chunk.get("type") == "text")
    return content or ""


def _reasoning(message: Json) -> str:
    if isinstance(content := message.get("content"), list):
        return "".join(_text(chunk["thinking"]) for chunk in content if chunk.get("type") == "thinking")
    return message.get("reasoning_content") or message.get("reasoning") or ""


def _usage(usage: Json) -> Usage:
    prompt, completion = usage.get("prompt_tokens"), usage.get("completion_tokens")
    asked, given = usage.get("prompt_tokens_details") or {}, usage.get("completion_tokens_details") or {}
    reasoning, in_all = given.get("reasoning_tokens"), usage.get("total_tokens")
    if reasoning and total(prompt, completion, reasoning) == in_all:
        completion = total(completion, reasoning)  # xAI counts reasoning outside the completion
    elif prompt and completion is not None and isinstance(in_all, int) and in_all > prompt + completion:
        could_be_input = any(asked.values()) or any("cache" in name for name in usage)
        if not (could_be_input or any(given.values())):  # some gateways count Gemini's thinking only in the total
            completion, reasoning = in_all - prompt, in_all - prompt - completion
    ticks = usage.get("cost_in_usd_ticks")
    return Usage(
        input_tokens=total(prompt, asked.get("orchestration_input_tokens")),
        output_tokens=total(completion, given.get("orchestration_output_tokens")),
        cached_tokens=asked.get("cached_tokens", usage.get("prompt_cache_hit_tokens")),
        reasoning_tokens=reasoning,
        cost=ticks / 1e10 if ticks else dig(usage, "cost", "total_cost") or usage.get("cost"),
        cache_write_tokens=asked.get("cache_write_tokens"),
    )
