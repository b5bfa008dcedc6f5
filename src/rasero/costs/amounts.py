"""A quantity that remembers how it was got."""

from collections.abc import Iterable
from typing import NamedTuple

from rasero.core.records import Json

JOULES_PER_KWH = 3_600_000


class Band(NamedTuple):
    low: float
    high: float
    measured: bool

    def times(self, factor: float) -> "Band":
        return Band(self.low * factor, self.high * factor, self.measured)


def point(value: float, *, measured: bool) -> Band:
    return Band(value, value, measured)


def total(parts: Iterable[Band | None]) -> Band | None:
    """A band stays a band. One estimated part makes the sum estimated, and one unknown part makes it unknown."""
    low, high, measured, count = 0.0, 0.0, True, 0
    for part in parts:
        if part is None:
            return None
        low, high, measured, count = low + part.low, high + part.high, measured and part.measured, count + 1
    return Band(low, high, measured) if count else None


def as_json(band: Band | None) -> Json | None:
    return band and {"low": band.low, "high": band.high, "method": "measured" if band.measured else "estimated"}
