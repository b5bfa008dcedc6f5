"""The section and the findings on how sure the subjects said they were."""

from collections.abc import Iterator

from rasero.analysis.confidence import BANDS, CONFIDENT, band_of, confidence_of, is_confident_error, lack_of
from rasero.analysis.confidence_types import ConfidenceFigures
from rasero.analysis.tally import Right
from rasero.core.errors import clip
from rasero.core.records import UNASKED, Json, Result
from rasero.core.words import Numeric, Voice, Words
from rasero.document import Block, Cell, Chart, Table, replies_link
from rasero.grading.confidence import Lack
from rasero.reporting.accuracy.calibration_chart import band_name, calibration_chart
from rasero.reporting.accuracy.cells import count_cell
from rasero.reporting.accuracy.overview import Subjects, ranked

_LACKS: dict[Lack, Words] = {
    "not_given": Words("not given", "no indicada"),
    "out_of_range": Words("out of range", "fuera de la escala"),
    "range": Words("a range", "un intervalo"),
    "unreadable": Words("not a number", "no es un número"),
    "unknown_scale": Words("unknown scale", "escala desconocida"),
}
FACET_LABELS = {
    "confidence_band": Words("Confidence (%)", "Confianza (%)"),
    "confidence_missing": Words("No confidence", "Sin confianza"),
    "confident_error": Words("Confident error", "Error con alta confianza"),
}
_MOST_FINDINGS = 3
_ERRORS_PER_SUBJECT = 5


def confidence_facets(row: Result, right: Right) -> Json:
    """Gives what the section's links filter a reply by."""
    if row.verdict.outcome == "not_applicable" or row.reply.status in UNASKED:
        return {}
    if (confidence := confidence_of(row)) is None:
        return {"confidence_missing": True} if lack_of(row) else {}
    band = band_of(confidence)
    facets: Json = {"confidence_band": band_name(band / BANDS, (band + 1) / BANDS)}
    return facets | ({"confident_error": True} if is_confident_error(row, right) else {})


def confidence_findings(subjects: Subjects, t: Voice) -> Iterator[Cell]:
    """Sets confidence against accuracy for the first few subjects, and counts the replies that have none."""
    figures = _figures(subjects)
    told = [name for name in figures if figures[name]["stated"] and not subjects[name]["exploratory"]]
    for name in told[:_MOST_FINDINGS]:
        sure, right = t.percent(figures[name]["mean"]), t.percent(figures[name]["accuracy"])
        score = t.number(figures[name]["brier"], 3)
        text = t(
            f"Where {name} gave a confidence, it was {sure} on average, and {right} of the replies were right "
            f"(Brier score {score}).",
            f"Cuando {name} indicó su confianza, esta fue del {sure} en promedio, y acertó el {right} "
            f"(puntuación de Brier {score}).",
        )
        yield Cell(text, "#confidence")
    if missing := sum(counts["missing"] for counts in figures.values()):
        share = t.out_of(missing, missing + sum(counts["stated"] for counts in figures.values()))
        text = t(
            f"Replies with no usable confidence, which its figures leave out: {share}.",
            f"Respuestas sin una confianza utilizable, que no entran en sus cifras: {share}.",
        )
        yield Cell(text, replies_link(confidence_missing="true"))


def confidence_blocks(subjects: Subjects, t: Voice) -> Iterator[Block]:
    """Gives the scores, the calibration curves and the confident errors."""
    if not (figures := _figures(subjects)):
        return
    yield _scores_table(subjects, t)
    if curves := {name: counts["curve"] for name, counts in figures.items() if counts["curve"]}:
        title = t("Accuracy at each level of confidence", "Acierto según la confianza")
        note = t(
            "A dot below the dashed line means that the subject was surer than it was right.",
            "Un punto bajo la línea discontinua indica más confianza que acierto.",
        )
        yield Chart(title, calibration_chart(title, curves, t), note)
    if any(counts["confident_errors"] for counts in figures.values()):
        yield _errors_table(figures, t)


def _scores_table(subjects: Subjects, t: Voice) -> Table:
    def missing(name: str, counts: ConfidenceFigures) -> Cell:
        reasons = "; ".join(f"{_LACKS[lack].say(t.language)}: {count}" for lack, count in counts["reasons"].items())
        return count_cell(counts["missing"], subject=name, confidence_missing="true")._replace(aside=reasons or None)

    def errors(name: str, counts: ConfidenceFigures) -> Cell:
        cell = count_cell(len(counts["confident_errors"]), subject=name, confident_error="true")
        return cell._replace(aside=Numeric(t("of {}", "de {}").format(counts["confident"]), total=counts["confident"]))

    columns = [
        t("Subject", "Sujeto"),
        t("Given", "Indicada"),
        t("Mean confidence", "Confianza media"),
        t("Accuracy", "Acierto"),
        "Brier",
        "AUROC",
        t("Confident errors", "Errores con alta confianza"),
        t("Missing", "Falta"),
    ]
    rows: list[list[Cell | str]] = [
        [
            t.subject(name, subjects[name]["exploratory"]),
            str(counts["stated"]),
            t.percent(counts["mean"]),
            t.percent(counts["accuracy"]),
            t.number(counts["brier"], 3),
            t.number(counts["auroc"]),
            errors(name, counts),
            missing(name, counts),
        ]
        for name, counts in _figures(subjects).items()
    ]
    note = t(
        "Only replies that give a confidence count here. The Brier score is 0 at best, and 0.25 for always saying "
        "50%. AUROC is the chance that a right reply is surer than a miss: 1 separates them fully, and 0.5 not at "
        f"all. A confident error is a miss at {t.percent(CONFIDENT)} or more, out of all the replies that sure.",
        "Aquí solo cuentan las respuestas que indican su confianza. La mejor puntuación de Brier es 0; decir siempre "
        "50 % da 0,25. AUROC es la probabilidad de que un acierto lleve más confianza que un fallo: 1 los separa del "
        f"todo, y 0,5, nada. La confianza es alta desde el {t.percent(CONFIDENT)}; bajo los errores figura cuántas "
        "respuestas la tuvieron.",
    )
    return Table(t("Confidence against accuracy", "Confianza frente a acierto"), columns, rows, note)


def _errors_table(figures: dict[str, ConfidenceFigures], t: Voice) -> Table:
    rows: list[list[Cell | str]] = [
        [
            name,
            Cell(
                f"{error['item']} #{error['attempt']}",
                replies_link(subject=name, item=error["item"], attempt=error["attempt"]),
            ),
            t.percent(error["confidence"]),
            clip(error["answer"] or "–"),
        ]
        for name, counts in figures.items()
        for error in counts["confident_errors"][:_ERRORS_PER_SUBJECT]
    ]
    columns = [t("Subject", "Sujeto"), t("Item", "Ítem"), t("Confidence", "Confianza"), t("Answer", "Respuesta")]
    note = t(
        f"Up to {_ERRORS_PER_SUBJECT} for each subject. The counts in the first table lead to them all.",
        f"Hasta {_ERRORS_PER_SUBJECT} por sujeto. Los recuentos de la primera tabla llevan a todos.",
    )
    return Table(t("The surest errors", "Los errores con más confianza"), columns, rows, note)


def _figures(subjects: Subjects) -> dict[str, ConfidenceFigures]:
    return {name: subject["confidence"] for name, subject in ranked(subjects).items() if subject["confidence"]}
