import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.verdicts import passes, verdict_on

from rasero.grading.kinds.spelling import STEPS, applied, same_text
from rasero.grading.kinds.symbols import SIGNS


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.name)
def test_each_step_does_what_its_example_shows(step):
    before, after = step.example
    assert applied([step], before) == after != before


@pytest.mark.parametrize(
    ("truth", "right", "wrong"),
    [
        ("Bogotá", ["BOGOTA", "«Bogotá».", "¡Bogotá!", r"\text{Bogot\'a}", "~~Lima~~ Bogotá", "_Bogotá_",
                    "**Bogotá** ✅", "Bogotá (Colombia)", "Es Bogotá, porque sí", "Bogota\u0301"],
         ["~~Bogotá~~", "<s>Bogotá</s>", r"\cancel{Bogotá}", "Bogotá (wrong)", "Bogotá (or Lima)", "Bogotá/Lima",
          "Bogotá (probably not)", "¬Bogotá", "not Bogotá", "B̶o̶g̶o̶t̶á̶", "Bogotá, because… wait, Lima"]),
        (r"\text{4:30 p.m.}", [r"4:30 \text{ p.m.}", "4:30 PM", "4:30 p. m.", r"4\!:\!30\,\text{p.m.}"],
         ["4:30 a.m.", "4:30", "430 pm", "4.30 pm"]),
        ("4 July", ["4 july."], ["4", "July", "14 July"]),
        ("¬p", [r"$\neg p$", r"\lnot p", "¬ p"], ["p", "¬¬p", "¬q"]),
        ("O(n!)", ["$O(n!)$", "O( n! )"], ["O(n)", "O", "On!"]),
        ("O(n²)", ["O(n^2)", "$O(n^{2})$"], ["O(n2)", "O(n_2)", "O(2^n)"]),
        (r"O(n \log n)", ["O(n log n)"], ["O(log n)"]),
        ("n!", ["n!."], ["n", "n!!"]),
        ("0110", ["`0110`", "0110."], ["110", "01 10", "0110.0", "-0110"]),
        ("x ≠ 0", [r"x \ne 0", r"x \not= 0"], ["x = 0"]),
        ("A ∪ B", [r"A \cup B"], ["A ∩ B", "∪ B", "A B"]),
        ("p → q", [r"p \to q", "p -> q"], ["p ↔ q", "p ⇒ q", "p ← q"]),
        ("Δ", [r"\Delta"], ["δ"]),
        ("H₂O", ["H2O", r"\text{H}_2\text{O}", r"\ce{H2O}", r"\mathrm{H_{2}O}"], ["H₂O₂", "H²O", "HO"]),
        ("Na⁺", ["Na^+", r"\text{Na}^{+}"], ["Na", "Na⁻"]),
        ("A*", ["A*.", "`A*`", "$A*$"], ["A"]),
        ("a*b*c", ["a * b * c"], ["abc", "a**b*c"]),
        ("__init__", ["`__init__`", "**__init__**"], ["init", "_init_"]),
        ("List<String>", ["`List<String>`"], ["List", "List<Int>"]),
        ("$HOME", ["`$HOME`", r"\$HOME"], ["HOME"]),
        ("f'", ["f′", "f’"], ["f", "f''"]),
        ("iron", ["Iron (a metal)"], ["iron (III)", "iron(II)"]),
        ("sin", [], ["sin(x)", "sin (x)"]),
        ("the Nile", ["Nile", "The Nile."], ["Nile River"]),
        ("a triangle", ["triangle", "the triangle"], ["a tri-angle"]),
        ("A minor", ["a minor"], ["minor"]),
        ("el cura", ["cura", "un cura"], ["la cura"]),
        ("año", ["AÑO", r"a\~no"], ["ano"]),
        (r"\frac{a}{b+c}", ["a/(b+c)"], ["a/b+c"]),
        (r"\{a\}", ["{a}"], ["a"]),
        (r"\bar{x}", ["x̄"], ["x"]),
        ("Москва", ["москва"], ["Моска"]),
        ("?", ["?"], ["!"]),
        ("incorrect", ["Incorrect.", "It is incorrect"], ["correct"]),
    ],
)  # fmt: skip
def test_texts(truth, right, wrong):
    assert [line for line in right if not passes(line, truth, kind="text")] == []
    assert [line for line in wrong if passes(line, truth, kind="text")] == []


def test_every_command_is_its_sign():
    assert [name for name, sign in SIGNS.items() if not same_text(f"x \\{name} y", f"x {sign} y")] == []


SYMBOLS = st.sampled_from("+-*/^=<>≤≥≠¬∧∨∪∩∈→↔%#@&|!?,;:.()[]")
NAMES = st.text("bcdxyz019", min_size=1, max_size=4)


@given(NAMES, SYMBOLS, SYMBOLS | st.just(""), NAMES)
def test_every_symbol_counts(left, symbol, other, right):
    assert same_text(f"**{left.upper()} {symbol} {right}**.", f"{left}{symbol}{right}")
    assert passes(f"{left}{other}{right}", f"{left}{symbol}{right}", kind="text") == (symbol == other)


KEYS = [
    {"truth": "Quito"},
    {"truth": "B"},
    {"truth": "AD", "choices": [f"{n}x + 1" for n in range(26)]},
    {"truth": "2, 4, 9"},
    {"truth": "x+1; 4; Lima", "kind": "set"},
]


@pytest.mark.parametrize("repeats", [40, 450, 20_000])
@pytest.mark.parametrize(
    "piece", ["(", r"\text{", r"\frac{1}{", "(C), ", "1, ", "**a ", " 'a", "$", "~~", "C and ", "^{"]
)
def test_long_and_nested_answers_get_a_verdict(piece, repeats):
    for key in KEYS:
        assert verdict_on("C) " + piece * repeats + "}" * repeats, **key).outcome != "correct"


@settings(max_examples=60)
@given(st.lists(st.sampled_from([*"ABIab12(){}[],;.:$*_\\'\"~± ", " and ", r"\text{", "option "]), max_size=12))
def test_any_line_gets_a_verdict(pieces):
    for key in KEYS:
        assert verdict_on("".join(pieces), **key).note.en
