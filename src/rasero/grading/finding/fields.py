"""Answers in `<answer>` tags and in JSON objects."""

import re
from collections.abc import Iterator

from rasero.grading.finding.scan import MOST_MATCHES, Found, Scan
from rasero.grading.patterns import lazy

_TAG = lazy(r"<(answer|final_answer|respuesta|respuesta_final)>")
_STATES_ANSWER = lazy(r"answer|respuesta", re.IGNORECASE)

_STRING = r'"(?:[^"\\]|\\.)*+"'
_SCALAR = r"(?:[^\"{}\[\],\n]|,(?=\d))++"
_NAMES = ('"answer"', '"respuesta"')
_OBJECT = lazy(r'\{\s*+"')
_TOKEN = lazy(rf"({_STRING}?)(\s*+:)?|[{{}}]", re.DOTALL)
_VALUE = lazy(rf"\s*+(?:({_STRING}|{_SCALAR})|\[((?:{_STRING}|[^\"{{}}\]]|\](?=\s*+(?:,\s*+\[|\])))*+)\])", re.DOTALL)
_WRAPPED_VALUE = lazy(r'\s*+\{\s*+"(?:value|valor)"\s*+:')
_UNIT = lazy(rf'\s*+,\s*+"(?:units?|unidad)"\s*+:\s*+({_STRING})')
_ELEMENT = lazy(_STRING, re.DOTALL)
_SEPARATOR = lazy(rf"({_STRING})|,\s*+", re.DOTALL)
# Models often leave LaTeX unescaped, so \f, \t and \n are escapes only where they start no command.
_ESCAPE = lazy(r'\\(?:([\\"/])|u([0-9a-cA-Ce-fE-F][0-9a-fA-F]{3})|[nt](?![a-z]))')


def tagged(scan: Scan) -> Iterator[Found]:
    """Finds what `<answer>` tags hold, unless it is a whole reply that states an answer of its own."""
    if not (scan.holds("answer>") or scan.holds("<respuesta")):
        return
    for tag in scan.matches({"<": _TAG}):
        closing = scan.lower.find(f"</{tag[1]}", tag.end())
        end = closing if closing >= 0 else len(scan.text)
        held = scan.text[tag.end() : end].strip()
        if held and not _STATES_ANSWER.search(held):
            yield Found(" ".join(held.split()), end, start=tag.end())


def json_answers(scan: Scan) -> Iterator[Found]:
    """Finds the `answer` field of each JSON object. Where objects are nested, the outermost field decides."""
    if not any(map(scan.holds, _NAMES)):
        return
    for places in reversed(list(_outermost_fields(scan.lower))[-MOST_MATCHES:]):
        values = [found for at in places[-MOST_MATCHES:] if (found := field_value(scan.text, at))]
        if values:
            yield values[-1]._replace(text=" or ".join(dict.fromkeys(found.text for found in values)))


def field_value(text: str, start: int) -> Found | None:
    """Reads the JSON value at this place as it was written, so that no digit is lost."""
    wrapper = _WRAPPED_VALUE.match(text, start)
    value = _VALUE.match(text, wrapper.end() if wrapper else start)
    if not value:
        return None
    written = value[1] or _SEPARATOR.sub(lambda part: part[1] or ", ", value[2])  # [18,200] is not 18,200
    said = _ELEMENT.sub(_unquoted, written).strip()
    if unit := _UNIT.match(text, value.end()):
        said = f"{said} {unit[1][1:-1]}"
    return Found("" if value[1] and value[1].strip() == "null" else said, value.end(), start=start)


def _outermost_fields(lower: str) -> Iterator[list[int]]:
    """Gives, for each object that has any, where the values of its least nested answer fields start."""
    end = 0
    while opening := _OBJECT.search(lower, end):
        depth = 0
        by_depth: dict[int, list[int]] = {}
        for token in _TOKEN.finditer(lower, opening.start()):
            end = token.end()
            depth += (token[0] == "{") - (token[0] == "}")
            if not depth:
                break
            if token[2] and token[1] in _NAMES:
                by_depth.setdefault(depth, []).append(end)
        if by_depth:
            yield by_depth[min(by_depth)]


def _unquoted(string: re.Match[str]) -> str:
    return _ESCAPE.sub(_unescaped, string[0][1:-1]).replace("\n", " ")


def _unescaped(escape: re.Match[str]) -> str:
    return escape[1] or (chr(int(escape[2], 16)) if escape[2] else " ")
