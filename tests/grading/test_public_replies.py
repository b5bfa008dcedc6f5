"""The public reply files against their published labels. Each disagreement is listed with its reason."""

import pytest
from support.studies import json_lines, shared_data

import rasero

UNDONE = "refused on purpose: arithmetic left undone"
WORKING = "refused on purpose: the number stands in the working"
DENIAL = "refused on purpose: the number stands in a sentence that gives or denies another"
FALSE_CHAIN = "refused on purpose: a false chain of equalities"
ORDER = "refused on purpose: the key has an order, and the reply has another or none"

PASSED_BUT_LABELLED_WRONG = {
    "gsm8k-replies": {},
    "math-replies": {
        **{f"3/{attempt}": "it boxes the key, 4:30 p.m." for attempt in range(8)},
        "72/7": "it boxes 10000, and the key is 10{,}000",
    },
    "math-verify-cases": {
        "test_latex_notation/5": "it answers 9, the key; Math-Verify reads no line break inside $…$",
    },
    "mmlu-pro-replies": {
        "gemini-1.5-flash-002/3659": "it works out the values of A, the key, and closes with A",
        "gemini-1.5-flash-002/10534": "it gives six answers, as if to the prompt's examples too; the last is the key",
    },
}
FAILED_BUT_LABELLED_RIGHT = {
    "gsm8k-replies": {},
    "math-replies": {},
    "math-verify-cases": {
        **{f"test_number_extraction/{case}": DENIAL for case in (13, 14, 15, 16)},
        "test_latex_notation/4": UNDONE,
        **{f"test_relations_math/{case}": FALSE_CHAIN for case in (13, 16, 21, 26, 27)},
        **{f"test_math_extraction_edge_cases/{case}": WORKING for case in (0, 1, 2)},
        "test_math_extraction_additional_cases/7": ORDER,
        "test_math_extraction_additional_cases/8": WORKING,
        "test_math_extraction_additional_cases/28": ORDER,
    },
    "mmlu-pro-replies": {
        "gemini-1.5-flash-002/11426": "the reply says that it cannot answer",
    },
}


@pytest.mark.parametrize("name", PASSED_BUT_LABELLED_WRONG)
def test_only_the_listed_verdicts_differ_from_the_label(name):
    path = shared_data(f"public/{name}.jsonl")
    rows, verdicts = json_lines(path), rasero.check(path)
    assert [checked["id"] for checked in verdicts] == [row["id"] for row in rows]
    passed = {checked["id"] for checked in verdicts if checked["verdict"] == "correct"}
    labelled_right = {row["id"] for row in rows if row["published"]}
    assert passed - labelled_right == set(PASSED_BUT_LABELLED_WRONG[name])
    assert labelled_right - passed == set(FAILED_BUT_LABELLED_RIGHT[name])
