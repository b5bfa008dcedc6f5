"""Which of the JSON objects in a reply is its answer."""

import re
from collections.abc import Sequence

from rasero.core.records import Json, Reply
from rasero.core.words import Words
from rasero.extension.proofs.loose_json import BROKEN, OVERSIZED, Form, objects_in
from rasero.grading.confidence import without_confidence
from rasero.grading.finding import readable_text
from rasero.grading.finding.scan import lowered
from rasero.grading.reasons import Unanswered

_BROKEN = Words("The last JSON answer is broken.", "La última respuesta en JSON está mal formada.")
_ANOTHER_VALUE = Words(
    "After the last whole answer, the reply gives another value.",
    "Tras la última respuesta completa, el texto da otro valor.",
)
_LATEX_TEXT = re.compile(r"\\(?:text|texttt|mathrm)\{([^{}]*+)\}")
_MARKUP = re.compile(
    r"""^[ ]{0,3}>[ ]?                     # a markdown quote
      | \\(?:left|right)(?=\\?[\[\]{}])    # the size of a bracket
      | \\(?=[\[\]{}])                     # the escape of a bracket
      | (?<=[,:])[ ]?\\[,;\ ]              # a space in LaTeX
    """,
    re.VERBOSE | re.MULTILINE,
)
_TUPLE = re.compile(r"""(?<=[\[,:])\s*+\((["'][^()\n]*+)\)""")


def answer_text(reply: Reply) -> str:
    """Gives the reply without its reasoning block or its stated confidence. Raises Unanswered if there is none."""
    text = readable_text(reply)
    return without_confidence(text, lowered(text))


def claims_in(text: str, form: Form) -> list[Json]:
    """Finds the objects that state a value, and the answers that broke off or ran past the limit."""
    plain = _MARKUP.sub("", _LATEX_TEXT.sub(r"\1", text))
    plain = _TUPLE.sub(r"[\1]", plain)
    return [
        found
        for found in map(form.fields, objects_in(plain, form))
        if form.value in found or found.get(form.solution) is BROKEN or found.get("proof") is OVERSIZED
    ]


def last_whole(claims: Sequence[Json], form: Form) -> Json | None:
    """Finds the last answer. An echo of the template, or of the value alone, does not replace it.

    Raises Unanswered if such an echo takes the value back.
    """
    echoed: list[int] = []
    for claim in reversed(claims):
        value = claim.get(form.value)
        if form.is_whole(claim):
            if claim.get(form.solution) is not BROKEN and any(other != value for other in echoed):
                raise Unanswered("hedged", _ANOTHER_VALUE)
            return claim
        if type(value) is int:
            echoed.append(value)
    return None


def refuse_broken(claim: Json, form: Form, reply: Reply) -> None:
    """Raises Unanswered if the claim's JSON breaks off."""
    if claim.get(form.solution) is BROKEN:
        raise Unanswered("not_a_value", _BROKEN) if reply.status == "ok" else Unanswered(reply.status)
