"""The proof checker, on which every verdict on a proof rests. It shares no code with the solver.

Whoever goes from the start to the end must leave a side that holds the one and not the other. So no flow is greater
than the capacity of the streets that leave that side.
"""

from typing import Any

from rasero.core.errors import clip
from rasero.core.words import Words
from rasero.extension.proofs.errors import ErrorWords
from rasero.protocols.certified.answers import ProofError, is_whole, name_of
from rasero.protocols.certified.evacuation.problem import Town

ERRORS = {
    "NOT_A_CUT": ErrorWords(
        Words("Not a cut", "No es un corte"),
        Words(
            "The proof's side, a set of places that everyone must leave, lacks the start or holds the end.",
            "El lado de la demostración, un conjunto de lugares del que todos deben salir, no contiene el origen o "
            "contiene el destino.",
        ),
    )
}


def check_proof(town: Town, claimed: int, proof: Any) -> None:
    """Raises the first ProofError, unless the proof shows that no flow exceeds the claim. It never sees the optimum."""
    if not isinstance(proof, dict):
        raise _error(
            "MALFORMED", 'it must be an object with "side" and "sum"', "debe ser un objeto con el lado y la suma"
        )
    side, stated = _side(town, proof.get("side")), proof.get("sum")
    if not is_whole(stated):
        raise _error("MALFORMED", '"sum" must be a whole number, 0 or more', "la suma debe ser un entero no negativo")
    if town.start not in side:
        raise _error("NOT_A_CUT", "the side lacks the start, {}", "al lado le falta el origen, {}", town.start)
    if town.end in side:
        raise _error("NOT_A_CUT", "the side holds the end, {}", "el lado contiene el destino, {}", town.end)
    actual = sum(capacity for a, b, capacity in town.streets if a in side and b not in side)
    if stated != actual:
        raise _error(
            "FALSE_SUM",
            "the sum is given as {}, but the capacity of the streets that leave the side is {}",
            "se declara una suma de {}, pero la capacidad de las calles que salen del lado es {}",
            stated,
            actual,
        )
    if actual > claimed:
        raise _error(
            "BOUND_TOO_WEAK",
            "it shows that no flow exceeds {}, but the claim is {}",
            "demuestra que ningún flujo supera {}, pero el valor declarado es {}",
            actual,
            claimed,
        )


def _side(town: Town, listed: Any) -> set[str]:
    if not isinstance(listed, list):
        raise _error("MALFORMED", '"side" must be a list of places', "el lado debe ser una lista de lugares")
    places, side = set(town.places), set[str]()
    for name in map(name_of, listed):
        if name is None:
            raise _error("MALFORMED", '"side" must hold only names', "el lado solo debe contener nombres")
        if name not in places:
            raise _error("UNKNOWN_NAME", "{} is not a place", "{} no es un lugar del mapa", name)
        if name in side:
            raise _error("DUPLICATE_NAME", "the side lists {} twice", "{} figura dos veces en el lado", name)
        side.add(name)
    return side


def _error(code: str, en: str, es: str, *values: str | int) -> ProofError:
    shown = [clip(str(value), 30) for value in values]
    names = [value for value in values if isinstance(value, str)]
    return ProofError(code, Words(en.format(*shown), es.format(*shown)), names=names)
