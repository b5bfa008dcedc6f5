"""`export(codes=True)`: what each coder said."""

import csv
import json

import openpyxl
import pytest
from support.studies import edit
from support.waves import code, coded, slots, wave

import rasero
from rasero import BadInput

DISPUTED, AGREED = slots(["model-x"], runs=1)[:2]


@pytest.fixture
def folder(tmp_path):
    rasero.init(tmp_path, "frames")
    wave(tmp_path, ["model-x"], runs=1)
    code(tmp_path, [coded(DISPUTED, "Bea", "0300"), coded(DISPUTED, "Ana", "0200", note="first thought")])
    code(tmp_path, [coded(DISPUTED, "Ana", "0100", note="=¿irónico?"), *(coded(AGREED, c) for c in ("Ana", "Bea"))])
    return tmp_path


def adjudicate(folder):
    rasero.code_adjudicate(folder, "Cruz", folder / "pages")
    code(folder, [DISPUTED | {"coder": "Cruz", "ACEP": 3, "note": "It speaks of pain."}])


def read(path):
    if path.suffix == ".xlsx":
        header, *rows = openpyxl.load_workbook(path).active.values
        return [dict(zip(header, row, strict=True)) for row in rows]
    lines = path.read_text("utf-8").splitlines()
    return list(csv.DictReader(lines) if path.suffix == ".csv" else map(json.loads, lines))


@pytest.mark.parametrize("format", ["jsonl", "csv", "xlsx"])
def test_each_coders_codes_and_the_ruling_are_written(folder, format):
    out = folder / f"own.{format}"
    rasero.export(folder, out=out, codes=True)
    adjudicate(folder)
    rasero.export(folder, out=out, codes=True)
    rows = read(out)
    assert [(row["coder"], row["kind"], row["ACEP"], row["coding"]) for row in rows] == [
        ("Ana", "person", "1", "adjudicated"),
        ("Bea", "person", "3", "adjudicated"),
        ("Cruz", "adjudicator", "3", "adjudicated"),
        ("Ana", "person", "0", "agreed"),
        ("Bea", "person", "0", "agreed"),
    ]
    assert rows[0]["note"] == ("'=¿irónico?" if format == "csv" else "=¿irónico?")
    assert rows[2]["note"] == "It speaks of pain."


def test_it_says_that_it_unblinds_until_all_is_settled(folder, capsys):
    def told():
        rasero.export(folder, codes=True)
        return capsys.readouterr().err

    assert "Round 1 is still open" in told()
    adjudicate(folder)
    assert "Keep them from the coders and the adjudicator" in told()
    code(folder, [coded(slots(["model-x"], runs=1)[2], coder) for coder in ("Ana", "Bea")])
    assert told() == ""


def test_only_the_round_of_the_figures_is_given(folder, capsys):
    edit(folder / "codebook.toml", 'version = "1"', 'version = "2"')
    code(folder, [coded(AGREED, "Ana", "2000")])
    assert [(row["round"], row["NEG"]) for row in rasero.export(folder, codes=True)] == [(2, "2")]
    assert "`publish` has every round" in capsys.readouterr().err


def test_a_coders_own_file_is_not_overwritten(folder):
    with pytest.raises(BadInput, match="is not an earlier export"):
        rasero.export(folder, out=folder / "codes.jsonl", codes=True)


def test_a_study_without_codes_says_so(tmp_path):
    with pytest.raises(BadInput, match="no codes yet"):
        rasero.export(wave(tmp_path), codes=True)
