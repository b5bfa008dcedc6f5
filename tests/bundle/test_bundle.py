import hashlib
import json
import shutil
import subprocess
import sys

import pytest
from support.mock import failure, right_answer
from support.schedules import CASE_4
from support.studies import bank, cli, edit, json_lines, reply, study, write_lines
from support.waves import code, coded, slots, synthetic_wave, wave

import rasero
from rasero import BadInput
from rasero.bundle.checksums import write_checksums
from rasero.core.records import Item, Reply
from rasero.extension import graded
from rasero.grading import grader
from rasero.study.seal import seal_of


def answered(folder, answer):
    rows = [
        reply("m", item["id"], answer(item) if n else "no")
        for n, item in enumerate(rasero.items(study=folder, keys=True))
    ]
    rasero.import_replies(folder, write_lines(folder / "r.jsonl", rows))
    return folder


def urban(folder):
    options = {"only": ["Q2"], "families": ["zipf-rank"], "levels": [1, 2]}
    return answered(study(folder, "urban", urban=options), lambda item: f"Final answer: {item['truth']}")


def scheduling(folder):
    options = {"files": [str(folder / "p.jsonl")], "families": ["fit"], "levels": [1], "workers": 3}
    write_lines(study(folder, "scheduling", scheduling=options) / "p.jsonl", [CASE_4])
    return answered(folder, lambda item: json.dumps(item["reference"]))


STUDIES = {
    "urban": urban,
    "scheduling": scheduling,
    "bank": lambda folder: answered(bank(folder), lambda item: item["truth"]),
    "frames": lambda folder: synthetic_wave(folder).path.parent,
    "empty": lambda folder: rasero.init(folder, "frames").parent,
}


@pytest.mark.parametrize("kind", STUDIES)
def test_a_bundle_rebuilds_the_studys_figures_with_the_study_gone(tmp_path, kind):
    folder, out = STUDIES[kind](tmp_path / "study"), tmp_path / "bundle"
    figures = rasero.report(folder).figures
    done = cli("publish", folder, out)
    assert ("no longer unseen" in done.stderr) == (kind in ("urban", "scheduling"))
    shutil.rmtree(folder)
    rebuilt = subprocess.run([sys.executable, out / "rebuild.py"], capture_output=True, text=True)
    assert (rebuilt.returncode, rebuilt.stdout.splitlines()[-1]) == (0, "The bundle holds.")
    assert json.loads((tmp_path / "bundle-rebuilt/figures.json").read_bytes()) == figures
    assert not any(str(tmp_path).encode() in path.read_bytes() for path in out.iterdir())
    for resource in json.loads((out / "datapackage.json").read_bytes())["resources"]:
        assert (out / resource["path"]).is_file()
        for row in json_lines(out / resource["path"])[:1] if "schema" in resource else ():
            assert list(row) == [field["name"] for field in resource["schema"]["fields"]]


@pytest.fixture
def bundle(tmp_path):
    return rasero.publish(urban(tmp_path / "study"), tmp_path / "bundle").path


def test_a_stranger_can_check_the_seal_from_the_readmes_recipe(bundle):
    facts = json.loads((bundle / "study.json").read_bytes())["facts"]
    lines = [
        json.dumps(
            [i["id"], i["prompt"], i["key"], i["tags"]], sort_keys=True, separators=(",", ":"), ensure_ascii=False
        )
        for i in json_lines(bundle / "items.jsonl")
    ]
    assert hashlib.sha256("\n".join([facts["salt"], *lines, ""]).encode()).hexdigest() == facts["seal"]
    assert rasero.verify(bundle, seal=facts["seal"]).differences == []
    assert "not the one given" in rasero.verify(bundle, seal="0" * 64).differences[0]
    assert "aiohttp==" in (bundle / "constraints.txt").read_text()


@pytest.mark.parametrize(
    ("file", "old", "new", "told"),
    [
        (
            "replies.jsonl",
            '"response": "no"',
            '"response": "200"',
            "replies.jsonl: m, urban/Q2, attempt 1 is not the reply",
        ),
        ("replies.jsonl", '"response": "no"', '"response": "nope"', "is not the reply that was judged"),
        ("replies.jsonl", '{"id": 1,', '{"id" 1,', "replies.jsonl, line 1: not a JSON object"),
        ("verdicts.jsonl", '"no_answer"', '"correct"', "urban/Q2, attempt 1: outcome is correct"),
        ("figures.json", '"correct": 4', '"correct": 5', "figures.json: subjects.m.correct is 5, and rebuilds as 4"),
        ("report.html", "4 of 5", "5 of 5", "report.html is not what the records give"),
        ("README.md", "The seal is `", "The seal is `0", "README.md is not what"),
        ("rebuild.py", "sys.exit(", "print(", "rebuild.py is not what"),
        ("results.csv", "no_answer", "correct", "results.csv is not what"),
        ("items.jsonl", '"truth": "200"', '"truth": "201"', "items.jsonl does not match the seal"),
        ("study.json", '"seed": "', '"seed": "1', "the prompt of urban/zipf-rank/L1/0000"),
        ("study.json", '"facts"', '"fact"', "the records cannot be rebuilt"),
    ],
)
def test_tampering_is_named_even_with_the_checksums_redone(bundle, file, old, new, told):
    edit(bundle / file, old, new)
    assert f"{file} does not match its checksum" in rasero.verify(bundle).differences
    write_checksums(bundle)
    assert told in "\n".join(rasero.verify(bundle).differences)


