"""What each subject cost, and what computing the keys cost Python."""

from rasero.analysis.cost_types import BandFigures, CostBasis, PriceFigures, PythonCosts, Spending, SubjectCosts
from rasero.analysis.energy import joules_of, usable_reading
from rasero.analysis.results import Results
from rasero.core.records import UNASKED
from rasero.costs.amounts import JOULES_PER_KWH, Band, point, total
from rasero.costs.tokens import charge, preamble_length, price_of, tokens_of
from rasero.study.config import Subject


def subject_costs(subject: Subject, results: Results, correct: int | None) -> SubjectCosts:
    """Works out what a subject cost. Where replies are graded, only those that count towards `correct` count."""
    costs, sittings = results.study.costs, results.sittings_of(subject.name)
    rows = [row for row in results.of(subject.name) if row.reply.status not in UNASKED]
    price, preamble = price_of(subject, results.facts), preamble_length(subject)
    is_own_machine = not price and (subject.imported or any(sitting.facts["local"] for sitting in sittings))
    watts = subject.watts or (costs.watts if is_own_machine else None)
    energies = joules_of([row.reply for row in rows], sittings, watts)
    counted = [i for i, row in enumerate(rows) if correct is None or row.verdict.outcome != "not_applicable"]
    tokens = [tokens_of(rows[i].reply, preamble + len(rows[i].item.prompt), subject.max_tokens, costs) for i in counted]
    joules = total(energies[i] for i in counted)
    billed = total(charge(rows[i].reply, *bands, price) for i, bands in zip(counted, tokens, strict=True))
    metered = [energy for sitting in sittings if (energy := usable_reading(sitting, watts))]
    usd = billed or (joules and joules.times(costs.tariff / JOULES_PER_KWH))
    basis: CostBasis = {
        "billed": bool(billed),
        "price": _price_figures(subject, results),
        "watts": watts if joules and not joules.measured else None,
        "meters": list(dict.fromkeys(name for energy in metered for name in energy["meters"])),
        "idle_watts": metered[-1]["idle_watts"] if metered else None,
    }
    return {
        "input_tokens": _band_figures(total(asked for asked, _ in tokens)),
        "output_tokens": _band_figures(total(given for _, given in tokens)),
        **_spending(joules, usd, correct, basis),
    }


def python_costs(results: Results) -> PythonCosts | None:
    """Works out the cost of the keys of the items that are graded. Python gets each of them right, once."""
    graded = {row.item.id for row in results.rows if row.verdict.outcome != "not_applicable"}
    times = [seconds for item, seconds in results.key_seconds.items() if item in graded]
    if not times:
        return None
    costs, energy = results.study.costs, results.facts.get("key_energy")
    watts = energy["joules"] / sum(results.key_seconds.values()) if energy else costs.python_watts
    joules = point(sum(times) * watts, measured=bool(energy))
    basis: CostBasis = {
        "billed": False,
        "price": None,
        "watts": None if energy else watts,
        "meters": energy["meters"] if energy else [],
        "idle_watts": None,
    }
    usd = joules.times(costs.tariff / JOULES_PER_KWH)
    return {"seconds": sum(times), **_spending(joules, usd, len(times), basis)}


def _price_figures(subject: Subject, results: Results) -> PriceFigures | None:
    if price := subject.price:
        return {"source": "study.toml", "input": price.input, "output": price.output, "cached": price.cached}
    listed = results.facts.get("prices", {}).get(subject.model or "")
    return {**listed} if listed else None


def _band_figures(band: Band | None) -> BandFigures | None:
    return (
        {"low": band.low, "high": band.high, "method": "measured" if band.measured else "estimated"} if band else None
    )


def _spending(joules: Band | None, usd: Band | None, correct: int | None, basis: CostBasis) -> Spending:
    return {
        "joules": _band_figures(joules),
        "usd": _band_figures(usd),
        "joules_per_correct": _band_figures(joules.times(1 / correct)) if joules and correct else None,
        "usd_per_correct": _band_figures(usd.times(1 / correct)) if usd and correct else None,
        "basis": basis,
    }
