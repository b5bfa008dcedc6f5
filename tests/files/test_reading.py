"""Files with no header, Parquet, lists and frames."""

import sys
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest
from support.studies import bank

import rasero
from rasero import BadInput
from rasero.files.reading import Columns, read_table, rows_from

NUMBERED = Columns(["question"], {"1": "question"}, numbered=True)
NAMED = Columns(["id", "question", "answer"], {"pregunta": "question"})


def table(folder, name, text, columns):
    (folder / name).write_text(text, "utf-8")
    return read_table(folder / name, columns).rows


@pytest.mark.parametrize(
    ("name", "text", "questions"),
    [
        ("a.tsv", '"Hola", dijo. ¿Cuántos?\t1\nMide 5" de largo\t2\n', ['"Hola", dijo. ¿Cuántos?', 'Mide 5" de largo']),
        ("a.tsv", '"Abre\t1\ncierra"\t2\n', ['"Abre', 'cierra"']),
        ("a.txt", '"Dos\nlíneas, ""sí"""\t1\n\nb, c\t2\n', ['Dos\nlíneas, "sí"', "b, c"]),
        ("a.csv", '"a; b, c",1\r\nanswer,2\r\n', ["a; b, c", "answer"]),
        ("a.csv", "a, b;1\nc, d;2\n", ["a, b", "c, d"]),
    ],
)
def test_a_file_with_no_header(tmp_path, name, text, questions):
    rows = table(tmp_path, name, text, NUMBERED)
    assert [row.cells for row in rows] == [{"question": q, "2": str(n)} for n, q in enumerate(questions, 1)]
    assert rows[0].as_written() == {"1": questions[0], "2": "1"}


def test_an_unquoted_delimiter_does_not_shift_a_numbered_row(tmp_path):
    with pytest.raises(BadInput, match="line 2: it has 3 cells"):
        table(tmp_path, "a.csv", "a,1\nb, c,2\nd,3\n", NUMBERED)


@pytest.mark.parametrize(
    ("name", "text"), [("a.csv", "Pregunta,Body\n?,b\n"), ("a.json", '{"Pregunta":"?","Body":"b"}')]
)
def test_cells_by_their_headers_as_written(tmp_path, name, text):
    [row] = table(tmp_path, name, text, NAMED)
    assert (row.cells, row.as_written()) == ({"question": "?", "Body": "b"}, {"Pregunta": "?", "Body": "b"})


@pytest.mark.parametrize("compression", ["snappy", "zstd", "gzip", "uncompressed"])
def test_parquet_with_lists_and_structs(tmp_path, compression):
    nested = {"options": ["x", "ñ"], "choices": {"text": ["x"], "label": ["A"]}, "steps": [{"n": 1}]}
    frame = pl.DataFrame([{"id": 1.0, "answer": 0.1, "level": "a", **nested}, {"id": None, "answer": float("nan")}])
    frame = frame.cast({"answer": pl.Float32, "level": pl.Categorical})
    frame.write_parquet(tmp_path / "a.parquet", compression=compression, row_group_size=1)
    first, second = read_table(tmp_path / "a.parquet", NAMED).rows
    assert first.cells == {"id": 1, "answer": Decimal("0.1"), "level": "a", **nested}
    assert first.text("id") == "1"
    assert set(second.cells.values()) == {None}


def test_parquet_that_cannot_be_read(tmp_path, monkeypatch):
    path = tmp_path / "a.parquet"
    pl.DataFrame({"id": range(99)}).write_parquet(path)
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(BadInput, match=r"a\.parquet: cannot open it as Parquet"):
        read_table(path, NAMED)
    monkeypatch.setitem(sys.modules, "arro3.io", None)
    with pytest.raises(BadInput, match=r"rasero\[parquet\]"):
        read_table(path, NAMED)


