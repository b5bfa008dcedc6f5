"""What `--figures` writes for real studies: read back, compiled and drawn."""

import csv
import re
import subprocess
from xml.etree import ElementTree

import pytest
from support import every_protocol
from support.every_protocol import LONG, ODD
from support.latex import compiled, program
from support.studies import bank, cli, edit, reply, study, write_lines

import rasero
from rasero.document import Table
from rasero.document.saving import catalogue, folder
from rasero.document.saving.csv_table import csv_text

STUDIES = ("urban", "many_subjects", "scheduling", "certified", "frames", "coded_proofs", "retracted")
LOOSE_NUMBER = re.compile(r"(?:^|[ (])[<≥≤±+−$]?\d[\d.,/]*(?:$|[\s%)])")
QUOTED = ("Answer", "Key", "Respuesta", "Clave")
"""Columns that quote a reply or a key, which may well be a number."""


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    """Gives a folder with every study and its figures in both languages, and each table with its CSV."""
    root, tables = tmp_path_factory.mktemp("figures"), []

    def noted(table, t):
        tables.append((table, csv_text(table, t)))
        return tables[-1][1]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(catalogue, "csv_text", noted)
        for name in STUDIES:
            getattr(every_protocol, name)(root / name)
            for lang in ("es", "en"):
                rasero.report(root / name, lang=lang, figures=root / f"{name}-{lang}")
        for name in ("urban", "frames"):
            second = getattr(every_protocol, name)(root / f"{name}2", seed=2)
            for lang in ("es", "en"):
                rasero.compare(root / name, second, lang=lang, figures=root / f"{name}-{lang}")
    return root, tables


def rows_of(text):
    return list(csv.reader(text.removeprefix("\ufeff").splitlines(keepends=True)))


def is_plain(cell):
    return re.fullmatch(r"-?\d+(\.\d+)?(e[-+]\d+)?", cell)


def test_the_latex_of_every_protocol_fits_the_page(written, tmp_path):
    files = sorted(written[0].rglob("*.tex"))
    assert {file.relative_to(written[0]).parts[0] for file in files} == {
        f"{name}-{lang}" for name in STUDIES for lang in ("en", "es")
    }
    text = compiled(tmp_path, [file.read_text("utf-8") for file in files])
    assert "Wilson" in text and "[U+6A21]" in text


def test_no_csv_of_figures_holds_display_text(written):
    tables: list[tuple[Table, str]] = [(table, text) for table, text in written[1] if not table.prose]
    assert len(tables) > 50
    worded = {
        (table.title, heading): cell
        for table, text in tables
        for headings, *rows in [rows_of(text)]
        for row in rows
        for heading, cell in zip(headings[1:], row[1:], strict=True)
        if LOOSE_NUMBER.search(cell) and not is_plain(cell) and not heading.startswith(QUOTED)
    }
    assert not worded, str(worded)


def test_the_csv_has_the_numbers_of_the_json_in_either_language(written):
    root = written[0]
    subjects = rasero.report(root / "many_subjects").figures["subjects"]
    expected = {name: [subject["accuracy"], *subject["interval"]] for name, subject in subjects.items()}
    for path in ("many_subjects-en/accuracy_accuracy.csv", "many_subjects-es/accuracy_acierto.csv"):
        _, *rows = rows_of((root / path).read_text("utf-8"))
        assert {row[0].removeprefix("'"): list(map(float, row[1:4])) for row in rows} == expected
        assert f"'{ODD}" in [row[0] for row in rows]


def records(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines(keepends=True)))


def test_a_breaking_point_has_its_clusters_and_a_size_its_unit(written):
    out = written[0] / "urban-en"
    assert [row["Level at 50% (clusters)"] for row in records(out / "levels_breaking-points.csv")] == ["18"] * 4
    [growth] = records(out / "levels_how-far-each-subject-holds.csv")
    assert (growth["Unit"], growth["small/alone"], growth["small/alone (clusters)"]) == ("steps", "14", "6")


def test_a_point_beyond_the_levels_is_not_an_empty_row(tmp_path):
    questions = [{"id": f"q{n}", "question": f"{n}?", "answer": n, "level": n % 2 + 1} for n in range(1, 41)]
    write_lines(study(tmp_path / "study", "bank", attempts=1, bank={"by": ["level"]}) / "questions.jsonl", questions)
    rows = [reply(name, f"q{n}", str(n * (name == "right"))) for name in ("right", "wrong") for n in range(1, 41)]
    rasero.report(every_protocol.imported(tmp_path / "study", rows), figures=tmp_path / "out")
    right, wrong = records(tmp_path / "out" / "levels_breaking-points.csv")
    assert (right["Level at 50% (above)"], wrong["Level at 50% (below)"]) == ("2", "1")


