"""What an earlier release stored must keep opening, whole. The data are never made again."""

import json
import math
import os
import re
import shutil
import sqlite3
from contextlib import closing, suppress

import pytest
from support.studies import DATA, cli, json_lines, query, toml

import rasero

RELEASE = DATA / "release-0.1.0"
STUDIES = ["urban", "scheduling", "frames", "frames-in-coding", "bank", "planned"]


@pytest.fixture
def restored(tmp_path, mock):
    """Rebuilds a stored study, with its subjects pointed at the mock, where any call is seen."""

    def restore(source):
        folder = shutil.copytree(source, tmp_path / "study")
        for path in (folder / "study.toml", folder / "study.sql"):
            path.write_text(re.sub(r"http://127\.0\.0\.1:\d+", mock.url, path.read_text("utf-8")), "utf-8")
        with closing(sqlite3.connect(folder / "study.db")) as db:
            db.executescript((folder / "study.sql").read_text("utf-8"))
        return folder

    return restore


def stored(name):
    return RELEASE / name / "study"


def old_figures(name):
    return json.loads((RELEASE / name / "figures.json").read_bytes())


def old_seal(name):
    return old_figures(name)["seal"]


def old_bundle(name, folder):
    shutil.unpack_archive(RELEASE / name / "bundle.zip", folder / "old-bundle")
    return folder / "old-bundle"


