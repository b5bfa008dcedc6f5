"""An open study: its settings, its protocol and its store."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any, cast

from rasero.core.errors import BadInput, suggestion
from rasero.core.facts import StudyFacts
from rasero.core.records import Item, Json, Reply, Slot
from rasero.extension.protocol import Protocol
from rasero.extension.registry import protocol_class, protocol_names, protocol_of
from rasero.study.conditions import seated, with_earlier_names
from rasero.study.config import Study, Subject, parse_study, read_study
from rasero.study.soundness import check_soundness
from rasero.study.store import Store

Location = str | PathLike[str]


@dataclass(frozen=True)
class Lab:
    folder: Path
    study: Study
    protocol: Protocol[Any]
    store: Store
    warnings: list[str] = field(default_factory=list)
    """Where the study's files have left what is on record."""
    unstored: Mapping[str, object] = field(default_factory=dict)
    """Facts that a reader works out but does not store: the price of a new model, the round to show."""
    first_pricing: bool = False
    """Whether to price replies as release 0.1.0 did, to check a bundle that it made."""

    def facts(self) -> StudyFacts:
        return cast(StudyFacts, {**self.store.facts(), **self.unstored})

    def followed(self) -> "Lab":
        """The same open study, in the folder where it is now, which may have been renamed or moved."""
        folder = self.store.moved_to()
        if folder is None or folder == self.folder:
            return self
        warnings = [*self.warnings, f"The study's folder was moved while in use. Everything is in {folder}."]
        return replace(self, folder=folder, protocol=protocol_of(self.study, folder), warnings=warnings)

    def print_warnings(self) -> None:
        """For the commands whose result has no place for them."""
        for warning in self.warnings:
            print(warning, file=sys.stderr)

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
def opened(location: Location, *, write: bool = True) -> Iterator[Lab]:
    """The study as its files describe it now. To use it as it was sealed, see `reading.as_sealed`."""
    folder = Path(location)
    source = folder / "study.toml"
    declared = _with_defaults(read_study(folder), source)
    study = seated(declared, source)
    protocol = protocol_of(study, folder)
    if warning := check_soundness(folder / "study.db"):
        print(warning, file=sys.stderr)
    open_store = Store.to_write if write else Store.to_read
    with closing(open_store(folder / "study.db")) as store:
        if study.conditions:
            study = with_earlier_names(study, declared, store, protocol.excluded())
            protocol = protocol_of(study, folder)
        yield Lab(folder, study, protocol, store)


def _with_defaults(given: Json, source: object) -> Study:
    """The study, with the protocol's default conditions filled in for each subject that is called."""
    name = given.get("protocol")
    if isinstance(name, str) and name not in protocol_names():
        raise BadInput(f"{source}: unknown protocol {name!r}. {suggestion(name, protocol_names())}")
    study = parse_study(given, source)
    defaults = protocol_class(study.protocol).defaults

    def completed(subject: Subject) -> Subject:
        return Subject.model_validate(defaults | subject.model_dump(exclude_none=True) | {"extra": subject.extra})

    subjects = [subject if subject.imported else completed(subject) for subject in study.subjects]
    return study.model_copy(update={"subjects": subjects})
