from string import ascii_uppercase

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.verdicts import passes, verdict_on

from rasero.core.errors import BadInput
from rasero.core.records import Reply
from rasero.grading.grader import checked_key, grade

CITIES = ["Lima", "Quito", "Cali", "La Paz"]
DRESSES = [
    "{}", "{}.", "({})", "({}).", "{})", "[{}]", "**{}**", "**({})**", "*{}*", "`{}`", '"{}"', "${}$", "__{}__",
    r"\text{{({})}}", r"$\boxed{{\textbf{{({})}}}}$", r"\(\boxed{{{}}}\)", r"\mathrm{{{}}}", "option {}", "Option ({})",
    "la opción {}", "La respuesta correcta es la {}", "inciso {})", "The correct choice is {}.", "{} is correct",
    "{} es la correcta", "{}, because the rest fail", "{} ✅", "({}) I think", "<{}>", "{}!",
    r"The final answer is $\boxed{{{}}}$. I hope it is correct.",
]  # fmt: skip


@given(st.sampled_from(ascii_uppercase), st.sampled_from(ascii_uppercase), st.sampled_from(DRESSES), st.booleans())
def test_a_letter_in_any_dress_names_its_option_and_no_other(letter, truth, dress, with_texts):
    choices = [f"statement {number}" for number in range(26)] if with_texts else None
    assert passes(dress.format(letter), letter, choices=choices)
    assert passes(dress.format(letter), truth, choices=choices) == (letter == truth)


@pytest.mark.parametrize("choices", [None, CITIES])
@pytest.mark.parametrize(
    "line",
    [
        "b", "(b)", "b) Quito", "la opción b", "Opción B: Quito", "B. Quito", "B - Quito", "B — Quito", "B: Quito",
        "B (Quito)", "(B) Quito.", "**B.** Quito", "**B) Quito**", "B, Quito", "Quito (B)", "Quito (option B)",
        "Quito, que es la opción B", "(B), not (A)", "B. Option A is wrong, and C fails too.", "B, I think",
        "B. A capital must be a city.", "B, a city in the Andes", "b) Quito, y no Lima", "B porque está a 2850 m",
        "(B)  (Note: this is an approximation.)", "B.- Quito", r"\textbf{(B)}\ \text{Quito}", "~~A~~ B",
        "Es la B", "B) Quito, la opción A es incorrecta", "(B) Quito, since P(A) = 0", "Ｂ", "B\\text{. Quito}",
        "B. Lima is in Peru, and Cali in Colombia.",
    ],
)  # fmt: skip
def test_ways_of_naming_b(line, choices):
    assert passes(line, "B", choices=choices)
    assert not any(passes(line, other, choices=choices) for other in "ACD")


@pytest.mark.parametrize("choices", [None, CITIES])
@pytest.mark.parametrize(
    "line",
    [
        "B or C", "(B) or (D)", "b o c", "B/C", "B, C", "B and C", "B y C", "BC", "(B)(C)", "B (or maybe C)", "B?",
        "B. Quito; C. Cali", "B) Quito, C) Cali", "B) Quito or C", "(B). Wait, actually (C).", "B. No, it is C.",
        "B, but C is also correct", "B, aunque también puede ser la C", "not B", "no es la B", "(B) is wrong",
        "B is not correct", "either A or B", "neither (A) nor (B)", "all except (B)", "~~B~~", r"\cancel{B}", "B+",
        "B-", "B + 1", "B = 5", "B^2", "B vitamins", "B's", "Bogotá", "(B) or Lima", "B if it is high, otherwise C",
        "None of the above", "B, C are both right", "A or (B)", "(A) (B) (C) (D)", "B. Actually, the answer is D",
        "B. Perdón, la C", "B & C", "B. No, C.", "B. Wait, no",
    ],
)  # fmt: skip
def test_lines_that_pass_for_no_letter(line, choices):
    assert not any(passes(line, letter, choices=choices) for letter in "ABCD")


@pytest.mark.parametrize(
    "line", ["A city", "I think so", "I cannot tell", "a la derecha", "e igual", "o no", "y además", "I'm unsure"]
)
def test_a_word_is_not_a_letter(line):
    assert verdict_on(line, line[0].upper()).reason == "not_a_value"


ROMAN = ["I only", "II only", "I and II", "I, II and III", "I", "III", "IV", "II or III", "None"]
BLOOD = ["O", "AB", "A", "B"]
ABOUT_OTHERS = ["Heat", "Light", "Both A and B", "Neither (A) nor (B)", "Either A or B"]
NUMBERS = ["4", "42", "0.5", "-4", "$1,200"]


