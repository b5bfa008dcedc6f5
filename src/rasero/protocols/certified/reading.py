"""What a reply claims: a value, a solution and a proof."""

from fractions import Fraction
from typing import Any

from rasero.core.records import Reply
from rasero.core.words import Words
from rasero.extension.proofs.claims import answer_text, claims_in, last_whole, refuse_broken
from rasero.extension.proofs.loose_json import OVERSIZED, REPEATED, Form
from rasero.grading.reasons import Unanswered
from rasero.protocols.certified.answers import Answer, is_whole

MAX_NESTING = 100

_FORM = Form("value", "solution", keys_are_data=True)
_NOTHING = Words('There is no JSON object with a "value".', "No hay ningún objeto JSON con un valor.")
_NOT_A_NUMBER = Words('"value" is not a number.', "El valor no es un número.")
_TWO_VALUES = Words('"value" is given twice.', "El valor aparece dos veces.")


class ImpossibleValue(Exception):
    """The value is negative, a fraction, or past the limits, so none of the three checks can hold."""


def read_answer(reply: Reply) -> Answer:
    """Reads the last answer in a reply. Raises Unanswered or ImpossibleValue."""
    claims = claims_in(answer_text(reply), _FORM)
    if not claims:
        raise Unanswered("no_final_line", _NOTHING) if reply.status == "ok" else Unanswered(reply.status)
    claim = last_whole(claims, _FORM) or claims[-1]
    refuse_broken(claim, _FORM, reply)
    value = claim.get("value", OVERSIZED)
    if value is REPEATED:
        raise Unanswered("hedged", _TWO_VALUES)
    if value is not OVERSIZED and type(value) not in (int, Fraction):
        raise Unanswered("not_a_value", _NOT_A_NUMBER)
    if not is_whole(value):
        raise ImpossibleValue
    proof = claim.get("proof")
    is_prose = isinstance(proof, str) or (isinstance(proof, list) and all(isinstance(line, str) for line in proof))
    return Answer(value, _bounded(claim.get("solution")), None if is_prose or proof == {} else _bounded(proof))


def _bounded(given: Any) -> Any:
    """Replaces what is nested too deep, so that no checker can run out of stack on it."""
    layer = [given]
    for _ in range(MAX_NESTING):
        lists = [part.values() if isinstance(part, dict) else part for part in layer if isinstance(part, dict | list)]
        layer = [inner for parts in lists for inner in parts]
    return OVERSIZED if layer else given
