import json
import shlex
import shutil

import pytest
from support.studies import bank, cli, json_lines, query, reply, write_lines

import rasero
from rasero import retract
from rasero.bundle.checksums import write_checksums
from rasero.core.records import Reply, Slot
from rasero.lab.opening import opened

SLIP = "<b>Pasted in the wrong box</b>\nFinal answer: 4"


@pytest.fixture
def folder(tmp_path):
    folder = bank(tmp_path / "study", questions=12, attempts=2)
    replies = [reply("chat", "q1", SLIP), reply("chat", "q2", "4"), reply("chat", "q2", "5", attempt=2)]
    rasero.import_replies(folder, replies)
    return folder


def test_another_reply_takes_the_place_and_the_first_stays_on_record(folder):
    with pytest.raises(rasero.BadInput, match="already has a different reply"):
        rasero.import_replies(folder, [reply("chat", "q1", "2")])
    assert retract(folder, subject="chat", item="q1", reason=" wrong window ") == ("chat", "q1", 1, 0)
    assert rasero.report(folder).figures["subjects"]["chat"]["replies"] == 2
    assert rasero.import_replies(folder, [reply("chat", "q1", "2")]).added == 1

    report = rasero.report(folder)
    [record] = report.figures["retractions"]
    assert (record["item"], record["outcome"], record["reason"]) == ("q1", "incorrect", "wrong window")
    assert report.figures["subjects"]["chat"]["correct"] == 2
    page = (folder / "report.html").read_text("utf-8")
    assert "were retracted, and count in no figure: chat (1)" in page
    assert "&lt;b&gt;Pasted in the wrong box" in page
    assert [row["retracted"] for row in rasero.raw(folder, item="q1")] == [True, False]
    assert query(folder, "SELECT response FROM tries WHERE item = 'q1'") == [(SLIP,), ("2",)]


def test_the_error_for_a_filled_place_gives_the_command_that_frees_it(folder):
    rasero.import_replies(folder, [reply("Ana's chat", "q2", "3", attempt=2)])
    with pytest.raises(rasero.BadInput) as refusal:
        rasero.import_replies(folder, [reply("Ana's chat", "q2", "4", attempt=2)])
    done = cli(*shlex.split(str(refusal.value).partition(": rasero ")[2]))
    assert "Retracted the reply of Ana's chat to q2, attempt 2" in done.stderr
    assert rasero.import_replies(folder, [reply("Ana's chat", "q2", "4", attempt=2)]).added == 1


def test_a_table_does_not_bring_a_retracted_reply_back(folder, capsys):
    retract(folder, subject="chat", item="q1", reason="slip")
    assert rasero.import_replies(folder, [reply("chat", "q1", SLIP), reply("chat", "q3", "6")]) == (1, 0)
    assert "repeat a retracted reply, which added nothing" in capsys.readouterr().err
    assert rasero.import_replies(folder, [reply("chat", "q1", "2"), reply("chat", "q1", SLIP)]) == (1, 0)
    assert query(folder, "SELECT response FROM tries WHERE item = 'q1'") == [(SLIP,), ("2",)]


def test_a_place_can_be_retracted_again_and_never_holds_two_replies(folder):
    for text in ("3", "2"):
        retract(folder, subject="chat", item="q1", reason="slip")
        rasero.import_replies(folder, [reply("chat", "q1", text)])
    assert len(rasero.report(folder).figures["retractions"]) == 2
    with opened(folder) as lab, pytest.raises(rasero.RaseroError):
        lab.store.add_try(Slot("chat", "q1", 1), Reply("ok", "7", imported=True))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"item": "q2"}, "Choose one with --attempt: 1, 2"),
        ({"item": "q1", "attempt": 2}, "Attempts with a reply: 1"),
        ({"item": "q3"}, "nothing to retract"),
        ({"item": "q"}, "12 items start with 'q'"),
        ({"item": "z"}, "no item's id starts with 'z'"),
        ({"item": "q1", "subject": "caht"}, "Did you mean chat"),
        ({"item": "q1", "reason": " "}, "needs a reason"),
    ],
)
def test_an_unclear_retraction_is_refused(folder, arguments, message):
    with pytest.raises(rasero.BadInput, match=message):
        retract(folder, **{"subject": "chat", "reason": "slip"} | arguments)
    assert query(folder, "SELECT * FROM retractions") == []


def test_a_collected_reply_is_never_retracted(folder):
    with opened(folder) as lab:
        lab.store.add_try(Slot("chat", "q3", 1), Reply("ok", "7"))
    with pytest.raises(rasero.BadInput, match="can never be retracted"):
        retract(folder, subject="chat", item="q3", reason="I dislike it")
    with pytest.raises(rasero.BadInput, match=r"another attempt or subject\.$"):
        rasero.import_replies(folder, [reply("chat", "q3", "6")])


def test_retracting_every_reply_does_not_free_the_seal(tmp_path):
    folder = bank(tmp_path / "study")
    rasero.import_replies(folder, [reply("chat", "q1", "3")])
    retract(folder, subject="chat", item="q1", reason="slip")
    assert len(rasero.report(folder).figures["retractions"]) == 1
    assert not rasero.verify(rasero.publish(folder, tmp_path / "bundle").path).differences
    write_lines(folder / "questions.jsonl", [{"id": "q1", "question": "What is three?", "answer": 3}])
    with pytest.raises(rasero.BadInput):
        rasero.plan(folder)


def test_a_bundle_shows_a_retraction_and_cannot_hide_or_move_it(folder, tmp_path):
    retract(folder, subject="chat", item="q1", reason="wrong window")
    rasero.import_replies(folder, [reply("chat", "q1", "2")])
    bundle = rasero.publish(folder, tmp_path / "bundle").path
    [row] = json_lines(bundle / "retractions.jsonl")
    assert json_lines(bundle / "replies.jsonl")[row["reply"] - 1]["response"] == SLIP
    assert json.loads((bundle / "figures.json").read_text("utf-8"))["retractions"][0]["reason"] == "wrong window"
    assert not rasero.verify(bundle).differences

    edits = [[], [row | {"reply": 4}], [row | {"reply": 99}], [row | {"reason": "another"}]]
    for number, rows in enumerate(edits):
        edited = shutil.copytree(bundle, tmp_path / f"edited-{number}")
        write_lines(edited / "retractions.jsonl", rows)
        write_checksums(edited)
        assert rasero.verify(edited).differences
