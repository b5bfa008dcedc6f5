"""The report's charts, on a synthetic study with long names, levels, conditions and some replies missing."""

import re
from dataclasses import replace
from html import unescape
from random import Random
from urllib.parse import quote_plus
from xml.etree import ElementTree

import pytest
from support.studies import reply, study, write_lines

import rasero
import rasero.lab.opening  # first imported under the patch below, it would keep the patched function
from rasero.analysis.stats.breaking import breaking_point
from rasero.analysis.stats.intervals import Count
from rasero.extension import registry
from rasero.plugins import Graded, Item, Settings, Words

MODELS = {f"an-organisation/a-very-long-model-name-{size}b-instruct-quantised-q4-k-m": size for size in (7, 70)}
SEATS = [f"{model}/{condition}" for model in MODELS for condition in ("alone", "steps")]
ITEMS = [
    Item(f"q{n}", f"{n}?", {"truth": "1", "tolerance": "exact"}, {"level": 1 + n % 4, "family": f"f{n // 12}"})
    for n in range(132)
]


class Levelled(Graded):
    """The answer is always 1, and 2 is partly right."""

    title = Words("Synthetic", "Sintético")
    Options = Settings

    def items(self, seed):
        return ITEMS

    def judge(self, item, reply):
        verdict = super().judge(item, reply)
        return replace(verdict, outcome="partial") if verdict.extracted == "2" else verdict


def synthetic_study(folder):
    subjects = [
        {"name": name, "model": "ollama:m", "size": size, "price": {"input": size, "output": size}}
        for name, size in MODELS.items()
    ]
    conditions = [{"name": "alone"}, {"name": "steps", "system": "Work step by step."}]
    study(folder, "bank", *subjects, conditions=conditions, confidence=True)
    random, rows = Random(0), []
    for skill, seat in enumerate(SEATS):
        for item in ITEMS[: -7 if skill == 0 else None]:
            answer = 1 if random.gauss(1.8 + skill, 1) > item.tags["level"] else random.choice([2, 3])
            text = f"Final answer: {answer}\nConfidence: {random.choice([35, 65, 95])}%"
            rows.append(reply(seat, item.id, text, input_tokens=20, output_tokens=10 + 30 * skill))
    rasero.import_replies(folder, write_lines(folder / "r.jsonl", rows))
    return folder


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(registry, "protocol_class", lambda name: Levelled)
        return rasero.report(synthetic_study(tmp_path_factory.mktemp("charts")))


@pytest.fixture(scope="module")
def charts(report):
    drawn = map(ElementTree.fromstring, re.findall(r"<svg xmlns=\"http.*?</svg>", report.path.read_text("utf-8")))
    return {chart.get("aria-label"): chart for chart in drawn}


def words(chart):
    return " ".join(text.text or "" for text in chart.iterfind(".//{*}text"))


@pytest.mark.parametrize(
    ("title", "said"),
    [
        ("Accuracy, with 95% intervals", ["Accuracy", "95% interval"]),
        ("Accuracy against level", ["Accuracy", "Level", "95% interval", "Fitted logistic curve", "Breaking point"]),
        ("Accuracy against model size", ["Accuracy", "Billions of parameters (log scale)", "95% interval"]),
        ("Accuracy at each level of confidence", ["Accuracy", "Confidence", "95% interval", "equals accuracy"]),
        ("US dollars per correct answer", ["per correct answer (log scale)", "Measured", "Estimated"]),
        ("Cost against accuracy", ["Accuracy", "USD a reply (log scale)", "95% interval"]),
        ("Points gained or lost against “alone”", ["in percentage points", "Paired 95% interval", "No effect"]),
        ("Effect by level", ["in percentage points", "Paired 95% interval", "No effect"]),
        ("Subject by item", ["Subject", "Item", "stratified sample: 120 of 132", "level, 4 of 4", "family, 11 of 11"]),
    ],
)
def test_a_chart_explains_itself_and_keeps_names_apart(charts, title, said):
    text = words(charts[title])
    assert [phrase for phrase in said if phrase not in text] == []
    assert {"7b", "70b"} <= set(re.findall(r"\d+b", text))


