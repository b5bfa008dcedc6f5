from collections import Counter
from fractions import Fraction
from functools import cache

import networkx as nx
import numpy as np
import pytest
from scipy.optimize import minimize
from support.studies import cli, json_lines, shared_data, study

import rasero
from rasero.core.draws import Draws
from rasero.protocols.urban.streams import legacy_stream
from rasero.protocols.urban.theories import automaton, braess, dla, schelling

PUBLISHED = {
    "T1": "349625969488102520908371", "T3": "2704156", "T4": "23842", "T5": "651396404",
    "Q1": "13.3333", "Q2": "200.0000", "Q3": "0.4452", "Q4": "0.751", "Q5": "0.0", "Q6": "2672", "Q7": "7943282",
    "Q8": "2.2191", "Q9": "1.1500", "Q10": "65", "Q11": "80", "Q12": "15", "Q13": "18", "Q14": "259.8076",
    "Q15": "7014.8058", "Q16": "1.266", "Q17": "649.8", "Q18": "1.693", "Q19": "0.4", "Q20": "0.3", "Q21": "0.2462",
    "Q22": "20000", "Q23": "125000", "Q24": "220555.5556", "Q25": "10.0", "Q26": "0.5", "Q27": "0.77551",
    "Q28": "0.7143", "Q29": "250", "Q30": "0.7507", "Q31": "1.5", "Q32": "1.0", "Q33": "7.6667", "Q34": "24",
    "Q35": "16.0", "Q36": "4.0", "Q37": "250000", "Q38": "1.0", "Q39": "-1.0",
}  # fmt: skip


@cache
def classic(lang="en"):
    return {item["id"].removeprefix("urban/"): item for item in rasero.items("urban", keys=True, lang=lang)}


@pytest.mark.parametrize(("name", "published"), PUBLISHED.items())
def test_published_values(name, published):
    assert round(Fraction(classic()[name]["truth"]), len(published.partition(".")[2])) == Fraction(published)
    [verdict] = rasero.check([{"item": f"urban/{name}", "response": f"Final answer: {published}"}])
    assert verdict["verdict"] == "correct"


def test_the_route_is_the_published_one_and_networkx_agrees():
    graph = nx.Graph()
    graph.add_weighted_edges_from(classic()["T2"]["streets"])
    assert (len(graph), graph.size()) == (25, 43)
    [route] = nx.all_shortest_paths(graph, "Altavista", "Zafiro", weight="weight")
    published = "Altavista, Bellavista, Cumbres, Esmeralda, Horizonte, Jacaranda, Lagos, Tejar, Yarumal, Zafiro"
    assert classic()["T2"]["truth"] == ", ".join(route) == published


def test_integration_agrees_with_networkx():
    mean_depth = 1 / nx.closeness_centrality(nx.grid_2d_graph(5, 5), (2, 2))
    assert float(classic()["Q33"]["truth"]) == pytest.approx(23 / (2 * (mean_depth - 1)))


def test_the_legacy_stream_is_numpys():
    ours, theirs = legacy_stream(3), np.random.RandomState(3)
    for _ in range(2000):
        assert (ours.random(), ours.getrandbits(32) & 3) == (theirs.random_sample(), theirs.randint(4))


def test_simulations_pass_their_checkpoints():
    assert [len(automaton.classic_city()[step]) for step in (1, 2, 3, 15, 30)] == [10, 13, 21, 253, 965]
    cells = [(x + 100, y + 100) for x, y in dla.classic_cluster()]
    assert [*cells[1:6], cells[-1]] == [(99, 100), (99, 99), (98, 99), (101, 100), (99, 101), (147, 69)]
    # NumPy does not promise to keep this stream: a failure here means that it changed.
    assert schelling.classic_town().unhappy_by_round == [383, 227, 142, 79, 55, 27, 17, 6, 3, 3, 2, 1, 1, 0]
    assert [classic()[name]["truth"][:10] for name in ("Q18", "Q30")] == ["1.69274873", "0.75068306"]


@pytest.mark.parametrize("case", range(40))
def test_the_braess_equilibrium_minimises_beckmanns_potential(case):
    draws = Draws("braess", case)
    net = braess.Network(draws.integer(500, 9000), *draws.integers(60, 140, 2), *draws.integers(10, 70, 2))
    e = draws.integer(0, 30)

    def potential(shares):
        upper, lower, across = shares * net.V
        linear = net.c * upper + net.d * lower + e * across
        return ((upper + across) ** 2 / (2 * net.p) + (lower + across) ** 2 / (2 * net.q) + linear) / net.V

    whole = {"type": "eq", "fun": lambda shares: shares.sum() - 1}
    upper, lower, across = net.V * minimize(potential, [1 / 3] * 3, bounds=[(0, 1)] * 3, constraints=whole, tol=1e-12).x
    first, second = (upper + across) / net.p, (lower + across) / net.q
    quickest = min(first + net.c, net.d + second, first + e + second)
    assert float(braess.time_with_shortcut(net, e)) == pytest.approx(quickest, abs=0.01)


def test_the_bench_is_whole_in_both_languages():
    questions = [item for item in classic().values() if item["part"] == "questions"]
    assert len(classic()) == 45
    assert Counter(item["type"] for item in questions) == {"closed-form": 27, "emergent": 12}
    assert list(Counter(item["theory"] for item in questions).values()) == [3] * 13
    assert classic()["T6"]["truth"] is None
    for name, item in classic().items():
        spanish = classic("es")[name]
        assert item["prompt"].endswith("Final answer: <value>")
        assert spanish["prompt"].endswith("Respuesta final: <valor>")
        assert (spanish["truth"], spanish["tolerance"]) == (item["truth"], item["tolerance"])
        assert item["derivation"]


def test_a_study_picks_parts_and_their_attempts(tmp_path):
    me = {"name": "me", "imported": True}
    assert rasero.plan(study(tmp_path / "both", "urban", me)).slots == 6 * 2 + 39
    tasks = {"parts": ["tasks"], "attempts": {"tasks": 3}}
    assert rasero.plan(study(tmp_path / "tasks", "urban", me, urban=tasks)).slots == 6 * 3


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    assert cli("init", folder, "--protocol", "urban").returncode == 0
    assert cli("import", folder, shared_data("urban-replies.jsonl")).returncode == 0
    return folder


def test_the_original_replies_get_the_original_verdicts(original):
    rows = json_lines(cli("export", original).stdout)
    assert len(rows) == 216
    assert [row["verdict"] for row in rows] == [row["notes"]["verdict"] for row in rows]


def test_the_original_totals(original):
    [figures] = json_lines(cli("report", original, "--json").stdout)
    totals = {
        name: [(part["correct"], part["total"]) for part in subject["parts"].values()]
        for name, subject in figures["subjects"].items()
    }
    assert totals == {
        "qwen2.5:3b": [(2, 10), (15, 39)],
        "gpt-oss:20b": [(4, 10), (31, 39)],
        "qwen3:32b": [(2, 10), (30, 39)],
        "claude-sonnet": [(9, 10), (35, 39)],
        "devstral:24b": [(2, 10), (0, 0)],
    }
    assert figures["subjects"]["devstral:24b"]["total"] == 10


def test_the_report_says_what_the_original_replies_support(original):
    findings = "\n".join(rasero.report(original).findings)
    assert "gpt-oss:20b (31 of 39) and qwen3:32b (30 of 39) cannot be told apart" in findings
    assert "claude-sonnet (35 of 39) can be told apart from qwen2.5:3b (15 of 39)" in findings
    assert "gpt-oss:20b gave no wrong answer on the tasks" in findings
