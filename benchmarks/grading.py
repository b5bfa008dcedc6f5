"""Our grader beside Math-Verify, in one run: python benchmarks/grading.py FOLDER

FOLDER holds the public reply files. Each time is the median CPU time of 11 fresh processes, from importing the grader
to its last verdict; both read each key once. Agreement is with the label that each file's authors published.
"""

import json
import os
import random
import statistics
import subprocess
import sys
import time
from functools import cache
from pathlib import Path

REPLY_FILES = ("math-replies", "math-verify-cases", "gsm8k-replies", "mmlu-pro-replies")
SYMBOLIC_ROWS = 400
REPEATS = 11


def symbolic_rows():
    """Makes synthetic answers in another form than their keys. Every other one is wrong."""
    draw = random.Random(0)
    for index in range(SYMBOLIC_ROWS):
        a, b = draw.randint(2, 40), draw.choice([2, 3, 5, 6, 7, 10, 11])
        c = a + index % 2
        truth, answer = [
            (rf"{a}\sqrt{{{b}}}", rf"\sqrt{{{c * c * b}}}"),
            (rf"\frac{{{a}\sqrt{{{b}}}}}{{{b}}}", rf"\frac{{{c}}}{{\sqrt{{{b}}}}}"),
            (f"x^2+{a + b}x+{a * b}", f"(x+{c})(x+{b})"),
            (rf"\frac{{{a}\pi}}{{{b}}}", rf"\frac{{{2 * c}}}{{{2 * b}}}\pi"),
            (rf"\frac{{x+{a + b}}}{{x+{b}}}", rf"1+\frac{{{c}}}{{x+{b}}}"),
            (rf"{a}\sin 2x", rf"{2 * c}\sin x\cos x"),
            (rf"(-\infty,-{a})\cup[{b},\infty)", rf"[{b},\infty)\cup(-\infty,-{c})"),
            (f"y={a}x+{b}", f"y={b}+{c}x"),
            (f"{a}+{b}i", f"{b}i+{c}"),
            (rf"\ln {a * b}", rf"\ln {c}+\ln {b}"),
        ][index // 2 % 10]
        yield {"truth": truth, "response": rf"So we get $\boxed{{{answer}}}$.", "published": a == c}


def rasero_verdicts(rows):
    from rasero.core.errors import BadInput
    from rasero.core.records import Reply
    from rasero.grading.grader import checked_key, grade

    @cache
    def key_for(truth, choices, language):
        return checked_key(truth, choices=list(choices) or None, language=language)

    for row in rows:
        language = row.get("lang", "en")
        try:
            key = key_for(row["truth"], tuple(row.get("choices", ())), language)
        except BadInput:
            yield False
        else:
            yield grade(key, Reply("ok", row["response"]), language, row.get("marker")).outcome == "correct"


def math_verify_verdicts(rows):
    from math_verify import StringExtractionConfig, parse, verify

    key_for = cache(parse)
    for row in rows:
        truth = row["truth"]
        if "choices" in row:
            letters = [StringExtractionConfig(strings=tuple("ABCDEFGHIJ"))]
            yield verify(parse(truth, letters), parse(row["response"], letters))
        else:
            yield verify(key_for(truth if "$" in truth or "boxed" in truth else f"${truth}$"), parse(row["response"]))


GRADERS = {"Rasero": rasero_verdicts, "Math-Verify": math_verify_verdicts}


def measure(grader, rows):
    """Gives the CPU seconds and the verdicts of a grader, in a fresh process."""
    command = [sys.executable, __file__, "--grade", grader]
    done = subprocess.run(command, input=json.dumps(rows), stdout=subprocess.PIPE, text=True, check=True)
    return json.loads(done.stdout)


def grade_standard_input(grader):
    rows = json.load(sys.stdin)
    start = time.process_time()
    verdicts = [bool(verdict) for verdict in GRADERS[grader](rows)]
    print(json.dumps([time.process_time() - start, verdicts]))


def main(folder):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # both run from cached bytecode, as installed programs do
    sets = {"symbolic (synthetic)": list(symbolic_rows())}
    for name in REPLY_FILES:
        sets[name] = [json.loads(line) for line in (folder / f"{name}.jsonl").read_bytes().splitlines()]
    print(f"{'':22}{'grader':12}{'rows':>6}{'agree':>7}{'passed, labelled wrong':>24}{'CPU s':>8}")
    for name, rows in sets.items():
        times, turns = [], [{grader: measure(grader, rows) for grader in GRADERS} for _ in range(REPEATS)]
        for grader in GRADERS:
            seconds, verdicts = statistics.median(turn[grader][0] for turn in turns), turns[0][grader][1]
            pairs = list(zip(verdicts, (row["published"] for row in rows), strict=True))
            agree = sum(verdict == label for verdict, label in pairs)
            print(f"{name:22}{grader:12}{len(rows):6}{agree:7}{pairs.count((True, False)):24}{seconds:8.2f}")
            times.append(seconds)
        print(f"{'':22}Rasero is {times[1] / times[0]:.1f} times as fast", flush=True)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--grade", grader]:
            grade_standard_input(grader)
        case [folder]:
            main(Path(folder))
        case _:
            sys.exit(__doc__)
