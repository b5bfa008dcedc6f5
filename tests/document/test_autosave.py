from importlib.resources import files

from support.browser import stalling

LOADS = 40


def test_saved_work_is_there_at_every_load_on_a_busy_computer(tmp_path, browser, page):
    # The smaller the page, the sooner it asks for storage, and the likelier Chromium is not ready.
    counting = """
        const autosave = new Autosave("counter");
        const loads = autosave.recall("loads", 0) + 1;
        autosave.remember("loads", loads);
    """
    script = (files("rasero.document") / "autosave.js").read_text(encoding="utf-8") + counting
    path = tmp_path / "counter.html"
    path.write_text(f'<!doctype html><meta charset="utf-8"><script>{script}</script>', encoding="utf-8")
    with stalling(browser):
        page.goto(path.as_uri())
        for expected in range(2, LOADS + 1):
            page.reload()
            assert page.evaluate("loads") == expected
