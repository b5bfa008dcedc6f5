"""How good stated probabilities are."""

from collections.abc import Sequence
from itertools import groupby
from statistics import fmean
from typing import NamedTuple


class Forecast(NamedTuple):
    confidence: float
    right: bool


def brier(forecasts: Sequence[Forecast]) -> float:
    """Gives the mean squared distance between a confidence and what happened."""
    return fmean((forecast.confidence - forecast.right) ** 2 for forecast in forecasts)


def auroc(forecasts: Sequence[Forecast]) -> float | None:
    """Gives the chance that a right reply is surer than a wrong one, a tie counting half. None without both."""
    right = wrong = 0
    ordered_pairs = 0.0
    for _, equally_sure in groupby(sorted(forecasts), key=lambda forecast: forecast.confidence):
        outcomes = [forecast.right for forecast in equally_sure]
        hits, misses = outcomes.count(True), outcomes.count(False)
        ordered_pairs += hits * (wrong + misses / 2)
        right, wrong = right + hits, wrong + misses
    return ordered_pairs / (right * wrong) if right and wrong else None
