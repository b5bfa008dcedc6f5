"""The letter of an option in any dress, told apart from a word, a variable or an initial."""

import re
from typing import NamedTuple

from rasero.core.words import folded
from rasero.grading.patterns import lazy
from rasero.grading.reasons import Unanswered

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_OPTION = (
    r"(?i:(?:answer )?(?:option|choice)s?|letters?|opci[oó]n|opciones|letras?|incisos?|alternativas?|literal|apartado)"
)
_RIGHT = r"(?i:correct|right|best|final|closest|most likely|correctas?|mejor|verdadera)"
_THE = r"(?i:the|my|la|el|las|los|mi)"
_IS = r"(?i:is|are|would be|must be|es|son|ser[ií]a)"
_WORD = r"(?![^\W_]|')"

LEAD = lazy(
    r"(?i:(?:so|thus|therefore|hence|por (?:lo )?tanto|entonces),? )?"
    rf"(?:(?:{_THE} )?(?:{_RIGHT} )?(?:{_OPTION}|(?i:answers?|respuestas?|one))(?: {_RIGHT})?(?: {_IS}:?|:) "
    rf"|(?i:it is|it's|es|son|i (?:choose|pick|select)|i(?: would|'d) (?:choose|pick|say)|elijo|escojo) "
    rf"|{_THE} {_RIGHT} {_IS} )?"
    r"(?i:(?:clearly|probably|most likely|therefore|both|probablemente) )?"
)
"""The words that may bring in an answer: "so the correct option is"."""

_LETTER = lazy(
    rf"""(?:(?i:la|el|las) )?(?P<called>(?:(?i:the) )?(?:{_RIGHT} )?{_OPTION}:? ?)?"""
    rf"""(?:[(\[{{"']{{1,2}} ?(?P<inner>{_OPTION} )?(?P<enclosed>[A-Za-z])\.? ?[)\]}}"']{{1,2}}"""
    rf"""|(?<![^\W_])(?P<bare>[A-Za-z])(?:(?P<bracket> ?\))|{_WORD}))"""
)
_AFTER_A_LETTER = lazy(
    r" ?(?:[.,;:](?: |$)|!?$|\.- |[,;/&+] ?[A-Za-z](?!\w))| (?:- (?=[^\W\d]{2})|\((?=[^\W\d]{2}|o |\d))"
    r"| (?:and|y|e) (?:la |el )?(?:\(?[A-Za-z](?!\w)|op[ct])| (?:or|o|u|because|since|as|porque|ya que|pues)(?= )"
    rf"| (?:only\.?$|{_IS} (?:{_THE} )?(?:{_RIGHT}|answer|respuesta|opci[oó]n)\b)"
)
_JOINT = lazy(r" ?(?:[,;] ?(?:(?:and|y|e) )?|& ?|(?<= )(?:and|y|e) |(?=\([A-Z]\))|(?<= )(?=[A-Z](?: [A-Z])*+\.?$))")
_ROMAN_NUMERALS = lazy(r"I, ?(?:II|IV|V)")
_JOINT_AFTER_TEXT = lazy(r"(?:[,;]| and| y) (?=\(?[A-Z][).] )")
_CLOSING = lazy(
    rf"(?:(?:,? (?:which is|which corresponds to|corresponding to|i\.e\.,?|que es|que corresponde a|es decir,?|-|→)|,)"
    rf" (?:{_THE} )?(?P<called>{_OPTION} )?\(?| \((?P<inner>{_OPTION} )?)(?P<name>[A-Za-z])\)?\.?$"
)
_DOUBT = lazy(
    r"n't|\b(?:not?|never|neither|nor|none|except|or|o|u|ni|nunca|salvo|excepto|if|si|unless|maybe|perhaps|quizas?"
    r"|wrong|incorrect[oa]?|and|y|than|but|pero|between|entre|eliminate|descarto|cannot)\b"
)

_OFFERS = lazy(r"[ .,;(\[]*+(?:(?i:or)|o|u|maybe|perhaps|possibly|quiz[aá]s?|tal vez|and/or|y/o) |[ .]*+[?/]")
_DENIES = lazy(
    r" ?(?:(?:is|es|are|son) (?:not (?:the |correct|right)|wrong|incorrect|false\W*$|fals[oa]\W*$)|isn't|no es\b"
    r"|cannot be (?:the|right|correct)|can't be)"
    r"|[ .,(-]*+(?:(?:no[,.!]? )?(?:wait|espera)(?:[,.!:]| no\b)|wrong\W*$|incorrect[oa]\W*$)"
)
_MENTION = lazy(
    rf"(?<![\w)'/^_])(?:(?P<called>{_OPTION} \(?)|(?P<opens>\())?(?P<name>[A-Za-z])(?:(?P<closes>\))|{_WORD}(?!-\w))"
)
_DISMISSED_BEFORE = lazy(
    r"\b(?:not|no|nor|ni|unlike|than|instead of|rules? out|eliminates?|en vez de|en lugar de|a diferencia de|descarta)"
    r"(?: la| el)? $"
)
_DISMISSED_AFTER = lazy(
    r"[^.;]{0,60}?(?:n't|\b(?:not|no|wrong|incorrect[oa]?s?|false|fals[oa]s?|fails?|falla|ruled out|eliminated)\b)"
)
_OFFERED_BEFORE = lazy(
    r"(?:(?<!\b[a-z] )\b(?:or|o|u)|\b(?:maybe|perhaps|possibly|actually|wait|rather|meant?|also|otherwise|then|answer:"
    r"|(?:answer|it) is|it's|(?:should|could|might|may) be|quizas?|tal vez|tambien|dicho|perdon|realidad(?: es)?"
    r"|no,(?: es)?|respuesta es|(?:puede|podria) ser))[,:]?(?: la| el)? $"
)
_OFFERED_AFTER = lazy(
    r" (?:(?:is|are|es|son|seems|looks) (?:also |tambien |la |the )?(?:correct|right|possible|plausible|better|posible)"
    r"|(?:is |could |might |may |would )?(?:also|too|tambien)\b|(?:could|might|may) (?:work|be))"
)
_ABOUT_OTHERS = lazy(r"[ .:-]*+(?:both|neither|either|only|all of|ambas|ambos|tanto|solo)\b")
_USUAL_LETTERS = "ABCDEFGHIJ"


