"""The generated reference is current, and the figures are what their types say."""

import json
import os
import runpy
import shutil
import sqlite3
import subprocess
import sys
from collections.abc import Mapping
from contextlib import closing
from types import SimpleNamespace
from typing import Any, Literal, NewType, get_args, get_origin

import pytest
from support.studies import DATA, ROOT
from typing_extensions import is_typeddict

import rasero

script = SimpleNamespace(**runpy.run_path(ROOT / "scripts/reference.py"))
STUDIES = ["urban", "scheduling", "frames", "frames-in-coding", "bank", "planned"]


def departures(value, kind, path="figures"):
    """Says where a JSON value departs from a type."""
    origin, arguments = get_origin(kind), get_args(kind)
    if isinstance(kind, NewType):
        yield from departures(value, kind.__supertype__, path)
    elif script.is_union(kind):
        tried = [list(departures(value, choice, path)) for choice in arguments]
        if all(tried):
            yield from max(tried, key=len)
    elif is_typeddict(script.bare(kind)) and isinstance(value, dict):
        fields = script.fields_of(kind)
        yield from (f"{path}.{name} is undeclared" for name in value if name not in fields)
        for name, field in fields.items():
            if name in value:
                yield from departures(value[name], field.kind, f"{path}.{name}")
            elif field.required:
                yield f"{path}.{name} is missing"
    elif origin in (dict, Mapping) and isinstance(value, dict):
        for name, inner in value.items():
            yield from departures(int(name) if arguments[0] is int else name, arguments[0], f"a key of {path}")
            yield from departures(inner, arguments[1], f"{path}.{name}")
    elif isinstance(value, list) and (kinds := element_types(kind, len(value))) is not None:
        for position, pair in enumerate(zip(value, kinds, strict=True)):
            yield from departures(*pair, f"{path}.{position}")
    elif not is_plain(value, kind):
        yield f"{path} is {value!r:.60}, not {kind}"


def element_types(kind, length):
    if positions := script.positions_of(kind):
        return positions if len(positions) == length else None
    return [get_args(kind)[0]] * length if isinstance(get_origin(kind), type) and len(get_args(kind)) else None


def is_plain(value, kind):
    if get_origin(kind) is Literal:
        return value in get_args(kind)
    return kind in (Any, object, type(value)) or (kind is float and type(value) is int)


def figures_of_stored(name, tmp_path):
    folder = shutil.copytree(DATA / "release-0.1.0" / name / "study", tmp_path / "study")
    with closing(sqlite3.connect(folder / "study.db")) as db:
        db.executescript((folder / "study.sql").read_text("utf-8"))
    return json.loads(json.dumps(rasero.report(folder).figures))


def test_the_reference_is_what_the_source_gives():
    """If not, run: python scripts/reference.py"""
    for name, text in script.reference().items():
        assert (ROOT / "docs" / name).read_text("utf-8") == text


@pytest.mark.parametrize("name", STUDIES)
def test_real_figures_have_their_declared_types(name, tmp_path):
    figures = figures_of_stored(name, tmp_path)
    kind = script.figures_type(figures["protocol"])
    assert is_typeddict(script.bare(kind))
    assert list(departures(figures, kind)) == []


def test_figures_that_depart_from_their_type_are_caught(tmp_path):
    figures = figures_of_stored("bank", tmp_path)
    name, subject = next(iter(figures["subjects"].items()))
    subject["acuracy"] = subject.pop("accuracy")
    figures["items"] = "2"
    assert set(departures(figures, script.figures_type("bank"))) == {
        f"figures.subjects.{name}.acuracy is undeclared",
        f"figures.subjects.{name}.accuracy is missing",
        "figures.items is '2', not <class 'int'>",
    }


def test_mypy_catches_a_mistyped_name_of_a_figure(tmp_path):
    snippet = tmp_path / "snippet.py"
    snippet.write_text("""
from rasero.analysis.figures import figures_of
from rasero.analysis.results import Results
from rasero.protocols.bank.bank import Bank

def read(results: Results, bank: Bank) -> None:
    subject = figures_of(results, bank)["subjects"]["m"]
    print(subject["failed_tries"], subject["failed_trys"])
""")
    # From the root, so that the project's settings and cache are used.
    command = [sys.executable, "-m", "mypy", snippet]
    checked = subprocess.run(command, cwd=ROOT, env=os.environ | {"MYPYPATH": "src"}, capture_output=True, text=True)
    errors = [line for line in checked.stdout.splitlines() if "snippet.py" in line and "error:" in line]
    assert len(errors) == 1, checked.stdout + checked.stderr
    assert 'has no key "failed_trys"' in errors[0]
