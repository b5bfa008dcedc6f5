"""What each subject cost, and what computing the keys cost Python."""

from functools import cache, partial
from typing import NamedTuple

from rasero.analysis.cost_types import BandFigures, CostBasis, PriceFigures, PythonCosts, Spending, SubjectCosts
from rasero.analysis.energy import joules_of, usable_reading
from rasero.analysis.results import Results, grouped
from rasero.core.records import UNASKED, Reply
from rasero.costs.amounts import JOULES_PER_KWH, Band, point, total
from rasero.costs.prices import Rate, rate_of
from rasero.costs.tokens import charge, preamble_length, reports_usage, tokens_of, was_cut_off, worst_cost
from rasero.study.config import Subject


class _Billed(NamedTuple):
    """One try's tokens, and what they cost."""

    asked: Band
    given: Band
    usd: Band | None
    rate: Rate | None


def subject_costs(subject: Subject, results: Results, correct: int | None) -> SubjectCosts:
    """Works out what a subject cost. Where replies are graded, only those that count towards `correct` count.

    Failed calls that reported usage, and the turns of unfinished replies, were paid for on the way, so they count too.
    """
    costs, sittings = results.study.costs, results.sittings_of(subject.name)
    rows = [row for row in results.of(subject.name) if row.reply.status not in UNASKED]
    prompts, preamble = {item.id: item.prompt for item in results.items}, preamble_length(subject)
    rate_for = cache(partial(rate_of, subject, results.facts.get("prices", {})))

    def bill(reply: Reply, item: str) -> _Billed:
        asked, given = tokens_of(reply, preamble + len(prompts.get(item, "")), subject.max_tokens, costs)
        if results.first_pricing:
            rate = rate_for(None)
            applied = rate._replace(is_certain=True) if rate and reply.cost is None else None
            return _Billed(asked, given, charge(reply, asked, given, applied), rate)
        rate = rate_for(reply.version)
        return _Billed(asked, given, charge(reply, asked, given, rate), rate)

    rate = rate_for(None)
    is_own_machine = not rate and (subject.imported or any(sitting.facts["local"] for sitting in sittings))
    watts = subject.watts or (costs.watts if is_own_machine else None)
    calls = [(row, call) for row in rows for call in results.calls_of(row)]
    energies = joules_of([call for _, call in calls], sittings, watts)
    counted = [i for i, (row, _) in enumerate(calls) if correct is None or row.verdict.outcome != "not_applicable"]
    answered = len({calls[i][0].slot for i in counted})
    joules = total(energies[i] for i in counted)

    replies = [bill(call, row.item.id) for row, call in calls]
    unfinished = [
        bill(call, slot.item)
        for slot, episode in results.episodes.items()
        if slot.subject == subject.name and not episode.last
        for call in episode.calls()
    ]
    failures = [(reply, bill(reply, slot.item)) for slot, reply in results.failures if slot.subject == subject.name]
    reported = [billed for reply, billed in failures if reports_usage(reply)] + unfinished
    unreported = [billed.usd for reply, billed in failures if was_cut_off(reply) and not reports_usage(reply)]
    if in_flight := sum(sitting.facts.get("in_flight", 0) for sitting in sittings):
        longest = max(prompts.values(), key=len)
        unreported.append(point(in_flight * worst_cost(subject, longest, rate.price), measured=False) if rate else None)
    maybe_billed = [usd and Band(0, usd.high, False) for usd in unreported]

    paid = [replies[i] for i in counted] + [billed for billed in reported if billed.usd]
    charged = total(billed.usd for billed in paid)
    metered = [energy for sitting in sittings if (energy := usable_reading(sitting, watts))]
    usd = charged or (joules and joules.times(costs.tariff / JOULES_PER_KWH))
    basis: CostBasis = {
        "billed": bool(charged),
        "price": _price_figures(_usual_rate(paid) or rate),
        "watts": watts if joules and not joules.measured else None,
        "meters": list(dict.fromkeys(name for energy in metered for name in energy["meters"])),
        "idle_watts": metered[-1]["idle_watts"] if metered else None,
    }
    return {
        "input_tokens": _band_figures(total(billed.asked for billed in paid)),
        "output_tokens": _band_figures(total(billed.given for billed in paid)),
        **_spending(joules, usd, correct, basis),
        "usd_per_reply": _band_figures(usd.times(1 / answered)) if usd and answered else None,
        "usd_all_calls": _band_figures(total([*(billed.usd for billed in replies + reported), *maybe_billed])),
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


def _usual_rate(tries: list[_Billed]) -> Rate | None:
    """Gives the rate of most tries. They differ only where several versions answered."""
    by_price = grouped(tries, lambda billed: billed.rate.price if billed.rate else None)
    return max(by_price.values(), key=len)[0].rate if by_price else None


def _price_figures(rate: Rate | None) -> PriceFigures | None:
    if rate is None:
        return None
    if rate.listed:
        return {**rate.listed}
    return {"source": "study.toml", "input": rate.price.input, "output": rate.price.output, "cached": rate.price.cached}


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
