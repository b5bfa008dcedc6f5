import json
import sqlite3
from contextlib import closing

import pytest
from support.schedules import CASE_4, answer, checked
from support.studies import TINY, cli, reply, study, write_lines

import rasero
from rasero import BadInput
from rasero.protocols.scheduling import families, prompt
from rasero.protocols.scheduling.network import Network
from rasero.protocols.scheduling.problem import problem_from

RULES = {
    "warm-up": {"work", "chain"},
    "search": {"work", "chain"},
    "bottleneck": {"work"},
    "fit": {"pack", "energy"},
    "cases": {"split"},
}


@pytest.mark.parametrize("level", range(1, 6))
@pytest.mark.parametrize("tier", RULES)
def test_each_family_keeps_what_its_tier_promises(tier, level):
    for item in rasero.items(f"scheduling/{tier}", level=level, count=3, seed=5, keys=True):
        network, [step] = Network.of(problem_from(item["problem"])), item["reference"]["proof"]
        assert len(network.names) == families.SIZES[level]
        assert checked(json.dumps(item["reference"]), item["problem"])["verdict"] == "pass"
        assert step["rule"] in RULES[tier]
        assert json.dumps(step).count('"rule"') <= 5
        assert (item["optimum"] == network.simple_bound) == (tier in ("warm-up", "search"))
        by_name = [sorted(network.names).index(name) for name in network.names]
        assert (network.makespan(network.greedy(network.tails, by_name)) == item["optimum"]) == (tier == "warm-up")
        # A function of the problem alone cannot leak the optimum.
        assert item["prompt"] == prompt.prompt_for(problem_from(item["problem"])).en


def test_the_prompts_example_passes():
    assert checked(prompt.EXAMPLE_ANSWER, prompt.EXAMPLE.as_json())["verdict"] == "pass"


def test_the_default_battery_is_five_growing_cases(tmp_path):
    rasero.init(tmp_path, "scheduling")
    items = rasero.items(study=tmp_path, keys=True)
    assert [(item["family"], item["level"]) for item in items] == [
        (f"scheduling/{t}", i) for i, t in enumerate(RULES, 1)
    ]


def test_more_workers_and_other_durations(tmp_path):
    options = {"workers": 3, "durations": [2, 12], "levels": [2]}
    for item in rasero.items(study=study(tmp_path, "scheduling", scheduling=options, seed=1), keys=True):
        assert (item["problem"]["workers"], min(item["problem"]["tasks"].values()) >= 2) == (3, True)
        assert checked(json.dumps(item["reference"]), item["problem"])["verdict"] == "pass"


def test_options_that_yield_nothing_are_told(tmp_path, monkeypatch):
    monkeypatch.setattr(families, "MAX_DRAWS", 200)
    with pytest.raises(BadInput, match=r"found no problem in 200 draws.*fewer workers"):
        rasero.plan(study(tmp_path, "scheduling", scheduling={"workers": 8, "families": ["cases"], "levels": [1]}))


@pytest.fixture
def own_problem(tmp_path):
    write_lines(
        study(tmp_path, "scheduling", scheduling={"files": ["p.jsonl"]}, attempts=3) / "p.jsonl",
        [{"id": "c4"} | CASE_4],
    )
    responses = [answer(), answer(proof=[]), answer(20)]
    rasero.import_replies(
        tmp_path, write_lines(tmp_path / "r.jsonl", [reply("m", "c4", r, n) for n, r in enumerate(responses, 1)])
    )
    return tmp_path


def test_the_three_dimensions_are_tallied_apart(own_problem):
    figures = rasero.report(own_problem).figures["subjects"]["m"]
    names = ("correct", "total", "pass", "partial", "fail", "optimal", "schedule_valid", "proof_valid")
    assert [figures[name] for name in names] == [1, 3, 1, 1, 1, 2, 2, 1]


def test_a_bug_of_ours_exits_1_and_keeps_the_replies(own_problem):
    with closing(sqlite3.connect(own_problem / "study.db")) as db, db:
        db.execute("UPDATE items SET key = json_set(key, '$.optimum', 20)")
    done = cli("report", own_problem)
    assert (done.returncode, "BUG IN RASERO" in done.stderr) == (1, True)
    assert len(rasero.export(own_problem)) == 3


def test_a_battery_runs_against_the_embedded_model(tmp_path):
    subject = {"name": "tiny", "model": TINY, "max_tokens": 20}
    report = rasero.run(
        study(tmp_path, "scheduling", subject, scheduling={"families": ["warm-up", "fit"], "levels": [1]})
    )
    assert (report.faults, report.figures["subjects"]["tiny"]["replies"]) == ([], 2)
