"""The first screen: who is ahead, on what, and the figures so far. All replies but the urban ones are synthetic."""

import html
import re
from urllib.parse import parse_qs

import pytest

import rasero
from tests.support.studies import bank, json_lines, reply, shared_data, study, write_lines

ALL = range(1, 41)


def reported(folder, **subjects):
    """Each subject is given as the questions that it was asked, and those that it gets right."""
    rows = [
        reply(name, f"q{n}", f"Final answer: {2 * n if n in right else -len(name)}")
        for name, (asked, right) in subjects.items()
        for n in asked
    ]
    rasero.import_replies(folder, rows)
    return rasero.report(folder)


def first(report):
    return report.findings[0].replace("\u00a0", " ")


def tagged(folder, tags, **settings):
    rows = [{"id": f"q{n}", "question": f"Twice {n}?", "answer": 2 * n} | tag for n, tag in enumerate(tags, 1)]
    return write_lines(study(folder, "bank", **settings) / "questions.jsonl", rows).parent


def urban(folder, keep):
    rows = [row for row in json_lines(shared_data("urban-replies.jsonl")) if keep(row)]
    rasero.import_replies(study(folder, "urban"), rows)
    return rasero.report(folder)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return urban(tmp_path_factory.mktemp("original"), lambda row: True)


def test_the_first_finding_says_that_a_lead_may_be_chance(original):
    assert first(original).startswith("claude-sonnet is ahead, by 18 points: 44 of 49 (90%), against 35 of 49")
    assert "it cannot be told apart from gpt-oss:20b (p = 0.094)" in first(original)
    assert "It can be told apart from qwen2.5:3b" in first(original)


def test_each_part_has_its_own_breakdowns(original):
    sonnet = original.figures["subjects"]["claude-sonnet"]
    pooled, alone = sonnet["by"]["type"]["emergent"], sonnet["parts"]["questions"]["by"]["type"]["emergent"]
    assert [(tally["correct"], tally["total"]) for tally in (pooled, alone)] == [(13, 16), (10, 12)]
    assert (sonnet["clusters"], sonnet["parts"]["tasks"]["clusters"]) == (18, 5)
    assert ">10/12<" in original.path.read_text("utf-8")


def test_the_gap_agrees_with_the_fractions_beside_it(original):
    assert original.figures["subjects"]["qwen3:32b"]["gap"]["difference"] == pytest.approx(26 / 31 - 6 / 15)
    page = original.path.read_text("utf-8")
    assert ">26/31<" in page and ">6/15<" in page and ">26/33<" not in page


def test_each_fraction_opens_the_replies_that_it_counts(original):
    rows = rasero.export(original.path.parent)
    links = re.findall(r'<a href="#replies\?([^"]*)">\d+/(\d+)</a>', original.path.read_text("utf-8"))
    checked = [(parse_qs(html.unescape(query)), int(total)) for query, total in links if "followed" not in query]
    assert len(checked) > 100
    for wanted, total in checked:
        assert sum(all(str(row.get(name)) in wanted[name] for name in wanted) for row in rows) == total, wanted


def test_the_gap_between_two_subjects_is_told_once(tmp_path):
    report = reported(bank(tmp_path, questions=40), good=(ALL, ALL), poor=(ALL, range(1, 11)))
    assert [finding for finding in report.findings if "told apart" in finding] == report.findings[:1]
    assert first(report).endswith("10 of 40 (25%) for poor. The two can be told apart (p < 0.001).")


@pytest.mark.parametrize(
    ("right", "ending"),
    [(29, "for bb. The lead may be chance: the two cannot"), (30, "each. The two cannot")],
)
def test_two_subjects_that_are_alike_are_named_once(tmp_path, right, ending):
    report = reported(bank(tmp_path, questions=40), a=(ALL, range(31)), bb=(ALL, range(right + 1)))
    assert first(report).endswith(f"{ending} be told apart (p = 1.000).")


def test_a_lead_rounds_as_its_percentages_do(tmp_path):
    report = reported(bank(tmp_path, questions=40), a=(ALL, range(36)), bb=(ALL, range(31)))
    assert first(report).startswith("a is ahead, by 13 points: 35 of 40 (88%), against 30 of 40 (75%)")


