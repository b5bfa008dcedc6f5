"""Store a sitting's tries. Those that arrive together share a commit, a large part of a short call's cost."""

import asyncio
from dataclasses import dataclass

from rasero.core.errors import RaseroError
from rasero.core.records import Reply, Slot
from rasero.study.store import Store

_LONG = 10_000
"""Characters of raw response from which a try waits for no other."""


@dataclass(slots=True)
class _Try:
    slot: Slot
    reply: Reply
    request: str
    raw: str | None
    goes_on: bool
    id: int = 0


class Recorder:
    def __init__(self, store: Store, sitting: int) -> None:
        self._store = store
        self._sitting = sitting
        self._arrived: list[_Try] = []
        self._failure: RaseroError | None = None

    async def record(self, slot: Slot, reply: Reply, request: str, raw: str | None, *, goes_on: bool = False) -> int:
        """Store a try and return its id. It is committed by the time this ends, even if the task is cancelled."""
        self._arrived.append(arrived := _Try(slot, reply, request, raw, goes_on))
        try:
            if len(raw or "") < _LONG:
                await asyncio.sleep(0)  # one turn of the loop: it waits only for responses that are already here
        finally:
            self._commit()
        return arrived.id

    def _commit(self) -> None:
        arrived, self._arrived = self._arrived, []
        if arrived:
            try:
                with self._store.transaction(fold_now=False):
                    for one in arrived:
                        one.id = self._store.add_try(
                            one.slot, one.reply, self._sitting, one.request, one.raw, goes_on=one.goes_on
                        )
            except RaseroError as error:
                self._failure = error
        if self._failure:  # for every caller that shared the commit, so that none goes on to buy another reply
            raise self._failure
