"""The demo's files. Its real run is in subjects/test_real_models.py."""

import re
import shutil
from collections import Counter
from importlib import import_module

import pytest
from support.studies import DATA

import rasero
from rasero.core.errors import BadInput
from rasero.lab.opening import opened

LANGUAGES = pytest.mark.parametrize("lang", ["en", "es"])


@pytest.fixture(autouse=True)
def planned_and_not_run(monkeypatch):
    monkeypatch.setattr(import_module("rasero.commands.demo"), "run", lambda folder, progress: rasero.plan(folder))


def sealed(folder):
    with opened(folder, write=False) as lab:
        return lab.study.subjects, lab.store.items()


@LANGUAGES
def test_each_key_is_the_sum_that_its_prompt_asks_and_each_level_its_digits(tmp_path, lang):
    rasero.demo(tmp_path, lang=lang)
    subjects, items = sealed(tmp_path)
    asked = [re.findall(r"\d+", item.prompt) for item in items]
    for item, (first, second) in zip(items, asked, strict=True):
        assert int(item.key["truth"]) == int(first) + int(second)
        assert int(item.tags["level"]) == len(first) == len(second)
    assert Counter(len(first) for first, _ in asked) == dict.fromkeys(range(1, 8), 12)
    shown = [re.findall(r"\d+", example.user) for example in subjects[0].examples]
    assert len({frozenset(pair) for pair in asked + shown}) == len(asked + shown)


@LANGUAGES
def test_the_commented_subject_is_shown_the_same_examples(tmp_path, lang):
    rasero.demo(tmp_path, lang=lang)
    path = tmp_path / "study.toml"
    head, start, commented = path.read_text("utf-8").partition("# [[subjects]]")
    path.write_text(head + (start + commented).replace("# ", ""), "utf-8")
    rasero.plan(tmp_path)
    smaller, larger, added = sealed(tmp_path)[0]
    assert smaller.examples == larger.examples == added.examples != []


def test_a_second_run_restores_a_missing_file(tmp_path):
    rasero.demo(tmp_path)
    sums = (tmp_path / "sums.csv").read_bytes()
    (tmp_path / "sums.csv").unlink()
    rasero.demo(tmp_path)
    assert (tmp_path / "sums.csv").read_bytes() == sums


@pytest.mark.parametrize("name", ["study.toml", "sums.csv"])
def test_a_file_of_the_users_is_left_alone(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(BadInput, match=f"holds another study: its {name}"):
        rasero.demo(tmp_path)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: "mine"}


@LANGUAGES
def test_a_demo_of_the_first_release_goes_on_with_its_own_study(tmp_path, lang):
    shutil.copy(DATA / "demo-0.1.0" / f"{lang}.toml", tmp_path / "study.toml")
    rasero.demo(tmp_path, lang=lang)
    assert len(sealed(tmp_path)[1]) == 16
    assert not (tmp_path / "sums.csv").exists()
    with pytest.raises(BadInput, match="holds another study"):
        rasero.demo(tmp_path, lang="es" if lang == "en" else "en")
