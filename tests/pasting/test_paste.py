"""What a pasting page holds, and what `import` makes of its file."""

import json
import re

import pytest
from support.studies import bank, cli, edit, query, reply, study, write_lines

import rasero


def assignment(path):
    return json.loads(re.search(r'id="data">(.*?)</script>', path.read_text("utf-8"), re.DOTALL)[1])


def saved_rows(folder, *responses, subject="chat"):
    """The rows that the page would save with these replies to its first prompts."""
    data = assignment(rasero.paste(folder, subject=subject).path)
    shared = {"subject": data["subject"], "product": "SomeChat", "version": "", "seal": data["seal"]}
    return [
        shared | {"paste_id": at["id"], "attempt": at["attempt"], "prompt": data["prompts"][at["id"]], "response": text}
        for at, text in zip(data["places"], responses, strict=False)
    ]


@pytest.mark.parametrize(
    ("protocol", "options"),
    [
        ("urban", {"only": ["Q1"], "families": ["zipf-*"], "levels": [1], "count": 1}),
        ("certified", {"levels": [1]}),
        ("scheduling", {}),
        ("frames", {"interface": "consumer"}),
    ],
)
def test_a_page_has_the_prompts_and_nothing_else_of_the_items(protocol, options, tmp_path):
    folder = study(tmp_path, protocol, seed=1, attempts=2, **{protocol: options})
    page, items = rasero.paste(folder, subject="chat"), rasero.items(study=folder)
    data = assignment(page.path)
    assert sorted(data.pop("prompts").values()) == sorted(item["prompt"] for item in items)
    assert [place["attempt"] for place in data["places"]] == [1] * len(items) + [2] * len(items)
    assert set(data) == {"subject", "seal", "storage", "language", "preamble", "places"}
    assert all(re.fullmatch(r"r[0-9a-f]{12}", place.pop("id")) for place in data["places"])
    assert {name for place in data["places"] for name in place} == {"attempt", "retracted"}
    [(salt,)] = query(folder, "SELECT value ->> '$' FROM study WHERE name = 'salt'")
    assert salt not in page.path.read_text("utf-8")

    rasero.import_replies(folder, saved_rows(folder, *map(str, range(page.replies))))
    assert rasero.paste(folder, subject="chat") == (None, 0, [])


def test_a_page_asks_only_for_what_is_missing(tmp_path):
    folder = bank(tmp_path, attempts=2)
    rows = [reply("chat", "q1", "2"), reply("chat", "q2", "", status="error"), reply("other", "q3", "6")]
    rasero.import_replies(folder, rows)
    assert rasero.import_replies(folder, saved_rows(folder, *"abcdefg")) == (5, 0)
    stored = query(folder, "SELECT item, attempt FROM tries WHERE version = 'SomeChat'")
    assert stored == [("q2", 1), ("q3", 1), ("q1", 2), ("q2", 2), ("q3", 2)]


def test_all_the_changed_replies_of_a_save_are_named_at_once(tmp_path):
    folder = bank(tmp_path, questions=4)
    rows = saved_rows(folder, *"abcd")
    rasero.import_replies(folder, rows[:3])
    later = [row | {"response": text} for row, text in zip(rows, "xbyd", strict=True)]
    with pytest.raises(rasero.BadInput, match=r"(?s)reply to q1.*stored reply: 1\.\n.*: chat, q3, attempt 1$"):
        rasero.import_replies(folder, later)
    assert query(folder, "SELECT response FROM tries") == [("a",), ("b",), ("c",)]


def test_a_pages_file_given_to_the_wrong_import_names_the_right_one(tmp_path):
    folder = study(tmp_path / "wave", "frames", frames={"interface": "consumer"})
    write_lines(tmp_path / "pasted.jsonl", saved_rows(folder, "Al mar."))
    with pytest.raises(rasero.BadInput, match="Use `rasero import`"):
        rasero.code_import(folder, tmp_path / "pasted.jsonl")
    with pytest.raises(rasero.BadInput, match="Use `rasero code import`"):
        rasero.import_replies(folder, [{"id": "r0123456789ab", "coder": "Ana", "NEG": "1"}])


