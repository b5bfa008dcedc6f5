"""The expression kind, on made-up answers and their near misses."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import mpmath
import pytest

from rasero.core.errors import BadInput
from rasero.grading.finding import Found
from rasero.grading.kinds.expressions import Expression
from rasero.grading.maths.spelling import REWRITES
from rasero.grading.reasons import Unanswered

CASES = Path(__file__).with_name("cases.txt").read_text("utf-8")
"""Each line has a key, then answers that pass, then after ✗ answers that must not."""


def verdict(truth, answer, language="en", tolerance="exact"):
    try:
        return Expression().judge(Found(answer, 0), {"truth": truth, "tolerance": tolerance}, language)
    except Unanswered as nothing:
        return nothing.verdict()


def passes(*arguments, **options):
    return verdict(*arguments, **options).outcome == "correct"


@pytest.mark.parametrize("line", CASES.strip().splitlines(), ids=lambda line: line.split(" ¦ ")[0])
def test_equal_answers_pass_and_near_misses_do_not(line):
    right, wrong = (half.split(" ¦ ") for half in line.split(" ✗ "))
    assert [answer for answer in right if not passes(right[0], answer)] == []
    assert [answer for answer in wrong if passes(right[0], answer)] == []


@pytest.mark.parametrize("rewrite", REWRITES, ids=lambda rewrite: rewrite.name)
def test_each_rewrite_does_what_its_example_says(rewrite):
    before, after = rewrite.example
    assert rewrite.apply(before) == after != before


def test_spanish_has_decimal_commas_and_its_own_words():
    assert passes(r"2.5\pi", "2,5π", "es")
    assert not passes(r"2.5\pi", "2,5π", "en")
    assert passes("(1.5, 2]", "(1,5; 2]", "es")
    assert passes("(1, 5)", "(1,5)", "es")
    assert passes(r"\pm 2", "x = 2 y x = -2", "es")
    assert passes(r"\pm 2", "x = 2 o x = -2", "es")
    assert verdict(r"\sqrt2", "√2 o √3", "es").reason == "hedged"


def test_a_tolerance_applies_to_constants():
    assert passes(r"\sqrt2", "1.414", tolerance="abs:0.001")
    assert passes(r"x = \sqrt2", "x ≈ 1.41", tolerance="rel:0.01")
    assert not passes(r"\sqrt2", "1.41", tolerance="abs:0.001")
    assert not passes(r"\sqrt2", "-1.414", tolerance="rel:0.01")


@pytest.mark.parametrize(
    ("truth", "tolerance", "cause"),
    [("x+", "exact", "cannot read"), ("x+1", "abs:1", "has variables"), ("√2", "abs:0.1@3", "outside its own")],
)
def test_a_bad_key_is_refused_with_its_cause(truth, tolerance, cause):
    with pytest.raises(BadInput, match=cause):
        Expression().checked({"truth": truth, "tolerance": tolerance}, "en")


def test_the_note_says_when_only_the_form_differs():
    assert verdict("(x+2)(x-2)", "x^2-4").details == {"other_form": True}
    assert verdict("(x+2)(x-2)", "y = (x − 2)·(x + 2)").details == {}


def fits(truth):
    return Expression().fits({"truth": truth, "tolerance": "exact"}, "en")


def test_only_mathematics_is_taken_for_an_expression():
    others = (
        "Bogotá ¦ cat ¦ abc ¦ No ¦ New York ¦ 4 July ¦ 2024-01-05 ¦ 5/1/2024 ¦ 1990-1995 ¦ 4:30 ¦ 10 am ¦ O(n!) ¦ "
        "O(n^2) ¦ ¬p ¦ 42 ¦ 3/8 ¦ x-ray ¦ B-52 ¦ H2O ¦ H_2O ¦ CO₂ ¦ C++ ¦ N/A ¦ km/h ¦ 3D ¦ 2nd ¦ 1990s ¦ A ∪ B ¦ "
        "2, 4, 9 ¦ (B) ¦ R2D2 ¦ yes or no ¦ TCP/IP ¦ Help! ¦ AC/DC ¦ A+ ¦ t-test ¦ Li, Wu ¦ 204_5 ¦ Na + Cl ¦ "
        "my_var ¦ len(x) ¦ f(x) ¦ Ctrl+C ¦ pH 7 ¦ DNA + RNA ¦ a[i] ¦ 5-HT ¦ 80s"
    )
    assert [text for text in others.split(" ¦ ") if fits(text)] == []
    formulas = (
        r"7\pi ¦ \pi ¦ √2 ¦ a - b ¦ 4t ¦ 3 x ¦ -i ¦ x>3 ¦ (1,6] ¦ \pm 2, 1 ¦ 3^{6} ¦ \infty ¦ $k=\frac{F}{R-L}$ ¦ 2xy"
    )
    assert [text for text in formulas.split(" ¦ ") if not fits(text)] == []


@pytest.mark.parametrize(
    "answer",
    [
        "(" * 900 + "x" + ")" * 900, "-" * 500 + "1", "2^" * 250 + "2", "√" * 500 + "2", "x" * 10**6, "99999999!",
        "1e999^{999}", "e^{e^{e^{e^9}}}", r"\binom{10^{999}}{2999}", "±1" * 200, r"\sin(10^{600})+" * 50 + "1",
        "__import__('os').getcwd()", "{}", "1/0", r"\max(1)", r"\frac", "∞-∞", "x=" * 250 + "1",
    ],
    ids=lambda answer: answer[:20],
)  # fmt: skip
def test_hostile_answers_neither_pass_nor_raise(answer):
    assert not any(passes(truth, answer) for truth in ("x+1", r"\sqrt3", "(1,2]", r"\pm 3"))


def test_threads_and_a_users_mpmath_do_not_disturb_each_other():
    pairs = [(f"√{n}*10^{n}*π", f"π*10^{n}*{n}/√{n}") for n in range(2, 90)]
    with mpmath.workdps(5), ThreadPoolExecutor(8) as pool:
        assert all(pool.map(lambda pair: passes(*pair), pairs))
        assert mpmath.mp.dps == 5
