import copy
import csv
import dataclasses
import io
import pickle
import shutil
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.studies import ROOT, bank, cli, json_lines, reply, study, write_lines

import rasero
from rasero import BadInput
from rasero.commands.export import write_export
from rasero.core.records import Reply
from rasero.files import text, writing
from rasero.files.reading import Columns, read_table
from rasero.lab.judging import judged
from rasero.lab.reading import as_sealed
from rasero.reporting import replies

AWAITED = {"name": "m", "imported": True}


def long_text(n, length):
    return f"Start {n}. " + 'Así, "x" < y 😊\n' * (length // 15) + f"Final answer: {2 * n}"


def with_replies(folder, count, length, **more):
    bank(folder, AWAITED, questions=count)
    rasero.import_replies(folder, [reply("m", f"q{n}", long_text(n, length), **more) for n in range(1, count + 1)])
    return folder


def peak_of(action):
    tracemalloc.start()
    try:
        action()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("command", ["report", "plan", "jsonl", "csv", "xlsx"])
def test_a_command_holds_a_few_texts_at_a_time(tmp_path, monkeypatch, command):
    monkeypatch.setattr(replies, "_TEXT_BUDGET", 50_000)
    monkeypatch.setattr(text, "MAX_BYTES", 100_000)  # reading the questions reserves this much
    count, length = 80, 20_000
    folder = with_replies(tmp_path / "study", count, length, working="w" * length)

    def action():
        if command in ("report", "plan"):
            return getattr(rasero, command)(folder)
        return write_export(folder, tmp_path / f"out.{command}")

    action()  # the imports
    (tmp_path / f"out.{command}").unlink(missing_ok=True)
    all_texts = 4 * count * length  # with an emoji, a character takes four bytes
    assert peak_of(action) < all_texts / 2


@pytest.mark.parametrize("format", ["html", "csv"])
def test_a_coder_s_packet_is_written_a_text_at_a_time(tmp_path, monkeypatch, format):
    monkeypatch.setattr(text, "MAX_BYTES", 100_000)
    count, length = 80, 20_000
    folder = study(tmp_path / "study", "bank", AWAITED)
    shutil.copy(ROOT / "src/rasero/protocols/urban/codebook.toml", folder)
    questions = [{"id": f"q{n}", "question": f"Why {n}?", "answer": "NO_COMPUTABLE"} for n in range(count)]
    write_lines(folder / "questions.jsonl", questions)
    rasero.import_replies(folder, [reply("m", f"q{n}", f"😊 {'x' * length} End {n}.") for n in range(count)])
    [packet] = rasero.code_export(folder, "A", tmp_path, format=format).paths
    assert all(f"End {n}." in packet.read_text("utf-8") for n in range(count))
    assert peak_of(lambda: rasero.code_export(folder, "B", tmp_path, format=format)) < 4 * count * length / 2


def test_a_reply_left_in_the_store_is_still_a_reply(tmp_path):
    with as_sealed(with_replies(tmp_path, 1, 5000, working="w" * 900)) as lab:
        [row] = judged(lab).rows
        expected = Reply("ok", long_text(1, 5000), imported=True, notes={"working": "w" * 900})
        assert row.reply == expected
        assert expected == row.reply
        assert dataclasses.asdict(row.reply) == dataclasses.asdict(expected)
        assert not hasattr(row.reply, "colour")
        changed = dataclasses.replace(row.reply, status="truncated")
        copies = [copy.deepcopy(row.reply), pickle.loads(pickle.dumps(row.reply))]
    assert copies == [expected, expected]
    assert changed == dataclasses.replace(expected, status="truncated")


@pytest.mark.parametrize("budget", [600, 2002])
def test_the_page_says_exactly_what_it_leaves_out(tmp_path, monkeypatch, budget):
    monkeypatch.setattr(replies, "_TEXT_BUDGET", budget)
    report = rasero.report(with_replies(tmp_path, 2, 9000))
    page, said, each = report.path.read_text("utf-8"), long_text(1, 9000), budget // 4
    shown = f"{said[:each]}\n[… {len(said) - 2 * each} characters left out …]\n{said[-each:]}"
    assert writing.json_text(shown).replace("<", "\\u003c") in page
    assert "The longest texts are shortened here" in page
    assert report.figures["subjects"]["m"]["correct"] == 2


@pytest.mark.parametrize("format", ["jsonl", "csv", "xlsx"])
@pytest.mark.parametrize("given_as", [list, iter])
def test_tables_keep_long_texts_and_late_columns(tmp_path, format, given_as):
    rows = [
        {"id": "a", "text": "😊" * 16_384},
        {"id": "b", "text": "<r>a & <b></r>"},
        {"id": "c", "text": "x" * 100_000, "late": "y" * 32_768},
        {"id": "d", "text": "x" * 32_767},
    ]
    writing.write_table(given_as(rows), path := tmp_path / f"table.{format}")
    read = read_table(path, Columns(("id", "text"))).rows
    assert [{name: cell for name, cell in row.cells.items() if cell} for row in read] == rows


@given(st.lists(st.none() | st.booleans() | st.floats() | st.text("a,\"\r\n ñ\t'").map("a{}".format), max_size=3))
def test_a_line_of_csv_is_what_the_standard_library_writes(cells):
    expected = io.StringIO()
    csv.writer(expected).writerow(cells)
    assert writing._csv_line(cells).decode() == expected.getvalue()


def test_an_imported_subject_has_rows_to_fill_in_before_its_first_reply(tmp_path):
    folder, out = bank(tmp_path / "study", AWAITED), tmp_path / "rows.jsonl"
    assert "3 of 3 planned replies are missing" in cli("export", folder, "--out", out).stderr
    rows = json_lines(out)
    assert rows == rasero.export(folder)
    assert [(row["subject"], row["item"], row["status"]) for row in rows] == [
        ("m", f"q{n}", "missing") for n in (1, 2, 3)
    ]
    assert "What is twice 1?" in rows[0]["prompt"]
    assert rasero.report(folder).figures["planned"] == 0

    rows[0] |= {"response": "Final answer: 2", "status": "ok"}
    write_lines(out, rows)
    with pytest.raises(BadInput, match="Import it first"):
        rasero.export(folder, out=out)
    assert json_lines(out) == rows
    rasero.import_replies(folder, out)
    assert [row["verdict"] for row in rasero.export(folder, out=out)] == ["correct", "no_answer", "no_answer"]


def test_a_workbook_that_is_no_export_is_not_replaced(tmp_path):
    writing.write_table([{"id": "a", "prompt": "b"}], out := tmp_path / "mine.xlsx")
    with pytest.raises(BadInput, match="not an earlier export"):
        rasero.export(bank(tmp_path / "study", AWAITED), out=out)
