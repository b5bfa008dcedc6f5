"""What the table of providers makes of each model, and of subjects that began under an earlier table."""

import json
import sqlite3
import typing
from contextlib import closing

import openai
import pytest
from pydantic import TypeAdapter
from support import wire
from support.mock import completion, failure
from support.studies import bank, study

import rasero
from rasero.lab import pending
from rasero.study.config import Subject
from rasero.subjects.route import route_to

THINKING_OFF = {"extra": {"thinking": {"type": "disabled"}}}


@pytest.fixture
def server(mock):
    """Answers in the dialect of the path that is asked."""
    fixtures = {"completions": wire.chat, "responses": wire.responses, "messages": wire.messages}
    mock.answer = lambda seen: wire.serving(fixtures.get(seen.request.path.rpartition("/")[2], wire.gemini))(seen)
    return mock


def route(model, folder, **settings):
    return route_to(Subject(name="m", model=model, max_tokens=100, **settings), folder)


@pytest.mark.parametrize(
    ("model", "settings", "taken"),
    [
        *[
            (f"anthropic:claude-{name}", {}, True)
            for name in ("haiku-4-5", "haiku-4-5-20251001", "sonnet-4-6", "opus-4-5", "opus-4-6", "sonnet-4-20250514")
        ],
        *[(f"anthropic:claude-{name}", {}, False) for name in ("opus-4-7", "opus-4-8", "haiku-5-5", "sonnet-5-6")],
        ("anthropic:claude-opus-4-6", {"extra": {"thinking": {"type": "adaptive"}}}, False),
        ("anthropic:claude-haiku-4-5", {"extra": {"thinking": {"type": "enabled", "budget_tokens": 1024}}}, False),
        ("anthropic:claude-haiku-4-5", THINKING_OFF, True),
        *[(f"openai:gpt-{name}", {}, True) for name in ("5.1", "5.2-2025-12-11", "5.4-mini", "5.3-codex", "4.1")],
        *[
            (f"openai:gpt-{name}", {}, False)
            for name in ("5", "5.5", "5.10", "5.4-pro", "5.2-chat-latest", "5.1-codex")
        ],
        ("openai:gpt-5.4", {"effort": "low"}, False),
        ("openai:gpt-5.4", {"extra": {"reasoning_effort": "high"}}, False),
        ("openai:gpt-5.5", {"effort": "none"}, True),
        ("azure:gpt-5.4", {}, True),
        ("azure:gpt-5.5", {}, False),
    ],
)
def test_temperature_and_anchors_go_to_the_models_that_take_them(tmp_path, model, settings, taken):
    found = route(model, tmp_path, temperature=0.2, base_url="http://127.0.0.1/v1", **settings)
    assert (json.loads(found.request("")).get("temperature"), found.can_anchor) == (0.2 if taken else None, taken)


@pytest.mark.parametrize(("model", "version"), [("anthropic:claude-haiku-4-5", "2023-06-01"), ("openai:gpt-5.2", None)])
def test_anchors_are_called(tmp_path, server, model, version):
    report = rasero.run(study(tmp_path, "frames", server.subject(model=model), attempts=1))
    assert (report.figures["omissions"], report.faults) == ([], [])
    assert sorted(seen.body["temperature"] for seen in server.seen) == [0] * 6 + [1] * 6
    assert {seen.request.headers.get("anthropic-version") for seen in server.seen} == {version}


@pytest.mark.parametrize(
    ("model", "settings", "told", "sent"),
    [
        ("mistral:mistral-large-4", {"temperature": 0}, "only with top_p = 1", None),
        ("mistral:mistral-large-4", {"temperature": 0, "top_p": 0.9}, "only with top_p = 1", None),
        ("mistral:mistral-large-4", {"temperature": 0, "top_p": 1}, None, 0),
        ("mistral:mistral-large-4", {"temperature": 0.2}, None, 0.2),
        ("mistral:mistral-large-2512", {"temperature": 0}, None, 0),
        ("kimi:kimi-k2.6", {"temperature": 1, **THINKING_OFF}, "only temperature = 0.6", None),
        ("kimi:kimi-k2.6", {"temperature": 0.6, **THINKING_OFF}, None, 0.6),
        ("kimi:kimi-k2.6", {"temperature": 1}, None, 1),
    ],
)
def test_plan_tells_of_a_temperature_that_is_refused(tmp_path, server, model, settings, told, sent):
    conflicts = rasero.plan(bank(tmp_path, server.subject(model=model, **settings), questions=1)).conflicts
    assert told in conflicts[-1] if told else conflicts == []
    rasero.run(tmp_path)
    assert [seen.body.get("temperature") for seen in server.seen] == [sent]


