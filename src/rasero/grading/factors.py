"""Whether what follows a number multiplies it, as in `7x` and `4(√3 − 1)`, or only describes it."""

import re

from rasero.grading.tokens import Kind, Line, Token

_VARIABLE = re.compile(r"([^\W\d_])(?:[\d^_-].*| *+\^.*)?")
_VARIABLES = re.compile(r"(?!cc\b|by\b)[abcnpqrxyz]{2,3}(?: *+\^.*)?")
_STUCK_UNITS = "mshglwvj"
_SPACED_UNITS = _STUCK_UNITS + "td"
_PLAIN_OPERATORS = ("×", "·", "÷", "/", "^", "!")


def is_factor(rest: Line, gap: str, *, in_maths: bool, rounded: bool) -> bool:
    """Says whether the tokens after a number start with a factor.

    `gap` is the text between them. A `rounded` number may be followed by its exact form: `8.66 (5√3)`.
    """
    if not rest or gap.strip(' "'):
        return False
    first = rest[0]
    if first.kind is Kind.BRACKET:
        return is_formula(first, as_product=first.attached or in_maths, rounded=rounded)
    if _VARIABLES.fullmatch(first.text):
        return True
    if not (letter := _VARIABLE.fullmatch(first.text)):
        return False
    if first.attached:
        return in_maths or letter[1] not in _STUCK_UNITS
    is_word = first.kind is not Kind.WORD and len(rest) > 1  # the "a" of "42 a day", the "y" of "42 y 43"
    return letter[1] not in _SPACED_UNITS and not is_word


def is_formula(bracket: Token, *, as_product: bool, rounded: bool = False) -> bool:
    """Tells the bracket of `2(n-1)` from that of `42 (approx. 26 miles)`.

    Unless it is written `as_product`, plain arithmetic is taken for working: `42 (6 × 7)`.
    """
    inside = bracket.inside
    if any(_is_prose(token) or token.kind is Kind.EQUALS or token.text == "±" for token in inside):
        return False
    variables = [token for token in inside if _is_variable(token)]
    symbols = [token for token in inside if token.kind is Kind.OPERATOR and token.text not in _PLAIN_OPERATORS]
    if as_product:
        return bool(variables or symbols) or any(token.kind is Kind.NUMBER for token in inside)
    has_sum = any(token.kind is Kind.SIGN for token in inside[1:])
    return bool(variables and has_sum) or bool(symbols and not rounded)


def _is_prose(token: Token) -> bool:
    is_word = token.kind not in (Kind.NUMBER, Kind.OPERATOR) and token.text[:2].isalpha() and len(token.text) > 1
    return is_word and not _VARIABLES.fullmatch(token.text)


def _is_variable(token: Token) -> bool:
    letter = _VARIABLE.fullmatch(token.text)
    return bool(letter and letter[1] not in _STUCK_UNITS) or bool(_VARIABLES.fullmatch(token.text))