def test_retractions_and_peoples_verdicts_are_saved(written):
    [withdrawn] = records(written[0] / "retracted-en" / "method_retracted-replies.csv")
    assert (withdrawn["Reply"], withdrawn["Reason"]) == (
        f"'{ODD}\n\n{LONG}",
        "Another model's, 100% sure.",
    )
    [verdicts] = records(written[0] / "coded_proofs-en" / "coded-verdicts_verdicts-with-people-s-codes.csv")
    assert list(verdicts.values()) == ["m", "3", "3", "1", "1", "8", "2", "2"]


def test_every_chart_stands_alone(written):
    charts = list(written[0].rglob("*.svg"))
    assert any(path.parent.name == "cases" for path in charts)
    for path in charts:
        chart = ElementTree.parse(path).getroot()
        title, ground, first_line = list(chart)[:3]
        assert title.text.startswith(first_line.text)
        assert (ground.get("width"), ground.get("fill")) == (chart.get("width"), "#ffffff")
        assert not [e for e in chart.iter() if "href" in e.attrib or any(v.endswith("%") for v in e.attrib.values())]
        assert path.with_suffix(".pdf").read_bytes().startswith(b"%PDF")


def test_every_link_to_a_section_finds_it(written):
    for name in STUDIES:
        page = (written[0] / name / "report.html").read_text("utf-8")
        assert set(re.findall('href="#([a-z-]+)', page)) <= set(re.findall(' id="([^"]+)"', page)), name


def test_long_names_are_whole_in_the_list(written, page):
    page.goto((written[0] / "many_subjects" / "report.html").as_uri())
    name = page.locator("#list summary span", has_text=LONG).first
    assert name.evaluate("name => name.scrollWidth <= name.clientWidth")


def test_a_pdf_holds_its_text_as_text(written):
    [pdf] = (written[0] / "many_subjects-es").glob("items_*.pdf")
    text = subprocess.run([program("pdftotext"), pdf, "-"], capture_output=True, encoding="utf-8", check=True).stdout
    assert all(piece in text for piece in ("ítem", "β", "✓"))


@pytest.mark.parametrize("name", ["urban", "scheduling"])
def test_the_buttons_give_the_same_files(written, page, name):
    page.goto((written[0] / name / "report.html").as_uri())
    out = written[0] / f"{name}-en"
    offered = set(re.findall('data-file="([^"]+)"', page.content()))
    carried = page.evaluate("unpackedFiles()")
    assert offered == set(carried)
    assert carried == {path: (out / path).read_bytes().decode() for path in offered}
    for kind in ("CSV", "LaTeX", "SVG"):
        with page.expect_download() as download:
            page.locator(f"[data-save={kind}]").first.click()
        assert download.value.path().read_bytes() == (out / download.value.suggested_filename).read_bytes()


@pytest.fixture
def small(tmp_path):
    return every_protocol.imported(bank(tmp_path / "study"), [reply(LONG, "q1", "2")])


def test_old_files_go_and_the_users_stay(small, tmp_path):
    out = tmp_path / "out"
    rasero.report(small, figures=out)
    english = {path.name for path in out.iterdir()}
    (out / "mine.csv").write_text("mine")
    (out / "accuracy_acierto.csv").write_text("mine too")
    edit(out / "accuracy_accuracy.tex", "htbp", "t")
    warnings = " ".join(rasero.report(small, lang="es", figures=out).warnings)
    assert english & {path.name for path in out.iterdir()} == {"accuracy_accuracy.tex", "rasero-report.json"}
    assert [(out / name).read_text() for name in ("mine.csv", "accuracy_acierto.yours-1.csv")] == ["mine", "mine too"]
    assert "Sujeto" in (out / "accuracy_acierto.csv").read_text("utf-8")
    assert "accuracy_accuracy.tex is no longer" in warnings and "accuracy_acierto.yours-1.csv" in warnings


def test_without_the_extra_it_says_so_and_leaves_no_old_pdf(small, tmp_path, monkeypatch):
    out = tmp_path / "out"
    rasero.report(small, figures=out)
    assert list(out.glob("*.pdf"))
    monkeypatch.setattr(folder, "can_write_pdf", lambda: False)
    assert sum("rasero[pdf]" in warning for warning in rasero.report(small, figures=out).warnings) == 1
    assert list(out.glob("*.svg")) and not list(out.glob("*.pdf"))


def test_figures_need_a_folder_outside_what_is_compared(small):
    refused = cli("report", small, "--figures", small / "study.toml")
    assert refused.returncode == 2 and "Give --figures a folder" in refused.stderr
    with pytest.raises(rasero.BadInput, match="--figures a folder elsewhere"):
        rasero.compare(small, small, figures=small / "out")
