"""Kill `run`, `import` and `publish` at seeded moments, and count what was lost or bought twice.

Each command is forked from a process that has Rasero loaded, so a kill falls in its work and not in its start-up.
"""

import asyncio
import json
import multiprocessing
import re
import shutil
import signal
import sqlite3
import tempfile
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache
from http.client import HTTPConnection
from pathlib import Path

from aiohttp import web

import rasero
from support.studies import bank, reply, write_lines

QUESTIONS = 16
CONCURRENCY = 4
REPLY_LENGTH = 16_000
PASTED = 2
"""Imported subjects."""
MOST_KILLS = 8
"""Of one command in one study, before it is left to finish."""

_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload(
    [*(f"rasero.commands.{name}" for name in ("run", "import_replies", "publish")), "rasero.subjects.http", "pytest"]
)


@dataclass
class Tally:
    kills: Counter = field(default_factory=Counter)
    """By command. One that ended before its kill does not count."""
    studies: int = 0
    collected: int = 0
    imported: int = 0
    in_flight: int = 0
    """Calls that a kill cut short, and that were rightly made again."""
    faults: Counter = field(default_factory=Counter)
    """Each broken promise, and how often."""

    def expect_none(self, fault, count):
        if count:
            self.faults[fault] += int(count)


def text_for(number):
    """A synthetic reply to question `number`."""
    return (f"Paso {number}: the año goes on.\n" * 1000)[:REPLY_LENGTH] + f"\nFinal answer: {2 * number}"


@cache
def stream_for(number):
    text = text_for(number)
    choices = [{"delta": {"content": text[start : start + 4]}} for start in range(0, len(text), 4)]
    events = [{"model": "m", "choices": [choice]} for choice in [*choices, {"delta": {}, "finish_reason": "stop"}]]
    events.append({"choices": [], "usage": {"prompt_tokens": 20, "completion_tokens": len(choices)}})
    return "".join(f"data: {event}\n\n" for event in [*map(json.dumps, events), "[DONE]"]).encode()


def number_in(text):
    return int(re.search("[0-9]+", text)[0])


async def streamed(seen):
    if not seen.body:
        return web.Response(status=404)
    body = stream_for(number_in(seen.prompt))
    response = web.StreamResponse(headers={"content-type": "text/event-stream"})
    try:
        await response.prepare(seen.request)
        for start in range(0, len(body), 30_000):
            await response.write(body[start : start + 30_000])
            await asyncio.sleep(0.001)
    except ConnectionError:  # the client was killed
        pass
    return response


def kill_often(mock, kills, chance):
    """Takes study after study from its first call to its bundle, until `kills` kills have struck."""
    mock.answer, tally, seconds = streamed, Tally(), {}
    with tempfile.TemporaryDirectory() as scratch:  # a study with no kills tells how long each command takes
        Ordeal(Path(scratch), mock, chance, Tally(faults=tally.faults), seconds, kills=0).go_through()
    while tally.kills.total() < kills:
        with tempfile.TemporaryDirectory() as scratch:
            Ordeal(Path(scratch), mock, chance, tally, seconds, kills).go_through()
        tally.studies += 1
    return tally


class Ordeal:
    """One study. `seconds` has the time that each command last took when it was left to finish."""

    def __init__(self, scratch, mock, chance, tally, seconds, kills):
        self.mock, self.chance, self.tally, self.seconds, self.kills = mock, chance, tally, seconds, kills
        self.scratch, self.bundle = scratch, scratch / "published/bundle"
        self.folder = bank(scratch / "study", mock.subject(concurrency=CONCURRENCY, stream=True), questions=QUESTIONS)
        self.stored = set()
        mock.seen.clear()

    def go_through(self):
        numbers = range(1, QUESTIONS + 1)
        pasted = [reply(f"pasted{s}", f"q{n}", text_for(n)) for s in range(PASTED) for n in numbers]
        self.harry("run", rasero.run, progress=False)
        self.harry("import", rasero.import_replies, file=write_lines(self.scratch / "replies.jsonl", pasted))
        self.harry("publish", rasero.publish, out=self.bundle)
        self.tally.expect_none("reply never stored", QUESTIONS + len(pasted) - len(self.stored))
        self.tally.expect_none("litter beside the bundle", len(list(self.bundle.parent.iterdir())) - 1)
        self.tally.collected += sum(subject == "m" for subject, _ in self.stored)
        self.tally.imported += sum(subject != "m" for subject, _ in self.stored)

    def harry(self, command, function, **arguments):
        struck = 0
        while True:
            shutil.rmtree(self.bundle, ignore_errors=True)
            is_last = struck == min(MOST_KILLS, max(self.kills // 3, 1)) or self.tally.kills.total() == self.kills
            process = _PROCESSES.Process(target=function, args=[self.folder], kwargs=arguments)
            process.start()
            started = time.monotonic()
            if not is_last:
                self.await_the_moment(command, process)
                process.kill()
            process.join()
            was_killed = process.exitcode == -signal.SIGKILL
            if not was_killed:
                self.seconds[command] = time.monotonic() - started
                self.tally.expect_none(f"{command} failed", process.exitcode != 0)
            self.tally.kills[command] += was_killed
            struck += was_killed
            self.take_stock(was_killed)
            if is_last or (process.exitcode and not was_killed):
                return

    def await_the_moment(self, command, process):
        if command != "run":
            process.join(self.chance.random() * self.seconds[command])
            return
        calls = min(self.chance.randrange(QUESTIONS // 2 + 1), QUESTIONS - len(self.stored))
        while len(self.mock.seen) < calls and process.is_alive():
            time.sleep(0.002)
        process.join(self.chance.random() / 8)

    def take_stock(self, was_killed):
        before, texts = self.stored, self.texts()
        self.stored = set(texts)
        asked = Counter(("m", f"q{number_in(seen.prompt)}") for seen in self.calls())
        unstored = sum(times - (slot in texts) for slot, times in asked.items())
        pasted = sum(subject != "m" for subject, _ in texts)
        self.tally.in_flight += unstored
        expect_none = self.tally.expect_none
        expect_none("stored reply lost", len(before - self.stored))
        expect_none("stored reply damaged", sum(text != text_for(number_in(item)) for (_, item), text in texts.items()))
        expect_none("stored reply bought again", sum(asked[slot] for slot in before))
        expect_none("finished call not stored", max(unstored - (CONCURRENCY if was_killed else 0), 0))
        expect_none("import half done", pasted not in (0, PASTED * QUESTIONS))
        expect_none("bundle half made", self.bundle.exists() and bool(rasero.verify(self.bundle).differences))

    def texts(self):
        """Reads a copy, so that the next command meets the files just as the kill left them."""
        with tempfile.TemporaryDirectory() as copy:
            for file in self.folder.glob("study.db*"):
                shutil.copy(file, copy)
            with closing(sqlite3.connect(Path(copy, "study.db"))) as db:
                self.tally.expect_none("store corrupt", db.execute("PRAGMA integrity_check").fetchall() != [("ok",)])
                if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'tries'").fetchall():
                    return {}
                rows = db.execute("SELECT subject, item, response FROM tries WHERE status = 'ok'")
                return {(subject, item): response for subject, item, response in rows}

    def calls(self):
        """Gives the calls since the last look. Two round trips let the server read all that the dead process sent."""
        for _ in range(2):
            with closing(HTTPConnection(self.mock.url.removeprefix("http://"))) as connection:
                connection.request("GET", "/")
                connection.getresponse()
        seen = [seen for seen in self.mock.seen if seen.body]
        self.mock.seen.clear()
        return seen
