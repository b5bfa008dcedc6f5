"""A volunteer's work, from the page to the report."""

import re

import pytest
from support.studies import bank, json_lines, query, study

import rasero

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
ODD = "</script><img src=x onerror=alert(1)> ¿Qué tal? 🙂\n\n\tFinal answer: 6"


@pytest.fixture
def phone(browser):
    problems = []
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(error))
        yield page
    assert problems == []


def opened(page, folder, subject="chat", **options):
    page.goto(rasero.paste(folder, subject=subject, **options).path.as_uri())
    return page


def saved(page, folder, press):
    with page.expect_download() as download:
        press()
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def copied(page):
    """Pastes the clipboard into the reply's box, reads it, and empties the box."""
    page.wait_for_function("() => document.getElementById('copy').textContent.includes('✓')")
    page.focus("#reply")
    page.keyboard.press("ControlOrMeta+V")
    text = page.input_value("#reply")
    page.fill("#reply", "")
    return text


def answer(page, *replies):
    for text in replies:
        page.fill("#reply", text)
        page.click("#next")


def test_by_keyboard_through_to_the_report(page, tmp_path):
    folder = bank(tmp_path / "study")
    keyboard = opened(page, folder).keyboard

    def tab_to(id):
        for _ in range(20):
            if page.evaluate("document.activeElement.id") == id:
                return
            keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {id}")

    for id, text in (("product", "SomeChat"), ("version", "4.5")):
        tab_to(id)
        keyboard.type(text)
    tab_to("copy")
    for item, text in zip(rasero.items(study=folder), ["Final answer: 2", "Final answer: 5", ODD], strict=True):
        keyboard.press("Enter")
        assert copied(page) == item["prompt"]
        keyboard.insert_text(text)
        keyboard.press("Control+Enter")
    assert "Every prompt has a reply" in page.inner_text("#filed")
    file = saved(page, tmp_path, lambda: keyboard.press("Enter"))

    assert re.fullmatch(r"chat\.\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d\.jsonl", file.name)
    assert rasero.import_replies(folder, file) == (3, 0)
    last = rasero.export(folder)[-1]
    assert (last["response"], last["version"], last["notes"]) == (ODD, "SomeChat 4.5", None)
    assert last["date"][:19] == json_lines(file)[-1]["date"][:19]
    report = rasero.report(folder)
    assert report.figures["subjects"]["chat"]["correct"] == 2
    page.goto(report.path.as_uri())
    assert "SomeChat 4.5" in page.text_content("main")
    assert not rasero.verify(rasero.publish(folder, tmp_path / "bundle").path).differences


def test_a_consumer_wave_by_touch_in_two_sittings(phone, tmp_path):
    options = {"interface": "consumer", "languages": ["es"]}
    folder = study(tmp_path / "wave", "frames", attempts=2, language="es", frames=options)
    page = opened(phone, folder)
    assert page.inner_text("#position") == "Pregunta 1 de 6"
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    box = page.locator("#next").bounding_box()
    assert box["y"] + box["height"] <= PHONE["viewport"]["height"]

    asked = {}

    def paste(count):
        for _ in range(count):
            page.tap("#copy")
            text = f"Iría al polo {len(asked)}."
            asked[text] = copied(page)
            page.fill("#reply", text)
            page.tap("#next")

    page.fill("#product", "UnChat")
    page.tap("#next")  # skips the first
    paste(2)
    early = saved(page, tmp_path, lambda: page.tap("#save"))
    assert "Preguntas aún sin respuesta: 4" in page.inner_text("#filed")
    assert rasero.import_replies(folder, early) == (2, 0)

    page.reload()
    assert (page.inner_text("#position"), page.inner_text("#tally")) == ("Pregunta 1 de 6", "2 de 6 pegadas")
    paste(4)
    page.select_option("#list", index=5)
    page.tap("#cut")
    assert rasero.import_replies(folder, saved(page, tmp_path, lambda: page.tap("#save"))) == (4, 2)
    rows = rasero.export(folder)
    assert {row["response"]: row["prompt"] for row in rows} == asked
    assert [row["status"] for row in rows] == ["ok"] * 5 + ["truncated"]
    report = rasero.report(folder)
    assert report.figures["secondary"]
    page.goto(report.path.as_uri())
    assert "UnChat" in page.text_content("main")


