"""Cut respelled text into numbers, letters, functions, words and signs."""

import re
from collections.abc import Iterator, Set
from typing import Literal, NamedTuple

from rasero.core.words import Language
from rasero.grading.maths.spelling import GREEK
from rasero.grading.maths.vocabulary import FUNCTIONS, JOINING, SHORT_WORDS, UNITS
from rasero.grading.patterns import lazy


class Token(NamedTuple):
    kind: Literal["number", "letter", "function", "word", "sign"]
    text: str


_TOKEN = lazy(
    r"""\\(?:text(?:bf|it|rm|normal)?|mbox|(?P<upright>math(?:rm|bf|it)|operatorname))\ ?\{(?P<prose>[^{}]*+)\}
    | (?P<matrix>\\begin\{(?:[pb]?matrix\}|array\}\{[lcr|\ ]*+\}))
    | (?P<end>\\end\{(?:[pb]?matrix|array)\})
    | (?P<subscript>_(?:\{\{[^{}]++\}\}|\{[^{}]++\}|[0-9]++|[^\W_]))
    | (?P<number>(?:[0-9]++(?:\.[0-9]++)?|\.[0-9]++)(?:[eE][-+]?[0-9]{1,3}(?![\w.]))?)
    | \\(?P<command>[a-zA-Z]++)
    | (?P<letters>[a-zA-ZÀ-ÖØ-öø-ÿ]++)
    | (?P<greek>[Α-Ωα-ωħ])
    | \\\\ | \S""",
    re.VERBOSE,
)
_NAMES = {name: Token("letter", letter) for name, letter in GREEK.items()} | {
    name: Token("letter", "∞") for name in ("oo", "inf", "infinity", "infinito")
}
_GLUED = lazy(r"([a-z]??)(sqrt|sinh?|cosh?|tanh?|ln|log|pi)([a-z]?)")
_COMMAS = lazy(r"[(\[⦃⟨]|[)\]⦄⟩]|(?<![\d.])(?<!\d,)\d++(?:(?:,|\{,\})\d++)++")
_SPANISH_AND = lazy(r"(?<=[\w)}\]]) ++y ++(?=\d|-\S|√|\\frac|[a-z](?:_\S++)? ?[=<>≤≥])")
_SPANISH_OR = lazy(r"(?<=[\w)}\],]) ++[oó] ++(?![-+*/=] )")


def tokens_of(text: str, language: Language, symbols: Set[str]) -> list[Token]:
    """Gives the tokens. A run of letters that are all among `symbols` is a product, even if it looks like a word."""
    text = _SPANISH_OR.sub(" or ", _without_digit_commas(text, language))
    if language == "es":
        text = _SPANISH_AND.sub(" and ", text)
    return list(_scan(text, symbols))


def _without_digit_commas(text: str, language: Language) -> str:
    """Reads commas between digits. In brackets they separate, unless something else plainly does."""
    depth = 0
    separated = ";" in text or ", " in text

    def read(match: re.Match[str]) -> str:
        nonlocal depth
        if not match[0][0].isdigit():
            depth += 1 if match[0] in "([⦃⟨" else -1
            return match[0]
        first, *rest = re.split(r"\{,\}|,", match[0])
        braced = "{" in match[0]
        if language == "es" and len(rest) == 1 and (braced or separated or not depth):
            return f"{first}.{rest[0]}"
        grouped = len(first) <= 3 and first[0] != "0" and all(len(group) == 3 for group in rest)
        if grouped and (braced or not depth):
            return first + "".join(rest)
        return match[0].replace("{,}", ".")

    return _COMMAS.sub(read, text)


def _scan(text: str, symbols: Set[str]) -> Iterator[Token]:
    for match in _TOKEN.finditer(text):
        found = match[0]
        if match["prose"] is not None:
            yield from _prose(match["prose"].strip(), bool(match["upright"]), symbols)
        elif match["matrix"] or match["end"]:
            yield Token("sign", "begin" if match["matrix"] else "end")
        elif match["subscript"]:
            yield Token("sign", re.sub("[{} ]", "", found))
        elif match["number"]:
            yield Token("number", found)
        elif match["command"] in FUNCTIONS:
            yield Token("function", FUNCTIONS[match["command"]])
        elif match["letters"]:
            yield from _letters(found, text[: match.start()], text[match.end() :], symbols)
        else:
            yield Token("letter" if match["greek"] or found == "∞" else "sign", found)


def _prose(text: str, upright: bool, symbols: Set[str]) -> Iterator[Token]:
    if text in symbols or (upright and text not in UNITS) or text in ("e", "i"):
        yield from _scan(text, symbols)
        return
    for piece in re.findall(r"[^\W\d_]+|[\d.]*\d|\S", text):
        if piece.isalpha() and (len(piece) > 1 or piece in UNITS or piece in JOINING):
            yield Token("word", JOINING.get(piece, piece))
        else:
            yield from _scan(piece, symbols)


def _letters(run: str, before: str, after: str, symbols: Set[str]) -> list[Token]:
    product = [Token("letter", letter) for letter in run]
    apart = not before or before[-1] in " /"
    if run in FUNCTIONS and not (run in UNITS and not after.strip(" .")):
        return [Token("function", FUNCTIONS[run])]
    if run in _NAMES:
        return [_NAMES[run]]
    if run not in ("or", "and") and symbols >= set(run):
        return product
    if run.lower() in SHORT_WORDS and (apart or len(run) > 2):
        return [Token("word", run)]
    if run in UNITS and before.endswith(" ") and len(run) > 1 and run != "mg":
        return [Token("word", run)]
    if (glued := _GLUED.fullmatch(run)) and symbols | set("xie") >= set(glued[1] + glued[3]):
        middle = _NAMES.get(glued[2]) or Token("function", glued[2])
        return [*product[: len(glued[1])], middle, *product[len(run) - len(glued[3]) :]]
    has_vowel = re.search("[aeiou]|[^a-z]", run.lower())
    in_order = list(run) == sorted(set(run))
    if not run.isascii() or (len(run) > 2 and has_vowel and not in_order):
        return [Token("word", run)]
    return product
