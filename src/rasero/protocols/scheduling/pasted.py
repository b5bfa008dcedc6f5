"""A schedule as a chat writes it: under worker headings, or in a markdown table."""

import re
from collections.abc import Container, Iterator
from fractions import Fraction
from itertools import groupby

from rasero.core.words import folded
from rasero.protocols.scheduling.problem import Run, Schedule

MAX_CHARACTERS = 200_000

Lanes = dict[str, list[Run]]

TIME = r"\d{1,15}(?:\.\d{1,6})?(?!\d)"
_UNTIL = r"(?:->|--|[-‑–—−→]|,? ?(?:end|fin):?|,|to|a|(?<= ))"
_SPAN = rf"(?:(?:from|desde|de|time|tiempo|t ?=|start:?|inicio:?) ?)?({TIME}) ?{_UNTIL} ?(?:t ?= ?)?({TIME})"
_WORKER = r"(?:worker|trabajadora?|operari[oa]|m[aá]quina|machine|processor|procesador|w)"
_HEADING = re.compile(
    rf"\W*+(?:(?:tareas|tasks) (?:del|de|of|for) )?{_WORKER} ?#?(\d{{1,4}})\b"
    r"(?: schedule)?(?: ?\([^()]*+\)(?=:|$))?[ :.–—-]*+",
    re.IGNORECASE,
)
_TASK = r"(?:(?:task|tarea) |(?!(?:from|desde|de|time|tiempo)\b))(\w{1,30}+)(?: ?\((?:dur\w*+:? )?\d++\))?"
_RUN = re.compile(
    rf"(?<!\w)(?:{_TASK}(?: [-–—→] |[ :]{{0,3}})[(\[]?{_SPAN}|{_SPAN}[\]:]{{0,2}} {_TASK})", re.IGNORECASE
)
_IDLE = re.compile(
    r"(?:idle|wait|esper|libre|ocio|desocup|inactiv|free\b|break\b|pausa|descans|sin\b|total\b)", re.IGNORECASE
)
_COMPARING = re.compile(r"\b(?:antes de|despu[eé]s de|before|after|preced)|[<≤]", re.IGNORECASE)
_COLUMNS = {
    "worker": rf".*\b{_WORKER}(?:s|es)?\b\D*|as+igna.*",
    "task": r"(?:tasks?|tareas?)\b.*",
    "span": r"interval.*|times?|tiempos?|horario|period.*|(?:start|inicio) ?[-–/] ?(?:end|fin)",
    "start": r".*\b(?:start|begin|inici|comienz|empieza|desde|from).*",
    "end": r".*\b(?:end|fin|termin|hasta|to\b).*",
}


def is_a_wait(name: str, tasks: Container[str]) -> bool:
    return name not in tasks and bool(_IDLE.match(name))


def pasted_schedule(text: str, tasks: Container[str]) -> Schedule:
    """The last whole schedule in the text. Empty if there is none."""
    drafts: list[Lanes] = [{}]
    for block in _blocks(plain_lines(text)):
        working = ((worker, [run for run in runs if not is_a_wait(run.task, tasks)]) for worker, runs in block.items())
        block = {worker: runs for worker, runs in working if runs}
        # A worker who starts over marks a new schedule, which replaces the draft before it.
        if any(worker in drafts[-1] and runs[0].start < drafts[-1][worker][-1].end for worker, runs in block.items()):
            drafts.append({})
        for worker, runs in block.items():
            drafts[-1].setdefault(worker, []).extend(runs)
    sizes = [sum(map(len, lanes.values())) for lanes in drafts]
    enough = 0.75 * max(sizes)  # less is a fragment, quoted to check it
    lanes = next(lanes for lanes, size in zip(drafts[::-1], sizes[::-1], strict=True) if size >= enough)
    return [lanes[worker] for worker in sorted(lanes, key=lambda name: (len(name), name))]


