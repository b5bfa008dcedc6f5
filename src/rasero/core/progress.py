"""Progress of a long loop, on standard error. A short loop shows nothing."""

import sys
import time
from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

QUIET_SECONDS = 2.0
SECONDS_BETWEEN_LINES = 10.0
_SECONDS_BETWEEN_REDRAWS = 0.2

_is_shown = ContextVar("is_shown", default=True)


@contextmanager
def progress_shown(shown: bool) -> Iterator[None]:
    """For a function with a `progress` argument: says whether the loops within the block show theirs."""
    before = _is_shown.set(shown)
    try:
        yield
    finally:
        _is_shown.reset(before)


def tracked(iterable: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    """Yields the same things, and says how many are done once that has taken a while.

    A terminal gets one line that is redrawn and then erased. Anything else gets a line now and then.
    """
    if not _is_shown.get() or sys.stderr is None:
        yield from iterable
        return
    if total is None and isinstance(iterable, Sized):
        total = len(iterable)
    in_place = sys.stderr.isatty()
    pause = _SECONDS_BETWEEN_REDRAWS if in_place else SECONDS_BETWEEN_LINES
    due, line = time.monotonic() + QUIET_SECONDS, ""
    try:
        for done, thing in enumerate(iterable, 1):
            yield thing
            if time.monotonic() >= due:
                due = time.monotonic() + pause
                line = f"{label}: {done}/{total}" if total else f"{label}: {done}"
                print(line, end="\r" if in_place else "\n", file=sys.stderr, flush=True)
    finally:
        if in_place and line:
            print(" " * len(line), end="\r", file=sys.stderr, flush=True)
