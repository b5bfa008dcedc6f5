"""Bring the plain, Unicode and LaTeX spellings of mathematics to one, by named rewrites."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from rasero.core.words import ascii_digits

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma tau upsilon "
    "phi chi psi omega"
)
GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθικλμνξοπρστυφχψω", strict=True))
_COMMAND_SIGNS = {
    "*": "times cdot ast", "/": "div", "±": "pm", "∓": "mp", "≤": "le leq leqslant leqq",
    "≥": "ge geq geqslant geqq", "<": "lt", ">": "gt", "≠": "ne neq", "≈": "approx simeq", "∈": "in",
    "∞": "infty", "∪": "cup", "∖": "setminus backslash smallsetminus", "∅": "emptyset varnothing", "√": "sqrt",
    "|": "vert lvert rvert mid", "⌊": "lfloor", "⌋": "rfloor", "⌈": "lceil", "⌉": "rceil", "⟨": "langle",
    "⟩": "rangle", "⦃": "lbrace", "⦄": "rbrace", "[": "lbrack", "]": "rbrack", "°": "degree", ":": "colon",
    "ε": "varepsilon", "φ": "varphi", "θ": "vartheta", "ħ": "hbar", "l": "ell", " or ": "lor vee",
    " and ": "land wedge", r"\frac ": "dfrac tfrac cfrac", r"\binom ": "dbinom tbinom",
}  # fmt: skip
_COMMANDS = (
    {name: sign for sign, names in _COMMAND_SIGNS.items() for name in names.split()}
    | GREEK
    | {name.title(): letter.upper() for name, letter in GREEK.items()}
)
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿⁱˣ⁽⁾"
_LOWERED = "₀₁₂₃₄₅₆₇₈₉ₙₓᵢ"
_SIGNS = {
    "−": "-", "–": "-", "‐": "-", "‑": "-", "×": "*", "·": "*", "⋅": "*", "∗": "*", "÷": "/", "⁄": "/", "∕": "/",
    "⩽": "≤", "⩾": "≥", "≦": "≤", "≧": "≥", "≃": "≈", "∛": "√[3]", "∜": "√[4]", "º": "°", "′": "'", "µ": "μ",
    "ϕ": "φ", "ϵ": "ε", "ℓ": "l", "ℏ": "ħ", "∣": "|", "<=": "≤", ">=": "≥", "!=": "≠", "+/-": "±", "**": "^",
    r"\{": "⦃", r"\}": "⦄", r"\%": "%", r"\not=": "≠",
}  # fmt: skip


class Rewrite(NamedTuple):
    name: str
    pattern: str
    replacement: str | Callable[[re.Match[str]], str]
    example: tuple[str, str]
    needs: str = ""
    """What every match holds. A text without it spares the pattern's compiling."""

    def apply(self, text: str) -> str:
        return _compiled(self.pattern).sub(self.replacement, text) if self.needs in text else text


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """Compiles on first use, so that a study with no expression never pays for it."""
    return re.compile(pattern)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("−", "-")


def _vulgar(match: re.Match[str]) -> str:
    above, below = _plain(match[0]).split("⁄")
    return rf"\frac{{{above}}}{{{below}}}"


def _recurring(match: re.Match[str]) -> str:
    whole, fixed, cycle = match.groups()
    above = int(whole + fixed + cycle) - int(whole + fixed or "0")
    return f"({above}/{'9' * len(cycle)}{'0' * len(fixed)})"


def _inward(match: re.Match[str]) -> str:
    return match[1].replace("]", "(") + match[2] + match[3].replace("[", ")")


