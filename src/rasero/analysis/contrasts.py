"""Planned contrasts: each subject under each condition, against itself under the baseline."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rasero.analysis.accuracy_types import Contrast, Effect
from rasero.analysis.comparisons import Marks, marks_of, paired_counts, too_few_clusters
from rasero.analysis.results import Results, grouped
from rasero.analysis.stats.difference import paired_difference
from rasero.analysis.stats.paired import ALPHA, holm
from rasero.analysis.tally import Right, group_of, scored
from rasero.core.records import Item, Slot


class _Pairing(NamedTuple):
    """One subject's marks under the baseline and under a condition, on the slots that both have."""

    subject: str
    condition: str
    before: Marks
    after: Marks
    names: tuple[str, str]
    """What the subject is called under each."""


def contrasts(results: Results, right: Right, breakdowns: Sequence[str]) -> list[Contrast]:
    """Gives the effect of each condition on each subject that is not exploratory, whole and by each tag."""
    pairings = list(_pairings(results, right))
    groups = {item.id: group_of(item) for item in results.items}
    effects = [_effect(pairing.before, pairing.after, groups) for pairing in pairings]
    adjusted = holm([effect["p"] for effect in effects])
    return [
        {
            "subject": pairing.subject,
            "condition": pairing.condition,
            "baseline": results.study.conditions[0].name,
            **effect,
            "p_adjusted": p_adjusted,
            "detectable": p_adjusted <= ALPHA,
            "too_few_clusters": too_few_clusters(effect["clusters"], len(effects)),
            "by": {tag: _effects_by(tag, pairing, results.items, groups) for tag in breakdowns},
        }
        for pairing, effect, p_adjusted in zip(pairings, effects, adjusted, strict=True)
    ]


def paired_conditions(results: Results) -> dict[Slot, list[str]]:
    """Names, for each reply that is one of a pair, the conditions in whose contrasts it counts."""
    paired = defaultdict(list)
    for pairing in _pairings(results, right=()):
        for name in pairing.names:
            for item, attempt in pairing.before:
                paired[Slot(name, item, attempt)].append(pairing.condition)
    return dict(paired)


def _pairings(results: Results, right: Right) -> Iterator[_Pairing]:
    main = [subject.name for subject in results.subjects if not subject.exploratory]
    for subject, names in results.study.seats(main).items():
        baseline_name = results.study.conditions[0].name
        marks = {condition: marks_of(scored(results.of(name)), right) for condition, name in names.items()}
        baseline = marks.pop(baseline_name, {})
        for condition, after in marks.items():
            if before := {slot: mark for slot, mark in baseline.items() if slot in after}:
                yield _Pairing(subject, condition, before, after, (names[baseline_name], names[condition]))


def _effect(before: Marks, after: Marks, groups: Mapping[str, str]) -> Effect:
    paired = paired_difference(paired_counts(before, after, groups))
    return {
        "total": paired.total,
        "correct": sum(after[slot] for slot in before),
        "baseline_correct": sum(before.values()),
        "difference": paired.difference,
        "interval": paired.interval,
        "p": paired.p,
        "clusters": paired.clusters,
    }


def _effects_by(tag: str, pairing: _Pairing, items: Sequence[Item], groups: Mapping[str, str]) -> dict[str, Effect]:
    values = {item.id: str(item.tags[tag]) for item in items if tag in item.tags}
    return {
        value: _effect({slot: pairing.before[slot] for slot in slots}, pairing.after, groups)
        for value, slots in grouped(pairing.before, lambda slot: values.get(slot[0])).items()
    }
