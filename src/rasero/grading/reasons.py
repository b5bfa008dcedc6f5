"""Why a reply holds no answer."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from rasero.core.records import Reply, Verdict
from rasero.core.words import Words, joined, same

if TYPE_CHECKING:
    from rasero.core.turns import Stop

REASONS = {
    "empty": Words("empty reply", "respuesta vacía"),
    "no_final_line": Words("no final line", "sin línea final"),
    "placeholder": Words("unfilled template", "plantilla sin rellenar"),
    "not_a_value": Words("not a value", "no es un valor"),
    "hedged": Words("several answers", "varias respuestas"),
    "truncated": Words("cut off before an answer", "cortada antes de responder"),
    "out_of_turns": Words("out of turns", "turnos agotados"),
    "unoffered_tool": Words("called a tool that was not offered", "llamó a una herramienta no ofrecida"),
    "refused": Words("refused", "negativa"),
    "timeout": Words("out of time", "tiempo agotado"),
    "error": Words("failed call", "llamada fallida"),
    "missing": Words("not collected", "sin recoger"),
}


class Unanswered(Exception):
    """Raised by whichever step finds that there is nothing to compare. `reason` is one of `REASONS`."""

    def __init__(self, reason: str, detail: Words | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.detail = detail

    def verdict(self, quoted: str | None = None) -> Verdict:
        why = REASONS[self.reason]
        note = Words(f"No answer: {why.en}.", f"Sin respuesta: {why.es}.")
        if detail := self.detail or (same(f"«{quoted}»") if quoted else None):
            note = joined([note, detail])
        return Verdict("no_answer", note, reason=self.reason)


def verdict_on_call(stop: "Stop", reply: Reply, judge: Callable[[Reply], Verdict]) -> Verdict:
    """Judges a reply that ended on a tool call. If it has no answer, the call is the reason, whatever the protocol."""
    # A model that was still at work when its turns ran out has not answered, whatever it wrote on the way.
    verdict = judge(replace(reply, response="") if stop == "out_of_turns" else reply)
    if verdict.outcome != "no_answer":
        return verdict
    return replace(Unanswered(stop).verdict(), details=verdict.details)
