"""Tolerances as people write them. What cannot be read is an error, never a guess."""

import re
from fractions import Fraction

from rasero.core.errors import BadInput, clip
from rasero.core.words import folded
from rasero.grading.numerals import written
from rasero.grading.tokens import SCALES
from rasero.protocols.bank.notation import NUMBER, UNIT, Notation

_SIGNED = rf"[-+−]?{NUMBER}"
_CANONICAL = re.compile(rf"(?P<kind>abs|rel) ?: ?(?P<width>{NUMBER})(?: ?@ ?(?P<centre>{_SIGNED}))?")
_EXACT = re.compile(
    r"(?:(?:igualdad|valor|coincidencia|entero) )?exact[oa]?(?: (?:match|value|equality|determinista))*+\b"
    rf"(?: ?[:=(] ?(?P<centre>{_SIGNED})(?: ?{UNIT})? ?(?:\)|$|(?=[;(])))?"
)
_WIDTH = re.compile(
    rf"(?:(?:±|\+ ?/? ?[-−]) ?|(?={NUMBER} ?%?$))(?P<width>{NUMBER})(?P<percent> ?(?:%|por ciento|percent\b))?"
    rf"(?P<words>(?: ?[^\W\d][\w/^]*+){{0,3}}?)"
    rf"(?: ?(?:(?:en torno al?|alrededor de|respecto a|sobre|around|about|of|de) ~?(?P<around>{_SIGNED})"
    rf"|\( ?[~≈]? ?(?P<centre>{_SIGNED})(?: ?{UNIT})? ?\))|(?= ?[(;,.:—]| -|$)|(?= [^\W\d]++ [^\W\d]))"
)
# A remark that gives a second rule, or changes the first, is no remark.
_NOT_A_REMARK = re.compile(
    rf"±|\+/?-|^\W*+(?:o|u|or)\b|^ ?[\d%/*×^+]|^\W*+(?:{'|'.join(SCALES)})\b|\b(?:torno al?|around) \W?\d"
)


def read_tolerance(text: str, truth: Fraction | None, notation: Notation) -> str:
    """In the form `exact`, `abs:W` or `rel:W`, with `@centre` if it names one that is not the truth."""
    plain = " ".join(folded(text).split())
    match = _CANONICAL.match(plain) or _EXACT.match(plain) or _WIDTH.match(plain)
    parts = match.groupdict() if match else {}
    words = parts.get("words") or ""
    width, centre = (
        notation.value(figure) if figure else None
        for figure in (parts.get("width", "0"), parts.get("around") or parts.get("centre"))
    )
    remark = words + plain[match.end() :] if match else ""
    if not match or width is None or _NOT_A_REMARK.search(remark) or (parts.get("percent") and "absolut" in remark):
        raise BadInput(f"cannot read the tolerance {clip(text)!r}. Write exact, ±0.01, ±1% or ±0.05 around 0.246.")
    if not width:
        if truth is not None and centre not in (None, truth):
            raise BadInput(f"the tolerance {clip(text)!r} names another value than the answer. Make them agree.")
        return "exact"
    relative = parts.get("kind") == "rel" or parts.get("percent") or re.match(r"\W*+relativ", remark)
    around = "" if centre is None or centre == truth else f"@{written(centre)}"
    return f"{'rel' if relative else 'abs'}:{written(width / 100 if parts.get('percent') else width)}{around}"