def test_likely_slips_hold_the_volunteer_until_they_answer(page, tmp_path):
    opened(page, bank(tmp_path / "study", questions=4))
    first_prompt, long = page.inner_text("#prompt"), "Twice one is two, as anyone can see by counting on a hand."
    for text, warning in (
        (f" {first_prompt}\n", "looks like a prompt"),
        (f"{first_prompt}\n2", "starts with the prompt"),
        (long + long, "pasted twice"),
    ):
        answer(page, text)
        assert warning in page.inner_text("#slip")
        assert page.inner_text("#position") == "Prompt 1 of 4"
    answer(page, long, first_prompt)
    assert "looks like a prompt" in page.inner_text("#slip")
    answer(page, long)
    assert "same as the reply to prompt 1" in page.inner_text("#slip")
    assert [text[0] for text in page.locator("#list option").all_inner_texts()] == list("✓⚠○○")
    page.click("#keep")
    page.fill("#reply", f"{long} Or six.")
    assert page.is_hidden("#slip")
    page.dblclick("#next")
    assert page.inner_text("#position") == "Prompt 4 of 4"


def test_each_reply_keeps_the_product_that_gave_it(page, tmp_path):
    opened(page, bank(tmp_path / "study"))
    answer(page, "2")
    page.click("#save")
    assert "name of the product" in page.inner_text("#filed")
    page.fill("#product", "SomeChat")
    page.click("#next")
    page.fill("#version", "mini")
    page.fill("#reply", "4")

    def chats():
        return [
            (row["product"], row["version"]) for row in json_lines(saved(page, tmp_path, lambda: page.click("#save")))
        ]

    assert chats() == [("SomeChat", ""), ("SomeChat", "mini")]
    page.click("#everywhere")
    assert chats() == [("SomeChat", "mini")] * 2


def test_a_new_page_keeps_unsent_work_and_forgets_a_retracted_reply(page, tmp_path):
    folder = bank(tmp_path / "study")
    opened(page, folder).fill("#product", "SomeChat")
    answer(page, "a slip", "4")
    rasero.import_replies(folder, saved(page, tmp_path, lambda: page.click("#save")))
    answer(page, "6")
    rasero.retract(folder, subject="chat", item="q1", reason="slip")

    opened(page, folder).click("#language")
    assert (page.inner_text("#tally"), page.input_value("#reply")) == ("1 de 2 pegadas", "")
    answer(page, "2")
    assert rasero.import_replies(folder, saved(page, tmp_path, lambda: page.click("#save"))) == (2, 0)
    assert rasero.report(folder).figures["subjects"]["chat"]["correct"] == 3
    assert opened(page, folder, "another").inner_text("#tally") == "0 of 3 pasted"


def test_copying_with_a_system_prompt_and_no_clipboard(page, tmp_path):
    folder = bank(tmp_path / "study", {"name": "chat", "imported": True, "system": "Be <b>brief</b>."}, questions=1)
    [item] = rasero.items(study=folder)
    page.add_init_script("delete Navigator.prototype.clipboard")
    opened(page, folder).click("#copy")
    assert copied(page) == f"Be <b>brief</b>.\n\n{item['prompt']}"

    page.evaluate("() => { document.execCommand = () => false }")
    page.click("#copy")
    page.wait_for_selector("#by-hand")
    assert page.evaluate("getSelection().toString()").startswith("Be <b>brief</b>.")

    page.fill("#product", "SomeChat")
    answer(page, "2")
    rasero.import_replies(folder, saved(page, tmp_path, lambda: page.click("#save")))
    assert query(folder, "SELECT notes ->> 'preamble' FROM tries") == [("Be <b>brief</b>.",)]


def test_two_tabs_share_the_work(browser, tmp_path):
    folder = bank(tmp_path / "study")
    with browser.new_context() as context:
        first, second = (opened(context.new_page(), folder) for _ in range(2))
        answer(first, "2")
        second.wait_for_function("() => document.getElementById('reply').value === '2'")
        second.click("#next")
        answer(second, "4")
        first.wait_for_function("() => document.getElementById('tally').textContent === '2 of 3 pasted'")


def test_firefox_copies_and_keeps_the_work(firefox_page, tmp_path):
    folder = bank(tmp_path / "study")
    page = opened(firefox_page, folder)
    page.click("#copy")
    page.wait_for_function("() => document.getElementById('copy').textContent.includes('✓')")
    answer(page, "2")
    assert opened(page, folder).inner_text("#position") == "Prompt 2 of 3"
