"""When two texts are the same text. Each step has a name and an example, and no other symbol is touched."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from rasero.core.words import ascii_digits, folded
from rasero.grading.kinds.symbols import ACCENTS, LOOKALIKES, MARKS, SIGNS
from rasero.grading.markup import unescaped
from rasero.grading.patterns import lazy

_DEEPEST = 8
"""Fractions, roots and scripts nested deeper than this stay as they are written."""


class Step(NamedTuple):
    name: str
    example: tuple[str, str]
    """A text before and after this step alone."""
    apply: Callable[[str], str]


def _sub(pattern: str, replacement: str | Callable[[re.Match[str]], str]) -> Callable[[str], str]:
    compiled = lazy(pattern)
    return lambda text: compiled.sub(replacement, text)


def without_struck_out(text: str) -> str:
    return re.sub(r"~~(?! )[^~]++(?<! )~~(?!\w)|<(s|del|strike)>[^<]*+</\1>", " ", text)


_BRACE = lazy(
    r"(?P<font>\\(?:boxed|fbox|mbox|emph|underline|operatorname|boldsymbol|bm|ce|text(?:bf|it|rm|sf|tt|sc|normal)?"
    r"|math(?:rm|bf|it|sf|tt|bb|cal)|(?:text)?color\{\w++\}) *+\{)|(?P<struck>\\(?:[bx]?cancel|sout|st)\{)|\\.|[{}]"
)


def _without_fonts(text: str) -> str:
    kept: list[str] = []
    opened: list[tuple[str | None, int]] = []
    end = 0
    for brace in _BRACE.finditer(text):
        kept.append(text[end : brace.start()])
        end = brace.end()
        if brace.lastgroup or brace[0] == "{":
            opened.append((brace.lastgroup, len(kept)))
            kept.append(" " if brace.lastgroup else "{")
        elif brace[0] == "}" and opened:
            role, start = opened.pop()
            if role == "struck":
                del kept[start:]
            kept.append("" if role else "}")
        else:
            kept.append(brace[0])
    return "".join(kept) + text[end:]


def _without_stray_braces(text: str) -> str:
    if text.count("}") <= text.count("{"):
        return text
    return re.sub(r"^[ $]*+\}|(?<!\\)\}(?=[ $.]*+$)", "", text, count=1)


_GROUP = r"(?:\{([^{}]*+)\}|(\d))"
_FRACTION = lazy(rf"\\[dtc]?frac ?{_GROUP} ?{_GROUP}")
_SCRIPT = lazy(r"([_^]|\\sqrt) ?\{([^{}]*+)\}")
_ATOM = lazy(r"\d++|\\[a-zA-Z]++|.")


def _bracketed(text: str) -> str:
    return f"{text.strip()} " if _ATOM.fullmatch(text.strip()) else f"({text})"


def _in_line(text: str) -> str:
    for _ in range(_DEEPEST if "{" in text or "frac" in text else 0):
        text = _SCRIPT.sub(lambda script: f"{script[1]}{_bracketed(script[2])}", text)
        text = _FRACTION.sub(
            lambda parts: f" {_bracketed(parts[1] or parts[2] or '')}/{_bracketed(parts[3] or parts[4] or '')}", text
        )
    return text


def _script(mark: str, run: re.Match[str]) -> str:
    return mark + _bracketed(unicodedata.normalize("NFKC", run[0]))


def _standard_characters(text: str) -> str:
    if text.isascii():
        return text
    # The space keeps 3½ from becoming 31/2.
    return unicodedata.normalize("NFKC", re.sub("[¼-¾⅐-⅞]", r" \g<0>", ascii_digits(text))).translate(LOOKALIKES)


def _without_case_or_accents(text: str) -> str:
    """Folds words. A sign such as ≠ keeps its stroke, and a Greek letter alone its case: Δ is not δ."""
    return re.sub("[A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ]++|[Ά-ώ]{3,}+", lambda word: folded(word[0]), text).translate(_CYRILLIC)


_CYRILLIC = {code: chr(code).lower() for code in range(ord("Ѐ"), ord("Я") + 1)}


def _without_closing_punctuation(text: str) -> str:
    """The ! of `n!` is a factorial, and that of `Quito!` is not."""
    trimmed = text.rstrip(" .,;:。").lstrip(" ¿¡")
    exclaimed = trimmed.rstrip("!?")
    is_word = len(exclaimed) > 1 and exclaimed[-2:].isalpha()
    return (exclaimed if is_word else trimmed) or text


LAYOUT = (
    Step("white space", ("New\tYork", "New York"), _sub(r"\s++", " ")),
    Step("HTML entities", ("R&amp;D", "R&D"), _sub(r"&#?\w{1,8};", unescaped)),
    Step("struck-out text", ("~~Lima~~ Quito", "Quito"), without_struck_out),
    Step("HTML emphasis", ("<b>Quito</b>", "Quito"), _sub(r"<(b|i|u|em|strong|code|p)>([^<]++)</\1>", r"\2")),
    Step("fonts and boxes", (r"\boxed{\text{Quito}}", "Quito"), _without_fonts),
    Step("maths delimiters", ("$p$", "p"), _sub(r"(?<!\\)\$\$?((?:\\.|[^$\\])++)\$\$?(?!\d)", r"\1")),
    Step(
        "LaTeX spacing",
        (r"\(4\,\left(a\right)\)", "4 (a )"),
        _sub(
            r"(?:\\[()\[\],;: ]|(?<!,)\\!|\\(?:left|right|q?quad|displaystyle|[bB]igg?[lr]?|bf|rm)(?![a-zA-Z]))++"
            r"|(?<=[\w.,])~(?=[\w\\ ])",
            " ",
        ),
    ),
    Step("bold", ("**Quito**", "Quito"), _sub(r"(?<![\w*])\*\*(?! )(.{1,500}?)(?<! )\*\*(?![\w*])", r"\1")),
    Step("italics", ("*Quito*", "Quito"), _sub(r"(?<![\w*)])\*(?! )([^*]++)(?<! )\*(?![\w*(])", r"\1")),
    Step("code", ("`Quito`", "Quito"), _sub(r"(?<![\\`])`++([^`]++)`++", r"\1")),
)
"""Take off what only lays a text out. Mathematics stays as it is written."""

LEFTOVERS = (
    Step("end of turn", ("Quito<|im_end|>", "Quito"), _sub(r"<\|\w{1,20}\|>|(?<=.)</\w{1,8}>(?=[ .]*+$)", "")),
    Step("sign-off", ("Quito. I hope it is correct.", "Quito"), _sub(r"\. ?I hope it is correct\.?$", "")),
    Step("escaped quotes", (r"\"Quito\"", "Quito"), _sub(r'^\\"([^"]+)\\"\.?$', r"\1")),
    Step("ticks", ("Quito ✅", "Quito"), _sub(r"[✅✓✔☑🎉👉👍∎\ufe0f]|\\checkmark", "")),
    Step(
        "half of an emphasis", ("** Quito", "Quito"), _sub(r"^(?:\*++|_++|\$\$?) |(?:\*\*|(?<!\\)\$\$?)(?=[ .]*+$)", "")
    ),
    Step("half of a bold label", ("**Quito", "Quito"), _sub(r"^\*\*(?=[A-Z(])|(?<=[\w).])\*\*(?=[.,:]? )", "")),
    Step("half of a group", ("} Quito", "Quito"), _without_stray_braces),
    Step("underscores", ("__Quito__", "Quito"), _sub(r"(?<!\w)(__?)([^_]++)\1(?!\w)", r"\2")),
    Step("angle brackets", ("<Quito>", "Quito"), _sub(r"^ ?<([^<>]++)>\.?$", r"\1")),
)
"""Take off what a reply's label or sign-off leaves around its answer. A key keeps these: `__init__` is not `init`."""

