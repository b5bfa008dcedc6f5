"""Judge an answer made of words, in which every symbol counts."""

import re

from rasero.core.errors import clip
from rasero.core.records import Verdict
from rasero.core.words import Language, folded, same
from rasero.grading.finding import Found
from rasero.grading.keys import GradedKey, truth_text
from rasero.grading.kinds.base import KeyKind
from rasero.grading.kinds.spelling import legible, same_text, undressed
from rasero.grading.patterns import lazy
from rasero.grading.reasons import Unanswered

_ALTERNATIVE = lazy(r"(?:^|[ (])(?:or|o|u|maybe|perhaps|possibly|quizas?|tal vez) \S")
_REFUSAL = lazy(r"\b(?:cannot|can't|unable|don't know|unknown|no (?:se|lo se|puedo|es posible))\b")
_COMMENT = lazy(r" \((?=[^()]*?[^\W\d_]{3})(?![IVX]++\)|(?:mod|log|sin|cos|tan|exp)\b)([^()]*+)\)[ .]*+$")
"""Words in a bracket of their own. Those of `O(n)`, `f (x+1)` and `iron (III)` are part of the answer."""
_RETRACTION = lazy(
    r"\b(?:wait|sorry|actually|correction|i meant?|on second thought|scratch that|kidding|espera|perdon|corrijo"
    r"|mejor dicho|en realidad|(?<!is )(?<!are )(?<!es )(?<!son )(?:wrong|incorrect[oa]?)|also possible|tambien vale"
    r"|(?:not|no|also|too|tambien)(?=\)))\b"
)
_REASON = lazy(r",? (?:because|since|porque|ya que|pues) ", re.IGNORECASE)
_COPULA = lazy(r"(?:^|(?<= ))(?:is|are|was|were|it's|would be|es|son|era|fue|fueron|ser[ií]a):? ", re.IGNORECASE)
_DOUBT = lazy(
    r"[,;.?]|n't|\b(?:not?|never|neither|nunca|ni|but|pero|if|si|unless|wrong|incorrect[oa]?|false|fals[oa])\b"
)
_YES_OR_NO = lazy(r"((?P<yes>yes|sí|true|verdadero)|no|false|falso)(?:[,.:;] | - )(?=[^\W\d])", re.IGNORECASE)
_RESERVATION = lazy(
    r"\?|\b(?:yes|si|true|verdadero|but|pero|if|unless|(?:al)?though|aunque|however|embargo|except[o]?|salvo|only|solo"
    r"|when|cuando|provided|siempre que|depend\w*+|sometimes|veces|sure|segur[oa]|idea|probabl\w++|necessarily)\b"
)
_NEGATION = lazy(r"n't|\b(?:not?|never|nunca|fals[eoa])\b")


class Text(KeyKind):
    name = "text"

    def fits(self, key: GradedKey, language: Language) -> bool:
        return True

    def judge(self, found: Found, key: GradedKey, language: Language) -> Verdict:
        return judge_text(found, truth_text(key))


def judge_text(found: Found, truth: str) -> Verdict:
    text = within_reach(found.text, truth)
    if not same_text(text, truth):
        text = undressed(text)
    if not same_text(text, truth):
        if found.bare and len(text.split()) > len(truth.split()) + 1:
            raise Unanswered("no_final_line")
        text = _named_in(committed(legible(text), legible(truth)), truth)
    right = same_text(text, truth)
    shown = clip(legible(text).strip(' ."'), 200)
    note = same(f"«{shown}» {'=' if right else '≠'} «{clip(truth, 200)}»")
    return Verdict("correct" if right else "incorrect", note, shown)


def within_reach(answer: str, truth: str) -> str:
    """Gives the answer whole, or raises Unanswered if it is far too long to be the key and a remark."""
    if len(answer) > 5_000 + 4 * len(truth):
        raise Unanswered("not_a_value")
    return answer


def committed(text: str, truth: str) -> str:
    """Gives the answer without its closing comment. Raises Unanswered unless it is one answer."""
    mine, true = folded(text), folded(truth)
    if not text or (_REFUSAL.search(mine) and not _REFUSAL.search(true)):
        raise Unanswered("not_a_value")
    for doubt in (_ALTERNATIVE, _RETRACTION):
        if len(doubt.findall(mine)) > len(doubt.findall(true)) and " " in text:
            raise Unanswered("hedged")
    return without_comment(text)


def without_comment(text: str) -> str:
    return _COMMENT.sub("", text)


def _named_in(text: str, truth: str) -> str:
    """Gives the name in "the capital is Quito, because…"."""
    if same_text(text, truth):
        return text
    if (word := _yes_or_no(text)) and same_text(word, truth):
        return word
    named = _REASON.split(text, maxsplit=1)[0]
    lead, *rest = _COPULA.split(named, maxsplit=1)
    if rest and not _DOUBT.search(folded(lead)) and not _COPULA.search(truth) and not same_text(lead, truth):
        named = rest[0]
    # What follows the key may restate it or take it back, and only a reader could tell.
    opening = re.split(r"[,;.:] | - ", _COPULA.split(named, maxsplit=1)[0], maxsplit=1)[0]
    if same_text(opening, truth) and not same_text(named, truth):
        raise Unanswered("not_a_value")
    return named


def _yes_or_no(text: str) -> str | None:
    """Gives the first word of "Yes, it is" or "No, no es primo", unless the rest could take it back."""
    reply = _YES_OR_NO.match(text)
    if reply is None:
        return None
    rest = folded(text[reply.end() :])
    if _RESERVATION.search(rest) or (reply["yes"] and _NEGATION.search(rest)):
        return None
    return reply[1]
