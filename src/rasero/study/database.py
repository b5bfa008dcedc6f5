"""An open study.db, to write or only to read."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Self

from rasero.core.records import Json
from rasero.files.jsonl import storable
from rasero.study.connections import TEMPORARY, connect, explained, explanation, reader
from rasero.study.keeper import Keeper
from rasero.study.mark import beside
from rasero.study.migrations import migrate, view_as_current
from rasero.study.place import Place


class Database:
    """Rows go in and come out by the names of their columns."""

    def __init__(self, connection: sqlite3.Connection, path: Path, place: Place | None = None) -> None:
        self.path = path
        self.db = connection
        self.db.row_factory = sqlite3.Row
        self._place = place
        self._keeper: Keeper | None = None

    @classmethod
    def to_write(cls, path: Path) -> Self:
        """Creates the file if there is none, and migrates one of an earlier format."""
        if not path.exists():
            beside(path, "mark").unlink(missing_ok=True)
        with explained(path):
            connection = connect(path)
            migrate(connection, path)
            connection.execute("PRAGMA synchronous = NORMAL")
            database = cls(connection, path, place := Place(path))
            database._keeper = Keeper(connection, path, place)
        return database

    @classmethod
    def to_read(cls, path: Path) -> Self:
        """The study as it stands at this moment. The file never changes, whatever its format."""
        if not path.exists():
            return cls.temporary(path)
        with explained(path):
            connection = reader(path)
            view_as_current(connection, path)
            connection.execute("PRAGMA query_only = ON")
            connection.execute("BEGIN")
        return cls(connection, path, Place(path))

    @classmethod
    def temporary(cls, name: Path) -> Self:
        """An empty database that leaves nothing behind. `name` stands for it in errors."""
        connection = connect(TEMPORARY)
        migrate(connection, name)
        return cls(connection, name)

    def close(self) -> None:
        if self._keeper:
            self._keeper.close()
            self._keeper = None
        self.db.close()
        if self._place:
            self._place.close()

    def moved_to(self) -> Path | None:
        """The study's folder, if it has been renamed or moved since it was opened."""
        return self._place.folder() if self._place and self._place.has_moved() else None

    @contextmanager
    def transaction(self, *, fold_now: bool = True) -> Iterator[None]:
        """With `fold_now` off, the commit does not wait for the log to be folded into the file."""
        with explained(self.path):
            changes = self.db.total_changes
            with self.db:
                self.db.execute("BEGIN IMMEDIATE")
                yield
            if self._keeper and self.db.total_changes > changes:
                self._keeper.committed(fold_now=fold_now)

    def columns(self, table: str) -> list[str]:
        return [column["name"] for column in self.db.execute(f"PRAGMA table_info({table})")]

    def rows(self, table: str) -> Iterator[Json]:
        return map(dict, self._select(f"* FROM {table} ORDER BY rowid"))

    def append(self, table: str, row: Mapping[str, object]) -> int:
        """Returns the new row's id."""
        return self._write(_insertion(table, tuple(row)), *row.values())

    def _select(self, query: str, *cells: object) -> Iterator[sqlite3.Row]:
        with explained(self.path):
            yield from self.db.execute(f"SELECT {query}", cells)

    def _write(self, statement: str, *cells: object) -> int:
        try:
            id = self.db.execute(statement, cells).lastrowid or 0
            if self._keeper and not self.db.in_transaction:
                self._keeper.committed()
            return id
        except UnicodeEncodeError:
            return self._write(statement, *storable(list(cells)))
        except sqlite3.DatabaseError as error:
            raise explanation(error, self.path) from error


@cache
def _insertion(table: str, columns: tuple[str, ...]) -> str:
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
