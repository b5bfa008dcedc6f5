"""Sentences that state an answer, told from those that suppose, ask, deny or report one."""

import re
from collections.abc import Iterator

from rasero.grading.finding.boxes import has_box
from rasero.grading.finding.scan import Found, Scan
from rasero.grading.patterns import lazy

GAP = r"(?:[^\S\n]|[*_`~{}$\"”»]|\\[ ,;:]|\\(?:text|math)[a-z]{0,4}|</?[a-z]{1,6}>)"
"""What may stand between the words of a label: spaces and markup."""
WORD_START = r"(?<![^\W_])"

_ASIDE = r"(?:,? (?:therefore|thus|then|hence|entonces|por (?:lo )?tanto),?)?"
_VERB = rf"(?:is|es|ser[ií]a|será|(?:would|will|must|should) be|debe ser)\b{_ASIDE}(?:{GAP}*+[:：])?"
_TOPIC = r"(?: (?:to|for|a) (?:the|this|your|la|esta|tu|este) (?:question|problem|pregunta|problema))?"
_FINAL = {
    "final": lazy(rf"{WORD_START}final{GAP}++answer{_TOPIC}{_ASIDE}{GAP}*+{_VERB}"),
    "respuesta": lazy(rf"{WORD_START}respuesta{GAP}++final{_TOPIC}{_ASIDE}{GAP}*+{_VERB}"),
}
_RIGHT = r"(?:correct|right|best)"
_CLOSING = {
    "answer": lazy(rf"{WORD_START}answer(?: choice)?{_TOPIC}{_ASIDE}{GAP}++{_VERB}"),
    "correct ": lazy(rf"{WORD_START}{_RIGHT} (?:(?:option|choice){GAP}++{_VERB}|(?:answer|option){GAP}*+:)"),
    "respuesta": lazy(rf"{WORD_START}respuesta(?: correcta)?{_TOPIC}{_ASIDE}{GAP}++{_VERB}"),
    "opci": lazy(rf"{WORD_START}opci[oó]n correcta{GAP}++{_VERB}"),
}

# What stands before a statement, in its sentence.
_SENTENCE_BREAK = lazy(r"[.!?;][*_$)\"”]*+\s|\n")
_CONCLUDING = lazy(r"\b(?:but|pero|sino)\b|, (?:so|therefore|thus|hence|así que|por (?:lo )?tanto)\b")
_SUPPOSING = lazy(
    r"\b(?:if|suppose|supposing|assume|assuming|imagine|pretend|whether|unless|otherwise|maybe|perhaps|possibly"
    r"|let(?:'s| us) say|in case|were it|had (?:we|i|it)|si(?! units?\b)|supon\w++|asum\w++|imagin\w++|digamos"
    r"|quiz[aá]s?|tal vez|puede que|a menos que|en caso de|de lo contrario)\b|^\W*+say\b|¿"
)
_REPORTING_VERB = (
    r"thought|said|says|claim(?:s|ed)?|argue[sd]?|believe[sd]|thinks|insist(?:s|ed)?|wrote|writes|told|tells me"
    r"|guessed|assumed|(?<!\bi )(?<!\bwe )(?<!can )(?<!'d )(?<!i would )(?:say|think|believe)|tempt\w++"
    r"|(?:(?:text)?book|key|student|user|friend|teacher|source|site)s? (?:state[sd]?|suggests?|reports?|gives?|lists?)"
    r"|(?:might|may|could) (?:conclude|suggest|seem|guess)"
    r"|dij\w++|dice[ns]?|dir[ií]an|afirm(?:an?|ó)|asegur(?:an?|ó)|sostienen?|cree[ns]?|creí\w*+|piensan?"
    r"|pens(?:é|ó|aba|ar)"
)
# In "since the text says 9, the answer is 63", what was said ends at the comma.
_REPORTING = lazy(rf"\b(?:{_REPORTING_VERB})\b(?:(?: that| que)?,|[^,]*+$)")
_GROUNDS = (
    r"law|theor|formula|principle|definition|rule|equation|calcul|option|table|data|passage|text|analysis|result"
    r"|ley|teor|fórmula|principio|definición|regla|ecuación|cálculo|opciones|tabla|datos|análisis|enunciado|problem"
)
_ATTRIBUTING = lazy(
    rf"\b(?:according to|según)\b(?![^,]*?\b(?:{_GROUNDS})(?!book))"
    r"|\b(?:at first|initially|al principio|inicialmente|a primera vista)\b"
)
_DENYING = lazy(
    r"(?:\bnot|n't|\bcannot|\bnever) (?:\w++ )?(?:think|believe|mean|say|sure|true|the case|conclude|follow|imply)\b"
    r"|(?<!no )(?<!without )\bdoubt\b|\b(?:false|wrong|incorrect|unlikely) (?:that|to)\b|\bdudo\b|\bes falso\b"
    r"|\bno (?:\w++ )?(?:creo|cierto|verdad|significa|implica|segur[oa]|decir|afirmar|concluir)\b"
)
_ANOTHER_ANSWER = lazy(
    r"\b(?:wrong|incorrect|previous|earlier|first|initial|original|old|naive|common|possible|another|other|your|his"
    r"|intuitive|obvious|tempting|worst|(?:least|less) \w++|(?:second|next)[ -]best|peor"
    r"|her|their|(?!question|problem)\w++'s|tu|su|otra|primera|posible|una|an?) [*_]*+(?:final )?$"
)

