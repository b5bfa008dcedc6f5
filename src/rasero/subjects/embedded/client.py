"""Gather concurrent calls into batches for the worker process."""

import asyncio
import json
import sys
from asyncio.subprocess import PIPE, Process

from rasero.core.facts import ServerFacts
from rasero.core.records import Json, now
from rasero.study.config import Subject
from rasero.subjects.calls import Client, Fault, Received, Severity
from rasero.subjects.dialects.embedded import Embedded
from rasero.subjects.embedded.catalogue import MODELS

_GATHER_SECONDS = 0.02


class EmbeddedClient(Client):
    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._model = MODELS[subject.model_name]
        self._waiting: list[tuple[Json, asyncio.Future[Json]]] = []
        self._worker: Process | None = None
        self._serving: asyncio.Task[None] | None = None

    async def open(self) -> ServerFacts:
        command = (sys.executable, "-P", "-m", "rasero.subjects.embedded.worker", self._subject.model_name)
        self._worker = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, limit=2**24)
        if error := (await self._hear()).get("error"):
            raise Fault(Severity.FATAL, error)
        return {"digest": self._model.revision, "quantisation": self._model.precision}

    async def close(self) -> None:
        if self._serving:
            self._serving.cancel()
        if self._worker and self._worker.returncode is None:
            self._worker.kill()
            await self._worker.communicate()

    async def send(self, request: str) -> Received:
        answered: asyncio.Future[Json] = asyncio.get_running_loop().create_future()
        self._waiting.append((json.loads(request), answered))
        if not self._serving or self._serving.done():
            self._serving = asyncio.create_task(self._serve())
        said = await answered
        if "error" in said:
            raise Fault(Severity.PERMANENT if "number" in said else Severity.FATAL, said["error"])
        output = Embedded().read([said])
        output.version = self._subject.model_name
        return Received(output.as_reply(said["seconds"], said["date"]), json.dumps(said))

    async def _serve(self) -> None:
        assert self._worker and self._worker.stdin
        while self._waiting:
            await asyncio.sleep(_GATHER_SECONDS)
            temperature, date = self._waiting[0][0].get("temperature"), now()
            batch = [call for call in self._waiting if call[0].get("temperature") == temperature]
            self._waiting = [call for call in self._waiting if call[0].get("temperature") != temperature]
            order = {"requests": [request for request, _ in batch], "timeout": self._subject.timeout}
            self._worker.stdin.write(f"{json.dumps(order)}\n".encode())
            unanswered = {number: answered for number, (_, answered) in enumerate(batch)}
            while unanswered:
                said = await self._hear()
                answered = unanswered.pop(said.get("number", next(iter(unanswered))))
                if not answered.done():
                    answered.set_result(said | {"date": date})

    async def _hear(self) -> Json:
        assert self._worker and self._worker.stdout
        line = await self._worker.stdout.readline()
        said: Json = json.loads(line) if line else {"error": "the model's process died. Check free memory."}
        return said
