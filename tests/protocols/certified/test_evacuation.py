import inspect
import json
import random
import re
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from xml.etree import ElementTree

import networkx as nx
import pytest

from rasero.core.errors import BadInput
from rasero.core.words import Voice
from rasero.protocols.certified.answers import Answer, ProofError
from rasero.protocols.certified.evacuation import PROBLEM, checker
from rasero.protocols.certified.evacuation.greedy import PREFERENCES, greedy_flow


def town_of(streets, start="s", end="t"):
    return PROBLEM.read({"kind": "evacuation", "streets": streets, "from": start, "to": end})


TOWN = town_of([["s", "a", 5], ["s", "b", 1], ["a", "b", 2], ["b", "a", 7], ["b", "t", 6], ["a", "t", 1]])
FLOW = [["s", "a", 3], ["s", "b", 1], ["a", "b", 2], ["b", "t", 3], ["a", "t", 1]]
PROOF = {"side": ["s", "a"], "sum": 4}


def random_town(rng, places, streets, widest):
    """With parallel and opposite streets, loops, closed streets, and streets into the start or out of the end."""
    names = ["s", "t", *"abcdefghijklmnop"[: places - 2]]
    pairs = [("s", rng.choice(names)), (rng.choice(names), "t")]
    pairs += [(rng.choice(names), rng.choice(names)) for _ in range(streets - 2)]
    return town_of([[a, b, rng.randint(0, widest)] for a, b in pairs])


def graph_of(town):
    graph = nx.DiGraph()
    for a, b, capacity in town.streets:
        graph.add_edge(a, b, capacity=capacity + graph.get_edge_data(a, b, {"capacity": 0})["capacity"])
    return graph


def optimum_of(town):
    return nx.maximum_flow_value(graph_of(town), town.start, town.end)


def fault(town, value, proof, check=PROBLEM.check_proof):
    try:
        check(town, value, proof)
    except ProofError as error:
        return error
    return None


@cache
def item_at(level, index):
    return PROBLEM.item(7, level, index)


def test_the_solver_agrees_with_networkx():
    rng = random.Random(1)
    for _ in range(300):
        town = random_town(rng, rng.randint(2, 14), rng.randint(2, 60), rng.choice([1, 9, 10**9]))
        answer = PROBLEM.solve(town)
        assert answer.value == optimum_of(town)
        PROBLEM.confirm(town, answer)


def test_the_solver_and_the_validator_agree_with_trying_every_flow():
    rng = random.Random(2)
    for _ in range(60):
        town, values = random_town(rng, 4, 5, 2), []
        for amounts in product(*(range(street.capacity + 1) for street in town.streets)):
            solution = [[a, b, amount] for (a, b, _), amount in zip(town.streets, amounts, strict=True)]
            kept = Counter()
            for a, b, amount in solution:
                kept[a] -= amount
                kept[b] += amount
            is_flow = kept["a"] == kept["b"] == 0 and kept["t"] >= 0
            assert is_flow == (not PROBLEM.violations(town, max(0, kept["t"]), solution))
            values += [kept["t"]] * is_flow
        assert PROBLEM.solve(town).value == max(values)


def test_a_long_road_needs_no_recursion():
    assert PROBLEM.solve(town_of([[i, i + 1, 3] for i in range(4000)], 0, 4000)).value == 3


@pytest.mark.parametrize("level", range(1, 9))
def test_levels_are_as_hard_as_they_promise(level):
    for index in range(3):
        key = item_at(level, index).key
        town = PROBLEM.read(key["problem"])
        assert key["optimum"] == optimum_of(town) > 0
        if level >= 2:
            assert key["optimum"] < sum(capacity for a, _, capacity in town.streets if a == town.start)
            assert key["optimum"] < sum(capacity for _, b, capacity in town.streets if b == town.end)
        if level >= 3:
            assert all(greedy_flow(town, preference) < key["optimum"] for preference in PREFERENCES.values())
            graph, sent = graph_of(town), 0
            while route := nx.single_source_shortest_path(graph, town.start).get(town.end):
                streets = list(nx.utils.pairwise(route))
                people = min(graph.edges[street]["capacity"] for street in streets)
                sent += people
                for street in streets:
                    graph.edges[street]["capacity"] -= people
                graph.remove_edges_from([street for street in streets if not graph.edges[street]["capacity"]])
            assert sent < key["optimum"]


