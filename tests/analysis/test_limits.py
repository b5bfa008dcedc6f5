"""A planted breaking point is found in the family's own unit. The replies are synthetic."""

import json
import random

import pytest
from support.studies import reply, study

import rasero
from rasero.analysis.limits import size_limits
from rasero.analysis.stats.intervals import Count
from rasero.extension.registry import families

STEPS = {"top": 8, "unit": {"en": "steps", "es": "pasos"}, "sizes": [5, 10, 20, 40, 80, 160, 320, 640]}


def sat(folder, chances, names=("feedback", "product"), levels=(1, 2, 3, 4, 5), count=12, **settings):
    """Each subject is right with the chance that its function gives for the item's size."""
    options = {"families": list(names), "levels": list(levels), "count": count}
    study(folder, "urban", *({"name": name, "imported": True} for name in chances), seed=1, urban=options, **settings)
    luck, rows = random.Random(0), []
    for item in rasero.items(study=folder, keys=True):
        size = families()[item["family"]].level_sizes.at(item["level"])
        for name, chance in chances.items():
            rows.append(
                reply(name, item["id"], f"Final answer: {item['truth'] if luck.random() < chance(size) else -1}")
            )
    rasero.import_replies(folder, rows)
    return rasero.report(folder)


PLANTED = {"middling": lambda size: 1 / (1 + (size / 40) ** 2), "strong": lambda size: 1, "weak": lambda size: 0}


@pytest.mark.parametrize(
    ("language", "holds", "table"),
    [
        ("en", "middling holds to about {} steps in feedback", "over 1000 steps"),
        ("es", "middling aguanta hasta cerca de {} pasos en Bucle de retroalimentación", "más de 1000 pasos"),
    ],
)
def test_the_report_finds_a_planted_size_and_suggests_extending_to_the_unbroken(tmp_path, language, holds, table):
    report = sat(tmp_path, PLANTED, ["feedback"], count=20, language=language)
    middling, strong, weak = (report.figures["subjects"][name] for name in PLANTED)
    limit = middling["size_limits"]["urban/feedback"]
    assert 20 < limit["low"] <= 40 <= limit["high"] < 80
    assert limit["sizes"] == [3, 10, 40, 150, 1000]
    assert [s["size_limits"]["urban/feedback"]["where"] for s in (strong, weak)] == ["above", "below"]
    assert strong["headroom"] == {"level": 5, "top": 8, "families": ["urban/feedback"]}
    assert middling["headroom"] is weak["headroom"] is None
    assert any(finding.startswith(holds.format(limit["size"])) for finding in report.findings)
    [advice] = [finding for finding in report.findings if "plan --extend" in finding]
    assert "strong" in advice and "middling" not in advice
    assert table in report.path.read_text("utf-8")


def test_each_family_has_its_own_limit(tmp_path):
    subject = sat(tmp_path, {"m": lambda size: size <= 80}).figures["subjects"]["m"]
    assert 40 < subject["size_limits"]["urban/feedback"]["size"] < 150
    assert subject["size_limits"]["urban/product"]["where"] == "above"
    assert subject["headroom"]["families"] == ["urban/product"]


def test_nothing_is_suggested_past_the_top_level(tmp_path):
    report = sat(tmp_path, {"m": lambda size: 1}, levels=[7, 8], count=3)
    assert report.figures["subjects"]["m"]["size_limits"]["urban/product"]["where"] == "above"
    assert not any("--extend" in finding for finding in report.findings)


@pytest.mark.parametrize("levels", [[1], [1, 2]])
def test_too_few_data_give_no_size(tmp_path, levels):
    report = sat(tmp_path, {"m": lambda size: size <= 3}, levels=levels, count=1)
    assert all(limit["size"] is None for limit in report.figures["subjects"]["m"]["size_limits"].values())
    assert "about" not in " ".join(report.findings)
    assert "How far each subject holds" not in report.path.read_text("utf-8")


def test_the_interval_covers_a_planted_size():
    luck, covered = random.Random(1), 0
    for _ in range(100):
        chances = [1 / (1 + (size / 55) ** 2) for size in STEPS["sizes"]]
        counts = {n: Count(sum(luck.random() < p for _ in range(10)), 10) for n, p in enumerate(chances, start=1)}
        limit = size_limits({"f": counts}, {"f": STEPS})["f"]
        covered += limit["low"] <= 55 <= limit["high"]
    assert 90 <= covered <= 99


def test_a_bundle_verifies_where_its_family_is_not_installed(tmp_path, monkeypatch):
    sat(tmp_path / "study", PLANTED, ["product"], count=4)
    bundle = rasero.publish(tmp_path / "study", tmp_path / "bundle").path
    assert json.loads((bundle / "figures.json").read_text("utf-8"))["subjects"]["strong"]["headroom"]
    installed = {name: family for name, family in families().items() if name != "urban/product"}
    for module in ("lab.scales", "protocols.urban.bench", "extension.registry"):
        monkeypatch.setattr(f"rasero.{module}.families", lambda: installed)
    assert rasero.verify(bundle).differences == []
