"""From verdicts to figures: the result, the solution and the proof, counted apart."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from rasero.analysis.accuracy_types import AccuracyAnalysis, SubjectAccuracy
from rasero.analysis.results import Results, by_tag
from rasero.core.records import Json, Result
from rasero.extension.proofs.checks import Scheme
from rasero.extension.proofs.figure_types import OptimalSolutions


def with_checks(accuracy: AccuracyAnalysis, results: Results, scheme: Scheme) -> Json:
    """Adds the three checks to the figures of accuracy, under the scheme's names."""
    subjects = {name: _subject(subject, results.of(name), scheme) for name, subject in accuracy["subjects"].items()}
    main = [subjects[subject.name] for subject in results.subjects if not subject.exploratory]
    unproved, proved = sum(subject["partial"] for subject in main), sum(subject["pass"] for subject in main)
    faults = [
        f"{row.subject}, {row.item.id}: {fault}" for row in results.rows if (fault := row.verdict.details.get("fault"))
    ]
    optimal = OptimalSolutions(total=unproved + proved, unproved=unproved)
    return {**accuracy, "subjects": subjects, "faults": faults, scheme.optimal_figure: optimal}


def _subject(accuracy: SubjectAccuracy, rows: Sequence[Result], scheme: Scheme) -> Json:
    by = {}
    for tag, tallies in accuracy["by"].items():
        tagged = by_tag(rows, tag)
        by[tag] = {value: {**tally, **_checks(tagged[value], scheme)} for value, tally in tallies.items()}
    return {**accuracy, **_checks(rows, scheme), "by": by}


def _checks(rows: Sequence[Result], scheme: Scheme) -> Json:
    outcomes = Counter(row.verdict.outcome for row in rows)
    verdicts = [row.verdict.details for row in rows]
    gaps = [gap for details in verdicts if (gap := details.get("gap")) is not None]
    errors = [code for details in verdicts if (code := details["proof_error"])]
    kinds = Counter(map(scheme.kind_of, errors))
    return {
        "pass": outcomes["pass"],
        "partial": outcomes["partial"],
        "fail": outcomes["fail"],
        **{name: sum(bool(details[name]) for details in verdicts) for name in scheme.dimensions},
        "proof_errors": dict(Counter(errors)),
        "mean_gap": fmean(gaps) if gaps else None,
        "proof_error_kinds": {kind: kinds[kind] for kind in scheme.error_codes},
    }
