import asyncio
import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
from support.mock import completion, right_answer
from support.servers import free_port
from support.studies import DATA, RASERO, bank, cli, edit, json_lines, query, reply, study, write_lines

import rasero
from rasero import BadInput


def test_a_run_stores_each_reply_whole_and_resumes_without_calls(tmp_path, mock):
    mock.answer = lambda seen: completion("Final answer: 2", model="m-2026-01-01") | {"system_fingerprint": "fp"}
    folder = bank(tmp_path, mock.subject())
    done = cli("run", folder)
    assert done.returncode == 0
    assert "1 of 3" in done.stdout
    [(request, raw, *rest)] = query(
        folder,
        "SELECT request, raw, finish_reason, version, input_tokens, output_tokens, seconds > 0, date > '2026' "
        "FROM tries WHERE item = 'q1'",
    )
    assert json.loads(request) in [seen.body for seen in mock.seen]
    assert json.loads(request)["temperature"] == 0.2
    assert json.loads(raw)["system_fingerprint"] == "fp"
    assert rest == ["stop", "m-2026-01-01", 20, 5, 1, 1]
    assert cli("run", folder).returncode == 0
    assert len(mock.seen) == 3


def test_keys_are_sealed_before_the_first_call_and_never_sent(tmp_path, mock):
    folder = study(tmp_path, "bank", mock.subject())
    write_lines(folder / "questions.jsonl", [{"id": "a", "question": "Twice 1?", "answer": "987654"}])
    sealed = []
    mock.answer = lambda seen: sealed.extend(query(folder, "SELECT key FROM items")) or right_answer(seen)
    seal = rasero.plan(folder).seal
    assert mock.seen == []
    assert rasero.run(folder).figures["seal"] == seal
    assert "987654" in sealed[0][0]
    assert "987654" not in json.dumps(mock.seen[0].body)


def test_the_same_items_get_different_seals(tmp_path):
    assert rasero.plan(bank(tmp_path / "a")).seal != rasero.plan(bank(tmp_path / "b")).seal


def test_only_what_is_new_is_collected_and_nothing_is_hidden(tmp_path, mock):
    rasero.run(bank(tmp_path, mock.subject("a")))
    assert rasero.plan(bank(tmp_path, mock.subject("a"), mock.subject("b"), attempts=2)).pending == {"a": 3, "b": 6}
    rasero.run(tmp_path)
    assert len(mock.seen) == 12
    subjects = rasero.run(bank(tmp_path, mock.subject("b"), attempts=1)).figures["subjects"]
    assert {name: subject["correct"] for name, subject in subjects.items()} == {"a": 6, "b": 6}


@pytest.mark.parametrize(
    ("file", "old", "new", "told"),
    [
        ("questions.jsonl", '"answer": 4', '"answer": 5', r"keys changed \(q2\).*erratum"),
        ("questions.jsonl", "twice 2", "double 2", r"prompts changed \(q2\).*new study"),
        ("questions.jsonl", '"q3"', '"q4"', r"added \(q4\); items were removed \(q3\)"),
        ("study.toml", '"temperature" = 0.5', '"temperature" = 1', "temperature from 0.5 to 1.0.*new subject"),
        ("study.toml", 'language = "en"', 'language = "es"', "language went from en to es"),
    ],
)
def test_changes_are_refused_once_replies_exist(tmp_path, mock, file, old, new, told):
    rasero.run(bank(tmp_path, mock.subject(temperature=0.5), language="en"))
    edit(tmp_path / file, old, new)
    with pytest.raises(BadInput, match=told):
        rasero.run(tmp_path)
    report = rasero.report(tmp_path)
    assert report.figures["subjects"]["m"]["correct"] == 3
    assert "as it was sealed" in report.warnings[0]