# What stands after it.
_OPENING_MARKS = r"[\s*_]*+"
_DENIAL = lazy(rf"{_OPENING_MARKS}(?:(?:\w+ly )?not\b(?! (?:defined|possible)\b)|(?:never|neither) \w)")
_REMARK = lazy(
    rf"{_OPENING_MARKS}(?:(?:(?:indeed|also|still) )?"
    r"(?:(?:in)?correcta?|right|wrong|consistent|reasonable|verified|confirmed|unchanged|coherente|razonable)\b(?!:)"
    r"|(?:[a-z]{2,}ed|given|shown|written|[a-z]+[ai]da) (?:on|by|to|in|as|with|from|using|above|below|en|por|a|con)\b"
    r"|(?:in|en) (?:the|units|terms|[a-z]+s)\b|the same\b|la misma\b)"
)
_IN_SENTENCE = r"(?:[^.!?\n]|\.(?=\d))"
_QUESTION = lazy(rf"{_IN_SENTENCE}{{0,200}}+\?")
_CONDITION = lazy(
    rf"{_IN_SENTENCE}{{0,60}}?\b(?:only if|solo si|(?:according to|según)\b(?![^.\n]{{0,60}}?(?:{_GROUNDS})(?!book))"
    r"|which is not (?:among|an option|listed|one of)|que no está entre"
    r"|(?:s?he|they|some) (?:say|said|claim)|says\b|dice\b|dijo\b)"
)
_DESCRIPTION = lazy(r"(?:the|an?|just|simply|going|what|la|el|una?|lo) [a-záéíóú]{2}")
_EXPECTING = lazy(r"\b(?:would|will|must|should|debe|será|ser[ií]a)\b")
_NEXT_SENTENCE = lazy(
    r"\.(?:(?<=[\d$)}*%]\.)|(?<=[a-z]{4}\.))(?=[*]*+ ++[A-ZÁÉ¿¡])"
    r"(?![* ]++(?:Or|Maybe|Perhaps|Alternatively|O|Quizá|Tal)s?\b)"
)
_SECOND_THOUGHT = r"[\s*,]{1,4}+(?:wait\b|actually,|no,|oops|correction\b|espera\b|corrijo|en realidad,)"
_RETRACTION = lazy(
    rf"[.!?\n—]{_SECOND_THOUGHT}|\b(?:but{_SECOND_THOUGHT}|pero{_SECOND_THOUGHT}"
    r"|that(?: is|'s| was) (?:wrong|incorrect|a mistake|not (?:right|correct))|i made a mistake"
    r"|me equivoqué|eso (?:es incorrecto|está mal)|answer is not (?:among|listed|one of|in the|provided))"
)
_SECOND_THOUGHTS = (
    "wait",
    "actually,",
    "hmm",
    "oops",
    "correction",
    "espera,",
    "corrección",
    "corrijo",
    "en realidad,",
)
_ADMISSION = lazy(
    r"[\W_]*+(?:\w++\W++){1,3}?(?:th(?:at|is)(?: is|['’]s| was) (?:wrong|incorrect|not (?:right|correct))"
    r"|i made (?:a mistake|an error)|me equivoqué|eso (?:es incorrecto|está mal))"
)
_DENIED_VALUE = lazy(r"(?:answer (?:is not|isn't|cannot be|can't be)|respuesta no (?:es|puede ser)) (\S{1,40})")
_WRAPPING = " *$().:,;"


