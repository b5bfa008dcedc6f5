"""`check` on rows that a careless reading would misjudge."""

import pytest
from support.studies import cli

import rasero


def verdict(response, truth="5", **more):
    return rasero.check([{"truth": truth, "response": response, **more}])[0]["verdict"]


@pytest.mark.parametrize(
    "formula",
    [
        r"\frac{\boxed{5}}{2}",
        r"\dfrac{1}{\boxed{5}}",
        r"\sqrt{\boxed{5}}",
        r"2^{\boxed{5}}",
        r"\boxed{5}\pi",
        r"\boxed{5}\,\sqrt{3}",
        r"\boxed{5}^2",
    ],
)
def test_a_box_that_is_only_part_of_a_value_does_not_pass(formula):
    assert verdict(f"So we get ${formula}$.") == "no_answer"


@pytest.mark.parametrize("formula", [r"\boxed{5}^\circ", r"\frac{10}{2} = \boxed{5}", r"\mathbf{\boxed{5}}"])
def test_a_box_that_is_the_whole_value_passes(formula):
    assert verdict(f"So we get ${formula}$.") == "correct"


def test_a_factor_outside_the_box_counts_for_an_expression():
    assert verdict(r"The area is $\boxed{5}\pi$.", r"5\pi") == "correct"


def test_a_value_taken_back_in_a_bracket_is_no_answer():
    assert verdict("Final answer: 5 (no, 6)") == "no_answer"
    assert verdict("Respuesta final: 5 (no 6)", lang="es") == "correct"


def test_a_terminals_colours_are_not_part_of_a_reply():
    assert verdict("\x1b[1;32mFinal answer: 5\x1b[0m") == "correct"


def test_a_tolerance_in_another_unit_than_the_answer_is_refused():
    with pytest.raises(rasero.BadInput, match="tolerance"):
        verdict("Final answer: 100", "4 km", tolerance="±250 m")


@pytest.mark.parametrize(("truth", "tolerance"), [("-0,5", "exact"), ("1,266", "exact"), ("3", "±0,125")])
def test_a_decimal_comma_between_semicolons_is_never_misread(tmp_path, truth, tolerance):
    path = tmp_path / "rows.csv"
    path.write_text(f"truth;tolerance;response\n{truth};{tolerance};Final answer: 3\n", "utf-8")
    with pytest.raises(rasero.BadInput, match="two readings"):
        rasero.check(path)


def test_a_file_with_no_rows_is_pointed_out():
    done = cli("check", "-", stdin="\n")
    assert (done.returncode, done.stdout) == (0, "")
    assert "no rows to judge" in done.stderr
