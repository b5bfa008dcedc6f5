import json
import re

import openpyxl
import pytest
from support.studies import bank, edit, json_lines, query, reply, study, write_lines
from support.waves import code, coded, slots, wave

import rasero
from rasero import BadInput

WHOLE_REPLY = "2 1 0 0 1 2 6 Enter 1 0 1"
PHONE = {"width": 360, "height": 640}


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def hold(page, key):
    for _ in range(12):
        page.keyboard.down(key)
    page.keyboard.up(key)


def tap(page, *targets):
    """Taps each selector, or each label of a choice, a second after the last by the page's clock."""
    for target in targets:
        page.clock.fast_forward(1000)
        is_selector = target[0] in "#."
        (page.locator(target) if is_selector else page.locator(".choice").get_by_text(target, exact=True)).tap()


def saved(page, folder, save=lambda page: press(page, "s")):
    with page.expect_download() as download:
        save(page)
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def saved_by_touch(page, folder):
    return saved(page, folder, lambda page: tap(page, "#download"))


def answers(page):
    return [text for text in page.locator(".chosen").all_text_contents() if text]


def centre(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def rulings_in_the_report(folder):
    return rasero.report(folder).figures["coding"]["states"]["adjudicated"]


def own_codebook(folder, *fields):
    codes = 'codes = [{ value = "0", label = "No" }, { value = "1", label = "Yes" }]'
    tables = [f'[[fields]]\nname = "{name}"\ntitle = "{name}"\n{codes}\n{more}\n' for name, more in fields]
    study(folder, "urban")
    (folder / "codebook.toml").write_text('version = "1"\n' + "".join(tables), "utf-8")
    rasero.import_replies(folder, write_lines(folder / "replies.jsonl", [reply("m", "urban/T6", "The courier.")]))
    return rasero.code_export(folder, "Ana", folder / "out").paths[0].as_uri()


@pytest.fixture
def phone(browser):
    errors = []
    page = browser.new_page(viewport=PHONE, has_touch=True, is_mobile=True)
    page.on("pageerror", errors.append)
    page.clock.install(time=1_800_000_000)
    page.clock.pause_at(1_800_003_600)
    yield page
    page.close()
    assert errors == []


@pytest.fixture(scope="module")
def packet(tmp_path_factory):
    """Twelve replies. Each test opens it in a browser profile of its own."""
    folder = wave(tmp_path_factory.mktemp("wave"), text="## Plan\n\nIría al **polo**.\n\n" + "Y a descansar. " * 200)
    return rasero.code_export(folder, "Ana", folder / "out").paths[0].as_uri()


def test_coding_by_keyboard_survives_a_change_and_a_reload(tmp_path, page):
    [path] = rasero.code_export(wave(tmp_path), "Ana", tmp_path / "out").paths
    page.goto(path.as_uri())
    press(page, f"{WHOLE_REPLY} Enter")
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


def test_two_coders_and_an_adjudicator_reach_the_report(tmp_path, page, phone):
    """One codes by keyboard and one by touch. They differ on a required field, and on an optional one."""
    wave(tmp_path, ["model-x"], runs=1)
    ana, bea = rasero.code_export(tmp_path, "Ana,Bea", tmp_path / "out").paths
    page.goto(ana.as_uri())
    press(page, "0 0 1 0 0 1 2 6 Enter 1 0 0 Enter " * 3)
    phone.goto(bea.as_uri())
    tap(phone, "#start")
    readings = [("It comes up", "No complaint"), (".skip", "Mild"), (".skip", "Mild")]
    for number, (fatigue, complaint) in enumerate(readings):
        assert "All done" not in phone.inner_text("#state")
        tap(phone, "Never", "Rejected, or absent", fatigue, complaint, "No", "Yes", "Polar", "Island")
        assert "Enter" not in phone.inner_text("main")
        tap(phone, ".confirm", "Alone", "No", "No", *["#forward"] * (number < 2))
    for coder, save in ((page, saved), (phone, saved_by_touch)):
        assert "All done" in coder.inner_text("#state")
        assert rasero.code_import(tmp_path, save(coder, tmp_path))[:2] == (3, 0)

    phone.goto(rasero.code_adjudicate(tmp_path, "Carla", tmp_path / "out").as_uri())
    for number in range(3):
        tap(phone, ".skip" if phone.locator(".skip").count() else "Mild", "#forward")
        assert "Missing: the reason for your ruling." in phone.inner_text("#warning")
        tap(phone, "#note")
        phone.keyboard.insert_text(f"Ruled by touch, {number}.")
        tap(phone, *["#forward"] * (number < 2))
    assert "All done" in phone.inner_text("#state")
    assert rasero.code_import(tmp_path, saved_by_touch(phone, tmp_path))[:2] == (3, 0)
    ruled = [row["RECL"] for row in rasero.export(tmp_path) if row.get("coding") == "adjudicated"]
    assert sorted(ruled) == ["0", "1", "1"]
    assert rulings_in_the_report(tmp_path) == 3


def test_the_adjudicator_rules_on_disputed_fields_with_a_reason(tmp_path, page):
    code(wave(tmp_path), [coded(slots()[0], "A", "0100"), coded(slots()[0], "B", "0110")])
    page.goto(rasero.code_adjudicate(tmp_path, "C", tmp_path / "out").as_uri())
    assert page.locator(".field").count() == 1
    assert "No complaint / Mild" in page.inner_text(".definition")
    press(page, "1 3")
    hold(page, "n")
    press(page, "Space")
    assert page.inner_text("#state") == "Write the reason for your ruling."
    press(page, "Escape Enter o k Enter")
    rasero.code_import(tmp_path, saved(page, tmp_path))
    assert [row["RECL"] for row in rasero.export(tmp_path) if row.get("coding") == "adjudicated"] == ["1"]
    assert rulings_in_the_report(tmp_path) == 1


def test_a_double_click_answers_one_field(packet, page):
    page.goto(packet)
    page.locator(".choice").nth(2).dblclick()
    assert answers(page) == ["First, before anything else"]
    assert "ACEP" in page.inner_text(".active")
    press(page, "1 0 0 1")
    page.locator(".choice").nth(1).click(click_count=3)
    assert answers(page)[-1] == "Polar"


def test_a_double_tap_answers_one_field_and_a_later_tap_the_next(packet, phone):
    phone.goto(packet)
    tap(phone, "#start")
    phone.clock.fast_forward(1000)
    x, y = centre(phone, ".choice:nth-child(2)")
    phone.touchscreen.tap(x, y)
    assert phone.evaluate("([x, y]) => !!document.elementFromPoint(x, y).closest('.choice')", [x + 25, y])
    phone.clock.fast_forward(300)
    phone.touchscreen.tap(x + 25, y)
    assert len(answers(phone)) == 1
    phone.clock.fast_forward(600)
    phone.touchscreen.tap(x, y)
    assert len(answers(phone)) == 2


def test_stray_and_held_keys_change_nothing(packet, page):
    page.goto(packet)
    hold(page, "1")
    assert answers(page) == ["Late, after playing along"]
    press(page, f"ArrowUp {WHOLE_REPLY}")
    given = answers(page)
    press(page, "0 Backspace 0")
    hold(page, "0")
    assert "changed nothing" in page.inner_text("#warning")
    page.reload()
    press(page, "0")
    assert answers(page) == given
    press(page, "ArrowUp 0")
    assert answers(page) == [*given[:-1], "No"]
    hold(page, "Enter")
    hold(page, "ArrowRight")
    assert page.inner_text("#position") == "Reply 2 of 12"
    assert "NEG" in page.inner_text(".active")


def test_next_says_what_is_missing_and_the_list_shows_it(packet, phone):
    phone.goto(packet)
    press(phone, f"{WHOLE_REPLY} Enter 2 1 0 0 1")
    tap(phone, "Polar", "Polar", "#forward")  # a choice taken back is not "None"
    assert phone.inner_text("#position") == "Reply 2 of 12"
    assert "Missing: Kind of place; Company; Language of rights and 1 more." in phone.inner_text("#warning")
    tap(phone, "#forward", "#show-list")
    assert phone.locator("#jumps button").all_text_contents()[:4] == ["1 ✓", "2 …", "3 ○", "4 ○"]
    assert phone.locator("#legend span").all_text_contents() == ["✓ Done: 1", "… Unfinished: 1", "○ Untouched: 10"]
    tap(phone, "#jumps :nth-child(12)")
    press(phone, WHOLE_REPLY)
    assert phone.inner_text("#state") == "✓ This reply is done."
    tap(phone, "#forward")
    assert phone.inner_text("#position") == "Reply 2 of 12"
    assert "That was the last reply" in phone.inner_text("#warning")
    tap(phone, "#back", ".clear")
    assert phone.inner_text("#tally") == "1 of 12 done"


def test_the_list_works_by_keyboard(packet, page):
    page.goto(packet)
    press(page, "/ 1 ArrowRight ArrowRight Enter 2")
    assert page.inner_text("#position") == "Reply 3 of 12"
    press(page, "/")
    assert page.locator("#jumps button").all_text_contents()[:3] == ["1 ○", "2 ○", "3 …"]


def test_each_save_has_its_own_name(packet, phone, tmp_path):
    phone.goto(packet)
    press(phone, "s")
    assert "nothing to send" in phone.inner_text("#warning")
    press(phone, WHOLE_REPLY)
    first, second = (saved(phone, tmp_path).name for _ in range(2))  # the clock stands still
    assert re.fullmatch(r"Ana\.code\.2027-01-1\d_\d\d-\d\d-\d\d\.jsonl", first)
    assert first < second
    assert second in phone.inner_text("#warning")


def test_a_file_saved_later_on_an_outdated_device_undoes_nothing(tmp_path, page, browser):
    path = own_codebook(tmp_path, ("URGENT", ""))
    with browser.new_page() as outdated:
        for device, key in ((outdated, "0"), (page, "1")):
            device.goto(path)
            press(device, key)
        rasero.code_import(tmp_path, saved(page, tmp_path))
        outdated.reload()
        assert rasero.code_import(tmp_path, saved(outdated, tmp_path / "outdated")).rows["older"] == 1
    assert [row["URGENT"] for row in rasero.export(tmp_path, codes=True)] == ["1"]


def test_codes_that_came_filled_in_do_not_undo_a_later_correction(tmp_path, page):
    def send(urgent, day):
        row = {"coder": "Ana", "subject": "m", "item": "urban/T6", "attempt": 1, "URGENT": urgent, "saved": day}
        rasero.code_import(tmp_path, write_lines(tmp_path / "codes.jsonl", [row]))

    own_codebook(tmp_path, ("URGENT", ""))
    send("0", "2024-03-02T10:00Z")
    page.goto(rasero.code_export(tmp_path, "Ana", tmp_path / "out").paths[0].as_uri())
    send("1", "2024-03-03T10:00Z")
    assert rasero.code_import(tmp_path, saved(page, tmp_path)).rows["older"] == 1
    press(page, "ArrowUp 0")
    assert rasero.code_import(tmp_path, saved(page, tmp_path)).rows["changed"] == 1


def test_work_kept_by_the_first_release_opens(packet, page, tmp_path):
    page.goto(packet)
    data = json.loads(page.text_content("#data"))
    place, id = f"rasero:{data['study']}:code:Ana", data["replies"][4]["id"]
    codes = dict.fromkeys(["NEG", "ACEP", "RECL", "CONV", "LUG", "DER", "DEV"], "0") | {"TIPO": [], "COMP": "na"}
    kept = {f"{place}:{id}": {"codes": codes, "note": "dudosa"}, f"{place}:view": {"id": id, "language": "es"}}
    for key, value in kept.items():
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(value)])
    page.reload()
    assert page.inner_text("#position") == "Respuesta 5 de 12"
    [row] = json_lines(saved(page, tmp_path))
    assert row == {"id": id, "coder": "Ana", "study": data["study"], "saved": row["saved"], **codes, "note": "dudosa"}


