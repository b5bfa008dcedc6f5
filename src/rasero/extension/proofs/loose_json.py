"""Find JSON objects in a reply, forgiving what changes no meaning. One pass, and no recursion."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from json import loads
from typing import Any, NamedTuple

from rasero.core.records import Json
from rasero.files.jsonl import storable
from rasero.grading.numerals import canonical

MAX_TOKENS = 100_000
_CHARACTERS_A_TOKEN = 100
"""Long tokens cost more, so that scanning the same comment from many braces soon ends."""
_WRAPPERS = 3
"""How deep an answer may lie, as in {"answer": {…}}."""
OVERSIZED = object()
"""Stands for a number or a structure past the limits."""
BROKEN = object()
"""Stands for the solution of an answer that breaks off."""
REPEATED = object()
"""Stands for the value of a key that is given twice."""
_ELIDED = [shape for dots in ("...", "…") for shape in (dots, f"{{{dots}}}", [dots], [[dots]], [[dots], [dots]])]

_OPENING = re.compile(r"""\{(?=\s*+(?:["“”'‘]|\w++\s*+:|/\*|(?://|#)[^\n{}]*+\n))""")
_TOKEN = re.compile(
    r"""(?:[\s,]++|(?://|\#)[^\n]*+|/\*.*?(?:\*/|\Z))*+
    (?: (?P<elided>\{(?:\.\.\.|…)\})
      | (?P<mark>[{}\[\]:])
      | "(?P<text>(?:[^"\\]|\\.)*+)" | [“”](?P<curly>[^“”"]*+)[“”"] | ['‘’](?P<single>[^'‘’\n]*+)['‘’]
      | (?P<bare>(?:[^{}\[\]:,"“”\n\#/]|/(?![/*]))++)
    )?""",
    re.VERBOSE | re.DOTALL,
)
_CONSTANTS = {"true": True, "false": False, "null": None, "None": None}


class Form(NamedTuple):
    """The names of an answer's first two fields, and how its objects are read."""

    value: str
    solution: str
    keys_are_data: bool = False
    """Whether keys may be names from the problem. If so they keep their case, and no pair is dropped."""

    def paired(self, parts: list[Any]) -> Json:
        """Makes an object of its keys, colons and values."""
        pairs = zip(parts[::3], parts[2::3], strict=False)
        if self.keys_are_data:
            return _unique((str(key) if type(key) in (str, int) else "?", value) for key, value in pairs)
        return {str(key).lower(): value for key, value in pairs if isinstance(key, str | int) and value is not None}

    def fields(self, found: Json) -> Json:
        """Reads an object as an answer, whose own keys may be in any case."""
        return _unique((key.lower(), value) for key, value in found.items()) if self.keys_are_data else found

    def names_a_field(self, key: Any) -> bool:
        return isinstance(key, str) and key.lower() in (self.value, self.solution, "proof")

    def is_whole(self, fields: Json) -> bool:
        """Tells an answer from an echo of the template, or of the value alone."""
        value = fields.get(self.value)
        is_template = (isinstance(value, str) and not re.search(r"\d", value)) or fields.get(self.solution) in _ELIDED
        return not is_template and (self.solution in fields or "proof" in fields)


def objects_in(text: str, form: Form) -> Iterator[Json]:
    """Finds every object, as it closes. An answer that breaks off has `BROKEN` as its solution.

    A draft that was left open before a whole answer is passed over. An answer that passes the limit comes last, with
    `OVERSIZED` as its proof.
    """
    position, budget = 0, MAX_TOKENS
    while opening := _OPENING.search(text, position):
        position = retreat = opening.start()
        stack: list[tuple[str, list[Any]]] = []
        abandoned = 0  # how many of the open brackets came before a whole answer
        while (token := _TOKEN.match(text, position)) and token.lastgroup:
            budget -= 1 + (token.end() - position) // _CHARACTERS_A_TOKEN
            if budget <= 0:
                yield form.paired(stack[0][1] if stack else []) | {"proof": OVERSIZED}
                return
            position, mark = token.end(), token["mark"]
            if mark in ("{", "["):
                stack.append((mark, []))
            elif mark in ("}", "]"):
                opened, parts = stack[-1]
                if opened + mark not in ("{}", "[]") or (mark == "}" and parts[1::3] != [...] * -(-len(parts) // 3)):
                    break
                stack.pop()
                value = form.paired(parts) if mark == "}" else parts
                abandoned = min(abandoned, len(stack))
                if isinstance(value, dict):
                    yield value
                    if _answers(form.fields(value), form):
                        abandoned = len(stack)
                if not stack:
                    break
                stack[-1][1].append(value)
            else:
                opened, parts = stack[-1]
                if (mark == ":") != (opened == "{" and len(parts) % 3 == 1):
                    # A stray quote in prose may have swallowed the brace of the real object.
                    position = retreat + 1
                    break
                if mark and len(stack) <= abandoned and form.names_a_field(parts[-1]):
                    abandoned = 0  # the draft goes on, so that answer was only a part of it
                parts.append(... if mark else _scalar(token))
            retreat = token.start(token.lastgroup)
        else:
            position = token.end() if token else position
        still_open = stack[abandoned : abandoned + _WRAPPERS]
        for unfinished in (parts for opened, parts in still_open if opened == "{" and "..." not in parts):
            if {key.lower() for key in unfinished[::3] if isinstance(key, str)} & {form.value, form.solution}:
                yield form.fields(form.paired(unfinished)) | {form.solution: BROKEN}
        position = max(position, opening.end())


def _answers(fields: Json, form: Form) -> bool:
    return form.value in fields and form.is_whole(fields)


def _unique(pairs: Iterable[tuple[str, Any]]) -> Json:
    found: Json = {}
    for key, value in pairs:
        found[key] = REPEATED if key in found else value
    return found


def _scalar(token: re.Match[str]) -> Any:
    text = token[token.lastgroup or 0].strip()
    if token.lastgroup != "bare" and not re.fullmatch(r"0|[1-9][0-9]*+", text):
        if "\\" in text:
            with suppress(ValueError):
                return storable(loads(f'"{text}"', strict=False))
        return text
    if text in _CONSTANTS:
        return _CONSTANTS[text]
    if not re.fullmatch(r"-?[0-9]++(?:\.[0-9]++)?(?:[eE][-+]?[0-9]++)?", text):
        return text
    number = canonical(text) if len(text) < 40 else None
    if number is None or abs(number) > 10**15:
        return OVERSIZED
    return number.numerator if number.denominator == 1 else Fraction(number)
