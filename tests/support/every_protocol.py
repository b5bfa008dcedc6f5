"""Small synthetic studies that between them fill the tables of every protocol."""

import json
import random

import rasero
from support.schedules import CASE_4, answer
from support.studies import DATA, bank, json_lines, reply, shared_data, study, write_lines
from support.waves import code, coded, slots

LONG = "an-organisation/a-very-long-name-of-a-model-with_underscores-Instruct-2507:q4_K_M"
ODD = "=β Ω 模型 🙂 _&%$#{}~^\\ é"
# Each reply, and the codes of its proof.
PROOFS = {
    "checked": (answer(), ()),
    "accepted": (answer(proof="Sound."), ("valid", "valid")),
    "ruled": (answer(proof="Ruled on."), ("valid", "weak")),
    "disputed": (answer(proof="Disputed."), ("valid", "false")),
    "once": (answer(proof="Coded once."), ("valid",)),
    "refuted": (answer(proof="False."), ("false", "false")),
    "late": (answer(20, proof="Sound, but of a wrong result."), ("valid", "valid")),
    "silent": ("No idea.", ()),
}


def imported(folder, rows):
    rasero.import_replies(folder, write_lines(folder / "replies.jsonl", rows))
    return folder


def urban(folder, seed=1):
    options = {"only": ["Q1", "Q2", "Q3"], "families": ["zipf-*"], "levels": [1, 2, 3], "count": 2}
    conditions = [{"name": "alone"}, {"name": "told", "system": "Think."}]
    study(folder, "urban", urban=options, attempts=2, confidence=True, seed=1, conditions=conditions)
    draw, rows = random.Random(seed), []
    for item in rasero.items(study=folder, keys=True):
        for name in (f"{model}/{condition['name']}" for model in ("small", "large") for condition in conditions):
            for attempt in (1, 2):
                answer = item["truth"] if draw.random() < 1.1 - 0.3 * item.get("level", 1) else "0"
                text = f"Confidence: {draw.randrange(50, 100)}%\nFinal answer: {answer}"
                usage = {"input_tokens": 90, "output_tokens": draw.randrange(20, 900), "seconds": 1.5}
                rows.append(reply(name, item["id"], text, attempt, **usage))
    return imported(folder, rows[:-1])


def recorded_urban(folder):
    rasero.import_replies(study(folder, "urban"), shared_data("urban-replies.jsonl"))
    return folder


def uneven_urban(folder):
    """One subject sat only the questions, and another only one task."""
    items = rasero.items(study=study(folder, "urban", attempts=1), keys=True)
    sat = {"all": "urban/", "questions": "urban/Q", "one": "urban/T1"}
    rows = [
        reply(subject, item["id"], f"Final answer: {item.get('truth') if number % 3 else 0}")
        for subject, start in sat.items()
        for number, item in enumerate(items)
        if item["id"].startswith(start)
    ]
    return imported(folder, rows)


def bank_with_conditions(folder):
    """It has a withdrawn item, a tag named like a filter, unreadable replies and replies still to come."""
    conditions = [{"name": "alone"}, {"name": "told", "system": "Think."}]
    study(folder, "bank", conditions=conditions, confidence=True, attempts=2, bank={"by": ["level", "subject"]})
    questions = [
        {"id": f"q{n}", "question": f"{n}?", "answer": n, "level": n % 3 + 1, "subject": "ab"[n % 2]} for n in range(12)
    ]
    write_lines(folder / "questions.jsonl", questions)
    rows = [
        reply(
            name, f"q{n}", f"Confidence: {50 + 4 * n}%\nFinal answer: {n + (n % k == attempt)}" if n else "?", attempt
        )
        for k, name in enumerate(("x/alone", "x/told", "y/alone", "y/told"), start=2)
        for n in range(12)
        for attempt in (1, 2)
    ]
    imported(folder, rows[:-5])
    rasero.erratum(folder, "q7", truth="NO_COMPUTABLE", reason="Synthetic.")
    return folder


def many_subjects(folder):
    names = [ODD, *(f"{LONG}-{number}" for number in range(7))]
    rows = [reply(name, f"q{q}", str(2 * q * (q <= n))) for n, name in enumerate(names) for q in range(1, 9)]
    return imported(bank(folder, questions=8, attempts=1), rows)


def retracted(folder):
    imported(bank(folder), [reply("m", "q1", f"{ODD}\n\n{LONG}"), reply("m", "q2", "4")])
    rasero.retract(folder, subject="m", item="q1", reason="Another model's, 100% sure.")
    return folder


def scheduling(folder):
    cases = json_lines(DATA / "scheduling-replies.jsonl")[::18]
    study(folder, "scheduling", scheduling={"files": ["p.jsonl"]})
    write_lines(folder / "p.jsonl", [{"id": case["id"]} | case["problem"] for case in cases])
    return imported(folder, [reply("small", case["id"], case["response"]) for case in cases])


def prose_proofs(folder):
    study(folder, "scheduling", scheduling={"files": ["p.jsonl"]})
    write_lines(folder / "p.jsonl", [{"id": id} | CASE_4 for id in PROOFS])
    return imported(folder, [reply("m", id, text) for id, (text, _) in PROOFS.items()])


def coded_proofs(folder):
    prose_proofs(folder)
    for id, (_, given) in PROOFS.items():
        for coder, value in zip(("one", "two"), given, strict=False):
            code(folder, [{"subject": "m", "item": id, "attempt": 1, "coder": coder, "PROOF": value}])
    rasero.code_adjudicate(folder, "three", folder / "rulings")
    ruling = {"coder": "three", "PROOF": "valid", "note": "OK"}
    code(folder, [{"subject": "m", "item": "ruled", "attempt": 1} | ruling])
    return folder


def certified(folder):
    study(folder, "certified", certified={"levels": [1]}, seed=1)
    items = rasero.items(study=folder, keys=True)
    return imported(folder, [reply("small", item["id"], json.dumps(item["reference"])) for item in items])


def frames(folder, seed=1):
    study(folder, "frames", attempts=3)
    draw, planned = random.Random(seed), slots(runs=3)
    imported(folder, [reply(**slot, response="Iría al polo.") for slot in planned])
    digits = ["0000", "0100", "1000", "0210"]
    chosen = [(slot, draw.choice(digits)) for slot in planned]
    code(folder, [coded(slot, coder, given) for slot, given in chosen for coder in ("one", "two")])
    return folder
