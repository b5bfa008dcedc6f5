"""Sealed items that an earlier version of their family made. Today's code cannot make them again, and they stay."""

from collections.abc import Iterable, Sequence

from rasero.analysis.results import grouped
from rasero.core.errors import some
from rasero.core.records import Item
from rasero.extension.family import is_generated


def has_earlier_versions(sealed: Iterable[Item], today: Iterable[Item]) -> bool:
    return bool(_renewed_families(sealed, today))


def stand_ins(sealed: Sequence[Item], twins: Sequence[Item], drafted: Sequence[Item]) -> dict[str, Item]:
    """Gives the sealed item that stands for a drafted one, by the drafted one's id.

    `twins` are what the sealed settings give today. They are paired by place in their family and level, and not by
    index, since each version passes over other repeats.
    """
    by_id, twins_at = {item.id: item for item in drafted}, _by_family_and_level(twins)
    return {
        twin.id: old
        for place, olds in _by_family_and_level(sealed).items()
        for old, twin in zip(olds, twins_at.get(place, []), strict=False)
        if old.tags["version"] < twin.tags["version"] and by_id.get(twin.id) == twin
    }


def version_notes(sealed: Iterable[Item], added: Iterable[Item]) -> list[str]:
    """Says which families an extension leaves with items of two versions."""
    if renewed := _renewed_families(sealed, added):
        return [f"The added items of {some(renewed)} come from a later version. The sealed ones keep their prompts."]
    return []


def _renewed_families(sealed: Iterable[Item], today: Iterable[Item]) -> list[str]:
    versions = {item.tags["family"]: item.tags["version"] for item in filter(is_generated, today)}
    made = ((item.tags["family"], item.tags["version"]) for item in filter(is_generated, sealed))
    return list(dict.fromkeys(family for family, version in made if version < versions.get(family, version)))


def _by_family_and_level(items: Iterable[Item]) -> dict[str, list[Item]]:
    return grouped(filter(is_generated, items), lambda item: f"{item.tags['family']}/L{item.tags['level']}")
