"""The difference in accuracy between two sides that sat the same items, with its interval and its test."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm, sqrt
from statistics import NormalDist
from typing import NamedTuple

from rasero.analysis.stats.intervals import ENOUGH_GROUPS, Count, Interval, Z
from rasero.analysis.stats.paired import ALPHA, sign_flip_p

_OFF_ZERO = 1e-6
"""Where an interval ends if it is only the p value that rules out zero."""
_FINEST_STEP = 60
"""Shares of up to six attempts are whole sixtieths. Finer ones are rounded, to bound the test's work."""
_BISECTIONS = 40


class PairedCount(NamedTuple):
    """One item: the right replies and the attempts of each side. The attempts need not be as many."""

    before: Count
    after: Count


class PairedDifference(NamedTuple):
    difference: float
    """The accuracy after, less that before."""
    interval: Interval
    p: float
    total: int
    """Pairs of replies: for each item, the attempts of the side that has fewer."""
    clusters: int
    """The units of the test: groups, or items where there are under ten groups."""
    differing_clusters: int


class _Change(NamedTuple):
    """The net number of replies gained, out of some pairs of replies."""

    gained: float
    pairs: int


class _Evidence(NamedTuple):
    """A study, reduced to one of independent items that were each asked once."""

    difference: float
    changed: float
    """The share of those items on which the sides differ."""
    size: float


def paired_difference(groups: Sequence[Sequence[PairedCount]]) -> PairedDifference:
    """Gives the accuracy after less that before, with a 95% interval and p. A group is a list of related items.

    An item that either side never attempted is left out. Raises `ValueError` if that leaves none.
    """
    changes = [[_change(item) for item in group if item.before.tries and item.after.tries] for group in groups]
    items = [item for group in changes for item in group]
    if not items:
        raise ValueError("No item was attempted on both sides.")
    clusters = [_summed(group) for group in changes if group]
    if len(clusters) < ENOUGH_GROUPS:
        clusters = items
    evidence = _evidence(items, clusters)
    steps = _whole_steps(clusters)
    p = sign_flip_p(steps)
    if any(before.tries != after.tries for group in groups for before, after in group if before.tries and after.tries):
        # Flipping signs is then not exact: the side with more attempts meets more of the rare outcomes.
        p = max(p, _score_p(evidence))
    mirrored = evidence._replace(difference=-evidence.difference)
    interval = _in_step_with(p, evidence.difference, (-_upper_limit(mirrored), _upper_limit(evidence)))
    total = sum(cluster.pairs for cluster in clusters)
    return PairedDifference(evidence.difference, interval, p, total, len(clusters), sum(map(bool, steps)))


def _change(item: PairedCount) -> _Change:
    before, after = item
    pairs = int(min(before.tries, after.tries))
    cross = after.hits * before.tries - before.hits * after.tries
    return _Change(cross / max(before.tries, after.tries), pairs)


def _summed(changes: Sequence[_Change]) -> _Change:
    return _Change(sum(change.gained for change in changes), sum(change.pairs for change in changes))


def _whole_steps(clusters: Sequence[_Change]) -> list[int]:
    """Scales the gains to whole numbers, which they already are unless the sides' attempts differ."""
    parts = {cluster.gained % 1 for cluster in clusters}
    scale = min(_FINEST_STEP, lcm(*(Fraction(part).limit_denominator().denominator for part in parts)))
    return [round(cluster.gained * scale) for cluster in clusters]


def _evidence(items: Sequence[_Change], clusters: Sequence[_Change]) -> _Evidence:
    gained, total = _summed(items)
    difference = gained / total
    squared_weights = sum(item.pairs**2 for item in items)
    size = total**2 / squared_weights
    spread = sum((item.gained - difference * item.pairs) ** 2 for item in items) / squared_weights
    changed = min(1.0, max(abs(difference), spread + difference**2))
    independent = _Evidence(difference, changed, size)
    if len(clusters) == len(items):
        return independent
    return independent._replace(size=min(size, _clustered_size(independent, clusters)))


def _clustered_size(independent: _Evidence, clusters: Sequence[_Change]) -> float:
    """Counts the independent items that would be as precise as these clusters, by the jackknife."""
    from scipy.special import stdtrit

    difference, changed, size = independent
    total = _summed(clusters).pairs
    item_variance = changed - difference**2
    mean_variance = sum(((gained - difference * pairs) / (total - pairs)) ** 2 for gained, pairs in clusters)
    # A few changes cannot show whether changes come in clusters. One more is imagined, which half does.
    equal_clusters = total**2 / sum(cluster.pairs**2 for cluster in clusters)
    item_variance += 1 / size
    mean_variance += (1 / equal_clusters + 1 / size) / 2 / size
    return item_variance / mean_variance * (Z / float(stdtrit(len(clusters) - 1, 0.975))) ** 2


def _score_p(evidence: _Evidence) -> float:
    """Tests for no difference by McNemar's statistic, with the interval's correction for continuity."""
    difference, changed, size = evidence
    corrected = abs(difference) - 0.5 / size
    return 2 * NormalDist().cdf(-corrected * sqrt(size / changed)) if corrected > 0 else 1.0


def _upper_limit(evidence: _Evidence) -> float:
    """Finds the largest true difference that Tango's score test, corrected for continuity, does not reject."""
    difference, changed, size = evidence
    lost = (changed - difference) / 2
    corrected = difference + 0.5 / size
    kept, rejected = min(1.0, corrected), 1.0
    for _ in range(_BISECTIONS):
        true = (kept + rejected) / 2
        linear = (2 - difference) * true - changed
        likeliest_lost = (sqrt(max(0.0, linear**2 + 8 * lost * true * (1 - true))) - linear) / 4
        variance = 2 * likeliest_lost + true * (1 - true)
        if size * (true - corrected) ** 2 <= Z**2 * variance:
            kept = true
        else:
            rejected = true
    return rejected


def _in_step_with(p: float, difference: float, interval: Interval) -> Interval:
    """Lets the p value decide whether the interval holds zero."""
    low, high = interval
    if p > ALPHA:
        return min(low, 0.0), max(high, 0.0)
    edge = min(_OFF_ZERO, abs(difference))
    return (max(low, edge), high) if difference > 0 else (low, min(high, -edge))
