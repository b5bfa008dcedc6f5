"""The figures of cost and energy."""

from typing import Literal, NotRequired, TypedDict


class BandFigures(TypedDict):
    """An amount that lies between two ends. They are equal where it is a single value."""

    low: float
    """The least that it can be."""
    high: float
    """The most that it can be."""
    method: Literal["measured", "estimated"]
    """`estimated` if any part of it was not measured."""


class PriceFigures(TypedDict):
    """A price in US dollars per million tokens, and where it came from."""

    input: float
    """For tokens sent."""
    output: float
    """For tokens received."""
    cached: float | None
    """For tokens sent that the provider had cached."""
    source: str
    """`study.toml`, or the price list and its version."""
    date: NotRequired[str]
    """The day that the price list was read."""


class CostBasis(TypedDict):
    """What a cost rests on."""

    billed: bool
    """Whether the money is a provider's charge. Otherwise it is the price of the electricity."""
    price: PriceFigures | None
    """The price of the tokens, if one is known."""
    watts: float | None
    """The declared power, where energy was estimated from it."""
    meters: list[str]
    """The meters that measured energy."""
    idle_watts: float | None
    """What the GPU drew at rest. It is not subtracted."""


class Spending(TypedDict):
    """Energy and money. An amount that is not known is null, never zero."""

    joules: BandFigures | None
    """Energy in all."""
    usd: BandFigures | None
    """US dollars in all."""
    joules_per_correct: BandFigures | None
    """Energy for each right answer. Null if there is none."""
    usd_per_correct: BandFigures | None
    """US dollars for each right answer. Null if there is none."""
    basis: CostBasis
    """What the amounts rest on."""


class SubjectCosts(Spending):
    """What one subject cost. Where replies are graded, only they count, with the failed calls that reported usage."""

    input_tokens: BandFigures | None
    """Tokens sent. Null if there are no replies."""
    output_tokens: BandFigures | None
    """Tokens received. Null if there are no replies."""
    usd_per_reply: BandFigures | None
    """US dollars for each reply that counts. Calls that are pending or failed are not replies."""
    usd_all_calls: BandFigures | None
    """US dollars that the provider may have billed: ungraded replies, failed calls and calls lost to a kill too."""


class PythonCosts(Spending):
    """What computing the keys of the graded items cost. Python gets each one right, once."""

    seconds: float
    """The time that it took."""
