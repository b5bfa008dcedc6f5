"""Answer one reply's calls of the Python tool. Whatever is wrong with a call is told to the model."""

import json
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack
from typing import NamedTuple

from rasero.collect.sandbox import Limits, Sandbox
from rasero.core.errors import clip
from rasero.core.turns import CallResult, Replay
from rasero.files.jsonl import storable
from rasero.study.config import Subject
from rasero.subjects.secrets import Secrets
from rasero.subjects.tool import NAME, ToolCall

MOST_CALLS = 16
"""Calls that are run in one turn. Without a limit, one response could hold the run up for hours."""
_HOW_TO_CALL = 'Call the function python with a JSON object such as {"code": "print(1 + 1)"}.'


class _Rejected(Exception):
    """A call that holds no code to run. The message is for the model."""


class _Earlier(NamedTuple):
    code: str
    output: str


class PythonTool:
    """The sandbox starts at the first code to run, and ends with `stack`."""

    def __init__(self, subject: Subject, secrets: Secrets, stack: AsyncExitStack) -> None:
        self._limits = Limits(subject.tool_seconds, subject.tool_memory, subject.tool_output)
        self._secrets = secrets
        self._stack = stack
        self._sandbox: Sandbox | None = None
        self._to_replay: list[_Earlier] = []

    def recall(self, calls: Sequence[ToolCall], results: Sequence[CallResult]) -> None:
        """Take note of code that an earlier run ran, whose variables new code may need."""
        for call, result in zip(calls, results, strict=True):
            if result.outcome != "rejected":
                self._to_replay.append(_Earlier(_code_in(call), result.output))

    async def answer(self, calls: Sequence[ToolCall]) -> list[CallResult]:
        too_many = CallResult("rejected", f"Error: only the first {MOST_CALLS} calls of a turn are run.", 0)
        return [await self._answer(call) for call in calls[:MOST_CALLS]] + [too_many] * len(calls[MOST_CALLS:])

    async def _answer(self, call: ToolCall) -> CallResult:
        try:
            code = _code_in(call)
        except _Rejected as why:
            return CallResult("rejected", storable(f"Error: {why} {_HOW_TO_CALL}"), 0)
        replay = await self._replay()
        return (await self._run(code))._replace(replay=replay)

    async def _replay(self) -> Replay | None:
        """Rebuild the variables by running the earlier code again. The model keeps what it was told then."""
        earlier, self._to_replay = self._to_replay, []
        matches = [(await self._run(code)).output == output for code, output in earlier]
        if not matches:
            return None
        return "same" if all(matches) else "different"

    async def _run(self, code: str) -> CallResult:
        self._sandbox = self._sandbox or await self._stack.enter_async_context(Sandbox(self._limits))
        started = time.perf_counter()
        ran = await self._sandbox.run(code)
        output = self._secrets.hide_in_reply(storable(ran.text))
        return CallResult("failed" if ran.failed else "ran", output, time.perf_counter() - started)


def is_run(call: ToolCall, place: int) -> bool:
    """Tell whether the call at this place in its turn, counted from 0, is run rather than rejected."""
    try:
        _code_in(call)
    except _Rejected:
        return False
    return place < MOST_CALLS


def _code_in(call: ToolCall) -> str:
    if call.name != NAME:
        raise _Rejected(f"there is no function {clip(call.name)!r}.")
    try:
        arguments = json.loads(call.arguments, strict=False)  # a bare line break in the code is no ambiguity
    except (ValueError, RecursionError):
        raise _Rejected("the arguments are not valid JSON.") from None
    if not isinstance(arguments, dict) or not isinstance(code := arguments.get("code"), str):
        raise _Rejected('the arguments have no string "code".')
    return code