def test_a_study_may_change_while_it_has_no_reply(tmp_path):
    first = rasero.plan(bank(tmp_path)).seal
    assert rasero.plan(bank(tmp_path, attempts=2)).seal == first
    again = rasero.plan(bank(tmp_path, questions=4))
    assert again.items == 4
    assert f"replaces {first}" in again.notes[0]


def test_an_erratum_regrades_without_moving_the_seal(tmp_path, mock):
    folder = bank(tmp_path, mock.subject())
    edit(folder / "questions.jsonl", '"answer": 4', '"answer": 5')
    before = rasero.run(folder).figures
    assert cli("erratum", folder, "q2", "--truth", "4", "--reason", "a slip of the pen").returncode == 0
    edit(folder / "questions.jsonl", '"answer": 5', '"answer": 4')
    after = rasero.run(folder).figures
    assert [f["subjects"]["m"]["correct"] for f in (before, after)] == [2, 3]
    assert after["seal"] == before["seal"]
    assert "a slip of the pen" in (folder / "report.html").read_text("utf-8")
    assert len(mock.seen) == 3


def test_an_erratum_is_written_as_a_bank_is(tmp_path):
    folder = bank(tmp_path, language="es")
    done = cli("erratum", folder, "q1", "--truth", "13,5", "--tolerance", "±1%", "--reason", "mal copiada")
    assert "is now 13.5, rel:0.01" in done.stderr
    with pytest.raises(BadInput, match=r"Write 1250, or 1\.2500"):
        rasero.erratum(folder, "q1", truth="1.250", reason="mal copiada")


def test_a_timeout_is_a_miss_and_is_repeated_only_on_request(tmp_path, mock):
    async def slow_on_two(seen):
        await asyncio.sleep(60 if "twice 2" in seen.prompt else 0)
        return right_answer(seen)

    mock.answer = slow_on_two
    folder = bank(tmp_path, mock.subject(timeout=1))
    report = rasero.run(folder)
    assert (report.faults, report.figures["subjects"]["m"]["reasons"]) == ([], {"timeout": 1})
    assert [omission["item"] for omission in report.figures["omissions"]] == ["q2"]
    mock.answer = right_answer
    assert rasero.run(folder).figures["subjects"]["m"]["correct"] == 2
    assert rasero.run(folder, retry_timeouts=True).figures["subjects"]["m"]["correct"] == 3
    assert query(folder, "SELECT status FROM tries WHERE item = 'q2'") == [("timeout",), ("ok",)]


def test_a_subjects_time_limit_leaves_the_rest_listed_as_missing(tmp_path, mock):
    mock.answer = lambda seen: asyncio.sleep(1.1, right_answer(seen))
    report = rasero.run(bank(tmp_path, mock.subject(time_limit=1, concurrency=1)))
    assert "time limit" in report.faults[0]
    assert report.figures["subjects"]["m"]["statuses"] == {"ok": 1, "missing": 2}


def test_a_poor_reply_is_never_asked_for_again(tmp_path, mock):
    endings = iter(["length", "content_filter", "something_new"])
    mock.answer = lambda seen: completion("Final answer: 2", next(endings))
    rasero.run(bank(tmp_path, mock.subject(concurrency=1)))
    rasero.run(tmp_path)
    assert [(row["status"], row["verdict"]) for row in rasero.export(tmp_path)] == [
        ("truncated", "no_answer"),
        ("refused", "no_answer"),
        ("truncated", "no_answer"),
    ]


def test_exploratory_subjects_stay_out_of_comparisons_and_findings(tmp_path, mock):
    report = rasero.run(bank(tmp_path, mock.subject("a"), mock.subject("b"), mock.subject("side", exploratory=True)))
    assert [(pair["first"], pair["second"]) for pair in report.figures["comparisons"]] == [("a", "b")]
    assert "side" not in " ".join(report.findings)
    assert "Exploratory subjects" in report.path.read_text("utf-8")


