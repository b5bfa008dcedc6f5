"""A protocol's first role: what is asked, of whom, and how often."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import ClassVar

from rasero.core.errors import BadInput
from rasero.core.records import Item, Json
from rasero.core.words import Language
from rasero.study.config import Study, Subject


class ItemsRole(ABC):
    """Makes the items, and sets the terms on which they are asked. Planning seals what it gives."""

    study: Study
    """The settings in study.toml, such as `language` and `attempts`."""

    defaults: ClassVar[Json] = {"temperature": 0.2, "max_tokens": 4000}
    """The conditions of a subject that sets none."""
    unsealed: ClassVar[frozenset[str]] = frozenset()
    """Options that change no item, and so may change at any time."""

    @abstractmethod
    def items(self, seed: int) -> Iterator[Item]:
        """Makes every item with its key, in the study's language."""

    @classmethod
    def starter(cls, language: Language) -> dict[str, str]:
        """Gives the files that `init` writes, by name. The text under "study.toml" is the protocol's part of it."""
        return {}

    def sample(self, seed: int, level: int | None, count: int | None) -> Iterable[Item]:
        """Makes the items that `items NAME` prints, with no study."""
        if level is not None:
            raise BadInput(f"{self.study.protocol} has no levels of its own. Name a family from --list.")
        return islice(self.items(seed), count)

    def sources(self) -> list[Path]:
        """Lists the files that `items` reads, so that a change in one is noticed."""
        return []

    def earlier_prompts(self, item: Item) -> Collection[str]:
        """Gives the earlier wordings of an item that no family made. A study that sealed one of them keeps it."""
        return ()

    def attempts(self, item: Item) -> range:
        """Numbers the attempts that each subject gets at an item."""
        return range(1, (self.study.attempts or 1) + 1)

    def check_subject(self, subject: Subject) -> None:  # noqa: B027
        """Raises BadInput if the protocol forbids one of the subject's conditions."""

    def excluded(self) -> Collection[str]:
        """Names the subjects that the user has ruled out. They are listed, and neither called nor coded."""
        return ()

    def plan_notes(self, items: Sequence[Item]) -> list[str]:
        """Gives what `plan` should tell the user about the items."""
        return []