UNICODE = (
    Step("degrees", (r"90^\circ", "90°"), _sub(r"\^ ?(?:\\circ|\{ ?\\circ ?\})", "°")),
    Step(
        "accent commands",
        (r"Bogot\'a", "Bogota\u0301"),
        _sub(r"""\\(['`"^~])(?:\{\\?([a-zA-Z])\}|\\?([a-zA-Z]))""", lambda m: (m[2] or m[3]) + ACCENTS[m[1]]),
    ),
    Step(
        "marked variables",
        (r"\bar{x}", "x\u0304"),
        _sub(rf"\\({'|'.join(MARKS)})\{{(\w)\}}", lambda m: m[2] + MARKS[m[1]]),
    ),
    Step("guarded marks", ("1{,}5", "1,5"), _sub(r"\{([.,:])\}|(,)\\! ?", r"\1\2")),
    Step("fractions, roots and scripts", (r"\frac{a+b}{c^{n+1}}", "(a+b)/(c^(n+1))"), _in_line),
    Step("LaTeX signs", (r"\neg p \lor q", "¬ p ∨ q"), _sub(r"\\([a-zA-Z]++)", lambda m: SIGNS.get(m[1], m[0]))),
    Step("negated signs", (r"\not∈", "∈\u0338"), _sub(r"\\not ?([=∈⊂⊆≡<>|])", "\\1\u0338")),
    Step("escapes", (r"R\&D", "R&D"), _sub(r"\\([%$&#_{}*])", r"\1")),
    Step("superscripts", ("n²", "n^2"), _sub("[⁰¹²³⁴-⁾ⁿⁱ]++", partial(_script, "^"))),
    Step("subscripts", ("x₁", "x_1"), _sub("[₀-₎ₐ-ₜ]++", partial(_script, "_"))),
    Step("lookalikes", ("Ｂ − 3½", "B - 3 1/2"), _standard_characters),
    Step(
        "typed signs",
        ("p -> q", "p → q"),
        _sub("<->|->|<=|>=", lambda m: {"<->": "↔", "->": "→", "<=": "≤", ">=": "≥"}[m[0]]),
    ),
)
"""Write LaTeX and Unicode in one way."""

