import csv

import pytest
from support.latex import compiled
from support.mock import Mock
from support.tool_studies import EVERY_KIND, needs_sandbox, tool_study

import rasero

pytestmark = needs_sandbox


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    """Made before the browser starts, whose event loop leaves no room for the mock's."""
    root, mock = tmp_path_factory.mktemp("tool"), Mock()
    for language in ("en", "es"):
        rasero.run(tool_study(root / language, mock, EVERY_KIND, {"language": language}, max_turns=4), progress=False)
    mock.close()
    return root


@pytest.mark.parametrize(("language", "failed"), [("en", "The code failed"), ("es", "El código falló")])
def test_each_group_leads_to_its_transcripts_whose_text_stays_text(reports, page, language, failed):
    page.goto((reports / language / "report.html").as_uri())
    for use, items in {"unused": "1", "ran_wrong": "46", "right": "25", "code_failed": "3"}.items():
        page.click(f"#tool a[href$='tool_use={use}']")
        page.locator("#list summary", has_text=f"q{items[0]} #1").wait_for()
        assert page.locator("#list summary span:nth-child(3)").all_inner_texts() == [f"q{n} #1" for n in items]
    assert failed in page.text_content("#chips")
    assert page.text_content("#list pre.code") == EVERY_KIND[3][0]
    assert "</script><img src=x" in page.text_content("#list pre.failed")
    assert page.locator("#list img").count() == 0
    page.click("#tool a[href$='reason=out_of_turns']")
    assert page.text_content("#list pre.unanswered") == "print(12)"


@pytest.mark.parametrize(("language", "last_words"), [("en", "Out of turns"), ("es", "Turnos agotados")])
def test_the_tables_are_saved_as_plain_numbers_and_fit_a_page(reports, tmp_path, language, last_words):
    rasero.report(reports / language, figures=tmp_path)
    tables = [list(csv.reader(path.read_text("utf-8-sig").splitlines())) for path in tmp_path.glob("tool_*.csv")]
    (headings, effort), (_, outcomes) = sorted(tables, key=lambda table: len(table[0]))
    assert [float(cell) for cell in outcomes[1:]] == [1, 1, 1, 2, 2, 6]
    assert (headings[-1], float(effort[1]), effort[-1]) == (last_words, pytest.approx(16 / 6), "1")
    assert "Python" in compiled(tmp_path, [path.read_text("utf-8") for path in tmp_path.glob("*.tex")])
