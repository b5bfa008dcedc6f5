"""The key of a question whose answer is a value."""

from typing import NotRequired

from typing_extensions import TypedDict

from rasero.grading.routes import Street


class GradedKey(TypedDict):
    """What a reply's final line is compared with."""

    truth: str | list[str] | None
    """A number, a text or a list, as written. Null if the item has no key, or was withdrawn."""
    tolerance: str
    """How far a number may be from the truth, such as `exact`, `abs:0.5` or `rel:0.01`."""
    unit: NotRequired[str]
    """The unit of the truth, where the grader knows how to convert to it."""
    streets: NotRequired[list[Street]]
    """For a route, its graph: from, to and minutes. Any route as short as the truth is right."""
    derivation: NotRequired[str]
    """How the truth was worked out."""
    flaws: NotRequired[str]
    """What is known to be wrong with the question."""


def is_route(key: GradedKey) -> bool:
    """Says whether replies are checked against a graph, rather than against the truth's text."""
    return "streets" in key
