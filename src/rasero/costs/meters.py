"""This machine's energy meters: NVIDIA GPUs through NVML, and CPU packages through RAPL."""

import re
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from rasero.core.facts import Energy

POWERCAP = Path("/sys/class/powercap")
SAMPLE_SECONDS = 0.5


class Meter(NamedTuple):
    name: str
    joules: Callable[[], float]
    """Since the last call."""
    idle_watts: float | None = None


@dataclass
class Reading:
    energy: Energy | None = None
    """Set when the metered block ends. It stays None if nothing could be read."""


@contextmanager
def metered(*, gpus: bool) -> Iterator[Reading]:
    """Measure the energy that this machine uses during a `with` block."""
    cards = _gpu_meters() if gpus else []
    meters = [*filter(None, cards), *_cpu_meters()]
    reading, done = Reading(), threading.Event()

    def sample() -> None:
        joules = 0.0
        with suppress(OSError, ValueError):  # a meter that fails halfway gives no figure, not a low one
            while not done.wait(SAMPLE_SECONDS):
                joules += sum(meter.joules() for meter in meters)
            joules += sum(meter.joules() for meter in meters)
            idle = [meter.idle_watts for meter in meters if meter.idle_watts is not None]
            if joules > 0:
                names = list(dict.fromkeys(meter.name for meter in meters))
                reading.energy = Energy(joules=joules, meters=names, idle_watts=sum(idle) if idle else None)
                if None in cards:
                    reading.energy["partial"] = True

    sampler = threading.Thread(target=sample if meters else None, daemon=True)
    sampler.start()
    try:
        yield reading
    finally:
        done.set()
        sampler.join()


def _counter(read: Callable[[], float], wraps_at: float = float("inf")) -> Callable[[], float]:
    last = read()

    def since_last() -> float:
        nonlocal last
        before, last = last, read()
        return last - before if last >= before else last - before + wraps_at if wraps_at < float("inf") else last

    return since_last


def _cpu_meters() -> list[Meter]:
    meters = []
    for zone in sorted(POWERCAP.glob("intel-rapl:*")):
        # Packages only: their sub-zones, and the platform's, would count the same joules again.
        try:
            if re.fullmatch(r"intel-rapl:\d+", zone.name) and (zone / "name").read_text().startswith("package"):
                read = _microjoules(zone / "energy_uj")
                meters.append(Meter("RAPL", _counter(read, _microjoules(zone / "max_energy_range_uj")())))
        except (OSError, ValueError):  # some of the packages would pass for all of them
            return []
    return meters


def _microjoules(path: Path) -> Callable[[], float]:
    return lambda: int(path.read_text()) / 1e6


def _gpu_meters() -> list[Meter | None]:
    """Find a meter for each GPU, or None for one that cannot be read."""
    if _lacks_nvidia_library():
        return []
    import pynvml

    try:
        pynvml.nvmlInit()
        return [_gpu_meter(pynvml, index) for index in range(pynvml.nvmlDeviceGetCount())]
    except pynvml.NVMLError as error:
        absent = error.value in (pynvml.NVML_ERROR_LIBRARY_NOT_FOUND, pynvml.NVML_ERROR_DRIVER_NOT_LOADED)
        return [] if absent else [None]
    except OSError:
        return []


def _lacks_nvidia_library() -> bool:
    """Try the library that pynvml would load on Linux, which is much quicker than importing pynvml."""
    if sys.platform != "linux":
        return False
    import ctypes

    try:
        ctypes.CDLL("libnvidia-ml.so.1")
    except OSError:
        return True
    return False


def _gpu_meter(nvml: Any, index: int) -> Meter | None:
    try:
        gpu = nvml.nvmlDeviceGetHandleByIndex(index)
    except nvml.NVMLError:
        return None

    def thousandths(query: Callable[[Any], int]) -> float:
        try:
            return query(gpu) / 1000
        except nvml.NVMLError as error:
            raise OSError(error) from error

    idle, clock = None, _counter(time.monotonic)
    with suppress(OSError):
        idle = thousandths(nvml.nvmlDeviceGetPowerUsage)
    with suppress(OSError):  # older GPUs have no counter
        return Meter("NVML", _counter(lambda: thousandths(nvml.nvmlDeviceGetTotalEnergyConsumption)), idle)
    if idle is None:
        return None
    return Meter("NVML, sampled", lambda: thousandths(nvml.nvmlDeviceGetPowerUsage) * clock(), idle)