def tables(folder):
    """Every row of every table, by its name or id, with its columns' names."""

    def parsed(cell):
        with suppress(TypeError, ValueError):
            return json.loads(cell) if cell[:1] == "{" else cell
        return cell

    found = {}
    for (table,) in query(folder, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        columns = [name for (name,) in query(folder, f"SELECT name FROM pragma_table_info('{table}')")]
        rows = [dict(zip(columns, map(parsed, row), strict=True)) for row in query(folder, f"SELECT * FROM {table}")]
        found[table] = {row.get("name") or row.get("id"): row for row in rows}
    return found


def losses(old, new, path=""):
    """Where `new` lacks or changes something of `old`. It may have more fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        for name, value in old.items():
            yield from losses(value, new[name], f"{path}.{name}") if name in new else [f"{path}.{name} is gone"]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for position, pair in enumerate(zip(old, new, strict=True)):
            yield from losses(*pair, f"{path}.{position}")
    elif old != new and not (type(old) is type(new) is float and math.isclose(old, new, abs_tol=1e-12)):
        yield f"{path} was {old!r}, and is {new!r}"


def assert_same_results(name, figures, rows):
    """The grader's version may rise, and a verdict's note may be reworded."""
    figures, rows = json.loads(json.dumps([figures, rows]))
    old = old_figures(name)
    assert figures.get("grader_version", 0) >= old.pop("grader_version", 0)
    assert list(losses(old, figures, "figures")) == []
    old_rows = json_lines(RELEASE / name / "export.jsonl")
    for old_row, row in zip(old_rows, rows, strict=True):
        assert isinstance(row["note"], type(old_row.pop("note")))
    assert list(losses(old_rows, rows, "rows")) == []


def test_what_counts_as_a_loss():
    old = {"a": [1, {"b": 0.1 + 0.2}], "c": None}
    assert list(losses(old, {"a": [1, {"b": 0.3, "new": 1}], "c": None, "new": 1})) == []
    assert list(losses(old, {"a": [1, {"b": 0.5}]})) == [f".a.1.b was {0.1 + 0.2}, and is 0.5", ".c is gone"]
    assert len(list(losses(old, {"a": [1], "c": 0}))) == 2


@pytest.mark.parametrize("name", STUDIES)
def test_a_study_opens_whole_with_the_same_results(name, restored, mock, tmp_path):
    folder = restored(stored(name))
    before = tables(folder)
    report = rasero.run(folder) if name == "bank" else rasero.report(folder)
    assert report.faults == []
    assert_same_results(name, report.figures, rasero.export(folder))
    plan = rasero.plan(folder)
    assert (plan.seal, sum(plan.pending.values())) == (old_seal(name), 3 if name == "planned" else 0)
    assert rasero.verify(rasero.publish(folder, tmp_path / "bundle").path, seal=plan.seal).differences == []
    after = tables(folder)
    assert list(losses(before, after)) == []
    assert (len(after["tries"]), mock.seen) == (len(before["tries"]), [])


@pytest.mark.parametrize(
    ("name", "subject"), [("urban", "synthetic-a"), ("scheduling", "synthetic-a"), ("frames", "synthetic-x")]
)
def test_an_imported_subject_resumes_with_no_call(name, subject, restored, mock):
    folder = restored(stored(name))
    with (folder / "study.toml").open("a", encoding="utf-8") as settings:
        settings.write("\n[[subjects]]\n")
        settings.writelines(f"{key} = {toml(value)}\n" for key, value in mock.subject(subject).items())
    report = rasero.run(folder)
    assert (report.faults, report.figures["seal"], mock.seen) == ([], old_seal(name), [])


@pytest.mark.parametrize("name", STUDIES)
def test_an_old_bundle_verifies(name, tmp_path):
    bundle = old_bundle(name, tmp_path)
    for seal in (None, old_seal(name)):
        verified = rasero.verify(bundle, seal=seal)
        assert (verified.differences, verified.regraded) == ([], [])


def test_an_old_bundle_is_held_to_the_seal_given(tmp_path):
    bundle = old_bundle("bank", tmp_path)
    assert [cli("verify", bundle, "--seal", old_seal(name)).returncode for name in ("bank", "urban")] == [0, 1]


def test_a_bundle_with_a_wrong_verdict_holds_and_any_correction_is_told(restored, tmp_path):
    """The first grader took `x < 3` for `x > 3`."""
    right, wrong = rasero.export(restored(stored("misgraded")))
    verified = rasero.verify(old_bundle("misgraded", tmp_path), seal=old_seal("misgraded"))
    assert (right["verdict"], verified.differences) == ("correct", [])
    corrected = [] if wrong["verdict"] == "correct" else [wrong["subject"]]
    assert [line.partition(",")[0] for line in verified.regraded] == corrected


def test_a_planned_study_runs_under_its_seal_and_erratum(restored, mock):
    report = rasero.run(restored(stored("planned")))
    assert (report.figures["seal"], len(mock.seen)) == (old_seal("planned"), 3)
    assert report.figures["subjects"]["waiting"]["correct"] == 3


def test_a_file_saved_from_an_old_coders_page_imports(restored):
    folder, sent = restored(stored("frames-in-coding")), RELEASE / "frames-in-coding/saved-by-coder.jsonl"
    assert [tuple(rasero.code_import(folder, sent)) for _ in range(2)] == [(2, 0, 1), (0, 2, 1)]
    expected = json_lines(RELEASE / "frames-in-coding/codes-once-imported.jsonl")
    expected = [row | {"codes": json.loads(row["codes"])} for row in expected]
    assert list(losses(expected, list(tables(folder)["codes"].values()))) == []


def test_an_old_dispute_can_still_be_settled(restored):
    folder = restored(stored("frames"))
    rasero.code_import(folder, RELEASE / "frames/late-ruling.jsonl")
    states = rasero.code_agree(folder).figures["states"]
    assert (states["agreed"], states["adjudicated"], states["disputed"]) == (16, 2, 0)


@pytest.mark.parametrize("name", ["plugin-protocol", "plugin-family"])
def test_the_old_plugin_runs_unchanged(name, restored, tmp_path):
    path = os.pathsep.join(filter(None, [str(RELEASE / "plugin.zip"), os.environ.get("PYTHONPATH")]))

    def output(*arguments):
        done = cli(*arguments, env={"PYTHONPATH": path})
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    folder = restored(stored(name))
    before = tables(folder)
    assert_same_results(name, json.loads(output("report", folder, "--json")), json_lines(output("export", folder)))
    assert list(losses(before, tables(folder))) == []
    output("publish", folder, tmp_path / "bundle")
    for bundle in (tmp_path / "bundle", old_bundle(name, tmp_path)):
        output("verify", bundle, "--seal", old_seal(name))
    planned_again = shutil.copytree(stored(name), tmp_path / "again")
    output("plan", planned_again)
    items = "SELECT id, prompt FROM items ORDER BY position"
    assert query(planned_again, items) == query(folder, items)


def test_a_study_in_format_1(restored, mock, tmp_path):
    folder = restored(DATA / "format-1")
    before = tables(folder)
    report = rasero.run(folder)
    assert (report.faults, mock.seen) == ([], [])
    assert list(losses(before, tables(folder))) == []
    rasero.init(tmp_path / "new", "bank")
    rasero.plan(tmp_path / "new")
    assert query(folder, "PRAGMA user_version") == query(tmp_path / "new", "PRAGMA user_version")
    subjects = report.figures["subjects"]
    assert (subjects["collected"]["correct"], subjects["collected"]["failed_tries"]) == (3, 1)
    assert subjects["pasted"]["reasons"] == {"timeout": 1, "missing": 1}
    assert rasero.export(folder)[3]["response"] == "Respuesta final: 3 años"
    assert rasero.verify(rasero.publish(folder, tmp_path / "bundle").path).differences == []
