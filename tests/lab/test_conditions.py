"""`[[conditions]]`, from study.toml to a verified bundle, against a mock with a planted effect."""

import json
import re
import sys

import pytest
from support.mock import completion, right_answer
from support.studies import TINY, bank, query, reply, study, write_lines
from support.tool_calls import python, tool_call

import rasero
from rasero import BadInput
from rasero.collect import sandbox

ALONE = {"name": "alone"}
STEPS = {"name": "steps", "system": "Think step by step."}
PYTHON = {"name": "python", "tools": ["python"]}
HOT = {"name": "hot", "temperature": 1.5}


def planted(seen):
    """Right on 4 questions in 10, and on 7 in 10 with a system prompt."""
    reach = 7 if seen.body["messages"][0]["role"] == "system" else 4
    return (
        right_answer(seen) if int(re.search("[0-9]+", seen.prompt)[0]) % 10 < reach else completion("Final answer: -1")
    )


@pytest.fixture
def quiz(tmp_path, mock):
    mock.answer = planted

    def write(*conditions, questions=10, subjects=None, **settings):
        subjects = [mock.subject("mine")] if subjects is None else subjects
        return bank(tmp_path / "s", *subjects, questions=questions, conditions=list(conditions), attempts=1, **settings)

    return write


def run(folder):
    return rasero.run(folder, progress=False)


def test_a_planted_effect_is_recovered_worded_and_verified(quiz, tmp_path):
    folder = quiz(ALONE, STEPS, HOT, questions=100)
    assert rasero.plan(folder).pending == {"mine/alone": 100, "mine/steps": 100, "mine/hot": 100}
    report = run(folder)
    steps, hot = report.figures["contrasts"]
    assert (steps["subject"], steps["condition"], steps["baseline"], steps["total"]) == ("mine", "steps", "alone", 100)
    assert (steps["difference"], hot["difference"]) == (pytest.approx(0.3), 0)
    low, high = (round(100 * end) for end in steps["interval"])
    assert report.findings[0].startswith(f"With “steps”, mine gained 30 points; 95% interval, {low} to {high}. ")
    assert report.findings[1].startswith("With “hot”, mine showed no detectable change: 0 points; 95% interval, −")
    assert "What each condition cost" in report.path.read_text("utf-8")
    spanish = rasero.report(folder, lang="es").findings[0]
    assert spanish.startswith(f"Con «steps», mine ganó 30 puntos; intervalo del 95 %, {low} a {high}. Acertó 70 de 100")
    rasero.publish(folder, tmp_path / "bundle")
    assert rasero.verify(tmp_path / "bundle").differences == []
    assert json.loads((tmp_path / "bundle/study.json").read_text("utf-8"))["settings"]["conditions"] == [
        ALONE,
        STEPS,
        HOT,
    ]


def test_a_loss_is_worded_as_one(quiz):
    report = run(quiz(STEPS, ALONE, questions=50))
    low, high = (round(-100 * end) for end in reversed(report.figures["contrasts"][0]["interval"]))
    assert report.findings[0].startswith(f"With “alone”, mine lost 30 points; 95% interval, {low} to {high}.")


def test_a_condition_keeps_what_it_does_not_set(quiz, mock):
    subject = mock.subject("mine", max_tokens=77, extra={"a": {"b": 1, "c": 2}})
    run(quiz(ALONE, {"name": "c", "extra": {"a": {"c": 3}}}, questions=1, subjects=[subject]))
    assert sorted((s.body["max_tokens"], *s.body["a"].values()) for s in mock.seen) == [(77, 1, 2), (77, 1, 3)]


def test_a_later_condition_collects_only_what_is_new(quiz, mock):
    run(quiz(ALONE, STEPS))
    assert rasero.plan(quiz(ALONE, STEPS, HOT)).pending == {"mine/alone": 0, "mine/steps": 0, "mine/hot": 10}
    assert len(run(quiz(ALONE, STEPS, HOT)).figures["contrasts"]) == 2
    assert len(mock.seen) == 30


@pytest.mark.parametrize(("conditions", "difference"), [((ALONE, STEPS), 0.3), ((STEPS, ALONE), -0.3)])
def test_replies_from_before_the_conditions_count_for_the_one_that_asks_alike(
    quiz, mock, tmp_path, conditions, difference
):
    run(quiz())
    folder = quiz(*conditions)
    plan = rasero.plan(folder)
    assert plan.pending == {"mine": 0, "mine/steps": 10}
    assert "Those replies count for mine/alone" in plan.notes[0]
    assert run(folder).figures["contrasts"][0]["difference"] == pytest.approx(difference)
    assert len(mock.seen) == 20
    assert rasero.import_replies(folder, [reply("mine/alone", "q1", "Final answer: 2")]) == (0, 1)
    rasero.publish(folder, tmp_path / "bundle")
    assert rasero.verify(tmp_path / "bundle").differences == []


