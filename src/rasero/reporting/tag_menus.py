"""The menus that filter the list of replies by its items' tags."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from rasero.core.records import Item

MOST_VALUES = 40


def few_valued_tags(items: Iterable[Item]) -> dict[str, list[str]]:
    """Finds the tags that tell items apart by few values, and gives those values as links spell them."""
    held: dict[str, dict[str, None]] = defaultdict(dict)
    for item in items:
        for tag, given in item.tags.items():
            for value in given if isinstance(given, list) else [given]:
                if isinstance(value, str | int | float) and value != "" and len(held[tag]) <= MOST_VALUES:
                    held[tag][str(value)] = None
    return {tag: _in_order(values) for tag, values in held.items() if 1 < len(values) <= MOST_VALUES}


def _in_order(values: Collection[str]) -> list[str]:
    """Sorts numbers, and leaves words in the study's order."""
    try:
        return sorted(values, key=float)
    except ValueError:
        return list(values)
