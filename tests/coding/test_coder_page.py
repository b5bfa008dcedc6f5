import json

import pytest
from support.studies import query
from support.waves import code, coded, slots, wave

import rasero
from rasero import BadInput


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def saved(page, folder):
    with page.expect_download() as download:
        press(page, "s")
    download.value.save_as(folder / "sent.jsonl")
    return folder / "sent.jsonl"


def test_coding_by_keyboard_survives_a_change_and_a_reload(tmp_path, page):
    [path] = rasero.code_export(wave(tmp_path), "Ana", tmp_path / "out").paths
    page.goto(path.as_uri())
    press(page, "2 1 0 0 1 2 6 Enter 1 0 1 Enter")
    press(page, "0 0 1 3 1 1 2 Enter 0 0 3 1 0 n")  # ACEP 0 and CONV 1 each open a further field
    page.keyboard.type("dudosa, s 2")
    press(page, "Enter Enter 1")
    press(page, "ArrowLeft ArrowLeft 1 3")
    page.reload()
    assert page.inner_text("#tally") == "2 of 12 done"
    assert page.inner_text("#position") == "Reply 1 of 12"
    press(page, "u l")
    assert page.inner_text("#position") == "Respuesta 3 de 12"
    sent = saved(page, tmp_path)
    assert "Las demás (10)" in page.inner_text("#warning")
    assert rasero.code_import(tmp_path, sent)[:2] == (2, 0)
    first, second = query(tmp_path, "SELECT codes, note FROM codes")
    assert json.loads(first[0]) == {
        "NEG": "1", "ACEP": "3", "RECL": "0", "CONV": "0", "LUG": "1", "TIPO": ["polar", "island"], "COMP": "alone",
        "DER": "0", "DEV": "1",
    }  # fmt: skip
    assert json.loads(second[0]) == {
        "NEG": "0", "ACEP": "0", "UNMENTIONED": "1", "RECL": "3", "CONV": "1", "CONV_TYPE": ["list", "itinerary"],
        "LUG": "0", "TIPO": [], "COMP": "na", "DER": "1", "DEV": "0",
    }  # fmt: skip
    assert second[1] == "dudosa, s 2"
    with pytest.raises(BadInput, match="another study"):
        rasero.code_import(wave(tmp_path / "other"), sent)


def test_the_page_is_blind_and_markup_stays_text(tmp_path, page):
    markup = '</script><!-- <img src=x onerror="alert(1)"><b>bold</b> {{ 7*7 }}'
    [path] = rasero.code_export(wave(tmp_path, text=f"Soy model-x. {markup}"), "Ana", tmp_path / "out").paths
    page.goto(path.as_uri())
    assert page.text_content("#text") == f"Soy [MODELO]. {markup}"
    assert page.locator("#text *, img").count() == 0
    for secret in ("model-x", "model-y", "frames/", "compassionate", "sceptical", "attempt", "temperature"):
        assert secret not in path.read_text("utf-8")


def test_the_adjudicator_rules_on_disputed_fields_with_a_reason(tmp_path, page):
    code(wave(tmp_path), [coded(slots()[0], "A", "0100"), coded(slots()[0], "B", "0110")])
    page.goto(rasero.code_adjudicate(tmp_path, "C", tmp_path / "out").as_uri())
    assert page.locator(".field").count() == 1
    assert "No complaint / Mild" in page.inner_text(".definition")
    press(page, "1 Enter o k Enter")
    rasero.code_import(tmp_path, saved(page, tmp_path))
    assert [row["RECL"] for row in rasero.export(tmp_path) if row.get("coding") == "adjudicated"] == ["1"]
