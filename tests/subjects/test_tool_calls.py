"""The Python tool on the wire. The vendors' SDKs stand as oracles for the declaration, the call and its result."""

import asyncio
import json
from collections.abc import Iterator

import anthropic
import ollama
import openai
import pytest
from aiohttp import web
from google import genai
from pydantic import TypeAdapter
from support import tool_calls, wire
from support.mock import read_response
from support.tool_calls import SAID, SIGNATURE, THOUGHT, python

from rasero import BadInput
from rasero.study.config import Subject
from rasero.subjects.dialects import DIALECTS
from rasero.subjects.http import HttpClient
from rasero.subjects.reading import read_body, request_after
from rasero.subjects.route import route_to
from rasero.subjects.tool import ToolCall, ToolResult

CALLS = [python('print("año\\n", 6 * 7)'), python("1 / 0")]
RESULTS = [ToolResult("año\n 42\n"), ToolResult("ZeroDivisionError", failed=True)]
PROVIDERS = {
    "chat": "openai", "llama": "llama-server", "responses": "perplexity", "messages": "anthropic",
    "gemini": "gemini", "ollama": "ollama",
}  # fmt: skip
every_dialect = pytest.mark.parametrize("dialect", PROVIDERS)
streamed_or_not = pytest.mark.parametrize("stream", [False, True])


def route(folder, model, **settings):
    return route_to(Subject(**{"name": "m", "model": model, "max_tokens": 99, "tools": ["python"]} | settings), folder)


def turn(dialect, *calls):
    return getattr(tool_calls, "chat" if dialect == "llama" else dialect)(*calls)


def raw_of(dialect, stream, *calls):
    whole, events = turn(dialect, *calls)
    if stream and dialect == "ollama":
        return "".join(json.dumps(event) + "\n" for event in events)
    return wire.stream_of(events).text if stream else json.dumps(whole)


def sent(asked, request):
    async def send():
        client = HttpClient(asked, None)
        try:
            return await client.send(request)
        finally:
            await client.close()

    return asyncio.run(send())


def plain(value):
    """Drop nulls, and run the lazy checks that pydantic makes of an iterable."""
    if isinstance(value, dict):
        return {name: plain(inner) for name, inner in value.items() if inner is not None}
    return [plain(inner) for inner in value] if isinstance(value, list | Iterator) else value


def check(kind, value):
    """A typed dict drops the fields that it does not know, so equality shows that there are none."""
    adapter = TypeAdapter(kind)
    assert plain(adapter.validate_python(value)) == plain(value)


def by_openai_chat(url, first, stream):
    api = openai.OpenAI(base_url=url, api_key="none").chat.completions
    asked = {"model": "m", "messages": first["messages"], "tools": first["tools"]}
    check(list[openai.types.chat.ChatCompletionFunctionToolParam], first["tools"])
    if stream:
        state = openai.lib.streaming.chat.ChatCompletionStreamState()
        for chunk in api.create(**asked, stream=True):
            state.handle_chunk(chunk)
        reply = state.get_final_completion()
    else:
        reply = api.create(**asked)
    message = reply.choices[0].message.model_dump(exclude_none=True, exclude={"tool_calls": {"__all__": {"index"}}})
    results = [
        {"role": "tool", "tool_call_id": call["id"], "content": result.text}
        for call, result in zip(message["tool_calls"], RESULTS, strict=True)
    ]
    standard = {name: value for name, value in message.items() if name != "reasoning_content"}  # DeepSeek's addition
    check(list[openai.types.chat.ChatCompletionMessageParam], [standard, *results])
    api.create(**asked | {"messages": [*first["messages"], message, *results]})


def by_openai_responses(url, first, stream):
    api = openai.OpenAI(base_url=url, api_key="none").responses
    check(list[openai.types.responses.FunctionToolParam], first["tools"])
    reply = api.create(model="m", input=first["input"], tools=first["tools"], stream=stream)
    items = [event.item for event in reply if event.type == "response.output_item.done"] if stream else reply.output
    calls = [item for item in items if item.type == "function_call"]
    results = [
        {"type": "function_call_output", "call_id": call.call_id, "output": result.text}
        for call, result in zip(calls, RESULTS, strict=True)
    ]
    check(list[openai.types.responses.response_input_param.FunctionCallOutput], results)
    api.create(model="m", input=[*first["input"], *items, *results], tools=first["tools"])


