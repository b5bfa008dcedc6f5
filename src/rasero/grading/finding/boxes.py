r"""Answers in `\boxed{}`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rasero.grading.finding.scan import MOST_MATCHES, Found, Scan
from rasero.grading.patterns import lazy

_OPENING = lazy(r"\\(?:boxed|fbox)\s*+\{")
_BRACE = lazy(r"\\[\\{}]|[{}]")
_SIGN = lazy(r"[$(=] ?-$")
_ENCLOSING = lazy(r"(?:\\[dt]?frac(?:\{[^{}]{0,20}\})?|\\sqrt|\^)\{ ?$")
_DENIALS = (" is not", " isn't", " cannot be", " no es")
_TAIL = lazy(
    r"""(?:[ $]|\\[,; ])*+(
        \\?%
      | (?:\\times|\\cdot|×)\ *+10\^(?:\{[-+\d]++\}|\d)
      | \\pi\b | \\sqrt\ ?(?:\{[^{}]{1,20}\}|\d)      # a factor
      | \^(?:\{[-+]?\d++\}|\d)                        # a power
    )""",
    re.VERBOSE,
)
_SPACING = lazy(r"\\(?:q?quad|text[a-z]*+|[,;: ()\[\]\\])|[\s${}*&]")
_OR = r"(?:or|o|u|ó)(?: (?:maybe|perhaps|possibly|quiz[aá]s?|tal vez|bien))?"
_LISTING = lazy(r"[,;]? ?(?:(?:and|y|e)\b ?)?(?:[a-z](?:_ ?\w)? ?=)?")
_OFFERING = lazy(rf"[,;(]? ?{_OR}\b[^.]*+|[^.]*\b(?:or|o bien|alternatively)\b[^.]*+")
_UNBOXED_OFFER = lazy(rf"[,(]? ?{_OR} (-?\d[\d.,/]*+(?: ?\\?%)?|\(?[A-J]\b\)?)")
_CLOSING_BOX = lazy(r"(?<=\\[(\[]|\[\s| \$)\\boxed\{((?:[^{}\\\n]|\\[a-z]|\{\w++\})++)\}\s?(?:\\[)\]]|\$)\.?\s*+")
"""A box that fills a formula at the very end of a reply."""
_LONGEST_GAP = 80
_LONGEST_BOX = 300_000
_AFTER_UNCLOSED = 20_000
"""After a box that never closes, only this much of the reply's end is searched for another."""


class Box(NamedTuple):
    opening: int
    end: int
    value: str


def has_box(scan: Scan, start: int = 0) -> bool:
    """Says whether a box opens after this place."""
    return bool(_next_opening(scan.text, start))


def _next_opening(text: str, start: int) -> re.Match[str] | None:
    at = text.find("box", start)  # much faster than trying the pattern at every backslash
    return _OPENING.search(text, max(start, at - len("\\f"))) if at >= 0 else None


def boxes(scan: Scan) -> Iterator[Found]:
    """Finds boxes. Those that stand side by side are one answer: a list, or a hedge."""
    text = scan.text
    remaining = closed_boxes(text)
    for _ in range(MOST_MATCHES):
        if not remaining:
            return
        first = last = remaining.pop()
        values = {last.value}
        parts = [_offer_after(text, last.end), last.value]
        while remaining and (joint := _joint(text[remaining[-1].end : first.opening])):
            first = remaining.pop()
            values.add(first.value)
            parts += [joint, first.value]
        said = "".join(reversed(parts if len(values) > 1 else parts[:2]))
        yield Found(said, last.end, start=last.opening + 1)


def sole_closing_box(text: str) -> Found | None:
    """Finds what `boxes` would, in the usual case: the reply has one box, and ends in it."""
    opening = text.find("box") - 1
    box = _CLOSING_BOX.fullmatch(text, opening) if opening > 0 else None
    if not box or "box" in box[1] or not (value := box[1].strip()):
        return None
    end = box.end(1) + 1
    return Found(_with_surroundings(value, text, opening, end), end, rule="box", start=opening + 1)


def closed_boxes(text: str) -> list[Box]:
    found: list[Box] = []
    end = 0
    for _ in range(MOST_MATCHES):  # bounds the passes that unclosed boxes cost
        while (opening := _next_opening(text, end)) and (closing := _closing(text, opening.end())):
            end = closing
            if value := text[opening.end() : end - 1].replace("\n", " ").strip():
                found.append(Box(opening.start(), end, _with_surroundings(value, text, opening.start(), end)))
        if not opening:
            break
        end = max(opening.end(), len(text) - _AFTER_UNCLOSED)
    return found


def _closing(text: str, start: int) -> int | None:
    depth = 1
    for brace in _BRACE.finditer(text, start, start + _LONGEST_BOX):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            return brace.end()
    return None


def _with_surroundings(value: str, text: str, opening: int, end: int) -> str:
    """A sign, a percent sign, a factor or a power just outside the box is part of the value."""
    before = text[max(0, opening - 32) : opening]
    if "{" in before[-2:] and (enclosing := _ENCLOSING.search(before)):
        return enclosing[0] + value  # a box in a fraction, a root or an exponent is only part of a value
    if before.rstrip(" $\\(*").endswith(_DENIALS):
        return f"not {value}"
    sign = "-" if before.endswith("-") and _SIGN.search(before) else ""
    tail = _TAIL.match(text, end)
    return f"{sign}{value} {tail[1]}" if tail else sign + value


def _words(gap: str) -> str:
    return " ".join(_SPACING.sub(" ", gap).split())


def _joint(gap: str) -> str | None:
    """Gives what joins two boxes into one answer, if anything does."""
    if len(gap) > _LONGEST_GAP:
        return None
    words = _words(gap).lower()
    if _OFFERING.fullmatch(words):
        return " or "
    if _LISTING.fullmatch(words) and (words or "\n" not in gap):
        return ", "
    return None


def _offer_after(text: str, end: int) -> str:
    rest_of_line = text[end : end + _LONGEST_GAP].partition("\n")[0]
    offer = rest_of_line.strip(" .$\\)]") and _UNBOXED_OFFER.match(_words(rest_of_line))
    return f" or {offer[1].rstrip('.,')}" if offer else ""
