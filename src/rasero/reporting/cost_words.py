"""How an amount that lies between two ends is written."""

from math import sqrt

from rasero.analysis.cost_types import BandFigures
from rasero.core.words import Numeric, Voice
from rasero.document import Cell


def band_text(band: BandFigures, t: Voice) -> str:
    low, high = band["low"], band["high"]
    text = t.amount(low) if low == high else t.span(t.amount(low), t.amount(high))
    return Numeric(text, low=low, high=high)


def band_method(band: BandFigures, t: Voice) -> str:
    return t("measured", "medición") if band["method"] == "measured" else t("estimated", "estimación")


def band_cell(band: BandFigures | None, t: Voice) -> Cell:
    if band is None:
        return Cell(Numeric(t("unknown", "se desconoce")))
    return Cell(band_text(band, t), aside=band_method(band, t))


def band_middle(band: BandFigures) -> float:
    """Gives a band's place on a logarithmic scale, by which it is sorted and drawn."""
    return sqrt(band["low"] * band["high"])
