"""The key of a question whose answer is a value."""

from typing import Literal, NotRequired, TypedDict

Street = tuple[str, str, int]
KindName = Literal["number", "expression", "choice", "list", "set", "text", "route"]


class GradedKey(TypedDict):
    """What a reply's final line is compared with."""

    truth: str | list[str] | None
    """A number, a text or a list, as written. Null if the item has no key, or was withdrawn."""
    tolerance: str
    """How far a number may be from the truth, such as `exact`, `abs:0.5` or `rel:0.01`."""
    kind: NotRequired[KindName]
    """How a reply is compared with the truth. A key that has none gets it from its truth."""
    also: NotRequired[list[str]]
    """Other accepted answers."""
    choices: NotRequired[list[str]]
    """The texts of the options, without their letters. The first is A."""
    unit: NotRequired[str]
    """`percent`, `share`, or a known unit such as `km/h`. A reply in another known unit does not pass."""
    streets: NotRequired[list[Street]]
    """For a route, its graph: from, to and minutes. Any route as short as the truth is right."""
    derivation: NotRequired[str]
    """How the truth was worked out."""
    flaws: NotRequired[str]
    """What is known to be wrong with the question."""


def is_route(key: GradedKey) -> bool:
    """Says whether replies are checked against a graph, rather than against the truth's text."""
    return "streets" in key


def truth_text(key: GradedKey) -> str:
    """Gives the truth as one text."""
    truth = key["truth"] or ""
    return "; ".join(truth) if isinstance(truth, list) else truth
