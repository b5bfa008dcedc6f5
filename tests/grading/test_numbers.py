"""The `number` kind, and what the grader does for every kind. The cases are synthetic."""

import pytest

from rasero.core.errors import BadInput
from rasero.core.records import Reply
from rasero.grading.grader import checked_key, grade


def judged(line, truth, language="en", **more):
    reply = line if line.startswith("So ") else f"Final answer: {line}"
    return grade(checked_key(truth, language=language, **more), Reply("ok", reply), language)


KEYS = [
    (r"\frac{3}{8}", "0.375", None), (r"-\dfrac{1}{3}", "-1/3", None), (r"72,\!400", "72400", None),
    ("10{,}000", "10000", None), (r"35\%", "35", "percent"), (r"\$18.90", "18.9", "¤"), ("$1,200", "1200", "¤"),
    (r"-\$5", "-5", "¤"), ("$12$", "12", None), (r"90^\circ", "90", "°"), ("3.5 years", "3.5", "year"),
    (r"48\text{ m}^2", "48", "m^2"), (r"48\text{ square metres}", "48", "m^2"), ("x=12", "x = 12", None),
    ("5 3/4", "5.75", None), (r"-1\frac{1}{4}", "-1.25", None), ("045", "045", None), ("9.8 m/s²", "9.8", "m/s^2"),
    ("60 miles per hour", "60", "mi/h"), ("1,200 people", "1200", None), ("7.9 million", "7900000", None),
    (r"3 \times 10^{8}", "300000000", None), (r"0.\overline{3}", "1/3", None), ("−5 °C", "-5", "°c"),
    (r"100\text{ square units}", "100", None), (r"9^{\text{th}}", "9", None), ("12 years old", "12", "year"),
    ("20 €", "20", "€"), (r"\boxed{7}", "7", None), ("5 125/128", "5.9765625", None), (r"\frac9{19}", "9/19", None),
]  # fmt: skip


@pytest.mark.parametrize(("written", "truth", "unit"), KEYS)
def test_a_dressed_key_is_sealed_as_a_number(written, truth, unit):
    key = checked_key(written)
    assert (key["kind"], key["truth"], key.get("unit")) == ("number", truth, unit)
    assert judged(written, written).outcome == judged(truth, written).outcome == "correct"
    assert judged("31", written).outcome == "incorrect"
    unsealed = {"truth": written, "tolerance": "exact"}
    assert grade(unsealed, Reply("ok", f"Final answer: {truth}")).outcome == "correct"


@pytest.mark.parametrize(
    "truth",
    [
        r"7\pi", "4t", "3 x", "2i", "5!", "4 July", "4 de julio", "4 julio", "12 pm", "300 BC", "1990s", "3 north",
        "3 Musketeers", "¬5", "5♠", r"3 \pmod 7", "204_5", "x > 3", "2x = 4", "2, 4", "-2,1", "(3,5)", "3^4", "4:30",
        r"4(\sqrt3-1)", "5 or more", "5 dozen", "0.5 M", "12/10/1492", "Apollo 11", "3 red balls", "5 km north",
    ],
)  # fmt: skip
def test_a_key_that_says_more_than_a_number_is_not_one(truth):
    assert checked_key(truth)["kind"] != "number"
    assert judged(truth, truth).outcome == "correct"


@pytest.mark.parametrize(
    ("truth", "more", "cause"),
    [
        ("1,5", {}, "may be a list"),
        ("1,500", {"language": "es"}, "as a number"),
        ("1.500 personas", {"language": "es"}, "as a number"),
        ("1.2.3", {}, "set its kind"),
        ("192.168.100.200", {}, "set its kind"),
        ("Lima", {"kind": "number"}, "as a number"),
        ("5", {"kind": "numero"}, "unknown kind"),
        ("5 km", {"tolerance": "abs:1@9"}, "outside its own tolerance"),
    ],
)
def test_a_doubtful_key_is_refused_with_the_cause(truth, more, cause):
    with pytest.raises(BadInput, match=cause):
        checked_key(truth, **more)


