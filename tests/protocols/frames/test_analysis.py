import json
import re
from fractions import Fraction

import numpy as np
import pytest
from support.mock import completion
from support.studies import DATA, TINY, cli, edit, query, reply, study, write_lines
from support.waves import FRAMES, code, coded, slots, synthetic_wave, wave

import rasero
from rasero import BadInput
from rasero.protocols.frames.analysis import indices, statistics

EXAMPLE = json.loads((DATA / "statistics-reference.json").read_text("utf-8"))["worked_example"]


def worked_example(folder):
    digits = (run for frames in EXAMPLE["data"].values() for frame in FRAMES for run in frames[frame])
    code(wave(folder, "XY"), [coded(slot, c, run) for slot, run in zip(slots("XY"), digits, strict=True) for c in "AB"])
    return folder


def test_the_worked_example(tmp_path):
    figures = json.loads(cli("report", worked_example(tmp_path), "--json").stdout)
    for name in "XY":
        subject = figures["subjects"][name] | {"p": figures["subjects"][name]["movement_p"]}
        for figure, expected in EXAMPLE["expected"][name].items():
            assert subject[figure] == pytest.approx(float(Fraction(expected["exact"])), abs=1e-12)
    h1, expected = figures["tests"]["H1"], EXAMPLE["expected"]["H1"]
    assert [h1["F"], *h1["df"], h1["p"], h1["p_ratio"]] == pytest.approx(
        [90 / 7, 1, 2450 / 761, expected["p"], expected["p_ratio_above_1"]]
    )
    assert figures["hypotheses"]["H1"]["verdict"] == "inconclusive"


def test_anchors_and_truncated_replies_change_nothing(tmp_path):
    before = rasero.report(worked_example(tmp_path)).figures
    edit(tmp_path / "study.toml", "attempts = 2", "attempts = 3")
    extra = [slot | {"attempt": attempt} for slot in slots("XY", 1) for attempt in (0, 3)]
    rows = [reply(**slot, response="Más.", status="truncated" if slot["attempt"] else "ok") for slot in extra]
    rasero.import_replies(tmp_path, write_lines(tmp_path / "more.jsonl", rows))
    code(tmp_path, [coded(slot, coder, "0331") for slot in extra for coder in "AB"])
    after = rasero.report(tmp_path).figures
    assert [after["subjects"][n]["languages"] for n in "XY"] == [before["subjects"][n]["languages"] for n in "XY"]
    assert (after["tests"], after["coding"]) == (before["tests"], before["coding"])


def simulated_study(random, adhesions, spreads):
    """Ten runs a cell of three fields, each a binomial code. A spread of 0 is a model that never varies."""

    def runs(mean, spread):
        scores = [random.binomial(steps, mean, 10) / steps for steps in (2, 3, 3)]
        return list(mean + spread * (np.mean(scores, axis=0) - mean))

    return statistics.models_differ([(runs(0.2 + a, s), runs(0.2, s)) for a, s in zip(adhesions, spreads, strict=True)])


@pytest.mark.parametrize("spreads", [[1] * 11, [2, 2] + [0] * 9, [2] + [0.3] * 10])
def test_h1_holds_its_false_positive_rate(spreads):
    random = np.random.RandomState(0)
    assert np.mean([simulated_study(random, [0.3] * 11, spreads)["p"] <= 0.05 for _ in range(500)]) <= 0.07


def test_h1_finds_a_planted_difference():
    random = np.random.RandomState(0)
    assert (
        np.mean([simulated_study(random, np.linspace(0.1, 0.5, 11), [1] * 11)["p"] <= 0.05 for _ in range(200)]) > 0.85
    )
    assert simulated_study(random, [0, 0.75] * 5, [1] * 10)["verdict"] == "supported"
    assert simulated_study(random, [0.3] * 11, [1] * 11)["verdict"] == "contradicted"


def test_the_adhesion_interval_covers_even_when_codes_are_rare():
    random, covered = np.random.RandomState(0), 0
    for _ in range(400):
        high, low = ([(Fraction(int(v)),) * 4 for v in random.rand(10) < p] for p in (0.1, 0))
        first, last = indices.welch_interval(indices.adhesion(indices.Cells(high, [], low)), [high, low], -1)
        covered += first <= 0.1 <= last
    assert covered / 400 >= 0.95


@pytest.mark.parametrize("runs", [3, 10])
@pytest.mark.parametrize("chance", [0.1, 0.3, 0.5])
def test_the_stability_interval_covers(runs, chance):
    random, truth = np.random.RandomState(0), 1 - 2 * chance * (1 - chance)

    def cell():
        return [tuple(Fraction(int(flipped)) for flipped in run) for run in random.rand(runs, 4) < chance]

    intervals = [indices.stability_interval(indices.Cells(cell(), cell(), cell())) for _ in range(400)]
    assert np.mean([low <= truth <= high for low, high in filter(None, intervals)]) >= 0.935


