"""Shares the machine's memory and processors among the sandboxes of a run."""

import asyncio
import contextlib
import functools
import os
from collections.abc import AsyncIterator
from pathlib import Path

from rasero.collect.sandbox.limits import MEGABYTE

CONTAINER_LIMITS = (Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"))


class Capacity:
    """Admits workers while their limits fit in `megabytes`, and lets one compute on each processor."""

    def __init__(self, megabytes: int, processors: int) -> None:
        self.megabytes = megabytes
        self.reserved = 0
        self.queue = asyncio.Lock()
        self.freed = asyncio.Event()
        self.processors = asyncio.Semaphore(processors)

    @contextlib.asynccontextmanager
    async def memory(self, megabytes: int) -> AsyncIterator[None]:
        """Reserve memory, in order of arrival. A worker too large to fit runs alone."""
        async with self.queue:
            while self.reserved and self.reserved + megabytes > self.megabytes:
                self.freed.clear()
                await self.freed.wait()
            self.reserved += megabytes
        try:
            yield
        finally:
            self.reserved -= megabytes
            self.freed.set()


@functools.lru_cache(maxsize=16)
def capacity_of(loop: asyncio.AbstractEventLoop) -> Capacity:
    """Give the capacity that a loop's sandboxes share: half of the free memory, and every processor."""
    import psutil

    free = psutil.virtual_memory().available
    for limit in CONTAINER_LIMITS:
        with contextlib.suppress(OSError, ValueError):
            free = min(free, int(limit.read_text()))
    processors = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return Capacity(free // 2 // MEGABYTE, processors or 1)
