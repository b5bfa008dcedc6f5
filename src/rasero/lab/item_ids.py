"""Find an item from the start of its id, since generated ids are too long to type."""

from collections.abc import Collection

from rasero.core.errors import BadInput, clip, some, suggestion


def items_by_prefix(prefix: str, ids: Collection[str]) -> list[str]:
    """Gives the id itself, or else every id that starts so. There is at least one."""
    if prefix in ids:
        return [prefix]
    matches = [id for id in ids if id.startswith(prefix)] if prefix else []
    if not matches:
        raise BadInput(f"no item's id starts with {clip(prefix)!r}. {suggestion(prefix, ids)}")
    return matches


def item_by_prefix(prefix: str, ids: Collection[str]) -> str:
    """Gives the id itself, or else the only id that starts so."""
    matches = items_by_prefix(prefix, ids)
    if len(matches) > 1:
        raise BadInput(f"{len(matches)} items start with {clip(prefix)!r}: {some(matches)}. Give more of the id.")
    return matches[0]
