"""A loopback server for faults and load. Real servers are in servers.py."""

import asyncio
import inspect
import re
import threading
from dataclasses import dataclass

import pytest
from aiohttp import web

from rasero.subjects.dialects import DIALECTS
from rasero.subjects.reading import read_body


@dataclass
class Seen:
    request: web.BaseRequest
    body: dict

    @property
    def prompt(self):
        return self.body["messages"][-1]["content"]


def completion(text, finish="stop", model="m", **more):
    choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": finish}
    return {
        "model": model,
        "choices": [choice],
        "usage": {"prompt_tokens": 20, "completion_tokens": 5, "total_tokens": 25},
        **more,
    }


def right_answer(seen):
    return completion(f"Final answer: {2 * int(re.search(r'[0-9]+', seen.prompt)[0])}")


def failure(status, message="no", headers=None, **fields):
    return web.json_response({"error": {"message": message, **fields}}, status=status, headers=headers)


class Mock:
    """Set `answer` to a function of the request seen, plain or async, that gives a dict or a response."""

    def __init__(self, tls=None):
        self.seen = []
        self.answer = right_answer
        self._loop = asyncio.new_event_loop()
        self._runner = self._loop.run_until_complete(self._start(tls))
        self.url = f"http{'s' if tls else ''}://127.0.0.1:{self._runner.addresses[0][1]}"
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def subject(self, name="m", **settings):
        return {"name": name, "model": "openai-compatible:m", "base_url": f"{self.url}/v1", **settings}

    def close(self):
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _start(self, tls):
        runner = web.ServerRunner(web.Server(self._handle, handler_cancellation=True), shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=tls).start()
        return runner

    async def _handle(self, request):
        seen = Seen(request, await request.json() if request.can_read_body else {})
        self.seen.append(seen)
        answer = self.answer(seen)
        answer = await answer if inspect.isawaitable(answer) else answer
        return web.json_response(answer) if isinstance(answer, dict) else answer


@pytest.fixture
def mock():
    server = Mock()
    yield server
    server.close()


def read_response(dialect, raw):
    return read_body(DIALECTS[dialect], raw).output
