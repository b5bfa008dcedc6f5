"""A real model's call, through a real server and the sandbox, to a verdict."""

import pytest
from support.studies import query, study, write_lines

import rasero
from rasero.collect.sandbox import missing

pytestmark = pytest.mark.skipif(bool(missing()), reason=missing() or "")

# The model was never trained to call tools, so it is shown one call. No call is forced.
EXAMPLES = [
    {
        "user": "Use python to print 17 * 23.",
        "assistant": '<tool_call>\n{"name": "python", "arguments": {"code": "print(17 * 23)"}}\n</tool_call>',
    },
    {"user": "The program printed: 391\n", "assistant": "Final answer: 391"},
]


def product(folder, **settings):
    subject = {"name": "m", "temperature": 0, "max_tokens": 60, "examples": EXAMPLES, "tools": ["python"]}
    question = {"id": "product", "question": "Use python to print 1234 * 5678.", "answer": 1234 * 5678}
    write_lines(
        study(folder, "bank", subject | settings, options={"template": "{question}"}) / "questions.jsonl", [question]
    )
    return folder


def test_a_real_models_call_reaches_a_verdict(tmp_path, llama_server_with_tools):
    report = rasero.run(product(tmp_path, model="llama-server:smol", base_url=llama_server_with_tools, stream=True))
    assert report.faults == []
    [row] = rasero.export(tmp_path)
    assert (row["turns"], row["tool_use"], row["verdict"]) == (2, "right", "correct")
    assert query(tmp_path, "SELECT outcome, output FROM tool_results") == [("ran", "7006652\n")]
    assert "tools" not in [flag["code"] for flag in report.figures["subjects"]["m"]["flags"]]


@pytest.mark.parametrize(("server", "provider"), [("llama_server", "llama-server"), ("ollama", "ollama")])
def test_a_template_with_no_tools_stops_the_subject_before_any_call(tmp_path, request, server, provider):
    report = rasero.run(product(tmp_path, model=f"{provider}:smol", base_url=request.getfixturevalue(server)))
    assert "no place for tools" in report.faults[0]
    assert query(tmp_path, "SELECT count(*) FROM tries") == [(0,)]
