"""A protocol's second role: its keys, and the verdicts that they give."""

from abc import ABC, abstractmethod
from typing import ClassVar

from rasero.core.errors import BadInput
from rasero.core.records import Item, Json, Reply, Verdict
from rasero.core.words import Language
from rasero.files.rows import Row


class JudgingRole(ABC):
    """Judges a reply against its item's key, and reads, recomputes and mends keys."""

    computes_keys: ClassVar[bool] = True
    """False where the keys, if any, were worked out elsewhere."""

    @abstractmethod
    def judge(self, item: Item, reply: Reply) -> Verdict:
        """Judges one reply. The same arguments must always give the same verdict."""

    def key_in(self, row: Row, language: Language) -> Json | None:
        """Reads, for `check`, the key that a row gives or names. None if the row is not of this protocol's kind."""
        return None

    def recomputed(self, item: Item, seed: int) -> Json | None:
        """Works out again, for `verify`, fields of the key and maybe `prompt`. None if that cannot be done."""
        return None

    def amended_key(self, item: Item, truth: str | None, tolerance: str | None) -> Json:
        """Gives the key that an erratum puts in place of the item's. Raises BadInput if there can be none."""
        raise BadInput(f"{item.id} has no key that an erratum could mend.")