REWRITES = [
    Rewrite(
        "doubled backslashes", r"(?<!\\)\\\\(?=[a-z]{2})(?!.*\\end)", r"\\", (r"\\frac{1}", r"\frac{1}"), needs="\\\\"
    ),
    Rewrite("chat token", r"<\|\w++\|>\w*+", " ", ("x<|im_end|>", "x "), needs="<|"),
    Rewrite(
        "emphasis",
        r"(?<![\w)}])\*\*(?:([^* ][^*]*+)\*\*(?= [a-z]{2}))?|\*\*(?=\W*+$)|^\s*+\*|\*(?=\.?\s*+$)|`",
        r"\1",
        ("**x**", "x"),
    ),
    Rewrite(
        "maths delimiters",
        r"\\?\$|(?<!\\)\\[()\[\]]|\\(?:begin|end)\{(?:align|aligned|equation|gather|gathered)\*?\}|&(?==)",
        " ",
        (r"\(x\)", " x "),
    ),
    Rewrite("space between rows", r"(?<=\\\\)\[[\d.]++[a-z]{2}\]", "", (r"1\\[4pt]2", r"1\\2"), needs="\\["),
    Rewrite("grouped digits", r"(?<=\d)(?:,\\! ?|\\,)(?=\d{3}(?!\d))", "", (r"3,\!250x", "3250x")),
    Rewrite("spacing", r"(?<!\\)\\[,;:! ]|\\q?quad|(?<!~)~(?![~\d])|[^\S ]", " ", (r"2\,x", "2 x")),
    Rewrite(
        "sizes and boxes",
        r"\\(?:left|right)\.|\\(?:left|right|[bB]igg?[lr]?|displaystyle|textstyle|boxed|fbox|rm|bf)(?![a-zA-Z])",
        "",
        (r"\left(x\right)", "(x)"),
    ),
    Rewrite(
        "degrees",
        r"\^ ?(?:\{ ?\\circ ?\}|\\circ)|\\text\{ ?(?:degrees|grados)\}| (?:degrees|grados)\b",
        "°",
        (r"30^\circ", "30°"),
    ),
    Rewrite("percent in words", r"\\text\{ ?percent\}| (?:percent|por ciento)\b", "%", ("5 percent", "5%")),
    Rewrite(
        "real numbers",
        r"\\mathbb ?(?:\{R\}|R)|(?i:all real numbers|todos los (?:números )?reales)",
        "ℝ",
        (r"\mathbb{R}", "ℝ"),
    ),
    Rewrite(
        "named subscript", r"(?:(?<=_)|(?<=_\{))\\(?:text|mathrm)(?=\{)", "", (r"v_\text{max}", "v_{max}"), needs="_"
    ),
    Rewrite("base of a logarithm", r"(?<!\\)log(2|10)(?=\()", r"log_{\1}", ("log2(8)", "log_{2}(8)"), needs="log"),
    Rewrite("superscripts", f"[{_RAISED}]+", lambda raised: f"^{{{_plain(raised[0])}}}", ("x⁻²", "x^{-2}")),
    Rewrite("subscripts", f"[{_LOWERED}]+", lambda lowered: f"_{{{_plain(lowered[0])}}}", ("x₁", "x_{1}")),
    Rewrite("fraction signs", "[¼-¾⅐-⅞]", _vulgar, ("½", r"\frac{1}{2}")),
    Rewrite(
        "recurring decimal",
        r"(?<![\d.])(\d{0,50})\.(\d{0,50})\\(?:overline|bar)\{(\d{1,50})\}",
        _recurring,
        (r"0.1\overline{6}", "(15/90)"),
        needs=".",
    ),
    Rewrite("commands", r"\\\\|\\([a-zA-Z]++)", lambda name: _COMMANDS.get(name[1], name[0]), (r"x\le\pi", "x≤π")),
    Rewrite("factorial before equals", r"(?<=[\w)])!=(?= )", "! =", ("3!= 6", "3! = 6"), needs="!="),
    Rewrite("signs", "|".join(map(re.escape, _SIGNS)), lambda sign: _SIGNS[sign[0]], ("2×x <= −1", "2*x ≤ -1")),
    Rewrite(
        "outward brackets",
        r"(?:^|(?<=[∪∈=])) *+([\[\]])([^\[\]()]++)([\[\]])(?= *+(?:∪|\.?$))",
        _inward,
        ("]0, 1[", "(0, 1)"),
    ),
    Rewrite(
        "restatement",
        r"(?<=[<>≤≥])([^:<>≤≥]*+):(?= *+[(\[])"
        r"|,? ?(?:\\iff|\\Leftrightarrow|i\.e\.|es decir|(?:or,? )?(?:equivalently|in interval notation))[,:]?",
        r"\1⇔",
        ("x<7:(-∞,7)", "x<7⇔(-∞,7)"),
    ),
    Rewrite("equal to", "(?:^|(?<=[ie]s) )(?:equal to|igual a|exactly|exactamente) ", " ", ("is equal to x", "is x")),
    Rewrite("U for union", r"(?<=[)\]]) *+U *+(?=[(\[])", "∪", ("(0,1) U (2,3)", "(0,1)∪(2,3)"), needs="U"),
    Rewrite(
        "approximately",
        r"(?:,? (?:or|o|which is|that is) )?\b(?:approximately|aproximadamente|approx\b\.?|aprox\b\.?|about\b)",
        "≈",
        ("π or about 3.14", "π≈ 3.14"),
    ),
    Rewrite("approximation in brackets", r"\( *+(≈[^()]*+)\)", r"\1", ("π (≈ 3.14)", "π ≈ 3.14"), needs="≈"),
    Rewrite(
        "mixed number", r"(?<![\w.^/])(\d++) (\d++)/(\d++)(?![.^])", r"\1\\frac{\2}{\3}", ("5 3/4", r"5\frac{3}{4}")
    ),
]


@lru_cache(maxsize=256)
def respelled(text: str) -> str:
    """Applies every rewrite, in order."""
    text = ascii_digits(text)
    for rewrite in REWRITES:
        text = rewrite.apply(text)
    return text.strip()
