"""One subject answers its pending calls. Every try is stored before anything else happens."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, nullcontext
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from rasero.collect.budget import Budget
from rasero.collect.conversation import Conversation, OpenTurn
from rasero.collect.pace import Pace, backoff
from rasero.collect.progress import Advance
from rasero.collect.recorder import Recorder
from rasero.core.errors import RaseroError
from rasero.core.facts import SittingFacts
from rasero.core.records import ANCHOR, Reply, Slot, date_at, now
from rasero.costs.meters import Reading, metered
from rasero.study.store import Store
from rasero.subjects.calls import Client, Fault, Severity
from rasero.subjects.clients import connected
from rasero.subjects.credentials import known_secrets
from rasero.subjects.route import Route
from rasero.subjects.secrets import Secrets

LONGEST_HINT = 900
"""A server that asks for a longer wait than this, in seconds, has a quota to wait for."""
HOPELESS_AFTER = 10
"""Calls in a row that may use up their retries before the subject is given up."""
_TRIES_TO_FIND_SERVER = 3


class Call(NamedTuple):
    slot: Slot
    prompt: str


class Sitter:
    def __init__(self, route: Route, folder: Path, store: Store, advance: Advance, budget: Budget | None) -> None:
        self._route = route
        self._subject = route.subject
        self._folder = folder
        self._store = store
        self._advance = advance
        self._budget = budget
        self._pace = Pace(route.concurrency)
        self._stopped: str | None = None
        self._stop_signal = asyncio.Event()
        self._reached = False
        self._given_up = 0
        self._in_flight = 0

    async def sit(self, calls: Sequence[Call]) -> str | None:
        """Make the calls. Returns why the subject stopped early, if it did."""
        facts = self._route.facts()
        self._sitting = self._store.begin_sitting(self._subject.name, facts)
        self._recorder = Recorder(self._store, self._sitting)
        try:
            async with connected(self._route, self._folder) as client:
                self._facts = facts = {**facts, **await client.open()}
                self._store.update_sitting(self._sitting, facts)  # now, in case the process is killed
                with self._metering(facts):
                    await self._answer_all(client, calls)
        except Fault as fault:
            self._stop(str(fault))
        except asyncio.CancelledError:
            self._stop("interrupted.")
            raise
        finally:
            facts.pop("in_flight", None)
            if self._in_flight:
                facts["in_flight"] = self._in_flight
            self._store.update_sitting(self._sitting, facts, now(), self._stopped)
        return self._stopped

    @contextmanager
    def _metering(self, facts: SittingFacts) -> Iterator[None]:
        """Put the energy used into `facts`, however the sitting ends."""
        reading = Reading()
        # This machine's meters say nothing of a model served elsewhere, nor its GPU's of the embedded one.
        gpus = self._route.provider.dialect != "embedded"
        try:
            with metered(gpus=gpus) if self._route.is_local else nullcontext(reading) as reading:
                yield
        finally:
            facts["energy"] = reading.energy

    async def _answer_all(self, client: Client, calls: Sequence[Call]) -> None:
        pending = iter(calls)
        self._deadline = time.monotonic() + (self._subject.time_limit or float("inf"))
        async with asyncio.TaskGroup() as workers:
            for _ in range(min(self._route.concurrency, len(calls))):
                workers.create_task(self._work(client, pending))

    async def _work(self, client: Client, pending: Iterator[Call]) -> None:
        for call in pending:
            await self._answer(client, call)
            if self._stopped:
                return

    async def _answer(self, client: Client, call: Call) -> None:
        request = self._route.request(call.prompt, anchor=call.slot.attempt == ANCHOR)
        talk = Conversation(self._route, call.slot, call.prompt, request)
        if await (self._converse(client, talk) if self._subject.tools else self._ask(client, talk)):
            self._advance(self._subject.name)

    async def _converse(self, client: Client, talk: Conversation) -> bool:
        """Ask and answer tool calls in turn, from where the store leaves off. Returns False if it was stopped."""
        from rasero.collect.python_tool import PythonTool  # brings the sandbox

        async with AsyncExitStack() as stack:
            tool = PythonTool(self._subject, self._secrets, stack)
            for id, raw in self._store.raw_turns(talk.slot):
                talk.open_turn = stored = talk.stored_turn(id, raw)
                if results := self._store.tool_results(id):
                    tool.recall(stored.calls, results)
                    talk.go_on(stored, results)
            while not self._stopped:
                if turn := talk.open_turn:
                    try:
                        results = await tool.answer(turn.calls)
                    except RaseroError as error:  # the sandbox cannot start, which is no fault of the model's
                        self._stop(str(error))
                        break
                    self._store.add_tool_results(turn.id, results)
                    talk.go_on(turn, results)
                if await self._ask(client, talk) and not talk.open_turn:
                    return True
        return False

    @cached_property
    def _secrets(self) -> Secrets:
        return known_secrets(self._route, self._folder)

    async def _ask(self, client: Client, talk: Conversation) -> bool:
        """Ask for one turn, with retries. Returns False if the subject stopped before a try."""
        for failures in range(self._subject.retries + 1):
            async with self._pace, self._funded(talk) if self._budget else nullcontext():
                if time.monotonic() > self._deadline:
                    self._stop(f"its time limit of {self._subject.time_limit:g} s passed. Run again to go on.")
                if self._stopped:
                    return False
                fault = await self._try(client, talk)
            if not fault or not await self._worth_retrying(fault, failures):
                break
        return True

    @asynccontextmanager
    async def _funded(self, talk: Conversation) -> AsyncIterator[None]:
        held = await self._budget.reserve(self._subject, talk.billed_text) if self._budget else None
        if self._budget and held is None:
            self._stop(self._budget.why_exhausted())
        try:
            yield
        finally:
            if self._budget and held is not None:
                self._budget.release(held)

    async def _try(self, client: Client, talk: Conversation) -> Fault | None:
        self._count_in_flight()
        clock, started = time.time(), time.perf_counter()
        try:
            reply, raw, calls = await client.send(talk.request)
        except Fault as fault:
            await self._record(talk, fault.as_reply(time.perf_counter() - started, date_at(clock)), fault.raw)
            self._reached |= fault.severity is not Severity.UNREACHABLE
            return fault
        reply, goes_on = talk.noted(reply, calls)
        id = await self._record(talk, reply, raw, goes_on=goes_on)
        talk.open_turn = OpenTurn(id, raw, calls) if goes_on else None
        self._reached, self._given_up = True, 0
        self._pace.succeeded()
        return None

    def _count_in_flight(self) -> None:
        """Keep on record the most calls ever under way at once: a kill leaves no other trace of their cost."""
        self._in_flight += 1
        if self._in_flight > self._facts.get("in_flight", 0):
            self._facts["in_flight"] = self._in_flight
            self._store.update_sitting(self._sitting, self._facts)

    async def _record(self, talk: Conversation, reply: Reply, raw: str | None, *, goes_on: bool = False) -> int:
        id = await self._recorder.record(talk.slot, reply, self._route.recorded(talk.request), raw, goes_on=goes_on)
        self._in_flight -= 1
        if self._budget:
            self._budget.spend(self._subject, talk.billed_text, reply)
        return id

    async def _worth_retrying(self, fault: Fault, failures: int) -> bool:
        """Decide whether to try again, and if so wait first."""
        spent = failures == self._subject.retries
        absent = fault.severity is Severity.UNREACHABLE and (
            spent or (not self._reached and failures + 1 >= _TRIES_TO_FIND_SERVER)
        )
        if fault.severity is Severity.PERMANENT:
            return False
        if fault.severity is Severity.FATAL or absent:
            self._stop(str(fault))
        elif fault.wait and fault.wait > LONGEST_HINT:
            self._stop(f"the server asks to wait {fault.wait / 60:.0f} minutes. Run again then. {fault}")
        elif spent:
            self._given_up += 1
            if self._subject.retries and self._given_up >= HOPELESS_AFTER:
                self._stop(f"{HOPELESS_AFTER} calls in a row failed every retry. The last: {fault}")
        else:
            wait = min(fault.wait or backoff(failures), self._deadline - time.monotonic())
            if fault.severity is Severity.RATE_LIMIT:
                self._pace.slow_down(wait if fault.wait else min(wait, backoff(0)))
            await self._rest(wait)
        return not (spent or self._stopped)

    async def _rest(self, seconds: float) -> None:
        try:
            await asyncio.wait_for(self._stop_signal.wait(), seconds)
        except TimeoutError:
            return

    def _stop(self, why: str) -> None:
        self._stopped = self._stopped or why
        self._stop_signal.set()
