"""Memory, CPU and disk on long synthetic replies, each beside its floor: python benchmarks/long_replies.py

Each command runs in a process of its own. A floor is a bare loop over sqlite3 and json that moves the same texts
and judges nothing. It needs a POSIX system, and at the full size 3 GB of free disk. See --help for smaller sizes.
"""

import argparse
import hashlib
import json
import os
import random
import resource
import sqlite3
import subprocess
import sys
import tempfile
import zlib
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

LENGTH, CHARACTERS_AN_EVENT, CAP = 16_000, 4, 4 * 10**9
RASERO = (sys.executable, "-m", "rasero")
WORDS = (
    "so the of we need to check that value sum is not but then if each case gives answer wait let me try again because "
    "total first second step result twice number hence por tanto así la solución número después también está cálculo"
)
LINES = (
    "{words}.",
    "{words}, {words}.",
    "Wait, {words}? {words}.\n",
    "### Step {a}: {words}",
    "- **{words}**: ${a} \\times {b} \\approx \\frac{{{b}}}{{{a}}}$ → {words}",
    "$$x_{{{a}}} = \\sqrt{{{b}}} < {a}$$",
    '```python\nprint("{words}", values[{a}] / {b})\n```',
    "| {a} | {b} | “{words}” ✅ |",
)
ENDINGS = (
    "Final answer: {0}",
    "**Final answer:** {0}\n\nI hope this helps! 😊",
    "Therefore $\\boxed{{{0}}}$.",
    "## Final answer\n\n$${0}$$",
    "So the answer is {0}.",
    "I cannot settle on a value.",
)


@cache
def stock_of_lines():
    draws, words = random.Random(0), WORDS.split()
    return [
        draws.choice(LINES).format(
            words=" ".join(draws.choices(words, k=draws.randint(4, 14))), a=draws.randrange(99), b=draws.random()
        )
        for _ in range(20_000)
    ]


