"""Stations: the solver against two oracles, the generator's promises, and the checker against false proofs."""

import copy
import inspect
import json
import random
import types
from fractions import Fraction
from functools import cache
from itertools import combinations
from xml.etree import ElementTree

import pytest

from rasero.core.draws import Draws
from rasero.core.errors import BadInput
from rasero.core.words import Voice
from rasero.protocols.certified.answers import Answer, ProofError
from rasero.protocols.certified.stations import PROBLEM, checker, prompt
from rasero.protocols.certified.stations.bits import Work, reaches
from rasero.protocols.certified.stations.generator import SHAPES, generate, largest_cap, splits_in
from rasero.protocols.certified.stations.problem import Problem
from rasero.protocols.certified.stations.prover import prove, steps_of
from rasero.protocols.certified.stations.simplex import relaxed
from rasero.protocols.certified.stations.solver import smallest_cover

TRIANGLE = prompt.EXAMPLE
TWO_TRIANGLES = Problem(TRIANGLE.sites | {"S": ["u", "v"], "T": ["v", "w"], "U": ["u", "w"]})


def weights(given, cap=1, total=None):
    return {"rule": "weights", "weights": given, "cap": cap, "sum": sum(given.values()) if total is None else total}


def split(site, opened, closed):
    return {"rule": "split", "site": site, "open": opened, "closed": closed}


def unreachable(district):
    return {"rule": "unreachable", "district": district}


def error_of(problem, value, proof, check=checker.check_proof):
    try:
        check(problem, value, proof)
    except ProofError as error:
        return error
    return None


def scattered(seed, sites, districts, sizes):
    rng = random.Random(seed)
    names = [f"d{number}" for number in range(districts)]
    return Problem({f"s{site}": rng.sample(names, rng.randint(*sizes)) for site in range(sites)})


def brute_force(problem):
    for size in range(len(problem.sites) + 1):
        if any(set().union(*chosen) == set(problem.districts) for chosen in combinations(problem.sites.values(), size)):
            return size


def cp_sat(problem):
    cp_model = pytest.importorskip("ortools.sat.python.cp_model")
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    is_open = {site: model.new_bool_var(site) for site in problem.sites}
    for district in problem.districts:
        model.add_bool_or([is_open[site] for site, covered in problem.sites.items() if district in covered])
    model.minimize(sum(is_open.values()))
    solver.parameters.num_workers, solver.parameters.linearization_level = 1, 2
    assert solver.solve(model) == cp_model.OPTIMAL
    return round(solver.objective_value)


@cache
def generated(level, index=0):
    return generate(Draws("test", level, index), level)


def test_the_solver_agrees_with_brute_force_and_proves_no_more_than_is_true():
    for seed in range(300):
        problem = scattered(seed, 3 + seed % 9, 5 + seed % 8, [(1, 4), (2, 2), (3, 3)][seed % 3])
        answer = PROBLEM.solve(problem)
        assert answer.value == brute_force(problem)
        PROBLEM.confirm(problem, answer)
        assert prove(problem, answer.value + 1) is None


@pytest.mark.parametrize("seed", range(12))
def test_the_solver_agrees_with_cp_sat(seed):
    problem = scattered(seed, 30 + seed, 30 + seed, [(5, 5), (0, 6), (2, 3)][seed % 3])
    answer = PROBLEM.solve(problem)
    assert answer.value == cp_sat(problem)
    PROBLEM.confirm(problem, answer)


def test_the_simplex_gives_weights_and_a_fractional_cover_of_the_same_total():
    for seed in range(40):
        problem = scattered(seed, 14, 14, (2, 4))
        best = relaxed(reaches(problem), Work(10**7))
        weight = {problem.districts[number]: value for number, value in best.weights.items()}
        share = dict(zip(problem.sites, best.shares, strict=True))
        assert min(*weight.values(), *best.shares) >= 0
        assert sum(weight.values()) == best.total == sum(best.shares)
        assert all(sum(map(weight.get, covered)) <= 1 for covered in problem.sites.values())
        assert all(sum(share[s] for s in share if district in problem.sites[s]) >= 1 for district in weight)