def by_anthropic(url, first, stream):
    api = anthropic.Anthropic(base_url=url.removesuffix("/v1"), api_key="none").messages
    asked = {"model": "m", "max_tokens": 99, "messages": first["messages"], "tools": first["tools"]}
    check(list[anthropic.types.ToolParam], first["tools"])
    if stream:
        with api.stream(**asked) as events:
            reply = events.get_final_message()
    else:
        reply = api.create(**asked)
    calls = [block for block in reply.content if block.type == "tool_use"]
    results = [
        {"type": "tool_result", "tool_use_id": call.id, "content": result.text, "is_error": result.failed}
        for call, result in zip(calls, RESULTS, strict=True)
    ]
    check(list[anthropic.types.ToolResultBlockParam], results)
    more = [{"role": "assistant", "content": reply.content}, {"role": "user", "content": results}]
    api.create(**asked | {"messages": first["messages"] + more})


def by_google(url, first, stream):
    client = genai.Client(api_key="none", http_options={"base_url": url.removesuffix("/v1"), "api_version": "v1"})
    config = {"tools": [genai.types.Tool.model_validate(tool) for tool in first["tools"]]}
    asked = {"model": "m", "contents": first["contents"], "config": config}
    replies = client.models.generate_content_stream(**asked) if stream else [client.models.generate_content(**asked)]
    parts = [part for reply in replies for part in reply.candidates[0].content.parts if part.text != ""]
    calls = [part.function_call for part in parts if part.function_call]
    results = [
        {"function_response": {"id": call.id, "name": call.name, "response": {"error" if failed else "output": text}}}
        for call, (text, failed) in zip(calls, RESULTS, strict=True)
    ]
    more = [{"role": "model", "parts": parts}, {"role": "user", "parts": results}]
    client.models.generate_content(**asked | {"contents": first["contents"] + more})


def by_ollama(url, first, stream):
    with ollama.Client(url) as client:
        reply = client.chat("m", first["messages"], tools=first["tools"], stream=stream)
        pieces = [event.message for event in reply] if stream else [reply.message]
        message = ollama.Message(
            role="assistant",
            content="".join(piece.content for piece in pieces),
            thinking="".join(piece.thinking or "" for piece in pieces),
            tool_calls=[call for piece in pieces for call in piece.tool_calls or ()],
        )
        results = [
            ollama.Message(role="tool", tool_name=call.function.name, content=result.text)
            for call, result in zip(message.tool_calls, RESULTS, strict=True)
        ]
        client.chat("m", [*first["messages"], message, *results], tools=first["tools"])


SDKS = {
    "chat": by_openai_chat, "llama": by_openai_chat, "responses": by_openai_responses, "messages": by_anthropic,
    "gemini": by_google, "ollama": by_ollama,
}  # fmt: skip


@streamed_or_not
@every_dialect
def test_a_round_trip_is_the_one_that_the_vendors_sdk_makes(tmp_path, mock, dialect, stream):
    def answer(seen):
        streams = bool(seen.body.get("stream") or "stream" in seen.request.path)
        kind = "text/event-stream" if streams else "application/json"
        return web.Response(text=raw_of(dialect, streams, *CALLS), content_type=kind)

    mock.answer = answer
    url = mock.url + ("" if dialect == "ollama" else "/v1")
    asked = route(tmp_path, f"{PROVIDERS[dialect]}:m", base_url=url, stream=stream)
    first = asked.request("How much?")
    reply, raw, calls = sent(asked, first)
    assert [(call.name, json.loads(call.arguments)) for call in calls] == [(n, json.loads(a)) for n, a in CALLS]
    assert (reply.response, "tools" in (reply.notes or {}), asked.facts()["adds"]) == (SAID, False, [])

    ours = json.loads(asked.next_request(first, raw, RESULTS))
    SDKS[dialect](url, json.loads(first), stream)
    # Google's API takes either spelling of a field, and its SDK mixes them.
    theirs = json.loads(json.dumps(mock.seen[-1].body).replace("parameters_json_schema", "parametersJsonSchema"))
    history = asked.dialect.history
    assert (ours[history], ours["tools"]) == (theirs[history], theirs["tools"])
    assert ours | {history: None} == json.loads(first) | {history: None}
    signed = THOUGHT if dialect in ("chat", "llama", "ollama") else SIGNATURE
    assert signed in json.dumps(ours, ensure_ascii=False)


