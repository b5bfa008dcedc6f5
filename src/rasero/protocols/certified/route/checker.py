"""The proof checker. It shares no code with the solver, and never sees the optimum.

Along a street the label rises by at most the street's length. It is 0 at the start and at least V at the end, so the
lengths of any route add up to at least V.
"""

from typing import Any

from rasero.core.errors import clip
from rasero.core.words import Words
from rasero.extension.proofs.errors import ErrorWords
from rasero.protocols.certified.answers import ProofError, is_whole
from rasero.protocols.certified.route.town import Town

ERRORS = {
    "FALSE_LABEL": ErrorWords(
        Words("False label", "Etiqueta falsa"),
        Words(
            "A label claims a least distance from the start. The start's is not 0, or those at the ends of a street "
            "differ by more than its length.",
            "Cada etiqueta afirma una distancia mínima desde el origen. La del origen no es 0, o las de los extremos "
            "de una calle difieren en más que su longitud.",
        ),
    )
}


def check_proof(town: Town, value: int, proof: Any) -> None:
    """Raises the first ProofError, unless the labels show that no route is shorter than `value`."""
    labels = _labels(town, value, proof)
    if (first := labels[town.start]) != 0:
        text = Words(f"the start's label is {first}, not 0", f"la etiqueta del origen es {first}, no 0")
        raise ProofError("FALSE_LABEL", text, names=[town.start])
    for a, b, length in town.streets:
        if (jump := abs(labels[a] - labels[b])) > length:
            text = Words(
                f"the labels of {a} ({labels[a]}) and {b} ({labels[b]}) differ by {jump}, and a street of length "
                f"{length} joins them",
                f"las etiquetas de {a} ({labels[a]}) y de {b} ({labels[b]}) difieren en {jump}, y entre ambos "
                f"lugares hay una calle que mide {length}",
            )
            raise ProofError("FALSE_LABEL", text, names=[a, b])
    if (last := labels[town.end]) < value:
        text = Words(
            f"the labels fit every street, but the end's is {last}, below {value}",
            f"las etiquetas respetan todas las calles, pero la del destino es {last}, menor que {value}",
        )
        raise ProofError("BOUND_TOO_WEAK", text, names=[town.end])


def _labels(town: Town, value: int, proof: Any) -> dict[str, int]:
    given = proof.get("labels") if isinstance(proof, dict) else None
    if not isinstance(given, dict):
        text = Words(
            'it is not {"labels": {place: number}}', "no da las etiquetas en la forma pedida, un número por lugar"
        )
        raise ProofError("MALFORMED", text)
    labels = dict.fromkeys(town.places, value)
    for place, label in given.items():
        if place not in labels:
            shown = clip(str(place), 30)
            raise ProofError("UNKNOWN_NAME", Words(f"{shown} is not a place", f"{shown} no es un lugar"))
        if not is_whole(label):
            text = Words(
                f"{place} needs one label, a whole number from 0 to 10¹⁵",
                f"{place} debe tener una sola etiqueta, un número entero entre 0 y 10¹⁵",
            )
            raise ProofError("MALFORMED", text, names=[place])
        labels[place] = label
    return labels
