"""`items`: the items of a protocol, a family or a sealed study."""

import secrets
from collections.abc import Iterable

from rasero.core.errors import BadInput, clip, suggestion
from rasero.core.progress import tracked
from rasero.core.records import Item
from rasero.core.words import Language, checked_language
from rasero.extension import registry
from rasero.lab.item_ids import items_by_prefix
from rasero.lab.opening import Lab, Location
from rasero.lab.reading import as_sealed
from rasero.lab.rows import ItemRow, item_row

_DEFAULT_COUNT = 10


def items(
    name: str | None = None,
    *,
    count: int | None = None,
    seed: int | None = None,
    level: int | None = None,
    lang: Language = "en",
    keys: bool = False,
    study: Location | None = None,
    start: int = 0,
) -> list[ItemRow]:
    """`id` and `prompt` of each item, and with `keys` its key. A family's items start at index `start`.

    With `study`, `name` is an item's id, or the start of the ids to give.
    """
    checked_language(lang)
    if count is not None and count < 1:
        raise BadInput(f"cannot list {count} items. Ask for 1 or more.")
    seed = secrets.randbits(128) if seed is None else seed
    found: Iterable[Item]
    if study is not None:
        with as_sealed(study) as lab:
            lab.print_warnings()
            found = _sealed(lab, name)[:count]
    elif name is None:
        raise BadInput("say which items: a protocol such as urban, a family from --list, or --study DIR.")
    elif name in registry.protocol_names():
        found = registry.default_protocol(name, lang).sample(seed, level, count)
    elif name in registry.families():
        found = registry.families()[name].items(
            seed, 1 if level is None else level, count or _DEFAULT_COUNT, lang, start
        )
    else:
        raise BadInput(
            f"no protocol or family is named {clip(name)!r}. "
            f"{suggestion(name, [*registry.protocol_names(), *families()])}"
        )
    return [item_row(item, keys) for item in tracked(found, "Making items")]


def _sealed(lab: Lab, name: str | None) -> list[Item]:
    """The name of the study's own protocol stands for all its items, as it does with no study."""
    sealed = {item.id: item for item in lab.amended(lab.store.items())}
    if name is None or (name == lab.study.protocol and name not in sealed):
        return list(sealed.values())
    return [sealed[id] for id in items_by_prefix(name, sealed)]


def families() -> list[str]:
    """The names of the generating families."""
    return list(registry.families())