def test_a_large_map_is_solved_and_proved():
    rng = random.Random(1)
    points = [complex(rng.random(), rng.random()) for _ in range(200)]
    near = [[f"d{j}" for j, other in enumerate(points) if abs(point - other) < 0.1] for point in points]
    problem = Problem({f"s{i}": covered for i, covered in enumerate(near)})
    answer = PROBLEM.solve(problem)
    assert answer.value == cp_sat(problem)
    PROBLEM.confirm(problem, answer)


def test_a_search_that_is_cut_short_says_so_and_still_covers():
    problem = scattered(0, 30, 30, (5, 5))
    cover, settled = smallest_cover(problem, limit=50)
    assert not settled
    assert not list(PROBLEM.violations(problem, len(cover), cover))


def greedy_sizes(sites, left):
    """The sizes of the covers that greedy covering can end with, over all ways of breaking ties."""
    states, size, sizes = {frozenset(left)}, 0, set()
    while states:
        sizes |= {size} if frozenset() in states else set()
        most = {state: max(len(state & covered) for covered in sites) for state in states if state}
        states = {state - covered for state in most for covered in sites if len(state & covered) == most[state]}
        size += 1
    return sizes


@pytest.mark.parametrize(("level", "count"), [(1, 10), (2, 10), (3, 6), (4, 3), (5, 2), (6, 2), (7, 1), (8, 1)])
def test_each_level_keeps_its_promises(level, count):
    shape = SHAPES[level]
    for index in range(count):
        problem, cover, proof = generated(level, index)
        PROBLEM.confirm(problem, Answer(len(cover), cover, proof))
        assert len(cover) == cp_sat(problem)
        assert (len(problem.sites), len(problem.districts)) == (shape.sites, shape.districts)
        assert splits_in(proof) in shape.splits and largest_cap(proof) in shape.caps
        sites = list(map(set, problem.sites.values()))
        if level >= 2:
            assert min(greedy_sizes(sites, problem.districts)) > len(cover)
        if level in (3, 4):
            choices = combinations(problem.districts, len(cover))
            assert all(any(len(covered.intersection(chosen)) > 1 for covered in sites) for chosen in choices)
        if level >= 6:
            assert relaxed(reaches(problem), Work(10**8)).total <= len(cover) - 1


def test_a_seed_gives_the_same_problem_everywhere():
    ids = [PROBLEM.item(1, level, 0).id.rpartition("-")[2] for level in (1, 2, 4, 6)]
    assert ids == ["2a34fae7193e", "e3c2eced6019", "1a7be8bb963f", "55c5c9bc9f83"]


def test_the_examples_in_the_prompts_hold():
    answer = Answer(**json.loads(prompt.EXAMPLE_ANSWER))
    PROBLEM.confirm(TRIANGLE, answer)
    PROBLEM.confirm(TRIANGLE, answer._replace(proof=json.loads(prompt.EXAMPLE_SPLIT)))
    assert all(prompt.EXAMPLE_ANSWER in text and prompt.EXAMPLE_SPLIT in text for text in PROBLEM.instructions)


def test_the_prompt_holds_the_whole_problem():
    for language in ("en", "es"):
        item = PROBLEM.item(1, 2, 0, language)
        lines = [line.split(": ") for line in item.prompt.split("\n\n")[0].splitlines()[1:]]
        assert {site: covered.split(", ") for site, covered in lines} == item.key["problem"]["sites"]


