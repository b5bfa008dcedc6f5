"""Removes what a model marked as its reasoning."""

import re

from rasero.grading.patterns import lazy

_TAG_NAMES = (
    r"(?:seed:|mm:)?(?:think(?:ing)?|thoughts?|reasoning)|scratchpad|seed:cot_budget_reflect|pensamiento|razonamiento"
)
_MARKINGS = [
    # The opening and the closing of each. A group captures the name that the two must share.
    (rf"<({_TAG_NAMES})\s*+>", rf"</({_TAG_NAMES})\s*+>"),
    (r"\[(think)\]", r"\[/(think)\]"),  # Magistral
    (r"◁(think)▷", r"◁/(think)▷"),  # Kimi
    (r"<\|start_(thinking)\|>", r"<\|end_(thinking)\|>"),  # Cohere
    (r"<\|begin_of_(thought)\|>", r"<\|end_of_(thought)\|>"),  # OpenThinker
    (r"<\|(channel)>thought", r"<(channel)\|>"),  # Gemma
]
_MARK = lazy("|".join(part for marking in _MARKINGS for part in marking), re.IGNORECASE)
_MARK_STARTS = {"<": lazy(r"<[/|a-zA-Z][a-zA-Z]{2}"), "[": lazy(r"\[/?[tT][hH]"), "◁": lazy("◁")}
"""A pattern that starts with one literal is searched for much faster than a choice of them."""

_TAG_START = lazy(r"<\S")
_CHANNEL = lazy(r"<\|channel\|>\s*+([a-z]*+)(?:(?:[^<\n]|<\|constrain\|>){0,120}+<\|message\|>)?")
_MESSAGE_END = lazy(r"<\|(?:end|return|call|start)\|>")
_BARE_ANALYSIS = lazy(r"\s*+(?:assistant)?(?:analysis(?=[A-Z\d¿¡\n]|<\|message\|>)|commentary to=)")
_BARE_FINAL = lazy(r"assistant\s?final")
_GRANITE = lazy(r"\s*+Here(?: is|'s) my thought process:")
_GRANITE_RESPONSE = lazy(r"Here(?: is|'s) my response:")
_CONTROL_TOKEN = lazy(
    r"<\|(?:(?:start|end)_(?:response|text)|(?:begin|end)_of_(?:solution|box|text)|im_end|eot_id|endoftext|return|end"
    r"|end_of_turn_token)\|>|<\|im_start\|>[a-z]*+|<end_of_turn>|<turn\|>|<seed:eos>|<\uff5cend▁of▁sentence\uff5c>",
    re.IGNORECASE,
)


def without_reasoning(text: str) -> str:
    """Gives what a reply says outside its reasoning, whether that is closed, unclosed or was never opened."""
    has_tags = "<" in text and bool(_TAG_START.search(text))  # one search spares three in most replies
    text = _final_channel(text, has_tags)
    if _GRANITE.match(text) and (response := _GRANITE_RESPONSE.search(text)):
        text = text[response.end() :]
    text = _outside_marks(text, "<[◁" if has_tags else "[◁")
    return _CONTROL_TOKEN.sub("", text) if has_tags else text


def _outside_marks(text: str, first_signs: str) -> str:
    searches = [_MARK_STARTS[sign].finditer(text) for sign in first_signs if sign in text]
    if not searches:
        return text
    kept: list[str] = []
    start = 0
    opened: str | None = None
    for at in sorted(candidate.start() for search in searches for candidate in search):
        mark = _MARK.match(text, at)
        if not mark or not mark.lastindex:
            continue
        name = mark[mark.lastindex].lower().removesuffix("ing").removesuffix("s")
        closes = mark.lastindex % 2 == 0
        if closes and opened in (None, name):
            if opened is None:  # all that came before was reasoning
                kept.clear()
            start, opened = mark.end(), None
        elif not closes and opened is None:
            kept.append(text[start : mark.start()])
            opened = name
    if opened is None:
        kept.append(text[start:])
    return " ".join(kept)


def _final_channel(text: str, has_tags: bool) -> str:
    """Keeps gpt-oss's final channel. A server that drops special tokens leaves `analysis…assistantfinal…`."""
    if has_tags and "<|channel|>" in text:
        _, *parts = _CHANNEL.split(text)
        finals = [said for channel, said in zip(parts[::2], parts[1::2], strict=True) if channel == "final"]
        return "\n".join(_MESSAGE_END.split(said, maxsplit=1)[0] for said in finals)
    if _BARE_ANALYSIS.match(text) or "assistantfinal" in text:
        _, *finals = _BARE_FINAL.split(text)
        return finals[-1] if finals else ""
    return text
