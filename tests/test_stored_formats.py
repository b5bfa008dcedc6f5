"""What an earlier format stored must keep opening, whole. The fixtures are never regenerated."""

import shutil
import sqlite3
from contextlib import closing

from support.studies import DATA, query

import rasero
from rasero.study.migrations import FORMAT


def test_a_study_in_format_1(tmp_path):
    folder = shutil.copytree(DATA / "format-1", tmp_path / "study")
    with closing(sqlite3.connect(folder / "study.db")) as db:
        db.executescript((folder / "study.sql").read_text("utf-8"))
    tables = [name for (name,) in query(folder, "SELECT name FROM sqlite_master WHERE type = 'table'")]
    before = {table: query(folder, f"SELECT * FROM {table}") for table in tables}
    report = rasero.run(folder)
    assert report.faults == []
    assert query(folder, "PRAGMA user_version") == [(FORMAT,)]
    assert {table: query(folder, f"SELECT * FROM {table}") for table in tables} == before
    subjects = report.figures["subjects"]
    assert (subjects["collected"]["correct"], subjects["collected"]["failed_tries"]) == (3, 1)
    assert subjects["pasted"]["reasons"] == {"timeout": 1, "missing": 1}
    assert rasero.export(folder)[3]["response"] == "Respuesta final: 3 años"
    assert rasero.verify(rasero.publish(folder, tmp_path / "bundle").path).differences == []