def test_earlier_replies_that_fit_no_condition_are_shown_and_said_to_be_apart(quiz):
    run(quiz())
    folder = quiz(HOT, STEPS)
    assert "mine has earlier replies that count for no condition" in rasero.plan(folder).notes[0]
    report = run(folder)
    assert report.figures["subjects"]["mine"]["correct"] == 4
    assert "The replies of mine belong to none of the conditions, so they enter no effect." in report.findings


@pytest.mark.parametrize("conditions", [(), ({"name": "plain"}, STEPS)])
def test_plan_warns_before_a_renamed_or_removed_condition_is_bought_again(quiz, conditions):
    run(quiz(ALONE, STEPS))
    assert "just as mine/alone was" in rasero.plan(quiz(*conditions)).notes[0]
    assert rasero.report(quiz(*conditions)).figures["subjects"]["mine/alone"]["correct"] == 4


def test_a_condition_with_replies_cannot_change(quiz):
    run(quiz(ALONE, STEPS))
    with pytest.raises(BadInput, match="'mine/steps' has replies, so it cannot change system"):
        rasero.plan(quiz(ALONE, STEPS | {"system": "Hurry."}))


@pytest.mark.parametrize("declared", [[], ["a/b"], ["a/b/alone", "a/b/python"]])
def test_imported_rows_use_the_names(quiz, tmp_path, declared):
    subjects = [{"name": name, "imported": True} for name in declared]
    folder = quiz(ALONE, PYTHON, subjects=subjects)
    rows = [reply("a/b/alone", f"q{n}", "Final answer: 2") for n in range(1, 11)]
    rasero.import_replies(folder, rows)
    assert "No effect is known yet for a/b/python" in rasero.report(folder).findings[0]
    rasero.import_replies(folder, [reply("a/b/python", f"q{n}", f"Final answer: {2 * n}") for n in range(1, 10)])
    finding = rasero.report(folder).findings[0]
    assert finding.startswith("With Python, a/b gained 89 points")
    assert finding.endswith("Only 9 of 10 planned replies have a pair so far.")
    rasero.publish(folder, tmp_path / "bundle")
    assert rasero.verify(tmp_path / "bundle").differences == []


@pytest.mark.parametrize("name", ["mine", "mine/step"])
def test_an_imported_row_must_name_a_condition_of_a_subject_that_sits_them(quiz, tmp_path, name):
    folder = quiz(ALONE, STEPS)
    with pytest.raises(BadInput, match=r"mine/alone.*mine/steps"):
        rasero.import_replies(folder, write_lines(tmp_path / "r.jsonl", [reply(name, "q1", "2")]))
    assert query(folder, "SELECT count(*) FROM tries") == [(0,)]


@pytest.mark.parametrize("command", [rasero.plan, run, rasero.doctor])
@pytest.mark.parametrize(
    ("conditions", "subject", "error"),
    [
        ([STEPS | {"name": "alone"}], {}, "two conditions are named 'alone'"),
        ([{"name": "x", "model": "ollama:y"}], {}, "cannot change the model"),
        ([{"name": "x", "language": "es"}], {}, "rasero compare"),
        ([{"name": "x", "timeout": 5}], {}, "does not shape a reply"),
        ([{"name": "x", "temprature": 1}], {}, "unknown key 'temprature'.*temperature"),
        ([{"name": "x", "tools": ["search"]}], {}, "conditions no. 2, tools.*'python'"),
        ([{"name": "a/b"}], {}, "has no /"),
        ([{"system": "x"}], {}, "name: this key is required"),
        ([STEPS], {"name": "mine/steps"}, "ends in the name of a condition"),
        ([{"name": "x"}], {}, "'x' changes nothing for subject 'mine'.*same settings"),
        ([HOT], {"temperature": 1.5}, "same settings"),
        ([STEPS, STEPS | {"name": "x"}], {}, "just as under 'steps'"),
        ([{"name": "x", "system": ""}], {}, "sends the same request"),
        ([{"name": "x", "max_turns": 2}], {}, "max_turns matters only with tools"),
        ([HOT], {"model": "sakana:fugu"}, "its provider ignores temperature"),
        ([{"name": "x", "top_p": 0.5}], {"model": "sakana:fugu"}, "its provider ignores top_p"),
        ([PYTHON], {"model": "groq:compound"}, "'mine/python'.*cannot be offered tools"),
        ([PYTHON], {"model": TINY}, "cannot be offered tools"),
        ([HOT], {"model": "openai:o3"}, "its provider refuses that temperature"),
    ],
)
def test_bad_conditions_are_refused_before_any_call(quiz, mock, command, conditions, subject, error):
    with pytest.raises(BadInput, match=error):
        command(quiz(ALONE, *conditions, subjects=[mock.subject("mine") | subject]))
    assert not mock.seen


