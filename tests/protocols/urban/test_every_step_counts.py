"""At the top levels, an answer that skips a step or a case falls outside the tolerance."""

from fractions import Fraction

import pytest
from support.oracles import ORACLES

import rasero


def top_items(family):
    return rasero.items(f"urban/{family}", level=6, count=3, seed=2, keys=True)


def edited(prompt, names, edit):
    """Passes the values of some `name = values` lines through `edit`."""
    lines = prompt.split("\n")
    for i, line in enumerate(lines):
        name, _, values = line.partition(" = ")
        if name in names:
            lines[i] = f"{name} = {', '.join(edit(values.split(', ')))}"
    assert "\n".join(lines) != prompt
    return "\n".join(lines)


def misses(item, prompt):
    tolerance = Fraction(item["tolerance"].partition(":")[2] or 0)
    return abs(ORACLES[item["family"]](prompt) - Fraction(item["truth"])) > 2 * tolerance


@pytest.mark.parametrize(
    ("family", "rounds"),
    [
        ("christaller-closures", "n"),
        ("duncan-moves", "n"),
        ("gravity-migration", "n"),
        ("huff-growth", "n"),
        ("scaling-growth", "n"),
        ("syntax-new-streets", "k"),
    ],
)
def test_a_simulation_is_still_moving_in_its_last_round(family, rounds):
    for item in top_items(family):
        assert not misses(item, item["prompt"])
        assert misses(item, edited(item["prompt"], [rounds], lambda values: [str(int(values[0]) - 1)]))


def test_a_switch_skipped_midway_is_not_forgotten():
    for item in top_items("route-switching"):
        assert misses(item, edited(item["prompt"], ["K"], lambda values: values[:400] + values[401:]))


def test_no_case_of_the_paradox_comes_to_zero():
    for item in rasero.items("urban/braess-shortcut", level=8, count=3, seed=2, keys=True):
        for case in range(8):
            without = edited(item["prompt"], list("Vpqcde"), lambda values, i=case: values[:i] + values[i + 1 :])
            assert misses(item, without)
