"""The map with an answer's route and labels, and the fault in its proof."""

from collections.abc import Iterator
from itertools import pairwise

from rasero.core.errors import clip
from rasero.core.words import Voice
from rasero.document import Block, Chart
from rasero.protocols.certified.answers import Answer, ProofError, is_whole
from rasero.protocols.certified.maps import Mark, Road, Spot, fits_a_map, made_up_roads, street_map
from rasero.protocols.certified.route.town import Town
from rasero.protocols.certified.route.validator import places_in, shortest_streets


def route_blocks(town: Town, answer: Answer, error: ProofError | None, t: Voice) -> Iterator[Block]:
    if not fits_a_map(len(town.places), len(town.streets)):
        yield t("The map is too large to draw.", "El mapa es demasiado grande para dibujarlo.")
        return
    route, at_fault = places_in(answer.solution), set(error.names if error else ())
    steps, lengths = set(map(frozenset, pairwise(route))), shortest_streets(town)
    roads = []
    for a, b, length in town.streets:
        is_shortest = length == lengths[a, b]
        is_taken, is_broken = is_shortest and {a, b} in steps, is_shortest and a != b and {a, b} == at_fault
        roads.append(Road(a, b, str(length), _mark(is_taken, is_broken), boxed=is_taken))
    roads += made_up_roads((step for step in pairwise(route) if step not in lengths), town.places, t)
    # Streets are checked only once the start's label is known to be right.
    suspects = at_fault - {town.start} or at_fault
    if route:
        suspects |= {place for place, due in ((route[0], town.start), (route[-1], town.end)) if place != due}
    spots = {
        place: Spot(_label(answer, place), _mark(place in route, place in suspects), square=place in route)
        for place in town.places
    }
    start, end = clip(town.start, 30), clip(town.end, 30)
    title = t(f"Route from {start} to {end}", f"Ruta de {start} a {end}") + f": {answer.value}"
    note = t(
        "Each street shows its length. The route's streets are thick, with dark boxes, and its places are squares. "
        "The start and the end have a double outline. Under a place is the proof's label for it, a least distance "
        "from the start, in brackets if it was left out. Dashes and “!” mark a fault.",
        "Cada calle indica su longitud. Las de la ruta son gruesas y llevan un recuadro oscuro, y sus lugares son "
        "cuadrados. El origen y el destino tienen doble borde. Bajo cada lugar está su etiqueta en la demostración, "
        "una distancia mínima desde el origen, entre paréntesis si se omitió. El trazo discontinuo y «!» señalan un "
        "fallo.",
    )
    yield Chart(title, street_map(title, roads, town.start, town.end, spots=spots), note)


def _mark(is_chosen: bool, is_faulty: bool) -> Mark:
    return "faulty" if is_faulty else "chosen" if is_chosen else "plain"


def _label(answer: Answer, place: str) -> str:
    labels = answer.proof.get("labels") if isinstance(answer.proof, dict) else None
    if not isinstance(labels, dict):
        return ""
    if place not in labels:
        return f"({answer.value})"
    return str(labels[place]) if is_whole(labels[place]) else "?"
