"""A plug-in's keys and attributes may use, for its own ends, names that Rasero also reads."""

import pytest
from support.studies import reply, study, write_lines

import rasero
import rasero.lab.opening  # first imported under the patch below, it would keep the patched function
from rasero.extension import registry
from rasero.extension.written_keys import for_grader
from rasero.grading.units import unit_named
from rasero.plugins import Graded, Item, Settings, Verdict, Words


@pytest.fixture
def answered(tmp_path, monkeypatch):
    """Makes a study of one item with that key, and an attempt for each answer."""

    def made(key, answers, **members):
        members |= {
            "items": lambda self, seed: [Item("q", "?", key)],
            "attempts": lambda self, item: range(1, len(answers) + 1),
        }
        plugin = type("Plugin", (Graded,), {"title": Words("P", "P"), "Options": Settings, **members})
        monkeypatch.setattr(registry, "protocol_class", lambda name: plugin)
        folder = study(tmp_path, "bank")  # any registered name now leads to the plug-in
        rows = [reply("chat", "q", answer) | {"attempt": n} for n, answer in enumerate(answers, 1)]
        rasero.import_replies(folder, write_lines(folder / "r.jsonl", rows))
        return folder

    return made


def verdicts(folder):
    rasero.report(folder)
    return [row["verdict"] for row in rasero.export(folder)]


@pytest.mark.parametrize(
    ("own", "is_noted"),
    [
        ({"kind": "sum"}, True),
        ({"kind": "route"}, True),
        ({"kind": "choice"}, False),
        ({"choices": 4}, True),
        ({"choices": [3, 7]}, True),
        ({"choices": ["cat", "dog"]}, False),
        ({"also": "see page 3"}, True),
        ({"unit": 5}, True),
        ({"unit": "minutes of waiting"}, True),
        ({"unit": "minutes"}, False),
    ],
)
def test_a_field_of_the_plugins_own_changes_no_verdict(answered, own, is_noted):
    folder = answered({"truth": "7", "tolerance": "exact", **own}, ["7", "3", "4"])
    assert verdicts(folder) == ["correct", "incorrect", "incorrect"]
    assert any("ignores" in note for note in rasero.plan(folder).notes) == is_noted


def test_a_unit_may_be_given_by_its_name(answered):
    folder = answered({"truth": "7", "tolerance": "exact", "unit": "minutes"}, ["7 minutes", "7 min", "7 h"])
    assert verdicts(folder) == ["correct", "correct", "incorrect"]


@pytest.mark.parametrize("name", ["km per hour", "$ per day", "s^-1", "kg·m/s^2", "degrees Celsius", "micron", "share"])
def test_a_sealed_unit_stays_as_it_is(name):
    assert for_grader({"unit": unit_named(name)})["unit"] == unit_named(name) is not None


@pytest.mark.parametrize(
    ("key", "truth", "answers"),
    [
        ({"truth": ["1", "2"], "kind": "set"}, "1, 3", ["3, 1", "1, 2"]),
        ({"truth": "Rome", "choices": ["Rome", "Paris"]}, "Paris", ["B", "A"]),
        ({"truth": "7", "kind": "sum", "unit": 5}, "8", ["8", "7"]),
        ({"truth": "7", "kind": "number"}, "Paris", ["Paris", "Rome"]),
    ],
)
def test_an_erratum_keeps_what_the_key_declares(answered, key, truth, answers):
    folder = answered(key | {"tolerance": "exact"}, answers)
    mended = rasero.erratum(folder, "q", truth=truth, reason="a slip")
    assert verdicts(folder) == ["correct", "incorrect"]
    assert (mended["kind"] == "sum") == (key.get("kind") == "sum")


def test_a_marker_of_the_plugins_own(answered):
    assert verdicts(answered({"truth": "7", "tolerance": "exact"}, ["7"], marker="*")) == ["correct"]


def test_a_plugins_own_judge_needs_no_graded_key(answered):
    def judge(self, item, reply):
        return Verdict("incorrect", Words("-", "-"), reply.response[-1])

    members = {"judge": judge, "is_scored": lambda self, item: True, "shown_key": lambda self, item, t: []}
    folder = answered({"wanted": 7}, ["1", "2"], **members)
    assert verdicts(folder) == ["incorrect", "incorrect"]
    with pytest.raises(rasero.BadInput, match="no key that an erratum could mend"):
        rasero.erratum(folder, "q", truth="1", reason="a slip")
