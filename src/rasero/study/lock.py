"""One writer of replies at a time."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from rasero.core.errors import BadInput, RaseroError


@contextmanager
def exclusive(folder: Path) -> Iterator[None]:
    """SQLite's own file lock: it works on every system, and dies with a killed process."""
    try:
        db = sqlite3.connect(folder / ".lock", timeout=0, isolation_level=None)
    except sqlite3.OperationalError:
        raise RaseroError(f"{folder}: cannot write here. Check the folder's permissions.") from None
    with closing(db):
        try:
            db.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise RaseroError(f"{folder}: cannot lock the study: {error}. Check the disk.") from None
            raise BadInput(f"{folder}: another run is using this study. Wait for it, or stop it.") from None
        yield
