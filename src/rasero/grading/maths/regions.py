"""Inequalities, intervals and their unions, as sets of real numbers."""

from collections.abc import Callable
from functools import cmp_to_key
from itertools import pairwise
from typing import NamedTuple

from rasero.grading.maths.tree import INFINITY, Node, negated

Order = Callable[[Node, Node], int]
_MIRRORED = {"<": ">", ">": "<", "≤": "≥", "≥": "≤", "=": "=", "≠": "≠"}


class NotARegion(Exception):
    pass


class Region(NamedTuple):
    ends: list[Node]
    holds: Callable[[Callable[[Node], int]], bool]
    """Whether a number is inside, given how it compares with each end."""


def infinite_sign(node: Node) -> int:
    """Gives 1 for ∞, -1 for -∞, and 0 for anything else."""
    if node.op == "negate":
        return -infinite_sign(node.parts[0])
    return int(node == INFINITY)


def same_region(a: Node, b: Node, order: Order) -> bool:
    """Tries each end of either, and each gap between two ends. Raises NotARegion if either is none."""
    if len(a.symbols() | b.symbols()) > 1:
        raise NotARegion
    first, second = _region(a), _region(b)
    ends = sorted({*first.ends, *second.ends, INFINITY, negated(INFINITY)}, key=cmp_to_key(order))
    ranks = {ends[0]: 0}
    for previous, end in pairwise(ends):
        ranks[end] = ranks[previous] + (2 if order(previous, end) else 0)

    def holds(region: Region, place: int) -> bool:
        return region.holds(lambda end: place - ranks[end])

    places = range(1, ranks[INFINITY])
    inside = [holds(first, place) for place in places]
    if not any(inside):
        raise NotARegion  # (3, 1) and (5, 2) are points, not two empty intervals
    return inside == [holds(second, place) for place in places]


def _region(node: Node) -> Region:
    match node.op:
        case "brackets" if len(node.parts) == 2 and node.text != "⟨⟩":
            low, high = node.parts
            if (node.text[0] == "[" and infinite_sign(low)) or (node.text[1] == "]" and infinite_sign(high)):
                raise NotARegion
            return _all(
                [_ray("≥" if node.text[0] == "[" else ">", low), _ray("≤" if node.text[1] == "]" else "<", high)]
            )
        case "set":
            return _any([_ray("=", part) for part in node.parts])
        case "union":
            return _any([_region(part) for part in node.parts])
        case "without":
            whole, removed = map(_region, node.parts)
            return _all([whole, Region(removed.ends, lambda side: not removed.holds(side))])
        case "list" if all(part.op == "relation" for part in node.parts):
            return _joined(node)
        case "relation" if node.text == "∈" and node.parts[0].op == "symbol":
            return _region(node.parts[1])
        case "relation":
            return _all([_bound(*link) for link in zip(node.parts, node.text, node.parts[1:], strict=False)])
    raise NotARegion


def _joined(node: Node) -> Region:
    regions = [_region(part) for part in node.parts]
    if node.text == "and" or all(part.text == "≠" for part in node.parts):
        return _all(regions)
    if node.text == "or":
        return _any(regions)
    raise NotARegion  # a comma may mean either


def _bound(left: Node, sign: str, right: Node) -> Region:
    if sign in _MIRRORED and left.op == "symbol":
        return _ray(sign, right)
    if sign in _MIRRORED and right.op == "symbol":
        return _ray(_MIRRORED[sign], left)
    raise NotARegion


def _ray(sign: str, end: Node) -> Region:
    if end.symbols():
        raise NotARegion
    below, at, above = sign in "<≤≠", sign in "≤≥=", sign in ">≥≠"
    return Region([end], lambda side: at if side(end) == 0 else below if side(end) < 0 else above)


def _all(regions: list[Region]) -> Region:
    ends = [end for region in regions for end in region.ends]
    return Region(ends, lambda side: all(region.holds(side) for region in regions))


def _any(regions: list[Region]) -> Region:
    ends = [end for region in regions for end in region.ends]
    return Region(ends, lambda side: any(region.holds(side) for region in regions))
