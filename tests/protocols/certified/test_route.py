import hashlib
import inspect
import json
import random
from contextlib import suppress
from itertools import pairwise, permutations

import networkx as nx
import pytest

import rasero
from rasero import BadInput
from rasero.protocols.certified.answers import ProofError
from rasero.protocols.certified.route import PROBLEM, checker, prompt, solver
from rasero.protocols.certified.route.town import Street, Town

STREETS = [["A", "B", 2], ["A", "C", 7], ["B", "C", 3], ["C", "D", 1], ["B", "D", 9], ["A", "E", 8]]
TOWN = {"kind": "route", "streets": STREETS, "from": "A", "to": "D"}
LABELS = {"A": 0, "B": 2, "C": 5}


def checked(response, problem=TOWN):
    [verdict] = rasero.check([{"problem": problem, "response": response}])
    assert "fault" not in verdict
    return verdict


def answer(value=6, solution="ABCD", labels=LABELS):
    return json.dumps({"value": value, "solution": list(solution), "proof": {"labels": labels}})


def graph_of(problem):
    graph = nx.MultiGraph()
    graph.add_weighted_edges_from(problem["streets"])
    return graph


def small_towns(count):
    """With loops, parallel streets, lengths of 0, and places that cannot be reached."""
    rng = random.Random(1)
    while count:
        streets = [Street(*rng.choices("ABCDEF", k=2), rng.randint(0, 9)) for _ in range(rng.randint(1, 9))]
        town = Town(streets, streets[0].a, streets[-1].b)
        if nx.has_path(graph_of(town.as_json()), town.start, town.end):
            count -= 1
            yield town


def brute_force(town):
    between = [place for place in town.places if place not in (town.start, town.end)]
    lengths = [0] if town.start == town.end else []
    for middle in (order for size in range(len(between) + 1) for order in permutations(between, size)):
        steps = pairwise([town.start, *middle, town.end])
        options = [[length for a, b, length in town.streets if {a, b} == set(step)] for step in steps]
        if all(options):
            lengths.append(sum(map(min, options)))
    return min(lengths)


def test_the_solver_agrees_with_networkx_and_brute_force():
    for town in small_towns(300):
        found = solver.solve(town)
        PROBLEM.confirm(town, found)
        assert found.value == brute_force(town)
        assert found.value == nx.dijkstra_path_length(graph_of(town.as_json()), town.start, town.end)


def greedy_walks(graph, walk, end):
    """Every walk that takes a shortest street to a new place from which the end can still be reached."""
    if walk[-1] == end:
        yield walk
        return
    onward = nx.node_connected_component(graph.subgraph(graph.nodes - set(walk)), end)
    lengths = {place: streets[0]["weight"] for place, streets in graph[walk[-1]].items() if place in onward}
    for place, length in lengths.items():
        if length == min(lengths.values()):
            yield from greedy_walks(graph, [*walk, place], end)


@pytest.mark.parametrize("level", range(1, 9))
def test_each_level_has_checked_answers_that_easy_walks_miss(level):
    for item in rasero.items("certified/route", level=level, count=6 if level < 6 else 2, seed=3, keys=True):
        problem, optimum = item["problem"], item["optimum"]
        graph, start, end = graph_of(problem), problem["from"], problem["to"]
        assert len(graph) == PROBLEM.level_sizes.at(level)
        assert optimum == nx.dijkstra_path_length(graph, start, end)
        assert checked(json.dumps(item["reference"]), problem)["verdict"] == "pass"
        walks = [*nx.all_shortest_paths(graph, start, end), *greedy_walks(graph, [start], end)]
        assert level == 1 or min(nx.path_weight(graph, walk, "weight") for walk in walks) > optimum


def test_a_seed_gives_the_same_problems_everywhere():
    items = [PROBLEM.item(7, level, 0, language) for level in range(1, 9) for language in ("en", "es")]
    written = json.dumps([[item.prompt, item.key] for item in items])
    assert (PROBLEM.version, hashlib.sha256(written.encode()).hexdigest()[:12]) == (1, "e84edded9313")


def test_the_prompts_example_passes():
    assert checked(prompt.EXAMPLE_ANSWER, {"kind": "route"} | prompt.EXAMPLE.as_json())["verdict"] == "pass"


