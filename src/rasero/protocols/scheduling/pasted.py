"""A schedule and its claim as a chat writes them: under worker headings, or in a markdown table."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby

from rasero.protocols.scheduling.problem import Run, Schedule
from rasero.words import folded

MAX_CHARACTERS = 200_000

_NUMBER = r"\d{1,15}(?:\.\d{1,6})?(?!\d)"
_SPAN = rf"(?:(?:from|de|t ?=) ?)?({_NUMBER}) ?(?:[-–—−→,]|->|to|a) ?(?:t ?= ?)?({_NUMBER})"
_WORKER = r"(?:worker|trabajadora?|operari[oa]|m[aá]quina|machine|processor|procesador|w)"
_HEADING = re.compile(rf"{_WORKER} ?#?(\d{{1,4}})\b(?: ?\([^()]*+\)(?=:|$))?[ :.–—-]*+", re.IGNORECASE)
_TASK = r"(?:(?:task|tarea) )?(\w{1,30}+)"
_RUN = re.compile(
    rf"(?:{_TASK}(?: ?\(\d++\))?[ :]{{0,2}}[(\[]?{_SPAN}[)\]]?|\[?{_SPAN}\]?:? {_TASK})"
    r"(?: ?\([^()]*+\))?(?:[ ,;.|→]|->)*+",
    re.IGNORECASE,
)
_IDLE = {"idle", "wait", "waits", "waiting", "espera", "libre", "ocioso", "inactivo", "pausa"}
_COLUMNS = {
    "worker": rf"{_WORKER}(?:s|es)?",
    "task": "tasks?|tareas?",
    "start": "start.*|begin.*|inici.*|comienz.*|empieza|desde",
    "end": "end.*|fin.*|termin.*|hasta",
    "span": "interval.*|times?|tiempos?|horario|period.*",
}
_CLAIM = re.compile(
    r"\b(?:makespan|(?:tiempo|duracion) (?:total|minim[oa]|optim[oa])|(?:total|minimum|optimal|completion) time"
    r"|resultado|result|optimo|optimum|respuesta final|final answer)"
    rf"(?: [a-z]{{1,12}}){{0,3}}? ?(?:[:=]|\bes(?: de)?\b|\bis\b|\bde\b|\bof\b|)\s{{0,3}}({_NUMBER})"
)


def pasted_schedule(text: str) -> Schedule:
    """The last schedule in the text. Empty if there is none."""
    lanes: dict[str, list[Run]] = {}
    for block in _blocks(_plain_lines(text)):
        # A worker who starts over marks a new schedule, which replaces the draft before it.
        if any(worker in lanes and runs[0].start < lanes[worker][-1].end for worker, runs in block.items()):
            lanes = {}
        for worker, runs in block.items():
            lanes.setdefault(worker, []).extend(runs)
    return [lanes[worker] for worker in sorted(lanes, key=lambda name: (len(name), name))]


def pasted_claim(text: str, schedule: Schedule) -> int | Fraction:
    """Prose names many totals. The claim is the schedule's own end, unless only other times are given."""
    end = max(run.end for lane in schedule for run in lane)
    claims = [_time(number) for number in _CLAIM.findall(folded("\n".join(_plain_lines(text))))]
    return claims[-1] if claims and end not in claims else end


def _plain_lines(text: str) -> list[str]:
    bare = re.sub(r"[*`$]|\\[()]|^[ \t#>•]*+(?:[-+] |\d++\. )?", "", text[-MAX_CHARACTERS:], flags=re.MULTILINE)
    return [" ".join(line.split()) for line in bare.split("\n") if line.strip()]


def _blocks(lines: list[str]) -> Iterator[dict[str, list[Run]]]:
    worker: str | None = None
    runs: list[Run] = []
    for is_table, group in groupby([*lines, "."], key=_is_table_row):
        if is_table:
            yield _table([[cell.strip() for cell in line.strip("|").split("|")] for line in group], worker)
            continue
        for line in group:
            heading = _HEADING.match(line)
            found = _runs(line[heading.end() :] if heading else line)
            if heading or found is None:
                yield {worker: runs} if worker and runs else {}
                worker, runs = heading[1] if heading and found is not None else None, []
            runs += found or []


def _is_table_row(line: str) -> bool:
    """Not so `Worker 1: A 0-4 | B 4-5 | C 5-7`."""
    return line.count("|") > 1 and ":" not in line.partition("|")[0].strip(":- ")


def _runs(text: str) -> list[Run] | None:
    """None unless the text is runs and nothing else."""
    runs, position = [], 0
    while position < len(text):
        if not (run := _RUN.match(text, position)):
            return None
        task, start, end = run.group(1, 2, 3) if run[1] else run.group(6, 4, 5)
        runs += [Run(task, _time(start), _time(end))] if folded(task) not in _IDLE else []
        position = run.end()
    return runs


def _table(rows: list[list[str]], worker: str | None) -> dict[str, list[Run]]:
    header, lanes = rows[0], dict[str, list[Run]]()
    roles = [next((r for r, names in _COLUMNS.items() if re.fullmatch(names, folded(name))), None) for name in header]
    for cells in rows[1:]:
        row = dict(zip(roles, cells, strict=False))
        named = row.get("worker", cells[0] if _HEADING.fullmatch(cells[0]) else worker)
        owner = re.sub(r"^\D++(?=\d)", "", named) if named else next(reversed(lanes), None)
        span = f"{row['start']}-{row['end']}" if "start" in row and "end" in row else row.get("span")
        for name, cell, role in zip(header, cells, roles, strict=False):
            column = _HEADING.fullmatch(name)
            if (column or role == "task") and span and re.fullmatch(_TASK, cell, re.IGNORECASE):
                cell = f"{cell} {span}"
            if (lane := column[1] if column else owner) and (runs := _runs(cell.replace("<br>", " "))):
                lanes.setdefault(lane, []).extend(runs)
    return lanes


def _time(text: str) -> int | Fraction:
    time = Fraction(text)
    return time.numerator if time.denominator == 1 else time
