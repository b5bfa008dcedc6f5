"""Store a sitting's tries. Those that arrive together share a commit, a large part of a short call's cost."""

import asyncio

from rasero.core.errors import RaseroError
from rasero.core.records import Reply, Slot
from rasero.study.store import Store

_LONG = 10_000
"""Characters of raw response from which a try waits for no other."""


class Recorder:
    def __init__(self, store: Store, sitting: int) -> None:
        self._store = store
        self._sitting = sitting
        self._arrived: list[tuple[Slot, Reply, str, str | None]] = []
        self._failure: RaseroError | None = None

    async def record(self, slot: Slot, reply: Reply, request: str, raw: str | None) -> None:
        """Store a try. It is committed by the time this ends, even if the task is cancelled."""
        self._arrived.append((slot, reply, request, raw))
        try:
            if len(raw or "") < _LONG:
                await asyncio.sleep(0)  # one turn of the loop: it waits only for responses that are already here
        finally:
            self._commit()

    def _commit(self) -> None:
        arrived, self._arrived = self._arrived, []
        if arrived:
            try:
                with self._store.transaction(fold_now=False):
                    for slot, reply, request, raw in arrived:
                        self._store.add_try(slot, reply, self._sitting, request, raw)
            except RaseroError as error:
                self._failure = error
        if self._failure:  # for every caller that shared the commit, so that none goes on to buy another reply
            raise self._failure
