"""The findings of an accuracy study, in sentences that the figures support."""

from collections.abc import Iterator

from rasero.analysis.stats.paired import ALPHA
from rasero.core.records import UNASKED, Json
from rasero.core.words import Voice
from rasero.document import Cell, replies_link
from rasero.reporting.accuracy.overview import Label

_LARGE_GAP = 0.25


def main_subjects(figures: Json) -> Json:
    """Those that answered anything and are not exploratory, best first."""
    main = {n: s for n, s in figures["subjects"].items() if s["total"] and s["replies"] and not s["exploratory"]}
    return dict(sorted(main.items(), key=lambda pair: -pair[1]["accuracy"]))


def accuracy_findings(figures: Json, label: Label, t: Voice) -> Iterator[Cell | str]:
    subjects = main_subjects(figures)
    if not subjects:
        return
    yield from _leader(subjects, t)
    for part in figures["parts"] if len(figures["parts"]) > 1 else [None]:
        where = t(f" on the {label(part).lower()}", f" en las {label(part).lower()}") if part else ""
        yield from _differences([c for c in figures["comparisons"] if c["part"] == part], where, t)
        yield from _unanswered({n: s["parts"][part] if part else s for n, s in subjects.items()}, part, where, t)
    yield from _gaps(subjects, t)
    points = [f"{name}, {breaking_text(s['breaking_point'], t)}" for name, s in subjects.items() if s["breaking_point"]]
    if points:
        lead = t(
            "Breaking point, the level where accuracy falls to 50%",
            "Punto de quiebre, el nivel en que el acierto cae al 50 %",
        )
        if len(points) > 6:
            lead += t(", for the best and the worst subject", ", del mejor sujeto y del peor")
            del points[1:-1]
        yield Cell(f"{lead}: {'; '.join(points)}.", "#levels")
    if suspects := [suspect["item"] for suspect in figures["suspect_keys"]]:
        yield Cell(
            t(
                f"Check the key of {t.listing(suspects)}: all who answered gave the same wrong answer.",
                f"Conviene revisar la clave de {t.listing(suspects)}: "
                "todos los que respondieron dieron la misma respuesta errónea.",
            ),
            replies_link(item=suspects[0]),
        )


def breaking_text(point: Json, t: Voice) -> str:
    first, last = point["levels"][0], point["levels"][-1]
    under, over = t(f"under {first}", f"menos de {first}"), t(f"over {last}", f"más de {last}")
    if point["where"] == "undetermined":
        return t("cannot be placed with these data", "no se puede situar con estos datos")
    if point["where"] != "within":
        side = under if point["where"] == "below" else over
        if point["where"] == "below" and point["high"] is not None:
            side += t(", but perhaps up to ", ", aunque quizá hasta ") + t.number(point["high"], 1)
        elif point["where"] == "above" and point["low"] is not None:
            side += t(", but perhaps from ", ", aunque quizá desde ") + t.number(point["low"], 1)
        return t(f"beyond the range tried ({side})", f"fuera del rango probado ({side})")
    low = under if point["low"] is None else t.number(point["low"], 1)
    high = over if point["high"] is None else t.number(point["high"], 1)
    return f"{t.number(point['level'], 1)} ({t.span(low, high)})"


def _leader(subjects: Json, t: Voice) -> Iterator[Cell]:
    # Subjects that sat different parts cannot be ranked against each other.
    fullest = max(own["total"] for own in subjects.values())
    rivals = {name: own for name, own in subjects.items() if own["total"] == fullest}
    name, best = next(iter(rivals.items()))
    tied = [other for other, own in rivals.items() if own["correct"] == best["correct"]]
    score = f"{t.out_of(best['correct'], best['total'])} ({t.percent(best['accuracy'])}"
    if len(tied) == 1:
        score += t("; 95% interval, ", "; intervalo del 95 %, ") + t.percents(best["interval"])
    if len(rivals) == 1:
        text = t(f"{name} was right in {score}).", f"{name} acertó {score}).")
    else:
        text = t(
            f"The highest score was {score}), by {t.listing(tied)}.",
            f"La puntuación más alta fue {score}), de {t.listing(tied)}.",
        )
    reach = {
        other: own["correct"] + sum(own["reasons"].get(why, 0) for why in UNASKED) for other, own in rivals.items()
    }
    if unfinished := t.listing(other for other in rivals if other not in tied and reach[other] > best["correct"]):
        text += t(
            f" The replies still missing from {unfinished} could change that.",
            f" Las respuestas que faltan de {unfinished} podrían cambiarlo.",
        )
    yield Cell(text, replies_link(subject=name))


