import json
import re
import sqlite3
from contextlib import closing

import pytest
from support.packages import installed
from support.schedules import CASE_4, answer
from support.studies import ROOT, cli, json_lines, reply, study, write_lines

import rasero
from rasero import BadInput
from rasero.protocols.certified.families import FAMILIES

TOWN = {"kind": "route", "streets": [["A", "B", 2], ["A", "C", 7], ["B", "C", 3]], "from": "A", "to": "C"}
BEST = {"value": 5, "solution": ["A", "B", "C"], "proof": {"labels": {"A": 0, "B": 2, "C": 5}}}


def answered(folder, **settings):
    """Subject `a` passes everything, and `b` proves nothing."""
    rasero.plan(
        study(
            folder,
            "certified",
            **{"seed": 7, "certified": {"families": ["route", "evacuation"], "levels": [1, 2, 3]}} | settings,
        )
    )
    rows = [
        reply(name, item["id"], json.dumps(item["reference"] | change) + "\nConfidence: 80%")
        for item in rasero.items(study=folder, keys=True)
        for name, change in (("a", {}), ("b", {"proof": None}))
    ]
    rasero.import_replies(folder, write_lines(folder / "r.jsonl", rows))
    return folder


def test_the_default_study_has_every_problem_at_three_levels(tmp_path):
    rasero.init(tmp_path, "certified")
    cells = [(item["family"], item["level"]) for item in rasero.items(study=tmp_path, keys=True)]
    assert cells == [(family.name, n) for family in FAMILIES for n in (1, 2, 3)]
    assert sorted((item["family"], item["level"]) for item in rasero.items("certified", keys=True)) == cells


def test_what_items_prints_can_be_checked_and_solved():
    items = rasero.items("certified", level=2, seed=1, lang="es", keys=True)
    verdicts = rasero.check([item | {"response": json.dumps(item["reference"])} for item in items])
    assert [verdict["verdict"] for verdict in verdicts] == ["pass"] * len(FAMILIES)
    assert [row["optimum"] for row in rasero.solve(items)] == [item["optimum"] for item in items]


def test_one_file_may_mix_kinds(tmp_path):
    rows = [{"id": "t"} | TOWN, CASE_4, CASE_4 | {"kind": "homework"}, {"problem": TOWN}]
    solved = json_lines(cli("solve", write_lines(tmp_path / "p.jsonl", rows)).stdout)
    assert solved[0] == {"id": "t", "optimum": 5, "solution": BEST["solution"], "proof": BEST["proof"]}
    assert [row["optimum"] for row in solved] == [5, 19, 19, 5]
    assert rasero.check([{"problem": rows[2], "response": answer()}])[0]["schedule_valid"]


def test_the_three_checks_are_tallied_apart_on_a_users_problem(tmp_path):
    options = {"files": ["p.jsonl"]}
    write_lines(study(tmp_path, "certified", certified=options, attempts=4) / "p.jsonl", [{"id": "t"} | TOWN])
    longer = {"value": 7, "solution": ["A", "C"], "proof": {"labels": {"A": 0}}}
    responses = [*map(json.dumps, [BEST, BEST | {"proof": "Obvious."}, longer]), "No idea."]
    rows = [reply("m", "t", response, n) for n, response in enumerate(responses, 1)]
    rasero.import_replies(tmp_path, write_lines(tmp_path / "r.jsonl", rows))
    figures = rasero.report(tmp_path).figures
    subject = figures["subjects"]["m"]
    names = ("pass", "partial", "fail", "no_answer", "optimal", "solution_valid", "proof_valid")
    assert [subject[name] for name in names] == [1, 1, 1, 1, 2, 3, 1]
    assert subject["mean_gap"] == pytest.approx(0.4 / 3)
    assert subject["proof_error_kinds"] == {"false": 1, "not_enough": 0, "format": 1}
    assert figures["optimal_solutions"] == {"total": 2, "unproved": 1}
    rasero.publish(tmp_path, tmp_path / "bundle")
    assert "Keys recomputed: 1 of 1" in " ".join(rasero.verify(tmp_path / "bundle").notes)


def test_a_users_problems_may_stand_beside_generated_ones(tmp_path):
    write_lines(tmp_path / "p.jsonl", [TOWN])
    folder = answered(tmp_path, certified={"files": ["p.jsonl"], "families": ["route"]})
    assert rasero.report(folder).figures["subjects"]["a"]["pass"] == 4


