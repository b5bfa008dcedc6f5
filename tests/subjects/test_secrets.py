"""No credential reaches the store, the report, an export, a bundle or the terminal."""

import base64
import json
import sqlite3
from contextlib import closing
from urllib.parse import quote

import pytest
from aiohttp import web
from hypothesis import given
from hypothesis import strategies as st
from support import wire
from support.mock import completion, failure, read_response, right_answer
from support.studies import bank, edit, query, toml

import rasero
from rasero.core.credential_fields import credentials_in
from rasero.core.errors import BadInput
from rasero.study.store import Store
from rasero.subjects.secrets import Secrets

KEY = "Zq7/vX2m+Lp9RtW4k=Hn8Ys3"
PARTS = ["vX2m", "Lp9RtW4k", "Hn8Ys3"]


def provided(folder, mock, subject=None, **provider):
    bank(folder, {"name": "m", "model": "acme:m", "retries": 0, **(subject or {})}, questions=1)
    (folder / "providers.toml").write_text(f"acme = {toml({'base_url': f'{mock.url}/v1', **provider})}\n")
    return folder


def tries(folder):
    with closing(Store.to_read(folder / "study.db")) as store:
        return list(store.rows("tries"))


def text_under(folder):
    return "".join(path.read_text("latin-1") for path in folder.rglob("*.*") if path.suffix != ".toml")


def assert_no_trace(folder, capsys):
    """Runs the study, then looks for any part of the key in all that it leaves."""
    report = rasero.run(folder)
    bundle = rasero.publish(folder, folder / "bundle").path
    assert rasero.verify(bundle).differences == []
    left = [report.faults, report.warnings, rasero.export(folder), rasero.doctor(folder), tries(folder)]
    everything = f"{left}{capsys.readouterr()}{text_under(folder)}"
    assert [part for part in PARTS if part in everything] == []


def chat_stream(pieces, field="content", ending="stop"):
    events = [{"model": "m", "choices": [{"index": 0, "delta": {field: piece}}]} for piece in pieces]
    return events + [{"choices": [{"index": 0, "delta": {}, "finish_reason": ending}]}] * bool(ending)


@pytest.mark.parametrize(
    "headers",
    [
        {"X-Api-Key": KEY},
        {"Helicone-Auth": f"Bearer {KEY}"},
        {"Cookie": f"theme=dark; session={KEY}"},
        {"X-Tenant": KEY},
        {"Authorization": f"Basic {base64.b64encode(f'ana:{KEY}'.encode()).decode()}"},
    ],
)
def test_a_key_in_headers_is_hidden_in_an_error(tmp_path, mock, capsys, headers):
    mock.answer = lambda seen: failure(401, f"{'x' * 285} {KEY} is not one of {dict(seen.request.headers)}")
    assert_no_trace(provided(tmp_path, mock, headers=headers), capsys)
    assert all(mock.seen[0].request.headers[name] == value for name, value in headers.items())


@pytest.mark.parametrize(
    "echo",
    [
        quote(KEY, safe=""),
        quote(quote(KEY, safe=""), safe=""),
        KEY.replace("/", r"\/").replace("+", r"\u002B"),
        KEY.replace("/", r"\\\/"),
        KEY.replace("/", "&#x2F;").replace("=", "&#61;"),
        "".join(f"\\u{ord(character):04x}" for character in KEY),
    ],
)
def test_an_echo_is_hidden_however_it_is_spelt(echo):
    assert Secrets([KEY]).hide(f'{{"error": "Bad {echo}."}}') == '{"error": "Bad [key]."}'


@pytest.mark.parametrize(("field", "ending"), [("content", "stop"), ("reasoning_content", "stop"), ("content", None)])
def test_a_key_split_over_events_is_hidden(tmp_path, mock, capsys, field, ending):
    mock.answer = lambda seen: wire.stream_of(chat_stream(["It is Zq7/vX2m", "+Lp9RtW4k", "=Hn8Ys3."], field, ending))
    assert_no_trace(provided(tmp_path, mock, headers={"api-key": KEY}), capsys)
    [row] = tries(tmp_path)
    assert (row["reasoning"] or row["response"]) == ("It is [key]." if ending else "")


def stream_in(dialect, pieces):
    if dialect == "chat":
        return chat_stream(pieces)
    if dialect == "ollama":
        return [{"message": {"content": piece}} for piece in pieces] + [{"done": True, "done_reason": "stop"}]
    if dialect == "gemini":
        parts = [part for piece in pieces for part in ({"text": piece}, {"text": "Hmm.", "thought": True})]
        events = [{"candidates": [{"content": {"parts": [part]}}]} for part in parts]
        return [*events, {"candidates": [{"finishReason": "STOP"}]}]
    events = wire.messages()[1]
    deltas = [{"type": "content_block_delta", "index": 1, "delta": {"type": "text_delta", "text": p}} for p in pieces]
    return events[:6] + deltas + events[8:]


@given(st.sampled_from(["chat", "ollama", "gemini", "messages"]), st.text('ñ"\\\n Zq7', max_size=6), st.data())
def test_a_stream_reads_as_its_text_with_the_key_masked_wherever_it_is_split(dialect, around, data):
    text = f"{around} {KEY}{around} {KEY} {KEY[:-1]}!"
    cuts = sorted(data.draw(st.sets(st.integers(1, len(text) - 1))))
    pieces = [text[start:end] for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True)]
    frame = "{}\n" if dialect == "ollama" else "data: {}\n\n"
    raw = "".join(frame.format(json.dumps(event).replace("/", r"\/")) for event in stream_in(dialect, pieces))
    assert read_response(dialect, Secrets([KEY]).hide_in_reply(raw)).response == text.replace(KEY, "[key]")


