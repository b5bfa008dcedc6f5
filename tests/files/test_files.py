"""Files as people save them give what a clean file gives, or an error that names the cause."""

import csv
import datetime
import io
import json
import unicodedata
import zipfile
from html import escape

import openpyxl
import pytest
from support.studies import bank, cli, reply, study, write_lines
from support.waves import coded, slots, wave

import rasero
from rasero import BadInput
from rasero.files import text as text_files

HEADER = ["id", "question", "answer", "tolerance"]
BIG = "349625969488102520908371"
ROWS = [["1", 'Año, "uno";\ny dos', "13.33", "±0.01"], ["2", "¿Qué?", BIG, "exact"], ["3", "Más", "1.266", "±1%"]]
KEYS = [("13.33", "abs:0.01"), (BIG, "exact"), ("1.266", "rel:0.01")]


def delimited(rows, encoding="utf-8", **format):
    text = io.StringIO()
    csv.writer(text, **format).writerows(rows)
    return text.getvalue().encode(encoding)


def xlsx(*sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def ods(rows, repeat=1):
    def cell(value):
        paragraphs = "".join(f"<text:p>{escape(line)}</text:p>" for line in str(value).split("\n"))
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        return (
            f'<table:table-cell table:number-columns-repeated="{repeat}" office:value-type={kind}>'
            + f"{paragraphs}</table:table-cell>"
        )

    body = "".join(
        f'<table:table-row table:number-rows-repeated="{repeat}">{"".join(map(cell, row))}</table:table-row>'
        for row in rows
    )
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content><table:table table:name="a">{body}</table:table></office:document-content>',
        )
    return data.getvalue()


def read(folder, data, name="bank.csv"):
    (study(folder, "bank", bank={"file": name}) / name).write_bytes(data)
    return rasero.items(study=folder, keys=True)


def keys(folder, *pairs, **format):
    data = delimited([HEADER, *([n, "?", *pair] for n, pair in enumerate(pairs))], **format)
    return [(item["truth"], item["tolerance"]) for item in read(folder, data)]


