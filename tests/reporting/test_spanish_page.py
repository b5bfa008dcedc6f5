"""A Spanish report shares no word with the English one, but for names, ids and words that both languages have."""

import re

import pytest
from support import every_protocol

import rasero
from rasero.core.words import Words
from rasero.extension import scored

# Opens every reply, and gives all the text that a reader or a screen reader meets, except what is quoted whole.
TEXTS = """() => {
  document.getElementById("list").replaceChildren(...replies.flatMap((reply) => [row(reply), opened(reply)]));
  document.querySelectorAll("script, noscript, style, pre, .markdown").forEach((quoted) => quoted.remove());
  const texts = [], walker = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) texts.push(walker.currentNode.data);
  for (const name of ["title", "aria-label", "placeholder", "alt"])
    texts.push(...[...document.querySelectorAll(`[${name}]`)].map((element) => element.getAttribute(name)));
  return texts;
}"""
# A quotation, a digest, a file, or the code that stands beside a name in the exported data.
NOT_PROSE = re.compile(r"«.*?»|\b[0-9a-f]{12,}\b|\bstudy\.toml|^[A-Z_]{3,}$|\b[a-z]+_\w+ \(")
NAMES = """Rasero Python NumPy API CSV JSON LaTeX SVG SHA USD UTC kWh AUROC MASI pass log max min NEG ACEP RECL CONV Box
Brier Cohen Dijkstra Fisher Gwet Holm Krippendorff Wilson Alonso Bettencourt West Braess Wardrop Christaller Duncan
Reilly Huff Schelling Von Thünen Zipf Uyuni Jaguar"""
IN_BOTH = """computable decide detectable error final general nominal ordinal original plan polar real tokens total
tundra variable"""
FROM_THE_BANK = "synthetic subject"  # an erratum's reason, and a column's name
STUDIES = [
    every_protocol.recorded_urban,
    every_protocol.urban,
    every_protocol.bank_with_conditions,
    every_protocol.scheduling,
    every_protocol.coded_proofs,
    every_protocol.certified,
    every_protocol.frames,
]


def words_in(text):
    return set(re.findall(r"[^\W\d_]{3,}", text.lower()))


def page_words(page, folder, language, theirs):
    """Gives each word of a report, with a text that holds it. `theirs` matches what belongs to the study."""
    page.goto(rasero.report(folder, lang=language).path.as_uri())
    frames = " ".join(item["prompt"] for lang in ("en", "es") for item in rasero.items("frames", lang=lang))
    texts = {text for text in page.evaluate(TEXTS) if len(text) < 20 or text.strip() not in frames}
    return {word: text for text in texts for word in words_in(NOT_PROSE.sub(" ", theirs.sub(" ", text)))}


def untranslated(page, folder):
    rows = rasero.export(folder)
    ids = {part for row in rows for part in (row["item"], row["subject"], *row["subject"].split("/"))}
    theirs = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(ids, key=len, reverse=True)))})(?!\w)")
    streets = re.findall(r"(?m)^\w+ - \w+:", "\n".join(item["prompt"] for item in rasero.items(study=folder)))
    english, spanish = (page_words(page, folder, language, theirs) for language in ("en", "es"))
    allowed = words_in(f"{NAMES} {IN_BOTH} {FROM_THE_BANK} {' '.join(streets)}")
    return {word: spanish[word] for word in english.keys() & spanish.keys() - allowed}


@pytest.mark.parametrize("make", STUDIES, ids=lambda make: make.__name__)
def test_a_spanish_page_holds_no_untranslated_label(make, tmp_path, page):
    left = untranslated(page, make(tmp_path))
    assert not left, "\n".join(f"{word}: {text}" for word, text in left.items())


def test_a_label_left_in_english_is_found(tmp_path, page, monkeypatch):
    monkeypatch.setitem(scored._LABELS, "no_answer", Words("Speechless", "Speechless"))
    assert list(untranslated(page, every_protocol.coded_proofs(tmp_path))) == ["speechless"]
