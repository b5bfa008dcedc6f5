"""Listed prices are checked against the table's own calculator."""

import genai_prices
import pytest
from support import wire
from support.mock import right_answer
from support.studies import bank

import rasero
from rasero.analysis.costs import subject_costs
from rasero.bundle.head import head_of, lab_of
from rasero.costs.prices import listed_price
from rasero.lab.judging import judged
from rasero.lab.opening import opened

USAGE = {"prompt_tokens": 1000, "completion_tokens": 100}


def listed(model, **tokens):
    return pytest.approx(float(genai_prices.calc_price(genai_prices.Usage(**tokens), model).total_price))


def usd_of(folder, subject):
    usd = rasero.run(bank(folder, subject, questions=1)).figures["subjects"]["m"]["cost"]["usd"]
    assert rasero.verify(rasero.publish(folder, folder / "bundle").path).differences == []
    return usd["high"], usd["method"]


def test_cache_writes_are_priced(tmp_path, mock):
    usage = {"input_tokens": 100, "cache_creation_input_tokens": 600, "cache_read_input_tokens": 300}
    mock.answer = lambda seen: wire.messages()[0] | {"usage": usage | {"output_tokens": 7}}
    tokens = {"input_tokens": 1000, "cache_write_tokens": 600, "cache_read_tokens": 300, "output_tokens": 7}
    expected = listed("claude-sonnet-4-5", **tokens), "measured"
    assert usd_of(tmp_path, mock.subject(model="anthropic:claude-sonnet-4-5")) == expected


@pytest.mark.parametrize(
    ("asked", "answered", "priced_as", "method"),
    [
        ("mistral:mistral-large-latest", "mistral-large-2512", "mistral-large-2512", "measured"),
        ("mistral:mistral-large-latest", "mistral-large-latest", "mistral-large", "estimated"),
        ("mistral:mistral-large-latest", "mistral-large-2712", "mistral-large", "estimated"),
        ("openai:gpt-4o", "gpt-4o-2024-05-13", "gpt-4o-2024-05-13", "measured"),
        ("openai:gpt-4o", "gpt-4o-2024-08-06", "gpt-4o", "measured"),
    ],
)
def test_a_reply_is_priced_by_the_version_that_answered(tmp_path, mock, asked, answered, priced_as, method):
    mock.answer = lambda seen: right_answer(seen) | {"model": answered, "usage": USAGE}
    expected = listed(priced_as, input_tokens=1000, output_tokens=100), method
    assert usd_of(tmp_path, mock.subject(model=asked)) == expected


def test_the_budget_follows_a_dearer_version(tmp_path, mock):
    """A reply costs 1 USD at the price of the model asked, and 1.50 at that of the version."""
    usage = {"prompt_tokens": 0, "completion_tokens": 100_000}
    mock.answer = lambda seen: right_answer(seen) | {"model": "gpt-4o-2024-05-13", "usage": usage}
    rasero.run(bank(tmp_path, mock.subject(model="openai:gpt-4o", max_tokens=100_000, concurrency=1)), budget=4)
    assert len(mock.seen) == 2


def test_a_gemini_model_is_priced_under_either_name():
    assert listed_price("google", "models/gemini-2.5-flash") == listed_price("google", "gemini-2.5-flash") is not None


@pytest.mark.parametrize(("release", "free", "method"), [("0.1.0", True, "measured"), ("0.2.0", False, "estimated")])
def test_a_bundle_is_priced_as_its_release_priced_it(tmp_path, mock, release, free, method):
    mock.answer = lambda seen: (
        right_answer(seen) | {"usage": USAGE | {"cost": 0 if seen.body["model"] == "m" else None}}
    )
    subjects = mock.subject(price={"input": 3, "output": 15}), mock.subject("a", model="mistral:mistral-large-latest")
    rasero.run(bank(tmp_path, *subjects, questions=1))
    with opened(tmp_path) as lab:
        results = judged(
            lab_of(tmp_path, head_of(lab.study.model_dump(), lab.facts()) | {"rasero": release}, lab.store)
        )
        declared, alias = (subject_costs(subject, results, 1)["usd"] for subject in results.subjects)
    assert (declared["high"] == 0, alias["method"]) == (free, method)
