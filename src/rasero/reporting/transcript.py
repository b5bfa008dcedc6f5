"""A reply's turns, as the titled texts that the list of replies shows around its last one."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from rasero.core.errors import clip
from rasero.core.turns import CallOutcome, CallRecord, Episode
from rasero.core.words import Voice, Words

_OUTCOMES: dict[CallOutcome, Words] = {
    "ran": Words("Output", "Salida"),
    "failed": Words("The code failed", "El código falló"),
    "rejected": Words("The call was rejected", "Llamada rechazada"),
}


class Step(NamedTuple):
    kind: Literal["text", "code", "unanswered"] | CallOutcome
    title: str
    text: str


def steps_of(episode: Episode, t: Voice) -> Iterator[Step]:
    """Gives all but the last turn's text and reasoning, which are the reply's."""
    for number, turn in enumerate(episode.transcript(), start=1):
        place, is_last = f"{t('Turn', 'Turno')} {number} · ", number > len(episode.turns)
        if turn["reasoning"] and not is_last:
            yield Step("text", place + t("Reasoning", "Razonamiento"), turn["reasoning"])
        if turn["response"] and not is_last:
            yield Step("text", place + t("Text, not graded", "Texto, sin calificar"), turn["response"])
        for call in turn["calls"]:
            title, text = _shown(call, t)
            if call["outcome"] is None:
                yield Step("unanswered", place + title + t(", not run", ", sin ejecutar"), text)
            else:
                yield Step("code", place + title, text)
                yield Step(call["outcome"], place + _OUTCOMES[call["outcome"]].say(t.language), call["output"] or "")


def _shown(call: CallRecord, t: Voice) -> tuple[str, str]:
    """Gives a title, and the code of a sound call or else its arguments as they were written."""
    with suppress(ValueError, RecursionError, TypeError, KeyError):
        code = json.loads(call["arguments"], strict=False)["code"]
        if call["name"] == "python" and isinstance(code, str):
            return t("Code", "Código"), code.encode(errors="backslashreplace").decode()
    return t("Call to", "Llamada a") + f" «{clip(call['name'])}»", call["arguments"]
