"""A plug-in's own tags and outcomes are counted, and lead to their replies, whatever they are called."""

import pytest
from support.studies import reply, study, write_lines

import rasero
import rasero.lab.opening  # first imported under the patch below, it would keep the patched function
from rasero.extension import graded, registry
from rasero.plugins import Graded, Item, Settings, Verdict, Words


@pytest.fixture
def reported(tmp_path, monkeypatch):
    """Reports on a protocol whose keys are all 1, given its items' tags and each subject's answers."""

    def report(tags, answers, base=Graded, **members):
        def items(self, seed):
            return [Item(f"q{n}", f"{n}?", {"truth": "1", "tolerance": "exact"}, tags[n]) for n in range(len(tags))]

        plugin = type("Plugin", (base,), {"title": Words("P", "P"), "Options": Settings, "items": items, **members})
        monkeypatch.setattr(registry, "protocol_class", lambda name: plugin)
        folder = study(tmp_path, "bank")  # any registered name now leads to the plug-in
        rows = [reply(name, f"q{n}", answer) for name, given in answers.items() for n, answer in enumerate(given)]
        rasero.import_replies(folder, write_lines(folder / "r.jsonl", rows))
        return rasero.report(folder)

    return report


def judge_in_words(self, item, reply):
    answer = reply.response[-1]
    outcome = {"1": "solved", "2": "way off", "3": "pass"}.get(answer)
    if outcome is None:
        return Verdict("no_answer", Words("-", "-"), reason="gave up" if answer == "4" else None)
    return Verdict(outcome, Words("-", "-"), answer)


def follow(page, link, expected):
    link.click()
    page.wait_for_function("text => document.getElementById('count').textContent.endsWith(text)", arg=f"of {expected}")


def table(page, title):
    return page.locator("figure").filter(has=page.get_by_role("heading", name=title, exact=True)).first


@pytest.mark.parametrize(
    "levels", [("easy", "hard"), (1, "hard"), (0.5, 1.5), (False, True), (None, 2), (["a", "b"], ["c"]), ("", "x")]
)
def test_levels_that_are_not_whole_numbers_are_tallied_with_no_breaking_point(reported, levels):
    report = reported([{"level": level} for level in levels], {"m": "12"})
    subject = report.figures["subjects"]["m"]
    assert [tally["correct"] for tally in subject["by"]["level"].values()] == [1, 0]
    assert subject["breaking_point"] is None
    assert "Not every level is a whole number" in report.path.read_text("utf-8")


@pytest.mark.parametrize(("easy", "hard"), [(2, 10), ("2", 10.0), (-4, 0), (1_000, 1_000_000)])
@pytest.mark.parametrize("breakdowns", [("level",), ()])
def test_whole_levels_of_any_size_and_spelling_have_a_breaking_point(reported, easy, hard, breakdowns):
    report = reported([{"level": hard}] * 6 + [{"level": easy}] * 6, {"m": "2" * 6 + "1" * 6}, breakdowns=breakdowns)
    point = report.figures["subjects"]["m"]["breaking_point"]
    assert point["levels"] == [int(easy), int(hard)]
    assert point["level"] == pytest.approx((int(easy) + int(hard)) / 2, abs=0.1)


def test_odd_tags_lead_to_their_replies(reported, page):
    tags = [{"subject": "maths", "timed": True, "index": 0}] * 2 + [{"subject": "art", "timed": 2.0, "index": 1}]
    page.goto(reported(tags, {"m": "121"}, breakdowns=("subject", "timed")).path.as_uri())
    for title in ("By subject", "By timed"):
        follow(page, table(page, title).get_by_role("link", name="1/2"), 2)
        follow(page, table(page, title).get_by_role("link", name="1/1"), 1)


def test_a_protocols_own_outcomes_are_counted_everywhere(reported, page):
    tags = [{"level": 1}] * 4 + [{"level": 2}] * 5
    report = reported(tags, {"a": "111122345", "b": "222223333"}, right="solved", judge=judge_in_words)
    figures, a = report.figures, report.figures["subjects"]["a"]
    assert (a["correct"], a["incorrect"], a["no_answer"]) == (4, 3, 2)
    assert a["by"]["level"]["1"]["accuracy"] == 1
    assert 1 < a["breaking_point"]["level"] < 2
    assert figures["comparisons"][0]["correct"] == [4, 0]
    assert figures["lead"] == {"best": ["a"], "rivals": 2, "could_overtake": []}
    assert figures["outcomes"] == {"correct": ["solved"], "incorrect": ["pass", "way off"]}
    assert [suspect["item"] for suspect in figures["suspect_keys"]] == ["q4"]
    assert "a, q0: right" in report.path.read_text("utf-8")

    page.goto(report.path.as_uri())
    row = table(page, "Accuracy").locator("tbody tr").first
    for count, mark in ((4, "right"), (3, "wrong")):
        follow(page, row.get_by_role("link", name=str(count), exact=True), count)
        assert page.locator(f"#list .verdict.{mark}").count() == count
    misses = table(page, "Kinds of miss")
    assert all(heading in misses.text_content() for heading in ("gave up", "No reason given"))
    follow(page, misses.get_by_role("link").last, 1)


def test_the_graders_correct_stays_right_beside_a_protocols_own_word(reported):
    assert reported([{}, {}], {"m": "12"}, right="solved").figures["subjects"]["m"]["correct"] == 1


@pytest.mark.parametrize(("base", "contrasted"), [(Graded, True), (graded.Graded, False)])
def test_only_a_protocol_that_declares_a_contrast_reports_a_gap(reported, base, contrasted):
    report = reported([{"type": "closed-form"}] * 6 + [{"type": "emergent"}] * 6, {"m": "1" * 6 + "2" * 6}, base)
    assert (report.figures["subjects"]["m"]["gap"] is not None) == contrasted
    assert ("Emergent items were harder than closed-form ones for m." in report.findings) == contrasted
