"""What a protocol supplies. Built-in ones register as a third party's does, through an entry point."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import ClassVar, Generic, TypeVar

from rasero.analysis.results import Results
from rasero.coding.codebook import Codebook
from rasero.core.errors import BadInput
from rasero.core.records import Item, Json, Reply, Result, Verdict
from rasero.core.words import Language, Voice, Words
from rasero.document import Block, Cell, Section, Table
from rasero.files.rows import Row
from rasero.files.settings import Settings
from rasero.study.config import Study, Subject

OptionsT = TypeVar("OptionsT", bound=Settings)


class Protocol(ABC, Generic[OptionsT]):
    title: ClassVar[Words]
    Options: type[OptionsT]
    """Validates the protocol's table in study.toml."""
    defaults: ClassVar[Json] = {"temperature": 0.2, "max_tokens": 4000}
    unsealed: ClassVar[frozenset[str]] = frozenset()
    """Options that change no item, and so may change at any time."""
    computes_keys: ClassVar[bool] = True
    """False where the keys, if any, were worked out elsewhere."""

    analyses_codes: ClassVar[bool] = False
    """False has the report count the codes by subject, apart from the protocol's figures."""

    def __init__(self, options: OptionsT, study: Study, folder: Path) -> None:
        self.options = options
        self.study = study
        self.folder = folder

    @abstractmethod
    def items(self, seed: int) -> Iterator[Item]:
        """Every item with its key, in the study's language."""

    @abstractmethod
    def judge(self, item: Item, reply: Reply) -> Verdict:
        """A pure function of its arguments."""

    @abstractmethod
    def analyse(self, results: Results) -> Json:
        """The figures. Those of one subject go under `subjects.NAME`."""

    @abstractmethod
    def summary(self, figures: Json, t: Voice) -> Table:
        """The main table, also printed in the terminal."""

    @classmethod
    def starter(cls, language: Language) -> dict[str, str]:
        """Files for `init`, by name. The text under "study.toml" is the protocol's part of that file."""
        return {}

    def sample(self, seed: int, level: int | None, count: int | None) -> Iterable[Item]:
        """For `items NAME`, which has no study."""
        if level is not None:
            raise BadInput(f"{self.study.protocol} has no levels of its own. Name a family from --list.")
        return islice(self.items(seed), count)

    def sources(self) -> list[Path]:
        """The files that `items` reads."""
        return []

    def attempts(self, item: Item) -> range:
        return range(1, (self.study.attempts or 1) + 1)

    def check_subject(self, subject: Subject) -> None:
        """Raises BadInput if the protocol forbids one of the subject's conditions."""

    def excluded(self) -> Collection[str]:
        """Subjects that the user has ruled out. They are listed, and neither called nor coded."""
        return ()

    def plan_notes(self, items: Sequence[Item]) -> list[str]:
        """What `plan` should tell about the items."""
        return []

    def key_in(self, row: Row, language: Language) -> Json | None:
        """For `check`: the key that a row gives or names, if it is of this protocol's kind."""
        return None

    def recomputed(self, item: Item, seed: int) -> Json | None:
        """For `verify`: the fields of the key, and maybe `prompt`, worked out again. None if they cannot be."""
        return None

    def amended_key(self, item: Item, truth: str | None, tolerance: str | None) -> Json:
        raise BadInput(f"{item.id} has no key that an erratum could mend.")

    def codebook(self) -> Path | None:
        """What people code replies by, unless the study's folder has a codebook.toml."""
        return None

    def check_codebook(self, codebook: Codebook) -> None:
        """Raises BadInput if the analysis could not use it."""

    def to_code(self, result: Result) -> bool:
        """Whether a reply that arrived goes to the coders."""
        return result.verdict.outcome == "not_applicable"

    def coding_context(self, item: Item) -> str:
        """What a coder must know besides the reply. It must not unblind them."""
        return ""

    def accepts_model_codes(self, items: Sequence[Item]) -> bool:
        return False

    def findings(self, figures: Json, t: Voice) -> list[Cell | str]:
        return []

    def sections(self, results: Results, figures: Json, t: Voice) -> list[Section]:
        return [Section("results", t("Results", "Resultados"), [self.summary(figures, t)])]

    def beside(self, figures: Json, other: Json, name: str, t: Voice) -> list[Block]:
        """Sets another study of this protocol beside this one."""
        return [replace(self.summary(other, t), title=name).unlinked()]

    def limits(self, results: Results, t: Voice) -> list[str]:
        return []

    def label(self, name: str, t: Voice) -> str:
        """How the report words a tag, a tag's value or a verdict."""
        return name

    def shown_key(self, item: Item, t: Voice) -> list[tuple[str, str]]:
        """The key as the report lists it beside a reply."""
        return [(name, str(value)) for name, value in item.key.items()]

    def facets(self, result: Result) -> Json:
        """What else, besides its item's tags, a link may filter a reply by."""
        return {}

    def illustrate(self, result: Result, t: Voice) -> list[Block]:
        """Charts or tables to show with one reply."""
        return []
