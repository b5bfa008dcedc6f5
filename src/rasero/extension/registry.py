"""Find protocols and item families by name, through entry points. A broken plug-in spoils only its own work."""

import sys
from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import cache
from importlib.metadata import EntryPoint, EntryPoints, entry_points
from pathlib import Path
from typing import Any

from rasero.core.errors import BadInput, clip, suggestion
from rasero.core.records import Item, Json
from rasero.core.words import Language
from rasero.extension.family import Family
from rasero.extension.protocol import Protocol
from rasero.files.rows import Row
from rasero.files.settings import validated
from rasero.study.config import Study


class NoKey(BadInput):
    """No protocol finds a key in a row."""


@cache
def _entry_points(group: str) -> EntryPoints:
    return entry_points(group=f"rasero.{group}")


def _loaded(point: EntryPoint) -> Any:
    try:
        return point.load()
    except Exception as error:  # a third party's module can raise anything
        package = point.dist.name if point.dist else point.module
        raise BadInput(
            f"the plug-in {point.name!r} cannot be loaded ({type(error).__name__}: {clip(str(error), 200)}). "
            f"Mend or uninstall the package {package}."
        ) from error


def _warn(error: BadInput) -> None:
    print(f"Left out: {error}", file=sys.stderr)


def protocol_names() -> list[str]:
    """Lists the installed protocols, without loading any."""
    return sorted(_entry_points("protocols").names)


def protocol_class(name: str) -> type[Protocol[Any]]:
    """Loads a protocol by its name."""
    for point in _entry_points("protocols").select(name=name):
        found: type[Protocol[Any]] = _loaded(point)
        return found
    raise BadInput(f"unknown protocol {clip(name)!r}. {suggestion(name, protocol_names())}")


def protocol_of(study: Study, folder: Path) -> Protocol[Any]:
    """Builds a study's protocol, with its options checked."""
    kind = protocol_class(study.protocol)
    options = validated(kind.Options, study.options, folder / "study.toml", f"[{study.protocol}]")
    return kind(options, study, folder)


def default_protocol(name: str, language: Language = "en") -> Protocol[Any]:
    """Builds a protocol with its default options, for the commands that have no study."""
    options = protocol_class(name).Options.model_fields
    if required := [option for option, field in options.items() if field.is_required()]:
        raise BadInput(
            f"the protocol {name} has no default for {', '.join(required)}, so it needs a study. "
            f"Set that under [{name}] in a study.toml, and list its items with `rasero items --study DIR`."
        )
    return protocol_of(Study(protocol=name, language=language), Path())


def protocol_and_key(row: Row, language: Language) -> tuple[Protocol[Any], Json]:
    """Finds the first protocol that can read a key in a row that has no study, and that key."""
    for name in protocol_names():
        if (protocol := _key_reader(name, language)) and (key := protocol.key_in(row, language)) is not None:
            return protocol, key
    raise NoKey("nothing to judge against. Give truth and tolerance, an item such as urban/Q21, or a problem.")


@cache
def _key_reader(name: str, language: Language) -> Protocol[Any] | None:
    """Builds the protocol if it reads keys from rows. Warns, once, if it cannot be built."""
    try:
        return None if protocol_class(name).key_in is Protocol.key_in else default_protocol(name, language)
    except BadInput as error:
        _warn(error)
    except Exception as error:  # a plug-in may count on the files of a study
        _warn(BadInput(f"the protocol {name} cannot start with no study ({clip(repr(error), 200)})."))
    return None


@cache
def families() -> dict[str, Family]:
    """Loads every family, by name. Each entry point gives a list; one that cannot be loaded gets a warning."""
    found: dict[str, Family] = {}
    for point in sorted(_entry_points("families"), key=lambda point: point.name):
        try:
            found |= {family.name: family for family in _loaded(point)}
        except BadInput as error:
            _warn(error)
    return found


def chosen_families(patterns: Sequence[str], protocol: str) -> list[Family]:
    """Finds the families that a study names. A pattern may hold `*`, and may leave out the protocol's prefix."""
    chosen: dict[str, Family] = {}
    for pattern in patterns:
        full = pattern if "/" in pattern else f"{protocol}/{pattern}"
        if not (matches := {name: family for name, family in families().items() if fnmatchcase(name, full)}):
            raise BadInput(f"[{protocol}] families: unknown family {clip(pattern)!r}. {suggestion(full, families())}")
        chosen |= matches
    return list(chosen.values())


def judging_family(item: Item) -> Family:
    """Finds the family that judges an item. No other judge may stand in for it."""
    name = str(item.tags["family"])
    family = families().get(name)
    if family is None or not family.judges:
        raise BadInput(
            f"the family {clip(name)!r} judges its own items, and no installed package has that judge. "
            "Install the package, and the version of it, that made the items."
        )
    return family
