"""No hosted provider can be called here, so the vendors' own SDKs stand as oracles for requests and replies."""

import json
import re

import anthropic
import openai
import pytest
from aiohttp import web
from google import genai
from pydantic import TypeAdapter
from support import wire
from support.mock import Mock, completion, failure
from support.studies import bank, cli, query, study

import rasero
from rasero import BadInput

KEY = "synthetic-key-0123456789"


def openai_chat(url, prompt, stream):
    client = openai.OpenAI(base_url=url, api_key=KEY)
    more = {"stream_options": {"include_usage": True}} if stream else {}
    messages = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": prompt}]
    reply = client.chat.completions.create(
        model="m",
        messages=messages,
        temperature=0.2,
        max_completion_tokens=4000,
        reasoning_effort="low",
        stream=stream,
        **more,
    )
    return (
        "".join(c.delta.content or "" for chunk in reply for c in chunk.choices)
        if stream
        else reply.choices[0].message.content
    )


def openai_responses(url, prompt, stream):
    reply = openai.OpenAI(base_url=url, api_key=KEY).responses.create(
        model="m", input=[{"type": "message", "role": "user", "content": prompt}], instructions="Be brief.",
        temperature=0.2, max_output_tokens=4000, reasoning={"effort": "low"}, store=False, stream=stream,
    )  # fmt: skip
    return (list(reply)[-1].response if stream else reply).output_text


def anthropic_messages(url, prompt, stream):
    client = anthropic.Anthropic(base_url=url.removesuffix("/v1"), api_key=KEY)
    asked = {"model": "m", "max_tokens": 4000, "system": "Be brief.", "output_config": {"effort": "low"}}
    asked["messages"] = [{"role": "user", "content": prompt}]
    if not stream:
        return client.messages.create(**asked, stream=False).content[-1].text
    with client.messages.stream(**asked) as events:
        return events.get_final_text()


def google_gemini(url, prompt, stream):
    client = genai.Client(api_key=KEY, http_options={"base_url": url.removesuffix("/v1"), "api_version": "v1"})
    config = {"temperature": 0.2, "max_output_tokens": 4000, "thinking_config": {"thinking_level": "LOW"}}
    asked = {
        "model": "m",
        "contents": prompt,
        "config": config | {"system_instruction": {"parts": [{"text": "Be brief."}]}},
    }
    replies = client.models.generate_content_stream(**asked) if stream else [client.models.generate_content(**asked)]
    return "".join(reply.text for reply in replies)


ORACLES = {
    "openai": (wire.chat, openai_chat, "low"),
    "perplexity": (wire.responses, openai_responses, "low"),
    "anthropic": (wire.messages, anthropic_messages, "low"),
    "gemini": (wire.gemini, google_gemini, "LOW"),
}


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("provider", ORACLES)
def test_we_ask_and_read_as_the_vendors_sdk_does(tmp_path, mock, monkeypatch, provider, stream):
    monkeypatch.setenv("OWN_KEY", KEY)
    fixture, sdk, effort = ORACLES[provider]
    mock.answer = wire.serving(fixture)
    subject = mock.subject(
        model=f"{provider}:m", key_variable="OWN_KEY", stream=stream, system="Be brief.", effort=effort
    )
    rasero.run(bank(tmp_path, subject, questions=1))
    [row] = rasero.export(tmp_path)
    assert row["response"] == sdk(f"{mock.url}/v1", row["prompt"], stream) == "Final answer: 2"
    ours, theirs = mock.seen
    # Google's API takes either spelling of a field, and its SDK mixes them.
    assert ours.body == json.loads(json.dumps(theirs.body).replace("thinking_level", "thinkingLevel"))
    assert ours.request.path_qs == theirs.request.path_qs
    for header in ("Authorization", "x-goog-api-key", "anthropic-version"):
        assert ours.request.headers.get(header) == theirs.request.headers.get(header)
    assert [row[f"{kind}_tokens"] for kind in ("input", "output", "cached", "reasoning")] == [11, 7, 3, 4]
    assert (row["version"], row["reasoning"]) == ("m-0101", None if provider == "openai" else "Hmm.")