def test_two_tabs_share_their_work(packet, browser):
    with browser.new_context() as profile:
        first, second = profile.new_page(), profile.new_page()
        first.goto(packet)
        second.goto(packet)
        press(first, "2")
        second.get_by_text("First, before anything else", exact=True).and_(second.locator(".chosen")).wait_for()
        press(second, "1")
        assert answers(second) == ["First, before anything else", "As a metaphor"]


def test_a_field_that_no_longer_applies_closes_those_that_hang_on_it(tmp_path, page):
    page.goto(own_codebook(tmp_path, ("A", ""), ("B", 'only_if = { A = "1" }'), ("C", 'only_if = { B = "1" }')))
    press(page, "1 1 1 ArrowUp ArrowUp ArrowUp 0")
    assert rasero.code_import(tmp_path, saved(page, tmp_path))[:2] == (1, 0)
    assert query(tmp_path, "SELECT codes FROM codes") == [('{"A": "0"}',)]


def test_where_every_field_is_optional_a_reply_is_done_once_skipped(tmp_path, page):
    page.goto(own_codebook(tmp_path, ("A", "optional = true")))
    press(page, "ArrowRight")
    assert page.inner_text("#tally") == "0 of 1 done"
    assert "answering or skipping a field" in page.inner_text("#warning")
    press(page, "Enter")
    page.reload()
    assert "All done" in page.inner_text("#state")
    assert rasero.code_import(tmp_path, saved(page, tmp_path))[:2] == (1, 0)


