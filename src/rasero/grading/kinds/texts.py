"""Judge an answer made of words."""

import re

from rasero.core.errors import clip
from rasero.core.records import Verdict
from rasero.core.words import Language, folded, same
from rasero.grading.finding import Found
from rasero.grading.keys import GradedKey, truth_text
from rasero.grading.kinds.base import KeyKind
from rasero.grading.markup import plain
from rasero.grading.reasons import Unanswered

_ALTERNATIVE = re.compile(r"(?:^|[ (])(?:or|o|maybe|perhaps|possibly|quizas?|tal vez) \S")
_REFUSAL = re.compile(r"\b(?:cannot|can't|unable|don't know|unknown|no (?:se|lo se|puedo|es posible))\b")
_COMMENT = re.compile(r"(?<=\S) ?\(([^()]*+)\)[ .]*+$")
_ARTICLE = re.compile(r"^(?:the|el|la|los|las) ")
_REASON = re.compile(r",? (?:because|since|porque|ya que|pues) ", re.IGNORECASE)
_COPULA = re.compile(r"(?:^|(?<= ))(?:is|are|was|were|it's|would be|es|son|era|fue|fueron|ser[ií]a):? ", re.IGNORECASE)
_DOUBT = re.compile(r"[,;.?]|n't|\b(?:not?|never|nunca|ni|but|pero|if|si|wrong|incorrect[oa]?|false|fals[oa])\b")
_CHOICE = re.compile(
    r"(?:(?:the |la |el )?(?:option|choice|letter|opcion|letra|inciso|alternativa) )?\(?([a-z])(?:\)? *$|[).:] | [-—] )"
)
_OTHER_CHOICE = re.compile(r"(?<!\w)[a-z]\)")


class Text(KeyKind):
    name = "text"

    def fits(self, key: GradedKey, language: Language) -> bool:
        return True

    def judge(self, found: Found, key: GradedKey, language: Language) -> Verdict:
        return judge_text(found, truth_text(key))


def judge_text(found: Found, truth: str) -> Verdict:
    text = plain(found.text)
    if not matches(text, truth):
        if found.bare and len(text.split()) > len(truth.split()) + 1:
            raise Unanswered("no_final_line")
        text = _named_in(committed(text, truth), truth)
    right = matches(text, truth)
    text = clip(text.strip(" .\"'«»“”"), 200)
    note = same(f"«{text}» {'=' if right else '≠'} «{clip(truth, 200)}»")
    return Verdict("correct" if right else "incorrect", note, text)


def committed(text: str, truth: str) -> str:
    """The answer without its closing comment, provided that it is one answer."""
    if _REFUSAL.search(folded(text)) and not _REFUSAL.search(folded(truth)):
        raise Unanswered("not_a_value")
    if len(_ALTERNATIVE.findall(folded(text))) > len(_ALTERNATIVE.findall(folded(truth))):
        raise Unanswered("hedged")
    return text if re.search(r"\(\w\)[ .]*+$", text) and len(truth) == 1 else _COMMENT.sub("", text)


def _named_in(text: str, truth: str) -> str:
    """The name in "the capital is Quito, because…", or the letter in "B) Quito"."""
    if matches(text, truth):
        return text
    named = _REASON.split(text, maxsplit=1)[0]
    lead, *rest = _COPULA.split(named, maxsplit=1)
    if rest and not _DOUBT.search(folded(lead)) and not _COPULA.search(truth) and not matches(lead, truth):
        named = rest[0]
    if re.fullmatch("[A-Za-z]", truth) and (choice := _CHOICE.match(folded(named).rstrip(". "))):
        if _OTHER_CHOICE.search(choice.string, choice.end()):
            raise Unanswered("hedged")
        return choice[1].upper()
    # What follows the key may restate it or take it back, and only a reader could tell.
    opening = re.split(r"[,;.:] | [-—] ", _COPULA.split(named, maxsplit=1)[0], maxsplit=1)[0]
    if matches(opening, truth) and not matches(named, truth):
        raise Unanswered("not_a_value")
    return named


def matches(text: str, truth: str) -> bool:
    mine, true = _name(text), _name(plain(truth))
    if not true:
        return text.strip() == truth.strip()
    if (quantity := re.fullmatch(r"(\d++) [^\W\d]++", true)) and mine == quantity[1]:
        return True  # the unit of "42 personas" may be left out, as any other
    # An article may be added or left out, but "el cura" is not "la cura".
    return true in (mine, _ARTICLE.sub("", mine)) or mine == _ARTICLE.sub("", true)


def _name(text: str) -> str:
    """Words and the signs that change a meaning, as in C++ or B-, without punctuation."""
    return " ".join(re.findall(r"\w++|[+#^%=/]|(?<!\w)-(?=\w)|(?<=\w)-(?![\w ])", folded(text)))