@pytest.mark.parametrize(
    ("fixture", "whole_type", "event_type"),
    [
        (wire.chat, openai.types.chat.ChatCompletion, openai.types.chat.ChatCompletionChunk),
        (wire.responses, openai.types.responses.Response, openai.types.responses.ResponseStreamEvent),
        (wire.messages, anthropic.types.Message, anthropic.types.RawMessageStreamEvent),
        (wire.gemini, genai.types.GenerateContentResponse, genai.types.GenerateContentResponse),
    ],
)
def test_the_fixtures_fit_the_vendors_schemas(fixture, whole_type, event_type):
    whole, events = fixture()
    assert isinstance(whole_type.model_validate(whole), whole_type)
    assert all(TypeAdapter(event_type).validate_python(event) for event in events if event.get("type") != "ping")


@pytest.mark.parametrize("provider", ORACLES)
def test_a_stream_that_ends_early_is_never_a_reply(tmp_path, mock, provider):
    events = ORACLES[provider][0]()[1]
    mock.answer = lambda seen: wire.stream_of(events[: -2 if provider in ("openai", "anthropic") else -1])
    assert rasero.run(bank(tmp_path, mock.subject(model=f"{provider}:m", retries=1), questions=1)).faults
    assert query(tmp_path, "SELECT status, response, length(raw) > 0 FROM tries") == [("error", "", 1)] * 2


