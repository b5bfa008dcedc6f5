"""Studies with a history, whose bundles must hold all the same."""

import json
import sqlite3
from contextlib import closing

import pytest
from support.mock import completion, failure, right_answer
from support.studies import bank, edit, json_lines, study

import rasero
from rasero.bundle.placeholders import could_be
from rasero.bundle.responses import response_differences


def published(folder):
    bundle = rasero.publish(folder, folder.with_name("bundle")).path
    assert rasero.verify(bundle).differences == []
    return bundle


def test_anchors(tmp_path, mock):
    mock.answer = lambda seen: completion("A synthetic reply.")
    rasero.run(study(tmp_path / "study", "frames", mock.subject()), progress=False)
    assert 0 in {row["attempt"] for row in json_lines(published(tmp_path / "study") / "replies.jsonl")}


def test_a_plan_that_changed_after_failed_calls_and_a_study_toml_edited_after_replies(tmp_path, mock):
    mock.answer = lambda seen: failure(400)
    folder = bank(tmp_path / "study", mock.subject(temperature=2, system="Old."), questions=3)
    rasero.run(folder, progress=False)
    mock.answer = right_answer
    rasero.run(bank(folder, mock.subject(temperature=0.5), questions=2), progress=False)
    edit(folder / "study.toml", "0.5", "0.7")
    head = json.loads((published(folder) / "study.json").read_bytes())
    assert head["settings"]["subjects"][0]["temperature"] == 0.5


def test_credentials_that_an_earlier_release_stored_are_not_published(tmp_path, mock):
    in_header, in_extra, gone = "hdr-1a2b3c4d5e6f7g", "ext-1a2b3c4d5e6f7g", "old-1a2b3c4d5e6f7g"
    subject = mock.subject(model="mine:m", extra={"api_key": in_extra}, top_p=0.5)
    folder = bank(tmp_path / "study", subject, questions=1)
    (folder / "providers.toml").write_text(
        f'[mine]\nheaders = {{ X-Token = "{in_header}" }}\nfields = {{ top_p = "nucleus" }}\nbody = {{ safe = true }}\n'
    )
    rasero.run(folder, progress=False)
    text = f"{in_header} {in_extra} {gone}"
    pieces = [{"delta": {"content": text[start : start + 5]}} for start in range(0, len(text), 5)]
    events = [{"choices": [piece]} for piece in [*pieces, {"finish_reason": "stop"}]]
    with closing(sqlite3.connect(folder / "study.db")) as db, db:
        db.execute(
            "UPDATE tries SET response = ?, raw = ?, request = json_set(request, '$.api_key', ?), "
            "version = NULL, input_tokens = NULL, output_tokens = NULL",
            (text, "".join(f"data: {json.dumps(event)}\n\n" for event in events), gone),
        )
    bundle = published(folder)
    assert json_lines(bundle / "replies.jsonl")[0]["response"] == "[key] [key] [key]"
    assert [path.name for path in bundle.iterdir() if b"1a2b3" in path.read_bytes()] == []
    assert any("also set safe" in note for note in rasero.verify(bundle).notes)


def stored_try(raw, **fields):
    unset = "reasoning finish_reason version input_tokens output_tokens cached_tokens reasoning_tokens cost notes error"
    return dict.fromkeys(unset.split()) | {"response": "", "raw": raw} | fields


def test_an_embedded_models_reply_is_held_to_what_its_worker_said():
    said = {"response": "4", "finish_reason": "stop", "input_tokens": 9, "output_tokens": 1, "seconds": 1, "date": "d"}
    row, facts = stored_try(json.dumps(said), status="ok", version="m", **said), {"dialect": "embedded", "model": "e:m"}
    assert list(response_differences(row, facts, maybe_earlier=False)) == []
    edited = row | {"response": "5"}
    assert list(response_differences(edited, facts, maybe_earlier=False)) == ["response is not what raw gives"]


@pytest.mark.parametrize(
    ("dialect", "row"),
    [
        (
            "gemini",
            stored_try('{"candidates": [{"finishReason": "OTHER"}]}', status="truncated", finish_reason="OTHER"),
        ),
        (
            "chat",
            stored_try(
                'data: {"choices": [{"delta": {"content": "4"}, "finish_reason": "stop"}]}\n\ndata: {"usa',
                status="error",
                error="cut",
            ),
        ),
    ],
)
def test_a_try_as_the_first_release_read_it_holds_only_in_its_studies(dialect, row):
    facts = {"dialect": dialect, "parameters": {}}
    assert list(response_differences(row, facts, maybe_earlier=True)) == []
    assert next(response_differences(row, facts, maybe_earlier=False)).startswith("status is")


def test_a_placeholder_hides_no_other_edit():
    assert could_be("At [host], 4.", "At example.org:80, 4.")
    assert not could_be("At [host], 4.", "At example.org, 5.")
    assert not could_be("At [host], 4.", "At example.org the answer is 5, 4.")
    assert not could_be("At example.org, 4.", "At [host], 4.")


def test_a_reply_that_was_retracted_and_restored(tmp_path):
    rasero.import_reply(bank(tmp_path), "2", subject="chat", item="q1")
    rasero.retract(tmp_path, subject="chat", item="q1", reason="Synthetic.")
    rasero.import_reply(tmp_path, "2", subject="chat", item="q1")
    assert rasero.verify(rasero.publish(tmp_path, tmp_path / "bundle").path).differences == []


@pytest.mark.parametrize("date", ["2026-01-31T09:30", "2026-01-31"])
def test_an_imported_date_with_no_time_zone(tmp_path, date):
    first, *_ = rasero.export(bank(tmp_path, {"name": "chat", "imported": True}))
    rasero.import_replies(tmp_path, [first | {"response": "2", "date": date}])
    assert rasero.verify(rasero.publish(tmp_path, tmp_path / "bundle").path).differences == []


def test_reasoning_that_the_first_release_missed_holds_only_in_its_studies():
    raw = json.dumps(completion("4", usage={"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 115}))
    read = {"status": "ok", "response": "4", "finish_reason": "stop", "version": "m", "input_tokens": 10}
    facts = {"dialect": "chat", "parameters": {}}

    def holds(output_tokens, maybe_earlier):
        row = stored_try(raw, output_tokens=output_tokens, **read)
        return not list(response_differences(row, facts, maybe_earlier=maybe_earlier))

    assert [holds(5, True), holds(6, True), holds(5, False)] == [True, False, False]
