"""Sentences that state an answer, told from those that suppose, ask, deny or report one."""

import heapq
import re
from collections.abc import Iterator

from rasero.grading.finding.scan import Found, Scan

GAP = r"(?:[^\S\n]|[*_`~{}$\"”»]|\\[ ,;:]|\\(?:text|math)[a-z]{0,4}|</?[a-z]{1,6}>)"
"""What may stand between the words of a label: spaces and markup."""
WORD_START = r"(?<![^\W_])"

_ASIDE = r"(?:,? (?:therefore|thus|then|hence|entonces|por (?:lo )?tanto),?)?"
_VERB = rf"(?:is|es|ser[ií]a|será|(?:would|will|must|should) be|debe ser)\b{_ASIDE}(?:{GAP}*+[:：])?"
_TOPIC = r"(?: (?:to|for|a) (?:the|this|your|la|esta|tu|este) (?:question|problem|pregunta|problema))?"
_FINAL = {
    "final": re.compile(rf"{WORD_START}final{GAP}++answer{_TOPIC}{_ASIDE}{GAP}*+{_VERB}"),
    "respuesta": re.compile(rf"{WORD_START}respuesta{GAP}++final{_TOPIC}{_ASIDE}{GAP}*+{_VERB}"),
}
_RIGHT = r"(?:correct|right|best)"
_CLOSING = {
    "answer": re.compile(rf"{WORD_START}answer(?: choice)?{_TOPIC}{_ASIDE}{GAP}++{_VERB}"),
    "correct ": re.compile(rf"{WORD_START}{_RIGHT} (?:(?:option|choice){GAP}++{_VERB}|(?:answer|option){GAP}*+:)"),
    "respuesta": re.compile(rf"{WORD_START}respuesta(?: correcta)?{_TOPIC}{_ASIDE}{GAP}++{_VERB}"),
    "opci": re.compile(rf"{WORD_START}opci[oó]n correcta{GAP}++{_VERB}"),
}