XYZ = {"x": 1, "y": 1, "z": 1}
FALSE_PROOFS = [
    (2, weights(XYZ, 2, 4), "FALSE_SUM", ""),
    (1, weights(XYZ, 2, 2), "FALSE_SUM", ""),
    (3, weights(XYZ), "CAP_EXCEEDED", ""),
    (3, weights(XYZ, 2), "BOUND_TOO_WEAK", ""),
    (2, weights({"x": 1, "y": 1}, 2), "BOUND_TOO_WEAK", ""),
    (2, weights({"x": 1, "elsewhere": 1}), "UNKNOWN_NAME", ""),
    (2, weights({}, 0), "MALFORMED", ""),
    (2, unreachable("x"), "REACHABLE", ""),
    (2, {"rule": "obvious"}, "UNKNOWN_RULE", ""),
    (2, {}, "MISSING_PROOF", ""),
    (2, split("Z", weights({}), weights({})), "UNKNOWN_NAME", ""),
    (2, split("P", weights({"x": 1}), weights(XYZ, 2)), "NOT_LEFT", "open"),
    (2, split("P", weights({"z": 1}), split("P", weights({"z": 1}), weights(XYZ, 2))), "NOT_FREE", "closed"),
    (2, split("P", weights({"z": 1}), weights({"x": 1})), "BOUND_TOO_WEAK", "closed"),
    (2, split("P", weights({}), weights({"x": 1}, 1, 2)), "FALSE_SUM", "closed"),
    (2, split("P", weights({"z": 1}), None), "MALFORMED", "closed"),
    (2, split("P", split("R", unreachable("x"), weights({"z": 1})), weights(XYZ, 2)), "NOT_LEFT", "open.open"),
]


@pytest.mark.parametrize(("value", "proof", "code", "path"), FALSE_PROOFS)
def test_a_false_proof_is_rejected_at_its_step(value, proof, code, path):
    error = error_of(TRIANGLE, value, proof)
    assert (error.code, error.path) == (code, path)


def test_a_closed_case_may_have_no_cover():
    assert not error_of(TRIANGLE, 2, split("P", weights({"z": 1}), split("R", weights({"y": 1}), unreachable("x"))))


def test_numbers_name_sites_and_districts_but_only_once():
    problem = PROBLEM.read({"kind": "stations", "sites": {"1": [1, 2], "2": [2, 3]}})
    PROBLEM.confirm(problem, Answer(2, [1, "2"], split(1, weights({3: 1}), unreachable(1))))
    assert error_of(problem, 2, weights({1: 1, "1": 1})).code == "DUPLICATE_NAME"


def mutated(rng, problem, proof):
    """Changes a proof as a careless or a cunning author would, and often mends the sums to hide it."""
    proof = copy.deepcopy(proof)
    for _ in range(rng.randint(0, 3)):
        step = rng.choice(list(steps_of(proof)))
        district, site, move = rng.choice(problem.districts), rng.choice(list(problem.sites)), rng.randrange(8)
        if move < 2:
            replacement = split(site, copy.deepcopy(step), copy.deepcopy(step)) if move else unreachable(district)
            step.clear()
            step.update(replacement)
        elif step["rule"] == "split":
            step.update({"site": site} if move % 2 else {"open": step["closed"], "closed": step["open"]})
        elif step["rule"] == "weights" and move < 4:
            step[["cap", "sum"][move % 2]] += rng.choice([-1, 1, 2])
        elif step["rule"] == "weights":
            name = "elsewhere" if move == 4 else district
            step["weights"][name] = step["weights"].get(name, 0) + rng.choice([-1, 1, 1, 2])
            step["sum"] = sum(step["weights"].values())
    return proof


@cache
def false_claims():
    """Proofs of a value that some cover beats."""
    rng, claims = random.Random(0), []
    problems = [TRIANGLE, TWO_TRIANGLES, *(scattered(seed, 3 + seed % 4, 5, (1, 3)) for seed in range(30))]
    proved = [(problem, brute_force(problem), PROBLEM.solve(problem).proof) for problem in problems]
    proved += [(made.problem, len(made.cover), made.proof) for made in map(generated, (2, 3, 6))]
    for problem, optimum, proof in proved:
        claims += [(problem, optimum + 1, mutated(rng, problem, proof)) for _ in range(250)]
    # Three faults that chance seldom finds: a site counted twice, a negative weight, and a weight that is not left.
    claims.append((Problem({"A": ["x"]}), 2, split("A", weights({}), unreachable("x"))))
    claims.append((Problem({"A": ["x", "n"], "B": ["y", "n"]}), 3, weights({"x": 2, "y": 2, "n": -1})))
    claims.append((Problem({"A": ["x"]}), 2, split("A", weights({"x": 1}), unreachable("x"))))
    return claims


