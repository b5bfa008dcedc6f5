"""The charts of cost and energy."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from rasero.analysis.accuracy_types import has_accuracy
from rasero.analysis.cost_types import BandFigures, Spending, SubjectCosts
from rasero.analysis.figure_types import SubjectFigures
from rasero.core.words import Voice
from rasero.document import Chart
from rasero.document.axes import log_axis, percent_axis
from rasero.document.charts import Estimate, interval_chart, scatter
from rasero.document.charts.marks import Legend
from rasero.reporting.accuracy.against import accuracy_point, caveats
from rasero.reporting.cost_words import band_middle, band_text


class Route(NamedTuple):
    """A way to an answer: a subject, or Python."""

    name: str
    cost: Spending
    link: str | None = None
    tokens: SubjectCosts | None = None


def cost_charts(routes: Sequence[Route], subjects: Mapping[str, SubjectFigures], t: Voice) -> Iterator[Chart]:
    dollars = t("US dollars per correct answer", "Dólares por respuesta correcta")
    joules = t("Joules per correct answer", "Julios por respuesta correcta")
    yield from _per_correct(dollars, routes, "usd_per_correct", t)
    yield from _per_correct(joules, routes, "joules_per_correct", t)
    yield from _against_accuracy(subjects, t)


def _per_correct(
    title: str, routes: Sequence[Route], key: Literal["usd_per_correct", "joules_per_correct"], t: Voice
) -> Iterator[Chart]:
    drawn = [(route, band) for route in routes if (band := _plottable(route.cost[key]))]
    if not any(route.link for route, _ in drawn):
        return
    drawn.sort(key=lambda pair: band_middle(pair[1]))
    estimates = [_estimate(route, band, t) for route, band in drawn]
    axis = log_axis((end for _, band in drawn for end in _ends(band)), title, t)
    legend: Legend = {
        "dot": t("Measured", "Medición"),
        "hollow": t("Estimated", "Estimación"),
        "bar": t("Estimated, from the least to the most it can be", "Estimación, del mínimo al máximo posible"),
    }
    left_out = [route.name for route in routes if not _plottable(route.cost[key])]
    yield Chart(title, interval_chart(title, estimates, axis, legend=legend), _left_out_note(left_out, t))


def _estimate(route: Route, band: BandFigures, t: Voice) -> Estimate:
    value = band["low"] if band["low"] == band["high"] else None
    return Estimate(route.name, band_text(band, t), value, _ends(band), route.link, hollow=band["method"] != "measured")


def _against_accuracy(subjects: Mapping[str, SubjectFigures], t: Voice) -> Iterator[Chart]:
    scored = {name: s for name, s in subjects.items() if not s["exploratory"] and has_accuracy(s)}
    costs = {name: usd for name, s in scored.items() if (usd := _plottable(s["cost"]["usd_per_reply"]))}
    placed = (accuracy_point(name, scored[name], band_middle(usd), _ends(usd)) for name, usd in costs.items())
    points = [point for point in placed if point]
    if len(points) < 2:
        return
    title = t("Cost against accuracy", "Costo frente a acierto")
    axis = log_axis((end for point in points for end in point.x_band or ()), t("USD a reply", "USD por respuesta"), t)
    legend: Legend = {
        "bar": t(
            "Upright: the 95% interval of accuracy. Flat: from the least to the most that the cost can be.",
            "Vertical: intervalo del 95\u00a0% del acierto. Horizontal: del costo mínimo al máximo posible.",
        )
    }
    notes = list(caveats((scored[name] for name in costs), t))
    if names := t.listing(name for name in scored if name not in costs):
        notes.append(
            t(
                f"Not drawn, because the cost is unknown or may be zero: {names}.",
                f"Quedan fuera, porque su costo se desconoce o puede ser cero: {names}.",
            )
        )
    yield Chart(title, scatter(title, points, axis, percent_axis(t), legend), " ".join(notes))


def _ends(band: BandFigures) -> tuple[float, float]:
    return band["low"], band["high"]


def _plottable(band: BandFigures | None) -> BandFigures | None:
    """Gives the band if a logarithmic scale can show it."""
    return band if band and band["low"] > 0 else None


def _left_out_note(names: Sequence[str], t: Voice) -> str:
    if not (listed := t.listing(names)):
        return ""
    return t(
        f"Not drawn, because the amount is unknown or may be zero, or no answer was right: {listed}.",
        f"Quedan fuera, porque la cantidad se desconoce o puede ser cero, o no hubo aciertos: {listed}.",
    )
