"""How the errors of proofs are named and explained."""

from collections.abc import Mapping
from typing import NamedTuple

from rasero.core.words import Voice, Words
from rasero.document import Cell


class ErrorWords(NamedTuple):
    """What a report says of one code of `proof_error`."""

    name: Words
    """A few words that stand for the code, such as "False sum"."""
    meaning: Words
    """A sentence that explains it to a reader who has not seen the prompt."""


COMMON_ERRORS = {
    "FALSE_SUM": ErrorWords(
        Words("False sum", "Suma falsa"),
        Words(
            "The stated sum is not exactly the total of the numbers that it should add up.",
            "La suma declarada no es exactamente el total de los números que debería sumar.",
        ),
    ),
    "BOUND_TOO_WEAK": ErrorWords(
        Words("Bound too weak", "Cota insuficiente"),
        Words(
            "Nothing in the proof is false, but it does not rule out a better result than the one claimed.",
            "Nada en la demostración es falso, pero no descarta un resultado mejor que el declarado.",
        ),
    ),
    "MISSING_PROOF": ErrorWords(
        Words("No proof", "Sin demostración"),
        Words(
            "The reply has no proof, or gives it in prose, which code cannot check.",
            "La respuesta no trae demostración, o la da en prosa, que el código no puede comprobar.",
        ),
    ),
    "MALFORMED": ErrorWords(
        Words("Ill formed", "Mal formada"),
        Words(
            "A part of the answer is missing, does not have the form asked for, or is past the limits on size.",
            "Una parte de la respuesta falta, no tiene la forma pedida o supera los límites de tamaño.",
        ),
    ),
    "UNKNOWN_RULE": ErrorWords(
        Words("Unknown rule", "Regla desconocida"),
        Words(
            "A step uses a rule that the prompt does not offer.", "Un paso usa una regla que el enunciado no ofrece."
        ),
    ),
}
_UNEXPLAINED = Words(
    "The problem's author does not explain this error. Each reply's note says what was wrong.",
    "Quien escribió el problema no explica este error. La nota de cada respuesta dice qué falló.",
)


def unexplained(code: str) -> ErrorWords:
    """Stands in for the words that a plug-in did not give."""
    return ErrorWords(Words(code, code), _UNEXPLAINED)


def step_name(path: str, spanish_sides: Mapping[str, str]) -> Words:
    """Words a step's path, such as `1.early.2`."""
    return Words(path, ".".join(spanish_sides.get(part, part) for part in path.split(".")))


def fault_note(code: str, words: ErrorWords, step: Words, detail: Words) -> Words:
    """Words the first fault in a proof. The English keeps the code, which is made of English words."""
    where = Words(f" at step {step.en}", f" en el paso {step.es}") if step.en else step
    return Words(f"{code}{where.en}: {detail.en}", f"{words.name.es}{where.es}: {detail.es}")


def explained(note: Words, words: ErrorWords, t: Voice) -> Cell:
    """Gives the note on a proof's fault, followed by what that error means."""
    return Cell(f"{note.say(t.language)}. {words.meaning.say(t.language)}", alert=True)
