"""Dijkstra's algorithm. Its distances are also the proof."""

from heapq import heappop, heappush
from typing import NamedTuple

from rasero.core.errors import BadInput
from rasero.protocols.certified.answers import Answer
from rasero.protocols.certified.route.town import Town


class Reached(NamedTuple):
    distance: int
    previous: str


def exits_of(town: Town) -> dict[str, list[tuple[int, str]]]:
    """Lists, for each place, the length and the far end of its streets."""
    exits: dict[str, list[tuple[int, str]]] = {place: [] for place in town.places}
    for a, b, length in town.streets:
        exits[a].append((length, b))
        exits[b].append((length, a))
    return exits


def reached_from_start(town: Town) -> dict[str, Reached]:
    """Finds the shortest way to every place that has one, nearest first."""
    exits = exits_of(town)
    reached: dict[str, Reached] = {}
    frontier = [(0, town.start, town.start)]
    while frontier:
        distance, place, previous = heappop(frontier)
        if place not in reached:
            reached[place] = Reached(distance, previous)
            for length, neighbour in exits[place]:
                heappush(frontier, (distance + length, neighbour, place))
    return reached


def solve(town: Town) -> Answer:
    reached = reached_from_start(town)
    if town.end not in reached:
        raise BadInput(f"no route leads from {town.start} to {town.end}. Add a street, or choose other places.")
    route = [town.end]
    while route[-1] != town.start:
        route.append(reached[route[-1]].previous)
    value = reached[town.end].distance
    # Places at least as far as the end are left out, and so have the label `value`.
    labels = {place: way.distance for place, way in reached.items() if way.distance < value}
    return Answer(value, route[::-1], {"labels": labels | {town.start: 0, town.end: value}})
