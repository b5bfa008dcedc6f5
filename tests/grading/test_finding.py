"""Where a reply's answer is found, and where it must not be."""

import re
from contextlib import suppress

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from rasero.core.records import Reply
from rasero.grading.finding import RULES, answers_in, final_answer, without_reasoning
from rasero.grading.finding.formats import apparent_marker, is_found_by, rules_asked
from rasero.grading.finding.scan import Scan, lines
from rasero.grading.grader import FINAL_LINE, checked_key, grade
from rasero.grading.reasons import Unanswered

DRAFT = "A guess.\nFinal answer: 30\nThat is off."
MARKINGS = [
    *((f"<{name}>", f"</{name}>") for name in ("think", "THINKING", "reasoning", "thought", "seed:think")),
    ("[THINK]", "[/THINK]"),
    ("◁think▷", "◁/think▷"),
    ("<|START_THINKING|>", "<|END_THINKING|><|START_RESPONSE|>"),
    ("<|begin_of_thought|>", "<|end_of_thought|><|begin_of_solution|>"),
    ("<|channel>thought\n", "<channel|>"),
    ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
    ("<|start|>assistant<|channel|>analysis<|message|>", "<|end|><|channel|>final <|constrain|>json<|message|>"),
    ("analysis", "assistantfinal"),
]


def verdict(response, truth="18", marker=None, status="ok"):
    return grade(checked_key(truth, "exact"), Reply(status, response), marker=marker)


def found(response, marker=None, status="ok"):
    try:
        answer = final_answer(Reply(status, response), marker)
    except Unanswered:
        return None
    return None if answer.bare else answer.text


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_each_rule_finds_its_example_and_the_verdict_names_it(rule, language):
    judged = verdict(rule.example.say(language), marker="A:")
    assert (judged.outcome, judged.details["rule"]) == ("correct", rule.name)


@pytest.mark.parametrize("rule", [rule for rule in RULES if rule.needs_the_word], ids=lambda rule: rule.name)
def test_a_rule_that_is_skipped_without_the_word_would_find_nothing(rule):
    for text in rule.example:
        for other in ("result", "solution", "resultado", ""):
            assert not list(rule.find(Scan(re.sub("(?i)answer|respuesta", other, text))))


@pytest.mark.parametrize(("opening", "closing"), MARKINGS)
def test_reasoning_is_removed_closed_unclosed_or_never_opened(opening, closing):
    assert without_reasoning(f"{opening}{DRAFT}{closing}32").strip() == "32"
    assert without_reasoning(f"{DRAFT}{closing}32").strip() == "32"
    assert without_reasoning(f"{opening}{DRAFT}").strip() == ""


@pytest.mark.parametrize(
    "response",
    [
        f"Here is my thought process: {DRAFT} Here is my response: 32",
        f"<think><reasoning>a</reasoning>{DRAFT}</think>32<|im_end|>",
        f"analysis{DRAFT}assistantcommentary to=python code{DRAFT}assistantfinal32",
        f"analysiswe guess. {DRAFT}assistantfinal32",
        f"<|channel|>final<|message|>32<|end|><|start|>assistant<|channel|>analysis<|message|>{DRAFT}",
    ],
)
def test_only_what_is_said_outside_the_reasoning_is_kept(response):
    assert without_reasoning(response).strip() == "32"


@pytest.mark.parametrize("text", ["Analysis: x < 3", "analysis of a[k] shows 4", "I think so.", "<reason>no</reason>"])
def test_other_text_is_left_alone(text):
    assert without_reasoning(text) == text


