"""What a reply claims: a makespan, a schedule and a proof."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from rasero.analysis.results import grouped
from rasero.core.errors import clip
from rasero.core.records import Json, Reply
from rasero.core.words import Words
from rasero.extension.proofs.claims import answer_text, claims_in, last_whole, refuse_broken
from rasero.extension.proofs.loose_json import OVERSIZED, Form
from rasero.grading.reasons import Unanswered
from rasero.protocols.scheduling.pasted import is_a_wait, pasted_schedule
from rasero.protocols.scheduling.pasted_claim import pasted_claim
from rasero.protocols.scheduling.problem import MAX_TASKS, Run, Schedule

_FORM = Form("makespan", "schedule")
_NO_CLAIM = Words("The makespan is not a number.", "El tiempo total no es un número.")
_NO_SCHEDULE = Words(
    "The schedule is not a list for each worker of [task, start, end].",
    "El plan no es una lista por trabajador con elementos [tarea, inicio, fin].",
)
_NOTHING = Words(
    "There is no JSON object with a makespan, and no schedule in text.",
    "No hay ningún objeto JSON con el tiempo total ni un plan en texto.",
)


class Answer(NamedTuple):
    makespan: int | Fraction
    schedule: Schedule
    proof: Any


class Oversized(Exception):
    """The claim or the schedule is past the limits."""


def read_answer(reply: Reply, tasks: Mapping[str, int]) -> Answer:
    """Raises Unanswered or Oversized."""
    text = answer_text(reply)
    claims = claims_in(text, _FORM)
    whole = last_whole(claims, _FORM)
    if whole or (claims and not pasted_schedule(text, tasks)):
        given = whole or claims[-1]
        refuse_broken(given, _FORM, reply)
        if given.get("makespan", OVERSIZED) is OVERSIZED or (
            "schedule" not in given and given.get("proof") is OVERSIZED
        ):
            raise Oversized
        makespan, proof = _time(given["makespan"], _NO_CLAIM), given.get("proof")
        lanes = _schedule(given["schedule"] if "schedule" in given else pasted_schedule(text, tasks) or None)
        schedule = [[run for run in lane if not is_a_wait(run.task, tasks)] for lane in lanes]
        steps = [proof] if isinstance(proof, dict | str) else proof
        is_prose = isinstance(steps, list) and all(isinstance(step, str) for step in steps)
        return Answer(makespan, schedule, None if is_prose else steps)
    # Text has no closing brace to show that it is whole, so a reply that was stopped is not read.
    if reply.status != "ok":
        raise Unanswered(reply.status)
    if not (schedule := pasted_schedule(text, tasks)):
        raise Unanswered("no_final_line", _NOTHING)
    return Answer(pasted_claim(text, schedule, sum(tasks.values())), schedule, None)


def _schedule(given: Any) -> Schedule:
    lanes = list(given.values()) if isinstance(given, dict) else given
    if isinstance(lanes, list) and lanes and all(isinstance(row, dict) and "worker" in row for row in lanes):
        workers = grouped(lanes, lambda row: clip(str(row["worker"])) if type(row["worker"]) in (str, int) else "")
        lanes = [[run for row in rows for run in _runs_of(row)] for rows in workers.values()]
    if not isinstance(lanes, list) or not all(isinstance(lane, list) for lane in lanes):
        raise Unanswered("not_a_value", _NO_SCHEDULE)
    if len(lanes) + sum(map(len, lanes)) > 3 * MAX_TASKS:
        raise Oversized
    return [[_run(entry) for entry in lane] for lane in lanes]


def _runs_of(row: Json) -> list[Any]:
    """A row with a worker holds that worker's runs, or is one run."""
    return next((cell for cell in row.values() if isinstance(cell, list)), [row])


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
