"""Turn an answer written in LaTeX, markdown, HTML or fancy Unicode into plain signs."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import NamedTuple

from rasero.core.words import ascii_digits
from rasero.grading.patterns import lazy


class Rewrite(NamedTuple):
    """One change of spelling. Tests run each example, and check that it needs its rewrite."""

    name: str
    example: tuple[str, str]
    """A text, and what all the rewrites together make of it, but for spacing."""
    pattern: re.Pattern[str]
    replacement: str | Callable[[re.Match[str]], str]


def rewrite(name: str, example: tuple[str, str], pattern: str, to: str | Callable[[re.Match[str]], str]) -> Rewrite:
    return Rewrite(name, example, lazy(pattern), to)


def rewritten(text: str, rewrites: Iterable[Rewrite]) -> str:
    """Applies rewrites in order."""
    for each in rewrites:
        if each.pattern.search(text):  # faster than a `sub` that finds nothing
            text = each.pattern.sub(each.replacement, text)
    return text


_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "0123456789+-")
_LOOKALIKES = {"-": "−–‐‑‒", "/": "⁄∕", "·": "⋅∙", "×": "✕∗", "~": "∼", "≈": "≃≅≐", "→": "⟹⇒⟶➔➜➡⇨⮕↔"}
_SIGNS = str.maketrans({lookalike: sign for sign, lookalikes in _LOOKALIKES.items() for lookalike in lookalikes})
_COMMAND_SIGNS = {
    "×": "times",
    "·": "cdot",
    "≈": "approx simeq cong doteq thickapprox",
    "~": "sim",
    "→": "to rightarrow Rightarrow longrightarrow Longrightarrow implies mapsto",
    "±": "pm mp",
    "…": "dots ldots cdots",
    "°": "circ degree",
    "=": "equiv",
    "µ": "mu",
    "Ω": "Omega",
    "€": "euro",
    "£": "pounds",
    " ": "boxed fbox text textbf textit textrm textsf texttt textnormal mathrm mathbf mathit mathsf mathtt "
    "mbox bf rm bm boldsymbol emph underline operatorname left right big Big bigl bigr large Large "
    "displaystyle textstyle quad qquad num SI si unit therefore checkmark blacksquare square",
}
_COMMANDS = {name: sign for sign, names in _COMMAND_SIGNS.items() for name in names.split()}

_ENTITY = lazy(r"&#?\w{1,32};")
_AFTER_DIGIT = r"(?<=\d)"
_AFTER_LETTER = r"(?<=[^\W\d])"
_ALPHANUMERIC = r"[^\W_]"
_ARGUMENT = r"\{[^{}]{0,30}\}"
_FRAC = r"\\[dtcs]?frac"
_INTEGER = r"\{\s*+(-?\s*+\d[\d., ]*+)\}"
_UPRIGHT = r"\\(?:text|mathrm)\{[a-zA-Z]++\}"
_ORDINAL_ENDING = r"(st|nd|rd|th)\b"
_DECIMALS = r"(?<![\d.,])(\d{1,50})[.,](\d{0,50})"
_QUOTED_FRACTION = r'"\1/\2"'
"""The quotes keep `2\\frac{100}{3}` from reading as 2 100/3."""


def _as_fraction(recurring: re.Match[str]) -> str:
    whole, fixed, cycle = recurring.groups()
    return f'"{int(whole + fixed + cycle) - int(whole + fixed)}/{"9" * len(cycle)}{"0" * len(fixed)}"'


def _as_power(raised: re.Match[str]) -> str:
    return f"^({raised[0].translate(_SUPERSCRIPTS)})"


def _as_usual(fancy: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", ascii_digits(fancy[0])).translate(_SIGNS)


# The first three come before NFKC, which would make 10⁶ into 106 and 3½ into 31/2.
UNICODE = [
    rewrite("raised digits", ("10⁻⁶", "10^(-6)"), "[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻]++", _as_power),
    rewrite("lowered digits", ("x₄₀", "x_40"), "[₀-₉]++", r"_\g<0>"),
    rewrite("fraction sign", ("3½", '3"1/2"'), "[¼-¾⅐-⅞]", r'"\g<0>"'),
    rewrite("lookalike signs", ("−４２", "-42"), r"(?s).++", _as_usual),
]
MARKUP = [
    rewrite("any space", ("4\t2", "4 2"), r"[^\S ]", " "),
    rewrite("HTML superscript", ("10<sup>6</sup>", "10^(6)"), r"<sup>([^<>]{1,20})</sup>", r"^(\1)"),
    rewrite("HTML tag", ("<b>42</b>", "42"), r'</?[a-zA-Z|](?:[^<>=]|="){0,80}>', " "),
    rewrite("filled template", ("<42 km>", "42 km"), r"<(\s?[-+]?\d[^<>]{0,200})>", r" \1 "),
    rewrite("invisible bracket", (r"\left.42\right.", "42"), r"\\(?:left|right)\.", " "),
    rewrite("sized bracket", (r"4\left(3\right)", "4(3 )"), r"\\(?:left|[bB]igg?l?)(?=[(\[])", ""),
    rewrite("layout", (r"\color{red}42", "42"), rf"\\(?:begin|end|color|textcolor|hspace){_ARGUMENT}", " "),
    rewrite("alignment", (r"x &= 42 \\", "x = 42"), r"\\\\|&(?==|\\)", " "),
    rewrite("spaces at a braced mark", ("1 {, }234", "1,234"), r"(?<=\d) ?\{ ?, ?\}(?=\d{3}(?!\d))", "{,}"),
    rewrite("braced mark", ("1{,}234", "1,234"), r"(?:\\text)?\{([.,])\}(?: (?=\d{3}))?", r"\1"),
    rewrite("spaced mark", (r"1,\,234", "1,234"), r"([.,])\\(?:,|! ?(?=\d{3})|!)", r"\1"),
    rewrite("negative space", (r"4\!2", "42"), r"\\!", ""),
    rewrite("escaped punctuation", (r"42\.", "42."), r"\\(?=[*.])", ""),
    rewrite("modulus", (r"9 \pmod{11}", "9"), r"\\[pb]mod *+\{?[\d^ ,]++\}?", " "),
    rewrite("labelled arrow", (r"A \xrightarrow{3} B", "A → B"), rf"\\xrightarrow{_ARGUMENT}", "→"),
    rewrite("infix fraction", (r"{1 \over 2}", '"1/2"'), r"\{(-?\d++) ?\\over ?(\d++)\}", _QUOTED_FRACTION),
    rewrite(
        "fraction of units",
        (r"9 \frac{\text{km}}{\text{h}}", "9 km / h"),
        rf"{_FRAC}\{{({_UPRIGHT})\}}\{{({_UPRIGHT}[^{{}}]{{0,3}})\}}",
        r"\1/\2",
    ),
    rewrite("thin space", (r"1\,234", "1 234"), r" ?(?:\\[,;: ]|\{(?:\\,| )\}) ?", " "),
    rewrite("tie", ("1~234", "1 234"), rf"{_AFTER_DIGIT}~(?=\d{{3}}(?!\d)|\\)", " "),
    rewrite("fraction", (r"\frac{-3}{10}", '"-3/10"'), rf"{_FRAC}\s*+{_INTEGER}\s*+{_INTEGER}", _QUOTED_FRACTION),
    rewrite("short fraction", (r"\frac12", '"1/2"'), rf"{_FRAC} ?(\d) ?(\d)(?!\d)", _QUOTED_FRACTION),
    rewrite("half-braced fraction", (r"\frac9{19}", '"9/19"'), rf"{_FRAC} ?(\d) ?{_INTEGER}", _QUOTED_FRACTION),
    rewrite("one-digit denominator", (r"\frac{19}9", '"19/9"'), rf"{_FRAC}{_INTEGER} ?(\d)(?!\d)", _QUOTED_FRACTION),
    rewrite(
        "raised ordinal",
        (r"9^{\mathrm{th}}", "9th"),
        rf"{_AFTER_DIGIT}\^[{{(]?(?:\\(?:text|textrm|mathrm|rm) ?\{{?)? ?{_ORDINAL_ENDING}\)?",
        r"\1",
    ),
    rewrite("braced power", ("10^{-3}", "10^(-3)"), r"\^\{ ?([-+]? ?\d++) ?\}", r"^(\1)"),
    rewrite("degree", (r"90^{\circ}", "90°"), r"\^ ?\{?\\circ\}?", "°"),
    rewrite("starred name", ("d^* = 4", "d = 4"), r"\^\{?(?:\*|\\ast|\\star)\}?", " "),
    rewrite("braced index", ("x_{40}", "x_40"), rf"{_AFTER_LETTER}_\{{(\w{{1,20}})\}}", r"_\1"),
    rewrite("maths marks", (r"\(42\)", "42"), r"\\[()\[\]]", " "),
    rewrite("escaped sign", (r"40\%", "40%"), r"\\([%$_#])", r"\1"),
    rewrite("starred power", ("2**3", "2^3"), rf"{_AFTER_DIGIT}(?:\*\*| \*\* )(?=[-(]?\d)", "^"),
    rewrite("tight product", ("6*7", "6×7"), r"(?<=[\d)])\*(?=[-(]?\d|[a-zA-Z]\b|\()", "×"),
    # Not the star that opens italics, as in "it is *42*".
    rewrite("spaced product", ("6 * 7", "6 × 7"), r"(?<=[^:] )\*(?= ?[\d(])(?![\d.,]++\*)", "×"),
    rewrite("typed arrow", ("A -> B", "A → B"), r"-{1,3}>|={1,2}>", "→"),
    rewrite("typed plus or minus", ("4 +/- 1", "4 ± 1"), r"\+/?-", "±"),
    rewrite(
        "recurring decimal",
        (r"0.1\overline{6}", '"15/90"'),
        rf"{_DECIMALS}\\(?:overline|bar)\{{(\d{{1,50}})\}}",
        _as_fraction,
    ),
    rewrite("command", (r"\approx 4", "≈ 4"), r"\\([a-zA-Z]++)", lambda name: _COMMANDS.get(name[1], name[0])),
    rewrite(
        "wrapping",
        ("**_42_**", "42"),
        rf"[*`{{}}$]|(?<!{_ALPHANUMERIC})[#_]|_(?!{_ALPHANUMERIC})",
        " ",
    ),
]


def plain(text: str) -> str:
    """Gives a text in plain signs. Commands with a meaning that we do not read, as \\sqrt, keep their backslash."""
    text = _ENTITY.sub(unescaped, text)
    if not text.isascii():
        text = rewritten(text, UNICODE)
    return rewritten(text, MARKUP).strip()


def unescaped(entity: re.Match[str]) -> str:
    """Gives the character that an HTML entity stands for."""
    from html import unescape  # its table is slow to import

    return unescape(entity[0])
