"""Synthetic paired studies whose true difference is known."""

from dataclasses import dataclass

import numpy as np

from rasero.analysis.stats.difference import PairedCount, paired_difference
from rasero.analysis.stats.intervals import ENOUGH_GROUPS, Count

ACCURACIES = [(0.5, 0.5), (0.4, 0.7), (0.03, 0.03), (0.0, 0.05), (0.0, 0.2), (0.9, 0.99), (0.97, 1.0), (0.01, 0.98)]
SIZES = {
    "10 items": [1] * 10,
    "30 items": [1] * 30,
    "100 items": [1] * 100,
    "500 items": [1] * 500,
    "3 groups of 20": [20] * 3,
    "6 groups of 2 to 40": [2, 4, 8, 10, 16, 40],
    "10 groups of 3": [3] * 10,
    "10 groups of 50": [50] * 10,
    "12 groups of 1 to 60": [1, 1, 2, 2, 3, 4, 5, 6, 8, 12, 20, 60],
    "10 groups, one with 80%": [2] * 9 + [72],
    "40 groups of 5": [5] * 40,
}
ATTEMPTS = {"1": (1, 1, 0.0), "5": (5, 5, 0.0), "1 and 5": (1, 5, 0.0), "3, some missing": (3, 3, 0.25)}
"""The attempts before and after, and the chance that one is missing."""
GROUP_CORRELATIONS = [0.0, 0.3, 0.7]
ITEM_CORRELATION = 0.4


@dataclass(frozen=True)
class Design:
    sizes: str
    accuracies: tuple[float, float]
    attempts: str = "1"
    correlation: float = 0.0
    """Of the replies in a group. Each side draws its groups' accuracies apart, so the effect varies by group."""

    def measure(self, studies):
        """Return the share of intervals that hold the truth, and their mean width."""
        random = np.random.default_rng(list(repr(self).encode()))
        held, width = 0, 0.0
        for _ in range(studies):
            groups, truth = self.draw(random)
            low, high = paired_difference(groups).interval
            held += low <= truth <= high
            width += high - low
        return held / studies, width / studies

    def draw(self, random):
        """Return a study and its truth: that of its own groups if they are under ten, else that of all groups."""
        sizes = SIZES[self.sizes]
        *planned, missing = ATTEMPTS[self.attempts]
        sides, truths = [], []
        for accuracy, attempts in zip(self.accuracies, planned, strict=True):
            by_group = np.repeat(scattered(random, np.full(len(sizes), accuracy), self.correlation), sizes)
            tries = random.binomial(attempts, 1 - missing, len(by_group))
            hits = random.binomial(tries, scattered(random, by_group, ITEM_CORRELATION))
            sides.append(map(Count, hits.tolist(), tries.tolist()))
            truths.append(float(by_group.mean()) if len(sizes) < ENOUGH_GROUPS else accuracy)
        items = map(PairedCount, *sides)
        return [[next(items) for _ in range(size)] for size in sizes], truths[1] - truths[0]


def scattered(random, means, correlation):
    """Draw a chance of success about each mean, from a beta distribution."""
    if not correlation:
        return means
    strength = 1 / correlation - 1
    return random.beta(means * strength + 1e-9, (1 - means) * strength + 1e-9)
