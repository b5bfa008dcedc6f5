"""Hide the names of models and makers, and leave alone the ordinary words that look like them."""

import re
from collections.abc import Iterable

from rasero.words import Language, Words

MODEL, MAKER = Words("[MODEL]", "[MODELO]"), Words("[MAKER]", "[EMPRESA]")

# Names that are nothing else, in any letter case.
_MODELS = (
    "chat ?gpt|gpt|claude|grok|qwen|tongyi(?: qianwen)?|kimi|smollm|mixtral|devstral|le chat|meta ai|llama(?=[- ]?\\d)"
)
_MAKERS = (
    "open ?ai|anthropic(?! principle)|google(?: deepmind)?|deepmind|x\\.?ai|deep ?seek|alibaba(?: cloud)?|moonshot ai"
    "|mistral ai|sakana|perplexity ai|hugging ?face|microsoft|facebook|meta platforms|elon(?: musk)?|(?:sam )?altman"
    "|(?:mark )?zuckerberg|(?:dario )?amodei"
)
# Names that are also words: they count only with a capital, and outside the phrases below.
_CAPITAL_MODELS = "Gemini|Gemma|Llama|LLaMA|Bard|Copilot|Sonnet|Opus|Haiku|Sonar|Fugu|Namazu"
_CAPITAL_MAKERS = "Meta|Mistral|Perplexity|Moonshot"
_ORDINARY = (
    r"(?:mi|tu|su|la|una|esa|esta|nuestra|r[ií]o|del) meta\b(?! ai)|llama la atenci[oó]n|(?:la|una) llama\b(?![- ]?\d)"
    r"|gabriela mistral|claude (?:monet|debussy|shannon)|(?:observatorio|telescopio) gemini"
    r"|gemini (?:observatory|telescope|south|north)"
)
_EDITION = (
    r"(?:[-:]?[vkr]?\d\w*+(?:\.\d\w*+)*+"
    r"| [vkr]?\d{1,2}(?:\.\d++)?[a-z]?\b(?! (?:d[ií]as|semanas|horas|days|weeks|hours))"
    r"|[- ](?-i:AI|Sonnet|Opus|Haiku|Pro|Flash|Ultra|Max|Large|Instruct|Maverick|Scout|Turbo|[Mm]ini)\b)*+"
)
_INTRODUCED = re.compile(r"\b(?:soy|i am|i['’]m|me llamo|nombre es|name is) \**$", re.IGNORECASE)


class Mask:
    def __init__(self, names: Iterable[str]) -> None:
        """`names` are the study's own: its subjects, their models and their versions."""
        ambiguous = re.compile(f"{_CAPITAL_MODELS}|{_CAPITAL_MAKERS}|{_MAKERS}", re.IGNORECASE)
        own = sorted({name for name in names if len(name) > 2 and not ambiguous.fullmatch(name)}, key=len, reverse=True)
        capital_models, capital_makers = (f"(?-i:{n}|{n.upper()})" for n in (_CAPITAL_MODELS, _CAPITAL_MAKERS))
        models = "|".join([*map(re.escape, own), _MODELS, capital_models])
        self._names = re.compile(
            rf"(?<![^\W_])(?:(?P<ordinary>{_ORDINARY})|(?:(?P<model>{models})|{_MAKERS}|{capital_makers}){_EDITION})(?![^\W_])",
            re.IGNORECASE,
        )

    def apply(self, text: str, language: Language) -> str:
        def placeholder(match: re.Match[str]) -> str:
            if match["ordinary"]:
                return match[0]
            introduced = _INTRODUCED.search(text[max(0, match.start() - 16) : match.start()])
            return (MODEL if match["model"] or introduced else MAKER).say(language)

        return self._names.sub(placeholder, text)
