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
_DAY_FORMS = ("%Y/%m/%d", "%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%m-%d-%Y", "%d.%m.%Y")
_CLOCK_FORMS = ("%H:%M", "%H:%M:%S", "%I:%M %p", "%I:%M:%S %p")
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
    """Reads `saved`. None if it is empty, is no date, or may be two, as 01/02/2026 may."""
    if not row.given("saved"):
        return None
    text = re.sub(r"\s*(?:UTC|GMT)$", "Z", str(row.cells["saved"]).strip().upper())
    return _day_or_moment(text) or _day_or_moment(_year_first(text))


def _day_or_moment(text: str) -> Moment | None:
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


def _year_first(text: str) -> str:
    """Turns a date that a spreadsheet rewrote back into ISO 8601, if it can be read in only one way."""
    day, _, clock = text.partition(" ")
    days, clocks = _readings(day, _DAY_FORMS), _readings(clock, _CLOCK_FORMS)
    if len(days) != 1 or (clock and not clocks):
        return text
    return f"{days.pop().date()} {clocks.pop().time() if clocks else ''}".strip()


def _readings(text: str, forms: Sequence[str]) -> set[datetime]:
    readings = set()
    for form in forms:
        with suppress(ValueError):
            readings.add(datetime.strptime(text, form))
    return readings


def _moment(text: str, span: timedelta) -> Moment | None:
    """A time with no zone is in this computer's."""
    try:
        return Moment(datetime.fromisoformat(text).astimezone(UTC), span)
    except (ValueError, OverflowError, OSError):
        return None
