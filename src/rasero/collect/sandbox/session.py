"""One reply's sandbox."""

import asyncio
import contextlib
import importlib.util
import sys
from dataclasses import dataclass
from typing import Self

from rasero.collect.sandbox.capacity import capacity_of
from rasero.collect.sandbox.excerpt import Excerpt
from rasero.collect.sandbox.limits import Limits
from rasero.collect.sandbox.process import ENGINE_MEGABYTES, Stopped, Worker
from rasero.core.errors import RaseroError

NOTHING_PRINTED = "[The code ran and printed nothing. Use print() to see a value.]"


def missing() -> str | None:
    """Say how to install the sandbox, or None if it is installed."""
    if all(importlib.util.find_spec(package) for package in ("eryx", "psutil")):
        return None
    install = 'pip install ".[sandbox]"'
    if sys.hexversion < 0x030C0000:
        return f"The Python tool's sandbox needs Python 3.12 or later. With such a Python, in the clone, run: {install}"
    return f"The Python tool needs the extra for its sandbox. In the clone, run: {install}"


@dataclass(frozen=True)
class Ran:
    """What the model is told of a call, and whether the code raised an error or was stopped."""

    text: str
    failed: bool


class Sandbox:
    """An interpreter whose variables last until the `async with` block ends. It starts with the first call."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._worker: Worker | None = None
        self._held = contextlib.AsyncExitStack()
        self._one_call = asyncio.Lock()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._discard()

    async def run(self, code: str) -> Ran:
        """Run `code`. Waiting for memory or a processor does not count against its time.

        Whatever the code does is told in the result. `RaseroError` means that the sandbox could not start.
        """
        printed = Excerpt(self.limits.output)
        async with self._one_call:
            try:
                worker = self._worker or await self._start()
                async with capacity_of(asyncio.get_running_loop()).processors:
                    failed = await worker.run(code, printed)
            except Stopped as stopped:
                await self._discard()
                return Ran(f"{printed}\n{self.limits.notice(stopped.stop)}".lstrip("\n"), failed=True)
            except BaseException:
                await self._discard()
                raise
        text = str(printed)
        return Ran(text if text.strip() else NOTHING_PRINTED, failed)

    async def _start(self) -> Worker:
        if advice := missing():
            raise RaseroError(advice)
        capacity = capacity_of(asyncio.get_running_loop())
        await self._held.enter_async_context(capacity.memory(self.limits.memory + ENGINE_MEGABYTES))
        async with capacity.processors:
            self._worker = await Worker.start(self.limits)
        self._held.push_async_callback(self._worker.end)
        return self._worker

    async def _discard(self) -> None:
        self._worker = None
        await self._held.aclose()
