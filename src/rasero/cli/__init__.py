"""The command line: parse, call the API, print. Data goes to standard output, the rest to standard error."""

import atexit
import gc
import io
import os
import sys
from contextlib import suppress


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows would write a pipe in its legacy code page
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Nearly all that a command makes lives to its end, so looking for cycles often is wasted.
    gc.set_threshold(500_000)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # finding them reads every installed package
    status: int | None = None

    @atexit.register  # before any library's handler, so that it runs after them all
    def leave_without_freeing_memory() -> None:
        if status is not None:
            with suppress(OSError, ValueError):  # Python's own exit then tells of the failure
                sys.stdout.flush()
                sys.stderr.flush()
                os._exit(status)

    from rasero.cli.running import exit_status  # only now, so that its imports gain from the threshold

    status = exit_status()
    sys.exit(status)
