"""One reply at a time: plain prompts out, a text file in, and a subject's name that may be a slip."""

import os
import subprocess

import pytest
from support.studies import RASERO, bank, cli, query, reply, study

import rasero
from rasero.lab.subject_names import is_one_slip_from


@pytest.fixture
def folder(tmp_path):
    return bank(tmp_path / "study", {"name": "chat", "imported": True}, questions=12)


def test_items_of_a_study_by_id_or_its_start(folder):
    def ids(name):
        return [item["id"] for item in rasero.items(name, study=folder)]

    assert ids("q1") == ["q1"]
    assert ids("q") == ids("bank") == ids(None)
    with pytest.raises(rasero.BadInput, match="no item's id starts with 'q13'"):
        ids("q13")


def test_plain_prompts(folder):
    first, second, *_ = (item["prompt"] for item in rasero.items(study=folder))
    alone = cli("items", "--study", folder, "q2", "--text")
    assert (alone.stdout, alone.stderr) == (f"{second}\n", "===== q2 =====\n")
    assert cli("items", "--study", folder, "--text").stdout.startswith(f"===== q1 =====\n{first}\n\n===== q2 =====\n")


def test_the_command_stores_a_text_file_and_prints_its_verdict(tmp_path):
    folder, file = study(tmp_path, "urban", urban={"only": ["Q1"]}), tmp_path / "reply.txt"
    [item] = rasero.items(study=folder, keys=True)
    text = f"Así, pues, queda:\n\nFinal answer: {item['truth']}"
    file.write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    assert "If the file is one reply, give --subject and --item" in cli("import", folder, file).stderr
    done = cli("import", folder, file, "--subject", "chat", "--item", item["id"][:-1], "--product", "SomeChat 4.5")
    assert done.stdout.startswith("correct: ")
    assert query(folder, "SELECT item, response, version FROM tries") == [(item["id"], text, "SomeChat 4.5")]


@pytest.mark.parametrize(
    ("name", "text", "message"), [("r.csv", "subject,item\n", "is a table"), ("r.rtf", r"{\rtf1 2}", "rich text")]
)
def test_a_file_that_is_not_a_plain_reply_is_refused(folder, name, text, message):
    (folder / name).write_text(text)
    done = cli("import", folder, folder / name, "--subject", "chat", "--item", "q1")
    assert (done.returncode, message in done.stderr) == (2, True)


def test_a_reply_takes_the_first_free_attempt_once(tmp_path):
    folder = bank(tmp_path, attempts=3)

    def stored(text, **more):
        return rasero.import_reply(folder, text, subject="chat", item="q1", **more)[2:5]

    assert stored("Final answer: 2") == (1, True, "correct")
    assert stored("Final answer: 2\n") == (1, False, "correct")
    assert stored("Final answer: 2", attempt=3) == (3, True, "correct")
    assert stored("Final answer: 3") == (2, True, "incorrect")
    for more, message in (
        ({}, "all 3 attempts"),
        ({"attempt": 2}, "--attempt 2 --reason"),
        ({"attempt": 4}, "outside"),
    ):
        with pytest.raises(rasero.BadInput, match=message):
            stored("Final answer: 5", **more)
    rasero.retract(folder, subject="chat", item="q1", attempt=2, reason="by mistake")
    assert stored("Final answer: 3") == (2, True, "incorrect")


def test_likely_slips(folder, capsys):
    [item] = rasero.items("q1", study=folder)
    for text, id, message in ((item["prompt"], "q1", "is the prompt"), (" \n", "q1", "empty"), ("2", "q", "12 items")):
        with pytest.raises(rasero.BadInput, match=message):
            rasero.import_reply(folder, text, subject="chat", item=id)
    rasero.import_reply(folder, "Final answer: 2", subject="chat", item="q1")
    assert capsys.readouterr().err == ""
    rasero.import_reply(folder, "Final answer: 2", subject="chat", item="q2")
    assert "the very same reply to q1" in capsys.readouterr().err


@pytest.mark.parametrize(
    "name", ["chatgtp", "chatgp", "chattgpt", "chatgbt", "ChatGPT", "Chat-GPT", "chátgpt", "hcatgpt"]
)
def test_one_slip(name):
    assert is_one_slip_from(name, "chatgpt")
    assert is_one_slip_from("chatgpt", name)


@pytest.mark.parametrize("names", [("chatgpt", "chatgpt-4o"), ("chat", "ctah"), ("A", "B"), ("o3", "o4"), ("🙂", "🙃")])
def test_more_than_a_slip(names):
    assert not is_one_slip_from(*names)


def test_a_close_name_is_stored_with_a_warning_or_put_to_the_caller(folder, capsys):
    rows = [reply("caht", "q1", "2"), reply("caht", "q2", "4")]
    with pytest.raises(rasero.BadInput, match="Nothing was done"):
        rasero.import_replies(folder, rows, confirm=lambda question: False)
    assert query(folder, "SELECT name FROM subjects") == [("chat",)]
    assert rasero.import_replies(folder, rows) == (2, 0)
    assert capsys.readouterr().err.count("'caht' is new, and its name is very close to 'chat'") == 1

    rasero.import_replies(folder, [reply(name, "q3", "6") for name in ("caht", "gpt-4", "gpt-5", "run-a", "run-b")])
    assert capsys.readouterr().err == ""
    rasero.import_replies(folder, [reply(name, "q3", "6") for name in ("gemini", "gemni")])
    assert "'gemni' is new" in capsys.readouterr().err


@pytest.mark.skipif(os.name == "nt", reason="Windows has no pseudo-terminals")
@pytest.mark.parametrize(("typed", "flags", "stored"), [("\n", [], 0), ("y\n", [], 1), ("", ["--yes"], 1)])
def test_at_a_terminal_a_close_name_is_asked_about(folder, typed, flags, stored):
    (folder / "reply.txt").write_text("2")
    ours, theirs = os.openpty()
    os.write(ours, typed.encode())
    command = [*RASERO, "import", folder, folder / "reply.txt", "--subject", "caht", "--item", "q1", *flags]
    subprocess.run(command, stdin=theirs, stderr=theirs, stdout=subprocess.DEVNULL, check=False)
    shown = os.read(ours, 10_000).decode()
    os.close(ours)
    os.close(theirs)
    assert ("another subject? [y/N]" in shown) == (not flags)
    assert query(folder, "SELECT count(*) FROM tries") == [(stored,)]
