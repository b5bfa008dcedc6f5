"""Random formulas in three spellings, with SymPy as the oracle, and real keys with one thing spoilt."""

import random
import re

import pytest
import sympy
from support.studies import json_lines, shared_data

from rasero.core.errors import BadInput
from rasero.core.records import Reply
from rasero.grading.grader import checked_key, grade

x, y, theta = SYMBOLS = sympy.symbols("x y theta")
POINTS = [
    dict(zip(SYMBOLS, map(sympy.Rational, values), strict=True))
    for values in (("1.3", "0.7", "2.1"), ("-1.7", "2.3", "0.4"), ("0.6", "-1.9", "-1.1"), ("-2.2", "-0.3", "-2.6"))
]


def passes(truth, answer, kind=None):
    return grade(checked_key(truth, kind=kind), Reply("ok", f"Final answer: {answer}")).outcome == "correct"


def recipe(draw, depth):
    """Gives a formula as nested tuples, so that one part of it can be changed."""
    if depth == 0:
        return draw.choice(
            [x, y, theta, x, sympy.pi, sympy.sqrt(draw.randint(2, 12)), sympy.Integer(draw.randint(2, 9))]
        )
    operation = draw.choice(["+", "+", "-", "*", "*", "/", "^2", "^3", "sin", "cos", "root", "ln"])
    return (operation, recipe(draw, depth - 1), recipe(draw, draw.randrange(depth)))


def built(formula):
    if not isinstance(formula, tuple):
        return formula
    operation, a, b = formula[0], built(formula[1]), built(formula[2])
    return {
        "+": lambda: a + b, "-": lambda: a - b, "*": lambda: a * b, "/": lambda: a / (b**2 + 1),
        "^2": lambda: a**2 + b, "^3": lambda: a**3 + b, "sin": lambda: sympy.sin(a) * b,
        "cos": lambda: sympy.cos(a) * b, "root": lambda: sympy.sqrt(a**2 + 2) - b,
        "ln": lambda: sympy.log(a**2 + 2) + b,
    }[operation]()  # fmt: skip


def changed(draw, formula):
    """Changes one symbol, sign, exponent or bracket."""
    if not isinstance(formula, tuple):
        return draw.choice([-formula, *(symbol for symbol in SYMBOLS if symbol != formula)])
    operation, a, b = formula
    swaps = {"+": "-", "-": "+", "^2": "^3", "^3": "^2"}
    options = [(operation, changed(draw, a), b), (operation, a, changed(draw, b))]
    if operation in swaps:
        options.append((swaps[operation], a, b))
    if isinstance(a, tuple):
        options.append((a[0], a[1], (operation, a[2], b)))
    return draw.choice(options)


def spellings(formula):
    plain = str(formula).replace("log", "ln")
    unicode = re.sub(r"\*\*([23])(?!\d)", lambda power: "²³"[int(power[1]) - 2], plain).replace("**", "^")
    for name, sign in {"sqrt": "√", "pi": "π", "theta": "θ", "*": "·", "-": "−"}.items():
        unicode = unicode.replace(name, sign)
    return [plain, unicode, sympy.latex(formula, ln_notation=True)]


@pytest.mark.parametrize("seed", range(60))
def test_equal_formulas_pass_and_one_change_never_does(seed):
    draw = random.Random(seed)
    formula = recipe(draw, draw.choice([1, 2, 2, 3]))
    key, other = built(formula), built(changed(draw, formula))
    truth = draw.choice(spellings(key))
    for form in (key, sympy.expand(key), sympy.together(key)):
        assert [text for text in spellings(form) if not passes(truth, text, "expression")] == [], truth
    differs = any(abs((key - other).evalf(40, subs=point)) > 1e-20 for point in POINTS)
    assert [passes(truth, text, "expression") for text in spellings(other)] == [not differs] * 3, (truth, other)


SPOILERS = {
    "a minus dropped": ("-", ""),
    "a minus added": (r"^(?=[\d\\])(?!\\begin|\\pm|\\text|\\\$|\\mathrm|0\b)", "-"),
    "plus for minus": (r"(?<=[\w}])-", "+"),
    "minus for plus": (r"\+", "-"),
    "an end closed": (r"^\((?=[^()]*,)", "["),
    "an end opened": (r"\]$", ")"),
    "a root dropped": (r"\\sqrt(?:\[\d+\])?", ""),
    "π dropped": (r"\\pi", ""),
    "an exponent raised": (r"(?<=[a-z)])\^\{(\d+)\}", r"^{1\1}"),
    "a relation turned": (r"\\geq", r"\\leq"),
}


def is_bare(truth):
    return len(truth) < 90 and "boxed" not in truth


def test_real_keys_with_one_thing_spoilt_never_pass():
    keys = {row["answer"].replace("$", "") for row in json_lines(shared_data("public/banks/college_math.jsonl"))}
    for name in ("math-replies", "math-verify-cases"):
        keys |= {row["truth"] for row in json_lines(shared_data(f"public/{name}.jsonl")) if is_bare(row["truth"])}
    spoilt = {(key, re.sub(*spoiler, key, count=1)) for key in keys for spoiler in SPOILERS.values()}
    tried, passed = 0, []
    for key, answer in sorted(pair for pair in spoilt if pair[0] != pair[1]):
        try:
            passed += [(key, answer)] * passes(key, rf"$\boxed{{{answer}}}$")
            tried += 1
        except BadInput:
            continue
    assert passed == []
    assert tried > 800
