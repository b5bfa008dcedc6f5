"""Planned contrasts and comparisons, from imported synthetic replies with a planted effect."""

import pytest
from statsmodels.stats.multitest import multipletests
from support.studies import bank, reply, study, write_lines

import rasero
from rasero.extension import registry
from rasero.plugins import Graded, Item, Settings, Verdict, Words

ALONE_AND_HINTED = [{"name": "alone"}, {"name": "hinted", "system": "Check your work."}]


def imported(name, **more):
    return {"name": name, "imported": True, **more}


def answers(name, right, items=range(1, 61), **more):
    return [reply(name, f"q{n}", f"Answer: {2 * n if n in right else -1}", **more) for n in items]


def figures(folder, *replies):
    rasero.import_replies(folder, write_lines(folder / "r.jsonl", [row for rows in replies for row in rows]))
    return rasero.report(folder).figures


def tagged_bank(folder, tags, **settings):
    study(folder, "bank", imported("mine"), conditions=ALONE_AND_HINTED, **settings)
    rows = [{"id": f"q{n}", "question": f"Twice {n}?", "answer": 2 * n, **tags(n)} for n in range(1, 61)]
    return write_lines(folder / "questions.jsonl", rows).parent


def test_a_planted_effect_is_recovered_at_the_level_where_it_lies(tmp_path):
    folder = tagged_bank(tmp_path, lambda n: {"level": 1 if n <= 30 else 2}, bank={"by": ["level"]})
    found = figures(folder, answers("mine/alone", range(1, 31)), answers("mine/hinted", range(1, 49)))
    [contrast] = found["contrasts"]
    assert (contrast["subject"], contrast["condition"], contrast["baseline"]) == ("mine", "hinted", "alone")
    assert (contrast["baseline_correct"], contrast["correct"], contrast["total"]) == (30, 48, 60)
    assert contrast["difference"] == 0.3
    assert 0.15 < contrast["interval"][0] < 0.3 < contrast["interval"][1] < 0.45
    assert contrast["p"] == contrast["p_adjusted"] == 2**-17
    easy, hard = contrast["by"]["level"].values()
    assert (easy["difference"], hard["difference"]) == (0, 0.6)
    assert easy["interval"][0] < 0 < easy["interval"][1] < hard["interval"][0]
    [pair] = found["comparisons"]
    assert (pair["first"], pair["difference"], pair["interval"]) == ("mine/hinted", 0.3, contrast["interval"])


def test_an_effect_that_lies_in_three_of_twelve_theories_is_not_detectable(tmp_path):
    folder = tagged_bank(tmp_path, lambda n: {"theory": f"t{(n - 1) // 5}"})
    [contrast] = figures(folder, answers("mine/alone", []), answers("mine/hinted", range(1, 16)))["contrasts"]
    assert (contrast["clusters"], contrast["difference"], contrast["p"]) == (12, 0.25, 0.25)
    assert contrast["interval"][0] <= 0
    assert not contrast["detectable"]


def test_only_planned_contrasts_enter_the_correction(tmp_path):
    subjects = imported("a"), imported("b"), imported("side", exploratory=True)
    folder = bank(tmp_path, *subjects, questions=60, conditions=[*ALONE_AND_HINTED, {"name": "hot", "temperature": 1}])
    right = {"a/alone": 30, "a/hinted": 38, "a/hot": 20, "b/alone": 10, "b/hinted": 16, "side/alone": 0, "side/hot": 9}
    found = figures(folder, *(answers(name, range(1, count + 1)) for name, count in right.items()))["contrasts"]
    gains = [(c["subject"], c["condition"], round(60 * c["difference"])) for c in found]
    assert gains == [("a", "hinted", 8), ("a", "hot", -10), ("b", "hinted", 6)]
    assert [c["p_adjusted"] for c in found] == pytest.approx(multipletests([c["p"] for c in found], method="holm")[1])
    assert found[1]["interval"][1] < 0


def test_failed_calls_and_missing_attempts_are_not_held_against_a_condition(tmp_path):
    everything = range(1, 61)
    [contrast] = figures(
        tagged_bank(tmp_path, lambda n: {}, attempts=2),
        answers("mine/alone", everything),
        answers("mine/alone", everything, attempt=2),
        answers("mine/hinted", everything),
        answers("mine/hinted", everything, range(1, 11), attempt=2),
        answers("mine/hinted", [], range(11, 31), attempt=2, status="error"),
    )["contrasts"]
    assert (contrast["total"], contrast["clusters"], contrast["difference"], contrast["p"]) == (70, 60, 0, 1)


def test_a_study_without_conditions_has_no_contrasts_and_shows_each_difference(tmp_path):
    folder = bank(tmp_path, questions=60)
    found = figures(folder, answers("a", range(1, 31)), answers("b", range(1, 49)))
    assert found["contrasts"] == []
    low, high = found["comparisons"][0]["interval"]
    assert f"{100 * low:.1f} to {100 * high:.1f}" in (folder / "report.html").read_text("utf-8")


def test_the_scheduling_battery_has_contrasts(tmp_path):
    folder = study(tmp_path, "scheduling", imported("mine"), conditions=ALONE_AND_HINTED)
    rasero.plan(folder)
    items = [item["id"] for item in rasero.items(study=folder)]
    rows = [reply(name, item, "I give up.") for name in ("mine/alone", "mine/hinted") for item in items]
    [contrast] = figures(folder, rows)["contrasts"]
    assert contrast["difference"] == 0
    assert sum(effect["total"] for effect in contrast["by"]["family"].values()) == contrast["total"] > 0


def test_a_plugins_outcomes_and_tags_reach_its_contrasts(tmp_path, monkeypatch):
    class Riddles(Graded):
        title, Options, right, breakdowns = Words("Riddles", "Acertijos"), Settings, "solved", ("topic",)

        def items(self, seed):
            key = {"truth": "1", "tolerance": "exact"}
            return [Item(f"q{n}", f"{n}?", key, {"topic": "odd" if n % 2 else "even"}) for n in range(1, 61)]

        def judge(self, item, reply):
            return Verdict("stumped" if "-" in reply.response else "solved", Words("-", "-"), reply.response)

    monkeypatch.setattr(registry, "protocol_class", lambda name: Riddles)
    folder = study(tmp_path, "bank", imported("mine"), conditions=ALONE_AND_HINTED)
    [contrast] = figures(folder, answers("mine/alone", []), answers("mine/hinted", range(1, 61, 2)))["contrasts"]
    assert {topic: effect["difference"] for topic, effect in contrast["by"]["topic"].items()} == {"odd": 1, "even": 0}