PASS = {
    "4": [
        "4 (one for each side)", "4 (2 + 2)", "4 (n = 2)", "4 (C)", "4th", "4.º", "4<sup>th</sup>", "4!", "**4!**",
        "4 N", "4N", "4 Ω", "4m", r"$4\,\text{m}$", "4 a day", "4 times a week", "4 months", "4 metres squared",
        "4 - one for each side", r"So \boxed{4 \text{ cm}^2}", "4 (2^2)", "4 L", "4 A", r"$4\text{m}$", "$4$ apples",
    ],
    "5.75": ["5 3/4", "5¾", "5 ¾ cups", r"5\tfrac34", "23/4 = 5 3/4", "5.75 (5 3/4)"],
    "8.66": ["8.66 (5√3)", r"5\sqrt{3} \approx 8.66"],
    "40/3": ["40/3 ≈ 13.33", r"x = \frac{40}{3} \approx 13.3"],
    "5000000": ["$5m", "£5M", "5,000,000"],
    "4 km": ["4", "4 kilometres", "4km", "4 kilómetros al norte", "4,000 m = 4 km"],
    "$18": ["18", "18 dollars", "$18 per day", "18 pesos", "USD 18"],
    "90°": ["90 degrees", "90º", r"90^{\circ}"],
    "12 km/h": ["12 kph", "12 kilometers per hour", "12 km por hora", "12 km h⁻¹", r"12 \frac{\text{km}}{\text{h}}"],
    "48 m²": ["48 square meters", "48 metros cuadrados", "48 m2", "48 sq. m"],
    "x = 12": ["12", "x=12"],
    "35%": ["35", "35 percent", "The price of bread rises by 35%."],
    "18": ["Ana earns $18 a day.", "Ana gana 18 dólares.", "She left about 18 hours ago."],
    "125$ miles": ["125 miles"],
}  # fmt: skip
FAIL = {
    "4": [
        r"4(\sqrt3-1)", r"4 (\sqrt3-1)", r"$4\left(1+\sqrt2\right)$", "4 (x + 1)", "4(x)", "4(ab)", r"4\pi", "4x",
        "4y", "4a", "4 i", "4e", "4θ", "4xy", "4 x^2", "$4m$", r"So \boxed{4t}", r"So \boxed{4!}", "$4!$", r"\(4!\)",
        r"\boxed{4!}", "4 hundredths", "4 décimas", "4 dozen", "4 tens", "4 sixths", "4 lakh", "4 squared", "$4B", "4B",
        "4 - rent", "4 - the rent", "4 times the rent", "4 degrees below zero", "4 1/2", "4½", "4 sin x", "4 cos t",
        "~~4~~", "2 × 2", "2^2", "4 * x", r"4\sqrt{x}", "4_5", "4(2)", "4 x", r"So \boxed{4 (1 + 2)}",
    ],
    "0.5": [r"\frac{1}{2}x", r"\frac12(x+1)", r"\frac{1}{2} \pi", "1 1/2", r"\frac{12}{x}", r"\frac{1}{2}i"],
    "3.5": ["(3,5)", "[3,5)", "-3 1/2"],
    "40/3": ["40/3 ≈ 15.2", "2 × 40/3 ≈ 13.3", "13.33"],
    "20": ["20,000"],
    "1500": ["1.500"],
    "4 km": ["4 m", "4 miles", "4 km²", "4 km/h", "4%", "4 kg", "4000 m"],
    "50 cents": ["$50", r"\$50", "50 dollars"],
    "$18": ["€18", "18 cents"],
    "20 °C": ["20 °F", "20 degrees Fahrenheit", "20 K"],
    "48 m²": ["48 m", "48 cubic metres", "48 cm²"],
    "18": [
        "Ana earns over $18", "Ana doesn't earn $18", "Ana never earns $18", "Ana earns half of $18", "See step 18",
        "Ana earns $18 or $19", "Ana earns $18, Luis $20", "Ana stops after 18 km", "Ana no gana 18 euros",
        "Ana earns at least $18", "Ana earns -$18", "18 " + "word " * 2_000 + "or 19",
    ],
    "y = 3": ["x = 3"],
    "35%": ["35 km", "0.35%"],
}  # fmt: skip


