"""One answer, drawn: the map with its flow and its cut, and the cut's sum worked out."""

from collections.abc import Iterator

from rasero.core.errors import clip
from rasero.core.words import Numeric, Voice
from rasero.document import Block, Cell, Chart, Table
from rasero.protocols.certified.answers import Answer, ProofError, is_whole, name_of
from rasero.protocols.certified.evacuation.problem import Town
from rasero.protocols.certified.evacuation.validator import read_flows, violations
from rasero.protocols.certified.maps import Mark, Road, Spot, fits_a_map, made_up_roads, street_map

_SHOWN_STREETS = 60


def blocks(town: Town, answer: Answer, error: ProofError | None, t: Voice) -> Iterator[Block]:
    proof = answer.proof if isinstance(answer.proof, dict) else {}
    listed = proof["side"] if isinstance(proof.get("side"), list) else []
    side = set(town.places).intersection(map(name_of, listed))
    if fits_a_map(len(town.places), len(town.streets)):
        yield _map(town, answer, side, error, t)
    else:
        yield t("The map is too large to draw.", "El mapa es demasiado grande para dibujarlo.")
    if side:
        yield _cut(town, side, proof.get("sum"), error, t)


def _map(town: Town, answer: Answer, side: set[str], error: ProofError | None, t: Voice) -> Chart:
    flows, _ = read_flows(answer.solution)
    faulty = {violation.at for violation in violations(town, answer.value, answer.solution)}
    roads, capacities = [], town.capacities()
    for (a, b), capacity in capacities.items():
        flow = sum(flows.get((a, b), ()))
        mark: Mark = "faulty" if (a, b) in faulty else "chosen" if flow else "plain"
        roads.append(Road(a, b, f"{flow}/{capacity}", mark, boxed=a in side and b not in side))
    roads += made_up_roads((pair for pair in flows if pair not in capacities), town.places, t)
    faulty |= set(error.names if error else ())
    spots = {place: Spot(mark="faulty" if place in faulty else "plain", square=place in side) for place in town.places}
    start, end = clip(town.start, 30), clip(town.end, 30)
    title = t(f"Flow from {start} to {end}", f"Flujo de {start} a {end}") + f": {answer.value}"
    note = t(
        "Each street shows flow/capacity, and is thick if it is used. The places of the proof's side are squares, and "
        "the streets that leave it have dark boxes. The start and the end have a double outline. "
        "Dashes and “!” mark a fault.",
        "Cada calle indica flujo/capacidad, y es gruesa si se usa. Los lugares del lado de la demostración son "
        "cuadrados, y las calles que salen de él llevan un recuadro oscuro. "
        "El origen y el destino tienen doble borde. El trazo discontinuo y «!» señalan un fallo.",
    )
    return Chart(title, street_map(title, roads, town.start, town.end, spots=spots, one_way=True), note)


def _cut(town: Town, side: set[str], stated: object, error: ProofError | None, t: Voice) -> Table:
    leaving = [street for street in town.streets if street.a in side and street.b not in side]
    rows: list[list[Cell | str]] = [
        [f"{clip(a, 30)} → {clip(b, 30)}", str(capacity)] for a, b, capacity in leaving[:_SHOWN_STREETS]
    ]
    if rest := leaving[_SHOWN_STREETS:]:
        rows.append([t(f"{len(rest)} more", f"{len(rest)} más"), str(sum(street.capacity for street in rest))])
    rows.append(["Total", str(sum(street.capacity for street in leaving))])
    if is_whole(stated):
        is_false = error is not None and error.code == "FALSE_SUM"
        shown = Numeric(str(stated) + t(" (false)", " (falsa)") * is_false, value=stated)
        rows.append([t("Stated sum", "Suma declarada"), Cell(shown, alert=is_false)])
    title = t("Streets that leave the side", "Calles que salen del lado")
    return Table(title, [t("Street", "Calle"), t("Capacity", "Capacidad")], rows)
