"""Keys that are a sentence or a whole solution."""

import pytest

import rasero
from rasero.core.errors import BadInput


def passes(truth, response, **more):
    [checked] = rasero.check([{"truth": truth, "tolerance": "exact", "response": response, **more}])
    return checked["verdict"] == "correct"


@pytest.mark.parametrize(
    ("truth", "right", "wrong"),
    [
        (r"With 3, 4, 5 as sides, the area is $\boxed{6}$; we are done.", "6", "5"),
        (r"So $x = -\boxed{4}$.", "-4", "4"),
        (r"The domain is \[ \boxed{(1, 5]} \]", "(1,5]", "(1,5)"),
        (r"The roots are $\boxed{3}$ and $\boxed{7}$.", "3, 7", "7"),
        (r"The roots are $\boxed{1,2}$.", "1, 2", "1.2"),
        (r"Hence $\boxed{14,916}$ is the least.", "14916", "14, 916"),
        ("Half of 18 is 9. Final answer: 9", "9", "18"),
    ],
)
def test_the_key_is_the_answer_that_it_marks(truth, right, wrong):
    assert passes(truth, f"Final answer: {right}")
    assert not passes(truth, f"Final answer: {wrong}")


@pytest.mark.parametrize(
    "truth",
    [
        r"The width is $\boxed{3}$. Doubling it gives the length, which comes to $\boxed{6}$.",
        r"$x > \boxed{3}$",
        r"$x \le \boxed{3}$",
        r"$2\boxed{3}$",
        r"$\boxed{3}\pi$",
        r"$\boxed{3} + 1$",
        r"$\frac{1}{\boxed{3}}$",
        r"$\frac{1}{2}\boxed{3}$",
        r"$x > \boxed{3}$ and $\boxed{5}$",
        r"It is $\boxed{3",
    ],
)
def test_a_box_that_may_be_only_part_of_the_key_is_refused(truth):
    with pytest.raises(BadInput, match="Write the key alone"):
        passes(truth, "Final answer: 3")


def test_a_key_declared_as_text_stays_whole():
    assert not passes(r"Write \boxed{3}", "Final answer: 3", kind="text")


def test_a_display_formula_needs_no_colon_after_the_label():
    assert passes("9", "Three threes.\nAnswer \\[ 9 \\]")
    assert not passes("9", "Answer \\[ 9 \\] would be too many.\nI can't tell.")
