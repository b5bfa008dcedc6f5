"""How answers were given, from imported replies to the figures and the page."""

import pytest
from support.studies import bank, reply, write_lines

import rasero


def analysis_then_final(draft, final):
    return (
        f"<|channel|>analysis<|message|>A guess.\nFinal answer: {draft}\nThat is off.<|end|>"
        f"<|start|>assistant<|channel|>final<|message|>{final}<|return|>"
    )


def reported(folder, replies, **settings):
    """`replies` gives, for each subject, its reply to the question that asks for twice n."""
    bank(folder, questions=20, **settings)
    rows = [reply(name, f"q{n}", respond(n)) for name, respond in replies.items() for n in range(1, 21)]
    rasero.import_replies(folder, write_lines(folder / "r.jsonl", rows))
    return rasero.report(folder)


def mixed(n):
    """Ten right final lines, five wrong ones, and five right closing statements."""
    return f"Twice {n}.\n" + (f"Final answer: {2 * n + (n > 10)}" if n <= 15 else f"So the answer is {2 * n}.")


def test_a_draft_in_the_analysis_channel_earns_nothing(tmp_path):
    replies = {
        "wrong": lambda n: analysis_then_final(2 * n, 2 * n + 1),
        "wrong-no-tokens": lambda n: f"analysisA guess.\nFinal answer: {2 * n}\nNo.assistantfinal{2 * n + 1}",
        "right": lambda n: analysis_then_final(0, 2 * n),
    }
    subjects = reported(tmp_path, replies).figures["subjects"]
    scores = {name: (subject["correct"], subject["incorrect"]) for name, subject in subjects.items()}
    assert scores == {"wrong": (0, 20), "wrong-no-tokens": (0, 20), "right": (20, 0)}


def test_the_figures_count_the_format_and_suggest_a_marker(tmp_path):
    replies = {"mixed": mixed, "marked": lambda n: f"Twice {n}.\nA: {2 * n}", "mute": lambda n: "Sorry.\nI cannot."}
    subjects = reported(tmp_path, replies).figures["subjects"]
    assert subjects["mixed"]["accuracy"] == 0.75
    assert subjects["mixed"]["format"] == {
        "total": 20,
        "followed": 15,
        "correct": 10,
        "accuracy": 0.5,
        "accuracy_followed": 10 / 15,
        "rules": {"final_line": 15, "closing_statement": 5},
        "ambiguous": 0,
        "suggested_marker": None,
    }
    assert subjects["marked"]["format"]["suggested_marker"] == {"marker": "A:", "replies": 20}
    assert subjects["mute"]["format"]["suggested_marker"] is None


@pytest.mark.parametrize(("language", "ambiguous"), [("es", 20), ("en", 0)])
def test_spanish_verdicts_that_rest_on_the_decimal_mark_are_counted(tmp_path, language, ambiguous):
    report = reported(tmp_path, {"a": lambda n: f"Respuesta final: {2 * n}.000"}, language=language)
    assert report.figures["subjects"]["a"]["format"]["ambiguous"] == ambiguous
    assert ("del separador decimal: 20" in report.path.read_text("utf-8")) == bool(ambiguous)


def test_the_page_links_the_format_to_its_replies_and_shows_their_rule(tmp_path, page):
    page.goto(reported(tmp_path, {"mixed": mixed}).path.as_uri())
    page.locator("figure", has_text="The format asked for").get_by_role("link", name="15/20").click()
    page.wait_for_function("() => document.getElementById('count').textContent.endsWith('of 20')")
    page.locator("figure", has_text="Where the answers were found").get_by_role("link", name="5", exact=True).click()
    page.wait_for_function("() => document.getElementById('count').textContent.endsWith('of 5')")
    page.locator("#replies summary").first.click()
    page.wait_for_selector(".reply")
    assert "found by the rule “A closing statement” ·" in page.inner_text(".reply")
