"""The command line: parse, call the API, print. Data goes to standard output, the rest to standard error."""

import gc
import io
import os
import sys


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows would write a pipe in its legacy code page
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Nearly all that a command makes lives to its end, so looking for cycles often, or at exit, is wasted.
    gc.set_threshold(500_000)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # finding them reads every installed package
    from rasero.cli.running import exit_status  # only now, so that its imports gain from the threshold

    status = exit_status()
    gc.freeze()
    sys.exit(status)
