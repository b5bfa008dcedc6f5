"""A reply's pictures mark every fault, and its proof's table says only what the checker found."""

import re
from typing import get_args
from xml.etree import ElementTree

import pytest
from support.schedules import BEST_4, CASE_4, PROOF_4, answer, checked, lanes
from support.studies import ROOT, json_lines, reply, study, write_lines

import rasero
from rasero.core.records import Reply
from rasero.core.words import Voice
from rasero.document import Chart, Table
from rasero.extension.proofs.tables import dimension_tables, verdict_table
from rasero.protocols.scheduling.drawing import case_blocks
from rasero.protocols.scheduling.errors import ERRORS
from rasero.protocols.scheduling.judging import ERROR_KINDS, SCHEME, judge_schedule
from rasero.protocols.scheduling.validator import Kind

REPLIES = json_lines(ROOT / "tests/data/scheduling-replies.jsonl")
KEY = {"problem": CASE_4, "optimum": 19, "reference": {"makespan": 19, "schedule": BEST_4, "proof": PROOF_4}}
EVERY_FAULT = [[["A", -1, 3], ["D", 2, 8], ["G", 10, 15.5], ["Z", 16, 17]], [], *lanes("B4-5 B5-6", "C11-13")]
[ENOUGH] = PROOF_4
WEAK = {"rule": "work", "tasks": "all", "sum": 34, "bound": 17}
FALSE = WEAK | {"sum": 38}
SPLIT = {"rule": "split", "task": "A", "at": 4}

# Opens each reply at a phone's width. Gives the kinds of its marks, and the texts that are cut off or lie on another.
INSPECT = """async (ids) => {
  const found = {};
  for (const other of document.querySelectorAll("main > section:not(#replies)")) other.hidden = true;
  document.head.appendChild(document.createElement("style")).textContent = "#list figure { width: 330px }";
  for (const id of ids) {
    location.hash = `#replies?item=${id}`;
    const isOpen = (row) => row.querySelector("svg") && row.firstChild.textContent.includes(`${id} #`);
    while (![...document.querySelectorAll("#list > details")].some(isOpen)) await new Promise((go) => setTimeout(go));
    const marks = [], hidden = [];
    for (const svg of document.querySelectorAll("#list svg")) {
      const frame = svg.getBoundingClientRect();
      const boxes = [...svg.querySelectorAll("text")].map((text) => [text, text.getBoundingClientRect()]);
      const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
      const meet = (a, b) => shared(a, b, "left", "right") > 1 && shared(a, b, "top", "bottom") > 3;
      for (const [text, box] of boxes) {
        if (text.dataset.fault && box.width > 0) marks.push(text.dataset.fault);
        const isCut = box.left < frame.left - 2 || box.right > frame.right + 2 || box.bottom > frame.bottom + 2;
        if (isCut || boxes.some(([other, its]) => other !== text && meet(box, its))) hidden.push(text.textContent);
      }
    }
    found[id] = { marks: [...new Set(marks)], hidden };
  }
  return found;
}"""


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = study(tmp_path_factory.mktemp("drawn"), "scheduling", language="es", scheduling={"files": ["p.jsonl"]})
    rows = [*REPLIES, {"id": "every-fault", "problem": CASE_4, "response": answer(20, EVERY_FAULT)}]
    write_lines(folder / "p.jsonl", [{"id": row["id"]} | row["problem"] for row in rows])
    replies = [reply("m", row["id"], row["response"]) for row in rows]
    rasero.import_replies(folder, write_lines(folder / "r.jsonl", replies))
    rasero.report(folder)
    return folder / "report.html"


def test_every_invalid_schedule_has_a_mark_and_no_valid_one(report, each_page):
    each_page.goto(report.as_uri())
    found = each_page.evaluate(INSPECT, [*(row["id"] for row in REPLIES), "every-fault"])
    assert {id: seen["hidden"] for id, seen in found.items() if seen["hidden"]} == {}
    assert set(found.pop("every-fault")["marks"]) == set(get_args(Kind))
    invalid = {row["id"] for row in REPLIES if not row["schedule_valid"]}
    assert len(invalid) == 18
    assert {id for id, seen in found.items() if seen["marks"]} == invalid


def test_the_page_explains_every_code(report):
    assert ERRORS.keys() == {code for codes in ERROR_KINDS.values() for code in codes}
    page = report.read_text("utf-8")
    assert [code for code, words in ERRORS.items() if code not in page or words.meaning.es not in page] == []


def drawn(response, kind, language="en"):
    return [block for block in case_blocks(KEY, Reply("ok", response), Voice(language)) if isinstance(block, kind)]


