"""Answers that follow a label, such as `Final answer:`, `####` or a study's marker."""

import re
from collections.abc import Iterator
from itertools import islice

from rasero.grading.finding.boxes import boxes, has_box
from rasero.grading.finding.fields import field_value
from rasero.grading.finding.scan import DECORATION, MOST_MATCHES, Found, Scan, lines, lowered
from rasero.grading.finding.statements import GAP, WORD_START
from rasero.grading.patterns import lazy

_FINAL = rf"{WORD_START}(?:final{GAP}++answer|respuesta{GAP}++final){GAP}*+"
_REMARK = rf"(?:\([^()\n]{{0,60}}\){GAP}*+)?"
_FINAL_LABEL = lazy(rf"{_FINAL}{_REMARK}[:：]")
_FINAL_HEADING = lazy(rf"{_FINAL}(?:[=→—|]|[-–] |(?<=[*_] )(?=\d)|$)", re.MULTILINE)
_ANY_FINAL_LABEL = lazy(rf"{_FINAL}{_REMARK}(?:(?:is|es|ser[ií]a|would be)\b{GAP}*+)?[:：]")
_USUAL_LABEL = lazy(r"Final answer:(?<![^\W_]Final answer:)")
_DISPLAY_AHEAD = r"(?=\\\[(?:(?!\\\]).){0,300}+(?:\\\][ .]*+)?$)"
"""A display formula that takes the rest of the line needs no colon before it."""
_ANSWER_LABEL = lazy(
    rf"(?:answer|respuesta(?: correcta| corregida| exacta| corta)?){GAP}*+{_REMARK}(?:[:：]|[-–—] |$|{_DISPLAY_AHEAD})",
    re.MULTILINE,
)
_QUALIFIERS = ("exact ", "short ", "corrected ", "revised ", "final numeric ", "final numerical ", "final simplified ")
"""Words that may come before `Answer:` on its line."""
_STEP_NUMBER = lazy(r"(?m)^[#* ]*+(?:\d\d?[.)]|(?:step|paso) \d\d?[.:])[* ]++\Z")
_HASHES = lazy(r"(?<!#)####(?!#)")

_STARTS_WITH_NUMBER = lazy(r"(?:[\W_]|(?<=\\)[a-z]++)*+\d")
_WORKING = lazy(
    r"[\s*_]*+(?:let(?:'s| us| me)|to (?:solve|find|determine|answer|calculate)|we (?:need|know|are|have)"
    r"|first,|step \d|para (?:resolver|hallar|calcular|encontrar|determinar)"
    r"|vamos a|primero,?|paso \d|pensemos)\s?",
    re.IGNORECASE,
)
_SECTION_TITLE = lazy(
    r"[\s*_]*+(?:\d++(?:\.\d++)*+[.):][\s*]++[^\W\d]|[^\W\d_]{2}|[a-zA-Z][.)] ++\w|[^\w\s\\$(\[{+−€£-])"
)
_SENTENCE_BEFORE_BOX = lazy(
    r"(?:(?!\b(?:or|o|not|no|if|si)\b|\\boxed).){0,300}?\b(?:is|are|es|son)[*:\s]++(?=(?:\$++|\\[(\[])?\s*+\\boxed)"
)
_SHORT_MARKER = 3


def has_label(text: str) -> bool:
    """Says whether a text holds `Final answer:` or `Respuesta final:`."""
    return bool(_USUAL_LABEL.search(text) or _final(Scan(text), _ANY_FINAL_LABEL))


def marked(scan: Scan) -> Iterator[Found]:
    """Finds what follows the study's marker."""
    if scan.marker == "####":
        yield from hash_lines(scan)
    elif scan.marker.rstrip("{}") == "\\boxed":
        yield from boxes(scan)
    elif scan.marker:
        places = (at for at in scan.places(lowered(scan.marker)) if _is_marker(scan, at))
        for at in islice(places, MOST_MATCHES):
            found = _value_from(scan, at + len(scan.marker))
            if not (_opens_working(scan, found) or _opens_options(scan, found)):
                yield found


