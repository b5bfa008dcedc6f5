"""The meters are tested on stand-ins for NVML and for RAPL's files, not on hardware."""

import itertools
import time
from datetime import UTC, datetime

import genai_prices
import pynvml
import pytest
from support.mock import right_answer
from support.studies import bank, reply, shared_data, study, write_lines

import rasero
from rasero.analysis.energy import own_seconds
from rasero.core.records import Reply
from rasero.costs import meters
from rasero.costs.amounts import JOULES_PER_KWH, Band, total
from rasero.costs.prices import listed_price


def costs_of(folder, subject, count, correct, characters=100, seconds=None, **costs):
    """`count` imported replies whose prompts and times add up to the figures given."""
    lengths = [characters // count + (n < characters % count) for n in range(count)]
    questions = [
        {"id": n, "question": "Final answer:".ljust(length, "?"), "answer": 1} for n, length in enumerate(lengths)
    ]
    write_lines(
        study(folder, "bank", {"name": "m", "imported": True} | subject, costs=costs) / "questions.jsonl", questions
    )
    rows = [reply("m", n, str(int(n < correct)), seconds=seconds and seconds / count) for n in range(count)]
    rasero.import_replies(folder, write_lines(folder / "r.jsonl", rows))
    return rasero.report(folder).figures["subjects"]["m"]["cost"]


@pytest.mark.parametrize(
    ("watts", "seconds", "correct", "joules", "usd", "each"),
    [
        (25, 70.786, 13, 1769.65, 9.831e-05, 7.5626e-06),
        (281.5, 159.8, 17, 44983.7, 0.002499, 0.000147),
        (281.5, 483.9, 32, 136217.9, 0.007568, 0.000236),
        (281.5, 1111.1, 35, 312774.7, 0.017376, 0.000496),
        (281.5, 3682.6, 32, 1036651.9, 0.057592, 0.0018),
    ],
)
def test_the_studys_electricity(tmp_path, watts, seconds, correct, joules, usd, each):
    cost = costs_of(tmp_path, {"watts": watts}, 49, correct, seconds=seconds)
    assert cost["joules"] == {
        "low": pytest.approx(joules, abs=0.06),
        "high": cost["joules"]["low"],
        "method": "estimated",
    }
    assert cost["usd"]["low"] == pytest.approx(usd, rel=1e-4)
    assert cost["usd_per_correct"]["low"] == pytest.approx(each, rel=3e-3)


@pytest.mark.parametrize(
    ("price", "correct", "usd", "each"),
    [((3, 15), 35, (0.3241, 1.8100), (0.00926, 0.05171)), ((5, 25), 36, (0.5402, 3.0167), (0.01501, 0.08380))],
)
def test_the_studys_api_bands(tmp_path, price, correct, usd, each):
    cost = costs_of(
        tmp_path, {"price": {"input": price[0], "output": price[1]}}, 39, correct, 9595, overhead_tokens=[200, 400]
    )
    ends = {name: (cost[name]["low"], cost[name]["high"]) for name in ("input_tokens", "usd", "usd_per_correct")}
    assert ends["input_tokens"] == pytest.approx((10541.43, 18341.43), abs=0.005)
    assert ends["usd"] == pytest.approx(usd, abs=5e-5)
    assert ends["usd_per_correct"] == pytest.approx(each, abs=5e-6)
    assert cost["joules"] is None


def test_the_original_replies_give_the_studys_joules(tmp_path):
    path = shared_data("urban-replies.jsonl")
    rasero.import_replies(study(tmp_path, "urban", costs={"watts": 281.5}), path)
    figures = rasero.report(tmp_path).figures
    for name, joules in {"qwen2.5:3b": 44983.7, "gpt-oss:20b": 312774.7, "qwen3:32b": 1036651.9}.items():
        assert figures["subjects"][name]["cost"]["joules"]["low"] == pytest.approx(joules, abs=0.1)
    assert figures["subjects"]["claude-sonnet"]["cost"]["usd"] is None
    assert figures["python"]["usd_per_correct"]["low"] == pytest.approx(figures["python"]["usd"]["low"] / 44)


def test_sums_keep_their_method_and_the_unknown_is_not_zero():
    assert total([Band(1, 1, True), Band(2, 3, False)]) == Band(3, 4, False)
    assert total([Band(1, 1, True), None]) is total([]) is None


def test_overlapping_replies_share_their_window():
    replies = [
        Reply("ok", date=f"2026-01-01T00:00:0{start}+00:00", seconds=length)
        for start, length in ((0, 4), (2, 4), (8, 1))
    ]
    assert own_seconds(replies) == pytest.approx([3, 3, 1])


def test_reported_tokens_times_a_stored_dated_price(tmp_path, mock):
    usage = {"prompt_tokens": 1000, "completion_tokens": 100, "prompt_tokens_details": {"cached_tokens": 400}}
    mock.answer = lambda seen: right_answer(seen) | {"usage": usage}
    cost = rasero.run(bank(tmp_path, mock.subject(model="openai:gpt-4o"))).figures["subjects"]["m"]["cost"]
    each = (600 * 2.5 + 400 * 1.25 + 100 * 10) / 1e6
    assert cost["usd_per_correct"] == {"low": pytest.approx(each), "high": pytest.approx(each), "method": "measured"}
    assert cost["basis"]["price"]["source"].startswith("genai-prices")
    assert cost["basis"]["price"]["date"] >= "2026"


@pytest.fixture
def gpu(monkeypatch, tmp_path):
    """One GPU at 60 W whose counter gains 500 J between its first reading and its second."""
    readings = itertools.chain([1_000_000], itertools.repeat(1_500_000))
    monkeypatch.setattr(meters, "POWERCAP", tmp_path / "powercap")
    monkeypatch.setattr(meters, "_lacks_nvidia_library", lambda: False)
    monkeypatch.setattr(pynvml, "nvmlInit", lambda: None)
    monkeypatch.setattr(pynvml, "nvmlDeviceGetCount", lambda: 1)
    monkeypatch.setattr(pynvml, "nvmlDeviceGetHandleByIndex", lambda index: index)
    monkeypatch.setattr(pynvml, "nvmlDeviceGetPowerUsage", lambda handle: 60_000)
    monkeypatch.setattr(pynvml, "nvmlDeviceGetTotalEnergyConsumption", lambda handle: next(readings))


def test_a_local_model_is_metered_and_one_served_elsewhere_is_not(tmp_path, mock, gpu):
    figures = rasero.run(bank(tmp_path, mock.subject("far", local=False), mock.subject("near"))).figures["subjects"]
    near = figures["near"]["cost"]
    assert (near["joules"]["low"], near["joules"]["method"], near["basis"]["idle_watts"]) == (
        pytest.approx(500),
        "measured",
        60,
    )
    assert near["usd"]["low"] == pytest.approx(500 / JOULES_PER_KWH * 0.2)
    assert figures["far"]["cost"]["joules"] is figures["far"]["cost"]["usd"] is None


def failing(code):
    def query(*handle):
        raise pynvml.NVMLError(code)

    return query


@pytest.mark.parametrize("unread", ["nvmlDeviceGetHandleByIndex", "nvmlDeviceGetTotalEnergyConsumption"])
@pytest.mark.parametrize("watts", [None, 300])
def test_a_partial_reading_is_an_estimate_and_yields_to_declared_watts(tmp_path, mock, gpu, monkeypatch, unread, watts):
    def only_the_first(query):
        return lambda index: failing(pynvml.NVML_ERROR_NOT_SUPPORTED)() if index else query(index)

    monkeypatch.setattr(pynvml, "nvmlDeviceGetCount", lambda: 2)
    for name in (unread, "nvmlDeviceGetPowerUsage"):
        monkeypatch.setattr(pynvml, name, only_the_first(getattr(pynvml, name)))
    subject = mock.subject(**({"watts": watts} if watts else {}))
    cost = rasero.run(bank(tmp_path, subject, questions=1)).figures["subjects"]["m"]["cost"]
    [row] = rasero.export(tmp_path)
    assert cost["joules"]["low"] == pytest.approx(watts * row["seconds"] if watts else 500, rel=0.01)
    assert cost["joules"]["method"] == cost["usd"]["method"] == "estimated"
    assert (cost["basis"]["watts"], cost["basis"]["meters"]) == (watts, [] if watts else ["NVML"])


def test_a_counter_is_enough_for_a_gpu_with_no_power_reading(gpu, monkeypatch):
    monkeypatch.setattr(pynvml, "nvmlDeviceGetPowerUsage", failing(pynvml.NVML_ERROR_NOT_SUPPORTED))
    with meters.metered(gpus=True) as reading:
        pass
    assert reading.energy == {"joules": 500, "meters": ["NVML"], "idle_watts": None}


@pytest.mark.parametrize(
    ("code", "partial"), [(pynvml.NVML_ERROR_LIBRARY_NOT_FOUND, None), (pynvml.NVML_ERROR_NO_PERMISSION, True)]
)
def test_the_processor_alone_is_whole_only_where_there_is_no_gpu(monkeypatch, code, partial):
    monkeypatch.setattr(meters, "_cpu_meters", lambda: [meters.Meter("RAPL", lambda: 20)])
    monkeypatch.setattr(meters, "_lacks_nvidia_library", lambda: False)
    monkeypatch.setattr(pynvml, "nvmlInit", failing(code))
    with meters.metered(gpus=True) as reading:
        pass
    assert reading.energy.get("partial") is partial


def test_a_gpu_with_no_counter_is_sampled(gpu, monkeypatch):
    def unsupported(handle):
        raise pynvml.NVMLError(pynvml.NVML_ERROR_NOT_SUPPORTED)

    monkeypatch.setattr(pynvml, "nvmlDeviceGetTotalEnergyConsumption", unsupported)
    started = time.monotonic()
    with meters.metered(gpus=True) as reading:
        time.sleep(0.1)
    assert 60 * 0.1 <= reading.energy["joules"] <= 60 * (time.monotonic() - started)


def test_rapl_counts_packages_once_and_survives_a_wrap(tmp_path, monkeypatch):
    monkeypatch.setattr(meters, "POWERCAP", tmp_path)
    monkeypatch.setattr(meters, "SAMPLE_SECONDS", 600)
    zones = {"intel-rapl:0": "package-0", "intel-rapl:0:0": "core", "intel-rapl:1": "psys"}
    for zone, name in zones.items():
        (tmp_path / zone).mkdir()
        for file, text in {"name": name, "energy_uj": "90000000", "max_energy_range_uj": "100000000"}.items():
            (tmp_path / zone / file).write_text(text)
    with meters.metered(gpus=False) as reading:
        for zone in zones:
            (tmp_path / zone / "energy_uj").write_text("5000000")
    assert (reading.energy["joules"], reading.energy["meters"]) == (15, ["RAPL"])


def test_a_listed_price_takes_no_off_peak_discount():
    usage, today = genai_prices.Usage(output_tokens=10**6), datetime.now(UTC)
    peak, night = (
        genai_prices.calc_price(usage, "deepseek-chat", genai_request_timestamp=today.replace(hour=hour)).total_price
        for hour in (12, 20)
    )
    assert listed_price("deepseek", "deepseek-chat")["output"] == float(peak) > night