def texts(chart):
    return [element.text for element in ElementTree.fromstring(chart.svg).iterfind("{*}text")]


def test_each_fault_is_worded_and_each_lane_is_named():
    graph, gantt = drawn(answer(20, EVERY_FAULT), Chart)
    assert "Broken: D starts at 2, before A ends at 3" in " ".join(texts(graph))
    assert {
        *("A starts before 0!", "D overlaps A!", "D does not wait for A!", "G lasts 5.5, not 6!", "Z is not a task!"),
        *("B appears 2 times!", "E is missing!", "Claims 20, but ends at 17!"),
        *("Worker 1", "Worker 2: no tasks", "Worker 3", "Worker 4: extra, the limit is 2!", "Time"),
    } <= set(texts(gantt))


@pytest.mark.parametrize(
    ("makespan", "schedule"),
    [(0, []), (-5, [[]] * 900), (10**12, [[["A", 10**12, -(10**12)]]]), (0.5, [[["<b>" * 99, 0, 0]] * 300])],
)
def test_a_wild_schedule_is_drawn_with_its_marks(makespan, schedule):
    assert "J is missing!" in texts(drawn(answer(makespan, schedule), Chart)[1])


def checks(proof):
    rows = drawn(answer(proof=proof), Table)[0].rows
    return {path: "!" * check.alert + check.text.partition(" at step")[0] for path, _, check in rows}


@pytest.mark.parametrize(
    ("proof", "expected"),
    [
        ([WEAK, ENOUGH], {"1": "true, but does not rule out 18", "2": "true, and rules out 18"}),
        ([FALSE, ENOUGH], {"1": "!FALSE_SUM", "2": "not checked"}),
        (
            [SPLIT | {"early": [ENOUGH]}, ENOUGH],
            {"1": "!fails", "1.early.1": "true, and rules out 18", "1.late": "!MALFORMED", "2": "not checked"},
        ),
        ([SPLIT | {"late": [ENOUGH]}], {"1": "!fails", "1.early": "!MALFORMED", "1.late.1": "not checked"}),
        (
            [SPLIT | {"early": [WEAK, ENOUGH], "late": []}],
            {
                "1": "!does not rule out 18",
                "1.early.1": "true, but does not rule out 18",
                "1.early.2": "true, and rules out 18",
                "1.late": "!does not rule out 18",
            },
        ),
        ([ENOUGH | {"early": [FALSE]}], {"1": "true, and rules out 18"}),
    ],
)
def test_a_step_is_called_true_only_if_it_was_checked_and_holds(proof, expected):
    assert checks(proof) == expected


def test_a_long_proof_shows_its_fault_or_says_where_it_stops():
    assert checks([*[WEAK] * 499, FALSE])["500"] == "!FALSE_SUM"
    assert set(checks([ENOUGH] * 501).values()) == {"not checked"}
    assert "Only 500 are listed" in drawn(answer(proof=[ENOUGH] * 501), Table)[0].note


def test_spanish_notes_and_steps_hold_no_english_and_no_decimal_point():
    response = answer(19, EVERY_FAULT, [SPLIT | {"early": [ENOUGH], "late": [FALSE]}])
    note = judge_schedule(KEY, Reply("ok", response)).note.es
    assert "G dura 5,5, no 6" in note and "Suma falsa en el paso 1.tarde.1: suma declarada 38, real 34" in note
    steps = " ".join(f"{path} {step} {check.text}" for path, step, check in drawn(response, Table, "es")[0].rows)
    assert not re.search(r"\b(makespan|split|work|tasks?|at|all|sum|head|bound|early|late)\b|_", note + steps, re.I)
    assert checked(response)["proof_error"] == "FALSE_SUM"


def test_the_tables_count_only_the_replies_that_have_arrived(tmp_path):
    study(tmp_path, "scheduling", scheduling={"files": ["p.jsonl"]}, attempts=4)
    write_lines(tmp_path / "p.jsonl", [{"id": "c4"} | CASE_4])
    rasero.import_replies(tmp_path, write_lines(tmp_path / "r.jsonl", [reply("m", "c4", answer())]))
    subjects, t = rasero.report(tmp_path).figures["subjects"], Voice("en")
    [[_, rate, *counts]] = verdict_table(subjects, SCHEME, str, t).rows
    assert (rate.text, [cell.text for cell in counts]) == ("100%", ["1", "0", "0", "0", "1", "3"])
    [[_, total, *_]] = next(dimension_tables(subjects, SCHEME, str, t)).rows
    assert (total.text, total.link) == ("1", "#replies?subject=m&status=ok")
