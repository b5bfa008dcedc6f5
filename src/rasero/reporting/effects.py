"""What each condition did: the report's first findings, and its section on effects."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import cast

from rasero.analysis.accuracy_types import Contrast, Effect, ScoredFigures
from rasero.analysis.figure_types import Figures
from rasero.analysis.stats.paired import ALPHA
from rasero.core.words import Voice
from rasero.document import Block, Cell, Chart, Table, replies_link
from rasero.document.axes import Axis, points_axis
from rasero.document.charts import Estimate, grouped_intervals, interval_chart
from rasero.document.charts.marks import Legend
from rasero.reporting.accuracy.cells import score_cell, scored_link, with_clusters
from rasero.reporting.accuracy.levels import levels_in_order
from rasero.reporting.accuracy.overview import Label
from rasero.reporting.cost_words import band_cell
from rasero.reporting.effect_words import effect_sentence, points, points_span
from rasero.reporting.replies import tag_filter
from rasero.study.config import Seat, Study

_CHARTED_TAGS = ("type", "level")
_MOST_CHARTED_VALUES = 20

Names = Mapping[str, Mapping[str, str]]
"""The name in the figures of each subject, under each condition."""


def effect_findings(figures: Figures, study: Study, t: Voice) -> Iterator[Cell]:
    """Words each planned contrast, then says who is in none."""
    if "contrasts" not in figures or len(study.conditions) < 2:
        return
    scored, names = cast(ScoredFigures, figures), study.seats(figures["subjects"])
    for contrast in scored["contrasts"]:
        planned = scored["subjects"][names[contrast["subject"]][contrast["condition"]]]["total"]
        yield Cell(effect_sentence(contrast, planned, t), "#effects")
    main = [name for name, subject in figures["subjects"].items() if not subject["exploratory"]]
    measured = {Seat(contrast["subject"], contrast["condition"]) for contrast in scored["contrasts"]}
    planned_seats = (
        Seat(subject, condition.name) for subject in study.seats(main) for condition in study.conditions[1:]
    )
    if unpaired := t.listing(seat.name for seat in planned_seats if seat not in measured):
        baseline = study.conditions[0].name
        text = t(
            f"No effect is known yet for {unpaired}: no reply pairs with one under “{baseline}”.",
            f"Aún no se conoce el efecto de {unpaired}: ninguna respuesta tiene pareja con «{baseline}».",
        )
        yield Cell(text, alert=True)
    if outside := t.listing(name for name in main if not study.seat_of(name)):
        text = t(
            f"The replies of {outside} belong to none of the conditions, so they enter no effect.",
            f"Las respuestas de {outside} no son de ninguna de las condiciones, así que no entran en ningún efecto.",
        )
        yield Cell(text, alert=True)


def effect_blocks(figures: Figures, study: Study, label: Label, t: Voice) -> Iterator[Block]:
    scored, names = cast(ScoredFigures, figures), study.seats(figures["subjects"])
    if not (contrasts := scored.get("contrasts")):
        return
    yield _chart(contrasts, names, t)
    yield _table(contrasts, names, t)
    yield _cost_table(scored, names, t)
    for tag in sorted(contrasts[0]["by"], key=lambda tag: tag not in _CHARTED_TAGS):
        yield from _breakdown(contrasts, tag, names, label, t)


def _seat_name(contrast: Contrast) -> str:
    return Seat(contrast["subject"], contrast["condition"]).name


def _link(contrast: Contrast, names: Names, **wanted: object) -> str:
    """Leads to the replies under a contrast's condition that have a pair under the baseline."""
    condition = contrast["condition"]
    return replies_link(subject=names[contrast["subject"]][condition], paired=condition, **wanted)


def _estimate(name: str, effect: Effect, link: str, is_told: bool, t: Voice) -> Estimate:
    text = f"{points(effect['difference'], t, signed=True)} ({points_span(effect['interval'], t)})"
    return Estimate(name, text, effect["difference"], effect["interval"], link, hollow=not is_told)


def _cell(effect: Effect, link: str | None, t: Voice) -> Cell:
    span = with_clusters(points_span(effect["interval"], t), effect["clusters"], t)
    return Cell(points(effect["difference"], t, signed=True), link, span)


def _chart(contrasts: Sequence[Contrast], names: Names, t: Voice) -> Chart:
    baseline = contrasts[0]["baseline"]
    title = t(f"Points gained or lost against “{baseline}”", f"Puntos ganados o perdidos frente a «{baseline}»")
    estimates = [_estimate(_seat_name(c), c, _link(c, names), c["detectable"], t) for c in contrasts]
    axis = _axis((end for contrast in contrasts for end in contrast["interval"]), t)
    note = t(
        "A point is one right answer in a hundred. Whether an effect is detectable allows for all the planned "
        "contrasts; the intervals do not.",
        "Un punto es un acierto de cada cien. Que un efecto sea detectable tiene en cuenta todos los contrastes "
        "previstos; los intervalos, no.",
    )
    return Chart(title, interval_chart(title, estimates, axis, origin=0, legend=_legend(t)), note)


