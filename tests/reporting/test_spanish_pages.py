"""A Spanish page shares no label with the English one, apart from names and words that both languages have."""

import re

import pytest
from support import every_protocol
from support.studies import bank, reply

import rasero

# Every text but the quoted ones, with each reply of the list's first page opened.
TEXTS = """async () => {
  const opening = [...document.querySelectorAll("#list details:not([open])")].map((row) =>
    new Promise((resolve) => { row.addEventListener("toggle", resolve); row.open = true; }));
  await Promise.all(opening);
  const [walker, texts] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), []];
  while (walker.nextNode()) {
    const { data, parentElement } = walker.currentNode;
    if (!parentElement.closest("script, pre, blockquote, .markdown")) texts.push(data);
  }
  return texts;
}"""
WORD = re.compile(r"\b[A-Za-z][a-z]{2,}\b")
ITEM = re.compile(r"\S+/\S+|\S+-r\d+\S*")
NAMES = {"small", "large", "alone", "told", "model", "Rasero", "Alonso", "Zipf", "Brier", "Fisher", "Holm"}
SHARED = {"Total", "Error", "Polar", "Variable", "pass", "log", "tokens"}


def questions(folder):
    return every_protocol.imported(bank(folder, questions=3), [reply("small", "q1", "2"), reply("small", "q2", "5")])


STUDIES = [questions, every_protocol.urban, every_protocol.scheduling, every_protocol.certified, every_protocol.frames]


@pytest.mark.parametrize("make", STUDIES, ids=lambda make: make.__name__)
def test_no_label_is_left_in_english(tmp_path, page, make):
    folder, texts = make(tmp_path), {}
    for language in ("en", "es"):
        page.goto(rasero.report(folder, lang=language).path.rename(folder / f"{language}.html").as_uri())
        texts[language] = set(page.evaluate(TEXTS))
    alike = texts["en"] & texts["es"]
    assert {text for text in alike if set(WORD.findall(ITEM.sub("", text))) - NAMES - SHARED} == set()
