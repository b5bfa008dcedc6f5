"""What follows each commit, so that a kill, a copy or a move of the folder loses as little as it can."""

import os
import sqlite3
import tempfile
import threading
import time
from contextlib import closing, suppress
from io import FileIO
from pathlib import Path

from rasero.core.errors import RaseroError
from rasero.study.connections import connect
from rasero.study.mark import beside, mark_of
from rasero.study.place import Place

SECONDS_BETWEEN_CHECKPOINTS = 0.25
_SECONDS_BETWEEN_LOOKS = 0.01
"""Looking for the file and writing the mark cost about as much as storing a short reply."""


class Keeper:
    """Keeps the mark up to date, and folds the log into study.db.

    A thread does the folding: collection never waits for the disk, and the last replies of a burst do not wait for
    the next one.
    """

    def __init__(self, db: sqlite3.Connection, path: Path, place: Place) -> None:
        self._db, self._path, self._place = db, path, place
        self._mark: FileIO | None = None
        self._loss: str | None = None
        self._has_committed, self._looked = False, 0.0
        self._checkpointer = connect(path, "mode=rw")
        self._checkpointer.execute("PRAGMA synchronous = NORMAL")
        self._checkpointer.execute("PRAGMA user_version")  # opens the side files now, while their path holds
        self._one_fold = threading.Lock()
        self._is_behind, self._is_closing = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._keep_folding, name="rasero-checkpoints", daemon=True)
        self._thread.start()

    def committed(self, *, fold_now: bool = False) -> None:
        if fold_now:
            self._fold()
        elif not self._is_behind.is_set():
            self._is_behind.set()
        self._has_committed = True
        if fold_now or self._loss or time.monotonic() - self._looked >= _SECONDS_BETWEEN_LOOKS:
            self._looked = time.monotonic()
            if self._loss or not self._place.has_its_file():
                self._loss = self._loss or self._rescue()
                raise RaseroError(self._loss)
            self._write_mark()

    def close(self) -> None:
        if self._has_committed and not self._loss:
            self._write_mark()
        self._is_closing.set()
        self._is_behind.set()
        self._thread.join()
        # On closing, SQLite folds nothing if the file has moved or someone else has it open.
        self._checkpointer.execute("PRAGMA busy_timeout = 0")
        self._fold("TRUNCATE" if self._place.has_moved() else "PASSIVE")
        self._checkpointer.close()
        if self._mark:
            self._mark.close()

    def _keep_folding(self) -> None:
        while self._is_behind.wait() and not self._is_closing.is_set():
            self._is_behind.clear()
            self._fold()
            if self._is_closing.wait(SECONDS_BETWEEN_CHECKPOINTS):
                return

    def _fold(self, mode: str = "PASSIVE") -> None:
        # If this fails the log still holds everything, and a full disk fails the next write too.
        with self._one_fold, suppress(sqlite3.OperationalError):
            self._checkpointer.execute(f"PRAGMA wal_checkpoint({mode})").fetchall()

    def _write_mark(self) -> None:
        with suppress(OSError, sqlite3.OperationalError, RaseroError):  # a mark that lags only notices less
            if self._mark is None:
                path = beside(self._place.folder() / self._path.name, "mark")
                self._mark = FileIO(os.open(path, os.O_WRONLY | os.O_CREAT, 0o666), "w")
            self._mark.seek(0)
            self._mark.write(mark_of(self._db).as_bytes())

    def _rescue(self) -> str:
        """Saves the database, which may now exist only as an open file, and says so."""
        what = f"{self._path} was deleted, replaced or moved to another disk while in use, so the command stopped."
        try:
            rescued = Path(tempfile.mkdtemp(prefix="rasero-rescued-"), self._path.name)
            with closing(connect(rescued)) as copy:
                self._db.backup(copy)
        except (OSError, sqlite3.DatabaseError) as error:
            return f"{what} No copy could be saved: {error}."
        return (
            f"{what} All that it held is saved in {rescued}. Put that in the study's folder in place of every "
            f"{self._path.name}* file, then run again."
        )