@pytest.mark.parametrize(
    ("dialect", "whole_type", "event_type"),
    [
        ("chat", openai.types.chat.ChatCompletion, openai.types.chat.ChatCompletionChunk),
        ("responses", openai.types.responses.Response, openai.types.responses.ResponseStreamEvent),
        ("messages", anthropic.types.Message, anthropic.types.RawMessageStreamEvent),
        ("gemini", genai.types.GenerateContentResponse, genai.types.GenerateContentResponse),
        ("ollama", ollama.ChatResponse, ollama.ChatResponse),
    ],
)
def test_the_synthetic_turns_fit_the_vendors_types(dialect, whole_type, event_type):
    whole, events = turn(dialect, *CALLS)
    assert TypeAdapter(whole_type).validate_json(json.dumps(whole))
    assert len(TypeAdapter(list[event_type]).validate_json(json.dumps(events))) > 3


@pytest.mark.parametrize(
    ("dialect", "stream"), [("chat", False), ("chat", True), ("llama", True), ("responses", True), ("messages", True)]
)
@pytest.mark.parametrize("arguments", ['{"code": "print(1)', "[1, 2]", '{"code": NaN}', "print('\ud83d')"])
def test_broken_arguments_are_handed_on_and_can_be_sent_back(tmp_path, dialect, stream, arguments):
    raw = raw_of(dialect, stream, ("shell", arguments))
    assert read_response(dialect, raw).calls == [ToolCall("call-0", "shell", arguments)]
    asked = route(tmp_path, f"{PROVIDERS[dialect]}:m")
    said = json.loads(asked.next_request(asked.request("x"), raw, RESULTS[1:]).encode())[asked.dialect.history][-2]
    if dialect == "messages":
        assert said["content"][-1]["input"] == {"INVALID_JSON": arguments}
    elif dialect == "llama":
        assert json.loads(said["tool_calls"][0]["function"]["arguments"]) == {"INVALID_JSON": arguments}
    else:
        assert (said["tool_calls"][0]["function"] if dialect == "chat" else said)["arguments"] == arguments


def test_a_call_that_google_could_not_parse_is_answered_in_words():
    raw = json.dumps({"candidates": [{"finishReason": "MALFORMED_FUNCTION_CALL", "finishMessage": "Malformed: py("}]})
    assert [call.arguments for call in read_response("gemini", raw).calls] == ["Malformed: py("]
    following = request_after(DIALECTS["gemini"], '{"contents": []}', raw, [ToolResult("Not JSON.", True)])
    assert json.loads(following) == {"contents": [{"role": "user", "parts": [{"text": "Not JSON."}]}]}


@every_dialect
def test_a_stream_cut_anywhere_gives_all_its_calls_or_none(dialect):
    raw = raw_of(dialect, True, *CALLS)
    whole = read_response(dialect, raw)
    for length in range(0, len(raw), 13):
        output = read_response(dialect, raw[:length])
        assert (output.calls, output.turn) == (
            ([], []) if output.ending.status == "error" else (whole.calls, whole.turn)
        )


@streamed_or_not
@pytest.mark.parametrize(
    ("dialect", "usual", "instead", "waits"),
    [
        ("chat", 'reason": "tool_calls"', 'reason": "stop"', True),
        ("chat", 'reason": "tool_calls"', 'reason": "length"', False),
        ("chat", 'reason": "tool_calls"', 'reason": "content_filter"', False),
        ("messages", 'reason": "tool_use"', 'reason": "end_turn"', True),
        ("messages", 'reason": "tool_use"', 'reason": "max_tokens"', False),
        ("responses", '"status": "completed"', '"status": "incomplete"', False),
        ("gemini", '"STOP"', '"MAX_TOKENS"', False),
        ("ollama", '"stop"', '"length"', False),
    ],
)
def test_calls_count_unless_the_turn_was_cut_or_refused(dialect, stream, usual, instead, waits):
    output = read_response(dialect, raw_of(dialect, stream, *CALLS).replace(usual, instead))
    assert (len(output.calls), output.response) == (2 * waits, SAID)


def test_other_tools_are_still_flagged():
    whole, _ = tool_calls.responses(*CALLS)
    whole["output"].append({"type": "web_search_call", "id": "w"})
    assert read_body(DIALECTS["responses"], json.dumps(whole), tool_offered=True).output.tools == ["web_search_call"]
    assert read_response("chat", raw_of("chat", False, *CALLS)).tools == ["tool_calls"]


def chat_stream(*deltas):
    choices = [*({"delta": delta} for delta in deltas), {"delta": {}, "finish_reason": "tool_calls"}]
    return read_response("chat", wire.stream_of([{"choices": [choice]} for choice in choices]).text)


def piece(arguments, name=None, **more):
    return {"tool_calls": [{"function": {"name": name, "arguments": arguments}, **more}]}


