"""The sentences of derivations. A key is sealed in one language, and a report in the other translates it."""

import re
from itertools import product
from typing import NamedTuple

from rasero.core.words import LANGUAGES, Language, Words, joined, same, with_decimals


class Derivation(NamedTuple):
    """A sentence in both languages, with `{}` wherever the working goes."""

    words: Words

    def filled(self, *working: object) -> Words:
        parts = [part if isinstance(part, Words) else same(str(part)) for part in working]
        en, es = self.words
        return Words(en.format(*(part.en for part in parts)), es.format(*(part.es for part in parts)))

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


CASE = derivation("Case {}: {}", "Caso {}: {}")
_BETWEEN_CASES = re.compile(r"(?<=\. )(?=Cas[eo] \d+: )")


def in_both_languages(sealed: str) -> Words:
    """Translates a sealed derivation. One that is all working, or whose sentence is not known, keeps its words."""
    return joined(map(_translated, _BETWEEN_CASES.split(sealed)), between="")


def _translated(text: str) -> Words:
    for sentence, language in product(_DECLARED, LANGUAGES):
        if (working := sentence.working_in(text, language)) is not None:
            return sentence.filled(*map(_translated, working))
    return with_decimals(text)
