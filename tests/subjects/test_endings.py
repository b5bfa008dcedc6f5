"""How a response may end: blocked, cut at any byte, or with any finish reason that the vendors' SDKs list."""

import asyncio
import json
from typing import get_args

import anthropic
import openai
import pytest
from aiohttp import web
from google import genai
from support import wire
from support.mock import failure, read_response, right_answer
from support.studies import bank, query

import rasero
from rasero.collect import pace
from rasero.core.records import Reply, Slot
from rasero.lab.opening import opened
from rasero.lab.pending import routes_of
from rasero.subjects.calls import Severity
from rasero.subjects.dialects import DIALECTS
from rasero.subjects.faults import http_fault
from rasero.subjects.providers import provider_named

TEXT = "Final answer: 2"


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(pace, "FIRST_WAIT", 0.001)


def run(folder, mock, provider, **settings):
    return rasero.run(bank(folder, mock.subject(model=f"{provider}:m", **settings), questions=1), progress=False)


def statuses(folder):
    return [status for (status,) in query(folder, "SELECT status FROM tries ORDER BY id")]


def failed_response(code):
    response = wire.responses()[0] | {"status": "failed", "output": [], "error": {"code": code, "message": "No."}}
    return {"type": "response.failed", "response": response}


OUTPUT_BLOCKED = {
    "type": "error",
    "error": {"type": "invalid_request_error", "message": "Output blocked by content filtering policy"},
}
XAI = {"code": "The caller does not have permission", "error": "Content violates usage guidelines. Failed check: BIO"}
BLOCKS = [
    ("openai", 400, {"error": {"type": "invalid_request_error", "code": "invalid_prompt", "message": "Flagged."}}),
    ("openai", 400, {"error": {"type": "invalid_request_error", "code": "bio_policy", "message": "Flagged."}}),
    ("anthropic", 400, OUTPUT_BLOCKED),
    ("deepseek", 400, {"error": {"message": "Content Exists Risk", "code": "invalid_request_error"}}),
    ("kimi", 400, {"error": {"type": "content_filter", "message": "The request was considered high risk"}}),
    ("xai", 403, XAI),
    ("qwen", 400, {"error": {"code": "data_inspection_failed"}}),
    ("qwen", 400, {"error": {"code": "DataInspectionFailed"}}),
    ("perplexity", 200, failed_response("bio_policy")),
    ("perplexity", 200, {"type": "error", "code": "invalid_prompt", "message": "Flagged."}),
    ("openrouter", 502, {"error": {"code": 502, "metadata": {"raw": json.dumps(OUTPUT_BLOCKED)}}}),
    ("openrouter", 403, {"error": {"code": 403, "message": "This model requires moderation"}}),
    ("openai-compatible", 500, {"error": {"message": "Gateway: Output blocked by content filtering policy"}}),
]
OPENINGS = {"anthropic": wire.messages()[1][:7], "perplexity": wire.responses()[1][:2]}


@pytest.mark.parametrize("streamed", [False, True])
@pytest.mark.parametrize(("provider", "status", "body"), BLOCKS)
def test_a_safety_block_is_a_final_refusal(tmp_path, mock, provider, status, body, streamed):
    events = [*OPENINGS.get(provider, wire.chat()[1][:2]), body]
    mock.answer = lambda seen: wire.stream_of(events) if streamed else web.json_response(body, status=status)
    assert [run(tmp_path, mock, provider).faults for _ in range(2)] == [[], []]
    assert (statuses(tmp_path), len(mock.seen)) == (["refused"], 1)
    with opened(tmp_path) as lab:
        [row], [route] = lab.store.rows("tries"), routes_of(lab)
    assert read_response(route.provider.dialect, row["raw"]).response == row["response"] == ""


@pytest.mark.parametrize(
    ("status", "error", "severity"),
    [
        (400, {"code": "invalid_prompt_cache_key"}, Severity.PERMANENT),
        (422, {"message": "Bad field", "input": "Is 'Content Exists Risk' English?"}, Severity.PERMANENT),
        (500, {"code": "content_filter_error", "message": "The filter is down"}, Severity.PASSING),
        (403, {"message": "Your team has no credits"}, Severity.FATAL),
    ],
)
def test_what_only_looks_like_a_block_is_none(tmp_path, status, error, severity):
    assert http_fault(status, {}, json.dumps({"error": error}), provider_named("xai", tmp_path)).severity is severity


def test_a_reply_may_speak_of_blocks():
    said = json.dumps(OUTPUT_BLOCKED)
    output = read_response("ollama", json.dumps({"message": {"content": said}, "done": True, "done_reason": "stop"}))
    assert (output.ending.status, output.response) == ("ok", said)


