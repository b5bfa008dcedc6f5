"""Long raw responses, and studies of earlier formats."""

import json
import random
import sqlite3
import zlib
from contextlib import closing

import pytest
from aiohttp import web
from support.studies import ROOT, bank, cli, json_lines, query

import rasero
from rasero import BadInput
from rasero.study.migrations import APPLICATION_ID, FORMAT, MIGRATIONS
from rasero.study.raw import packed, unpacked
from rasero.study.store import Store

WORDS = (ROOT / "docs/study.md").read_text("utf-8").split()
TEXT = " ".join(random.Random(1).choices(WORDS, k=4000))[:16_000]


def event(delta, finish=None):
    choice = {"index": 0, "delta": delta, "logprobs": None, "finish_reason": finish}
    chunk = {"id": "chatcmpl-B9MHDbslfkBeAs8l", "object": "chat.completion.chunk", "model": "m", "choices": [choice]}
    return f"data: {json.dumps(chunk)}\n\n"


STREAM = "".join(event({"content": TEXT[i : i + 4]}) for i in range(0, len(TEXT), 4))
STREAM += event({}, "stop") + "data: [DONE]\n\n"


@pytest.fixture
def streamed(tmp_path, mock):
    mock.answer = lambda seen: web.Response(text=STREAM, content_type="text/event-stream")
    rasero.run(bank(tmp_path, mock.subject(), questions=10))
    return tmp_path


def make_old(folder, format):
    """Moves a study's rows into the tables that the migrations up to this format made."""
    new = (folder / "study.db").rename(folder / "new.db")
    with closing(sqlite3.connect(folder / "study.db")) as db:
        db.create_function("unpacked", 1, unpacked)
        db.executescript(";".join(MIGRATIONS[:format]))
        db.execute("ATTACH ? AS new", [str(new)])
        for [table] in db.execute("SELECT name FROM main.sqlite_master WHERE type = 'table'").fetchall():
            columns = ", ".join(column[1] for column in db.execute(f"PRAGMA main.table_info({table})"))
            db.execute(f"INSERT INTO main.{table} SELECT {columns} FROM new.{table}")
        db.execute("UPDATE main.tries SET raw = unpacked(raw)")
        db.executescript(f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {format}")
    new.unlink()
    (folder / "study.db-mark").unlink()


@pytest.mark.parametrize("raw", [None, "", "short", "ñ\0😀\r\n" * 999])
def test_a_raw_response_comes_back_as_it_was(raw):
    assert unpacked(packed(raw)) == raw


def test_half_a_surrogate_pair_does_not_lose_the_response():
    assert unpacked(packed("a" * 2000 + "\ud83d")) == "a" * 2000 + "\ufffd"


def test_a_stream_is_kept_whole_in_little_room(streamed):
    assert (streamed / "study.db").stat().st_size < 4 * 10 * len(TEXT)
    assert [row["raw"] for row in rasero.raw(streamed)] == [STREAM] * 10
    assert zlib.decompress(query(streamed, "SELECT raw FROM tries")[0][0]).decode() == STREAM
    [row] = json_lines(cli("raw", streamed, "--item", "q2", "--subject", "m", "--attempt", 1).stdout)
    assert (row["raw"], "twice 2" in row["request"]) == (STREAM, True)
    with pytest.raises(BadInput, match="no item 'q77'"):
        list(rasero.raw(streamed, item="q77"))


def test_a_damaged_raw_response_is_named(streamed):
    with closing(sqlite3.connect(streamed / "study.db")) as db:
        db.executescript("UPDATE tries SET raw = substr(raw, 1, 500) WHERE id = 3")
    with pytest.raises(BadInput, match="try 3 is damaged"):
        list(rasero.raw(streamed))


@pytest.mark.parametrize("format", [1, 2])
def test_an_old_study_is_read_in_place_and_shrinks_when_written(streamed, format):
    rows, path = rasero.export(streamed), streamed / "study.db"
    make_old(streamed, format)
    before = path.read_bytes()
    with closing(Store.to_read(path)) as store:
        assert store.db.execute("PRAGMA database_list").fetchone()["file"] == str(path)
        assert [row["raw"] for row in store.rows("tries")] == [STREAM] * 10
    assert rasero.export(streamed) == rows
    assert path.read_bytes() == before
    rasero.plan(streamed)
    assert path.stat().st_size < 4 * 10 * len(TEXT) < len(before) / 5
    assert query(streamed, "PRAGMA user_version") == [(FORMAT,)]
    assert [row["raw"] for row in rasero.raw(streamed)] == [STREAM] * 10
    assert rasero.export(streamed) == rows
