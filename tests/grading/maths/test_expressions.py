"""The expression kind, on made-up answers and their near misses."""

from concurrent.futures import ThreadPoolExecutor

import mpmath
import pytest

from rasero.core.errors import BadInput
from rasero.grading.finding import Found
from rasero.grading.kinds.expressions import Expression
from rasero.grading.maths import is_readable, same_value
from rasero.grading.maths.spelling import REWRITES
from rasero.grading.reasons import Unanswered

# A key, then answers that pass, then after ✗ answers that must not.
CASES = r"""
7\pi ¦ 7π ¦ 7*pi ¦ \pi\cdot 7 ¦ **7π** ¦ $7\pi$ square units. ¦ A = 7\pi \approx 21.99 ¦ 7π (≈ 21.99) ¦ 7π m ¦ The area is $7\pi$. ¦ 7π or about 22 ¦ 7\pi = 21.99 ✗ 7 ¦ -7π ¦ 7π r ¦ 21.99 ¦ 7π or 8π ¦ 7π, 8π ¦ not 7π ¦ 7π squared ¦ twice 7π ¦ 7π ≈ 50 ¦ 7π° ¦ 7π% ¦ less than 7π ¦ ~~7π~~ ¦ 7π, or maybe more ¦ 7π? ¦ 7π million ¦ ±7π ¦ 7π if r is odd ¦ 7π = 8π ¦ x > 7π ¦ x ≠ 7π
\frac{\sqrt2}{2} ¦ 1/√2 ¦ sqrt(2)/2 ¦ 2^{-1/2} ¦ \sin 45^\circ ¦ \cos\frac\pi4 ¦ {\sqrt2 \over 2} ¦ ½√2 ✗ \sqrt{2/2} ¦ 0.70710678 ¦ \sin 45
5\sqrt2\text{ cm} ¦ 5√2 ¦ \sqrt{50} centimetres ¦ 5√2 cm ≈ 7.07 cm ✗ 5√2 km ¦ 5\sqrt2\text{ cm}^2 ¦ 5√2 m
\pi ¦ 4\arctan 1 ¦ \cos^{-1}(-1) ¦ 180° ✗ \pi + 10^{-500} ¦ \pi + e^{-900} ¦ \pi + 10^{-5000} ¦ \pi + \cos(10^{-90}) - 1
\frac{\pi}{2^{999}} ¦ 2^{-999}\pi ✗ 2^{-998}\pi ¦ 0
0 ¦ \sin\pi ¦ \sqrt2\sqrt3-\sqrt6 ¦ e^{i\pi}+1 ✗ e^{-1000} ¦ \sqrt{10^{200}+1}-10^{100} ¦ 1/\tan(\pi/2) ¦ 0/0
81 ¦ 3^4 ¦ 3**4 ¦ 3⁴ ¦ \binom{9}{2}+45 ¦ 5!-39 ¦ \lfloor\sqrt{6561}\rfloor ¦ \log_2 2^{81} ✗ 9^{9^{9^9}} ¦ 8 1 ¦ 81!
\frac{23}{4}\pi ¦ 5\frac34\pi ¦ 5¾π ¦ 5.75π ✗ 5\cdot\frac34\pi
2+3i ¦ 3i+2 ¦ 2+\sqrt{-9} ¦ 2 + 3\mathrm{i} ✗ 2-3i ¦ 2 ¦ 5
x^2-4 ¦ (x+2)(x-2) ¦ x²−4 ¦ y = x^2-4 ¦ f(x) = x**2 - 4 ¦ x^2-4 = (x-2)(x+2) ✗ y^2-4 ¦ x^2-4 = 0 ¦ x^{2-4} ¦ X^2-4 ¦ x2-4
\sqrt{x^2} ¦ |x| ¦ \left|-x\right| ¦ abs(x) ✗ x ¦ -x
|x-100| ¦ |100-x| ✗ 100-x
|xy| ¦ |x||y| ✗ xy ¦ x|y|
\lceil x\rceil ¦ -\lfloor -x\rfloor ✗ \lfloor x\rfloor+1 ¦ x
x\sqrt{x} ¦ \sqrt{x^3} ¦ x^{3/2} ✗ x\sqrt{|x|}
\ln|x|+C ¦ \frac12\ln x^2 + C ¦ ln|x| + C, where C is a constant ✗ \ln x + C ¦ \ln|x| ¦ \log|x|+C
-12\sqrt[3]{3ab^2} ¦ 12∛(-3ab²) ✗ -12\sqrt{3ab^2}
2\sin b\cos a ¦ \sin(a+b)-\sin(a-b) ¦ 2 sen(b) cos(a) ✗ 2\sin a\cos b
\frac{n(n-1)}{2} ¦ \binom n2 ¦ \frac{n!}{2(n-2)!} ✗ \binom{n+1}{2}
m_{p} c^{2}(\gamma^{2}-1) \sin ^{2} \theta ¦ m_p c² (γ² − 1)(1 − cos²θ) ✗ m_e c^2(\gamma^2-1)\sin^2\theta ¦ m_p c^2(\gamma^2-1)\sin\theta^2
1\pm\sqrt{19} ¦ 1-√19, 1+√19 ¦ x = 1+√19 or x = 1-√19 ¦ x_1 = 1+√19, x_2 = 1-√19 ¦ \frac{2\pm\sqrt{76}}{2} ✗ 1+√19 ¦ 1±√19, 0 ¦ -1±√19
x=-1,3 ¦ 3, -1 ¦ x = 3 or x = -1 ¦ x = 3 and x = -1 ¦ \{-1,3\} ¦ x \in \{3,-1\} ✗ 3 ¦ (-1,3) ¦ y = 3, y = -1
y = 2x+1 ¦ 1+2x ¦ y-2x=1 ¦ 4x - 2y + 2 = 0 ✗ z = 2x+1 ¦ y > 2x+1 ¦ y = 2x+1 or y = 3 ¦ 0 = 0
2x+z=1 ¦ z = 1-2x ✗ 1 ¦ 2x+z ¦ x(2x+z)=x
x > 3 ¦ 3 < x ¦ (3,\infty) ¦ x \in (3, +∞) ¦ -x < -3 ¦ ]3, ∞[ ¦ \{x \mid x > 3\} ✗ x ≥ 3 ¦ x < 3 ¦ [3,∞) ¦ y > 3 ¦ 3 ¦ x = 3 ¦ x > 3 or x < 0
(1,6] ¦ 1 < x \le 6 ¦ 6 >= x > 1 ¦ x > 1 and x ≤ 6 ¦ (1,2) U [2,6] ✗ (1,6) ¦ [1,6] ¦ x > 1 or x ≤ 6 ¦ 1, 6
(-\infty,-20)\cup[2,\infty) ¦ k ≥ 2 or k < -20 ¦ [2,oo) U (-oo,-20) ¦ \mathbb{R}\setminus[-20,2) ✗ k ≥ 2 and k < -20 ¦ [2,∞)
k \geqslant 2$ or $k<-20:(-\infty,-20) \cup[2, \infty) ¦ k < -20 or k ≥ 2 ¦ (-∞,-20) ∪ [2,∞) ✗ k ≥ 2
x \neq \pm 5 ¦ x ≠ 5, x ≠ -5 ¦ x ≠ -5 and x ≠ 5 ¦ \mathbb{R} - \{5,-5\} ✗ x ≠ 5 ¦ x = ±5
(3,-1) ¦ \left(3, -1\right) ¦ x = 3, y = -1 ¦ y = -1 and x = 3 ¦ (x,y) = (3,-1) ¦ \begin{pmatrix}3\\-1\end{pmatrix} ✗ (-1,3) ¦ (5,2) ¦ [3,-1] ¦ (3,-1,0) ¦ \{3,-1\} ¦ x = 3 or y = -1
\{1,3\} ¦ {3, 1} ¦ 3, 1 ✗ (1,3) ¦ \{1\} ¦ \{1,2,3\} ¦ 1
f(2) < f(1) < f(4) ¦ f(4) > f(1) > f(2) ✗ f(3) < f(2) < f(5) ¦ f(1) < f(2) < f(4)
\begin{pmatrix}1&1/2\\0&2\end{pmatrix} ¦ \frac12\begin{bmatrix}2&1\\0&4\end{bmatrix} ¦ [[1, 0.5], [0, 2]] ✗ \begin{pmatrix}1&0\\1/2&2\end{pmatrix} ¦ \begin{vmatrix}1&1/2\\0&2\end{vmatrix}
3:4 ¦ 6 : 8 ¦ 3/4 ✗ 4:3 ¦ 3:4:1
(2, 30^\circ) ¦ (2, 30) ¦ (2, π/6) ✗ (2, 60°)
-\infty ¦ −∞ ¦ -infinity ✗ \infty ¦ -10^{99}
1000\pi ¦ 1,000π ¦ 1{,}000\pi ¦ 1e3 π ✗ 1.000π
"""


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


def test_other_kinds_can_ask_whether_two_texts_are_equal():
    assert same_value(r"\frac{3}{8}", "0.375") is True
    assert same_value("√2", "√3") is False
    assert same_value("Lima", "Mali") is None
    assert same_value("9^{9^{9^9}}", "1") is None
    assert is_readable(r"$2\pi$ cm")
    assert not is_readable("2 apples")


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
        assert all(pool.map(lambda pair: same_value(*pair), pairs))
        assert mpmath.mp.dps == 5
