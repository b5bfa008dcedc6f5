"""Matrices and vectors."""

from rasero.grading.maths.tree import CannotTell, Node, Operation

MAX_SIDE = 6


def worked_out(node: Node) -> Node:
    """Gives the sum or the product of two matrices as one matrix, and anything else as it is."""
    if node.op not in ("add", "multiply") or [part.op for part in node.parts] != ["matrix", "matrix"]:
        return node
    left, right = ([row.parts for row in matrix.parts] for matrix in node.parts)
    if max(map(len, [left, right, *left, *right])) > MAX_SIDE:
        raise CannotTell
    try:
        if node.op == "add":
            rows = [_paired("add", *pair) for pair in zip(left, right, strict=True)]
        else:
            columns = list(zip(*right, strict=True))
            rows = [tuple(Node("add", _paired("multiply", row, column)) for column in columns) for row in left]
    except ValueError:  # the shapes do not fit
        raise CannotTell from None
    return Node("matrix", tuple(Node("row", cells) for cells in rows))


def _paired(op: Operation, first: tuple[Node, ...], second: tuple[Node, ...]) -> tuple[Node, ...]:
    return tuple(Node(op, pair) for pair in zip(first, second, strict=True))


def vector(node: Node) -> list[Node]:
    """Gives the entries of a tuple, or of a matrix of one row or column."""
    if node.op == "brackets" and (node.text in ("()", "⟨⟩") or (node.text == "[]" and len(node.parts) > 2)):
        return list(node.parts)
    if node.op == "matrix" and (len(node.parts) == 1 or all(len(row.parts) == 1 for row in node.parts)):
        return [cell for row in node.parts for cell in row.parts]
    return []
