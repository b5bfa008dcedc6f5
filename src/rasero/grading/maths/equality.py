"""Whether an answer is mathematically equal to a key."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from rasero.grading.maths.matrices import vector, worked_out
from rasero.grading.maths.plus_minus import both_signs
from rasero.grading.maths.regions import NotARegion, same_region
from rasero.grading.maths.scalars import Scalars
from rasero.grading.maths.tree import PI, CannotTell, Node, difference, quotient

_STRUCTURES = ("brackets", "set", "list", "matrix", "row", "ratio", "relation", "union", "without")
_NEAR = Fraction(1, 20)
"""How far a value after ≈ may be from the exact one that it follows."""


class Hedged(Exception):
    """The answer offers several values where one is asked for."""


class Leeway(NamedTuple):
    """A tolerance, for the constants in a key."""

    width: Fraction
    relative: bool
    centre: Node | None = None


class Comparison:
    """One comparison, which raises CannotTell when it has used up its work."""

    def __init__(self, leeway: Leeway | None = None) -> None:
        self._scalars = Scalars()
        self._leeway = leeway

    def answers(self, key: Node, answer: Node) -> bool:
        key, answer = self._settled(key), self._settled(answer)
        if any(self._equal(*pair) for pair in _readings(key, answer)):
            return True
        if answer.op == "list" and key.op not in ("list", "set", "union", "relation", "brackets"):
            raise Hedged
        return False

    def _settled(self, node: Node) -> Node:
        """Shortens chains of equalities, and makes a list of what has ±."""
        node = worked_out(node)
        if node.op == "restated":
            first, second = map(self._settled, node.parts)
            if not self._equal(first, second):
                raise Hedged
            return first
        if node.op == "list":
            parts = [self._settled(part) for part in node.parts]
            flat = [each for part in parts for each in (part.parts if part.op == "list" else [part])]
            return node._replace(parts=_with_shared_name(flat))
        if node.op == "set":
            return node._replace(parts=tuple(each for part in node.parts for each in both_signs(part)))
        if node.op == "relation" and set(node.text) <= set("=≈"):
            node = self._end_of_chain(node)
        cases = both_signs(node)
        return Node("list", tuple(cases), "or") if len(cases) > 1 else node

    def _end_of_chain(self, chain: Node) -> Node:
        """`x = √8 = 2√2 ≈ 2.83` is `x = 2√2`. Without a name in front, the steps must be equal."""
        sides, signs = list(chain.parts), chain.text
        while len(sides) > 1 and self._is_rounding(sides[-2], signs[-1], sides[-1]):
            sides, signs = sides[:-1], signs[:-1]
        first, last = sides[0], sides[-1]
        if len(sides) == 1:
            return last
        if _is_name(first):
            steps = [side for side in sides[1:-1] if not _is_name(side) and side.symbols() <= last.symbols()]
            if all(self._is_step(step, last) for step in steps):
                return Node("relation", (first, last), "=")
        elif all(self._is_step(side, last) for side in sides[:-1]):
            return last
        return Node("relation", tuple(sides), signs)

    def _is_step(self, step: Node, last: Node) -> bool:
        with suppress(CannotTell):
            return self._equal(step, last)
        return False

    def _is_rounding(self, exact: Node, sign: str, short: Node) -> bool:
        digits = short.parts[0] if short.op in ("negate", "mark") else short
        if exact.symbols() or short.symbols() or not (sign == "≈" or (digits.op == "number" and "." in digits.text)):
            return False
        with suppress(CannotTell):
            if sign == "≈":
                return self._scalars.within(short, exact, _NEAR, relative=True)
            last_place = Fraction(1, 10 ** len(digits.text.partition(".")[2]))
            return self._scalars.within(short, exact, last_place, relative=False)
        return False

    def _equal(self, key: Node, answer: Node) -> bool:
        self._scalars.spend()
        if key == answer and not (self._leeway and self._leeway.centre):
            return True
        if key.op not in _STRUCTURES and answer.op not in _STRUCTURES:
            return self._same_number(key, answer)
        if self._same_structure(key, answer):
            return True
        if {key.op, answer.op} & {"relation", "union", "without", "list"}:
            with suppress(NotARegion):
                return same_region(key, answer, self._scalars.compare)
        return False

    def _same_number(self, key: Node, answer: Node) -> bool:
        if self._leeway and not key.symbols() and not answer.symbols():
            width, relative, centre = self._leeway
            with suppress(CannotTell):
                return self._scalars.within(answer, centre or key, width, relative)
        return self._scalars.equal(key, answer)

    def _same_structure(self, key: Node, answer: Node) -> bool:
        if key.op == answer.op == "relation":
            return self._same_relation(key, answer)
        if key.op in ("list", "set") or answer.op in ("list", "set"):
            return self._same_collection(key, answer)
        if (value := _named_value(key)) is not None:
            return self._equal(value, answer)
        if (value := _named_value(answer)) is not None:
            return self._equal(key, value)
        if "ratio" in (key.op, answer.op):
            return self._in_order(_proportions(key), _proportions(answer))
        if key.op != answer.op or key.text != answer.text:
            vectors = vector(key), vector(answer)
            return bool(vectors[0]) and self._in_order(*vectors)
        if key.op == "union":
            return self._in_any_order(key.parts, answer.parts)
        return self._in_order(key.parts, answer.parts)

    def _same_collection(self, key: Node, answer: Node) -> bool:
        for named, other in ((key, answer), (answer, key)):
            if (values := _coordinates(named)) and other.op != "list":
                pair = (values, other) if named is key else (other, values)
                return self._equal(*pair)
        if key.text == "∈" and (value := _named_value(key)):
            return self._equal(value, answer)
        if answer.text == "∈" and (value := _named_value(answer)):
            return self._equal(key, value)
        wanted, given = _members(key), _members(answer)
        if key.op == answer.op == "list":
            wanted, given = _without_root_numbers(wanted, given), _without_root_numbers(given, wanted)
        if _has_conditions(wanted + given) and key.op == answer.op and (key.text == "or") != (answer.text == "or"):
            return False
        if answer.op == "set" and key.op not in ("list", "set") and _named_value(key) is None:
            return False
        if len(wanted) > 1 and len(wanted) != len(given) and "set" not in (key.op, answer.op):
            return False
        return self._in_any_order(wanted, given)

    def _same_relation(self, key: Node, answer: Node) -> bool:
        if key.text == answer.text and self._in_order(key.parts, answer.parts):
            return True
        wanted, given = _links(key), _links(answer)
        return len(wanted) == len(given) and self._in_any_order(wanted, given, self._same_link)

    def _same_link(self, key: Node, answer: Node) -> bool:
        if key.text != answer.text:
            return False
        symmetric = key.text in "=≠"
        if self._in_order(key.parts, answer.parts) or (symmetric and self._in_order(key.parts, answer.parts[::-1])):
            return True
        if not key.symbols() or any(side.op in _STRUCTURES for side in key.parts + answer.parts):
            return False
        return self._scalars.proportional(difference(*key.parts), difference(*answer.parts), not symmetric)

    def _in_order(self, wanted: Sequence[Node], given: Sequence[Node]) -> bool:
        return len(wanted) == len(given) and all(map(self._equal, wanted, given))

    def _in_any_order(
        self, wanted: Sequence[Node], given: Sequence[Node], equal: Callable[[Node, Node], bool] | None = None
    ) -> bool:
        equal = equal or self._equal
        spare = list(given)
        for each in wanted:
            match = each if each in spare else next((other for other in spare if equal(each, other)), None)
            if match is None:
                return False
            spare.remove(match)
        return all(any(equal(each, other) for each in wanted) for other in spare)


def _readings(key: Node, answer: Node) -> list[tuple[Node, Node]]:
    """An answer may leave out the key's ° or %, and may add ° to a key that cannot be in radians."""
    marks = [{node.text for node in side.walk() if node.op == "mark"} for side in (key, answer)]
    if marks[0] and not marks[1]:
        return [(key, answer), (_unmarked(key), answer)]
    if marks == [set(), {"°"}] and PI not in key.walk() and not any(node.op == "call" for node in key.walk()):
        return [(key, answer), (key, _unmarked(answer))]
    return [(key, answer)]


