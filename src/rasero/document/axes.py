"""Scales from values to positions, with their ticks."""

from collections.abc import Callable, Iterable, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from rasero.core.words import Voice, power_of_ten
from rasero.document.svg import MUTED, Svg, across

_MARGIN = 0.06


class Axis(NamedTuple):
    ticks: Sequence[float]
    label: Callable[[float], str]
    log: bool = False
    title: str = ""
    """What it measures, and in what unit."""

    def share(self, value: float) -> float:
        """0 at the first tick and 1 at the last."""
        low, high, at = (log10(v) if self.log else v for v in (self.ticks[0], self.ticks[-1], value))
        return min(1.0, max(0.0, (at - low) / (high - low)))

    def x(self, value: float, left: float = _MARGIN) -> str:
        return across(left + (1 - _MARGIN - left) * self.share(value))

    def draw_below(self, svg: Svg, y: float, left: float = _MARGIN) -> float:
        """Writes the ticks' labels with the title under them, and returns where they end."""
        for tick in self.ticks:
            svg.text(self.x(tick, left), y, self.label(tick), text_anchor="middle", fill=MUTED, font_size=12)
        svg.text(across((left + 1 - _MARGIN) / 2), y + 19, self.title, text_anchor="middle", font_size=12)
        return y + 30

    def draw_upright_title(self, svg: Svg, middle: float) -> None:
        svg.text(11, middle, self.title, transform=f"rotate(-90 11 {middle:.1f})", text_anchor="middle", font_size=12)


def percent_axis(t: Voice) -> Axis:
    """An axis of accuracy, from none right to all."""
    return Axis([0, 0.25, 0.5, 0.75, 1], t.percent, title=t("Accuracy", "Acierto"))


def points_axis(differences: Iterable[float], title: str) -> Axis:
    """An axis of percentage points that holds zero, with room on both sides of it, and every difference."""
    ends = [0.0, *differences]
    step = next((step for step in (1, 2, 5, 10, 20, 25) if 100 * (max(ends) - min(ends)) <= 4 * step), 50)
    first, last = min(-1, floor(100 * min(ends) / step)), max(1, ceil(100 * max(ends) / step))
    ticks = [number * step / 100 for number in range(first, last + 1)]
    return Axis(ticks, lambda tick: f"{100 * tick:+.0f}".replace("-", "−") if tick else "0", title=title)


def log_axis(values: Iterable[float], title: str, t: Voice) -> Axis:
    powers = [log10(value) for value in values]
    low = floor(min(powers))
    step = max(1, ceil((max(powers) - low) / 5))
    ticks = [10.0 ** (low + step * i) for i in range(max(1, ceil((max(powers) - low) / step)) + 1)]

    def label(tick: float) -> str:
        return t.amount(tick) if 1e-3 <= tick <= 1e4 else power_of_ten(round(log10(tick)))

    return Axis(ticks, label, log=True, title=title + t(" (log scale)", " (escala log.)"))
