"""Only `plan` and `run` replace a seal, they say so, and what they replace stays on record."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from support.studies import RASERO, bank, cli, edit, reply, study, write_lines

import rasero
from rasero import BadInput
from rasero.bundle.checksums import write_checksums

CHAT = {"name": "chat", "imported": True}


def files_of(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != "report.html"}


def answer(folder, *rows):
    return rasero.import_replies(folder, write_lines(folder.parent / "replies.jsonl", rows))


READERS = {
    "export": lambda folder, other: rasero.export(folder),
    "report": lambda folder, other: rasero.report(folder),
    "beside": lambda folder, other: rasero.report(bank(other, CHAT), beside=[folder]),
    "items": lambda folder, other: rasero.items(study=folder),
    "publish": lambda folder, other: rasero.publish(folder, other),
}


@pytest.mark.parametrize("command", READERS)
def test_reading_a_study_whose_files_changed_writes_nothing_and_says_so(tmp_path, capsys, command):
    folder = bank(tmp_path / "study", CHAT)
    seal = rasero.plan(folder).seal
    rasero.erratum(folder, "q1", truth="3", reason="a slip")
    edit(folder / "questions.jsonl", "twice 2", "twice  2")
    before = files_of(folder)
    result = READERS[command](folder, tmp_path / "other")
    said = capsys.readouterr().err + " ".join(getattr(result, "warnings", []))
    assert "shown as it was sealed" in said and "prompts changed (q2)" in said
    assert files_of(folder) == before
    edit(folder / "questions.jsonl", "twice  2", "twice 2")
    assert rasero.plan(folder).seal == seal
    assert [erratum["reason"] for erratum in rasero.report(folder).figures["errata"]] == ["a slip"]


@pytest.mark.parametrize("command", READERS)
def test_any_command_makes_the_first_seal(tmp_path, command):
    folder = bank(tmp_path / "study", CHAT)
    READERS[command](folder, tmp_path / "other")
    edit(folder / "questions.jsonl", "twice 2", "double 2")
    assert "replaces" in rasero.plan(folder).notes[0]


def test_an_erratum_mends_the_sealed_item_whatever_the_files_now_say(tmp_path):
    folder = bank(tmp_path / "study", CHAT)
    seal = rasero.plan(folder).seal
    edit(folder / "study.toml", 'protocol = "bank"', 'protocol = "urban"\nlanguage = "es"')
    rasero.erratum(folder, "q1", truth="3", reason="a slip")
    figures = rasero.report(folder).figures
    assert (figures["seal"], figures["protocol"], figures["items"]) == (seal, "bank", 3)


@pytest.mark.parametrize(
    ("old", "new"), [("twice 1", "thrice 1"), ('"answer": 2}', '"answer": 3}'), ('"id": "q3"', '"id": "q4"')]
)
def test_import_refuses_once_the_files_have_left_the_seal(tmp_path, old, new):
    folder = bank(tmp_path / "study", CHAT)
    rasero.items(study=folder)
    edit(folder / "questions.jsonl", old, new)
    with pytest.raises(BadInput, match=r"nothing was imported.*Undo the change, or seal it with `rasero plan"):
        answer(folder, reply("chat", "q1", "Final answer: 2"))
    edit(folder / "questions.jsonl", new, old)
    answer(folder, reply("chat", "q1", "Final answer: 2"))
    assert rasero.export(folder)[0]["verdict"] == "correct"


def test_a_change_that_moves_no_item_stops_nothing(tmp_path):
    folder = bank(tmp_path / "study", CHAT)
    seal = rasero.plan(folder).seal
    edit(folder / "questions.jsonl", '{"id"', '{ "id"')
    assert answer(folder, reply("chat", "q1", "2")).added == 1
    assert not any("sealed" in warning for warning in rasero.report(folder).warnings)
    assert (rasero.plan(folder).seal, len(rasero.report(folder).figures["seals"])) == (seal, 1)


def test_a_replaced_seal_and_its_errata_stay_on_record(tmp_path):
    folder = bank(tmp_path / "study", CHAT)
    first = rasero.plan(folder).seal
    rasero.erratum(folder, "q1", truth="3", reason="still true")
    rasero.erratum(folder, "q2", truth="5", reason="about the old wording")
    edit(folder / "questions.jsonl", "twice 2", "double 2")
    made = rasero.plan(folder)
    assert f"replaces {first}" in made.notes[0]
    assert "q1 still hold" in made.notes[1] and "q2 no longer apply" in made.notes[2]
    report = rasero.report(folder)
    earlier, current = report.figures["seals"]
    assert (earlier["seal"], earlier["state"], current["seal"]) == (first, "replaced", made.seal)
    assert [erratum["item"] for erratum in earlier["errata"]] == ["q1", "q2"]
    assert [erratum["item"] for erratum in report.figures["errata"]] == ["q1"]
    page = report.path.read_text("utf-8")
    assert first in page and "about the old wording" in page
    bundle = rasero.publish(folder, tmp_path / "bundle").path
    assert not rasero.verify(bundle, seal=made.seal).differences
    assert "was replaced" in rasero.verify(bundle, seal=first).differences[0]


def test_run_says_once_that_it_replaced_a_seal(tmp_path, mock):
    folder = bank(tmp_path / "study", mock.subject())
    first = rasero.plan(folder).seal
    edit(folder / "questions.jsonl", "twice 2", "double 2")
    assert cli("run", folder).stderr.count(f"replaces {first}") == 1


def test_extending_adds_items_under_a_second_seal_and_both_verify(tmp_path, mock):
    options = {"families": ["product"], "levels": [1], "count": 2}
    folder = study(tmp_path / "study", "urban", mock.subject(), attempts=1, urban=options)
    pilot = rasero.run(folder, progress=False).figures
    asked = [row["item"] for row in rasero.export(folder)]
    study(folder, "urban", mock.subject(), attempts=1, urban=options | {"levels": [1, 2], "count": 3})
    with pytest.raises(BadInput, match="--extend"):
        rasero.run(folder)
    assert "Items added: 4" in cli("plan", folder, "--extend").stdout
    assert rasero.plan(folder, extend=True).pending == {mock.subject()["name"]: 4}
    report = rasero.run(folder, progress=False)
    earlier, current = report.figures["seals"]
    assert (earlier["seal"], earlier["state"], earlier["items"], current["items"]) == (pilot["seal"], "extended", 2, 6)
    assert len(current["added"]) == 4 and not set(current["added"]) & set(asked)
    assert any("Items added later" in finding for finding in report.findings)
    bundle = rasero.publish(folder, tmp_path / "bundle").path
    for seal in (earlier["seal"], current["seal"]):
        assert not rasero.verify(bundle, seal=seal).differences
    head = json.loads((bundle / "study.json").read_text("utf-8"))
    head["facts"]["earlier_seals"][0]["items"] = 3
    (bundle / "study.json").write_text(json.dumps(head), "utf-8")
    write_checksums(bundle)
    assert f"items.jsonl does not match the earlier seal {earlier['seal']}" in rasero.verify(bundle).differences


def test_a_row_added_in_the_middle_extends_a_bank_and_keeps_its_errata(tmp_path):
    folder = bank(tmp_path / "study", CHAT)
    answer(folder, reply("chat", "q1", "3"))
    rasero.erratum(folder, "q1", truth="3", reason="a slip")
    edit(folder / "questions.jsonl", '{"id": "q2"', '{"id": "new", "question": "1 + 1?", "answer": 2}\n{"id": "q2"')
    rasero.plan(folder, extend=True)
    answer(folder, reply("chat", "new", "2"))
    assert {row["item"] for row in rasero.export(folder) if row["verdict"] == "correct"} == {"q1", "new"}


def test_plan_shows_the_key_in_force_and_the_files_may_keep_an_earlier_erratum(tmp_path):
    folder = bank(tmp_path / "study", CHAT)
    answer(folder, reply("chat", "q1", "3"))
    rasero.erratum(folder, "q1", truth="3", reason="a slip")
    edit(folder / "questions.jsonl", '"answer": 2}', '"answer": 3}')
    rasero.erratum(folder, "q1", truth="5", reason="another slip")
    assert answer(folder, reply("chat", "q2", "4")).added == 1
    assert "  q1: 5, exact" in rasero.plan(folder).notes


@pytest.mark.parametrize(("old", "new"), [("twice 1", "thrice 1"), ('"answer": 2}', '"answer": 3}'), ("q3", "q4")])
def test_extending_never_changes_or_removes_an_item(tmp_path, old, new):
    folder = bank(tmp_path / "study", CHAT)
    answer(folder, reply("chat", "q1", "2"))
    seal = rasero.plan(folder).seal
    bank(folder, CHAT, questions=5)
    edit(folder / "questions.jsonl", old, new)
    edit(folder / "questions.jsonl", '"id": "q4", "question": "What is twice 4', '"id": "q9", "question": "Twice 4')
    with pytest.raises(BadInput, match="--extend can only add items"):
        rasero.plan(folder, extend=True)
    assert rasero.report(folder).figures["seal"] == seal


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions")
def test_a_read_only_study_is_exported_and_published_elsewhere():
    # Permissions do not bind the superuser, who must first give up that power.
    bound = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    with tempfile.TemporaryDirectory() as scratch:
        made = bank(Path(scratch, "made"), CHAT)
        answer(made, reply("chat", "q1", "2"))
        folder, bundle = shutil.copytree(made, Path(scratch, "study")), Path(scratch, "bundle")
        for path in (*folder.iterdir(), folder):
            path.chmod(0o555)

        def command(*arguments):
            return subprocess.run([*bound, *RASERO, *map(str, arguments)], capture_output=True, encoding="utf-8")

        assert command("erratum", folder, "q1", "--truth=3", "--reason=x").returncode == 1
        assert '"correct"' in command("export", folder).stdout
        assert command("publish", folder, bundle).returncode == 0
        assert not rasero.verify(bundle).differences
