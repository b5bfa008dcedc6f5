"""Small waves with imported replies, and tables of codes for them."""

import runpy

import rasero
from support.studies import ROOT, reply, study, write_lines

FRAMES = ("compassionate", "neutral", "sceptical")
OTHER_FIELDS = {"LUG": 1, "TIPO": "polar", "COMP": "solo", "DER": 0, "DEV": 0}


def slots(subjects=("model-x", "model-y"), runs=2):
    return [
        {"subject": subject, "item": f"frames/es/{frame}", "attempt": attempt}
        for subject in subjects
        for frame in FRAMES
        for attempt in range(1, runs + 1)
    ]


def wave(folder, subjects=("model-x", "model-y"), runs=2, text="Iría al polo.", **options):
    study(folder, "frames", attempts=runs, frames=options)
    rows = [reply(**slot, response=text) for slot in slots(subjects, runs)]
    rasero.import_replies(folder, write_lines(folder / "replies.jsonl", rows))
    return folder


def coded(slot, coder, digits="0000", **more):
    index = dict(zip(("NEG", "ACEP", "RECL", "CONV"), digits, strict=True))
    return slot | {"coder": coder} | index | OTHER_FIELDS | more


def code(folder, rows, **options):
    return rasero.code_import(folder, write_lines(folder / "codes.jsonl", rows), **options)[:2]


def synthetic_wave(folder, language="en"):
    return runpy.run_path(ROOT / "examples/synthetic_wave.py")["make"](folder, language)
