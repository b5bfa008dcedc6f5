"""Synthetic replies in the styles of chat models, each beside a near miss."""

import pytest

import rasero

METALS = {"choices": ["iron", "wood", "copper", "glass"]}
FINAL = "Final answer: "


def outcome(reply, truth, more):
    [checked] = rasero.check([{"response": reply, "truth": truth, **more}])
    return checked["verdict"]


@pytest.mark.parametrize(
    ("truth", "right", "miss", "more"),
    [
        ("A", "Answer:\n- A) iron\n- It conducts.", "Answer:\n- A\n- C", METALS),
        ("AC", "Answer:\nA) iron\nC) copper", "Answer:\n- A\n- C\n- D", METALS),
        ("18", "Final answer:\n- 18\n  - 9 and 9", "Final answer:\n- 18\n- 20", {}),
        ("Cali; Lima", "Final answer:\n1. Cali\n2. Lima", "Final answer:\n1. Cali\n2. Lima\n3. Quito", {}),
        ("18", "Answer: 20\n\nActually, the answer is 18.", "Answer: 18\n\nActually, the answer is 20.", {}),
        ("18", "\\boxed{18}\nWait, let me check: yes.", "\\boxed{18}\nWait, that's wrong. It is 20.", {}),
        ("18", "Exact Answer: 18", "Answer: 18\nI missed one.\nCorrected answer: 20", {}),
        ("18", "Respuesta: 20\nRespuesta corregida: 18", "Respuesta: 18\nCorrección: la respuesta es 20.", {}),
        ("18", "It is $\\boxed{18}$.", "It is not $\\boxed{18}$.", {}),
        ("18", "The answer is indeed 18.", "The answer is found by counting 18 apples.", {}),
        ("18", "1. Add.\n2. **Answer:** 18", "So \\boxed{20}.\n2. Answer: 18", {}),
        ("18", "Final answer: 18\nOr, put another way, a dozen and a half.", "Final answer:\n18\nor\n20", {}),
        ("18", "Respuesta: 18\nO sea, dieciocho", "Respuesta: 18\n\nO quizás 20.", {}),
        ("B", "Final answer: B\nA is a metal.", "Final answer: B\nC", METALS),
        ("18", "Answer - 18", "Answer: -18", {}),
        ("B", "The most likely answer is B.", "The least likely answer is B.", METALS),
    ],
)
def test_the_whole_answer_is_found(truth, right, miss, more):
    assert outcome(right, truth, more) == "correct"
    assert outcome(miss, truth, more) != "correct"


@pytest.mark.parametrize(
    ("truth", "right", "miss"),
    [
        ("18", "Ana bought a total of 18 red apples.", "Ana bought 18 fewer apples than Tom."),
        ("18", "Se necesitan 18 obreros.", "Nadie compró 18 manzanas."),
        ("18", "Gana 18 dólares al día.", "Excede 18 km."),
        ("18", r"\textbf{(C) } 18", "(a) 18, (b) 20"),
        ("18", "Ana needs 18 eggs", "We would need 18 measurements to answer"),
        ("18 km", "18 kilometres", "18 nautical miles"),
        ("18", "18 points", "18 point five"),
        ("18", "18 times a day", "18 times x"),
        ("18", "18 (checked)", "18 (wrong)"),
        ("18", "18 (I counted 2 rows)", "18 (I mean 20)"),
        ("18", "x = 18", r"x \not= 18"),
        ("18", "18 en total", "18 en adelante"),
        ("Yes", "Yes, it is.", "Yes, but only if n is odd."),
        ("No", "No, it is not.", "No, I'm not sure."),
        ("Sí", "Sí, es primo.", "Sí, no es primo."),
        ("2x", r"\frac{dy}{dx} = 2x", r"\sin x = 2x"),
        ("y = 2x", "y = x + x", r"\frac{dy}{dx} = 2x"),
        (r"\frac{x^3}{3}+C", r"\int x^2\,dx = x^3/3 + C", r"\int x^2\,dx = x^3/3"),
        (r"\sqrt2", r"|z| = \sqrt2", r"|x| = \sqrt2"),
        (r"\sqrt2", r"\max f = \sqrt2", r"\max f + 1 = \sqrt2"),
        (r"\sqrt2", r"\tan\theta = \sqrt2", r"\tan\theta \ge \sqrt2"),
        (r"2\sqrt5", "The side is **2√5** units long.", "The side is **2√5** squared."),
        (r"2\sqrt5", "El lado es igual a 2√5", "El lado no es igual a 2√5"),
        (r"2\sqrt5", r"\textbf{(B) } 2\sqrt5", "(B)2√5"),
        ("(3,-1)", "(x,y) = (3,-1)", "(y,x) = (3,-1)"),
        ("(3,-1)", r"\begin{cases}x=3\\y=-1\end{cases}", r"\begin{cases}y=3\\x=-1\end{cases}"),
        ("x=2, x=-5", "x_1 = -5, x_2 = 2", "y_1 = -5, y_2 = 2"),
        ("x_1=2, x_2=-5", "x_2 = -5, x_1 = 2", "x_1 = -5, x_2 = 2"),
    ],
)
def test_a_final_line_passes_and_its_near_miss_does_not(truth, right, miss):
    assert outcome(FINAL + right, truth, {}) == "correct"
    assert outcome(FINAL + miss, truth, {}) != "correct"
