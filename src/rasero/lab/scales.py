"""What the installed families say of their levels and sizes."""

from collections.abc import Iterable

from rasero.core.facts import Scale
from rasero.core.records import Item
from rasero.extension.family import Family, is_generated, levels_of
from rasero.extension.registry import families


def known_scales(items: Iterable[Item]) -> dict[str, Scale]:
    """Gives the scale of each installed family that made some of the items."""
    names = dict.fromkeys(item.tags["family"] for item in items if is_generated(item))
    return {name: _scale(families()[name]) for name in names if name in families()}


def _scale(family: Family) -> Scale:
    top, sizes = levels_of(family)[-1], family.level_sizes
    if sizes is None:
        return {"top": top, "unit": None, "sizes": []}
    return {"top": top, "unit": sizes.unit.as_json(), "sizes": list(sizes.by_level)}