@pytest.mark.parametrize(
    ("response", "expected"),
    [
        (answer(), ("pass", True, True, None)),
        (answer(solution="ABABCD"), ("fail", True, False, None)),
        (answer(solution="ABD"), ("fail", True, False, None)),
        (answer(solution="AD"), ("fail", True, False, None)),
        (answer(solution="DCBA"), ("fail", True, False, None)),
        (answer(solution=""), ("fail", True, False, None)),
        (answer(8, "ACD", {"A": 0, "C": 7}), ("fail", False, True, "FALSE_LABEL")),
        (answer(5, "ABC"), ("fail", False, False, None)),
        (answer(labels=LABELS | {"E": 8, "D": 6}), ("pass", True, True, None)),
        (answer(labels=LABELS | {"E": 9}), ("partial", True, True, "FALSE_LABEL")),
        (answer(labels={"A": 0, "B": 2}), ("partial", True, True, "FALSE_LABEL")),
        (answer(labels={"B": 2, "C": 5}), ("partial", True, True, "FALSE_LABEL")),
        (answer(labels={"A": 1, "B": 3, "C": 6, "D": 7}), ("partial", True, True, "FALSE_LABEL")),
        (answer(labels=LABELS | {"D": 5}), ("partial", True, True, "BOUND_TOO_WEAK")),
        (answer(labels=LABELS | {"e": 6}), ("partial", True, True, "UNKNOWN_NAME")),
    ],
)
def test_each_check_is_judged_on_its_own(response, expected):
    verdict = checked(response)
    assert tuple(verdict[name] for name in ("verdict", "optimal", "solution_valid", "proof_error")) == expected
    assert verdict["proof_valid"] == (verdict["proof_error"] is None)


@pytest.mark.parametrize(
    "names", [[1, 2, 10], ["a", "A", "Á"], ["value", "proof", "solution"], ["Plaza 1", "007", "null"]]
)
def test_places_may_have_any_names(names):
    a, b, c = names
    problem = {"kind": "route", "streets": [[a, b, 2], [b, c, 3], [a, c, 9]], "from": a, "to": c}
    assert checked(answer(5, names, {a: 0, b: 2, c: 5}), problem)["verdict"] == "pass"
    assert checked(answer(5, names, {a: 0, b: 3, c: 5}), problem)["proof_error"] == "FALSE_LABEL"


def accepts_a_false_claim(check):
    """Tries mutated proofs for values that the best route beats."""
    rng = random.Random(2)
    for town in small_towns(250):
        best = solver.solve(town)
        for _ in range(25):
            extra, shift = rng.randint(1, 3), rng.choice([0, 0, 1, 3, -1, -3])
            labels = {place: label + shift for place, label in best.proof["labels"].items()}
            for place in rng.choices(town.places, k=rng.randint(0, 3)):
                if rng.random() < 0.3:
                    labels.pop(place, None)
                else:
                    labels[place] = rng.choice([0, labels.get(place, 0) + extra, best.value + extra, float("nan")])
            with suppress(ProofError):
                check(town, best.value + extra, {"labels": labels})
                return True
    return False


def test_no_mutated_proof_is_accepted_for_a_value_that_a_route_beats():
    assert not accepts_a_false_claim(checker.check_proof)


@pytest.mark.parametrize(
    ("sound", "bug"),
    [
        ("labels[town.start]) != 0", "labels[town.start]) < 0"),
        ("abs(labels[a] - labels[b])", "labels[a] - labels[b]"),
        ("abs(labels[a] - labels[b])", "labels[b] - labels[a]"),
        ("> length:", "> length + 1:"),
        ("> length:", '> length and a in proof["labels"] and b in proof["labels"]:'),
        ("in town.streets:", "in town.streets[1:]:"),
        ("in town.streets:", "in town.streets[:-1]:"),
        ("< value:", "< value - 1:"),
        ("labels[town.end])", "max(labels.values()))"),
        ("not is_whole(label)", "label < 0"),
    ],
)
def test_the_invariant_catches_a_bug_planted_in_the_checker(sound, bug):
    source, planted = inspect.getsource(checker), {}
    assert source.count(sound) == 1
    exec(source.replace(sound, bug), planted)
    assert accepts_a_false_claim(planted["check_proof"])


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"streets": []}, "needs streets, from and to"),
        ({"streets": [["A", "D", -1]]}, "is not a street"),
        ({"streets": [["A", "D", 1.5]]}, "is not a street"),
        ({"streets": [["A", "D", True]]}, "is not a street"),
        ({"streets": [["A", "D"]]}, "is not a street"),
        ({"streets": [["A", "D ", 1]]}, "cannot name a place"),
        ({"to": None}, "cannot name a place"),
        ({"to": "Z"}, "on no street"),
        ({"streets": [["A", "B", 1], ["C", "D", 1]]}, "no route leads from A to D"),
        ({"kind": "rout"}, "Did you mean route"),
        ({"kind": ["route"]}, "unknown kind"),
    ],
)
def test_a_bad_problem_is_told(change, told):
    with pytest.raises(BadInput, match=told):
        rasero.solve([TOWN | change])
    with pytest.raises(BadInput, match=told):
        checked(answer(), TOWN | change)
