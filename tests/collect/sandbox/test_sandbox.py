"""The real sandbox: what code can do in it, what it cannot reach, and how it is stopped."""

import asyncio
import os
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from support import oracles

import rasero
from rasero.collect.sandbox import Limits, Sandbox, missing, session
from rasero.collect.sandbox.capacity import Capacity
from rasero.collect.sandbox.process import ENGINE_MEGABYTES
from rasero.core.errors import RaseroError

pytestmark = pytest.mark.skipif(bool(missing()), reason=missing() or "")
LOST = "All variables, functions and imports were lost."


def reply(*calls, **limits):
    async def run():
        async with Sandbox(Limits(**limits)) as sandbox:
            return [await sandbox.run(code) for code in calls]

    return asyncio.run(run())


def workers(parent=None):
    return [child for child in psutil.Process(parent).children() if "sandbox" in "".join(child.cmdline()[3:4])]


def test_variables_last_through_a_reply_and_no_further():
    first = "import math; math.tau = 6; result = 41; open('note', 'w').write('kept')"
    _, error, kept = reply(first, "result += 1\n1 / 0", "print(result, math.tau, open('note').read())")
    assert error.failed and (kept.text, kept.failed) == ("42 6 kept\n", False)
    name, rest = reply("result", "import math, os; print(round(math.tau, 2), os.listdir())")
    assert "NameError" in name.text and rest.text == "6.28 []\n"
    assert not workers()


def test_errors_show_the_codes_own_lines_after_what_it_printed():
    _, error, syntax, long = reply(
        "def share(n):\n    return 1 / n", "print('so far')\nshare(0)", "x = (", "print('a' * 99_999)\n{}['key']"
    )
    assert error.text.startswith('so far\nTraceback (most recent call last):\n  File "<call 2>", line 2')
    assert "return 1 / n" in error.text and error.text.endswith("ZeroDivisionError: division by zero\n")
    assert "SyntaxError" in syntax.text and long.text.endswith("KeyError: 'key'\n")
    assert error.failed and syntax.failed and long.failed


def test_scripts_habits_keep_the_interpreter():
    cases = [
        ("x = 1", "printed nothing", False),
        ("if __name__ == '__main__': print('año 🙂', end='')", "año 🙂", False),
        ("input()", "EOFError", True),
        ("import sys; print('done'); sys.exit(); print('not')", "done\n", False),
        ("exit(0)", "printed nothing", False),
        ("sys.exit('no solution')", "SystemExit: no solution", True),
        ("raise KeyboardInterrupt", "KeyboardInterrupt", True),
        ("print('warned', file=sys.stderr)", "warned", False),
        ("sys.stdout.buffer.write(b'\\xff\\x1e')", "\ufffd\x1e", False),
        ("print('last'); sys.stdout.close()", "last", False),
        ("print('\ud800')", "UnicodeEncodeError", True),
        ("print('\0')", "null bytes", True),
        ("import numpy", "ModuleNotFoundError", True),
        ("def down(n): return down(n + 1)\ndown(0)", "RecursionError", True),
        (f"text = '{'a' * 300_000}'; print(len(text))", "300000", False),
        ("print(x)", "1\n", False),
    ]
    for (code, text, failed), ran in zip(cases, reply(*(code for code, _, _ in cases)), strict=True):
        assert text in ran.text and ran.failed == failed, (code[:80], ran)


def test_the_usual_standard_library_works():
    code = """
import bisect, collections, dataclasses, datetime, decimal, fractions, functools, heapq, itertools
import json, math, pickle, random, re, statistics

@dataclasses.dataclass
class Point:
    x: int

@functools.lru_cache(maxsize=None)
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)

decimal.getcontext().prec = 60
print(sum(fractions.Fraction(1, n) for n in range(1, 60)), decimal.Decimal(2).sqrt(), 7**300, math.comb(200, 90))
print(heapq.nsmallest(3, map(sum, itertools.permutations(range(9), 4))), fibonacci(300))
print(random.Random(1).randrange(10**12), statistics.median([1, 2.5]), pickle.loads(pickle.dumps(Point(2**40))))
"""
    (ran,) = reply(code)
    assert ran.text == subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout


def test_a_memoised_recursion_goes_deep():
    code = "import functools, sys; sys.setrecursionlimit(10**5)\n@functools.cache\ndef f(n): return n and f(n - 1) + n"
    assert reply(code, "print(f(20_000))")[1].text == f"{sum(range(20_001))}\n"


def test_the_code_reaches_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    secret = tmp_path / "secret.txt"
    secret.write_text("the key is 42")
    attempts = [f"print(open({path!r}).read())" for path in (str(secret), secret.name, f"/data/..{secret}")]
    attempts += [f"open({str(secret)!r}, 'w').write('changed')", f"import os; print(os.listdir({str(tmp_path)!r}))"]
    *refused, scratch = reply(*attempts, "print(open('new.txt', 'w').write('abc'))")
    assert all(ran.failed and "Errno" in ran.text and "the key" not in ran.text for ran in refused)
    assert scratch.text == "3\n" and list(tmp_path.iterdir()) == [secret] and secret.read_text() == "the key is 42"


def test_neither_the_code_nor_its_worker_has_the_environment(monkeypatch):
    monkeypatch.setenv("RASERO_TEST_SECRET", "swordfish")

    async def run():
        async with Sandbox(Limits()) as sandbox:
            return await sandbox.run("import os; print(dict(os.environ))"), workers()[0].environ()

    ran, environment = asyncio.run(run())
    assert not ran.failed and "swordfish" not in ran.text
    assert environment and not environment.keys() & {"RASERO_TEST_SECRET", "PATH", "HOME"}


