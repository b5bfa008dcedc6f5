from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.studies import DATA, json_lines

from rasero.core.errors import BadInput
from rasero.core.records import Reply
from rasero.grading.grader import checked_key, grade
from rasero.grading.numerals import canonical, written
from rasero.grading.reasons import REASONS

CASES = json_lines(DATA / "answer-cases.jsonl")


def judged(response, truth, tolerance="exact", status="ok", language="en", **more):
    return grade({"truth": truth, "tolerance": tolerance, **more}, Reply(status, response), language)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_labelled_cases(case):
    verdict = judged(case["response"], case["truth"], case["tolerance"], case.get("status", "ok"), case["lang"])
    assert verdict.outcome == case["verdict"]


READ = {
    "42": [
        "42 km²", "42km2", "42 m/s²", "42 hab./km²", "42 €/m2", "USD 42", "US$42", "€42", "42 °C", "«42»",
        "<42>", "(42)", "[42]", "<b>42</b>", "42!", "42?", "**42** km.", "*42*", "__42__", "'42'.", "≈42",
        "~ 42", "unos 42", "aprox.42", "about 42 or so", "alrededor de 42", "42 más o menos", "42 ✅", "４２",
        r"\(42\)", r"$\boxed{\text{42}}$", r"\mathbf{42}\,\text{km}^2", r"42^\circ", r"\approx 42",
        r"42~\mathrm{km}", r"\textbf{42} \text{ celdas}", "C(7,2) × 2 = 42", "6*7=42", "x_{40} = 42",
        "x₄₀ = 42", "N(20) ≈ 42", "the distance is 42 km", "hay 42 manzanas", "La distancia es de 42 km",
        "Distancia: 42 km", "42 cells after 50 steps", "42, where n = 5", "42. Antes obtuve 60.",
        "42 because 6 × 7 = 42", "42 (not 60)", "42 (±0.5)", "42 (n = 7)", "42 [rounded from 41.8]",
        "42 km is the distance to zone 3", "42 - the total of 3 zones", "42 veces", "42×", "84/2",
        "4.2e1", "4,2·10^1", "4.2 x 10^1", "4.2*10**1", r"4{,}2 \times 10^{1}", "420e-1", "42.000000",
        "42 (o sea, 6 × 7)", "42 km al norte", "42 km a la redonda", "a total of 42", "42 cells at t = 50",
        "After 40 steps the state is 42", "41.8 → 42", "42 (the larger of 40 and 42)", "42<|im_end|>",
        "42 for n = 20", "42 km considerando v = 20", "42 at r = 20", "**42** Confidence: 95%", "20% of 210 = 42",
        "7 km per day × 6 days = 42 km", "210 km at 5 km/h = 42 h", "80 - base = 42", "1 + 2 + ... + 9 = 42",
        "2 × A = 42", "42 after 40 steps", "Tras 40 pasos, el estado es 42", "For n = 20, the total is 42",
        "42 celdas no urbanas", "42 (celdas con 2 o 3 vecinas)", "42 (might differ with seed 7)", "42 (80 vs 38)",
        r"42\,\text{K}", "42 mN", "42 W/(m·K)", r"\equiv 42 \pmod{100000}", r"\left.42\right.", "4.2 E1", "R$ 42",
    ],
    "-0.5": ["−1/2", r"-\frac12", r"\frac{-1}{2}", "-.5", "–0,5", "-½", "minus 0.5", "menos 0,5", "-$0.50"],
    "0.4": ["0.4 (or 40%)", "40 % o 0,4", "2/5 = 0.4", "2/5 (0.4)", "40 per cent", r"40\,\%"],
    "13.33": ["13.33 (or 40/3)", "40/3 ≈ 13.33", r"\frac{40}{3} \approx 13.33 \text{ km}", "40/3 ~ 13.33"],
    "1234567": ["1 234 567", r"1\,234\,567", "1{,}234{,}567", r"1,\!234,\!567", "1.234.567,00", "1~234~567"],
    "1000000": ["10^6", "10⁶", "1 millón", "1M", "1,000k", "mil = 1000 mil", "1×10<sup>6</sup>"],
    "1/6": [r"0.1\overline{6}", r"0{,}1\bar{6}"],
    "0.123456": ["0.123 456"],
}  # fmt: skip