def test_a_seed_gives_the_same_problem_everywhere():
    assert [item_at(level, 0).id[-12:] for level in (2, 8)] == ["ccc9c00c4e11", "caadab2a2203"]


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_prompt_holds_the_whole_problem_and_an_example_that_passes(language):
    item = PROBLEM.item(7, 2, 0, language)
    statement, *_, example = item.prompt.split("\n\n")
    streets, example_streets = (
        [[a, b, int(capacity)] for a, b, capacity in re.findall(r"(\w+)→(\w+) (\d+)", text)]
        for text in (statement, example)
    )
    assert streets == item.key["problem"]["streets"]
    assert re.findall(r"(\w+) \(", statement) == [item.key["problem"]["from"], item.key["problem"]["to"]]
    PROBLEM.confirm(town_of(example_streets, "p", "z"), Answer(**json.loads(example.splitlines()[-1])))


@cache
def mutated_proofs():
    """Every side of small towns, with its true sum and with tempting false ones, for claims around the optimum."""
    rng, cases = random.Random(3), []
    for _ in range(25):
        town = random_town(rng, 5, 12, 6)
        optimum = optimum_of(town)
        for side in (side for size in range(6) for side in combinations(town.places, size)):
            out = sum(capacity for a, b, capacity in town.streets if a in side and b not in side)
            back = sum(capacity for a, b, capacity in town.streets if b in side and a not in side)
            for stated, claimed in product(
                {out, back, out - back, out - 1, out + 1, 0}, {0, optimum - 1, optimum, out}
            ):
                is_true = "s" in side and "t" not in side and stated == out <= claimed
                if claimed >= 0:
                    cases.append((town, optimum, claimed, {"side": list(side), "sum": stated}, is_true))
    return cases


def test_no_proof_is_accepted_for_a_value_that_a_flow_beats_and_every_true_one_is():
    for town, optimum, claimed, proof, is_true in mutated_proofs():
        accepted = fault(town, claimed, proof) is None
        assert accepted == is_true
        assert not accepted or claimed >= optimum


@pytest.mark.parametrize("level", [2, 5, 8])
def test_no_mutation_of_a_reference_proof_shows_too_little(level):
    rng, key = random.Random(level), item_at(level, 0).key
    town = PROBLEM.read(key["problem"])
    for _ in range(200):
        side = set(key["reference"]["proof"]["side"]) ^ set(rng.sample(town.places, rng.randint(0, 3)))
        out = sum(capacity for a, b, capacity in town.streets if a in side and b not in side)
        claimed = key["optimum"] - rng.randint(1, 2)
        assert fault(town, claimed, {"side": sorted(side), "sum": rng.choice([out, claimed, key["optimum"]])})


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("if town.start not in side:", "if False:"),
        ("if town.end in side:", "if False:"),
        ("a in side and b not in side", "b in side and a not in side"),
        ("a in side and b not in side", "a == town.start and b not in side"),
        ("sum(capacity for a, b, capacity in town.streets", "sum(1 for a, b, capacity in town.streets"),
        ("in town.streets if", "in town.streets[1:] if"),
        ("in town.streets if", "in {street[:2]: street for street in town.streets}.values() if"),
        ("if stated != actual:", "actual = stated\n    if False:"),
        ("if actual > claimed:", "if actual > claimed + 1:"),
        ("if actual > claimed:", "if actual < claimed:"),
    ],
)
def test_the_invariant_catches_a_bug_planted_in_the_checker(right, wrong):
    source, planted = inspect.getsource(checker), {}
    assert source.count(right) == 1
    exec(source.replace(right, wrong), planted)
    assert any(
        claimed < optimum and fault(town, claimed, proof, planted["check_proof"]) is None
        for town, optimum, claimed, proof, _ in mutated_proofs()
    )


def test_the_checker_imports_nothing_that_solves():
    assert re.findall(r"evacuation\.(\w+) import", inspect.getsource(checker)) == ["problem"]


@pytest.mark.parametrize(
    ("proof", "code"),
    [
        ({"side": ["s", "a"], "sum": 3}, "FALSE_SUM"),
        ({"side": ["s"], "sum": 6}, "BOUND_TOO_WEAK"),
        ({"side": [], "sum": 0}, "NOT_A_CUT"),
        ({"side": ["s", "a", "b", "t"], "sum": 0}, "NOT_A_CUT"),
        ({"side": ["s", "a", "a"], "sum": 4}, "DUPLICATE_NAME"),
        ({"side": ["s", "a", "B"], "sum": 4}, "UNKNOWN_NAME"),
        ({"side": "sa", "sum": 4}, "MALFORMED"),
        ({"side": ["s", "a"]}, "MALFORMED"),
    ],
)
def test_a_fault_in_a_proof_is_named(proof, code):
    assert fault(TOWN, 4, proof).code == code


