"""The greatest flow and a least cut, by Dinic's method, in whole numbers."""

from itertools import pairwise

from rasero.protocols.certified.answers import Answer
from rasero.protocols.certified.evacuation.problem import Town

Room = dict[str, dict[str, int]]
"""How many more people can go from a place to a neighbour. Undoing a flow that comes the other way counts."""


def solve(town: Town) -> Answer:
    """Finds the optimum. Of all the sides that prove it, the proof has the smallest."""
    spare = town.capacities()
    room: Room = {place: {} for place in town.places}
    for a, b in spare:
        room[a][b], room[b][a] = spare[a, b], spare[b, a]
    value = 0
    while town.end in (depth := _depths(room, town.start)):
        value += _fill_shortest_routes(room, depth, town)
    flows = []
    for a, b, capacity in town.streets:
        # Parallel streets fill in turn. Of two opposite streets, at most one is used.
        if (flow := min(capacity, spare[a, b] - room[a][b])) > 0:
            flows.append([a, b, flow])
            spare[a, b] -= flow
    return Answer(value, flows, {"side": sorted(depth), "sum": value})


def _depths(room: Room, start: str) -> dict[str, int]:
    """Counts the streets to each place that more people can reach."""
    depth, queue = {start: 0}, [start]
    for place in queue:
        for other, free in room[place].items():
            if free and other not in depth:
                depth[other] = depth[place] + 1
                queue.append(other)
    return depth


def _fill_shortest_routes(room: Room, depth: dict[str, int], town: Town) -> int:
    """Sends people until every route of the fewest streets is blocked. Returns how many."""
    onward = {a: [b for b in room[a] if depth.get(b) == depth[a] + 1] for a in depth}
    sent, route = 0, [town.start]
    while route:
        here = route[-1]
        if here == town.end:
            people = min(room[a][b] for a, b in pairwise(route))
            for a, b in pairwise(route):
                room[a][b] -= people
                room[b][a] += people
            sent, route = sent + people, [town.start]
        elif not onward[here]:
            route.pop()
            if route:
                onward[route[-1]].pop()
        elif room[here][onward[here][-1]]:
            route.append(onward[here][-1])
        else:
            onward[here].pop()
    return sent
