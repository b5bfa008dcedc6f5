"""Make studies, and use Rasero as a user does."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from rasero.study.raw import unpacked

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests/data"
RASERO = [sys.executable, "-m", "rasero"]
TINY = "embedded:HuggingFaceTB/SmolLM2-135M-Instruct"


def shared_data(name):
    path = ROOT.parent / "shared/data" / name
    if not path.exists():
        pytest.skip(f"{name} is outside data, which is not part of the repository")
    return path


def json_lines(source):
    text = source.read_text("utf-8") if isinstance(source, Path) else source
    return [json.loads(line) for line in text.split("\n") if line]


def write_lines(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
    return path


def cli(*arguments, stdin=None, env=None, **options):
    command = [*RASERO, *map(str, arguments)]
    env = os.environ | (env or {})
    return subprocess.run(command, input=stdin, env=env, capture_output=True, encoding="utf-8", **options)


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {toml(part)}" for key, part in value.items()) + "}"
    return f"[{', '.join(map(toml, value))}]" if isinstance(value, list) else json.dumps(value, ensure_ascii=False)


def study(folder, protocol, *subjects, **settings):
    folder.mkdir(exist_ok=True)
    settings = {"protocol": protocol, "subjects": list(subjects), **settings}
    (folder / "study.toml").write_text("".join(f"{key} = {toml(v)}\n" for key, v in settings.items()), "utf-8")
    return folder


def bank(folder, *subjects, questions=3, **settings):
    """Question n asks for twice n."""
    study(folder, "bank", *subjects, **settings)
    rows = [{"id": f"q{n}", "question": f"What is twice {n}?", "answer": 2 * n} for n in range(1, questions + 1)]
    write_lines(folder / "questions.jsonl", rows)
    return folder


def reply(subject, item, response, attempt=1, **more):
    return {"subject": subject, "item": item, "attempt": attempt, "response": response, **more}


def query(folder, sql):
    with closing(sqlite3.connect(folder / "study.db")) as db:
        db.create_function("unpacked", 1, unpacked)
        return db.execute(sql).fetchall()


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")
