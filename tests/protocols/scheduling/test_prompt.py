import json
import re
from dataclasses import replace
from functools import partial

from support.schedules import CASE_4, checked
from support.studies import study, write_lines

import rasero
from rasero.protocols.scheduling import battery
from rasero.protocols.scheduling.families import FAMILIES
from rasero.protocols.scheduling.prompt import prompt_for

SEARCH = FAMILIES[1]


def test_the_spanish_example_is_in_spanish_and_passes():
    prompt = SEARCH.item(1, 1, 0, "es").prompt
    tasks = {"zanja": 1, "tubo": 2, "cable": 2, "muro": 2}
    example = {"workers": 2, "tasks": tasks, "precedences": [["zanja", task] for task in list(tasks)[1:]]}
    assert not re.search(r"\b(dig|pipe|wire|wall|steps)\b|\[task", prompt)
    assert json.loads(prompt.splitlines()[-1])["makespan"] == 5
    assert checked(prompt.splitlines()[-1], example)["verdict"] == "pass"


def test_both_wordings_ask_the_same_problem_and_each_is_made_again_as_sealed():
    old, new = (family.item(1, 2, 0, "es") for family in (replace(SEARCH, version=1), SEARCH))
    assert (old.id, old.key, old.tags["version"], new.tags["version"]) == (new.id, new.key, 1, 2)
    assert "dig dura 1" in old.prompt
    for item in (old, new):
        again = SEARCH.regenerated(item, 1, "es", ["optimum"])
        assert again == {"prompt": item.prompt, "optimum": item.key["optimum"]}


def test_a_study_sealed_in_the_first_wording_is_extended_and_keeps_its_prompts(tmp_path, monkeypatch):
    def settings(levels):
        options = {"families": ["search"], "levels": levels, "files": ["p.jsonl"]}
        return study(tmp_path, "scheduling", scheduling=options, language="es", seed=1)

    write_lines(settings([1]) / "p.jsonl", [{"id": "mine"} | CASE_4])
    with monkeypatch.context() as earlier:
        earlier.setattr(battery, "prompt_for", partial(prompt_for, wording=1))
        earlier.setattr(battery, "chosen_families", lambda *_: [replace(SEARCH, version=1)])
        rasero.plan(tmp_path)
    sealed = rasero.items(study=tmp_path)
    rasero.plan(settings([1, 6]), extend=True)
    *kept, added = rasero.items(study=tmp_path)
    assert kept == sealed
    assert ["dig dura" in item["prompt"] for item in (*kept, added)] == [True, True, False]
