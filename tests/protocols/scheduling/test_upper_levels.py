import json
from collections import Counter
from functools import cache
from itertools import pairwise
from random import Random
from statistics import correlation, median

import pytest
from support.schedules import CASE_4, answer, checked, small_problem
from support.studies import study

import rasero
from rasero import BadInput
from rasero.core.draws import Draws
from rasero.protocols.scheduling import battery, prover, solver
from rasero.protocols.scheduling.checker import check_proof
from rasero.protocols.scheduling.cpsat import solve_with_cpsat
from rasero.protocols.scheduling.drafts import as_problem, planted, random_network
from rasero.protocols.scheduling.network import Network
from rasero.protocols.scheduling.problem import problem_from
from rasero.protocols.scheduling.shaving import proof_by_cases

RULES = {"search": {"work"}, "bottleneck": {"work"}, "fit": {"pack", "energy"}, "cases": {"split"}}
SLOW_FOR_CPSAT = [("search", 7), ("search", 8), ("fit", 8)]


@cache
def items(tier, level, count=1):
    return rasero.items(f"scheduling/{tier}", level=level, count=count, seed=5, keys=True)


def network_of(item):
    return Network.of(problem_from(item["problem"]))


@pytest.mark.parametrize("level", [6, 7, 8])
@pytest.mark.parametrize("tier", RULES)
def test_the_reference_passes_and_the_solvers_agree_with_it(tier, level):
    [item] = items(tier, level)
    network, optimum = network_of(item), item["optimum"]
    verdict = checked(json.dumps(item["reference"]), item["problem"])
    assert (verdict["verdict"], item["reference"]["proof"][0]["rule"] in RULES[tier]) == ("pass", True)
    assert rasero.solve([item])[0]["optimum"] == optimum
    assert (optimum == network.simple_bound) == (tier == "search")
    if (tier, level) not in SLOW_FOR_CPSAT:
        assert solve_with_cpsat(network, network.simple_bound, optimum + 5, threads=1)[1] == optimum


@pytest.mark.parametrize(("level", "fewest"), [(6, 3), (7, 4), (8, 5)])
def test_cases_needs_many(level, fewest):
    [item] = items("cases", level)
    assert json.dumps(item["reference"]).count('"split"') + 1 >= fewest
    case = prover.root(network_of(item), item["optimum"])
    assert (prover.one_step(case), prover.split(case, min(3, fewest - 1))) == (None, None)


def test_no_proof_by_cases_is_found_for_what_can_be_done():
    for index in range(60):
        network = Network.of(small_problem(Draws("shaving", index)))
        assert proof_by_cases(prover.root(network, solver.solve(network).optimum + 1), 5) is None


def test_proofs_by_cases_pass_the_checker_and_are_no_longer_than_plain_splits():
    counts = Counter()
    for index in range(400):
        network = random_network(Draws("shaving", index), 8, 2, (1, 15))
        optimum = solver.solve(network).optimum
        case = prover.root(network, optimum)
        cases, step = proof_by_cases(case, 6) or (None, None)
        counts[cases] += 1
        if step:
            check_proof(as_problem(network), optimum, [step])
            assert json.dumps(step).count('"split"') == cases - 1
        if cases not in (1, 2, 3):
            assert prover.split(case, 3) is None
    assert all(counts[cases] for cases in (1, 2, 3, 4))


def test_the_gapless_search_agrees_with_cpsat():
    outcomes = Counter()
    for index in range(500):
        network = random_network(Draws("gapless", index), 10, 3, (1, 9))
        share, rest = divmod(sum(network.durations), 3)
        if not rest and network.simple_bound == share:
            exists = solve_with_cpsat(network, share, 3 * share, threads=1)[1] == share
            assert bool(solver.gapless_schedule(network)) == exists
            outcomes[exists] += 1
    assert min(outcomes[True], outcomes[False]) >= 5


