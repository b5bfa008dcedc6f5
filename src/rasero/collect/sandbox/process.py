"""Starts a worker process, holds it to its limits from outside, and ends it."""

import asyncio
import codecs
import contextlib
import importlib.util
import json
import os
import secrets
import signal
import sys
import time
from pathlib import Path
from typing import Self

from rasero.collect.sandbox.excerpt import Excerpt
from rasero.collect.sandbox.limits import MEGABYTE, Limits, Stop
from rasero.core.errors import RaseroError

START_SECONDS = 120
WATCH_SECONDS = 0.05
# What the engine itself may come to hold, beside the code's memory.
ENGINE_MEGABYTES = 64
STOPS = {"memory": Stop.MEMORY, "stack": Stop.STACK}
# What the engine or the interpreter prints as it dies.
LAST_WORDS = {"overflowed its stack": Stop.STACK, "memory allocation of": Stop.MEMORY, "MemoryError": Stop.MEMORY}


class Stopped(Exception):
    """The worker can run nothing more."""

    def __init__(self, stop: Stop) -> None:
        self.stop = stop


def cause_of_death(output: str) -> Stop:
    """Tell from the end of its output why an interpreter died."""
    return next((stop for words, stop in LAST_WORDS.items() if words in output[-300:]), Stop.CRASH)


def environment() -> dict[str, str]:
    """Give the worker's whole environment: a folder to unpack the engine in, and what Windows needs to start."""
    # The engine runs what it finds in that folder, so it must not be one that other users can write to.
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "rasero" / "sandbox"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if sys.platform == "win32":
        return {"TMP": str(folder), "SYSTEMROOT": os.environ["SYSTEMROOT"]}
    return {"TMPDIR": str(folder)}


class Worker:
    """A process that holds one interpreter."""

    def __init__(self, process: asyncio.subprocess.Process, marker: str, limits: Limits) -> None:
        assert process.stdin and process.stdout
        self.process, self.calls, self.output = process, process.stdin, process.stdout
        self.marker, self.limits = marker, limits

    @classmethod
    async def start(cls, limits: Limits) -> Self:
        """Start a worker and wait until it is ready. Failing to is the machine's fault, never the model's."""
        engine = importlib.util.find_spec("eryx")
        assert engine and engine.origin
        marker = "\x1e" + secrets.token_hex(16)
        arguments = [str(Path(engine.origin).parent.parent), str(limits.memory * MEGABYTE), marker]
        try:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-I", "-S", str(Path(__file__).with_name("worker.py")), *arguments),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.STDOUT,
                env=environment(),
                # Ctrl-C must not reach it, or it would be recorded as the code's crash.
                start_new_session=True,
            )
        except OSError as error:
            raise RaseroError(f"The Python sandbox could not start: {error}") from error
        worker = cls(process, marker, limits)
        try:
            await worker.ready()
        except BaseException:
            await worker.end()
            raise
        return worker

    async def ready(self) -> None:
        """Wait for the interpreter, and note the memory that it starts with."""
        import psutil

        printed = Excerpt(1000)
        try:
            pid = await asyncio.wait_for(self.read(printed), START_SECONDS)
        except (Stopped, TimeoutError):
            cause = str(printed).strip() or "its process gave no answer"
            raise RaseroError(f"The Python sandbox could not start: {cause}") from None
        # On Windows, the process that was started is only a launcher.
        self.usage = psutil.Process(int(pid))
        self.most_memory = self.usage.memory_info().rss + (self.limits.memory + ENGINE_MEGABYTES) * MEGABYTE

    async def run(self, code: str, printed: Excerpt) -> bool:
        """Run `code`, adding its output to `printed`. Returns whether it failed, or raises `Stopped`."""
        self.calls.write(json.dumps(code).encode() + b"\n")
        reading = asyncio.create_task(self.read(printed))
        watching = asyncio.create_task(self.watch())
        try:
            await asyncio.wait([reading, watching], return_when=asyncio.FIRST_COMPLETED)
            if not reading.done():
                raise Stopped(watching.result())
            outcome = reading.result()
        finally:
            reading.cancel()
            watching.cancel()
            await asyncio.gather(reading, watching, return_exceptions=True)
        if outcome not in ("ok", "failed"):
            raise Stopped(STOPS[outcome])
        return outcome == "failed"

    async def read(self, printed: Excerpt) -> str:
        """Add output to `printed` as it comes, and return the word that follows the marker."""
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        unread = latest = ""
        while chunk := await self.output.read(65536):
            unread += decoder.decode(chunk)
            text, marker, word = unread.partition(self.marker)
            if marker and word.endswith("\n"):
                printed.add(text)
                if word.strip() == "crash":
                    raise Stopped(cause_of_death(latest + text))
                return word.strip()
            # A chunk may end in the middle of the marker.
            last = text.rfind(self.marker[0])
            if not marker and last >= 0 and self.marker.startswith(text[last:]):
                text = text[:last]
            printed.add(text)
            unread, latest = unread[len(text) :], (latest + text)[-300:]
            if printed.length > self.limits.flood:
                raise Stopped(Stop.OUTPUT)
        raise Stopped(cause_of_death(latest))

    async def watch(self) -> Stop:
        """Return when the worker passes its limit of time or memory."""
        import psutil

        deadline = time.monotonic() + self.limits.clock_seconds
        # If the process is gone, its last output says why.
        with contextlib.suppress(psutil.Error):
            allowed = self.processor_seconds() + self.limits.seconds
            while time.monotonic() < deadline and self.processor_seconds() < allowed:
                if self.usage.memory_info().rss > self.most_memory:
                    return Stop.MEMORY
                await asyncio.sleep(WATCH_SECONDS)
            return Stop.TIME
        await asyncio.sleep(deadline - time.monotonic())
        return Stop.CRASH

    def processor_seconds(self) -> float:
        times = self.usage.cpu_times()
        return float(times.user + times.system)

    async def end(self) -> None:
        """Kill the process and wait until it is gone."""
        if self.process.returncode is None:
            # `process.kill()` would reap a process that has just died, and asyncio would warn of it.
            with contextlib.suppress(OSError):
                os.kill(self.process.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        self.calls.close()
        # Unread output would keep the pipe open.
        await self.output.read()
        await self.process.wait()
