"""Plug-ins as their users meet them: a family that judges its own items, and packages that are broken."""

import json
import os
import shutil
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import pytest
from support.mock import completion
from support.packages import installed
from support.studies import ROOT, cli, json_lines, reply, study, write_lines

import rasero
from rasero.plugins import Family, Question, QuestionFamily, Reply, Verdict, Words

FARE = "transit/exact-fare"
PLAIN_ROWS = [
    {"truth": "2", "tolerance": "exact", "response": "Final answer: 2"},
    {"item": "urban/Q21", "response": "No idea, sorry."},
]
NEEDY = """
from rasero.plugins import Graded, Settings, Words

class Options(Settings):
    city: str

class Needy(Graded):
    title, Options = Words("Needy", "Exigente"), Options

    def items(self, seed):
        return iter(())
"""
READS_KEYS = "\n    def key_in(self, row, language):\n        return None\n"


@pytest.fixture(scope="module")
def transit(tmp_path_factory):
    source = (ROOT / "examples/plugin/rasero_transit.py").read_text("utf-8")
    return installed(tmp_path_factory.mktemp("site"), source, families="transit = extra:FAMILIES")


@pytest.fixture(scope="module")
def fares(transit):
    return json_lines(cli("items", FARE, "--seed", 1, "--level", 1, "--count", 4, "--keys", env=transit).stdout)


def paying(item):
    first, second = next(pair for pair in combinations(item["tokens"], 2) if sum(pair) == item["fare"])
    return f"Let me see.\n\n**Final answer:** ${second} + {first}$"


def checked(rows, env=None):
    return cli("check", "-", stdin="".join(json.dumps(row) + "\n" for row in rows), env=env)


def test_check_asks_the_family(transit, fares):
    item = fares[0]
    cases = [
        ({"response": paying(item)}, "correct", None),
        ({"response": f"Final answer: {item['tokens'][0]}"}, "incorrect", None),
        ({"response": f"Final answer: {item['fare'] - 1} + 1"}, "incorrect", None),
        ({"response": "Final answer: any of them"}, "no_answer", "not_a_value"),
        ({"response": "Hard.\nI give up."}, "no_answer", "no_final_line"),
        ({"response": " "}, "no_answer", "empty"),
        ({"response": paying(item), "status": "truncated"}, "no_answer", "truncated"),
    ]
    verdicts = json_lines(checked([item | cells for cells, *_ in cases], transit).stdout)
    assert [(row["verdict"], row["reason"]) for row in verdicts] == [case[1:] for case in cases]
    assert verdicts[0]["tokens_used"] == 2


def test_no_other_judge_stands_in_for_a_family_that_is_not_installed(fares):
    with pytest.raises(rasero.BadInput, match=f"{FARE}.*Install the package"):
        rasero.check([fares[0] | {"truth": "1", "response": "Final answer: 1"}])


def test_a_study_asks_the_family_and_its_bundle_verifies(tmp_path, transit):
    def run(*arguments):
        return cli(*arguments, env=transit, cwd=tmp_path)

    options = {"families": [FARE], "levels": [1], "count": 3}
    folder = study(tmp_path / "fares", "urban", urban=options)
    first, second, third = json_lines(run("items", "--study", folder, "--keys").stdout)
    answers = [(first, paying(first)), (second, "Final answer: 1 + 1"), (third, paying(third))]
    replies = write_lines(tmp_path / "replies.jsonl", [reply("m", item["id"], text) for item, text in answers])
    assert run("import", folder, replies).returncode == 0
    assert "can only be withdrawn" in run("erratum", folder, third["id"], "--truth", 5, "--reason", "a test").stderr
    assert run("erratum", folder, third["id"], "--truth", "NO_COMPUTABLE", "--reason", "a test").returncode == 0
    figures = json.loads(run("report", folder, "--json").stdout)["subjects"]["m"]
    assert (figures["correct"], figures["total"]) == (1, 2)
    assert run("publish", folder, "bundle").returncode == 0
    assert run("verify", "bundle").returncode == 0
    without = cli("report", folder)
    assert without.returncode != 0
    assert "Install the package" in without.stderr