_SENTENCE_BREAK = re.compile(r"[.!?;][*_$)\"”]*+\s|\n")
_CONCLUDING = re.compile(r"\b(?:but|pero|sino)\b|, (?:so|therefore|thus|hence|así que|por (?:lo )?tanto)\b")
_SUPPOSING = (
    r"if|suppose|supposing|assume|assuming|imagine|whether|unless|otherwise|maybe|perhaps|let'?s say|in case"
    r"|si|supon\w++|asum\w++|imagin\w++|quiz[aá]s?|tal vez|a menos que|en caso de|de lo contrario"
)
_REPORTING = (
    r"thought|said|says?|claim(?:s|ed)?|argues?|believes|thinks|insists?|wrote|told|guessed|assumed|according to"
    r"|(?:you|some|many|people|they|might|may|could) (?:think|believe|conclude|suggest)|tempting|at first|initially"
    r"|dij\w++|dicen?|dices|dir[ií]an|afirman?|sostienen?|creen?|creí\w*+|pens(?:é|ó|aba|ar|amos)|piensan?|según"
    r"|al principio|inicialmente"
)
_DENYING = (
    r"(?:not|n't|cannot|never) (?:\w++ )?(?:think|believe|mean|sure|true|the case|conclude|follow|imply)|doubt"
    r"|(?:false|wrong|incorrect) (?:that|to)|no (?:creo|es cierto|es verdad|significa|implica|estoy segur[oa])"
    r"|dudo|es falso"
)
_NOT_ASSERTED = re.compile(rf"(?:\b|(?=n't))(?:{_SUPPOSING}|{_REPORTING}|{_DENYING})\b|¿")
_OWN_VOICE = re.compile(
    r"\b(?:we can|i would|i'd|i can|we) say\b"
    r"|\b(?:according to|según) (?:\w++ )?(?:c[aá]lcul|options|opciones)"
)
_ANOTHER_ANSWER = re.compile(
    r"\b(?:wrong|incorrect|previous|earlier|first|initial|original|old|naive|common|possible|another|other|your|his"
    r"|her|their|\w++'s|tu|su|otra|primera|posible|una|an?) [*_]*+(?:final )?$"
)
_OPENING_MARKS = r"[\s*_:]*+"
_DENIAL = re.compile(rf"{_OPENING_MARKS}(?:(?:\w++ly )?not|never|neither)\b(?!\s*+(?:defined|possible)\b)")
_REMARK = re.compile(
    rf"{_OPENING_MARKS}(?:(?:indeed |also |still )?(?:correct|right|wrong|incorrect|consistent|reasonable|valid|verified"
    r"|confirmed|unchanged|the same|correcta|incorrecta|coherente|razonable|válida|la misma)\b(?!\s*+:)"
    r"|(?:[a-z]{2,}ed|given|shown|written|[a-z]++[ai]da) (?:on|by|to|in|as|with|from|using|above|below|en|por|a|con)\b"
    r"|(?:in|en) (?:the|units|terms|[a-z]++s)\b)"
)
_QUESTION = re.compile(r"(?:[^.!?\n]|\.(?=\d)){0,200}+\?")
_CONDITION = re.compile(r"(?:[^.!?\n]|\.(?=\d)){0,60}?\b(?:only if|solo si|according to (?:him|her|them|some))\b")
_NEXT_SENTENCE = re.compile(
    r"(?:(?<=[\d$)}*%])|(?<=[a-z]{4}))\.(?=[*]*+ ++[A-ZÁÉ¿¡])(?![* ]++(?:Or|Maybe|Perhaps|Alternatively|O|Quizá|Tal)s?\b)"
)
_RETRACTION = re.compile(
    r"(?:[.!?\n—]|\bbut|\bpero)[\s*,]{1,4}+(?:wait\b|actually,|no,|oops|correction\b|espera\b|corrijo|en realidad,)"
    r"|\b(?:that|this|which)(?: is|'s| was) (?:wrong|incorrect|a mistake|not (?:right|correct))|\bi made a mistake"
    r"|\bme equivoqué|\bes[ot]o? (?:es incorrecto|está mal)"
)
_DENIED_VALUE = re.compile(
    r"(?:answer (?:is not|isn't|cannot be|can't be)"
    r"|respuesta no (?:es|puede ser)) ([^\s,;]{1,40})"
)
_WRAPPING = " *$().:"


def final_statements(scan: Scan) -> Iterator[Found]:
    """Finds "the final answer is 45"."""
    return _statements(scan, _FINAL)


def closing_statements(scan: Scan) -> Iterator[Found]:
    """Finds "the answer is 45". One that the reply takes back closes nothing, and nor does any before it."""
    for found in _statements(scan, _CLOSING):
        if _is_taken_back(scan, found):
            return
        yield found


def _statements(scan: Scan, patterns: dict[str, re.Pattern[str]]) -> Iterator[Found]:
    matches = [scan.matches(word, pattern) for word, pattern in patterns.items()]
    for match in heapq.merge(*matches, key=lambda match: -match.end()):
        if _is_asserted(scan.lower, match.start(), match.end()):
            line = scan.line_from(match.end())
            yield line._replace(text=_NEXT_SENTENCE.split(line.text, maxsplit=1)[0])


def _is_asserted(lower: str, start: int, end: int) -> bool:
    sentence = _SENTENCE_BREAK.split(lower[max(0, start - 200) : start].replace("\u2019", "'"))[-1]
    clause = _OWN_VOICE.sub("", _CONCLUDING.split(sentence)[-1])
    if _NOT_ASSERTED.search(clause) or _ANOTHER_ANSWER.search(clause):
        return False
    return not any(pattern.match(lower, end) for pattern in (_DENIAL, _REMARK, _QUESTION, _CONDITION))


def _is_taken_back(scan: Scan, found: Found) -> bool:
    if _RETRACTION.search(scan.lower, found.start):
        return True
    value = found.text.lower().strip(_WRAPPING).partition(" ")[0].strip(_WRAPPING)
    return any(denied.strip(_WRAPPING) == value for denied in _DENIED_VALUE.findall(scan.lower, found.start))
