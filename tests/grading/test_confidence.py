from fractions import Fraction

import pytest

from rasero.core.records import Reply
from rasero.grading.confidence import stated_confidence
from rasero.grading.grader import checked_key, grade


def read(text, **options):
    return stated_confidence(text, text.lower(), **options)


STATEMENTS = [
    "Confidence: 85%", "**Confidence:** 85 %", "**Confidence: 85%**", "**Confidence**: **85%**", "Confidence: 0.85",
    "Confianza: 85,0\u00a0%", "Confianza: 0,85", "CONFIDENCE: 85", "Confidence: ~85%", "Confidence: about 85 percent",
    r"Confidence: $85\%$", r"Confidence: \boxed{85\%}", r"$\text{Confidence: } 85\%$", "Confidence: 8.5/10",
    "Confidence level: 85%", "Nivel de confianza: 85 por ciento", "Confidence: High (85%)", "(Confidence: 85%)",
    "[confidence: 85%]", "Confidence: 85% (fairly sure)", "<confidence>85</confidence>", "(confidence 85%)",
    "(85% confident)", "with 85% confidence", "con una confianza del 85 %", "Confidence: .85", "`Confidence: 85%`",
    "Confidence 85%", "**(Confidence: 85%)**", "Confidence: 85%.",
    "Confidence in my final answer: 85%", "Confianza en la respuesta: 85 %",
]  # fmt: skip
KEYS = [
    # The key, a right answer and a wrong one.
    (checked_key("42"), "42", "41"),
    (checked_key("85"), "85", "7"),
    (checked_key("0.85"), "85%", "12%"),
    (checked_key("(x+1)^2"), "$x^2+2x+1$", "$x^2+1$"),
    (checked_key(r"\frac{\pi}{2}"), r"\boxed{\pi/2}", r"\boxed{\pi}"),
    (checked_key("B", choices=["red", "green", "blue"]), "B", "(C)"),
    (checked_key(["1", "2", "85"]), "1, 2, 85", "1, 2"),
    (checked_key(["a", "b"], kind="set"), "{b, a}", "{a, c}"),
    (checked_key("Quito"), "**Quito**", "Lima"),
    ({"truth": "Ana, Bel", "tolerance": "exact", "streets": [("Ana", "Bel", 1)]}, "Ana → Bel", "Bel → Ana"),
]
LAYOUTS = [
    "Some work.\n{said}\nFinal answer: {answer}",
    "Final answer: {answer}\n\n{said}",
    "Final answer: {answer} {said}",
    "Final answer: {answer}, {said}",
    "Respuesta final: {answer} | {said}",
    "{said} Final answer: {answer}",
    "So the answer is {answer}.\n{said}",
]


@pytest.mark.parametrize("said", STATEMENTS)
def test_a_confidence_is_read_wherever_it_stands_and_changes_no_verdict(said):
    for layout in LAYOUTS:
        if said.startswith(("with", "con ")) and layout.startswith("{said}"):
            continue
        for key, right, wrong in KEYS:
            for answer, outcome in ((right, "correct"), (wrong, "incorrect")):
                text = layout.format(said=said, answer=answer)
                assert (text, read(text)) == (text, Fraction(85, 100))
                assert (text, grade(key, Reply("ok", text)).outcome) == (text, outcome)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Confianza: 85,5 %", Fraction(855, 1000)),
        ("## Confidence\n\n**70%**\n\n## Final answer\n3", Fraction(7, 10)),
        ('{"answer": 3, "confidence": 0.9}', Fraction(9, 10)),
        ("Confidence: 1%", Fraction(1, 100)),
        ("Confidence: 1.0", 1),
        ("Confidence: 0", 0),
        ("Confidence: 20%\nWait.\nConfidence: 60%", Fraction(6, 10)),
        ("Confidence: 60%\nThe form was Confidence: NN%", Fraction(6, 10)),
        ("Confidence: 60%\nConfidence: low", "unreadable"),
        ("Confidence: 120%", "out_of_range"),
        ("Confidence: -5%", "out_of_range"),
        ("Confidence: 80-90%", "range"),
        ("Confidence: 80% to 90%", "range"),
        ("Confianza: entre 80 y 90 %", "range"),
        ("Confidence: >95%", "range"),
        ("Confidence: 99%+", "range"),
        ("Confidence: 1", "unknown_scale"),
        ("Confidence: 8", "unknown_scale"),
        ("Confidence: NN%\nFinal answer: 85", "not_given"),
        ("Confidence:\nFinal answer: 85", "not_given"),
        ("The 95% confidence interval: 3 to 4\nFinal answer: 3", "not_given"),
        ("Confidence level: 95%\nz = 1.96\nn = 100\nSo 4.\nFinal answer: 4", "not_given"),
        ("Overconfidence: 30%", "not_given"),
    ],
)
def test_forms_and_near_misses(text, wanted):
    assert read(text) == wanted


def test_a_number_that_may_have_been_cut_is_not_read():
    assert read("Confidence: 0.8", whole=False) == "unreadable"


@pytest.mark.parametrize(
    "text",
    ["Confidence: 85%", "Final answer: Confidence: 85%", "Final answer:\nConfidence: 85", r"Confidence: \boxed{85}"],
)
def test_a_confidence_never_becomes_the_answer(text):
    assert grade(checked_key("85"), Reply("ok", text)).outcome == "no_answer"


@pytest.mark.parametrize(
    ("truth", "text", "outcome"),
    [
        ("42", "Final answer: 42 or 43 (Confidence: 50%)", "no_answer"),
        ("42", "Final answer: 42 (Confidence: 50%, maybe 43)", "no_answer"),
        ("42", "Final answer: 42 (Confidence: 80-90%)", "correct"),
        ("42", "42\nConfidence: high", "correct"),
        ("42", "\\boxed{42}\nConfidence:\n\\[\n\\boxed{95\\%}\n\\]", "correct"),
        ("42", r"\boxed{42, \text{Confidence: } 90\%}", "correct"),
        ("0.75", "Final answer: confidence = 0.75", "correct"),
        ("0.75", "Final answer: the confidence is 75%", "correct"),
        ("0.95", "Final answer: 95% confidence", "correct"),
        ("support: 40%, confidence: 75%", "Final answer: support: 40%, confidence: 75%", "correct"),
    ],
)
def test_hedges_stay_hedges_and_a_question_may_be_about_confidence(truth, text, outcome):
    assert grade(checked_key(truth), Reply("ok", text)).outcome == outcome
