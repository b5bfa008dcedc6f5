"""What case and maths marks say about a number, written out before the grammar loses them."""

import re

from rasero.core.words import folded
from rasero.grading.markup import plain, rewrite, rewritten
from rasero.grading.patterns import lazy

_CAPITAL_UNITS = {"N": "newton", "A": "ampere", "C": "°c", "F": "°f", "Ω": "ohm", "K": "kelvin", "T": "tesla"}
_MONEY_SCALES = {"m": "million", "mm": "million", "b": "billion", "t": "trillion"}
_AMOUNT = r"[¤€£] {0,3}[\d.,]{1,30}+"
_LENGTH = r"(?:[kcm]?m|met(?:er|re|ro)s?|feet|ft|inches|miles|units|second|s|segundo)"
_FORMULA = lazy(r"\$[^$]++\$|\\\(|\\\[|\\boxed")
_DOLLAR = lazy(r"\\\$")

BEFORE_MARKUP = [
    rewrite("ordinal sign", ("9.º", "9°"), r"(?<=\d)\.?[ºª]", "°"),
    rewrite("struck out", ("~~42~~", "not 42"), r"~~([^~]{1,200})~~", r"not \1"),
    rewrite("factorial", ("$5!$", "5 factorial"), r"(?<=[\d)])!++(?= ?(?:\$|\\[)\]]|\}))", " factorial"),
    rewrite("starred factor", ("2 * x", "2 × x"), r"(?<=\d) \* (?=[^\W\d]|\\)", " × "),
]
AFTER_MARKUP = [
    rewrite(
        "scale of money",
        ("$7.9B", "¤7.9 billion"),
        rf"({_AMOUNT})(?i:(mm|[mbt]))\b",
        lambda amount: f"{amount[1]} {_MONEY_SCALES[amount[2].lower()]}",
    ),
    rewrite("capital million", ("5M", "5 million"), r"(?<=\d) {0,3}M\b", " million"),
    # 5K is five thousand and 5 K a temperature. Of the others, only N and Ω are no algebra when stuck to a number.
    rewrite(
        "capital unit",
        ("42N", "42 newton"),
        r"(?<=\d)(?:°? {1,3}([NACFKT])|°(K)| {0,3}([NΩ]))\b",
        lambda unit: f" {_CAPITAL_UNITS[unit[1] or unit[2] or unit[3]]}",
    ),
    rewrite(
        "squared unit",
        ("4 metres squared", "4 metres^2"),
        rf"\b({_LENGTH}) (?:(squared|al cuadrado)|cubed|al cubo)\b",
        lambda unit: f"{unit[1]}^{2 if unit[2] else 3}",
    ),
    rewrite("sine", ("3 sin x", "3 \\sin x"), r"(?<!\\)\bs[ie]n(?=\(| [xtθα]\b)", r"\\sin"),
    rewrite("hyphened percent", ("4 per-cent", "4 %"), r"(?i)\bper-cent\b", "%"),
    rewrite("unequal", ("x ≠ 4", "x != 4"), r"≠|\\not ?=", "!="),
]


def spelt_out(text: str) -> str:
    """Gives an answer as plain, folded text. A dollar sign that opens no formula becomes `¤`."""
    text = _DOLLAR.sub("¤", text)
    if text.count("$") == 1 and re.search(r"\$ ?[-\d.]|\d ?\$(?! *+[a-z]{2})", text):
        text = text.replace("$", "¤")
    return folded(rewritten(plain(rewritten(text, BEFORE_MARKUP)), AFTER_MARKUP))


def has_formula(text: str) -> bool:
    """Says whether an answer has maths marks."""
    return bool(_FORMULA.search(_DOLLAR.sub("", text)))