@pytest.mark.parametrize(
    "response",
    [
        "Final answer: 18\n\\boxed{20}\nAnswer: 20",
        "Final answer: 20\nOn reflection, the final answer is 18.",
        "Final answer: 18\nThe final answer is rounded to 2 places.",
        "Final answer: 18\nIf tax counted, the final answer would be 20.",
        "The final answer is the sum of 9 and 9.\n\\boxed{18}",
        "The final answer should be 2 digits long.\nSo \\boxed{18}",
        "Answer: 20\nNo: \\boxed{18}. The answer is 20.",
        "\\boxed{20}\n**Answer:** 18",
        "### Answer\n18",
        "#### 1. Count the 20 crates\nTwo are empty.\n#### Step 2\nThe answer is 18.",
        "Answer: Let's count 20 crates.\nTwo are empty, so the answer is 18.",
        "Since the text says 9 each, the answer is 18.",
        "According to Ohm's law, the answer is 18. It took 3 steps.",
        "I thought it was 20, but the answer is 18.",
        "The answer is 18. Is the answer 20? The answer is not 20.",
        "I think the answer is 18.",
        "Sumo.\nPor lo tanto, la respuesta correcta es: **18**",
        "<answer>\nNine twice.\nThe answer is 18.\n</answer>",
        '{"answer": 18, "check": {"answer": 20}}',
        '{"steps": [{"answer": 9}], "result": 1, "answer": "18"}',
        '{"result": {"note": "a } and \\"answer\\": 20", "answer": {"value": 18}}}',
        '{"final_answer": "18", "confidence": 0.9}',
        '{"answer": "\\frac{36}{2}"}',
        "\\boxed{18} and \\boxed{18}",
        "\\boxed{18}, as asked in \\boxed{}",
    ],
)
def test_the_first_tier_decides_and_within_it_the_last_match(response):
    assert verdict(response).outcome == "correct"


@pytest.mark.parametrize(
    "sentence",
    [
        "Suppose the answer is 18.",
        "If the answer is 18, then two are left.",
        "Let's say the final answer is 18.",
        "So the answer is 18?",
        "The answer is not 18.",
        "I don't think the answer is 18.",
        "It is not true that the answer is 18.",
        "My friend says the answer is 18.",
        "Some say that the answer is 18.",
        "The textbook states that the answer is 18.",
        "According to Ana, the answer is 18.",
        "The answer is 18, according to Ana.",
        "The answer would be 18, which is not among the options.",
        "A common wrong answer is 18.",
        "The answer is 18. Wait, that misses a crate.",
        "The answer is 18. Then again, the answer is not 18.",
        "Supongamos que la respuesta es 18.",
        "¿La respuesta es 18?",
        "La respuesta no es 18.",
        "No es cierto que la respuesta es 18.",
        "Según Ana, la respuesta es 18.",
        "El libro dice que la respuesta es 18.",
    ],
)
def test_a_supposition_question_denial_or_report_closes_nothing(sentence):
    assert found(f"Nine twice.\n{sentence}") is None


@pytest.mark.parametrize("line", ["Plan A: 18", "Q&A: 18", "DATA: 18", "a: 18", "A: 18\nB: 20"])
def test_a_marker_does_not_fire_inside_other_text(line):
    assert found(f"Nine twice.\n{line}", "A:") is None


@pytest.mark.parametrize(
    ("response", "text"),
    [
        (r"\boxed{-2} \quad \text{and} \quad \boxed{1}", "-2, 1"),
        (r"$x = \boxed{1}$, $x = \boxed{2}$", "1, 2"),
        (r"\boxed{20}, or perhaps \boxed{18}", "20 or 18"),
        (r"$\boxed{18}$ or 20.", "18 or 20"),
        (r"First \boxed{20}. Corrected, \boxed{18}", "18"),
        ('{"a": {"answer": 20}, "b": {"answer": 18}}', "20 or 18"),
        ('{"answer":[18,200]}', "18, 200"),
        ('{"answer": ["A", "D"]}', "A, D"),
        ('{"answer": 0.10000000000000000001}', "0.10000000000000000001"),
    ],
)
def test_several_answers_are_all_handed_on(response, text):
    assert found(response) == text


