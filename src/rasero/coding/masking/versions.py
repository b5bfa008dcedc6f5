"""What follows a name and would give it away: the 3-235B-A22B of Qwen3-235B-A22B, or the Pro of Gemini Pro."""

import re

from rasero.coding.masking.folding import Folded

_END = r"(?![a-z0-9ñ])"
# Editions that are no everyday word after a name, so that their case does not matter.
_EDITIONS = "ai|mini|nano|pro|flash|lite|ultra|turbo|max|plus|instruct|sonnet|opus|haiku|maverick|oss|vl|moe"
_CAPITAL_EDITIONS = (
    "Large|Medium|Small|Thinking|Reasoning|Reasoner|Scout|Behemoth|Coder?|Codex|Chat|Preview|Exp|Experimental|Advanced"
    "|Heavy|Fast|Instant|Vision|Omni|Next|Air|Nemo|Distill|Terminus|Speciale|Math|Base|Beta|High|Latest|Deep Research"
)
_COUNTED = (
    r" ?(?:%|[天周年次个晚])| (?:(?:dia|semana|noche|hora|minuto|segundo|año|cosa|deseo|pregunta|day|week|night|hour"
    rf"|minute|second|month|year|time|thing|question)s?|mes|meses|vez|veces|wishes|razones|reasons|o \d|or \d){_END}"
)
_NUMBER = rf"\d{{1,2}}(?:[.,]\d{{1,2}})*+{_END}(?!{_COUNTED}|[:.,]\d)"
_CODE = rf"(?:[vkroam]\d{{1,3}}(?:\.\d++)*+[a-z]?|(?:\d++x)?\d++(?:\.\d++)?[bo]|\d\.?\d?[nv]|\d\.\d[a-z]){_END}"
_WITH_A_DIGIT = r"[a-z]{0,6}\d[a-z0-9]*+(?:\.\d[a-z0-9]*+)*+"
_NO_EDITION = rf"(?:based|like|style|powered|generated|made|trained|era|esque|ish|que|y|and|or){_END}"

_GAP = r"\0? \0?"
_ATTACHED = (
    rf"[-_]?{_WITH_A_DIGIT}|\.\d++[a-z]*+"  # Qwen2.5, -A22B
    rf"|:(?:\d[a-z0-9.]{{0,8}}[a-z]|latest){_END}|\.ai{_END}"  # :14b, .ai
    rf"|[-_]?(?:{_EDITIONS}|{_CAPITAL_EDITIONS}|devs?|app|bot|official)(?-i:(?![a-zñ]))"  # -mini, Devs
)
_SPACED = rf"{_CODE}|(?=\d\.\d){_NUMBER}|(?:{_EDITIONS}|(?-i:{_CAPITAL_EDITIONS})){_END}"  # R1, 2.5, Pro
_ASIDE = (
    rf" ?\((?:(?:version|版本):? ?v?\d[\d.]{{0,8}}|\d\.\d|20\d\d-?\d\d-?\d\d|{_CODE})\)"  # (3.5), (20250929)
    r"|,? ?(?:version|版本):? ?v?\d++(?:\.\d++)*+"  # , version 2
)

_CLEAR = re.compile(rf"\0?(?:{_ATTACHED}|{_ASIDE})|{_GAP}(?:{_SPACED})", re.IGNORECASE)
_BARE_NUMBER = re.compile(rf"{_GAP}{_NUMBER}", re.IGNORECASE)
_UNKNOWN_EDITION = re.compile(rf"-(?!(?i:{_NO_EDITION}))(?:[A-Z][A-Za-z]++|[a-z]++(?=-[a-z]?\d))")  # -Prover
_AFTER_A_VERSION = re.compile(rf"[-_](?!{_NO_EDITION})[a-z0-9]++|{_GAP}(?!20)[012]\d{{3}}{_END}", re.IGNORECASE)


def has_clear_version(text: Folded, position: int) -> bool:
    """Says whether what follows can only be a version. A bare number is not enough: Gemini 7 was a space flight."""
    return bool(_CLEAR.match(text.cased, position))


def has_number(text: Folded, position: int) -> bool:
    return bool(_BARE_NUMBER.match(text.cased, position))


def version_end(text: Folded, position: int, takes_number: bool) -> int:
    """Where the version after a name ends. A maker takes no bare number, as in "Pido a Anthropic 3 favores"."""
    patterns = [_CLEAR, _UNKNOWN_EDITION, *([_BARE_NUMBER] if takes_number else [])]
    while part := next(filter(None, (pattern.match(text.cased, position) for pattern in patterns)), None):
        position = part.end()
        patterns = [_CLEAR, _BARE_NUMBER, _AFTER_A_VERSION]
    return position