@pytest.mark.parametrize(
    ("choices", "line", "named"),
    [
        (CITIES, "quito.", "B"), (CITIES, "The capital is Quito", "B"), (CITIES, "Quito, porque es la capital", "B"),
        (CITIES, "(Quito)", "B"), (CITIES, "B Quito", "B"), (CITIES, "A Lima", "A"), (CITIES, "la paz", "D"),
        (CITIES, "B) Lima", None), (CITIES, "B) Lima, because it is larger", None), (CITIES, "Lima (B)", None),
        (CITIES, "Quito or Lima", None), (CITIES, "Quito and Lima", None), (CITIES, "not Quito", None),
        (CITIES, "(F)", None), (CITIES, "B) Quito or Lima", None), (CITIES, "B (Lima)", None),
        (ROMAN, "I only", "A"), (ROMAN, "I and II", "C"), (ROMAN, "(C) I and II", "C"), (ROMAN, "E) I", "E"),
        (ROMAN, "I, II and III", "D"), (ROMAN, "(I)", "I"), (ROMAN, "(E) I and II", None), (ROMAN, "III", "F"),
        (ROMAN, "H. II or III", "H"), (ROMAN, "I) None", "I"), (ROMAN[:6], "I", "E"), (ROMAN, "I and III", None),
        (BLOOD, "AB", "B"), (BLOOD, "O", "A"), (BLOOD, "C) A", "C"), (BLOOD, "(D) B", "D"), (BLOOD, "A", "A"),
        (BLOOD, "C) B", None), (BLOOD, "C. A", "C"), (["b", "a"], "a", None),
        (ABOUT_OTHERS, "Both A and B", "C"), (ABOUT_OTHERS, "C. Both A and B", "C"),
        (ABOUT_OTHERS, "(D) Neither (A) nor (B)", "D"), (ABOUT_OTHERS, "E) Either A or B.", "E"),
        (ABOUT_OTHERS, "A and B", None), (ABOUT_OTHERS, "A) Both A and B", None),
        (NUMBERS, "42", "B"), (NUMBERS, r"\frac{1}{2}", "C"), (NUMBERS, "1200 dollars", "E"), (NUMBERS, "−4", "D"),
        (NUMBERS, "(D) -4", "D"), (NUMBERS, "(A) 42", None), (NUMBERS, "(A) 1/2", None), (NUMBERS, "(C) 1/2", "C"),
        (NUMBERS, "4 or 42", None), (NUMBERS, "6 × 7", None), (NUMBERS, "420", None), (NUMBERS, "42 (B)", "B"),
        (NUMBERS, "A - 4", "A"), (NUMBERS, "B) - 4", None),
        (NUMBERS, "42, which is not among the options", None), (CITIES, "B) Quito and Lima", None),
        (CITIES, "B; however, D could work", None), (NUMBERS, "A. -4", None),
        (["AA", "Aa", "aa"], "Aa", "B"), (["5", "5", "6"], "5", None), (["5", "5", "6"], "B) 5", "B"),
        (["Yeast", "E. coli", "A virus", "T cells", "Algae"], "E. coli", "B"),
        (["Yeast", "E. coli", "A virus", "T cells", "Algae"], "E. coli, because it is a bacterium", "B"),
        (["Yeast", "E. coli", "A virus", "T cells", "Algae"], "A virus", "C"),
        (["No", "Wait, or not", "It is wrong"], "B) Wait, or not", "B"), (["Yes", "No"], "B. No.", "B"),
        ([r"$\sqrt{2}$", r"$2\sqrt{2}$"], "2√2", "B"), ([r"$\sqrt{2}$", r"$2\sqrt{2}$"], r"\sqrt{8}", "B"),
        (["5 m", "5 km"], "5", None), (["5 m", "5 km"], "5 kilometres", "B"),
    ],
)  # fmt: skip
def test_options_that_could_mislead(choices, line, named):
    passing = [letter for letter in ascii_uppercase[: len(choices)] if passes(line, letter, choices=choices)]
    assert passing == ([named] if named else [])


@pytest.mark.parametrize(
    "line",
    [
        "D. Heat moves by conduction or by radiation.",
        "(D) Both (A) and (C)",
        "D) Vitamins A or C",
        "D) No",
        "D) No, because the lease is void",
        "D. Wait until it cools",
        "(D) O positive",
    ],
)
def test_an_unknown_text_after_the_letter_is_no_hedge(line):
    assert passes(line, "D")


WORDS = ["or", "not", "maybe", "A", "B", "(C)", "I", "and", "cannot", "is", "wrong", "o", "y", "5", "no,", "D.", "wait"]


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=8), st.sampled_from(["B) {}", "(B) {}.", "**B.** {}"]))
def test_an_options_text_is_no_hedge_whatever_its_words(words, dress):
    text = " ".join(["this", *words])
    assert passes(dress.format(text), "B", choices=["one", text, "three", "four"])
    assert verdict_on(dress.format(text), "B", choices=[text, "two", "three", "four"]).outcome == "no_answer"


@pytest.mark.parametrize("truth", ["AD", "A, D", ["D", "A"], ["Lima", "La Paz"]])
def test_several_letters_are_a_set(truth):
    for line in ["AD", "DA", "D, A", "A,D", "a y d", "(A) and (D)", "A) Lima, D) La Paz", "Lima y La Paz", "A D",
                 "options A and D", "las opciones A y D",
                 "**A**, **D**", "A; D.", "[A, D]", "Both A and D"]:  # fmt: skip
        assert passes(line, truth, choices=CITIES), line
    for line in ["A", "A, B, and D", "ABD", "A or D", "A, D, maybe B", "A) Lima, D) Cali", "A, not D", "ADD"]:
        assert not passes(line, truth, choices=CITIES), line


@pytest.mark.parametrize("truth", ["B", "b", "(B)", r"\text{(B)}", r"\(\boxed{B}\).", "Quito", "B) Quito", ["B"]])
def test_a_key_is_sealed_as_its_letter(truth):
    key = checked_key(truth, choices=CITIES)
    assert (key["kind"], key["truth"]) == ("choice", "B")


@pytest.mark.parametrize(
    ("truth", "choices"),
    [("E", CITIES), ("Cusco", CITIES), ("B) Lima", CITIES), ("5", ["5", "5"]), ("A", list(map(str, range(27))))],
)
def test_a_key_that_names_no_one_option_is_refused(truth, choices):
    with pytest.raises(BadInput):
        checked_key(truth, choices=choices)


def test_a_match_that_names_no_option_gives_way():
    reply = Reply("ok", "So the height is \\boxed{2850}.\nThe answer is (B).")
    assert grade(checked_key("B", choices=CITIES), reply).outcome == "correct"
