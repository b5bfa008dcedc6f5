"""A plain spelling of a text, to look for names in, with the way back to the text as it was written."""

import html
import re
import unicodedata
from array import array
from functools import lru_cache
from urllib.parse import unquote

SEAM = "\0"
"""Stands for Markdown or an invisible space, which may fall between two words or inside one."""

_WINDOW = 64
_PIECE = re.compile(
    r"(?P<plain>(?:[A-Za-z0-9.,]++(?: (?=[A-Za-z0-9]))?)++)"
    r"|(?P<tag></?(?:b|i|u|s|em|strong|code|span|mark|wbr)/?>)"
    r"|(?P<entity>&#?\w{2,8};)"
    r"|(?P<percent>%[2-7][0-9A-F]|%[CD][0-9A-F]%[89AB][0-9A-F]|%E[0-9A-F](?:%[89AB][0-9A-F]){2})"
    r"|.",
    re.DOTALL,
)
_STAND_INS = {
    **dict.fromkeys("*`~\\\u200b\ufeff\u2060\u3164", SEAM),
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-"),
    **dict.fromkeys("\u2018\u2019", "'"),
    **{"ñ": "ñ", "Ñ": "Ñ", "ß": "ss", "ı": "i", "ø": "o", "Ø": "O", "ł": "l", "Ł": "L", "ς": "σ"},
    # Cyrillic and Greek letters that look like Latin ones.
    **dict(zip("аеорсухіАЕОРСУХІМТКНВмткнвοΟ", "aeopcyxiAEOPCYXIMTKHBmtkhboO", strict=True)),
}
_TILDE = "\u0303"
_SPACED_SCRIPTS_END = "\u0590"


class Folded:
    """The text without accents, wide letters, invisible characters or runs of spaces. Ñ stays a letter of its own."""

    def __init__(self, original: str) -> None:
        self.original = original
        pieces: list[str] = []
        self._starts, self._ends = array("q"), array("q")
        for found in _PIECE.finditer(original):
            start, end = found.span()
            if found["plain"]:
                pieces.append(found[0])
                self._starts.extend(range(start, end))
                self._ends.extend(range(start + 1, end + 1))
                continue
            piece, last = "".join(map(_plain, _decoded(found))), pieces[-1][-1] if pieces else ""
            if piece and not (piece == last and piece in (" ", SEAM)):
                pieces.append(piece)
                self._starts.extend([start] * len(piece))
                self._ends.extend([end] * len(piece))
            elif last and unicodedata.category(found[0][0]) == "Mn":  # an accent belongs to its letter
                self._ends[-1] = end
                if found[0] == _TILDE and last in "nN":
                    pieces[-1] = pieces[-1][:-1] + ("ñ" if last == "n" else "Ñ")
        self.cased = "".join(pieces)
        self.lower = self.cased.lower()

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where a stretch of the folded text stands in the original."""
        return self._starts[start], self._ends[end - 1]

    def before(self, position: int) -> str:
        """The last few words before a place, in lower case. The start of the text reads as a new line."""
        words = self.lower[max(0, position - _WINDOW) : position].replace(SEAM, "")
        return words if position > _WINDOW else f"\n{words}"

    def after(self, position: int) -> str:
        return self.lower[position : position + _WINDOW].replace(SEAM, "")


def is_spelt(character: str) -> bool:
    """Says whether it is a letter or digit of a script that parts its words with spaces, as Chinese does not."""
    return character.isalnum() and character < _SPACED_SCRIPTS_END


def _decoded(piece: re.Match[str]) -> str:
    if piece["tag"]:
        return SEAM
    if piece["entity"]:
        return html.unescape(piece[0])
    return unquote(piece[0]) if piece["percent"] else piece[0]


@lru_cache(maxsize=8192)
def _plain(character: str) -> str:
    if character in _STAND_INS:
        return _STAND_INS[character]
    if character.isspace():
        return "\n" if character in "\n\u2028\u2029" else " "
    category, parts = unicodedata.category(character), unicodedata.normalize("NFKD", character)
    if category in ("Mn", "Me", "Cf"):
        return ""
    if category == "No" or (category == "So" and len(parts) > 1):  # a footnote's ² or a ™ is no part of a word
        return "·"
    return character if parts == character else "".join(map(_plain, parts))
