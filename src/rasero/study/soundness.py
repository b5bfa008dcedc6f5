"""Notice a lost or damaged study.db before anything is written to its folder."""

import mmap
import re
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from rasero.core.errors import BadInput
from rasero.study.connections import explanation, reader
from rasero.study.mark import Mark, beside, mark_of, read_mark
from rasero.study.migrations import format_of, view_as_current

_SMALLEST_PAGE = 512
_REPLY_IN_REPORT = re.compile(rb'", ?\d+, ?-?\d+, ?"(?:ok|truncated|refused|timeout)", ?"')
"""In the page's data, a reply's row starts with its subject, item, attempt and status."""


def check_soundness(path: Path) -> str | None:
    """Raises BadInput if work seems lost. Returns a warning if it only may be."""
    mark = read_mark(path)  # first, because a run in progress stores a try before it notes it
    logs = [log for log in (beside(path, "wal"), beside(path, "shm")) if log.exists()]
    if not path.exists():
        _refuse_beside_earlier_work(path, "is missing", mark, logs)
        if mark or path.with_name(".lock").exists():
            return f"{path} is gone, so the study starts afresh, with a new seal and no replies."
        return None
    # SQLite is not shown a file this short: it would take it for a new one, and delete its log.
    if not (size := path.stat().st_size):
        _refuse_beside_earlier_work(path, "is empty", mark, logs)
        return None
    if size < _SMALLEST_PAGE:
        raise _refusal(path, "is cut short", _signs(path, mark, logs))
    try:
        # A run in progress may need its readers to write to the index, so there is a second try.
        with suppress(sqlite3.OperationalError):
            return _check_file(path, mark, logs, spare_index=True)
        return _check_file(path, mark, logs, spare_index=False)
    except sqlite3.OperationalError as error:
        raise explanation(error, path) from error
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if (index := beside(path, "shm")) not in logs:
            with suppress(OSError):
                index.unlink()
        raise _refusal(path, f"is damaged or cut short ({error})", _signs(path, mark, logs)) from error


def _check_file(path: Path, mark: Mark | None, logs: list[Path], spare_index: bool) -> str | None:
    with closing(reader(path, spare_index=spare_index)) as db:
        _check_pages(db, path, logs)
        return _check_contents(db, path, mark, logs)


def _check_pages(db: sqlite3.Connection, path: Path, logs: list[Path]) -> None:
    has_tables = format_of(db, path) > 0
    size, page_size = path.stat().st_size, db.execute("PRAGMA page_size").fetchone()[0]
    if size and not has_tables:  # what a kill left of a young study of format 1 or 2, once its log is lost
        raise sqlite3.DatabaseError(f"it has no tables: they may all be in {beside(path, 'wal').name}")
    if size % page_size and beside(path, "wal") not in logs:  # SQLite would fill the rest with zeros
        raise sqlite3.DatabaseError("it ends within a page")
    if (finding := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
        raise sqlite3.DatabaseError(finding.splitlines()[-1])


def _check_contents(db: sqlite3.Connection, path: Path, mark: Mark | None, logs: list[Path]) -> str | None:
    view_as_current(db, path)
    held, log = mark_of(db).tries, beside(path, "wal")
    if mark and held < mark.tries:
        raise BadInput(
            f"{path} holds {held} tries, but {mark.tries} were stored. Either {log.name} was left behind, or this is "
            f"an older copy. Nothing was changed. Put back the study's latest {path.name} and {log.name}. To go on "
            f"without those tries, which `run` would ask for again, delete {beside(path, 'mark').name}."
        )
    if not held:
        index_of_a_lost_log = [] if mark or log in logs else logs
        _refuse_beside_earlier_work(path, "holds no replies", None, index_of_a_lost_log)
    latest = "SELECT max(id) FROM sittings GROUP BY subject"
    was_killed = db.execute(f"SELECT 1 FROM sittings WHERE ended IS NULL AND id IN ({latest})").fetchone()
    if not mark and log not in logs and (was_killed or logs):
        return (
            f"{path}: its last run did not end, and there is no {log.name} beside it. If you copied the study, copy "
            f"it again with {log.name}, which may hold the last replies."
        )
    return None


def _refuse_beside_earlier_work(path: Path, state: str, mark: Mark | None, logs: list[Path]) -> None:
    if signs := _signs(path, mark, logs):
        raise _refusal(path, state, signs)


def _signs(path: Path, mark: Mark | None, logs: list[Path]) -> list[str]:
    """The files that show earlier work. Deleting study.db is a fair way to undo a plan or an import."""
    signs = list(logs)
    if mark and (mark.costly or (mark.tries and path.exists())):
        signs.append(beside(path, "mark"))
    if _lists_replies(report := path.with_name("report.html")):
        signs.append(report)
    return [sign.name for sign in signs]


def _lists_replies(report: Path) -> bool:
    try:
        with report.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as page:
            return bool(_REPLY_IN_REPORT.search(page))
    except (OSError, ValueError):  # there is no such file, or it is empty
        return False


def _refusal(path: Path, state: str, signs: list[str]) -> BadInput:
    evidence = f", and the folder shows earlier work ({', '.join(signs)})" if signs else ""
    in_the_way = [path.name, *signs] if path.exists() else signs
    return BadInput(
        f"{path} {state}{evidence}. Nothing was changed. Restore it from a copy, with the "
        f"{beside(path, 'wal').name} that goes with it, if any. To start afresh, and ask for every reply again, "
        f"move these out of the folder: {', '.join(in_the_way)}."
    )
