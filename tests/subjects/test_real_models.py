"""A real model, in this process's child and behind real servers."""

import json

import pytest
from support.studies import TINY, cli, query, study, write_lines

import rasero
from rasero.subjects.embedded.worker import shared_start

EXAMPLES = [{"user": "What is the capital of Italy?", "assistant": "Final answer: Rome"}]


def capitals(folder, *subjects, question="What is the capital of France?"):
    settled = [{"temperature": 0, "max_tokens": 12, "examples": EXAMPLES} | subject for subject in subjects]
    question = f"Use the form Final answer: city. {question}"
    write_lines(
        study(folder, "bank", *settled) / "questions.jsonl", [{"id": "fr", "question": question, "answer": "Paris"}]
    )
    return folder


def test_the_embedded_model_answers_and_is_graded(tmp_path):
    subjects = [
        {"name": "tiny", "model": TINY},
        {"name": "capped", "model": TINY, "max_tokens": 2},
        {"name": "hurried", "model": TINY, "timeout": 0.001},
    ]
    assert rasero.run(capitals(tmp_path, *subjects)).faults == []
    whole, capped, hurried = rasero.export(tmp_path)
    assert "Paris" in whole["response"]
    assert (capped["status"], capped["output_tokens"], hurried["status"]) == ("truncated", 2, "timeout")


def test_the_demo_finds_where_each_model_breaks(tmp_path):
    # Beside other tests, threads that spin while they wait would burn more time than the models need.
    done = cli("demo", tmp_path, env={"OMP_WAIT_POLICY": "passive"})
    assert done.returncode == 0
    assert "Breaking point" in done.stdout
    assert "say nothing of what larger ones can do" in done.stderr
    rows = rasero.export(tmp_path)
    assert sum(bool(row["extracted"]) for row in rows) >= 0.75 * len(rows)
    subjects = rasero.report(tmp_path).figures["subjects"]
    smaller, larger = (subjects[name]["breaking_point"] for name in ("SmolLM2-135M", "SmolLM2-360M"))
    assert smaller["where"] == larger["where"] == "within"
    assert smaller["level"] < larger["level"]


@pytest.mark.parametrize(
    ("prompts", "shared"),
    [(["abcx", "abcy", "abz"], "ab"), (["abc"], "ab"), (["abc", "abc"], "ab"), (["abcd", "ab"], "a"), (["a", "b"], "")],
)
def test_a_batch_shares_its_start_and_leaves_each_prompt_a_token(prompts, shared):
    assert shared_start([list(prompt) for prompt in prompts]) == list(shared)


def test_ollama_answers_and_its_weights_are_recorded(tmp_path, ollama):
    subjects = [{"name": name, "model": f"ollama:{name}", "base_url": ollama} for name in ("smol", "pirate")]
    figures = rasero.run(capitals(tmp_path, *subjects)).figures["subjects"]
    assert "Paris" in rasero.export(tmp_path)[0]["response"]
    facts = json.loads(query(tmp_path, "SELECT facts FROM sittings")[0][0])
    assert (len(facts["digest"]), facts["quantisation"]) == (64, "F16")
    hidden = {
        name: "hidden_system_prompt" in [flag["code"] for flag in subject["flags"]] for name, subject in figures.items()
    }
    assert hidden == {"smol": False, "pirate": True}


def test_ollama_never_cuts_a_prompt(tmp_path, ollama):
    subject = {"name": "smol", "model": "ollama:smol", "base_url": ollama, "context": 256}
    report = rasero.run(capitals(tmp_path, subject, question="Paris is large. " * 400))
    assert "HTTP 400" in report.faults[0]
    assert query(tmp_path, "SELECT status FROM tries") == [("error",)]


def test_doctor_finds_the_system_prompt_in_a_chat_template(tmp_path, llama_server):
    [found] = rasero.doctor(capitals(tmp_path, {"name": "m", "model": "llama-server:other", "base_url": llama_server}))
    assert found["works"]
    assert found["warnings"] == [
        "The server adds a prompt of its own: «You are a tiny robot.»",
        "other was asked for, and smol answered.",
    ]


def test_a_mistyped_ollama_model_gets_the_nearest_name(tmp_path, ollama):
    done = cli("run", capitals(tmp_path, {"name": "smol", "model": "ollama:smoll", "base_url": ollama}))
    assert done.returncode == 1
    assert "Did you mean smol:latest" in done.stderr


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize(
    ("server", "provider", "path"),
    [
        ("ollama", "ollama", ""),
        ("ollama", "openai-compatible", "/v1"),
        ("llama_server", "openai-compatible", "/v1"),
        ("llama_server", "llama-server", ""),
        ("ollama", "local-messages", "/v1"),
        ("llama_server", "local-messages", "/v1"),
        ("ollama", "local-responses", "/v1"),
        ("llama_server", "local-responses", "/v1"),
    ],
)
def test_dialects_against_real_servers(tmp_path, request, server, provider, path, stream):
    tables = (f'[local-{dialect}]\ndialect = "{dialect}"\n' for dialect in ("messages", "responses"))
    (tmp_path / "providers.toml").write_text("".join(tables))
    address = request.getfixturevalue(server) + path
    subject = {"name": "whole", "model": f"{provider}:smol", "base_url": address, "stream": stream, "max_tokens": 60}
    assert rasero.run(capitals(tmp_path, subject, subject | {"name": "capped", "max_tokens": 2})).faults == []
    whole, capped = rasero.export(tmp_path)
    assert (whole["status"], "Paris" in whole["response"], whole["input_tokens"] > 20) == ("ok", True, True)
    assert (capped["status"], capped["output_tokens"]) == ("truncated", 2)
