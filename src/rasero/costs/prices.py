"""Which price holds for a reply: the one declared, or the listed one of the version that answered."""

from collections.abc import Mapping
from datetime import UTC, date, datetime
from typing import NamedTuple

from rasero.core.facts import ListedPrice
from rasero.study.config import Price, Subject

_ALIAS_ENDINGS = ("latest", "/auto")


class Rate(NamedTuple):
    price: Price
    listed: ListedPrice | None = None
    """Where the price came from, unless it was declared."""
    is_certain: bool = True
    """False for an alias that may now stand for a model with another price."""


def rate_of(subject: Subject, prices: Mapping[str, ListedPrice], version: str | None = None) -> Rate | None:
    """Choose the declared price, else the stored one of the version that answered, else that of the model asked."""
    if subject.price:
        return Rate(subject.price)
    answered = f"{subject.provider}:{version}" if version and f"{subject.provider}:{version}" in prices else None
    model = answered or subject.model or ""
    if not (listed := prices.get(model)):
        return None
    price = Price(input=listed["input"], output=listed["output"], cached=listed["cached"])
    return Rate(price, listed, is_certain=not model.lower().endswith(_ALIAS_ENDINGS))


def listed_price(provider: str, model: str) -> ListedPrice | None:
    """Look a model up in the table that ships with genai-prices. It makes no call."""
    import genai_prices

    def per_million(**tokens: int) -> float:
        """At the dearest hour, so that an off-peak discount cannot make the price depend on when it was stored."""
        usage, hours = genai_prices.Usage(**tokens), (datetime.now(UTC).replace(hour=hour) for hour in range(24))
        prices = (genai_prices.calc_price(usage, name, provider_id=provider, genai_request_timestamp=h) for h in hours)
        return 1000 * float(max(price.total_price for price in prices))

    if not (name := _bare(model)) or not _entry_of(provider, model):
        return None
    fee = per_million(input_tokens=0)  # some charge by the request too
    return {
        "input": round(per_million(input_tokens=1000) - fee, 6),
        "output": round(per_million(output_tokens=1000) - fee, 6),
        "cached": round(per_million(input_tokens=1000, cache_read_tokens=1000) - fee, 6),
        "source": f"genai-prices {genai_prices.__version__}",
        "date": date.today().isoformat(),
    }


def version_price(provider: str, model: str, version: str) -> ListedPrice | None:
    """Look up the version that answered. None if the table cannot tell it from the model that was asked."""
    entry = _entry_of(provider, version)
    is_told_apart = entry == _bare(version) or entry != _entry_of(provider, model)
    return listed_price(provider, version) if entry and is_told_apart else None


def _entry_of(provider: str, model: str) -> str | None:
    import genai_prices

    try:
        return genai_prices.calc_price(genai_prices.Usage(input_tokens=1), _bare(model), provider_id=provider).model.id
    except LookupError:
        return None


def _bare(model: str) -> str:
    """Google's API takes a name with or without this prefix."""
    return model.removeprefix("models/")
