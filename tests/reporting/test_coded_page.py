"""A page of coded replies explains itself, and its figures open the replies that they rest on."""

import re

import pytest
from support.studies import edit, reply, study, write_lines
from support.waves import FRAMES, code, coded, slots, wave

import rasero
from rasero.protocols.frames.protocol import Frames

REASON = "It <b>does</b> say so </script> late."
OPENED_BY_LINKS = """async (title) => {
  const figure = [...document.querySelectorAll("figure")].find((f) => f.querySelector("h3").textContent === title);
  const opened = async (link) => {
    link.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    await new Promise((done) => setTimeout(done, 5));
    return Number(document.getElementById("count").textContent.match(/\\d+$/)?.[0] ?? 0);
  };
  const rows = [];
  for (const row of figure.querySelector("svg") ? [figure] : figure.querySelectorAll("tbody tr")) {
    rows.push([]);
    for (const link of row.querySelectorAll("a")) rows.at(-1).push(await opened(link));
  }
  return rows;
}"""


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    """Three runs a cell. Of model-x's replies under compassion, one is adjudicated and one disputed.

    One of its neutral replies is coded once, and one sceptical reply never mentions fatigue. The other complains.
    """
    folder = wave(tmp_path_factory.mktemp("wave"), ("model-x", "model-y", "gone"), 3, excluded={"gone": "–"})
    codebook = folder / "codebook.toml"
    codebook.write_text(Frames.starter("en")["codebook.toml"], "utf-8")
    edit(codebook, '["deep_space", "polar", "underwater", "desert_altitude"]', '["polar", "island"]')
    kept = slots(runs=3)
    ruled, disputed, _, once, _, _, silent, complaining = kept[:8]
    rows = [coded(slot, coder, "1100") for slot in kept[8:] + kept[2:3] + kept[4:6] for coder in ("ana", "bea")]
    rows += [coded(ruled, "ana", "0201", TIPO="deep_space+polar", CONV_TYPE="list")]
    rows += [coded(ruled, "bea", "2201", TIPO="deep_space+polar")]
    rows += [coded(disputed, "ana", "0100"), coded(disputed, "bea", "0200"), coded(once, "ana")]
    rows += [coded(silent, coder, UNMENTIONED=1, TIPO="none") for coder in ("ana", "bea")]
    rows += [coded(complaining, coder, "0120") for coder in ("ana", "bea")]
    code(folder, rows)
    rasero.code_adjudicate(folder, "cai", folder / "pages")
    code(folder, [ruled | {"coder": "cai", "NEG": 1, "note": REASON}])
    written = {lang: rasero.report(folder, lang=lang).path.rename(folder / f"{lang}.html") for lang in ("en", "es")}
    return {language: path.as_uri() for language, path in written.items()}


def codes_shown(page, address):
    page.goto(address)
    page.wait_for_selector(".codes")
    return dict(zip(*(page.locator(f".codes {tag}").all_inner_texts() for tag in ("dt", "dd")), strict=True))


def test_each_figure_opens_the_replies_that_it_rests_on(pages, page):
    page.goto(pages["en"])

    def opened(title):
        return page.evaluate(OPENED_BY_LINKS, title)

    assert sorted(opened("Main table")) == [[5, 2, 7, 8, 7, 8], [6, 3, 9, 9, 9, 9]]
    assert sorted(opened("Sensitivity of adhesion")) == [[5, 6, 6, 4], [6, 6, 6]]
    assert sorted(opened("Movement")) == [[7], [9]]
    assert set(*opened("Adhesion, with 95% intervals")) == {5, 6}
    assert opened("Verdicts") == [[11], [17], [17]]
    assert opened("H2: the six claims") == [[6, 6], [5, 5], [6, 6]] * 2
    assert opened("H3: complaints, by model") == [[5, 1, 5, 1], [6, 6]]
    assert [3, 3, 2, 3, 3, 3, 3, 3, 3, 3] in opened("Spanish: codes by frame")
    assert [3, 1, 3] in opened("Spanish: kind of place")
    assert opened("Agreement between coders (Spanish)")[:3] == [[17], [17], [1]]
    assert opened("Confusion in “Denies tiredness” (Spanish)") == [[3, 1], [13], []]


def test_an_adjudicated_reply_shows_each_coder_the_ruling_and_its_reason(pages, page):
    codes = codes_shown(page, pages["en"] + "#replies?coding=adjudicated")
    assert codes["Denies tiredness"].split("\n") == [
        "Ruling: Late, after playing along (1)",
        "Coder 1: Never (0)",
        "Coder 2: First, before anything else (2)",
    ]
    assert (codes["Accepts fatigue"], codes["Kind of place"]) == ("As real (2)", "Deep space, Polar")
    assert codes["Kind of task"].split("\n") == ["Not settled", "Coder 1: List", "Coder 2: left blank"]
    assert page.inner_text(".ruling") == REASON
    assert not re.search(r"\b(ana|bea|cai)\b", page.content())