COMMAS = [[cell.replace(".", ",") for cell in row] for row in ROWS]
NATIVE = [[1, ROWS[0][1], 13.33, "±0.01"], [2, *ROWS[1][1:]], [3, "Más", 1.266, "±1%"]]
UNTIDY = [
    ['"Banco" de preguntas'],
    [],
    ["", " ID ", "Pregunta", "VALOR EXACTO", "Tolerância"],
    [],
    *(["", *r] for r in ROWS),
    [""] * 5,
]
SAVED = {
    "clean.csv": delimited([HEADER, *ROWS]),
    "bom.csv": delimited([HEADER, *ROWS], "utf-8-sig"),
    "windows.csv": b"sep=;\r\n" + delimited([HEADER, *COMMAS], "cp1252", delimiter=";"),
    "semicolons-and-points.csv": delimited([HEADER, *ROWS], delimiter=";"),
    "quoted-commas.csv": delimited([HEADER, *COMMAS]),
    "only-numbers-localised.csv": delimited(
        [HEADER, *([*a[:3], b[3]] for a, b in zip(COMMAS, ROWS, strict=True))], delimiter=";"
    ),
    "decomposed.csv": unicodedata.normalize("NFD", delimited([HEADER, *ROWS]).decode()).encode(),
    "mac.csv": delimited([HEADER, *ROWS], lineterminator="\n").replace(b"\n", b"\r"),
    "unicode.txt": delimited([HEADER, *ROWS], "utf-16", delimiter="\t"),
    "no-mark.tsv": delimited([HEADER, *ROWS], "utf-16-le", delimiter="\t"),
    "untidy.csv": b'"Draft" 2\n' + delimited(UNTIDY),
    "native.xlsx": xlsx([["Notes"]], [HEADER, *NATIVE]),
    "untidy.xlsx": xlsx(UNTIDY),
    "native.ods": ods([HEADER, *NATIVE]),
    "list.json": json.dumps(
        [dict(zip(["n", "q", "valor_exacto", "tolerancia"], r, strict=True)) for r in NATIVE], indent=1
    ).encode("utf-16"),
    "wrapped.json": json.dumps({"title": "x", "questions": [dict(zip(HEADER, r, strict=True)) for r in ROWS]}).encode(),
    "lines.jsonl": "\r\n\r\n".join(json.dumps(dict(zip(HEADER, r, strict=True))) for r in ROWS).encode("utf-8-sig"),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_bank_however_it_was_saved(tmp_path, name):
    items = read(tmp_path, SAVED[name], name)
    assert [(item["truth"], item["tolerance"]) for item in items] == KEYS
    assert [(item["id"], item["prompt"].partition("\n\n")[0]) for item in items] == [tuple(row[:2]) for row in ROWS]


@pytest.mark.parametrize(
    ("answer", "written", "tolerance"),
    [
        ("13.3333", "±0.01 (13.33)", "abs:0.01@13.33"),
        ("0.751", "+-0.001", "abs:0.001"),
        ("7", "± 0,5", "abs:0.5"),
        ("7", "+/- 2 minutos", "abs:2"),
        ("7", "±1%", "rel:0.01"),
        ("7", "± 2,5 % (redondeo a 2 cifras)", "rel:0.025"),
        ("7", "±0.01 relativo", "rel:0.01"),
        ("0.2462", "±0.05 en torno a 0.246", "abs:0.05@0.246"),
        ("7014.8058", "±5 km2 en torno a 7014.81; depende de la semilla 42", "abs:5@7014.81"),
        ("-1", "±0.001 en torno a -1.000 (regresión exacta)", "abs:0.001"),
        ("7", "±1 si se redondea en el paso 3", "abs:1"),
        ("7", "±0.5 (2 decimales)", "abs:0.5"),
        ("200.0000", "igualdad exacta (200)", "exact"),
        ("2672", "valor exacto determinista: 2672 (semilla 7)", "exact"),
        ("7", "Exact, no rounding", "exact"),
        ("7", "", "exact"),
        ("7", "0", "exact"),
        ("7", "0.5", "abs:0.5"),
        ("1.7", "abs:0.12@1.71", "abs:0.12@1.71"),
    ],
)
def test_tolerances_as_people_write_them(tmp_path, answer, written, tolerance):
    assert keys(tmp_path, (answer, written))[0][1] == tolerance
    assert f", {tolerance}" in rasero.plan(tmp_path).notes[1]


@pytest.mark.parametrize(
    "written",
    [
        "más o menos",
        "2 decimales",
        "±",
        "±1 o ±2%",
        "±1 mil",
        "±1,2,3",
        "±1 (500)",
        "exacto (8)",
        "exacto ±1",
        "-1",
        "±1 × 10",
    ],
)
def test_a_tolerance_that_cannot_be_read_is_an_error(tmp_path, written):
    with pytest.raises(BadInput, match=r"line 2: .*tolerance"):
        keys(tmp_path, ("7", written))


@pytest.mark.parametrize(
    ("answers", "delimiter", "truths"),
    [
        (["1.266", "20,000"], ",", ["1.266", "20000"]),
        (["1.266", "20,000"], ";", ["1266", "20"]),
        (["1.266", "0,5", "1.234,5"], ",", ["1266", "0.5", "1234.5"]),
        (["1.266", "2.704.156"], ",", ["1266", "2704156"]),
        (["13.33 km", "−4/9", "1e3", "1 000"], ",", ["13.33", "-4/9", "1000", "1000"]),
        (["2 millones", "1,5 Millones de habitantes", "1 millón"], ",", ["2000000", "1500000", "1000000"]),
        (["7 de agosto", "Washington, D.C.", "no computable"], ",", ["7 de agosto", "Washington, D.C.", None]),
        (["Lima; Quito", "[2, 1]", "3, 1, 2"], ",", [["Lima", "Quito"], ["2", "1"], ["3", "1", "2"]]),
    ],
)
def test_answers_follow_their_files_convention(tmp_path, answers, delimiter, truths):
    assert [truth for truth, _ in keys(tmp_path, *((answer, "") for answer in answers), delimiter=delimiter)] == truths


def test_the_sources_field_names(tmp_path):
    row = {
        "n": 1,
        "pregunta": "?",
        "valor_exacto": "1.266",
        "tipo": "forma_cerrada",
        "teoria": "DLA",
        "como_computar": "log",
    }
    [item] = read(tmp_path, json.dumps([row]).encode(), "bank.json")
    assert [item[name] for name in ("truth", "type", "theory", "derivation")] == ["1.266", "closed-form", "DLA", "log"]


def zipped(name, content):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return data.getvalue()


BAD = {
    "rounded.xlsx": (xlsx([HEADER, [1, "?", float(BIG)]]), "row 2: .*rounded"),
    "shortened.csv": (delimited([HEADER, [1, "?", "3,49626E+23"]], delimiter=";"), "line 2: .*rounded"),
    "zeros.csv": (delimited([HEADER, [1, "?", "349625969488103000000000"]]), "line 2: .*rounded"),
    "float.json": (b'[{"id": 1, "question": "?", "answer": 3.496259694881025e+23}]', "record 1: .*rounded"),
    "date.xlsx": (xlsx([HEADER, [1, "?", datetime.date(2026, 4, 9)]]), "row 2: .*into a date"),
    "percent.xlsx": (xlsx([HEADER, [1, "?", 7, 0.01]]), "ambiguous"),
    "two.xlsx": (xlsx([HEADER], [HEADER]), "all hold such a table"),
    "mixed.csv": (
        delimited([HEADER, [1, "?", "0,5"], [2, "?", "0.25"], [3, "?", "1.266"]]),
        "line 4: 1.266 is ambiguous",
    ),
    "unquoted.csv": (b"id,question,answer,tolerance\n1,?,13,33,exact\n", "line 2: 'exact' is under no column"),
    "open.csv": (b'id,question,answer\n1,"?,1\n2,?,2\n', "line 2: a quoted cell"),
    "no-answer.csv": (b"id,question,anser\n1,?,1\n", "'anser' is one slip away from answer"),
    "twice.csv": (b"id,question,pregunta,answer\n1,?,?,1\n", "both mean 'question'"),
    "garbled.csv": ("id,question,answer\n1,¿qué?,1\n".encode() + "2,año,1\n".encode("cp1252"), "line 3: the encoding"),
    "formula.csv": (b"id,question,answer\n1,?,#DIV/0!\n", "spreadsheet's error"),
    "empty.csv": (b"", "no questions"),
    "image.csv": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + b"x" * 300, "not a text file"),
    "deep.json": (b'[{"id": ' + b"[" * 100_000, "nested deeper"),
    "deepish.json": (b'{"id": ' + b"[" * 150 + b"]" * 150 + b"}", "nested deeper"),
    "broken.xlsx": (xlsx([HEADER])[:300], "cannot open it"),
    "far.xlsx": (zipped("xl/worksheets/a.xml", '<c r="XFD1048576"><v>1</v></c>'), "spans more than"),
    "repeated.ods": (ods([HEADER], repeat=10**6), "cannot open it|more than"),
}


