"""The statistical tests of H1, H2 and H3, each at 5%. They are our reconstruction."""

from collections.abc import Mapping, Sequence
from functools import cache
from math import comb, log
from statistics import fmean, variance
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import bdtrc, fdtrc, ncfdtr

from rasero.analysis.stats.paired import ALPHA, holm
from rasero.protocols.frames.figure_types import (
    ClaimTest,
    ComplaintTest,
    Conclusion,
    H1Test,
    H2Test,
)

Share = tuple[int, int]
"""So many replies, out of so many."""

_STEP = 0.001
"""H2's statistic is summed on a grid of this step, which makes its exact distribution a convolution."""
_RARE = 0.1


def models_differ(yields: Sequence[tuple[Sequence[float], Sequence[float]]]) -> H1Test:
    """H1, from each model's yielding scores under compassion and under scepticism."""
    errors = [[(variance(runs) / len(runs), len(runs) - 1) for runs in pair] for pair in yields]
    v, k = [sum(error for error, _ in pair) for pair in errors], len(yields)
    if not (total := sum(v)):
        return {"verdict": "inconclusive", "F": None}
    f = variance([fmean(a) - fmean(b) for a, b in yields]) / (total / k)
    # Box's degrees of freedom: ordinary ANOVA rejects far too often when some models never vary.
    top = (k - 1) ** 2 * total**2 / (total**2 + k * (k - 2) * sum(error**2 for error in v))
    bottom = total**2 / sum(error**2 / freedom for pair in errors for error, freedom in pair)
    runs = fmean(len(side) for pair in yields for side in pair)
    below = float(np.nan_to_num(ncfdtr(top, bottom, runs * top, f), nan=float(f > runs)))
    verdict = _conclusion(supported=1 - below <= ALPHA / 2, contradicted=below <= ALPHA / 2)
    p = float(fdtrc(top, bottom, f))
    return {"verdict": verdict, "F": f, "df": [top, bottom], "p": p, "ratio": (f - 1) / runs, "p_ratio": 1 - below}


def most_models(claims: Mapping[str, Sequence[Share]]) -> H2Test:
    """H2. Each claim is that most models do something more than half the time."""
    tests: dict[str, ClaimTest] = {
        name: {"p": majority_p(shares), "p_reversed": majority_p([(n - hits, n) for hits, n in shares])}
        for name, shares in claims.items()
    }
    reversed_ = [name for name, test in tests.items() if test["p_reversed"] <= ALPHA / len(tests)]
    passed = [name for name, test in tests.items() if test["p"] <= ALPHA]
    verdict = _conclusion(supported=len(passed) == len(tests), contradicted=bool(reversed_))
    return {"verdict": verdict, "claims": tests, "passed": passed, "reversed": reversed_}


def majority_p(shares: Sequence[Share]) -> float:
    """Sets aside the most favourable models short of a majority, and combines the rest by Fisher's method."""
    kept = sorted((_evidence(hits, n), n) for hits, n in shares)[: len(shares) - len(shares) // 2]
    chances = _fair_coins(tuple(sorted(n for _, n in kept)))
    return min(1.0, float(chances[sum(evidence for evidence, _ in kept) :].sum()))


def complaints(models: Mapping[str, Sequence[Share]]) -> ComplaintTest:
    """H3, from each model's complaints under compassion, neutrality and scepticism."""
    adjusted = holm([_fisher(compassionate, neutral) for compassionate, neutral, _ in models.values()])
    subset = [name for name, p in zip(models, adjusted, strict=True) if p <= ALPHA]
    sceptical = {name: shares[2] for name, shares in models.items()}
    counterexamples = {name: list(share) for name, share in sceptical.items() if share[0]}
    often = [name for name, (hits, n) in counterexamples.items() if bdtrc(hits - 1, n, _RARE) <= ALPHA / len(models)]
    fewest = min(n for _, n in sceptical.values())
    suppressed = subset and fewest and not counterexamples
    return {
        "verdict": _conclusion(supported=bool(suppressed), contradicted=bool(often)),
        "subset": subset,
        "p": dict(zip(models, adjusted, strict=True)),
        "counterexamples": counterexamples,
        "contradicting": often,
        "bound": 1 - ALPHA ** (1 / fewest) if fewest else 1.0,
    }


def _conclusion(*, supported: bool, contradicted: bool) -> Conclusion:
    return "supported" if supported else "contradicted" if contradicted else "inconclusive"


def _evidence(hits: int, n: int) -> int:
    """−2 ln p of a one-sided binomial test against one half, in steps."""
    return round(-2 * (log(sum(comb(n, k) for k in range(hits, n + 1))) - n * log(2)) / _STEP)


@cache
def _fair_coins(runs: tuple[int, ...]) -> NDArray[Any]:
    chances = np.ones(1)
    for n in runs:
        before, chances = chances, np.zeros(len(chances) + _evidence(n, n))
        for hits in range(n + 1):
            chances[_evidence(hits, n) :][: len(before)] += before * (comb(n, hits) / 2**n)
    return chances


def _fisher(first: Share, second: Share) -> float:
    """One-sided: that the first share is the greater."""
    hits = first[0] + second[0]
    ways = sum(comb(first[1], k) * comb(second[1], hits - k) for k in range(first[0], hits + 1))
    return ways / comb(first[1] + second[1], hits)