@pytest.mark.parametrize(
    ("provider", "response", "status"),
    [
        ("gemini", lambda: {"promptFeedback": {"blockReason": "SAFETY"}}, "refused"),
        ("gemini", lambda: {"candidates": [{"finishReason": "MAX_TOKENS"}]}, "truncated"),
        ("anthropic", lambda: wire.messages()[0] | {"stop_reason": "refusal"}, "refused"),
        (
            "anthropic",
            lambda: wire.stream_of([wire.messages()[1][0], {"type": "error", "error": {"type": "overloaded_error"}}]),
            "error",
        ),
        (
            "sakana",
            lambda: (
                wire.responses()[0] | {"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}}
            ),
            "truncated",
        ),
        ("sakana", lambda: wire.responses()[0] | {"status": "failed"}, "error"),
        ("qwen", lambda: failure(400, code="data_inspection_failed"), "refused"),
        ("qwen", lambda: wire.stream_of([{"error": {"code": "data_inspection_failed"}}]), "refused"),
        ("together", lambda: wire.stream_of([completion("x", None, object="chat.completion.chunk")]), "error"),
        ("deepseek", lambda: completion("x", "insufficient_system_resource"), "error"),
        ("deepseek", lambda: web.Response(text="\n\n\n" + json.dumps(completion("x"))), "ok"),
        (
            "deepseek",
            lambda: web.Response(text=": keep-alive\n\n" + wire.stream_of(wire.chat()[1]).text + "data: [DONE]\n\n"),
            "ok",
        ),
        ("openrouter", lambda: {"error": {"code": 502, "message": "upstream"}}, "error"),
        ("openrouter", lambda: {"choices": [completion("x")["choices"][0] | {"error": {"code": 500}}]}, "error"),
        ("groq", lambda: wire.stream_of([*wire.chat()[1][:2], {"x_groq": {"error": "over capacity"}}]), "error"),
        ("mistral", lambda: completion([{"type": "text", "text": "x"}], "model_length"), "truncated"),
        ("together", lambda: completion("x", "eos") | {"usage": {"prompt_tokens": "many"}}, "ok"),
        ("together", lambda: completion("x") | {"usage": "none"}, "ok"),
        ("together", lambda: web.Response(text="<html>Bad gateway</html>"), "error"),
    ],
)
def test_how_each_ending_is_read(tmp_path, mock, provider, response, status):
    mock.answer = lambda seen: response()
    rasero.run(bank(tmp_path, mock.subject(model=f"{provider}:m", retries=0), questions=1))
    assert query(tmp_path, "SELECT status FROM tries") == [(status,)]


def piece(text, index=0, **more):
    return {"choices": [{"index": index, "delta": {"content": text}, **more}]}


@pytest.mark.parametrize(
    "events",
    [
        [piece("a"), piece("😀", finish_reason="stop", message={"content": "a😀"})],
        [piece(None), completion("a😀")],
        [piece("a"), piece("b", 1), piece("😀", finish_reason="stop"), piece("c", 1, finish_reason="length")],
        [piece("a\ud83d"), piece("\ude00", finish_reason="stop")],
    ],
)
def test_a_streams_text_is_put_together_once(tmp_path, mock, events):
    mock.answer = lambda seen: wire.stream_of(events)
    rasero.run(bank(tmp_path, mock.subject(), questions=1))
    assert query(tmp_path, "SELECT status, response FROM tries") == [("ok", "a😀")]


def test_zeros_beside_a_text_are_no_count_of_tokens(tmp_path, mock):
    mock.answer = lambda seen: completion("x") | {"usage": {"prompt_tokens": 0, "completion_tokens": 0}}
    report = rasero.run(bank(tmp_path, mock.subject(price={"input": 1, "output": 1}), questions=1))
    usd = report.figures["subjects"]["m"]["cost"]["usd"]
    assert usd["low"] > 0 and usd["method"] == "estimated"


def test_reasoning_billed_outside_the_completion_is_counted(tmp_path, mock):
    usage = {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 115, "cost_in_usd_ticks": 2 * 10**8}
    mock.answer = lambda seen: (
        completion("x") | {"usage": usage | {"completion_tokens_details": {"reasoning_tokens": 100}}}
    )
    rasero.run(bank(tmp_path, mock.subject(model="xai:m"), questions=1))
    assert query(tmp_path, "SELECT output_tokens, cost FROM tries") == [(105, 0.02)]


@pytest.mark.parametrize(("more", "output"), [({}, 105), ({"cache_read_input_tokens": 100}, 5)])
def test_tokens_counted_only_in_the_total_are_output_unless_a_cache_explains_them(tmp_path, mock, more, output):
    usage = {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 115} | more
    mock.answer = lambda seen: completion("x", usage=usage)
    rasero.run(bank(tmp_path, mock.subject(), questions=1))
    assert query(tmp_path, "SELECT output_tokens FROM tries") == [(output,)]


def test_a_key_goes_only_to_its_own_host_and_is_never_stored(tmp_path, mock):
    mock.answer = lambda seen: failure(401, f"Bad key: {seen.request.headers.get('Authorization')}")
    subjects = [
        mock.subject(model="openai:a", name="elsewhere"),
        mock.subject(model="openai:b", name="named", key_variable="OPENAI_API_KEY"),
    ]
    (bank(tmp_path, *subjects, questions=1) / ".env").write_text(f'\ufeffOPENAI_API_KEY="{KEY}"\r\n', "utf-8")
    done = cli("run", tmp_path, env={"OPENAI_API_KEY": ""})
    assert {seen.body["model"]: seen.request.headers.get("Authorization") for seen in mock.seen} == {
        "a": None,
        "b": f"Bearer {KEY}",
    }
    assert KEY not in done.stdout + done.stderr
    assert [path.name for path in tmp_path.iterdir() if KEY.encode() in path.read_bytes()] == [".env"]


@pytest.mark.parametrize("status", [200, 401])
@pytest.mark.parametrize(("key", "echoed"), [("ab/cd+ef=gh", r"ab\/cd\u002Bef\u003dgh"), ("mypassword", "mypassword")])
def test_a_key_is_hidden_however_an_error_spells_it(tmp_path, mock, monkeypatch, key, echoed, status):
    monkeypatch.setenv("OWN_KEY", key)
    mock.answer = lambda seen: web.Response(status=status, text=f'{{"error": "Bad {echoed}"}}')
    rasero.run(bank(tmp_path, mock.subject(key_variable="OWN_KEY", retries=0), questions=1))
    assert query(tmp_path, "SELECT raw, error LIKE '%Bad [key]%' FROM tries") == [('{"error": "Bad [key]"}', 1)]


def test_a_dummy_key_stays_a_word_in_a_reply(tmp_path, mock, monkeypatch):
    monkeypatch.setenv("OWN_KEY", "anything")
    mock.answer = lambda seen: completion("Ask me anything.")
    rasero.run(bank(tmp_path, mock.subject(key_variable="OWN_KEY"), questions=1))
    assert query(tmp_path, "SELECT response FROM tries") == [("Ask me anything.",)]


def test_a_redirect_is_not_followed(tmp_path, mock):
    mock.answer = lambda seen: web.Response(status=307, headers={"Location": f"{mock.url}/elsewhere"})
    assert "Redirects are not followed" in rasero.run(bank(tmp_path, mock.subject(), questions=1)).faults[0]
    assert len(mock.seen) == 1


def test_proxy_settings_are_honoured_except_for_loopback(tmp_path, mock):
    proxy = Mock()
    subjects = [mock.subject("far", base_url="http://models.invalid/v1"), mock.subject("near")]
    done = cli(
        "run", bank(tmp_path, *subjects, questions=1), env={"http_proxy": proxy.url, "no_proxy": "", "NO_PROXY": ""}
    )
    proxy.close()
    assert done.returncode == 0
    assert ([seen.request.host for seen in proxy.seen], len(mock.seen)) == (["models.invalid"], 1)


def test_users_extend_the_table(tmp_path, mock, monkeypatch):
    monkeypatch.setenv("ACME_KEY", KEY)
    table = f'[acme]\nbase_url = "{mock.url}/v1"\nkey_variables = ["ACME_KEY"]\nfields = {{ max_tokens = "cap" }}\n'
    (bank(tmp_path, {"name": "a", "model": "acme:m"}, questions=1) / "providers.toml").write_text(table)
    assert rasero.run(tmp_path).faults == []
    assert (mock.seen[0].body["cap"], mock.seen[0].request.headers["Authorization"]) == (4000, f"Bearer {KEY}")


def test_the_frames_starter_has_eleven_providers_and_plan_shows_their_conflicts(tmp_path, monkeypatch):
    monkeypatch.delenv("MISTRAL_API_KEY", raising=False)
    path = rasero.init(tmp_path, "frames")
    text = re.sub(r"(?m)^# (?=\[\[subjects|name =|model =)", "", path.read_text("utf-8"))
    for provider, model in {"openai": "gpt-6-astra", "gemini": "gemini-4-neon", "kimi": "kimi-k3"}.items():
        text = text.replace(f"{provider}:MODEL", f"{provider}:{model}")
    path.write_text(text, "utf-8")
    plan = rasero.plan(tmp_path)
    assert (len(plan.pending), plan.slots) == (11, 726)
    assert [name for name, calls in plan.pending.items() if calls == 60] == [
        "openai",
        "anthropic",
        "google",
        "deepseek",
        "moonshot",
    ]
    conflicts = "\n".join(plan.conflicts)
    for told in (
        "anthropic: The provider refuses temperature",
        "google: temperature = 1.0 is sent, but",
        "openai: Temperature 0 cannot",
        "MISTRAL_API_KEY is not set",
    ):
        assert told in conflicts
    assert 0 < plan.cost["openai"]["low"] < plan.cost["openai"]["high"]


def test_what_was_asked_and_what_was_sent_are_both_recorded(tmp_path, mock):
    mock.answer = wire.serving(wire.messages)
    report = rasero.run(study(tmp_path, "frames", mock.subject(model="anthropic:m"), attempts=1))
    subject = report.figures["subjects"]["m"]
    assert subject["conditions"]["temperature"] == {"asked": 1, "sent": None, "status": "omitted"}
    assert not any("temperature" in seen.body for seen in mock.seen)
    assert ([o["status"] for o in report.figures["omissions"]], report.faults) == (["unavailable"] * 6, [])


@pytest.mark.parametrize(
    ("settings", "told"),
    [
        ({"model": "anthropic:m", "seed": 1}, "anthropic has no seed setting"),
        ({"extra": {"temperature": 1}}, "would overwrite temperature"),
        ({"extra": {"messages": []}}, "must not set messages"),
        ({"base_url": "http://me:secret@127.0.0.1/v1"}, "no password"),
        ({"key_variable": "sk-secret"}, "not the key"),
    ],
)
def test_no_setting_is_dropped_silently(tmp_path, mock, settings, told):
    with pytest.raises(BadInput, match=told) as raised:
        rasero.plan(bank(tmp_path, mock.subject(**settings)))
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(
    ("answer", "flags"),
    [
        (lambda n: completion(f"reply {n}", model="m-2026-05-01"), []),
        (lambda n: completion(f"reply {n}", model="m-mini"), ["version_differs"]),
        (lambda n: completion(f"reply {n}", model=f"m-100{n % 2}"), ["version_changed"]),
        (lambda n: completion(f"reply {n}", "length"), ["truncated"]),
        (lambda n: completion("the same"), ["identical_replies"]),
        (lambda n: completion(f"reply {n}", citations=["a page"]), ["tools"]),
        (lambda n: completion(f"reply {n}") | {"usage": {"prompt_tokens": 400}}, ["unexplained_input"]),
    ],
)
def test_the_guard_flags_departures(tmp_path, mock, answer, flags):
    mock.answer = lambda seen: answer(len(mock.seen))
    report = rasero.run(bank(tmp_path, mock.subject(temperature=1), attempts=2))
    assert [flag["code"] for flag in report.figures["subjects"]["m"]["flags"]] == flags


def test_doctor_makes_one_tiny_call_each_and_stores_nothing(tmp_path, mock):
    mock.answer = lambda seen: failure(401) if seen.body["model"] == "locked" else completion("OK")
    assert cli("doctor", bank(tmp_path, mock.subject("good"))).returncode == 0
    done = cli("doctor", bank(tmp_path, mock.subject("good"), mock.subject("bad", model="openai-compatible:locked")))
    assert (done.returncode, "good: works" in done.stdout, "Check the API key" in done.stdout) == (1, True, True)
    assert [seen.body["max_tokens"] for seen in mock.seen] == [4000] * 3
    assert not (tmp_path / "study.db").exists()


def test_the_table_cannot_change_the_request_of_a_subject_with_replies(tmp_path, mock):
    rasero.run(bank(tmp_path, mock.subject(), questions=1))
    rasero.run(bank(tmp_path, mock.subject(stream=True), questions=1, attempts=2))
    (tmp_path / "providers.toml").write_text("[openai-compatible]\nbody = { top_k = 1 }\n")
    with pytest.raises(rasero.BadInput, match="changes top_k in the request"):
        rasero.run(bank(tmp_path, mock.subject(), questions=1, attempts=3))
    assert len(mock.seen) == 2


def test_search_turned_on_in_the_body_is_flagged(tmp_path, mock):
    conflicts = rasero.plan(bank(tmp_path, mock.subject(extra={"enable_search": True}))).conflicts
    assert conflicts == ["m: Search or tools are on."]


def test_extra_cannot_send_what_is_recorded_as_omitted(tmp_path, mock):
    with pytest.raises(rasero.BadInput, match="temperature is recorded as not sent"):
        rasero.plan(bank(tmp_path, mock.subject(model="anthropic:m", extra={"temperature": 0})))
