"""Which of a coder's codes counts, and in what order coders stand. Neither hangs on the order of importing."""

import json
import re
from collections.abc import Iterable, Sequence

from rasero.core.records import Code


def newest(codes: Sequence[Code]) -> Code:
    """Picks the code that counts among several for one reply, which are given in the order of importing.

    A code with no date counts as saved when it was imported.
    """
    dated = [code for code in codes if code.saved]
    undated = [code for code in codes if not code.saved]
    return max([*dated, *undated[-1:]], key=recency)


def say_the_same(one: Code, other: Code) -> bool:
    return (one.codes, one.note) == (other.codes, other.note)


def date_of(code: Code) -> str:
    return code.saved or code.imported


def recency(code: Code) -> tuple[str, int, str, str]:
    """Sorts by date. A tie goes to the code with more fields, and then by its text, only to be the same each time."""
    return date_of(code), len(code.codes), json.dumps(code.codes, sort_keys=True), code.note or ""


def with_one_spelling(codes: Sequence[Code]) -> list[Code]:
    """Gives one name to a coder who wrote it in several cases, so that one person never counts as two."""
    spellings: dict[str, str] = {}
    for name in sorted({code.coder for code in codes}):
        spellings.setdefault(name.casefold(), name)
    return [code._replace(coder=spellings[code.coder.casefold()]) for code in codes]


def coders_in_order(codes: Sequence[Code]) -> list[str]:
    """Lists the coders by name. Those whom release 0.1.0 numbered come first, and so keep their numbers."""
    numbered = dict.fromkeys(code.coder for code in codes if code.legacy)
    return [*numbered, *by_name({code.coder for code in codes} - set(numbered))]


def by_name(names: Iterable[str]) -> list[str]:
    """Sorts names whatever their case, with coder-2 before coder-10."""

    def padded(name: str) -> tuple[str, str]:
        return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()), name.casefold()

    return sorted(names, key=padded)