def test_sitting_more_items_does_not_put_a_subject_ahead(tmp_path):
    better = ("claude-sonnet", "gpt-oss:20b")
    report = urban(
        tmp_path, lambda r: r["subject"] == "qwen2.5:3b" or (r["subject"] in better and "/T" not in r["item"])
    )
    assert first(report).startswith("claude-sonnet is ahead on the questions, by 10 points: 35 of 39")
    assert [getattr(row[0], "text", row[0]) for row in report.table.rows] == [*better, "qwen2.5:3b"]


def test_easy_items_do_not_put_a_subject_ahead(tmp_path):
    report = reported(bank(tmp_path, questions=40), full=(ALL, range(21)), few=(range(1, 11), range(10)), x=([1], ALL))
    assert first(report).startswith("full is ahead so far, on the replies that they share, by 10 points: 10 of 10")
    assert report.findings[1] == "Not ranked, for having replies to too few items: x."
    assert {name: counts["correct"] for name, counts in report.figures["common"].items()} == {"full": 10, "few": 9}


def test_nobody_leads_where_no_item_is_shared(tmp_path):
    report = reported(bank(tmp_path, questions=40), a=(range(1, 21), ALL), bb=(range(21, 41), range(31)))
    assert "none can be placed ahead" in first(report)
    assert report.findings[2].startswith("bb was right in 10 of 20 so far")


def test_a_tie_names_no_single_leader(tmp_path):
    report = reported(bank(tmp_path, questions=40), a=(ALL, range(31)), bb=(ALL, range(6, 36)), ccc=(ALL, range(9)))
    assert first(report).startswith("a and bb tie for the lead: 30 of 40 (75%) each.")


def test_pending_calls_are_not_shown_as_misses(tmp_path):
    report = reported(bank(tmp_path, questions=40, attempts=4), a=(ALL, ALL))
    assert first(report).startswith("a was right in 40 of 40 so far (100%")
    assert (report.table.rows[0][1].text, report.table.rows[0][-1].text) == ("100%", "120")
    figures = report.figures["subjects"]["a"]
    assert (figures["accuracy"], figures["unasked"], figures["so_far"]["accuracy"]) == (0.25, 120, 1)
    assert not any("unanswered" in finding for finding in report.findings)


def test_an_exploratory_subject_never_leads(tmp_path):
    folder = bank(tmp_path, {"name": "a", "imported": True, "exploratory": True}, questions=40)
    assert first(reported(folder, a=(ALL, ALL), bb=(ALL, range(21)))).startswith("bb was right in 20 of 40 (")


def test_the_lead_never_denies_a_planned_contrast(tmp_path):
    folder = bank(tmp_path, questions=40, conditions=[{"name": "x"}, {"name": "y", "system": "Go slowly."}])
    rights = {"a/x": 20, "a/y": 27, "b/x": 20, "b/y": 21}
    report = reported(folder, **{name: (ALL, range(right)) for name, right in rights.items()})
    margins = {margin["rival"]: margin["detectable"] for margin in report.figures["standings"][0]["margins"]}
    assert margins == {"b/y": False, "a/x": True, "b/x": False}


def test_the_correction_is_blamed_for_what_it_hides(tmp_path):
    folder = tagged(tmp_path, [{"theory": f"t{n // 2}"} for n in range(26)])
    report = reported(folder, **{f"m{k}": (range(1, 27), range(9 + 2 * k)) for k in range(10)})
    assert "but not after the correction for 45 pairs" in report.findings[1]
    assert "groups" not in report.findings[1]


@pytest.mark.parametrize(("groups", "shown"), [(70, "a · t69: 1/1"), (301, "there are 301 groups")])
def test_many_groups_never_vanish_in_silence(tmp_path, groups, shown):
    folder, asked = tagged(tmp_path, [{"theory": f"t{n}"} for n in range(groups)]), range(1, groups + 1)
    assert shown in reported(folder, a=(asked, asked)).path.read_text("utf-8")
