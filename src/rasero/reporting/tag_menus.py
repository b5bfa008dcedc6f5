"""The menus that filter the list of replies by its items' tags."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from rasero.core.records import Item

MOST_VALUES = 300
_BOOKKEEPING = ("index", "version", "judged_by")
"""These say how an item was made or judged, not what it asks."""


def tag_menus(items: Sequence[Item]) -> dict[str, list[str]]:
    """Finds the tags that tell items apart by few values, and gives those values as links spell them."""
    held: dict[str, dict[str, None]] = defaultdict(dict)
    for item in items:
        for tag, given in item.tags.items():
            for value in given if isinstance(given, list) else [given]:
                if isinstance(value, str | int | float) and value != "" and len(held[tag]) <= MOST_VALUES:
                    held[tag][str(value)] = None
    offered = [tag for tag, values in held.items() if 1 < len(values) <= MOST_VALUES and tag not in _BOOKKEEPING]
    if any(tag != "part" and _is_the_part(tag, items) for tag in offered):
        offered.remove("part")
    return {tag: _in_order(held[tag]) for tag in offered}


def _is_the_part(tag: str, items: Sequence[Item]) -> bool:
    """Tells whether the study's parts are this tag under another name, as when there is one for each language."""
    return all(item.tags.get("part") == item.tags.get(tag) for item in items)


def _in_order(values: Collection[str]) -> list[str]:
    """Sorts numbers, and leaves words in the study's order."""
    try:
        return sorted(values, key=float)
    except ValueError:
        return list(values)
