import pytest
from support.mock import Mock
from support.tool_studies import EVERY_KIND, needs_sandbox, tool_study

import rasero

pytestmark = needs_sandbox


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    """Made before the browser starts, whose event loop leaves no room for the mock's."""
    root, mock = tmp_path_factory.mktemp("tool"), Mock()
    for language in ("en", "es"):
        rasero.run(tool_study(root / language, mock, EVERY_KIND, {"language": language}, max_turns=4), progress=False)
    mock.close()
    return root


@pytest.mark.parametrize(("language", "failed"), [("en", "The code failed"), ("es", "El código falló")])
def test_each_group_leads_to_its_transcripts_whose_text_stays_text(reports, page, language, failed):
    page.goto((reports / language / "report.html").as_uri())
    for use, items in {"unused": "1", "ran_wrong": "46", "right": "25", "code_failed": "3"}.items():
        page.click(f"#tool a[href$='tool_use={use}']")
        page.locator("#list summary", has_text=f"q{items[0]} #1").wait_for()
        assert page.locator("#list summary span:nth-child(3)").all_inner_texts() == [f"q{n} #1" for n in items]
    assert failed in page.text_content("#chips")
    assert page.text_content("#list pre.code") == EVERY_KIND[3][0]
    assert "</script><img src=x" in page.text_content("#list pre.failed")
    assert page.locator("#list img").count() == 0
    page.click("#tool a[href$='reason=out_of_turns']")
    assert page.text_content("#list pre.unanswered") == "print(12)"
