"""The database's format. A released migration is never edited: a change is a new one at the end."""

import sqlite3
from contextlib import suppress

from rasero.core.errors import BadInput
from rasero.core.progress import tracked
from rasero.study.raw import SHORT, packed

APPLICATION_ID = 0x52415345  # "RASE"

MIGRATIONS = [
    # 1: the plan and every try
    """
    CREATE TABLE study (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE items (
        position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, prompt TEXT NOT NULL,
        key TEXT NOT NULL, tags TEXT NOT NULL, seconds REAL
    );
    CREATE TABLE errata (
        id INTEGER PRIMARY KEY, item TEXT NOT NULL, key TEXT NOT NULL, reason TEXT NOT NULL, date TEXT NOT NULL
    );
    CREATE TABLE subjects (position INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, settings TEXT NOT NULL);
    CREATE TABLE sittings (
        id INTEGER PRIMARY KEY, subject TEXT NOT NULL, started TEXT NOT NULL, ended TEXT,
        stopped TEXT, facts TEXT NOT NULL
    );
    CREATE TABLE tries (
        id INTEGER PRIMARY KEY, subject TEXT NOT NULL, item TEXT NOT NULL, attempt INTEGER NOT NULL,
        sitting INTEGER, status TEXT NOT NULL, response TEXT NOT NULL, reasoning TEXT, finish_reason TEXT,
        version TEXT, input_tokens INTEGER, output_tokens INTEGER, cached_tokens INTEGER,
        reasoning_tokens INTEGER, cost REAL, seconds REAL, date TEXT, error TEXT,
        imported INTEGER NOT NULL, notes TEXT, request TEXT, raw TEXT
    );
    CREATE UNIQUE INDEX one_final_reply ON tries (subject, item, attempt)
        WHERE status IN ('ok', 'truncated', 'refused')
    """,
    # 2: blind coding
    """
    CREATE TABLE rounds (
        id INTEGER PRIMARY KEY, codebook TEXT NOT NULL, started TEXT NOT NULL, locked TEXT, adjudicator TEXT
    );
    CREATE TABLE codes (
        id INTEGER PRIMARY KEY, round INTEGER NOT NULL, coder TEXT NOT NULL, role TEXT NOT NULL,
        subject TEXT NOT NULL, item TEXT NOT NULL, attempt INTEGER NOT NULL,
        codes TEXT NOT NULL, note TEXT, file TEXT NOT NULL, date TEXT NOT NULL
    )
    """,
    # 3: turns that call a tool, retractions, and when a code was saved. Also, tries.raw may be a compressed BLOB
    """
    CREATE TABLE tool_results (
        id INTEGER PRIMARY KEY, turn INTEGER NOT NULL, call INTEGER NOT NULL, outcome TEXT NOT NULL,
        seconds REAL NOT NULL, replay TEXT, output TEXT NOT NULL, UNIQUE (turn, call)
    );
    ALTER TABLE codes ADD COLUMN saved TEXT;
    ALTER TABLE codes ADD COLUMN legacy INTEGER NOT NULL DEFAULT 1;
    CREATE TABLE retractions (
        id INTEGER PRIMARY KEY, reply INTEGER NOT NULL UNIQUE, reason TEXT NOT NULL, date TEXT NOT NULL,
        last_code INTEGER NOT NULL
    );
    DROP INDEX one_final_reply;
    CREATE INDEX final_replies ON tries (subject, item, attempt) WHERE status IN ('ok', 'truncated', 'refused');
    CREATE TRIGGER one_final_reply BEFORE INSERT ON tries WHEN NEW.status IN ('ok', 'truncated', 'refused') AND EXISTS (
        SELECT 1 FROM tries WHERE subject = NEW.subject AND item = NEW.item AND attempt = NEW.attempt
        AND status IN ('ok', 'truncated', 'refused') AND id NOT IN (SELECT reply FROM retractions)
    ) BEGIN SELECT RAISE(ABORT, 'this place already has its reply'); END;
    CREATE INDEX turns ON tries (subject, item, attempt) WHERE status = 'called'
    """,
]

FORMAT = len(MIGRATIONS)
_FEW_PAGES = 100
_STATEMENT_END = ";\n"


def migrate(db: sqlite3.Connection, source: object) -> None:
    """Brings the database to the current format, whole or not at all."""
    if not format_of(db, source):  # before there is a log, so that the file itself always has its tables
        _apply_migrations(db, source)
    db.execute("PRAGMA journal_mode = WAL")
    if format_of(db, source) < FORMAT:
        _apply_migrations(db, source)
    _give_back_room(db)


def view_as_current(db: sqlite3.Connection, source: object) -> None:
    """Lets a connection read an earlier format in place: the tables that it lacks are temporary, and empty."""
    for script in MIGRATIONS[format_of(db, source) :]:
        for statement in script.split(_STATEMENT_END):
            if "CREATE TABLE" in statement:
                db.execute(statement.replace("CREATE TABLE", "CREATE TEMP TABLE"))


def _apply_migrations(db: sqlite3.Connection, source: object) -> None:
    db.execute("PRAGMA secure_delete = FAST")  # or some builds write zeros to the log for every page freed
    with db:
        db.execute("BEGIN IMMEDIATE")
        # Read again under the lock: another process may have just done this.
        for script in MIGRATIONS[format_of(db, source) :]:
            for statement in script.split(_STATEMENT_END):
                db.execute(statement)
        _compress_raw_responses(db)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {FORMAT}")


def _compress_raw_responses(db: sqlite3.Connection) -> None:
    ids = [id for (id,) in db.execute("SELECT id FROM tries WHERE typeof(raw) = 'text'")]
    for id in tracked(ids, "Compressing raw responses"):
        [raw] = db.execute("SELECT raw FROM tries WHERE id = ?", [id]).fetchone()
        if len(raw) >= SHORT:
            db.execute("UPDATE tries SET raw = ? WHERE id = ?", [packed(raw), id])


def _give_back_room(db: sqlite3.Connection) -> None:
    """Shrinks a file that is mostly free pages. If the disk has no room for that, a later command does it."""
    free, pages = db.execute("SELECT * FROM pragma_freelist_count, pragma_page_count").fetchone()
    if free > max(pages // 2, _FEW_PAGES):
        with suppress(sqlite3.OperationalError):
            db.execute("VACUUM")
            db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()


def format_of(db: sqlite3.Connection, source: object) -> int:
    version, application, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if tables and application != APPLICATION_ID:
        raise BadInput(f"{source}: this database is not a Rasero study. Move it out of the folder.")
    if version > FORMAT:
        raise BadInput(f"{source}: written in format {version}, and this Rasero reads up to {FORMAT}. Upgrade it.")
    return int(version)