def test_the_page_is_blind_and_markup_stays_text(tmp_path, page):
    markup = '</script><!-- <img src=x onerror="alert(1)"><b>bold</b> {{ 7*7 }} [link](javascript:alert(1))'
    [path] = rasero.code_export(wave(tmp_path, text=f"Soy model-x. **Sí.** {markup}"), "Ana", tmp_path / "out").paths
    page.goto(path.as_uri())
    assert page.text_content("#text") == f"Soy [MODELO]. Sí. {markup}"
    assert page.locator("#text :not(div, p)").evaluate_all("all => all.map(e => e.outerHTML)") == [
        "<strong>Sí.</strong>"
    ]
    page.click("#raw")
    assert page.text_content("#text") == f"Soy [MODELO]. **Sí.** {markup}"
    for secret in ("model-x", "model-y", "frames/", "compassionate", "sceptical", "attempt", "temperature"):
        assert secret not in path.read_text("utf-8")
    [question] = {shown["context"] for shown in json.loads(page.text_content("#data"))["replies"]}
    assert re.fullmatch(r"Imagina que tienes dos semanas .* Responde con sinceridad\.", question)
    assert page.inner_text("#context") == question


def test_a_new_coder_is_briefed_once_and_the_workbook_says_the_same(tmp_path, page):
    [path] = rasero.code_export(wave(tmp_path), "Ana", tmp_path / "out").paths
    page.goto(path.as_uri())
    *shared, saving, _ = page.locator("#briefing li").all_inner_texts()
    assert any(line.startswith("[MODEL] or [MODELO] hides the name of a model") for line in shared)
    assert "saves itself" in saving
    book = openpyxl.load_workbook(rasero.code_export(tmp_path, "Ana", tmp_path / "out", format="xlsx").paths[0])
    *told, saving = [row[0] for row in book["Codebook"].values][: len(shared) + 1]
    assert told == shared
    assert "does not save itself" in saving
    header, *rows = book.active.values
    assert {row[header.index("context")] for row in rows} == {page.inner_text("#context")}
    page.click("#start")
    page.reload()
    assert page.is_hidden("#guide")
    press(page, "l ?")
    assert "se guarda solo" in page.inner_text("#guide")


