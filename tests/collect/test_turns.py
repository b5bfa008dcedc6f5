"""The tool loop, with the real sandbox and a mock model. Each call counts 20 tokens in and 5 out."""

import asyncio
import json
import subprocess
import time

import pytest
from aiohttp import web
from support import tool_calls, wire
from support.mock import completion, failure
from support.studies import RASERO, bank, query, reply, study, write_lines
from support.tool_calls import tool_call
from support.tool_studies import EVERY_KIND, needs_sandbox, outputs, tool_study

import rasero

KEY = "synthetic-key-0a1b2c3d4e5f"
A_DOLLAR_A_TURN = {"price": {"input": 0, "output": 200_000}, "max_tokens": 5}


def run(folder, **options):
    return rasero.run(folder, progress=False, **options).figures["subjects"]["m"]


def holds(folder):
    return rasero.verify(rasero.publish(folder, folder / "bundle").path).differences == []


@needs_sandbox
def test_every_kind_of_reply_is_told_apart_and_counted_once(tmp_path, mock):
    figures = run(tool_study(tmp_path, mock, EVERY_KIND, max_turns=4, **A_DOLLAR_A_TURN))
    rows = rasero.export(tmp_path)
    assert [(row["tool_use"], row["verdict"], row["turns"]) for row in rows] == [
        ("unused", "correct", 1),
        ("right", "correct", 3),
        ("code_failed", "no_answer", 2),
        ("ran_wrong", "incorrect", 2),
        ("right", "correct", 4),
        ("ran_wrong", "no_answer", 4),
    ]
    assert rows[5]["reason"] == "out_of_turns"
    assert [(row["input_tokens"], row["output_tokens"]) for row in rows] == [
        (20 * r["turns"], 5 * r["turns"]) for r in rows
    ]
    assert (len(mock.seen), figures["cost"]["usd"]["high"], figures["cost"]["usd_all_calls"]["high"]) == (16, 16, 16)
    groups = {"total": 6, "unused": 1, "unused_right": 1, "code_failed": 1, "ran_wrong": 2, "right": 2}
    assert figures["tool_use"].items() >= (groups | {"calls": 10, "failed_calls": 3, "out_of_turns": 1}).items()
    told = [call["output"] for turn in rows[4]["transcript"] for call in turn["calls"]]
    assert "not valid JSON" in told[0]
    assert "no function 'calculator'" in told[1]
    assert [flag["code"] for flag in figures["flags"]] == ["truncated"]
    run(tmp_path)
    assert len(mock.seen) == 16
    assert holds(tmp_path)


@needs_sandbox
def test_running_out_of_turns_is_no_answer_whatever_was_written_on_the_way(tmp_path, mock):
    assert run(tool_study(tmp_path, mock, {1: ["print(2)"] * 3}, max_turns=2))["reasons"] == {"out_of_turns": 1}
    assert [row["reason"] for row in rasero.check(rasero.export(tmp_path))] == ["out_of_turns"]


@needs_sandbox
def test_limits_are_told_and_variables_stay_in_their_reply(tmp_path, mock):
    scripts = {
        1: ["while True: pass", "x = bytearray(10**9)", "while True: print('x' * 999)", "kept = 2; print(kept)"],
        2: ["print(kept)"],
    }
    run(tool_study(tmp_path, mock, scripts, tool_seconds=1, tool_memory=64, tool_output=200))
    looped, hogged, flooded, _ = outputs(mock.seen[4])
    assert "time limit" in looped
    assert "memory" in hogged.lower()
    assert "output limit" in flooded
    assert len(flooded) < 600
    assert "NameError" in outputs(mock.seen[-1])[0]
    assert [row["tool_use"] for row in rasero.export(tmp_path)] == ["right", "code_failed"]


@needs_sandbox
def test_each_call_of_a_turn_is_answered_up_to_a_limit(tmp_path, mock):
    tool_study(tmp_path, mock, {1: []})
    calls = [("python", "[]"), ("python", '{"code": 5}'), *(f"print({n})" for n in range(15))]
    mock.answer = lambda seen: completion("Final answer: 2") if outputs(seen) else tool_call(*calls)
    run(tmp_path)
    told = [text.strip() for text in outputs(mock.seen[1])]
    assert all('no string "code"' in text for text in told[:2])
    assert told[2:] == [*map(str, range(14)), "Error: only the first 16 calls of a turn are run."]
    assert holds(tmp_path)


