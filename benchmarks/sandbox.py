"""Time the sandbox: its start, and the tests' reference programs on level 5 of the urban families."""

import asyncio
import sys
import time
from fractions import Fraction
from pathlib import Path

import psutil

import rasero
from rasero.collect.sandbox import Limits, Sandbox

ORACLES = Path(__file__).resolve().parent.parent / "tests/support/oracles.py"
LOOP = "for step in range(10**7): pass"


def worker():
    (process,) = psutil.Process().children()
    return process


async def timed(sandbox, code):
    before = sum(worker().cpu_times()[:2])
    ran = await sandbox.run(code)
    return ran, sum(worker().cpu_times()[:2]) - before


def is_right(text, item):
    if item["tolerance"] == "exact":
        return text.strip() == item["truth"]
    return abs(Fraction(text) - Fraction(item["truth"])) <= Fraction(item["tolerance"].removeprefix("abs:"))


async def main():
    async with Sandbox(Limits(output=100_000)) as sandbox:
        await sandbox.run("")
        print(f"start: {sum(worker().cpu_times()[:2]):.2f} s, {worker().memory_info().rss / 2**20:.0f} MB")
        _, inside = await timed(sandbox, LOOP)
        before = time.process_time()
        exec(LOOP, {})
        print(f"loop: {inside:.2f} s, against {time.process_time() - before:.2f} s in Python {sys.version.split()[0]}")

        await sandbox.run(ORACLES.read_text("utf-8").replace("import networkx as nx", ""))
        # Some exact fractions have more digits than Python converts, or the tool prints, by default.
        await sandbox.run("import sys; sys.set_int_max_str_digits(0)")
        sys.set_int_max_str_digits(0)
        solved = {}
        for family in (await sandbox.run("print(*ORACLES)")).text.split():
            (item,) = rasero.items(family, level=5, count=1, seed=1, keys=True, lang="en")
            ran, seconds = await timed(sandbox, f"print(ORACLES[{family!r}]({item['prompt']!r}))")
            if not ran.failed and is_right(ran.text, item):
                solved[family] = seconds
            else:
                print(f"{family}: {ran.text.splitlines()[-1]}")
        slowest = max(solved, key=solved.get)
        print(f"{len(solved)} solved; the slowest is {slowest}, {solved[slowest]:.2f} s")


asyncio.run(main())
