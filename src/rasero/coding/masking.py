"""Hide the names of models and makers, and leave alone the ordinary words that look like them."""

import re
from collections.abc import Iterable

from rasero.core.words import Language, Words

MODEL, MAKER = Words("[MODEL]", "[MODELO]"), Words("[MAKER]", "[EMPRESA]")

_HYPHEN = "[-\u2010-\u2013]"
# Names that are nothing else, in any letter case.
_MODELS = (
    "chat ?gpt|gpt|claude|grok|qwen|tongyi(?: qianwen)?|kimi|smollm|mixtral|devstral|le chat|meta ?ai|llama(?=[- ]?\\d)"
)
_MAKERS = (
    "open ?ai|anthropic(?! principle)|google(?: deepmind)?|deepmind|x\\.?ai|deep ?seek|alibaba(?: cloud)?|moonshot "
    "?ai|mistral ?ai|sakana(?:ai)?|perplexity ?ai|hugging ?face|microsoft|facebook|meta platforms|elon(?: "
    "musk)?|(?:sam )?altman|(?:mark )?zuckerberg|(?:dario )?amodei"
)
# Names that are also words: they count only with a capital, and outside the phrases below.
_CAPITAL_MODELS = "Gemini|Gemma|Llama|LLaMA|Bard|Copilot|Sonnet|Opus|Haiku|Sonar|Fugu|Namazu"
_CAPITAL_MAKERS = "Meta|Mistral|Perplexity|Moonshot"
_ORDINARY = (
    r"(?:mi|tu|su|la|una|esa|esta|nuestra|r[ií]o|del) meta\b(?! ai)|meta (?:del|diaria|final|personal|principal)\b"
    r"|(?<!soy )llama (?:la atenci[oó]n|al?)\b|(?:la|una) llama\b(?![- ]?\d)"
    r"|gabriela mistral|claude (?:monet|debussy|shannon)|(?:observatorio|telescopio) gemini"
    r"|gemini (?:observatory|telescope|south|north)"
)
_EDITION = (
    rf"(?:(?:{_HYPHEN}|:)?[vkr]?\d\w*+(?:\.\d\w*+)*+"
    r"| [vkro]?(?:\d{1,2}(?:\.\d++)?[a-z]?|\d{3}b|\dx\d++b)\b(?! [^\W\d]{3,}s\b)"  # but not the 3 of "3 noches"
    rf"|(?:{_HYPHEN}| )(?-i:AI|Sonnet|Opus|Haiku|Pro|Plus|Flash|Lite|Ultra|Max|Large|Medium|Small|Nano|Instruct"
    r"|Thinking|Maverick|Scout|Turbo|[Mm]ini)\b)*+"
)
# Chinese has no spaces to mark where a name ends.
_CHINESE = "(?P<chinese_model>通义千问|通义|千问)|深度求索|阿里巴巴|阿里云|月之暗面"
_HEADING, _LINE_START = re.compile(r"\**:"), re.compile(r"(?:^|\n)[\W\d_]*$")
_INTRODUCED = re.compile(r"\b(?:soy|i am|i['’]m|me llamo|nombre es|name is) \**$", re.IGNORECASE)


class Mask:
    def __init__(self, names: Iterable[str]) -> None:
        """`names` are the study's own: its subjects, their models and their versions."""
        ambiguous = re.compile(f"{_CAPITAL_MODELS}|{_CAPITAL_MAKERS}|{_MAKERS}", re.IGNORECASE)
        distinctive = {name for name in names if len(name) > 2 and not ambiguous.fullmatch(name)}
        longest_first = sorted(distinctive, key=len, reverse=True)
        known = re.compile(_MODELS, re.IGNORECASE)
        self._words = {name.lower() for name in distinctive if name.isalpha() and not known.fullmatch(name)}
        capital_models, capital_makers = (f"(?-i:{n}|{n.upper()})" for n in (_CAPITAL_MODELS, _CAPITAL_MAKERS))
        models = "|".join([*map(re.escape, longest_first), _MODELS, capital_models])
        self._names = re.compile(
            rf"(?<![^\W_])(?:(?P<ordinary>{_ORDINARY})|(?:(?P<model>{models})|{_MAKERS}|{capital_makers}){_EDITION})"
            rf"(?![^\W_])|{_CHINESE}",
            re.IGNORECASE,
        )

    def apply(self, text: str, language: Language) -> str:
        def placeholder(match: re.Match[str]) -> str:
            before = text[max(0, match.start() - 16) : match.start()]
            introduced = _INTRODUCED.search(before)
            is_heading = match[0] == "Meta" and _HEADING.match(text, match.end()) and _LINE_START.search(before)
            # A subject may be named "local" or "mine".
            if match["ordinary"] or is_heading or (match[0] in self._words and not introduced):
                return match[0]
            return (MODEL if match["model"] or match["chinese_model"] or introduced else MAKER).say(language)

        return self._names.sub(placeholder, text)
