import pytest

from rasero.core.records import Reply
from rasero.grading.grader import grade

KEY = {
    "truth": "Avila, Burgos, Denia",
    "tolerance": "exact",
    "streets": [["Avila", "Burgos", 1], ["Burgos", "Denia", 2], ["Avila", "Denia", 4]],
}


@pytest.mark.parametrize(
    ("line", "outcome"),
    [
        ("~~Avila → Burgos → Denia~~", "no_answer"),
        ("Avila → ~~Burgos~~ → Denia", "incorrect"),
        ("~~Avila → Denia~~ Avila → Burgos → Denia", "correct"),
        pytest.param("Avila → Burgos → Denia" + " and so on" * 3_000 + " → Avila", "no_answer", id="long"),
    ],
)
def test_a_route_is_read_whole_but_for_what_is_struck_out(line, outcome):
    assert grade(KEY, Reply("ok", f"Final answer: {line}")).outcome == outcome