def test_a_server_that_is_down_is_told_in_one_message(tmp_path, mock):
    address = f"http://127.0.0.1:{free_port()}/v1"
    done = cli("run", bank(tmp_path, mock.subject("down", base_url=address), mock.subject("up")))
    assert done.returncode == 1
    assert done.stderr.count(f"Stopped at {address}: cannot connect") == 1
    assert query(tmp_path, "SELECT DISTINCT subject FROM tries WHERE status = 'ok'") == [("up",)]
    assert cli("run", bank(tmp_path, mock.subject("down"), mock.subject("up"))).returncode == 0


def test_a_second_run_is_refused(tmp_path, mock):
    mock.answer = lambda seen: asyncio.sleep(60)
    with subprocess.Popen([*RASERO, "run", bank(tmp_path, mock.subject())], stderr=subprocess.DEVNULL) as first:
        while not mock.seen and first.poll() is None:
            time.sleep(0.05)
        second, reading = cli("run", tmp_path), cli("report", tmp_path)
        first.kill()
    assert (second.returncode, reading.returncode) == (2, 0)
    assert "another run" in second.stderr
    assert "incomplete" in reading.stderr


def test_the_api_works_inside_a_running_event_loop(tmp_path, mock):
    async def notebook():
        return rasero.run(bank(tmp_path, mock.subject()))

    assert asyncio.run(notebook()).figures["subjects"]["m"]["correct"] == 3


def test_imports_count_like_collected_replies_and_are_skipped_the_second_time(tmp_path):
    rows = [reply("chat", "q1", "Final answer: 2", pasted_by="me"), reply("chat", "q2", None, status="timeout")]
    file = write_lines(bank(tmp_path) / "replies.jsonl", rows)
    assert [tuple(rasero.import_replies(tmp_path, file)) for _ in range(2)] == [(2, 0), (0, 2)]
    first, second, third = rasero.export(tmp_path)
    assert (first["verdict"], first["imported"], first["notes"]) == ("correct", True, {"pasted_by": "me"})
    assert (second["reason"], third["reason"]) == ("timeout", "missing")


@pytest.mark.parametrize(
    ("bad", "told"),
    [
        (reply("chat", "q1", "other"), "already has a different reply"),
        (reply("chat", "q2", "twice in one file"), "already has a different reply"),
        (reply("chat", "q33", "x"), "not in the plan. Did you mean q3"),
        (reply("chat", "q3", "x", attempt=2), "outside the plan"),
        (reply("chat", "q3", "x", attempt=0), "outside the plan"),
        (reply("chat", "q3", "x", status="fine"), "unknown status"),
        (reply("chat", "q3", "x", seconds="soon"), "seconds must be a number"),
        ({"subject": "chat", "item": "q3", "attempt": 1}, "response is missing"),
    ],
)
def test_an_import_is_all_or_nothing(tmp_path, bad, told):
    rasero.import_replies(bank(tmp_path), write_lines(tmp_path / "a.jsonl", [reply("chat", "q1", "first")]))
    with pytest.raises(BadInput, match=f"b.jsonl, line 2: .*{told}"):
        rasero.import_replies(tmp_path, write_lines(tmp_path / "b.jsonl", [reply("chat", "q2", "good"), bad]))
    assert query(tmp_path, "SELECT response FROM tries") == [("first",)]


def test_half_an_emoji_does_not_lose_a_reply(tmp_path, mock):
    mock.answer = lambda seen: completion("\ud83d\0\nFinal answer: 2")
    assert rasero.run(bank(tmp_path, mock.subject(), questions=1)).figures["subjects"]["m"]["correct"] == 1
    assert rasero.export(tmp_path)[0]["response"] == "\ufffd\0\nFinal answer: 2"


