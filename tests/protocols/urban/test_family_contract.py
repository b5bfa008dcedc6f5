"""What every generating family promises. The truths themselves are checked in test_family_truths.py."""

import json
import pickle
import re
from bisect import bisect_right
from collections import Counter
from fractions import Fraction
from itertools import pairwise

import pytest
from support.studies import DATA, TINY, cli, query, study

import rasero
from rasero import BadInput
from rasero.core.words import same
from rasero.extension.registry import families
from rasero.protocols.urban.question import Question
from rasero.protocols.urban.theory import QuestionFamily, all_theories
from rasero.study.seal import digest_of

NAMES = rasero.families()
GRADED = [name for name in NAMES if name.startswith("urban/") and name != "urban/alert"]
GRADED_LEVELS = [(name, level) for name in GRADED for level in families()[name].levels]
RELEASED = json.loads((DATA / "family-digests-0.1.0.json").read_text("utf-8"))
NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


def passes(item, answer):
    return rasero.check([item | {"response": f"Final answer: {answer}"}])[0]["verdict"] == "correct"


def width(item):
    return Fraction(item["tolerance"].partition(":")[2] or 0)


@pytest.mark.parametrize("name", NAMES)
def test_an_item_depends_on_its_family_level_seed_and_index_alone(name):
    family = pickle.loads(pickle.dumps(families()[name]))
    for level in family.levels:
        english, spanish = (family.item(11, level, 1, language) for language in ("en", "es"))
        assert english.id == spanish.id == rasero.items(name, level=level, seed=11, count=2)[1]["id"]
        assert re.fullmatch(rf"{name}/L{level}/0001-[0-9a-f]{{12}}", english.id)
        assert english.prompt != spanish.prompt
        assert Counter(NUMBER.findall(english.prompt)).keys() == Counter(NUMBER.findall(spanish.prompt)).keys()
        assert english.key | {"derivation": ""} == spanish.key | {"derivation": ""}


@pytest.mark.parametrize("name", NAMES)
def test_a_version_always_gives_the_same_items(name):
    """If this fails after a change to a family, raise the family's version and add its new digest."""
    family, recorded = families()[name], json.loads((DATA / "family-digests.json").read_text("utf-8"))
    items = [family.item(0, level, 0, language) for level in range(1, 6) for language in ("en", "es")]
    digest = digest_of([[item.prompt, item.key | {"derivation": ""}] for item in items])[:16]
    assert recorded.get(f"{name} v{family.version}") == digest


@pytest.mark.parametrize("name", [name for name in NAMES if name.startswith("urban/")])
def test_a_version_always_gives_the_same_items_past_level_5(name):
    family, recorded = families()[name], json.loads((DATA / "family-digests-6-to-8.json").read_text("utf-8"))
    items = [family.item(0, level, 0, ("en", "es")[level % 2]) for level in (6, 7, 8)]
    digest = digest_of([[item.prompt, item.key | {"derivation": ""}] for item in items])[:16]
    assert recorded.get(f"{name} v{family.version}") == digest


@pytest.mark.parametrize("name", [name for name in RELEASED if families()[name].version == 1])
def test_levels_1_to_5_are_those_of_the_first_release(name):
    """Release 0.1.0 made the digests, of ids, prompts, keys and tags. A later version has its own."""
    family = families()[name]
    items = [family.item(5, level, level % 2, ("en", "es")[level % 2]) for level in range(1, 6)]
    assert digest_of([[item.id, item.prompt, item.key, item.tags] for item in items])[:16] == RELEASED[name]


@pytest.mark.parametrize("name", [name for name in NAMES if families()[name].level_sizes])
def test_sizes_never_shrink_and_cover_the_levels(name):
    family = families()[name]
    by_level = list(family.level_sizes.by_level)
    assert (by_level, len(by_level)) == (sorted(by_level), len(family.levels))
    if name in GRADED:
        assert all(1.4 <= larger / smaller <= 2.7 for smaller, larger in pairwise(by_level[4:]))


def test_a_family_has_five_levels_unless_it_says_otherwise():
    def recipe(draws, level):
        return Question(same("?"), {"n": level}, same("?"), 99, "")

    tabled = QuestionFamily("short", recipe, levels=[10, 20, 40, 80, 160])
    for family in (QuestionFamily("short", recipe), tabled):
        assert family.item(0, 5, 0).tags["level"] == 5
        with pytest.raises(BadInput, match=r"level 6 is out of range for short\. Choose from 1 to 5"):
            family.item(0, 6, 0)
    assert QuestionFamily("tall", recipe, levels=range(1, 9)).item(0, 8, 0).tags["level"] == 8


