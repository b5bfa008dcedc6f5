"""The part that runs inside WebAssembly. The worker sends it there as text; the host never imports it."""

import builtins
import contextlib
import functools
import importlib
import io
import linecache
import os
import sys
import traceback
import types

main = types.ModuleType("__main__")
# Given up when memory runs out, so that there is enough to say so.
spare = [bytearray(2**19)]


def prepare() -> None:
    """Make the interpreter behave as a script's would."""
    sys.modules["__main__"] = main
    os.chdir("/data")  # The engine keeps this folder in memory.
    vars(builtins).update(exit=sys.exit, quit=sys.exit)
    # The cache written in C uses the small native stack, which a memoised recursion soon overflows.
    vars(sys.modules["_functools"]).pop("_lru_cache_wrapper", None)
    importlib.reload(functools)


def run(code: str, name: str) -> str:
    """Run one call's code among the earlier calls' variables. Returns `ok`, `failed` or `memory`."""
    # The engine's streams would keep a copy of all that is printed, and have no `buffer`.
    stream = io.TextIOWrapper(io.FileIO(1, "w", closefd=False), "utf-8", "backslashreplace", line_buffering=True)
    sys.stdout = sys.stderr = stream
    linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
    try:
        exec(compile(code, name, "exec"), vars(main))
    except MemoryError:
        spare.clear()
        return "memory"
    except SystemExit as ending:
        if ending.code not in (None, 0):
            report(stream, f"SystemExit: {ending.code}\n")
            return "failed"
    except BaseException as error:
        callers = error.__traceback__ and error.__traceback__.tb_next
        report(stream, "".join(traceback.format_exception(type(error), error, callers)))
        return "failed"
    finally:
        report(stream, "")
    return "ok"


def report(stream: io.TextIOWrapper, text: str) -> None:
    """Print `text` after all that the code printed, even if the code closed or detached its stream."""
    with contextlib.suppress(ValueError):
        stream.flush()
    with open(1, "w", encoding="utf-8", errors="backslashreplace", closefd=False) as fresh:
        fresh.write(text)
