"""An export filled in and imported, replies that a sheet has cut, and files too long to hold."""

import csv
import json
import tracemalloc

import openpyxl
import pytest
from support.mock import failure, right_answer
from support.studies import bank, cli, json_lines, query, reply, study, write_lines

import rasero
from rasero import BadInput

FORMATS = ["jsonl", "csv", "xlsx"]


def rows_of(path):
    if path.suffix == ".jsonl":
        return json_lines(path)
    if path.suffix == ".csv":
        with path.open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))
    header, *rows = openpyxl.load_workbook(path).active.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def saved(path, rows):
    header = list(dict.fromkeys(name for row in rows for name in row))
    grid = [header, *([row.get(name) for name in header] for row in rows)]
    if path.suffix == ".jsonl":
        write_lines(path, rows)
    elif path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(grid)
    else:
        book = openpyxl.Workbook()
        for line in grid:
            book.active.append(line)
        book.save(path)
    return path


@pytest.fixture
def half_done(tmp_path, mock):
    """q1 has a reply, q2 and q3 failed, and second attempts were never asked."""
    mock.answer = lambda seen: right_answer(seen) if "1" in seen.prompt else failure(400)
    rasero.run(bank(tmp_path, mock.subject(retries=0)), progress=False)
    return bank(tmp_path, mock.subject(retries=0), attempts=2)


def first_prompts(folder):
    rasero.plan(folder)
    return query(folder, "SELECT id, prompt FROM items LIMIT 2")


def exported(folder, suffix):
    path = folder / f"out.{suffix}"
    rasero.export(folder, out=path)
    return path, {(row["item"], int(row["attempt"])): row for row in rows_of(path)}


@pytest.mark.parametrize("suffix", FORMATS)
def test_an_export_filled_in_is_stored_as_replies(half_done, suffix, capsys):
    path, rows = exported(half_done, suffix)
    assert (rows["q2", 1]["status"], rows["q1", 2]["status"]) == ("error", "missing")
    rows["q2", 1]["response"] = "Final answer: 4"
    rows["q1", 2] |= {"response": "Final answer: 3", "pasted_by": "me", "seconds": 7}
    saved(path, list(rows.values()))
    assert [rasero.import_replies(half_done, path) for _ in range(2)] == [(2, 1), (0, 3)]
    assert "no response, which added nothing: 3." in capsys.readouterr().err
    now = {(row["item"], row["attempt"]): row for row in rasero.export(half_done)}
    shown = ("status", "verdict", "notes", "seconds", "date", "error")
    assert [now["q2", 1][name] for name in shown] == ["ok", "correct", None, None, None, None]
    assert [now["q1", 2][name] for name in shown] == ["ok", "incorrect", {"pasted_by": "me"}, 7, None, None]
    assert query(half_done, "SELECT count(*) FROM tries") == [(5,)]


@pytest.mark.parametrize("status", ["ok", None])
def test_unfilled_rows_do_not_become_empty_replies(half_done, status):
    path, rows = exported(half_done, "csv")
    assert rasero.import_replies(half_done, saved(path, [row | {"status": status} for row in rows.values()])) == (0, 1)


def test_an_export_cut_down_to_a_few_columns(half_done):
    rows = [reply("m", "q2", "4", status="error"), reply("m", "q2", "4", 2, status="missing")]
    assert rasero.import_replies(half_done, [*rows, reply("m", "q3", "", 2, status="missing")]) == (2, 0)
    assert [row["status"] for row in rasero.export(half_done) if row["item"] == "q2"] == ["ok", "ok"]


def test_a_missing_reply_keeps_the_users_own_columns(tmp_path):
    rows = [reply("m", "q1", "", status="missing", why="power cut")]
    assert [rasero.import_replies(bank(tmp_path), rows) for _ in range(2)] == [(1, 0), (0, 1)]
    assert rasero.export(tmp_path)[0]["notes"] == {"why": "power cut"}
    assert rasero.import_replies(tmp_path, rasero.export(tmp_path)) == (0, 0)
    assert rasero.import_replies(tmp_path, [reply("m", "q1", "2")]) == (1, 0)


def test_a_logged_error_message_is_no_reply(tmp_path, capsys):
    rows = [reply("m", "q1", "Error 500", status="error"), reply("m", "q1", "Error 429", status="error")]
    assert rasero.import_replies(bank(tmp_path / "a"), rows) == (2, 0)
    assert "set status to ok): 2." in capsys.readouterr().err
    for folder in (tmp_path / "a", bank(tmp_path / "copy")):
        rasero.import_replies(folder, rasero.export(tmp_path / "a"))
        assert rasero.export(folder)[0]["status"] == "error"


@pytest.mark.parametrize(
    ("protocol", "suffix"), [("bank", "csv"), ("urban", "xlsx"), ("scheduling", "csv"), ("frames", "jsonl")]
)
def test_what_the_export_works_out_is_no_note(tmp_path, protocol, suffix):
    first, copy = (bank(tmp_path / n) if protocol == "bank" else study(tmp_path / n, protocol, seed=1) for n in "ab")
    item = first_prompts(first)[0][0]
    rasero.import_replies(first, [reply("m", item, "  Final answer: 3", by="me")])
    path, _ = exported(first, suffix)
    assert rasero.import_replies(first, path) == (0, 1)
    assert rasero.import_replies(copy, path) == (1, 0)
    assert query(copy, "SELECT notes FROM tries") == [('{"by": "me"}',)]


