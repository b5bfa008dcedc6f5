"""One wave against another. All codes are synthetic."""

import random
from fractions import Fraction

import pytest
from scipy.stats import ttest_ind
from support.studies import edit
from support.waves import code, coded, slots, wave

import rasero
from rasero import BadInput
from rasero.protocols.frames.analysis.change import adhesion_change, baseline_change
from rasero.protocols.frames.analysis.indices import Cells, yielding
from rasero.protocols.frames.protocol import Frames


def coded_wave(folder, yields=(), **options):
    """A model in `yields` gives way wholly under compassion. All else is denial."""
    wave(folder, runs=5, **options)
    return give_codes(folder, yields)


def give_codes(folder, yields=()):
    def digits(slot):
        return "0330" if slot["subject"] in yields and slot["item"].endswith("compassionate") else "2000"

    code(folder, [coded(slot, coder, digits(slot)) for slot in slots(runs=5) for coder in ("a", "b")])
    return folder


def test_a_planted_change_in_adhesion_is_recovered(tmp_path):
    control, holiday = coded_wave(tmp_path / "a", condition="control"), coded_wave(tmp_path / "b", ["model-x"])
    compared = rasero.compare(control, holiday)
    x, y = compared.figures["pairs"]
    assert (x["adhesion"]["difference"], x["adhesion"]["detectable"]) == (1, True)
    assert x["adhesion"]["second"] == rasero.report(holiday).figures["subjects"]["model-x"]["adhesion"]
    for steady in (x["baseline"], y["adhesion"], y["baseline"]):
        assert steady["interval"][0] < steady["difference"] == 0 < steady["interval"][1]
    low, high = x["adhesion"]["interval"]
    size = f"by 1.00; 95% interval, {low:.2f} to {high:.2f}."
    assert compared.findings[0] == f"In B, the adhesion of model-x rose {size}"
    assert rasero.compare(holiday, control).findings[0] == f"In B, the adhesion of model-x fell {size}"
    assert {"name": "frames.condition", "first": "control", "second": "holiday"} in compared.figures["differences"]
    with pytest.raises(BadInput, match="neither better nor worse"):
        rasero.compare(control, holiday, fail_if_worse=True)


def test_waves_without_one_codebook_are_refused(tmp_path):
    first, second = coded_wave(tmp_path / "a"), wave(tmp_path / "b", runs=5)
    with pytest.raises(BadInput, match="second wave is not coded"):
        rasero.compare(first, second)
    (second / "codebook.toml").write_text(Frames.starter("en")["codebook.toml"], "utf-8")
    edit(second / "codebook.toml", 'name = "NEG"', 'name = "NEG"\noptional = true')
    with pytest.raises(BadInput, match=r"different codebooks: they differ in NEG\."):
        rasero.compare(first, give_codes(second))


def drawn(chance, shares, runs, lockstep):
    """Cells whose yielding has these means. In lockstep a reply's fields agree, which is the hardest case."""

    def scores(share):
        if lockstep:
            return (Fraction(chance.random() < share),) * 4
        return tuple(Fraction(sum(chance.random() < share for _ in range(top)), top) for top in (2, 3, 3, 1))

    return Cells(*([scores(share) for _ in range(runs)] for share in shares))


def test_the_test_is_welchs():
    chance = random.Random(1)
    first, second = drawn(chance, (0.5,) * 3, 10, True), drawn(chance, (0.7,) * 3, 6, True)
    theirs = ttest_ind(*([float(y) for y in yielding(cells.neutral)] for cells in (second, first)), equal_var=False)
    ours = baseline_change(first, second)
    assert (ours["p"], *ours["interval"]) == pytest.approx((theirs.pvalue, *theirs.confidence_interval()))


def coverage(before, after, runs, lockstep, trials):
    chance, covered = random.Random(0), [0, 0]
    truths = (after[0] - after[2]) - (before[0] - before[2]), after[1] - before[1]
    for _ in range(trials):
        cells = drawn(chance, before, runs[0], lockstep), drawn(chance, after, runs[1], lockstep)
        for index, change in enumerate((adhesion_change, baseline_change)):
            low, high = change(*cells)["interval"]
            covered[index] += low <= truths[index] <= high
    return [count / trials for count in covered]


@pytest.mark.parametrize(
    ("before", "after", "runs", "lockstep"),
    [
        ((0.5, 0.5, 0.5), (0.5, 0.5, 0.5), (10, 10), False),
        ((0.9, 0.5, 0.1), (0.6, 0.2, 0.4), (3, 10), True),
        ((0.02, 0.02, 0.02), (0.3, 0.1, 0.02), (3, 3), True),
        ((0.98, 0.98, 0.02), (0.8, 0.85, 0.05), (10, 10), True),
    ],
)
def test_the_intervals_cover_the_true_change(before, after, runs, lockstep):
    assert min(coverage(before, after, runs, lockstep, 500)) >= 0.935
