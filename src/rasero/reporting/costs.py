"""The report's section on cost and energy."""

from collections.abc import Iterator
from math import sqrt

from rasero.analysis.results import grouped
from rasero.core.records import Json
from rasero.core.words import Voice
from rasero.document import Block, Cell, Chart, Table, replies_link
from rasero.document.axes import log_axis, percent_axis
from rasero.document.charts import Estimate, Point, interval_chart, scatter
from rasero.study.config import Costs


def cost_blocks(figures: Json, costs: Costs, t: Voice) -> Iterator[Block]:
    subjects = {name: own for name, own in figures["subjects"].items() if own["cost"]["input_tokens"]}
    if not subjects:
        return
    routes = [
        (t.subject(name, own["exploratory"]), own["cost"], replies_link(subject=name)) for name, own in subjects.items()
    ]
    python = [(t("Python (the keys)", "Python (las claves)"), figures["python"], None)] if figures["python"] else []
    graded = any("correct" in own for own in subjects.values())
    yield from _log_chart(
        t("US dollars per correct answer", "Dólares por respuesta correcta"), [*python, *routes], "usd_per_correct", t
    )
    yield from _log_chart(
        t("Joules per correct answer", "Julios por respuesta correcta"), [*python, *routes], "joules_per_correct", t
    )
    yield from _against_accuracy(subjects, t)
    columns = {
        "input_tokens": t("Tokens in", "Tokens de entrada"),
        "output_tokens": t("Tokens out", "Tokens de salida"),
    }
    columns |= {"joules": t("Joules", "Julios"), "usd": "USD"} | (
        {"usd_per_correct": t("USD per correct", "USD por acierto")} if graded else {}
    )
    rows = [[Cell(name, link), *(_cell(cost, key, t) for key in columns)] for name, cost, link in (*python, *routes)]
    note = t(
        f"Electricity is at {costs.tariff:g} USD/kWh. Tokens that were not reported are estimated: a prompt's "
        f"characters ÷ {costs.characters_per_token:g}, and {costs.output_tokens[0]:g} to {costs.output_tokens[1]:g} a "
        "reply, within its cap.",
        f"La electricidad va a {t.setting(costs.tariff)} USD/kWh. Los tokens no informados se estiman: los caracteres "
        f"del enunciado ÷ {t.setting(costs.characters_per_token)}, y de {costs.output_tokens[0]:g} a "
        f"{costs.output_tokens[1]:g} por respuesta, dentro de su límite.",
    )
    note += t(" Only graded replies are counted.", " Solo se cuentan las respuestas calificadas.") if graded else ""
    yield Table(t("Cost and energy", "Costo y energía"), [t("Subject", "Sujeto"), *columns.values()], rows, note)
    undeclared = t("No price or watts were declared.", "No se declararon precio ni vatios.")
    alike = grouped((*python, *routes), lambda route: "; ".join(_basis(route[1]["basis"], t)) or undeclared)
    bases = [[", ".join(name for name, _, _ in own), basis] for basis, own in alike.items()]
    yield Table(
        t("What the costs rest on", "En qué se basan los costos"),
        [t("Subject", "Sujeto"), t("Basis", "Base")],
        bases,
        prose=True,
    )


def cost_findings(figures: Json, t: Voice) -> Iterator[Cell]:
    main = (
        (name, own["cost"]["usd_per_correct"]) for name, own in figures["subjects"].items() if not own["exploratory"]
    )
    known = sorted(((name, band) for name, band in main if band), key=lambda pair: _middle(pair[1]))
    shown = [
        *known[:1],
        *known[1:][-1:],
        *([("Python", figures["python"]["usd_per_correct"])] if figures["python"] else []),
    ]
    if known:
        costs = "; ".join(f"{name}, {_text(band, t)} ({_method(band, t)})" for name, band in shown)
        ends = t(", cheapest and dearest", ", el más barato y el más caro") if len(known) > 2 else ""
        yield Cell(t("US dollars per correct answer", "Dólares por respuesta correcta") + f"{ends}: {costs}.", "#cost")


def _text(band: Json, t: Voice) -> str:
    return (
        t.amount(band["low"]) if band["low"] == band["high"] else t.span(t.amount(band["low"]), t.amount(band["high"]))
    )


def _method(band: Json, t: Voice) -> str:
    return t("measured", "medición") if band["method"] == "measured" else t("estimated", "estimación")


def _cell(cost: Json, key: str, t: Voice) -> Cell:
    if band := cost.get(key):
        return Cell(_text(band, t), aside=_method(band, t))
    return Cell("–" if key not in cost or (key == "usd_per_correct" and cost["usd"]) else t("unknown", "se desconoce"))


def _plottable(band: Json | None) -> bool:
    return bool(band and band["low"] > 0)


def _middle(band: Json) -> float:
    return sqrt(band["low"] * band["high"])


def _log_chart(title: str, routes: list[tuple[str, Json, str | None]], key: str, t: Voice) -> Iterator[Block]:
    bands = sorted(
        ((name, cost[key], link) for name, cost, link in routes if _plottable(cost[key])), key=lambda r: _middle(r[1])
    )
    if any(link for _, _, link in bands):
        estimates = [
            Estimate(
                name,
                _text(band, t),
                band["low"] if band["low"] == band["high"] else None,
                (band["low"], band["high"]),
                link,
                band["method"] != "measured",
            )
            for name, band, link in bands
        ]
        axis = log_axis((band[end] for _, band, _ in bands for end in ("low", "high")), t)
        note = t(
            "The scale is logarithmic. A filled dot is measured, a hollow one estimated, and a bar an estimated band.",
            "La escala es logarítmica. Un punto lleno es una medición; uno hueco, una estimación; una barra, una "
            "banda estimada.",
        )
        yield Chart(title, interval_chart(title, estimates, axis), note)


def _against_accuracy(subjects: Json, t: Voice) -> Iterator[Block]:
    points = []
    for name, own in subjects.items():
        if own.get("total") and _plottable(usd := own["cost"]["usd"]) and not own["exploratory"]:
            ends = usd["low"] / own["total"], usd["high"] / own["total"]
            points.append(Point(name, _middle(usd) / own["total"], own["accuracy"], ends, replies_link(subject=name)))
    if len(points) > 1:
        title, unit = (
            t("Cost against accuracy", "Costo frente a acierto"),
            t("USD a reply (log scale)", "USD por respuesta (escala log.)"),
        )
        axis = log_axis((end for point in points for end in point.x_band or ()), t)
        yield Chart(title, scatter(title, points, axis, percent_axis(t), unit))


def _basis(basis: Json, t: Voice) -> Iterator[str]:
    if price := basis["price"]:
        rates, source = (
            (t.setting(price["input"]), t.setting(price["output"])),
            ", ".join(filter(None, [price["source"], price.get("date")])),
        )
        yield (
            t(
                "{} and {} USD per million tokens in and out", "{} y {} USD por millón de tokens de entrada y de salida"
            ).format(*rates)
            + f" ({source})"
        )
    elif basis["billed"]:
        yield t("the cost that the provider reported", "el costo que informó el proveedor")
    if basis["meters"]:
        yield t("this machine's meters: ", "medidores de esta máquina: ") + ", ".join(basis["meters"])
    if basis["idle_watts"]:
        idle = t.amount(basis["idle_watts"])
        yield t(
            f"the GPU drew {idle} W at rest, which is not subtracted",
            f"la GPU consumía {idle} W en reposo, que no se restan",
        )
    if basis["watts"]:
        yield t(
            f"{t.setting(basis['watts'])} W declared × seconds", f"{t.setting(basis['watts'])} W declarados × segundos"
        )
