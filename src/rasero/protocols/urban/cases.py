"""Levels 6 to 8 for a question of one formula, which has no steps to add: several cases, and their sum."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import wraps

from rasero.core.draws import Draws
from rasero.core.words import Words, joined, same
from rasero.extension.family import Sizes
from rasero.protocols.urban.derivations import CASE
from rasero.protocols.urban.levels import at, sizes
from rasero.protocols.urban.question import Number, Question, shown

_CASES = (1, 1, 1, 1, 1, 2, 4, 8)
_LISTS = Words(
    "The lists give several separate cases: the first case takes the first value of each list, and so on.",
    "Las listas dan varios casos independientes: el primer caso toma el primer valor de cada lista, y así "
    "sucesivamente.",
)
_FOR_EACH = Words("Work this out for each case:", "Resuelve esto para cada caso:")
_ADD_UP = Words(
    "Then add up the results, without rounding them first. Your answer is that sum.",
    "Después suma los resultados, sin redondearlos antes. Tu respuesta es esa suma.",
)


def digits_in_all_cases(*up_to_level_5: int) -> Sizes:
    """Gives a family's sizes from the digits of its measured quantity at levels 1 to 5: those, times the cases."""
    by_level = [at(min(level, 5), *up_to_level_5) * cases for level, cases in enumerate(_CASES, 1)]
    return sizes("digits", "cifras", *by_level)


def in_several_cases(recipe: Callable[[Draws, int], Question]) -> Callable[[Draws, int], Question]:
    """Extends a recipe of five levels to eight, where it asks for the sum of 2, 4 or 8 cases of level 5."""

    @wraps(recipe)
    def extended(draws: Draws, level: int) -> Question:
        if level <= 5:
            return recipe(draws, level)
        cases: list[Question] = []
        while len(cases) < at(level, *_CASES):
            # A case that comes to zero could be skipped unnoticed.
            if (case := recipe(draws, 5)).value:
                cases.append(case)
        return _added_up(cases)

    return extended


def _added_up(cases: Sequence[Question]) -> Question:
    first = cases[0]
    total: Number = 0
    workings = []
    for number, case in enumerate(cases, 1):
        assert isinstance(case.value, Fraction | int)
        total += case.value
        workings.append(CASE.filled(number, case.derivation))
    return Question(
        joined([first.setting, _LISTS]),
        {name: [case.data[name] for case in cases] for name in first.data},
        joined([_FOR_EACH, first.ask, _ADD_UP]),
        total,
        joined([*workings, same(f"Σ = {shown(total, first.places)}")], ". "),
        first.places,
    )
