"""Keys as plug-ins write them. One may use a name that the grader reads, such as `kind`, for a field of its own."""

from functools import lru_cache
from typing import cast

from rasero.core.records import Json
from rasero.grading.keys import GradedKey
from rasero.grading.kinds import KINDS
from rasero.grading.units import unit_named


def foreign_fields(key: Json) -> list[str]:
    """Names the fields that have a name of `GradedKey`'s, and a value that the grader cannot use."""
    return [name for name, value in key.items() if not _is_usable(name, value, key)]


def for_grader(key: Json) -> GradedKey:
    """Gives the key without its foreign fields, and with its unit as a symbol: `min` for `minutes`."""
    usable = {name: value for name, value in key.items() if _is_usable(name, value, key)}
    if "unit" in usable:
        usable["unit"] = _symbol(usable["unit"])
    return cast(GradedKey, usable)


def undeclared(key: GradedKey) -> GradedKey:
    """Gives the key without the fields that say how to read its truth."""
    bare = key.copy()
    bare.pop("kind", None)
    bare.pop("choices", None)
    return bare


def _is_usable(name: str, value: object, key: Json) -> bool:
    match name:
        case "kind":
            return isinstance(value, str) and value in KINDS and (value != "route" or "streets" in key)
        case "choices" | "also":
            return isinstance(value, list | tuple) and all(isinstance(text, str) for text in value)
        case "unit":
            return isinstance(value, str) and _symbol(value) is not None
    return True


@lru_cache(maxsize=256)
def _symbol(unit: str) -> str | None:
    return unit if unit.startswith("/") else unit_named(unit)  # `/s` is a symbol already, and has no name