def test_an_inspect_task_asks_the_family(tmp_path, mock, transit, fares):
    right = {item["prompt"]: paying(item) for item in fares[:3]}
    mock.answer = lambda seen: completion(
        right.get(seen.prompt, "Final answer: 1 + 1"), id="c", object="chat.completion", created=0
    )
    command = [
        shutil.which("inspect", path=Path(sys.executable).parent), "eval", "rasero/items",
        *(f"-T{option}" for option in (f"name={FARE}", "seed=1", "level=1", "count=4")),
        "--model", "openai-api/mock/m", "--model-base-url", f"{mock.url}/v1", "--log-format", "json",
        "--display", "none",
    ]  # fmt: skip
    env = os.environ | transit | {"MOCK_API_KEY": "unused", "XDG_DATA_HOME": str(tmp_path)}
    subprocess.run(command, env=env, cwd=tmp_path, check=True)
    log = json.loads(next(tmp_path.glob("logs/*.json")).read_bytes())
    assert log["results"]["scores"][0]["metrics"]["accuracy"]["value"] == 0.75


def test_a_family_with_no_judge_makes_its_items_as_before():
    words = Words("How many?", "¿Cuántos?")
    family = QuestionFamily("mine/seven", lambda draws, level: Question(words, {}, words, 7, "7"))
    assert family.item(1, 1, 0).tags == {"family": "mine/seven", "level": 1, "index": 0, "version": 1}


class Echo(Family):
    name = "mine/echo"

    def __init__(self, key):
        self.key = key

    def compose(self, draws, level, language):
        return Words("Say it.", "Dilo."), self.key, {}

    def judge(self, item, reply):
        return Verdict("correct", Words("said", "dicho"))


@pytest.mark.parametrize("status", ["truncated", "refused", "timeout", "error", "missing"])
def test_a_judge_never_sees_a_reply_that_ended_badly(status):
    family = Echo({})
    assert family.verdict(family.item(1, 1, 0), Reply(status, "It")).outcome == "no_answer"


def test_a_judge_meets_the_key_as_a_study_stores_it():
    assert Echo({"pair": (1, 2), "names": {1: "a"}}).item(1, 1, 0).key == {"pair": [1, 2], "names": {"1": "a"}}


@pytest.mark.parametrize("field", ["level", "response"])
def test_a_key_may_not_hide_a_column(field):
    with pytest.raises(rasero.BadInput, match=f"{field}.*Rename it"):
        Echo({field: 1}).item(1, 1, 0)


@pytest.mark.parametrize(
    ("source", "warning"),
    [
        (NEEDY, None),
        (NEEDY + READS_KEYS, "no default for city"),
        ("import a_module_that_is_gone", "uninstall the package extra"),
        ("def oops(:", "SyntaxError"),
        ("", "AttributeError"),
    ],
    ids=["required option", "required option, reads keys", "broken import", "broken syntax", "missing class"],
)
def test_a_faulty_protocol_does_not_stop_check(tmp_path, source, warning):
    done = checked(PLAIN_ROWS, installed(tmp_path, source, protocols="a-first = extra:Needy"))
    assert done.returncode == 0, done.stderr
    assert [row["verdict"] for row in json_lines(done.stdout)] == ["correct", "no_answer"]
    assert done.stderr.count(warning) == 1 if warning else not done.stderr


def test_a_broken_package_is_named_and_spoils_only_its_own_work(tmp_path):
    env = installed(tmp_path, "1 / 0", protocols="broken = extra:Broken", families="broken = extra:FAMILIES")
    listed = cli("items", "--list", env=env)
    assert listed.stdout.split() == rasero.families()
    assert "'broken' cannot be loaded" in listed.stderr
    asked = cli("items", "broken", env=env)
    assert asked.returncode != 0
    assert "uninstall the package extra" in asked.stderr
    assert "Traceback" not in asked.stderr