def test_no_mutated_proof_is_accepted_for_a_value_that_a_cover_beats():
    assert [claim for claim in false_claims() if not error_of(*claim)] == []


def test_no_proof_carries_over_to_a_wider_problem_with_a_smaller_cover():
    tried = 0
    for problem, cover, proof in map(generated, (2, 3, 4, 6)):
        for site in problem.sites:
            wider = Problem(problem.sites | {site: sorted({*problem.sites[site], *problem.sites[cover[0]]})})
            if len(smallest_cover(wider).sites) < len(cover):
                tried += 1
                assert error_of(wider, len(cover), proof)
    assert tried > 10


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("if load > cap:", "if load > cap + 1:"),
        ("in case.free.items():\n            load", "in list(case.free.items())[1:]:\n            load"),
        ("if stated != sum(weights.values()):", "if False:"),
        ("(stated + cap - 1) // cap", "(stated + cap) // cap"),
        ("if bound < self._value:", "if bound < self._value - 1:"),
        ("if district in covered:", "if district in covered[1:]:"),
        ("if district not in case.left:", "if False:"),
        ("all(map(is_whole, given.values()))", "all(type(weight) is int for weight in given.values())"),
        ("Case(case.opened, free", "Case(case.opened + 1, free"),
        ("Case(case.opened + 1, free", "Case(case.opened + 2, free"),
        ("case.left - set(self._sites[site])", "case.left"),
        ('self.step(step.get("closed"), ', "(None, "),
        ('self.step(step.get("open"), ', "(None, "),
        ("if checker.too_weak:", "if len(checker.too_weak) > 1:"),
    ],
)
def test_a_bug_planted_in_the_checker_breaks_the_invariant(right, wrong):
    source, buggy = inspect.getsource(checker), types.ModuleType("buggy")
    assert source.count(right) == 1
    exec(source.replace(right, wrong), vars(buggy))
    assert any(not error_of(*claim, check=buggy.check_proof) for claim in false_claims())


def test_the_checker_imports_no_search():
    imported = [line for line in inspect.getsource(checker).splitlines() if ".stations" in line]
    assert imported == ["from rasero.protocols.certified.stations.problem import Problem"]


def nested(depth, wrap):
    inner = weights({})
    for level in range(depth):
        inner = wrap(level, inner)
    return inner


JUNK = [None, True, False, 1.0, 2.5, float("nan"), Fraction(3, 2), -1, 10**5000, "", "<b>", "x" * 10**5, object()]
JUNK += [[], [[]], ["P", "P"], {"rule": []}, {"x": None}, nested(5000, lambda _, inner: [inner])]


def spoiled(given):
    """Gives every copy of some JSON in which one part is junk."""
    yield from JUNK
    for key in given if isinstance(given, dict) else range(len(given)) if isinstance(given, list) else ():
        for part in spoiled(given[key]):
            changed = copy.copy(given)
            changed[key] = part
            yield changed


def drawn(problem, answer, language="en"):
    error = None if answer.proof is None else error_of(problem, answer.value, answer.proof)
    return list(PROBLEM.draw(problem, answer, error, Voice(language)))


def texts(chart):
    return [element.text for element in ElementTree.fromstring(chart.svg).iterfind("{*}text")]


def test_malformed_answers_never_raise_or_pass():
    proof = split("P", weights({"z": 1}), split("R", weights({"y": 1}), unreachable("x")))
    for broken in spoiled(proof):
        assert len(error_of(TRIANGLE, 2, broken).text.es) < 200
        assert texts(drawn(TRIANGLE, Answer(2, ["P", "Q"], broken))[0])
    for broken in spoiled(["P", "Q"]):
        assert list(PROBLEM.violations(TRIANGLE, 2, broken))
        assert texts(drawn(TRIANGLE, Answer(2, broken, proof))[0])


