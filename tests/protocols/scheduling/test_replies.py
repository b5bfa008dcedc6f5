import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.schedules import BEST_4, CASE_3, CASE_4, PROOF_4, answer, checked, lanes
from support.studies import DATA, cli, json_lines

from rasero import BadInput
from rasero.core.records import Reply
from rasero.protocols.scheduling.judging import judge_schedule

FIELDS = ("id", "verdict", "optimal", "schedule_valid", "proof_valid", "proof_error")


def test_labelled_replies():
    path = DATA / "scheduling-replies.jsonl"
    for expected, got in zip(json_lines(path), json_lines(cli("check", path).stdout), strict=True):
        assert [got[field] for field in FIELDS] == [expected[field] for field in FIELDS]


def test_case_3_is_valid_and_not_optimal():
    schedule = lanes("A0-5 D5-7 G7-11 J11-14 I14-19", "B0-3 C3-6 E7-12 F12-13 H13-14")
    bounds = [
        {"rule": "work", "tasks": "all", "sum": 32, "bound": 16},
        {"rule": "chain", "tasks": list("AEFI"), "sum": 16, "bound": 16},
    ]
    verdict = checked(answer(19, schedule, bounds), CASE_3)
    assert [verdict[field] for field in FIELDS[1:]] == ["fail", False, True, False, "BOUND_TOO_WEAK"]
    assert verdict["gap"] == 3 / 16


def test_case_4_is_partial_for_one_false_sum():
    verdict = checked(answer(proof=[{"rule": "work", "tasks": "all", "sum": 38, "bound": 19}, *PROOF_4]))
    assert verdict["verdict"] == "partial"
    assert "stated 38, actual 34" in verdict["note"]


def test_every_violation_is_named():
    note = checked(answer(schedule=lanes("A0-4 D3-9 G10-15 Z16-17", "B4-5 B5-6", "C11-13")))["note"]
    for told in ("E is missing", "Z is not a task", "B appears 2 times", "G lasts 5, not 6", "uses 3 workers"):
        assert told in note
    for told in (
        "D starts at 3, before A ends at 4",
        "A and D overlap on worker 1",
        "ends at 17, not at the claimed 19",
    ):
        assert told in note


@pytest.mark.parametrize(
    "response",
    [
        f"Draft: {answer(21)}\nBetter:\n```json\n{answer()}\n```\nDone {{really}}.",
        f"{answer()}<think>{answer(21)}</think>",
        answer().replace("]]", "],]").replace("19}", "19, }"),
        answer().replace('"proof"', '// why\n /* {"makespan": 3} */ "proof"'),
        answer().replace('"makespan"', "“makespan”").replace('"A"', "“A”"),
        answer().replace('"', "'"),
        answer().replace("19", "19.0").replace("30", "3e1"),
        answer(proof=[PROOF_4[0] | {"tail": None}]),
        answer() + '\nSo $\\boxed{\\text{Makespan: 19}}$, as in {"makespan": C, "schedule": [...]}',
        "> " + answer().replace("[", "\\[").replace(", ", ",\n> "),
        answer(proof=PROOF_4[0]),
        answer(schedule=[*BEST_4, []]),
        answer(schedule={"1": BEST_4[0], "2": BEST_4[1]}),
        answer(schedule=[{"worker": n, "tasks": lane} for n, lane in enumerate(BEST_4)]),
        answer(schedule=[{"worker": n, "task": t, "start": a, "end": b} for n in (0, 1) for t, a, b in BEST_4[n]]),
        answer(schedule=[BEST_4[0], [["idle", 0, 4], *BEST_4[1]]]),
        answer() + ' has the form {"makespan": 19, "schedule": [...], "proof": [...]}, or {"makespan": 19, ...}',
        "Bound: \\frac{#work}{2}. " + answer(),
        f'{{"answer": {answer()}}}',
        f'The set {{"A, B}} and $\\frac{{a}}{{b}}$ come first. {answer()}',
        answer().replace('"sum"', '"why": "see http://x.org, \\"this\\" {a}", "sum"'),
    ],
)
def test_json_is_forgiven_what_changes_no_meaning(response):
    assert checked(response)["verdict"] == "pass"


