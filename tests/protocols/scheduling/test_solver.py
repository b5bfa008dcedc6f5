import pytest
from support.schedules import all_schedules, problem, small_problem
from support.studies import DATA, cli, json_lines, shared_data

import rasero
from rasero import BadInput
from rasero.core.draws import Draws
from rasero.protocols.scheduling import solver
from rasero.protocols.scheduling.cpsat import solve_with_cpsat
from rasero.protocols.scheduling.drafts import as_problem, random_network
from rasero.protocols.scheduling.network import Network
from rasero.protocols.scheduling.problem import Run, problem_from
from rasero.protocols.scheduling.validator import violations

IDLE_TRAP = problem("A1 B1 C1 D2 E2", "AB AC BE CE")
HARD = problem("A5 B1 C4 D8 E5", "BC CE")


def assert_solved(given, solved, optimum):
    assert solved["optimum"] == optimum
    assert violations(problem_from(given), [[Run(*run) for run in lane] for lane in solved["schedule"]], optimum) == []


@pytest.mark.parametrize("name", ["scheduling-problems.jsonl", "stg50.jsonl"])
def test_known_optima(name):
    path = DATA / name if (DATA / name).exists() else shared_data(name)
    for given, solved in zip(json_lines(path), json_lines(cli("solve", path).stdout), strict=True):
        assert solved["id"] == given["id"]
        assert_solved(given, solved, given["optimum"])


def test_a_worker_may_wait():
    assert_solved(IDLE_TRAP, rasero.solve([IDLE_TRAP])[0], 4)


def test_brute_force_finds_nothing_shorter():
    for case in range(600):
        given = small_problem(Draws("brute", case), most_tasks=7, longest=3)
        [solved] = rasero.solve([given.as_json()])
        assert_solved(given.as_json(), solved, solved["optimum"])
        assert next(all_schedules(given, solved["optimum"] - 1), None) is None, given


def test_cpsat_agrees_where_the_search_has_work_to_do():
    drawn = (random_network(Draws("cpsat", case), 9 + case % 6, 2 + case % 3, (1, 12)) for case in range(5000))
    searched = [network for network in drawn if solver.branch_and_bound(network, 0).optimum is None][:120]
    assert len(searched) == 120
    for network in searched:
        theirs = solve_with_cpsat(network, network.simple_bound, sum(network.durations), threads=1)[1]
        given = as_problem(network).as_json()
        assert_solved(given, rasero.solve([given])[0], theirs)


def test_past_the_node_limit_cpsat_takes_over_or_no_optimum_is_claimed(monkeypatch):
    monkeypatch.setattr(solver, "NODE_LIMIT", 0)
    assert_solved(HARD, rasero.solve([HARD])[0], 13)
    monkeypatch.setattr(solver, "find_spec", lambda name: None)
    [solved] = rasero.solve([HARD])
    assert (solved["optimum"], solved["lower_bound"], solved["upper_bound"]) == (None, 12, 13)


def test_a_long_chain_needs_no_recursion():
    chain = {
        "workers": 2,
        "tasks": {f"t{i}": 1 for i in range(1000)},
        "precedences": [[f"t{i}", f"t{i + 1}"] for i in range(999)],
    }
    assert solver.solve(Network.of(problem_from(chain))).optimum == 1000


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"precedences": [["A", "B"], ["B", "C"], ["C", "A"]]}, "cycle: A → B → C → A"),
        ({"precedences": [["A", "A"]]}, "cycle: A → A"),
        ({"precedences": [["A", "Z"]]}, "unknown task 'Z'"),
        ({"precedences": ["AB"]}, "must be pairs"),
        *(
            ({"tasks": {"A": p}, "precedences": []}, "duration of A must be a positive")
            for p in (0, -1, 1.5, True, "3")
        ),
        ({"workers": 0}, "workers must be a positive"),
        ({"workers": None}, "workers must be a positive"),
        ({"tasks": {}}, "needs workers and tasks"),
    ],
)
def test_bad_problems(change, told):
    with pytest.raises(BadInput, match=f"row 1: .*{told}"):
        rasero.solve([HARD | change])


def test_stg_files(tmp_path):
    path = tmp_path / "tiny.stg"
    path.write_text("  3\r\n0 0 0\r\n1 4 1 0\r\n2 3 1 0\r\n3 2 2 1 2\r\n4 0 1 3\r\n# a comment\r\n")
    assert [(row["id"], row["optimum"]) for row in rasero.solve(path, workers=2)] == [("tiny", 6)]
    with pytest.raises(BadInput, match="--workers"):
        rasero.solve(path)
    path.write_text("3\n0 0 0\n1 4 2 0\n")
    with pytest.raises(BadInput, match="line 3"):
        rasero.solve(path, workers=2)
