"""The key of a problem: its optimum, and a reference answer that has passed our own checks."""

from typing import NotRequired

from typing_extensions import TypedDict

from rasero.core.errors import RaseroError
from rasero.core.records import Json
from rasero.protocols.scheduling.checker import ProofError, check_proof
from rasero.protocols.scheduling.network import Network
from rasero.protocols.scheduling.problem import Problem, Run, WrittenProblem, WrittenSchedule, written_schedule
from rasero.protocols.scheduling.validator import violations


class Reference(TypedDict):
    """An answer that passes, in the form that the prompt asks for."""

    makespan: int
    schedule: WrittenSchedule
    proof: list[Json]
    """Empty if no short proof was found."""


class SchedulingKey(TypedDict):
    """What a schedule and its proof are judged against."""

    problem: WrittenProblem
    optimum: int | None
    """The shortest makespan. None only in `check`, for a problem that the solver could not settle."""
    reference: NotRequired[Reference]
    """Every item has one. A row given to `check` has none."""
    bounds: NotRequired[list[int]]
    """In `check`, the least and the most that the optimum can be."""


def proven_optimum(problem: Problem, reference: object) -> int | None:
    """Gives the makespan of a reference answer if its schedule and its proof both pass the checks, else None."""
    match reference:
        case {"makespan": int(makespan), "schedule": list(lanes), "proof": proof} if all(map(_is_lane, lanes)):
            try:
                check_proof(problem, makespan, proof)
            except ProofError:
                return None
            schedule = [[Run(*run) for run in lane] for lane in lanes]
            return None if violations(problem, schedule, makespan) else makespan
    return None


def _is_lane(lane: object) -> bool:
    return isinstance(lane, list) and all(
        isinstance(run, list) and list(map(type, run)) == [str, int, int] for run in lane
    )


def key_of(problem: Problem, network: Network, starts: list[int], step: Json | None) -> SchedulingKey:
    """Builds the key of a solved problem, after checking its schedule and proof as a reply's are checked."""
    optimum, schedule = network.makespan(starts), network.schedule(starts)
    faults = [violation.text.en for violation in violations(problem, schedule, optimum)]
    try:
        if step:
            check_proof(problem, optimum, [step])
    except ProofError as error:
        faults.append(error.code)
    if faults:
        raise RaseroError(f"a bug in Rasero: its own answer fails its checks ({faults[0]}). Report this: {problem}")
    reference = Reference(makespan=optimum, schedule=written_schedule(schedule), proof=[step] if step else [])
    return {"problem": problem.as_json(), "optimum": optimum, "reference": reference}
