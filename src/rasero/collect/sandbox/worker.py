"""The program of a worker process, which holds one WebAssembly interpreter. It imports nothing of Rasero.

Its arguments are the folder that holds the engine, the memory limit in bytes, and a marker that the code never sees.
Each line of its input is a call's code, in JSON. Its output is what the code prints, then the marker and one word.
"""

import json
import os
import queue
import re
import sys
import threading
from pathlib import Path


def listen(descriptor: int, calls: queue.SimpleQueue[str]) -> None:
    """Queue each call, and end the process when the pipe closes, as it does however the run ends."""
    try:
        with os.fdopen(descriptor, "rb") as lines:
            for line in lines:
                calls.put(json.loads(line))
    finally:
        os._exit(0)


def confine(memory: int) -> None:
    """Forbid core dumps, and have Linux refuse more than `memory` further bytes."""
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        status = Path("/proc/self/status")
        if status.exists() and (reserved := re.search(r"VmData:\s*(\d+) kB", status.read_text())):
            limit = int(reserved[1]) * 1024 + memory
            _, highest = resource.getrlimit(resource.RLIMIT_DATA)
            if highest == resource.RLIM_INFINITY or limit < highest:
                resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))


def serve(engine_folder: str, memory: int, marker: str) -> None:
    """Run calls until the run ends."""

    def answer(word: str) -> None:
        os.write(1, f"{marker}{word}\n".encode())

    # The interpreter inherits the standard streams, so the calls must arrive elsewhere.
    calls: queue.SimpleQueue[str] = queue.SimpleQueue()
    threading.Thread(target=listen, args=(os.dup(0), calls), daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    sys.path.append(engine_folder)
    import eryx

    session = eryx.Session()
    guest = Path(__file__).with_name("guest.py").read_text(encoding="utf-8")
    session.execute(f"guest = {{}}; exec({guest!a}, guest); guest['prepare']()")
    confine(memory)
    answer(str(os.getpid()))

    number = 0
    while True:
        code = calls.get()
        number += 1
        try:
            outcome = session.execute(f"result = guest['run']({code!a}, '<call {number}>')").result
        except eryx.EryxError as error:
            outcome = trap(str(error))
        answer(outcome if outcome in ("ok", "failed", "memory", "stack") else "crash")


def trap(message: str) -> str:
    """Name the fault that ended the interpreter."""
    if "MemoryError" in message:
        return "memory"
    return "stack" if "stack exhausted" in message else "crash"


if __name__ == "__main__":
    serve(sys.argv[1], int(sys.argv[2]), sys.argv[3])