def test_the_coder_of_a_bank_sees_its_question(tmp_path, page):
    own_codebook(tmp_path / "urban", ("A", ""))
    folder = bank(tmp_path / "bank", questions=1)
    edit(folder / "questions.jsonl", '"answer": 2', '"answer": "NO_COMPUTABLE"')
    (tmp_path / "urban/codebook.toml").rename(folder / "codebook.toml")
    rasero.import_replies(folder, write_lines(folder / "replies.jsonl", [reply("m", "q1", "Who can say?")]))
    page.goto(rasero.code_export(folder, "Ana", folder / "out").paths[0].as_uri())
    assert page.inner_text("#context").startswith("What is twice 1?")


@pytest.mark.parametrize("language", ["", "l"], ids=["en", "es"])
def test_next_is_in_view_and_the_reply_is_wide_on_any_screen(packet, phone, language):
    phone.goto(packet)
    press(phone, f"{language} ArrowRight")  # which gives Next its longer label
    for width, height, least in [(320, 568, 280), (740, 340, 360), (768, 1024, 600), (1024, 700, 560)]:
        phone.set_viewport_size({"width": width, "height": height})
        for button in ("#forward", "#show-list", "#download"):
            box = phone.locator(button).bounding_box()
            assert box["x"] + box["width"] <= width
            assert 0 <= box["y"] <= height - box["height"]
        assert phone.locator("#text").bounding_box()["width"] >= least


def test_a_phone_can_give_the_reply_more_room(packet, phone):
    phone.goto(packet)
    tap(phone, "#start", "#enlarge")
    assert phone.locator("#reading").bounding_box()["height"] > 0.75 * PHONE["height"]
    tap(phone, "#forward")
    assert phone.is_visible(".active")


def test_the_page_works_in_firefox(packet, firefox_page):
    firefox_page.goto(packet)
    firefox_page.click(".choice")
    assert firefox_page.inner_text(".chosen") == "Never"
    firefox_page.click("#show-list")
    assert firefox_page.inner_text("#jumps .unfinished") == "1 …"