def _axis(differences: Iterable[float], t: Voice) -> Axis:
    return points_axis(
        differences, t("Effect on accuracy, in percentage points", "Efecto en el acierto, en puntos porcentuales")
    )


def _legend(t: Voice) -> Legend:
    return {
        "dot": t("A detectable effect", "Efecto detectable"),
        "hollow": t("Cannot be told from no effect", "No se distingue de la ausencia de efecto"),
        "bar": t("Paired 95% interval", "Intervalo pareado del 95\u00a0%"),
        "origin": t("No effect", "Sin efecto"),
    }


def _table(contrasts: Sequence[Contrast], names: Names, t: Voice) -> Table:
    columns = [
        t("Subject", "Sujeto"),
        t("Baseline", "Referencia"),
        t("Condition", "Condición"),
        t("Effect, in points", "Efecto, en puntos"),
        "p",
        t("p, corrected", "p corregido"),
    ]
    rows: list[list[Cell | str]] = [
        [
            c["subject"],
            Cell(
                t.fraction(c["baseline_correct"], c["total"]),
                replies_link(subject=names[c["subject"]][c["baseline"]], paired=c["condition"]),
                c["baseline"],
            ),
            Cell(t.fraction(c["correct"], c["total"]), _link(c, names), c["condition"]),
            _cell(c, None, t),
            t.p_value(c["p"]),
            t.p_value(c["p_adjusted"]),
        ]
        for c in contrasts
    ]
    note = t(
        "Each reply is paired with the baseline's to the same item and attempt. Repeated attempts and related items do "
        "not count as independent. Holm's correction covers these contrasts only.",
        "Cada respuesta se empareja con la de referencia al mismo ítem e intento. Los intentos repetidos y los ítems "
        "afines no cuentan como independientes. La corrección de Holm abarca solo estos contrastes.",
    )
    return Table(t("Planned contrasts", "Contrastes previstos"), columns, rows, note)


def _cost_table(figures: ScoredFigures, names: Names, t: Voice) -> Table:
    columns = [
        t("Subject", "Sujeto"),
        t("Correct", "Correctas"),
        t("Tokens in", "Tokens de entrada"),
        t("Tokens out", "Tokens de salida"),
        "USD",
        t("USD per correct", "USD por acierto"),
    ]
    rows: list[list[Cell | str]] = []
    for base, conditions in names.items():
        for condition, name in conditions.items():
            subject = figures["subjects"][name]
            cost = subject["cost"]
            none_right = cost["usd"] and not cost["usd_per_correct"]
            rows.append(
                [
                    t.subject(Seat(base, condition).name, subject["exploratory"]),
                    score_cell(subject, scored_link(name, subject), t),
                    *(band_cell(band, t) for band in (cost["input_tokens"], cost["output_tokens"], cost["usd"])),
                    "–" if none_right else band_cell(cost["usd_per_correct"], t),
                ]
            )
    return Table(t("What each condition cost", "Lo que costó cada condición"), columns, rows)


def _breakdown(contrasts: Sequence[Contrast], tag: str, names: Names, label: Label, t: Voice) -> Iterator[Block]:
    values = list(dict.fromkeys(value for contrast in contrasts for value in contrast["by"][tag]))
    if len(values) < 2:
        return
    values = levels_in_order(values) if tag == "level" else values
    title = t("Effect by ", "Efecto por ") + label(tag).lower()
    note = t(
        "In points, with 95% intervals. These were not planned and are not corrected: take them as hints.",
        "En puntos, con intervalos del 95 %. No estaban previstos y no se corrigen: son solo indicios.",
    )
    effects = [{value: c["by"][tag][value] for value in values if value in c["by"][tag]} for c in contrasts]
    links = [{value: _link(c, names, **{tag_filter(tag): value}) for value in values} for c in contrasts]
    columns = list(zip(map(_seat_name, contrasts), effects, links, strict=True))
    if tag in _CHARTED_TAGS and len(values) <= _MOST_CHARTED_VALUES:
        shown = {value: f"{label(tag)} {value}" if value.isdigit() else label(value) for value in values}
        groups = {
            name: [_estimate(shown[value], e, link[value], e["p"] <= ALPHA, t) for value, e in by_value.items()]
            for name, by_value, link in columns
        }
        axis = _axis((end for by_value in effects for e in by_value.values() for end in e["interval"]), t)
        yield Chart(title, grouped_intervals(title, groups, axis, origin=0, legend=_legend(t)), note)
    else:
        rows: list[list[Cell | str]] = [
            [label(value), *(_cell(by[value], link[value], t) if value in by else "–" for _, by, link in columns)]
            for value in values
        ]
        yield Table(title, [label(tag), *map(_seat_name, contrasts)], rows, note)
