"""Accuracy against another quantity, such as size or cost: a point for each subject."""

from collections.abc import Iterable, Iterator

from rasero.analysis.accuracy_types import ScoredSubject
from rasero.analysis.tally import so_far
from rasero.core.words import Voice
from rasero.document.charts import Point
from rasero.reporting.accuracy.cells import scored_link, unasked_note


def accuracy_point(
    name: str, subject: ScoredSubject, x: float, x_band: tuple[float, float] | None = None
) -> Point | None:
    """Places a subject at its accuracy so far. None if no reply of its has been graded."""
    counts = so_far(subject)
    if counts["accuracy"] is None:
        return None
    return Point(name, x, counts["accuracy"], x_band, counts["interval"], scored_link(name, subject))


def caveats(subjects: Iterable[ScoredSubject], t: Voice) -> Iterator[str]:
    """Says why these subjects' accuracies may not be what a reader takes them for."""
    drawn = list(subjects)
    if any(subject["so_far"] for subject in drawn):
        yield unasked_note(t)
    if len({subject["cohort"] for subject in drawn}) > 1:
        yield t(
            "Not all the subjects were asked the same items, so their accuracies are not one ranking.",
            "No todos los sujetos recibieron los mismos ítems, así que sus aciertos no forman una sola clasificación.",
        )