WORDING = (
    Step("quotes", ("'Quito'", "Quito"), _sub(r"""(?<![\w)'"])(["'])(.{1,500}?)\1(?!\w)""", r"\2")),
    Step(
        "chemical formulas",
        ("H_2 O", "H2 O"),
        _sub(r"(?<![a-z_])((?:[A-Z][a-z]?|\)) ?)_(?=\d)", r"\1"),
    ),
    Step("case and accents", ("BOGOTÁ", "bogota"), _without_case_or_accents),
    Step("time of day", ("4:30 p. m.", "4:30 pm"), _sub(r"(?<=\d)( *+[ap])\. ?m\b\.?", r"\1m")),
    Step("closing punctuation", ("¡quito!", "quito"), _without_closing_punctuation),
)
"""Take off what the same words may differ in."""

STEPS = (*LAYOUT, *LEFTOVERS, *UNICODE, *WORDING)

_SPACING = lazy(r"(?<!\d) | (?!\d)")
"""A space between digits counts: `1 2` is not `12`."""
_ARTICLE = lazy(
    r"(?:(?P<english>the|an?)|(?P<masculine>el|los|un|unos)|(?P<feminine>las?|unas?)) "
    r"(?=[^\W\d_]{2}|\d)(?!(?:m[ai][jny]or|menor|flat|sharp|bemol|sostenido|and|x?or|mod|positive|negative)$)"
    r"(?!(?:and|x?or|mod) )"
)
"""Not the note of `A minor`, nor the variable of `a or b`."""


def applied(steps: Sequence[Step], text: str) -> str:
    for step in steps:
        text = step.apply(text)
    return " ".join(text.split())


def undressed(answer: str) -> str:
    """Gives a reply's answer without its layout, and its mathematics as written."""
    return applied(LEFTOVERS, applied(LAYOUT, answer))


@lru_cache(maxsize=1024)
def legible(text: str) -> str:
    """Gives a text without its layout, and its LaTeX as Unicode."""
    return applied(UNICODE, applied(LAYOUT, text))


class Wording(NamedTuple):
    """What is left of a text to compare."""

    whole: str
    article: str | None
    """The class of its leading article: "el cura" is not "la cura"."""
    after_article: str


@lru_cache(maxsize=1024)
def wording(text: str) -> Wording:
    words = applied(WORDING, legible(text))
    whole = _SPACING.sub("", words)
    if article := _ARTICLE.match(words):
        return Wording(whole, article.lastgroup, _SPACING.sub("", words[article.end() :]))
    return Wording(whole, None, whole)


def same_text(answer: str, truth: str) -> bool:
    """Says whether two texts differ only in layout, case, accents, spacing, quotes, a stop or a leading article."""
    mine, true = wording(answer), wording(truth)
    if not true.whole:
        return answer.strip() == truth.strip()
    articles_agree = mine.article == true.article or None in (mine.article, true.article)
    return mine.whole == true.whole or (articles_agree and mine.after_article == true.after_article)
