"""Folders for unfinished work, which no way of ending a process leaves behind for long."""

import os
import shutil
import signal
import sqlite3
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

_PREFIX = ".rasero-unfinished-"
_LOCK = "lock"
_TRIES = 20

_in_use: set[Path] = set()


@contextmanager
def scratch_in(parent: Path) -> Iterator[Path]:
    """Gives an empty hidden folder under `parent`, and removes it afterwards, or on SIGTERM.

    It first removes those that killed processes left there.
    """
    clear_abandoned(parent)
    with _removed_on_sigterm():
        folder, lock = _claim(parent)
        _in_use.add(folder)
        try:
            with closing(lock):
                (folder / "work").mkdir()
                yield folder / "work"
        finally:
            shutil.rmtree(folder, ignore_errors=True)
            _in_use.discard(folder)


def clear_abandoned(parent: Path) -> None:
    """Removes the scratch folders in `parent` that no living process holds."""
    with suppress(OSError):
        for folder in parent.glob(f"{_PREFIX}*"):
            if folder.is_symlink():
                continue
            with suppress(sqlite3.Error):
                with closing(_locked(folder)):
                    shutil.rmtree(folder, ignore_errors=True)
                shutil.rmtree(folder, ignore_errors=True)  # Windows keeps the lock's file while it is open


def _claim(parent: Path) -> tuple[Path, sqlite3.Connection]:
    """Makes a folder and locks it. Between the two, another process may take it for an abandoned one."""
    for tries_left in reversed(range(_TRIES)):
        folder = parent / f"{_PREFIX}{os.urandom(8).hex()}"
        folder.mkdir()
        with suppress(sqlite3.Error):
            lock = _locked(folder)
            if (folder / _LOCK).exists():
                return folder, lock
            lock.close()
        if tries_left:
            shutil.rmtree(folder, ignore_errors=True)
    # A file system with no locks must still be written to.
    return folder, sqlite3.connect(":memory:")


def _locked(folder: Path) -> sqlite3.Connection:
    """Takes SQLite's file lock, which works on every system and dies with its process."""
    lock = sqlite3.connect(folder / _LOCK, timeout=0, isolation_level=None)
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error:
        lock.close()
        raise
    return lock


@contextmanager
def _removed_on_sigterm() -> Iterator[None]:
    """A program that handles the signal itself is left to do so."""
    if threading.current_thread() is not threading.main_thread() or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield
        return
    signal.signal(signal.SIGTERM, _clean_up_and_end)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _clean_up_and_end(number: int, _frame: object) -> None:
    for folder in list(_in_use):
        shutil.rmtree(folder, ignore_errors=True)
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
    sys.exit(128 + number)  # the first process of a container ignores the signal