def _unmarked(node: Node) -> Node:
    if node.op == "mark":
        return node.parts[0]
    return node if node.op == "call" else node._replace(parts=tuple(map(_unmarked, node.parts)))


def _is_name(node: Node) -> bool:
    if node.op == "brackets":
        names = [part.text for part in node.parts]
        is_shuffled = set(names) <= set("xyz") and names != sorted(names)  # (y, x) = (3, 1) is not the point (3, 1)
        return all(part.op == "symbol" for part in node.parts) and not is_shuffled
    return node.op == "symbol" and not node.text[0].isdigit()


def _named_value(node: Node) -> Node | None:
    """Gives the value in `y = 2x + 1`, `40/3 = a` or `x ∈ [0, 1]`."""
    if node.op != "relation" or node.text not in ("=", "∈"):
        return None
    name, value = node.parts
    if not _is_name(name) and not name.symbols():
        name, value = value, name
    return value if _is_name(name) and not name.symbols() & value.symbols() else None


def _with_shared_name(parts: list[Node]) -> tuple[Node, ...]:
    """`x = 1, 3` is `x = 1, x = 3`."""
    first = parts[0]
    if first.op != "relation" or first.text not in ("=", "≠") or first.parts[0].op != "symbol":
        return tuple(parts)
    return tuple(part if part.op == "relation" else first._replace(parts=(first.parts[0], part)) for part in parts)


