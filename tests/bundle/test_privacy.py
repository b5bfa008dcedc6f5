"""What people type into a study is scrubbed like the rest, and its bundle still holds."""

import pytest
from support.studies import bank, json_lines, reply, write_lines

import rasero

KEY = "synthetic-key-0a1b2c3d4e5f"
PRIVATE = f"{KEY} at box.example.org in /home/someone/notes"
SCRUBBED = "[key] at [host] in /home/[user]/notes"
SUBJECT = {
    "name": "m",
    "model": "openai-compatible:m",
    "base_url": "http://box.example.org/v1",  # never called
    "key_variable": "MY_KEY",
}


@pytest.fixture(autouse=True)
def key(monkeypatch):
    monkeypatch.setenv("MY_KEY", KEY)


def published(folder):
    bundle = rasero.publish(folder, folder / "bundle").path
    everything = "".join(path.read_text("utf-8") for path in bundle.iterdir())
    assert [secret for secret in (KEY, "box.example", "someone/", "Quiroga") if secret in everything] == []
    assert rasero.verify(bundle).differences == []
    return bundle


def test_a_condition_is_scrubbed_as_its_subjects_are(tmp_path):
    tuned = {"name": "tuned", "system": "See box.example.org", "extra": {"lora_path": "/home/someone/lora"}}
    rasero.plan(bank(tmp_path, SUBJECT, conditions=[{"name": "plain"}, tuned]))
    published(tmp_path)


def test_reasons_papers_and_imported_errors_are_scrubbed(tmp_path):
    rasero.erratum(bank(tmp_path, SUBJECT), "q1", truth="3", reason=PRIVATE)
    rasero.plan(bank(tmp_path, SUBJECT, questions=4))  # the erratum is now also kept with a replaced seal
    rasero.import_replies(tmp_path, [reply("chat", "q1", "2"), reply("chat", "q2", PRIVATE, status="error")])
    rasero.retract(tmp_path, subject="chat", item="q1", reason=PRIVATE)
    (tmp_path / "deviations.md").write_text(f"We used {KEY}.")
    bundle = published(tmp_path)
    assert [json_lines(bundle / f"{name}.jsonl")[0]["reason"] for name in ("errata", "retractions")] == [SCRUBBED] * 2
    assert (bundle / "deviations.md").read_text() == "We used [key]."


def test_a_coder_is_named_neither_in_a_note_nor_in_a_reason(tmp_path):
    folder = bank(tmp_path, SUBJECT | {"imported": True}, mask=["Quorra"])
    write_lines(folder / "questions.jsonl", [{"id": "q", "question": "Why?", "answer": "NO_COMPUTABLE"}])
    (folder / "codebook.toml").write_text(
        'version = "1"\n[[fields]]\nname = "CLEAR"\ntitle = "Clear"\ndefinition = "It is clear."\n'
        'codes = [{ value = "1", label = "Yes" }, { value = "0", label = "No" }]\n'
    )
    rasero.import_reply(folder, "A slip.", subject="m", item="q")
    code = {"subject": "m", "item": "q", "attempt": 1, "coder": "Ana Quiroga", "CLEAR": "1", "note": PRIVATE}
    rasero.code_import(folder, write_lines(folder / "codes.jsonl", [code | {"saved": "2026-03-02T17:00-05:00"}]))
    rasero.retract(folder, subject="m", item="q", reason="Quiroga pasted it twice.")
    rasero.import_reply(folder, "I am Quorra.", subject="m", item="q")
    bundle = published(folder)
    [row] = json_lines(bundle / "codes.jsonl")
    assert (row["note"], row["saved"]) == (SCRUBBED, "2026-03-02T22:00:00.000+00:00")
    assert json_lines(bundle / "retractions.jsonl")[0]["reason"] == "[name] pasted it twice."
    assert json_lines(bundle / "masked.jsonl")[0]["text"] == "I am [MODEL]."
