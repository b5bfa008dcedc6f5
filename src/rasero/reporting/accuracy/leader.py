"""The first findings: who is ahead, by how much, and whom the leader cannot be told from."""

from collections.abc import Iterator, Sequence

from rasero.analysis.accuracy_types import ScoredFigures
from rasero.analysis.standing_types import Margin, Standing
from rasero.analysis.stats.paired import ALPHA
from rasero.analysis.tally import so_far
from rasero.core.words import Voice
from rasero.document import Cell
from rasero.reporting.accuracy.cells import clusters_text, scored_link
from rasero.reporting.accuracy.overview import Label, on_part, parts_sat

_MOST_RIVALS = 5


def leader_findings(figures: ScoredFigures, label: Label, t: Voice) -> Iterator[Cell]:
    """Words the standing of all subjects, and then each narrower one that has another leader."""
    if not figures["standings"]:
        return
    overall, *narrower = figures["standings"]
    yield _finding(overall, figures, label, t)
    for standing in narrower:
        is_news = standing["leader"] not in (None, overall["leader"])
        if is_news and (standing["margins"] or not overall["leader"]):
            yield _finding(standing, figures, label, t)
    if not overall["leader"] and not narrower:
        yield from (Cell(_own_score(name, None, figures, label, t), "#accuracy") for name in _unrivalled(figures))
    if names := t.listing(name for name in figures["ranking"] if name not in overall["subjects"]):
        text = t(
            f"Not ranked, for having replies to too few items: {names}.",
            f"Fuera de la clasificación, por tener respuestas a muy pocos ítems: {names}.",
        )
        yield Cell(text, "#accuracy")


def _unrivalled(figures: ScoredFigures) -> list[str]:
    compared = {pair[side] for pair in figures["comparisons"] for side in ("first", "second")}
    return [name for name in figures["standings"][0]["subjects"] if name not in compared][:_MOST_RIVALS]


def _finding(standing: Standing, figures: ScoredFigures, label: Label, t: Voice) -> Cell:
    leader, margins = standing["leader"], standing["margins"]
    if leader is None:
        text = t(
            "The subjects were not asked the same items, and none can be placed ahead of all the others.",
            "Los sujetos no tuvieron los mismos ítems, y a ninguno se le puede poner delante de todos los demás.",
        )
        return Cell(text, "#accuracy")
    if not margins:
        link = scored_link(leader, figures["subjects"][leader], part=standing["part"])
        return Cell(_own_score(leader, standing["part"], figures, label, t), link)
    certainty = _certainty(leader, margins, t) if len(margins) > 1 else [_certainty_of_two(margins[0], t)]
    sentences = [_lead(leader, standing, figures, label, t), *certainty, *_correction(margins, t)]
    if unfinished := t.listing(standing["unfinished"]):
        sentences.append(
            t(
                f"The replies still missing from {unfinished} could change that.",
                f"Las respuestas que faltan de {unfinished} podrían cambiarlo.",
            )
        )
    return Cell(" ".join(sentences), "#comparisons")


def _own_score(name: str, part: str | None, figures: ScoredFigures, label: Label, t: Voice) -> str:
    subject = figures["subjects"][name]
    tally = subject["parts"][part] if part else subject
    counts = so_far(tally)
    score = t.out_of(counts["correct"], counts["total"]) + on_part(part, label, t)
    score += t(" so far", " hasta ahora") if tally["so_far"] else ""
    interval = t("95% interval, ", "intervalo del 95 %, ") + t.percents(counts["interval"])
    details = f"{t.percent(counts['accuracy'])}; {interval}; {clusters_text(counts['clusters'], t)}"
    return t(f"{name} was right in {score} ({details}).", f"{name} acertó {score} ({details}).")


