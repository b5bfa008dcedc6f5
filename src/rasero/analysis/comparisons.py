"""Subjects against each other: paired tests, and who leads."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from rasero.analysis.accuracy_types import Comparison, Lead, PairedTest, Tally
from rasero.analysis.results import grouped
from rasero.analysis.stats.difference import PairedCount, paired_difference
from rasero.analysis.stats.intervals import ENOUGH_GROUPS, Count
from rasero.analysis.stats.paired import ALPHA, holm
from rasero.analysis.tally import Right, asked, group_of
from rasero.core.records import UNASKED, Item, Result

_LARGE_DIFFERENCE = 0.25

Marks = dict[tuple[str, int], bool]
"""Whether one subject was right, by item and attempt."""


def cluster_count(items: Sequence[Item]) -> int:
    """Counts the units that a paired test of these items has."""
    groups = len(set(map(group_of, items)))
    return groups if groups >= ENOUGH_GROUPS else len(items)


def marks_of(rows: Sequence[Result], right: Right) -> Marks:
    return {(row.item.id, row.attempt): row.verdict.outcome in right for row in asked(rows)}


def paired_counts(before: Marks, after: Marks, groups: Mapping[str, str]) -> list[list[PairedCount]]:
    """Counts each item's right replies on the attempts that both sides have. `groups` gives each item's group."""
    shared = grouped((slot for slot in before if slot in after), lambda slot: slot[0])

    def count(marks: Marks, item: str) -> Count:
        return Count(sum(marks[slot] for slot in shared[item]), len(shared[item]))

    related = grouped(shared, groups.__getitem__).values()
    return [[PairedCount(count(before, item), count(after, item)) for item in items] for items in related]


def too_few_clusters(clusters: int, tests: int) -> bool:
    """Tells whether the least p value that these units allow would fail the correction for this many tests."""
    return 2.0 ** (1 - clusters) > ALPHA / tests


def comparisons(by_subject: Mapping[str, Sequence[Result]], part: str | None, right: Right) -> list[Comparison]:
    """Compares each pair on the slots that both were really asked: a failed call is not a model's miss."""
    if len(by_subject) < 2:
        return []
    marks = {name: marks_of(rows, right) for name, rows in by_subject.items()}
    groups = {row.item.id: group_of(row.item) for rows in by_subject.values() for row in rows}
    tests = [test for a, b in combinations(marks, 2) if (test := _paired_test(marks, groups, a, b))]
    adjusted = holm([test["p"] for test in tests])
    return [_comparison(test, part, p, len(tests)) for test, p in zip(tests, adjusted, strict=True)]


def lead_among(ranked: Mapping[str, Tally]) -> Lead | None:
    """Finds who scored highest. Subjects that sat different parts cannot be set against each other."""
    if not ranked:
        return None
    fullest = max(tally["total"] for tally in ranked.values())
    rivals = {name: tally for name, tally in ranked.items() if tally["total"] == fullest}
    highest = max(tally["correct"] for tally in rivals.values())

    def reach(tally: Tally) -> int:
        return tally["correct"] + sum(tally["reasons"].get(status, 0) for status in UNASKED)

    return {
        "best": [name for name, tally in rivals.items() if tally["correct"] == highest],
        "rivals": len(rivals),
        "could_overtake": [name for name, tally in rivals.items() if tally["correct"] < highest < reach(tally)],
    }


def _paired_test(marks: Mapping[str, Marks], groups: Mapping[str, str], a: str, b: str) -> PairedTest | None:
    shared = [slot for slot in marks[a] if slot in marks[b]]
    if not shared:
        return None
    correct = {name: sum(marks[name][slot] for slot in shared) for name in (a, b)}
    a, b = sorted(correct, key=lambda name: -correct[name])
    paired = paired_difference(paired_counts(marks[b], marks[a], groups))
    return {
        "first": a,
        "second": b,
        "correct": [correct[a], correct[b]],
        "total": paired.total,
        "clusters": paired.clusters,
        "differing_clusters": paired.differing_clusters,
        "p": paired.p,
        "difference": paired.difference,
        "interval": paired.interval,
    }


def _comparison(test: PairedTest, part: str | None, adjusted: float, pairs: int) -> Comparison:
    detectable = adjusted <= ALPHA
    clustered = test["clusters"] < test["total"]
    return {
        "part": part,
        **test,
        "p_adjusted": adjusted,
        "detectable": detectable,
        "pairs": pairs,
        "lost_to_correction": test["p"] <= ALPHA < adjusted,
        "too_few_clusters": too_few_clusters(test["clusters"], pairs),
        "too_few_differ": too_few_clusters(test["differing_clusters"], tests=1),
        "large_but_clustered": not detectable and clustered and test["difference"] >= _LARGE_DIFFERENCE,
    }