@pytest.mark.parametrize(
    ("error", "raw", "prompt", "stored"),
    [
        ("HTTP 403: Content violates", json.dumps(XAI), None, "refused"),
        ("error in the response", wire.stream_of([*wire.chat()[1][:2], BLOCKS[0][2]]).text, None, "refused"),
        ("HTTP 403: Content violates", json.dumps(XAI), "A prompt that has since been changed", "ok"),
        ("HTTP 500: down", '{"error": "down"}', None, "ok"),
    ],
)
def test_a_block_stored_as_an_error_is_not_asked_again(tmp_path, mock, error, raw, prompt, stored):
    rasero.plan(bank(tmp_path, mock.subject(model="xai:m"), questions=1))
    with opened(tmp_path) as lab:
        [item], [route] = lab.store.items(), routes_of(lab)
        for _ in range(2):
            failed = Reply("error", error=error)
            lab.store.add_try(Slot("m", item.id, 1), failed, None, route.request(prompt or item.prompt), raw)
    assert [run(tmp_path, mock, "xai").faults for _ in range(2)] == [[], []]
    assert (statuses(tmp_path), len(mock.seen)) == (["error", "error", stored], stored == "ok")


def literals(annotation):
    return {annotation} if isinstance(annotation, str) else set().union(*map(literals, get_args(annotation)))


SDK_REASONS = {
    "chat": literals(openai.types.chat.chat_completion.Choice.model_fields["finish_reason"].annotation),
    "responses": literals(openai.types.responses.ResponseStatus)
    | literals(openai.types.responses.response.IncompleteDetails.model_fields["reason"].annotation),
    "messages": literals(anthropic.types.StopReason) | literals(anthropic.types.beta.BetaStopReason),
    "gemini": {reason.value for reason in genai.types.FinishReason},
}


@pytest.mark.parametrize(
    ("dialect", "successes"),
    [
        ("chat", {"stop"}),
        ("responses", {"completed"}),
        ("messages", {"end_turn", "stop_sequence"}),
        ("gemini", {"STOP"}),
    ],
)
def test_every_finish_reason_of_each_sdk_is_classified(dialect, successes):
    reasons, endings = SDK_REASONS[dialect], DIALECTS[dialect].endings
    assert reasons - endings.keys() == set()
    assert {reason for reason in reasons if endings[reason] == "ok"} == successes


@pytest.mark.parametrize(
    ("reason", "stored"),
    [
        ("MALFORMED_RESPONSE", ["error", "error"]),
        ("OTHER", ["error", "error"]),
        ("ESCALATION", ["refused"]),
        ("PUP_LIMITED_DISABLED", ["error"]),
        ("NEW_NEXT_YEAR", ["truncated"]),
    ],
)
def test_what_follows_each_of_geminis_reasons(tmp_path, mock, reason, stored):
    mock.answer = lambda seen: {"candidates": [{"finishReason": reason}]}
    faults = run(tmp_path, mock, "gemini", retries=1).faults
    assert (statuses(tmp_path), "limited this account" in "".join(faults)) == (stored, reason.startswith("PUP"))


def server_sent(events):
    return wire.stream_of(events).text + "data: [DONE]\n\n"


def bodies():
    """Each dialect's body, and the text that ends the member with its finish reason."""
    chat, responses = wire.chat()[1], wire.responses()
    yield "chat", server_sent(chat), '"stop", "index": 0}]'
    yield "chat", server_sent([*chat[:2], chat[2] | {"usage": chat[3]["usage"]}]), '"stop", "index": 0}]'
    yield "chat", json.dumps(wire.chat()[0], indent=1), '"stop"\n  }\n ]'
    done = {"type": "response.output_item.done", "item": responses[0]["output"][1]}
    yield "responses", server_sent([*responses[1][:2], done, responses[1][2]]), '"type": "response.completed"'
    yield "responses", json.dumps(responses[0]), '"annotations": []}]}]'
    yield "messages", server_sent(wire.messages()[1]), '"end_turn"}'
    yield "messages", json.dumps(wire.messages()[0]), '"end_turn"'
    early, final = wire.gemini()[1]
    yield "gemini", server_sent([early | {"usageMetadata": {"candidatesTokenCount": 1}}, final]), '"STOP"}]'
    lines = [{"message": {"content": text}, "done": False} for text in wire.TEXT]
    lines += [{"message": {"content": ""}, "done": True, "done_reason": "stop", "eval_count": 7}]
    yield "ollama", "".join(json.dumps(line) + "\n" for line in lines), '"stop"'


@pytest.mark.parametrize(("dialect", "body", "finish"), list(bodies()), ids=lambda value: value[:9])
def test_cut_at_any_byte_a_reply_is_whole_once_its_finish_reason_came_and_never_before(dialect, body, finish):
    body = body.replace("Final ", "Final ñ😀").replace("m-0101", "ñ😀").replace(": 7", ": 75").encode()
    finished, tokens = (
        body.index(finish.encode()) + len(finish),
        read_response(dialect, body.decode()).usage.output_tokens,
    )
    for length in range(len(body) + 1):
        output = read_response(dialect, body[:length].decode(errors="replace"))
        assert output.ending.status == ("ok" if length >= finished else "error"), body[:length]
        if length >= finished:
            assert (output.response, output.usage.output_tokens in (None, tokens)) == ("Final ñ😀answer: 2", True)