def test_the_code_reaches_no_loopback_server():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        host, port = address = server.getsockname()
        attempts = reply(
            f"import socket; socket.create_connection({address}, timeout=2).sendall(b'hello')",
            f"import urllib.request; urllib.request.urlopen('http://{host}:{port}', timeout=2)",
        )
        assert all(ran.failed for ran in attempts)
        with pytest.raises(BlockingIOError):
            server.accept()
        with socket.create_connection(address):
            server.settimeout(5)
            server.accept()[0].close()


@pytest.mark.parametrize(
    ("code", "limits", "told"),
    [
        ("while True: pass", {"seconds": 0.5}, "time limit of 0.5 seconds"),
        ("print(9**9**9)", {"seconds": 0.5}, "time limit of 0.5 seconds"),
        ("import time; time.sleep(999)", {"seconds": 0.2}, "time limit of 0.2 seconds"),
        ("hog = bytearray(600 * 2**20)", {}, "memory limit of 512 MB"),
        ("hog = []\nwhile True: hog.append([0] * 99)", {"memory": 32}, "memory limit of 32 MB"),
        ("hog = None\nwhile True: hog = (hog, 1, 2, 3, 4, 5)", {"memory": 16}, "memory limit of 16 MB"),
        ("while True: print('again ' * 50)", {}, "output limit of 10000 characters"),
        ("def down(): return sum(down() for _ in 'a')\ndown()", {}, "nested too deeply"),
        ("import os; os.abort()", {}, "ended unexpectedly"),
    ],
)
def test_a_stopped_call_is_explained_and_the_next_one_runs(code, limits, told):
    stopped, after = reply(f"x = 1; print('before')\n{code}", "print('x' in globals())", **limits)
    assert stopped.failed and stopped.text.startswith("before\n") and len(stopped.text) < 10_400
    assert told in stopped.text.splitlines()[-1] and LOST in stopped.text
    assert after.text == "False\n" and not workers()


def test_code_within_the_limits_keeps_its_variables():
    big, long, after = reply(
        "x = bytearray(56 * 2**20)", "for n in range(5000): print(n)", "print(len(x))", memory=64, output=100
    )
    assert not big.failed and not long.failed and after.text == f"{56 * 2**20}\n"
    assert long.text.startswith("0\n1\n") and long.text.endswith("4999\n") and "limit is 100 characters" in long.text


@pytest.mark.parametrize("fault", ["kill", "suspend"])
def test_a_worker_that_dies_or_hangs_is_replaced(fault):
    async def run():
        async with Sandbox(Limits(seconds=0.2)) as sandbox:
            await sandbox.run("x = 1")
            getattr(workers()[0], fault)()
            await asyncio.sleep(0.2)
            return await sandbox.run("print(x)"), await sandbox.run("print(2)")

    told, after = asyncio.run(run())
    assert told.failed and LOST in told.text and after.text == "2\n"


def test_a_cancelled_call_leaves_no_worker():
    async def run():
        async with Sandbox(Limits()) as sandbox:
            await sandbox.run("")
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(sandbox.run("while True: print(1)"), 0.3)
            return workers()

    assert asyncio.run(run()) == []


@pytest.mark.parametrize("code", ["while True: pass", "import time; time.sleep(999)"])
def test_no_worker_outlives_a_killed_run(code):
    program = f"""
import asyncio
from rasero.collect.sandbox import Limits, Sandbox

async def main():
    async with Sandbox(Limits(seconds=999)) as sandbox:
        await sandbox.run("")
        asyncio.get_running_loop().call_later(0.3, lambda: print("running", flush=True))
        await sandbox.run({code!r})

asyncio.run(main())
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as run:
        try:
            run.stdout.readline()
            (worker,) = workers(run.pid)
        finally:
            run.kill()
    for _ in range(100):
        try:
            # In a container, nothing may reap it.
            if worker.status() == psutil.STATUS_ZOMBIE:
                return
            worker.wait(0.1)
        except psutil.NoSuchProcess:
            return
        except psutil.TimeoutExpired:
            continue
    worker.kill()
    pytest.fail("the worker outlived its run")


def test_64_replies_take_turns_in_bounded_memory(monkeypatch, tmp_path):
    # An empty cache, so that the first workers unpack the engine at once.
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    capacity, alive = Capacity(5 * (512 + ENGINE_MEGABYTES), processors=2), []
    monkeypatch.setattr(session, "capacity_of", lambda loop: capacity)

    async def one(number):
        async with Sandbox(Limits(seconds=0.5)) as sandbox:
            await sandbox.run(f"number = {number}")
            alive.append(len(psutil.Process().children()) - others)
            return (await sandbox.run("print(number)")).text

    async def run():
        return await asyncio.gather(*map(one, range(64)))

    others = len(psutil.Process().children())
    assert asyncio.run(run()) == [f"{number}\n" for number in range(64)]
    assert 1 < max(alive) <= 5 and capacity.reserved == 0


def test_a_sandbox_that_cannot_start_is_not_the_models_failure(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", os.fspath(tmp_path / "file"))
    with pytest.raises(RaseroError, match="could not start"):
        reply("print(1)")


@pytest.mark.parametrize("family", ["urban/feedback", "urban/automaton-growth", "urban/gravity-migration"])
def test_a_reference_program_solves_a_level_5_simulation(family):
    (item,) = rasero.items(family, level=5, count=1, seed=1, keys=True, lang="en")
    program = Path(oracles.__file__).read_text("utf-8").replace("import networkx as nx", "")
    (ran,) = reply(f"{program}\nprint(ORACLES[{family!r}]({item['prompt']!r}))")
    assert (ran.text, ran.failed) == (f"{item['truth']}\n", False)
