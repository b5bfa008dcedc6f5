"""Where to draw the places of a street map, from nothing but which ones are joined."""

from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from itertools import combinations

_ROUNDS = 80
_STREET = 100
_GAP = 92
"""The least distance between two places, which leaves room for a number and an arrowhead between them."""

Hops = list[list[float]]


def layout(places: Sequence[str], pairs: Iterable[tuple[str, str]], start: str, end: str) -> dict[str, complex]:
    """Gives each place a point, x + yj in pixels, with the start to the left of the end.

    Distances on the page follow the number of streets between places (stress majorization). Nothing is random.
    """
    number = {place: i for i, place in enumerate(places)}
    hops = _hops(len(places), [(number[a], number[b]) for a, b in pairs], (number[start], number[end]))
    points = _relaxed(_first_guess(hops), hops)
    if heading := points[number[end]] - points[number[start]]:
        points = [point * abs(heading) / heading for point in points]
    return dict(zip(places, _spaced([point * _STREET for point in points]), strict=True))


def _hops(count: int, pairs: list[tuple[int, int]], terminals: tuple[int, int]) -> Hops:
    """Counts the streets between any two places. Places with no way between them count as the furthest apart.

    The streets of a start or an end that has many count as longer, which gives them room to fan out.
    """
    neighbours: list[set[int]] = [set() for _ in range(count)]
    for a, b in pairs:
        neighbours[a].add(b)
        neighbours[b].add(a)
    stretch = [max(1, min(3, len(neighbours[i]) / 3)) if i in terminals else 1 for i in range(count)]
    found = []
    for origin in range(count):
        away: dict[int, float] = {}
        waiting = [(0.0, origin)]
        while waiting:
            distance, place = heappop(waiting)
            if place not in away:
                away[place] = distance
                for other in neighbours[place] - away.keys():
                    heappush(waiting, (distance + max(stretch[place], stretch[other]), other))
        found.append(away)
    furthest = max(2, *(max(away.values()) for away in found))
    return [[away.get(other, furthest) for other in range(count)] for away in found]


def _first_guess(hops: Hops) -> list[complex]:
    """Spreads the places along two axes, each between two places far apart, so that the map starts unfolded."""
    everywhere = range(len(hops))
    west = max(everywhere, key=lambda i: hops[0][i])
    east = max(everywhere, key=lambda i: hops[west][i])
    north = max(everywhere, key=lambda i: min(hops[west][i], hops[east][i]))
    south = max(everywhere, key=lambda i: (hops[north][i], min(hops[west][i], hops[east][i])))
    # The small offset parts places that the four landmarks cannot tell apart.
    return [
        complex(hops[west][i] - hops[east][i], hops[north][i] - hops[south][i]) / 2 + complex(i * i % 7, i) / 1000
        for i in everywhere
    ]


def _relaxed(points: list[complex], hops: Hops) -> list[complex]:
    for _ in range(_ROUNDS if len(points) > 1 else 0):
        for i, point in enumerate(points):
            pull, weights = 0j, 0.0
            for other, wanted in zip(points, hops[i], strict=True):
                if wanted:
                    weight = 1 / wanted**2
                    pull += weight * (other + wanted * _direction(point - other))
                    weights += weight
            points[i] = pull / weights
    return points


def _spaced(points: list[complex]) -> list[complex]:
    for _ in range(_ROUNDS):
        crowded = [(i, j) for i, j in combinations(range(len(points)), 2) if abs(points[i] - points[j]) < _GAP]
        if not crowded:
            break
        for i, j in crowded:
            apart = points[i] - points[j]
            push = _direction(apart) * max(0, _GAP + 2 - abs(apart)) / 2
            points[i], points[j] = points[i] + push, points[j] - push
    return points


def _direction(offset: complex) -> complex:
    return offset / abs(offset) if offset else 1j