@pytest.mark.parametrize(
    "rows",
    [
        pd.DataFrame({"id": ["a", "b"], "n": [7, None], "x": np.float32([0.1, "nan"]), "l": [np.array([1, 2]), None]}),
        pd.DataFrame(
            {"n": pd.array([7, pd.NA]), "x": pd.array([0.1, None]), "l": [[1, 2], pd.NaT]},
            index=pd.Index(["a", "b"], name="id"),
        ),
        pl.DataFrame({"id": ["a", "b"], "n": [7.0, float("nan")], "x": [0.1, None], "l": [[1, 2], None]}),
        pl.LazyFrame({"id": ["a", "b"], "n": [7, None], "x": [0.1, None], "l": [[1, 2], None]}).cast({"x": pl.Float32}),
        [
            {"id": np.str_("a"), "n": np.int64(7), "x": np.float32(0.1), "l": np.array([1, 2])},
            {"id": "b", "n": pd.NA, "x": float("nan"), "l": None},
        ],
    ],
)
def test_frames_and_lists_give_plain_cells(rows):
    plain = [{"id": "a", "n": 7, "x": 0.1, "l": [1, 2]}, {"id": "b", "n": None, "x": None, "l": None}]
    assert repr([row.cells for row in rows_from(rows, NAMED)]) == repr(plain)


def test_a_long_integer_in_a_column_of_floats_is_refused():
    typed, rounded = rows_from(pd.DataFrame({"answer": [6.02e23, float(349625969488102520908371)]}), NAMED)
    assert typed.text("answer") == "602" + "0" * 21
    with pytest.raises(BadInput, match="rounded"):
        rounded.text("answer")


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ({"id": [1]}, "not a dict"),
        (None, "not a NoneType"),
        (["a"], "row 1: expected a dict"),
        (pd.DataFrame([[1, 2]], columns=["id", "id"]), "two columns"),
    ],
)
def test_what_is_no_table_is_told(rows, cause):
    with pytest.raises(BadInput, match=cause):
        rows_from(rows, NAMED)


@pytest.mark.parametrize("shape", [list, pd.DataFrame, pl.DataFrame])
def test_replies_are_imported_from_a_list_or_a_frame(tmp_path, shape):
    slot = {"item": "q1", "attempt": 1}
    rows = [
        {"subject": "a", **slot, "response": "Final answer: 2", "output_tokens": 5},
        {"subject": "b", **slot, "response": None, "output_tokens": None},
    ]
    assert rasero.import_replies(bank(tmp_path), file=shape(rows)) == (2, 0)
    assert rasero.import_replies(tmp_path, rows) == (0, 2)
    stored = [row for row in rasero.export(tmp_path) if row["status"] == "ok"]
    assert [(row["verdict"], row["output_tokens"]) for row in stored] == [("correct", 5), ("no_answer", None)]
    with pytest.raises(BadInput, match="no replies in the rows"):
        rasero.import_replies(tmp_path, shape([]))


@pytest.mark.parametrize("text", ["```csv\nid,answer\na,1\n```\n", '```\r\n\r\n{"id": "a", "answer": "1"}\r\n```'])
def test_a_table_copied_with_its_code_fence(tmp_path, text):
    [row] = table(tmp_path, "a.txt", text, NAMED)
    assert (row.cells, row.place[-6:]) == ({"id": "a", "answer": "1"}, "line 3")


def test_a_missing_number_as_r_writes_it(tmp_path):
    (bank(tmp_path) / "r.csv").write_text("subject,item,attempt,response,seconds,input_tokens\nm,q1,1,NA,NA,NaN\n")
    rasero.import_replies(tmp_path, tmp_path / "r.csv")
    row = rasero.export(tmp_path)[0]
    assert (row["response"], row["seconds"], row["input_tokens"]) == ("NA", None, None)


def test_a_broken_json_list_is_not_told_to_become_json_lines(tmp_path):
    path = tmp_path / "rows.json"
    path.write_text('[\n {"response": "1", "truth": "1"},\n {"response": }\n]')
    with pytest.raises(BadInput, match=r"line 3: not valid JSON .* Mend the list"):
        rasero.check(path)
