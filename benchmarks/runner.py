"""The same questions against a loopback mock, in one run: python benchmarks/runner.py

It times `rasero run` from start to report, Inspect, and the floor: a bare aiohttp loop that commits each
reply to SQLite. Each runs in a process of its own, whose CPU time is the figure. It needs a POSIX system.

Then the replies are 16 kB of synthetic working, streamed 4 characters an event. That floor parses each event and
commits the text alone: it keeps no raw response, judges nothing and writes no report.
"""

import asyncio
import json
import os
import random
import socket
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

QUESTIONS, MANY, CONNECTIONS, REPEATS = 2_000, 20_000, 64, 5
SHORT_REPEATS = 21  # these runs last a second, so noise weighs more
STREAMS, CHARACTERS, EVENTS_A_WRITE = 500, 16_000, 50


def questions(count):
    for n in range(count):
        yield {"id": f"q{n}", "question": f"What is twice {n}? End with 'Final answer: <value>'.", "answer": str(2 * n)}


def event(delta, finish_reason=None, **more):
    choice = {"index": 0, "delta": delta, "logprobs": None, "finish_reason": finish_reason}
    head = {"id": "chatcmpl-9fK2xQ7LmB4vT8nR1sD6wY3zA", "object": "chat.completion.chunk", "created": 1798000000}
    chunk = head | {"model": "m", "system_fingerprint": "fp_44709d6fcb", "choices": [choice], **more}
    return f"data: {json.dumps(chunk, separators=(',', ':'))}\n\n".encode()


def streamed_working(seed):
    """The writes of a stream of synthetic working."""
    chance, text = random.Random(seed), ""
    words = ("so", "the", "value", "then", "we", "check", "again", "sum", "of", "both", "terms", "gives", "which", "is")
    while len(text) < CHARACTERS:
        a, b = chance.randrange(1000), chance.randrange(1000)
        text += f"Now {' '.join(chance.choices(words, k=14))}: ${a} \\times {b} = {a * b}$.\n\n"
    events = [event({"content": text[at : at + 4]}) for at in range(0, len(text), 4)]
    return [b"".join(events[at : at + EVENTS_A_WRITE]) for at in range(0, len(events), EVENTS_A_WRITE)]


def serve(port):
    from aiohttp import web

    workings = [streamed_working(seed) for seed in range(20)]

    async def stream(request, n):
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        for events in workings[n % len(workings)]:
            await response.write(events)
        usage = {"prompt_tokens": 20, "completion_tokens": 4000, "total_tokens": 4020}
        ending = event({"content": f"Final answer: {2 * n}"}) + event({}, "stop") + event({}, choices=[], usage=usage)
        await response.write(ending + b"data: [DONE]\n\n")
        return response

    async def answer(request):
        body = await request.json()
        n = int(body["messages"][-1]["content"].split()[3].rstrip("?"))
        if body.get("stream"):
            return await stream(request, n)
        choice = {
            "index": 0,
            "message": {"role": "assistant", "content": f"Final answer: {2 * n}"},
            "finish_reason": "stop",
        }
        usage = {"prompt_tokens": 20, "completion_tokens": 5, "total_tokens": 25}
        return web.json_response(
            {"id": "x", "object": "chat.completion", "created": 0, "model": "m", "choices": [choice], "usage": usage}
        )

    app = web.Application()
    app.router.add_post("/v1/chat/completions", answer)
    web.run_app(app, host="127.0.0.1", port=int(port), print=None, access_log=None)


def text_of(stream):
    events = (json.loads(line[6:]) for line in stream.split("\n") if line.startswith("data: {"))
    return "".join(choice["delta"].get("content") or "" for event in events for choice in event["choices"])


def floor(url, folder, stream=False):
    import aiohttp

    count = STREAMS if stream else QUESTIONS
    db, pending = sqlite3.connect(Path(folder) / "floor.db", isolation_level=None), questions(count)
    db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; CREATE TABLE replies (id, raw)")

    async def work(session):
        for row in pending:
            body = {"model": "m", "messages": [{"role": "user", "content": row["question"]}], "stream": stream}
            async with session.post(f"{url}/chat/completions", json=body) as response:
                raw = await response.text()
            db.execute("INSERT INTO replies VALUES (?, ?)", (row["id"], text_of(raw) if stream else raw))

    async def work_all():
        async with aiohttp.ClientSession() as session:
            await asyncio.gather(*(work(session) for _ in range(CONNECTIONS)))

    asyncio.run(work_all())
    assert db.execute("SELECT count(*) FROM replies").fetchone() == (count,)