def test_a_later_save_never_changes_a_reply_in_silence(tmp_path, capsys):
    folder = bank(tmp_path)
    first, second, third = saved_rows(folder, "3", "4", "6")
    rasero.import_replies(folder, [first])
    mended = first | {"response": "2"}
    with pytest.raises(rasero.BadInput, match=r"different reply to q1.*rasero retract"):
        rasero.import_replies(folder, [second, mended])
    assert query(folder, "SELECT response FROM tries") == [("3",)]

    assert rasero.import_replies(folder, [first | {"version": "4.5"}, second]) == (1, 1)
    assert "already stored with another product or version, which they keep: 1" in capsys.readouterr().err
    rasero.retract(folder, subject="chat", item="q1", reason="slip")
    assert rasero.import_replies(folder, [first | {"version": "4.5"}, third | {"response": third["prompt"]}]) == (1, 0)
    remarks = capsys.readouterr().err
    assert "repeat a retracted reply" in remarks
    assert "only repeat their prompt" in remarks
    assert rasero.import_replies(folder, [mended, second]) == (1, 1)


def test_a_file_is_good_only_while_its_seal_holds(tmp_path):
    folder, twin = bank(tmp_path / "study"), bank(tmp_path / "twin")
    replaced = saved_rows(folder, "2")
    with pytest.raises(rasero.BadInput, match="made for another study"):
        rasero.import_replies(twin, replaced)

    edit(folder / "questions.jsonl", "twice 1", "two times 1")
    with pytest.raises(rasero.BadInput, match="no page was written"):
        rasero.paste(folder, subject="chat")
    rasero.plan(folder)
    with pytest.raises(rasero.BadInput, match="made for an earlier seal"):
        rasero.import_replies(folder, replaced)

    [row] = saved_rows(folder, "2")
    with (folder / "questions.jsonl").open("a") as questions:
        questions.write('{"id": "q4", "question": "What is twice 4?", "answer": 8}\n')
    rasero.plan(folder, extend=True)
    for change, message in (({"paste_id": "q1"}, "no item's"), ({"prompt": "Another?"}, "not the one sealed")):
        with pytest.raises(rasero.BadInput, match=message):
            rasero.import_replies(folder, [row | change])
    assert rasero.import_replies(folder, [row]) == (1, 0)


def test_a_condition_s_system_prompt_and_examples_start_the_message(tmp_path):
    told = {"name": "told", "system": "Think.", "examples": [{"user": "1+1?", "assistant": "2"}]}
    folder = bank(tmp_path, {"name": "chat", "imported": True}, conditions=[{"name": "alone"}, told])
    with pytest.raises(rasero.BadInput, match="Write one of chat/alone, chat/told"):
        rasero.paste(folder, subject="chat")
    assert assignment(rasero.paste(folder, subject="chat/alone").path)["preamble"] == ""
    for name in ("chat/told", "undeclared/told"):
        page = rasero.paste(folder, subject=name)
        assert re.fullmatch(r"Think\.\n.*1\+1\?.*\n2\n.*", assignment(page.path)["preamble"], re.DOTALL)
        assert "start of each message" in page.warnings[0]


def test_a_wave_by_api_has_anchors_that_a_chat_cannot_give(tmp_path):
    folder = study(tmp_path, "frames", frames={"wave": "pilot", "excluded": {"searcher": "It searches."}})
    page = rasero.paste(folder, subject="chat")
    assert page.replies == 18
    assert "6 anchors" in page.warnings[0]
    with pytest.raises(rasero.BadInput, match="excludes searcher"):
        rasero.paste(folder, subject="searcher")


def test_the_command_writes_where_it_is_told_and_over_nothing_else(tmp_path):
    folder = bank(tmp_path / "study", {"name": "chat", "imported": True})
    done = cli("paste", folder, "--subject", "caht", "--out", tmp_path / "pages", "--lang", "es")
    assert "very close to 'chat'" in done.stderr
    assert assignment(tmp_path / "pages/paste-caht.html")["language"] == "es"
    assert rasero.paste(folder, subject="../a b").path == folder / "paste-..-a-b.html"
    with pytest.raises(rasero.BadInput, match="not a pasting page"):
        rasero.paste(folder, subject="chat", out=write_lines(tmp_path / "report.html", [{}]))