def plain_lines(text: str) -> list[str]:
    bare = re.sub(
        r"[*`$]|\\[()]|\b_++|_++\b|^[ \t#>•]*+(?:[-+] |\d++[.)] )?", "", text[-MAX_CHARACTERS:], flags=re.MULTILINE
    )
    apart = re.sub(rf"(?<=[.;] )(?={_WORKER} ?\d++:)", "\n", bare, flags=re.IGNORECASE)
    return [" ".join(line.split()) for line in apart.split("\n") if re.search(r"[\w|]", line)]


def _blocks(lines: list[str]) -> Iterator[Lanes]:
    worker: str | None = None
    for is_table, group in groupby(lines, key=_is_table_row):
        if is_table:
            yield _table([[cell.strip() for cell in line.strip("|").split("|")] for line in group], worker)
            continue
        runs: list[Run] = []
        for line in group:
            heading = _HEADING.match(line)
            found = _runs(line[heading.end() :] if heading else line)
            if runs and found and not heading and _quotes(line, found, runs[-1]):
                found = None
            if heading or found is None:
                yield {worker: runs} if worker and runs else {}
                worker, runs = heading[1] if heading and found is not None else None, []
            runs += found or []
        yield {worker: runs} if worker and runs else {}


def _quotes(line: str, found: list[Run], latest: Run) -> bool:
    """A check such as "A 0-4 ends before B 4-5", which goes back in time to compare two runs."""
    return len(found) > 1 and found[0].start < latest.end and bool(_COMPARING.search(line))


def _is_table_row(line: str) -> bool:
    """Not so `Worker 1: A 0-4 | B 4-5 | C 5-7`."""
    return line.count("|") > 1 and ":" not in line.partition("|")[0].strip(":- ")


def _runs(text: str) -> list[Run] | None:
    """None for prose: text that is no aside, and begins with no run, time or wait."""
    opening = re.sub(
        r"^\([^\d()]*+\)$|^\W++|\b(?:en|tiempo) (?=esper|libre|ocio|inactiv)", "", text, flags=re.IGNORECASE
    )
    if opening and not (_RUN.match(opening) or _IDLE.match(opening) or re.match(rf"{_SPAN}(?:\W*+$|\W*\()", opening)):
        return None
    uncommented = re.sub(r"\((?!from|de )[^\W\d]{3}[^()]*+\)", "", opening)
    found = (run.group(1, 2, 3) if run[1] else run.group(6, 4, 5) for run in _RUN.finditer(uncommented))
    return [Run(task, time_in(start), time_in(end)) for task, start, end in found]


def _table(rows: list[list[str]], worker: str | None) -> Lanes:
    header, lanes = rows[0], Lanes()
    roles = [
        next((r for r, names in _COLUMNS.items() if re.fullmatch(names, folded(name[:60]))), None) for name in header
    ]
    for cells in rows[1:]:
        row = dict(reversed([*zip(roles, cells, strict=False)]))  # of two columns alike, the first
        if _IDLE.match(cells[0]):
            continue
        named = row.get("worker", cells[0] if _HEADING.fullmatch(cells[0]) else worker)
        owner = re.sub(r"^\D++(?=\d)", "", named) if named else next(reversed(lanes), None)
        span = f"{row['start']}-{row['end']}" if "start" in row and "end" in row else row.get("span")
        for name, cell, role in zip(header, cells, roles, strict=False):
            column = _HEADING.fullmatch(name)
            if (column or role == "task") and span and re.fullmatch(_TASK, cell, re.IGNORECASE):
                cell = f"{cell} {span}"
            if (lane := column[1] if column else owner) and (runs := _runs(cell.replace("<br>", " "))):
                earlier = lanes.setdefault(lane, [])
                if (
                    column and earlier and (earlier[-1].task, earlier[-1].end) == runs[0][:2]
                ):  # a row for each slice of time
                    runs[0] = runs[0]._replace(start=earlier.pop().start)
                earlier += runs
    return lanes


def time_in(text: str) -> int | Fraction:
    time = Fraction(text)
    return time.numerator if time.denominator == 1 else time
