"""JSON and JSON Lines, with exact numbers and a limit on nesting."""

import json
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal, DecimalException
from typing import Any

from rasero.core.errors import BadInput, clip
from rasero.core.records import Json

MAX_NESTING = 100

_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_SPACE = re.compile(r"[\s\ufeff]*+")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        names = [name for name, _ in pairs]
        twice = next(name for name, first in zip(names, [*found, None], strict=False) if name != first)
        raise BadInput(f"the field {clip(twice)!r} appears twice. Keep one.")
    return found


_DECODER = json.JSONDecoder(
    parse_float=Decimal,
    parse_int=lambda digits: int(digits) if len(digits) < 4000 else Decimal(digits),
    parse_constant=lambda _: None,  # pandas writes NaN for an empty cell
    object_pairs_hook=_object,
)


def json_records(lines: Iterable[str], source: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Objects one after another, or in a top-level list, each with its place. One value is held at a time."""
    unread = iter(lines)
    text, end, line, counted = "", 0, 1, 0
    while True:
        position = _skip(text, end)
        line += text.count("\n", counted, position)
        counted, place = position, f"{source}, line {line}"
        if position == len(text):
            text, end, counted = next(unread, ""), 0, 0
            if not text:
                return
            continue
        try:
            value, end = _DECODER.raw_decode(text, position)
            if text.count("[", position, end) + text.count("{", position, end) > MAX_NESTING:
                _check_nesting(value, MAX_NESTING)
            if _ESCAPED_SURROGATE.search(text, position, end):
                value = storable(value)
        except json.JSONDecodeError as error:
            goes_on = _skip(text, error.pos) == len(text)
            if goes_on and (more := _at_least(len(text) - position, unread)):
                text, end, counted = text[position:] + more, 0, 0
                continue
            advice = "Mend it, with one object a line."
            if text[position] == "[":
                advice = "Mend the list there."
                lines_in = text.count("\n", position, error.pos)
                place = f"{source}, line {line + lines_in}"
            raise BadInput(f"{place}: not valid JSON ({error.msg}). {advice}") from None
        except RecursionError:
            raise BadInput(f"{place}: nested deeper than the limit of {MAX_NESTING}. Flatten it.") from None
        except DecimalException:
            raise BadInput(f"{place}: a number has an absurd exponent. Mend it.") from None
        except BadInput as error:
            raise BadInput(f"{place}: {error}") from None
        listed = isinstance(value, list)
        for number, record in enumerate(value if listed else [value], start=1):
            where = f"{source}, record {number}" if listed else place
            if not isinstance(record, dict):
                raise BadInput(f'{where}: expected an object such as {{"id": …}}, not {clip(str(record), 40)}.')
            yield where, record


def _at_least(length: int, lines: Iterator[str]) -> str:
    """Takes whole lines. Doubling the text at each try keeps a value of many lines linear in time."""
    taken = []
    for line in lines:
        taken.append(line)
        if (length := length - len(line)) <= 0:
            break
    return "".join(taken)


def storable(value: Any) -> Any:
    """Surrogates cannot be written as UTF-8. A pair that a stream split is joined, and a lone half is replaced."""
    if isinstance(value, str):
        return value if value.isascii() else value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if isinstance(value, list):
        return [storable(part) for part in value]
    if isinstance(value, dict):
        return {storable(name): storable(part) for name, part in value.items()}
    return value


_ENCODER = json.JSONEncoder(ensure_ascii=False, default=lambda v: float(v) if _fits_float(v) else str(v))


def json_text(value: Any) -> str:
    """One line, even for readers that split on Unicode's other line breaks."""
    text = _ENCODER.encode(value)
    for line_break in "\x85\u2028\u2029":
        if line_break in text:  # much faster than a pattern, or a `replace` that finds nothing
            text = text.replace(line_break, f"\\u{ord(line_break):04x}")
    return text


def as_stored(fields: Json) -> Json:
    """Gives the fields as they come back from JSON: lists for tuples, floats for decimals, texts for names."""
    stored: Json = json.loads(json_text(fields))
    return stored


def _fits_float(value: Any) -> bool:
    return isinstance(value, Decimal) and Decimal(repr(float(value))) == value


def _skip(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position


def _check_nesting(value: Any, allowed: int) -> None:
    if isinstance(value, list | dict):
        if not allowed:
            raise RecursionError
        for part in value.values() if isinstance(value, dict) else value:
            _check_nesting(part, allowed - 1)