def test_a_key_in_a_response_header_is_hidden(tmp_path, mock, monkeypatch, capsys):
    monkeypatch.setenv("ACME_KEY", KEY)
    mock.answer = lambda seen: web.json_response(completion("2", model=KEY), headers={"x-request-id": f"req {KEY}"})
    assert_no_trace(provided(tmp_path, mock, key_variables=["ACME_KEY"]), capsys)
    assert json.loads(tries(tmp_path)[0]["notes"])["request_id"] == "req [key]"


@pytest.mark.parametrize("fields", [{"api_key": KEY}, {"gateway": {"accessToken": KEY}}, {"token": KEY}])
@pytest.mark.parametrize("place", ["extra", "body"])
def test_a_key_in_the_body_is_sent_and_never_recorded(tmp_path, mock, capsys, place, fields):
    mock.answer = lambda seen: completion(f"You sent {seen.body}")
    provided(tmp_path, mock, {"extra": fields}) if place == "extra" else provided(tmp_path, mock, body=fields)
    assert_no_trace(tmp_path, capsys)
    assert fields.items() <= mock.seen[0].body.items()
    edit(tmp_path / ("study.toml" if place == "extra" else "providers.toml"), KEY, KEY[::-1])
    edit(tmp_path / "study.toml", "protocol =", "attempts = 2\nprotocol =")
    assert rasero.run(tmp_path).faults == []
    assert KEY[::-1] in str(mock.seen[-1].body)


@pytest.mark.parametrize("setting", [{"extra": {"user": KEY}}, {"system": f"Your key is {KEY}."}])
def test_a_key_among_the_conditions_is_refused(tmp_path, mock, monkeypatch, setting):
    monkeypatch.setenv("ACME_KEY", KEY)
    for command in (rasero.plan, rasero.run):
        with pytest.raises(BadInput, match="Remove it: key_variable sends it") as refusal:
            command(provided(tmp_path, mock, setting, key_variables=["ACME_KEY"]))
        assert KEY not in f"{refusal.value}{text_under(tmp_path)}"


@pytest.mark.parametrize("removed", [False, True])
def test_a_study_that_stored_its_key_resumes_and_publishes_without_it(tmp_path, mock, removed):
    """The first release stored the key in the settings, the request and the reply, and the raw response as text."""
    folder = provided(tmp_path / "study", mock, {"extra": {"api_key": KEY}})
    events = chat_stream(["Zq7/vX2m+", "Lp9RtW4k=Hn8Ys3"])
    mock.answer = lambda seen: wire.stream_of(events)
    rasero.run(folder)
    raw = wire.stream_of(events).text
    with closing(sqlite3.connect(folder / "study.db")) as db, db:
        for (trigger,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'").fetchall():
            db.execute(f"DROP TRIGGER {trigger}")
        db.execute("UPDATE subjects SET settings = replace(settings, '[key]', ?)", [KEY])
        db.execute("UPDATE tries SET request = replace(request, '[key]', ?1), response = ?1, raw = ?2", [KEY, raw])
    edit(folder / "study.toml", "protocol =", "attempts = 2\nprotocol =")
    if removed:
        edit(folder / "study.toml", f'"api_key" = "{KEY}"', "")
    assert (rasero.run(folder).faults, len(mock.seen)) == ([], 2)
    bundle = rasero.publish(folder, tmp_path / "bundle").path
    assert [part for part in PARTS if part in text_under(bundle)] == []
    assert rasero.verify(bundle).differences == []


@pytest.mark.parametrize("key", ["x", "anything", "12345678", "not-needed", "sk-no-key-required", "token-abc123"])
def test_an_innocent_reply_is_never_altered(tmp_path, mock, monkeypatch, key):
    monkeypatch.setenv("ACME_KEY", key)
    headers = {
        "X-Title": "Urban economics",
        "HTTP-Referer": "https://example.org/study-2026",
        "anthropic-beta": "interleaved-thinking-2025-05-14",
        "X-Auth-Mode": "internal",
    }
    text = f"{key} {' '.join(headers.values())}"
    mock.answer = lambda seen: completion(text, created=12345678)
    rasero.run(provided(tmp_path, mock, headers=headers, key_variables=["ACME_KEY"]))
    [row] = tries(tmp_path)
    assert (row["response"], json.loads(row["raw"])) == (text, mock.answer(None))


def test_ordinary_settings_are_no_credentials(tmp_path, mock):
    extra = {
        "eos_token": "<|im_end|>",
        "prompt_cache_key": "urban-economics-2026",
        "stop": ["Basic arithmetic", "sk-"],
        "author": "Ana",
        "response_format": {"json_schema": {"properties": {"password": {"type": "string"}}}},
    }
    assert list(credentials_in(extra)) == []
    mock.answer = right_answer
    rasero.run(provided(tmp_path, mock, {"extra": extra}))
    assert json.loads(query(tmp_path, "SELECT request FROM tries")[0][0]) == mock.seen[0].body
