"""Three separate checks of a reply: the value, the solution and the proof."""

from itertools import islice
from typing import Any, NotRequired

from typing_extensions import TypedDict

from rasero.core.records import Reply, Verdict
from rasero.core.words import Words, joined
from rasero.extension.proofs.checks import Scheme, outcome_of
from rasero.grading.reasons import Unanswered
from rasero.protocols.certified.answers import Answer, ProofError
from rasero.protocols.certified.errors import error_note
from rasero.protocols.certified.kinds import family_of
from rasero.protocols.certified.problem import CertifiedKey, CertifiedProblem
from rasero.protocols.certified.reading import ImpossibleValue, read_answer

SCHEME = Scheme(
    solution_check="solution_valid",
    optimal_figure="optimal_solutions",
    error_codes={
        "false": (),
        "not_enough": ("BOUND_TOO_WEAK",),
        "format": ("MISSING_PROOF", "MALFORMED", "UNKNOWN_NAME", "UNKNOWN_RULE", "DUPLICATE_NAME"),
    },
    checks_title=Words("Result, solution and proof", "Resultado, solución y demostración"),
    verdicts_note=Words(
        "A pass has an optimal result, a valid solution and a valid proof. A partial has the first two.",
        "Un aprobado tiene resultado óptimo, solución válida y demostración válida. Un parcial tiene los dos primeros.",
    ),
    gap_title=Words("Gap (%)", "Brecha (%)"),
    gap_note=Words(
        "The gap is how far the valid solutions are from the optimum, on average.",
        "La brecha es cuánto se alejan del óptimo, de media, las soluciones válidas.",
    ),
    unproved=Words(
        "Optimal, valid solutions that came with no valid proof",
        "Soluciones óptimas y válidas que llegaron sin una demostración válida",
    ),
)
_SHOWN_VIOLATIONS = 10
_AND_MORE = Words("and more faults that are not listed", "y más fallos que no se enumeran")
_NO_PROOF = Words("there is no proof that code can check", "no hay una demostración que el código pueda comprobar")
_IMPOSSIBLE = Words(
    "the value is not a whole number from 0 to 10¹⁵, or the answer is too long",
    "el valor no es un número entero entre 0 y 10¹⁵, o la respuesta es demasiado larga",
)


class CertifiedDetails(TypedDict):
    """The details of a verdict on a certified problem."""

    optimal: bool
    """Whether the stated value is the optimum."""
    solution_valid: bool
    proof_valid: bool
    proof_error: str | None
    """The code of the first fault in the proof."""
    gap: NotRequired[float | None]
    """How far a valid solution is from the optimum, as a share of it."""
    fault: NotRequired[str]
    """Present if the reply shows a bug in Rasero or in a plug-in."""


_NOTHING_HOLDS = CertifiedDetails(optimal=False, solution_valid=False, proof_valid=False, proof_error=None)


def judge_answer(key: CertifiedKey, reply: Reply) -> Verdict:
    """Judges a reply's value, solution and proof, each apart from the others."""
    family = family_of(key["problem"])
    problem, optimum = family.read(key["problem"]), key["optimum"]
    try:
        answer = read_answer(reply)
    except Unanswered as nothing:
        verdict = nothing.verdict()
        return Verdict(verdict.outcome, verdict.note, reason=verdict.reason, details=dict(_NOTHING_HOLDS))
    except ImpossibleValue:
        note = error_note(ProofError("MALFORMED", _IMPOSSIBLE), family.errors)
        return Verdict("fail", note, details={**_NOTHING_HOLDS, "proof_error": "MALFORMED"})
    broken, error = first_violations(family, problem, answer), proof_error(family, problem, answer)
    details = CertifiedDetails(
        optimal=answer.value == optimum,
        solution_valid=not broken,
        proof_valid=not error,
        proof_error=error.code if error else None,
        gap=abs(answer.value - optimum) / optimum if optimum and not broken else None,
    )
    lead = answer.value - optimum if family.maximises else optimum - answer.value
    if (lead > 0 and not broken) or (lead < 0 and not error):
        details["fault"] = (
            f"A BUG IN RASERO: a checked {'solution' if lead > 0 else 'proof'} for {answer.value} contradicts the "
            f"optimum {optimum} of {family.name}. The replies are kept; please report this."
        )
    outcome = outcome_of(details["optimal"], not broken, not error)
    note = _note(answer.value, optimum, broken, error_note(error, family.errors) if error else None)
    return Verdict(outcome, note, str(answer.value), details=dict(details))


def first_violations(family: CertifiedProblem[Any], problem: Any, answer: Answer) -> list[Words]:
    found = list(islice(family.violations(problem, answer.value, answer.solution), _SHOWN_VIOLATIONS + 1))
    return [*found[:-1], _AND_MORE] if len(found) > _SHOWN_VIOLATIONS else found


def proof_error(family: CertifiedProblem[Any], problem: Any, answer: Answer) -> ProofError | None:
    if answer.proof is None:
        return ProofError("MISSING_PROOF", _NO_PROOF)
    try:
        family.check_proof(problem, answer.value, answer.proof)
    except ProofError as error:
        return error
    return None


def _note(value: int, optimum: int, broken: list[Words], on_proof: Words | None) -> Words:
    invalid = joined([Words("Solution invalid:", "Solución no válida:"), joined(broken, "; ")])
    parts = [
        Words(f"Value {value}, optimum {optimum}", f"Valor {value}, óptimo {optimum}"),
        invalid if broken else Words("Solution valid", "Solución válida"),
        on_proof or Words("Proof valid", "Demostración válida"),
    ]
    return joined(parts, ". ")