UNREAD = {
    "hedged": [
        "42 or 43", "42-43", "42–43 km", "42 to 43", "de 42 a 43", "42, 43", "42; 43", "42 y 43", "42 ± 2",
        "x = 41 or x = 42", "x = 42, y = 43", "42 (maybe 43)", "42 (43 if rounding up)", "42 [o 43]",
        "42, or possibly 43", "42. No, 43", "42. Wait, it could be 43", "between 42 and 43", "42 km o 43 km",
        r"\boxed{42} \text{ or } \boxed{43}", "42 ~ 43", "42 (43?)", "42 43",
        r"2\frac{300}{100}", "42 (o 43", "42 km to 43 km", "42 (but 43 is also possible)",
        "42 (también vale 43)", "42 (if inclusive, 43)", "42 (or forty-three)", "42. Sorry, I meant 43.", "40% ~ 42%",
        "42, mejor dicho 43", "42 minutos con atajo y 43 sin atajo", "x = 41 / x = 42", "42 if open, otherwise 43",
    ],
    "not_a_value": [
        "42 + 1", "42 - 1", "42 * 2", "42^2", "42²", "2**42", "42/0", "42/2/3", "√42", "sqrt(42)", "42π",
        r"42\pi", "42 pi", "42 squared", "42n", "42(3+1)", "42:30", "> 42", "x ≥ 42", r"\le 42", "at least 42",

        "42 or more", "más de 42", "42+", "not 42", "it is not 42", "no es 42", "x != 42", "forty-two",
        "42 y medio", "4,2,1", "42,00,000", "1.234.56", "∞", "-inf", "1e1001", "42 = NaN", "3 de 42",
        "no se puede calcular con 42 datos", r"\frac{42}{x}", "42.5/2", "42 - x", "--42",
        "0.(42)", "42 h 30 min",
        "__import__('os').getpid()", "10^4.2", "42/e", "42*n", "42x^2", "42(n-1)", "42C12", "42 sin(30°)", "⌈42⌉",
        "42 out of 50", "42 x 42", "x ≠ 42", "⩾ 42", "42 is not the answer", "unable to compute for n = 42", "|42|",
        "42 septillion", "42x",
    ],
    "placeholder": ["<valor>", "**<value>**", "[value]", "…", "???", "<tu respuesta>"],
}  # fmt: skip


@pytest.mark.parametrize(("truth", "line"), [(t, line) for t, lines in READ.items() for line in lines])
def test_forms_that_are_read(truth, line):
    verdict = judged(f"Some working with 7.\nFinal answer: {line}", truth)
    assert (verdict.outcome, verdict.extracted) == ("correct", truth)


@pytest.mark.parametrize(("reason", "line"), [(r, line) for r, lines in UNREAD.items() for line in lines])
def test_forms_that_are_no_answer(reason, line):
    verdict = judged(f"Respuesta final: {line}", "42")
    assert (verdict.outcome, verdict.reason) == ("no_answer", reason)


@pytest.mark.parametrize(
    "response",
    [
        "**Final answer**: 42",
        "__Respuesta__ __final__\u00a0: 42",
        "Respuesta\u200b final：42",
        r"$$\text{Respuesta final: } 42$$",
        r"\boxed{\textbf{Final answer}: 42}",
        "$$\n\\text{Final answer: } 42\n$$\nThat took 3 steps.",
        "Final answer (km): 42",
        "La respuesta final es: 42",
        "The final answer is 42.",
        "Final Answer: The final answer is $\\boxed{42}$. I hope it is correct.",
        "## Final answer\n\n42",
        "Final answer:\r\n\r\n- 42\r\n",
        "Final answer:\n```text\n42\n```",
        "Final answer:\n\\[\n\\begin{aligned}\nx &= 6 \\times 7 \\\\\n&= 42\n\\end{aligned}\n\\]\n7 more",
        "Final answer: 42\nThat is my final answer.",
        "### Respuesta final:\nRespuesta final: 42",
        "\\boxed{42} and then \\boxed{7",
        "\\boxed{\\frac{84}{2}}",
        "<THINK>Final answer: 7</THINK>42",
        "$$\n42\n$$",
        "42 km",
        "Final answer: 7\nWait, I missed an edge. The final answer is 42.",
        "A draft gave \\boxed{7}.\n\n**Final Answer**\n42",
        "So $\\boxed{4.2} \\times 10^1$",
        "Final answer: ✅\n42",
        "It costs $$ a lot.\nFinal answer: 42\nChecked 3 ways.",
    ],
)
def test_places_where_an_answer_is_found(response):
    assert judged(response, "42").outcome == "correct"


@pytest.mark.parametrize(
    ("response", "status", "reason"),
    [
        ("  \n", "ok", "empty"),
        ("Final answer:", "ok", "empty"),
        ("6 × 7 = 42", "ok", "no_final_line"),
        ("42 digits is too many for me", "ok", "no_final_line"),
        ("42. Calculo primero", "ok", "no_final_line"),
        ("Final answer: 42<think>a</think>", "truncated", "truncated"),
        ("Step 42", "ok", "no_final_line"),
        ("First 7.\n42", "ok", "no_final_line"),
        ("Final answer: 42", "truncated", "truncated"),
        ("Final answer:\n42", "truncated", "truncated"),
        ("Final answer:\n$$\n42\n", "truncated", "truncated"),
        ("I cannot help with that.", "refused", "refused"),
        ("Final answer: 42\n", "timeout", "timeout"),
        ("Final answer: 42\n", "missing", "missing"),
    ],
)
def test_reasons(response, status, reason):
    assert judged(response, "42", status=status).reason == reason


