"""The list of replies. A test that takes `each_page` runs in Chromium and in Firefox."""

from collections import Counter

import pytest
from support.schedules import CASE_4, answer
from support.studies import bank, reply, study, write_lines

import rasero
from rasero.protocols.scheduling.battery import Scheduling
from rasero.reporting import drawn, replies

MARKDOWN = "## Razón\n**Final answer:** 1\n<img src=x>"


def report_of(folder, rows):
    rasero.import_replies(folder, write_lines(folder / "r.jsonl", rows))
    return rasero.report(folder).path.as_uri()


def shows(page, count):
    page.wait_for_function("text => document.getElementById('count').textContent.endsWith(text)", arg=count)


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = study(tmp_path_factory.mktemp("list"), "bank", bank={"by": ["level"]})
    questions = [{"id": f"q{n}", "question": f"{n}?", "answer": n, "level": 12 - n % 3 * 2} for n in range(1, 61)]
    write_lines(folder / "questions.jsonl", questions)
    rows = [reply(subject, f"q{n}", str(n)) for subject in ("Ñandú", "b") for n in range(3, 61)]
    as_exported = {"reasoning": "Pensé en ÁRBOLES", "exploratory": False, "imported": True}
    rows += [reply("b", "q1", MARKDOWN, **as_exported), reply("b", "q2", "77")]
    return report_of(folder, rows)


def test_filters_by_item_tag_and_any_text(report, each_page):
    page = each_page
    page.goto(report)
    searches = {"nandu": 60, "pense en arboles": 1, "77 ≠": 1, "RAZON": 1, "answer: 1": 1}
    for text, count in searches.items():
        page.fill("[name=text]", text)
        shows(page, f"of {count}")
        page.click("#clear")
        shows(page, "of 120")
    options = page.evaluate("() => [...document.querySelector('[name=level]').options].map(({ text }) => text)")
    assert options == ["All", "8", "10", "12"]
    page.select_option("[name=level]", "10")
    shows(page, "of 40")
    page.fill("[name=item]", "Q5")
    shows(page, "of 6")
    page.fill("[name=item]", "q1")
    shows(page, "of 2")


def test_a_familys_bookkeeping_tags_get_no_menu(tmp_path, page):
    study(tmp_path, "urban", urban={"families": ["zipf-rank"], "levels": [1, 2], "count": 2}, seed=1)
    page.goto(report_of(tmp_path, [reply("m", item["id"], "1") for item in rasero.items(study=tmp_path)]))
    menus = {menu.get_attribute("name") for menu in page.locator("#filters select").all()}
    assert menus & {"level", "index", "version"} == {"level"}


def test_pages_start_at_the_top_and_back_retraces_every_step(report, each_page):
    page = each_page
    page.goto(report)
    page.click("#items a[href*='item='] text")
    shows(page, "1–1 of 1")
    page.go_back()
    shows(page, "1–25 of 120")
    assert page.evaluate("() => document.querySelector('[name=item]').value") == page.inner_text("#chips") == ""
    page.select_option("[name=subject]", "b")
    page.click("#next")
    shows(page, "26–50 of 60")
    assert page.evaluate("() => document.activeElement === document.querySelector('#list summary')")
    assert 0 < page.evaluate("() => document.activeElement.getBoundingClientRect().top") < 100
    for count in ("1–25 of 60", "1–25 of 120"):
        page.go_back()
        shows(page, count)


def test_back_from_another_section_finds_the_reply_open(report, each_page):
    page = each_page
    page.goto(report + "#replies?subject=b")
    page.click("#list details:nth-child(2) summary")
    page.wait_for_function("() => document.querySelector('.reply')")
    page.click("nav a[href='#method']")
    shows(page, "of 120")
    page.go_back()
    shows(page, "of 60")
    page.wait_for_function("() => document.querySelector('.reply')")
    assert "77 ≠ 2" in page.inner_text(".reply")


def test_a_reply_is_formatted_and_its_raw_text_is_one_click_away(report, each_page):
    page = each_page
    page.goto(report + "#replies?subject=b&item=q1")
    page.wait_for_function("() => document.querySelector('.reply')")
    assert (page.inner_text(".reply h5"), page.inner_text(".reply strong")) == ("Razón", "Final answer:")
    page.click(".reply h4:has(+ .markdown h5) .raw")
    assert page.inner_text(".markdown[hidden] + pre:not([hidden])") == MARKDOWN
    assert page.evaluate("() => document.images.length") == 0


def test_a_sample_holds_every_stratum_and_a_filter_says_that_it_is_one(tmp_path, page, monkeypatch):
    monkeypatch.setattr(replies, "MAX_REPLIES", 20)
    rows = [reply(s, f"q{q}", str(2 * q), attempt) for s in "ab" for q in range(1, 11) for attempt in (1, 2)]
    rows[-1]["response"] = "0"
    page.goto(report_of(bank(tmp_path, questions=10, attempts=2), rows))
    assert "20 of 40 replies" in page.inner_text("#replies")
    assert page.evaluate("new Set(replies.map(({ fields }) => fields.subject + fields.attempt)).size") == 4
    assert page.is_hidden("#sampled")
    page.select_option("[name=verdict]", "incorrect")
    shows(page, "of 1")
    assert page.is_visible("#sampled")


def test_failures_are_drawn_first_and_subjects_share_the_room(tmp_path, page, monkeypatch):
    calls = []
    monkeypatch.setattr(drawn, "MAX_DRAWN", 5)
    monkeypatch.setattr(Scheduling, "illustrate", lambda _, row, t: calls.append(row) or ["A picture"])
    folder = study(tmp_path, "scheduling", scheduling={"files": ["p.jsonl"]}, attempts=4)
    write_lines(folder / "p.jsonl", [{"id": "c4"} | CASE_4])
    failures = {"a": 0, "b": 4, "c": 4, "d": 1}
    rows = [reply(s, "c4", answer(18 if n < failures[s] else 19), n + 1) for s in failures for n in range(4)]
    page.goto(report_of(folder, rows) + "#replies?subject=a&attempt=1")
    assert Counter(row.subject for row in calls) == {"b": 2, "c": 2, "d": 1}
    assert "pass" not in {row.verdict.outcome for row in calls}
    assert "not drawn" in page.inner_text(".reply")
    page.select_option("[name=subject]", "d")
    assert page.inner_text(".reply").endswith("A picture")
