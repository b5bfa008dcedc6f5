"""A report shows a key in its own language, whichever the study was sealed in."""

import re

import pytest

from rasero.core.words import Voice
from rasero.protocols.urban import flaws
from rasero.protocols.urban.derivations import in_both_languages
from rasero.protocols.urban.theory import all_theories, classics
from rasero.reporting.keys import key_text

FAMILIES = [family for theory in all_theories() for family in theory.families]


def assert_translated(english, spanish):
    words = in_both_languages(english["derivation"])
    assert words == in_both_languages(spanish["derivation"])
    assert words.en == english["derivation"]
    assert not re.search(r"\d\.\d", words.es)
    assert flaws.translated(english.get("flaws", ""), "es") == spanish.get("flaws", "")


def test_a_classic_key_reads_the_same_whichever_language_sealed_it():
    for classic in classics().values():
        assert_translated(classic.item("en").key, classic.item("es").key)


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.name)
def test_so_does_a_fresh_one_and_its_family_has_a_spanish_name(family):
    assert family.spanish
    for level in (1, 3, 6):
        assert_translated(family.item(7, level, 0, "en").key, family.item(7, level, 0, "es").key)


@pytest.mark.parametrize(
    ("truth", "tolerance", "english", "spanish"),
    [
        ("200", "exact", "200 (exact)", "200 (exacta)"),
        ("13.333", "abs:0.01@13.33", "13.333 (±0.01 around 13.33)", "13,333 (±0,01 en torno a 13,33)"),
        ("4", "rel:0.025", "4 (±2.5%)", "4 (±2,5\u00a0%)"),
        (["1.5", "v2.0"], "exact", "1.5, v2.0 (exact)", "1,5; v2.0 (exacta)"),
        (None, "exact", "no computable answer", "sin respuesta computable"),
    ],
)
def test_a_key_is_put_into_words(truth, tolerance, english, spanish):
    key = {"truth": truth, "tolerance": tolerance}
    assert (key_text(key, Voice("en")), key_text(key, Voice("es"))) == (english, spanish)
