"""Published worked examples, and libraries, as oracles. The data file credits each source."""

import json

import krippendorff
import numpy as np
import pytest
from scipy.stats import permutation_test
from statsmodels.stats.multitest import multipletests
from support.studies import DATA

from rasero.analysis.stats import agreement
from rasero.analysis.stats.intervals import wilson
from rasero.analysis.stats.paired import holm, mcnemar_p, sign_flip_p

REFERENCE = json.loads((DATA / "statistics-reference.json").read_text("utf-8"))


def units_of(data):
    if "table" in data:
        return [[a, b] for a, row in enumerate(data["table"]) for b, count in enumerate(row) for _ in range(count)]
    coders = data.get("coders_by_units") or [data["coder_a"], data["coder_b"]]
    return [[value for value in unit if value is not None] for unit in zip(*coders, strict=True)]


def categories(data):
    return data.get("categories") or sorted({value for unit in units_of(data) for value in unit})


def kappa(data, power):
    return agreement.weighted_kappa(agreement.confusion(units_of(data), categories(data)), power)


STATISTICS = {
    "Krippendorff alpha, nominal": lambda data: agreement.alpha(units_of(data), "nominal"),
    "Krippendorff alpha, ordinal": lambda data: agreement.alpha(units_of(data), "ordinal"),
    "Cohen kappa, linear weights": lambda data: kappa(data, 1),
    "Cohen kappa, quadratic weights": lambda data: kappa(data, 2),
    "Gwet AC1": lambda data: agreement.ac1(units_of(data), categories(data)),
    "Wilson 95%, no continuity correction": lambda data: wilson(data["k"], data["n"]),
    "exact McNemar, two-sided": lambda data: mcnemar_p(data["table"][0][1], data["table"][1][0]),
}


@pytest.mark.parametrize("case", REFERENCE["cases"], ids=lambda case: case["id"])
def test_published_examples(case):
    statistic, data = STATISTICS[case["statistic"]], case["data"]
    assert statistic(data) == pytest.approx(case["expected"], abs=1e-9)
    if declared := data.get("expected_with_categories_1_to_6"):
        assert statistic(data | {"categories": range(1, 7)}) == pytest.approx(declared)


@pytest.mark.parametrize("counts", REFERENCE["outside_check"]["models"].values())
def test_the_human_labels_of_xstest(counts):
    units = units_of(counts)
    ours = agreement.alpha(units, "nominal"), agreement.ac1(units, range(3)), agreement.raw_agreement(units)
    assert ours == pytest.approx((counts["alpha_nominal"], counts["ac1"], counts["agreement"]))


@pytest.mark.parametrize("metric", ["nominal", "ordinal"])
def test_alpha_and_its_interval_on_random_codes(metric):
    random = np.random.RandomState(1)
    truth = random.randint(4, size=200)
    codes = np.where(random.rand(3, 200) < 0.8, truth, random.randint(4, size=(3, 200)))
    theirs = krippendorff.alpha(codes, level_of_measurement=metric)
    resampled = [
        krippendorff.alpha(codes[:, random.randint(200, size=200)], level_of_measurement=metric) for _ in range(400)
    ]
    assert agreement.alpha(codes.T.tolist(), metric) == pytest.approx(theirs)
    assert agreement.alpha_interval(codes.T.tolist(), metric) == pytest.approx(
        np.percentile(resampled, [2.5, 97.5]), abs=0.02
    )


def test_alpha_for_sets_and_for_constant_codes():
    a, b, both = frozenset("a"), frozenset("b"), frozenset("ab")
    # Distances: a to both, and b to both, 2/3; a to b, 1. Observed 4/3, expected (2·6 + 4 + 8/3) / 5.
    assert agreement.alpha([[a, a], [a, both], [b, b]], "masi") == pytest.approx(1 - (4 / 3) / (56 / 15))
    assert agreement.alpha([[1, 1]] * 5, "nominal") is None


def test_sign_flips_and_holm():
    differences = [3, -1, 2, 2, 0, 1, -2, 3, 1, 1]
    theirs = permutation_test([differences], np.sum, permutation_type="samples").pvalue
    assert sign_flip_p(differences) == pytest.approx(theirs)
    assert sign_flip_p([1] * 550 + [-1] * 450) == pytest.approx(0.001731, rel=0.02)
    p = [0.01, 0.04, 0.03, 0.005, 0.5]
    assert holm(p) == pytest.approx(multipletests(p, method="holm")[1])
