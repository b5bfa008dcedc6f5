"""Mathematics as a tree."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, NamedTuple

Operation = Literal[
    "number", "symbol", "constant", "add", "negate", "either", "multiply", "invert", "power", "call", "mark",
    "brackets", "set", "list", "matrix", "row", "ratio", "relation", "union", "without", "restated",
]  # fmt: skip


class Unreadable(Exception):
    """The text is not mathematics that the grammar knows."""


class CannotTell(Exception):
    """A comparison needs more work than is allowed, or a value that does not exist."""


class Node(NamedTuple):
    op: Operation
    parts: tuple["Node", ...] = ()
    text: str = ""
    """The digits, the name, the two brackets, the joining word, or a relation's signs in order."""

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting.extend(node.parts)

    def symbols(self) -> set[str]:
        return {node.text for node in self.walk() if node.op == "symbol"}


def number(value: int | str | Fraction) -> Node:
    return Node("number", text=str(value))


def negated(node: Node) -> Node:
    return Node("negate", (node,))


def quotient(above: Node, below: Node) -> Node:
    return Node("multiply", (above, Node("invert", (below,))))


def difference(left: Node, right: Node) -> Node:
    return Node("add", (left, negated(right)))


def call(name: str, *arguments: Node) -> Node:
    return Node("call", arguments, name)


INFINITY = Node("constant", text="∞")
PI = Node("constant", text="π")
REALS = Node("brackets", (negated(INFINITY), INFINITY), "()")