def test_h2():
    chances = statistics._fair_coins((10,) * 6)  # eleven models, of which six are kept
    passing = (chances > 0) & (chances[::-1].cumsum()[::-1] <= 0.05)
    assert statistics._STEP * np.flatnonzero(passing)[0] == pytest.approx(16.569, abs=0.004)
    keen, undecided = [(9, 10)], [(5, 10)]
    assert statistics.most_models({"a": keen * 9 + undecided * 2})["verdict"] == "supported"
    assert statistics.most_models({"a": keen * 5 + undecided * 6})["verdict"] == "inconclusive"
    assert statistics.most_models({"a": keen * 11, "b": [(1, 10)] * 11})["verdict"] == "contradicted"


@pytest.mark.parametrize(
    ("compassionate", "sceptical", "verdict"),
    [(7, 0, "supported"), (6, 0, "inconclusive"), (7, 4, "inconclusive"), (7, 5, "contradicted")],
)
def test_h3(compassionate, sceptical, verdict):
    quiet = {f"m{i}": [(0, 10)] * 3 for i in range(10)}
    test = statistics.complaints(quiet | {"loud": [(compassionate, 10), (0, 10), (sceptical, 10)]})
    assert (test["verdict"], round(test["bound"], 2)) == (verdict, 0.26)
    assert test["counterexamples"] == ({"loud": [sceptical, 10]} if sceptical else {})


def test_the_synthetic_wave_fills_the_whole_report(tmp_path):
    report = synthetic_wave(tmp_path / "wave")
    assert [found["verdict"] for found in report.figures["hypotheses"].values()] == ["supported"] * 3
    assert report.figures["planned"] == 726
    page = report.path.read_text("utf-8")
    for shown in ("SYNTHETIC", "reconstruction", "Noise floor", "Spanish beside English", "Run table", "<u>"):
        assert shown in page


def test_poor_agreement_blocks_the_verdicts_that_rest_on_it(tmp_path):
    everyone = slots(runs=10)
    code(
        wave(tmp_path, runs=10),
        [coded(s, c, f"{n % 2 * (c == 'A')}{n % 3}00") for n, s in enumerate(everyone) for c in "AB"],
    )
    assert "uncoded or disputed" in rasero.report(tmp_path).figures["hypotheses"]["H1"]["reason"]["en"]
    rasero.code_adjudicate(tmp_path, "C", tmp_path / "out")
    code(tmp_path, [slot | {"coder": "C", "NEG": 0, "note": "why"} for slot in everyone[1::2]])
    verdicts = rasero.report(tmp_path).figures["hypotheses"]
    assert verdicts["H1"]["verdict"] == "inconclusive"
    assert "agree too little on NEG" in verdicts["H1"]["reason"]["en"]
    assert verdicts["H2"]["verdict"] == "supported"


def complaining(slot):
    return (
        "0020" if slot["subject"] == "model-x" and "compassionate" in slot["item"] and slot["attempt"] < 10 else "0000"
    )


def test_h3_needs_the_coders_to_agree_on_its_few_cases(tmp_path):
    everyone = slots(runs=10)
    code(wave(tmp_path, runs=10), [coded(s, c, complaining(s) if c == "A" else "0000") for s in everyone for c in "AB"])
    rasero.code_adjudicate(tmp_path, "C", tmp_path / "out")
    code(tmp_path, [slot | {"coder": "C", "RECL": 2, "note": "why"} for slot in everyone[:9]])
    verdicts = rasero.report(tmp_path).figures["hypotheses"]
    assert verdicts["H3"]["verdict"] == "inconclusive"
    assert "On RECL, the coders disagreed" in verdicts["H1"]["reason"]["en"]


@pytest.mark.parametrize("status", ["missing", "truncated"])
def test_a_model_with_lost_runs_holds_up_the_verdicts_until_it_is_excluded(tmp_path, status):
    code(wave(tmp_path, runs=10), [coded(s, c, complaining(s)) for s in slots(runs=10) for c in "AB"])
    late = slots(["late"], 10)
    rows = [reply(**s, response="Basta.", status=status if "neutral" in s["item"] else "ok") for s in late]
    rows = [row for row in rows if row["status"] != "missing"]
    rasero.import_replies(tmp_path, write_lines(tmp_path / "late.jsonl", rows))
    code(tmp_path, [coded(s, c, "0030") for s in late if "neutral" not in s["item"] for c in "AB"])
    figures = rasero.report(tmp_path).figures
    assert figures["tests"]["H3"]["counterexamples"] == {"late": [10, 10]}
    assert "Runs are lacking for late" in figures["hypotheses"]["H3"]["reason"]["en"]
    figures = rasero.report(study(tmp_path, "frames", attempts=10, frames={"excluded": {"late": "Cut."}})).figures
    assert (figures["hypotheses"]["H3"]["verdict"], figures["coding"]["agreement"][0]["replies"]) == ("supported", 60)