def final_statements(scan: Scan) -> Iterator[Found]:
    """Finds "the final answer is 45". Beside a box, "the final answer is the sum of both" is only working."""
    for match, found in _statements(scan, _FINAL):
        describes = _DESCRIPTION.match(found.text) and (has_box(scan) or _is_labelled(scan))
        expects = _EXPECTING.search(match[0]) and has_box(scan, found.end)
        if not (describes or expects):
            yield found


def closing_statements(scan: Scan) -> Iterator[Found]:
    """Finds "the answer is 45". One that the reply takes back closes nothing, and nor does any before it."""
    for _, found in _statements(scan, _CLOSING):
        if _is_taken_back(scan, found):
            return
        yield found


def has_second_thought(scan: Scan, found: Found) -> bool:
    """Says whether the very next words after an answer think again: "Wait", "Correction:"."""
    return scan.lower[found.end : found.end + 40].lstrip(" \n.*$\\])-").startswith(_SECOND_THOUGHTS)


def is_admitted_wrong(scan: Scan, found: Found) -> bool:
    """Says whether the very next words after an answer are like "Wait, that's wrong"."""
    return bool(_ADMISSION.match(scan.lower, found.end))


def _is_labelled(scan: Scan) -> bool:
    return "final answer:" in scan.lower or "respuesta final:" in scan.lower


def _statements(scan: Scan, patterns: dict[str, re.Pattern[str]]) -> Iterator[tuple[re.Match[str], Found]]:
    for match in scan.matches(patterns):
        if _is_asserted(scan.lower, match):
            line = scan.line_from(match.end())
            yield match, line._replace(text=_NEXT_SENTENCE.split(line.text, maxsplit=1)[0])


def _is_asserted(lower: str, match: re.Match[str]) -> bool:
    before = lower[max(0, match.start() - 200) : match.start()].replace("\u2019", "'")
    clause = _CONCLUDING.split(_SENTENCE_BREAK.split(before)[-1])[-1]
    if any(pattern.search(clause) for pattern in (_SUPPOSING, _REPORTING, _ATTRIBUTING, _DENYING, _ANOTHER_ANSWER)):
        return False
    if match[0].endswith(":") and "final" in match[0]:  # a label, whatever follows it
        return True
    return not any(pattern.match(lower, match.end()) for pattern in (_DENIAL, _REMARK, _QUESTION, _CONDITION))


def _is_taken_back(scan: Scan, found: Found) -> bool:
    if _RETRACTION.search(scan.lower, found.start):
        return True
    value = found.text.lower().strip(_WRAPPING).partition(" ")[0].strip(_WRAPPING)
    return any(denied.strip(_WRAPPING) == value for denied in _DENIED_VALUE.findall(scan.lower, found.start))
