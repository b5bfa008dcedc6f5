"""The checker is sound if no accepted step ever excludes a schedule that exists."""

from collections import Counter

import pytest
from support.schedules import CASE_4, PROOF_4, all_schedules, answer, checked, lanes, problem, small_problem

import rasero
from rasero.core.draws import Draws
from rasero.protocols.scheduling.checker import Checker, ProofError
from rasero.protocols.scheduling.problem import problem_from


def random_step(draws, given, horizon, depth=0):
    """Every number starts too strong, more often than not."""
    names = draws.sample(given.tasks, draws.integer(1, len(given.tasks)))
    rule = draws.choice(["chain", "work", "pack", "energy", *["split"] * 3 * (depth < 2)])
    if rule == "split":
        early, late = (
            [random_step(draws, given, horizon, depth + 1) for _ in range(draws.integer(0, 2))] for _ in "ab"
        )
        return {"rule": rule, "task": names[0], "at": draws.integer(0, horizon), "early": early, "late": late}
    if rule == "energy":
        start = draws.integer(0, horizon)
        parts = [[name, horizon] for name in names]
        return {"rule": rule, "from": start, "to": draws.integer(start + 1, horizon + 1), "parts": parts, "sum": 0}
    tasks = sorted(names[:3]) if rule == "chain" else names
    return {"rule": rule, "tasks": tasks, "sum": 0, **dict.fromkeys(["head", "tail", "load", "bound"], 2 * horizon)}


def strongest_accepted(given, horizon, proof):
    """Lowers each number that the checker rejects to what the checker itself allows."""
    while True:
        try:
            return Checker(given, horizon).unrefuted(proof)
        except ProofError as error:
            if error.actual is None:
                return None
            step = proof
            for key in error.path.split("."):
                step = step[int(key) - 1 if key.isdigit() else key]
            if error.code == "PART_NOT_JUSTIFIED":
                step["parts"] = [[name, error.actual if name == error.field else x] for name, x in step["parts"]]
            else:
                step[error.field] = error.actual


def test_every_schedule_stays_within_some_unrefuted_branch():
    accepted = Counter()
    for case in range(250):
        draws = Draws("invariant", case)
        given = small_problem(draws, most_tasks=5)
        optimum = rasero.solve([given.as_json()])[0]["optimum"]
        schedules = draws.shuffled(list(all_schedules(given, optimum)))[:60]
        for _ in range(40):
            step = random_step(draws, given, optimum)
            if (branches := strongest_accepted(given, optimum, [step])) is None:
                continue
            accepted[step["rule"]] += 1
            accepted["closed a branch"] += step["rule"] == "split" and len(branches) < 2
            for starts in schedules:
                assert any(
                    all(head[j] <= s <= optimum - tail[j] - given.tasks[j] for j, s in starts.items())
                    for head, tail in branches
                ), (given, step, starts)
    assert len(accepted) == 6
    assert min(accepted.values()) > 200


def test_the_specs_split():
    early = {"rule": "energy", "from": 4, "to": 5, "parts": [["A", 1], ["C", 1], ["D", 1]], "sum": 3}
    late = {"rule": "energy", "from": 7, "to": 8, "parts": [["A", 1], ["D", 1], ["E", 1]], "sum": 3}
    split = {"rule": "split", "task": "A", "at": 4, "early": [early], "late": [late]}
    given, schedule = problem("A5 B1 C4 D8 E5", "BC CE"), lanes("D0-8 A8-13", "B0-1 C1-5 E5-10")
    assert checked(answer(13, schedule, [split]), given)["verdict"] == "pass"
    assert checked(answer(13, schedule, [split | {"late": []}]), given)["proof_error"] == "BOUND_TOO_WEAK"
    moved = checked(answer(13, schedule, [split | {"at": 5}]), given)
    assert "PART_NOT_JUSTIFIED at step 1.early.1: A stated 1, actual 0" in moved["note"]
    # What a split learnt does not outlive it.
    assert checked(answer(13, schedule, [split | {"late": []}, early]), given)["proof_error"] == "PART_NOT_JUSTIFIED"


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"rule": "magic"}, "UNKNOWN_RULE"),
        ({"tasks": ["B", "Z"]}, "UNKNOWN_TASK"),
        ({"tasks": ["B", "B"]}, "DUPLICATE_TASK"),
        ({"tasks": []}, "MALFORMED"),
        ({"head": -1}, "MALFORMED"),
        ({"head": True}, "MALFORMED"),
        ({"head": 3.5}, "MALFORMED"),
        ({"sum": None}, "MALFORMED"),
        ({"sum": 29}, "FALSE_SUM"),
        ({"head": 5}, "HEAD_NOT_JUSTIFIED"),
        ({"tail": 1}, "TAIL_NOT_JUSTIFIED"),
        ({"bound": 20}, "BAD_ARITHMETIC"),
        ({"bound": 18}, "BOUND_TOO_WEAK"),
        ({"rule": "chain"}, "NOT_A_CHAIN"),
        ({"rule": "pack", "load": 16}, "PACKING_EXISTS"),
        ({"rule": "pack", "load": 15}, None),
        ({"rule": "chain", "tasks": ["A", "G"], "sum": 10, "head": 0, "tail": 1, "bound": 11}, "BOUND_TOO_WEAK"),
    ],
)
def test_each_error(change, error):
    assert checked(answer(proof=[PROOF_4[0] | change]), CASE_4)["proof_error"] == error


def test_a_packing_too_large_to_check_is_malformed():
    given = problem_from({"workers": 6, "tasks": {f"t{i}": 1000 + i * i for i in range(40)}})
    total = sum(given.tasks.values())
    with pytest.raises(ProofError, match="MALFORMED"):
        Checker(given, 0).unrefuted([{"rule": "pack", "tasks": "all", "sum": total, "load": total // 5, "bound": 1}])
