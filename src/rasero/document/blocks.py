"""The blocks of a report. `document/saving/` makes files of the tables and charts."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from urllib.parse import urlencode


class Cell(NamedTuple):
    text: str
    link: str | None = None
    aside: str | None = None
    """Set small, under the text: an interval, a method."""
    alert: bool = False


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell | str]]
    note: str = ""
    prose: bool = False
    """The cells are sentences, not figures."""
    folded: bool = False
    """A page keeps the rows one click away, because a picture already shows them."""

    def unlinked(self) -> "Table":
        rows = [[c if isinstance(c, str) else c._replace(link=None) for c in row] for row in self.rows]
        return replace(self, rows=rows)


@dataclass(frozen=True)
class Chart:
    title: str
    svg: str
    """Made by `Svg`, which escapes all text."""
    note: str = ""


@dataclass(frozen=True)
class Bullets:
    points: Sequence[Cell | str]


@dataclass(frozen=True)
class Quote:
    title: str
    pieces: Sequence[tuple[str, bool]]
    """The text, in pieces, each with whether to underline it."""


Block = str | Table | Chart | Bullets | Quote


@dataclass(frozen=True)
class Section:
    id: str
    title: str
    blocks: list[Block] = field(default_factory=list)


def replies_link(**wanted: object) -> str:
    """Leads to the replies with this subject, item, verdict, status, reason, tag or facet. A list means any."""
    return "#replies?" + urlencode({name: value for name, value in wanted.items() if value is not None}, doseq=True)
