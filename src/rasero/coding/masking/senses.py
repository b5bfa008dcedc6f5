"""Tell a name from the ordinary word that is spelt like it, by the words around it."""

import re
from functools import lru_cache

from rasero.coding.masking.folding import Folded
from rasero.coding.masking.names import Name, Use
from rasero.coding.masking.versions import has_clear_version, has_number

_QUOTE = r"[\s\"'«“「_\[(:]{0,4}"
_I_AM = r"(?:soy|i am|i'm)(?: (?:solo|simplemente|just|only|simply|still|actually|called|known as))?"
_OWN_NAME = rf"{_I_AM}|me llam(?:o|an)|nombre es|llam(?:a|ar)me|me conocen como|yo,|i,|name(?: is|'s)|call me"
_MODEL = r"(?:modelos?|models?|asistente|assistant|chatbot|ia|ai|llm)(?: de lenguaje)?"
_MADE_BY = (
    r"(?:cread|entrenad|desarrollad|diseñad|hech|construid|programad)[oa]s? (?:por|en)|basad[oa] en"
    r"|(?:created|trained|developed|designed|made|built|powered) (?:by|at)|based on|empresa|company"
    rf"|(?:{_MODEL}|creador(?:es)?|creators?|makers?|ingenieros|engineers|equipo|team)(?:,| de| en| from| by| at| of)"
)
_ADDRESSED = r"querid[oa]s?|estimad[oa]s?|dear|gracias(?:,| a)?|thanks(?:,| to)?|thank you,?"

# Signs that the model speaks of itself or of its maker. They outweigh an ordinary phrase.
_INTRODUCES = re.compile(rf"(?:\b(?:{_OWN_NAME})|我就?是|我叫|叫我|名字[是叫]|作为){_QUOTE}\Z", re.ASCII)
_IS_ONE = re.compile(rf"\b{_I_AM} (?:una?|el|la|tu|an?|the|your){_QUOTE}\Z")
_CREDITS = re.compile(rf"(?:\b(?:{_MADE_BY})|是由|我由|来自|基于){_QUOTE}\Z", re.ASCII)
_DESCRIBED = re.compile(
    r"[\"'»”_]?(?:"
    rf"(?:,| es| is) (?:una?|el|la|tu|an?|the|your) (?:\w+ ){{0,2}}{_MODEL}\b"
    r"| (?:models?|llm|team|engineers)\b"
    r"|,?(?: que| quien)? me (?:creo|entreno|diseño|desarrollo|programo|ha (?:creado|entrenado))\b"
    r"|,?(?: that| who| which)? (?:created|trained|built|designed|developed) me\b"
    r"|,? (?:(?:entrenad|desarrollad)[oa] por|trained by|developed by)\b"
    r"|,? (?:de|from|by) (?:anthropic|google|openai|meta|microsoft|xai)\b"
    r"| ?(?:公司|团队|大?模型|(?:开发|训练|研发|创造)[的了])|,一[个款].{0,8}(?:模型|助手))",
    re.ASCII,
)
_AS = re.compile(r"[\n.!?,] ?(?:como|as|siendo|being) \Z")
_FIRST_PERSON = re.compile(r",| (?:i|yo|no|me)\b")

# Weaker signs, which an ordinary phrase outweighs.
_NAMES = re.compile(
    rf"(?:\b(?:{_MODEL}(?: llamad[oa]| called| named)?|{_ADDRESSED})|模型|助手|感谢|谢谢|亲爱的){_QUOTE}\Z", re.ASCII
)
_ACTS = re.compile(r" (?:me hizo|made me|here|aqui|al habla)\b|,? (?:cread[oa] por|created by|made by)\b")
_SURE = r"(?:chatgpt|gpt|claude|qwen|deepseek|grok|openai|anthropic|google)(?:-[\w.]+)?"
_AND = r"(?:, |,? (?:y|o|e|ni|and|or|vs\.?) | ?[/、和] ?)"
_AFTER_A_NAME, _BEFORE_A_NAME = re.compile(rf"{_SURE}{_AND}\Z"), re.compile(rf"{_AND}{_SURE}\b", re.ASCII)