@needs_sandbox
@pytest.mark.parametrize("during", ["the call", "the code"])
def test_a_kill_in_mid_reply_repeats_at_most_one_turn(tmp_path, mock, during):
    pause = "import time; time.sleep(1.5); " * (during == "the code")
    tool_study(tmp_path, mock, {1: ["x = 1", f"{pause}x += 1", "print(x)"]})
    by_script = mock.answer

    async def stalling(seen):
        await asyncio.sleep(60 * (len(outputs(seen)) == 2))
        return by_script(seen)

    def has_got_there():
        if during == "the call":
            return len(mock.seen) == 3
        return len(mock.seen) == 2 and query(tmp_path, "SELECT count(*) FROM tries") == [(2,)]

    mock.answer = stalling
    with subprocess.Popen([*RASERO, "run", tmp_path], stderr=subprocess.DEVNULL) as process:
        while not has_got_there() and process.poll() is None:
            time.sleep(0.02)
        process.kill()
    [row] = rasero.export(tmp_path)
    assert (row["status"], len(row["transcript"])) == ("missing", 2)
    mock.answer = by_script
    assert run(tmp_path)["correct"] == 1
    asked = [len(outputs(seen)) for seen in mock.seen]
    assert asked == ([0, 1, 2, 2, 3] if during == "the call" else [0, 1, 2, 3])
    assert query(tmp_path, "SELECT replay FROM tool_results WHERE replay IS NOT NULL") == [("same",)]
    assert rasero.export(tmp_path)[0]["output_tokens"] == 20
    assert holds(tmp_path)


@needs_sandbox
def test_the_budget_covers_every_turn_across_runs(tmp_path, mock):
    tool_study(tmp_path, mock, {1: ["import os; print(os.urandom(16).hex())", "x = 1", "print(2)"]}, **A_DOLLAR_A_TURN)
    for _ in range(2):
        figures = run(tmp_path, budget=2.5)
        assert (len(mock.seen), figures["cost"]["usd_all_calls"]["high"], figures["replies"]) == (2, 2, 0)
    assert holds(tmp_path)
    figures = run(tmp_path, budget=4)
    assert (len(mock.seen), figures["cost"]["usd"]["high"], figures["correct"]) == (4, 4, 1)
    assert figures["tool_use"]["replayed_differently"] == 1


@needs_sandbox
@pytest.mark.parametrize("fault", ["error", "timeout"])
def test_a_failed_turn_is_asked_again_alone(tmp_path, mock, fault):
    tool_study(tmp_path, mock, {1: ["x = 2", "print(x)"]}, retries=0, timeout=2)
    by_script = mock.answer

    async def failing_once(seen):
        if len(mock.seen) != 2:
            return by_script(seen)
        await asyncio.sleep(30 * (fault == "timeout"))
        return failure(500)

    mock.answer = failing_once
    assert run(tmp_path)["statuses"] == {fault: 1}
    figures = run(tmp_path, retry_timeouts=True)
    assert (figures["correct"], figures["failed_tries"], len(mock.seen)) == (1, 1, 4)
    assert mock.seen[1].body == mock.seen[2].body
    assert holds(tmp_path)


@needs_sandbox
def test_a_credential_is_in_no_turn(tmp_path, mock, monkeypatch):
    monkeypatch.setenv("MY_KEY", KEY)
    tool_study(tmp_path, mock, {1: []}, key_variable="MY_KEY", extra={"api_key": KEY[::-1]})
    code = f"print('{KEY}', '{KEY[:9]}' + '{KEY[9:]}', '{mock.url} /home/ana/b')"
    _, events = tool_calls.chat(tool_calls.python(code))
    stream = "".join(f"data: {json.dumps(event)}\n\n" for event in events) + "data: [DONE]\n\n"
    mock.answer = lambda seen: completion("Final answer: 2") if outputs(seen) else web.Response(text=stream)
    run(tmp_path)
    assert outputs(mock.seen[1])[0].startswith("[key] [key]")
    assert mock.seen[1].body["api_key"] == KEY[::-1]
    assert holds(tmp_path)
    for path in [tmp_path / "study.db", tmp_path / "report.html", *(tmp_path / "bundle").iterdir()]:
        assert KEY.encode() not in path.read_bytes()
        assert KEY[::-1].encode() not in path.read_bytes()