def final_labels(scan: Scan) -> Iterator[Found]:
    """Finds what follows `Final answer:`, which may be the name of a JSON field."""
    for label in _final(scan, _FINAL_LABEL):
        is_field = scan.text.endswith('"', 0, label.start()) and label[0].rstrip(": ").endswith('"')
        yield (is_field and field_value(scan.text, label.end())) or _value_from(scan, label.end())


def final_headings(scan: Scan) -> Iterator[Found]:
    """Finds what follows `Final answer` with no colon. Only a number there overrides an earlier label or box."""
    for heading in _final(scan, _FINAL_HEADING):
        found = _value_from(scan, heading.end())
        if has_box(scan, found.start):
            return
        marked_before = has_box(scan) or _final(scan, _FINAL_LABEL)
        if found.text and (_STARTS_WITH_NUMBER.match(found.text) or not marked_before):
            yield found


def answer_lines(scan: Scan) -> Iterator[Found]:
    """Finds the lines that start `Answer:`, unless the label only opens the working."""
    for label in scan.matches({"answer": _ANSWER_LABEL, "respuesta": _ANSWER_LABEL}):
        at = label.start()
        qualifier = next((word for word in _QUALIFIERS if scan.lower.endswith(word, 0, at)), "")
        if _opens_line(scan, at - len(qualifier)) and not scan.text.endswith("<", 0, at):
            found = _value_from(scan, label.end())
            if found.text and not _opens_working(scan, found):
                yield found


def hash_lines(scan: Scan) -> Iterator[Found]:
    """Finds `#### 18`, but no Markdown heading such as `#### 2. Add the crates`."""
    for hashes in scan.matches({"####": _HASHES}):
        found = _value_from(scan, hashes.end())
        if scan.says_more(found.end) and (_SECTION_TITLE.match(found.text) or not scan.starts_line(hashes.start())):
            continue
        if found.text:
            yield found


def only_line(scan: Scan) -> Iterator[Found]:
    """Finds the line of a reply that has only one."""
    said = list(islice((line for line in lines(scan.text) if not DECORATION.fullmatch(line)), 2))
    if len(said) == 1:
        start = scan.text.rindex(said[0])
        yield Found(said[0].strip(), start + len(said[0]), bare=True, start=start)


def _opens_line(scan: Scan, at: int) -> bool:
    """A step's number may come first, as in `4. **Answer:** 18`, but not beside a box, which is surer."""
    if scan.starts_line(at):
        return True
    return not has_box(scan) and bool(_STEP_NUMBER.search(scan.lower, max(0, at - 20), at))


def _final(scan: Scan, label: re.Pattern[str]) -> list[re.Match[str]]:
    return scan.matches({"final": label, "respuesta": label})


def _value_from(scan: Scan, start: int) -> Found:
    """The line after a label. In "the area is \\boxed{5}", the words that lead to the box are left out."""
    found = scan.line_from(start)
    if "\\boxed" in found.text and (sentence := _SENTENCE_BEFORE_BOX.match(found.text)):
        return found._replace(text=found.text[sentence.end() :])
    return found


def _is_marker(scan: Scan, at: int) -> bool:
    """A short marker with a letter must start its line, so that `A:` is not found in `Plan A:`."""
    text, marker = scan.text, scan.marker
    end = at + len(marker)
    if marker[-1].isalnum() and text[end : end + 1].isalnum():
        return False
    as_written = text.startswith(marker, at)
    if len(marker) <= _SHORT_MARKER and marker[0].isalnum():
        return as_written and scan.starts_line(at)
    if marker[0].isalnum() and text[at - 1 : at].isalnum():
        return False
    return as_written or " " in marker or scan.starts_line(at)


def _opens_working(scan: Scan, found: Found) -> bool:
    return bool(_WORKING.match(found.text)) and (scan.says_more(found.end) or ". " in found.text)


def _opens_options(scan: Scan, found: Found) -> bool:
    """`A: 5` above `B: 7` is the first of a list of options."""
    next_line = scan.text[found.end : found.end + 20].lstrip("\n *-")
    return scan.marker[0] == "A" and next_line.startswith("B" + scan.marker[1:])
