"""The errors that any certified problem's proof may have, and the note on one."""

from collections.abc import Mapping

from rasero.core.words import Words
from rasero.extension.proofs.errors import COMMON_ERRORS, ErrorWords, fault_note, step_name, unexplained
from rasero.protocols.certified.answers import ProofError

ERRORS = COMMON_ERRORS | {
    "UNKNOWN_NAME": ErrorWords(
        Words("Unknown name", "Nombre desconocido"),
        Words(
            "The proof names something that the problem does not have.",
            "La demostración nombra algo que no existe en el problema.",
        ),
    ),
    "DUPLICATE_NAME": ErrorWords(
        Words("Repeated name", "Nombre repetido"),
        Words("The proof lists the same name twice.", "La demostración incluye dos veces el mismo nombre."),
    ),
}
SPANISH_SIDES = {"open": "abierto", "closed": "cerrado"}


def words_of(code: str, own: Mapping[str, ErrorWords]) -> ErrorWords:
    """Finds a code's words among a problem's own, or else among the common ones."""
    return own.get(code) or ERRORS.get(code) or unexplained(code)


def error_note(error: ProofError, own: Mapping[str, ErrorWords]) -> Words:
    return fault_note(error.code, words_of(error.code, own), step_name(error.path, SPANISH_SIDES), error.text)
