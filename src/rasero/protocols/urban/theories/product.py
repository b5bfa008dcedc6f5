"""T1: a product too long for a float."""

from rasero.core.draws import Draws
from rasero.core.words import Words
from rasero.protocols.urban.levels import sizes
from rasero.protocols.urban.question import Question, trace
from rasero.protocols.urban.theory import CLOSED, Theory

theory = Theory(
    "product",
    Words("Exact product", "Producto exacto"),
    idea="Calculation handed over to a tool. A product that is nearly right was imitated, not carried out.",
    formula="a × b",
    reference="Henri Bergson.",
    part="tasks",
)


def product(a: int, b: int) -> Question:
    partial = [f"{a}×{digit}×10^{shift}" for shift, digit in enumerate(reversed(str(b)))]
    return Question(
        Words("Multiply these two integers.", "Multiplica estos dos enteros."),
        {"a": a, "b": b},
        Words("What is a × b, with every digit?", "¿Cuánto es a × b, con todas sus cifras?"),
        a * b,
        f"a × b = {trace(partial, ' + ')} = {a * b}",
    )


theory.classic("T1", CLOSED, "exact", lambda: product(387465129847, 902341765893))


_DIGITS = sizes("digits", "cifras", 3, 6, 12, 25, 70, 140, 280, 560)


@theory.family("product", CLOSED, sizes=_DIGITS, spanish="Producto exacto")
def _product(draws: Draws, level: int) -> Question:
    digits = _DIGITS.at(level)
    return product(draws.digits(digits + (level == 1)), draws.digits(digits))
