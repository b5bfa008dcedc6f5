"""What an answer writes around its equals sign: a name for the value, or the brace of a system."""

import re

from rasero.grading.maths.spelling import respelled
from rasero.grading.maths.tree import Node
from rasero.grading.patterns import lazy

_OF_ANY_VALUE = {
    "a derivative": r"\\frac\{(?:d|\\partial)(?:\^\{?\d\}?)?\w?\}\{(?:d|\\partial)\w(?:\^\{?\d\}?)?\}|d\w/d\w",
    "an integral": r"(?:\\int|∫).*d[a-zθ]",
    "a limit": r"\\lim_[^<>≤≥≠]*",
    "an extreme or a determinant": r"\\(?:max|min|det)\(?\w\)?(?:\(\w\))?",
    "a composition": r"\([a-z]\\circ[a-z]\)\([a-z]\)",
    "an inverse or a transpose": r"[A-Z]\^(?:\{-1\}|T|\{T\})",
    "a probability": r"P\([^()]+\)",
    "a segment, an area or a ratio of segments": r"\\overline\{[A-Z]{2}\}|\[[A-Z]{3,}\]|\\frac(?:\{[A-Z]{2}\}){2}",
    "a modulus": r"\|(?:[zw]|[A-Z]{2}|\\vec\{?\w\}?)\|",
}
_OF_A_CONSTANT = r"\\?(?:sin|sen|cos|tan|cot|sec|csc)\(?\d?[^\W\d]\)?"
"""`sin θ` names a constant. Beside a formula, it would be one side of an equation."""
_NAME = lazy("|".join(_OF_ANY_VALUE.values()))


def without_name(answer: str, key: Node) -> str:
    """Drops `dy/dx =` or `sin θ =` from an answer, unless the key is itself an equation."""
    name, _, value = respelled(answer).partition("=")
    name = name.replace(" ", "")
    if len(name) < 3 or any(node.op == "relation" for node in key.walk()):
        return answer
    is_name = _NAME.fullmatch(name) or (not key.symbols() and re.fullmatch(_OF_A_CONSTANT, name))
    return value if is_name else answer


def system_in_line(answer: str) -> str:
    """Joins the equations under one brace with "and". A definition by cases stays as it is."""
    before, _, rest = answer.partition(r"\begin{cases}")
    rows, closing, after = rest.partition(r"\end{cases}")
    if not closing or "=" in before or "&" in rows.replace("&=", "="):
        return answer
    return before + " and ".join(row.rstrip(" ,.") for row in rows.split(r"\\") if row.strip()) + after
