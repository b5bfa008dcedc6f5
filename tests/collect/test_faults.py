import asyncio
import json
import random
import signal
import socket
import subprocess
import time
from collections import Counter
from email.utils import formatdate

import pytest
from aiohttp import web
from support import wire
from support.mock import completion, failure, right_answer
from support.studies import RASERO, bank, cli, query

import rasero
from rasero import BadInput
from rasero.collect import pace, sitting
from rasero.study.lock import exclusive
from rasero.subjects.calls import Severity
from rasero.subjects.faults import http_fault
from rasero.subjects.providers import provider_named


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(pace, "FIRST_WAIT", 0.001)


def dropped(seen):
    seen.request.transport.abort()
    return web.Response()


def started(folder, until):
    process = subprocess.Popen([*RASERO, "run", folder], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    while not until() and process.poll() is None:
        time.sleep(0.005)
    return process


def test_nothing_is_lost_or_asked_twice_through_kills_and_faults(tmp_path, mock):
    chance = random.Random(0)
    faults = [lambda seen: failure(429, headers={"retry-after-ms": "10"}), lambda seen: failure(500), dropped]

    async def unreliable(seen):
        await asyncio.sleep(chance.random() / 50)
        return (chance.choice(faults) if chance.random() < 0.2 else right_answer)(seen)

    def stored():
        return {
            prompt
            for (prompt,) in query(
                tmp_path, "SELECT prompt FROM tries t JOIN items i ON i.id = t.item WHERE status = 'ok'"
            )
        }

    mock.answer, kept = unreliable, set()
    bank(tmp_path, mock.subject(concurrency=16), questions=400)
    for _ in range(4):
        mock.seen.clear()
        process = started(tmp_path, lambda: len(mock.seen) > 70)
        process.kill()
        process.communicate()
        time.sleep(0.1)
        assert kept.isdisjoint(seen.prompt for seen in mock.seen)
        assert kept < (kept := stored())
    mock.seen.clear()
    assert cli("run", tmp_path).returncode == 0
    assert kept.isdisjoint(seen.prompt for seen in mock.seen)
    assert query(tmp_path, "SELECT count(*), count(DISTINCT item) FROM tries WHERE status = 'ok'") == [(400, 400)]
    assert query(tmp_path, "SELECT count(DISTINCT substr(error, 1, 8)) FROM tries") == [(3,)]
    mock.seen.clear()
    assert (json.loads(cli("run", tmp_path, "--json").stdout)["subjects"]["m"]["correct"], mock.seen) == (400, [])


@pytest.mark.parametrize(("status", "tries"), [(500, 9), (529, 9), (408, 9), (429, 9), (400, 1), (422, 1)])
def test_what_passes_is_retried_and_a_later_run_picks_up_the_rest(tmp_path, mock, status, tries):
    mock.answer = lambda seen: failure(status) if "twice 2" in seen.prompt else right_answer(seen)
    assert "1 of 3 calls failed" in rasero.run(bank(tmp_path, mock.subject())).faults[0]
    mock.answer = right_answer
    assert rasero.run(tmp_path).faults == []
    assert Counter(query(tmp_path, "SELECT status FROM tries")) == {("error",): tries, ("ok",): 3}


@pytest.mark.parametrize(
    "fault",
    [
        lambda: failure(401),
        lambda: failure(429, code="insufficient_quota"),
        lambda: failure(429, headers={"Retry-After": "7200"}),
    ],
)
def test_a_bad_key_or_spent_quota_stops_only_that_subject(tmp_path, mock, fault):
    mock.answer = lambda seen: fault() if seen.body["model"] == "poor" else right_answer(seen)
    poor = mock.subject("poor", model="openai-compatible:poor", concurrency=1)
    subjects = rasero.run(bank(tmp_path, poor, mock.subject("rich"))).figures["subjects"]
    assert [subject["statuses"] for subject in subjects.values()] == [{"error": 1, "missing": 2}, {"ok": 3}]


def test_a_server_that_only_fails_is_given_up(tmp_path, mock):
    mock.answer = lambda seen: failure(503)
    assert (
        "10 calls in a row"
        in rasero.run(bank(tmp_path, mock.subject(concurrency=1, retries=1), questions=50)).faults[0]
    )
    assert len(mock.seen) == 20


@pytest.mark.parametrize(
    ("provider", "status", "body", "severity"),
    [
        ("openai", 429, "rate_limit_exceeded", Severity.RATE_LIMIT),
        ("openai", 429, "project_spend_limit_exceeded", Severity.FATAL),
        ("qwen", 429, "insufficient_quota", Severity.RATE_LIMIT),
        ("qwen", 429, "insufficient_quota: Free allocated quota exceeded", Severity.FATAL),
        ("qwen", 200, "insufficient_quota", Severity.RATE_LIMIT),
        ("openai", 200, "context_length_exceeded", Severity.PERMANENT),
        ("gemini", 429, "quota exceeded, GenerateRequestsPerMinute", Severity.RATE_LIMIT),
        ("gemini", 429, "quota exceeded, GenerateRequestsPerDay", Severity.FATAL),
        ("anthropic", 400, "Your credit balance is too low", Severity.FATAL),
        ("kimi", 429, "exceeded_current_quota_error", Severity.FATAL),
        ("deepseek", 402, "", Severity.FATAL),
    ],
)
def test_each_providers_quota_signals(tmp_path, provider, status, body, severity):
    assert http_fault(status, {}, body, provider_named(provider, tmp_path)).severity is severity


def test_wait_hints_and_the_servers_say_on_retrying(tmp_path):
    def fault(headers, body="", status=429):
        return http_fault(status, headers, body, provider_named("openai", tmp_path))

    assert fault({"retry-after-ms": "1500", "retry-after": "9"}).wait == fault({"retry-after": "1.5"}).wait == 1.5
    assert fault({"retry-after": formatdate(time.time() + 600, usegmt=True)}).wait == pytest.approx(600, abs=30)
    assert (fault({}, '{"retryDelay": "34s"}').wait, fault({"retry-after": "soon"}).wait) == (34, None)
    assert fault({"x-should-retry": "false"}, status=500).severity is Severity.PERMANENT
    assert fault({"x-should-retry": "true"}, status=400).severity is Severity.PASSING


def test_a_hinted_wait_is_kept(tmp_path, mock):
    arrivals = []

    def limited(seen):
        arrivals.append(time.monotonic())
        return failure(429, headers={"Retry-After": "0.4"}) if len(arrivals) == 1 else right_answer(seen)

    mock.answer = limited
    rasero.run(bank(tmp_path, mock.subject(), questions=1))
    assert arrivals[1] - arrivals[0] >= 0.39


def test_a_hint_of_no_wait_still_backs_off(tmp_path, mock, monkeypatch):
    waits = []
    monkeypatch.setattr(sitting, "backoff", lambda failures: waits.append(failures) or 0)
    mock.answer = lambda seen: failure(503, headers={"Retry-After": "0"})
    rasero.run(bank(tmp_path, mock.subject(retries=2), questions=1))
    assert waits == [0, 1]


def test_a_long_hint_does_not_outlast_the_time_limit(tmp_path, mock):
    mock.answer = lambda seen: failure(429, headers={"Retry-After": "890"})
    assert "time limit" in rasero.run(bank(tmp_path, mock.subject(time_limit=0.2))).faults[0]


@pytest.mark.parametrize(
    ("status", "events", "hangs", "stored"),
    [
        (200, wire.chat()[1], True, "ok"),
        (200, wire.chat()[1], False, "ok"),
        (200, wire.chat()[1][:2], True, "timeout"),
        (200, wire.chat()[1][:2], False, "error"),
        (200, [{"error": {"message": "overloaded"}}], True, "error"),
        (503, [], True, "error"),
    ],
)
def test_what_arrived_decides_when_the_connection_does_not_end_well(tmp_path, mock, status, events, hangs, stored):
    async def unfinished(seen):
        response = web.StreamResponse(status=status)
        await response.prepare(seen.request)
        await response.write(wire.stream_of(events).body or b" ")
        await asyncio.sleep(60 if hangs else 0.1)
        return dropped(seen)

    mock.answer = unfinished
    rasero.run(bank(tmp_path, mock.subject(timeout=1, retries=0), questions=1))
    assert query(tmp_path, "SELECT status FROM tries") == [(stored,)]


def test_a_server_never_reached_is_no_timeout(tmp_path, mock):
    with socket.create_server(("127.0.0.1", 0)) as silent:  # it never answers the TLS handshake
        url = f"https://127.0.0.1:{silent.getsockname()[1]}"
        report = rasero.run(bank(tmp_path, mock.subject(base_url=url, timeout=2, retries=0), questions=1))
    assert "cannot connect" in report.faults[0]


def test_a_timeout_that_is_asked_again_is_counted(tmp_path, mock):
    mock.answer = lambda seen: asyncio.sleep(60 if len(mock.seen) == 1 else 0, right_answer(seen))
    bank(tmp_path, mock.subject(timeout=1), questions=1)
    runs = (rasero.run(tmp_path, retry_timeouts=True).figures["subjects"]["m"] for _ in range(2))
    assert [(subject["correct"], subject["failed_tries"]) for subject in runs] == [(0, 0), (1, 1)]


def test_conditions_cannot_be_rewritten_under_a_run(tmp_path, mock):
    rasero.plan(bank(tmp_path, mock.subject(temperature=0)))
    with exclusive(tmp_path), pytest.raises(BadInput, match="another run"):
        rasero.plan(bank(tmp_path, mock.subject(temperature=1)))


class Crowd:
    """Answers after a moment, and refuses calls beyond its room."""

    def __init__(self, room=1000):
        self.room, self.inside, self.together = room, [], set()

    async def __call__(self, seen):
        if len(self.inside) >= self.room:
            return failure(429)
        self.inside.append(seen.body["model"])
        self.together.add(frozenset(self.inside))
        await asyncio.sleep(0.03)
        self.inside.remove(seen.body["model"])
        return right_answer(seen)


def test_rate_limits_slow_the_run_down(tmp_path, mock):
    mock.answer = Crowd(room=4)
    assert rasero.run(bank(tmp_path, mock.subject(concurrency=32), questions=100)).faults == []
    assert len(mock.seen) < 250


@pytest.mark.parametrize("local", [True, False])
def test_local_models_take_turns_and_hosted_ones_do_not(tmp_path, mock, local):
    mock.answer = crowd = Crowd()
    rasero.run(
        bank(tmp_path, *(mock.subject(n, model=f"openai-compatible:{n}", local=local) for n in "ab"), questions=20)
    )
    assert (frozenset("ab") in crowd.together) != local


def test_ctrl_c_stops_cleanly(tmp_path, mock):
    mock.answer = lambda seen: asyncio.sleep(60 if len(mock.seen) > 2 else 0, right_answer(seen))
    process = started(bank(tmp_path, mock.subject(concurrency=1)), lambda: len(mock.seen) == 3)
    process.send_signal(signal.SIGINT)
    said = process.communicate()[1]
    assert (process.returncode, "Traceback" in said, "Stopped." in said) == (1, False, True)
    assert query(tmp_path, "SELECT count(*), (SELECT stopped FROM sittings) FROM tries") == [(2, "interrupted.")]


def test_a_full_disk_is_told_and_the_store_still_opens(tmp_path, mock):
    resource = pytest.importorskip("resource")
    mock.answer = lambda seen: completion("x" * 20_000)
    rasero.plan(bank(tmp_path, mock.subject(), questions=100))
    done = cli("run", tmp_path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10**6, 10**6)))
    assert (done.returncode, "Traceback" in done.stderr, "the disk has room" in done.stderr) == (1, False, True)
    assert 0 < query(tmp_path, "SELECT count(*) FROM tries")[0][0] < 100
    assert rasero.run(tmp_path).figures["complete"]


