import json
import sqlite3
from contextlib import closing

import pytest
from support.studies import bank, edit

import rasero
from rasero.study.config import CONDITIONS, PARAMETERS, Subject
from rasero.subjects.dialects import DIALECTS


def forget(folder, condition):
    """Store the subjects as a release that did not know the condition would have."""
    with closing(sqlite3.connect(folder / "study.db")) as db, db:
        for name, stored in db.execute("SELECT name, settings FROM subjects").fetchall():
            settings = json.loads(stored)
            del settings[condition]
            db.execute("UPDATE subjects SET settings = ? WHERE name = ?", (json.dumps(settings), name))


def test_conditions_are_what_shapes_a_reply_as_json():
    subject = Subject(name="m", model="openai:gpt", timeout=5, examples=[{"user": "a", "assistant": "b"}])
    conditions = subject.conditions()
    assert conditions["examples"] == [{"user": "a", "assistant": "b"}]
    assert {"model", "temperature", "system", "extra"} <= set(conditions) == set(CONDITIONS)
    assert not {"name", "timeout", "base_url"} & set(conditions)


def test_every_parameter_has_a_field_in_some_dialect_and_every_field_is_a_parameter():
    assert {name for dialect in DIALECTS.values() for name in dialect.fields} == set(PARAMETERS)


@pytest.mark.parametrize("condition", ["top_p", "examples"])
def test_a_study_planned_before_a_condition_existed_still_runs(tmp_path, mock, condition):
    folder = bank(tmp_path / "study", mock.subject())
    rasero.plan(folder)
    forget(folder, condition)
    rasero.run(folder)
    asked = len(mock.seen)
    assert rasero.report(folder).figures["subjects"]["m"]["correct"] == asked > 0
    rasero.run(folder)
    assert len(mock.seen) == asked


def test_a_condition_that_came_after_the_replies_cannot_be_set(tmp_path, mock):
    folder = bank(tmp_path / "study", mock.subject())
    rasero.run(folder)
    forget(folder, "top_p")
    edit(folder / "study.toml", '"name" = "m"', '"name" = "m", "top_p" = 0.5')
    with pytest.raises(rasero.BadInput, match=r"top_p from None to 0\.5"):
        rasero.run(folder)
