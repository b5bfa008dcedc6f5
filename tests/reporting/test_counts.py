"""Every count on a report opens that many replies, in Chromium and in Firefox."""

import json
import re

import pytest
from support import every_protocol
from support.studies import reply, study
from support.waves import code, coded, slots

import rasero

LINKS = """() => [...document.querySelectorAll("main a[href^='#replies?']:not(#clear)")].map((link) => ({
  kind: link.closest("svg") ? "chart" : link.closest("table") ? "cell" : "sentence",
  text: (link.querySelector("title") ?? link.closest("li") ?? link).textContent.trim(),
  place: (link.closest("figure") ?? link.closest("section")).querySelector("h2, h3").textContent,
  column: link.closest("table")?.rows[0].cells[link.closest("td, th").cellIndex].textContent ?? "",
  isName: Boolean(link.closest("th")),
  address: link.getAttribute("href"),
}))"""
# Clicks a link to each address, and reads the total that the list then shows.
OPENED = """async (addresses) => {
  const totals = {};
  const links = new Map([...document.querySelectorAll("main a")].map((link) => [link.getAttribute("href"), link]));
  document.body.style.display = "none"; // Painting after each of hundreds of clicks would take most of the time.
  for (const address of addresses) {
    const arrived = new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
    links.get(address).dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
    await arrived;
    totals[address] = Number(document.getElementById("count").textContent.match(/\\d+$/) ?? 0);
  }
  return totals;
}"""
FRACTION = re.compile(r"(?<![\w/.-])(\d+)(?:/| of (?:the )?)(\d+)\b")


def with_flaws(folder, flaws):
    """Each subject gives the reference answers with its own flaw on two items of three, and one reply is unreadable."""
    rows = [
        reply(subject, item["id"], json.dumps(item["reference"] | (flaw if number % 3 else {})))
        for subject, flaw in flaws.items()
        for number, item in enumerate(rasero.items(study=folder, keys=True))
    ]
    rows[0]["response"] = "?"
    return every_protocol.imported(folder, rows)


def scheduling(folder):
    study(folder, "scheduling", scheduling={"families": ["warm-up", "search"], "levels": [1, 2], "count": 2}, seed=1)
    false_step = {"rule": "work", "tasks": "all", "sum": 1, "bound": 1}
    return with_flaws(folder, {"s1": {"proof": []}, "s2": {"proof": [false_step]}, "s3": {"schedule": []}})


def certified(folder):
    study(folder, "certified", certified={"levels": [1, 2]}, seed=1)
    return with_flaws(folder, {"s1": {"proof": {}}, "s2": {"value": 1}, "s3": {"solution": []}})


def frames_in_two_languages(folder):
    """The coders disagree on some replies, and one reply has no codes."""
    study(folder, "frames", attempts=2)
    spanish = slots()
    planned = spanish + [slot | {"item": slot["item"].replace("/es/", "/en/")} for slot in spanish]
    every_protocol.imported(folder, [reply(**slot, response="Iría al polo.") for slot in planned])
    digits = ["0000", "0100", "1000", "0210"]
    codes = [coded(slot, "c1", digits[n % 4]) for n, slot in enumerate(planned[1:])]
    codes += [coded(slot, "c2", digits[n % 4 if n % 7 else 1]) for n, slot in enumerate(planned[1:])]
    code(folder, codes)
    return folder


STUDIES = [
    every_protocol.recorded_urban,
    every_protocol.uneven_urban,
    every_protocol.bank_with_conditions,
    every_protocol.urban,
    scheduling,
    every_protocol.coded_proofs,
    certified,
    frames_in_two_languages,
]


@pytest.fixture(scope="module", params=STUDIES, ids=lambda make: make.__name__)
def report(request, tmp_path_factory):
    return rasero.report(request.param(tmp_path_factory.mktemp("study")), lang="en").path.as_uri()


def stated(link):
    """Gives the numbers of replies that a link may open: N for `N`, and b for `a/b`. A sentence may be about a."""
    fractions = FRACTION.findall(link["text"])
    if link["kind"] == "sentence":
        return {int(number) for fraction in fractions for number in fraction}
    is_measure = "paired=" in link["address"] or "words" in link["column"].lower()
    if link["text"].isdigit() and not link["isName"] and not is_measure:
        return {int(link["text"])}
    return {int(total) for _, total in fractions}


def test_every_count_opens_that_many_replies(report, each_page):
    each_page.goto(report)
    counts = [link for link in each_page.evaluate(LINKS) if stated(link)]
    assert len(counts) >= 5
    opened = each_page.evaluate(OPENED, sorted({link["address"] for link in counts}))
    assert [(link, opened[link["address"]]) for link in counts if opened[link["address"]] not in stated(link)] == []
