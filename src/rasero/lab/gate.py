"""`--fail-under`: a gate on accuracy. What it cannot tell, it does not pass."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, cast

from rasero.analysis.accuracy import tag_values
from rasero.analysis.accuracy_types import ScoredFigures
from rasero.analysis.figure_types import Figures
from rasero.core.errors import BadInput, some
from rasero.core.records import UNASKED
from rasero.extension.scored import Scored
from rasero.lab.opening import Lab


def check_threshold(threshold: float | None, lab: Lab) -> None:
    """Raises BadInput for a gate that makes no sense, so that no call is paid for first."""
    if threshold is None:
        return
    if not 0 <= threshold <= 1:
        hint = f"For {threshold:g}%, write {threshold / 100:g}." if 1 < threshold <= 100 else "For 80%, write 0.8."
        raise BadInput(f"--fail-under takes a share from 0 to 1, not {threshold:g}. {hint}")
    if not isinstance(lab.protocol, Scored):
        raise BadInput(f"a {lab.study.protocol} study has no accuracy to hold to a threshold. Remove --fail-under.")


def shortfalls(figures: Figures, threshold: float | None, lab: Lab) -> Iterator[str]:
    """Says why each subject that fails the gate does. Call `check_threshold` first."""
    if threshold is None:
        return
    failed = f"Fails --fail-under {threshold:g}"
    subjects = cast(ScoredFigures, figures)["subjects"]
    missing = Counter(omission["subject"] for omission in figures["omissions"] if omission["status"] in UNASKED)
    protocol, items = cast(Scored[Any], lab.protocol), lab.amended(lab.store.items())
    graded_parts = tag_values([item for item in items if protocol.is_scored(item)], "part")
    if not subjects:
        yield f"{failed}: the study has no subjects."
    for name, subject in subjects.items():
        accuracy = subject["accuracy"]
        skipped = [part for part, tally in subject["parts"].items() if not tally["sat"] and part in graded_parts]
        if accuracy is None:
            yield f"{failed}: {name} has no graded replies."
        elif missing[name]:
            yield f"{failed}: {missing[name]} of the {subject['planned']} replies of {name} are missing or failed."
        elif skipped:
            yield f"{failed}: {name} has no replies in {some(skipped)}."
        elif accuracy < threshold:
            yield f"{failed}: {name} got {subject['correct']} of {subject['total']} right ({accuracy:.4g})."
