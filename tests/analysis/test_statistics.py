"""Seeded simulations, and what the report makes of synthetic replies."""

import json

import numpy as np
import pytest
from scipy.special import expit
from support.studies import bank, reply, study, write_lines

import rasero
from rasero.analysis.stats.breaking import breaking_point
from rasero.analysis.stats.intervals import Count, clustered_wilson, wilson
from rasero.analysis.stats.paired import detectable_difference, sign_flip_p


@pytest.mark.parametrize(
    ("groups", "items", "attempts", "shared"),
    [(13, 3, 1, 1), (13, 3, 2, 0), (20, 10, 3, 2), (44, 10, 1, 2), (40, 1, 5, 0)],
)
@pytest.mark.parametrize("centre", [0, 1.5])
def test_intervals_cover_despite_repeats_and_related_items(groups, items, attempts, shared, centre):
    random, covered, naive = np.random.RandomState(0), [], []

    def chances(count):
        return expit(centre + shared * random.randn(count, 1) + 1.5 * random.randn(count, items))

    truth = chances(100_000).mean()
    for _ in range(400):
        hits = random.binomial(attempts, chances(groups))
        low, high = clustered_wilson([[Count(int(k), attempts) for k in group] for group in hits])
        covered.append(low <= truth <= high)
        low, high = wilson(hits.sum(), hits.size * attempts)
        naive.append(low <= truth <= high)
    assert np.mean(covered) >= 0.935
    assert np.mean(naive) < 0.85 or items < 10


def test_independent_replies_get_wilsons_interval():
    assert clustered_wilson([[Count(n < 7, 1)] for n in range(20)]) == pytest.approx(wilson(7, 20))


def test_the_paired_test_holds_its_level_when_subjects_differ_by_theory():
    random = np.random.RandomState(0)
    studies = random.binomial(6, expit(2 * random.randn(600, 2, 13)))
    assert np.mean([sign_flip_p((a - b).tolist()) <= 0.05 for a, b in studies]) <= 0.06


@pytest.mark.parametrize(("clusters", "size"), [(100, 1), (400, 1), (13, 3), (44, 10)])
def test_the_difference_that_plan_promises_is_found(clusters, size):
    random, gap = np.random.RandomState(0), detectable_difference(clusters * size, clusters, 1)
    apart = max(gap, 0.3)
    studies = random.choice([1, -1, 0], (300, clusters, size), p=[(apart + gap) / 2, (apart - gap) / 2, 1 - apart])
    assert 0.75 <= np.mean([sign_flip_p(scores.sum(1).tolist()) <= 0.05 for scores in studies]) <= 0.93


def test_plan_says_what_the_study_can_detect(tmp_path):
    assert "too small" in rasero.plan(bank(tmp_path / "few", questions=5)).notes[-1]
    assert "about 7.9 points" in rasero.plan(bank(tmp_path / "many", questions=400)).notes[-1]


def test_plan_does_not_count_subjects_that_the_study_lacks(tmp_path):
    alone = bank(tmp_path, {"name": "chat", "imported": True}, questions=400)
    assert rasero.plan(alone).notes[-1].startswith("Between two subjects, ")


def test_with_conditions_plan_counts_the_planned_contrasts(tmp_path):
    def note(names, **settings):
        subjects = [{"name": name, "imported": True} for name in names]
        return rasero.plan(bank(tmp_path / names, *subjects, questions=400, **settings)).notes[-1]

    conditions = [{"name": "alone"}, {"name": "steps", "system": "Go step by step."}]
    assert note("a", conditions=conditions).startswith("In 1 planned contrast, ")
    three_pairs = note("xyz").removeprefix("Among 3 subjects")
    assert note("abc", conditions=conditions) == f"In 3 planned contrasts{three_pairs}"


def test_the_breaking_points_interval_covers():
    random, levels = np.random.RandomState(0), np.arange(1, 6)
    fits = [
        breaking_point({int(level): Count(int(k), 20) for level, k in zip(levels, hits, strict=True)})
        for hits in random.binomial(20, expit(1.5 * (3.4 - levels)), (100, 5))
    ]
    assert np.mean([fit.low <= 3.4 <= fit.high for fit in fits]) >= 0.9


@pytest.mark.parametrize(
    ("hits", "where", "level"),
    [
        ([10, 10, 0, 0], "within", 2.5),
        ([10] * 4, "above", None),
        ([9, 8, 9, 8], "above", None),
        ([1, 0, 0, 0], "below", None),
        ([5, 5, 5, 5], "undetermined", None),
    ],
)
def test_breaking_points_at_the_edges(hits, where, level):
    assert breaking_point({n: Count(k, 10) for n, k in enumerate(hits, start=1)})[:2] == (where, level)


