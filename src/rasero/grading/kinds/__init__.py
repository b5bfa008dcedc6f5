"""The kinds of key, a file each."""

from rasero.core.words import Language
from rasero.grading.keys import GradedKey, KindName
from rasero.grading.kinds.base import KeyKind
from rasero.grading.kinds.choices import Choice
from rasero.grading.kinds.expressions import Expression
from rasero.grading.kinds.lists import List
from rasero.grading.kinds.numbers import Number
from rasero.grading.kinds.routes import Route
from rasero.grading.kinds.sets import Set
from rasero.grading.kinds.texts import Text

KINDS: dict[KindName, KeyKind] = {
    kind.name: kind for kind in (Route(), Choice(), Number(), Expression(), List(), Set(), Text())
}
"""A key that declares no kind is of the first that fits it."""


def kind_of(key: GradedKey, language: Language) -> KeyKind:
    """Gives the kind that the key declares, or else works it out."""
    if "kind" in key:
        return KINDS[key["kind"]]
    return next(kind for kind in KINDS.values() if kind.fits(key, language))
