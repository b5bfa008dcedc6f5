"""What `plan` says of a bank. It describes the sealed items, whatever the file would give now."""

from collections.abc import Iterator, Sequence
from typing import cast

from rasero.analysis.results import grouped
from rasero.core.errors import clip, some
from rasero.core.records import Item
from rasero.core.words import Language
from rasero.files.jsonl import json_text
from rasero.grading.confidence import with_request
from rasero.grading.grader import FINAL_LINE
from rasero.grading.keys import GradedKey, truth_text
from rasero.grading.kinds import kind_of
from rasero.grading.numerals import canonical
from rasero.protocols.bank.questions import Entry
from rasero.protocols.bank.reading import Contents

_LISTED = 200
_EXAMPLES = 3
_SIGNS_OF_MATHS = frozenset("\\$^=<>√{}")


def notes_on(items: Sequence[Item], contents: Contents | None, language: Language) -> Iterator[str]:
    """`contents` is what the file gives now, or None if it cannot be read."""
    entries = {entry.item.id: entry for entry in contents.entries} if contents else {}
    yield "Answers and tolerances, as read:"
    yield from _readings(items, {id: entry.written_tolerance for id, entry in entries.items()})
    yield f"The prompt of {items[0].id}, as it is sent:"
    yield from (f"  {line}".rstrip() for line in items[0].prompt.split("\n"))
    yield from _kinds(items, language)
    if contents and contents.revealing_fields:
        fields = some(f"{{{field}}}" for field in contents.revealing_fields)
        yield f"Warning: the template has {fields}, so each prompt gives away its answer. Remove it."
    if contents is None or not all(_has_sealed_prompt(entries.get(item.id), item, language) for item in items):
        yield "The file would now be read otherwise. The sealed items stand; a new study would get the new reading."
        return
    if len(items) < len(entries):
        yield f"The items are a sample of {len(items)} among {len(entries)} rows."
    if contents.unused_columns:
        yield f"Columns not used: {some((clip(header, 40) for header in contents.unused_columns), 50)}."


def _has_sealed_prompt(entry: Entry | None, sealed: Item, language: Language) -> bool:
    """Says whether a row still gives the sealed prompt, apart from the study's request for a confidence."""
    if entry is None:
        return False
    prompt = entry.item.prompt
    return sealed.prompt == prompt or sealed.prompt == with_request(prompt, language, FINAL_LINE.say(language))


def _kinds(items: Sequence[Item], language: Language) -> Iterator[str]:
    keys = [cast(GradedKey, item.key) for item in items if item.key["truth"] is not None]
    by_kind = grouped(keys, lambda key: kind_of(key, language).name)
    yield "Kinds of key:"
    for kind, alike in by_kind.items():
        yield f"  {kind}: {len(alike)}, such as {_examples(alike)}"
    if len(keys) < len(items):
        yield f"  no key: {len(items) - len(keys)}"
    if unread := [key for key in by_kind.get("text", []) if _SIGNS_OF_MATHS.intersection(truth_text(key))]:
        yield f"Keys that look like mathematics but are compared as text: {len(unread)}, such as {_examples(unread)}"
    choices = by_kind.get("choice", [])
    if len(choices) >= 10 and len({truth_text(key) for key in choices}) == 1:
        yield f"Every right option is {truth_text(choices[0])}, so a subject that always picks it gets them all."


def _examples(keys: Sequence[GradedKey]) -> str:
    truths = list(dict.fromkeys(truth_text(key) for key in keys))
    return " · ".join(clip(" ".join(truth.split()), 40) for truth in truths[:_EXAMPLES])


def _readings(items: Sequence[Item], written_tolerances: dict[str, str | None]) -> Iterator[str]:
    if len(items) <= _LISTED:
        yield from (f"  {item.id}: {_reading(item, written_tolerances.get(item.id))}" for item in items)
        return
    for (written, _), alike in grouped(
        items, lambda item: (written_tolerances.get(item.id), item.key["tolerance"])
    ).items():
        yield f"  {len(alike)} like {alike[0].id}: {_reading(alike[0], written)}"


def _reading(item: Item, written_tolerance: str | None) -> str:
    truth, tolerance = item.key["truth"], item.key["tolerance"]
    if truth is None:
        return "no key"
    shown = clip(json_text(truth) if isinstance(truth, list) or canonical(truth) is None else truth, 50)
    origin = f" (from {clip(written_tolerance)!r})" if written_tolerance and written_tolerance != tolerance else ""
    others = f"; also {clip(json_text(item.key['also']), 50)}" if "also" in item.key else ""
    return f"{shown}, {tolerance}{origin}{others}"
