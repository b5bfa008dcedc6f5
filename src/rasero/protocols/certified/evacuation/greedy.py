"""Filling one route after another, never undoing any: the shortcut that harder problems must defeat."""

from collections.abc import Callable, Mapping
from heapq import heappop, heappush
from itertools import count

from rasero.protocols.certified.evacuation.problem import Pair, Town

Preference = Callable[[int, int], int]
"""Ranks an unfinished route by its number of streets and the room on its narrowest. The lowest is followed first."""

PREFERENCES: dict[str, Preference] = {
    "shortest": lambda streets, narrowest: streets,
    "widest": lambda streets, narrowest: -narrowest,
    "first found": lambda streets, narrowest: -streets,
}


def greedy_flow(town: Town, preference: Preference) -> int:
    """Fills the preferred route until none has room. Ties go by the order of the streets."""
    room, total = town.capacities(), 0
    while route := find_route(room, town.start, town.end, preference):
        people = min(room[street] for street in route)
        room.subtract(dict.fromkeys(route, people))
        total += people
    return total


def find_route(room: Mapping[Pair, int], start: str, end: str, preference: Preference) -> list[Pair]:
    """Finds a route along streets that have room. It is empty if there is none."""
    leaving: dict[str, list[str]] = {}
    for (a, b), free in room.items():
        if free:
            leaving.setdefault(a, []).append(b)
    waiting: list[tuple[int, int, str, int, list[Pair]]] = [(0, 0, start, max(room.values()), [])]
    turns, seen = count(), set()
    while waiting:
        _, _, here, narrowest, route = heappop(waiting)
        if here == end:
            return route
        if here not in seen:
            seen.add(here)
            for there in leaving.get(here, ()):
                width, longer = min(narrowest, room[here, there]), [*route, (here, there)]
                heappush(waiting, (preference(len(longer), width), next(turns), there, width, longer))
    return []