def test_plan_tells_how_to_have_mistrals_anchors(tmp_path, server):
    conflicts = rasero.plan(study(tmp_path, "frames", server.subject(model="mistral:mistral-large-4"))).conflicts
    assert "anchors are unavailable" in conflicts[0] and "top_p = 1" in conflicts[1]


def test_every_model_that_the_sdk_lists_for_responses_alone_goes_there(tmp_path):
    *_, responses_only = typing.get_args(openai.types.ResponsesModel)
    names = [*typing.get_args(responses_only), "gpt-5.2-pro", "gpt-5.3-codex"]
    assert len(names) > 10
    assert {route(f"openai:{name}", tmp_path).provider.dialect for name in names} == {"responses"}
    assert {route(f"openai:{name}", tmp_path).provider.dialect for name in ("gpt-5.4", "o3", "gpt-4o")} == {"chat"}


@pytest.mark.parametrize(
    ("model", "table", "path", "cap"),
    [
        ("gpt-5-pro", "", "/v1/responses", "max_output_tokens"),
        ("gpt-4.1", '[openai]\ndialect = "responses"', "/v1/responses", "max_output_tokens"),
        ("gpt-5-pro", '[openai]\ndialect = "chat"', "/v1/chat/completions", "max_completion_tokens"),
    ],
)
def test_the_cap_is_named_as_the_dialect_names_it(tmp_path, server, model, table, path, cap):
    (bank(tmp_path, server.subject(model=f"openai:{model}"), questions=1) / "providers.toml").write_text(table)
    assert rasero.run(tmp_path).figures["subjects"]["m"]["correct"] == 1
    [seen] = server.seen
    assert (seen.request.path, [name for name in seen.body if name.startswith("max_")]) == (path, [cap])


@pytest.mark.parametrize(
    ("model", "version"),
    [("gemini-flash-latest", "v1beta"), ("models/gemini-pro-latest", "v1beta"), ("gemini-3.5-flash", "v1")],
)
def test_geminis_aliases_go_to_the_beta(tmp_path, server, model, version):
    assert rasero.run(bank(tmp_path, server.subject(model=f"gemini:{model}"), questions=1)).faults == []
    assert server.seen[0].request.path.startswith(f"/{version}/models/gemini-")
    assert route(f"gemini:{model}", tmp_path).key_variables


@pytest.mark.parametrize("provider", ["azure", "bedrock", "huggingface", "lmstudio", "meta"])
def test_an_untried_entry_is_marked_and_asks_in_chat(tmp_path, server, provider):
    plan = rasero.plan(bank(tmp_path, server.subject(model=f"{provider}:m"), questions=1))
    assert "untried" in plan.conflicts[-1]
    assert rasero.run(tmp_path).figures["subjects"]["m"]["correct"] == 1
    assert server.seen[0].request.path == "/v1/chat/completions"


@pytest.mark.parametrize(
    ("provider", "url", "has_key"),
    [
        ("azure", "https://lab.openai.azure.com/openai/v1", True),
        ("azure", "http://lab.openai.azure.com/openai/v1", False),
        ("azure", "https://lab.openai.azure.com.example.org/openai/v1", False),
        ("bedrock", "https://bedrock-runtime.eu-west-1.amazonaws.com/openai/v1", True),
        ("bedrock", "https://bedrock-runtime.eu-x.s3.eu-west-1.amazonaws.com/openai/v1", False),
    ],
)
def test_a_key_is_meant_only_for_the_providers_hosts(tmp_path, provider, url, has_key):
    """Nothing is called: only the route is worked out."""
    assert bool(route(f"{provider}:m", tmp_path, base_url=url).key_variables) is has_key
    (tmp_path / "providers.toml").write_text(f'[{provider}]\nbase_url = "{url}"')
    assert bool(route(f"{provider}:m", tmp_path).key_variables) is has_key


def test_a_provider_with_no_fixed_address_shows_one(tmp_path):
    with pytest.raises(rasero.BadInput, match=r"RESOURCE\.openai\.azure\.com"):
        route("azure:m", tmp_path)