def test_a_users_own_prompt_column_draws_a_warning_and_is_kept(tmp_path, capsys):
    assert rasero.import_replies(bank(tmp_path), [reply("m", "q1", "2", prompt="template B")]) == (1, 0)
    assert "prompt is not the sealed one" in capsys.readouterr().err
    assert rasero.export(tmp_path)[0]["notes"] == {"prompt": "template B"}


def test_an_exported_row_with_another_prompt_is_refused(tmp_path):
    (_, prompt), (_, another) = first_prompts(bank(tmp_path))
    with pytest.raises(BadInput, match=r"row 1: its prompt is not the one sealed for q1"):
        rasero.import_replies(tmp_path, [reply("m", "q1", "4", prompt=another, verdict="no_answer")])
    resaved = prompt.replace("\n", "\r\n") + "\n"
    assert rasero.import_replies(tmp_path, [reply("m", "q1", "2", Prompt=resaved)]) == (1, 0)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize("cut", ["a" * 32_767, "😀" + "a" * 32_765], ids=["plain", "emoji"])
def test_a_reply_cut_by_a_sheet_is_refused(tmp_path, suffix, cut):
    path = bank(tmp_path) / f"r.{suffix}"
    with pytest.raises(BadInput, match="32,767"):
        rasero.import_replies(tmp_path, saved(path, [reply("m", "q1", cut)]))
    rows = [reply("m", "q1", cut) | {"response (2)": "rest"}, reply("m", "q2", cut[:-1])]
    assert rasero.import_replies(tmp_path, saved(path, rows)) == (2, 0)
    assert query(tmp_path, "SELECT response, notes FROM tries") == [(cut + "rest", None), (cut[:-1], None)]
    assert rasero.import_replies(tmp_path, saved(path, [reply("m", "q1", cut)])) == (0, 1)


def test_a_reply_that_may_have_passed_through_a_sheet_is_told(tmp_path):
    done = cli("import", bank(tmp_path), "-", stdin=json.dumps(reply("m", "q1", "a" * 32_767)))
    assert (done.returncode, "32,767" in done.stderr, "Imported 1" in done.stderr) == (0, True, True)


def in_script(text, zero):
    return text.translate({ord("0") + digit: ord(zero) + digit for digit in range(10)})


@pytest.mark.parametrize("zero", "０٠۰०𝟎")
def test_digits_of_other_scripts(tmp_path, zero):
    numbers = {"attempt": "1", "seconds": "12.5", "input_tokens": "1,200", "output_tokens": "34"}
    row = reply("m", "q1", "2") | {name: in_script(number, zero) for name, number in numbers.items()}
    rasero.import_replies(bank(tmp_path), [row])
    assert [rasero.export(tmp_path)[0][name] for name in numbers] == [1, 12.5, 1200, 34]
    cases = [("1234", "1,234", True), ("0", "42", False), ("2x+1", "1+2x", True), ("2x+1", "2x+2", False)]
    for truth, answer, is_right in cases:
        for key, said in [(in_script(truth, zero), answer), (truth, in_script(answer, zero))]:
            [checked] = rasero.check([{"truth": key, "response": f"Final answer: {said}"}])
            assert checked["verdict"] == ("correct" if is_right else "incorrect")


@pytest.mark.parametrize("suffix", ["jsonl", "csv"])
def test_a_long_file_is_never_held(tmp_path, suffix):
    rows = [reply("m", "q1", f"{n} año " * 5_000, n) for n in range(1, 601)]
    path = saved(bank(tmp_path, attempts=600) / f"r.{suffix}", rows)
    rasero.import_replies(tmp_path, rows[:1])
    tracemalloc.start()
    try:
        assert [rasero.import_replies(tmp_path, path) for _ in range(2)] == [(599, 1), (0, 600)]
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 2
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("last", [b'{"subject": "m", "it', b"\xff\n"])
def test_a_fault_in_the_last_line_stores_nothing(tmp_path, last):
    rows = [json.dumps(reply("m", "q1", "ñ" * 9_000, n), ensure_ascii=False) + "\n" for n in range(1, 101)]
    (bank(tmp_path, attempts=100) / "r.jsonl").write_bytes("".join(rows).encode() + last)
    with pytest.raises(BadInput, match="line 101"):
        rasero.import_replies(tmp_path, tmp_path / "r.jsonl")
    assert query(tmp_path, "SELECT count(*) FROM tries") == [(0,)]


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "cp850"])
def test_a_code_page_that_shows_only_far_down(tmp_path, encoding):
    text = f"subject,item,attempt,response\rm,q1,1,{'a ' * 150_000}\rm,q2,1,¿Qué año? La población creció más.\r"
    (bank(tmp_path) / "r.csv").write_bytes(text.encode(encoding))
    rasero.import_replies(tmp_path, tmp_path / "r.csv")
    assert rasero.export(tmp_path)[1]["response"] == "¿Qué año? La población creció más."


def test_replies_moved_to_another_study_by_export_make_a_bundle_that_holds(tmp_path, mock):
    first, second = bank(tmp_path / "first", mock.subject(), attempts=1), bank(tmp_path / "second", attempts=1)
    rasero.run(first, progress=False)
    rasero.import_replies(second, rasero.export(first))
    assert all(row["date"] and row["finish_reason"] for row in rasero.export(second))
    assert rasero.verify(rasero.publish(second, tmp_path / "bundle").path).differences == []
