"""Read a formula out of the words around it."""

import re
from collections.abc import Set
from contextlib import suppress
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from rasero.core.words import Language
from rasero.grading.maths.equality import Hedged
from rasero.grading.maths.names import system_in_line, without_name
from rasero.grading.maths.parser import Parser
from rasero.grading.maths.spelling import respelled
from rasero.grading.maths.tokens import Token, tokens_of
from rasero.grading.maths.tree import Node, Unreadable
from rasero.grading.maths.vocabulary import CHANGES, DOUBTS, HARMLESS, LINKS, REASONS, UNIT_POWERS, UNITS
from rasero.grading.patterns import lazy

MAX_CHARACTERS = 2_000
MAX_TOKENS = 600
_MAX_STARTS = 4
_PLAIN_METRES = lazy(r"(?<=[\d)}π]) ++m(?=(?:/s)?(?:\^\{?[23]\}?)? *+(?:\.?$|≈))")
_OPTION_LETTER = lazy(r"^([$* ]*+)(?:\\text(?:bf)?\{ ?\([A-E]\) ?\}|\([A-E]\) )")


class Formula(NamedTuple):
    tree: Node
    units: frozenset[str]
    """The known units that follow its values, in one spelling."""
    words: tuple[str, ...]
    """Every other word that follows them."""


@lru_cache(maxsize=4096)
def read_key(text: str, language: Language = "en") -> Formula | None:
    """Reads a text that is a formula and nothing else, but for its unit. Gives None if it is not."""
    with suppress(Unreadable):
        parser = Parser(_tokens(text, language, None))
        formula = _formula(parser)
        if all(token.text == "." for token in parser.rest()) and not _among(formula.words, CHANGES | DOUBTS):
            return formula
    return None


def read_answer(text: str, language: Language, key: Node) -> Formula:
    """Reads the formula in an answer to this key. Raises Unreadable or Hedged."""
    symbols = key.symbols()
    if "(" in text[:12] and not symbols:
        text = _OPTION_LETTER.sub(r"\1", text)
    if "=" in text and len(text) <= MAX_CHARACTERS:
        text = without_name(system_in_line(text), key)
    tokens = _without_label(_tokens(text, language, symbols), symbols)
    starts = [at + 1 for at, token in enumerate(tokens) if token.text.lower() in LINKS or token.text == "≈"]
    for start in [0, *(start for start in starts if _is_lead(tokens[:start]))][: _MAX_STARTS + 1]:
        with suppress(Unreadable):
            parser = Parser(tokens[start:])
            formula = _formula(parser)
            if _is_remark(formula, parser.rest()):
                return formula
    if _among(tuple(token.text for token in tokens if token.kind == "word"), {"or", "maybe", "perhaps", "quizás"}):
        raise Hedged
    raise Unreadable


def _tokens(text: str, language: Language, symbols: Set[str] | None) -> list[Token]:
    if len(text) > MAX_CHARACTERS:
        raise Unreadable
    text = respelled(text)
    if symbols is not None and not symbols:
        text = _PLAIN_METRES.sub(r"\\text{m}", text)
    tokens = tokens_of(text, language, symbols or frozenset())
    if len(tokens) > MAX_TOKENS:
        raise Unreadable
    return tokens


def _without_label(tokens: list[Token], symbols: Set[str]) -> list[Token]:
    """Drops `Area =`, `AB =` or `∠A =`, which name the answer and are no side of an equation."""
    label = list(takewhile(lambda token: token.text != "=", tokens))
    texts = tuple(token.text for token in label)
    if not label or len(label) == len(tokens) or symbols & set(texts) or _among(texts, DOUBTS | CHANGES):
        return tokens
    is_words = all(token.kind == "word" for token in label)
    is_figure = re.fullmatch(r"(?:m?(?:\\angle|∠)[A-Z]|[A-Z]{2})[A-Z]*", "".join(texts))
    return tokens[len(label) + 1 :] if is_words or is_figure else tokens


def _formula(parser: Parser) -> Formula:
    tree = parser.statement()
    units = frozenset(filter(None, map(_unit, parser.words)))
    words = [word for run in parser.words for word in run if word.isalpha()]
    return Formula(tree, units, tuple(word for word in words if word not in UNITS and word not in UNIT_POWERS))


def _unit(words: list[str]) -> str:
    """`square metres` and `m^2` are both `m2`."""
    if not any(word in UNITS for word in words):
        return ""
    names = [UNITS.get(word, "/") for word in words if word in UNITS or word in ("/", "per", "por")]
    powers = [UNIT_POWERS.get(word, word[1:]) for word in words if word in UNIT_POWERS or word[0] == "^"]
    return "".join(names + powers)


def _among(words: tuple[str, ...], listed: Set[str]) -> bool:
    return any(word.lower() in listed for word in words)


def _is_lead(tokens: list[Token]) -> bool:
    """Says whether these are words that lead to the answer, and neither give a value nor put it in doubt."""
    texts = tuple(token.text for token in tokens)
    if texts == ("≈",):
        return True
    has_value = any(token.kind in ("number", "function") or token.text in "π√=<>≤≥+" for token in tokens)
    return tokens[0].kind == "word" and not has_value and not _among(texts, DOUBTS | {"twice", "half", "negative"})


def _is_remark(formula: Formula, rest: list[Token]) -> bool:
    """Says whether what follows the formula leaves it standing."""
    words = formula.words + tuple(token.text for token in rest if token.kind == "word")
    if _among(words, DOUBTS | CHANGES):
        return False
    if not all(word.lower() in HARMLESS or (len(word) > 3 and word.endswith("s")) for word in formula.words):
        return False
    rest = list(takewhile(lambda token: token.text not in REASONS, rest))
    letters = [token.text for token in rest if token.kind == "letter"]
    if letters and not (_among(words, {"where", "donde", "hope"}) and "π" not in letters):
        return False
    return all(token.kind in ("word", "letter") or token.text in '.,;()"✓✅' for token in rest)
