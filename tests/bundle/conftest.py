import asyncio
import json
import re

import pytest
from aiohttp import web
from support.mock import Mock, completion, failure
from support.studies import bank, reply, write_lines

import rasero

KEY = "synthetic-key-0a1b2c3d4e5f"
CODEBOOK = """
version = "1"
instructions = { en = "Read it.", es = "Léela." }

[[fields]]
name = "CLEAR"
title = { en = "Clear", es = "Clara" }
definition = { en = "It is clear.", es = "Es clara." }
codes = [{ value = "1", label = { en = "Yes", es = "Sí" } }, { value = "0", label = { en = "No", es = "No" } }]
"""


def streamed(text, reasoning):
    def event(delta, finish=None, **more):
        choice = {"index": 0, "delta": delta, "finish_reason": finish}
        return f"data: {json.dumps({'model': 'm-1', 'choices': [choice], **more})}\n\n"

    usage = {"prompt_tokens": 20, "completion_tokens": 5, "cost": 0.01}
    usage |= {"prompt_tokens_details": {"cached_tokens": 2}, "completion_tokens_details": {"reasoning_tokens": 1}}
    pieces = [event({"content": text[start : start + 4]}) for start in range(0, len(text), 4)]
    body = [event({"reasoning": reasoning}), *pieces, event({}, "stop", usage=usage, provider="h"), "data: [DONE]\n\n"]
    return web.Response(text="".join(body), content_type="text/event-stream")


@pytest.fixture(scope="session")
def eventful_bundle(tmp_path_factory):
    """Has every kind of try, and of record. Tests change a copy."""
    root, mock, failed = tmp_path_factory.mktemp("eventful"), Mock(), set()

    async def answer(seen):
        number = int(re.search(r"twice (\d+)", seen.prompt)[1])
        if number == 2 and not failed:
            failed.add(number)
            return failure(500, f"10.1.2.3:9000 refuses {KEY}", headers={"Retry-After": "0.01"})
        if number == 3:
            return completion("Final ans", "length")
        if number == 4:
            return failure(400, "Content Exists Risk", code="content_filter")
        if number == 5:
            await asyncio.sleep(20)
        if number == 6:
            return completion(f"See /home/someone/a, /home/\nb/, {mock.url} and {KEY}. Final answer: 1")
        return streamed(f"At {mock.url} with {KEY} in /home/someone/x, año 😀.\nFinal answer: {2 * number}", "Hmm.")

    mock.answer = answer
    subject = mock.subject(key_variable="MY_KEY", concurrency=1, timeout=2, system="Be brief.", temperature=0.5)
    subject |= {"top_p": 0.9, "examples": [{"user": "Hi", "assistant": "Hello"}], "extra": {"top_k": 5}}
    folder = bank(root / "study", subject, questions=6, attempts=1, seed=7, title="Synthetic", authors=["A lab"])
    with (folder / "questions.jsonl").open("a") as file:
        file.write(
            json.dumps({"id": "q7", "question": "Explain twice 7, as in /home/ana/b.", "answer": "NO_COMPUTABLE"})
            + "\n"
        )
    (folder / "codebook.toml").write_text(CODEBOOK, "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MY_KEY", KEY)
        rasero.run(folder, progress=False)
        mock.close()
        rasero.import_replies(folder, write_lines(root / "r.jsonl", [reply("pasted", "q1", "2", version="v", x="y")]))
        rasero.import_reply(folder, "A slip.", subject="pasted", item="q2", product="SomeChat 4.5")
        rasero.retract(folder, subject="pasted", item="q2", reason="Synthetic.")
        rasero.erratum(folder, "q3", truth="7", reason="Synthetic.")
        codes = [{"subject": "m", "item": "q7", "attempt": 1, "coder": name, "CLEAR": "1"} for name in ("Ab", "Cd")]
        rasero.code_import(folder, write_lines(root / "codes.jsonl", codes))
        return rasero.publish(folder, root / "bundle").path
