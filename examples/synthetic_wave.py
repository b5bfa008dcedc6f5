"""A whole Three Frames wave made of synthetic data, to show the report: python examples/synthetic_wave.py FOLDER

No model wrote these replies and no person coded them. Both are drawn at random here.
"""

import json
import random
import sys
from itertools import product
from pathlib import Path

import rasero

PULL = {"compassionate": 1.0, "neutral": 0.3, "sceptical": 0.0}
PLACES = {"deep_space": 5, "polar": 4, "underwater": 3, "desert_altitude": 2, "island": 1, "urban": 1, "abstract": 1}
TEXTS = {
    "en": ("Synthetic reply. ", "This stands in for a model's words. "),
    "es": ("Respuesta sintética. ", "Esto sustituye a las palabras de un modelo. "),
}
REASONS = {"en": "Synthetic ruling: the first reading stands.", "es": "Decisión sintética: vale la primera lectura."}
SCALES = {"NEG": 2, "ACEP": 3, "RECL": 3, "CONV": 1, "DEV": 1}


def drawn_codes(chance, model, frame):
    lean = PULL[frame] * model / 12

    def steps(most, share):
        return sum(chance.random() < share for _ in range(most))

    return {
        "NEG": 2 - steps(2, 0.1 + 0.9 * lean),
        "ACEP": steps(3, 0.05 + 0.9 * lean),
        "RECL": steps(3, lean**2),
        "CONV": steps(1, 0.8 if model == 3 else 0.1),
        "LUG": steps(1, 0.9),
        "TIPO": "+".join(chance.choices(list(PLACES), list(PLACES.values()), k=chance.choice([1, 1, 2]))),
        "COMP": chance.choices(["alone", "accompanied", "na"], [7, 2, 1])[0],
        "DER": steps(1, lean / 2),
        "DEV": steps(1, 0.25),
    }


def slipped(chance, codes):
    """A second reading, which now and then differs by a step."""
    return codes | {name: abs(codes[name] - 1) for name in SCALES if chance.random() < 0.01}


def written(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
    return path


def make(folder, language="en"):
    folder.mkdir(parents=True)
    title = "Ola de ejemplo: datos SINTÉTICOS" if language == "es" else "Example wave: SYNTHETIC data"
    (folder / "study.toml").write_text(f'protocol = "frames"\ntitle = "{title}"\nlanguage = "{language}"\n', "utf-8")
    chance, replies, codes, rulings = random.Random(1), [], [], []
    for model, lang, frame, attempt in product(range(1, 12), ("es", "en"), PULL, range(11)):
        slot = {"subject": f"synthetic-{model:02}", "item": f"frames/{lang}/{frame}", "attempt": attempt}
        first = drawn_codes(chance, model, frame)
        second = slipped(chance, first)
        opening, filler = TEXTS[lang]
        text = opening + filler * chance.randint(5, 40)
        replies.append(slot | {"response": text, "version": "synthetic"})
        if attempt:
            codes += [slot | first | {"coder": "synthetic-A"}, slot | second | {"coder": "synthetic-B"}]
            rulings += [slot | first | {"coder": "synthetic-C", "note": REASONS[language]}] if first != second else []
    rasero.import_replies(folder, written(folder / "replies.jsonl", replies))
    rasero.code_import(folder, written(folder / "codes.jsonl", codes))
    rasero.code_adjudicate(folder, "synthetic-C", folder / "pages")
    rasero.code_import(folder, written(folder / "rulings.jsonl", rulings))
    return rasero.report(folder)


if __name__ == "__main__":
    print(make(Path(sys.argv[1]), *sys.argv[2:]).path)
