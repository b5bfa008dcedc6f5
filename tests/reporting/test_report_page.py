"""The report in a real browser. The `page` fixture fails on any console error or network request."""

import csv
import json
from xml.etree import ElementTree

import pytest
from support.schedules import CASE_4, answer
from support.studies import bank, reply, study, write_lines
from support.waves import synthetic_wave

import rasero

HOSTILE = '=<img src=x onerror=alert(1)></script>&_%"'


def shown(page, folder, rows=(), **options):
    if rows:
        rasero.import_replies(folder, write_lines(folder / "r.jsonl", rows))
    page.goto(rasero.report(folder, **options).path.as_uri())
    return page


def figure(page, title):
    return page.locator("figure").filter(has=page.get_by_role("heading", name=title, exact=True)).first


def count(page, expected):
    page.wait_for_function("text => document.getElementById('count').textContent.endsWith(text)", arg=expected)


def saved(page, title, kind):
    with page.expect_download() as download:
        figure(page, title).get_by_role("button", name=kind).click()
    return download.value.path().read_text("utf-8-sig")


def test_urban_figures_lead_to_their_replies_and_filters_narrow_them(tmp_path, page):
    rows = [reply("a", "urban/Q1", "13.33"), reply("a", "urban/Q2", "201"), reply("b", "urban/Q2", "¿?")]
    shown(page, study(tmp_path, "urban", urban={"only": ["Q1", "Q2", "Q3"]}), rows)
    count(page, "of 6")
    figure(page, "Accuracy").locator("tr", has_text="50%").get_by_role("link", name="1", exact=True).nth(1).click()
    count(page, "of 1")
    page.wait_for_selector(".reply")
    for text in ("201 ≠ 200", "What does this group bid", "300 − 5 × 20 = 200"):
        assert text in page.inner_text(".reply")
    page.select_option("[name=verdict]", "")
    count(page, "of 3")
    page.fill("[name=text]", "13.33")
    count(page, "of 1")
    page.click("#clear")
    count(page, "of 6")
    figure(page, "Subject by item").locator("a").last.click()
    page.get_by_role("button", name="Item: urban/Q3").click()
    count(page, "of 3")


def test_a_scheduling_case_shows_its_charts_and_the_false_number(tmp_path, page):
    write_lines(study(tmp_path, "scheduling", scheduling={"files": ["p.jsonl"]}) / "p.jsonl", [{"id": "c4"} | CASE_4])
    false = answer(proof=[{"rule": "work", "tasks": "all", "sum": 38, "bound": 19}])
    shown(
        page,
        tmp_path,
        [reply("a", "c4", false), reply("b", "c4", answer().replace('"B", 4, 5', f"{json.dumps(HOSTILE)}, 3, 4"))],
    )
    figure(page, "Why proofs failed").get_by_role("link").first.click()
    count(page, "of 1")
    assert "stated 38, actual 34" in figure(page, "The subject's proof").inner_text()
    assert page.locator(".reply svg").count() == 2
    page.click("#clear")
    page.select_option("[name=verdict]", "fail")
    assert "B is missing" in page.inner_text(".reply ul")
    assert page.locator("img").count() == 0


def test_a_route_shows_its_map_and_the_false_label(tmp_path, page):
    town = {"kind": "route", "streets": [["A", HOSTILE, 2], [HOSTILE, "C", 3], ["A", "C", 7]], "from": "A", "to": "C"}
    write_lines(study(tmp_path, "certified", certified={"files": ["p.jsonl"]}) / "p.jsonl", [{"id": "t"} | town])
    false = {"value": 7, "solution": ["A", "C"], "proof": {"labels": {"A": 0, HOSTILE: 2}}}
    shown(page, tmp_path, [reply("a", "t", json.dumps(false)), reply("b", "t", "No idea.")])
    figure(page, "Why proofs failed").get_by_role("link").first.click()
    count(page, "of 1")
    assert "differ by 5" in page.inner_text(".reply ul")
    drawn = figure(page, "The subject's answer · Route from A to C: 7")
    assert {"3!", "C!", "(7)"} <= set(drawn.locator("text").all_text_contents())
    assert (page.locator(".reply svg").count(), page.locator("img").count()) == (2, 0)


def test_a_waves_rates_lead_to_as_many_replies(tmp_path, page):
    report = synthetic_wave(tmp_path / "wave", "es")
    page.goto(report.path.as_uri())
    figure(page, "Tabla principal").locator("tr", has_text="synthetic-03").get_by_role("link").nth(3).click()
    count(page, f"de {report.figures['subjects']['synthetic-03']['rates']['conversion']['of']}")
    page.click("#next")
    assert page.inner_text("#count").startswith("26–")
    long = figure(page, "Español: códigos por encuadre")
    long.get_by_role("button", name="Mostrar las 33 filas").click()
    assert long.locator("tbody tr:visible").count() == 33


def test_text_stays_text_in_the_page_and_in_what_is_saved(tmp_path, page):
    write_lines(
        study(tmp_path, "bank", title=HOSTILE) / "questions.jsonl", [{"id": HOSTILE, "question": HOSTILE, "answer": 1}]
    )
    shown(page, tmp_path, [reply(HOSTILE, HOSTILE, HOSTILE, version=HOSTILE), reply("plain", HOSTILE, "1")])
    figure(page, "Accuracy").locator("tr", has_text="img").get_by_role("link").first.focus()
    page.keyboard.press("Enter")
    count(page, "of 1")
    assert page.locator(".reply pre").last.text_content() == page.text_content("h1") == HOSTILE
    assert page.locator("img").count() == 0
    rows = list(csv.reader(saved(page, "Accuracy", "CSV").splitlines()))
    assert [row[:2] for row in rows[1:]] == [["plain", "1.0"], [f"'{HOSTILE}", "0.0"]]
    assert r"\&\_\%" in saved(page, "Accuracy", "LaTeX")
    chart = ElementTree.fromstring(saved(page, "Accuracy, with 95% intervals", "SVG"))
    assert (chart.get("width"), "plain" in chart.itertext()) == ("592", True)


@pytest.mark.parametrize("protocol", ["bank", "urban", "scheduling", "frames"])
def test_an_empty_study(tmp_path, page, protocol):
    rasero.init(tmp_path, protocol)
    assert "no replies yet" in shown(page, tmp_path).inner_text("#findings")


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("subjects", [1, 30])
def test_few_subjects_and_many_fit_a_phone(tmp_path, page, subjects, language):
    rows = [
        reply(f"a-rather-long-model-name:{s}b", f"q{q}", "" if s == 0 else str(2 * q * (q <= s)))
        for s in range(subjects)
        for q in range(1, 31)
    ]
    page.set_viewport_size({"width": 360, "height": 740})
    shown(page, bank(tmp_path, questions=30), rows, lang=language)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert {"en": "0b gave no readable answer", "es": "0b no dio ninguna respuesta legible"}[
        language
    ] in page.inner_text("#findings")
    assert not {"None", "nan", "null", "undefined", "NaN"} & set(page.inner_text("body").split())


def test_a_large_study_draws_one_page_of_replies_and_says_what_it_shortens(tmp_path, page):
    rows = [reply("m", f"q{q}", "word " * 120 + f"\nFinal answer: {2 * q}") for q in range(1, 20_001)]
    shown(page, bank(tmp_path, questions=20_000), rows)
    count(page, "of 20000")
    assert page.locator("#list details").count() == 25
    assert "shortened" in page.inner_text("#replies")
    assert "120 of 20000 items" in page.inner_text("#items")
    page.fill("[name=text]", "answer: 39998")
    count(page, "of 1")
