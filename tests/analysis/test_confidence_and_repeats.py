import json
import random
from itertools import combinations

import pytest
from support.mock import completion
from support.studies import bank, edit, query, reply, study, write_lines

import rasero
from rasero.analysis.repeats import all_right_in_k, pass_at_k
from rasero.analysis.stats.calibration import Forecast, auroc, brier


def test_pass_at_k_matches_inspect_and_brute_force():
    from inspect_ai.scorer import Score, pass_at, pass_k

    for attempts in range(1, 9):
        for right in range(attempts + 1):
            outcomes = [1] * right + [0] * (attempts - right)
            scores = [Score(value=outcome) for outcome in outcomes]
            for k in range(1, attempts + 1):
                draws = list(combinations(outcomes, k))
                ours = pass_at_k(attempts, right, k), all_right_in_k(attempts, right, k)
                assert ours == pytest.approx([sum(map(rule, draws)) / len(draws) for rule in (any, all)])
                assert ours == pytest.approx([pass_at(k)(scores).value, pass_k(k)(scores).value])


def test_brier_and_auroc_match_scikit_learn():
    from sklearn.metrics import brier_score_loss, roc_auc_score

    draws = random.Random(1)
    for places in (1, 2, 6) * 10:
        said = [round(draws.random(), places) for _ in range(60)]
        right = [draws.random() < confidence for confidence in said]
        forecasts = list(map(Forecast, said, right))
        assert brier(forecasts) == pytest.approx(brier_score_loss(right, said))
        assert auroc(forecasts) == pytest.approx(roc_auc_score(right, said))
    assert auroc([Forecast(0.9, True)]) is None


def figures_of(folder, name="m"):
    return rasero.report(folder).figures["subjects"][name]


def test_a_study_with_confidence_from_the_prompt_to_the_bundle(tmp_path, mock):
    replies = {
        "1": "Confidence: 90%\nFinal answer: 2",
        "2": "Final answer: 5 (**Confidence:** 95 %)",
        "3": "<think>Confidence: 99%</think>Final answer: 6",
        "4": "Confidence: 0.3\nFinal answer: 1",
        "5": "Confidence: 70-80%\nFinal answer: 10",
    }
    mock.answer = lambda seen: completion(replies[seen.prompt[len("What is twice ")]])
    folder = bank(tmp_path / "s", mock.subject(), questions=5, confidence=True)
    rasero.run(folder)
    assert all("Confidence: NN%" in seen.prompt and seen.prompt.endswith("<value>") for seen in mock.seen)
    subject = figures_of(folder)
    found = subject["confidence"]
    assert (subject["correct"], subject["format"]["followed"]) == (3, 5)
    assert (found["stated"], found["reasons"]) == (3, {"not_given": 1, "range": 1})
    assert (found["brier"], found["auroc"]) == pytest.approx(((0.1**2 + 0.95**2 + 0.3**2) / 3, 0.5))
    assert [(band["low"], band["correct"], band["total"]) for band in found["curve"]] == [(0.3, 0, 1), (0.9, 1, 2)]
    assert found["confident_errors"] == [{"item": "q2", "attempt": 1, "confidence": 0.95, "answer": "5"}]
    assert [row["confidence"] for row in rasero.export(folder)] == [0.9, 0.95, None, 0.3, None]

    edit(folder / "study.toml", "confidence = true", "confidence = false")
    with pytest.raises(rasero.BadInput, match="prompts changed"):
        rasero.plan(folder)
    assert figures_of(folder)["confidence"] == found
    rasero.publish(folder, out=tmp_path / "bundle")
    assert rasero.verify(tmp_path / "bundle").differences == []


@pytest.mark.parametrize(
    ("protocol", "options", "language", "line"),
    [
        ("urban", {"families": ["zipf-rank"], "levels": [1], "parts": ["tasks"]}, "es", "Confianza: NN%"),
        ("scheduling", {"families": ["warm-up"], "levels": [1]}, "en", "Confidence: NN%"),
    ],
)
def test_only_the_prompts_change_and_the_bundle_verifies(tmp_path, mock, protocol, options, language, line):
    mock.answer = lambda seen: completion("Confianza: 40 %\nRespuesta final: 1")
    settings = {"seed": 1, "language": language, protocol: options}
    plain = study(tmp_path / "plain", protocol, mock.subject(), **settings)
    asking = study(tmp_path / "asking", protocol, mock.subject(), confidence=True, **settings)
    rasero.plan(plain)
    rasero.run(asking)
    assert query(plain, "select id, key, tags from items") == query(asking, "select id, key, tags from items")
    assert all(line in seen.prompt for seen in mock.seen)
    assert not any(line in prompt for (prompt,) in query(plain, "select prompt from items"))
    assert figures_of(asking)["confidence"]["mean"] == pytest.approx(0.4)
    rasero.publish(asking, out=tmp_path / "bundle")
    assert rasero.verify(tmp_path / "bundle").differences == []


def test_a_protocol_with_no_right_answers_refuses_confidence(tmp_path):
    rasero.init(tmp_path / "s", protocol="frames")
    path = tmp_path / "s/study.toml"
    path.write_text("confidence = true\n" + path.read_text("utf-8"), "utf-8")
    with pytest.raises(rasero.BadInput, match="right or wrong"):
        rasero.plan(tmp_path / "s")


