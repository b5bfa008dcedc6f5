"""Where in a reply its final answer is. Every search here runs in linear time."""

import re
from collections.abc import Iterator
from itertools import groupby

from rasero.core.records import FINAL, Reply
from rasero.grading.confidence import mentions_confidence, without_confidence
from rasero.grading.finding.boxes import sole_closing_box
from rasero.grading.finding.labels import has_label
from rasero.grading.finding.reasoning import without_reasoning
from rasero.grading.finding.rules import RULES
from rasero.grading.finding.scan import Found, Scan
from rasero.grading.finding.statements import has_second_thought, is_admitted_wrong
from rasero.grading.markup import plain
from rasero.grading.patterns import lazy
from rasero.grading.reasons import Unanswered

__all__ = [
    "RULES",
    "Found",
    "answers_in",
    "final_answer",
    "final_text",
    "has_label",
    "readable_text",
    "without_reasoning",
]

_TIERS = [list(rules) for _, rules in groupby(RULES, key=lambda rule: rule.tier)]
_WORDLESS_TIERS = [[rule for rule in tier if not rule.needs_the_word] for tier in _TIERS]
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_USUAL_ENDING = lazy(r"(Final answer:|Respuesta final:) (-?\d[\d.,/]*+)\n?")
"""No rule can outrank this last line, so a reply that ends in it needs no search."""
_SHORTEST_THOUGHT = 12
_BREAKS = "\r\u2028\u2029\x85"


def readable_text(reply: Reply) -> str:
    """Gives what a reply says outside its reasoning. A failed call is never read."""
    if reply.status not in FINAL:
        raise Unanswered(reply.status)
    if not reply.response or reply.response.isspace():
        raise Unanswered("empty" if reply.status == "ok" else reply.status)
    text = without_reasoning(reply.response)
    if "\x1b" in text:  # copied from a terminal
        text = re.sub(r"\x1b\[[\d;]*+m", "", text)
    if text.isascii() and "\r" not in text:
        return text
    for invisible in _INVISIBLE:
        if invisible in text:  # much faster than a `replace` that finds nothing
            text = text.replace(invisible, "")
    if any(line_break in text for line_break in _BREAKS):
        text = re.sub(f"\r\n|[{_BREAKS}]", "\n", text)
    return text


def answers_in(reply: Reply, marker: str | None = None, truth: str = "") -> Iterator[Found]:
    """Gives the match that decides, then those later in the reply, to which a choice may give way.

    A stated confidence is no part of an answer, unless `truth` speaks of one. Raises Unanswered if there is no match.
    """
    text, whole = readable_text(reply), reply.status == "ok"
    if whole and not marker and (usual := _USUAL_ENDING.fullmatch(text, text.rfind("\n", 0, -1) + 1)):
        yield Found(usual[2], usual.end(2), rule="final_line", start=usual.end(1))
        return
    scan = Scan(text, marker)
    if whole and not marker and (box := sole_closing_box(text)) and not _has_other_marks(scan.lower):
        yield box
        return
    matches = _matches(scan, whole)
    deciding = next(matches, None)
    if mentions_confidence(scan.lower, deciding.start if deciding else 0) and not mentions_confidence(truth.lower()):
        scan = Scan(without_confidence(text, scan.lower), marker)
        matches = _matches(scan, whole)
        deciding = next(matches, None)
    while deciding and len(scan.text) - deciding.end > _SHORTEST_THOUGHT and has_second_thought(scan, deciding):
        later = (found for found in _matches(scan, whole) if found.start > deciding.end)
        if (correction := next(later, None)) is None:
            if is_admitted_wrong(scan, deciding):
                raise Unanswered("hedged")
            break
        deciding = correction

    def is_complete(found: Found) -> bool:
        """A reply that was stopped may have been stopped in the middle of a number."""
        return bool(found.text) and (whole or scan.text.find("\n", found.end) >= 0)

    if deciding is None or not is_complete(deciding):
        raise Unanswered(reply.status if not whole else "empty" if deciding else "no_final_line")
    yield deciding
    for found in matches:
        if found.end >= deciding.end and is_complete(found) and not found.bare:
            yield found


def final_answer(reply: Reply, marker: str | None = None) -> Found:
    """Gives the match that decides. Raises Unanswered if there is none."""
    return next(answers_in(reply, marker))


def final_text(reply: Reply) -> str:
    """Gives a reply's final answer as plain text, for a judge to read. Raises Unanswered if there is none."""
    return plain(final_answer(reply).text).strip()


def _has_the_word(lower: str) -> bool:
    return "answer" in lower or "respuesta" in lower


def _has_other_marks(lower: str) -> bool:
    """Says whether another rule could rank with a box, or a stated confidence could stand in its way."""
    return _has_the_word(lower) or "####" in lower or "confi" in lower


def _matches(scan: Scan, whole: bool) -> Iterator[Found]:
    """Gives every match, tier by tier and from the last one back. A rule searches on only when it is asked."""
    for tier in _TIERS if _has_the_word(scan.lower) else _WORDLESS_TIERS:
        heads = []
        for rule in tier:
            if (whole or not rule.needs_whole_reply) and (found := next(search := rule.find(scan), None)):
                heads.append((found, rule.name, search))
        while heads:
            latest = max(range(len(heads)), key=lambda at: heads[at][0].start) if len(heads) > 1 else 0
            found, name, search = heads[latest]
            yield found._replace(rule=name)
            if following := next(search, None):
                heads[latest] = (following, name, search)
            else:
                del heads[latest]
