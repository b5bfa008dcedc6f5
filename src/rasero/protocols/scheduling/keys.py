"""The key of a problem: its optimum, and a reference answer that has passed our own checks."""

from rasero.core.errors import RaseroError
from rasero.core.records import Json
from rasero.protocols.scheduling.checker import ProofError, check_proof
from rasero.protocols.scheduling.network import Network
from rasero.protocols.scheduling.problem import Problem
from rasero.protocols.scheduling.validator import violations


def key_of(problem: Problem, network: Network, starts: list[int], step: Json | None) -> Json:
    optimum, schedule = network.makespan(starts), network.schedule(starts)
    faults = [violation.text.en for violation in violations(problem, schedule, optimum)]
    try:
        if step:
            check_proof(problem, optimum, [step])
    except ProofError as error:
        faults.append(error.code)
    if faults:
        raise RaseroError(f"a bug in Rasero: its own answer fails its checks ({faults[0]}). Report this: {problem}")
    lanes = [[list(run) for run in lane] for lane in schedule]
    reference = {"makespan": optimum, "schedule": lanes, "proof": [step] if step else []}
    return {"problem": problem.as_json(), "optimum": optimum, "reference": reference}