def test_noisy_greedy_rarely_solves_search():
    random, shares = Random(1), []
    for item in items("search", 6, 30)[:9]:
        network = network_of(item)
        tries = (network.greedy([tail + 15 * random.random() for tail in network.tails]) for _ in range(300))
        shares.append(sum(network.makespan(starts) == item["optimum"] for starts in tries) / 300)
    assert median(shares) <= 0.02


def test_names_and_their_order_say_nothing_of_the_planted_schedule():
    places, starts, lanes, same_lane, neighbours = [], [], [], 0, 0
    for item in items("search", 6, 30):
        names, pairs = list(item["problem"]["tasks"]), item["problem"]["precedences"]
        # Listed by name alone, the order can tell no more than the names do.
        assert (names, pairs) == (sorted(names), sorted(pairs))
        runs = {run[0]: (lane, run[1]) for lane, runs in enumerate(item["reference"]["schedule"]) for run in runs}
        places += range(len(names))
        lanes += [runs[name][0] for name in names]
        starts += [runs[name][1] / item["optimum"] for name in names]
        same_lane += sum(runs[a][0] == runs[b][0] for a, b in pairwise(names))
        neighbours += len(names) - 1
    # Over 540 tasks, chance gives correlations within 0.13 and about 5 neighbours in 17 on one worker.
    assert max(abs(correlation(places, starts)), abs(correlation(places, lanes))) < 0.13
    assert same_lane / neighbours == pytest.approx(5 / 17, abs=0.07)


def test_a_workers_next_task_is_no_likelier_to_be_a_successor():
    drawn = []
    for index in range(100):
        network, starts = planted(Draws("planted", index), 18, 3, (1, 30), 25)
        assert network.makespan(starts) * 3 == sum(network.durations)
        for lane in network.schedule(starts):
            numbers = [network.names.index(run.task) for run in lane]
            drawn += [first in network.before[second] for first, second in pairwise(numbers)]
    assert sum(drawn) / len(drawn) == pytest.approx(0.25, abs=0.04)


def test_a_checked_reference_spares_the_search(monkeypatch):
    [item] = items("search", 7)
    monkeypatch.setattr(battery, "_solved", lambda problem: pytest.fail("it searched"))
    assert rasero.check([item | {"response": json.dumps(item["reference"])}])[0]["verdict"] == "pass"


LATE = [[[task, start + 1, end + 1] for task, start, end in lane] for lane in json.loads(answer())["schedule"]]


@pytest.mark.parametrize(
    "reference",
    [
        json.loads(answer(18)),
        json.loads(answer(20, LATE)),
        json.loads(answer(20, LATE, proof=[])),
        json.loads(answer(20, LATE, proof=7)),
        json.loads(answer(18, [[["A", 0]], 3])),
        json.loads(answer(18, [[[["A"], "0", None]]])),
        {"makespan": 18},
        "18",
    ],
)
def test_a_false_reference_changes_no_verdict(reference):
    assert checked(answer(), CASE_4, reference=reference, optimum=18) == checked(answer())


def test_warm_up_says_that_it_has_no_such_level(tmp_path):
    with pytest.raises(BadInput, match=r"warm-up.*1 to 5"):
        rasero.items("scheduling/warm-up", level=6)
    with pytest.raises(BadInput, match=r"warm-up.*1 to 5"):
        rasero.plan(study(tmp_path, "scheduling", scheduling={"families": ["warm-up"], "levels": [6]}))


def test_a_study_goes_on_without_warm_up_and_verifies(tmp_path):
    options = {"families": ["warm-up", "search"], "levels": [1, 6]}
    folder = study(tmp_path / "study", "scheduling", scheduling=options, seed=1)
    assert any("warm-up ends at level 5" in note for note in rasero.plan(folder).notes)
    assert [item["level"] for item in rasero.items(study=folder, keys=True)] == [1, 1, 6]
    assert rasero.verify(rasero.publish(folder, tmp_path / "bundle").path).differences == []


def test_other_workers_are_refused_and_not_ignored(tmp_path):
    with pytest.raises(BadInput, match="sets its own workers and durations"):
        rasero.plan(study(tmp_path, "scheduling", scheduling={"families": ["search"], "levels": [6], "workers": 5}))
