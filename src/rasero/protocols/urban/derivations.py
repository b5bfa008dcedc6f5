"""The sentences of derivations. A key is sealed in one language, and a report in the other translates it."""

import re
from typing import NamedTuple

from rasero.core.words import LANGUAGES, Language, Words, decimal_commas


class Derivation(NamedTuple):
    """A sentence in both languages, with `{}` wherever the working goes."""

    words: Words

    def filled(self, *working: object) -> Words:
        return Words(*(sentence.format(*working) for sentence in self.words))

    def working_in(self, text: str, language: Language) -> tuple[str, ...] | None:
        """Undoes `filled`. None if the text is another sentence."""
        pattern = "(.*?)".join(map(re.escape, self.words.say(language).split("{}")))
        match = re.fullmatch(pattern, text, re.DOTALL)
        return match.groups() if match else None


_DECLARED: list[Derivation] = []


def derivation(en: str, es: str) -> Derivation:
    """Declares a sentence, so that `in_both_languages` knows it."""
    _DECLARED.append(declared := Derivation(Words(en, es)))
    return declared


def in_both_languages(sealed: str) -> Words:
    """Translates a sealed derivation. One that is all working, or whose sentence is not known, keeps its words."""
    for sentence in _DECLARED:
        for language in LANGUAGES:
            if (working := sentence.working_in(sealed, language)) is not None:
                en, es = sentence.filled(*working)
                return Words(en, decimal_commas(es))
    return Words(sealed, decimal_commas(sealed))
