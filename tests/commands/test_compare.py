"""`compare` and the two gates, as a user meets them. All replies are synthetic."""

import json
import re
import shutil
import sqlite3
import zipfile
from contextlib import closing

import pytest
from support.mock import completion, failure, right_answer
from support.studies import DATA, bank, cli, reply, study, write_lines
from support.tool_studies import needs_sandbox, tool_study

import rasero
from rasero import BadInput


def answered(folder, wrong_by_subject, questions=40, attempts=1, absent=(), **settings):
    bank(folder, questions=questions, attempts=attempts, **settings)
    rows = [
        reply(name, f"q{n}", f"Final answer: {2 * n + (n in wrong)}", attempt)
        for name, wrong in wrong_by_subject.items()
        for n in range(1, questions + 1)
        for attempt in range(1, attempts + 1)
        if n not in absent
    ]
    rasero.import_replies(folder, write_lines(folder / "replies.jsonl", rows))
    return folder


def keyed(folder, keys, language="en"):
    study(folder, "bank", language=language)
    rows = [{"id": id, "question": f"{id} ({language})?"} | key for id, key in keys.items()]
    write_lines(folder / "questions.jsonl", rows)
    rasero.import_replies(folder, write_lines(folder / "r.jsonl", [reply("m", id, "Final answer: 4") for id in keys]))
    return folder


def contents(folder):
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()}


def test_an_effect_planted_in_a_mock_is_recovered(tmp_path, mock):
    def answer(seen):
        n = int(re.search("[0-9]+", seen.prompt)[0])
        hasty = seen.body.get("temperature") == 1
        wrong = n % 4 == 0 if hasty else n == 1
        return completion(f"Final answer: {2 * n + wrong}", model="m-2" if hasty else "m-1")

    mock.answer = answer
    a, b = (bank(tmp_path / f"t{t}", mock.subject(temperature=t), questions=60) for t in (0, 1))
    for folder in (a, b):
        rasero.run(folder, progress=False)
    before = contents(a), contents(b)
    done = cli("compare", a, b, "--json", "--fail-if-worse", cwd=tmp_path)
    (pair,) = json.loads(done.stdout)["pairs"]
    most, least = (-100 * end for end in pair["interval"])
    assert done.returncode == 1 and f"m lost 23.3 points; 95% interval, {least:.1f} to {most:.1f}." in done.stderr
    assert (pair["first"], pair["second"], pair["total"], pair["gained"]) == ("m", "m", 60, ["q1"])
    assert pair["lost"] == [f"q{n}" for n in range(4, 61, 4)]
    assert pair["interval"][0] < pair["difference"] == pytest.approx(-14 / 60) and pair["interval"][1] < 0
    assert pair["p"] == pair["p_adjusted"] == pytest.approx(2 * 17 / 2**16)  # McNemar's, on 1 against 15
    differing = {each["name"]: (each["first"], each["second"]) for each in pair["differences"]}
    assert differing == {"temperature": (0, 1), "versions": (["m-1"], ["m-2"])}
    assert (tmp_path / "comparison.html").is_file() and (contents(a), contents(b)) == before
    assert rasero.compare(b, a, fail_if_worse=True).faults == []


def test_a_drop_that_is_not_detectable_passes_but_a_missing_reply_does_not(tmp_path):
    a = answered(tmp_path / "a", {"m": ()})
    assert rasero.compare(a, answered(tmp_path / "b", {"m": (1, 2)}), fail_if_worse=True).faults == []
    short = rasero.compare(a, answered(tmp_path / "c", {"m": ()}, absent=(1, 2, 3)), fail_if_worse=True)
    (pair,) = short.figures["pairs"]
    assert (pair["total"], pair["difference"], pair["lost"], pair["missing"]) == (37, 0, [], [0, 3])
    assert "in B, 3 of the replies of m are missing" in short.faults[0]