@pytest.mark.parametrize(
    ("value", "solution", "told"),
    [
        (5, FLOW, "out of the start, s, is 4, not the claimed 5"),
        (3, FLOW, "into the end, t, is 4, not the claimed 3"),
        (4, [*FLOW, ["a", "b", 0]], "a → b appears 2 times"),
        (4, [*FLOW, ["t", "b", 0]], "no street from t to b"),
        (4, [["s", "a", 4], ["a", "t", 4]], "a → t carries 4, and its capacity is 1"),
        (4, [["s", "a", 4], ["b", "t", 4]], "at a, the flow in is 4 and the flow out is 0"),
    ],
)
def test_a_fault_in_a_flow_is_named(value, solution, told):
    assert any(told in text.en for text in PROBLEM.violations(TOWN, value, solution))


@pytest.mark.parametrize(
    ("amounts", "is_valid"), [([7], True), ([4, 3], True), ([3, 4], True), ([6, 1], False), ([3, 3, 1], False)]
)
def test_parallel_streets_are_given_together_or_one_by_one(amounts, is_valid):
    town = town_of([["s", "t", 3], ["s", "t", 4]])
    assert is_valid == (not PROBLEM.violations(town, 7, [["s", "t", amount] for amount in amounts]))


def spoiled(value, junk):
    """Every copy of the value with one part, or the whole, replaced."""
    yield junk
    if isinstance(value, list):
        for i, part in enumerate(value):
            yield from ([*value[:i], other, *value[i + 1 :]] for other in spoiled(part, junk))
    elif isinstance(value, dict):
        for name, part in value.items():
            yield from (value | {name: other} for other in spoiled(part, junk))


def test_malformed_answers_neither_raise_nor_pass():
    deep = []
    for _ in range(5000):
        deep = [deep]
    numbers = [True, False, -1, 1.0, 4.0, 2.5, float("nan"), float("inf"), Fraction(1, 2), Decimal(1), 10**5000]
    for junk in [*numbers, None, "", "nowhere", "{0}" * 9999, [], {}, {"s": 1}, deep, ["s"] * 500]:
        for solution in spoiled(FLOW, junk):
            assert PROBLEM.violations(TOWN, 4, solution)
        for proof in spoiled(PROOF, junk):
            assert list(PROBLEM.draw(TOWN, Answer(4, junk, proof), error := fault(TOWN, 4, proof), Voice("es")))
            assert error


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"streets": []}, 'needs a list of "streets"'),
        ({"streets": [["s", "t"]]}, "street 1 must be"),
        *(({"streets": [["s", "t", bad]]}, "whole number") for bad in (-1, 1.5, True, "3", Decimal("NaN"), 10**10)),
        ({"streets": [["s", None, 1]]}, "cannot name a place"),
        ({"streets": [["s", "t", 1]] * 5001}, "past the limit"),
        ({"to": "s"}, "two different places"),
        ({"to": "u"}, "on no street"),
    ],
)
def test_a_bad_problem_gets_a_clear_error(change, told):
    with pytest.raises(BadInput, match=told):
        PROBLEM.read({"streets": [["s", "t", 1]], "from": "s", "to": "t"} | change)


def test_the_drawing_shows_the_flow_the_cut_and_the_false_number():
    answer = Answer(4, [*FLOW[:-1], ["a", "t", 2]], PROOF | {"sum": 3})
    chart, table = PROBLEM.draw(TOWN, answer, fault(TOWN, 4, answer.proof), Voice("en"))
    texts = ElementTree.fromstring(chart.svg).findall("{http://www.w3.org/2000/svg}text")
    assert {text.text for text in texts} == {"s", "a!", "b", "t!", "3/5", "1/1", "2/2", "0/7", "3/6", "2/1!"}
    assert {text.text for text in texts if text.get("fill") == "#ffffff"} == {"1/1", "2/2", "2/1!"}
    assert table.rows[-2] == ["Total", "4"]
    assert (table.rows[-1][1].text, table.rows[-1][1].alert) == ("3 (false)", True)