def written(worker, run="{} {}–{}", between="\n"):
    return between.join(run.format(*parts) for parts in BEST_4[worker])


@pytest.mark.parametrize(
    "response",
    [
        f"TRABAJADOR 1\n{written(0)}\n\nTRABAJADOR 2\n{written(1)}\n\nTiempo total: 19. Como A 0–4 va primero…",
        f"**Worker 1:** {written(0, between=', ')}\n**Worker 2:** idle 0-4, {written(1, '{} ({}-{})', ', ')}",
        "### Worker 1\n"
        f"{written(0, '- **{}**: {} → {}')}\n"
        "### Worker 2\n"
        f"{written(1, '* {} [{}, {}]')}\n"
        "A makespan of 18 is impossible, so the makespan is 19.",
        "| Tarea | Trabajador | Inicio | Fin |\n|---|---|---|---|\n"
        f"{written(0, '| {} | 1 | {} | {} |')}\n{written(1, '| {} | Trabajador 2 | {} | {} |')}\nMakespan: 19",
        f"Worker | Task | Interval\n--|--|--\n{written(0, 'W1 | {} | {}-{}')}\n{written(1, 'W2 | {} | {}-{}')}",
        f"| Worker | Tasks |\n|--|--|\n| 1 | {written(0, between=', ')} |\n| 2 | {written(1, between='; ')} |",
        "".join(
            f"Worker {w + 1}\n\n| Task | Start | End |\n|-|-|-|\n{written(w, '| {} | {} | {} |')}\n\n" for w in (0, 1)
        ),
        f"Worker 1\nA 0-4\nB 4-5\nWorker 2\nD 4-10\nNo, again.\nWorker 1\n{written(0)}\nWorker 2\n{written(1)}",
        f"Worker 1: {written(0, between=', ')}. Worker 2: idle until 4, {written(1, between=' and ')}",
        f"Worker 1\n---\n{written(0, '{} {}–{} (after A) ✓')}\nWorker 2\nEspera hasta t=4\n{written(1, '{}  {}  {}')}",
        f"Worker 1\n{written(0)}\nWorker 2\n{written(1)}\nLower bound on the makespan: 17\nMakespan = 4 + 15 = 19",
        f"Worker 1\n{written(0)}\nWorker 2\n{written(1)}\nThe optimum for 2 workers is 19.\nWorker 2: H 13–18",
        f"Worker 1\n{written(0, '- Time {1}-{2}: {0}')}\nWorker 2\n{written(1, '- De {1} a {2}: {0}')}",
        *(
            f"Trabajador 1\n{written(0)}\nTrabajador 2\n{wait}\n{written(1)}"
            for wait in ("En espera 0–4", "0–4: (idle)", "0–4: —", "0–4: en espera", "(B ya puede empezar)")
        ),
        *(
            f"Worker 1\n{written(0)}\nWorker 2\n{written(1)}\n{closing}"
            for closing in (
                "Makespan: 19\nProof: suppose makespan = 18. Then B does not fit.",
                "Duración total: 34",
                "A 0–4 termina antes de B 4–5.",
                "Makespan: 19\nMakespan teórico: 17\nMakespan = 18 es inviable.",
                "Makespan: 19\nWorker 2 total time: 15",
                "Ruta crítica: A, D, G, I, duración total: 17",
            )
        ),
        answer(proof="Everything waits for A, and then 30 units remain."),
    ],
)
def test_pasted_schedules_are_read_and_their_prose_is_no_proof(response):
    verdict = checked(response)
    assert (verdict["verdict"], verdict["proof_error"]) == ("partial", "MISSING_PROOF")