@pytest.mark.parametrize("before", ["", "\\boxed{3}\n", "$$\nThe final answer is 3\n"])
@pytest.mark.parametrize("line", ["Final answer: -1.5", "Respuesta final: 4/9\n"])
def test_the_short_cut_for_the_usual_ending_finds_what_the_rules_do(before, line):
    reply = Reply("ok", before + line)
    assert final_answer(reply) == final_answer(reply, marker="unused:")


def test_a_match_gives_way_only_to_later_ones():
    reply = Reply("ok", "The answer is (B).\nSo \\boxed{42}.\nThe answer is (C).")
    assert [answer.text for answer in answers_in(reply)] == ["42", "(C)."]


def test_a_cut_reply_needs_a_marked_answer_and_a_line_break():
    assert found("Answer: 18\nAlso", status="truncated") == "18"
    for response in ("Answer: 18", "The answer is 18.\nAlso", '{"answer": 18', "<answer>\n18"):
        assert found(response, status="truncated") is None


@pytest.mark.parametrize(
    "unit", ["\\boxed{", '{"answer":', "<answer>", "if the answer is ", "####\n", "<think", '{"\\']
)
def test_long_and_nested_replies_give_no_pass(unit):
    assert verdict(unit * 20_000, marker="A:").outcome != "correct"


@pytest.mark.parametrize(
    ("prompt", "rules"),
    [
        (FINAL_LINE.es, ("final_line",)),
        ("Put your final answer within \\boxed{}.", ("box",)),
        ('Finish with "the answer is (X)".', ("closing_statement",)),
        ("End with 'Answer: $LETTER'.", ("answer_line",)),
        ("Question: how many?\nAnswer:", ()),
    ],
)
def test_the_format_is_read_from_the_prompt(prompt, rules):
    assert rules_asked(prompt, None) == rules


def test_a_format_is_followed_only_by_the_answer_that_decides():
    assert is_found_by(["box"], Reply("ok", "The final answer is $\\boxed{18}$."), None)
    assert not is_found_by(["box"], Reply("ok", "\\boxed{1}\nFinal answer: 18"), None)


@pytest.mark.parametrize(
    ("ending", "marker"),
    [("A: 18", "A:"), ("Done. RESULT = 18", "RESULT ="), ("So we get 18.", "So we get"), ("I cannot say.", None)],
)
def test_the_marker_that_a_reply_seems_to_use(ending, marker):
    assert apparent_marker(Reply("ok", f"Nine twice.\n{ending}")) == marker


@pytest.mark.parametrize("text", ["", "\n", "a", "a\n\nb\n", "a\nb\nc\nd"])
@pytest.mark.parametrize("most", [-1, 0, 2])
def test_lines_read_one_at_a_time_are_those_of_a_split(text, most):
    assert list(lines(text, 1, most)) == text[1:].split("\n", most)


BOX_PIECES = [
    "So ", "is not ", "-", "\\(", "\\)", "\\[\n", "\n\\]", " $", "$", ".", "\n", "\\boxed{", "\\fbox{", "}", "18", " ",
    "\\frac{1}{2}", "x^{", "box", "\\pi", " or ", "\\%", "Answer: 3\n", "#### 4\n", "Confidence: 90%",
]  # fmt: skip


@given(
    st.lists(st.sampled_from(BOX_PIECES), max_size=5),
    st.sampled_from([("\\(", "\\)."), ("\\[\n", "\n\\]"), (" $", "$"), ("", "")]),
    st.lists(st.sampled_from(BOX_PIECES), min_size=1, max_size=2),
)
@example(["So ", "is not "], ("\\(", "\\)."), ["18"])
@example(["Answer: 3\n"], ("\\(", "\\)."), ["\\frac{1}{2}"])
def test_the_short_cut_for_a_closing_box_finds_what_the_rules_do(before, marks, inside):
    def answers(marker):
        with suppress(Unanswered):
            return list(answers_in(Reply("ok", text), marker))[:1]

    text = f"{''.join(before)}{marks[0]}\\boxed{{{''.join(inside)}}}{marks[1]}"
    assert answers(None) == answers("a marker turns the short cut off")
