"""The report's section on cost and energy."""

from collections.abc import Iterator
from functools import partial
from math import isclose

from rasero.analysis.cost_types import CostBasis
from rasero.analysis.figure_types import Figures
from rasero.analysis.results import grouped
from rasero.core.words import Voice
from rasero.document import Block, Cell, Table, replies_link
from rasero.reporting.cost_charts import Route, cost_charts
from rasero.reporting.cost_words import band_cell, band_method, band_middle, band_text
from rasero.study.config import Costs


def cost_blocks(figures: Figures, costs: Costs, t: Voice) -> Iterator[Block]:
    subjects = {name: subject for name, subject in figures["subjects"].items() if subject["cost"]["input_tokens"]}
    if not subjects:
        yield from _whole_bills(figures, t)
        return
    routes = [Route(t("Python (the keys)", "Python (las claves)"), figures["python"])] if figures["python"] else []
    for name, subject in subjects.items():
        cost = subject["cost"]
        routes.append(Route(t.subject(name, subject["exploratory"]), cost, replies_link(subject=name), cost))
    graded = any("correct" in subject for subject in subjects.values())
    yield from cost_charts(routes, subjects, t)
    columns = [t("Tokens in", "Tokens de entrada"), t("Tokens out", "Tokens de salida"), t("Joules", "Julios"), "USD"]
    columns += [t("USD per correct", "USD por acierto")] if graded else []
    rows = [list(_cells(route, graded, t)) for route in routes]
    note = t(
        f"Electricity is at {costs.tariff:g} USD/kWh. Tokens that were not reported are estimated: a prompt's "
        f"characters ÷ {costs.characters_per_token:g}, and {costs.output_tokens[0]:g} to {costs.output_tokens[1]:g} a "
        "reply, within its cap.",
        f"La electricidad va a {t.setting(costs.tariff)} USD/kWh. Los tokens no informados se estiman: los caracteres "
        f"del enunciado ÷ {t.setting(costs.characters_per_token)}, y de {t.setting(costs.output_tokens[0])} a "
        f"{t.setting(costs.output_tokens[1])} por respuesta, dentro de su límite.",
    )
    note += t(" Only graded replies are counted.", " Solo se cuentan las respuestas calificadas.") if graded else ""
    if any(subject["failed_tries"] for subject in subjects.values()):
        note += t(
            " Failed calls that reported usage are added.", " Se suman las llamadas fallidas que informaron su consumo."
        )
    yield Table(t("Cost and energy", "Costo y energía"), [t("Subject", "Sujeto"), *columns], rows, note)
    yield from _whole_bills(figures, t)
    undeclared = t("No price or watts were declared.", "No se declararon precio ni vatios.")
    alike = grouped(routes, lambda route: "; ".join(_basis(route.cost["basis"], t)) or undeclared)
    bases = [[", ".join(route.name for route in group), basis] for basis, group in alike.items()]
    yield Table(
        t("What the costs rest on", "En qué se basan los costos"),
        [t("Subject", "Sujeto"), t("Basis", "Base")],
        bases,
        prose=True,
    )


def cost_findings(figures: Figures, t: Voice) -> Iterator[Cell]:
    main = (
        (name, subject["cost"]["usd_per_correct"])
        for name, subject in figures["subjects"].items()
        if not subject["exploratory"]
    )
    known = sorted(((name, band) for name, band in main if band), key=lambda pair: band_middle(pair[1]))
    shown = [*known[:1], *known[1:][-1:]]
    if figures["python"] and (python := figures["python"]["usd_per_correct"]):
        shown.append(("Python", python))
    if known:
        costs = "; ".join(f"{name}, {band_text(band, t)} ({band_method(band, t)})" for name, band in shown)
        ends = t(", cheapest and dearest", ", el más barato y el más caro") if len(known) > 2 else ""
        yield Cell(t("US dollars per correct answer", "Dólares por respuesta correcta") + f"{ends}: {costs}.", "#cost")


def _whole_bills(figures: Figures, t: Voice) -> Iterator[Block]:
    """Tells of the subjects that may have been billed for more than the table shows."""
    bills = []
    for name, subject in figures["subjects"].items():
        shown, whole = subject["cost"]["usd"], subject["cost"]["usd_all_calls"]
        if whole and not isclose(whole["high"], shown["high"] if shown else 0):
            bills.append(f"{name}, {band_text(whole, t)} USD ({band_method(whole, t)})")
    if bills:
        yield t(
            "Counting every call, even those that were not graded or were cut off, the bill is: {}.",
            "Contando todas las llamadas, incluso las no calificadas y las interrumpidas, la factura es: {}.",
        ).format("; ".join(bills))


def _cells(route: Route, graded: bool, t: Voice) -> Iterator[Cell]:
    amount = partial(band_cell, t=t)
    cost, tokens = route.cost, route.tokens
    yield Cell(route.name, route.link)
    yield from (amount(tokens["input_tokens"]), amount(tokens["output_tokens"])) if tokens else (Cell("–"), Cell("–"))
    yield from (amount(cost["joules"]), amount(cost["usd"]))
    if graded:
        yield Cell("–") if cost["usd"] and not cost["usd_per_correct"] else amount(cost["usd_per_correct"])


def _basis(basis: CostBasis, t: Voice) -> Iterator[str]:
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
