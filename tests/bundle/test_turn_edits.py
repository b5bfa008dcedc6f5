"""Edits to the turns in a bundle, with its checksums redone."""

import shutil

import pytest
from support.mock import Mock
from support.studies import json_lines, write_lines
from support.tool_studies import needs_sandbox, tool_study

import rasero
from rasero.bundle.checksums import write_checksums

pytestmark = needs_sandbox


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """Tries 1 and 2 are turns and 3 their reply; 4 and 5 are turns, and 6 ran out of them."""
    root, mock = tmp_path_factory.mktemp("turns"), Mock()
    scripts = {1: [("calculator", "{}"), "print(1 + 1)"], 2: ["print(5)"] * 3}
    rasero.run(tool_study(root / "study", mock, scripts, max_turns=3), progress=False)
    mock.close()
    return rasero.publish(root / "study", root / "bundle").path


@pytest.fixture
def bundle(published, tmp_path):
    return shutil.copytree(published, tmp_path / "bundle")


def told(bundle):
    write_checksums(bundle)
    return "\n".join(rasero.verify(bundle).differences)


def test_the_turns_hold_with_no_sandbox(bundle, monkeypatch):
    monkeypatch.delattr("rasero.collect.python_tool.Sandbox")
    assert told(bundle) == ""


@pytest.mark.parametrize(
    ("file", "line", "change", "expected"),
    [
        ("tool-results", 2, {"output": "3\n"}, "line 3 (m, q1, attempt 1): request does not follow from the earlier"),
        ("tool-results", 1, {"outcome": "ran"}, "its call 1 cannot have the outcome ran"),
        ("tool-results", 2, {"turn": 3}, "try 3 is not a turn that called the tool"),
        ("tool-results", 2, {"turn": 1, "call": 2}, "it makes 1 calls, and tool-results.jsonl has 2 results"),
        ("replies", 2, {"output_tokens": 1}, "output_tokens is 1, and raw gives 5"),
        ("replies", 2, {"response": "Nothing."}, "response is not what raw gives"),
        ("replies", 2, {"notes": {"calls": []}}, "notes.calls is not what raw gives"),
        ("replies", 2, {"status": "truncated"}, "which its calls and its place among the turns do not give"),
        ("replies", 2, {"imported": 1}, "is a turn of a collected reply"),
        ("replies", 3, {"status": "called"}, "status is called, which its calls"),
        ("replies", 5, {"item": "q1"}, "notes.stopped_by is out_of_turns, and its place among the turns gives None"),
        ("replies", 3, {"request": ("1 + 1", "2 + 0")}, "request does not follow from the earlier turns"),
        ("replies", 1, {"request": ("Standard library", "NumPy")}, "request does not offer the Python tool"),
    ],
)
def test_an_edit_to_a_turn_is_named(bundle, file, line, change, expected):
    rows = json_lines(path := bundle / f"{file}.jsonl")
    row = rows[line - 1]
    row |= {name: row[name].replace(*new) if isinstance(new, tuple) else new for name, new in change.items()}
    write_lines(path, rows)
    assert expected in told(bundle)


def test_the_results_cannot_be_left_out(bundle):
    (bundle / "tool-results.jsonl").unlink()
    assert "it follows a turn whose calls have no results" in told(bundle)
