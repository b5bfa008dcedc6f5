"""Which items and which subjects of two studies are set against each other."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, cast

from rasero.analysis.change.types import ItemCounts
from rasero.analysis.results import Results
from rasero.core.errors import BadInput, clip, some, suggestion
from rasero.core.records import Item, Json
from rasero.core.words import Language
from rasero.grading.keys import GradedKey
from rasero.grading.kinds import kind_of

_COMMENTARY = ("derivation", "flaws", "reference")
"""Parts of a key that explain it, and decide no verdict."""
_WORD = re.compile(r"[^\W\d_]{2}")
_NUMBER = re.compile(r"[-−]?\d+")


class Names(NamedTuple):
    first: str
    second: str


def paired_subjects(first: Sequence[str], second: Sequence[str], asked: Mapping[str, str]) -> list[Names]:
    """Pairs those in `asked`, then the rest by name. If each side has one subject, they pair."""
    for names, known, side in ((asked.keys(), first, "first"), (asked.values(), second, "second")):
        for name in names:
            if name not in known:
                raise BadInput(f"--pair: the {side} study has no subject {clip(name)!r}. {suggestion(name, known)}")
    if len(first) == len(second) == 1:
        return [Names(first[0], second[0])]
    free = set(second) - set(asked.values())
    pairs = [Names(name, asked.get(name, name)) for name in first if name in asked or name in free]
    if not pairs:
        raise BadInput(
            f"no subject is in both studies: the first has {some(first)}, and the second has {some(second)}. "
            f"Say which go together, as in --pair {first[0]}={second[0]}"
        )
    return pairs


def by_condition(asked: Mapping[str, str], first: Results, second: Results) -> dict[str, str]:
    """Turns a pair of subjects that sit conditions into a pair for each condition that both sit.

    Such subjects pair by name without being asked, or if each side has one and no other.
    """
    names = [[subject.name for subject in side.subjects] for side in (first, second)]
    before, after = first.study.seats(names[0]), second.study.seats(names[1])

    def shared(old: str, new: str) -> dict[str, str]:
        partners = after.get(new, {})
        return {name: partners[condition] for condition, name in before.get(old, {}).items() if condition in partners}

    seated = [[len(seats) for seats in side.values()] for side in (before, after)]
    if not asked and seated == [[len(side)] for side in names]:
        return shared(*before, *after)
    namesakes = {name: name for name in before if name not in asked and name not in asked.values()}
    whole_names = {old: new for old, new in asked.items() if not shared(old, new)}
    spread = {
        name: partner
        for old, new in {**namesakes, **asked}.items()
        for name, partner in shared(old, new).items()
        if partner not in whole_names.values()
    }
    return spread | whole_names


def paired_items(first: Results, second: Results) -> tuple[list[Item], ItemCounts]:
    """Finds the items with the same id and key, after any errata. Raises BadInput if there is none."""
    languages = first.facts["language"], second.facts["language"]
    others = {item.id: item for item in second.items}
    paired, translated = [], 0
    for item in first.items:
        if (other := others.get(item.id)) is None:
            continue
        if _same_key(item.key, other.key):
            paired.append(item)
        elif languages[0] != languages[1] and _translated_key(item.key, other.key, languages):
            paired.append(item)
            translated += 1
    ids, paired_ids = {item.id for item in first.items}, {item.id for item in paired}
    counts: ItemCounts = {
        "paired": len(paired),
        "translated": translated,
        "only_first": [item.id for item in first.items if item.id not in others],
        "only_second": [id for id in others if id not in ids],
        "different_keys": [id for id in others if id in ids and id not in paired_ids],
    }
    if not paired:
        raise BadInput(f"the studies have no item in common. {_why_none_pairs(counts)}")
    return paired, counts


def _why_none_pairs(counts: ItemCounts) -> str:
    if shared := counts["different_keys"]:
        return (
            f"They share ids ({some(shared, 3)}), but with different keys. Give both the same answers and tolerances."
        )
    return (
        f"The first has {some(counts['only_first'], 2)}, and the second has {some(counts['only_second'], 2)}. "
        "Give both the same questions, or the same seed and options."
    )


def _deciding(key: Json, other: Json) -> Json:
    """Leaves out the commentary, and what one release writes in a key and another works out."""
    unstated = [name for name in ("kind", "unit", "choices") if name not in other and "truth" in key]
    return {name: value for name, value in key.items() if name not in (*_COMMENTARY, *unstated)}


def _same_key(first: Json, second: Json) -> bool:
    return _deciding(first, second) == _deciding(second, first)


def _translated_key(first: Json, second: Json, languages: tuple[Language, Language]) -> bool:
    """Tells whether the keys differ only in their words. A number, a formula or a letter has no translation."""
    keys = first, second
    if all(key.get("truth") is not None and "tolerance" in key for key in keys):
        kinds = {kind_of(cast(GradedKey, key), language).name for key, language in zip(keys, languages, strict=True)}
        has_words = kinds <= {"text", "list", "set"}
        if first["tolerance"] != second["tolerance"] or (first["truth"] != second["truth"] and not has_words):
            return False
    return _alike(_deciding(first, second) | {"also": None}, _deciding(second, first) | {"also": None})


def _alike(first: Any, second: Any) -> bool:
    if isinstance(first, dict) and isinstance(second, dict):
        return first.keys() == second.keys() and all(_alike(first[name], second[name]) for name in first)
    if isinstance(first, list) and isinstance(second, list):
        return len(first) == len(second) and all(map(_alike, first, second))
    if not (isinstance(first, str) and isinstance(second, str)):
        return bool(first == second)
    if _WORD.search(first) and _WORD.search(second):
        return _NUMBER.findall(first) == _NUMBER.findall(second)
    return first.replace(",", ".") == second.replace(",", ".")