def test_a_proof_past_the_limits_is_malformed():
    problem = Problem({f"s{site}": ["x"] for site in range(400)})
    deep = nested(5000, lambda level, inner: split(f"s{level % 400}", inner, weights({})))
    wide = nested(25, lambda level, inner: split(f"s{level}", inner, inner))
    for proof in (deep, wide):
        error = error_of(problem, 0, proof)
        assert error.code == "MALFORMED" and "limits" in error.text.en
        table = drawn(problem, Answer(0, [], proof))[-1]
        assert [path for path, _, check in table.rows if check.alert] == [error.path]
        assert f"Only {len(table.rows)} steps are listed" in table.note


@pytest.mark.parametrize(
    ("proof", "checks"),
    [
        (split("P", weights({}), weights({})), ["el sitio está libre", "Cota insuficiente", "Cota insuficiente"]),
        (split("P", weights({}), None), ["el sitio está libre", "Cota insuficiente", "Mal formada"]),
        (
            split("P", weights({"x": 1}), weights(XYZ, 2)),
            ["el sitio está libre", "Distrito ya cubierto", "sin comprobar"],
        ),
        (split("P", weights({"z": 1}), unreachable("x")), ["el sitio está libre", "cierto", "Distrito alcanzable"]),
    ],
)
def test_a_step_is_called_true_only_if_it_was_checked_and_holds(proof, checks):
    rows = drawn(TRIANGLE, Answer(2, ["P", "Q"], proof), "es")[-1].rows
    assert [path for path, _, _ in rows] == ["inicio", "abierto", "cerrado"]
    assert [check.text.partition(" en el paso")[0] for _, _, check in rows] == checks


@pytest.mark.parametrize(
    ("value", "solution", "said"),
    [
        (1, ["P"], "uncovered districts: z"),
        (2, ["P", "Q", "P"], "repeated sites: P"),
        (3, ["P", "Q", "W"], "unknown sites: W"),
        (2, ["P", "Q", "R"], "the value is 2, but the number of distinct sites is 3"),
        (2, "PQ", "the solution is not a list of sites"),
    ],
)
def test_the_validator_names_the_fault(value, solution, said):
    assert [text.en for text in PROBLEM.violations(TRIANGLE, value, solution)] == [said]


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({}, "needs sites"),
        ({"sites": [["A", "x"]]}, "needs sites"),
        ({"sites": {"A": "xy"}}, "must be a list"),
        ({"sites": {"A": []}}, "no site covers"),
        ({"sites": {"A": [1.5]}}, "cannot name a district"),
        ({"sites": {" A": ["x"]}}, "cannot name a site"),
        ({"sites": {1: ["x"], "1": ["y"]}}, "two sites"),
        ({"sites": {"A": ["x"]}, "costs": {"A": 2}}, "would be ignored"),
        ({"sites": {"A": list(range(501))}}, "501 districts"),
        ({"sites": {site: ["x"] for site in range(501)}}, "501 sites"),
    ],
)
def test_a_bad_problem_gets_a_clear_error(given, said):
    with pytest.raises(BadInput, match=said):
        PROBLEM.read({"kind": "stations"} | given)


@pytest.mark.parametrize(
    ("answer", "marked"),
    [
        (Answer(2, ["P", "Q"], weights(XYZ, 2)), []),
        (Answer(1, ["P"], None), ["z!"]),
        (Answer(2, ["P", "Q", "P"], None), ["P!"]),
        (Answer(2, ["P", "Q"], weights(XYZ, 2, 4)), ["Sum 4 ≠ 3!"]),
        (Answer(2, ["P", "Q"], weights({"x": 1, "y": 1})), ["2 > 1!", "Cap 1!"]),
        (Answer(2, ["P", "Q"], split("P", weights({"x": 7}, 7), weights(XYZ, 2))), ["7!"]),
    ],
)
def test_the_drawing_marks_what_is_wrong_and_nothing_else(answer, marked):
    assert [text for text in texts(drawn(TRIANGLE, answer)[0]) if text.endswith("!")] == marked
