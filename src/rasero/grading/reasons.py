"""Why a reply holds no answer."""

from rasero.core.records import Verdict
from rasero.core.words import Words, joined, same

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