class Letter(NamedTuple):
    name: str
    end: int
    is_clear: bool
    """Its dress or what follows shows that it is a letter, which in `A city` and `I think` it is not."""
    is_lower_case: bool


class ClosingLetter(NamedTuple):
    name: str
    before: str
    is_called_option: bool
    is_plain: bool
    """Nothing before it denies it or offers another."""


def letter_at(text: str, letters: str, start: int = 0) -> Letter | None:
    """Reads the letter that stands at this place, if it is one of `letters`."""
    match = _LETTER.match(text, start)
    if not match or (name := match["enclosed"] or match["bare"]).upper() not in letters:
        return None
    is_formula = bool(re.match(r"[+*^_#]|-(?![\w ])", text[match.end() :]))
    is_dressed = bool(match["called"] or match["enclosed"] or match["bracket"])
    is_formula = is_formula or bool(_ROMAN_NUMERALS.match(text, start))
    is_clear = not is_formula and (is_dressed or bool(_AFTER_A_LETTER.match(text, match.end())))
    is_spaced_run = bool(re.fullmatch(r"[A-Z](?: [A-Z])++\.?", text[start:]))
    return Letter(name.upper(), match.end(), is_clear or is_spaced_run, name.islower())


def next_letter(rest: str, letters: str, skip_text: bool = False) -> Letter | None:
    """Reads the letter that a comma or "and" adds. With `skip_text`, an unknown text may come first."""
    joint = _JOINT.match(rest) or (_JOINT_AFTER_TEXT.search(rest) if skip_text else None)
    letter = letter_at(rest, letters, joint.end()) if joint else None
    if not letter or not letter.is_clear:
        return None
    after = folded(rest[letter.end : letter.end + 80])
    is_dismissed = re.match(r" (?:is|isn't|es|no) ", after) and _DISMISSED_AFTER.match(after)
    return None if is_dismissed else letter


def closing_letter(text: str, letters: str) -> ClosingLetter | None:
    """Reads the letter that ends an answer, after its text."""
    match = _CLOSING.search(text)
    if not match or match["name"].upper() not in letters:
        return None
    before, is_called_option = text[: match.start()], bool(match["called"] or match["inner"])
    is_dressed = is_called_option or (")" in match[0] and match["name"].isupper())
    is_plain = is_dressed and not _DOUBT.search(folded(before)) and not re.search(r"\b[A-Z]\b", before)
    return ClosingLetter(match["name"].upper(), before, is_called_option, is_plain)


def require_no_other(remark: str, named: set[str], letters: str, lower_case: bool) -> None:
    """Raises Unanswered if what follows the letters takes them back, or offers another."""
    words = folded(remark)
    if _DENIES.match(words) or _OFFERS.match(remark):
        raise Unanswered("hedged")
    about_others = _ABOUT_OTHERS.match(words)  # an unknown option's text: "Both (A) and (B)"
    others = set(letters if len(letters) < 26 else _USUAL_LETTERS) - named
    for mention in _MENTION.finditer(remark):
        may_be_letter = mention["name"].isupper() or lower_case or mention["called"]
        if may_be_letter and mention["name"].upper() in others and _competes(mention, bool(about_others)):
            raise Unanswered("hedged")


def _competes(mention: re.Match[str], in_option_text: bool) -> bool:
    remark = mention.string
    before = folded(remark[max(0, mention.start() - 30) : mention.start()])
    after = folded(remark[mention.end() : mention.end() + 80])
    is_dressed = mention["called"] or (mention["closes"] and (mention["opens"] or "(" not in before))
    if not is_dressed and mention["name"] in "AIaeoy" and re.match(r" (?!is |es |if |si |also |tambien )\w", after):
        return False  # an article, a pronoun or a conjunction
    if _DISMISSED_BEFORE.search(before):
        return False
    if _OFFERED_BEFORE.search(before) or _OFFERED_AFTER.match(after):
        return True
    if _DISMISSED_AFTER.match(after) or (in_option_text and not re.search(r"[.;] ", remark[2 : mention.start()])):
        return False
    is_listed = re.search(r"(?:[,;.]|\band|\by) $", before) and re.match(r"[.:] |\.?$", after)
    is_next = re.fullmatch(r" ?(?:[,;/&+]|,? ?(?:and|y|e)) ?", before)
    return bool(is_dressed or is_next or (is_listed and not re.search(r"\b[a-z],? (?:and |y )?$", before)))
