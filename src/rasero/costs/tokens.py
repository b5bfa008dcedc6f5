"""What a hosted model charges: tokens, times a price."""

from rasero.core.records import Reply
from rasero.costs.amounts import Band, point
from rasero.costs.prices import Rate
from rasero.study.config import Costs, Price, Subject

CACHE_WRITE_FACTOR = 1.25
"""What a token written to the cache costs, against any other token sent."""
_ROUNDING = 0.99
"""A reported cost that reaches this share of the declared price agrees with it."""
_TEMPLATE_TOKENS = 20
"""For each message, what a chat template may add."""


def preamble_length(subject: Subject) -> int:
    return sum(map(len, subject.preamble))


def most_input_tokens(subject: Subject, prompt: str) -> int:
    """Return the most tokens that a call may send, at a token for each byte."""
    return sum(len(text.encode()) + _TEMPLATE_TOKENS for text in (prompt, *subject.preamble))


def worst_cost(subject: Subject, prompt: str, price: Price) -> float:
    """Return the most that a call may cost, with its whole output cap spent."""
    return (most_input_tokens(subject, prompt) * price.input + (subject.max_tokens or 0) * price.output) / 1e6


def reports_usage(reply: Reply) -> bool:
    return any(count is not None for count in (reply.cost, reply.input_tokens, reply.output_tokens))


def was_cut_off(reply: Reply) -> bool:
    """Whether the call ended while the model may have been writing, so that it may cost more than it reported."""
    return reply.status == "timeout" or (reply.status == "error" and bool((reply.notes or {}).get("cut_off")))


def tokens_of(reply: Reply, characters: int, cap: int | None, costs: Costs) -> tuple[Band, Band]:
    """Input and output: as reported, or else estimated from the prompt's length and the usual band."""
    if reply.input_tokens is None:
        low, high = (characters / costs.characters_per_token + overhead for overhead in costs.overhead_tokens)
        asked = Band(low, high, False)
    else:
        asked = point(reply.input_tokens, measured=True)
    if was_cut_off(reply) and (reply.output_tokens is not None or reply.status == "error"):
        counted = reply.output_tokens or 0
        return asked, Band(counted, max(counted, cap or costs.output_tokens[1]), False)
    if reply.output_tokens is None and reply.status == "error":
        return asked, point(0, measured=False)
    if reply.output_tokens is None:
        low, high = (min(tokens, cap or tokens) for tokens in costs.output_tokens)
        return asked, Band(low, high, False)
    return asked, point(reply.output_tokens, measured=True)


def priced(reply: Reply, asked: float, given: float, price: Price) -> float:
    """Return what so many tokens cost at a price, with the reply's reads from the cache and writes to it."""
    read = min(reply.cached_tokens or 0, asked)
    noted = (reply.notes or {}).get("cache_write_tokens")
    written = min(noted, asked - read) if isinstance(noted, int | float) and noted > 0 else 0
    saved = 0 if price.cached is None else read * (price.input - price.cached)
    surcharge = written * price.input * (CACHE_WRITE_FACTOR - 1)
    return (asked * price.input + given * price.output - saved + surcharge) / 1e6


def charge(reply: Reply, asked: Band, given: Band, rate: Rate | None) -> Band | None:
    """Work out what a try cost. A reported cost stands, unless it is zero or falls short of a declared price."""
    if rate is None:
        return None if reply.cost is None else point(reply.cost, measured=True)
    low, high = priced(reply, asked.low, given.low, rate.price), priced(reply, asked.high, given.high, rate.price)
    if not reply.cost:  # a gateway that does not know the price writes zero
        is_disputed = reply.cost == 0 and bool(rate.listed and high)
        return Band(low, high, asked.measured and given.measured and rate.is_certain and not is_disputed)
    if not rate.listed and asked.measured and given.measured and reply.cost < low * _ROUNDING:
        return Band(reply.cost, high, False)
    return point(reply.cost, measured=True)