def test_a_key_that_was_changed_and_sealed_again_is_caught_by_recomputing(bundle):
    edit(bundle / "items.jsonl", '"truth": "200"', '"truth": "201"')
    facts = json.loads((bundle / "study.json").read_bytes())["facts"]
    items = [Item(i["id"], i["prompt"], i["key"], i["tags"]) for i in json_lines(bundle / "items.jsonl")]
    edit(bundle / "study.json", facts["seal"], seal_of(items, facts["salt"]))
    write_checksums(bundle)
    done = cli("verify", bundle)
    assert (done.returncode, "the truth of urban/Q2 is not what Rasero computes" in done.stdout) == (1, True)


def test_a_missing_file_is_named(bundle):
    (bundle / "codes.jsonl").unlink()
    assert rasero.verify(bundle).differences[0] == "codes.jsonl is missing"


def test_a_bundle_survives_git_on_windows(bundle, tmp_path):
    git = ["git", "-c", "core.autocrlf=true", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], ["commit", "-m", "data"], ["clone", ".", tmp_path / "clone"]):
        subprocess.run([*git, *command], cwd=bundle, check=True, capture_output=True)
    assert rasero.verify(tmp_path / "clone").differences == []
    (bundle / "items.jsonl").write_bytes((bundle / "items.jsonl").read_bytes().replace(b"\n", b"\r\n"))
    assert "its line ends were converted" in rasero.verify(bundle).differences[0]


def test_a_later_graders_correction_is_regraded_and_hides_no_tampering(bundle, monkeypatch):
    monkeypatch.setattr(grader, "GRADER_VERSION", grader.GRADER_VERSION + 1)
    monkeypatch.setattr(graded, "grade", lambda key, reply, *_: grader.grade(key, Reply("ok", key["truth"])))
    differences, regraded, _ = rasero.verify(bundle)
    assert (differences, regraded) == ([], ["m, urban/Q2, attempt 1: no_answer was published, and it is now correct"])
    edit(bundle / "figures.json", '"correct": 4', '"correct": 5')
    write_checksums(bundle)
    assert "subjects.m.correct is 5" in rasero.verify(bundle).differences[0]


def test_no_key_or_private_address_is_published(tmp_path, mock, monkeypatch):
    monkeypatch.setenv("MY_KEY", "synthetic-key-0123456789")
    said = f"{mock.url} and 10.1.2.3:9000 refuse synthetic-key-0123456789"
    mock.answer = lambda seen: (
        failure(401, said)
        if "twice 3" in seen.prompt
        else right_answer(seen) | {"served_by": mock.url, "model": "/home/someone/q.gguf"}
    )
    rasero.run(bank(tmp_path / "study", mock.subject(key_variable="MY_KEY", concurrency=1)))
    out = rasero.publish(tmp_path / "study", tmp_path / "bundle").path
    everything = b"".join(path.read_bytes() for path in out.iterdir()).decode()
    assert [
        secret for secret in ("synthetic-key", "127.0.0.1", "10.1.2.3", "MY_KEY", "someone/") if secret in everything
    ] == []
    assert rasero.verify(out).differences == []


def test_coders_are_pseudonymous(tmp_path):
    folder = wave(tmp_path / "study")
    code(
        folder,
        [
            coded(s, c, "1000" if c == "Primera Persona" else "2000", note="segunda dudó")
            for s in slots()
            for c in ("Primera Persona", "Segunda")
        ],
    )
    rasero.code_adjudicate(folder, "Tercera", tmp_path / "pages")
    out = rasero.publish(folder, tmp_path / "bundle").path
    everything = b"".join(path.read_bytes() for path in out.iterdir()).decode().lower()
    assert [name for name in ("primera persona", "segunda", "tercera") if name in everything] == []
    assert {row["coder"] for row in json_lines(out / "codes.jsonl")} == {"coder-1", "coder-2"}


def test_notes_lose_names_and_keep_their_words(tmp_path):
    note = "Habla de los osos, dicen Maria y Li."
    code(wave(tmp_path), [coded(slots()[0], name, note=note) for name in ("María de los Ángeles", "Li Wu")])
    codes = json_lines(rasero.publish(tmp_path, tmp_path / "bundle").path / "codes.jsonl")
    assert codes[0]["note"] == "Habla de los osos, dicen coder-2 y coder-1."


def test_publish_overwrites_nothing_and_verify_wants_a_bundle(tmp_path, bundle):
    with pytest.raises(BadInput, match="not empty"):
        rasero.publish(tmp_path / "study", bundle)
    with pytest.raises(BadInput, match="not a bundle"):
        rasero.verify(tmp_path / "study")


def test_publish_follows_a_link_to_an_empty_folder_and_refuses_the_current_one(tmp_path, monkeypatch):
    folder, empty = bank(tmp_path / "study"), tmp_path / "empty"
    empty.mkdir()
    with monkeypatch.context() as patch, pytest.raises(BadInput, match="current folder"):
        patch.chdir(empty)
        rasero.publish(folder, ".")
    (tmp_path / "link").symlink_to(empty)
    rasero.publish(folder, tmp_path / "link")
    assert rasero.verify(empty).differences == []
