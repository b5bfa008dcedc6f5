"""The paired difference: its coverage in seeded simulations, its width, and independent implementations."""

import subprocess
import sys
from itertools import product

import numpy as np
import pytest
from scipy.optimize import brentq, minimize_scalar
from scipy.special import xlogy
from scipy.stats import multinomial, norm
from statsmodels.api import OLS
from statsmodels.stats.contingency_tables import mcnemar
from support.paired_studies import ACCURACIES, ATTEMPTS, Design

from rasero.analysis.stats.difference import PairedCount, paired_difference
from rasero.analysis.stats.intervals import Count

GAINED = PairedCount(Count(0, 1), Count(1, 1))
LOST = PairedCount(Count(1, 1), Count(0, 1))
SAME = PairedCount(Count(1, 1), Count(1, 1))


def unrelated(gained, lost, items):
    return paired_difference([[GAINED]] * gained + [[LOST]] * lost + [[SAME]] * (items - gained - lost))


@pytest.mark.parametrize(
    "design",
    [
        Design("10 items", (0.01, 0.98)),
        Design("30 items", (0.4, 0.7), "5"),
        Design("30 items", (0.9, 0.99), "3, some missing"),
        Design("100 items", (0.03, 0.03), "1 and 5"),
        Design("3 groups of 20", (0.4, 0.7), correlation=0.3),
        Design("10 groups of 3", (0.5, 0.5), "5", 0.7),
        Design("12 groups of 1 to 60", (0.0, 0.2), correlation=0.3),
        Design("40 groups of 5", (0.9, 0.99), correlation=0.7),
    ],
    ids=str,
)
def test_the_interval_covers(design):
    assert design.measure(400)[0] >= 0.935


@pytest.mark.parametrize("items", [10, 25])
def test_coverage_summed_over_every_outcome_of_a_small_study(items):
    outcomes = np.array([(g, lost, items - g - lost) for g in range(items + 1) for lost in range(items + 1 - g)])
    low, high = np.array([unrelated(int(g), int(lost), items).interval for g, lost, _ in outcomes]).T
    for gain, loss in product(np.arange(0.001, 1, 0.012), [0, 0.002, 0.02, 0.1, 0.3, 0.49]):
        if gain + loss < 1:
            chances = multinomial.pmf(outcomes, items, [gain, loss, 1 - gain - loss])
            assert chances[(low <= gain - loss) & (gain - loss <= high)].sum() >= 0.935, (gain, loss)


@pytest.mark.parametrize(
    "design", [Design("100 items", (0.4, 0.7)), Design("40 groups of 5", (0.5, 0.5), "5", 0.3)], ids=str
)
def test_the_interval_is_little_wider_than_the_differences_scatter(design):
    random = np.random.default_rng(0)
    found = [paired_difference(design.draw(random)[0]) for _ in range(300)]
    ideal = 2 * norm.ppf(0.975) * np.std([paired.difference for paired in found])
    assert np.mean([paired.interval[1] - paired.interval[0] for paired in found]) < 1.2 * ideal


def test_the_interval_is_in_range_has_width_agrees_with_p_and_mirrors():
    random = np.random.default_rng(0)
    sizes = ["10 items", "6 groups of 2 to 40", "10 groups of 3", "10 groups, one with 80%"]
    for design in product(sizes, [*ACCURACIES, (0, 0), (1, 1), (0, 1), (1, 0)], ATTEMPTS, [0, 0.7]):
        groups, _ = Design(*design).draw(random)
        paired = paired_difference(groups)
        low, high = paired.interval
        assert -1 <= low <= paired.difference <= high <= 1
        assert high - low > 0.01
        assert (low > 0 or high < 0) == (paired.p <= 0.05)
        mirrored = paired_difference([[PairedCount(after, before) for before, after in group] for group in groups])
        assert (*mirrored.interval, mirrored.p) == pytest.approx((-high, -low, paired.p))


@pytest.mark.parametrize(
    ("gained", "lost", "items"), [(17, 5, 161), (40, 20, 160), (0, 0, 10), (1, 9, 12), (30, 0, 90)]
)
def test_single_replies_match_mcnemar_and_a_numerical_score_test(gained, lost, items):
    def statistic(true, correction):
        def misfit(loss):
            return -xlogy([gained, lost, items - gained - lost], [loss + true, loss, 1 - 2 * loss - true]).sum()

        bounds = (max(0, -true), (1 - true) / 2)
        loss = minimize_scalar(misfit, bounds=bounds, method="bounded", options={"xatol": 1e-12}).x
        return (gained - lost + correction - items * true) / np.sqrt(items * (2 * loss + true - true**2))

    observed, z = (gained - lost) / items, norm.ppf(0.975)
    low = brentq(lambda true: statistic(true, -0.5) - z, -0.9999, observed - 1e-6)
    high = brentq(lambda true: statistic(true, 0.5) + z, observed + 1e-6, 0.9999)
    paired = unrelated(gained, lost, items)
    assert paired.interval == pytest.approx((low, high), abs=1e-5)
    assert paired.p == pytest.approx(mcnemar([[0, gained], [lost, 0]], exact=True).pvalue)


def test_many_clusters_match_a_regression_with_clustered_errors():
    random = np.random.default_rng(0)
    groups = [group for _ in range(5) for group in Design("40 groups of 5", (0.4, 0.7), "5", 0.3).draw(random)[0]]
    changes = [(after.hits - before.hits) / 5 for group in groups for before, after in group]
    clusters = np.repeat(range(len(groups)), 5)
    fit = OLS(changes, np.ones(len(changes))).fit(cov_type="cluster", cov_kwds={"groups": clusters}, use_t=True)
    paired = paired_difference(groups)
    assert paired.difference == pytest.approx(fit.params[0])
    assert paired.interval == pytest.approx(fit.conf_int()[0], abs=0.005)


def test_repeating_the_same_replies_adds_no_evidence():
    once = [[GAINED]] * 9 + [[LOST]] * 2 + [[SAME]] * 9
    repeated = [[PairedCount(*(Count(7 * hits, 7) for hits, _ in item))] for [item] in once]
    assert paired_difference(repeated).interval == pytest.approx(paired_difference(once).interval)


def test_rare_misses_met_only_by_the_side_with_more_attempts_are_no_drop():
    slipped, steady = PairedCount(Count(1, 1), Count(4, 5)), PairedCount(Count(1, 1), Count(5, 5))
    paired = paired_difference([[slipped]] * 8 + [[steady]] * 42)
    assert (paired.difference, paired.total) == (pytest.approx(-0.032), 50)
    assert paired.p > 0.05
    assert paired_difference([[PairedCount(Count(1, 1), Count(1, 5))]] * 20 + [[steady]] * 30).p < 0.001


def test_items_that_one_side_lacks_are_left_out():
    lacking = PairedCount(Count(0, 0), Count(1, 1))
    assert paired_difference([[GAINED, lacking], [lacking]]) == paired_difference([[GAINED]])
    with pytest.raises(ValueError, match="both sides"):
        paired_difference([[lacking]])


def test_unrelated_items_need_neither_numpy_nor_scipy():
    code = """
import sys
import rasero.analysis.contrasts
from rasero.analysis.stats.difference import *
paired_difference([[PairedCount(Count(0, 2), Count(2, 3))]] * 30)
print({"numpy", "scipy"} & set(sys.modules))
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
