"""Cut a line into elements, in English and Spanish punctuation."""

import re
from collections.abc import Iterator

from rasero.core.words import Language
from rasero.grading.patterns import lazy

_AND = r" (?:and|y|e|&|\\&|then|luego) "
_SEMICOLON = "; ?"
_ARROW = r"→|⟶|➔|➜|➡|⇒|-{1,2}>|=>|\\(?:to|(?:long)?[rR]ightarrow)(?![a-zA-Z])"
_SPACED_COMMA = ", "
_COMMA = r",(?!\\!)"
_COMMA_BUT_DECIMAL = r"(?<!\d),|,(?!\d|\\!)"
_ROOTS = r",? (?:or|o|ó|u) (?=[^\W\d]\w{0,2} ?=)"
"""In `x = 2 or x = 3` both are answers."""
_LAST_RESORTS = (_AND, " ?> ?", " ?< ?", r"—|(?<=[^\W\d]) [-–/|] (?=[^\W\d])")
_OPENING_AND = lazy(r"^(?:and|y|e|then|luego) (?:(?:then|finally|luego|finalmente) )?(?![=<>+*/^]|- )")
_WORDS_ALONE = lazy(r"(?!.*\d \d{3}\b)[\w'&]++(?: [\w'&]++)++")
_RANK = lazy(r"(?:^|[,;]? )\(?(\d{1,3})[.)] ")
_CLOSING = {"(": ")", "[": "]", "{": "}", "\\{": "\\}"}
_MOST_ANDS = 4


def outside_brackets(text: str, separator: str) -> list[str]:
    """Cuts a text at each separator that no bracket holds."""
    parts: list[str] = []
    depth = start = 0
    for mark in re.finditer(rf"(?P<cut>{separator})|(?P<opens>[(\[{{])|[)\]}}]", text):
        if mark.lastgroup != "cut":
            depth = depth + 1 if mark.lastgroup else max(0, depth - 1)
        elif not depth:
            parts.append(text[start : mark.start()].strip())
            start = mark.end()
    return [*parts, text[start:].strip()]


def unbracketed(text: str, openings: tuple[str, ...]) -> str:
    """Takes off one pair of brackets, if it holds the whole text."""
    for opening in openings:
        closing = _CLOSING[opening]
        if text.startswith(opening) and text.endswith(closing):
            inside = text[len(opening) : -len(closing)]
            depth = 0
            for bracket in re.findall(r"[()\[\]{}]", inside):
                depth += 1 if bracket in "([{" else -1
                if depth < 0:
                    return text
            return inside.strip()
    return text


def key_elements(text: str, language: Language) -> list[str]:
    """Cuts a key in one way only: at its semicolons, or else at its commas."""
    commas = (_SPACED_COMMA, _COMMA_BUT_DECIMAL if language == "es" and text.count(",") == 1 else _COMMA)
    for separator in (_SEMICOLON, *commas):
        if len(parts := outside_brackets(text, separator)) > 1:
            return [*parts[:-1], _OPENING_AND.sub("", parts[-1])]
    return [text]


def cuttings(text: str, language: Language) -> Iterator[list[str]]:
    """Gives the ways of cutting an answer, the likeliest first: "and" may join two elements, or be part of one."""
    ranks = _RANK.split(text)
    if len(ranks) > 3 and not ranks[0] and ranks[1::2] == [str(n + 1) for n in range(len(ranks) // 2)]:
        yield ranks[2::2]
    separators = [_SEMICOLON, _ARROW, f"{_ROOTS}|{_COMMA_BUT_DECIMAL}"]
    # In Spanish, beside "; " or ", ", a comma between digits can only be a decimal mark.
    if ";" not in text and (language != "es" or ", " not in text):
        separators.append(_COMMA)
    separators.append(_SPACED_COMMA)
    for separator in (*separators, *_LAST_RESORTS):
        *first, last = outside_brackets(text, separator)
        if first:
            yield [_OPENING_AND.sub("", part) for part in (*first, last)]
            for joint in list(re.finditer(_AND, last))[:_MOST_ANDS]:
                yield [*first, last[: joint.start()], last[joint.end() :]]
    if _WORDS_ALONE.fullmatch(text):
        yield text.split()
    yield [text]
