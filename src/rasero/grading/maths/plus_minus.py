"""The values that a formula with ± stands for."""

from itertools import product

from rasero.grading.maths.tree import CannotTell, Node, negated

_MAX_PLUS_MINUS = 3


def both_signs(node: Node) -> list[Node]:
    """Gives each value of a formula with ±. The signs are free of each other, unless there is a ∓."""
    signs = [each.text for each in _outside_sets(node) if each.op == "either"]
    if not signs:
        return [node]
    if len(signs) > _MAX_PLUS_MINUS:
        raise CannotTell
    tied = [(True,) * len(signs), (False,) * len(signs)]
    choices = tied if "∓" in signs else product((True, False), repeat=len(signs))
    return [_with_signs(node, list(choice)) for choice in choices]


def _outside_sets(node: Node) -> list[Node]:
    inside = [each for part in node.parts if part.op != "set" for each in _outside_sets(part)]
    return [node, *inside]


def _with_signs(node: Node, upper: list[bool]) -> Node:
    if node.op == "set":
        return node
    parts = tuple(_with_signs(part, upper) for part in node.parts)
    if node.op == "either":
        return parts[0] if upper.pop() == (node.text == "±") else negated(parts[0])
    return node._replace(parts=parts)
