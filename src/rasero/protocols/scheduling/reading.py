"""What a reply claims: a makespan, a schedule and a proof."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from rasero.analysis.results import grouped
from rasero.core.errors import clip
from rasero.core.records import Json, Reply
from rasero.core.words import Words
from rasero.grading.confidence import without_confidence
from rasero.grading.finding import readable_text
from rasero.grading.finding.scan import lowered
from rasero.grading.reasons import Unanswered
from rasero.protocols.scheduling.loose_json import OVERSIZED, objects_in
from rasero.protocols.scheduling.pasted import is_a_wait, pasted_schedule
from rasero.protocols.scheduling.pasted_claim import pasted_claim
from rasero.protocols.scheduling.problem import MAX_TASKS, Run, Schedule

_NO_CLAIM = Words("The makespan is not a number.", "El makespan no es un número.")
_NO_SCHEDULE = Words(
    "The schedule is not a list for each worker of [task, start, end].",
    "El plan no es una lista por trabajador con elementos [tarea, inicio, fin].",
)
_BROKEN = Words("The last JSON answer is broken.", "La última respuesta en JSON está mal formada.")
_ELIDED = [shape for dots in ("...", "…") for shape in (dots, [dots], [[dots]], [[dots], [dots]])]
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


def read_answer(reply: Reply, tasks: Mapping[str, int]) -> Answer:
    """Raises Unanswered or Oversized."""
    text = readable_text(reply)
    text = without_confidence(text, lowered(text))
    unquoted = re.sub(r"(?m)^ {0,3}> ?|\\(?=[\[\]{}])", "", text)  # a markdown quote, or escaped brackets
    claims = list(filter(_is_claim, objects_in(unquoted)))
    # An echo of the template, or of the makespan alone, does not replace the answer before it.
    whole = [claim for claim in claims if claim.keys() & {"schedule", "proof"} and not _is_template(claim)]
    if whole or (claims and not pasted_schedule(text, tasks)):
        given = (whole or claims)[-1]
        if given.get("schedule", ()) is None:
            raise Unanswered("not_a_value", _BROKEN) if reply.status == "ok" else Unanswered(reply.status)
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


def _is_claim(found: Json) -> bool:
    return "makespan" in found or found.get("schedule", ()) is None or found.get("proof") is OVERSIZED


def _is_template(claim: Json) -> bool:
    makespan = claim.get("makespan")
    return (isinstance(makespan, str) and not re.search(r"\d", makespan)) or claim.get("schedule") in _ELIDED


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
