"""Small synthetic studies that between them fill the tables of every protocol."""

import json
import random

import rasero
from support.schedules import CASE_4, answer
from support.studies import DATA, bank, json_lines, reply, study, write_lines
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


def many_subjects(folder):
    names = [ODD, *(f"{LONG}-{number}" for number in range(7))]
    rows = [reply(name, f"q{q}", str(2 * q * (q <= n))) for n, name in enumerate(names) for q in range(1, 9)]
    return imported(bank(folder, questions=8, attempts=1), rows)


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
    ruling = {"coder": "three", "PROOF": "valid", "note": "It holds."}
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