def test_retracted_replies_are_told_for_the_side_that_has_them(tmp_path):
    a, b = (answered(tmp_path / name, {"m": {1, 2}}, questions=4) for name in "ab")
    assert not any("retracted" in finding for finding in rasero.compare(a, b).findings)
    for item in ("q1", "q2"):
        rasero.retract(b, subject="m", item=item, reason="Wrong window")
    rasero.import_reply(b, "Final answer: 2", subject="m", item="q1")
    rasero.publish(b, bundle := tmp_path / "bundle")

    compared = rasero.compare(a, b, fail_if_worse=True)
    [told] = [finding for finding in compared.findings if "retracted" in finding]
    assert told.startswith("Replies of B that were retracted, and count in no figure: m (2).") and told in compared.page
    assert compared.faults == ["Fails --fail-if-worse: in B, 1 of the replies of m are missing or failed."]
    assert compared.figures["first"]["retractions"] == []
    records = compared.figures["second"]["retractions"]
    assert [(record["item"], record["outcome"]) for record in records] == [("q1", "incorrect"), ("q2", "incorrect")]
    assert "Respuestas de A que se retiraron" in rasero.compare(bundle, a, lang="es").page


def test_more_attempts_of_the_same_items_are_no_more_evidence(tmp_path):
    a, b = answered(tmp_path / "a", {"m": ()}, attempts=5), answered(tmp_path / "b", {"m": (1, 2, 3)}, attempts=3)
    (pair,) = rasero.compare(a, b).figures["pairs"]
    assert (pair["total"], pair["p"], pair["accuracy"]) == (120, 0.25, [1, 37 / 40])


def test_subjects_pair_by_name_by_request_or_by_being_alone(tmp_path):
    a, b = answered(tmp_path / "a", {"x": (), "old": (), "y": ()}), answered(tmp_path / "b", {"new": (), "x": range(8)})

    def paired(*sides, **options):
        return [(pair["first"], pair["second"]) for pair in rasero.compare(*sides, **options).figures["pairs"]]

    assert paired(a, b) == [("x", "x")]
    assert paired(a, b, pair={"old": "x"}) == [("old", "x")]
    figures = json.loads(cli("compare", a, b, "--pair", "old=new", "--json", cwd=tmp_path).stdout)
    assert [(pair["second"], pair["p"], pair["p_adjusted"]) for pair in figures["pairs"]] == [
        ("x", 1 / 64, 1 / 32),
        ("new", 1, 1),
    ]
    assert figures["first"]["unpaired_subjects"] == ["y"]
    one, other = answered(tmp_path / "c", {"p": ()}), answered(tmp_path / "d", {"q": ()})
    assert paired(one, other) == [("p", "q")]
    with pytest.raises(BadInput, match="--pair p=new"):
        paired(one, b)
    with pytest.raises(BadInput, match=r"no subject 'neww'\. Did you mean new"):
        paired(a, b, pair={"old": "neww"})
    assert cli("compare", a, b, "--pair", "old", cwd=tmp_path).returncode == 2


def test_items_pair_by_id_and_key(tmp_path):
    same = {"same": {"answer": 4}}
    a = keyed(tmp_path / "a", same | {"n": {"answer": 5}, "w": {"answer": "north"}, "gone": {"answer": 1}})
    b = keyed(tmp_path / "b", same | {"n": {"answer": 6}, "w": {"answer": "south"}, "new": {"answer": 1}})
    compared = rasero.compare(a, b)
    counts = {"paired": 1, "translated": 0, "only_first": ["gone"], "only_second": ["new"]}
    assert compared.figures["items"] == counts | {"different_keys": ["n", "w"]}
    assert "2 with different keys (n and w)" in compared.findings[-1]
    rasero.erratum(b, "n", reason="typo", truth="5")
    assert rasero.compare(a, b).figures["items"]["different_keys"] == ["w"]