def test_notes_show_the_comparison():
    assert judged("13.33", "13.3333", "abs:0.01").note.en == "|13.33 − 13.3333| ≤ 0.01"
    wrong = judged("4817263", "4817290")
    assert wrong.note.en == "4817263 ≠ 4817290; relative error 0.0000056, leading digits right: 5"
    assert "forma ambigua (20 | 20000), leída como 20000" in judged("20,000", "20000", language="es").note.es


def test_a_unit_settles_a_percentage():
    outcomes = [judged("25%", t, unit=u).outcome for t in ("25", "0.25") for u in ("percent", "share")]
    assert outcomes == ["correct", "incorrect", "incorrect", "correct"]


def test_a_band_may_have_its_own_centre():
    assert [judged(v, "1.693", "abs:0.12@1.71").outcome for v in ("1.83", "1.58")] == ["correct", "incorrect"]


@pytest.mark.parametrize(
    ("line", "outcome", "note"),
    [
        ("Ávila → BURGOS → dénia", "correct", "3, optimum 3"),
        ("Avila-Cadiz-Denia (3 minutos)", "correct", "3, optimum 3"),
        (r"$\text{Avila} \to \text{Burgos} \to \text{Denia}$", "correct", "3, optimum 3"),
        ("['Avila', 'Burgos', 'Denia']", "correct", "3, optimum 3"),
        ("Ruta: Avila, Burgos y Denia. Total: 3", "correct", "3, optimum 3"),
        ("The route from Avila to Denia is Avila (0) → Burgos (1) → Denia (3), 3 minutes", "correct", "optimum 3"),
        ("Avila → Burgos → Denia (o sea, no se repite ninguno)", "correct", "optimum 3"),
        ("Avila → Burgos → Denia (3) → Cadiz", "incorrect", "goes from Avila to Cadiz"),
        ("Avila, Burgos, Teruel, Denia", "incorrect", "no street from Burgos to Teruel"),
        ("Avila → Burgos → Denia. No, wait: Avila → Denia", "no_answer", "several"),
        ("Avila, Denia", "incorrect", "4, optimum 3"),
        ("Avila, Burgos, Cadiz, Denia", "incorrect", "no street from Burgos to Cadiz"),
        ("Denia, Burgos, Avila", "incorrect", "goes from Denia to Avila"),
        ("Avila, Denia o Avila, Burgos, Denia", "no_answer", "several"),
        ("3", "no_answer", "not a value"),
    ],
)
def test_routes(line, outcome, note):
    streets = [["Avila", "Burgos", 1], ["Burgos", "Denia", 2], ["Avila", "Cadiz", 2], ["Cadiz", "Denia", 1]]
    verdict = judged(f"Final answer: {line}", "Avila, Burgos, Denia", streets=[*streets, ["Avila", "Denia", 4]])
    assert verdict.outcome == outcome
    assert note in verdict.note.en


@pytest.mark.parametrize(
    ("line", "truth", "outcome"),
    [
        ("**bogota**.", "Bogotá", "correct"),
        ("Bogotá (Colombia)", "Bogotá", "correct"),
        ("el Amazonas", "Amazonas", "correct"),
        ("no es Bogotá", "Bogotá", "incorrect"),
        ("La capital es Bogotá.", "Bogotá", "correct"),
        ("The capital is Bogotá, because it has been since 1819.", "Bogotá", "correct"),
        ("Es el Amazonas", "Amazonas", "correct"),
        ("La capital es Lima.", "Bogotá", "incorrect"),
        ("La capital no es Bogotá.", "Bogotá", "incorrect"),
        ("The capital is not Bogotá.", "Bogotá", "incorrect"),
        ("Lima, and the second is Bogotá", "Bogotá", "incorrect"),
        ("Lima, porque la otra es Bogotá", "Bogotá", "incorrect"),
        ("Bogotá is too far", "Bogotá", "no_answer"),
        ("Bogotá. Wait, Lima.", "Bogotá", "no_answer"),
        ("Sí, porque 4 es par", "sí", "correct"),
        ("New York", "York", "incorrect"),
        ("B) Quito", "B", "correct"),
        ("The answer is option (b).", "B", "correct"),
        ("Opción B: Quito", "B", "correct"),
        ("C) Lima", "B", "incorrect"),
        ("B) Quito, C) Lima", "B", "no_answer"),
        ("A city", "A", "no_answer"),
        ("42", "42 personas", "correct"),
        ("12 am", "12 pm", "incorrect"),
        ("12/10/1492", "12/10/1492", "correct"),
        ("ano", "año", "incorrect"),
        ("C", "C++", "incorrect"),
        ("C", "C#", "incorrect"),
        ("C#", "C#", "correct"),
        ("Bogotá o Lima", "Bogotá", "no_answer"),
        ("no lo sé", "Bogotá", "no_answer"),
        ("[3, 1, 2]", ["3", "1", "2"], "correct"),
        ("3,1,2", ["3", "1", "2"], "correct"),
        ("0,5; 1,5", ["0.5", "1.5"], "correct"),
        ("1, 3, 2", ["3", "1", "2"], "incorrect"),
        ("3, 1", ["3", "1", "2"], "incorrect"),
        ("Lima, Quito y Cali", ["Lima", "Quito", "Cali"], "correct"),
    ],
)
def test_texts_and_lists(line, truth, outcome):
    assert judged(f"Final answer: {line}", truth).outcome == outcome


