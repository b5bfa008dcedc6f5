"""Where in a reply its final answer is. Every pattern here runs in linear time."""

import re
from typing import NamedTuple

from rasero.core.records import FINAL, Reply
from rasero.grading.markup import plain
from rasero.grading.reasons import Unanswered

_REASONING_TAG = re.compile(r"<(/?)think(?:ing)?\s*+>", re.IGNORECASE)
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_BREAK = re.compile("\r\n?|[\u2028\u2029\x85]")

_GAP = r"(?:[^\S\n]|[*_`~{}$\"”»]|\\[ ,;:]|\\(?:text|math)[a-z]{0,4}|</?[a-z]{1,6}>)"
_LABEL = rf"(?<![^\W_])(?:final{_GAP}++answer|respuesta{_GAP}++final){_GAP}*+"
_VERB = r"(?:is|es|ser[ií]a|would be)\b"
_LABEL_WITH_COLON = re.compile(rf"{_LABEL}(?:\([^()\n]{{0,60}}\){_GAP}*+)?(?:{_VERB}{_GAP}*+)?[:：]", re.IGNORECASE)
_LABEL_IN_PROSE = re.compile(rf"{_LABEL}(?:{_VERB}|[=→—|]|[-–] |(?<=[*_] )(?=\d)|$)", re.IGNORECASE | re.MULTILINE)

_DECORATION = re.compile(
    r"(?:```[a-z]*+|\\(?:begin|end)\{[a-z*]++\}|\\[\[\]()]|</?(?:b|strong|em|p|br|h\d)>|-{3,}+|[\s*_`#>${}:\u2700-\u27bf\U0001f300-\U0001faff\ufe0f])*+"
)
_BULLET = re.compile(r"^\s*+(?:(?:[-*+•]|>++|1[.)])\s++)++")
_DISPLAY_MARK = re.compile(r"\$\$|(?<!\\)\\[\[\]]|\\(?:begin|end)(?=\{(?:align|equation|gather)\*?\})")
_STARTS_WITH_NUMBER = re.compile(r"(?:[\W_]|(?<=\\)[a-z]++)*+\d")
_BOX_TAIL = re.compile(r"\}(?:[ $]|\\[,; ])*+(\\?%|(?:\\times|\\cdot|×) *+10\^(?:\{[-+\d]++\}|\d))")
_BOX_PART = re.compile(r"\\(?:boxed|fbox)\s*+\{|\\.|[{}]")


class Found(NamedTuple):
    text: str
    end: int
    bare: bool = False
    """No label or box marks it: the reply is this one line, and must be nothing but a value."""


def without_reasoning(text: str) -> str:
    kept: list[str] = []
    start: int | None = 0
    for tag in _REASONING_TAG.finditer(text):
        if tag[1]:
            if start is not None:  # never opened: all that came before was reasoning
                kept.clear()
            start = tag.end()
        elif start is not None:
            kept.append(text[start : tag.start()])
            start = None
    if start is not None:
        kept.append(text[start:])
    return " ".join(kept)


def readable_text(reply: Reply) -> str:
    """What a reply says outside its reasoning. A failed call is never read."""
    if reply.status not in FINAL:
        raise Unanswered(reply.status)
    if not reply.response.strip():
        raise Unanswered("empty" if reply.status == "ok" else reply.status)
    return _BREAK.sub("\n", _INVISIBLE.sub("", without_reasoning(reply.response)))


def has_label(text: str) -> bool:
    return bool(_LABEL_WITH_COLON.search(text))


def final_answer(reply: Reply, marker: str | None = None) -> Found:
    text = readable_text(reply)
    marked, in_prose = _after_last(_LABEL_WITH_COLON, text) or _last_box(text), _after_last(_LABEL_IN_PROSE, text)
    # "The final answer is 45" corrects an earlier answer; "that is my final answer" does not.
    corrects = marked and in_prose and in_prose.end > marked.end and _STARTS_WITH_NUMBER.match(in_prose.text)
    found = in_prose if corrects else marked or in_prose or _only_line(text)
    # A reply that was stopped may have been stopped in the middle of a number.
    if reply.status != "ok" and not (found and found.text and "\n" in text[found.end :]):
        raise Unanswered(reply.status)
    if not found:
        raise Unanswered("no_final_line")
    if not found.text:
        raise Unanswered("empty")
    return found


def final_text(reply: Reply) -> str:
    """Gives a reply's final answer as plain text, for a judge to read. Raises Unanswered if there is none."""
    return plain(final_answer(reply).text).strip()


def _after_last(label: re.Pattern[str], text: str) -> Found | None:
    ends = [match.end() for match in label.finditer(text)]
    return _first_line(text, ends[-1]) if ends else None


def _first_line(text: str, start: int) -> Found:
    """The first line from `start` that says anything; a display formula counts as one line."""
    in_display = text.count("$$", text.rfind("\n\n", 0, start) + 1, start) % 2 == 1 and "$$" in text[start:]
    said: list[str] = []
    end = start - 1
    for number, line in enumerate(text[start:].split("\n")):
        end += len(line) + 1
        for mark in _DISPLAY_MARK.findall(line):
            in_display = not in_display if mark == "$$" else mark in ("\\[", "\\begin")
        if not _DECORATION.fullmatch(line):
            said.append(line if number == 0 or in_display else _BULLET.sub("", line))
        if said and not in_display:
            break
    return Found(" ".join(said).strip(), end)


def _last_box(text: str) -> Found | None:
    opened: list[int | None] = []
    last = None
    for part in _BOX_PART.finditer(text):
        if part[0] == "}":
            if opened and (start := opened.pop()) is not None:
                last = (start, part.start())
        elif part[0] == "{":
            opened.append(None)
        elif len(part[0]) > 2:
            opened.append(part.end())
    if not last:
        return None
    # A sign, a percent sign or a power of ten just outside the box is part of the value.
    sign = "-" * bool(re.search(r"[$(=] ?-\\boxed\{$", text[max(0, last[0] - 12) : last[0]]))
    tail = _BOX_TAIL.match(text, last[1])
    return Found(f"{sign}{text[last[0] : last[1]]} {tail[1] if tail else ''}".replace("\n", " ").strip(), last[1])


def _only_line(text: str) -> Found | None:
    lines = [line for line in text.split("\n") if not _DECORATION.fullmatch(line)]
    if len(lines) != 1:
        return None
    return Found(lines[0].strip(), text.rindex(lines[0]) + len(lines[0]), bare=True)