def _lead(leader: str, standing: Standing, figures: ScoredFigures, label: Label, t: Voice) -> str:
    closest = standing["margins"][0]
    rival, total = closest["rival"], closest["total"]
    own, theirs = (f"{t.out_of(correct, total)} ({t.percent(correct / total)})" for correct in closest["correct"])
    where = _scope(leader, standing, figures, label, t)
    if not closest["difference"]:
        tied = [m["rival"] for m in standing["margins"] if (m["correct"], m["total"]) == (closest["correct"], total)]
        names = t.listing([leader, *tied])
        return t(f"{names} tie for the lead{where}: {own} each.", f"{names} empatan en cabeza{where}: {own} cada uno.")
    points = 100 * closest["difference"] + 1e-9  # a half rounds up, as it does in the percentages beside it
    gap = t.number(points, 0) if points >= 1.5 else t.amount(round(points, 3))
    return t(
        f"{leader} is ahead{where}, by {gap} point{'' if gap == '1' else 's'}: {own}, against {theirs} for {rival}.",
        f"{leader} va delante{where}, por {gap} punto{'' if gap == '1' else 's'}: {own}, frente a {theirs} de {rival}.",
    )


def _scope(leader: str, standing: Standing, figures: ScoredFigures, label: Label, t: Voice) -> str:
    """Says what the leader and the runner-up are compared on, unless it is the whole study."""
    closest, part = standing["margins"][0], standing["part"]
    pair = [figures["subjects"][name] for name in (leader, closest["rival"])]
    shared = [name for name in parts_sat(pair[0]) if name in parts_sat(pair[1])]
    if not part and len(shared) == 1 < len(figures["parts"]):
        part = shared[0]
    tallies = [subject["parts"][part] if part else subject for subject in pair]
    where = t(" so far", " hasta ahora") if any(tally["so_far"] for tally in tallies) else ""
    if not standing["part"] and standing["subjects"] != figures["standings"][0]["subjects"]:
        count = len(standing["subjects"])
        where += t(f" among the {count} that sat the same items", f" entre los {count} con los mismos ítems")
    where += on_part(part, label, t)
    if any(so_far(tally)["total"] > closest["total"] for tally in tallies):
        where += t(", on the replies that they share", ", en las respuestas que tienen en común")
    return where


def _certainty_of_two(margin: Margin, t: Voice) -> str:
    p = p_text(margin["p_adjusted"], t)
    if margin["detectable"]:
        return t(f"The two can be told apart ({p}).", f"Uno se distingue del otro ({p}).")
    if not margin["difference"]:
        return t(f"The two cannot be told apart ({p}).", f"Uno no se distingue del otro ({p}).")
    return t(
        f"The lead may be chance: the two cannot be told apart ({p}).",
        f"La ventaja puede ser azar: uno no se distingue del otro ({p}).",
    )


def _certainty(leader: str, margins: Sequence[Margin], t: Voice) -> Iterator[str]:
    def rival(margin: Margin) -> str:
        fewer = t(f", on {margin['total']} replies", f", en {margin['total']} respuestas")
        return f"{margin['rival']} ({p_text(margin['p_adjusted'], t)}{fewer * (margin['total'] < margins[0]['total'])})"

    alike = [margin for margin in margins if not margin["detectable"]]
    apart = [margin for margin in margins if margin["detectable"]]
    like, unlike = (t.listing(map(rival, some), _MOST_RIVALS) for some in (alike, apart))
    is_in_doubt = not margins[0]["detectable"]
    if is_in_doubt and margins[0]["difference"]:
        yield t(
            f"The lead may be chance: it cannot be told apart from {like}.",
            f"La ventaja puede ser azar: no se distingue de {like}.",
        )
    elif is_in_doubt:
        yield t(f"{leader} cannot be told apart from {like}.", f"{leader} no se distingue de {like}.")
    if apart:
        yield t(f"It can be told apart from {unlike}.", f"{'Sí se' if is_in_doubt else 'Se'} distingue de {unlike}.")
    if alike and not is_in_doubt:
        yield t(f"It cannot be told apart from {like}.", f"No se distingue de {like}.")


def _correction(margins: Sequence[Margin], t: Voice) -> Iterator[str]:
    """Gives the first p that would have shown a difference, but for the correction."""
    if corrected := next((margin for margin in margins if margin["p"] <= ALPHA and not margin["detectable"]), None):
        alone = p_text(corrected["p"], t)
        yield t(
            f"These p values are corrected for the number of comparisons; against {corrected['rival']} alone, {alone}.",
            f"Estos valores p se corrigen por el número de comparaciones; solo frente a {corrected['rival']}, {alone}.",
        )


def p_text(p: float, t: Voice) -> str:
    shown = t.p_value(p)
    return f"p\u00a0<\u00a0{shown[1:]}" if shown.startswith("<") else f"p\u00a0=\u00a0{shown}"