@pytest.mark.parametrize(
    ("truth", "tolerance"),
    [("1,5", "exact"), ("1/0", "exact"), ("", "exact"), ("5", "abs:-1"), ("5", "near"), ("Lima", "abs:1")],
)
def test_unusable_keys_are_refused(truth, tolerance):
    with pytest.raises(BadInput):
        checked_key(truth, tolerance)


def test_integers_of_any_size_keep_every_digit():
    digits = "7" * 9_000
    assert judged(f"Final answer: {digits}", digits).extracted == digits
    assert judged(f"Final answer: {digits[:-1]}8", digits).outcome == "incorrect"


WRAPPERS = ["{}", "**{}**", "${}$", "\\boxed{{{}}}", "≈ {} km2", "x = {}.", "`{}` (tras 3 pasos)", "€{}"]
MARKS = [("", "."), ("", ","), (",", "."), (".", ","), (" ", ","), ("\u202f", "."), ("\\,", "{,}")]


@st.composite
def written_numbers(draw):
    whole, sign = draw(st.integers(0, 10**30)), draw(st.sampled_from(["", "-", "−"]))
    decimals = draw(st.text("0123456789", max_size=6))
    value = Fraction(f"{whole}.{decimals}0")
    group, point = draw(st.sampled_from(MARKS))
    text = f"{whole:,}".replace(",", group) + (point + decimals if decimals else "")
    form = draw(st.sampled_from(["plain", "fraction", "scientific"]))
    if form == "fraction":
        bottom = draw(st.integers(1, 10**6))
        value = Fraction(whole, bottom)
        text = draw(st.sampled_from(["{}/{}", "{} / {}", "\\frac{{{}}}{{{}}}"])).format(whole, bottom)
    elif form == "scientific":
        power = draw(st.integers(-99, 99))
        raised = str(power).translate(str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"))
        tail = draw(st.sampled_from([f"e{power}", f"E{power:+}", f" × 10{raised}", f"\\cdot 10^{{{power}}}"]))
        value = Fraction(f"{whole % 10}.{decimals}0") * Fraction(10) ** power
        text = f"{whole % 10}{point}{decimals or 0}{tail}"
    language = "en" if point == "." else "es"
    return (-value if sign else value), draw(st.sampled_from(WRAPPERS)).format(sign + text), language


@given(written_numbers())
def test_a_number_in_any_form_is_read_back(case):
    value, text, language = case
    assert judged(f"Final answer: {text}", written(value), language=language).outcome == "correct"
    assert (
        judged(f"Final answer: {text}", written(value + Fraction(1, 10**110)), language=language).outcome == "incorrect"
    )


@given(st.fractions())
def test_written_and_canonical_are_inverses(value):
    assert canonical(written(value)) == value


PIECES = [
    *"0123456789.,-+/^()[]{}=%e \n$*²½٣",
    "Final answer:",
    "\\frac",
    "\\boxed{",
    " or ",
    "<think>",
    "10^",
]


@given(
    st.text() | st.lists(st.sampled_from(PIECES), max_size=25).map("".join),
    st.sampled_from(["", "Final answer: "]),
    st.sampled_from(["7", "Lima", ["1", "b"]]),
)
def test_arbitrary_text_gets_a_verdict(text, label, truth):
    verdict = judged(label + text, truth)
    assert verdict.reason in REASONS if verdict.outcome == "no_answer" else verdict.extracted is not None


@pytest.mark.parametrize(
    "piece",
    ["(", "{", "\\boxed{", "1,", "1 ", "final ", "= 1 km in ", "<think>", "*", " ", "1 or ", "9 in ", "\\frac{1"],
)
def test_a_long_hostile_reply_gets_a_verdict(piece):
    """A quadratic reader would not finish these."""
    for truth in ("7", "Lima"):
        assert judged("Final answer: " + piece * 40_000, truth).outcome != "correct"
        assert judged(piece * 40_000, truth).outcome != "correct"
