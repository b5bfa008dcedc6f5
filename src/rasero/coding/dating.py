"""When a coder saved a row: by its `saved` cell, or else by the date of its file."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from rasero.coding.history import date_of
from rasero.core.records import Code
from rasero.files.rows import Row

_EXACT, _SECOND, _DAY = timedelta(0), timedelta(seconds=1), timedelta(days=1)
_WORKBOOK_DATES = {
    "docProps/core.xml": re.compile(rb":modified\b[^<>]*>([^<>]+)"),  # xlsx
    "meta.xml": re.compile(rb"<dc:date>([^<>]+)"),  # ods
}


class Moment(NamedTuple):
    start: datetime
    span: timedelta
    """How much later it may have been. Workbooks keep whole seconds, and files copied together share a second."""

    def is_before(self, other: str) -> bool:
        """A day with no time is before `other` only if all of it is."""
        return self.start + (self.span if self.span == _DAY else _EXACT) < datetime.fromisoformat(other)

    def among(self, earlier: Sequence[Code]) -> str:
        """Gives the date to store. Where it is too rough to order two codes, the one imported later is the newer."""
        dates = [datetime.fromisoformat(date_of(code)) for code in earlier]
        level = [other for other in dates if _EXACT <= other - self.start < self.span]
        moment = max(level) + timedelta(milliseconds=1) if level else self.start
        return moment.isoformat(timespec="milliseconds")


def moment_in(row: Row) -> Moment | None:
    """Reads `saved`, in ISO 8601 or as a spreadsheet's date. None if it is empty or in any other form."""
    text = re.sub(r"\s*(?:UTC|GMT)$", "Z", str(row.cells.get("saved")).strip().upper())
    with suppress(ValueError):
        return _moment(date.fromisoformat(text).isoformat(), _DAY)
    return _moment(text, _EXACT)


def moment_of_file(path: Path) -> Moment | None:
    """Prefers the date inside a workbook, which mailing and copying leave as it is. None for a pipe."""
    if str(path) == "-" or not path.is_file():
        return None
    with suppress(BadZipFile), ZipFile(path) as archive:
        for part, pattern in _WORKBOOK_DATES.items():
            found = pattern.search(archive.read(part)) if part in archive.namelist() else None
            if found and (moment := _moment(found[1].decode(errors="replace").strip(), _SECOND)):
                return moment
    milliseconds = path.stat().st_mtime_ns // 10**6
    return Moment(datetime(1970, 1, 1, tzinfo=UTC) + timedelta(milliseconds=milliseconds), _SECOND)


def _moment(text: str, span: timedelta) -> Moment | None:
    """A time with no zone is in this computer's."""
    try:
        return Moment(datetime.fromisoformat(text).astimezone(UTC), span)
    except (ValueError, OverflowError, OSError):
        return None
