"""Mask credentials wherever a server echoes them: escaped, encoded, or split over the events of a stream."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from html import escape
from itertools import accumulate

from rasero.core.credential_fields import MASK

Span = tuple[int, int]

_PLACEHOLDER = re.compile(
    r"""(?:(?:sk|no|not|none|api|key|token|needed|required|used|dummy|fake|empty|placeholder|your|here|local|lm|studio
          |ollama|x{3}|abc123|1234(?:5|56|567|5678|56789|567890)?)(?:[-_ ]|$))+""",
    re.VERBOSE | re.IGNORECASE,
)
_STRING_FIELD = re.compile(r'"(\w++)"\s*+:\s*+"((?:[^"\\\n]++|\\.)*+)')
_TEXT_FIELDS = {"content", "text", "reasoning", "reasoning_content", "thinking", "refusal", "delta"}
_LANE = re.compile(r'"index"\s*:\s*[1-9]\d*|"thought"\s*:\s*true|"thinking"\s*:\s*\[')
"""Marks an event that belongs to another choice, or to the reasoning, though its field has the usual name."""


class Secrets:
    """The credentials of one route, or of one study."""

    def __init__(self, credentials: Iterable[str]) -> None:
        self.values = sorted(filter(_is_worth_hiding, set(credentials)), key=len, reverse=True)
        self._unmistakable = [value for value in self.values if not _could_be_innocent(value)]
        # No usual escaping touches letters and digits, so a plain search for a run of them rules a text out.
        self._cores = [max(re.findall("[A-Za-z0-9]*", value), key=len) for value in self._unmistakable]

    def hide(self, text: str) -> str:
        """Mask every credential in a text that no model wrote: an error, a header, a failed call's response."""
        return _masked(text, self._any) if self.values else text

    def hide_in_reply(self, text: str) -> str:
        """Mask credentials in a reply or its raw response. A dummy key such as "anything" is an ordinary word there."""
        return _masked(text, self._sure) if self._unmistakable else text

    def may_be_in(self, *texts: str | None) -> bool:
        """Tell quickly whether `hide_in_reply` is needed. Give it a raw response and the texts that it reads as."""
        return any(core in text for core in self._cores for text in texts if text)

    @cached_property
    def _any(self) -> re.Pattern[str]:
        return _pattern_of(self.values)

    @cached_property
    def _sure(self) -> re.Pattern[str]:
        return _pattern_of(self._unmistakable)


def _is_worth_hiding(value: str) -> bool:
    is_mixed = not (value.isalpha() or value.isdigit())
    return len(value) >= (6 if is_mixed else 8)


def _could_be_innocent(value: str) -> bool:
    is_word_or_number = (value.isalpha() or value.isdigit()) and len(value) < 16
    return len(value) < 8 or is_word_or_number or bool(_PLACEHOLDER.fullmatch(value))


def _pattern_of(values: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join("".join(map(_spellings, value)) for value in values))


def _spellings(character: str) -> str:
    """Match a character as it is, or as JSON, a URL or HTML writes it, even in JSON that is quoted in JSON."""
    code = ord(character)
    coded = rf"(?i:\\{{1,4}}u{code:04x}|%(?:25)?{code:02x}|&#x0*{code:x};|&#0*{code};)"
    if character.isalnum():
        return f"(?:{character}|{coded})"
    plain = "[ +]" if character == " " else re.escape(character)
    return rf"(?:{coded}|{re.escape(escape(character))}|\\{{0,3}}{plain})"


def _masked(text: str, pattern: re.Pattern[str]) -> str:
    """Mask whole echoes, then split ones. The mask goes where the echo starts, and all else stays byte for byte."""
    text = pattern.sub(MASK, text)
    cuts: dict[Span, str] = {}
    for pieces in _streamed_texts(text):
        for first, *rest in _echoes(text, pieces, pattern):
            cuts |= {first: MASK} | dict.fromkeys(rest, "")
    parts, position = [], 0
    for (start, end), filling in sorted(cuts.items()):
        parts += [text[position:start], filling]
        position = max(position, end)
    return "".join(parts) + text[position:]


def _streamed_texts(stream: str) -> Iterable[list[Span]]:
    """Find the pieces of each text that a reader could put together, in any dialect, even from a cut stream."""
    texts: dict[Hashable, list[Span]] = defaultdict(list)
    for line in re.finditer(r"[^\r\n]+", stream):
        lane = tuple(_LANE.findall(line[0]))
        for field in _STRING_FIELD.finditer(stream, *line.span()):
            if field[2]:
                texts[field[1]].append(field.span(2))
                texts[field[1], lane].append(field.span(2))
                if field[1] in _TEXT_FIELDS:
                    texts[lane].append(field.span(2))
    return texts.values()


def _echoes(stream: str, pieces: list[Span], pattern: re.Pattern[str]) -> Iterator[list[Span]]:
    """Find each credential in the joined pieces, and give the spans of the stream that hold its parts."""
    offsets = [0, *accumulate(end - start for start, end in pieces)]
    for echo in pattern.finditer("".join(stream[start:end] for start, end in pieces)):
        spans = []
        for number in range(bisect_right(offsets, echo.start()) - 1, bisect_right(offsets, echo.end() - 1)):
            start, end = pieces[number]
            shift = start - offsets[number]
            spans.append((max(start, echo.start() + shift), min(end, echo.end() + shift)))
        yield spans
