"""Reading a reply, for every built-in problem: what is forgiven, and what never passes."""

import json
import re
from functools import cache

import pytest

from rasero.core.records import Reply
from rasero.core.words import Voice
from rasero.protocols.certified.cases import case_blocks
from rasero.protocols.certified.families import FAMILIES
from rasero.protocols.certified.judging import judge_answer

NEVER_RIGHT = [
    "1.5", "-1", "true", "false", "null", "NaN", "Infinity", "1e400", "9" * 5000, '"x y"', '""', '"\\ud800"', "[[]]",
    '{"x": 1}', "[" * 3000 + "]" * 3000, '{"a":' * 1500 + "1" + "}" * 1500,
]  # fmt: skip


@cache
def key_of(family):
    return family.item(1, 1, 0).key


@pytest.fixture(params=FAMILIES, ids=lambda family: family.kind)
def key(request):
    return key_of(request.param)


def judged(key, response, status="ok"):
    verdict = judge_answer(key, Reply(status, response))
    assert "fault" not in verdict.details
    (verdict.note.en + verdict.note.es).encode()
    return verdict


def holed(part):
    """Copies of some JSON, each with "HOLE" in place of one of its parts."""
    yield "HOLE"
    if isinstance(part, dict):
        yield from (part | {name: copy} for name in part for copy in holed(part[name]))
    elif isinstance(part, list):
        yield from ([copy, *part[1:]] for first in part[:1] for copy in holed(first))


@pytest.mark.parametrize("bad", NEVER_RIGHT, ids=lambda bad: bad[:8])
def test_a_malformed_part_never_raises_or_passes(key, bad):
    for copy in holed(key["reference"]):
        response = json.dumps(copy).replace('"HOLE"', bad)
        assert judged(key, response).outcome != "pass", response[:300]


def test_a_malformed_answer_can_be_drawn(key):
    for copy in holed(key["reference"]):
        for bad in ("1.5", "null", '{"x": [1]}', "[" * 3000 + "]" * 3000):
            assert list(case_blocks(key, Reply("ok", json.dumps(copy).replace('"HOLE"', bad)), Voice("es")))


def test_a_key_given_twice_never_passes(key):
    whole = json.dumps(key["reference"])
    for name in re.finditer(r'"\w+": ', whole):
        assert judged(key, f"{whole[: name.start()]}{name[0]}0, {whole[name.start() :]}").outcome != "pass"


@pytest.mark.parametrize(
    "written",
    [
        lambda whole: f"First {{a: 1}}.\n```json\n{json.dumps(json.loads(whole), indent=2)}\n```\nConfidence: 90%",
        lambda whole: whole.replace('"', "'"),
        lambda whole: whole.replace('"value"', '"Value"').replace("}", ",}"),
        lambda whole: f'{{"answer": {whole}}}',
        lambda whole: f'{{"value": 0, "solution": [], "proof": {{}}}} No, wait: {whole}',
        lambda whole: f'{whole}\nThat has the form {{"value": V, "solution": …, "proof": …}}.',
        lambda whole: re.sub(r'"value": (\d+)', r'"value": \1.0', whole),
        lambda whole: f"```json\n{whole[:-1]}\n```\nThat is wrong. Again:\n```json\n{whole}\n```",
        lambda whole: f'{{"value": 0, "solution": [["A", ... no.\n\n{whole}\nDone.',
        lambda whole: f'{whole} In short, {whole.split(",")[0]}, "solution": [...], "proof": {{...}}}}',
        lambda whole: re.sub(r'\[("[^][]*)\]', r"(\1)", whole),
        lambda whole: re.sub(r'\[("\w+"), ("\w+"), (\d+)\]', r'{"flow": \3, "from": \1, "to": \2}', whole),
        lambda whole: re.sub(r'"\w+"', r"\\text{\g<0>}", whole.replace("{", r"\left\{").replace("}", r"\right\}")),
        lambda whole: whole.replace(", ", r",\ "),
    ],
)
def test_what_changes_no_meaning_is_forgiven(key, written):
    assert judged(key, written(json.dumps(key["reference"]))).outcome == "pass"


def test_a_broken_last_answer_is_not_replaced_by_a_draft(key):
    whole = json.dumps(key["reference"])
    assert judged(key, f"{whole} Or rather {whole[:-3]}").reason == "not_a_value"
    assert judged(key, whole[:-3], "truncated").reason == "truncated"
    assert judged(key, f"<think>{whole}</think> I give up.").outcome == "no_answer"


def test_an_answer_inside_or_before_a_broken_one_does_not_stand_for_it(key):
    whole = json.dumps(key["reference"])
    for response in (
        f'{{"value": 0, "draft": {whole}, "solution": [',
        f'{{"value": 0, "solution": [[[[ no. {whole} Or rather {whole[:-3]}',
        f'{whole} Or rather {{"value": 0, "solution": [ as in {{"value": V, "solution": …}}',
    ):
        assert judged(key, response).reason == "not_a_value"


@pytest.mark.parametrize("rest", ["", ', "solution": [...], "proof": {...}'])
def test_an_answer_whose_value_is_taken_back_does_not_pass(key, rest):
    whole = json.dumps(key["reference"])
    assert judged(key, f'{whole} No, I was wrong: {{"value": 999{rest}}}').reason == "hedged"


@pytest.mark.parametrize("proof", [None, "It is plainly the best.", ["First,", "and then."], {}, []])
def test_prose_is_no_proof(key, proof):
    verdict = judged(key, json.dumps(key["reference"] | {"proof": proof}))
    assert (verdict.outcome, verdict.details["proof_error"]) == ("partial", "MISSING_PROOF")


def test_a_huge_proof_leaves_the_other_checks_standing(key):
    verdict = judged(key, json.dumps(key["reference"] | {"proof": {"labels": [1] * 150_000}}))
    assert (verdict.outcome, verdict.details["proof_error"]) == ("partial", "MALFORMED")


@pytest.mark.parametrize("error", [-1, 1])
def test_a_checked_answer_that_contradicts_the_key_is_a_fault(key, error):
    verdict = judge_answer(key | {"optimum": key["optimum"] + error}, Reply("ok", json.dumps(key["reference"])))
    assert "BUG IN RASERO" in verdict.details["fault"]
