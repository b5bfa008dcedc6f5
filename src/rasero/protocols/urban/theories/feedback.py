"""T4: a state fed back into itself."""

from rasero.core.draws import Draws
from rasero.core.words import Words
from rasero.protocols.urban.levels import at, sizes
from rasero.protocols.urban.question import Question, trace
from rasero.protocols.urban.theory import EMERGENT, Theory

theory = Theory(
    "feedback",
    Words("Feedback loop", "Bucle de retroalimentación"),
    idea="Each output is the next input, so one slip spoils every later step.",
    formula="x ← (a·x + c) mod m",
    reference="Norbert Wiener: Cybernetics (1948).",
    part="tasks",
)


def feedback(start: int, multiplier: int, increment: int, modulus: int, steps: int) -> Question:
    states = [start]
    for _ in range(steps):
        states.append((multiplier * states[-1] + increment) % modulus)
    return Question(
        Words(
            "A traffic controller has a state that starts at x0. One step multiplies it by a, adds c, and keeps "
            "the remainder of dividing by m.",
            "Un regulador de tráfico tiene un estado que empieza en x0. Un paso lo multiplica por a, le suma c y "
            "conserva el resto de dividir entre m.",
        ),
        {"x0": start, "a": multiplier, "c": increment, "m": modulus, "n": steps},
        Words("What is the state after n steps?", "¿Cuál es el estado después de n pasos?"),
        states[-1],
        trace(states),
    )


theory.classic("T4", EMERGENT, "exact", lambda: feedback(42, 137, 991, 100000, 40))


_STEPS = sizes("steps", "pasos", 3, 10, 40, 150, 1000, 2000, 4000, 8000)


@theory.family("feedback", EMERGENT, sizes=_STEPS, spanish="Bucle de retroalimentación")
def _feedback(draws: Draws, level: int) -> Question | None:
    # Primes, above level 1, so that the last digits do not fall into a short cycle.
    modulus = at(min(level, 5), 1000, 9973, 99991, 99999989, 999999999999999989)
    multiplier = draws.integer(3, 19) if level == 1 else draws.digits(at(min(level, 5), 1, 2, 3, 6, 15))
    start, increment = draws.integer(10, modulus - 1), draws.integer(10, 999)
    return feedback(start, multiplier, increment, modulus, _STEPS.at(level))
