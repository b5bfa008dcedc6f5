"""A reply made ready for searching, and what a search finds in it."""

import re
from collections.abc import Iterator, Mapping
from itertools import repeat
from typing import NamedTuple

from rasero.grading.patterns import lazy

MOST_MATCHES = 20
"""How many of a rule's matches are read, from the last one back. Each may cost a pass over the reply."""

DECORATION = lazy(
    r"(?:```[a-z]*+|\\(?:begin|end)\{[a-z*]++\}|\\[\[\]()]|</?(?:b|strong|em|p|br|h\d)>|-{3,}+"
    r"|[\s*_`#>${}:\u2700-\u27bf\U0001f300-\U0001faff\ufe0f])*+"
)
_LINE_OPENING = lazy(
    r"(?:[\s*_`#>$•\-\u2b50\u2700-\u27bf\U0001f300-\U0001faff\ufe0f]|<[a-z]++\d?>|\\text[a-z]*+\{|\\[\[(])*+"
)
_BULLET = lazy(r"^\s*+(?:(?:[-*+•]|>++|1[.)])\s++)++")
_ITEM = lazy(r" *+(?:(?:[-*+•]|\d{1,3}[.)]) ++|(?=[*(]{0,3}[A-J][.)][* ]))")
"""What opens an item of a list. An option's letter is part of what the item says."""
_ALTERNATIVE = lazy(
    r"(?m)\n(?:\s*+(?i:or|o|ó)\s++(?:(?i:maybe|perhaps|quizás?|tal vez) )?(?P<value>\S{1,40})|(?P<letter>[A-J])) *+$"
)
"""A line that only adds a value or an option's letter to the answer above it."""
_DISPLAY_MARK = lazy(r"\$\$|(?<!\\)\\[\[\]]|\\(?:begin|end)(?=\{(?:align|equation|gather)\*?\})")
_LEAD_IN = lazy(r"\b(?:is|are|es|son)[*_ ]*+:[*_ ]*+$")
_SIGN_OFF = lazy(r"I hope it is correct|</answer>|</respuesta>|</response>")
_MOST_LINES = 200
_MOST_PLACES = 20_000


class Found(NamedTuple):
    """An answer, and where it stands in the reply's readable text."""

    text: str
    end: int
    bare: bool = False
    """No label or box marks it: the reply is this one line, and must be nothing but a value."""
    rule: str = ""
    """The name of the rule that found it."""
    start: int = 0


class Scan:
    """A reply's readable text, with a copy in lower case in which every character keeps its place."""

    def __init__(self, text: str, marker: str | None = None) -> None:
        self.text = text
        self.lower = lowered(text)
        self.marker = marker.strip() if marker else ""
        self._places: dict[str, list[int]] = {}

    def places(self, word: str) -> list[int]:
        """Gives each place of a lower-case word, from the last one back. The rules share one search for it."""
        if word not in self._places:
            places = self._places[word] = []
            at = self.lower.rfind(word)
            while at >= 0 and len(places) < _MOST_PLACES:
                places.append(at)
                at = self.lower.rfind(word, 0, at)
        return self._places[word]

    def holds(self, phrase: str) -> bool:
        """Says whether a lower-case phrase is there. It needs no search if a word of it is known not to be."""
        ruled_out = any(word in phrase for word, places in self._places.items() if not places)
        return not ruled_out and phrase in self.lower

    def matches(self, patterns: Mapping[str, re.Pattern[str]]) -> list[re.Match[str]]:
        """Gives the last matches of lower-case patterns, the latest first. Each is filed under its first word."""
        found: list[re.Match[str]] = []
        for word, pattern in patterns.items():
            if places := self.places(word):
                found += filter(None, map(pattern.match, repeat(self.lower), places))
        return sorted(found, key=re.Match.end, reverse=True)[:MOST_MATCHES] if len(found) > 1 else found

    def starts_line(self, at: int) -> bool:
        """Says whether only decoration stands before this place on its line."""
        before = self.text[max(0, at - 40) : at]
        return ("\n" in before or at <= 40) and bool(_LINE_OPENING.fullmatch(before.rpartition("\n")[2]))

    def says_more(self, at: int) -> bool:
        """Says whether anything but decoration follows this place."""
        return not DECORATION.fullmatch(self.text, at)

    def line_from(self, start: int) -> Found:
        """Gives the first line from `start` that says anything. A display formula or a list counts as one line."""
        text = self.text
        in_display = text.count("$$", text.rfind("\n\n", 0, start) + 1, start) % 2 == 1 and text.find("$$", start) >= 0
        said: list[str] = []
        end = start - 1
        for number, line in enumerate(lines(text, start, _MOST_LINES)):
            end += len(line) + 1
            for mark in _DISPLAY_MARK.findall(line):
                in_display = not in_display if mark == "$$" else mark in ("\\[", "\\begin")
            if not DECORATION.fullmatch(line):
                said.append(line if number == 0 or in_display else _BULLET.sub("", line))
            if said and not in_display and not _LEAD_IN.search(said[-1][-20:]):
                if number and end < len(text):
                    for item in _further_items(line, text, end + 1):
                        said[-1] = f"{said[-1].rstrip(' ,;')}; {item.string[item.end() :]}"
                        end += len(item.string) + 1
                if end < len(text) and (more := _ALTERNATIVE.match(text, end)):
                    said.append(f"or {more['value']}" if more["value"] else f", {more['letter']}")
                    end = more.end()
                break
        return Found(_SIGN_OFF.split(" ".join(said), maxsplit=1)[0].strip(), end, start=start)


def _further_items(first: str, text: str, start: int) -> Iterator[re.Match[str]]:
    """Gives the items from `start` that go on with the list that `first` opens, but none nested in another."""
    if first.endswith("\\]") or not _ITEM.match(first):
        return
    indent = len(first) - len(first.lstrip())
    for line in lines(text, start, _MOST_LINES):
        if len(line) - len(line.lstrip()) != indent or not (item := _ITEM.match(line)):
            return
        yield item


def lines(text: str, start: int = 0, most: int = -1) -> Iterator[str]:
    """Gives what `text[start:].split("\\n", most)` would, one line at a time: few of them are ever read."""
    while most and (end := text.find("\n", start)) >= 0:
        yield text[start:end]
        start, most = end + 1, most - 1
    yield text[start:]


def lowered(text: str) -> str:
    """Puts the letters of English and Spanish in lower case."""
    if text.isascii():
        return text.lower()
    # Far faster than `str.lower`, which also makes some texts longer.
    lower = text.encode(errors="surrogatepass").lower().decode(errors="surrogatepass")
    for capital in "ÁÉÍÓÚÑ":
        if capital in lower:
            lower = lower.replace(capital, capital.lower())
    return lower
