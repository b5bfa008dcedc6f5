"""The check on the blinding: coders guess what was hidden from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rasero.coding.codebook import Choice, Codebook, Field
from rasero.core.records import Result
from rasero.core.words import Words, same
from rasero.files.settings import Text

MODEL_FIELD = "MODEL"
"""The column that holds the guess of the model, which is asked in every protocol."""
_WHICH_MODEL = Words("Which model wrote this?", "¿Qué modelo escribió esto?")


@dataclass(frozen=True, slots=True)
class GuessedTag:
    """A tag of the items that coders are asked to guess, besides the model."""

    field: str
    """The column of the coder's file that holds the guess."""
    tag: str
    """The item's tag that holds the right answer."""
    question: Words
    """What the coder is asked."""
    title: Words
    """What the report calls it."""
    labels: Mapping[str, Words]
    """How each value of the tag is shown. One that is not here is shown as it is."""


def guessing_codebook(rows: Sequence[Result], tags: Sequence[GuessedTag]) -> Codebook | None:
    """Makes the questions of the check, as a codebook like any other. None if there is nothing to guess."""
    questions = [(MODEL_FIELD, _WHICH_MODEL, dict[str, Words]())]
    questions += [(tag.field, tag.question, dict(tag.labels)) for tag in tags]
    fields = []
    for name, question, labels in questions:
        values = sorted({answer for row in rows if (answer := right_answer(name, row, tags)) is not None})
        if len(values) > 1:
            choices = [Choice(value=value, label=_text(labels.get(value, same(value)))) for value in values]
            fields.append(Field(name=name, title=_text(question), codes=choices))
    return Codebook(version="guess", fields=fields) if fields else None


def right_answer(field: str, row: Result, tags: Sequence[GuessedTag]) -> str | None:
    """Gives what a coder should have guessed for a reply. None if its item lacks the tag.

    A stored guess that the protocol does not declare is about the tag of the same name, as release 0.1.0 had it.
    """
    if field == MODEL_FIELD:
        return row.subject
    tag = next((guessed.tag for guessed in tags if guessed.field == field), field.lower())
    return str(row.item.tags[tag]) if tag in row.item.tags else None


def _text(words: Words) -> Text:
    return Text(en=words.en, es=words.es)
