"""The options of a multiple-choice question, however a row holds them."""

import ast
import json
import re
from collections.abc import Sequence
from decimal import Decimal
from string import ascii_uppercase
from typing import Any, Literal, NamedTuple

from rasero.core.errors import BadInput, clip
from rasero.files.rows import as_text

FirstChoice = int | Literal[False] | None
"""The number of the first option. False if a numeric answer is an option's value, and None if nobody has said."""

_LETTER_FORMS = (r"\({}\)", r"{} ?\)", r"\[{}\]", r"{}[.:](?=\s)")
_BARE_LETTER = re.compile(r"[(\[]?([A-Za-z])[)\].]?")


class Choices(NamedTuple):
    texts: list[str]
    """Without their letters."""
    labels: Sequence[str] = ()
    """What the file calls each option, if it says."""


def choices_in(cell: Any) -> Choices:
    """Reads options from a list, an object, or one text such as `A) 3 B) 4`."""
    if isinstance(cell, str):
        cell = _literal(cell) or _split(cell)
    if isinstance(cell, list) and cell and all(isinstance(option, dict) for option in cell):
        cell = {name: [option.get(name) for option in cell] for name in cell[0]}
    if isinstance(cell, dict):
        return _labelled(cell)
    if not isinstance(cell, list):
        raise BadInput(f"choices holds only {clip(as_text(cell, 'choices'))!r}. Give two options or more.")
    return Choices(_without_letters(_texts(cell)))


def lettered(texts: Sequence[str]) -> str:
    return "\n".join(f"{letter}) {text}" for letter, text in zip(ascii_uppercase, texts, strict=False))


def are_shown_in(prompt: str, texts: Sequence[str]) -> bool:
    """Says whether a text already lists every option after its letter."""
    return all(
        text in prompt and re.search(rf"(?<!\w)(?i:{letter}) ?[).:\]]\s*{re.escape(text)}", prompt)
        for letter, text in zip(ascii_uppercase, texts, strict=False)
    )


def whole_number(answer: Any) -> int | None:
    """Gives the answer as a small whole number, if it is one."""
    text = as_text(answer, "answer") if isinstance(answer, str | int | float | Decimal) else ""
    match = re.fullmatch(r"\s*(-?\d{1,6})(?:\.0+)?\s*", text)
    return int(match[1]) if match else None


def as_letter(answer: Any, choices: Choices, first: FirstChoice) -> str:
    """Turns an index or a label into its option's letter. Any other answer stays as it is."""
    text, index, count = as_text(answer, "answer").strip(), whole_number(answer), len(choices.texts)
    if text in choices.labels:
        return ascii_uppercase[choices.labels.index(text)]
    if index is None or first is False:
        return text
    if first is None:
        if 0 <= index <= count:
            raise BadInput(
                "the answer is a number, which could be an option's place or its value. Set first_choice to 0 or 1, "
                "the number of the first option, or to false if the answers are values."
            )
        return text
    if not 0 <= index - first < count:
        raise BadInput(
            f"the answer {index} names no option, since first_choice numbers them from {first} to "
            f"{first + count - 1}. Mend either."
        )
    return ascii_uppercase[index - first]


def _literal(text: str) -> list[Any] | dict[Any, Any] | None:
    """Reads a list or an object that was saved as text, in JSON or as Python prints it."""
    if not re.match(r"""\s*[\[{]\s*["'{\d-]""", text):
        return None
    quoted = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
    try:
        if re.fullmatch(rf"\s*\[(?:\s*+(?:{quoted}))++\s*\]\s*", text):  # NumPy prints no commas
            return [ast.literal_eval(element) for element in re.findall(quoted, text)]
        try:
            value = json.loads(text, parse_float=Decimal)
        except ValueError:
            value = ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return None
    return value if isinstance(value, list | dict) else None