def test_plan_explains_a_missing_sandbox_and_run_buys_nothing(quiz, mock, monkeypatch):
    monkeypatch.setitem(sys.modules, "eryx", None)
    folder = quiz(ALONE, PYTHON)
    [conflict] = rasero.plan(folder).conflicts
    assert re.match(r"mine/python: .*pip install.*sandbox", conflict)
    with pytest.raises(BadInput, match=r"nothing was called.*mine/python.*pip install"):
        run(folder)
    assert not mock.seen


def test_plan_warns_of_a_condition_that_also_changes_the_api(quiz):
    folder = quiz(ALONE, PYTHON, subjects=[{"name": "mine", "model": "openai:gpt-5.5"}])
    assert "through the responses API, and mine/alone through chat" in rasero.plan(folder).conflicts[-1]


def test_the_forecast_covers_every_turn_that_a_tool_allows(quiz, mock):
    subject = mock.subject("mine", price={"input": 1, "output": 1})
    cost = rasero.plan(quiz(ALONE, PYTHON | {"max_turns": 3}, subjects=[subject])).cost
    assert cost["mine/python"]["high"] > 3 * cost["mine/alone"]["high"]


@pytest.mark.skipif(bool(sandbox.missing()), reason="needs the sandbox")
def test_python_helps_a_model_that_trusts_what_its_code_prints(quiz, mock, tmp_path):
    def answer(seen):
        if "tools" not in seen.body:
            return planted(seen)
        if seen.body["messages"][-1]["role"] == "tool":
            return completion(f"Final answer: {seen.prompt}")
        return tool_call(python(f"print(2 * {re.search('[0-9]+', seen.prompt)[0]})"))

    folder = quiz(ALONE, PYTHON, questions=20)
    mock.answer = answer
    report = run(folder)
    assert report.findings[0].startswith("With Python, mine gained 60 points; 95% interval, ")
    assert [s["cost"]["output_tokens"]["low"] for s in report.figures["subjects"].values()] == [100, 200]
    assert [s["flags"] for s in report.figures["subjects"].values()] == [[], []]
    rasero.publish(folder, tmp_path / "bundle")
    assert rasero.verify(tmp_path / "bundle").differences == []


def test_a_bundle_gives_its_conditions_as_they_were_asked(quiz, tmp_path):
    secret = {"name": "keyed", "extra": {"api_key": "sk-not-for-the-bundle-123456", "a": 1}}
    run(quiz(ALONE, STEPS, secret, questions=2))
    rasero.publish(quiz(ALONE, STEPS | {"system": "Hurry."}, secret, questions=2), bundle := tmp_path / "bundle")
    assert rasero.verify(bundle).differences == []
    head = json.loads(text := (bundle / "study.json").read_text("utf-8"))
    assert head["settings"]["conditions"][1] == STEPS
    assert "sk-not-for" not in text
    head["settings"]["conditions"][1]["system"] = "Hurry."
    (bundle / "study.json").write_text(json.dumps(head), "utf-8")
    assert any("condition steps sets system" in difference for difference in rasero.verify(bundle).differences)


def test_three_frames_refuses_tools(tmp_path, mock):
    folder = study(tmp_path, "frames", mock.subject(), conditions=[ALONE, PYTHON])
    with pytest.raises(BadInput, match=r"Three Frames.*Remove tools"):
        rasero.plan(folder)


def test_a_subject_that_three_frames_excludes_sits_no_condition(tmp_path, mock):
    subjects = mock.subject("a"), mock.subject("b")
    folder = study(tmp_path, "frames", *subjects, conditions=[ALONE, HOT], frames={"excluded": {"b": "No access."}})
    assert list(rasero.plan(folder).pending) == ["a/alone", "a/hot"]
