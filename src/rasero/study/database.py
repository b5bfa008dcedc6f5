"""The connection to study.db: how it is opened, to write or only to read, and what its errors mean."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from typing import Self

from rasero.core.errors import BadInput, RaseroError
from rasero.core.records import Json
from rasero.files.jsonl import storable
from rasero.study.migrations import FORMAT, format_of, migrate

_TEMPORARY = ""
"""SQLite's name for a database that is deleted when it is closed."""


class Database:
    """Rows go in and come out by the names of their columns."""

    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self.path = path
        self.db = connection
        self.db.row_factory = sqlite3.Row

    @classmethod
    def to_write(cls, path: Path) -> Self:
        """Creates the file if there is none, and migrates one of an earlier format."""
        with _explained(path):
            connection = _connect(path)
            migrate(connection, path)
            connection.execute("PRAGMA synchronous = NORMAL")
        return cls(connection, path)

    @classmethod
    def to_read(cls, path: Path) -> Self:
        """The study as it stands at this moment. The file never changes: an earlier format is migrated in a copy."""
        if not path.exists():
            return cls.temporary(path)
        with _explained(path):
            connection = _reader(path)
            if format_of(connection, path) < FORMAT:
                connection = _copy_of(connection)
                migrate(connection, path)
            connection.execute("PRAGMA query_only = ON")
            connection.execute("BEGIN")
        return cls(connection, path)

    @classmethod
    def temporary(cls, name: Path) -> Self:
        """An empty database that leaves nothing behind. `name` stands for it in errors."""
        connection = _connect(_TEMPORARY)
        migrate(connection, name)
        return cls(connection, name)

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with _explained(self.path), self.db:
            self.db.execute("BEGIN IMMEDIATE")
            yield

    def columns(self, table: str) -> list[str]:
        return [column["name"] for column in self.db.execute(f"PRAGMA table_info({table})")]

    def rows(self, table: str) -> Iterator[Json]:
        return map(dict, self._select(f"* FROM {table} ORDER BY rowid"))

    def append(self, table: str, row: Mapping[str, object]) -> int:
        """Returns the new row's id."""
        return self._write(_insertion(table, tuple(row)), *row.values())

    def _select(self, query: str, *cells: object) -> Iterator[sqlite3.Row]:
        with _explained(self.path):
            yield from self.db.execute(f"SELECT {query}", cells)

    def _write(self, statement: str, *cells: object) -> int:
        try:
            return self.db.execute(statement, cells).lastrowid or 0
        except UnicodeEncodeError:
            return self._write(statement, *storable(list(cells)))
        except sqlite3.DatabaseError as error:
            raise _explanation(error, self.path) from error


@cache
def _insertion(table: str, columns: tuple[str, ...]) -> str:
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"


def _connect(target: Path | str, *, uri: bool = False) -> sqlite3.Connection:
    # A notebook's running event loop sends collection to another thread.
    return sqlite3.connect(target, timeout=30, isolation_level=None, check_same_thread=False, uri=uri)


def _reader(path: Path) -> sqlite3.Connection:
    """Opens the file in the way that leaves its folder as it was."""
    log = path.with_name(f"{path.name}-wal")
    is_writable = os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)
    address = path.resolve().as_uri()
    if is_writable:
        # A read-only connection leaves new side files behind, and any other folds an existing log into the file.
        return _connect(f"{address}?mode={'ro' if log.exists() else 'rw'}", uri=True)
    if not log.exists():
        return _connect(f"{address}?immutable=1", uri=True)
    with tempfile.TemporaryDirectory() as scratch:  # SQLite must write an index in order to read a log
        for file in (path, log):
            shutil.copyfile(file, Path(scratch, file.name))
        return _copy_of(_connect(Path(scratch, path.name)))


def _copy_of(original: sqlite3.Connection) -> sqlite3.Connection:
    """A temporary copy. The original is closed."""
    copy = _connect(_TEMPORARY)
    with closing(original):
        original.backup(copy)
    return copy


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise _explanation(error, path) from error


def _explanation(error: sqlite3.DatabaseError, path: Path) -> RaseroError:
    if isinstance(error, sqlite3.OperationalError):
        return RaseroError(
            f"{path}: {error}. Check that the disk has room and the folder is writable, "
            "then run again. What was stored is kept."
        )
    return BadInput(f"{path}: {error}. Restore it from a copy, or move it away to start afresh.")
