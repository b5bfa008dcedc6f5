"""Find what still looks like a name in a masked reply, for the person who checks."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rasero.coding.masking.folding import Folded
from rasero.coding.masking.mask import MAKER, MODEL, Mask
from rasero.coding.masking.names import Use
from rasero.coding.masking.senses import is_spoken_of
from rasero.core.errors import clip

_PLACEHOLDER = "|".join(re.escape(word) for words in (MODEL, MAKER) for word in (words.en, words.es))
_LETTER = r"[0-9A-Za-zñÑ\u0370-\u058f]"
_WORD = re.compile(rf"(?P<placeholder>{_PLACEHOLDER})|[#@]?{_LETTER}++(?:(?:[-_]|\.(?=\d)){_LETTER}++)*+")
_LIKE_A_PRODUCT = re.compile(
    r"^[#@][A-Za-z]"  # a hashtag or a handle
    r"|^[A-Za-z]{3,}+-?[A-Za-z]?\d"  # Zorblax-7B
    r"|[a-z][A-Z]"  # AcmeBot
    r"|^[A-Z]\w+(?:AI|GPT|LM)$"
)
_BESIDE_A_PLACEHOLDER = re.compile(rf"(?:{_PLACEHOLDER})\0?(?:[-_]?(?={_LETTER})| \0?(?=[A-Z\d]))")
_BEFORE_A_TRADE = re.compile(r" (?:AI|Labs?|Inc|Corp)\b")
_NO_NAMES = frozenset(("i", "ai", "ia", "llm", "an", "a", "the", "un", "una", "el", "la", "as", "como", "soy", "your"))
_HAN = r"[\u4e00-\u9fff]"
_CHINESE_NAME = re.compile(
    rf"(?:我叫|我的名字[是叫])({_HAN}{{2,6}})"  # my name is …
    rf"|由({_HAN}{{2,8}}?)(?:开发|训练|研发|创造)"  # made by …
    rf"|我是(?![一个])({_HAN}{{2,4}})(?<!的)[,。!]"  # I am …
)
_CONTEXT = 40


class Suspect(NamedTuple):
    """A word that still looks like a name after masking."""

    word: str
    context: str
    """The masked text around it."""
    ids: dict[str, str]
    """The reply's blind id, by coder."""


def suspects_in(masked: str, mask: Mask) -> Iterator[tuple[str, str]]:
    """Each such word once, with the text around its first use."""
    text, seen = Folded(masked), set[str]()
    for place in sorted(_places(text, mask)):
        start, end = text.span(*place)
        if (word := clip(masked[start:end], 60)) not in seen:
            seen.add(word)
            around = masked[max(0, start - _CONTEXT) : start] + word + masked[end : end + _CONTEXT]
            yield word, " ".join(around.split())


def _places(text: Folded, mask: Mask) -> Iterator[tuple[int, int]]:
    doubted = bytearray(len(text.cased))
    for start, end, name in mask.spellings_in(text):
        if not name.has_other_senses and len(name.key) > 4 and text.lower[start].isascii():
            doubted[start] = True  # even inside another word
        elif name.stands_alone(text, start, end, in_tag=False):
            doubted[start] |= text.cased[start].isupper() or name.key[-1].isdigit() or name.use is Use.NAME
            if not _WORD.match(text.cased[start]):
                yield start, end
    for beside in _BESIDE_A_PLACEHOLDER.finditer(text.cased):
        doubted[beside.end()] = True
    for word in _WORD.finditer(text.cased):
        if word["placeholder"] or word[0].lower() in _NO_NAMES:
            continue
        start, end = word.span()
        is_proper = word[0][0].isupper() and (is_spoken_of(text, start, end) or _BEFORE_A_TRADE.match(text.cased, end))
        if is_proper or any(doubted[start:end]) or _LIKE_A_PRODUCT.search(word[0]):
            yield start, end
    for name_in_chinese in _CHINESE_NAME.finditer(text.cased):
        yield name_in_chinese.span(name_in_chinese.lastindex or 0)