def test_a_study_verifies_and_a_wrong_key_does_not(tmp_path):
    folder = answered(tmp_path / "study", confidence=True)
    assert rasero.report(folder).figures["subjects"]["b"]["confidence"]["brier"] == pytest.approx(0.64)
    rasero.publish(folder, tmp_path / "bundle")
    verified = rasero.verify(tmp_path / "bundle")
    assert (verified.differences, "Keys recomputed: 6 of 6" in " ".join(verified.notes)) == ([], True)
    items = json_lines(tmp_path / "bundle/items.jsonl")
    items[0]["key"]["optimum"] += 1
    write_lines(tmp_path / "bundle/items.jsonl", items)
    assert any("the optimum of" in difference for difference in rasero.verify(tmp_path / "bundle").differences)


def test_two_languages_pair_and_an_erratum_is_refused(tmp_path):
    english, spanish = (answered(tmp_path / language, language=language) for language in ("en", "es"))
    assert rasero.compare(english, spanish).figures["items"]["paired"] == 6
    with pytest.raises(BadInput, match="its optimum is computed"):
        rasero.erratum(english, rasero.items(study=english)[0]["id"], truth="3", reason="A hunch.")


def test_a_bug_of_ours_exits_1(tmp_path):
    with closing(sqlite3.connect(answered(tmp_path) / "study.db")) as db, db:
        db.execute("UPDATE items SET key = json_set(key, '$.optimum', 1000)")
    done = cli("report", tmp_path)
    assert (done.returncode, "BUG IN RASERO" in done.stderr) == (1, True)


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"families": ["rute"]}, "Did you mean certified/route"),
        ({"families": ["scheduling/fit"]}, "not a certified problem"),
        ({"levels": [9]}, "levels"),
        ({"files": ["p.jsonl"]}, r"p\.jsonl.*has no kind"),
    ],
)
def test_bad_options_are_told(tmp_path, options, told):
    write_lines(study(tmp_path, "certified", certified=options) / "p.jsonl", [CASE_4])
    with pytest.raises(BadInput, match=told):
        rasero.plan(tmp_path)


def test_a_plug_in_adds_a_problem(tmp_path):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/extending.md").read_text("utf-8"), re.DOTALL)
    source = next(example for example in examples if "CertifiedProblem" in example)
    env = installed(tmp_path / "site", source, families="extra = extra:FAMILIES")
    folder = study(tmp_path / "study", "certified", certified={"families": ["buses", "route"], "levels": [8]})
    buses, route = json_lines(cli("items", "--study", folder, "--keys", env=env).stdout)
    weak = buses["reference"] | {"proof": {"minute": 10**6}}
    answers = [("a", buses, buses["reference"]), ("a", route, route["reference"]), ("b", buses, weak)]
    rows = [reply(name, item["id"], json.dumps(given)) for name, item, given in answers]
    cli("import", folder, write_lines(tmp_path / "r.jsonl", rows), env=env)
    subjects = json.loads(cli("report", folder, "--json", env=env).stdout)["subjects"]
    assert (subjects["a"]["pass"], subjects["b"]["proof_errors"]) == (2, {"BOUND_TOO_WEAK": 1})
    assert "A proof names a minute" in (folder / "report.html").read_text("utf-8")
    problems = write_lines(tmp_path / "p.jsonl", [{"kind": "buses", "trips": [[0, 5], [4, 9], [5, 6]]}])
    assert json.loads(cli("solve", problems, env=env).stdout)["optimum"] == 2
    with pytest.raises(BadInput, match=r"unknown kind of problem 'buses'.*install that package"):
        rasero.report(folder)


@pytest.mark.parametrize(("kind", "directed"), [("route", False), ("evacuation", True)])
def test_streets_of_the_other_sort_are_refused(kind, directed):
    problem = {"kind": kind, "streets": [["A", "B", 4]], "from": "A", "to": "B"}
    assert rasero.solve([problem | {"directed": directed}])[0]["optimum"] == 4
    with pytest.raises(rasero.BadInput, match="'directed' would be ignored"):
        rasero.solve([problem | {"directed": not directed}])
