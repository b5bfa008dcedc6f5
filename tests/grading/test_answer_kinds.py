import pytest
from support.studies import DATA, json_lines

import rasero


@pytest.mark.parametrize("case", json_lines(DATA / "answer-kinds.jsonl"), ids=lambda case: case["id"])
def test_labelled_cases_of_every_kind(case):
    [checked] = rasero.check([case])
    assert (checked["verdict"] == "correct") == case["passes"], checked["note"]
