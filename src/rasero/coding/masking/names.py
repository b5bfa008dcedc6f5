"""A name to hide, and the places where a text spells it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from rasero.coding.masking.folding import SEAM, Folded, is_spelt

_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+|[^\s\0_.:/-]")
_AFFIXES = "ai|ia|app|bot|chat|devs?|hq|labs?|llm|official|oficial|team"
_PREFIX = re.compile(rf"(?<![a-z])(?:{_AFFIXES}|soy|iam|im|my|ask|hey|hola|gracias|thanks)\Z")
_SUFFIX = re.compile(rf"(?:{_AFFIXES}|mini|pro|max)(?![a-z])")


class Use(Enum):
    """What a spelling stands for when the words around it do not say."""

    NAME = auto()
    """A name in any case: gemini."""
    CAPITAL = auto()
    """A name with a capital, and a word without: Meta."""
    WORD = auto()
    """A word in any case: Nova."""


@dataclass(frozen=True)
class Name:
    spelling: str
    is_maker: bool = False
    use: Use = Use.NAME
    follows: str | None = None
    """A pattern for the words after which it is ordinary, as the "la" of "la meta". In folded lower case."""
    never_after: str | None = None
    """Like `follows`, but no other sign outweighs it: "se llama Max" is no edition of Llama."""
    precedes: str | None = None
    """A pattern for the words before which it is ordinary, as the "Shannon" of "Claude Shannon"."""
    topic: str | None = None
    """A pattern for the words that make it ordinary from anywhere in its sentence, as "NASA" does for "Gemini"."""
    is_listed: bool = False
    """Whether the user listed it in `mask`, so that it is never taken for a word."""

    @property
    def has_other_senses(self) -> bool:
        return self.use is not Use.NAME or any((self.follows, self.precedes, self.topic))

    @cached_property
    def key(self) -> str:
        """The same for every way of writing it."""
        return squashed(Folded(self.spelling))

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        parts = [part.lower() for part in _PART.findall(Folded(self.spelling).cased)]
        spelt = [r"\0?".join("[nñ]" if letter == "ñ" else re.escape(letter) for letter in part) for part in parts]
        if len(self.key) < 4 and self.spelling.isalnum():
            gap = r"[\0_.-]?"  # a space would find o3 in "2 o 3 días"
        elif all(word.isalnum() for word in self.spelling.split(" ")):
            gap = r"(?:\.|[\s\0_/-]{0,4})"  # the end of a sentence would find OpenAI in "wide open. AI is"
        else:
            gap = rf"[\s\0_.:/-]{{0,{len(self.spelling)}}}"
        return re.compile(gap.join(spelt))

    def spellings_in(self, text: Folded) -> Iterator[tuple[int, int]]:
        """Every place where its letters stand, even inside another word."""
        position = 0
        while found := self._pattern.search(text.lower, position):
            yield found.span()
            position = found.start() + 1

    def stands_alone(self, text: Folded, start: int, end: int, in_tag: bool) -> bool:
        """Says whether the letters are this name, and not a part of another word, as in "metafísica".

        `in_tag` is for a hashtag, a handle or an address, whose words run together.
        """
        # The longer a name that is no word, the less likely it is to turn up inside one by chance.
        rarity = len(self.key) if self.use is Use.NAME else 0
        if in_tag and rarity >= 6:
            return True
        splits, trusts_affixes = in_tag or rarity >= 3, in_tag or rarity >= 6
        may_have_prefix = trusts_affixes or _is_edge(text.cased, start, True)
        if not (_is_edge(text.cased, start, splits) or (may_have_prefix and _PREFIX.search(text.before(start)))):
            return False
        if _is_edge(text.cased, end, splits) or (in_tag and rarity >= 4):
            return True
        has_version = text.lower[end - 1].isalpha() and text.lower[end].isdigit()
        has_suffix = _SUFFIX.match(text.lower, end) and (trusts_affixes or _is_edge(text.cased, end, True))
        is_plural = rarity >= 5 and not self.has_other_senses and text.lower[end] == "s"
        return bool(has_version or has_suffix or (is_plural and _is_edge(text.cased, end + 1)))


def squashed(text: Folded) -> str:
    """The text with nothing between its words, for a quick test of whether a name can be in it."""
    return re.sub(rf"[\s{SEAM}_.:/-]+", "", text.lower).replace("ñ", "n")


def _is_edge(text: str, position: int, splits: bool = False) -> bool:
    """Says whether a word begins or ends here. With `splits`, so does each part of a word such as OpenAIDevs2."""
    left, right = text[position - 1 : position], text[position : position + 1]
    if not (is_spelt(left) and is_spelt(right)):
        return True
    is_hump = right.isupper() and (left.islower() or text[position + 1 : position + 2].islower())
    return splits and (is_hump or left.isdigit() != right.isdigit())
