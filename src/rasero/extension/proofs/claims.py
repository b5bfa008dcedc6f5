"""Which of the JSON objects in a reply is its answer."""

import re
from collections.abc import Iterable

from rasero.core.records import Json, Reply
from rasero.core.words import Words
from rasero.extension.proofs.loose_json import BROKEN, OVERSIZED, Form, objects_in
from rasero.grading.confidence import without_confidence
from rasero.grading.finding import readable_text
from rasero.grading.finding.scan import lowered
from rasero.grading.reasons import Unanswered

_BROKEN = Words("The last JSON answer is broken.", "La última respuesta en JSON está mal formada.")
_ELIDED = [shape for dots in ("...", "…") for shape in (dots, [dots], [[dots]], [[dots], [dots]])]


def answer_text(reply: Reply) -> str:
    """Gives the reply without its reasoning block or its stated confidence. Raises Unanswered if there is none."""
    text = readable_text(reply)
    return without_confidence(text, lowered(text))


def claims_in(text: str, form: Form) -> list[Json]:
    """Finds the objects that state a value, and the answers that broke off or ran past the limit."""
    unquoted = re.sub(r"(?m)^ {0,3}> ?|\\(?=[\[\]{}])", "", text)  # a markdown quote, or escaped brackets
    return [
        found
        for found in map(form.fields, objects_in(unquoted, form))
        if form.value in found or found.get(form.solution) is BROKEN or found.get("proof") is OVERSIZED
    ]


def whole_claims(claims: Iterable[Json], form: Form) -> list[Json]:
    """Leaves out echoes of the template, or of the value alone, which do not replace the answer before them."""
    return [claim for claim in claims if claim.keys() & {form.solution, "proof"} and not _is_template(claim, form)]


def refuse_broken(claim: Json, form: Form, reply: Reply) -> None:
    """Raises Unanswered if the claim's JSON breaks off."""
    if claim.get(form.solution) is BROKEN:
        raise Unanswered("not_a_value", _BROKEN) if reply.status == "ok" else Unanswered(reply.status)


def _is_template(claim: Json, form: Form) -> bool:
    value = claim.get(form.value)
    return (isinstance(value, str) and not re.search(r"\d", value)) or claim.get(form.solution) in _ELIDED