def test_in_two_languages_words_may_differ_but_numbers_formulas_and_letters_may_not(tmp_path):
    both = {
        "text": ({"answer": "north"}, {"answer": "norte"}),
        "list": ({"answer": ["red", "blue"]}, {"answer": ["rojo", "azul"]}),
        "choice": ({"answer": "B", "choices": ["dog", "cat"]}, {"answer": "B", "choices": ["perro", "gato"]}),
        "letter": ({"answer": "B", "choices": ["dog", "cat"]}, {"answer": "A", "choices": ["gato", "perro"]}),
        "number": ({"answer": 5}, {"answer": 6}),
        "formula": ({"answer": r"\sqrt{2}"}, {"answer": r"\ln{2}"}),
        "numbered": ({"answer": "line 4 north"}, {"answer": "línea 5 norte"}),
    }
    a, b = (keyed(tmp_path / lang, {id: k[i] for id, k in both.items()}, lang) for i, lang in enumerate(("en", "es")))
    items = rasero.compare(a, b).figures["items"]
    assert (items["translated"], items["different_keys"]) == (3, ["letter", "number", "formula", "numbered"])


@pytest.mark.parametrize("protocol", ["urban", "scheduling"])
def test_the_same_seed_in_two_languages_pairs(tmp_path, protocol):
    for language in ("en", "es"):
        folder = study(tmp_path / language, protocol, language=language, seed=7)
        count = rasero.plan(folder).items
        rows = [reply("m", item["id"], "1") for item in rasero.items(study=folder)]
        rasero.import_replies(folder, write_lines(folder / "r.jsonl", rows))
    figures = rasero.compare(tmp_path / "en", tmp_path / "es").figures
    assert figures["items"]["paired"] == count
    assert [difference["name"] for difference in figures["differences"]] == ["language", "prompt"]


@pytest.mark.parametrize("name", ["bank", "urban", "scheduling", "misgraded", "frames"])
def test_a_first_release_study_equals_its_bundle_and_neither_is_touched(tmp_path, name):
    stored = DATA / "release-0.1.0" / name
    folder = shutil.copytree(stored / "study", tmp_path / "study")
    with closing(sqlite3.connect(folder / "study.db")) as db:
        db.executescript((folder / "study.sql").read_text("utf-8"))
    with zipfile.ZipFile(stored / "bundle.zip") as archive:
        archive.extractall(tmp_path / "bundle")
    bundle = next((tmp_path / "bundle").rglob("study.json")).parent
    before = contents(tmp_path)
    pairs = rasero.compare(bundle, folder).figures["pairs"]
    changes = [pair["adhesion"] if name == "frames" else pair for pair in pairs if pair["total"]]
    assert {change["difference"] for change in changes} - {None} == {0}
    assert contents(tmp_path) == before


def test_what_cannot_be_compared_is_refused_and_nothing_is_written(tmp_path):
    a = answered(tmp_path / "a", {"m": ()})
    unsealed = bank(tmp_path / "unsealed")
    rasero.plan(study(tmp_path / "urban", "urban"))
    rasero.plan(bank(tmp_path / "planned", {"name": "m", "model": "ollama:m"}))
    bundle = rasero.publish(a, tmp_path / "bundle").path
    assert rasero.compare(a, bundle).figures["pairs"][0]["total"] == 40
    (bundle / "replies.jsonl").write_text("")
    for other, why in [
        (unsealed, "no replies to compare"),
        (tmp_path / "urban", "same protocol"),
        (tmp_path / "planned", "has a graded reply on both sides"),
        (tmp_path / "nowhere", "neither a study nor a bundle"),
        (bundle, "does not match its checksum"),
        (keyed(tmp_path / "other", {"z": {"answer": 1}}), "no item in common"),
    ]:
        with pytest.raises(BadInput, match=why):
            rasero.compare(a, other, out=tmp_path / "page.html")
    with pytest.raises(BadInput, match="never changes"):
        rasero.compare(a, a, out=a / "page.html")
    with pytest.raises(BadInput, match="is a folder"):
        rasero.compare(a, a, out=tmp_path)
    assert cli("compare", ".", ".", cwd=a).returncode == 0
    assert not list(tmp_path.glob("*.html")) and not list(a.glob("*.html"))
    assert sorted(path.name for path in unsealed.iterdir()) == ["questions.jsonl", "study.toml"]