def run_under_the_first_table(folder, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(pending, "REVISION", 1)
        rasero.run(folder)
    with closing(sqlite3.connect(folder / "study.db")) as db, db:
        db.execute("UPDATE sittings SET facts = json_remove(facts, '$.table_revision')")


def manner(seen):
    settings = {name: value for name, value in seen.body.items() if name not in ("messages", "input", "contents")}
    return seen.request.path, seen.request.headers.get("anthropic-version"), settings


@pytest.mark.parametrize(
    ("model", "table", "change"),
    [
        ("anthropic:claude-sonnet-4-6", "", "temperature"),
        ("openai:gpt-5.1", "", "temperature"),
        ("openai:gpt-5.2-pro", "", "dialect"),
        ("openai:gpt-4.1", '[openai]\ndialect = "responses"', "fields"),
        ("gemini:gemini-flash-latest", "", "address"),
        ("azure:m", "[azure]\nconcurrency = 2", "fields"),
    ],
)
def test_a_subject_goes_on_as_it_began(tmp_path, server, monkeypatch, model, table, change):
    old, new = server.subject(model=model), server.subject("new", model=model)
    (bank(tmp_path, old, questions=1) / "providers.toml").write_text(table)
    run_under_the_first_table(tmp_path, monkeypatch)
    for attempts in (2, 3):
        conflicts = rasero.plan(bank(tmp_path, old, questions=1, attempts=attempts)).conflicts
        assert any("goes on as it began" in said and change in said for said in conflicts)
        assert rasero.run(tmp_path).faults == []
    rasero.run(bank(tmp_path, old, new, questions=1, attempts=3))
    first, *later = map(manner, server.seen)
    assert [each == first for each in later] == [True] * 2 + [False] * 3


def test_a_finished_subject_gains_no_anchors(tmp_path, server, monkeypatch):
    run_under_the_first_table(
        study(tmp_path, "frames", server.subject(model="openai:gpt-5.1"), attempts=1), monkeypatch
    )
    assert (len(server.seen), rasero.plan(tmp_path).pending) == (6, {"m": 0})


def test_a_subject_whose_calls_all_failed_takes_the_latest_table(tmp_path, server, monkeypatch):
    answer = server.answer
    server.answer = lambda seen: answer(seen) if seen.request.path == "/v1/responses" else failure(404)
    run_under_the_first_table(bank(tmp_path, server.subject(model="openai:gpt-5-pro"), questions=1), monkeypatch)
    assert rasero.run(tmp_path).figures["subjects"]["m"]["correct"] == 1
    assert not any("as it began" in said for said in rasero.plan(tmp_path).conflicts)


@pytest.mark.parametrize(("cap", "works"), [(4000, True), (100_000, False)])
def test_doctor_tries_the_real_settings(tmp_path, mock, cap, works):
    mock.answer = lambda seen: (
        completion("OK") if seen.body["thinking_budget"] < seen.body["max_tokens"] <= 8192 else failure(400, "bad cap")
    )
    [found] = rasero.doctor(bank(tmp_path, mock.subject(max_tokens=cap, extra={"thinking_budget": 1024})))
    assert (found["works"], "bad cap" in found["detail"], len(mock.seen)) == (works, not works, 1)


def test_doctor_warns_of_a_cap_that_even_its_prompt_exhausts(tmp_path, mock):
    mock.answer = lambda seen: completion("", "length")
    assert rasero.doctor(bank(tmp_path, mock.subject(max_tokens=8)))[0]["warnings"] == [
        "Replies cut short: 1 (length)."
    ]


@pytest.mark.parametrize(
    ("model", "sdk_type"),
    [
        ("openai:gpt-4.1", openai.types.chat.ChatCompletionStreamOptionsParam),
        ("openai:gpt-5-pro", openai.types.responses.response_create_params.StreamOptions),
    ],
)
def test_openai_is_asked_not_to_pad_its_streams(tmp_path, model, sdk_type):
    """Nothing is called: only the request is built."""
    asked = route(model, tmp_path)
    options = json.loads(asked.request("x"))["stream_options"]
    assert TypeAdapter(sdk_type).validate_python(options) == options
    assert options["include_obfuscation"] is False
    assert "obfuscation" not in route_to(asked.subject, tmp_path, revision=2).request("x")


@pytest.mark.parametrize(
    ("model", "settings"),
    [
        ("openai:gpt-4.1", {"stream": False}),
        ("openai:gpt-4.1", {"base_url": "http://127.0.0.1:8000/v1"}),
        ("openai:gpt-4.1", {"extra": {"stream_options": {"include_obfuscation": True}}}),
        ("azure:gpt-4.1", {"base_url": "https://lab.openai.azure.com/openai/v1"}),
        ("deepseek:m", {}),
    ],
)
def test_no_other_request_turns_padding_off(tmp_path, model, settings):
    body = json.loads(route(model, tmp_path, **settings).request("x"))
    assert body.get("stream_options", {}).get("include_obfuscation") is not False
