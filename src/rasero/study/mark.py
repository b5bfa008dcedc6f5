"""study.db-mark: a note beside the database of how much it holds, so that a loss is noticed."""

import json
import sqlite3
from pathlib import Path
from typing import NamedTuple

_WIDTH = 60
"""Every note has the same length, so one write replaces it whole."""


class Mark(NamedTuple):
    tries: int
    costly: bool
    """Whether there are collected replies or people's codes, which no file of the user's can bring back."""

    def as_bytes(self) -> bytes:
        return f"{json.dumps(self._asdict()):{_WIDTH}}\n".encode()


def beside(database: Path, suffix: str) -> Path:
    """The database's side file `wal`, `shm` or `mark`."""
    return database.with_name(f"{database.name}-{suffix}")


def mark_of(db: sqlite3.Connection) -> Mark:
    tries, costly = db.execute(
        "SELECT (SELECT max(id) FROM tries), EXISTS (SELECT 1 FROM codes) OR EXISTS (SELECT 1 FROM sittings) "
        "AND EXISTS (SELECT 1 FROM tries WHERE status IN ('ok', 'truncated', 'refused', 'called'))"
    ).fetchone()
    return Mark(tries or 0, bool(costly))


def read_mark(database: Path) -> Mark | None:
    """None if there is no note that can be read."""
    try:
        note = json.loads(beside(database, "mark").read_bytes())
        return Mark(int(note["tries"]), bool(note["costly"]))
    except (OSError, ValueError, KeyError, TypeError):
        return None
