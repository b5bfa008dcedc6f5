"""A study that is killed, copied in part, damaged or moved."""

import asyncio
import re
import shutil
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing, suppress

import pytest
from support.mock import Mock, right_answer
from support.studies import RASERO, bank, query

import rasero
from rasero import BadInput, RaseroError

ANSWERED = 12


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def tries_without_the_log(folder):
    address = f"{(folder / 'study.db').as_uri()}?immutable=1"
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(address, uri=True)) as db:
        return db.execute("SELECT count(*) FROM tries").fetchone()[0]


@pytest.fixture(scope="module")
def killed_once(tmp_path_factory):
    """A run that got a burst of replies, then none, and was killed."""

    async def answer(seen):
        await asyncio.sleep(0 if len(mock.seen) <= ANSWERED else 600)
        return right_answer(seen)

    with closing(Mock()) as mock:
        mock.answer = answer
        folder = bank(tmp_path_factory.mktemp("killed"), mock.subject(concurrency=1), questions=20)
        with subprocess.Popen([*RASERO, "run", folder], stderr=subprocess.DEVNULL) as run:
            deadline = time.monotonic() + 60
            while tries_without_the_log(folder) != ANSWERED and time.monotonic() < deadline:
                time.sleep(0.05)
            time.sleep(0.2)
            run.kill()
        yield folder


@pytest.fixture
def killed(killed_once, tmp_path):
    return shutil.copytree(killed_once, tmp_path / "study")


def replies_in(folder):
    return sum(row["status"] == "ok" for row in rasero.export(folder))


def assert_refused(folder, told):
    before = contents(folder)
    commands = [rasero.run, rasero.plan, rasero.report, rasero.export, rasero.doctor, rasero.code_lock]
    commands += [lambda folder: rasero.publish(folder, folder.parent / "out"), lambda folder: list(rasero.raw(folder))]
    for command in commands:
        with pytest.raises(BadInput, match=told):
            command(folder)
        assert contents(folder) == before


def test_after_a_kill_the_file_alone_holds_the_replies_and_a_copy_of_it_warns(killed, capsys):
    assert (replies_in(killed), capsys.readouterr().err) == (ANSWERED, "")
    for side_file in killed.glob("study.db-*"):
        side_file.unlink()
    assert replies_in(killed) == ANSWERED
    assert "copy it again with study.db-wal" in capsys.readouterr().err


def test_a_log_is_read_without_its_index(killed):
    (killed / "study.db-shm").unlink()
    assert replies_in(killed) == ANSWERED


DAMAGE = {
    "missing": lambda path: path.unlink(),
    "empty": lambda path: path.write_bytes(b""),
    "one byte": lambda path: path.write_bytes(b"S"),
    "half a header": lambda path: path.write_bytes(path.read_bytes()[:50]),
    "one page": lambda path: path.write_bytes(path.read_bytes()[:4096]),
    "half": lambda path: path.write_bytes(path.read_bytes()[:22_000]),
    "zeros": lambda path: path.write_bytes(bytes(path.stat().st_size)),
    "a hole": lambda path: path.write_bytes(path.read_bytes()[:8192] + bytes(8192) + path.read_bytes()[16384:]),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("lost", [[], ["mark"], ["mark", "shm"], ["wal", "shm"], ["wal", "mark"]])
def test_a_damaged_study_that_was_killed_is_left_alone(killed, damage, lost):
    DAMAGE[damage](killed / "study.db")
    for suffix in lost:
        (killed / f"study.db-{suffix}").unlink()
    assert_refused(killed, "Nothing was changed. Restore it")


@pytest.mark.parametrize("damage", ["missing", "empty", "half"])
@pytest.mark.parametrize("lost", ["study.db-mark", "report.html"])
def test_either_sign_stops_a_finished_study_until_it_is_moved_away(tmp_path, mock, damage, lost):
    folder = bank(tmp_path / "study", mock.subject())
    rasero.run(folder)
    DAMAGE[damage](folder / "study.db")
    (folder / lost).unlink()
    assert_refused(folder, "earlier work")
    assert len(mock.seen) == 3
    with pytest.raises(BadInput) as refusal:
        rasero.run(folder)
    for name in str(refusal.value).removesuffix(".").rpartition(": ")[2].split(", "):
        (folder / name).unlink()
    assert (rasero.run(folder).faults, len(mock.seen)) == ([], 6)


def test_a_file_that_lacks_its_last_bytes_is_refused(tmp_path, mock):
    rasero.run(folder := bank(tmp_path / "study", mock.subject()))
    (folder / "study.db").write_bytes((folder / "study.db").read_bytes()[:-1])
    assert_refused(folder, "cut short")


def test_a_first_page_whose_tables_were_all_in_a_lost_log_is_refused(tmp_path, mock):
    query(folder := bank(tmp_path / "study", mock.subject()), "PRAGMA journal_mode = WAL")
    assert_refused(folder, "no tables")


def test_a_study_with_no_replies_may_be_deleted_and_that_is_said(tmp_path, mock, capsys):
    rasero.report(bank(tmp_path, mock.subject()))
    (tmp_path / "study.db").unlink()
    assert rasero.report(tmp_path).figures["items"] == 3
    assert capsys.readouterr().err.count("starts afresh") == 1


def test_an_older_file_is_noticed_and_may_be_accepted(tmp_path, mock):
    rasero.run(folder := bank(tmp_path / "study", mock.subject()))
    older = (folder / "study.db").read_bytes()
    rasero.run(bank(folder, mock.subject(), attempts=2))
    (folder / "study.db").write_bytes(older)
    assert_refused(folder, "holds 3 tries, but 6 were stored")
    (folder / "study.db-mark").unlink()
    assert (rasero.run(folder).faults, len(mock.seen)) == ([], 9)


def run_with_a_mishap(folder, mock, mishap):
    def answer(seen):
        if len(mock.seen) == 3:
            mishap()
            time.sleep(0.02)
        return right_answer(seen)

    mock.answer = answer
    return rasero.run(bank(folder, mock.subject(concurrency=1), questions=6))


@pytest.mark.parametrize("renamed", ["parent", "parent/study"])
def test_a_folder_renamed_during_a_run_takes_everything_with_it(tmp_path, mock, renamed):
    (tmp_path / "parent").mkdir()
    old, new = tmp_path / "parent/study", tmp_path / ("new/study" if renamed == "parent" else "new")
    report = run_with_a_mishap(old, mock, lambda: (tmp_path / renamed).rename(tmp_path / "new"))
    assert (report.path, report.faults, old.exists()) == (new / "report.html", [], False)
    assert report.warnings == [f"The study's folder was moved while in use. Everything is in {new}."]
    assert tries_without_the_log(new) == 6
    assert (rasero.run(new).faults, len(mock.seen)) == ([], 6)


@pytest.mark.parametrize("deleted", ["folder", "file"])
def test_a_study_deleted_during_a_run_stops_it_and_is_rescued(tmp_path, mock, monkeypatch, deleted):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    folder = tmp_path / "study"
    mishap = (folder / "study.db").unlink if deleted == "file" else lambda: shutil.rmtree(folder)
    with pytest.raises(RaseroError, match="deleted, replaced or moved") as stop:
        run_with_a_mishap(folder, mock, mishap)
    rescued = tmp_path / re.search(r"rasero-rescued-\w+", str(stop.value))[0]
    assert (query(rescued, "SELECT count(*) FROM tries"), len(mock.seen)) == ([(3,)], 3)
    assert (folder.exists(), (folder / "study.db").exists()) == (deleted == "file", False)
