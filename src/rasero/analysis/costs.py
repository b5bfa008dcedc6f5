"""What each subject cost, and what computing the keys cost Python."""

from rasero.analysis.energy import joules_of
from rasero.analysis.results import Results
from rasero.core.records import UNASKED, Json
from rasero.costs.amounts import JOULES_PER_KWH, Band, as_json, point, total
from rasero.costs.tokens import charge, preamble_length, price_of, tokens_of
from rasero.study.config import Subject


def subject_costs(subject: Subject, results: Results, correct: int | None) -> Json:
    """Where replies are graded, only those that count towards `correct` count towards its cost."""
    costs, sittings = results.study.costs, results.sittings_of(subject.name)
    rows = [row for row in results.of(subject.name) if row.reply.status not in UNASKED]
    price, preamble = price_of(subject, results.facts), preamble_length(subject)
    is_own_machine = not price and (subject.imported or any(sitting.facts["local"] for sitting in sittings))
    watts = subject.watts or (costs.watts if is_own_machine else None)
    energies = joules_of([row.reply for row in rows], sittings, watts)
    counted = [i for i, row in enumerate(rows) if correct is None or row.verdict.outcome != "not_applicable"]
    tokens = [tokens_of(rows[i].reply, preamble + len(rows[i].item.prompt), subject.max_tokens, costs) for i in counted]
    joules = total(energies[i] for i in counted)
    billed = total(charge(rows[i].reply, *own, price) for i, own in zip(counted, tokens, strict=True))
    metered = [energy for sitting in sittings if (energy := sitting.facts.get("energy"))]
    listed = results.facts.get("prices", {}).get(subject.model) or {}
    return {
        "input_tokens": as_json(total(asked for asked, _ in tokens)),
        "output_tokens": as_json(total(given for _, given in tokens)),
        **_per_correct(joules, billed or (joules and joules.times(costs.tariff / JOULES_PER_KWH)), correct),
        "basis": {
            "billed": bool(billed),
            "price": price and ({"source": "study.toml"} if subject.price else listed) | price.model_dump(),
            "watts": watts if joules and not joules.measured else None,
            "meters": list(dict.fromkeys(name for energy in metered for name in energy["meters"])),
            "idle_watts": metered[-1]["idle_watts"] if metered else None,
        },
    }


def python_costs(results: Results) -> Json | None:
    """For the items that are graded. Python gets each of them right, once."""
    graded = {row.item.id for row in results.rows if row.verdict.outcome != "not_applicable"}
    times = [seconds for item, seconds in results.key_seconds.items() if item in graded]
    if not times:
        return None
    costs, energy = results.study.costs, results.facts.get("key_energy")
    watts = energy["joules"] / sum(results.key_seconds.values()) if energy else costs.python_watts
    joules = point(sum(times) * watts, measured=bool(energy))
    basis = {
        "billed": False,
        "price": None,
        "watts": None if energy else watts,
        "meters": energy["meters"] if energy else [],
        "idle_watts": None,
    }
    return {
        "seconds": sum(times),
        **_per_correct(joules, joules.times(costs.tariff / JOULES_PER_KWH), len(times)),
        "basis": basis,
    }


def _per_correct(joules: Band | None, usd: Band | None, correct: int | None) -> Json:
    return {
        "joules": as_json(joules),
        "usd": as_json(usd),
        "joules_per_correct": as_json(joules.times(1 / correct)) if joules and correct else None,
        "usd_per_correct": as_json(usd.times(1 / correct)) if usd and correct else None,
    }