def _differences(comparisons: list[Json], where: str, t: Voice) -> Iterator[Cell]:
    def scores(c: Json) -> tuple[str, str]:
        first, second = (t.out_of(correct, c["total"]) for correct in c["correct"])
        return f"{c['first']} ({first})", f"{c['second']} ({second})"

    def gap(c: Json) -> float:
        return float(c["correct"][0] - c["correct"][1]) / int(c["total"])

    apart = sorted((c for c in comparisons if c["detectable"]), key=gap, reverse=True)
    alike = sorted((c for c in comparisons if not c["detectable"]), key=lambda c: (gap(c), -c["correct"][0]))
    if apart:
        better, worse = scores(apart[0])
        text = t(f"{better} can be told apart from {worse}{where}.", f"{better} se distingue de {worse}{where}.")
        if len(comparisons) > 1:
            share = t.out_of(len(apart), len(comparisons))
            text += t(f" Pairs that differ detectably: {share}.", f" Pares con diferencia detectable: {share}.")
        yield Cell(text, "#comparisons")
    if alike:
        one, other = scores(alike[0])
        if apart or len(alike) == 1:
            text = t(
                f"{one} and {other} cannot be told apart{where}: no detectable difference.",
                f"{one} y {other} no se pueden distinguir{where}: sin diferencia detectable.",
            )
        else:
            text = t(
                f"There is no detectable difference between any two subjects{where}.",
                f"No hay diferencia detectable entre ningún par de sujetos{where}.",
            )
        if all(2.0 ** (1 - min(c["clusters"], 99)) > ALPHA / len(comparisons) for c in comparisons):
            text += t(" There are too few items to show any.", " Hay muy pocos ítems para mostrar alguna.")
        elif (widest := alike[-1])["clusters"] < widest["total"] and gap(widest) >= _LARGE_GAP:
            one, other = scores(widest)
            groups = t.out_of(widest["differing_clusters"], widest["clusters"])
            text += t(
                f" The gap between {one} and {other} is large, but related items count together, and it comes from "
                f"only {groups} groups.",
                f" La distancia entre {one} y {other} es grande, pero los ítems afines cuentan juntos, y procede de "
                f"solo {groups} grupos.",
            )
        yield Cell(text, "#comparisons")


def _unanswered(tallies: Json, part: str | None, where: str, t: Voice) -> Iterator[Cell]:
    silent = [(name, own) for name, own in tallies.items() if own["no_answer"] and not own["incorrect"]]
    for name, own in silent[:3]:
        if own["correct"]:
            text = t(
                f"{name} gave no wrong answer{where}: {own['correct']} right, and {own['no_answer']} unanswered.",
                f"{name} no dio ninguna respuesta errónea{where}: aciertos, {own['correct']}; "
                f"sin respuesta, {own['no_answer']}.",
            )
        else:
            text = t(f"{name} gave no readable answer{where}.", f"{name} no dio ninguna respuesta legible{where}.")
        yield Cell(text, replies_link(subject=name, part=part, verdict="no_answer"))


def _gaps(subjects: Json, t: Voice) -> Iterator[Cell]:
    gaps = {name: own["gap"]["interval"] for name, own in subjects.items() if own["gap"]}
    if worse := [name for name, (low, _) in gaps.items() if low > 0]:
        text = t(
            f"Emergent items were harder than closed-form ones for {t.listing(worse)}.",
            f"Los ítems emergentes resultaron más difíciles que los de forma cerrada para {t.listing(worse)}.",
        )
        yield Cell(text, "#breakdowns")