@needs_sandbox
@pytest.mark.parametrize(
    ("dialect", "model"),
    [("responses", "openai:m-pro"), ("messages", "anthropic:m"), ("gemini", "gemini:m"), ("ollama", "ollama:m")],
)
def test_the_turns_of_every_dialect_resume_and_verify(tmp_path, mock, monkeypatch, dialect, model):
    monkeypatch.setenv("MY_KEY", KEY)
    calls = [tool_calls.python("print(6 * 7)"), tool_calls.python("1 / 0")]
    last = (tool_calls.ollama if dialect == "ollama" else getattr(wire, dialect))()[0]
    bodies = [getattr(tool_calls, dialect)(*calls)[0], failure(400), last]
    about = {"models": [{"name": "m", "model": "m", "digest": "d"}], "capabilities": ["tools"]}
    mock.answer = lambda seen: about if seen.request.path.endswith(("/show", "/tags")) else bodies.pop(0)
    subject = mock.subject(model=model, tools=["python"], stream=False, key_variable="MY_KEY", retries=0)
    bank(tmp_path, subject, questions=1, attempts=1)
    assert [run(tmp_path)["statuses"] for _ in range(2)] == [{"error": 1}, {"ok": 1}]
    [first, _] = rasero.export(tmp_path)[0]["transcript"]
    assert [call["outcome"] for call in first["calls"]] == ["ran", "failed"]
    assert holds(tmp_path)


@needs_sandbox
def test_an_imported_reply_takes_the_place_of_an_unfinished_one_without_its_tokens(tmp_path, mock):
    run(tool_study(tmp_path, mock, {1: ["print(2)"]}, **A_DOLLAR_A_TURN), budget=1.5)
    rasero.import_replies(tmp_path, write_lines(tmp_path / "r.jsonl", [reply("m", "q1", "Final answer: 2")]))
    [row] = rasero.export(tmp_path)
    assert (row["verdict"], row["output_tokens"], row["tool_use"]) == ("correct", None, None)
    assert holds(tmp_path)


@pytest.mark.parametrize("protocol", ["bank", "urban", "scheduling", "frames"])
@pytest.mark.parametrize("finish", ["tool_calls", "stop"])
def test_a_call_to_a_tool_that_was_not_offered_has_its_own_reason(tmp_path, mock, protocol, finish):
    body = tool_call("print(2)")
    body["choices"][0]["finish_reason"] = finish
    mock.answer = lambda seen: body
    bank(tmp_path, mock.subject()) if protocol == "bank" else study(tmp_path, protocol, mock.subject(), attempts=1)
    assert "tool_use" not in run(tmp_path)
    rows = [row for row in rasero.export(tmp_path) if row["verdict"] != "not_applicable"]
    assert {(row["reason"], row["transcript"][0]["calls"][0]["output"]) for row in rows} == {("unoffered_tool", None)}
    assert protocol != "bank" or holds(tmp_path)


def test_a_study_with_no_tool_has_no_trace_of_one(tmp_path, mock):
    run(bank(tmp_path, mock.subject(), attempts=1))
    assert not {"turns", "tool_use", "transcript"} & set(rasero.export(tmp_path)[0])
    assert not (rasero.publish(tmp_path, tmp_path / "bundle").path / "tool-results.jsonl").exists()


@needs_sandbox
def test_a_sandbox_that_cannot_start_stops_its_subject_and_loses_nothing(tmp_path, mock, monkeypatch):
    tool_study(tmp_path, mock, {1: ["print(2)"]})
    with monkeypatch.context() as patch:
        patch.setattr("rasero.collect.sandbox.session.missing", lambda: "It is gone.")
        [fault] = rasero.run(tmp_path, progress=False).faults
    assert fault.endswith("It is gone.")
    assert (run(tmp_path)["correct"], len(mock.seen)) == (1, 2)


@needs_sandbox
def test_an_export_with_transcripts_imports_back_as_already_stored(tmp_path, mock):
    folder = tool_study(tmp_path, mock, EVERY_KIND, max_turns=4)
    run(folder)
    for name in ("rows.jsonl", "rows.csv"):
        rasero.export(folder, out=tmp_path / name)
        assert rasero.import_replies(folder, tmp_path / name) == (0, len(EVERY_KIND))


@needs_sandbox
def test_the_report_gives_the_tools_limits_among_the_conditions(tmp_path, mock):
    page = rasero.run(tool_study(tmp_path, mock, {1: []}, max_turns=4), progress=False).path.read_text("utf-8")
    assert "Python (turns: 4; each run of code: 30 s, 512 MB, 10000 characters of output)" in page
