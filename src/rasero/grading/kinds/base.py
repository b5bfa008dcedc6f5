"""What every kind of key must be able to do."""

from abc import ABC, abstractmethod
from typing import ClassVar

from rasero.core.records import Verdict
from rasero.core.words import Language
from rasero.grading.finding import Found
from rasero.grading.keys import GradedKey, KindName


class KeyKind(ABC):
    """One way of comparing an answer with a key. The keys that it gets have a truth."""

    name: ClassVar[KindName]
    gives_way: ClassVar[bool] = False
    """An answer that is no value of this kind gives way to the reply's next marked answer."""

    def fits(self, key: GradedKey, language: Language) -> bool:
        """Says whether a key that declares no kind is of this one."""
        return False

    def checked(self, key: GradedKey, language: Language) -> GradedKey:
        """Gives the key as it is sealed. Raises BadInput if this kind cannot read it."""
        return key

    @abstractmethod
    def judge(self, found: Found, key: GradedKey, language: Language) -> Verdict:
        """Compares an answer with the key. Raises Unanswered if the text holds no answer of this kind."""