def test_each_kind_of_cell_in_the_heat_map_has_its_own_colour_and_sign(charts):
    looks = {
        cell.get("aria-label").split(": ")[1]: (cell.find("{*}rect").get("fill"), cell.find("{*}text").text)
        for cell in charts["Subject by item"].iterfind("{*}a")
    }
    assert set(looks) == {"right", "partly right", "wrong", "reply missing, or call failed"}
    assert [len(set(each)) for each in zip(*looks.values(), strict=True)] == [4, 4]


def test_the_fitted_curve_is_the_one_that_gives_the_breaking_point(report):
    point = report.figures["subjects"][SEATS[1]]["breaking_point"]
    assert point["curve"]["midpoint"] == pytest.approx(point["level"], abs=0.01)
    # A normal curve with a deviation of one level is nearly a logistic one of slope 1.7.
    assert point["curve"]["slope"] == pytest.approx(1.7, abs=0.6)


@pytest.mark.parametrize("unit", [1, 5000])
def test_the_curve_follows_the_counts_in_any_unit_of_level(unit):
    hits = {1: 95, 2: 73, 3: 27, 4: 5}
    curve = breaking_point({level * unit: Count(right, 100) for level, right in hits.items()}).curve
    assert [100 * curve.at(level * unit) for level in hits] == pytest.approx(list(hits.values()), abs=1)


def test_the_cost_of_a_reply_leaves_out_those_that_are_missing(report):
    cost = report.figures["subjects"][SEATS[0]]["cost"]
    assert cost["usd_per_reply"]["low"] == pytest.approx(cost["usd"]["low"] / (len(ITEMS) - 7))


def test_dots_and_contrasts_open_the_replies_that_they_count(report, charts, page):
    dots = [
        link
        for title in ("Accuracy against level", "Accuracy at each level of confidence")
        for link in charts[title].iterfind("{*}a")
        if quote_plus(SEATS[0]) in link.get("href")  # the one with replies missing
    ]
    assert len(dots) == 4 + 3
    counted = {dot.get("href"): re.search(r"of (\d+) right", "".join(dot.itertext()))[1] for dot in dots}
    pairs = re.findall(r'href="([^"]*paired=steps)">\d+/(\d+)<', report.path.read_text("utf-8"))
    assert [total for _, total in pairs] == ["125", "125", "132", "132"]
    counted |= {unescape(link): total for link, total in pairs}
    page.goto(report.path.as_uri())
    opened = page.evaluate(
        """async (links) => {
          const counts = {};
          for (const link of links) {
            location.hash = link;
            await new Promise((done) => addEventListener("hashchange", done, { once: true }));
            counts[link] = document.getElementById("count").textContent.match(/\\d+$/)?.[0];
          }
          return counts;
        }""",
        list(counted),
    )
    assert opened == counted


def test_no_text_of_a_chart_is_cut_off_on_a_phone(report, page):
    page.set_viewport_size({"width": 380, "height": 800})
    page.goto(report.path.as_uri())
    outside = page.evaluate(
        """[...document.querySelectorAll("figure svg text")].filter((text) => {
          const own = text.getBoundingClientRect(), chart = text.closest("svg").getBoundingClientRect();
          return own.width && (own.left < chart.left - 2 || own.right > chart.right + 2);
        }).map((text) => text.textContent)"""
    )
    assert outside == []


def test_the_heat_map_is_one_tab_stop_with_arrows_inside(report, page):
    page.goto(report.path.as_uri())
    focused = page.locator(":focus")

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)
        return focused.get_attribute("data-row"), focused.get_attribute("data-column")

    page.locator("#items .scroll").focus()
    assert press("Tab") == press("ArrowLeft", "ArrowUp") == ("0", "0")
    assert press("End") == ("0", "119")
    assert press("Home", "ArrowDown", "ArrowRight", "ArrowRight") == ("1", "2")
    assert focused.locator("rect").evaluate("rect => getComputedStyle(rect).strokeWidth") == "4px"
    assert press("Tab") == (None, None)
    assert press("Shift+Tab") == ("1", "2")
    subject, item = re.fullmatch(
        r"(.+), (.+): (?:right|partly right|wrong)", focused.get_attribute("aria-label")
    ).groups()
    page.keyboard.press("Enter")
    page.wait_for_function("() => document.getElementById('count').textContent.endsWith('of 1')")
    listed = page.locator("#list").text_content()
    assert subject in listed
    assert item in listed
