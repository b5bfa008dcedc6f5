"""Put a placeholder in the place of each name of a model or a maker."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from rasero.coding.masking.folding import Folded
from rasero.coding.masking.known import KNOWN
from rasero.coding.masking.names import Name, Use, squashed
from rasero.coding.masking.senses import is_introduced, is_name
from rasero.coding.masking.versions import version_end
from rasero.core.words import Language, Words

MODEL, MAKER = Words("[MODEL]", "[MODELO]"), Words("[MAKER]", "[EMPRESA]")

_TAG = re.compile(
    r"[#@][\wñ\0]++"  # a hashtag or a handle
    r"|(?:https?://|www\.)[!#-'+-;=?-Z_a-z]++"
    r"|(?<![\w-])[\w-]++\.(?:com|ai|org|net|io|cn)\b",
    re.ASCII,
)
_EMPHASIS = re.compile(r"[*`~]+")


class Mention(NamedTuple):
    """A place in the folded text."""

    start: int
    end: int
    name: Name


class Mask:
    def __init__(self, names: Iterable[str], listed: Iterable[str] = ()) -> None:
        """`names` are the study's subjects, models and versions. Those `listed` in `mask` are always hidden."""
        by_key = {name.key: name for name in _study_names(names)}
        # A name that is mostly a word, such as Nova, is no longer so in a study of that model.
        by_key |= {name.key: name for name in KNOWN if not (name.use is Use.WORD and name.key in by_key)}
        own = [Name(spelling.strip()) for spelling in listed]
        always = [replace(by_key.get(name.key, name), spelling=name.spelling, is_listed=True) for name in own]
        self._names = [name for name in (*always, *by_key.values()) if name.key]

    def apply(self, text: str, language: Language) -> str:
        folded, pieces, position = Folded(text), list[str](), 0
        for mention in self._hidden(folded):
            start, end = folded.span(mention.start, mention.end)
            is_maker = mention.name.is_maker and not is_introduced(folded, mention.start)
            placeholder = (MAKER if is_maker else MODEL).say(language)
            # Emphasis that opens or closes inside the name, as in **Claude** 4, still needs its other half.
            marks = _EMPHASIS.findall(text, start, end)
            mark = marks[-1] if len(marks) % 2 else ""
            opens = text.startswith(mark, end)
            pieces += [text[position:start], mark + placeholder if opens else placeholder + mark]
            position = end
        return "".join([*pieces, text[position:]])

    def spellings_in(self, text: Folded) -> Iterator[Mention]:
        """Every place that has the letters of a name, whatever they mean there."""
        letters = squashed(text)
        for name in self._names:
            if name.key in letters:
                yield from (Mention(start, end, name) for start, end in name.spellings_in(text))

    def _hidden(self, text: Folded) -> list[Mention]:
        """In order, each with its version. Names that overlap or touch become one."""
        in_tag = bytearray(len(text.lower))
        for tag in _TAG.finditer(text.lower):
            in_tag[tag.start() : tag.end()] = b"\1" * len(tag[0])
        hidden: list[Mention] = []
        for start, end, name in sorted(self.spellings_in(text), key=lambda found: (found.start, -found.end)):
            if hidden and end <= hidden[-1].end:
                continue
            tagged = bool(in_tag[start])
            if not (name.stands_alone(text, start, end, tagged) and is_name(name, text, start, end, tagged)):
                continue
            end = version_end(text, end, takes_number=not name.is_maker or is_introduced(text, start))
            if hidden and start <= hidden[-1].end:
                hidden[-1] = hidden[-1]._replace(end=end)
            else:
                hidden.append(Mention(start, end, name))
        return hidden


def product_names(versions: Iterable[str]) -> Iterator[str]:
    """Gives the first word of each chat's version, since "Quorra 2 Turbo" calls itself Quorra.

    A short word, or the first half of a known name such as "Deep Seek", is no name.
    """
    known = {name.key for name in KNOWN}
    for version in versions:
        words = version.split()
        if len(words) > 1 and len(words[0]) > 3 and Name(" ".join(words[:2])).key not in known:
            yield words[0]


def _study_names(spellings: Iterable[str]) -> Iterator[Name]:
    """A subject may be called "local" or "A", and a version "4.5", which must not hide every such word."""
    for spelling in dict.fromkeys(spellings):
        is_number = not any(map(str.isalpha, spelling))
        if is_number and len(spelling) < 6:
            continue
        if not spelling.isalpha():
            yield Name(spelling)
        elif len(spelling) > 2 or not spelling.isascii():
            yield Name(spelling, use=Use.CAPITAL if spelling.islower() or spelling.istitle() else Use.NAME)
