"""The ways to connect to study.db, and what SQLite's errors mean."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from rasero.core.errors import BadInput, RaseroError
from rasero.study.mark import beside

TEMPORARY = ""
"""SQLite's name for a database that is deleted when it is closed."""


def connect(target: Path | str, mode: str | None = None) -> sqlite3.Connection:
    """`mode` holds the parameters of an SQLite URI."""
    address = f"{Path(target).resolve().as_uri()}?{mode}" if mode else target
    # A notebook's running event loop sends collection to another thread.
    return sqlite3.connect(address, timeout=30, isolation_level=None, check_same_thread=False, uri=bool(mode))


def reader(path: Path, *, spare_index: bool = False) -> sqlite3.Connection:
    """Opens the file in the way that leaves it and its log as they were.

    `spare_index` leaves the log's index as it was too. Until that connection closes, this process cannot write.
    """
    log, has_index = beside(path, "wal"), beside(path, "shm").exists()
    is_writable = os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)
    spare_index = has_index and (spare_index or not is_writable)
    if not log.exists():
        # A read-only connection would leave new side files behind.
        return connect(path, "mode=rw" if is_writable and not spare_index else "immutable=1")
    if spare_index:
        return connect(path, "mode=ro&readonly_shm=1")
    if is_writable:
        return connect(path, "mode=ro")  # any other mode folds the log into the file
    return _copy_with_log(path)


def _copy_with_log(path: Path) -> sqlite3.Connection:
    """SQLite must write an index in order to read a log, so this is done in a temporary folder."""
    with tempfile.TemporaryDirectory() as scratch:
        for file in (path, beside(path, "wal")):
            shutil.copyfile(file, Path(scratch, file.name))
        copy = connect(TEMPORARY)
        with closing(connect(Path(scratch, path.name))) as original:
            original.backup(copy)
        return copy


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise explanation(error, path) from error


def explanation(error: sqlite3.DatabaseError, path: Path) -> RaseroError:
    if isinstance(error, sqlite3.OperationalError):
        return RaseroError(
            f"{path}: {error}. Check that the disk has room and the folder is writable, "
            "then run again. What was stored is kept."
        )
    return BadInput(f"{path}: {error}. Restore it from a copy, or move it away to start afresh.")
