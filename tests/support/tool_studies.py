"""A mock model that calls the Python tool by a script."""

import re

import pytest

from rasero.collect.sandbox import missing
from support.mock import completion
from support.studies import bank
from support.tool_calls import tool_call

needs_sandbox = pytest.mark.skipif(missing() is not None, reason=missing() or "")


def outputs(seen):
    return [message["content"] for message in seen.body["messages"] if message["role"] == "tool"]


def scripted(scripts):
    """Question n makes the calls of scripts[n], a turn each, and then gives the last output as its answer."""

    def answer(seen):
        messages = seen.body["messages"]
        script = scripts[int(re.search(r"\d+", messages[0]["content"])[0])]
        turn = sum(message["role"] == "assistant" for message in messages)
        if turn < len(script):
            return tool_call(script[turn], text=f"Step {turn + 1}.\nFinal answer: 2\n")
        return completion(f"Final answer: {outputs(seen)[-1].splitlines()[-1] if script else 2}")

    return answer


def tool_study(folder, mock, scripts, study=None, **settings):
    mock.answer = scripted(scripts)
    subject = mock.subject(**{"tools": ["python"], "concurrency": 1} | settings)
    return bank(folder, subject, questions=len(scripts), attempts=1, **study or {})


EVERY_KIND = {
    1: [],
    2: ["x = 2", "print(2 * x)"],
    3: ["print('</script><img src=x onerror=alert(1)> /home/ana/b')\n1 / 0"],
    4: ["print(7)"],
    5: [("python", '{"code": "print(10'), ("calculator", "{}"), "print(10)"],
    6: ["print(12)"] * 9,
}
"""Unused; right; failed; wrong; right after two broken calls; out of turns, given four."""
