"""A sealed study outlives a new version of one of its families."""

from dataclasses import replace

import pytest
from support.studies import reply, study

import rasero
from rasero import BadInput
from rasero.extension.registry import families

ME = {"name": "me", "imported": True}
NAME = "urban/zipf-growth"
OPTIONS = {"families": ["zipf-growth", "product"], "levels": [1, 2], "count": 2}


@pytest.fixture
def old_study(tmp_path, monkeypatch):
    """Seals a study, and gives it a reply, while the family is at version 1."""

    def seal(options=OPTIONS, **settings):
        with monkeypatch.context() as then:
            then.setitem(families(), NAME, replace(families()[NAME], version=1))
            folder = study(tmp_path / "study", "urban", ME, urban=options, **settings)
            sealed = rasero.items(study=folder, keys=True)
            rasero.import_replies(folder, [reply("me", sealed[0]["id"], f"Final answer: {sealed[0]['truth']}")])
        return folder, sealed

    return seal


@pytest.mark.parametrize("settings", [{}, {"seed": 3, "confidence": True, "language": "es"}])
def test_extending_adds_only_the_new_indices_and_levels(old_study, tmp_path, settings):
    folder, sealed = old_study(**settings)
    assert rasero.plan(folder).items == 8
    study(folder, "urban", ME, urban=OPTIONS | {"levels": [1, 2, 6], "count": 3}, **settings)
    with pytest.raises(BadInput, match="add them with"):
        rasero.plan(folder)
    assert any(f"{NAME} come from a later version" in note for note in rasero.plan(folder, extend=True).notes)
    items = rasero.items(study=folder, keys=True)
    assert items[:8] == sealed
    added = [(item["level"], item["index"], item["version"]) for item in items[8:] if item["family"] == NAME]
    assert added == [(1, 2, 2), (2, 2, 2), (6, 0, 2), (6, 1, 2), (6, 2, 2)]
    study(folder, "urban", ME, urban=OPTIONS | {"levels": [1, 2, 6], "count": 4}, **settings)
    assert rasero.plan(folder, extend=True).items == 24
    assert rasero.items(study=folder, keys=True)[:18] == items
    assert rasero.verify(rasero.publish(folder, tmp_path / "bundle").path).differences == []


@pytest.mark.parametrize(
    "change", [{"seed": 4}, {"confidence": True}, {"urban": {"families": [NAME], "levels": [1, 2], "count": 1}}]
)
def test_a_real_change_is_still_refused(old_study, change):
    options = OPTIONS | {"families": [NAME]}
    folder, _ = old_study(options, seed=3)
    study(folder, "urban", ME, **{"seed": 3, "urban": options | {"count": 3}} | change)
    with pytest.raises(BadInput, match="can only add items"):
        rasero.plan(folder, extend=True)


def test_a_short_family_does_not_hold_the_others_back(tmp_path, monkeypatch):
    monkeypatch.setitem(families(), NAME, replace(families()[NAME], levels=range(1, 6)))
    plan = rasero.plan(study(tmp_path / "both", "urban", ME, urban=OPTIONS | {"levels": [5, 6], "count": 1}))
    assert (plan.items, plan.notes[0]) == (3, f"Not every family has level 6: {NAME} ends at level 5.")
    for options in (OPTIONS | {"levels": [6]}, {"families": [NAME], "levels": [5, 6]}):
        with pytest.raises(BadInput, match=f"level 6 is out of range for {NAME}"):
            rasero.plan(study(tmp_path / "short", "urban", ME, urban=options))
