"""Three separate checks of a reply: the result, the schedule and the proof."""

from typing import NotRequired

from typing_extensions import TypedDict

from rasero.core.records import Reply, Verdict
from rasero.core.words import Words, joined
from rasero.extension.proofs.checks import Scheme, outcome_of
from rasero.grading.numerals import written
from rasero.grading.reasons import Unanswered
from rasero.protocols.scheduling.checker import ProofError, check_proof
from rasero.protocols.scheduling.errors import error_note
from rasero.protocols.scheduling.keys import SchedulingKey
from rasero.protocols.scheduling.problem import Problem, problem_from, time_in_words
from rasero.protocols.scheduling.reading import Answer, Oversized, read_answer
from rasero.protocols.scheduling.validator import violations

ERROR_KINDS = {
    "false": ("FALSE_SUM", "NOT_A_CHAIN", "PACKING_EXISTS", "BAD_ARITHMETIC"),
    "not_established": ("HEAD_NOT_JUSTIFIED", "TAIL_NOT_JUSTIFIED", "PART_NOT_JUSTIFIED"),
    "not_enough": ("BOUND_TOO_WEAK",),
    "format": ("MISSING_PROOF", "MALFORMED", "UNKNOWN_TASK", "UNKNOWN_RULE", "DUPLICATE_TASK"),
}
SCHEME = Scheme(
    solution_check="schedule_valid",
    optimal_figure="optimal_schedules",
    error_codes=ERROR_KINDS,
    checks_title=Words("Result, schedule and proof", "Resultado, plan y demostración"),
    verdicts_note=Words(
        "A pass has an optimal result, a valid schedule and a valid proof. A partial has the first two.",
        "Un aprobado tiene resultado óptimo, plan válido y demostración válida. Un parcial tiene los dos primeros.",
    ),
    gap_title=Words("Gap (%)", "Exceso (%)"),
    gap_note=Words(
        "The gap is how far the valid schedules end past the optimum, on average.",
        "El exceso es cuánto superan el óptimo, de media, los planes válidos.",
    ),
    unproved=Words(
        "Optimal, valid schedules that came with no valid proof",
        "Planes óptimos y válidos que llegaron sin una demostración válida",
    ),
)


class ScheduleDetails(TypedDict):
    """The details of a verdict on a schedule."""

    optimal: bool | None
    """Whether the stated makespan is the optimum. None if neither the solver nor the reply settles it."""
    schedule_valid: bool
    proof_valid: bool
    proof_error: str | None
    """The code of the first fault in the proof: one of those in `ERROR_KINDS`."""
    gap: NotRequired[float | None]
    """How far a valid schedule is above the optimum, as a share of it."""
    fault: NotRequired[str]
    """Present if the reply shows a bug in Rasero."""


_NOTHING_HOLDS = ScheduleDetails(optimal=False, schedule_valid=False, proof_valid=False, proof_error=None)


def judge_schedule(key: SchedulingKey, reply: Reply) -> Verdict:
    """Judges a reply's makespan, schedule and proof, each apart from the others."""
    problem = problem_from(key["problem"])
    try:
        answer = read_answer(reply, problem.tasks)
    except Unanswered as nothing:
        verdict = nothing.verdict()
        return Verdict(verdict.outcome, verdict.note, reason=verdict.reason, details=dict(_NOTHING_HOLDS))
    except Oversized:
        note = error_note(ProofError("MALFORMED", field="limits"))
        return Verdict("fail", note, details={**_NOTHING_HOLDS, "proof_error": "MALFORMED"})
    claimed = answer.makespan
    broken, error = violations(problem, answer.schedule, claimed), proof_error(problem, answer)
    lower, upper = key["bounds"] if key["optimum"] is None else (key["optimum"], key["optimum"])
    optimal: bool | None = lower <= claimed <= upper
    if optimal and lower < upper:
        optimal = True if not broken and (not error or claimed == lower) else None
    details: ScheduleDetails = {
        "optimal": optimal,
        "schedule_valid": not broken,
        "proof_valid": not error,
        "proof_error": error.code if error else None,
    }
    details["gap"] = float(claimed / lower - 1) if not broken and lower == upper else None
    known = str(lower) if lower == upper else f"{lower}–{upper}"
    stated = time_in_words(claimed)
    notes = [
        Words(f"Makespan {stated.en}, optimum {known}.", f"Tiempo total {stated.es}, óptimo {known}."),
        joined([Words("Schedule invalid:", "Plan no válido:"), joined((v.text for v in broken), "; ")])
        if broken
        else Words("Schedule valid", "Plan válido"),
    ]
    note = joined([joined(notes), error_note(error) if error else Words("Proof valid", "Demostración válida")], ". ")
    if (not broken and claimed < lower) or (not error and claimed > upper):
        details["fault"] = (
            f"A BUG IN RASERO: a checked {'proof' if claimed > upper else 'schedule'} for {written(claimed)} "
            f"contradicts the solver's {known}. The replies are kept; please report this."
        )
    return Verdict(outcome_of(optimal, not broken, not error), note, written(claimed), details=dict(details))


def proof_error(problem: Problem, answer: Answer) -> ProofError | None:
    try:
        check_proof(problem, answer.makespan, answer.proof)
    except ProofError as error:
        return error
    return None