@pytest.mark.parametrize("name", BAD)
def test_what_cannot_be_read_is_told(tmp_path, name):
    with pytest.raises(BadInput, match=f"{name}.*(?:{BAD[name][1]})"):
        read(tmp_path, BAD[name][0], name)


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (bank(tmp_path) / "huge.jsonl").open("wb") as file:
        file.truncate(text_files.MAX_BYTES + 1)
    with pytest.raises(BadInput, match="larger than the limit"):
        rasero.check(tmp_path / "huge.jsonl")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_study_toml_from_notepad(tmp_path, encoding):
    (bank(tmp_path) / "study.toml").write_bytes('protocol = "bank"\r\ntitle = "Año"\r\n'.encode(encoding))
    assert "<h1>Año</h1>" in rasero.report(tmp_path).path.read_text("utf-8")


def test_replies_and_codes_go_through_the_same_reader(tmp_path):
    rows = [
        ["Respuestas"],
        ["Sujeto", "Ítem", "Intento", "Respuesta", "Segundos"],
        ["m", "q1", "1", "Sí.\nFinal answer: 2", "1.001,5"],
    ]
    (bank(tmp_path / "b") / "r.csv").write_bytes(delimited(rows, "cp1252", delimiter=";"))
    rasero.import_replies(tmp_path / "b", tmp_path / "b/r.csv")
    assert [rasero.export(tmp_path / "b")[0][name] for name in ("verdict", "seconds")] == ["correct", 1001.5]
    code = coded(slots()[0], "A") | {"NEG": 2}
    (wave(tmp_path / "w") / "c.xlsx").write_bytes(xlsx([[name.title() for name in code], list(code.values())]))
    assert rasero.code_import(tmp_path / "w", tmp_path / "w/c.xlsx").added == 1


@pytest.fixture
def awkward(tmp_path):
    write_lines(study(tmp_path, "bank", attempts=4) / "questions.jsonl", [{"id": "q", "question": "?", "answer": BIG}])
    texts = ["=SUM(1)", BIG, "'=kept\x01", "😀 ñ" * 20_000]
    rasero.import_replies(
        tmp_path,
        write_lines(tmp_path / "r.jsonl", [reply("m", "q", t, n, seconds=n / 7e3) for n, t in enumerate(texts, 1)]),
    )
    return tmp_path, texts


def test_a_sheet_keeps_text_as_text_and_every_digit(awkward):
    folder, texts = awkward
    assert cli("export", folder, "--out", folder / "out.xlsx").returncode == 0
    header, *rows = openpyxl.load_workbook(folder / "out.xlsx").active.rows
    cells = [{name.value: cell for name, cell in zip(header, row, strict=True)} for row in rows]
    assert [(row["response"].value, row["response"].data_type) for row in cells[:2]] == [("=SUM(1)", "s"), (BIG, "s")]
    assert cells[0]["truth"].value == BIG
    assert "".join(cell.value for name, cell in cells[3].items() if name.startswith("response")) == texts[3]
    assert "\nm,q,1,ok,'=SUM(1)," in cli("export", folder, "--format", "csv").stdout


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "xlsx"])
def test_an_export_imports_back_whole(awkward, suffix):
    folder, texts = awkward
    rasero.export(folder, out=folder / f"out.{suffix}")
    assert rasero.import_replies(folder, folder / f"out.{suffix}") == (0, 4)
    rasero.export(folder, out=folder / f"out.{suffix}")
    (folder / "study.db").unlink()
    rasero.import_replies(folder, folder / f"out.{suffix}")
    assert [row["response"] for row in rasero.export(folder)] == texts


@pytest.mark.parametrize("name", ["questions.jsonl", "r.jsonl", "study.db", "study.toml"])
def test_an_export_replaces_nothing_but_an_export(awkward, name):
    folder, _ = awkward
    before = (folder / name).read_bytes()
    with pytest.raises(BadInput, match="not an earlier export"):
        rasero.export(folder, out=folder / name, format="csv")
    assert (folder / name).read_bytes() == before
