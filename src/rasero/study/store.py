"""Reading and appending the records of a study."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields
from operator import attrgetter
from pathlib import Path
from typing import Any

from rasero.core.errors import BadInput, RaseroError
from rasero.core.records import ANCHOR, FINAL, Code, Erratum, Item, Json, Reply, Round, Sitting, Slot, now
from rasero.files.jsonl import json_text, storable
from rasero.study.migrations import migrate

_REPLY_COLUMNS = [column.name for column in fields(Reply)]
_reply_cells = attrgetter(*_REPLY_COLUMNS[:-1])
_TRY_COLUMNS = [*Slot._fields, *_REPLY_COLUMNS, "sitting", "request", "raw"]
_ADD_TRY = f"INSERT INTO tries ({', '.join(_TRY_COLUMNS)}) VALUES ({', '.join('?' * len(_TRY_COLUMNS))})"


class Store:
    def __init__(self, path: Path | str) -> None:
        self.path = path
        with self._explained():
            # A notebook's running event loop sends collection to another thread.
            self.db = sqlite3.connect(path, timeout=30, isolation_level=None, check_same_thread=False)
            migrate(self.db, path)
            self.db.execute("PRAGMA synchronous = NORMAL")

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._explained(), self.db:
            self.db.execute("BEGIN IMMEDIATE")
            yield

    def facts(self) -> Json:
        return {name: json.loads(value) for name, value in self._select("name, value FROM study")}

    def set_facts(self, facts: Json) -> None:
        for name, value in facts.items():
            self._write("INSERT OR REPLACE INTO study VALUES (?, ?)", name, json_text(value))

    def items(self) -> list[Item]:
        """As they were sealed, without errata."""
        rows = self._select("id, prompt, key, tags FROM items ORDER BY position")
        return [Item(id, prompt, json.loads(key), json.loads(tags)) for id, prompt, key, tags in rows]

    def key_seconds(self) -> dict[str, float]:
        return dict(self._select("id, seconds FROM items WHERE seconds IS NOT NULL"))

    def replace_items(self, timed: Iterable[tuple[Item, float | None]]) -> None:
        self._write("DELETE FROM items")
        self._write("DELETE FROM errata")
        self.db.executemany(
            "INSERT INTO items (id, prompt, key, tags, seconds) VALUES (?, ?, ?, ?, ?)",
            ((i.id, i.prompt, json_text(i.key), json_text(i.tags), seconds) for i, seconds in timed),
        )

    def errata(self) -> list[Erratum]:
        rows = self._select("item, key, reason, date FROM errata ORDER BY id")
        return [Erratum(item, json.loads(key), reason, date) for item, key, reason, date in rows]

    def add_erratum(self, item: str, key: Json, reason: str) -> None:
        self.append("errata", {"item": item, "key": json_text(key), "reason": reason, "date": now()})

    def subjects(self) -> dict[str, Json]:
        rows = self._select("name, settings FROM subjects ORDER BY position")
        return {name: json.loads(settings) for name, settings in rows}

    def set_subject(self, name: str, settings: Json) -> None:
        self._write(
            "INSERT INTO subjects (name, settings) VALUES (?1, ?2) ON CONFLICT (name) DO UPDATE SET settings = ?2",
            name,
            json_text(settings),
        )

    def sittings(self) -> list[Sitting]:
        rows = self._select("subject, started, ended, stopped, facts FROM sittings ORDER BY id")
        return [Sitting(name, start, end, why, json.loads(facts)) for name, start, end, why, facts in rows]

    def begin_sitting(self, subject: str, facts: Json) -> int:
        return self.append("sittings", {"subject": subject, "started": now(), "facts": json_text(facts)})

    def update_sitting(self, sitting: int, facts: Json, ended: str | None = None, stopped: str | None = None) -> None:
        change = "UPDATE sittings SET ended = ?, stopped = ?, facts = ? WHERE id = ?"
        self._write(change, ended, stopped, json_text(facts), sitting)

    def add_try(
        self, slot: Slot, reply: Reply, sitting: int | None = None, request: str | None = None, raw: str | None = None
    ) -> None:
        notes = json_text(reply.notes) if reply.notes else None
        self._write(_ADD_TRY, *slot, *_reply_cells(reply), notes, sitting, request, raw)

    def tries(self) -> Iterator[tuple[Slot, Reply]]:
        for row in self._select(f"subject, item, attempt, {', '.join(_REPLY_COLUMNS)} FROM tries ORDER BY id"):
            cells: list[Any] = [*row[3:-2], bool(row[-2]), json.loads(row[-1]) if row[-1] else None]
            yield Slot(*row[:3]), Reply(*cells)

    def replies(self) -> dict[Slot, Reply]:
        """For each slot that was tried, its final reply or else its latest try."""
        replies: dict[Slot, Reply] = {}
        for slot, reply in self.tries():
            if slot not in replies or replies[slot].status not in FINAL:
                replies[slot] = reply
        return replies

    def failed_tries(self) -> Counter[str]:
        """Errors, and timeouts that were asked again."""
        latest = "SELECT max(id) FROM tries GROUP BY subject, item, attempt"
        failed = f"status = 'error' OR (status = 'timeout' AND id NOT IN ({latest}))"
        return Counter(dict(self._select(f"subject, count(*) FROM tries WHERE {failed} GROUP BY 1")))

    def answered_request(self, subject: str) -> str | None:
        """One that brought a reply, other than an anchor's."""
        answered = f"subject = ? AND status != 'error' AND attempt != {ANCHOR} AND request IS NOT NULL"
        return next(
            (request for (request,) in self._select(f"request FROM tries WHERE {answered} LIMIT 1", subject)), None
        )

    def has_replies(self) -> bool:
        """Failed calls do not count: nothing was learnt from them, so the plan may still change."""
        return any(self._select("1 FROM tries WHERE status != 'error' LIMIT 1"))

    def subjects_with_collected_replies(self) -> set[str]:
        return {
            name for (name,) in self._select("DISTINCT subject FROM tries WHERE status != 'error' AND NOT imported")
        }

    def rounds(self) -> list[Round]:
        rows = self._select("id, codebook, locked, adjudicator FROM rounds ORDER BY id")
        return [Round(id, json.loads(codebook), locked, adjudicator) for id, codebook, locked, adjudicator in rows]

    def begin_round(self, codebook: Json) -> Round:
        return Round(self.append("rounds", {"codebook": json_text(codebook), "started": now()}), codebook, None, None)

    def lock_round(self, round: int, adjudicator: str | None) -> None:
        change = "UPDATE rounds SET locked = coalesce(locked, ?), adjudicator = coalesce(?, adjudicator) WHERE id = ?"
        self._write(change, now(), adjudicator, round)

    def codes(self) -> list[Code]:
        rows = self._select("round, coder, role, subject, item, attempt, codes, note, file FROM codes ORDER BY id")
        return [Code(row[0], row[1], row[2], Slot(*row[3:6]), json.loads(row[6]), row[7], row[8]) for row in rows]

    def add_code(self, code: Code) -> None:
        row = code._asdict() | code.slot._asdict() | {"codes": json_text(code.codes), "date": now()}
        del row["slot"]
        self.append("codes", row)

    def columns(self, table: str) -> list[str]:
        return [row[1] for row in self.db.execute(f"PRAGMA table_info({table})")]

    def rows(self, table: str) -> Iterator[Json]:
        columns = self.columns(table)
        return (dict(zip(columns, row, strict=True)) for row in self._select(f"* FROM {table} ORDER BY rowid"))

    def append(self, table: str, row: Json) -> int:
        return self._write(
            f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", *row.values()
        )

    def _select(self, query: str, *cells: object) -> Iterator[Any]:
        with self._explained():
            yield from self.db.execute(f"SELECT {query}", cells)

    def _write(self, statement: str, *cells: object) -> int:
        try:
            return self._execute(statement, cells)
        except sqlite3.DatabaseError as error:
            raise self._explanation(error) from error

    def _execute(self, statement: str, cells: Sequence[object]) -> int:
        try:
            return self.db.execute(statement, cells).lastrowid or 0
        except UnicodeEncodeError:
            return self._execute(statement, storable(list(cells)))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            raise self._explanation(error) from error

    def _explanation(self, error: sqlite3.DatabaseError) -> RaseroError:
        if isinstance(error, sqlite3.OperationalError):
            return RaseroError(
                f"{self.path}: {error}. Check that the disk has room and the folder is writable, "
                "then run again. What was stored is kept."
            )
        return BadInput(f"{self.path}: {error}. Restore it from a copy, or move it away to start afresh.")
