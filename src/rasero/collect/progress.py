"""Progress on standard error: live bars in a terminal, a line now and then elsewhere."""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Advance = Callable[[str], None]
_SECONDS_BETWEEN_LINES = 15


@contextmanager
def progress_of(totals: dict[str, int], shown: bool) -> Iterator[Advance]:
    if not shown or not totals:
        yield lambda subject: None
    elif sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

        columns = (TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn())
        with Progress(*columns, TimeElapsedColumn(), console=Console(stderr=True)) as bars:
            tasks = {subject: bars.add_task(subject, total=total) for subject, total in totals.items()}
            yield lambda subject: bars.advance(tasks[subject])
    else:
        yield _lines(totals)


def _lines(totals: dict[str, int]) -> Advance:
    done: Counter[str] = Counter()
    printed = time.monotonic()

    def advance(subject: str) -> None:
        nonlocal printed
        done[subject] += 1
        if done[subject] == totals[subject] or time.monotonic() - printed > _SECONDS_BETWEEN_LINES:
            printed = time.monotonic()
            print(f"{subject}: {done[subject]}/{totals[subject]} calls", file=sys.stderr, flush=True)

    return advance