def streaming_floor(url, folder):
    floor(url, folder, stream=True)


def inspect(url, folder):
    from inspect_ai import Task, eval
    from inspect_ai.dataset import Sample
    from inspect_ai.scorer import match

    os.environ |= {"MOCK_API_KEY": "unused", "XDG_DATA_HOME": folder}
    samples = [Sample(row["question"], target=row["answer"], id=row["id"]) for row in questions(QUESTIONS)]
    task = Task(samples, scorer=match(numeric=True))
    [log] = eval(
        task, model="openai-api/mock/m", model_base_url=url, max_connections=CONNECTIONS, log_dir=folder, display="none"
    )
    assert log.results.scores[0].metrics["accuracy"].value == 1


def measured(command):
    """CPU seconds, wall seconds and peak megabytes."""
    started = time.perf_counter()
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(command, stdout=output, stderr=output)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        output.seek(0)
        assert process.returncode == 0, output.read().decode()
    return (
        usage.ru_utime + usage.ru_stime,
        time.perf_counter() - started,
        usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3),
    )


def peer(name, url):
    with tempfile.TemporaryDirectory() as folder:
        return measured([sys.executable, __file__, name, url, folder])


def ours(url, count, stream=False):
    with tempfile.TemporaryDirectory() as folder:
        subject = f'name = "m"\nmodel = "openai-compatible:m"\nbase_url = "{url}"\nconcurrency = {CONNECTIONS}\n'
        subject += f"stream = {json.dumps(stream)}\n"
        Path(folder, "study.toml").write_text(f'protocol = "bank"\n[[subjects]]\n{subject}')
        Path(folder, "questions.jsonl").write_text("".join(json.dumps(row) + "\n" for row in questions(count)))
        figures = measured([sys.executable, "-m", "rasero", "run", folder])
        assert f"{count} of {count}" in Path(folder, "report.html").read_text("utf-8").partition("</section>")[0]
        return figures


def shown(name, runs):
    cpu, wall, memory = map(statistics.median, zip(*runs, strict=True))
    print(f"{name:24} {cpu:7.2f} {wall:7.2f} {memory:7.0f}", flush=True)
    return cpu


def main():
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # everyone runs from cached bytecode, as installed programs do
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}/v1"
    with subprocess.Popen([sys.executable, __file__, "serve", str(port)]) as server:
        try:
            time.sleep(3)
            subprocess.run([sys.executable, "-c", "import inspect_ai.model, openai"], check=True)
            print(f"{'':24} {'CPU s':>7} {'wall s':>7} {'MB':>7}   (medians; Inspect once)")
            turns = [(peer("floor", url), ours(url, QUESTIONS)) for _ in range(SHORT_REPEATS)]
            least = shown("floor", [turn[0] for turn in turns])
            mine = shown("rasero run", [turn[1] for turn in turns])
            many = shown(f"rasero run, {MANY}", [ours(url, MANY) for _ in range(REPEATS)])
            shown("rasero --help", [measured([sys.executable, "-m", "rasero", "--help"]) for _ in range(REPEATS)])
            print(
                f"Rasero takes {mine / least:.2f} times the floor; ten times the questions take {many / mine:.1f} "
                "times as long."
            )
            turns = [(peer("streaming_floor", url), ours(url, STREAMS, stream=True)) for _ in range(REPEATS)]
            bare = shown(f"floor, {STREAMS} streams", [turn[0] for turn in turns])
            streamed = shown(f"rasero run, {STREAMS} streams", [turn[1] for turn in turns])
            print(f"On streams, Rasero takes {streamed / bare:.2f} times the floor.")
            theirs = shown("Inspect", [peer("inspect", url)])
            print(f"Rasero is {theirs / mine:.0f} times faster than Inspect.")
        finally:
            server.terminate()


if __name__ == "__main__":
    parts = {part.__name__: part for part in (main, serve, floor, streaming_floor, inspect)}
    parts[(sys.argv[1:] or ["main"])[0]](*sys.argv[2:])