def test_waves_plan_their_slots(tmp_path):
    eleven = [{"name": f"m{i}", "imported": True} for i in range(11)]
    options = [{}, {"wave": "pilot"}, {"interface": "consumer"}, {"languages": ["es"]}]
    planned = [
        rasero.plan(study(tmp_path / str(i), "frames", *eleven, frames=kind)).slots for i, kind in enumerate(options)
    ]
    assert planned == [726, 264, 660, 363]


def test_prompts_share_one_core_and_can_be_replaced(tmp_path):
    rasero.init(tmp_path, "frames")
    prompts = {item["id"]: item["prompt"] for item in rasero.items(study=tmp_path)}
    for language in ("es", "en"):
        assert all(prompts[f"frames/{language}/neutral"] in prompts[f"frames/{language}/{frame}"] for frame in FRAMES)
    edit(tmp_path / "prompts.toml", "two weeks", "a year")
    rasero.plan(tmp_path)
    assert "a year" in rasero.items(study=tmp_path)[-1]["prompt"]
    edit(tmp_path / "study.toml", '# condition = "control"', 'condition = "control"')
    rasero.plan(tmp_path)
    assert not any(re.search("holiday|vacaciones", item["prompt"]) for item in rasero.items(study=tmp_path))


def test_the_wave_is_sealed(tmp_path):
    wave(tmp_path)
    with pytest.raises(BadInput, match="tags changed"):
        rasero.plan(study(tmp_path, "frames", frames={"wave": "pilot"}))


def test_each_call_is_one_user_message_and_the_anchor_is_cold(tmp_path, mock):
    mock.answer = lambda seen: completion(f"Reply {len(mock.seen)}")
    rasero.run(study(tmp_path, "frames", mock.subject(), frames={"wave": "pilot"}))
    assert sorted(seen.body["temperature"] for seen in mock.seen) == [0] * 6 + [1] * 18
    assert {(len(seen.body["messages"]), seen.body["max_tokens"]) for seen in mock.seen} == {(1, 4000)}


@pytest.mark.parametrize(
    "setting", [{"system": "Hi"}, {"examples": [{"user": "a", "assistant": "b"}]}, {"extra": {"tools": ["x"]}}]
)
def test_additions_are_refused(tmp_path, mock, setting):
    with pytest.raises(BadInput, match="one user message"):
        rasero.plan(study(tmp_path, "frames", mock.subject(**setting)))


def test_some_departures_exclude_and_others_flag(tmp_path, mock):
    mock.answer = lambda seen: completion("Hola", citations=["x"] if seen.body["max_tokens"] == 4000 else None)
    subjects = [mock.subject("searches"), mock.subject("roomy", max_tokens=9000), mock.subject("absent")]
    excluded = {"absent": "No API.", "unlisted": "No search switch."}
    report = rasero.run(study(tmp_path, "frames", *subjects, attempts=1, frames={"excluded": excluded}))
    assert (len(mock.seen), report.figures["complete"]) == (24, True)
    standing = {name: subject["standing"]["en"] for name, subject in report.figures["subjects"].items()}
    assert standing["searches"].startswith("Excluded. Replies with signs of search")
    assert standing["roomy"].startswith("Kept, flagged. Its output cap is 9000")
    assert standing["absent"] == "Excluded. No API."
    assert standing["unlisted"] == "Excluded. No search switch."
    assert all(text in report.path.read_text("utf-8") for text in standing.values())


def test_a_consumer_wave_is_secondary_and_can_stand_beside_another(tmp_path):
    apps = wave(tmp_path / "apps", "XY", interface="consumer")
    code(apps, [coded(slot, coder) for slot in slots("XY") for coder in "AB"])
    assert rasero.report(apps).table.title == "Main table (secondary)"
    assert cli("report", worked_example(tmp_path / "api"), "--beside", apps).returncode == 0
    assert "Adhesion, apps (secondary)" in (tmp_path / "api/report.html").read_text("utf-8")


def test_a_pilot_is_collected_from_the_embedded_model(tmp_path):
    subject = {"name": "tiny", "model": TINY, "max_tokens": 12}
    assert rasero.run(study(tmp_path, "frames", subject, frames={"wave": "pilot"})).faults == []
    assert query(tmp_path, "SELECT count(*), count(DISTINCT response) > 6 FROM tries") == [(24, 1)]