def test_the_final_line_is_asked_for_once_in_the_studys_language(tmp_path):
    labelled = "¿Dos por dos? Termina con «Respuesta final: <valor>»."
    rows = [{"id": 1, "question": labelled, "answer": 4}, {"id": 2, "question": "¿Y tres?", "answer": 6}]
    write_lines(study(tmp_path, "bank", language="es") / "questions.jsonl", rows)
    first, second = json_lines(cli("items", "--study", tmp_path).stdout)
    assert first == {"id": "1", "prompt": labelled}
    assert second["prompt"].endswith("Respuesta final: <valor>")


@pytest.mark.parametrize(
    ("file", "old", "new", "told"),
    [
        ("study.toml", "max_tokens", "max_token", "subjects no. 1: unknown key 'max_token'. Did you mean max_tokens"),
        ("study.toml", "= 9", '= "9"', "max_tokens: should be a valid integer"),
        ("study.toml", '"bank"', '"bnak"', "Did you mean bank"),
        ("study.toml", "openai-compatible:", "olama:", "Did you mean ollama"),
        ("study.toml", "openai-compatible:m", "embedded:SmolLM2-135M-Instruct", "Did you mean HuggingFaceTB"),
        ("study.toml", "openai-compatible:m", "m", "provider:model"),
        ("study.toml", "protocol =", "protocol", "line 1"),
        ("study.toml", "subjects =", 'bank = {file = "absent.jsonl"}\nsubjects =', "absent.jsonl: no such file"),
        ("questions.jsonl", '"answer": 4}', '"answer": 4', "questions.jsonl, line 2: not valid JSON"),
        ("questions.jsonl", '"q2"', '"q1"', "line 2: the id 'q1' was already used"),
        ("questions.jsonl", ', "answer": 4', "", "line 2: answer is missing"),
        ("questions.jsonl", '"answer": 4', '"answer": null', "line 2: answer is missing"),
    ],
)
def test_bad_input_is_told_with_its_place_and_fix(tmp_path, mock, file, old, new, told):
    edit(bank(tmp_path, mock.subject(max_tokens=9)) / file, old, new)
    with pytest.raises(BadInput) as raised:
        rasero.run(tmp_path)
    assert told in str(raised.value)
    assert mock.seen == []


@pytest.mark.parametrize(
    "arguments", [["run", "nowhere"], ["check", "absent"], ["frobnicate"], ["items", "urban", "--lang", "fr"], ["run"]]
)
def test_bad_input_exits_2_without_a_traceback(tmp_path, arguments):
    done = cli(*arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("Error: ")
    assert len(done.stderr.splitlines()) <= 2


def test_init_overwrites_nothing(tmp_path):
    rasero.init(tmp_path, "bank")
    assert rasero.plan(tmp_path).items == 2
    with pytest.raises(BadInput, match="already exists"):
        rasero.init(tmp_path, "urban")
    with pytest.raises(BadInput, match="no subjects"):
        rasero.run(tmp_path)


def test_a_newer_or_damaged_database_is_refused_and_left_alone(tmp_path):
    rasero.plan(bank(tmp_path))
    with closing(sqlite3.connect(tmp_path / "study.db")) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(BadInput, match=r"format 99.*Upgrade"):
        rasero.report(tmp_path)
    (tmp_path / "study.db").write_bytes(b"not a database" * 99)
    with pytest.raises(BadInput, match="Restore it"):
        rasero.report(tmp_path)
    assert (tmp_path / "study.db").read_bytes() == b"not a database" * 99


def test_check_reads_standard_input():
    cases = (DATA / "answer-cases.jsonl").read_text("utf-8")
    verdicts = json_lines(cli("check", "-", stdin=cases).stdout)
    assert [(v["id"], v["verdict"]) for v in verdicts] == [(c["id"], c["verdict"]) for c in json_lines(cases)]


def test_the_command_line_starts_without_heavy_imports():
    code = "import sys, rasero.cli.running; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"aiohttp", "numpy", "pydantic", "jinja2", "scipy"}.isdisjoint(loaded)


def test_every_public_name_loads():
    assert all(getattr(rasero, name) for name in rasero.__all__)