def reply_to(n, length, endings=ENDINGS):
    """Prose, Markdown, LaTeX and code in two languages. A quarter think aloud."""
    body = (
        "\n".join(random.Random(n).choices(stock_of_lines(), k=length // 40)).encode()[:length].decode(errors="ignore")
    )
    body = body.rpartition("\n")[0]
    if n % 4 == 0:
        body = f"<think>{body[: length // 2]}</think>{body[length // 2 :]}"
    return f"{body}\n\n{endings[n % len(endings)].format(2 * n)}"


def write_study(folder, count, subject):
    folder.mkdir()
    (folder / "study.toml").write_text(f'protocol = "bank"\n[[subjects]]\nname = "m"\n{subject}\n')
    with (folder / "questions.jsonl").open("w") as file:
        for n in range(count):
            print(json.dumps({"id": f"q{n}", "question": f"What is twice {n}?", "answer": str(2 * n)}), file=file)


def stored_rows(folder):
    yield from sqlite3.connect(folder / "floor.db").execute("SELECT item, response FROM replies")


def floor_of_import(folder):
    with sqlite3.connect(folder / "floor.db") as db, (folder / "replies.jsonl").open("rb") as lines:
        db.execute("CREATE TABLE replies (item, response)")
        db.executemany("INSERT INTO replies VALUES (:item, :response)", map(json.loads, lines))


def floor_of_report(folder):
    assert sum("answer" in response.lower() for _, response in stored_rows(folder))


def floor_of_export(folder):
    with (folder / "floor.jsonl").open("w", encoding="utf-8") as file:
        for item, response in stored_rows(folder):
            print(json.dumps({"item": item, "response": response}, ensure_ascii=False), file=file)


def floor_of_publish(folder):
    floor_of_export(folder)
    with (folder / "floor.jsonl").open("rb") as file:
        (folder / "floor.sha256").write_text(hashlib.file_digest(file, "sha256").hexdigest())


def floor_of_verify(folder):
    digest = hashlib.sha256()
    with (folder / "floor.jsonl").open("rb") as lines:
        for line in lines:
            digest.update(line)
            assert json.loads(line)["response"]
    assert digest.hexdigest() == (folder / "floor.sha256").read_text()


def floor_of_streamed_publish(folder):
    """Writes out and hashes every raw response."""
    digest = hashlib.sha256()
    with (folder / "floor.jsonl").open("wb") as file:
        for (raw,) in sqlite3.connect(folder / "floor.db").execute("SELECT raw FROM replies"):
            line = json.dumps({"raw": zlib.decompress(raw).decode()}).encode() + b"\n"
            digest.update(line)
            file.write(line)
    (folder / "floor.jsonl").unlink()


def measured(*command, cap=None):
    """Runs a command, and gives its CPU seconds and peak megabytes. `cap` limits its address space."""
    with tempfile.TemporaryFile() as output:
        limit = cap and (lambda: resource.setrlimit(resource.RLIMIT_AS, (cap, cap)))
        process = subprocess.Popen(command, stdout=output, stderr=output, preexec_fn=limit)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        output.seek(0)
        assert process.returncode == 0, output.read().decode()[-2000:]
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def compare(name, arguments, floor, folder, cap=None):
    cpu, peak = measured(*RASERO, *arguments, cap=cap)
    least_cpu, least_peak = measured(sys.executable, __file__, "--floor", floor.__name__, folder)
    print(
        f"  {name:14} {cpu:7.1f} CPU s {peak:6.0f} MB    floor {least_cpu:5.1f} CPU s {least_peak:4.0f} MB", flush=True
    )


def compare_sizes(study, folder, text):
    ours, floor = sum(path.stat().st_size for path in study.glob("study.db*")), (folder / "floor.db").stat().st_size
    print(f"  {'study.db':14} {ours / text:7.2f} times the text    floor {floor / text:5.2f}", flush=True)


def write_replies(path, count, length, endings=ENDINGS):
    """Gives the bytes of text written."""
    text = 0
    with path.open("w", encoding="utf-8") as file:
        for n in range(count):
            row = {"subject": "m", "item": f"q{n}", "attempt": 1, "response": reply_to(n, length, endings)}
            text += len(row["response"].encode())
            print(json.dumps(row, ensure_ascii=False), file=file)
    return text


def reports_side_by_side(folder, count, program, endings):
    print(f"`report` on {count:,} replies that end in {len(endings)} of the ways", flush=True)
    write_replies(folder / "replies.jsonl", count, LENGTH, endings)
    for name, command in (("this release", RASERO), ("the other", (program,))):
        write_study(study := folder / name, count, "imported = true")
        measured(*command, "import", study, folder / "replies.jsonl")
        cpu, peak = measured(*command, "report", study)
        print(f"  {name:14} {cpu:7.1f} CPU s {peak:6.0f} MB", flush=True)


def imported(folder, count, length):
    print(f"{count:,} imported replies of {length // 1000} kB", flush=True)
    study, replies = folder / "study", folder / "replies.jsonl"
    write_study(study, count, "imported = true")
    text = write_replies(replies, count, length)
    compare("import", ["import", study, replies], floor_of_import, folder)
    compare_sizes(study, folder, text)
    compare("report", ["report", study], floor_of_report, folder)
    print(f"  {'report.html':14} {(study / 'report.html').stat().st_size / 1e6:7.1f} MB")
    for format in ("jsonl", "csv", "xlsx"):
        out = folder / f"export.{format}"
        compare(f"export {format}", ["export", study, "--out", out], floor_of_export, folder)
        out.unlink()
    compare("publish", ["publish", study, folder / "bundle"], floor_of_publish, folder)
    compare("verify", ["verify", folder / "bundle"], floor_of_verify, folder)


def stream_of(text):
    """Gives the text as a hosted model streams it."""
    head = 'data: {"id":"chatcmpl-synthetic0123456789abcdef","object":"chat.completion.chunk","created":1,"model":"m",'
    pieces = (text[start : start + CHARACTERS_AN_EVENT] for start in range(0, len(text), CHARACTERS_AN_EVENT))
    deltas = map(json.encoder.encode_basestring, pieces)
    events = [
        f'"choices":[{{"index":0,"delta":{{"content":{d}}},"logprobs":null,"finish_reason":null}}]}}' for d in deltas
    ]
    events.append('"choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}')
    events.append(f'"choices":[],"usage":{{"prompt_tokens":30,"completion_tokens":{len(events)}}}}}')
    return ("".join(f"{head}{event}\n\n" for event in events) + "data: [DONE]\n\n").encode()


def streamed(folder, count):
    print(f"{count:,} replies of {LENGTH // 1000} kB, streamed {CHARACTERS_AN_EVENT} characters an event", flush=True)
    sent = {}

    class Model(BaseHTTPRequestHandler):
        def do_POST(self):
            prompt = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"][-1]["content"]
            n = int(prompt.partition("twice ")[2].partition("?")[0])
            body = stream_of(text := reply_to(n, LENGTH))
            sent[n] = len(text.encode())
            with sqlite3.connect(folder / "floor.db", timeout=60) as db:
                db.execute("PRAGMA synchronous = OFF")
                db.execute("INSERT INTO replies VALUES (?, ?)", (text, zlib.compress(body)))
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    sqlite3.connect(folder / "floor.db").execute("CREATE TABLE replies (response, raw)")
    study = folder / "study"
    with ThreadingHTTPServer(("127.0.0.1", 0), Model) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/v1"
        write_study(study, count, f'model = "openai-compatible:m"\nbase_url = "{url}"\nconcurrency = 2\nstream = true')
        measured(*RASERO, "run", study)
        server.shutdown()
    assert len(sent) == count
    compare_sizes(study, folder, sum(sent.values()))
    compare("publish, 4 GB", ["publish", study, folder / "bundle"], floor_of_streamed_publish, folder, CAP)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replies", type=int, default=20_000, help="a tenth as many are longer, and are streamed")
    parser.add_argument("--only", choices=("usual", "longer", "streamed", "against"), help="run one part")
    parser.add_argument("--against", metavar="PROGRAM", help="another release's rasero, to time its report")
    parser.add_argument("--floor", nargs=2, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.floor:
        return globals()[given.floor[0]](Path(given.floor[1]))
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # installed programs run from cached bytecode
    tenth = given.replies // 10
    for name, part, sizes in [
        ("usual", imported, (given.replies, LENGTH)),
        ("longer", imported, (tenth, LENGTH)),
        ("longer", imported, (tenth, 10 * LENGTH)),
        ("streamed", streamed, (tenth,)),
        ("against", reports_side_by_side, (given.replies, given.against, ENDINGS[:1])),
        ("against", reports_side_by_side, (given.replies, given.against, ENDINGS)),
    ]:
        if given.only in (None, name) and (name != "against" or given.against):
            with tempfile.TemporaryDirectory() as folder:
                part(Path(folder), *sizes)


if __name__ == "__main__":
    main()
