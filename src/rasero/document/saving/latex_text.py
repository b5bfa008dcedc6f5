"""Any text as LaTeX that needs no package."""

import re
import unicodedata
from functools import cache

from rasero.document.saving.wrapping import letter_width

UNKNOWN = "{[}U+"
"""Opens the code that stands for a character which LaTeX's own fonts lack."""

_GREEK = "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi"
_MORE_GREEK = "pi rho varsigma sigma tau upsilon varphi chi psi omega"
_CAPITALS = "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
_RELATIONS = "leq geq neq approx equiv sim in subset subseteq cup cap to leftarrow leftrightarrow Rightarrow"
_SIGNS = "times div pm cdot infty surd surd times lceil rceil lfloor rfloor neg bullet mu uparrow downarrow Sigma"
_MATH = dict(
    zip(
        "αβγδεζηθικλμνξπρςστυφχψωΓΔΘΛΞΠΣΥΦΨΩ≤≥≠≈≡∼∈⊂⊆∪∩→←↔⇒×÷±·∞√✓✗⌈⌉⌊⌋¬•µ↑↓∑",
        " ".join([_GREEK, _MORE_GREEK, _CAPITALS, _RELATIONS, _SIGNS]).split(),
        strict=True,
    )
)
_SPELLINGS = {
    **{sign: f"$\\{name}$" for sign, name in _MATH.items()},
    **dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True)),
    **{sign: "\\" + sign for sign in "&%#_"},
    **{sign: f"$\\{sign}$" for sign in "${}"},
    **{sign: f"${sign}$" for sign in "<>|"},
    # After the end of a row, these two would be read as its options.
    "[": "{[}",
    "*": "{*}",
    "\\": r"$\backslash$",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    '"': r"\texttt{\char34}",
    "`": "{`}",
    "−": "$-$",
    "–": "--",
    "—": "---",
    "…": r"\dots{}",
    "°": r"$^\circ$",
    "º": r"\textsuperscript{o}",
    "ª": r"\textsuperscript{a}",
    "«": r"$\scriptstyle\ll$",
    "»": r"$\scriptstyle\gg$",
    "†": r"$\dagger$",
    "§": r"$\mathsection$",
    "\u00a0": "~",
    "\u202f": r"\,",
}
_AS_THEY_ARE = "¿¡“”‘’ßæÆøØœŒłŁı€£"
_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", "`'^~=u.\"rHvc", strict=True)
)
_RAISED, _LOWERED = "⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"


def escaped(text: str) -> str:
    # TeX would join two hyphens into a dash.
    return "-{}".join("".join(map(_spelling, piece)) for piece in re.split("-(?=[-–—])", text))


@cache
def printed_width(letter: str) -> float:
    """In ems."""
    spelling = _spelling(letter)
    return 0.7 * len(spelling) - 1 if spelling.startswith(UNKNOWN) else letter_width(letter)


@cache
def _spelling(letter: str) -> str:
    if letter in _SPELLINGS:
        return _SPELLINGS[letter]
    if " " <= letter <= "~" or letter in _AS_THEY_ARE:
        return letter
    if letter in _RAISED + _LOWERED:
        digit = unicodedata.normalize("NFKC", letter).replace("−", "-")
        return f"${'^' if letter in _RAISED else '_'}{{{digit}}}$"
    base, *marks = list(unicodedata.normalize("NFD", letter))
    if base.isascii() and base.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return letter if letter <= "ÿ" else f"\\{_ACCENTS[marks[0]]}{{{base}}}"
    return f"{UNKNOWN}{ord(letter):04X}]"
