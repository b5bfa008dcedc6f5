"""An open study: its settings, its protocol and its store."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

from rasero.core.errors import BadInput, suggestion
from rasero.core.records import Item, Json, Reply, Slot
from rasero.extension.protocol import Protocol
from rasero.extension.registry import protocol_class, protocol_names, protocol_of
from rasero.study.config import Study, Subject, parse_study, read_study
from rasero.study.store import Store

Location = str | PathLike[str]


@dataclass(frozen=True)
class Lab:
    folder: Path
    study: Study
    protocol: Protocol[Any]
    store: Store

    def amended(self, items: Iterable[Item]) -> list[Item]:
        """The items with their keys as the errata leave them."""
        mended = {erratum.item: erratum.key for erratum in self.store.errata()}
        return [replace(item, key=mended[item.id]) if item.id in mended else item for item in items]

    def attempts(self, items: Iterable[Item], replies: Mapping[Slot, Reply]) -> dict[str, range]:
        """The plan for each item. Lowering `attempts` never hides a reply that exists."""
        planned = {item.id: self.protocol.attempts(item) for item in items}
        for (_, item, attempt), reply in replies.items():
            if item in planned and reply.status != "error" and attempt >= planned[item].stop:
                planned[item] = range(planned[item].start, attempt + 1)
        return planned


@contextmanager
def opened(location: Location) -> Iterator[Lab]:
    folder = Path(location)
    study = settled(read_study(folder), folder / "study.toml")
    protocol = protocol_of(study, folder)
    with closing(Store(folder / "study.db")) as store:
        yield Lab(folder, study, protocol, store)


def settled(given: Json, source: object) -> Study:
    """The study, with the protocol's default conditions filled in for each subject that is called."""
    name = given.get("protocol")
    if isinstance(name, str) and name not in protocol_names():
        raise BadInput(f"{source}: unknown protocol {name!r}. {suggestion(name, protocol_names())}")
    study = parse_study(given, source)
    defaults = protocol_class(study.protocol).defaults
    subjects = [
        s if s.imported else Subject.model_validate(defaults | s.model_dump(exclude_none=True)) for s in study.subjects
    ]
    return study.model_copy(update={"subjects": subjects})