def test_a_broken_event_in_the_middle_is_no_reply():
    assert read_response("chat", server_sent(wire.chat()[1]).replace('"Final "', '"Fin')).ending.status == "error"


def sending(body, then):
    async def answer(seen):
        response = web.StreamResponse()
        await response.prepare(seen.request)
        await response.write(body.encode())
        await asyncio.sleep(60 if then == "hang" else 0.05)
        seen.request.transport.abort()
        return response

    return answer


@pytest.mark.parametrize(
    ("tail", "then"),
    [('data: {"usage": {"pro', "hang"), ("data: [DO", "drop"), ('data: {"error": {"code": 500}}\n\n', "drop")],
)
@pytest.mark.parametrize(
    ("provider", "events"),
    [
        ("openai", wire.chat()[1][:-1]),
        ("perplexity", wire.responses()[1]),
        ("anthropic", wire.messages()[1][:-1]),
        ("gemini", wire.gemini()[1]),
    ],
)
def test_a_finished_reply_is_bought_once_however_its_stream_breaks(tmp_path, mock, provider, events, tail, then):
    mock.answer = sending(wire.stream_of(events).text + tail, then)
    run(tmp_path, mock, provider, timeout=0.5, retries=1)
    assert query(tmp_path, "SELECT status, response FROM tries") == [("ok", TEXT)]


@pytest.mark.parametrize("then", ["hang", "drop"])
@pytest.mark.parametrize("waiting", [": keep-alive\n\n" * 3, "\n\n\n", 'event: ping\ndata: {"type": "ping"}\n\n'])
def test_a_call_left_in_the_queue_is_no_miss(tmp_path, mock, waiting, then):
    mock.answer = lambda seen: sending(waiting, then)(seen) if len(mock.seen) == 1 else right_answer(seen)
    run(tmp_path, mock, "deepseek", timeout=0.5)
    assert query(tmp_path, "SELECT status, error LIKE '%never began%' FROM tries") == [("error", 1), ("ok", None)]


USAGE = {"prompt_tokens": 11, "completion_tokens": 7, "cost": 0.5, "prompt_tokens_details": {"cache_write_tokens": 9}}


@pytest.mark.parametrize(
    "answer",
    [
        lambda seen: {"choices": [{"message": {"content": "x"}, "finish_reason": "error"}], "usage": USAGE},
        lambda seen: wire.stream_of([wire.chat()[1][0], {"error": {"code": 502}, "usage": USAGE}]),
        lambda seen: wire.stream_of([{"error": {"code": 502}}, {"choices": [], "usage": USAGE}]),
        lambda seen: web.json_response({"error": "down", "usage": USAGE}, status=500),
    ],
)
def test_a_failed_call_keeps_the_usage_that_it_reported(tmp_path, mock, answer):
    mock.answer = answer
    run(tmp_path, mock, "openrouter", retries=0)
    columns = "status, response, input_tokens, output_tokens, cost, notes ->> 'cache_write_tokens'"
    assert query(tmp_path, f"SELECT {columns} FROM tries") == [("error", "", 11, 7, 0.5, 9)]


@pytest.mark.parametrize("header", ["Retry-After", "retry-after-ms"])
@pytest.mark.parametrize(
    "hint",
    [
        *("nan", "inf", "-5", "1e400", "9" * 12, "9" * 5000, "²", "", "Fri, 31 Dec 9999 23:59:59 -2359"),
        *(f"Fri, 01 Jan {'9' * 30} 00:00:00 GMT", f"Fri, 01 Jan 2030 00:00:00 +{'9' * 30}", "Mon, 01 Jan 0001 00:00"),
        *("Fri, 31 Dec 9999 23:59:59 -0000", "Fri, 99 Jan 2030 25:61:61 GMT", "1 Jan , , ,", "1 Jan 2030 1.2.3.4 x"),
    ],
    ids=lambda hint: hint[:40],
)
def test_an_absurd_hint_is_ignored_or_is_a_wait(tmp_path, header, hint):
    wait = http_fault(429, {header.lower(): hint}, "", provider_named("openai", tmp_path)).wait
    assert wait is None or 0 <= wait < float("inf")


def test_a_hint_of_centuries_stops_the_subject(tmp_path, mock):
    mock.answer = lambda seen: failure(429, headers={"Retry-After": "Fri, 31 Dec 9999 23:59:59 GMT"})
    assert "asks to wait" in run(tmp_path, mock, "openai").faults[0]