def _split(text: str) -> list[str]:
    """Splits one cell at its letters, or else at its line ends, bars or semicolons."""
    text = text.strip()
    for form in (*_LETTER_FORMS, r"{}\."):
        for first in "Aa":
            if re.match(form.format(first), text) and len(parts := _split_at_letters(text, form, first)) > 1:
                return parts
    for separator in (r"\n+", r"\s\|\s", r"(?<=\w)\|(?=\w)(?!\w*\|(?:\W|$))", ";"):
        if len(parts := re.split(separator, text)) > 1:
            return parts
    raise BadInput(f"cannot tell the options apart in {clip(text, 50)!r}. Give a list, or write A) … B) …")


def _split_at_letters(text: str, form: str, first: str) -> list[str]:
    # Where each option starts a line, a letter within a line is part of an option's text.
    by_line = re.search(rf"\n\s*{form.format(chr(ord(first) + 1))}", text)
    before = r"(?:\A|\n)[ \t]*" if by_line else r"(?:\A|\s*[,;|]\s*|\s+)"
    marks: list[re.Match[str]] = []
    for place in range(len(ascii_uppercase)):
        letter = chr(ord(first) + place)
        found = list(re.compile(before + form.format(letter)).finditer(text, marks[-1].end() if marks else 0))
        if not found:
            break
        if (
            marks
            and len(found) > 1
            and not _starts_before_next(text, found[1], before + form.format(chr(ord(letter) + 1)))
        ):
            raise BadInput(f"the letter {letter} starts two options in {clip(text, 50)!r}. Put each on its own line.")
        marks.append(found[0])
    ends = [*(mark.start() for mark in marks[1:]), len(text)]
    return [text[mark.end() : end] for mark, end in zip(marks, ends, strict=True)]


def _starts_before_next(text: str, repeated: re.Match[str], next_mark: str) -> bool:
    """Says whether the next option has begun by then, so that the repeated letter is a mention in a later one."""
    return bool(re.search(next_mark, text[: repeated.start()]))


def _labelled(cell: dict[Any, Any]) -> Choices:
    """Reads `{"text": [...], "label": [...]}`, or `{"A": ..., "B": ...}`."""
    if isinstance(cell.get("text"), list):
        texts, labels = cell["text"], cell.get("label") or []
    else:
        texts, labels = list(cell.values()), list(cell)
    if not isinstance(labels, list) or len(labels) not in (0, len(texts)):
        raise BadInput("choices must have one label for each text. Mend the row.")
    names = [as_text(label, "a label").strip() for label in labels]
    if sorted(name.upper() for name in names) == list(ascii_uppercase[: len(texts)]):
        by_letter = dict(zip(map(str.upper, names), texts, strict=True))
        return Choices(_without_letters(_texts([by_letter[letter] for letter in sorted(by_letter)])))
    if any(len(name) > 3 for name in names):
        raise BadInput(f"cannot read choices from an object with {clip(', '.join(names), 50)}. Give a list.")
    return Choices(_texts(texts), names)


def _texts(cells: Sequence[Any]) -> list[str]:
    texts = [as_text(cell, "an option").strip() for cell in cells]
    while texts and not texts[-1]:  # a row may have fewer options than the file has columns
        texts.pop()
    if not 2 <= len(texts) <= len(ascii_uppercase):
        raise BadInput(f"a question takes from 2 to {len(ascii_uppercase)} options, and this has {len(texts)}.")
    if "" in texts:
        raise BadInput(f"option {ascii_uppercase[texts.index('')]} is empty. Fill it in.")
    return texts


def _without_letters(texts: list[str]) -> list[str]:
    """Takes the letters off, if every option starts with its own. `A. thaliana` beside `E. coli` keeps its A."""
    for form in (*_LETTER_FORMS, r"{}\."):
        marks = [
            re.match(rf"(?:{form.format(letter)}\s*)+(?=\S)", text, re.IGNORECASE)
            for letter, text in zip(ascii_uppercase, texts, strict=False)
        ]
        if all(marks):
            return [text[mark.end() :] for text, mark in zip(texts, marks, strict=True) if mark]
    return texts


def is_letter(answer: Any) -> bool:
    return isinstance(answer, str) and bool(_BARE_LETTER.fullmatch(answer.strip()))