@pytest.mark.parametrize(
    ("column", "wanted"),
    [
        ([0.9, 1, 0, None, "NA"], [0.9, 1, 0, None, None]),
        ([90, 1, "85,5", 120, -3], [0.9, 0.01, 0.855, None, None]),
        ([0.9, 0.8, 0.7, 1.5, 1e-05], [0.9, 0.8, 0.7, None, 1e-05]),
        ([90, 80, 70, 0.85, "high"], [0.9, 0.8, 0.7, None, None]),
        ([0.9, 0.8, 70, 60, "55%"], [None, None, None, None, 0.55]),
        ([1, 2, 3, 5, "4/5"], [None, None, None, None, 0.8]),
    ],
)
def test_an_imported_column_has_one_scale(tmp_path, column, wanted):
    folder = bank(tmp_path / "s", questions=5)
    rows = [reply("m", f"q{n}", "Final answer: 2", confidence=cell) for n, cell in enumerate(column, start=1)]
    rasero.import_replies(folder, [*rows, reply("other", "q1", "Confidence: 50%\nFinal answer: 2")])
    assert [row["confidence"] for row in rasero.export(folder) if row["subject"] == "m"] == wanted
    assert figures_of(folder)["confidence"]["missing"] == wanted.count(None)
    assert figures_of(folder, "other")["confidence"] is None


def test_an_imported_confidence_survives_an_export_and_a_bundle(tmp_path):
    first, second = bank(tmp_path / "first"), bank(tmp_path / "second")
    rasero.import_replies(first, [reply("m", f"q{n}", "Final answer: 2", Confianza=30 * n) for n in (1, 2, 3)])
    rasero.export(first, out=tmp_path / "rows.csv")
    rasero.import_replies(second, tmp_path / "rows.csv")
    assert figures_of(first)["confidence"]["mean"] == pytest.approx(0.6)
    assert figures_of(second)["confidence"] == figures_of(first)["confidence"]
    rasero.publish(first, out=tmp_path / "bundle")
    assert rasero.verify(tmp_path / "bundle").differences == []
    assert (
        json.loads((tmp_path / "bundle/figures.json").read_text("utf-8"))["subjects"]["m"]["confidence"]["stated"] == 3
    )


@pytest.mark.parametrize(
    ("key", "answers", "correct", "ties"),
    [
        ({"answer": "0.5"}, ["0.5", "1/2", r"\frac{2}{4}", "3", "3"], 1, 0),
        ({"answer": "3"}, ["0.5", "1/2", "0.50", "3", "3"], 0, 0),
        ({"answer": "3"}, ["0.5", "1/2", "7", "3", "3"], 0, 1),
        ({"answer": "3"}, ["3", "no idea", "no idea", "no idea", "3 or 4"], 1, 0),
        ({"answer": "3"}, ["no idea"] * 5, 0, 0),
        ({"answer": "3", "tolerance": "abs:0.5"}, ["3.1", "3.2", "3.3", "7", "7"], 0, 0),
        ({"answer": "(x+1)^2"}, ["x^2+2x+1", "(1+x)^2", "(x+1)(x+1)", "x^2", "x^2"], 1, 0),
        ({"answer": "(x+1)^2"}, ["(x+1)^2", "(x+1)^2", "2x+2", "2(x+1)", r"$2 \cdot x + 2$"], 0, 0),
        ({"answer": "Quito"}, ["Quito", "quito", "Lima", "**lima**.", "Cali"], 0, 1),
        ({"answer": "1, 2, 3", "kind": "set"}, ["1, 2, 3", "3, 2, 1", "4, 0.5", "1/2, 4", "9"], 0, 1),
        ({"answer": "1, 2, 3", "kind": "list"}, ["1, 2, 3", "1,2,3", "4, 5", "5, 4", "9"], 1, 0),
    ],
)
def test_the_vote_is_over_equal_values(tmp_path, key, answers, correct, ties):
    folder = study(tmp_path / "s", "bank", attempts=5)
    write_lines(folder / "questions.jsonl", [{"id": "q", "question": "What?", **key}])
    rasero.import_replies(folder, [reply("m", "q", f"Final answer: {text}", n + 1) for n, text in enumerate(answers)])
    vote = figures_of(folder)["repeats"]["majority"]
    assert (vote["items"], vote["correct"], vote["ties"]) == (1, correct, ties)


def test_failed_and_missing_calls_are_left_out_and_counted(tmp_path):
    folder = bank(tmp_path / "s", questions=2, attempts=3)
    rows = [reply("m", "q1", f"Final answer: {value}", n + 1) for n, value in enumerate([2, 2, 9])]
    rasero.import_replies(folder, [*rows, reply("m", "q2", "Final answer: 4"), reply("m", "q2", "", 2, status="error")])
    repeats = figures_of(folder)["repeats"]
    assert [list(at.values()) for at in repeats["at_k"]] == [
        pytest.approx([1, 2, 0, 5 / 6, 5 / 6]),
        pytest.approx([2, 1, 1, 1, 1 / 3]),
        pytest.approx([3, 1, 1, 1, 0]),
    ]
    assert repeats["majority"] == {"items": 1, "left_out": 1, "correct": 1, "ties": 0, "accuracy": 1}
