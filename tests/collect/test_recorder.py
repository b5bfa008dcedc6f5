import asyncio
from contextlib import closing

import pytest
from support.studies import query

from rasero import RaseroError
from rasero.collect.recorder import Recorder
from rasero.core.records import Reply, Slot
from rasero.study.store import Store


@pytest.fixture
def store(tmp_path):
    with closing(Store.to_write(tmp_path / "study.db")) as opened:
        yield opened


def record_three(store, cancelled=False):
    async def together():
        recorder = Recorder(store, store.begin_sitting("m", {}))
        store.db.execute(f"PRAGMA query_only = {not cancelled}")
        tasks = [asyncio.create_task(recorder.record(Slot("m", item, 1), Reply("ok"), "{}", "{}")) for item in "abc"]
        await asyncio.sleep(0)
        for task in tasks if cancelled else ():
            task.cancel()
        return [type(ending) for ending in await asyncio.gather(*tasks, return_exceptions=True)]

    return asyncio.run(together())


def test_tries_that_wait_for_their_commit_outlive_ctrl_c(store, tmp_path):
    assert record_three(store, cancelled=True) == [asyncio.CancelledError] * 3
    assert query(tmp_path, "SELECT item FROM tries") == [("a",), ("b",), ("c",)]


def test_a_failed_commit_stops_everyone_who_shared_it(store):
    assert record_three(store) == [RaseroError] * 3