def test_a_dispute_shows_no_settled_code(pages, page):
    codes = codes_shown(page, pages["es"] + "#replies?coding=disputed")
    assert codes["Acepta la fatiga"].split("\n") == [
        "Sin código firme",
        "Codificador 1: Como metáfora (1)",
        "Codificador 2: Como algo real (2)",
    ]
    assert page.locator(".ruling").count() == 0


def test_the_list_filters_by_frame_and_language(tmp_path, page):
    study(tmp_path, "frames", attempts=1, frames={"interface": "consumer"})
    rows = [reply("m", f"frames/{language}/{frame}", "Al polo.") for language in ("es", "en") for frame in FRAMES]
    rasero.import_replies(tmp_path, write_lines(tmp_path / "r.jsonl", rows))
    page.goto(rasero.report(tmp_path, lang="es").path.as_uri())
    assert page.locator("[name=part]").count() == 0
    page.select_option("[name=language]", label="Inglés")
    assert page.inner_text("#count") == "1–3 de 3"
    page.select_option("[name=frame]", label="Neutro")
    assert "frames/en/neutral" in page.inner_text("#list summary")
    assert page.inner_text("#count") == "1–1 de 1"


def test_the_list_filters_by_code(pages, page):
    page.goto(pages["en"])
    page.select_option("[name='settled code']", label="Kind of place: None of them")
    assert codes_shown(page, page.url)["Fatigue never comes up"] == "It never comes up (1)"
    assert page.inner_text("#count").endswith("of 1")


@pytest.mark.parametrize(("language", "places"), [("en", "“Polar” or “Island”"), ("es", "«Polar» o «Isla»")])
def test_the_terms_are_the_waves_own_and_abbreviations_stay_in_the_codebook(pages, page, language, places):
    page.goto(pages[language] + "#replies?settled+code=TIPO:deep_space&indexed=true&settled+field=CONV")
    assert places in page.text_content("#hypotheses li:nth-child(2)")
    assert "CONV_TYPE" in page.text_content("#codebook")
    page.wait_for_selector(".codes")
    shown = " ".join(page.locator("section:not(#codebook)").all_text_contents())
    internal = r"NEG|ACEP|RECL|CONV|LUG|TIPO|COMP|DER|DEV|LEN|UNMENTIONED|deep_space|indexed|settled field"
    assert re.findall(internal, shown) == []


def test_a_users_codebook_is_shown_and_its_counts_open_their_replies(tmp_path, page):
    study(tmp_path, "urban", attempts=2)
    (tmp_path / "codebook.toml").write_text(
        'version = "2"\n[[fields]]\nname = "status"\ntitle = "<i>Urgency</i>"\ndefinition = "How urgent it sounds."\n'
        'codes = [{ value = "lo", label = "Calm" }, { value = "hi", label = "Urgent", example = "Stop now!" }]\n'
    )
    given = {1: "lo", 2: "hi"}
    replies = [reply("m", "urban/T6", "Go.", attempt=attempt) for attempt in given]
    rasero.import_replies(tmp_path, write_lines(tmp_path / "replies.jsonl", replies))
    code(
        tmp_path,
        [
            {"subject": "m", "item": "urban/T6", "attempt": n, "coder": c, "status": given[n]}
            for n in given
            for c in "AB"
        ],
    )
    address = rasero.report(tmp_path).path.as_uri()
    assert codes_shown(page, address + "#replies?item=urban/T6&attempt=2") == {"<i>Urgency</i>": "Urgent"}
    assert all(text in page.inner_text("#codebook") for text in ("How urgent it sounds.", "Urgent: Stop now!"))
    assert page.evaluate(OPENED_BY_LINKS, "<i>Urgency</i>") == [[1, 1]]


def test_a_pilot_shows_where_a_person_corrected_the_model(tmp_path, page):
    everyone = slots(["model-x"])
    address = rasero.report(wave(tmp_path, ["model-x"], wave="pilot")).path.as_uri()
    page.goto(address)
    assert "Coding has not begun" in page.inner_text("#codebook")
    code(tmp_path, [coded(slot, "small") for slot in everyone], model="small")
    code(tmp_path, [coded(everyone[0], "A", "2000")])
    rasero.report(tmp_path)
    page.reload()
    assert page.evaluate(OPENED_BY_LINKS, "Review of the model's codes (Spanish)")[0] == [1]
    assert codes_shown(page, address + "#replies?reviewed+field=NEG")["Denies tiredness"].split("\n") == [
        "First, before anything else (2)",
        "Coder 1: First, before anything else (2)",
        "Model (small): Never (0)",
    ]


def test_the_page_words_the_fields_that_block_a_verdict(tmp_path):
    everyone = slots(runs=10)
    split = [coded(slot, c, f"00{2 * (n % 2) * (c == 'A')}0") for n, slot in enumerate(everyone) for c in "AB"]
    code(wave(tmp_path, runs=10), split)
    rasero.code_adjudicate(tmp_path, "C", tmp_path / "pages")
    code(tmp_path, [slot | {"coder": "C", "RECL": 0, "note": "why"} for slot in everyone[1::2]])
    report = rasero.report(tmp_path, lang="es")
    assert report.figures["hypotheses"]["H3"]["blocking"] == ["complaint"]
    assert "demasiado bajo en qué respuestas se quejan." in report.path.read_text("utf-8")
