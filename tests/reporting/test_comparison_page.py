"""The page of a comparison, and both pages inside a notebook's, in a real browser."""

import pytest
from support.studies import bank, reply, write_lines

import rasero
from rasero.document import notebook

MARKUP = '</pre></iframe><img src=x onerror="alert(1)">"'


@pytest.fixture(scope="module")
def sides(tmp_path_factory):
    folders = []
    for name, wrong in (("a", {1}), ("b", {2, 3})):
        folder = bank(tmp_path_factory.mktemp(name), questions=5, title=MARKUP)
        rows = [reply("<m>", f"q{n}", f"{name}{MARKUP}\nFinal answer: {2 * n + (n in wrong)}") for n in range(1, 6)]
        rasero.import_replies(folder, write_lines(folder / "replies.jsonl", rows))
        folders.append(folder)
    return folders


@pytest.mark.parametrize(("lang", "lost", "gained"), [("en", "Lost", "Gained"), ("es", "Perdido", "Ganado")])
def test_each_changed_item_shows_both_replies_as_text(sides, tmp_path, page, lang, lost, gained):
    page.goto(rasero.compare(*sides, out=tmp_path / "page.html", lang=lang).path.as_uri())
    assert page.locator("summary .verdict").all_inner_texts() == [lost, lost, gained]
    page.locator("summary").first.click()
    shown = page.locator("[open] .sides pre").all_inner_texts()
    assert shown == [f"a{MARKUP}\nFinal answer: 4", f"b{MARKUP}\nFinal answer: 5"]
    with page.expect_download() as saved:
        page.click("[data-save=CSV]")
    assert "<m>" in saved.value.path().read_text("utf-8")


def test_in_a_notebook_the_pages_work_and_stay_apart_from_it(sides, tmp_path, page):
    cells = rasero.report(sides[1])._repr_html_() + rasero.compare(*sides)._repr_html_()
    (host := tmp_path / "notebook.html").write_text(f"<!doctype html><meta charset=utf-8><h1>Mine</h1>{cells}", "utf-8")
    page.goto(host.as_uri())
    report, comparison = (page.frame_locator("iframe").nth(number) for number in (0, 1))
    report.locator("nav a[href='#replies']").click()
    report.locator("select[name=verdict]").select_option("incorrect")
    assert report.locator("#list details").count() == 2
    comparison.locator("nav a[href='#changed']").click()
    assert comparison.locator("summary").count() == 3
    assert page.locator("h1").all_inner_texts() == ["Mine"]
    assert page.evaluate("getComputedStyle(document.body).display") == "block"
    assert [frame.evaluate("window.origin") for frame in page.frames[1:]] == ["null", "null"]


def test_a_report_displays_its_own_page_after_another_is_written(sides):
    english = rasero.report(sides[0])
    spanish = rasero.report(sides[0], lang="es")
    assert "Findings" in english._repr_html_() and "Hallazgos" not in english._repr_html_()
    assert "Hallazgos" in spanish._repr_html_()


def test_a_page_too_large_for_a_notebook_is_shown_by_its_findings(sides, monkeypatch):
    monkeypatch.setattr(notebook, "LARGEST_PAGE", 1000)
    for shown in (rasero.report(sides[0])._repr_html_(), rasero.compare(*sides)._repr_html_()):
        assert "<iframe" not in shown and "&lt;m&gt;" in shown
