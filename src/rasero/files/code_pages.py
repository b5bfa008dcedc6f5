"""Tell Windows, Mac and DOS text apart. Any bytes are valid in each, so the reading that looks like words wins."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from rasero.core.errors import BadInput

_WINDOWS = "Windows-1252"
_CODE_PAGES = {_WINDOWS: "cp1252", "Mac Roman": "mac_roman", "DOS": "cp850"}
_SAMPLE = 3000
_START = 100_000
_USUAL, _DOUBTFUL, _ODD = 0, 1, 3
_CLEAR_LEAD = 2

_LETTER = r"[^\W\d_]"
_LOWER = "[a-zà-öø-ÿ]"
_UPPER = "[A-ZÀ-ÖØ-Þ]"
_IN_ANY_LANGUAGE = [
    (_ODD, r"(?<=[aá])á|(?<=[ií])í|(?<=[oó])ó"),  # a no-break space or a mark after a word, misread
    (_ODD, rf"ñ(?![aeiouáéíóú])|(?<!{_LETTER})ñ(?![aou]{_LETTER})"),
    (_ODD, rf"ç(?![aouãõáéeiàâô])|(?<={_LOWER}){_UPPER}|(?<={_UPPER}){_UPPER}(?={_LOWER})"),
    (_ODD, rf"{_UPPER}(?<![A-Z]\w)(?={_UPPER}{_LOWER})"),
    (_DOUBTFUL, rf"(?<!{_LETTER})[áéíúüñ](?!{_LETTER})|(?<!{_LETTER})[ÁÉÍÚÑ](?!{_LETTER})"),
    (_USUAL, "[áéíóúüñçÁÉÍÓÚÜÑ]"),
    (_USUAL, rf"(?<!{_LETTER})à(?!{_LETTER})|(?<={_LOWER})[àèêâôãõäöß]|(?<={_UPPER})[àèêâôãõäö](?={_LOWER})"),
    (_USUAL, r"(?<![\w?!])(?:¿(?=[\w\"'«“¡])|¡(?=[^\n!]{1,300}!))|µ(?=(?:\w|mol)?\b)"),
    (_USUAL, r"(?<=\d)[°ºª]|(?<=\d[ .])[°ºª]|(?<=\b[Nn])[°º]|(?<=\w)[²³]|(?<![^\W\d])°(?=[CF]\b)"),
    (_USUAL, rf"(?<!{_LETTER})[±×÷€£¢§·•½¼¾©«»“”‘–—…\xa0](?!{_LETTER})|(?<!{_LETTER})[«“‘•]"),
    (_USUAL, rf"[»”…®™](?!{_LETTER})|(?<={_LETTER})[–—](?={_UPPER})|\xa0(?=\d)|(?<=\d)[\xa0€]"),
    (_DOUBTFUL, rf"[’–—\xa0·´°º±×¡]|[àèìòùâêîôûãõäëïöåæøÀÈÂÊÔÃÕÄÖÅØÇ]|(?<={_LETTER})œ(?=[ui])"),
]
_IN_ENGLISH = [
    (_USUAL, r"(?<!\bpa)(?<!\bPa)(?<!\bPar)’(?=(?:s|t|d|m|re|ve|ll)\b)|(?<=s)’(?= )|(?<=[a-z]{2})—(?=[a-z]{2})")
]
_ENGLISH = re.compile(rb"\b(?:the|of|is|what|how|and)\b", re.IGNORECASE)
_SPANISH = re.compile(rb"\b(?:el|la|de|es|en|los|las|un|una|por)\b", re.IGNORECASE)


def telling_lines(lines: Iterable[str]) -> bytes:
    """Gives as much of a long file, read as Latin-1, as `code_page` looks at. Other lines are left empty."""
    kept, places = bytearray(), 0
    seen = bytes(range(128))
    for line in lines:
        data = line.encode("latin-1")
        unseen = bytes(set(data.translate(None, seen)))
        is_telling = len(kept) < _START or unseen or (places < _SAMPLE and not line.isascii())
        kept += data if is_telling else b"\n"
        if is_telling:
            places += len(data) - len(line.encode("ascii", "ignore"))
            seen += unseen
    return bytes(kept)


def code_page(data: bytes, source: str) -> str:
    """Gives the codec of a file in a one-byte code page. Raises BadInput if two readings are about as likely."""
    texts = {}
    for name, codec in _CODE_PAGES.items():
        with suppress(UnicodeDecodeError):
            texts[name] = data.decode(codec)
    places = [byte.start() for byte in islice(re.finditer(rb"[\x80-\xff]", data), _SAMPLE)]
    start = data[:_START]
    is_english = len(_ENGLISH.findall(start)) > len(_SPANISH.findall(start))
    rules = [(cost, re.compile(rule)) for cost, rule in (_IN_ENGLISH if is_english else []) + _IN_ANY_LANGUAGE]
    oddness = {name: sum(_oddness(text, place, rules) for place in places) for name, text in texts.items()}
    best, *others = sorted(texts, key=oddness.__getitem__)
    if best == _WINDOWS and not oddness[best]:
        return _CODE_PAGES[best]
    for rival in others:
        # Windows is by far the commonest, so it needs no clear lead.
        lead = 1 if best == _WINDOWS else _CLEAR_LEAD
        is_odd_itself = best != _WINDOWS and oddness[best] > len(places) / 2
        if texts[rival] != texts[best] and (oddness[rival] - oddness[best] < lead or is_odd_itself):
            raise _undecided(source, {name: texts[name] for name in (best, rival)})
    return _CODE_PAGES[best]


def _oddness(text: str, place: int, rules: list[tuple[int, re.Pattern[str]]]) -> int:
    """Rates one character among its neighbours, by the first rule that fits."""
    return next((cost for cost, rule in rules if rule.match(text, place)), _ODD)


def _undecided(source: str, texts: dict[str, str]) -> BadInput:
    first, second = texts.values()
    place = next(place for place, (mine, theirs) in enumerate(zip(first, second, strict=True)) if mine != theirs)
    line = len(re.findall("\r\n?|\n", first[:place])) + 1
    shown = " or ".join(f"{text[max(place - 8, 0) : place + 8]!r} ({name})" for name, text in texts.items())
    return BadInput(f"{source}, line {line}: cannot tell the encoding. It may say {shown}. Save it as UTF-8.")
