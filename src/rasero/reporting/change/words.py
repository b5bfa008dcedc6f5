"""How a change is written and drawn, whatever it is a change of."""

from collections.abc import Callable, Iterable

from rasero.analysis.stats.intervals import Interval
from rasero.core.words import Numeric, Voice
from rasero.document.axes import Axis
from rasero.document.charts.marks import Legend


def pair_name(first: str, second: str) -> str:
    return first if first == second else f"{first} → {second}"


def signed(value: float, places: int, t: Voice) -> str:
    """Keeps the sign of a value that rounds to zero, since an interval's end may be just clear of it."""
    sign = "+" if value > 0 else "−" if value < 0 else ""
    return Numeric(sign + t.number(abs(value), places), value=value)


def signed_span(interval: Interval, places: int, t: Voice, scale: float = 1) -> str:
    return t.span(*(signed(scale * end, places, t) for end in interval))


def size_span(interval: Interval, places: int, t: Voice, scale: float = 1) -> str:
    """Words an interval that is clear of zero, for a sentence whose verb gives the direction: "lost 5; 2 to 8"."""
    return t.span(*(t.number(scale * end, places) for end in sorted(map(abs, interval))))


def axis_around_zero(intervals: Iterable[Interval], label: Callable[[float], str], title: str) -> Axis:
    widest = max((abs(end) for interval in intervals for end in interval), default=1)
    reach = next((reach for reach in (0.04, 0.1, 0.2, 0.4, 0.6, 1) if reach >= widest), 2)
    return Axis([-reach, -reach / 2, 0, reach / 2, reach], label, title=title)


def change_legend(t: Voice) -> Legend:
    return {
        "dot": t("A detectable change", "Cambio detectable"),
        "hollow": t("A change that is not detectable", "Cambio que no se detecta"),
        "bar": t("95% interval", "Intervalo del 95\u00a0%"),
        "origin": t("No change", "Sin cambio"),
    }