def test_an_endless_response_is_cut_off(tmp_path, mock):
    async def endless(seen):
        response = web.StreamResponse()
        await response.prepare(seen.request)
        while True:
            await response.write(b"x" * 2**20)

    mock.answer = endless
    assert "passed the limit" in rasero.run(bank(tmp_path, mock.subject(), questions=1)).faults[0]
    assert query(tmp_path, "SELECT status, length(unpacked(raw)) FROM tries") == [("error", 100_000)]


def test_a_budget_stops_the_run_before_it_is_passed(tmp_path, mock):
    mock.answer = lambda seen: right_answer(seen) | {"usage": {"prompt_tokens": 0, "completion_tokens": 60}}
    subject = mock.subject(price={"input": 0, "output": 10_000}, max_tokens=100, concurrency=8)
    # A reply costs 0.60 USD, and might have cost 1.
    assert "budget of 5 USD" in rasero.run(bank(tmp_path, subject, questions=20, costs={"budget": 5})).faults[0]
    assert len(mock.seen) == 7
    rasero.run(tmp_path)
    assert len(mock.seen) == 7
    assert rasero.run(tmp_path, budget=13).figures["subjects"]["m"]["cost"]["usd"]["high"] == pytest.approx(12)


def test_a_budget_needs_prices(tmp_path, mock):
    with pytest.raises(BadInput, match="no known price"):
        rasero.run(bank(tmp_path, mock.subject(local=False)), budget=1)


def test_a_budget_follows_the_cost_that_a_gateway_reports(tmp_path, mock):
    mock.answer = lambda seen: right_answer(seen) | {"usage": {"prompt_tokens": 9, "completion_tokens": 9, "cost": 1}}
    rasero.run(bank(tmp_path, mock.subject(concurrency=1), questions=9), budget=2.5)
    assert len(mock.seen) == 2


@pytest.mark.parametrize("budget", [float("nan"), -1])
def test_a_budget_is_an_amount(tmp_path, mock, budget):
    with pytest.raises(BadInput, match="Give an amount"):
        rasero.run(bank(tmp_path, mock.subject()), budget=budget)
