"""What became of each row of a coder's file, and the words that tell it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Literal

from rasero.core.errors import BadInput
from rasero.files.rows import Row

Fate = Literal["new", "changed", "unchanged", "older", "repeated", "unfinished", "empty", "retracted"]

_WORDS: dict[Fate, str] = {
    "new": "new",
    "changed": "changed",
    "unchanged": "already stored",
    "older": "older than what is stored",
    "repeated": "repeated in the file",
    "unfinished": "unfinished",
    "empty": "empty",
    "retracted": "for a retracted reply",
}
_WHY_LEFT_OUT: dict[Fate, str] = {
    "unfinished": "it has a note and no codes, so it was left out. Ask its coder to finish it.",
    "retracted": "it codes a reply that was retracted, so it was left out. To code the reply that replaces it, "
    "export new pages, or put today's date in a column named saved.",
}
_REASONS_SHOWN = 8


class Account:
    """Counts each row once. Rows that get the same remark are told together."""

    def __init__(self) -> None:
        self._fates = Counter[Fate]()
        self._remarks: dict[str, list[Row]] = defaultdict(list)
        self._refusals: dict[str, list[Row]] = defaultdict(list)

    def count(self, row: Row, fate: Fate) -> None:
        self._fates[fate] += 1
        if fate in _WHY_LEFT_OUT:
            self.remark(row, _WHY_LEFT_OUT[fate])

    def remark(self, row: Row, text: str) -> None:
        self._remarks[text].append(row)

    @contextmanager
    def refusing(self, row: Row) -> Iterator[None]:
        """Bad input found inside refuses this row, and is told later, with the file's other faults."""
        try:
            yield
        except BadInput as error:
            self._refusals[str(error)].append(row)

    def fates(self) -> dict[Fate, int]:
        return {fate: self._fates[fate] for fate in _WORDS}

    def warnings(self) -> list[str]:
        return list(_told(self._remarks))

    def raise_refusals(self) -> None:
        if not self._refusals:
            return
        reasons = list(_told(self._refusals))
        if len(reasons) > _REASONS_SHOWN:
            reasons[_REASONS_SHOWN:] = ["Mend these to see the other faults."]
        refused = sum(map(len, self._refusals.values()))
        total = f"Nothing of this file was imported. It has {summary(self.fates(), refused)}."
        raise BadInput("\n".join([*reasons, total]))


def summary(fates: Mapping[Fate, int], refused: int = 0) -> str:
    """Words the counts, as in "12 rows: 9 new, 3 empty"."""
    counts = {"refused": refused} | {_WORDS[fate]: count for fate, count in fates.items()}
    parts = ", ".join(f"{count} {words}" for words, count in counts.items() if count)
    return f"{_rows(sum(counts.values()))}: {parts}" if parts else "no rows"


def _told(rows_by_text: Mapping[str, list[Row]]) -> Iterator[str]:
    for text, (first, *others) in rows_by_text.items():
        places = ", ".join(row.place.rpartition(", ")[2] for row in others[:5]) + ("…" if len(others) > 5 else "")
        yield f"{first.place}: {text}" + (f" The same goes for {_rows(len(others))} more: {places}" if others else "")


def _rows(count: int) -> str:
    return f"{count} row{'' if count == 1 else 's'}"