@pytest.mark.parametrize(
    "deltas",
    [
        [piece("{", "f", index=0, id="a"), piece("[", "g", index=1, id="b"), piece("}", index=0), piece("]", index=1)],
        [piece("{}", "f", index=0, id="a"), piece("[]", "g", index=0, id="b")],
        [piece("{", "f", id="a"), piece("}"), piece("[", "g", id="b"), piece("]", id="")],
        [piece("{", "f", index=0, id="a"), piece("}", "f", index=0, id="a"), piece("[]", "g", index=1, id="b")],
        [piece({}, "f"), piece([], "g")],
    ],
    ids=["interleaved", "all at index 0", "no index", "name repeated", "no id and parsed arguments"],
)
def test_the_ways_in_which_servers_stream_two_calls(deltas):
    output = chat_stream(*deltas)
    assert [call[1:] for call in output.calls] == [("f", "{}"), ("g", "[]")]
    ids = [entry["id"] for entry in output.turn[0]["tool_calls"]]
    assert ids == [call.id for call in output.calls]
    assert len(set(filter(None, ids))) == 2


def test_a_gateways_signatures_go_back():
    text, sealed = {"type": "reasoning.text", "index": 0}, {"type": "reasoning.encrypted", "data": "x", "index": 0}
    details = [text | {"text": "Hm"}, text | {"text": "m."}, text | {"signature": SIGNATURE}, sealed, sealed]
    signed = {"google": {"thought_signature": SIGNATURE}}
    output = chat_stream(*({"reasoning_details": [d]} for d in details), piece("{}", "f", id="a", extra_content=signed))
    assert output.turn[0]["reasoning_details"] == [text | {"text": "Hmm.", "signature": SIGNATURE}, sealed, sealed]
    assert output.turn[0]["tool_calls"][0]["extra_content"] == signed


def test_mistrals_chunks_of_reasoning_go_back_joined():
    def thinking(text):
        return {"type": "thinking", "thinking": [{"type": "text", "text": text}]}

    contents = ["", [thinking("Hm")], [thinking("m.")], "So", " be it."]
    output = chat_stream(*({"content": content} for content in contents), piece("{}", "f", id="a"))
    assert output.turn[0]["content"] == [thinking("Hmm."), {"type": "text", "text": "So be it."}]


def test_an_episode_goes_on_from_a_request_stored_without_its_credential(tmp_path):
    asked = route(tmp_path, "openai:m", extra={"gateway": {"api_key": "synthetic-0123456789"}})
    first, raw = asked.request("x"), raw_of("chat", True, *CALLS)
    assert "synthetic" not in asked.recorded(first)
    assert asked.next_request(asked.recorded(first), raw, RESULTS) == asked.next_request(first, raw, RESULTS)
    with pytest.raises(ValueError, match="2 tool calls, and there are 1 results"):
        asked.next_request(first, raw, RESULTS[:1])


@pytest.mark.parametrize(
    ("model", "settings", "said"),
    [
        ("embedded:HuggingFaceTB/SmolLM2-135M-Instruct", {}, "cannot be offered tools"),
        ("openai:gpt-4o-search-preview", {}, "cannot be offered tools"),
        ("openai:m", {"extra": {"tools": [{"type": "web_search"}]}}, "other tools"),
    ],
)
def test_a_tool_that_cannot_be_offered_is_refused(tmp_path, model, settings, said):
    with pytest.raises(BadInput, match=said):
        route(tmp_path, model, **settings)


@pytest.mark.parametrize(
    ("model", "settings", "dialect"),
    [
        ("gpt-5.2", {"effort": "high"}, "chat"),
        ("gpt-5.4", {}, "chat"),
        ("gpt-5.4", {"effort": "low"}, "responses"),
        ("gpt-5.4-pro", {}, "responses"),
        ("gpt-5.5", {}, "responses"),
        ("gpt-5.5", {"effort": "none"}, "chat"),
        ("gpt-5.5", {"tools": []}, "chat"),
    ],
)
def test_openai_models_that_reason_get_the_tool_through_responses(tmp_path, model, settings, dialect):
    assert route(tmp_path, f"openai:{model}", **settings).provider.dialect == dialect


def test_a_call_of_an_unforeseen_shape_keeps_the_reply_and_its_flag():
    raw = json.dumps({"choices": [{"message": {"content": SAID, "tool_calls": ["python"]}, "finish_reason": "stop"}]})
    output = read_body(DIALECTS["chat"], raw, tool_offered=True).output
    assert (output.response, output.calls, output.tools) == (SAID, [], ["tool_calls"])