@pytest.mark.parametrize("name", NAMES)
def test_different_seeds_do_not_overlap(name):
    count = 30 if name.startswith("urban/") else 4
    first, second = (
        {item["prompt"] for item in rasero.items(name, level=2, seed=seed, count=count)} for seed in (1, 2)
    )
    assert len(first | second) == 2 * count


@pytest.mark.parametrize(("name", "level"), GRADED_LEVELS)
def test_the_tolerance_follows_from_the_rounding_and_the_prompt_gives_nothing_away(name, level):
    for item in rasero.items(name, level=level, seed=3, count=8 if level < 4 else 2 if level < 6 else 1, keys=True):
        assert item["derivation"]
        assert passes(item, item["truth"])
        if "streets" in item:
            assert item["truth"] not in item["prompt"]
            continue
        asked = re.search(r"Round to (the nearest integer|one|\d+)", item["prompt"])
        places = asked and {"the nearest integer": 0, "one": 1}.get(asked[1], asked[1])
        unit, truth = Fraction(1, 10 ** int(places or 0)), Fraction(item["truth"])
        assert width(item) == (unit / 2 if asked else 0)
        assert passes(item, round(truth / unit) * unit)
        assert not passes(item, truth + unit)
        assert all(abs(Fraction(number) - truth) > width(item) for number in set(NUMBER.findall(item["prompt"])))


@pytest.mark.parametrize("level", [3, 4, 5])
@pytest.mark.parametrize("name", GRADED)
def test_no_constant_answer_passes_over_a_tenth(name, level):
    items = rasero.items(name, level=level, seed=4, count=200 if level == 3 else 40, keys=True)
    if "streets" in items[0]:
        most = max(Counter(item["truth"] for item in items).values())
    else:
        truths = sorted(Fraction(item["truth"]) for item in items)
        most = max(bisect_right(truths, truth + 2 * width(items[0])) - i for i, truth in enumerate(truths))
    assert most <= len(items) / 10


def test_every_theory_has_three_families_and_one_is_emergent():
    theories = [theory for theory in all_theories() if theory.part == "questions"]
    assert len(theories) == 13
    for theory in theories:
        assert len(theory.families) >= 3
        assert {family.tags["type"] for family in theory.families} == {"closed-form", "emergent"}
    assert [len(theory.families) for theory in all_theories() if theory.part == "tasks"] == [1] * 6


def test_the_inverse_task_has_fresh_scenes_and_no_key():
    [item] = rasero.items("urban/alert", count=1, keys=True)
    assert rasero.check([item | {"response": "The child."}])[0]["verdict"] == "not_applicable"


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["urban/zipf-slop"], "Did you mean urban/zipf-slope"),
        (["urban/zipf-slope", "--level", 9], "out of range for urban/zipf-slope. Choose from 1 to"),
        (["urban/zipf-slope", "--level", 0], "Choose from 1 to"),
        (["urban/zipf-slope", "--count", 10**9], "Ask for 1 to"),
    ],
)
def test_bad_requests(arguments, told):
    done = cli("items", *arguments)
    assert (done.returncode, done.stdout, told in done.stderr) == (2, "", True)


def test_a_family_says_when_it_runs_out():
    small = QuestionFamily(
        "small", lambda draws, level: Question(same("?"), {"n": draws.integer(1, 9)}, same("?"), 99, "")
    )
    with pytest.raises(BadInput, match="runs out of distinct items"):
        list(small.items(0, 1, 10))


def test_a_secret_seed_stays_secret_and_a_fresh_study_runs_on_the_embedded_model(tmp_path):
    options = {"families": ["zipf-*"], "levels": [1, 2], "count": 1}
    report = rasero.run(study(tmp_path, "urban", {"name": "tiny", "model": TINY, "max_tokens": 8}, urban=options))
    assert (report.faults, report.figures["subjects"]["tiny"]["replies"]) == ([], 6)
    [(seed,)] = query(tmp_path, "SELECT json_extract(value, '$') FROM study WHERE name = 'seed'")
    assert seed not in report.path.read_text("utf-8") + json.dumps([report.figures, rasero.export(tmp_path)])
    assert rasero.items("urban/zipf-rank", seed=int(seed), level=1, count=1)[0] == rasero.items(study=tmp_path)[0]
