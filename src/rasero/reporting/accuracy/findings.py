"""The findings of an accuracy study, in sentences that the figures support."""

from collections.abc import Callable, Iterator

from rasero.analysis.accuracy_types import BreakingPointFigures, Comparison, ScoredFigures
from rasero.analysis.tally import so_far
from rasero.core.words import Voice
from rasero.document import Cell, replies_link
from rasero.reporting.accuracy.cells import scored_link
from rasero.reporting.accuracy.leader import leader_findings, p_text
from rasero.reporting.accuracy.limits import limit_findings
from rasero.reporting.accuracy.overview import Label, Subjects, on_part, ranked

_MOST_POINTS = 6


def main_subjects(figures: ScoredFigures) -> Subjects:
    """Picks those that answered anything and are not exploratory, best first."""
    return ranked({name: figures["subjects"][name] for name in figures["ranking"]})


def accuracy_findings(
    figures: ScoredFigures, label: Label, word_contrast: Callable[[str], str], t: Voice
) -> Iterator[Cell | str]:
    """Words the findings. `word_contrast` is given the subjects for whom one type of item was harder."""
    subjects = main_subjects(figures)
    if not subjects:
        return
    yield from leader_findings(figures, label, t)
    parts: list[str | None] = [*figures["parts"]] if len(figures["parts"]) > 1 else [None]
    for part in parts:
        where = on_part(part, label, t)
        # Contrasts are worded first, and a test among all pairs could seem to deny them.
        if not figures["contrasts"] and not _lead_says_it_all(figures):
            yield from _differences([c for c in figures["comparisons"] if c["part"] == part], where, t)
        yield from _unanswered(subjects, part, where, t)
    if harder := [name for name, subject in subjects.items() if subject["gap"] and subject["gap"]["harder"]]:
        yield Cell(word_contrast(t.listing(harder)), "#breakdowns")
    yield from _breaking_points(subjects, t)
    yield from limit_findings(subjects, label, t)
    if suspects := [suspect["item"] for suspect in figures["suspect_keys"]]:
        yield Cell(
            t(
                f"Check the key of {t.listing(suspects)}: all who answered gave the same wrong answer.",
                f"Conviene revisar la clave de {t.listing(suspects)}: "
                "todos los que respondieron dieron la misma respuesta errónea.",
            ),
            replies_link(item=suspects[0]),
        )


def _breaking_points(subjects: Subjects, t: Voice) -> Iterator[Cell]:
    points = {name: point for name, subject in subjects.items() if (point := subject["breaking_point"])}
    if not points:
        return
    lead = t(
        "Breaking point, the level where accuracy falls to 50%",
        "Punto de quiebre, el nivel en que el acierto cae al 50 %",
    )
    told = [f"{name}, {breaking_text(point, t)}" for name, point in points.items()]
    if len(points) > 1 and all(point["where"] == "undetermined" for point in points.values()):
        told = [t("it cannot be placed for any subject", "no se puede situar para ningún sujeto")]
    elif len(points) > _MOST_POINTS:
        lead += t(", for the best and the worst subject", ", del mejor sujeto y del peor")
        del told[1:-1]
    yield Cell(f"{lead}: {'; '.join(told)}.", "#levels")


def breaking_text(point: BreakingPointFigures, t: Voice) -> str:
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


def _lead_says_it_all(figures: ScoredFigures) -> bool:
    """Says whether the only pair differs, which the first finding has already told."""
    has_lead = bool(figures["standings"] and figures["standings"][0]["margins"])
    return has_lead and [pair["detectable"] for pair in figures["comparisons"]] == [True]


def _differences(comparisons: list[Comparison], where: str, t: Voice) -> Iterator[Cell]:
    def scores(c: Comparison) -> tuple[str, str]:
        first, second = (t.out_of(correct, c["total"]) for correct in c["correct"])
        return f"{c['first']} ({first})", f"{c['second']} ({second})"

    apart = sorted((c for c in comparisons if c["detectable"]), key=lambda c: c["difference"], reverse=True)
    alike = sorted((c for c in comparisons if not c["detectable"]), key=lambda c: (c["difference"], -c["correct"][0]))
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
        if all(c["too_few_clusters"] for c in comparisons):
            text += t(" There are too few items to show any", " Hay muy pocos ítems para mostrar alguna")
            pairs = len(comparisons)
            text += t(f" among {pairs} pairs.", f" entre {pairs} pares.") if pairs > 1 else "."
        elif why := _why_undetected(alike[-1], *scores(alike[-1]), t):
            text += f" {why}"
        yield Cell(text, "#comparisons")


def _why_undetected(pair: Comparison, one: str, other: str, t: Voice) -> str | None:
    """Says what hides a gap that a reader would expect to see: the number of pairs, or the groups."""
    gap = t(f"The gap between {one} and {other}", f"La distancia entre {one} y {other}")
    if pair["lost_to_correction"]:
        alone, corrected = p_text(pair["p"], t), p_text(pair["p_adjusted"], t)
        return t(
            f"{gap} would be detectable alone ({alone}), but not after the correction for {pair['pairs']} pairs "
            f"({corrected}).",
            f"{gap} sería detectable por sí sola ({alone}), pero no tras corregir por {pair['pairs']} pares "
            f"({corrected}).",
        )
    if not pair["large_but_clustered"]:
        return None
    gap += t(" is large, but related items count together", " es grande, pero los ítems afines cuentan juntos")
    groups = t.out_of(pair["differing_clusters"], pair["clusters"])
    if pair["too_few_differ"]:
        return t(f"{gap}, and it comes from only {groups} groups.", f"{gap}, y procede de solo {groups} grupos.")
    return t(
        f"{gap}, and the groups that differ ({groups}) do not all favour the same subject.",
        f"{gap}, y los grupos que difieren ({groups}) no favorecen todos al mismo sujeto.",
    )


def _unanswered(subjects: Subjects, part: str | None, where: str, t: Voice) -> Iterator[Cell]:
    tallies = {name: so_far(subject["parts"][part] if part else subject) for name, subject in subjects.items()}
    silent = [(name, tally) for name, tally in tallies.items() if tally["no_answer"] and not tally["incorrect"]]
    for name, tally in silent[:3]:
        if tally["correct"]:
            text = t(
                f"{name} gave no wrong answer{where}: {tally['correct']} right, and {tally['no_answer']} unanswered.",
                f"{name} no dio ninguna respuesta errónea{where}: aciertos, {tally['correct']}; "
                f"sin respuesta, {tally['no_answer']}.",
            )
        else:
            text = t(f"{name} gave no readable answer{where}.", f"{name} no dio ninguna respuesta legible{where}.")
        yield Cell(text, scored_link(name, subjects[name], part=part, verdict="no_answer"))