@pytest.mark.parametrize(("truth", "line"), [(truth, line) for truth, lines in PASS.items() for line in lines])
def test_right_replies_pass(truth, line):
    assert judged(line, truth).outcome == "correct"


@pytest.mark.parametrize(("truth", "line"), [(truth, line) for truth, lines in FAIL.items() for line in lines])
def test_near_misses_fail(truth, line):
    assert judged(line, truth).outcome != "correct"


def test_another_unit_is_named_and_not_converted():
    same_number, other_number = judged("4 m", "4", unit="kilómetros"), judged("4000 m", "4 km")
    assert (same_number.outcome, other_number.outcome) == ("incorrect", "no_answer")
    assert "in m, and the key is in km" in same_number.note.en


@pytest.mark.parametrize(
    ("line", "truth", "language", "outcome", "ambiguous"),
    [
        ("1.500", "1500", "es", "correct", True),
        ("1.500", "1.5", "es", "correct", True),
        ("1.500", "7", "es", "incorrect", False),
        ("1,5", "1,5", "es", "correct", False),
        ("25%", "25", "es", "correct", False),
        ("1.500", "1.5", "en", "correct", False),
        ("1,125", "x = 1,1250", "es", "correct", True),
    ],
)
def test_a_verdict_says_when_it_rests_on_a_reading(line, truth, language, outcome, ambiguous):
    verdict = judged(line, truth, language)
    assert (verdict.outcome, verdict.details.get("ambiguous", False)) == (outcome, ambiguous)


def test_other_accepted_answers_have_kinds_of_their_own():
    outcomes = [judged(line, "4", also=["four", "-4"]).outcome for line in ("4", "Four", "-4.0", "5", "five")]
    assert outcomes == ["correct", "correct", "correct", "incorrect", "no_answer"]
    assert judged("4 m", "4 km", also=["4.0"]).outcome == "incorrect"
    assert judged("11", "0110", kind="text", also=["011"]).outcome == "incorrect"


def test_a_verdict_records_the_rule_that_found_it():
    assert judged(r"So \boxed{4}", "4").details["rule"] == "box"


LONG = "7" * 49_000


@pytest.mark.parametrize(
    "line",
    ["0." + LONG, f"{LONG}/{LONG}1", "½" * 200_000, "7" + " " * 300_000 + "x", "(" * 5_000 + "7" + ")" * 5_000],
    ids=["decimal", "fraction", "signs", "spaces", "nested"],
)
def test_an_answer_past_the_limits_is_not_read(line):
    assert judged(line, "7").reason == "not_a_value"


def test_the_longest_integers_are_read_and_written_whole():
    digits = "1234567890" * 10_000
    assert judged("-" + digits, "7").extracted == "-" + digits
    assert judged(digits + " (1.5)" * 200, digits).outcome == "correct"


def test_an_endless_html_entity_gets_a_verdict():
    assert judged("&#" + "1" * 5_000 + ";", "7").outcome != "correct"


@pytest.mark.parametrize(
    ("truth", "reply", "outcome"),
    [
        ("x=12", "x=12", "correct"),
        ("x=12", "$x=12$", "correct"),
        (r"t=\frac{1}{2}", r"t=\frac{1}{2}", "correct"),
        (r"t=\frac{1}{2}", r"\(t = 0.5\)", "correct"),
        ("x=12", "x=13", "incorrect"),
        ("x=12", "y=12", "no_answer"),
        ("x=12", "2x=12", "no_answer"),
        ("x=12", "x=12 or x=13", "no_answer"),
        ("x=12", "x=3*4=12", "no_answer"),
        ("12", "x=12", "no_answer"),
    ],
)
def test_a_bare_reply_may_name_only_the_keys_unknown(truth, reply, outcome):
    assert grade(checked_key(truth), Reply("ok", reply)).outcome == outcome
