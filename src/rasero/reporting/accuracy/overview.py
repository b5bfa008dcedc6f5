"""The main table and chart of accuracy, and the tables that explain the misses."""

from collections.abc import Callable, Iterator, Sequence

from rasero.analysis.tally import NEAR
from rasero.core.records import Json
from rasero.core.words import Voice
from rasero.document import Block, Cell, Chart, Table, replies_link
from rasero.document.axes import percent_axis
from rasero.document.charts import Estimate, interval_chart
from rasero.grading.reasons import REASONS

Label = Callable[[str], str]
"""How the protocol words a tag, a tag's value or a verdict."""

_MISSES = ("incorrect", "no_answer")


def ranked(subjects: Json) -> Json:
    return dict(sorted(subjects.items(), key=lambda pair: (pair[1]["exploratory"], -(pair[1]["accuracy"] or 0))))


def score_cell(tally: Json | None, t: Voice, **wanted: object) -> Cell:
    if not tally or not tally["total"]:
        return Cell(t("not sat", "no presentada"))
    return Cell(f"{tally['correct']}/{tally['total']}", replies_link(**wanted), t.percents(tally["interval"]))


def count_cell(count: int, **wanted: object) -> Cell:
    return Cell(str(count), replies_link(**wanted) if count else None)


def main_table(subjects: Json, right: str, title: str, t: Voice) -> Table:
    columns = [
        t("Subject", "Sujeto"),
        t("Accuracy", "Acierto"),
        t("Correct", "Correctas"),
        t("Wrong", "Erróneas"),
        t("No answer", "Sin respuesta"),
        t("Total", "Total"),
        t("Of those answered", "Entre las respondidas"),
    ]
    rows: list[list[Cell | str]] = [
        [
            t.subject(name, own["exploratory"]),
            Cell(t.percent(own["accuracy"]), replies_link(subject=name), t.percents(own["interval"])),
            count_cell(own["correct"], subject=name, verdict=right),
            count_cell(own["incorrect"], subject=name, verdict="incorrect"),
            count_cell(own["no_answer"], subject=name, verdict="no_answer"),
            str(own["total"]),
            t.percent(own["accuracy_answered"]),
        ]
        for name, own in ranked(subjects).items()
    ]
    note = t(
        "A reply with no answer counts as a miss. Intervals are Wilson's at 95%, widened so that repeated "
        "attempts and related items do not count as independent.",
        "Una respuesta sin valor cuenta como fallo. Los intervalos son de Wilson al 95 %, ampliados para que los "
        "intentos repetidos y los ítems afines no cuenten como independientes.",
    )
    return Table(title, columns, rows, note)


def accuracy_chart(subjects: Json, t: Voice) -> Iterator[Block]:
    estimates = [
        Estimate(
            name, t.out_of(own["correct"], own["total"]), own["accuracy"], own["interval"], replies_link(subject=name)
        )
        for name, own in ranked(subjects).items()
        if own["total"]
    ]
    if estimates:
        title = t("Accuracy, with 95% intervals", "Acierto, con intervalos del 95 %")
        yield Chart(title, interval_chart(title, estimates, percent_axis(t)))


def parts_table(subjects: Json, parts: Sequence[str], label: Label, t: Voice) -> Iterator[Block]:
    rows: list[list[Cell | str]] = [
        [
            Cell(name, aside=label(part)),
            score_cell(tally := own["parts"][part], t, subject=name, part=part),
            *(count_cell(tally[v], subject=name, part=part, verdict=v) if tally["sat"] else "–" for v in _MISSES),
        ]
        for part in parts
        for name, own in ranked(subjects).items()
    ]
    if len(parts) > 1:
        columns = [
            t("Subject", "Sujeto"),
            t("Correct", "Correctas"),
            t("Wrong", "Erróneas"),
            t("No answer", "Sin respuesta"),
        ]
        yield Table(t("By part", "Por parte"), columns, rows)


def misses_table(subjects: Json, t: Voice) -> Iterator[Block]:
    reasons = [reason for reason in REASONS if any(reason in own["reasons"] for own in subjects.values())]
    near = any(own["near_misses"] for own in subjects.values())
    if not (reasons or near):
        return
    rows: list[list[Cell | str]] = [
        [
            t.subject(name, own["exploratory"]),
            *(count_cell(own["reasons"].get(reason, 0), subject=name, reason=reason) for reason in reasons),
            *([count_cell(own["near_misses"], subject=name, near="true")] if near else []),
        ]
        for name, own in ranked(subjects).items()
    ]
    columns = [t("Subject", "Sujeto"), *(REASONS[reason].say(t.language).capitalize() for reason in reasons)]
    note = t(
        f"A near miss is a wrong value within {t.percent(NEAR)} of the truth.",
        f"Un fallo cercano es un valor erróneo que dista de la verdad un {t.percent(NEAR)} o menos.",
    )
    columns += [t("Near misses", "Fallos cercanos")] if near else []
    yield Table(t("Kinds of miss", "Clases de fallo"), columns, rows, note if near else "")


def attempts_table(subjects: Json, t: Voice) -> Iterator[Block]:
    columns = {
        "items": t("Items repeated", "Ítems repetidos"),
        "always": t("Always right", "Siempre acierta"),
        "sometimes": t("Sometimes", "A veces"),
        "never": t("Never", "Nunca"),
        "same_answer": t("Same answer every time", "Siempre la misma respuesta"),
    }
    rows: list[list[Cell | str]] = [
        [
            Cell(t.subject(name, own["exploratory"]), replies_link(subject=name)),
            *(str(own["attempts"][key]) for key in columns),
        ]
        for name, own in ranked(subjects).items()
        if own["attempts"]["items"]
    ]
    if rows:
        yield Table(
            t("Do attempts agree?", "¿Coinciden los intentos?"), [t("Subject", "Sujeto"), *columns.values()], rows
        )