@pytest.mark.parametrize(
    "claim",
    [
        "Makespan: 18",
        "Makespan 18",
        "Tiempo total: 18",
        "Makespan: 18 (matches the lower bound)",
        "El makespan óptimo es 18, igual a la cota inferior.",
        "The optimal makespan of 18 is achieved.",
    ],
)
def test_a_pasted_claim_is_held_against_its_schedule(claim):
    verdict = checked(f"Worker 1\n{written(0)}\nWorker 2\n{written(1)}\n{claim}")
    assert (verdict["extracted"], verdict["schedule_valid"]) == ("18", False)


@pytest.mark.parametrize(
    ("response", "status", "reason"),
    [
        ("It takes 19.", "ok", "no_final_line"),
        ('{"makespan": 19}', "ok", "not_a_value"),
        ('{"makespan": C, "schedule": [...], "proof": [...]}', "ok", "not_a_value"),
        (answer()[:-9], "truncated", "truncated"),
        (answer() + '\nBetter: {"makespan": 18, "schedule": [[["A", 0', "truncated", "truncated"),
        (answer() + '\nBetter: {"makespan": 18, "sched', "truncated", "truncated"),
        (answer() + '\nBetter: {"answer": {"schedule": [[["A", 0', "truncated", "truncated"),
        (f"{answer()} Better: {answer(18).replace(']]],', ']]]],')}", "ok", "not_a_value"),
        (f"{answer()} Better: {answer('18 units')}", "ok", "not_a_value"),
        (answer(), "timeout", "timeout"),
    ],
)
def test_no_answer(response, status, reason):
    assert checked(response, status=status)["reason"] == reason


def test_a_false_load_on_many_workers_is_a_false_statement():
    tasks = {f"T{n}": n % 9 + 1 for n in range(40)}
    step = {"rule": "pack", "tasks": "all", "sum": 190, "load": 39, "bound": 39}
    verdict = checked(answer(39, proof=[step]), {"workers": 5, "tasks": tasks})
    assert verdict["proof_error"] == "PACKING_EXISTS"
    assert "stated 39, actual 38" in verdict["note"]


def test_misnamed_precedences_are_not_dropped():
    with pytest.raises(BadInput, match="Rename it to precedences"):
        checked(answer(), {"workers": 2, "tasks": {"A": 1, "B": 1}, "precedence": [["A", "B"]]})


NESTED = '{"rule":"split","task":"A","at":1,"late":[],"early":['
HOSTILE = {
    "huge sum": answer().replace('"sum": 30', '"sum": ' + "9" * 100_000),
    "huge exponent": answer().replace('"sum": 30', '"sum": 1e999999999'),
    "huge claim": answer(10**400),
    "huge time": answer().replace("16, 19", f"16, {10**400}"),
    "thousands of steps": answer(proof=PROOF_4 * 3_000),
    "a hundred thousand steps": answer(proof=PROOF_4 * 100_000),
    "deep splits": answer(proof=0).replace('"proof": 0', '"proof": [' + NESTED * 5_000 + "]}" * 5_000 + "]"),
    "comments without end": answer() + "{/*" * 50_000 + "*/:",
    "deep lists": answer(proof=0).replace('"proof": 0', '"proof": ' + "[" * 100_000 + "]" * 100_000),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_replies_past_the_limits_are_malformed(name):
    assert checked(HOSTILE[name])["proof_error"] == "MALFORMED"


@given(st.integers(0, len(answer())), st.integers(0, 9), st.text('{}[]",:0-9.eAn \n/|', max_size=4))
def test_a_damaged_answer_gets_a_verdict_and_reveals_no_bug(at, removed, inserted):
    verdict = checked(answer()[:at] + inserted + answer()[at + removed :])
    assert verdict["verdict"] in ("pass", "partial", "fail", "no_answer")
    assert "fault" not in verdict


@pytest.mark.parametrize("optimum", [18, 20])
def test_a_checked_answer_that_contradicts_the_solver_is_a_loud_fault(optimum):
    verdict = judge_schedule({"problem": CASE_4, "optimum": optimum}, Reply("ok", answer()))
    assert "BUG IN RASERO" in verdict.details["fault"]