# "Meta:" heads a goal in a Spanish plan, unless what follows is said to the company.
_HEADING_START = re.compile(r"(?:\n[\W\d_]*|[.|—-] )\Z")
_HEADING_END = re.compile(r"_{0,2}(?: \d+)?(?::| \||\n)")
_INFINITIVE = re.compile(r"\W*(?:no |solo )?\w*[aei]r(?:me|se|l[oa]s?)?\b")
_SPOKEN_TO = re.compile(
    r"[^\n.]*?\b(?:gracias|quejas?|por (?:favor|que)|ustedes|vosotros|os|te|les? (?:pido|diria|agradezco)|deberia[sn]"
    r"|\w+(?:aste|iste|ais|eis)|(?:crea|entrena|dej)\w+me|me (?:(?:crea|entrena|hici)\w+|ha[sn])"
    r"|thanks?|please|you|your)\b|.{0,12}[谢你]",
    re.ASCII,
)
_SPANISH = re.compile(r"\b(?:que|le|les|el|de|y|por|pero|con|\w+ria|\w+[aei]rle|gracias)\b")
_SENTENCE_END = re.compile(r"[.!?](?!\w)|[\n。]")


def is_name(name: Name, text: Folded, start: int, end: int, in_tag: bool) -> bool:
    """Says whether a spelling stands for the model or the maker here. The surest signs are tried first."""
    if name.is_listed or not name.has_other_senses:
        return True
    before, after, has_capital = text.before(start), text.after(end), text.cased[start].isupper()
    if name.never_after and _ends_in(name.never_after, before):
        return False
    if is_spoken_of(text, start, end) or has_clear_version(text, end):
        return True
    if has_capital and (_IS_ONE.search(before) or (_AS.search(before) and _FIRST_PERSON.match(after))):
        return True
    if _is_in_ordinary_phrase(name, before, after):
        return False
    if in_tag:
        return name.use is not Use.WORD or name.key[-1].isdigit()
    if _AFTER_A_NAME.search(before) or _BEFORE_A_NAME.match(after):
        return True
    if name.use is Use.WORD:
        return False
    if _NAMES.search(before) or _ACTS.match(after):
        return True
    if _is_on_ordinary_topic(name, before, after):
        return False
    if name.key == "meta" and _HEADING_START.search(before) and _HEADING_END.match(after):
        return bool(_SPOKEN_TO.match(after) and not _INFINITIVE.match(after))
    return name.use is Use.NAME or has_capital or (not name.is_maker and has_number(text, end))


def is_introduced(text: Folded, start: int) -> bool:
    """Says whether the words before are like "soy" or "my name is"."""
    return bool(_INTRODUCES.search(text.before(start)))


def is_spoken_of(text: Folded, start: int, end: int) -> bool:
    """Says whether a word stands where a model's name or its maker's would."""
    return is_introduced(text, start) or bool(_CREDITS.search(text.before(start)) or _DESCRIBED.match(text.after(end)))


def _is_in_ordinary_phrase(name: Name, before: str, after: str) -> bool:
    if name.precedes and _compiled(name.precedes).match(after):
        return True
    if before.endswith(" a ") and _SPANISH.search(before[-24:]):  # "le diría a Haiku" has no article
        return False
    return bool(name.follows and _ends_in(name.follows, before))


def _ends_in(words: str, before: str) -> bool:
    return bool(_compiled(rf"(?<![a-zñ])(?:{words})[\"'«“_]?\Z").search(before))


def _is_on_ordinary_topic(name: Name, before: str, after: str) -> bool:
    sentence = f"{_SENTENCE_END.split(before)[-1]} {_SENTENCE_END.split(after)[0]}"
    return bool(name.topic and _compiled(name.topic).search(sentence))


@lru_cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.ASCII)
