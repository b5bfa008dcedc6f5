"""Nothing is spent unseen. Here a call may cost 1 USD at worst, and one of 60 tokens costs 0.60."""

import asyncio
import signal
import subprocess
import time

import pytest
from aiohttp import web
from support import wire
from support.mock import completion, failure, right_answer
from support.studies import RASERO, bank

import rasero

USAGE = {"prompt_tokens": 10, "completion_tokens": 60}


def paid(folder, mock, questions=12, **settings):
    usual = {"price": {"input": 0, "output": 10_000}, "max_tokens": 100, "concurrency": 1, "retries": 0}
    return bank(folder, mock.subject(**usual | settings), questions=questions)


def cost_in(report):
    return report.figures["subjects"]["m"]["cost"]


def band(low, high, method):
    return {"low": pytest.approx(low), "high": pytest.approx(high), "method": method}


@pytest.mark.parametrize(
    ("cost", "usd"),
    [(0, band(1.2, 1.2, "measured")), (0.01, band(0.02, 1.2, "estimated")), (0.7, band(1.4, 1.4, "measured"))],
)
def test_a_reported_cost_cannot_undercut_a_declared_price(tmp_path, mock, cost, usd):
    mock.answer = lambda seen: right_answer(seen) | {"usage": USAGE | {"cost": cost}}
    reports = [rasero.run(paid(tmp_path, mock), budget=2) for _ in range(2)]
    assert (len(mock.seen), cost_in(reports[1])["usd"]) == (2, usd)


@pytest.mark.parametrize("usage", [{"cost": 0}, {"cost": 0.001}, {"prompt_tokens": 0, "completion_tokens": 0}, None])
def test_a_reply_that_counts_no_tokens_is_taken_at_its_worst(tmp_path, mock, usage):
    mock.answer = lambda seen: right_answer(seen) | {"usage": usage}
    assert "assumed for calls whose cost was never reported" in rasero.run(paid(tmp_path, mock), budget=3).faults[0]
    assert len(mock.seen) == 3


@pytest.mark.parametrize(
    "answer",
    [
        lambda seen: completion("Half", finish="error", usage=USAGE),
        lambda seen: web.json_response({"error": {"message": "no"}, "usage": USAGE}, status=500),
        lambda seen: {"error": {"message": "no"}, "usage": USAGE},
    ],
)
def test_failed_calls_that_report_usage_are_charged(tmp_path, mock, answer):
    mock.answer = answer
    for _ in range(2):
        report = rasero.run(paid(tmp_path, mock), budget=2)
        assert (len(mock.seen), cost_in(report)["usd"]) == (2, band(1.2, 1.2, "measured"))
    mock.answer = lambda seen: right_answer(seen) | {"usage": USAGE}
    assert cost_in(rasero.run(tmp_path, budget=20))["usd_per_correct"] == band(0.7, 0.7, "measured")


async def too_late(seen):
    await asyncio.sleep(5)


def hang_up(seen):
    seen.request.transport.abort()
    return web.Response()


@pytest.mark.parametrize(
    ("answer", "settings"),
    [
        (lambda seen: wire.stream_of(wire.chat()[1][:2]), {}),
        (lambda seen: wire.stream_of(wire.messages()[1][:7]), {"model": "anthropic:m"}),
        (lambda seen: failure(504), {}),
        (hang_up, {}),
        (too_late, {"timeout": 0.3}),
    ],
)
def test_a_call_that_was_cut_off_is_taken_at_its_worst(tmp_path, mock, answer, settings):
    mock.answer = answer
    for _ in range(2):
        report = rasero.run(paid(tmp_path, mock, **settings), budget=2.5, retry_timeouts=True)
        whole = cost_in(report)["usd_all_calls"]
        assert (len(mock.seen), whole["high"], whole["method"]) == (2, pytest.approx(2), "estimated")


@pytest.mark.parametrize("answer", [lambda seen: failure(503), lambda seen: {"error": {"message": "Overloaded"}}])
def test_a_call_that_was_turned_away_is_free(tmp_path, mock, answer):
    mock.answer = answer
    report = rasero.run(paid(tmp_path, mock, questions=5), budget=1)
    assert (len(mock.seen), cost_in(report)["usd_all_calls"]) == (5, None)


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_calls_in_flight_at_a_kill_are_taken_at_their_worst(tmp_path, mock, ending):
    mock.answer = lambda seen: asyncio.sleep(60)
    with subprocess.Popen([*RASERO, "run", paid(tmp_path, mock, concurrency=8), "--budget", "3.5"]) as run:
        while len(mock.seen) < 3 and run.poll() is None:
            time.sleep(0.02)
        run.send_signal(ending)
    mock.answer = lambda seen: right_answer(seen) | {"usage": USAGE}
    report = rasero.run(tmp_path, budget=4.5)
    assert (len(mock.seen), cost_in(report)["usd_all_calls"]) == (4, band(0.6, 3.6, "estimated"))
    assert "the bill is: m, 0.6" in report.path.read_text("utf-8")
