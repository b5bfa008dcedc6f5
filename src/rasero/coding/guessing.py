"""The check on the blinding: coders guess what was hidden from them."""

from collections.abc import Mapping
from dataclasses import dataclass

from rasero.core.words import Words


@dataclass(frozen=True, slots=True)
class GuessedTag:
    """A tag of the items that coders are asked to guess, besides the model."""

    field: str
    """The column of the coder's file that holds the guess."""
    tag: str
    """The item's tag that holds the right answer."""
    question: Words
    """What the coder is asked."""
    title: Words
    """What the report calls it."""
    labels: Mapping[str, Words]
    """How each value of the tag is shown. One that is not here is shown as it is."""