def test_fail_under_holds_each_subject_to_a_share(tmp_path):
    folder = answered(tmp_path / "a", {"good": (), "poor": range(1, 9)})
    assert rasero.report(folder, fail_under=0.8).faults == []
    done = cli("report", folder, "--fail-under", "0.81")
    assert done.returncode == 1 and "poor got 32 of 40" in done.stderr and "good" not in done.stderr


def test_fail_under_never_passes_on_missing_data(tmp_path):
    for folder, why in [
        (answered(tmp_path / "short", {"m": ()}, absent=(1,)), "1 of the 40 replies"),
        (bank(tmp_path / "empty"), "no subjects"),
        (bank(tmp_path / "awaited", {"name": "m", "imported": True}), "no graded replies"),
    ]:
        assert why in rasero.report(folder, fail_under=0).faults[0]


def test_run_checks_its_gate_before_any_call_and_applies_it_after(tmp_path, mock):
    folder = bank(tmp_path / "a", mock.subject(retries=0))
    for threshold in (80, -0.1, float("nan"), float("inf")):
        with pytest.raises(BadInput, match="share from 0 to 1"):
            rasero.run(folder, fail_under=threshold)
    with pytest.raises(BadInput, match="no accuracy"):
        rasero.run(study(tmp_path / "wave", "frames", mock.subject()), fail_under=0.5)
    assert mock.seen == []
    mock.answer = lambda seen: failure(400) if "3" in seen.prompt else right_answer(seen)
    assert "missing or failed" in rasero.run(folder, fail_under=0.5, progress=False).faults[-1]
    mock.answer = lambda seen: completion("Final answer: 0")
    assert cli("run", folder, "--fail-under", "0.7").returncode == 1
    assert rasero.run(folder, fail_under=0.6, progress=False).faults == []


def test_subjects_with_conditions_pair_under_each_condition(tmp_path):
    conditions = [{"name": "alone"}, {"name": "steps", "system": "Go step by step."}]

    def side(*subjects):
        seats = {f"{subject}/{condition['name']}": () for subject in subjects for condition in conditions}
        return answered(tmp_path / "-".join(subjects), seats, questions=2, conditions=conditions)

    def pairs(*sides, **options):
        return [(pair["first"], pair["second"]) for pair in rasero.compare(*sides, **options).figures["pairs"]]

    old, new, both = side("old"), side("new"), side("new", "other")
    alike = [("old/alone", "new/alone"), ("old/steps", "new/steps")]
    assert pairs(old, new) == pairs(old, both, pair={"old": "new"}) == alike
    assert pairs(old, new, pair={"old/alone": "new/steps"}) == [("old/alone", "new/steps")]
    with pytest.raises(BadInput, match="no subject is in both"):
        rasero.compare(old, both)


def test_a_subject_that_replied_before_it_had_conditions_pairs_with_its_baseline(tmp_path, mock):
    conditions = [{"name": "alone"}, {"name": "steps", "system": "Go step by step."}]
    earlier, later = bank(tmp_path / "earlier", mock.subject(), attempts=1), tmp_path / "later"
    rasero.run(earlier, progress=False)
    rasero.run(bank(earlier, mock.subject(), attempts=1, conditions=conditions), progress=False)
    rasero.run(bank(later, mock.subject(), mock.subject("x"), attempts=1, conditions=conditions), progress=False)
    pairs = rasero.compare(earlier, later).figures["pairs"]
    assert [(pair["first"], pair["second"]) for pair in pairs] == [("m", "m/alone"), ("m/steps", "m/steps")]


@needs_sandbox
def test_the_page_shows_the_code_behind_a_changed_reply(tmp_path, mock):
    alone = answered(tmp_path / "alone", {"m": ()}, questions=1)
    python = tool_study(tmp_path / "python", mock, {1: ["print(3 + 4)  # <b>"]})
    rasero.run(python, progress=False)
    for side in (python, rasero.publish(python, tmp_path / "bundle").path):
        assert "print(3 + 4)  # &lt;b&gt;\n\n[Turn 1 · Output]\n7" in rasero.compare(alone, side).page
