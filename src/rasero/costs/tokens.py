"""What a hosted model charges: tokens, times a dated price."""

from datetime import UTC, date, datetime

from rasero.core.facts import ListedPrice, StudyFacts
from rasero.core.records import Reply
from rasero.costs.amounts import Band, point
from rasero.study.config import Costs, Price, Subject


def listed_price(provider: str, model: str) -> ListedPrice | None:
    """From the table that ships with genai-prices. It makes no call."""
    import genai_prices

    def per_million(**tokens: int) -> float:
        """At the dearest hour, so that an off-peak discount cannot make the price depend on when it was stored."""
        usage, hours = genai_prices.Usage(**tokens), (datetime.now(UTC).replace(hour=hour) for hour in range(24))
        prices = (genai_prices.calc_price(usage, model, provider_id=provider, genai_request_timestamp=h) for h in hours)
        return 1000 * float(max(price.total_price for price in prices))

    try:
        fee = per_million(input_tokens=0)  # some charge by the request too
        return {
            "input": round(per_million(input_tokens=1000) - fee, 6),
            "output": round(per_million(output_tokens=1000) - fee, 6),
            "cached": round(per_million(input_tokens=1000, cache_read_tokens=1000) - fee, 6),
            "source": f"genai-prices {genai_prices.__version__}",
            "date": date.today().isoformat(),
        }
    except LookupError:
        return None


def price_of(subject: Subject, facts: StudyFacts) -> Price | None:
    """The subject's own, or else the one that was stored with the study."""
    if subject.price or not (listed := facts.get("prices", {}).get(subject.model or "")):
        return subject.price
    return Price(input=listed["input"], output=listed["output"], cached=listed["cached"])


def preamble_length(subject: Subject) -> int:
    return sum(map(len, subject.preamble))


def tokens_of(reply: Reply, characters: int, cap: int | None, costs: Costs) -> tuple[Band, Band]:
    """Input and output: as reported, or else estimated from the prompt's length and the usual band."""
    if reply.input_tokens is None:
        low, high = (characters / costs.characters_per_token + overhead for overhead in costs.overhead_tokens)
        asked = Band(low, high, False)
    else:
        asked = point(reply.input_tokens, measured=True)
    if reply.output_tokens is None:
        low, high = (min(tokens, cap or tokens) for tokens in costs.output_tokens)
        return asked, Band(low, high, False)
    return asked, point(reply.output_tokens, measured=True)


def charge(reply: Reply, asked: Band, given: Band, price: Price | None) -> Band | None:
    if reply.cost is not None:
        return point(reply.cost, measured=True)
    if price is None:
        return None
    saved = 0 if price.cached is None else min(reply.cached_tokens or 0, asked.low) * (price.input - price.cached)
    low, high = ((a * price.input + g * price.output - saved) / 1e6 for a, g in zip(asked[:2], given[:2], strict=True))
    return Band(low, high, asked.measured and given.measured)