def imported(folder, rows):
    rasero.import_replies(folder, write_lines(folder / "replies.jsonl", rows))
    return rasero.report(folder)


@pytest.mark.parametrize(
    ("protocol", "options", "answer"),
    [
        ("urban", {"families": ["*"], "count": 2}, lambda item: f"Final answer: {item['truth']}"),
        (
            "scheduling",
            {"families": ["search"], "levels": [1, 2, 3, 4, 5], "count": 60},
            lambda item: json.dumps(item["reference"]),
        ),
    ],
)
def test_a_planted_breaking_point_is_recovered(tmp_path, protocol, options, answer):
    random, planted = np.random.RandomState(1), {"weak": 1.8, "strong": 3.6, "perfect": 99}
    items = rasero.items(study=study(tmp_path, protocol, seed=1, **{protocol: options}), keys=True)
    rows = [
        reply(
            name, item["id"], answer(item) if random.rand() < expit(2 * (point - item["level"])) else "Final answer: 0"
        )
        for name, point in planted.items()
        for item in items
    ]
    report = imported(tmp_path, rows)
    for name in ("weak", "strong"):
        found = report.figures["subjects"][name]["breaking_point"]
        assert found["low"] <= planted[name] <= found["high"] < found["low"] + 0.6
    assert "perfect, beyond the range tried (over 5)" in "\n".join(report.findings)


def test_stability_near_misses_and_suspect_keys(tmp_path):
    answers = {"q1": ["2", "2"], "q2": ["4", "4.01"], "q3": ["7", "7"], "q4": ["1", "9"]}
    rows = [
        reply(name, item, text, n)
        for name in "ab"
        for item, texts in answers.items()
        for n, text in enumerate(texts, 1)
    ]
    report = imported(bank(tmp_path, questions=4, attempts=2), rows)
    figures = report.figures["subjects"]["a"]
    assert figures["attempts"] == {"items": 4, "always": 1, "sometimes": 1, "never": 2, "same_answer": 2}
    assert figures["near_misses"] == 1
    assert report.figures["suspect_keys"] == [{"item": "q3", "answer": "7", "replies": 4}]
    assert "no detectable difference" in "\n".join(report.findings)


def test_failed_calls_are_not_held_against_a_subject_in_comparisons(tmp_path):
    rows = [reply("a", f"q{n}", str(2 * n)) for n in range(1, 31)]
    rows += [reply("b", f"q{n}", str(2 * n), status="ok" if n < 5 else "error") for n in range(1, 31)]
    report = imported(bank(tmp_path, questions=30), rows)
    [pair] = report.figures["comparisons"]
    assert (pair["total"], pair["detectable"]) == (4, False)


def tagged_bank(folder, tags):
    rows = [{"id": n, "question": f"Say 1 ({n}).", "answer": 1} | tag for n, tag in enumerate(tags)]
    return write_lines(study(folder, "bank") / "questions.jsonl", rows).parent


def test_failed_calls_make_no_finding(tmp_path):
    folder = tagged_bank(tmp_path, [{"type": "closed-form"}] * 20 + [{"type": "emergent"}] * 20)
    rows = [reply("a", n, "1", status="ok" if n < 20 else "error") for n in range(40)]
    report = imported(folder, rows + [reply("b", n, "1" if n % 4 else "0") for n in range(40)])
    assert report.figures["subjects"]["a"]["gap"] is None
    assert "The replies still missing from a could change that." in report.findings[0]


def test_a_large_gap_that_cannot_be_detected_is_explained(tmp_path):
    folder = tagged_bank(tmp_path, [{"theory": f"t{n // 5}"} for n in range(50)])
    rows = [reply(name, n, "1" if name == "a" or n < 25 else "0") for name in "ab" for n in range(50)]
    assert "it comes from only 5 of 10 groups" in imported(folder, rows).findings[1]


def test_one_subject_under_two_conditions_casts_no_doubt_on_a_key(tmp_path):
    bank(tmp_path, questions=2, attempts=1, conditions=[{"name": "alone"}, {"name": "steps", "system": "Go slowly."}])
    slots = [("a/alone", "q1"), ("a/steps", "q1"), ("a/alone", "q2"), ("b/steps", "q2")]
    rasero.import_replies(tmp_path, [reply(*slot, "Final answer: 9") for slot in slots])
    assert [suspect["item"] for suspect in rasero.report(tmp_path).figures["suspect_keys"]] == ["q2"]
