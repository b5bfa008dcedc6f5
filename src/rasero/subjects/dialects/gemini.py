"""Google's generateContent API."""

from collections.abc import Mapping, Sequence
from typing import ClassVar
from urllib.parse import quote

from rasero.core.records import Json, Status
from rasero.subjects.dialects.base import Dialect, Turn, counts, dig, first_of, last, total
from rasero.subjects.output import Ending, Output, Usage
from rasero.subjects.tool import DESCRIPTION, NAME, SCHEMA, ToolCall, ToolResult, call_from

_FILTERS = (
    "SAFETY", "RECITATION", "PROHIBITED_CONTENT", "BLOCKLIST", "SPII", "LANGUAGE", "ESCALATION", "MODEL_ARMOR",
    "IMAGE_SAFETY", "IMAGE_PROHIBITED_CONTENT", "IMAGE_RECITATION",
)  # fmt: skip
_UNFINISHED = (
    "MAX_TOKENS", "CONTINUATION", "MALFORMED_FUNCTION_CALL", "UNEXPECTED_TOOL_CALL", "TOO_MANY_TOOL_CALLS", "NO_IMAGE",
)  # fmt: skip
_FAILURES = ("MALFORMED_RESPONSE", "OTHER", "IMAGE_OTHER", "FINISH_REASON_UNSPECIFIED", "MISSING_THOUGHT_SIGNATURE")
_UNPARSED = "unparsed"
"""The id of a call that Google could not parse. It is in no part, so it is answered with plain text."""


class Gemini(Dialect):
    fields: ClassVar = {
        "temperature": "generationConfig.temperature",
        "max_tokens": "generationConfig.maxOutputTokens",
        "top_p": "generationConfig.topP",
        "seed": "generationConfig.seed",
        "effort": "generationConfig.thinkingConfig.thinkingLevel",
    }
    fatal_endings: ClassVar = ("PUP_LIMITED_DISABLED",)
    endings: ClassVar[Mapping[str, Status]] = {
        "STOP": "ok",
        **dict.fromkeys(_FILTERS, "refused"),
        **dict.fromkeys(_UNFINISHED, "truncated"),
        **dict.fromkeys([*_FAILURES, *fatal_endings], "error"),
    }
    tool: ClassVar = {
        "functionDeclarations": [{"name": NAME, "description": DESCRIPTION, "parametersJsonSchema": SCHEMA}]
    }
    history: ClassVar = "contents"
    call_endings: ClassVar = ("MALFORMED_FUNCTION_CALL",)
    call_signs: ClassVar = ("functionCall",)

    def path(self, model: str, stream: bool) -> str:
        method = "streamGenerateContent?alt=sse" if stream else "generateContent"
        return f"/models/{quote(model.removeprefix('models/'), safe='')}:{method}"

    def headers(self, key: str) -> dict[str, str]:
        return {"x-goog-api-key": key}

    def body(self, model: str, stream: bool, stream_usage: bool) -> Json:
        return {}

    def conversation(self, system: str | None, turns: Sequence[Turn]) -> Json:
        contents = [{"role": "user" if role == "user" else "model", "parts": [{"text": text}]} for role, text in turns]
        return {"contents": contents} | ({"systemInstruction": {"parts": [{"text": system}]}} if system else {})

    def read(self, events: Sequence[Json]) -> Output:
        candidates = first_of(events, "candidates")
        parts = [part for candidate in candidates for part in dig(candidate, "content", "parts") or ()]
        blocked, usage = last(events, "promptFeedback", "blockReason"), counts(last(events, "usageMetadata"))
        if last(events[-1:], "candidates") and not last(events[-1:], "usageMetadata"):
            # An earlier event counts only the output that came before it.
            usage = {name: usage.get(name) for name in ("promptTokenCount", "cachedContentTokenCount")}
        tools = [name for name in ("groundingMetadata", "urlContextMetadata") if last(candidates, name)]
        tools += [name for name in ("functionCall", "executableCode") if last(parts, name)]
        tools += ["toolUsePromptTokenCount"] if usage.get("toolUsePromptTokenCount") else []
        return Output(
            Ending("refused", blocked) if blocked else self.ending(last(candidates, "finishReason")),
            response="".join(part.get("text", "") for part in parts if not part.get("thought")),
            reasoning="".join(part.get("text", "") for part in parts if part.get("thought")) or None,
            version=last(events, "modelVersion"),
            usage=Usage(
                input_tokens=usage.get("promptTokenCount"),
                output_tokens=total(usage.get("candidatesTokenCount"), usage.get("thoughtsTokenCount")),
                cached_tokens=usage.get("cachedContentTokenCount"),
                reasoning_tokens=usage.get("thoughtsTokenCount"),
            ),
            tools=tools,
            request_id=last(events, "responseId"),
        )

    def calling_turn(self, events: Sequence[Json]) -> tuple[list[ToolCall], list[Json]]:
        candidates = first_of(events, "candidates")
        # Parts are never joined: a signature belongs to the part that carried it, even one with no text.
        parts = [part for candidate in candidates for part in dig(candidate, "content", "parts") or ()]
        parts = [part for part in parts if part not in ({}, {"text": ""})]
        asked = [part["functionCall"] for part in parts if part.get("functionCall")]
        calls = [call_from(call.get("id"), call.get("name"), call.get("args")) for call in asked]
        if not calls and last(candidates, "finishReason") in self.call_endings:
            calls = [call_from(_UNPARSED, NAME, last(candidates, "finishMessage"))]
        return calls, [{"role": "model", "parts": parts}] if parts else []

    def results(self, answered: Sequence[tuple[ToolCall, ToolResult]]) -> list[Json]:
        return [{"role": "user", "parts": [_result_part(call, result) for call, result in answered]}]


def _result_part(call: ToolCall, result: ToolResult) -> Json:
    if call.id == _UNPARSED:
        return {"text": result.text}
    response = {"name": call.name, "response": {"error" if result.failed else "output": result.text}}
    return {"functionResponse": response | ({"id": call.id} if call.id else {})}
