"""T5: a long sum, with no step that is hard."""

from rasero.core.draws import Draws
from rasero.core.words import Words
from rasero.protocols.urban.levels import sizes
from rasero.protocols.urban.question import Question, trace
from rasero.protocols.urban.theory import CLOSED, Theory

theory = Theory(
    "squares",
    Words("Sum of squares", "Suma de cuadrados"),
    idea="Many easy steps, all of which must be right.",
    formula="Σ x²",
    reference="Henri Bergson.",
    part="tasks",
)

_READINGS = [
    4821, 3990, 5172, 4408, 3765, 6011, 2987, 5540, 4123, 3876, 5298, 4710, 3654, 6102, 2890,
    5471, 4019, 3788, 5630, 4255, 3912, 6044, 2976, 5388, 4187, 3801, 5519, 4630, 3745, 6088,
]  # fmt: skip


def sum_of_squares(readings: list[int]) -> Question:
    squares = [reading**2 for reading in readings]
    return Question(
        Words(
            "The list x holds the energy, in Wh, that some street lights used.",
            "La lista x recoge la energía, en Wh, que consumieron unas farolas.",
        ),
        {"x": readings},
        Words("What is the sum of the squares of these readings?", "¿Cuánto suman los cuadrados de estas lecturas?"),
        sum(squares),
        f"{trace(squares, ' + ')} = {sum(squares)}",
    )


theory.classic("T5", CLOSED, "exact", lambda: sum_of_squares(_READINGS))


_TERMS = sizes("terms", "sumandos", 4, 10, 30, 80, 300, 600, 1200, 2400)


@theory.family("sum-of-squares", CLOSED, sizes=_TERMS, spanish="Suma de cuadrados")
def _sum_of_squares(draws: Draws, level: int) -> Question:
    return sum_of_squares([draws.digits(min(level, 5) + 1) for _ in range(_TERMS.at(level))])
