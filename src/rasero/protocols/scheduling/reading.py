"""What a reply claims: a makespan, a schedule and a proof."""

import re
from fractions import Fraction
from typing import Any, NamedTuple

from rasero.answers.finding import readable_text
from rasero.answers.reasons import Unanswered
from rasero.protocols.scheduling.loose_json import OVERSIZED, objects_in
from rasero.protocols.scheduling.pasted import pasted_claim, pasted_schedule
from rasero.protocols.scheduling.problem import MAX_TASKS, Run, Schedule
from rasero.records import Reply
from rasero.words import Words

_NO_CLAIM = Words("The makespan is not a number.", "El makespan no es un número.")
_NO_SCHEDULE = Words(
    "The schedule is not a list for each worker of [task, start, end].",
    "El plan no es una lista por trabajador con elementos [tarea, inicio, fin].",
)
_NOTHING = Words(
    "There is no JSON object with a makespan, and no schedule in text.",
    "No hay ningún objeto JSON con makespan ni un plan en texto.",
)


class Answer(NamedTuple):
    makespan: int | Fraction
    schedule: Schedule
    proof: Any


class Oversized(Exception):
    """The claim or the schedule is past the limits."""


def read_answer(reply: Reply) -> Answer:
    """Raises Unanswered or Oversized."""
    text = readable_text(reply)
    unquoted = re.sub(r"(?m)^ {0,3}> ?|\\(?=[\[\]{}])", "", text)  # a markdown quote, or escaped brackets
    claims = [found for found in objects_in(unquoted) if "makespan" in found or found.get("proof") is OVERSIZED]
    # An echo of the template, or of the makespan alone, does not replace the answer before it.
    whole = [own for own in claims if not isinstance(own.get("makespan"), str) and own.keys() & {"schedule", "proof"}]
    if whole or (claims and not pasted_schedule(text)):
        given = (whole or claims)[-1]
        if "schedule" in given and given["schedule"] is None and reply.status != "ok":
            raise Unanswered(reply.status)
        if given.get("makespan", OVERSIZED) is OVERSIZED or (
            "schedule" not in given and given.get("proof") is OVERSIZED
        ):
            raise Oversized
        makespan, proof = _time(given["makespan"], _NO_CLAIM), given.get("proof")
        schedule = _schedule(given["schedule"] if "schedule" in given else pasted_schedule(text) or None)
        steps = [proof] if isinstance(proof, dict | str) else proof
        is_prose = isinstance(steps, list) and all(isinstance(step, str) for step in steps)
        return Answer(makespan, schedule, None if is_prose else steps)
    # Text has no closing brace to show that it is whole, so a reply that was stopped is not read.
    if reply.status != "ok":
        raise Unanswered(reply.status)
    if not (schedule := pasted_schedule(text)):
        raise Unanswered("no_final_line", _NOTHING)
    return Answer(pasted_claim(text, schedule), schedule, None)


def _schedule(given: Any) -> Schedule:
    lanes = list(given.values()) if isinstance(given, dict) else given
    if not isinstance(lanes, list) or not all(isinstance(lane, list) for lane in lanes):
        raise Unanswered("not_a_value", _NO_SCHEDULE)
    if len(lanes) + sum(map(len, lanes)) > 3 * MAX_TASKS:
        raise Oversized
    return [[_run(entry) for entry in lane] for lane in lanes]


def _run(entry: Any) -> Run:
    parts = [entry.get(name) for name in Run._fields] if isinstance(entry, dict) else entry
    if not isinstance(parts, list | Run) or len(parts) != 3 or type(parts[0]) not in (str, int):
        raise Unanswered("not_a_value", _NO_SCHEDULE)
    return Run(str(parts[0]), _time(parts[1], _NO_SCHEDULE), _time(parts[2], _NO_SCHEDULE))


def _time(value: Any, otherwise: Words) -> int | Fraction:
    if value is OVERSIZED:
        raise Oversized
    if isinstance(value, bool) or not isinstance(value, int | Fraction):
        raise Unanswered("not_a_value", otherwise)
    return value
