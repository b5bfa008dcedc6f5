"""Find protocols and item families by name, through entry points."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import cache
from importlib.metadata import EntryPoints, entry_points
from pathlib import Path
from typing import Any

from rasero.core.errors import BadInput, clip, suggestion
from rasero.core.words import Language
from rasero.extension.family import Family
from rasero.extension.protocol import Protocol
from rasero.files.settings import validated
from rasero.study.config import Study


@cache
def _entry_points(group: str) -> EntryPoints:
    return entry_points(group=f"rasero.{group}")


def protocol_names() -> list[str]:
    return sorted(_entry_points("protocols").names)


def protocol_class(name: str) -> type[Protocol[Any]]:
    for point in _entry_points("protocols").select(name=name):
        found: type[Protocol[Any]] = point.load()
        return found
    raise BadInput(f"unknown protocol {clip(name)!r}. {suggestion(name, protocol_names())}")


def protocol_of(study: Study, folder: Path) -> Protocol[Any]:
    kind = protocol_class(study.protocol)
    options = validated(kind.Options, study.options, folder / "study.toml", f"[{study.protocol}]")
    return kind(options, study, folder)


def default_protocol(name: str, language: Language = "en") -> Protocol[Any]:
    """For the commands that have no study."""
    return protocol_of(Study(protocol=name, language=language), Path())


@cache
def families() -> dict[str, Family]:
    """Each entry point gives a list of families."""
    points = sorted(_entry_points("families"), key=lambda point: point.name)
    return {family.name: family for point in points for family in point.load()}


def chosen_families(patterns: Sequence[str], protocol: str) -> list[Family]:
    """A pattern may hold `*`, and may leave out the protocol's own prefix."""
    chosen: dict[str, Family] = {}
    for pattern in patterns:
        full = pattern if "/" in pattern else f"{protocol}/{pattern}"
        if not (matches := {name: family for name, family in families().items() if fnmatchcase(name, full)}):
            raise BadInput(f"[{protocol}] families: unknown family {clip(pattern)!r}. {suggestion(full, families())}")
        chosen |= matches
    return list(chosen.values())
