"""The charts of accuracy. Each ranks only subjects that were asked the same."""

from collections.abc import Iterator, Mapping

from rasero.analysis.accuracy_types import Counts, ScoredFigures, ScoredSubject
from rasero.analysis.results import grouped
from rasero.analysis.tally import so_far
from rasero.core.words import Voice
from rasero.document import Chart
from rasero.document.axes import percent_axis
from rasero.document.charts import Estimate, interval_chart
from rasero.document.charts.marks import accuracy_legend
from rasero.reporting.accuracy.cells import clusters_text, scored_link, unasked_note
from rasero.reporting.accuracy.overview import Label, Subjects, on_part, parts_sat, ranked, ranked_in_part


def ranking_charts(figures: ScoredFigures, subjects: Subjects, label: Label, t: Voice) -> Iterator[Chart]:
    """Draws one chart if all sat the same. Otherwise it draws one for each ground on which some can be compared."""
    heard = {name: subject for name, subject in ranked(subjects).items() if subject["items_asked"]}
    cohorts = list(grouped(heard, lambda name: heard[name]["cohort"]).values())
    if len(cohorts) == 1:
        yield _own_chart(heard, None, "", t)
        return
    sat_other_parts = len({tuple(parts_sat(subject)) for subject in heard.values()}) > 1
    common = {name: counts for name, counts in figures["common"].items() if name in heard}
    if common and not sat_other_parts:
        where = t(" on the replies that all were asked for", " en las respuestas que se pidieron a todos")
        yield _chart(common, {}, where, "", t)
    for names in cohorts:
        first = heard[names[0]]
        if len(names) > 1 and not (sat_other_parts and len(parts_sat(first)) == 1):
            yield _own_chart({name: heard[name] for name in names}, None, _extent(first, t), t)
    for part in figures["parts"] if sat_other_parts else ():
        if in_part := ranked_in_part(heard, part):
            yield _own_chart(in_part, part, on_part(part, label, t), t)


def _extent(fullest: ScoredSubject, t: Voice) -> str:
    """Says how much of the study a cohort sat."""
    if fullest["items_asked"] == fullest["items_in_study"]:
        return t(" on the whole study", " en todo el estudio")
    items = t.out_of(fullest["items_asked"], fullest["items_in_study"])
    return t(f" on up to {items} items", f" en hasta {items} ítems")


def _own_chart(subjects: Subjects, part: str | None, where: str, t: Voice) -> Chart:
    """Draws each subject on all the replies that it has, in the study or in one part."""
    tallies = {name: subject["parts"][part] if part else subject for name, subject in subjects.items()}
    links = {name: scored_link(name, subject, part=part) for name, subject in subjects.items()}
    note = unasked_note(t) if any(tally["so_far"] for tally in tallies.values()) else ""
    return _chart({name: so_far(tally) for name, tally in tallies.items()}, links, where, note, t)


def _chart(scores: Mapping[str, Counts], links: Mapping[str, str], where: str, note: str, t: Voice) -> Chart:
    estimates = [
        Estimate(
            name,
            f"{t.out_of(counts['correct'], counts['total'])}; {clusters_text(counts['clusters'], t)}",
            counts["accuracy"],
            counts["interval"],
            links.get(name),
        )
        for name, counts in scores.items()
        if counts["total"]
    ]
    title = t(f"Accuracy{where}, with 95% intervals", f"Acierto{where}, con intervalos del 95 %")
    return Chart(title, interval_chart(title, estimates, percent_axis(t), legend=accuracy_legend(t)), note)