def _coordinates(node: Node) -> Node | None:
    """`x = 1, y = 2` is the point `(x, y) = (1, 2)`."""
    if node.op != "list" or node.text == "or" or any(part.text != "=" for part in node.parts):
        return None
    pairs = sorted(part.parts for part in node.parts)
    names, values = zip(*pairs, strict=True)
    if not all(map(_is_name, names)) or len({name.text.partition("_")[0] for name in names}) < len(names):
        return None
    return Node("relation", (Node("brackets", names, "()"), Node("brackets", values, "()")), "=")


def _without_root_numbers(roots: tuple[Node, ...], others: tuple[Node, ...]) -> tuple[Node, ...]:
    """`x₁ = 2, x₂ = 3` is `x = 2, x = 3`, if the others are all values of x."""
    if any(part.text != "=" for part in roots + others):
        return roots
    name = others[0].parts[0]
    numbered = [f"{name.text}_{place + 1}" for place in range(len(roots))]
    if any(other.parts[0] != name for other in others) or [root.parts[0].text for root in roots] != numbered:
        return roots
    return tuple(root._replace(parts=(name, root.parts[1])) for root in roots)


def _members(node: Node) -> tuple[Node, ...]:
    return node.parts if node.op in ("list", "set") else (node,)


def _has_conditions(parts: Sequence[Node]) -> bool:
    """Says whether `or` and `and` differ here. Between the values of one variable they do not."""
    relations = [part for part in parts if part.op == "relation"]
    variables = {name.partition("_")[0] for part in relations for name in part.parts[0].symbols()}
    return len(variables) > 1 or any(part.text not in ("=", "≠") for part in relations)


def _links(chain: Node) -> list[Node]:
    """Gives each link of a chain, with > turned into <."""
    links = zip(chain.parts, chain.text, chain.parts[1:], strict=False)
    turned = {">": "<", "≥": "≤"}
    return [
        Node("relation", (right, left), turned[sign]) if sign in turned else Node("relation", (left, right), sign)
        for left, sign, right in links
    ]


def _proportions(node: Node) -> list[Node]:
    return [quotient(part, node.parts[-1]) for part in node.parts[:-1]] if node.op == "ratio" else [node]
